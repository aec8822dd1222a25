"""Expected values follow the conventions of CDL: angles turn clockwise, polygons go counter-clockwise."""

import pytest

from fgeo_parser.cdl import Problem, normal_form
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.parsing.assemble import assemble
from fgeo_parser.text.interpret import SlotReading, Transcript
from fgeo_parser.text.normalise import normalise
from fgeo_parser.text.slots import tokenise

TRIANGLE = "Shape(AB,BC,CA)"
CEVIAN = "Shape(AB,BD,DA) Shape(AD,DC,CA) Collinear(BDC)"
CUT = "Shape(AD,DE,EA) Shape(DB,BC,CE,ED) Collinear(ADB) Collinear(AEC)"
KITE = "Shape(OA,AB,BO) Shape(OB,BC,CO) Shape(OC,CD,DO) Shape(OD,DA,AO) Collinear(AOC) Collinear(BOD)"
CIRCLE = "Shape(AB,BO,OC,CA) Shape(OB,OBC,CO) Shape(OAB,BA) Shape(OCA,AC) Cocircular(O,ABC)"
TANGENT = "Shape(OA,OAB,BO) Shape(OB,OBA,AO) Shape(AP,PB,OAB) Cocircular(O,AB)"


def grounded(text, *outputs, construction="", image=()):
    """What comes of a model writing these outputs, best first."""
    tokens = tokenise(normalise(text))
    transcripts = [Transcript.read(tokens, output, -rank, False) for rank, output in enumerate(outputs)]
    diagram = DiagramReading.of_problem(Problem(construction.split(), list(image)))
    return assemble(SlotReading(text, [transcripts]), diagram, {}, sees_diagram=True)


@pytest.mark.parametrize(
    ("construction", "text", "output", "expected"),
    [
        (TRIANGLE, "∠B=40", "Equal(MeasureOfAngle(@0),#0)", "Equal(MeasureOfAngle(ABC),40)"),
        (TRIANGLE, "∠BAC=40", "Equal(MeasureOfAngle(@0),#0)", "Equal(MeasureOfAngle(CAB),40)"),
        (TRIANGLE, "∠ABC=200", "Equal(MeasureOfAngle(@0),#0)", "Equal(MeasureOfAngle(CBA),200)"),
        (TRIANGLE, "∠C is right", "RightAngle(@0)", "Equal(MeasureOfAngle(BCA),90)"),
        (CEVIAN, "In △ABC, ∠A=80", "Equal(MeasureOfAngle(@1),#0)", "Equal(MeasureOfAngle(CAB),80)"),
        (CEVIAN, "AD⊥DB", "PerpendicularBetweenLine(@0,@1)", "PerpendicularBetweenLine(BD,AD)"),
        (CEVIAN, "DA⊥BC", "PerpendicularBetweenLine(@0,@1)", "PerpendicularBetweenLine(BD,AD)"),
        (CEVIAN, "DA bisects ∠A", "IsBisectorOfAngle(@0,@1)", "IsBisectorOfAngle(AD,CAB)"),
        (CEVIAN, "The bisector of ∠BAC meets BC at D", "IsBisectorOfAngle(@2,@0)", "IsBisectorOfAngle(AD,CAB)"),
        (CEVIAN, "AD is the median to CB", "IsMedianOfTriangle(@0,@1)", "IsMedianOfTriangle(AD,ABC)"),
        (CEVIAN, "AD is an altitude of △CBA", "IsAltitudeOfTriangle(@0,@1)", "IsAltitudeOfTriangle(AD,ABC)"),
        (CEVIAN, "the area is 6", "Equal(AreaOfTriangle(_),#0)", "Equal(AreaOfTriangle(ABC),6)"),
        (CUT, "BC∥DE", "ParallelBetweenLine(@0,@1)", "ParallelBetweenLine(DE,BC)"),
        (CUT, "ED∥BC", "ParallelBetweenLine(@0,@1)", "ParallelBetweenLine(DE,BC)"),
        (CUT, "△AED∼△ACB", "SimilarBetweenTriangle(@0,@1)", "SimilarBetweenTriangle(ADE,ABC)"),
        (CUT, "△AED∼△ABC", "SimilarBetweenTriangle(@0,@1)", "MirrorSimilarBetweenTriangle(ADE,ABC)"),
        (CUT, "AD:DB=1:2", "Equal(Div(LengthOfLine(@0),LengthOfLine(@1)),Div(#0,#1))",
         "Equal(Div(LengthOfLine(AD),LengthOfLine(DB)),1/2)"),
        (KITE, "ADCB is a rhombus", "Rhombus(@0)", "Rhombus(ABCD)"),
        (KITE, "AC bisects BD", "IsMidpointOfLine(@0,@1)", "IsMidpointOfLine(O,BD)"),
        (CIRCLE, "∠BOC=100", "Equal(MeasureOfAngle(@0),#0)", "Equal(MeasureOfAngle(COB),100)"),
        (CIRCLE, "arc CB=100°", "Equal(MeasureOfArc(@0),#0)", "Equal(MeasureOfArc(OBC),100)"),
        (CIRCLE, "arc BAC=260°", "Equal(MeasureOfArc(@0),#0)", "Equal(MeasureOfArc(OCB),260)"),
        (CIRCLE, "the radius is 2.5", "Equal(RadiusOfCircle(_),#0)", "Equal(RadiusOfCircle(O),2.5)"),
        (TANGENT, "AP is a tangent", "IsTangentOfCircle(@0,_)", "IsTangentOfCircle(PA,O)"),
    ],
)  # fmt: skip
def test_loose_statements_are_settled(construction, text, output, expected):
    problem = grounded(text, output, construction=construction)
    assert [normal_form(statement) for statement in problem.text_cdl] == [normal_form(expected)]
    assert problem.warnings == ["The problem has no goal."]


def test_the_right_corner_comes_from_the_picture():
    image = ["PerpendicularBetweenLine(BC,AC)"]
    assert grounded("Rt△ABC", "RightTriangle(@0)", construction=TRIANGLE, image=image).text_cdl == [
        "RightTriangle(BCA)"
    ]


def test_an_ambiguous_angle_names_its_choices():
    [warning] = grounded("Find ∠D.", "|Value(MeasureOfAngle(@0))", construction=CEVIAN).warnings
    assert "BDA" in warning and "ADC" in warning


def test_a_numbered_angle_without_a_figure_is_dropped_aloud():
    problem = grounded("∠1=40. Find AB.", "Equal(MeasureOfAngle(@0),#0)|Value(LengthOfLine(@1))", construction=CEVIAN)
    assert problem.text_cdl == [] and "∠1" in problem.warnings[0]


def test_broken_output_keeps_its_good_statements():
    output = "Equal(LengthOfLine(@0),#0);Equal(LengthOfLine(@9),#1);Square(@0);Nonsense(@0);Equal(|Value(#2)"
    problem = grounded("AB=3, BC=4. Find x.", output, construction=TRIANGLE)
    assert (problem.text_cdl, problem.goal_cdl) == (["Equal(LengthOfLine(AB),3)"], "Value(x)")
    assert any("grammar" in warning for warning in problem.warnings)
    assert "No statement uses the text's 4." in problem.warnings


def test_the_next_best_reading_is_kept():
    problem = grounded("Find arc BC.", "|Value(MeasureOfArc(@0))", "|Value(LengthOfArc(@0))", construction=CIRCLE)
    assert problem.alternatives == [{"text_cdl": [], "goal_cdl": "Value(LengthOfArc(OBC))"}]


def test_each_goal_is_a_question():
    problem = grounded("Find AB and BC.", "|Value(LengthOfLine(@0));Value(LengthOfLine(@1))", construction=TRIANGLE)
    assert [each.cdl for each in problem.draft.questions] == ["Value(LengthOfLine(AB))", "Value(LengthOfLine(BC))"]


def test_mixed_units_withhold_the_answer():
    problem = grounded("AB=1 m, BC=20 cm. Find AC.", "|Value(LengthOfLine(@2))", construction=TRIANGLE)
    assert [note.code for note in problem.notes if note.severity == "error"] == ["model_mixed_units"]


def test_the_hypotenuse_says_which_corner_is_right():
    problem = grounded("Right △ABC has hypotenuse AB.", "RightTriangle(@0);RightAngle(@1)", construction=TRIANGLE)
    assert problem.text_cdl == ["RightTriangle(BCA)", "Equal(MeasureOfAngle(BCA),90)"]


def test_an_unsound_reading_loses_to_a_sound_one():
    outputs = ("Equal(LengthOfLine(@0),#0)", "Equal(MeasureOfAngle(@0),#0)")
    assert grounded("the angle at B is 35", *outputs, construction=TRIANGLE).text_cdl == [
        "Equal(MeasureOfAngle(ABC),35)"
    ]


@pytest.mark.parametrize(("degrees", "central"), [(130, "COA"), (50, "AOC")])
def test_an_inscribed_angle_says_which_arc_is_minor(degrees, central):
    construction = "Shape(AO,OC,OCA) Shape(CO,OA,AB,BC) Shape(BA,OAB) Shape(CB,OBC) Cocircular(O,ABC)"
    output = "Equal(MeasureOfAngle(@0),#0)|Value(MeasureOfAngle(@1))"
    problem = grounded(f"∠ABC={degrees}°. Find ∠AOC.", output, construction=construction)
    assert problem.goal_cdl == f"Value(MeasureOfAngle({central}))"
