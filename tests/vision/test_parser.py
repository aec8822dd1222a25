"""The shipped detector and the reading behind it, on pictures whose CDL is known."""

import random
from dataclasses import replace

import numpy as np
import pytest
from measure_saving import WAYS
from PIL import Image, ImageDraw, ImageFilter

import fgeo_parser
from fgeo_parser import InputError
from fgeo_parser.cdl import normal_form
from fgeo_parser.datasets.dataset import evenly_spaced
from fgeo_parser.datasets.generator import generate
from fgeo_parser.figure import Figure, Label, Mark, Segment, formalise
from fgeo_parser.figure.comparison import difference
from fgeo_parser.figure.drawing import STYLES, random_style, render
from fgeo_parser.figure.drawing.styles import font
from fgeo_parser.metrics import evaluate
from fgeo_parser.parsing.pipeline import Pipeline
from fgeo_parser.vision.picture import load_picture
from fgeo_parser.vision.preprocess import clean_page

TRIANGLE = Figure.build({"A": (0, 0), "B": (8, 0), "C": (2.5, 5), "D": (2.5, 0)}, ["ABCA"])
TRIANGLE.segments.append(Segment("CD", dashed=True))
TRIANGLE.labels += [Label("segment", "BC", "2*x+1"), Label("angle", "CAD", "63")]
TRIANGLE.marks.append(Mark("right", "CDB"))
CHORDS = Figure.build({"O": (0, 0), "A": (-5, 0), "B": (5, 0), "C": (-3, 4)}, ["ABCA"], {"O": 5})


def picture_of(figure):
    return render(figure, replace(STYLES["textbook"], size=360)).image


def meaning(problem):
    return set(map(normal_form, problem.construction_cdl + problem.image_cdl))


@pytest.mark.parametrize("style", ["textbook", "geogebra", "colour"])
@pytest.mark.parametrize("figure", [TRIANGLE, CHORDS])
def test_a_drawing_is_read_back_with_its_points_in_place(figure, style):
    drawing = render(figure, STYLES[style])
    problem = fgeo_parser.parse(drawing.image)
    assert meaning(problem) == meaning(formalise(figure))
    for name, at in Figure.from_dict(problem.figure).points.items():
        assert abs(at.conjugate() - complex(*drawing.points[name])) < 4


def test_most_generated_figures_are_read_exactly():
    exact = 0
    for seed in range(12):
        figure, problem = generate(f"reading {seed}")
        picture = render(figure, random_style(random.Random(seed))).image
        exact += not difference(fgeo_parser.parse(picture).construction_cdl, problem.construction_cdl)
    assert exact >= 10


def test_real_pictures_reach_their_floor(dataset):
    records = evenly_spaced(dataset.records("val"), 40)
    predictions = {record.id: fgeo_parser.parse(record.diagram) for record in records}
    scores = evaluate(predictions, {r.id: r.problem for r in records}, ["construction"]).parts["construction"]
    assert scores["match"] > 70 and scores["exact"] > 45


@pytest.mark.parametrize("way", WAYS)
def test_the_way_of_saving_does_not_matter(way):
    assert meaning(fgeo_parser.parse(WAYS[way](picture_of(TRIANGLE)))) == meaning(formalise(TRIANGLE))


def test_the_text_adds_a_segment_and_finds_a_numbered_angle():
    figure = replace(CHORDS, labels=[Label("angle", "CAB", "1", is_name=True)])
    problem = fgeo_parser.parse(picture_of(figure), "Join OC. If ∠1 = 63°, find ∠COB.")
    assert "Shape(AO,OC,CA)" in problem.construction_cdl
    assert problem.text_cdl == ["Equal(MeasureOfAngle(CAO),63)"]
    assert problem.goal_cdl == "Value(MeasureOfAngle(COB))"


def test_what_is_doubtful_is_a_warning():
    page = Image.new("RGB", (900, 520), "white")
    page.paste(picture_of(replace(TRIANGLE, unlabelled={"B"})), (0, 0))
    page.paste(picture_of(Figure.build({"P": (0, 0), "Q": (5, 0), "R": (4, 3)}, ["PQRP"])), (450, 0))
    ImageDraw.Draw(page).text((420, 470), "37", "black", font("STIXGeneral", 20))
    problem = fgeo_parser.parse(page)
    for cause in ("2 separate figures", "letters that the figure does not show: B", "'37' in the picture is attached"):
        assert any(cause in warning for warning in problem.warnings), cause
    [(left, top, right, bottom)] = [doubt["box"] for doubt in problem.extra["doubts"]]
    assert left < 430 < right and top < 482 < bottom


def test_a_label_along_a_sloping_side_is_read():
    page = Image.new("RGB", (520, 400), "white")
    ImageDraw.Draw(page).polygon([(60, 330), (460, 330), (300, 60)], outline="black", width=2)
    ImageDraw.Draw(page).text((225, 338), "9 cm", "black", font("DejaVuSans", 24))
    label = Image.new("L", (90, 90))
    ImageDraw.Draw(label).text((14, 30), "7 cm", 255, font("DejaVuSans", 24))
    page.paste("black", (118, 134), label.rotate(48, Image.Resampling.BICUBIC))
    problem = fgeo_parser.parse(page, "Find the perimeter of the triangle.")
    assert sorted(label["text"] for label in problem.figure["labels"]) == ["7", "9"]


def clouds(seed):
    """As near to a photograph as a test can make: smooth shapes at several scales, with grain."""
    rng = np.random.default_rng(seed)
    layers = [Image.fromarray(rng.integers(0, 255, (n, n, 3), np.uint8)).resize((640, 480)) for n in (4, 16, 90)]
    return Image.blend(Image.blend(*layers[:2], 0.3), layers[2], 0.15).filter(ImageFilter.SHARPEN)


def sentence():
    page = Image.new("RGB", (500, 80), "white")
    ImageDraw.Draw(page).text((10, 25), "In triangle ABC, find the length of BC.", "black", font("DejaVuSans", 22))
    return page


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (Image.new("RGB", (300, 200), "white"), "is blank"),
        (Image.new("RGB", (300, 200), "black"), "is blank"),
        (Image.new("RGB", (1, 1), "black"), "is blank"),
        (Image.new("RGB", (5000, 1), "grey"), "is blank"),
        (clouds(0), "no geometric figure"),
        (clouds(1), "no geometric figure"),
    ],
)
def test_a_picture_with_no_figure_is_refused(picture, cause):
    with pytest.raises(InputError, match=cause):
        fgeo_parser.parse(picture)


def test_a_sentence_is_no_figure():
    with pytest.raises(InputError, match="no geometric figure"):
        Pipeline().diagram_parser.read_diagram(sentence(), set())


def lettered(corners, labels, letter_size, label_size):
    picture = Image.new("RGB", (900, 640), "white")
    pen, middle = ImageDraw.Draw(picture), sum(corners.values()) / len(corners)
    pen.polygon([(at.real, at.imag) for at in corners.values()], outline="black", width=4)
    for name, at in corners.items():
        at += 0.8 * letter_size * (at - middle) / abs(at - middle)
        pen.text((at.real, at.imag), name, "black", font("STIXGeneral", letter_size), "mm")
    for text, at in labels.items():
        pen.text(at, text, "black", font("STIXGeneral", label_size), "mm")
    return picture


def test_values_in_much_smaller_type_than_the_letters_are_read():
    corners = {"A": 250 + 120j, "B": 160 + 500j, "C": 690 + 500j, "D": 780 + 120j}
    picture = lettered(corners, {"10cm": (135, 300), "14cm": (420, 535)}, 100, 46)
    problem = fgeo_parser.parse(picture, text="Find the perimeter of parallelogram ABCD.")
    assert fgeo_parser.solve(problem).value == 48


def test_the_area_of_a_quadrilateral_is_of_its_corners_as_they_are_drawn():
    corners = {"A": 200 + 150j, "B": 500 + 150j, "D": 800 + 550j, "C": 200 + 550j}
    text = "AB = 3, AC = 4, CD = 6, AB ∥ CD and AC ⊥ CD. Find the area of quadrilateral ABCD."
    assert fgeo_parser.solve(fgeo_parser.parse(lettered(corners, {}, 50, 50), text=text)).value == 18


def test_a_jpeg_of_tinted_paper_has_no_fill():
    picture = Image.new("RGB", (420, 190), (252, 248, 227))
    pen = ImageDraw.Draw(picture)
    pen.polygon([(40, 30), (380, 30), (380, 160), (40, 160)], outline=(0, 114, 188), width=2)
    pen.line([(40, 30), (380, 160), (380, 30), (40, 160)], (0, 114, 188), 2)
    for name, at in zip("ABCD", [(22, 20), (398, 20), (398, 170), (22, 170)], strict=True):
        pen.text(at, name, (0, 0, 255), font("STIXGeneral", 24), "mm")
    assert clean_page(load_picture(WAYS["JPEG, quality 75"](picture))).painted is None
