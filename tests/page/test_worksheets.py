"""Splitting pages. Most tests give the lines as read, so that no network runs."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from fgeo_parser import parse_all, solve
from fgeo_parser.cli import main
from fgeo_parser.page import PrintedProblem, read_page
from fgeo_parser.page.cutting import cut_up
from fgeo_parser.page.drawings import Drawing
from fgeo_parser.page.glyphs import Glyph, Piece
from fgeo_parser.page.layout import Layout
from fgeo_parser.page.printed import Carried
from fgeo_parser.page.prose import Prose
from fgeo_parser.paths import EXAMPLES_DIR

SIZE = 20


@pytest.fixture(scope="module")
def worksheet(new_page):
    page = new_page(900, 620, 18)
    page.write(20, 10, "Angles homework", size=26)
    page.write(20, 60, "Find ∠C in each triangle.")
    places = {"1": (20, 110), "2": (470, 110), "3": (20, 370)}
    for number, (x, y) in places.items():
        page.write(x, y, f"{number}) ∠A = 7{number}°, ∠B = 60°.")
    return page.picture, {number: page.triangle(x + 50, y + 65) for number, (x, y) in places.items()}


def test_each_problem_of_a_worksheet_has_its_own_figure_and_answer(worksheet):
    picture, triangles = worksheet
    problems = parse_all(picture)
    assert {number: solve(each).answer for number, each in problems.items()} == {"1": "49", "2": "48", "3": "47"}
    for number, (left, _, _, bottom) in triangles.items():
        assert problems[number].figure["points"]["B"] == pytest.approx([left, -bottom], abs=4)


def test_the_command_names_the_problems_and_takes_them_all(worksheet, tmp_path, capsys):
    worksheet[0].save(path := tmp_path / "sheet.png")
    assert main(["solve", str(path)]) == 1
    assert "several problems (1, 2, 3). Get them all with --all" in capsys.readouterr().err
    assert main(["solve", str(path), "--all", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [(row["number"], row["answer"]) for row in rows] == [("1", "49"), ("2", "48"), ("3", "47")]


def test_numbers_at_the_foot_of_their_figures():
    found = read_page(EXAMPLES_DIR.parent / "school" / "pictures" / "p40.png")
    assert [(each.number, each.text) for each in found] == [(number, "Find x in each diagram.") for number in "123"]
    assert [each.offset for each in found] == pytest.approx(np.array([(46, 131), (694, 175), (47, 411)]), abs=8)


def split(lines, figures, carried=None, page=1):
    """By number, each problem's text and its figure's corner. A line is (x, y, text), and a figure is its corner."""
    pieces = []
    for x, y, text in lines:
        glyphs = tuple(Glyph(char, (x + 10 * at, y, x + 10 * at + 10, y + SIZE)) for at, char in enumerate(text))
        pieces.append(Piece(glyphs, (), (x, y, x + 10 * len(text), y + SIZE), SIZE))
    drawings = [Drawing((), (x, y, x + 150, y + 150), True, *caption) for x, y, *caption in figures]
    scan = SimpleNamespace(
        turn=0,
        scale=1,
        pen=np.zeros(1),
        paper=SimpleNamespace(is_flat=True),
        writing=SimpleNamespace(size=SIZE),
        layout=Layout(pieces, [], drawings, False),
        cut_out=lambda drawings, _: (Image.new("RGB", (1, 1)), min(each.box[:2] for each in drawings)),
    )
    found = cut_up(scan, PrintedProblem("", None, page=page), Prose(SIZE, 0), carried or Carried())
    return {each.number: (each.text, each.figure and each.offset) for each in found}


@pytest.mark.parametrize("style", ["{}.", "{})", "({})", "Q{}", "Question {}:", "第{}题", "【例{}】"])
def test_kinds_of_number(style):
    lines = [(0, 250 * at, f"{style.format(7 + at)} Find the length of AB.") for at in range(2)]
    found = split(lines, [(40, 50), (40, 300)])
    assert found == {"7": ("Find the length of AB.", (40, 50)), "8": ("Find the length of AB.", (40, 300))}


def test_the_parts_of_one_problem_stay_together():
    lines = [(0, 0, "In the square ABCD, AB = 4."), (0, 40, "(1) Find AC."), (0, 80, "(2) Find BD if E is moved.")]
    assert list(split(lines, [(0, 130), (300, 130)])) == [None]


def test_parts_with_figures_of_their_own_are_problems():
    lines = [(0, 0, "4. Find the value of x."), (40, 50, "(a)"), (440, 50, "(b)")]
    found = split(lines, [(90, 50), (490, 50)])
    assert found == {"4a": ("Find the value of x.", (90, 50)), "4b": ("Find the value of x.", (490, 50))}


def test_an_instruction_serves_until_the_next_and_on_the_next_page():
    carried = Carried()
    lines = [(0, 0, "Find the value of x."), (0, 50, "(1)"), (0, 280, "Find the area of each."), (0, 330, "(2)")]
    found = split(lines, [(60, 50), (60, 330)], carried)
    assert (found["1"][0], found["2"][0]) == ("Find the value of x.", "Find the area of each.")
    assert split([(0, 0, "(3)")], [(60, 0)], carried, page=2) == {"3": ("Find the area of each.", (60, 0))}


def test_bare_numbers_in_the_middle_of_a_tables_rows():
    lines = []
    for at in range(3):
        y = 200 * at + 40
        lines += [(60, y, f"In the square ABCD, AB = {at + 4}."), (0, y + 18, str(at + 1)), (60, y + 36, "Find AC.")]
    found = split(lines, [(500, 200 * at) for at in range(3)])
    assert found == {str(at + 1): (f"In the square ABCD, AB = {at + 4}. Find AC.", (500, 200 * at)) for at in range(3)}


def test_figures_to_the_left_in_two_columns():
    found = split([(180, 0, "1. Find the value of x."), (780, 0, "2. Find the value of y.")], [(0, 0), (600, 0)])
    assert (found["1"][1], found["2"][1]) == ((0, 0), (600, 0))


def test_a_short_last_line_under_a_long_number():
    found = split([(0, 0, "Problem 10. Find the area of the rhombus"), (0, 30, "ABCD.")], [])
    assert found["10"][0] == "Find the area of the rhombus ABCD."


@pytest.mark.parametrize("captions", [("图2-6", "图2-7"), ("第4题图", "第5题图"), ("备用图", "")])
def test_a_caption_chooses_among_figures(captions):
    found = split([(0, 0, "5.如图2-7,AB=4,求AC的长.")], [(0, 50, captions[0]), (300, 50, captions[1])])
    assert found["5"][1] == (300, 50)


def test_a_numbered_list_on_the_desk_holds_no_problems():
    lines = [(0, 0, "Find the area of the shape."), (0, 400, "1. Reading"), (0, 450, "2. Spelling")]
    assert split(lines, [(0, 50)]) == {None: ("Find the area of the shape.", (0, 50))}


def test_numbers_with_a_chapter():
    found = split([(0, 0, "4.9 Find the value of x."), (0, 250, "4.10 Find the value of y.")], [(0, 50), (0, 300)])
    assert found == {"4.9": ("Find the value of x.", (0, 50)), "4.10": ("Find the value of y.", (0, 300))}


def test_figures_on_alternate_sides_make_no_columns():
    question = "In the square ABCD, AB = 4. Find AC."
    lines = [(200 * (at % 2), 200 * at + 60, f"{at + 1}. {question}") for at in range(3)]
    found = split(lines, [(500, 0), (0, 200), (500, 400)])
    assert [corner for _, corner in found.values()] == [(500, 0), (0, 200), (500, 400)]


def test_a_menu_beside_a_question_takes_no_figure():
    menu = [(0, 0, "1. Angles"), (0, 80, "2. Triangles"), (0, 160, "3. Circles")]
    lines = [*menu, (400, 0, "Practice on circles"), (400, 70, "Question 7"), (400, 120, "Find the length of AB.")]
    assert split(lines, [(400, 170)])["7"] == ("Find the length of AB.", (400, 170))


def test_a_point_that_begins_a_line_is_no_choice():
    lines = [(0, 0, "In the square ABCD, AC meets BD at"), (0, 30, "E. The side is 4."), (0, 60, "Find AE.")]
    assert split(lines, [])[None][0] == "In the square ABCD, AC meets BD at E. The side is 4. Find AE."


def test_numbers_in_white_on_discs(new_page):
    page = new_page(420, 300)
    for at in range(3):
        page.pen.ellipse((10, 90 * at + 14, 46, 90 * at + 50), "navy")
        page.write(21, 90 * at + 19, str(at + 4), "white")
        page.write(60, 90 * at + 19, "Find the length of AB.")
    assert [each.number for each in read_page(page.picture)] == ["4", "5", "6"]


def test_figures_at_the_end_go_to_the_problems_that_cite_them():
    lines = [(0, 0, "1. Find AB in Figure 4."), (0, 60, "2. Find CD. (See Figure 3.)")]
    found = split(lines, [(0, 120, "Figure 3"), (300, 120, "Figure 4")])
    assert found == {"1": ("Find AB in Figure 4.", (300, 120)), "2": ("Find CD.", (0, 120))}


def test_a_number_level_with_the_middle_line():
    lines = [(0, 0, "1. Find x."), (30, 200, "In the square ABCD,"), (0, 230, "2. AB = 4."), (30, 260, "Find AC.")]
    assert split(lines, [(400, 0), (400, 190)])["2"] == ("In the square ABCD, AB = 4. Find AC.", (400, 190))


def test_a_narrow_gutter_between_two_columns():
    lines = [(0, 0, "1. Find the value of x."), (0, 250, "3. In the square ABCD, AB = 4,"), (0, 280, "so find AC.")]
    lines += [(330, 0, "2. Find the value of y."), (330, 250, "4. Find the value of z.")]
    assert list(split(lines, [(0, 50), (330, 50), (0, 320), (330, 320)])) == list("1234")


def test_dashed_and_broken_borders_are_no_part_of_a_figure(new_page):
    page = new_page(560, 330)
    page.write(40, 24, "Problem 1 (4 marks)")
    page.write(40, 60, "Find the length of AB.")
    left, top, _, _ = page.triangle(70, 135)
    page.pen.line((32, 36, 18, 36, 18, 310), "black", 2)
    for y in range(10, 320, 12):
        page.pen.line((335, y, 335, y + 6), "black", 2)
    [found] = read_page(page.picture)
    assert (found.number, found.text) == ("1", "Find the length of AB.")
    assert (*found.offset, found.figure.width) == pytest.approx((left - 32, top - 36, 285), abs=8)


def test_the_last_line_of_one_problem_is_not_the_first_of_the_next():
    lines = [(0, 0, "1. In the square ABCD, AB = 4."), (30, 30, "Find AC."), (0, 70, "2. In the square EFGH, EF = 5.")]
    found = split([*lines, (30, 105, "Find EG.")], [])
    assert [text[-8:] for text, _ in found.values()] == ["Find AC.", "Find EG."]
