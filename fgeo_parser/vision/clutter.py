"""Strokes that are no part of the figure, and ink that nothing accounts for."""

from collections.abc import Iterator

import cv2
import numpy as np

from fgeo_parser.figure.plane import TURN, cross, unit
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.ink import INKED
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import NEAR, Linework, nearest
from fgeo_parser.vision.words import Word

_LARGEST_ANGLE_MARK = 2.3 * LETTER_HEIGHT  # its radius
_MEASURING_GAP, _LONGEST_STUB = 2.5 * LETTER_HEIGHT, 3.5 * LETTER_HEIGHT
_PARALLEL = 0.06  # a sine
_MINOR_PART = 0.3  # of the length of the largest part
_WRITING_HEIGHTS = (0.7 * LETTER_HEIGHT, 2 * LETTER_HEIGHT)
_WRITING_GAP = 2 * LETTER_HEIGHT  # from the figure
_OFF_MARK = 1.5 * NEAR  # from an angle's mark to the circle that it is part of
_FEWEST_SIDES = 3
_SEEN_WITHIN = 0.6  # of a blob's diagonal, from its middle to a keypoint that accounts for it


def is_angle_mark(circle: FittedCircle, marks: list[Keypoint]) -> bool:
    """The arcs of the angles round one vertex can add up to a small circle."""
    arcs = (keypoint for keypoint in marks if keypoint.name.startswith("arcs"))
    return circle.radius < _LARGEST_ANGLE_MARK and any(circle.miss(keypoint.at) < _OFF_MARK for keypoint in arcs)


def drop_measuring_lines(work: Linework) -> None:
    """One has no letters, and runs close beside a segment from opposite one end to opposite the other."""
    lettered = [vertex for vertex in work.vertices if vertex.lettered]

    def measures(stroke: Stroke) -> bool:
        way = unit(stroke.b - stroke.a)
        opposite = [
            {
                curve
                for vertex in lettered
                for curve in vertex.curves
                if abs((offset := (vertex.at - end) / way).real) < 2 * NEAR and abs(offset.imag) < _MEASURING_GAP
            }
            for end in (stroke.a, stroke.b)
        ]
        return any(
            isinstance(s, Stroke) and abs(cross(way, unit(s.b - s.a))) < _PARALLEL for s in opposite[0] & opposite[1]
        )

    for stroke in list(work.strokes):
        if not any(vertex.lettered for vertex in work.along(stroke)) and measures(stroke):
            stubs = {c for vertex in work.along(stroke) for c in vertex.curves if length(c) < _LONGEST_STUB}
            work.remove({stroke, *stubs})


def drop_strays(work: Linework, labels: list[Word]) -> None:
    """Strokes that stand apart with no letter or value by them are frames, rules and illustrations."""
    parts = work.parts()
    named = {curve for vertex in work.vertices if vertex.lettered for curve in vertex.curves}
    named |= {circle for circle, centre in work.centres.items() if centre.lettered}
    sizes = [sum(map(length, part)) for part in parts]
    letters = [vertex.at for vertex in work.vertices if vertex.lettered]
    for part, size in zip(parts, sizes, strict=True):
        corners = np.array([vertex.at for vertex in work.vertices if vertex.curves & part] or [0j])
        around = (
            corners.real.min() < at.real < corners.real.max() and corners.imag.min() < at.imag < corners.imag.max()
            for at in letters
        )
        is_minor = size < _MINOR_PART * max(sizes) or (named and (len(part) < _FEWEST_SIDES or any(around)))
        if not part & named and is_minor and not _is_shape(work, part, labels):
            work.remove(part)


def _is_shape(work: Linework, part: set[Stroke | FittedCircle], labels: list[Word]) -> bool:
    """A whole circle is one, and so is a closed outline that a length is nearest to."""
    if any(
        isinstance(curve, FittedCircle) and not curve.spans and curve.radius > _LARGEST_ANGLE_MARK for curve in part
    ):
        return True
    corners = [vertex for vertex in work.vertices if vertex.curves & part]
    measured = (
        min(work.curves, key=lambda curve: word.gap(nearest(curve, word.middle)))
        for word in labels
        if word.writing.number and "°" not in word.text
    )
    return len(part) > 1 and all(len(each.curves) > 1 for each in corners) and not part.isdisjoint(measured)


def length(curve: Stroke | FittedCircle) -> float:
    if isinstance(curve, Stroke):
        return abs(curve.b - curve.a)
    return curve.radius * (sum(turn for _, turn in curve.spans) or TURN)


def unread_writing(darkness: np.ndarray, work: Linework, seen: list[complex]) -> Iterator[tuple[complex, complex]]:
    """The corners of each blob beside the figure that is the size of a character, and was not seen as anything."""
    _, _, stats, _ = cv2.connectedComponentsWithStats((darkness > INKED).astype(np.uint8))
    for left, top, width, height, area in stats[1:].tolist():
        if _WRITING_HEIGHTS[0] < height < _WRITING_HEIGHTS[1] and width < 2 * height and area > 2 * height:
            low, size = complex(left, top), complex(width, height)
            middle = low + size / 2
            gap = min(abs(nearest(curve, middle) - middle) for curve in work.curves)
            if NEAR < gap < _WRITING_GAP and all(abs(at - middle) > _SEEN_WITHIN * abs(size) for at in seen):
                yield low, low + size
