"""Where the picture chooses among a text's readings, and where its labels and marks are not to be trusted."""

from cmath import rect
from dataclasses import replace
from functools import cache
from math import radians

import pytest

from fgeo_parser import solve
from fgeo_parser.figure import Figure, Label, Mark
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.parsing.assemble import assemble
from fgeo_parser.parsing.pipeline import Pipeline

pipeline = cache(Pipeline)


def solved(figure, text):
    [reading] = pipeline().text_reader.read_texts([text])
    diagram = DiagramReading.of_figure(figure)
    diagram.statements = [replace(each, box=(n, 0, n + 1, 1)) for n, each in enumerate(diagram.statements)]
    return solve(assemble(reading, diagram, {}, True), timeout=120)


def drawn(points, paths, labels=(), marks=(), unlabelled=""):
    return replace(Figure.build(points, paths), labels=list(labels), marks=list(marks), unlabelled=set(unlabelled))


def numbered(*angles):
    return [Label("angle", angle, str(number), is_name=True) for number, angle in enumerate(angles, 1)]


RIGHT = {"A": 0, "B": 4, "C": 3j}
FAN = {"A": -1, "O": 0, "B": 1, "C": rect(1, radians(65))}


def test_two_labels_on_one_side_give_only_a_guess():
    figure = drawn(RIGHT, ["ABCA"], [Label("segment", "AB", "4"), Label("segment", "AB", "x")])
    solution = solved(figure, "Find x.")
    assert (solution.status, solution.guess) == ("unsolved", 4)


def test_a_label_is_no_answer_to_a_question_that_leaves_the_others_unused():
    figure = drawn(RIGHT, ["ABCA"], [Label("segment", "AB", "4"), Label("segment", "AC", "3")])
    assert solved(figure, "Find AB.").status == "unsolved"


def test_a_square_and_ticks_are_enough_for_an_answer():
    marks = [Mark("right", "BAC"), Mark("ticks", "AB"), Mark("ticks", "AC")]
    figure = drawn(RIGHT | {"C": 4j}, ["ABCA"], [Label("angle", "ABC", "x"), Label("segment", "BC", "7")], marks)
    assert solved(figure, "Find x.").value == 45


@pytest.mark.parametrize("marks", [[Mark("arcs", "AOC"), Mark("arcs", "BOC")], [Mark("right", "BOC")]])
def test_a_mark_on_a_numbered_angle_gives_way_to_the_text(marks):
    assert solved(drawn(FAN, ["AB", "OC"], numbered("AOC", "BOC"), marks), "∠1 = 115°. Find ∠2.").value == 65


def test_arcs_on_numbered_angles_count_where_nothing_else_settles_the_question():
    points = FAN | {"C": rect(1, radians(80)), "D": rect(1, radians(40))}
    figure = drawn(points, ["AB", "OC", "OD"], numbered("BOD", "COD"), [Mark("arcs", "BOD"), Mark("arcs", "COD")])
    assert solved(figure, "∠AOC = 100°. Find ∠1.").value == 40


def test_a_list_ends_where_the_picture_shows_a_line_far_from_perpendicular():
    figure = drawn({"A": 6j, "B": 0, "C": 6, "D": 6 + 3j, "E": 4 + 2j, "F": 4}, ["ABCD", "AC", "BD", "EF"])
    text = "AB and CD are perpendicular to the line BC, AC and BD intersect at E, EF ⊥ BC, AB = 6, CD = 3. Find EF."
    assert solved(figure, text).value == 2


def test_an_angle_by_its_vertex_is_between_the_rays_that_the_text_has_points_on():
    points = {"A": 0, "B": 5, "C": 2 + 3j, "X": -2, "D": 7}
    figure = drawn(points, ["XD", "ACB"], unlabelled="X")
    assert solved(figure, "∠A = 55°, ∠CBD = 130°. Find ∠C.").value == 75


def test_a_crease_that_the_text_does_not_name_is_found_in_the_picture():
    figure = drawn({"A": 8j, "B": 0, "C": 10, "D": 10 + 8j, "E": 10 + 3j, "F": 6}, ["ABCDA", "AEFA"])
    text = "Fold rectangle ABCD so that D falls on the point F on BC. AB = 8, BC = 10. Find CE."
    assert solved(figure, text).value == pytest.approx(3)
