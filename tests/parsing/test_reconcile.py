from dataclasses import replace

from fgeo_parser.cdl import Construction
from fgeo_parser.figure import Figure, Label, formalise
from fgeo_parser.parsing.reconcile import completed, letters_of, reconciled

SQUARE = {"A": (0, 0), "B": (4, 0), "C": (4, 4), "D": (0, 4)}


def read(figure, *facts):
    return replace(formalise(figure), text_cdl=list(facts))


def test_words_are_no_letters():
    assert letters_of("A square ABCD has area 4. If E' is on it, Find x.") == set("ABCDE")


def test_a_segment_that_the_text_mentions_is_drawn():
    problem = read(Figure.build(SQUARE, ["ABCDA"]))
    revised = completed(problem, "Join AC.")
    assert revised.construction_cdl == ["Shape(AB,BC,CA)", "Shape(AC,CD,DA)"]
    assert revised.warnings == ["Drew AC, which the text mentions and the picture lacks."]
    assert completed(problem, "AB = 3, and arc AC is a quarter of a circle.") is problem


def test_a_crossing_gets_the_letter_that_the_text_gives_it():
    figure = Figure.build(SQUARE | {"E": (2, 2)}, ["ABCDAC", "BD"])
    revised = completed(read(replace(figure, unlabelled={"E"})), "AP = 3 and BP = 3.")
    assert sorted(Construction(revised.construction_cdl).collinear) == ["APC", "BPD"]
    assert "where P should be. The text's statements decided." in revised.warnings[0]


def test_the_drawing_decides_between_unlettered_points():
    figure = Figure.build(SQUARE | {"X": (2, 0), "Y": (0.4, 0)}, ["ABCDA", "DX", "DY"])
    problem = read(replace(figure, unlabelled={"X", "Y"}), "IsMidpointOfLine(M,AB)")
    assert Construction(completed(problem, "M is the midpoint of AB.").construction_cdl).collinear == ["AYMB"]


def test_a_point_that_fits_nowhere_is_not_placed():
    problem = read(Figure.build(SQUARE, ["ABCDAC", "BD"]), "IsMidpointOfLine(M,AB)")
    assert completed(problem, "M is the midpoint of AB.") is problem


def test_the_text_overrules_a_label():
    figure = replace(
        Figure.build(SQUARE, ["ABCDA"]), labels=[Label("segment", "AB", "55"), Label("segment", "BC", "x")]
    )
    revised = reconciled(read(figure, "Equal(LengthOfLine(BA),5.5)", "Equal(LengthOfLine(BC),7)"), "")
    assert revised.image_cdl == ["Equal(LengthOfLine(BC),x)"]
    assert "Equal(LengthOfLine(AB),55)" in revised.warnings[0] and not revised.alternatives


def test_a_value_that_the_text_puts_elsewhere_becomes_another_reading():
    figure = replace(Figure.build(SQUARE, ["ABCDA"]), labels=[Label("segment", "AB", "5")])
    revised = reconciled(read(figure, "Equal(LengthOfLine(BC),5)"), "")
    assert revised.image_cdl == []
    assert [reading["image_cdl"] for reading in revised.alternatives] == [["Equal(LengthOfLine(AB),5)"]]


def test_a_misread_letter_yields_to_the_text():
    revised = completed(read(Figure.build(SQUARE, ["ABCDA"]), "Square(ABCS)"), "ABCS is a square.")
    assert revised.construction_cdl == ["Shape(AB,BC,CS,SA)"]
    assert revised.warnings == ["The letter read as D is taken for the text's S."]
