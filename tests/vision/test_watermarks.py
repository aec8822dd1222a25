import random
from pathlib import Path

import numpy as np
import pytest
from measure_watermark import watermarked
from PIL import Image, ImageDraw, ImageFilter

from fgeo_parser.vision.picture import load_picture
from fgeo_parser.vision.preprocess import darkness
from fgeo_parser.vision.watermarks import without_watermark

EXAMPLE = Path(__file__).parents[2] / "data" / "examples" / "altitude.png"


def cleaned(picture):
    pixels = np.asarray(picture)
    return without_watermark(pixels, darkness(pixels))


@pytest.mark.parametrize("seed", range(6))
def test_pale_writing_goes_and_the_ink_stays(seed):
    picture = load_picture(EXAMPLE)
    marked = watermarked(picture, random.Random(seed))
    plain, before, after = darkness(np.asarray(picture)), darkness(np.asarray(marked)), darkness(cleaned(marked))
    assert (after[plain == 0] > 15).sum() < 0.05 * (before[plain == 0] > 15).sum()
    assert after[plain > 200].min() > 100


def test_pale_shading_grids_dashes_and_blur_are_no_watermark():
    picture = Image.new("RGB", (400, 300), "white")
    pen = ImageDraw.Draw(picture)
    for left in range(20, 380, 40):
        pen.pieslice((left, 30, left + 40, 70), 180, 360, (200, 200, 200), "black")
        pen.line((left, 100, left + 20, 100), (190, 190, 190), 2)
        pen.line((left, 140, left, 280), (210, 210, 210))
    for top in range(140, 281, 35):
        pen.line((20, top, 340, top), (210, 210, 210))
    for each in (picture, load_picture(EXAMPLE).filter(ImageFilter.GaussianBlur(1.2))):
        assert np.array_equal(cleaned(each), np.asarray(each))
