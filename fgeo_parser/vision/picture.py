"""Loading a picture as its viewer would show it."""

import os
import warnings

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from fgeo_parser.errors import InputError

MAX_PIXELS = 64_000_000  # above a 50-megapixel photograph, and an A4 scan at 600 dpi

# Pillow would hand EPS to Ghostscript, which runs it as a program.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "PPM")


def load_picture(source: str | os.PathLike[str] | Image.Image) -> Image.Image:
    """Return an upright 8-bit RGB copy of a picture, with white behind what is transparent."""
    name = "The picture" if isinstance(source, Image.Image) else os.fspath(source)
    try:
        if isinstance(source, Image.Image):
            return _flatten(source, name)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our limit is lower
            with Image.open(source, formats=_FORMATS) as picture:
                return _flatten(picture, name)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{name}: no such file.") from None
    except (IsADirectoryError, PermissionError) as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from None
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except UnidentifiedImageError:
        raise InputError(
            f"{name} is damaged or is not a picture. These formats are read: {', '.join(_FORMATS)}."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"{name} is damaged: {error}.") from None


def _too_large(name: str) -> InputError:
    return InputError(f"{name} has more than {MAX_PIXELS:,} pixels. Crop it or scale it down.")


def _flatten(picture: Image.Image, name: str) -> Image.Image:
    if picture.width * picture.height > MAX_PIXELS:
        raise _too_large(name)
    if 0 in picture.size:
        raise InputError(f"{name} has no pixels.")
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith(("I", "F")):
        picture = _to_eight_bits(picture)
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    picture = picture.convert("RGBA")
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper


def _to_eight_bits(picture: Image.Image) -> Image.Image:
    """Scale deep grey levels. Pillow's own conversion clips them, which turns grey ink white."""
    levels = np.nan_to_num(np.asarray(picture, dtype=np.float32))
    brightest = levels.max()
    if picture.mode.startswith("I;16") or brightest > 255:
        white = 65535
    else:
        white = 1 if picture.mode == "F" and brightest <= 1 else 255
    if "transparency" in picture.info:
        levels[levels == picture.info["transparency"]] = white
    return Image.fromarray((levels * (255 / white)).round().clip(0, 255).astype(np.uint8))
