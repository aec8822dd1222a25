"""What a drawing implies, and how a text's descriptions are found in it."""

from dataclasses import replace
from functools import cache
from math import pi, sqrt

import pytest

from fgeo_parser import solve
from fgeo_parser.figure import Circle, Figure, Label, Mark
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.regions import shade
from fgeo_parser.parsing.assemble import assemble
from fgeo_parser.parsing.pipeline import Pipeline

pipeline = cache(Pipeline)


def bare(points, paths, circles=(), **lengths):
    figure = Figure.build(points, paths)
    labels = [Label("segment", ends, str(value)) for ends, value in lengths.items()]
    return replace(figure, circles=list(circles), labels=labels, unlabelled=set(points))


def solved(figure, text):
    [reading] = pipeline().text_reader.read_texts([text])
    return solve(assemble(reading, DiagramReading.of_figure(figure), {}, True), timeout=120)


ELL = bare({"A": 0, "B": 7, "C": 7 + 2j, "D": 3 + 2j, "E": 3 + 5j, "F": 5j}, ["ABCDEFA"], AB=7, BC=2, EF=3, FA=5)
BOX = {"A": 0, "B": 6, "C": 6 + 4j, "D": 4j}
ARCH = bare(BOX, ["DABC"], [Circle("O", 3 + 4j, 3, ("CD",))], AB=6, BC=4)
SQUARES = bare({"A": 0, "B": 5, "C": 8, "D": 8 + 3j, "E": 5 + 3j, "F": 5 + 5j, "G": 5j}, ["ACDE", "BFGA"], GA=5, CD=3)
SLANTED = bare({"A": 0, "B": 9, "C": 12 + 4j, "D": 3 + 4j, "E": 3}, ["ABCDA", "DE"], CD=9, DE=4)
SLANTED.marks.append(Mark("right", "DEB"))


@pytest.mark.parametrize(
    ("figure", "text", "value"),
    [
        (ELL, "Work out the area of the shape.", 23),
        (ARCH, "Find the perimeter of the shape.", 14 + 3 * pi),
        (SLANTED, "Find the area of the figure.", 36),
        (SQUARES, "Somebody glued squares together. Find the area of the shape.", 34),
    ],
)
def test_what_is_taken_from_the_drawing_is_said(figure, text, value):
    solution = solved(figure, text)
    assert solution.value == pytest.approx(value) and "assumed_from_drawing" in [note.code for note in solution.notes]


def test_no_length_is_taken_from_the_drawing():
    assert solved(replace(ELL, labels=ELL.labels[:3]), "Work out the area of the shape.").status == "unsolved"


def test_lines_are_not_taken_to_be_parallel_where_an_angle_is_asked():
    figure = bare({"A": 0, "B": 8, "C": 3j, "D": 8 + 3j, "E": 2, "F": 5 + 3j}, ["AB", "CD", "EF"])
    figure.labels += [Label("angle", "BEF", "45"), Label("angle", "CFE", "x")]
    assert solved(figure, "Find x.").status == "unsolved"


def test_a_share_of_a_shape_is_shaded():
    figure = shade(bare(BOX | {"E": 2 + 4j}, ["ABCDA", "AEB"]), [([0, 6, 2 + 4j], "grey")])
    assert solved(figure, "What fraction of the rectangle is shaded?").value == pytest.approx(0.5)


@pytest.mark.parametrize("text", ["Find the indicated side.", "How long is the side marked with a question mark?"])
def test_a_question_mark_says_what_is_asked(text):
    figure = bare({"A": 0, "B": 5, "C": 2j}, ["ABCA"], AB=5, AC=2)
    figure.labels.append(Label("segment", "BC", "?", is_name=True))
    figure.marks.append(Mark("right", "BAC"))
    assert solved(figure, text).value == pytest.approx(sqrt(29))


def test_a_fold_is_found_in_the_picture():
    points = {"A": 0, "B": 4, "C": 10, "D": 5j, "E": 4 + 5 / sqrt(3) + 5j, "F": 10 + 5j}
    way = (points["E"] - 4) / abs(points["E"] - 4)
    figure = Figure.build(points | {"G": 4 - 4 * way**2}, ["ACFDA", "EBG"])
    figure.labels.append(Label("angle", "GBC", "60"))
    assert solved(figure, "Fold along BE. Find ∠ABE.").value == pytest.approx(120)


@pytest.mark.parametrize(
    "text",
    [
        "Work out the area of the patio.",
        "Find the area of this L-shape.",
        "The diagram shows the plan of a room. Find its area.",
    ],
)
def test_the_one_thing_that_is_pictured_has_the_outline(text):
    assert solved(ELL, text).value == pytest.approx(23)


def test_a_shape_that_is_made_of_pieces_is_all_of_them():
    text = "A window is made of a rectangle and a semicircle. Find the total area."
    assert solved(ARCH, text).value == pytest.approx(24 + 4.5 * pi)


def test_a_line_may_be_called_by_a_letter_and_a_digit():
    figure = bare({"A": 0, "B": 8, "C": 3j, "D": 8 + 3j, "E": 2, "F": 5 + 3j}, ["AB", "CD", "EF"])
    figure.labels += [Label("angle", "BEF", "45"), Label("angle", "CFE", "x")]
    figure.labels += [Label("segment", "AB", "L_1", is_name=True), Label("segment", "CD", "L_2", is_name=True)]
    assert solved(figure, "L1 and L2 are parallel. Find x.").value == pytest.approx(45)
