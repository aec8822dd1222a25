"""The HTML report of answers against a file of right ones."""

from pathlib import Path

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.errors import InputError
from fgeo_parser.metrics.marking import WRONG_COST, Mark, Marks
from fgeo_parser.report.pages import TITLES, Card, write_report


def write_marks(path: Path, marks: Marks) -> None:
    about = f"{len(marks.problems)} problems. The score is right, less {WRONG_COST} times wrong."
    tables = {"Answers, in percent": marks.table()}
    write_report(path, "FGeo-Parser answers", about, tables, {}, map(_card, marks.failures), len(marks.failures))


def _card(mark: Mark) -> Card:
    try:
        problem = Problem.from_dict(mark.row)
    except InputError as error:
        problem = Problem(warnings=[str(error)])
    expected = "No answer is right" if mark.expected is None else f"The right answer is {mark.expected}"
    outcome = f"{mark.outcome.title()}: {mark.given}. {expected}. {mark.row.get('reason') or ''}"
    reading = {TITLES[key]: problem.statements(key) for key in CDL_KEYS}
    text = mark.gold.get("text") or mark.row.get("text")
    return Card(str(mark.gold["id"]), problem, mark.gold.get("diagram"), text and str(text), outcome, reading)
