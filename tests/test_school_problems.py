"""The problems of data/school, from their pictures and texts to their answers."""

from functools import cache
from pathlib import Path

import pytest

from fgeo_parser import InputError, solve
from fgeo_parser.metrics.marking import outcome, read_gold
from fgeo_parser.parsing.pipeline import Pipeline, Request

SCHOOL = Path(__file__).parents[1] / "data" / "school"
LEAST_SHARE_RIGHT = 0.92
pipeline = cache(Pipeline)


def rows_of(name):
    return list(read_gold(SCHOOL / f"{name}.jsonl").values())


def marked(gold):
    try:
        problem = pipeline().parse(Request(gold.get("diagram"), gold.get("text"), gold.get("cdl") or {}))
    except InputError as error:
        return outcome({"error": str(error)}, gold)
    return outcome(solve(problem, timeout=120).to_row(), gold)


@pytest.mark.parametrize("gold", rows_of("traps") + rows_of("reported"), ids=lambda gold: gold["id"])
def test_a_trap_or_a_reported_fault_has_its_right_value(gold):
    assert marked(gold) == "right"


def test_ordinary_problems_are_mostly_right_and_never_wrong():
    outcomes = {gold["id"]: marked(gold) for gold in rows_of("school")}
    failures = {name: each for name, each in outcomes.items() if each != "right"}
    assert "wrong" not in failures.values() and len(failures) <= (1 - LEAST_SHARE_RIGHT) * len(outcomes), failures
