"""The counts behind a batch's summary and its HTML report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from fgeo_parser.batch.entries import Entry
from fgeo_parser.batch.rows import request_from_row
from fgeo_parser.batch.work import Row
from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS, STATEMENT_LISTS
from fgeo_parser.errors import InputError
from fgeo_parser.report.bars import GOOD, commonest, plot_bars, predicate_of

if TYPE_CHECKING:
    from fgeo_parser.report.pages import Card

KeyLine = tuple[str, str, str, str]
MAX_KEY_LINES = 10_000
_LEVEL_WIDTH, _LAST_LEVEL = 3, 10


def outcome_of(row: Row) -> str:
    return "error" if "error" in row else row.get("status") or ("with warnings" if row["warnings"] else "parsed")


def answer_key(rows: Iterable[Row]) -> list[KeyLine]:
    """For the first `MAX_KEY_LINES` answers: the problem's name, the answer, its confidence, and a remark."""
    lines: list[KeyLine] = []
    for row in rows:
        for problem in row.get("problems", [row]):
            for answer in problem.get("answers", ())[: MAX_KEY_LINES - len(lines)]:
                name = " ".join(
                    str(each) for each in (row["id"], problem.get("number"), answer["part"]) if each is not None
                )
                sure = "" if answer["confidence"] is None else f"{min(answer['confidence'], 0.99):.0%}"
                doubts = [note["message"] for note in problem["notes"] if note["severity"] == "doubt"]
                is_last = answer is problem["answers"][-1]
                remark = problem.get("explanation") or problem.get("reason") or " ".join(doubts)
                lines.append((name, _shown(answer), sure, remark if is_last else ""))
    return lines


def _shown(answer: Row) -> str:
    number = answer["shown"] or answer["answer"] or " or ".join(f"{each:.6g}" for each in answer["values"] or ())
    unit = answer["unit"] or ""
    text = f"{number}{'' if unit in ('', '°') else ' '}{unit}" if number else "no answer"
    return f"{answer['choice']}: {text}" if answer["choice"] not in (None, number) else text


class Tally:
    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self._first_error = ""
        self._ids: Counter[str] = Counter()
        self._by_level: dict[str, Counter[str]] = defaultdict(Counter)
        self._by_predicate: dict[str, Counter[str]] = defaultdict(Counter)

    @property
    def repeated_ids(self) -> list[str]:
        return [repr(identifier) for identifier, count in self._ids.items() if count > 1]

    def add(self, row: Row) -> None:
        if row["id"] is not None:
            self._ids[str(row["id"])] += 1
        outcome = outcome_of(row)
        self.outcomes[outcome] += 1
        if outcome == "error":
            self._first_error = self._first_error or row["error"]
            return
        statements = [statement for key in STATEMENT_LISTS for statement in row[key]]
        self._by_level[outcome][_level_name(min(len(statements) // _LEVEL_WIDTH, _LAST_LEVEL))] += 1
        self._by_predicate[outcome].update(set(map(predicate_of, statements)))

    def summary(self, out: Path) -> str:
        total, errors = self.outcomes.total(), self.outcomes["error"]
        shown = [f"{count} {name}" for name, count in self.outcomes.most_common() if name not in ("parsed", "error")]
        text = f"Parsed {total - errors} of {total} rows into {out}{': ' if shown else ''}{', '.join(shown)}."
        return f"{text} The others have an 'error', such as: {self._first_error}" if errors else text

    def write_report(self, path: Path, about: str, key: list[KeyLine], pairs: Iterable[tuple[Entry, Row]]) -> None:
        from fgeo_parser.report.pages import write_report

        total = self.outcomes.total()
        table = {name: {"rows": count, "%": 100 * count / total} for name, count in self.outcomes.most_common()}
        order = sorted(self._by_level, key=lambda outcome: (outcome not in GOOD, outcome))
        levels, predicates = ({key: counts[key] for key in order} for counts in (self._by_level, self._by_predicate))
        used = [name for name in map(_level_name, range(_LAST_LEVEL + 1)) if name in commonest(levels)]
        plots = {}
        if commonest(predicates):
            plots["By difficulty"] = plot_bars(levels, used, "rows")
            plots["By predicate"] = plot_bars(predicates, commonest(predicates), "rows that use it")
        failures = total - sum(self.outcomes[outcome] for outcome in GOOD)
        write_report(path, "FGeo-Parser batch", about, {"Outcomes": table}, plots, _cards(pairs), failures, key)


def _level_name(level: int) -> str:
    least = level * _LEVEL_WIDTH
    return f"{least} or more statements" if level == _LAST_LEVEL else f"{least}-{least + _LEVEL_WIDTH - 1} statements"


def _cards(pairs: Iterable[tuple[Entry, Row]]) -> Iterator["Card"]:
    from fgeo_parser.report.pages import Card

    for entry, row in pairs:
        if (outcome := outcome_of(row)) in GOOD:
            continue
        diagram = text = None
        with suppress(InputError):  # the row's error says why
            request = request_from_row(entry.row(), entry.folder)
            diagram = request.diagram if isinstance(request.diagram, Path) else None
            text = str(request.text or row.get("text") or "")
        problem = Problem.from_dict(row)
        cause = row.get("error") or row.get("reason") or ""
        statements = {key: problem.statements(key) for key in CDL_KEYS}
        yield Card(f"Row {row['id']}", problem, diagram, text, f"{outcome.capitalize()}. {cause}", statements)
