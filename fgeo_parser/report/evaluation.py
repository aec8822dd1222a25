"""The HTML report of predictions against their gold."""

import io
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from fgeo_parser.cdl import Construction, Problem
from fgeo_parser.metrics import Report
from fgeo_parser.metrics.answers import OUTCOMES
from fgeo_parser.metrics.parts import split_into_parts
from fgeo_parser.report.bars import commonest, plot_bars, predicate_of
from fgeo_parser.report.difficulty import plot_by_difficulty
from fgeo_parser.report.pages import Card, write_report


def write_evaluation(path: Path, report: Report, predictions: Mapping[int, Problem], records: Sequence[Any]) -> None:
    """`records` are the dataset's, each with `id`, `problem`, `diagram` and `texts`."""
    widest = next((part for part in ("merged", "diagram", "language", *report.parts) if part in report.parts), "")
    tables: dict[str, Any] = {"Scores, in percent": report.parts}
    if report.image_where_any:
        tables["Problems that have image CDL"] = {"image": report.image_where_any}
    if report.authors:
        tables["Scored as the paper's authors did"] = report.authors
    if len(report.by_source) > 1:
        tables |= {f"Problems from {source}": parts for source, parts in report.by_source.items()}
    plots = {}
    if widest:
        plot_by_difficulty(report, difficulty := io.BytesIO())
        plots["By difficulty"] = difficulty.getvalue()
        plots[f"By predicate, in the part '{widest}'"] = _by_predicate(report, records, widest)
    if report.answers:
        answers = report.answers.to_dict()
        levels = {f"{level} theorems": row for level, row in answers["by_difficulty"].items()}
        everything = {key: answers[key] for key in ("problems", *OUTCOMES)}
        tables["Answers, in percent"] = {"all": everything, **levels, **answers["by_source"]}
        counts = {
            outcome: Counter({name: round(row[outcome] * row["problems"] / 100) for name, row in levels.items()})
            for outcome in OUTCOMES
        }
        plots["Answers by the length of the gold proof"] = plot_bars(counts, list(levels), "problems")

    cards = [card for record in records if (card := _card(report, predictions.get(record.id), record, widest))]
    cards.sort(key=lambda card: not card.outcome.startswith("Wrong"))
    setting = "; ".join(f"{key}: {value}" for key, value in report.setting.items() if value is not None)
    about = f"{len(report.ids)} problems, of which {len(report.unanswered_ids)} have no prediction. {setting}"
    write_report(path, "FGeo-Parser evaluation", about, tables, plots, cards, len(cards))


def _by_predicate(report: Report, records: Sequence[Any], part: str) -> bytes:
    parts = (split_into_parts(record.problem, Construction(record.problem.construction_cdl)) for record in records)
    gold = Counter(predicate_of(statement) for statements in parts for statement in statements[part])
    differences = [parts[part] for parts in report.differences.values() if part in parts]
    missing = Counter(predicate_of(statement) for difference in differences for statement in difference.missing)
    extra = Counter(predicate_of(statement) for difference in differences for statement in difference.extra)
    faults = {"missing": missing, "extra": extra}
    names = list(dict.fromkeys(commonest(faults) + commonest({"gold": gold})))
    return plot_bars({"found": gold - missing, **faults}, names, "statements")


def _card(report: Report, prediction: Problem | None, record: Any, part: str) -> Card | None:
    difference = report.differences.get(record.id, {}).get(part)
    answer = report.answers.problems.get(record.id) if report.answers else None
    if prediction is None or prediction.extra.get("error"):
        outcome = f"No prediction. {prediction.extra['error'] if prediction else ''}"
    elif answer and answer.outcome == "wrong":
        outcome = f"Wrong answer: {answer.answer}. The gold is {answer.gold}."
    elif answer and answer.outcome == "unanswered":
        outcome = f"Unanswered: {answer.status}. The gold is {answer.gold}."
    elif difference:
        outcome = f"Right answer: {answer.answer}." if answer else ""
    else:
        return None
    version = (report.setting.get("wording") or "templated", report.setting.get("language") or "en")
    statements = vars(difference) if difference else {}
    text = record.texts.get(version)
    return Card(f"Problem {record.id}", prediction or Problem(), record.diagram, text, outcome, statements)
