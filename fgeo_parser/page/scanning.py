"""One page, from its pixels to its layout."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from fgeo_parser.errors import InputError
from fgeo_parser.messages import message
from fgeo_parser.page import boxes, pen
from fgeo_parser.page.drawings import Drawing
from fgeo_parser.page.glyphs import Piece
from fgeo_parser.page.ink import INK_LEVEL, Marks, Paper, chosen_in, evened, levels, spread
from fgeo_parser.page.layout import Layout, lay_out
from fgeo_parser.page.lines import find_cores
from fgeo_parser.page.reading import Writing
from fgeo_parser.page.stacks import with_bars_freed
from fgeo_parser.page.styling import unstyled
from fgeo_parser.page.upright import turn_needed, turned
from fgeo_parser.vision.picture import Sheet

MAX_LINES = 600
_WORKING_SIZE = 22  # pixels to a capital
_MOST_PIXELS = 9_000_000
_LONGEST_LABEL = 4  # in capitals
_SLAB = 0.75  # the share of its box that a white picture fills on a dark page
_MARGIN = 12  # pixels of paper round a figure


@dataclass(frozen=True)
class Scan:
    pixels: np.ndarray  # upright
    turn: float  # anticlockwise degrees by which it was made so
    paper: Paper
    scale: float  # from `pixels` to the working page, on which everything below lies
    whitened: np.ndarray
    pen: np.ndarray  # a photo's coloured strokes, which are in no mark
    writing: Writing
    pieces: list[Piece]
    layout: Layout

    def cut_out(self, drawings: list[Drawing], working: list[Piece]) -> tuple[Image.Image, tuple[int, int]]:
        """The figure with nothing else on its paper, and the place of its corner."""
        marks, hues = self.writing.marks, self._pen_hues(working)
        own = marks.among(index for drawing in drawings for index in drawing.marks) & ~self._in_pen(hues)
        box = marks.box_of(np.flatnonzero(own))
        if self.paper.is_dark and marks.mask(own, box).mean() > _SLAB:
            rows, columns = boxes.window(boxes.grown(boxes.scaled(box, 1 / self.scale), -2))
            return Image.fromarray(self.pixels[rows, columns]), (columns.start, rows.start)
        rows, columns = boxes.window(boxes.grown(boxes.scaled(box, 1 / self.scale), _MARGIN))
        figure = self.pixels[rows, columns].copy()
        frame = boxes.scaled(
            (columns.start, rows.start, columns.start + figure.shape[1], rows.start + len(figure)), self.scale
        )
        others = marks.mask(marks.is_ink & ~own, frame) | self.pen[boxes.window(frame)]
        others[[0, -1]] = others[:, [0, -1]] = 1  # where the soft edges of what lies outside come in
        reach = max(2 * self.scale, 2)
        rubbed = spread(others, reach) > spread(marks.mask(own, frame), 1)
        if hues:  # a stroke that touches a black line is part of that line's mark
            printed = marks.mask(own & self.writing.coloured, frame) > 0
            rubbed |= pen.of_hues(self.whitened[boxes.window(frame)], self.paper, hues) & ~printed
        rubbed = cv2.resize(rubbed.view(np.uint8), figure.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0
        figure[rubbed] = self.paper.blank(self.pixels)[rows, columns][rubbed]
        if not (self.paper.is_flat or self.paper.is_dark):
            figure = evened(figure)
        return Image.fromarray(figure), (columns.start, rows.start)

    def _pen_hues(self, working: list[Piece]) -> list[float]:
        """The colours of a pupil's working, provided that the printed labels are black."""
        marks, labels = self.writing.marks, self.layout.labels
        is_printed_in_colour = (self.writing.coloured & (marks.extent > _LONGEST_LABEL * self.writing.size)).any()
        if all(piece.is_coloured for piece in labels) or (is_printed_in_colour and not working):
            return []
        written = [p for p in working + labels if p.is_coloured and (p in working or "=" in p.text)]
        return [pen.hue(self.whitened, marks, list(piece.marks)) for piece in written]

    def _in_pen(self, hues: list[float]) -> np.ndarray:
        marks = self.writing.marks
        small = chosen_in(self.writing.coloured & (marks.extent < _LONGEST_LABEL * self.writing.size))
        return marks.among(i for i in small if any(pen.same_hue(pen.hue(self.whitened, marks, [i]), h) for h in hues))


def scan(sheet: Sheet, pixels: np.ndarray, paper: Paper, size: float) -> Scan:
    """`size` is the height of the prose's capitals."""
    scale = min(_WORKING_SIZE / size, math.sqrt(_MOST_PIXELS / (pixels.shape[0] * pixels.shape[1])))
    size *= scale
    whitened = cv2.resize(
        paper.whitened(pixels), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )
    characters = [each._replace(box=boxes.scaled(each.box, scale)) for each in sheet.characters]
    writing, strokes = _writing(whitened, paper, size)
    writing.characters = characters
    stacks = writing.stacks()
    cores = find_cores(writing.flattened(stacks), size)
    if turn := turn_needed(writing.grey, cores, size):
        fill = tuple(paper.colour.tolist())
        pixels, whitened = turned(pixels, turn, fill), turned(whitened, turn, (255, 255, 255))
        writing, strokes = _writing(whitened, paper, size)
        stacks = writing.stacks()
        cores = find_cores(writing.flattened(stacks), size)
    if len(cores.area) > MAX_LINES:
        raise InputError(message("page_too_full", most=MAX_LINES))
    pieces = writing.pieces(cores, stacks)
    return Scan(
        pixels,
        turn,
        paper,
        scale,
        whitened,
        strokes,
        writing,
        pieces,
        lay_out(pieces, writing.marks, size, paper.is_flat),
    )


def _writing(whitened: np.ndarray, paper: Paper, size: float) -> tuple[Writing, np.ndarray]:
    """On a screen, colour is mostly the author's. On a photo it is mostly a pupil's, and is rubbed out at once."""
    grey, coloured = levels(whitened), pen.coloured_pixels(whitened, paper)
    strokes = np.zeros_like(coloured) if paper.is_flat else pen.pen_strokes(grey < INK_LEVEL, coloured, size)
    grey[strokes] = 255
    if paper.is_flat:
        grey = unstyled(grey, size)
    marks = with_bars_freed(Marks(grey < INK_LEVEL), size)
    return Writing(grey, marks, size, pen.coloured_marks(marks, coloured)), strokes
