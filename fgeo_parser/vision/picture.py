"""Loading a picture as its viewer would show it, from a file, from bytes or from memory."""

import io
import math
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from fgeo_parser.errors import InputError
from fgeo_parser.vision.documents import Character, pdf_pages, svg_as_png

MAX_PIXELS = 64_000_000  # above a 50-megapixel photograph, and an A4 scan at 600 dpi
MAX_BYTES = 200_000_000
_WORKING_PIXELS = 16_000_000  # a picture with more is read at half its size

# Pillow would hand EPS to Ghostscript, which runs it as a program.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "PPM")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | np.ndarray | Image.Image


@dataclass(frozen=True)
class Sheet:
    """A picture, or one page of a PDF."""

    picture: Image.Image  # RGB
    reduction: float = 1.0  # pixels of the source to one of `picture`
    characters: tuple[Character, ...] = ()  # a PDF's own text
    is_pdf: bool = False


def load_picture(source: Source) -> Image.Image:
    """An upright 8-bit RGB copy of a picture, with white behind what is transparent. Of a PDF, the first page."""
    return next(load_sheets(source, MAX_PIXELS)).picture


def load_sheets(source: Source, most_pixels: int = _WORKING_PIXELS) -> Iterator[Sheet]:
    """At least one. A PDF's pages are drawn one at a time, as they are asked for."""
    name = name_of(source)
    with _explained(name):
        if isinstance(source, np.ndarray):
            source = _from_array(source)
        if isinstance(source, Image.Image):
            yield _sheet(source, name, most_pixels)
            return
        content = _content(source, name)
        if b"%PDF-" in content[:1024]:
            yield from (Sheet(picture, 1, characters, True) for picture, characters in pdf_pages(content, name))
        else:
            yield _decoded(content, name, most_pixels)


def name_of(source: object) -> str:
    """What a message calls it."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else "The picture"


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{name}: no such file.") from None
    except (IsADirectoryError, PermissionError) as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from None
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except MemoryError:
        raise InputError(f"There is too little memory to open {name}. Crop it or scale it down.") from None
    except UnidentifiedImageError:
        formats = ", ".join((*_FORMATS, "HEIC", "SVG", "PDF"))
        raise InputError(f"{name} is damaged or is not a picture. These formats are read: {formats}.") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise InputError(f"{name} is damaged: {str(error).strip().rstrip('.')}.") from None


def _too_large(name: str) -> InputError:
    return InputError(f"{name} has more than {MAX_PIXELS:,} pixels. Crop it or scale it down.")


def _content(source: object, name: str) -> bytes:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return _content(file, name)
    if isinstance(source, io.TextIOBase) or getattr(source, "closed", False):
        raise InputError(f"{name} must be open in binary mode, as with open(path, 'rb').")
    if isinstance(source, io.IOBase) and source.seekable():
        source.seek(0)  # as Pillow does, so that a buffer that was just written can be read
    content = source.read(MAX_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(content, bytes | bytearray | memoryview):
        raise InputError(
            f"The diagram must be a path, bytes, a binary file, an array or a PIL image, not {type(source).__name__}."
        )
    if len(content) > MAX_BYTES:
        raise InputError(f"{name} is larger than {MAX_BYTES // 1_000_000} MB. Send only the pages that are needed.")
    if not content:
        raise InputError(f"{name} is damaged: the file is empty.")
    return bytes(content)


def _from_array(array: np.ndarray) -> Image.Image:
    """Levels run to 1 if they are fractions, and to 255 or 65535 otherwise."""
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if array.dtype.kind not in "buif" or array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or not array.size:
        raise InputError(
            "An array must hold numbers in the shape (height, width), (height, width, 3) or (height, width, 4). "
            f"This one holds {array.dtype} in the shape {array.shape}."
        )
    if array.shape[0] * array.shape[1] > MAX_PIXELS:
        raise _too_large("The picture")
    if array.dtype != np.uint8:
        levels = np.nan_to_num(array.astype(np.float32))
        white = next((white for white in (1, 255) if levels.max() <= white), 65535)
        array = (levels * (255 / white)).round().clip(0, 255).astype(np.uint8)
    return Image.fromarray(array)


def _decoded(content: bytes, name: str, most_pixels: int) -> Sheet:
    formats: tuple[str, ...] = _FORMATS
    if content[4:8] == b"ftyp" and content[8:12] in _HEIC_BRANDS:
        from pi_heif import register_heif_opener

        register_heif_opener()
        formats = ("AVIF", "HEIF")  # the two share some brands
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our limit is lower
        if content[:1024].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
            content = svg_as_png(content, name, MAX_PIXELS)
        with Image.open(io.BytesIO(content), formats=formats) as picture:
            return _sheet(picture, name, most_pixels, may_change=True)


def _sheet(picture: Image.Image, name: str, most_pixels: int, may_change: bool = False) -> Sheet:
    width, height = picture.size
    if width * height > MAX_PIXELS:
        raise _too_large(name)
    if 0 in picture.size:
        raise InputError(f"{name} has no pixels.")
    reduction = math.ceil(math.sqrt(width * height / most_pixels))
    if may_change and reduction > 1:  # a JPEG is then decoded at the smaller size
        picture.draft(None, (max(width // reduction, 1), max(height // reduction, 1)))
    remaining = round(reduction * picture.width / width)
    picture = _flatten(picture)
    return Sheet(picture.reduce(remaining) if remaining > 1 else picture, reduction)


def _flatten(picture: Image.Image) -> Image.Image:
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
