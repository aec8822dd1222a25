"""Pages that are drawn stroke by stroke, so that the tests need no browser and no fonts of the system's."""

import pytest
from PIL import Image, ImageDraw

from fgeo_parser.figure.drawing.styles import font


class Page:
    def __init__(self, width=760, height=420, size=22):
        self.picture = Image.new("RGB", (width, height), "white")
        self.pen = ImageDraw.Draw(self.picture)
        self.size = size

    def write(self, x, y, text, colour="black", size=None, face="DejaVuSans"):
        """Returns the x at which it ends."""
        self.pen.multiline_text((x, y), text, colour, font(face, size or self.size), spacing=self.size // 2)
        return x + font(face, size or self.size).getlength(text.splitlines()[-1])

    def triangle(self, x, y, names="ABC"):
        """Returns the box of its sides."""
        corners = [(x + 70, y), (x, y + 150), (x + 220, y + 150)]
        self.pen.polygon(corners, outline="black", width=2)
        for name, (at_x, at_y), (dx, dy) in zip(names, corners, [(-7, -28), (-22, 0), (6, 0)], strict=True):
            self.write(at_x + dx, at_y + dy, name, size=22)
        return x, y, x + 220, y + 150


@pytest.fixture
def page():
    return Page()


@pytest.fixture(scope="session")
def new_page():
    return Page
