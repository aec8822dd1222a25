"""Dimension lines: arrows or bars beside the figure, whose label is the distance that they span."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

import cv2
import numpy as np

from fgeo_parser.figure.plane import cross, dot, foot, meet, segment_distance, unit
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import LETTER_HEIGHT, Detections, sample
from fgeo_parser.vision.ink import Ink
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import NEAR, Linework, Vertex, nearest
from fgeo_parser.vision.words import Word

_MOST_HEADS = 24
_HEAD = 1.5  # an arrowhead is so many times thicker than the pen
_LEAST_BOUND = 0.2  # the score of a bound that the ink has yet to confirm
_LONGEST_HEAD = 1.6 * LETTER_HEIGHT
_LABEL_GAP = 1.5 * LETTER_HEIGHT
_OVERSHOOT = 2 * LETTER_HEIGHT  # of an extension line, past the dimension line
_OPPOSITE = 1.7 * NEAR  # a point is opposite an end if it is no further along
_ALIGNED = 0.07  # the sine or cosine between lines that are parallel or perpendicular


@dataclass(eq=False)
class Dimension:
    a: complex
    b: complex
    word: Word

    @property
    def way(self) -> complex:
        return unit(self.b - self.a)


@dataclass(frozen=True)
class Span:
    """What a dimension measures: a "segment", "radius", "diameter", or a vertex's "distance" to two others' line."""

    kind: str
    vertices: tuple[Vertex, ...] = ()
    circle: FittedCircle | None = None


def find_dimensions(
    ink: Ink, detections: Detections, strokes: list[Stroke], circles: list[FittedCircle], words: list[Word]
) -> list[Dimension]:
    lengths = [word for word in words if "°" not in word.text and word.writing.value and len(word.writing.subject) < 2]
    found: list[Dimension] = []
    pairs = combinations(_heads(ink, detections), 2) if lengths else ()
    for (first, first_depth), (second, second_depth) in sorted(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0])):
        middle, way = (first + second) / 2, unit(second - first)
        free = (word for word in lengths if all(word is not each.word for each in found))
        word = min(free, key=lambda word: word.gap(middle), default=None)
        if word is None or abs(second - first) < 0.4 * LETTER_HEIGHT or word.gap(middle) > _LABEL_GAP:
            continue
        path = Stroke(first, second).path()
        if (ink.at(path + 1j * way * np.array([[-1], [0], [1]])).any(0) | (word.gap(path) < 6)).mean() < 0.93:
            continue
        a, b = _tip(ink, first, -way, first_depth), _tip(ink, second, way, second_depth)
        if a is None or b is None or any(abs(each.a + each.b - a - b) < 2 * LETTER_HEIGHT for each in found):
            continue
        dimension = Dimension(a, b, word)
        overlay = detections.overlays.get("dimension")
        is_seen = overlay is not None and sample(overlay, path).mean() > 0.3
        if is_seen or _stands_apart(dimension, ink, strokes, circles, has_arrows=bool(first_depth and second_depth)):
            found.append(dimension)
    return found


def without_dimensions(strokes: list[Stroke], found: list[Dimension]) -> list[Stroke]:
    """Without the dimension lines and their extension lines, which may be the figure's own sides drawn on."""
    kept = [stroke for stroke in strokes if not any(_is_shaft(stroke, each, found) for each in found)]
    for dimension in found:
        for tip in (dimension.a, dimension.b):
            for stroke in [each for each in kept if _is_across(each, tip, dimension.way)]:
                outer, inner = sorted((stroke.a, stroke.b), key=lambda end: abs(end - tip))
                if abs(outer - tip) > _OVERSHOOT or any(
                    _ends_at(other, outer) for other in kept if other is not stroke
                ):
                    continue
                kept.remove(stroke)
                start = min(_joints(stroke, kept), key=lambda at: abs(at - outer), default=inner)
                if abs(start - inner) > LETTER_HEIGHT:
                    kept.append(Stroke(start, inner, stroke.dashed))
    return kept


def span_of(dimension: Dimension, work: Linework) -> Span | None:
    def offset(at: complex, tip: complex) -> complex:
        return (at - tip) / dimension.way

    tips = dimension.a, dimension.b
    first, second = ([v for v in work.vertices if abs(offset(v.at, tip).real) < _OPPOSITE] for tip in tips)
    options: list[tuple[float, Span]] = []
    for a, b in product(first, second):
        if a is not b and abs(cross(dimension.way, b.at - a.at)) < NEAR + _ALIGNED * abs(b.at - a.at) / 2:
            is_drawn = any(isinstance(curve, Stroke) for curve in a.curves & b.curves)
            misses = offset(a.at, dimension.a), offset(b.at, dimension.b)
            cost = abs(misses[0].imag) + 3 * sum(abs(miss.real) for miss in misses)
            options.append((cost + (0 if is_drawn else 6 * LETTER_HEIGHT), Span("segment", (a, b))))
    for circle in work.circles:
        places = sorted(offset(tip, circle.centre).real / circle.radius for tip in tips)
        for kind, ends in (("diameter", (-1, 1)), ("radius", (-1, 0)), ("radius", (0, 1))):
            if np.allclose(places, ends, atol=_OPPOSITE / circle.radius):
                cost = abs(offset(circle.centre, dimension.a).imag) + 2 * LETTER_HEIGHT
                options.append((cost, Span(kind, circle=circle)))
    for vertices, tip in ((first, dimension.b), (second, dimension.a)):
        bases = [s for s in work.strokes if abs(dot(unit(s.b - s.a), dimension.way)) < _ALIGNED]
        for vertex, base in product(vertices, bases):
            if abs(offset(base.a, tip).real) < _OPPOSITE and len(run := work.along(base)) > 1:
                cost = abs(offset(vertex.at, tip).imag) + 12 * LETTER_HEIGHT
                options.append((cost, Span("distance", (vertex, run[0], run[-1]))))
    return min(options, key=lambda option: option[0], default=(0, None))[1]


def _heads(ink: Ink, detections: Detections) -> list[tuple[complex, float]]:
    """Where a dimension line may end: each thick spot with its depth, and each bound with none."""
    depth = ink.depth
    ridges = (depth >= cv2.dilate(depth, np.ones((3, 3), np.uint8))) & (depth > 0)
    pen = np.median(depth[ridges]) if ridges.any() else 1
    rows, columns = (ridges & (depth > max(_HEAD * pen, 1.9))).nonzero()
    glyphs = [Word([glyph]) for glyph in detections.of("glyph", 0.5)]
    heads: list[tuple[complex, float]] = []
    for index in np.argsort(-depth[rows, columns])[: 20 * _MOST_HEADS]:
        at = complex(columns[index] + 0.5, rows[index] + 0.5)
        if all(abs(at - other) > 1.5 * size + 2 for other, size in heads) and all(g.gap(at) > 0 for g in glyphs):
            heads.append((at, float(depth[rows[index], columns[index]])))
    bounds = [(mark.at, 0.0) for mark in detections.of("mark", _LEAST_BOUND) if mark.name == "bound"]
    return heads[:_MOST_HEADS] + bounds[:_MOST_HEADS]


def _tip(ink: Ink, head: complex, way: complex, depth: float) -> complex | None:
    """Where the arrow ends. A dot has no tip, and nor has a sharp corner, from which two lines run back."""
    steps = np.arange(0 if depth else -4, _LONGEST_HEAD, 0.5)
    sides = depth + np.array([2.5, 4])
    bars = [ink.at(head + way * (steps[:, None] + 1j * side * sides)).all(1) for side in (-1, 1)]
    is_bar = (bars[0] | bars[1]) & (steps > 1.2 * depth if depth else True)
    stops = np.flatnonzero(is_bar | (~ink.at(head + way * steps) & (steps > 0)))
    if not depth:
        return head + way * (steps[stops[0]] + 0.5 if len(stops) and is_bar[stops[0]] else 0)
    if not len(stops) or steps[stops[0]] < 1.4 * depth:
        return None
    behind = head + way * (-np.array([[2.2], [2.8]]) * (depth + 1) + 1j * np.array([-1, 1]) * (depth + 1.5))
    return None if ink.at(behind).all(0).any() else head + way * (steps[stops[0]] + 0.5)


def _stands_apart(
    dimension: Dimension, ink: Ink, strokes: list[Stroke], circles: list[FittedCircle], has_arrows: bool
) -> bool:
    """A line of the figure may have arrowheads too, but then other lines meet it, or it is a circle's diameter."""
    tips, way = (dimension.a, dimension.b), dimension.way
    if any(
        all(circle.miss(tip) < 1.5 * NEAR for tip in tips) and _is_on(dimension, circle.centre) for circle in circles
    ):
        return False
    across = 1j * way * np.array([[-3, -4.5], [3, 4.5]])
    is_barred = all(any(ink.at(tip + way * step + across).all() for step in (-1, 0, 1)) for tip in tips)
    inner = Stroke(dimension.a + way * NEAR * 2, dimension.b - way * NEAR * 2)
    is_met = any(
        segment_distance(inner.path(), stroke.a, stroke.b).min() < NEAR
        for stroke in strokes
        if abs(cross(way, unit(stroke.b - stroke.a))) > 3 * _ALIGNED and abs(stroke.b - stroke.a) > _LONGEST_HEAD
    )
    is_cornered = any(
        _ends_at(stroke, tip)
        and abs(stroke.b - stroke.a) > _OVERSHOOT
        and abs(cross(way, unit(stroke.b - stroke.a))) > 0.2
        for stroke, tip in product(strokes, tips)
    )
    return (has_arrows and is_barred) or not (is_met or is_cornered)


def _is_on(dimension: Dimension, at: complex) -> bool:
    return bool(segment_distance(at, dimension.a, dimension.b) < 1.5 * NEAR)


def _is_shaft(stroke: Stroke, dimension: Dimension, found: list[Dimension]) -> bool:
    """One stroke may be the shafts of several in a row."""
    middle = (stroke.a + stroke.b) / 2
    ends_on_one = (any(segment_distance(end, d.a, d.b) < 2.5 * NEAR for d in found) for end in (stroke.a, stroke.b))
    return abs(foot(middle, dimension.a, dimension.b) - middle) < NEAR and all(ends_on_one)


def _is_across(stroke: Stroke, tip: complex, way: complex) -> bool:
    return abs(dot(unit(stroke.b - stroke.a), way)) < 5 * _ALIGNED and abs(nearest(stroke, tip) - tip) < 2 * NEAR


def _ends_at(stroke: Stroke, at: complex) -> bool:
    return min(abs(stroke.a - at), abs(stroke.b - at)) < 1.3 * NEAR


def _joints(stroke: Stroke, others: list[Stroke]) -> Iterator[complex]:
    """Where other strokes meet it."""
    for other in others:
        if abs(cross(unit(other.b - other.a), unit(stroke.b - stroke.a))) > 2 * _ALIGNED:
            at = complex(meet(stroke.a, stroke.b, other.a, other.b))
            if all(abs(nearest(each, at) - at) < 1.3 * NEAR for each in (stroke, other)):
                yield at
