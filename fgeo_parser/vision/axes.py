"""Numbered axes, and the coordinates of the points that lie on their grid."""

import re
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from fgeo_parser.vision.detections import LETTER_HEIGHT
from fgeo_parser.vision.linework import NEAR, Linework, Vertex
from fgeo_parser.vision.words import Word

_FEWEST_NUMBERS = 3  # along each axis
_IN_LINE = 0.45 * LETTER_HEIGHT  # how far a number may be from its place
_ON_GRID = 0.15  # how far a point may be from a whole coordinate
_WHOLE_AXIS = 0.9  # a stroke that spans this share of an axis's numbers is an axis or a line of the grid
_CAPTION_GAP = 3 * LETTER_HEIGHT


@dataclass(frozen=True)
class Axis:
    """`way` is 1 for the x-axis and -1j for the y-axis, since the page's y runs downwards."""

    way: complex
    zero: float
    step: float
    words: tuple[Word, ...]

    def coordinate(self, at: complex) -> float:
        return ((at / self.way).real - self.zero) / self.step

    @property
    def length(self) -> float:
        return float(np.ptp([(word.middle / self.way).real for word in self.words]))


def find_axes(words: list[Word]) -> tuple[Axis, Axis] | None:
    numbers = [word for word in words if re.fullmatch(r"-?\d{1,3}", word.text)]
    if len(numbers) < 2 * _FEWEST_NUMBERS:
        return None
    across, up = _axis(numbers, 1), _axis(numbers, -1j)
    return (across, up) if across and up else None


def drop_grid(work: Linework, axes: tuple[Axis, Axis]) -> None:
    """Of the axes and the grid's lines, only what joins two lettered points stays."""
    shortest = 0 if sum(vertex.lettered for vertex in work.vertices) > 1 else _WHOLE_AXIS
    for stroke in list(work.strokes):
        spans = (((stroke.b - stroke.a) / axis.way, axis) for axis in axes)
        if any(abs(span.imag) < NEAR and abs(span.real) > shortest * axis.length for span, axis in spans):
            run = work.along(stroke)
            lettered = [place for place, vertex in enumerate(run) if vertex.lettered]
            if len(lettered) < 2:
                work.remove({stroke})
                continue
            stroke.a, stroke.b = run[lettered[0]].at, run[lettered[-1]].at
            for vertex in run[: lettered[0]] + run[lettered[-1] + 1 :]:
                vertex.curves.remove(stroke)
    work.remove(set())


def on_grid(work: Linework, axes: tuple[Axis, Axis]) -> dict[Vertex, tuple[str, ...]]:
    """The points that are marked at whole coordinates."""
    marked = (vertex for vertex in work.vertices if vertex.lettered or vertex.kind in ("end", "dot"))
    places = {vertex: [axis.coordinate(vertex.at) for axis in axes] for vertex in marked}
    return {
        vertex: tuple(str(round(each)) for each in place)
        for vertex, place in places.items()
        if all(abs(each - round(each)) < _ON_GRID for each in place)
    }


def as_captioned(work: Linework, words: list[Word]) -> dict[Word, Vertex]:
    """The point that each label such as (2, 3) stands by."""
    pairs = (word for word in words if word.writing.coordinates)
    nearest = {word: min(work.vertices, key=lambda v: word.gap(v.at) - LETTER_HEIGHT * v.lettered) for word in pairs}
    return {word: vertex for word, vertex in nearest.items() if word.gap(vertex.at) < _CAPTION_GAP}


def _axis(numbers: list[Word], way: complex) -> Axis | None:
    """The most numbers that stand in line at even steps. A tick may look like a minus sign, so signs are ignored."""
    along, values = np.array([[(word.middle / way).real, abs(int(word.text))] for word in numbers]).T
    beside = np.array([(word.corners[1] / way).imag for word in numbers])  # by their right or lower edges
    best, most = None, _FEWEST_NUMBERS - 1
    for first, second in combinations(np.argsort(along), 2):
        if values[second] > values[first] and along[second] - along[first] > LETTER_HEIGHT:
            step = (along[second] - along[first]) / (values[second] - values[first])
            offsets = along - (along[first] - step * values[first])
            in_line = abs(beside - beside[first]) < _IN_LINE
            fitting = in_line & (abs(abs(offsets) - step * values) < _IN_LINE)
            if fitting.sum() > most:
                step, zero = np.polyfit((values * np.sign(offsets))[fitting], along[fitting], 1)
                own = tuple(word for word, is_own in zip(numbers, in_line, strict=True) if is_own)
                best, most = Axis(way, float(zero), float(step), own), fitting.sum()
    return best
