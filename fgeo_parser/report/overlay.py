"""What was read from a picture, laid over that picture."""

import os
import textwrap
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageOps

from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure
from fgeo_parser.figure.drawing import Style, render
from fgeo_parser.figure.drawing.canvas import Box, Canvas
from fgeo_parser.figure.drawing.notes import Notes
from fgeo_parser.figure.drawing.styles import Colour, font
from fgeo_parser.figure.geogebra import is_ggb
from fgeo_parser.figure.plane import TURN, sweep
from fgeo_parser.vision.picture import load_picture

READ: Colour = (0, 90, 220)
DOUBT: Colour = (230, 100, 0)  # blue and orange stay apart for colour-blind readers

_FONT = "DejaVuSans"
_FIGURE_SIDE, _MAX_SIDE, _MARGIN, _EM = 560, 1400, 44, 19  # pixels
_MAX_NOTES = 12


def draw_reading(problem: Problem, diagram: str | os.PathLike[str] | Image.Image | None = None) -> Image.Image:
    """`diagram` is what the problem was parsed from. Unless it is a picture, the figure is drawn on white paper."""
    figure = figure_of(problem)
    if diagram is None or is_ggb(diagram):
        return render(replace(figure, unlabelled=set())).image
    picture = load_picture(diagram)
    scale = min(_FIGURE_SIDE / figure.size, _MAX_SIDE / max(picture.size))
    paper = _faded(picture, scale)
    sheet = _Sheet(paper)
    _trace(figure.transformed(scale, complex(_MARGIN, -_MARGIN)), sheet)
    image = ImageChops.multiply(paper.convert("RGB"), sheet.picture())

    pen, notes = ImageDraw.Draw(image), []
    for number, doubt in enumerate(problem.extra.get("doubts") or (), 1):
        left, top, right, bottom = (side * scale + _MARGIN for side in doubt["box"])
        pen.rectangle((left - 4, top - 4, right + 4, bottom + 4), outline=DOUBT, width=2)
        pen.text((right + 7, top - 4), f"[{number}]", DOUBT, font(_FONT, 13), anchor="lm")
        notes.append(f"[{number}] {doubt['message']}")
    if figure.unlabelled:
        notes.insert(0, f"Not lettered in the picture: {', '.join(sorted(figure.unlabelled))}.")
    return _captioned(image, notes)


def figure_of(problem: Problem) -> Figure:
    if not problem.figure:
        raise InputError("There is no figure to draw. A captioner and given CDL supply no coordinates.")
    return Figure.from_dict(problem.figure)


class _Sheet(Canvas):
    """A clear sheet on a picture. Its writing is in one colour, and keeps off the picture's own ink."""

    def __init__(self, paper: Image.Image) -> None:
        side = max(paper.size)
        style = Style(side, stroke=2 / side, dot=4 / side, text=_EM / side, fonts=(_FONT, _FONT), mark_ink=READ)
        super().__init__(*paper.size, style)
        self.colour = READ
        coarse = np.asarray(paper.reduce(4))
        rows, columns = np.nonzero(coarse < np.median(coarse) - 25)
        self._ink.append(4 * (columns - 1j * rows) + (2 - 2j))

    def write(self, text: str, face: str, colour: Colour | None, centres: Any, costs: Any) -> Box:
        return super().write(text, face, self.colour, centres, costs)


def _faded(picture: Image.Image, scale: float) -> Image.Image:
    size = (max(round(picture.width * scale), 1), max(round(picture.height * scale), 1))
    grey = picture.convert("L").resize(size, Image.Resampling.LANCZOS)
    if np.median(np.asarray(grey)) < 100:  # dark mode
        grey = ImageOps.invert(grey)
    return ImageOps.expand(grey.point(lambda level: 150 + level * 105 // 255), _MARGIN, 255)


def _trace(figure: Figure, sheet: _Sheet) -> None:
    at = figure.points
    for segment in figure.segments:
        sheet.line(at[segment.ends[0]], at[segment.ends[1]], READ, segment.dashed)
    for circle in figure.circles:
        spans = [(at[a], sweep(at[a], circle.centre, at[b])) for a, b in circle.arcs]
        for start, turn in spans or [(circle.centre + circle.radius, TURN)]:
            sheet.arc(circle.centre, start, turn, READ, circle.dashed)
    notes = Notes(figure, sheet)
    for mark in figure.marks:
        notes.mark(mark)
    for name in at:
        sheet.colour = DOUBT if name in figure.unlabelled else READ
        sheet.dot(at[name], 4, sheet.colour)
        notes.letter(name)
    sheet.colour = READ
    for label in figure.labels:  # an angle's arc shows what its label belongs to; a length says so
        is_length = label.kind == "segment" and not label.is_name
        notes.label(replace(label, text=f"{label.points}={label.text}") if is_length else label)


def _captioned(image: Image.Image, notes: list[str]) -> Image.Image:
    if len(notes) > _MAX_NOTES:
        notes = [*notes[:_MAX_NOTES], f"And {len(notes) - _MAX_NOTES} more."]
    lines = [line for note in notes for line in textwrap.wrap(note, image.width // 8, max_lines=3)]
    page = ImageOps.expand(image, (0, 0, 0, 20 * len(lines) + 8 * bool(lines)), "white")
    for row, line in enumerate(lines):
        ImageDraw.Draw(page).text((8, image.height + 20 * row), line, DOUBT, font(_FONT, 14))
    return page
