import pytest

from fgeo_parser.cdl import check_problem, normal_form
from fgeo_parser.figure import Figure
from fgeo_parser.text.interpret import Transcript, interpret
from fgeo_parser.text.normalise import normalise
from fgeo_parser.text.slots import tokenise

CEVIAN = "Shape(AB,BD,DA) Shape(AD,DC,CA) Collinear(BDC)"
OUTSIDE = "Shape(AB,BC,CA) Shape(AC,CD,DA) Collinear(BCD)"
SKETCHES = [
    ("ABC is a triangle. Find AB.", "|Value(LengthOfLine(@1))", "Shape(AB,BC,CA)"),
    ("AB⊥BC. Find AC.", "PerpendicularBetweenLine(@0,@1)|Value(LengthOfLine(@2))", "Shape(AB,BC,CA)"),
    ("In △ABC, D is on BC. Find AD.", "|Value(LengthOfLine(@3))", CEVIAN),
    ("在△ABC中，AD是中线，求AD。", "IsMedianOfTriangle(@1,_)|Value(LengthOfLine(@2))", CEVIAN),
    ("In △ABC, extend BC to D. Find AD.", "|Value(LengthOfLine(@3))", OUTSIDE),
    ("In △ABC, let D be the foot of the altitude from A to BC. Find AD.",
     "PerpendicularBetweenLine(@2,@1,@3)|Value(LengthOfLine(@4))", CEVIAN),
    ("B is between A and C. Find AC.", "|Value(LengthOfLine(@3))", "Collinear(ABC)"),
    # The foot of the altitude falls outside an obtuse triangle.
    ("In △ABC, ∠C=120°, AD⊥BC. Find AD.",
     "Equal(MeasureOfAngle(@1),#0);PerpendicularBetweenLine(@2,@3)|Value(LengthOfLine(@4))", OUTSIDE),
    ("The diagonals of rhombus ABCD meet at O. Find OA.", "Rhombus(@0)|Value(LengthOfLine(@2))",
     "Shape(OA,AB,BO) Shape(OB,BC,CO) Shape(OC,CD,DO) Shape(OD,DA,AO) Collinear(AOC) Collinear(BOD)"),
    ("PA、PB分别切⊙O于A、B两点，求∠AOB。",
     "IsTangentOfCircle(@0,@2);IsTangentOfCircle(@1,@2);Centre(@2)|Value(MeasureOfAngle(@5))",
     "Shape(OA,OAB,BO) Shape(OB,OBA,AO) Shape(AP,PB,OAB) Cocircular(O,AB)"),
]  # fmt: skip


def sketched(text, output):
    return interpret(text, [[Transcript.read(tokenise(normalise(text)), output, 0, False)]], None)


@pytest.mark.parametrize(("text", "output", "construction"), SKETCHES)
def test_a_text_that_fixes_its_figure_gets_a_construction(text, output, construction):
    problem = sketched(text, output)
    assert set(map(normal_form, problem.construction_cdl)) == set(map(normal_form, construction.split()))
    assert check_problem(problem) == []


def test_formalgeo_solves_a_sketched_problem(engine):
    output = "Equal(MeasureOfAngle(@1),#0);Equal(MeasureOfAngle(@2),#1)|Value(MeasureOfAngle(@5))"
    engine.load_problem(sketched("In △ABC, ∠A=45°, ∠B=60°. BC is extended to D. Find ∠ACD.", output).to_formalgeo())
    for theorem in ("triangle_property_angle_sum", "adjacent_complementary_angle"):
        engine.apply_theorem(theorem)
    engine.problem.check_goal()
    assert engine.problem.goal.solved_answer == 105


def test_the_sketch_is_to_scale():
    output = "Equal(LengthOfLine(@1),#0);Equal(LengthOfLine(@2),#1);RightAngle(@3)|"
    at = Figure.from_dict(sketched("In △ABC, AB=3, BC=4 and ∠B is right.", output).figure).points
    assert abs(at["A"] - at["C"]) / abs(at["A"] - at["B"]) == pytest.approx(5 / 3)


def test_an_unplaced_point_leaves_the_construction_empty():
    assert sketched("In △ABC, find AD.", "|Value(LengthOfLine(@1))").construction_cdl == []


def test_impossible_numbers_give_a_warning():
    output = "Equal(LengthOfLine(@1),#0);Equal(LengthOfLine(@2),#1);Equal(LengthOfLine(@3),#2)|"
    assert any("contradict" in warning for warning in sketched("In △ABC, AB=1, BC=2, CA=9.", output).warnings)


def test_a_figure_with_no_letters_is_lettered():
    output = "RightTriangle(_);Equal(SideOf(_),#0);Equal(SideOf(_),#1)|Value(LengthOfLine(_))"
    problem = sketched("A right triangle has legs 3 and 4. Find the hypotenuse.", output)
    assert problem.construction_cdl == ["Shape(AB,BC,CA)"]
    assert problem.text_cdl[:3] == ["RightTriangle(ABC)", "Equal(LengthOfLine(AB),3)", "Equal(LengthOfLine(BC),4)"]
    assert problem.goal_cdl == "Value(LengthOfLine(AC))"
    assert any("chose the letters" in warning for warning in problem.warnings)


def test_a_tangent_may_touch_between_its_ends():
    problem = sketched(
        "AB is tangent to ⊙O at C. Find OC.", "IsTangentOfCircle(@0,@1);Centre(@1)|Value(LengthOfLine(@3))"
    )
    assert "Cocircular(O,C)" in problem.construction_cdl
    assert normal_form(problem.text_cdl[0]) in ("IsTangentOfCircle(AC,O)", "IsTangentOfCircle(BC,O)")
