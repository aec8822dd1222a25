"""What a drawing implies, and how a text's descriptions are found in it."""

from dataclasses import replace
from functools import cache
from math import pi, sqrt

import pytest

from fgeo_parser import solve
from fgeo_parser.figure import Circle, Figure, Label, Mark, Segment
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


def with_angles(figure, **degrees):
    return replace(figure, labels=[Label("angle", points, str(value)) for points, value in degrees.items()])


def test_an_angle_that_is_marked_with_a_letter_makes_it_a_number():
    figure = with_angles(bare({"A": 0, "B": 6, "C": 2 + 4j}, ["ABCA"]), BAC=60, CBA=45, ACB="x")
    [answer] = solved(figure, "Find x.").answers
    assert (answer.value, answer.unit) == (75, None)


TORN = with_angles(bare({"A": 0, "B": 8, "C": 2 + 3j, "D": 5 + 2.5j}, ["CABD"]), BAC=55, DBA=40)
PEN = bare({"E": -2, "A": 0, "B": -3j, "C": 8 - 3j, "D": 8, "F": 10}, ["EF", "ABCD"], AB=3)
PAIR = bare(
    {"A": 0, "B": 5, "C": 5 + 5j, "D": 5j, "E": 7, "F": 10, "G": 10 + 3j, "H": 7 + 3j}, ["ABCDA", "EFGHE"], AB=5, EF=3
)
_CORNERS = {"A": 0, "B": 7, "C": 7 + 7j, "D": 7j, "E": 3, "F": 7 + 3j, "G": 4 + 7j, "H": 4j}
PINWHEEL = shade(
    bare(_CORNERS, ["ABCDA", "EFGHE"]), [([_CORNERS[p] for p in each], "red") for each in ("AEH", "BFE", "CGF", "DHG")]
)
RING = bare({"O": 0, "A": 5, "B": 3j}, ["AOB"], [Circle("O", 0, 5), Circle("P", 0, 3)], OA=5, OB=3)
WHEELS = bare({"O": 0, "P": 6, "A": 8}, ["PA"], [Circle("O", 0, 2), Circle("P", 6, 2)], PA=2)
CUT = bare({"A": 0, "B": 4, "C": 7, "D": 7 + 4j, "E": 4 + 4j, "F": 4j}, ["ACDFA"], AC=7, AF=4)
CUT.segments.append(Segment("BE", dashed=True))
COMPASS = Figure.build({"O": 0, "N": 5j, "S": -5j, "W": -5, "E": 5, "P": -2 + 4j}, ["NS", "WE", "OP"])
CLIP_ART = bare({"A": 0, "B": 3, "C": 1 + 5j, "D": 4 + 5j}, ["AB", "AC", "BD"], AC=24)


@pytest.mark.parametrize(
    ("figure", "text", "value"),
    [
        (TORN, "A triangular card has one corner torn off. Find the missing angle.", 85),
        (TORN, "Mia broke a triangular tile. What is the angle that was broken off?", 85),
        (PEN, "A rectangular pen is next to a wall. Sam fenced the pen with 14 m of fence. Find its area.", 24),
        (PAIR, "Find the area of the left square.", 25),
        (PAIR, "Find the area of the square on the right.", 9),
        (PAIR, "The area of the large square is 25. Find the perimeter of the small square.", 12),
        (CUT, "From the rectangle, the largest square is cut off. Find the area of the square.", 16),
        (RING, "Find the area of the annulus.", 16 * pi),
        (WHEELS, "Find the circumference of the circle.", 4 * pi),
        (COMPASS, "The angle between OP and the north direction is 27°. Find the bearing of P from O.", 333),
        (
            PINWHEEL,
            "Four identical red right triangles form a big square. The area of a red triangle is 6, "
            "and the area of the white square is 25. Find the area of the big square.",
            49,
        ),
    ],
)
def test_the_picture_says_what_is_meant(figure, text, value):
    assert solved(figure, text).value == pytest.approx(value)


def test_a_fence_does_not_run_along_a_wall_that_was_not_found():
    figure = bare({"A": 0, "B": -3j, "C": 8 - 3j, "D": 8}, ["ABCDA"], AB=3)
    text = "A rectangular pen is next to a wall. Sam fenced the pen with 14 m of fence. Find its area."
    assert solved(figure, text).status == "unsolved"


def test_only_a_triangle_is_completed():
    assert solved(TORN, "A card has one corner torn off. Find the missing angle.").status == "unsolved"


def test_a_bearing_is_a_guess_if_its_label_suits_the_angle_beside_it():
    assert solved(with_angles(COMPASS, POW=27), "Find the bearing of P from O.").status == "unsolved"
    assert solved(with_angles(COMPASS, POW=63), "Find the bearing of P from O.").value == 333


def test_a_numbered_angle_may_show_its_value_instead():
    figure = with_angles(bare({"A": 0, "B": 6, "C": 2 + 4j}, ["ABCA"]), BAC=60, CBA=45)
    figure.labels.append(Label("angle", "ACB", "1", is_name=True))
    assert solved(figure, "∠2 = 45°. Find ∠1.").value == 75


def test_named_parallels_are_the_whole_lines():
    points = {"E": 0, "A": 2, "B": 6, "F": 8, "G": 3j, "D": 2 + 3j, "C": 6 + 3j, "H": 8 + 3j}
    figure = Figure.build(points, ["EF", "GH", "AD", "BC"])
    figure = replace(figure, labels=[Label("segment", "AD", "3")], marks=[Mark("right", "BAD"), Mark("right", "CBA")])
    assert solved(figure, "Line l1 is parallel to line l2. Find BC.").value == 3


def test_a_story_needs_no_picture_that_adds_nothing():
    text = "Ann ties a 25 m rope to the top of a 24 m pole. How far from the base of the pole must she tie the rope?"
    solution = solved(CLIP_ART, text)
    assert solution.value == 7 and "picture_illustrates" in [note.code for note in solution.notes]
    assert solved(replace(CLIP_ART, labels=[Label("segment", "AC", "2")]), text).status == "unsolved"


def test_a_circle_does_not_meet_its_own_diameter_extended():
    figure = bare({"O": 0, "A": -3, "B": 3, "C": 1.8 + 2.4j, "E": 5}, ["AE", "ACE"], [Circle("O", 0, 3)])
    text = (
        "AB is a diameter of ⊙O, and C is on ⊙O. Through C draw the tangent of ⊙O and it meets the extension of AB "
        "at D. If ∠D = 36°, find ∠A."
    )
    assert solved(replace(figure, unlabelled={"E"}), text).value == 27
