import base64
import io
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from fgeo_parser.errors import InputError
from fgeo_parser.page import read_page
from fgeo_parser.vision.picture import load_picture, load_sheets


def pdf(*contents, trailer=""):
    """A page for each content stream. It has no table of offsets, which readers rebuild."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * page} 0 R" for page in range(len(contents)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(contents)}>>"]
    for page, content in enumerate(contents):
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 360 200]/Resources{font}/Contents {4 + 2 * page} 0 R>>")
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def pageless():
    pypdfium2.PdfDocument.new().save(buffer := io.BytesIO())
    return buffer.getvalue()


def line(text, y=170):
    return f"BT /F 11 Tf 20 {y} Td ({text}) Tj ET "


TRIANGLE = "60 60 m 160 60 l 60 130 l s " + "BT /F 11 Tf 48 52 Td (A) Tj 116 0 Td (B) Tj -114 82 Td (C) Tj ET"
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"


def test_a_pdfs_own_text_is_used_and_a_figure_may_follow_on_the_next_page():
    # In this typeface, no reader of pictures could tell the capital I from the small l.
    pages = line("1. The line l meets the segment Il at 15 degrees. Find AB."), TRIANGLE
    [found] = read_page(pdf(*pages))
    assert (found.number, found.text) == ("1", "The line l meets the segment Il at 15 degrees. Find AB.")
    assert found.figure is not None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(TRIANGLE, trailer=LOCK), "locked with a password"),
        (pdf(TRIANGLE)[:40], "damaged PDF"),
        (pageless(), "no pages"),
        (pdf("", ""), "its pages are blank"),
        (pdf(*[""] * 31), "31 pages, and at most 30"),
        (b"<html><body>Find x.</body></html>", "a web page"),
        (b"<svg><path", "is damaged"),
        (b"<svg>" + b" " * 10_000_000, "larger than 10 MB"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(tmp_path, content, cause):
    (path := tmp_path / "sheet").write_bytes(content)
    with pytest.raises(InputError, match=f"sheet .*{cause}"):
        read_page(path)


def svg(body, prologue=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{prologue}<svg {spaces} viewBox="0 0 40 20">{body}</svg>'.encode()


def inked(content):
    return (np.asarray(load_picture(content).convert("L")) < 128).mean()


def test_an_svg_is_drawn_in_its_own_proportions_with_its_text():
    half = svg('<rect width="20" height="20"/>')
    assert load_picture(half).size == (1600, 800)
    assert inked(half) == pytest.approx(0.5, abs=0.01)
    assert inked(b'<svg width="4cm" height="2cm"><rect width="2cm" height="2cm"/></svg>') == pytest.approx(
        0.5, abs=0.01
    )
    assert inked(svg('<text y="15" font-family="No Such Font">AB</text>')) > 0.02


def test_an_svg_shows_what_it_embeds_and_nothing_from_outside(tmp_path):
    Image.new("RGB", (4, 2)).save(black := tmp_path / "black.png")
    embedded = f"data:image/png;base64,{base64.b64encode(black.read_bytes()).decode()}"
    assert inked(svg(f'<image href="{embedded}" width="40" height="20"/>')) > 0.9
    for key in ("href", "xlink:href"):
        assert inked(svg(f'<image {key}="{black}" width="40" height="20"/>')) == 0
    (part := tmp_path / "part.xml").write_text('<rect width="40" height="20"/>')
    with pytest.raises(InputError):
        load_picture(svg("&part;", f'<!DOCTYPE svg [<!ENTITY part SYSTEM "{part.as_uri()}">]>'))


def test_a_huge_picture_within_an_svg_is_refused():
    Image.new("1", (8001, 8001)).save(buffer := io.BytesIO(), "PNG", compress_level=1)
    with pytest.raises(InputError, match="64,000,000 pixels"):
        load_picture(svg(f'<image href="data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()}"/>'))


def test_a_heic_photo():
    pixels = np.asarray(load_picture(Path(__file__).with_name("left_half_black.heic")).convert("L"))
    assert pixels.shape == (64, 128)
    assert pixels[:, :60].max() < 20 and pixels[:, 68:].min() > 235


def test_bytes_files_and_arrays_give_the_same_picture():
    pixels = np.random.default_rng(0).integers(0, 256, (6, 8, 3), np.uint8)
    Image.fromarray(pixels).save(buffer := io.BytesIO(), "PNG")
    for source in (buffer.getvalue(), bytearray(buffer.getvalue()), buffer, pixels, pixels / 255, pixels.astype(int)):
        assert (np.asarray(load_picture(source)) == pixels).all()
    for source, cause in ((io.StringIO("x"), "binary mode"), (np.zeros((3, 8, 8)), "shape"), (b"", "empty")):
        with pytest.raises(InputError, match=cause):
            load_picture(source)


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_a_large_picture_is_reduced_and_says_by_how_much(format):
    Image.new("RGB", (400, 300), "white").save(buffer := io.BytesIO(), format)
    [sheet] = load_sheets(buffer, most_pixels=40_000)
    assert (sheet.picture.size, sheet.reduction) == ((200, 150), 2)
