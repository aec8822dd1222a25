import math

import pytest

from fgeo_parser.cdl import Problem
from fgeo_parser.metrics import evaluate
from fgeo_parser.metrics.answers import number, score_answers


def gold(answer, theorems=1, source="GeoQA-1", goal="Value(x)"):
    return Problem(goal_cdl=goal, extra={"problem_answer": answer, "theorem_seqs": ["t"] * theorems, "source": source})


@pytest.mark.parametrize(
    ("wanted", "attempt", "outcome"),
    [
        ("2*sqrt(2)", {"status": "solved", "answer": "sqrt(8)"}, "right"),
        ("180*asin(1/2)/pi", {"value": 30.0004}, "right"),
        ("1/3", {"answer": "0.33"}, "wrong"),
        ("0", {"answer": 0}, "right"),
        ("5", {"status": "solved", "answer": "five"}, "wrong"),
        ("5", {"status": "solved", "value": math.nan}, "wrong"),
        ("5", {"status": "timeout", "answer": "5"}, "unanswered"),
        ("5", {"answer": None}, "unanswered"),
    ],
)
def test_an_answer_is_judged_by_its_value(wanted, attempt, outcome):
    assert score_answers({1: Problem(extra=attempt)}, {1: gold(wanted)}).outcomes == {1: outcome}


def test_a_proved_statement_is_right():
    attempt = Problem(extra={"status": "solved", "answer": "True"})
    assert score_answers({1: attempt}, {1: gold("0", goal="Equal(x,y)")}).outcomes == {1: "right"}


def test_shares_count_every_problem_by_level_and_source():
    wanted = {1: gold("1", 2), 2: gold("2", 3), 3: gold("3", 4, "Geometry3k-7"), 4: gold("4", 12)}
    predictions = {key: Problem(goal_cdl="Value(x)", extra={"answer": "2"}) for key in (1, 2, 9)}
    predictions[2].extra["solved_as"] = {}
    report = evaluate(predictions, wanted)
    answers = report.to_dict()["answers"]
    assert (answers["right"], answers["wrong"], answers["unanswered"], answers["wrong_ids"]) == (25, 25, 50, [1])
    assert {level: row["right"] for level, row in answers["by_difficulty"].items()} == {"0-2": 0, "3-4": 50, "11+": 0}
    assert answers["by_source"]["Geometry3k"] == {"problems": 1, "right": 0, "wrong": 0, "unanswered": 100}
    assert report.by_source["GeoQA"]["goal"]["exact"] == pytest.approx(200 / 3)
    assert answers["after_changes"] == {"right": 1, "wrong": 0}
    assert "3-4 theorems" in str(report)


def test_predictions_that_were_not_solved_get_no_table():
    assert "answers" not in evaluate({1: Problem(goal_cdl="Value(x)")}, {1: gold("1")}).to_dict()


@pytest.mark.parametrize("text", ["len('abc')", "9**9**9**9", "1/0", "(" * 500 + "1", "-" * 4000 + "1", "x", ""])
def test_what_is_not_modest_arithmetic_has_no_value(text):
    assert number(text) is None


def test_every_gold_answer_of_val_has_a_value(dataset):
    assert [r.id for r in dataset.records("val") if number(r.problem.extra["problem_answer"]) is None] == []
