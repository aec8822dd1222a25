from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from fgeo_parser import InputError, Problem, parse
from fgeo_parser.cdl import normal_form
from fgeo_parser.cli import main
from fgeo_parser.figure import Figure
from fgeo_parser.report.overlay import DOUBT, READ, draw_reading

EXAMPLES = Path(__file__).parents[2] / "data" / "examples"
CORNERS = {"A": (60, 30), "B": (20, 170), "C": (280, 150)}


def reading(unlabelled="", **extra):
    figure = Figure.build({name: (x, -y) for name, (x, y) in CORNERS.items()}, ["ABCA"])
    figure.unlabelled = set(unlabelled)
    return Problem(figure=figure.to_dict(), extra=extra)


def triangle(paper="white", ink="black"):
    picture = Image.new("RGB", (300, 200), paper)
    ImageDraw.Draw(picture).line([*CORNERS.values(), CORNERS["A"]], ink, 3)
    return picture


def pixels_of(image, colour):
    return (abs(np.asarray(image).astype(int) - colour).max(axis=2) < 40).sum()


@pytest.mark.parametrize("colours", [("white", "black"), ("black", "white")])
def test_the_lines_that_were_read_lie_on_the_pictures_own(colours):
    on_blank, on_picture = (draw_reading(reading(), p) for p in (triangle(ink="white"), triangle(*colours)))
    blue = np.asarray(on_blank)[..., 0] < 60
    under = np.asarray(on_picture)[..., 2][blue] < 180  # the picture's ink darkens the blue
    assert blue.sum() > 1500 and under.mean() > 0.8


@pytest.mark.parametrize("doubt", [{"unlabelled": "C"}, {"doubts": [{"box": [99, 9, 130, 30], "message": "7?"}]}])
def test_only_doubts_have_the_other_colour(doubt):
    sure, doubtful = draw_reading(reading(), triangle()), draw_reading(reading(**doubt), triangle())
    assert pixels_of(sure, READ) > 0 == pixels_of(sure, DOUBT)
    assert pixels_of(doubtful.crop((0, 0, *sure.size)), DOUBT) > 20 and doubtful.height > sure.height


def test_a_problem_without_coordinates_cannot_be_drawn():
    with pytest.raises(InputError, match="no figure"):
        Problem(["Shape(AB,BC,CA)"]).draw()


@pytest.mark.parametrize("source", ["altitude.ggb", "altitude.png"])
def test_the_saved_ggb_parses_as_its_source_did(tmp_path, source):
    drawing, ggb = tmp_path / "a.png", tmp_path / "a.ggb"
    assert main(["parse", str(EXAMPLES / source), "--draw", str(drawing), "--ggb", str(ggb)]) == 0
    first, again = parse(EXAMPLES / source), parse(ggb)
    forms = [set(map(normal_form, problem.construction_cdl + problem.image_cdl)) for problem in (first, again)]
    # A right angle that is a pixel out gets no square in GeoGebra, so it is saved with the caption 90°.
    assert forms[0] ^ forms[1] in (set(), {"PerpendicularBetweenLine(AD,CD)", "Equal(MeasureOfAngle(ADC),90)"})
    assert len(forms[0]) == len(forms[1]) == 6
    with Image.open(drawing) as saved:
        assert saved.tobytes() == first.draw().tobytes()


def test_a_drawing_never_replaces_its_picture(tmp_path, capsys):
    triangle().save(path := tmp_path / "q.png")
    assert main(["parse", str(path), "--draw", str(path)]) == 1
    assert "is the input" in capsys.readouterr().err
