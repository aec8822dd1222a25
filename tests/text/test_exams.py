"""The wording of exam problems on lettered figures, in both languages."""

import json
from pathlib import Path

import pytest

from fgeo_parser import parse, solve
from fgeo_parser.figure import Figure
from fgeo_parser.figure.model import Segment
from fgeo_parser.text.grammar import interpret, parse_text

PROBLEMS = [json.loads(line) for line in (Path(__file__).parent / "exam_problems.jsonl").open(encoding="utf-8")]


def said(text, figure=None):
    return {str(statement.term) for statement in interpret(parse_text(text), figure).statements}


@pytest.mark.parametrize("row", PROBLEMS, ids=lambda row: row["id"])
def test_exam_wording_gives_the_right_answer(row):
    solution = solve(parse(text=row["text"]), timeout=60)
    assert not [note for note in solution.notes if note.code.startswith("unread")]
    if row["answer"] == "proved":
        assert (solution.answer, solution.answers[-1].basis) == ("True", "proof")
    else:
        assert solution.value == pytest.approx(row["answer"], rel=1e-3)


def test_a_claim_that_is_left_open_is_found_and_named():
    solution = solve(parse(text="在菱形ABCD中，∠ABC=90°．判断四边形ABCD的形状，并说明理由．"))
    assert "ABCD is a square" in solution.explain()


def test_no_claim_is_made_up_where_none_holds():
    solution = solve(parse(text="在△ABC中，点D在BC上．猜想AD与AB的数量关系，并证明．"))
    assert (solution.status, solution.answer) == ("unsolved", None)


def test_signs_that_lost_their_font_are_restored():
    assert "Parallelogram(KLMN)" in said("在YKLMN中，KL=2，求MN的长．")


def test_the_picture_says_which_line_is_meant():
    points = {"A": 0, "B": 4, "C": 1 + 3j, "P": 4 + 3j, "F": 2.5}
    figure = Figure({name: complex(at) for name, at in points.items()}, [Segment("AB"), Segment("CP")])
    text = "CP ∥ AB passing through F. Find AB."
    assert "OnSegment(F,CP)" in said(text)
    assert "OnSegment(F,AB)" in said(text, figure)


def test_parallels_whose_letters_were_not_found_are_the_only_ones_drawn():
    points = {"A": 0j, "B": 4 + 0j, "C": 1 + 3j, "D": 5 + 3j}
    figure = Figure(points, [Segment("AB"), Segment("CD"), Segment("AD")])
    assert "Parallel(AB,CD)" in said("如图，直线a∥b，求∠BAD的度数．", figure)
    figure.segments += [Segment("AC"), Segment("BD")]
    assert not any("Parallel" in fact for fact in said("如图，直线a∥b，求∠BAD的度数．", figure))


def test_an_obtuse_angle_may_be_called_by_its_vertex():
    figure = Figure({"A": 0j, "B": 4 + 0j, "C": -2 + 3j}, [Segment("AB"), Segment("AC")])
    assert said("∠A = 120°. Find AB.", figure) & {"Equal(Angle(BAC),120)", "Equal(Angle(CAB),120)"}


def test_three_parallels_whose_letters_were_not_found_are_the_only_three_drawn():
    points = {"A": 0j, "B": 4 + 0j, "C": 1j, "D": 5 + 1j, "E": 2j, "F": 6 + 2j}
    figure = Figure(points, [Segment(ends) for ends in ("AB", "CD", "EF", "AE", "BF")])
    assert sum("Parallel" in fact for fact in said("如图，直线a∥b∥c，求DF的长．", figure)) == 3
