"""Grounded CDL is checked on coordinates, and against the construction, on each figure and on its mirror image."""

import cmath
import math

import pytest

from fgeo_parser.cdl import check_problem, parse_statement
from fgeo_parser.cdl.draft import Draft, Question, Statement
from fgeo_parser.cdl.statements import is_formalgeo
from fgeo_parser.figure import Figure
from fgeo_parser.figure.grounding import to_problem
from fgeo_parser.figure.placing.facts import holds

RIGHT = Figure.build({"A": (0, 3), "B": (0, 0), "C": (4, 0), "M": (2, 0), "N": (2, 1.5)}, ["ABCA", "MN", "AM"])
TRAPEZOID = Figure.build({"A": (0, 2), "B": (0, 0), "C": (5, 0), "D": (3, 2), "H": (3, 0)}, ["ABCDA", "DH"])
KITE = Figure.build({"A": (0, 3), "B": (-1, 0), "C": (0, -1), "D": (1, 0), "O": (0, 0)}, ["ABCDAC", "BD"])
RING = {name: cmath.rect(1, math.radians(turn)) for name, turn in {"A": 0, "M": 50, "B": 100, "C": 220}.items()}
CIRCLE = Figure.build({"O": 0, "P": 1 - 2j, **RING}, ["PAOB", "ACB"], {"O": "A"})
RIGHT_CORNERS = "Either(RightTriangle(CAB),RightTriangle(ABC),RightTriangle(BCA))"


def drafted(*facts, **fields):
    return Draft([Statement(parse_statement(fact)) for fact in facts], **fields)


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize(
    ("figure", "fact"),
    [
        (RIGHT, "Equal(Angle(CBA),90)"),
        (RIGHT, "Equal(Angle(CBA),270)"),
        (RIGHT, "Perpendicular(BC,NM)"),
        (RIGHT, "Parallel(AB,MN)"),
        (RIGHT, "Similar(NMC,ABC)"),
        (RIGHT, "Equal(Add(Area(ABM),Perimeter(CBA)),15)"),
        (RIGHT, "Equal(AreaOfShape(AB,BM,MC,CA),6)"),
        (RIGHT, "Equal(HeightOfTriangle(ABC),3)"),
        (RIGHT, "IsMedianOfTriangle(AM,ABC)"),
        (RIGHT, "IsMidsegmentOfTriangle(MN,CBA)"),
        (RIGHT, "IsPerpendicularBisectorOfLine(NM,BC)"),
        (RIGHT, "Both(RightTriangle(ABC),OnSegment(M,BC))"),
        (RIGHT, RIGHT_CORNERS),
        (TRAPEZOID, "RightTrapezoid(ABCD)"),
        (TRAPEZOID, "IsAltitudeOfQuadrilateral(DH,ABCD)"),
        (TRAPEZOID, "Either(Trapezoid(BCDA),Trapezoid(ABCD))"),
        (KITE, "Kite(ABCD)"),
        (KITE, "Congruent(ABC,ADC)"),
        (KITE, "MirrorCongruentBetweenTriangle(ABC,ACD)"),
        (KITE, "IsBisectorOfAngle(AC,BAD)"),
        (KITE, "Equal(AngleBetweenLines(AB,DA),Angle(BAD))"),
        (CIRCLE, "Tangent(AP,O)"),
        (CIRCLE, "Equal(ArcAngle(O,BA),100)"),
        (CIRCLE, "Equal(ArcAngle(O,ACB),260)"),
        (CIRCLE, "Equal(SectorArea(O,AC),7*pi/18)"),
        (CIRCLE, "IsMidpointOfArc(M,OAB)"),
    ],
)
def test_a_true_term_becomes_true_cdl_that_fits_the_construction(figure, fact, mirror):
    problem = to_problem(drafted(fact), figure.transformed(mirror=mirror))
    [entry] = problem.text_cdl
    assert is_formalgeo(parse_statement(entry))
    assert holds(entry, Figure.from_dict(problem.figure))
    assert [finding.message for finding in check_problem(problem) if finding.severity == "error"] == []


@pytest.mark.parametrize("fact", ["Less(Angle(CBA),100)", "Perpendicular(AB,HC)", "Reflection(A,B,CD)"])
def test_what_formalgeo_cannot_say_stays_as_it_was_read(fact):
    figure = Figure.build({"A": (0, 2), "B": (0, 1), "C": (5, 0), "D": (3, 2), "H": (3, 0)})
    assert to_problem(drafted(fact), figure).text_cdl == [fact]


def test_a_distance_is_a_length_only_where_a_fact_gives_the_foot():
    question = Question(parse_statement("Value(DistanceToLine(D,BC))"))
    assert to_problem(drafted(questions=[question]), TRAPEZOID).goal_cdl == "Value(DistanceToLine(D,BC))"
    draft = drafted("Equal(Angle(DHB),90)", questions=[question])
    assert to_problem(draft, TRAPEZOID).goal_cdl == "Value(LengthOfLine(DH))"


def test_a_sketch_settles_no_case_but_a_fact_does():
    assert to_problem(drafted(RIGHT_CORNERS, sketch=()), RIGHT).text_cdl == [RIGHT_CORNERS]
    assert (
        to_problem(drafted(RIGHT_CORNERS, "Perpendicular(AB,BC)", sketch=()), RIGHT).text_cdl[0] == "RightTriangle(ABC)"
    )


def test_with_no_coordinates_the_written_corner_is_a_guess():
    [statement] = to_problem(drafted(RIGHT_CORNERS), None, ["Shape(AB,BC,CA)"]).draft.statements
    assert (statement.cdl, statement.doubt.code) == (("RightTriangle(CAB)",), "meaning_guessed")


def test_the_lists_are_those_of_the_last_part():
    parts = {"x": None, "y": "a", "z": "b"}
    statements = [Statement(parse_statement(f"Equal({name},1)"), part=part) for name, part in parts.items()]
    questions = [Question(parse_statement(f"Value({name})"), part=name) for name in "ab"]
    problem = to_problem(Draft(statements, questions))
    assert (problem.text_cdl, problem.goal_cdl) == (["Equal(x,1)", "Equal(z,1)"], "Value(b)")
    assert problem.draft.statements[1].cdl == ("Equal(y,1)",)


@pytest.mark.parametrize("is_asked", [False, True])
def test_a_centre_that_no_line_reaches_is_a_point_only_if_there_is_a_question(is_asked):
    figure = Figure.build({"O": (0, 0), "A": (1, 0), "B": (0, 1)}, ["AB"], {"O": 1})
    questions = [Question(parse_statement("Value(LengthOfLine(AB))"))] * is_asked
    problem = to_problem(Draft(questions=questions), figure)
    assert ("Shape(O)" in problem.construction_cdl) == ("IsCentreOfCircle(O,O)" in problem.image_cdl) == is_asked


def test_an_angle_to_a_point_that_the_figure_lacks_gets_no_direction():
    figure = Figure.build({"A": 0j, "B": 4 + 0j, "C": 3j}, ["ABCA"])
    problem = to_problem(Draft([], [Question(parse_statement("Value(Angle(ABY))"))]), figure)
    assert problem.goal_cdl == "Value(Angle(ABY))"
