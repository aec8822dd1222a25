from dataclasses import replace
from math import pi

import numpy as np
import pytest

from fgeo_parser import InputError
from fgeo_parser.figure import Figure
from fgeo_parser.figure.colours import FILLS, colour_word
from fgeo_parser.figure.drawing import render
from fgeo_parser.figure.model import Region
from fgeo_parser.figure.regions import find_regions, outlines, shade

SQUARE = {"A": (0, 0), "B": (4, 0), "C": (4, 4), "D": (0, 4)}


def area(figure, region):
    rim, *holes = (abs((each.conjugate() * np.roll(each, -1)).imag.sum()) / 2 for each in outlines(figure, region))
    return rim - sum(holes)


@pytest.mark.parametrize(
    ("points", "paths", "circles", "areas"),
    [
        (SQUARE, ["ABCDAC", "BD"], {}, [4, 4, 4, 4]),
        (SQUARE | {"O": (2, 2)}, ["ABCDA"], {"O": 1}, [pi, 16 - pi]),
        (SQUARE | {"O": (2, 1)}, ["ABCDA"], {"O": 1}, [pi, 16 - pi]),
        (SQUARE | {"O": (2, 2)}, ["ABCDA"], {"O": 2}, [4 - pi] * 4 + [4 * pi]),
        ({"O": (0, 0), "P": (1, 0)}, [], {"O": 2, "P": 1}, [pi, 3 * pi]),
        (SQUARE | {"E": (1, 1), "F": (2, 1), "G": (1, 2)}, ["ABCDA", "EFGE"], {}, [0.5, 15.5]),
    ],
)
@pytest.mark.parametrize("mirror", [False, True])
def test_faces_share_out_the_figure(points, paths, circles, areas, mirror):
    figure, faces = find_regions(Figure.build(points, paths, circles))
    figure = Figure.from_dict(replace(figure, regions=faces).transformed(mirror=mirror).to_dict())
    assert sorted(area(figure, region) for region in figure.regions) == pytest.approx(areas, rel=0.01)


def test_a_filled_polygon_shades_the_faces_in_it_and_is_drawn():
    figure = shade(Figure.build(SQUARE, ["ABCDAC", "BD"]), [([0, 4, 4 + 4j], "green")])
    assert [area(figure, region) for region in figure.regions] == pytest.approx([4, 4])
    drawing = render(figure)
    (left, bottom), (right, top) = drawing.points["A"], drawing.points["C"]
    colours = [drawing.image.getpixel((left + share * (right - left), (top + bottom) / 2)) for share in (0.2, 0.8)]
    assert colours == [(255, 255, 255), FILLS["green"]]


@pytest.mark.parametrize(
    "region", [Region(("AB", "BC")), Region(("Z",)), Region(()), Region(("AB", "BA"), (), "mauve")]
)
def test_a_faulty_region_is_refused(region):
    with pytest.raises(InputError):
        replace(Figure.build(SQUARE, ["ABCDA"]), regions=[region]).check()


def test_colours_have_their_plain_names():
    assert [colour_word(*fill) for fill in FILLS.values()] == list(FILLS)
    assert [colour_word(*css) for css in ((240, 255, 255), (255, 165, 0), (211, 211, 211))] == [
        "blue",
        "orange",
        "grey",
    ]
