"""A picture that was misread does no harm where the text says everything."""

import pytest

from fgeo_parser import solve
from fgeo_parser.figure import Figure
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.model import Label, Mark, Segment
from fgeo_parser.parsing.assemble import assemble
from fgeo_parser.parsing.loading import load_text_reader

TEXT = "In triangle ABC, angle A = 50° and angle B = 48°. Find angle C."


def solved(text=TEXT, points=None, **annotations):
    figure = Figure(
        points or {"A": 0j, "B": 4 + 0j, "C": 2 + 2.2j}, [Segment(s) for s in ("AB", "BC", "CA")], **annotations
    )
    [reading] = load_text_reader(None, None).read_texts([text])
    return solve(assemble(reading, DiagramReading.of_figure(figure), {}, True))


def test_a_mark_that_clashes_with_the_text_leaves_a_guess():
    solution = solved(marks=[Mark("right", "BCA")])
    assert (solution.status, solution.guess) == ("unsolved", pytest.approx(82))
    assert "label_overruled" in {note.code for note in solution.notes}


def test_a_point_on_the_wrong_line_is_put_where_the_text_says():
    points = {"A": 0j, "B": 4 + 0j, "C": 2 + 2.2j, "D": 1 + 1.1j}
    text = "In triangle ABC, D is the midpoint of BC, and the area of triangle ABC is 12. Find the area of △ABD."
    solution = solved(text, points=points)
    assert solution.value == pytest.approx(6)
    assert "figure_redrawn" in {note.code for note in solution.notes}


def test_a_number_that_clashes_with_the_text_is_not_dropped():
    assert solved(labels=[Label("angle", "BCA", "70")]).status != "solved"


def test_a_label_that_an_unread_clause_may_explain_gives_only_a_guess():
    label = [Label("segment", "AB", "5")]
    assert solved("Triangle ABC is equilateral. Find its perimeter.", labels=label).value == 15
    doubted = solved("Triangle ABC is equilateral. The wobbliness of AB is 5. Find its perimeter.", labels=label)
    assert doubted.status == "unsolved"
