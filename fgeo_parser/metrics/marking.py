"""Marking solved rows against a file of right answers, which may be numbers, lists, cases, proofs or choices."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from fgeo_parser.errors import InputError
from fgeo_parser.files import read_jsonl
from fgeo_parser.metrics.answers import OUTCOMES, number

Row = Mapping[str, Any]

RELATIVE_TOLERANCE = 0.01  # many sources take 3.14 for π without saying so
WRONG_COST = 4  # in right answers
_ZERO = 1e-9
_ASKS_FOR_ROUNDING = re.compile(
    r"\bround(?:ed|ing)?\b|nearest|decimal place|significant|保留|精确到|四舍五入", re.IGNORECASE
)
# Two expressions in letters agree if they do at these unrelated values.
_TRIAL_VALUES = {letter: complex(math.log(7 + 3 * place)) for place, letter in enumerate(ascii_lowercase + "αβγθφ")}


@dataclass(frozen=True)
class Mark:
    """One problem. `row` is empty if the problem was not attempted."""

    outcome: str
    gold: Row
    row: Row

    @property
    def expected(self) -> Any:
        return _expected(self.gold)

    @property
    def given(self) -> str:
        """The row's answers, or why it has none."""
        if self.row.get("error") or not self.row:
            return f"error: {self.row.get('error', 'no row')}"
        answers = _answers(self.row)
        shown = [
            each.get("values") or each.get("answer") or each.get("value") or each.get("status") for each in answers
        ]
        guess = "" if self.row.get("guess") is None else f" (guess {self.row['guess']})"
        return "; ".join(map(str, shown)) + guess


@dataclass
class Marks:
    problems: dict[str, Mark]

    @property
    def failures(self) -> list[Mark]:
        """The wrong answers come first."""
        return [mark for outcome in OUTCOMES[1:] for mark in self.problems.values() if mark.outcome == outcome]

    def table(self) -> dict[str, dict[str, float]]:
        """Each set's number of problems, its outcomes in percent, and its score."""
        marks = self.problems.values()
        sets = sorted({mark.gold["set"] for mark in marks})
        by_set = {name: _shares(mark for mark in marks if mark.gold["set"] == name) for name in sets}
        return {**by_set, "all": _shares(marks)}

    def to_dict(self) -> dict[str, Any]:
        by_set = self.table()
        ids = {
            f"{outcome}_ids": [mark.gold["id"] for mark in self.failures if mark.outcome == outcome]
            for outcome in OUTCOMES[1:]
        }
        return {**by_set.pop("all"), "by_set": by_set, "calibration": self.calibration(), **ids}

    def calibration(self) -> dict[str, float] | None:
        """Of the answers that carry a confidence: its mean, and the share that are right, in percent."""
        marks = [mark for mark in self.problems.values() if mark.row.get("status") == "solved"]
        pairs = [(c, mark.outcome) for mark in marks if (c := _real(mark.row.get("confidence"))) is not None]
        if not pairs:
            return None
        return {
            "confidence": 100 * sum(confidence for confidence, _ in pairs) / len(pairs),
            "right": 100 * sum(outcome == "right" for _, outcome in pairs) / len(pairs),
        }

    def difference_rows(self) -> list[dict[str, Any]]:
        return [
            {"id": mark.gold["id"], "outcome": mark.outcome, "given": mark.given, "expected": mark.expected}
            for mark in self.failures
        ]

    def __str__(self) -> str:
        table, columns = self.table(), (*OUTCOMES, "score")
        width = max(map(len, table)) + 2
        lines = [f"{'set':<{width}}{'problems':>9}" + "".join(f"{column:>12}" for column in columns)]
        for name, row in table.items():
            lines.append(f"{name:<{width}}{row['problems']:>9}" + "".join(f"{row[key]:>12.1f}" for key in columns))
        if calibration := self.calibration():
            lines.append("mean confidence {confidence:.1f}, and {right:.1f} of those are right".format(**calibration))
        return "\n".join(lines)


def read_rows(path: Path) -> dict[str, dict[str, Any]]:
    """By id, as a string, so that 7 and "7" are one problem."""
    rows: dict[str, dict[str, Any]] = {}
    for line, row in read_jsonl(path):
        if isinstance(row, dict) and row.get("id") is None and row.get("error"):  # a line that a batch could not read
            continue
        if not isinstance(row, dict) or not isinstance(row.get("id"), int | str):
            raise InputError(f"Line {line} of {path} must be a JSON object with an 'id'.")
        if rows.setdefault(str(row["id"]), row) is not row:
            raise InputError(f"Line {line} of {path} repeats the id {row['id']!r:.40}.")
    return rows


def read_gold(path: Path) -> dict[str, dict[str, Any]]:
    """A row with no `set` is in the one named after the file. Each `diagram` becomes a whole path."""
    rows = read_rows(path)
    if not rows:
        raise InputError(f"{path} has no rows.")
    for key, row in rows.items():
        if not row.keys() & {"value", "answer"}:
            raise InputError(f"{path}: row {key:.40} has neither a 'value' nor an 'answer'.")
        if isinstance(cases := _expected(row), dict) and not isinstance(cases.get("any_order"), list):
            raise InputError(f"""{path}: an answer that is an object has the form {{"any_order": [1, 2]}}.""")
        row["set"] = str(row.get("set") or path.stem)
        if row.get("diagram"):
            row["diagram"] = path.parent / str(row["diagram"])
    return rows


def mark_rows(rows: Mapping[str, Row], gold: Mapping[str, Row]) -> Marks:
    return Marks({key: Mark(outcome(rows.get(key, {}), each), each, rows.get(key, {})) for key, each in gold.items()})


def outcome(row: Row, gold: Row) -> str:
    """One of `OUTCOMES`."""
    expected, answers = _expected(gold), _answers(row)
    if expected is None:
        return "wrong" if any(map(_is_solved, answers)) else "right"
    if not isinstance(expected, list):
        return _outcome_of_one(answers[-1], expected, gold)
    if len(answers) != len(expected):
        # The parts were not told apart, so an answer is wrong only if it is that of no part.
        strays = (all(_outcome_of_one(answer, part, gold) == "wrong" for part in expected) for answer in answers)
        return "wrong" if any(strays) else "unanswered"
    outcomes = {_outcome_of_one(answer, part, gold) for answer, part in zip(answers, expected, strict=True)}
    return next(each for each in ("wrong", "unanswered", "right") if each in outcomes)


def _expected(gold: Row) -> Any:
    return gold.get("answer") if gold.get("value") is None else gold["value"]


def _answers(row: Row) -> Sequence[Row]:
    listed = row.get("answers")
    return listed if isinstance(listed, list) and listed and all(isinstance(a, dict) for a in listed) else [row]


def _is_solved(answer: Row) -> bool:
    """Another program's rows may have an answer and no status."""
    if answer.get("status"):
        return str(answer["status"]).strip().lower() == "solved"
    return any(answer.get(key) not in (None, "") for key in ("answer", "value"))


def _outcome_of_one(answer: Row, expected: Any, gold: Row) -> str:
    if isinstance(expected, dict):
        wanted, cases = expected["any_order"], answer.get("values")
        if _is_solved(answer):
            return "wrong"
        if not isinstance(cases, list) or len(cases) != len(wanted):
            return "unanswered"
        is_complete = all(any(_is_close(case, each, gold) for case in cases) for each in wanted)
        return "right" if is_complete else "unanswered"
    if not _is_solved(answer):
        return "unanswered"
    if expected == "proved":
        agrees = str(answer.get("answer")) == "True"
    elif isinstance(expected, str) and re.fullmatch("[A-H]", expected):
        agrees = expected in (answer.get("choice"), answer.get("answer"))
    else:
        agrees = _is_close(answer.get("answer") if answer.get("value") is None else answer["value"], expected, gold)
    return "right" if agrees else "wrong"


def _is_close(given: Any, expected: Any, gold: Row) -> bool:
    found, wanted = _real(given), _real(expected)
    if found is None or wanted is None:
        return str(given) == str(expected)
    if math.isclose(found, wanted, rel_tol=RELATIVE_TOLERANCE, abs_tol=_ZERO):
        return True
    if not _ASKS_FOR_ROUNDING.search(str(gold.get("text") or gold.get("printed_text") or "")):
        return False
    decimals = f"{wanted:.9f}".rstrip("0").partition(".")[2]
    return abs(found - wanted) <= 0.5 * 10.0 ** -len(decimals) + _ZERO


def _real(text: Any) -> float | None:
    value = number(text, _TRIAL_VALUES)
    return value.real if value is not None and abs(value.imag) < _ZERO and math.isfinite(value.real) else None


def _shares(marks: Iterable[Mark]) -> dict[str, float]:
    counts = Counter(mark.outcome for mark in marks)
    shares = {each: 100 * counts[each] / counts.total() for each in OUTCOMES}
    return {"problems": counts.total(), **shares, "score": shares["right"] - WRONG_COST * shares["wrong"]}
