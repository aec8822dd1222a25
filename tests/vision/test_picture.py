import io
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from fgeo_parser.errors import InputError
from fgeo_parser.vision.picture import load_picture


def drawing():
    """Black and grey ink on white, in blocks that JPEG keeps, with no symmetry."""
    picture = Image.new("RGB", (48, 32), "white")
    ImageDraw.Draw(picture).rectangle((0, 0, 15, 7), fill="black")
    ImageDraw.Draw(picture).rectangle((16, 16, 31, 23), fill=(102, 102, 102))
    return picture


def on_clear_black(mode):
    rgba = np.array(drawing().convert("RGBA"))
    rgba[rgba[..., 0] == 255] = 0
    return Image.fromarray(rgba).convert(mode)


def palette_with_clear_red():
    picture = Image.fromarray(np.array(drawing().convert("L"))).convert("P")
    picture.putpalette([level for grey in range(255) for level in (grey,) * 3] + [255, 0, 0])
    picture.info["transparency"] = 255
    return picture


def grey(dtype, white):
    return Image.fromarray((np.array(drawing().convert("L")) / 255 * white).astype(dtype))


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        *((f"a.{suffix}", drawing()) for suffix in ("png", "JPG", "bmp", "gif", "tiff", "webp")),
        ("alpha.png", on_clear_black("RGBA")),
        ("grey_alpha.png", on_clear_black("LA")),
        ("palette.png", palette_with_clear_red()),
        ("cmyk.jpg", drawing().convert("CMYK")),
        ("deep.png", grey(np.uint16, 65535)),
        ("deep.tiff", grey(np.int32, 65535)),
        ("float.tiff", grey(np.float32, 1)),
    ],
)
def test_every_way_of_saving_gives_the_same_picture(tmp_path, name, picture):
    picture.save(tmp_path / name, quality=100)
    for source in (tmp_path / name, str(tmp_path / name), picture):
        loaded = load_picture(source)
        assert loaded.mode == "RGB"
        assert np.abs(np.array(loaded, int) - np.array(drawing())).mean() < 1


def test_a_photograph_is_turned_upright_once(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # the viewer must turn it clockwise
    drawing().transpose(Image.Transpose.ROTATE_90).save(tmp_path / "a.png", exif=exif)
    assert load_picture(load_picture(tmp_path / "a.png")).tobytes() == drawing().tobytes()


def test_the_callers_picture_is_left_alone():
    picture = drawing()
    load_picture(picture).paste("red", (0, 0, 48, 32))
    assert picture == drawing()


def saved(format):
    file = io.BytesIO()
    drawing().save(file, format)
    return file.getvalue()


@pytest.mark.parametrize("content", [b"", b"AB = 5", saved("PNG")[:70], saved("JPEG")[:-30], saved("EPS")], ids=len)
def test_a_damaged_file_is_named(tmp_path, content):
    (tmp_path / "q17.png").write_bytes(content)
    with pytest.raises(InputError, match=r"q17\.png is damaged"):
        load_picture(tmp_path / "q17.png")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP"])
def test_flipped_bytes_give_a_picture_or_a_clear_error(tmp_path, format):
    rng, refusals = random.Random(0), 0
    for _ in range(60):
        content = bytearray(saved(format))
        for _ in range(3):
            content[rng.randrange(min(len(content), 120))] = rng.randrange(256)
        (tmp_path / "a").write_bytes(content)
        try:
            assert load_picture(tmp_path / "a").mode == "RGB"
        except InputError:
            refusals += 1
    assert refusals


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"q\.png: no such file"):
        load_picture(tmp_path / "q.png")
    with pytest.raises(InputError, match="cannot be read"):
        load_picture(tmp_path)


def test_a_huge_picture_is_refused(tmp_path):
    Image.new("1", (8001, 8000)).save(tmp_path / "huge.png")
    with pytest.raises(InputError, match=r"huge\.png has more than 64,000,000 pixels"):
        load_picture(tmp_path / "huge.png")
