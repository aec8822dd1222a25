"""Strokes that are no part of the figure, and ink that nothing accounts for."""

from collections.abc import Iterator

import cv2
import numpy as np

from fgeo_parser.figure.plane import TURN, cross, unit
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import NEAR, Linework, nearest


def is_angle_mark(circle: FittedCircle, marks: list[Keypoint]) -> bool:
    """The arcs of the angles round one vertex can add up to a small circle."""
    arcs = (keypoint for keypoint in marks if keypoint.name.startswith("arcs"))
    return circle.radius < 2.3 * LETTER_HEIGHT and any(circle.miss(keypoint.at) < 1.5 * NEAR for keypoint in arcs)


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
                if abs((offset := (vertex.at - end) / way).real) < 2 * NEAR and abs(offset.imag) < 2.5 * LETTER_HEIGHT
            }
            for end in (stroke.a, stroke.b)
        ]
        return any(isinstance(s, Stroke) and abs(cross(way, unit(s.b - s.a))) < 0.06 for s in opposite[0] & opposite[1])

    for stroke in list(work.strokes):
        if not any(vertex.lettered for vertex in work.along(stroke)) and measures(stroke):
            stubs = {c for vertex in work.along(stroke) for c in vertex.curves if length(c) < 3.5 * LETTER_HEIGHT}
            work.remove({stroke, *stubs})


def drop_strays(work: Linework) -> None:
    """Strokes that stand apart with no letter by them are frames, rules and illustrations, or else a second figure."""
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
        if not part & named and (size < 0.3 * max(sizes) or (named and (len(part) < 3 or any(around)))):
            work.remove(part)


def length(curve: Stroke | FittedCircle) -> float:
    if isinstance(curve, Stroke):
        return abs(curve.b - curve.a)
    return curve.radius * (sum(turn for _, turn in curve.spans) or TURN)


def unread_writing(darkness: np.ndarray, work: Linework, seen: list[complex]) -> Iterator[tuple[complex, complex]]:
    """The corners of each blob beside the figure that is the size of a character, and was not seen as anything."""
    _, _, stats, _ = cv2.connectedComponentsWithStats((darkness > 60).astype(np.uint8))
    for left, top, width, height, area in stats[1:].tolist():
        if 0.7 < height / LETTER_HEIGHT < 2 and width < 2 * height and area > 2 * height:
            low, size = complex(left, top), complex(width, height)
            middle = low + size / 2
            gap = min(abs(nearest(curve, middle) - middle) for curve in work.curves)
            if NEAR < gap < 2 * LETTER_HEIGHT and all(abs(at - middle) > 0.6 * abs(size) for at in seen):
                yield low, low + size
