import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

from fgeo_parser import InputError, parse, solve
from fgeo_parser.page import read_page
from fgeo_parser.page.ink import Paper
from fgeo_parser.page.prose import find_prose
from fgeo_parser.paths import EXAMPLES_DIR

QUESTION = "In △ABC, ∠A = 70° and ∠B = 65°.\nFind ∠C."
BLUE = (20, 40, 190)


def squeezed(text):
    return "".join(text.split())


def box_of(problem):
    return problem.on_page((0, 0, *problem.figure.size))


def is_round(box, triangle, slack=48):
    return all(0 < (side - own) * sign < slack for side, own, sign in zip(box, triangle, (-1, -1, 1, 1), strict=True))


@pytest.fixture(scope="module")
def screenshot(new_page):
    page = new_page(620, 360)
    page.write(20, 16, f"4. {QUESTION} (3 marks)")
    page.triangle(80, 140)
    page.write(400, 170, "Diagram NOT\naccurately drawn", size=18)
    return page.picture


def test_a_screenshot_is_answered_and_its_points_lie_on_the_page(screenshot):
    problem = parse(screenshot)
    row = solve(problem).to_row()
    assert (row["answer"], squeezed(row["text"])) == ("45", squeezed(QUESTION))
    assert problem.figure["points"]["C"] == pytest.approx([300, -290], abs=4)


def test_a_typed_question_wins(screenshot):
    problem = parse(screenshot, "∠A = 80° and ∠B = 60°. Find ∠C.")
    assert solve(problem).answer == "40"
    assert set(problem.figure["points"]) == set("ABC")
    assert not problem.draft.text_from_picture


def test_the_example_screenshot_is_answered():
    assert solve(parse(EXAMPLES_DIR / "screenshot.png")).answer == "27"


def test_a_plain_figure_loads_no_line_reader():
    program = (
        "import sys; from fgeo_parser.page import read_page\n"
        f"[found] = read_page({str(EXAMPLES_DIR / 'tangent.png')!r})\n"
        "assert found.figure and not found.text and not {'rapidocr', 'onnxruntime', 'pypdfium2'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_few_of_the_datasets_figures_look_like_prose_and_none_yields_a_question(dataset):
    pictures = [np.asarray(Image.open(each.diagram).convert("RGB")) for each in dataset.records("val")[:100]]
    wordy = [pixels for pixels in pictures if find_prose(pixels, Paper.of(pixels))]
    assert len(wordy) <= 6  # one has a note on its scale, and the others have rows of labels with units
    assert not any(each.text for pixels in wordy for each in read_page(pixels))


def test_a_short_question_beside_its_figure_in_dark_mode(page):
    triangle = page.triangle(60, 60)
    page.write(400, 110, "Find x.")
    [found] = read_page(ImageOps.invert(page.picture))
    assert found.text == "Find x."
    assert is_round(box_of(found), triangle)


def test_signs_fractions_roots_and_powers(page):
    x = page.write(20, 30, "In ⊙O, AB ⊥ CD, EF ∥ GH and OC = ")
    page.write(x + 4, 18, "3", size=20)
    page.pen.line((x, 43, x + 22, 43), "black", 2)
    page.write(x + 4, 45, "4", size=20)
    x = page.write(x + 26, 30, ", OD = ")
    page.pen.line((x, 44, x + 4, 42, x + 9, 53, x + 16, 27, x + 50, 27), "black", 2)
    page.write(x + 19, 30, "15")
    page.write(x + 54, 30, ".")
    page.write(page.write(20, 80, "Find the area of ▱ABCD in cm"), 76, "2", size=15)
    [found] = read_page(page.picture)
    assert squeezed(found.text) == r"In⊙O,AB⊥CD,EF∥GHandOC=\frac{3}{4},OD=\sqrt{15}.Findtheareaof▱ABCDincm²"
    assert found.figure is None


def test_a_bow_makes_an_arc_and_a_bar_does_not(page):
    start = page.write(20, 40, "The length of ")
    end = page.write(start, 40, "AB")
    page.pen.arc((start, 32, end, 48), 200, 340, "black", 2)
    start = page.write(end, 40, " is 5. Find the length of ")
    page.pen.line((start, 39, page.write(start, 40, "CD"), 39), "black", 2)
    assert squeezed(read_page(page.picture)[0].text) == "Thelengthof⌒ABis5.FindthelengthofCD"


def photographed(picture, angle):
    turned = ImageOps.expand(picture, 20, "white").rotate(
        angle, Image.Resampling.BICUBIC, True, fillcolor=(120, 90, 60)
    )
    pixels = np.asarray(turned) * np.linspace(0.5, 0.9, turned.width)[:, None]
    return (pixels + np.random.default_rng(0).normal(0, 3, pixels.shape)).clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize("angle", [94, 177])
def test_a_turned_photo_loses_its_pupils_ink(new_page, angle):
    page = new_page(560, 360)
    page.write(20, 16, QUESTION)
    page.triangle(80, 140)
    page.write(130, 50, "∠C = 55°", BLUE)
    page.write(220, 262, "55°", BLUE)
    [found] = read_page(photographed(page.picture, angle))
    assert squeezed(found.text) == squeezed(QUESTION)
    figure = np.asarray(found.figure, int)
    assert (figure[..., 2] - figure[..., 0] > 40).sum() == 0
    assert np.median(figure) == 255
    assert found.figure.size == pytest.approx((280, 220), abs=25)
    assert [note.code for note in found.notes] == ["page_turned", "page_working_left_out"]


def test_an_answer_on_the_blank_or_under_the_question_is_no_given(page):
    x = page.write(20, 16, "In △ABC, ∠A = 70° and ∠B = 65°, then ∠C = ")
    page.pen.line((x, 42, x + 80, 42), "black", 2)
    page.write(x + 20, 14, "55", face="DejaVuSerif-Italic")
    page.write(90, 60, "∠C = 55°", face="DejaVuSerif-Italic")
    assert squeezed(read_page(page.picture)[0].text) == "In△ABC,∠A=70°and∠B=65°,then∠C=____"


def test_a_number_that_ends_a_sentence_starts_no_problem(page):
    page.write(20, 16, "4. In the rectangle ABCD, AB = 12 and BC =\n5. Find the length of AC.")
    [found] = read_page(page.picture)
    assert (found.number, squeezed(found.text)) == ("4", "IntherectangleABCD,AB=12andBC=5.FindthelengthofAC.")


@pytest.mark.parametrize("radius", [3.5, 7])
def test_blurred_text_is_named(screenshot, radius):
    with pytest.raises(InputError, match="too blurred"):
        parse(screenshot.filter(ImageFilter.GaussianBlur(radius)))


def test_a_page_with_no_geometry_is_named(page):
    page.write(20, 16, "Dear parents, the school will close at noon.\nPlease collect your children at the gate.")
    with pytest.raises(InputError, match="no geometry problem"):
        parse(page.picture)


def test_a_pale_figure_under_black_text_is_found(page):
    page.write(20, 16, QUESTION)
    page.pen.polygon([(150, 140), (80, 290), (300, 290)], outline=(195, 195, 195), width=2)
    assert is_round(box_of(read_page(page.picture)[0]), (80, 140, 300, 290))


def test_coloured_working_on_a_screen_is_rubbed_out_where_it_touches_the_figure(page):
    page.write(20, 16, QUESTION)
    page.triangle(80, 140)
    page.write(400, 200, "∠C = 55°", BLUE)
    page.write(235, 270, "55°", BLUE)
    figure = np.asarray(read_page(page.picture)[0].figure, int)
    assert (figure[..., 2] - figure[..., 0] > 60).sum() < 5


def test_a_white_picture_on_a_dark_page_is_cut_out_without_the_choices(new_page):
    picture, page = new_page(300, 220), new_page(480, 440)
    picture.triangle(40, 40)
    page.write(20, 16, QUESTION)
    for y, choice in ((340, "A. 35°"), (390, "B. 45°")):
        page.pen.rectangle((20, y, 460, y + 40), outline="black", width=2)
        page.write(34, y + 7, choice)
    dark = ImageOps.invert(page.picture)
    dark.paste(picture.picture, (20, 105))
    [found] = read_page(dark)
    assert squeezed(found.text) == squeezed(f"{QUESTION} A. 35° B. 45°")
    assert box_of(found) == pytest.approx((20, 105, 320, 325), abs=4)


def test_a_line_with_points_is_a_figure_and_lone_brackets_are_no_part_of_it(new_page):
    page = new_page(520, 180)
    page.write(20, 16, "If AB = 4 and BC = 7, the length of AC is\n()")
    page.pen.line((60, 110, 400, 110), "black", 2)
    for x, name in ((52, "A"), (180, "B"), (392, "C")):
        page.write(x, 114, name)
    assert is_round(box_of(read_page(page.picture)[0]), (60, 110, 400, 110))


def test_a_photographed_figure_keeps_its_shading_and_leaves_a_logo_behind(new_page):
    page = new_page(620, 340)
    page.write(20, 16, QUESTION)
    page.pen.polygon([(150, 140), (80, 290), (300, 290)], "grey")
    page.triangle(80, 140)
    page.pen.ellipse((480, 150, 580, 250), outline="black", width=5)
    page.pen.ellipse((500, 190, 512, 202), "black")
    figure = read_page(photographed(page.picture, 0))[0].figure.convert("L")
    assert figure.width < 320
    assert figure.getpixel((130, 140)) < 200 < figure.getpixel((250, 40))
