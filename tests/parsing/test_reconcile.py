"""Each text is given as the terms that a reader would make of it."""

from dataclasses import replace

import pytest

from fgeo_parser.cdl import Construction, parse_statement
from fgeo_parser.cdl.draft import Draft, Question, Statement
from fgeo_parser.figure import Figure, Label
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding import to_problem
from fgeo_parser.parsing.reconcile import reconcile

SQUARE = {"A": (0, 0), "B": (4, 0), "C": (4, 4), "D": (0, 4)}


def agreed(figure, facts="", goal=None, picture_unit=None, text_unit=None, asked_unit=None):
    terms = [parse_statement(fact) for fact in facts.split()]
    questions = [Question(parse_statement(goal), unit=asked_unit)] if goal else []
    draft = Draft([Statement(term) for term in terms], questions, unit=text_unit)
    diagram = replace(DiagramReading.of_figure(figure), unit=picture_unit)
    diagram, draft = reconcile(diagram, lambda _: draft, {point for term in terms for point in term.points})
    return to_problem(draft, diagram.figure)


def codes(problem):
    return {note.code for note in problem.notes}


def lines(problem):
    return sorted(Construction(problem.construction_cdl).collinear)


def labelled(*labels):
    return replace(Figure.build(SQUARE, ["ABCDA"]), labels=[Label("segment", *label) for label in labels])


def test_a_segment_that_the_text_mentions_is_drawn():
    problem = agreed(Figure.build(SQUARE, ["ABCDA"]), "Segment(AC)")
    assert problem.construction_cdl == ["Shape(AB,BC,CA)", "Shape(AC,CD,DA)"]
    assert problem.warnings == ["Drew AC, which the text mentions and the picture lacks."]


def test_a_crossing_gets_the_letter_that_the_text_gives_it():
    problem = agreed(Figure.build(SQUARE, ["ABCDAC", "BD"]), "Equal(LengthOfLine(AP),3) Equal(LengthOfLine(BP),3)")
    assert lines(problem) == ["APC", "BPD"]
    assert codes(problem) == {"letters_placed", "letters_unshown"}


def test_the_drawing_decides_between_unlettered_points():
    figure = Figure.build(SQUARE | {"X": (2, 0), "Y": (0.4, 0)}, ["ABCDA", "DX", "DY"])
    assert lines(agreed(replace(figure, unlabelled={"X", "Y"}), "IsMidpointOfLine(M,AB)")) == ["AYMB"]


def test_a_misread_letter_yields_to_the_text_and_takes_its_labels_along():
    problem = agreed(labelled(("CD", "5")), "Square(ABCS)")
    assert (problem.construction_cdl, problem.image_cdl) == (["Shape(AB,BC,CS,SA)"], ["Equal(LengthOfLine(CS),5)"])
    assert problem.warnings == ["The letter read as D is taken for the text's S."]


def test_an_unlettered_circle_takes_the_texts_name():
    figure = replace(Figure.build({"O": (0, 0), "A": (1, 0)}, ["OA"], {"O": "A"}), unlabelled={"O"})
    problem = agreed(figure, "IsCentreOfCircle(P,P) Equal(RadiusOfCircle(P),2)")
    assert "Cocircular(P,A)" in problem.construction_cdl
    assert problem.image_cdl == ["IsCentreOfCircle(P,P)"]


@pytest.mark.parametrize(
    ("facts", "place"),
    [
        ("IsMidpointOfLine(M,AB)", 2),
        ("OnExtension(M,AB) Equal(LengthOfLine(BM),LengthOfLine(BC))", 8),
        ("OnLine(M,AC) Perpendicular(BM,AC)", 2 + 2j),
        ("Reflection(B,M,AD)", -4),
    ],
)
def test_a_point_that_the_text_defines_is_constructed(facts, place):
    problem = agreed(Figure.build(SQUARE, ["ABCDA"]), facts)
    assert Figure.from_dict(problem.figure).points["M"] == pytest.approx(place, abs=0.01)
    assert "points_constructed" in codes(problem)


def test_a_point_whose_side_is_left_open_is_not_constructed():
    problem = agreed(Figure.build(SQUARE, ["ABCDA"]), "OnLine(M,AB) Equal(LengthOfLine(BM),Div(LengthOfLine(BC),2))")
    assert "M" not in problem.figure["points"]


def test_a_point_that_just_misses_its_line_is_moved_onto_it():
    problem = agreed(Figure.build(SQUARE | {"E": (1, 0.1)}, ["ABCDA", "DE"]), "OnSegment(E,AB)")
    assert lines(problem) == ["AEB"]
    assert problem.draft.statements[0].doubt is None


def test_a_statement_that_the_picture_contradicts_is_in_doubt():
    problem = agreed(Figure.build(SQUARE | {"E": (4, 2)}, ["ABCDA", "DE"]), "IsMidpointOfLine(E,AB)")
    assert problem.text_cdl == ["IsMidpointOfLine(E,AB)"]
    assert problem.draft.statements[0].doubt.code == "picture_disagrees"


def test_the_picture_says_on_which_part_of_a_line_a_point_is():
    problem = agreed(Figure.build(SQUARE | {"E": (6, 0)}, ["ABCDA", "BED"]), "OnSegment(E,AB)")
    assert (str(problem.draft.statements[0].term), problem.draft.statements[0].doubt) == ("OnLine(E,AB)", None)


def test_the_text_overrules_a_label():
    problem = agreed(labelled(("AB", "55"), ("BC", "x")), "Equal(LengthOfLine(BA),5.5) Equal(LengthOfLine(BC),7)")
    assert problem.image_cdl == ["Equal(LengthOfLine(BC),x)"]
    assert [label["text"] for label in problem.figure["labels"]] == ["x"]
    assert codes(problem) == {"label_overruled"}


def test_labels_are_converted_to_the_texts_unit():
    problem = agreed(labelled(("AB", "150")), "Equal(LengthOfLine(BA),1.5)", picture_unit="cm", text_unit="m")
    assert problem.image_cdl == ["Equal(LengthOfLine(AB),3/2)"]


@pytest.mark.parametrize(("asked", "unit", "scale"), [(None, "cm²", "1"), ("mm²", "mm²", "100")])
def test_a_text_with_no_unit_takes_the_pictures(asked, unit, scale):
    problem = agreed(labelled(("AB", "3")), goal="Value(Area(ABCD))", picture_unit="cm", asked_unit=asked)
    [question] = problem.draft.questions
    assert (problem.draft.unit, question.unit, question.scale) == ("cm", unit, scale)
