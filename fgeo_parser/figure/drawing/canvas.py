"""A page that remembers where its ink is, so that writing can keep clear of it.

Positions are complex numbers in pixels, with y still upwards, so that turns keep their sense. Row r is at y = -r.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, degrees
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from fgeo_parser.figure.colours import FILLS
from fgeo_parser.figure.drawing.styles import Colour, Style, font
from fgeo_parser.figure.plane import TURN

Box = tuple[float, float, float, float]  # left, top, right, bottom

_SMOOTHING = 2  # strokes are drawn so many times larger, then shrunk


class Canvas:
    def __init__(self, width: int, height: int, style: Style) -> None:
        self.width, self.height, self.style = width, height, style
        self.em = max(style.text * style.size, 8)
        self._stroke = max(style.stroke * style.size, 1)
        self._image = Image.new("RGB", (width * _SMOOTHING, height * _SMOOTHING), style.paper)
        self._pen = ImageDraw.Draw(self._image)
        self._ink: list[Any] = [np.zeros(0, complex)]
        self._writing: list[tuple[Image.Image, Box, Colour]] = []

    def line(self, start: complex, end: complex, colour: Colour, dashed: bool = False, thin: bool = False) -> None:
        for a, b in self._pieces(abs(end - start), dashed):
            self._pen.line(self._xy(start + (end - start) * a, start + (end - start) * b), colour, self._width(thin))
        self._ink.append(start + (end - start) * self._samples(abs(end - start)))

    def arc(
        self, centre: complex, start: complex, turn: float, colour: Colour, dashed: bool = False, thin: bool = False
    ) -> None:
        """Counter-clockwise from `start`."""
        radius, first, width = abs(start - centre), float(np.angle(start - centre)), self._width(thin)
        corner = (radius + width / 2 / _SMOOTHING) * (1 - 1j)
        for a, b in self._pieces(radius * turn, dashed):
            if radius < self.style.size:
                angles = -degrees(first + turn * b), -degrees(first + turn * a)
                self._pen.arc(self._xy(centre - corner, centre + corner), *angles, colour, width)
            else:  # Pillow's time for an arc grows with its whole circle
                path = centre + (start - centre) * np.exp(1j * turn * np.linspace(a, b, 40))
                self._pen.line(self._xy(*path), colour, width)
        self._ink.append(centre + (start - centre) * np.exp(1j * min(turn, TURN) * self._samples(radius * turn)))

    def dot(self, centre: complex, radius: float, colour: Colour) -> None:
        corner = max(radius, self._stroke / 2) * (1 - 1j)
        self._pen.ellipse(self._xy(centre - corner, centre + corner), colour)
        self._ink.append(centre + radius * np.array([1, 1j, -1, -1j]))

    def fill(self, outline: Sequence[complex], colour: Colour) -> None:
        self._pen.polygon(self._xy(*outline), colour)

    def shade(self, rims: Sequence[np.ndarray], colour: str) -> None:
        """Fills or hatches the first polygon, but for the others."""
        mask = Image.new("1", self._image.size)
        for index, rim in enumerate(rims):
            ImageDraw.Draw(mask).polygon(self._xy(*rim), int(index == 0))
        if colour == "hatched":
            rows, columns = np.indices(self._image.size[::-1])
            mask = Image.fromarray(np.asarray(mask) & ((rows + columns) % round(self.em) < self._width(thin=True)))
        self._image.paste(FILLS.get(colour, self.style.ink), mask=mask)

    def half_size(self, text: str, face: str) -> complex:
        glyphs = self._glyphs(text, face)
        return complex(glyphs.width, glyphs.height) / 2

    def beside(self, anchors: Any, directions: Any, text: str, face: str, gap: float) -> Any:
        """The centres that put a text `gap` away from each anchor, in its direction."""
        half = self.half_size(text, face)
        return anchors + directions * (gap + abs(directions.real) * half.real + abs(directions.imag) * half.imag)

    def write(self, text: str, face: str, colour: Colour | None, centres: Any, costs: Any) -> Box:
        """Writes at the centre that is clearest of ink and of the edge. Its cost counts against it, in pixels."""
        half = self.half_size(text, face)
        self._ink = [np.concatenate(self._ink)]
        middle = centres.mean()
        near = self._ink[0][abs(self._ink[0] - middle) < abs(centres - middle).max() + abs(half) + self.em]
        offsets = near - centres[:, None]
        gaps = np.maximum(abs(offsets.real) - half.real, abs(offsets.imag) - half.imag).min(axis=1, initial=self.em / 4)
        inward = centres - complex(self.width, -self.height) / 2
        room = np.minimum(self.width / 2 - abs(inward.real) - half.real, self.height / 2 - abs(inward.imag) - half.imag)
        centre = centres[np.argmax(np.minimum(gaps, 4 * room) - costs)]
        left, top = round(centre.real - half.real), round(-centre.imag - half.imag)
        box = (left, top, left + 2 * half.real, top + 2 * half.imag)
        if colour:
            self._writing.append((self._glyphs(text, face), box, colour))
        across = (2 * self._samples(2 * half.real) - 1) * half.real
        self._ink.append((centre + across + 1j * half.imag * np.array([[-1], [0], [1]])).ravel())
        return box

    def picture(self) -> Image.Image:
        image = self._image.reduce(_SMOOTHING)
        for glyphs, box, colour in self._writing:
            image.paste(colour, (int(box[0]), int(box[1])), glyphs)
        return image

    def _glyphs(self, text: str, face: str) -> Image.Image:
        return _mask(text, face, max(round(self.em * (1 if len(text) < 3 else 0.85)), 8))

    def _width(self, thin: bool) -> int:
        return round(max(self._stroke * (0.7 if thin else 1), 1) * _SMOOTHING)

    def _pieces(self, length: float, dashed: bool) -> list[tuple[float, float]]:
        count = ceil(length / (0.7 * self.em)) if dashed else 1
        return [(i / (count - 0.4), (i + 0.6) / (count - 0.4)) for i in range(count)]

    def _samples(self, length: float) -> Any:
        count = ceil(length / (0.2 * self.em)) + 1
        return np.arange(count + 1) / count

    @staticmethod
    def _xy(*positions: complex) -> list[tuple[float, float]]:
        return [(at.real * _SMOOTHING, -at.imag * _SMOOTHING) for at in positions]


@lru_cache(maxsize=4096)
def _mask(text: str, face: str, pixels: int) -> Image.Image:
    typeface = font(face, pixels)
    left, top, right, bottom = map(int, typeface.getbbox(text))
    mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, typeface)
    return mask
