import json
import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
from PIL import Image

from fgeo_parser.cli import main
from fgeo_parser.figure import Figure, Segment
from fgeo_parser.figure.drawing import STYLES, random_style, render
from fgeo_parser.figure.geogebra import read_ggb


def darkest(image, x, y, reach=2):
    return np.asarray(image.convert("L").crop((x - reach, y - reach, x + reach + 1, y + reach + 1))).min()


@pytest.mark.parametrize("name", STYLES)
def test_reported_positions_are_on_ink(generated, name):
    for figure, _ in generated[:25]:
        drawing = render(figure, STYLES[name])
        places = [*drawing.points.values(), *((x + radius, y) for x, y, radius in drawing.circles)]
        assert all(darkest(drawing.image, round(x), round(y)) < 190 for x, y in places)
        for box in [*drawing.letters.values(), *drawing.labels]:
            assert np.asarray(drawing.image.convert("L").crop(box)).min() < 190


def test_writing_keeps_clear_of_lines_and_of_other_writing(generated):
    total = clashes = 0
    for figure, _ in generated:
        drawing = render(figure)
        strokes = [shapely.LineString(ends) for ends in drawing.segments]
        strokes += [shapely.Point(x, y).buffer(radius).boundary for x, y, radius in drawing.circles]
        boxes = [shapely.box(*box) for box in [*drawing.letters.values(), *drawing.labels]]
        assert all(shapely.box(0, 0, *drawing.image.size).covers(box) for box in boxes)
        clashes += sum(any(box.intersects(stroke) for stroke in strokes) for box in boxes)
        clashes += sum(a.intersects(b) for a, b in combinations(boxes, 2))
        total += len(boxes)
    assert clashes < 0.02 * total


def test_up_stays_up_and_dashes_have_gaps():
    figure = Figure.build({"A": (0, 3), "B": (0, 0), "C": (4, 0)}, ["AB"])
    figure.segments.append(Segment("BC", dashed=True))
    drawing = render(figure)
    (left, y), (right, _) = drawing.segments[1]
    row = np.asarray(drawing.image.convert("L"))[round(y), round(left) : round(right)]
    assert drawing.points["A"][1] < drawing.points["B"][1]
    assert 0.3 < (row > 200).mean() < 0.5


def test_random_styles_are_repeatable_and_varied(generated):
    figure = generated[3][0]
    pictures = [render(figure, random_style(random.Random(seed // 2))).image.tobytes() for seed in range(30)]
    assert pictures[::2] == pictures[1::2]
    assert len(set(pictures)) == 15


def test_shading_fills_a_face():
    figure = Figure.build({"A": (0, 3), "B": (0, 0), "C": (4, 0)}, ["ABCA"])
    drawing = render(figure, replace(STYLES["textbook"], shade=(1, 2, 3)))
    assert drawing.image.getpixel(tuple(np.mean([*drawing.points.values()], axis=0).astype(int))) == (1, 2, 3)


def test_the_draw_command_converts_between_formats(tmp_path, capsys):
    problem = {"construction_cdl": ["Shape(AB,BC,CA)"], "image_cdl": ["Equal(LengthOfLine(AB),7)"]}
    source, ggb, png = (str(tmp_path / name) for name in ("problem.json", "figure.ggb", "figure.PNG"))
    (tmp_path / "problem.json").write_text(json.dumps(problem))
    assert main(["draw", source, "--out", ggb]) == main(["draw", ggb, "--out", png, "--size", "300"]) == 0
    at = read_ggb(ggb)[0].points
    assert abs(at["A"] - at["B"]) == pytest.approx(7)
    assert max(Image.open(png).size) == 300
    for arguments, cause in {(ggb, ggb): "is the input", (ggb, source): "must end in", (png, ggb): "not UTF-8"}.items():
        assert main(["draw", arguments[0], "--out", arguments[1]]) == 1
        assert cause in capsys.readouterr().err
