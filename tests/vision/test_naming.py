from cmath import rect

import pytest

from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import Keypoint
from fgeo_parser.vision.letters import give_letters
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import Linework
from fgeo_parser.vision.naming import name_tags, name_vertices
from fgeo_parser.vision.words import Word


def letter(at, **odds):
    return Word([Keypoint("glyph", at, next(iter(odds)), 5 + 7j, 13.5, odds=odds)])


def triangle():
    return Linework([Stroke(0j, 150 + 0j), Stroke(150 + 0j, 100j), Stroke(100j, 0j)], [], [])


def places(linework):
    return {vertex.name: pytest.approx(vertex.at, abs=1) for vertex in linework.vertices if vertex.name}


def test_a_letter_some_way_along_a_side_still_names_the_corner():
    name_vertices(work := triangle(), [letter(22 - 9j, A=1.0)], set())
    assert places(work) == {"A": 0j}


def test_a_letter_far_from_every_vertex_names_a_point_on_the_line():
    name_vertices(work := triangle(), [letter(75 - 10j, D=1.0)], set())
    assert places(work) == {"D": 75 + 0j}


@pytest.mark.parametrize(("name", "place"), [("O", 0j), ("A", 80 + 0j)])
def test_an_o_beside_a_circle_names_its_centre(name, place):
    work = Linework([], [FittedCircle(0j, 80, [], False)], [])
    name_vertices(work, [letter(90 + 0j, **{name: 1.0})], set())
    assert places(work) == {name: place}


@pytest.mark.parametrize(("in_text", "name"), [("", "A"), ("I", "I")])
def test_a_rare_letter_needs_more_evidence_unless_the_text_has_it(in_text, name):
    name_vertices(work := triangle(), [letter(-8 - 8j, I=0.6, A=0.4)], set(in_text))
    assert places(work) == {name: 0j}


@pytest.mark.parametrize(("in_text", "name"), [("", "S"), ("A", "A")])
def test_a_printed_letter_overrules_a_tag_that_the_text_does_not_use(in_text, name):
    tag = Keypoint("tag", 0j, "A", size=13.5, odds={"A": 1.0})
    name_tags(work := triangle(), [tag], [letter(-10 + 0j, S=1.0)], set(in_text))
    assert places(work) == {name: 0j}


def test_a_foot_that_is_added_to_a_lettered_figure_gets_no_corner_s_letter():
    work = Linework([*triangle().strokes, Stroke(100j, 60 + 0j)], [], [])
    name_vertices(work, [letter(-8 - 8j, N=1.0)], set())
    give_letters(work, set())
    assert places(work) == {"N": 0j, "A": 100j, "B": 150 + 0j, "D": 60 + 0j}


def test_two_radii_show_the_centre_of_an_arc_that_was_fitted_too_tightly():
    a, b, middle = rect(150, -0.45), rect(150, 0.45), 30 + 0j
    half = 0.555  # of the arc, seen from the fitted centre
    arc = FittedCircle(middle, abs(a - middle), [(-half, 2 * half)], False)
    work = Linework([Stroke(0j, a), Stroke(0j, b)], [arc], [])
    assert abs(work.centres[arc].at) < 1
