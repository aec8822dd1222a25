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


def marked(gold, timeout=120):
    try:
        problem = pipeline().parse(Request(gold.get("diagram"), gold.get("text"), gold.get("cdl") or {}))
    except InputError as error:
        return outcome({"error": str(error)}, gold)
    return outcome(solve(problem, timeout).to_row(), gold)


@pytest.mark.parametrize("gold", rows_of("traps") + rows_of("reported"), ids=lambda gold: gold["id"])
def test_a_trap_or_a_reported_fault_has_its_right_value(gold):
    assert marked(gold) == "right"


def test_ordinary_problems_are_mostly_right_and_never_wrong():
    outcomes = {gold["id"]: marked(gold) for gold in rows_of("school")}
    failures = {name: each for name, each in outcomes.items() if each != "right"}
    assert "wrong" not in failures.values() and len(failures) <= (1 - LEAST_SHARE_RIGHT) * len(outcomes), failures


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("mathverse/560", id="the rim of a wedge is no leader"),
        pytest.param("mathverse/535", id="a degree sign is no nine"),
        pytest.param("wemath/1421", id="a line runs through a unit"),
    ],
)
def test_a_textbook_picture_that_was_misread_has_its_published_answer(outside, name):
    assert marked(outside[name]) == "right"


def test_a_sample_of_other_peoples_problems_is_half_right_and_seldom_wrong(outside):
    outcomes = [marked(gold, timeout=5) for gold in list(outside.values())[::50]]
    assert outcomes.count("right") > 0.45 * len(outcomes) and outcomes.count("wrong") < 0.05 * len(outcomes)
