"""Dimension lines: arrows or bars beside the figure, whose label is the distance that they span."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations, product

import numpy as np

from fgeo_parser.figure.plane import cross, dot, foot, meet, segment_distance, unit
from fgeo_parser.vision.arrows import double_arrow
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import LETTER_HEIGHT, Detections, sample
from fgeo_parser.vision.ink import Ink
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import NEAR, Linework, Vertex, nearest
from fgeo_parser.vision.words import Word

_LEAST_BOUND, _MOST_BOUNDS = 0.2, 16  # the score of a bound that the ink has yet to confirm
_LONGEST_HEAD = 1.6 * LETTER_HEIGHT
_LABEL_GAP = 2.2 * LETTER_HEIGHT
_CENTRAL = 0.2  # a label's distance from the middle, as a share of the length
_DRAWN, _SEEN, _IN_MAP = 0.93, 0.7, 0.3  # shares of a line's length, and the least value in a map
_FARTHEST = 4 * LETTER_HEIGHT
# What a span costs besides its distance from the dimension line, in pixels.
_ROUND, _SLANTING, _UNDRAWN, _TO_A_LINE = (times * LETTER_HEIGHT for times in (2, 4, 6, 12))
_SLACK, _SHAFT_SLACK = 1.3 * NEAR, 2.5 * NEAR  # where strokes meet, and where a shaft is lost in its head
_BAR = np.array([[-3, -4.5], [3, 4.5]])  # pixels to each side of a tip
_SAME_WAY = 0.02  # a sine
_OVERSHOOT = 2 * LETTER_HEIGHT  # of an extension line, past the dimension line
_OPPOSITE = 1.7 * NEAR  # a point is opposite an end if it is no further along
_ALIGNED = 0.07  # the sine or cosine between lines that are parallel or perpendicular
_MEETING, _CROSSING = 2 * _ALIGNED, 3 * _ALIGNED  # the least sines at a joint, and between a stroke and a shaft
_ACROSS = 5 * _ALIGNED  # the greatest cosine between an extension line and its shaft
_OFF_END_WEIGHT = 3  # of a miss along the dimension line, beside the distance across it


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
    lengths = [w for w in words if "°" not in w.text and w.writing.value and len(w.writing.subject) < 2]
    ways = [1 + 0j, 1j]
    for way in (unit(stroke.b - stroke.a) for stroke in strokes if abs(stroke.b - stroke.a) > _OVERSHOOT):
        ways += [way] * all(abs(cross(way, other)) > _SAME_WAY for other in ways)
    found: list[Dimension] = []
    for word in lengths:
        arrow = double_arrow(ink, word, ways)
        if not (tips := arrow or _between_bounds(word, ink, detections)):
            continue
        dimension = Dimension(*tips, word)
        if any(circle.miss(Stroke(*tips).path()).max() < NEAR for circle in circles):
            continue
        if _is_seen(dimension, detections) or _stands_apart(dimension, ink, strokes, circles, has_arrows=bool(arrow)):
            found.append(dimension)
    # Of two labels by one line, it has the nearer.
    found.sort(key=lambda each: each.word.gap((each.a + each.b) / 2))
    return [d for n, d in enumerate(found) if all(abs(d.a + d.b - e.a - e.b) > LETTER_HEIGHT for e in found[:n])]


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
            cost = abs(misses[0].imag) + _OFF_END_WEIGHT * sum(abs(miss.real) for miss in misses)
            options.append((cost + (0 if is_drawn else _UNDRAWN), Span("segment", (a, b))))
    for stroke in work.strokes:  # extension lines may slant
        for a, b in permutations(work.along(stroke), 2):
            if abs(b.at - a.at - (dimension.b - dimension.a)) < _OPPOSITE and abs(a.at - dimension.a) < _FARTHEST:
                options.append((abs(a.at - dimension.a) + _SLANTING, Span("segment", (a, b))))
    for circle in work.circles:
        places = sorted(offset(tip, circle.centre).real / circle.radius for tip in tips)
        for kind, ends in (("diameter", (-1, 1)), ("radius", (-1, 0)), ("radius", (0, 1))):
            if np.allclose(places, ends, atol=_OPPOSITE / circle.radius):
                cost = abs(offset(circle.centre, dimension.a).imag) + _ROUND
                options.append((cost, Span(kind, circle=circle)))
    for vertices, tip in ((first, dimension.b), (second, dimension.a)):
        bases = [s for s in work.strokes if abs(dot(unit(s.b - s.a), dimension.way)) < _ALIGNED]
        for vertex, base in product(vertices, bases):
            if abs(offset(base.a, tip).real) < _OPPOSITE and len(run := work.along(base)) > 1:
                cost = abs(offset(vertex.at, tip).imag) + _TO_A_LINE
                options.append((cost, Span("distance", (vertex, run[0], run[-1]))))
    return min(options, key=lambda option: option[0], default=(0, None))[1]


def _between_bounds(word: Word, ink: Ink, detections: Detections) -> tuple[complex, complex] | None:
    """A brace or a barred line has no heads, but the detector sees its ends."""
    bounds = [mark.at for mark in detections.of("mark", _LEAST_BOUND) if mark.name == "bound"][:_MOST_BOUNDS]
    for a, b in sorted(combinations(bounds, 2), key=lambda pair: abs(sum(pair) / 2 - word.middle)):
        offset = (word.middle - (a + b) / 2) / unit(b - a)
        if abs(b - a) < LETTER_HEIGHT or abs(offset.real) > _CENTRAL * abs(b - a) or word.gap((a + b) / 2) > _LABEL_GAP:
            continue
        path = Stroke(a, b).path()
        is_drawn = ink.at(path + 1j * unit(b - a) * np.array([[-1], [0], [1]])).any(0) | (word.gap(path) < 2 * NEAR)
        if is_drawn.mean() > _DRAWN or _is_seen(Dimension(a, b, word), detections):
            return a, b
    return None


def _is_seen(dimension: Dimension, detections: Detections) -> bool:
    """In the detector's map of such lines. A brace bulges towards its label."""
    if (overlay := detections.overlays.get("dimension")) is None:
        return False
    path, bulge = Stroke(dimension.a, dimension.b).path(), ((dimension.word.middle - dimension.a) / dimension.way).imag
    seen = sample(overlay, path + 1j * dimension.way * np.linspace(0, bulge, 8)[:, None]).max(0) > _IN_MAP
    return bool((seen | (dimension.word.gap(path) < NEAR)).mean() > _SEEN and seen.any())


def _stands_apart(
    dimension: Dimension, ink: Ink, strokes: list[Stroke], circles: list[FittedCircle], has_arrows: bool
) -> bool:
    """A line of the figure may have arrowheads too, but then other lines meet it, or it is a circle's diameter."""
    tips, way = (dimension.a, dimension.b), dimension.way
    if any(all(circle.miss(tip) < _SLACK for tip in tips) and _is_on(dimension, circle.centre) for circle in circles):
        return False
    across = 1j * way * _BAR
    is_barred = all(any(ink.at(tip + way * step + across).all() for step in (-1, 0, 1)) for tip in tips)
    inner = Stroke(dimension.a + way * NEAR * 2, dimension.b - way * NEAR * 2)
    is_met = any(
        segment_distance(inner.path(), stroke.a, stroke.b).min() < NEAR
        for stroke in strokes
        if abs(cross(way, unit(stroke.b - stroke.a))) > _CROSSING and abs(stroke.b - stroke.a) > _LONGEST_HEAD
    )
    is_cornered = any(
        _ends_at(stroke, tip)
        and abs(stroke.b - stroke.a) > _OVERSHOOT
        and abs(cross(way, unit(stroke.b - stroke.a))) > _CROSSING
        for stroke, tip in product(strokes, tips)
        if not stroke.dashed
    )
    return (has_arrows and is_barred) or not (is_met or is_cornered)


def _is_on(dimension: Dimension, at: complex) -> bool:
    return bool(segment_distance(at, dimension.a, dimension.b) < _SLACK)


def _is_shaft(stroke: Stroke, dimension: Dimension, found: list[Dimension]) -> bool:
    """One stroke may be the shafts of several in a row."""
    middle = (stroke.a + stroke.b) / 2
    ends_on_one = (any(segment_distance(end, d.a, d.b) < _SHAFT_SLACK for d in found) for end in (stroke.a, stroke.b))
    return abs(foot(middle, dimension.a, dimension.b) - middle) < NEAR and all(ends_on_one)


def _is_across(stroke: Stroke, tip: complex, way: complex) -> bool:
    return abs(dot(unit(stroke.b - stroke.a), way)) < _ACROSS and abs(nearest(stroke, tip) - tip) < 2 * NEAR


def _ends_at(stroke: Stroke, at: complex) -> bool:
    return min(abs(stroke.a - at), abs(stroke.b - at)) < _SLACK


def _joints(stroke: Stroke, others: list[Stroke]) -> Iterator[complex]:
    """Where other strokes meet it."""
    for other in others:
        if abs(cross(unit(other.b - other.a), unit(stroke.b - stroke.a))) > _MEETING:
            at = complex(meet(stroke.a, stroke.b, other.a, other.b))
            if all(abs(nearest(each, at) - at) < _SLACK for each in (stroke, other)):
                yield at
