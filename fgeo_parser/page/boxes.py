"""Arithmetic on boxes: left, top, right and bottom, with y downwards."""

import math
from collections.abc import Iterable

from fgeo_parser.cdl.notes import Box


def union(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def width(box: Box) -> float:
    return box[2] - box[0]


def height(box: Box) -> float:
    return box[3] - box[1]


def extent(box: Box) -> float:
    return max(width(box), height(box))


def middle(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def grown(box: Box, rim: float) -> Box:
    return box[0] - rim, box[1] - rim, box[2] + rim, box[3] + rim


def scaled(box: Box, factor: float) -> Box:
    return box[0] * factor, box[1] * factor, box[2] * factor, box[3] * factor


def holds(box: Box, point: tuple[float, float]) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def encloses(outer: Box, inner: Box) -> bool:
    return holds(outer, inner[:2]) and holds(outer, inner[2:])


def gap_across(a: Box, b: Box) -> float:
    """Negative where they share columns."""
    return max(a[0], b[0]) - min(a[2], b[2])


def gap_down(a: Box, b: Box) -> float:
    return max(a[1], b[1]) - min(a[3], b[3])


def distance(a: Box, b: Box) -> float:
    return math.hypot(max(gap_across(a, b), 0), max(gap_down(a, b), 0))


def window(box: Box) -> tuple[slice, slice]:
    """To index an array with."""
    left, top, right, bottom = (max(round(side), 0) for side in box)
    return slice(top, bottom), slice(left, right)
