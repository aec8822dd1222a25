import numpy as np
import pytest
from PIL import Image, ImageDraw

from fgeo_parser.vision.preprocess import clean_page
from fgeo_parser.vision.stamps import DOT_INK, LETTER_INK, letter_drop, stamps_alone


def tagged_square():
    picture = Image.new("RGB", (300, 300), "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((50, 50, 250, 250), (160, 200, 230), (0, 110, 170), 2)
    pen.rectangle((47, 247, 53, 253), DOT_INK)
    pen.line([(55, 230), (55, 250), (70, 250)], LETTER_INK, 2)
    return picture


def count(pixels, ink):
    return (np.asarray(pixels) == ink).all(2).sum()


def test_a_tag_is_shown_without_what_it_lies_on():
    pixels = np.asarray(tagged_square())
    alone = np.minimum(*stamps_alone(pixels, 1))
    assert {tuple(colour) for colour in alone.reshape(-1, 3).tolist()} == {(255, 255, 255), DOT_INK, LETTER_INK}
    assert count(alone, LETTER_INK) == count(pixels, LETTER_INK)


@pytest.mark.parametrize(("dot", "drop"), [(50 + 250j, 0), (50 + 233j, 18), (150 + 150j, None)])
def test_a_letter_below_its_dot_is_found(dot, drop):
    _, letters = stamps_alone(np.asarray(tagged_square()), 1)
    assert letter_drop(letters, dot, 20) == pytest.approx(drop, abs=1)


def test_a_grey_copy_has_no_stamps_to_show():
    assert stamps_alone(np.asarray(tagged_square().convert("L").convert("RGB")), 1) is None


def test_the_outline_of_a_fill_does_not_cover_a_tag():
    page = clean_page(picture := tagged_square())
    assert page.painted is not None
    assert [count(page.pixels, ink) for ink in (DOT_INK, LETTER_INK)] == [
        count(picture, ink) for ink in (DOT_INK, LETTER_INK)
    ]


def test_a_tag_leaves_no_patch_on_cream_paper():
    picture = Image.new("RGB", (400, 300), (255, 252, 230))
    pen = ImageDraw.Draw(picture)
    pen.polygon([(60, 60), (60, 240), (340, 240)], None, "black", 2)
    pen.rectangle((20, 10, 26, 30), LETTER_INK)
    assert clean_page(picture).painted is None


def test_smeared_stamps_are_not_read_alone():
    smeared = np.array(tagged_square())
    smeared[(smeared == LETTER_INK).all(2)] = (30, 30, 220)
    assert stamps_alone(smeared, 1) is None
