"""Drawing PDF and SVG files. Neither runs a script, or loads anything from outside itself."""

import base64
import io
import re
import threading
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from fgeo_parser.cdl.notes import Box
from fgeo_parser.errors import InputError

MAX_PAGES = 30
MAX_SVG_BYTES = 10_000_000

_PIXELS_A_POINT = 200 / 72
_SIDES = (1000, 3000)  # the least and the most pixels along a PDF page's longer side
_SVG_SIDE = 1600
_EMBEDDED = re.compile(r"\s*data:image/(png|jpe?g|gif|webp)[^,]*;base64,")
_PDFIUM = threading.Lock()  # the library must not be entered by two threads at once


class Character(NamedTuple):
    text: str  # empty if the font does not say which character its glyph is
    box: Box


def pdf_pages(content: bytes, name: str) -> Iterator[tuple[Image.Image, tuple[Character, ...]]]:
    """Each page's picture, and its own text in the order that it is stored."""
    import pypdfium2
    from pypdfium2 import raw

    with _PDFIUM:
        # Opened by hand, since PdfDocument gives an earlier file's error for one that has no pages.
        if not (handle := raw.FPDF_LoadMemDocument64(content, len(content), None)):
            if raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError(f"{name} is locked with a password. Save a copy without one.")
            raise InputError(f"{name} is a damaged PDF. Download or export it again.")
        document = pypdfium2.PdfDocument(handle)
        count = len(document)
    try:
        if not count:
            raise InputError(f"{name} is an empty PDF: it has no pages.")
        if count > MAX_PAGES:
            raise InputError(f"{name} has {count} pages, and at most {MAX_PAGES} are read. Split it.")
        for index in range(count):
            with _PDFIUM:
                drawn = _drawn(document[index])
            yield drawn
    finally:
        with _PDFIUM:
            document.close()


def _drawn(page: Any) -> tuple[Image.Image, tuple[Character, ...]]:
    longest = max(*page.get_size(), 1)
    scale = min(max(_PIXELS_A_POINT, _SIDES[0] / longest), _SIDES[1] / longest)
    bitmap = page.render(scale=scale)
    drawn = bitmap.to_pil().convert("RGB"), tuple(_characters(page.get_textpage(), bitmap.get_posconv(page)))
    bitmap.close()  # here, under the lock, and not whenever the collector comes
    page.close()
    return drawn


def _characters(text: Any, positions: Any) -> Iterator[Character]:
    from pypdfium2 import raw

    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        glyph = raw.FPDFText_GetTextObject(text, index)
        # Invisible text lies over a scan. It is another program's reading, and seldom knows our signs.
        if glyph and raw.FPDFTextObj_GetTextRenderMode(glyph) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            continue
        is_known = 0 < code < 0x110000 and raw.FPDFText_HasUnicodeMapError(text, index) != 1
        left, bottom, right, top = text.get_charbox(index)
        (x0, y0), (x1, y1) = positions.to_bitmap(left, top), positions.to_bitmap(right, bottom)
        box = (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        yield Character(chr(code) if is_known else "", box)


def svg_as_png(content: bytes, name: str, most_pixels: int) -> bytes:
    import resvg_py
    from lxml import etree

    if len(content) > MAX_SVG_BYTES:
        raise InputError(f"{name} is larger than {MAX_SVG_BYTES // 1_000_000} MB, the limit for an SVG. Export a PNG.")
    root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities="internal", no_network=True))
    if etree.QName(root).localname != "svg":
        raise InputError(f"{name} is a web page or an XML file, not a picture. Take a screenshot of the problem.")
    pixels = 0
    for element in root.iter(etree.Element):
        for key, value in element.items():
            if key.endswith("href") and _EMBEDDED.match(value):
                pixels += _pixel_count(value)
            elif key.endswith("href") and not value.lstrip().startswith("#"):
                del element.attrib[key]
    if pixels > most_pixels:  # the renderer would end the process for want of memory
        raise Image.DecompressionBombError
    if not root.nsmap.get(root.prefix):  # one that was copied out of a web page
        root.set("xmlns", "http://www.w3.org/2000/svg")
    package = find_spec("matplotlib")  # its fonts are there even on a server that has no others
    assert package and package.origin
    return resvg_py.svg_to_bytes(
        etree.tostring(root, encoding="unicode"),
        width=_SVG_SIDE,
        height=_SVG_SIDE,
        dpi=96,
        font_dirs=[str(Path(package.origin).parent / "mpl-data" / "fonts" / "ttf")],
        font_family="DejaVu Sans",
        serif_family="DejaVu Serif",
        sans_serif_family="DejaVu Sans",
        monospace_family="DejaVu Sans Mono",
    )


def _pixel_count(embedded: str) -> int:
    content = base64.b64decode(embedded.partition(",")[2] + "==")  # its own padding is optional
    with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")) as picture:
        return picture.width * picture.height
