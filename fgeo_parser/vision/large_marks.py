"""Marks that are drawn so large that the detector takes them for lines and arcs of the figure."""

from cmath import rect
from collections.abc import Iterator
from itertools import combinations

from fgeo_parser.figure.plane import dot, sweep, unit
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import NEAR, Linework, Vertex
from fgeo_parser.vision.words import Word

_LARGEST_SQUARE = 3.6 * LETTER_HEIGHT
_LARGEST_TICK = 2.6 * LETTER_HEIGHT
_LARGEST_ARC = 7 * LETTER_HEIGHT  # its radius
_LONGEST_CHORD = 2.2 * LETTER_HEIGHT  # of an arc that is so flat that it was seen as a stroke
_ARM = 1.6  # an angle's arms are at least so many times longer than its mark
_LABEL_GAP = 1.6 * LETTER_HEIGHT
_USUAL_ARC = 2.5 * LETTER_HEIGHT  # a smaller one is a mark even with no label
_UNSQUARE, _OFF_CORNER, _OFF_CENTRE = 0.25, 1.5 * NEAR, 0.35  # a cosine, pixels, and a share of the radius

Found = tuple[set[Stroke | FittedCircle], Keypoint]


def take_large_marks(work: Linework, words: list[Word]) -> list[Keypoint]:
    """Removes them from the linework, and returns them as the detector should have seen them."""
    marks = []
    for finder in (_ticks(work), _squares(work), _arcs(work, words), _flat_arcs(work, words)):
        for curves, mark in list(finder):
            ends = [vertex for vertex in work.vertices if vertex.curves & curves and not vertex.lettered]
            for vertex in ends:
                vertex.kind = "crossing" if len(vertex.curves - curves) < 2 and _is_inner(vertex, work) else vertex.kind
            work.remove(curves)
            marks.append(mark)
    return marks


def _is_inner(vertex: Vertex, work: Linework) -> bool:
    return len(work.rays(vertex)) > 2 or any(isinstance(curve, FittedCircle) for curve in vertex.curves)


def _short(work: Linework, longest: float) -> dict[Stroke, list[Vertex]]:
    """The short strokes that have no letter on them, with their vertices."""
    runs = {stroke: work.along(stroke) for stroke in work.strokes if abs(stroke.b - stroke.a) < longest}
    return {stroke: run for stroke, run in runs.items() if len(run) > 1 and not any(v.lettered for v in run)}


def _has_arms(work: Linework, vertex: Vertex, ends: tuple[Vertex, ...], times: float = _ARM) -> bool:
    rays = work.rays(vertex)
    return all(
        any(end in ray and abs(ray[-1].at - vertex.at) > times * abs(end.at - vertex.at) for ray in rays)
        for end in ends
    )


def _ticks(work: Linework) -> Iterator[Found]:
    for stroke, run in _short(work, _LARGEST_TICK).items():
        is_free = len(run) == 3 and len(run[0].curves) == len(run[2].curves) == 1 and len(run[1].curves) == 2
        if is_free and abs((stroke.a + stroke.b) / 2 - run[1].at) < NEAR and len(work.rays(run[1])) == 4:
            yield {stroke}, Keypoint("mark", run[1].at, "ticks1")


def _squares(work: Linework) -> Iterator[Found]:
    for (first, one), (second, other) in combinations(_short(work, _LARGEST_SQUARE).items(), 2):
        for corner in {one[0], one[-1]} & {other[0], other[-1]}:
            a, b = (run[0] if run[-1] is corner else run[-1] for run in (one, other))
            u, v = a.at - corner.at, b.at - corner.at
            vertex = min(work.vertices, key=lambda vertex: abs(corner.at + u + v - vertex.at))
            is_square = abs(dot(unit(u), unit(v))) < _UNSQUARE and abs(abs(u) - abs(v)) < NEAR
            is_square &= abs(corner.at + u + v - vertex.at) < _OFF_CORNER and len(corner.curves) == 2
            if is_square and _has_arms(work, vertex, (a, b), max(_ARM, abs(u) / LETTER_HEIGHT)):
                yield (
                    {first, second},
                    Keypoint("mark", (corner.at + vertex.at) / 2, "right", (vertex.at - corner.at) / 2),
                )


def _arcs(work: Linework, words: list[Word]) -> Iterator[Found]:
    for circle in work.circles:
        if len(circle.spans) != 1 or circle.radius > _LARGEST_ARC or any(v.lettered for v in work.along(circle)):
            continue
        [(start, turn)], [ends] = circle.spans, work.arc_ends[circle]
        middle = circle.centre + rect(circle.radius, start + turn / 2)
        for vertex in work.vertices:
            is_centre = abs(vertex.at - circle.centre) < _OFF_CENTRE * circle.radius
            if is_centre and _has_arms(work, vertex, ends) and _is_labelled(words, middle, vertex.at):
                yield {circle}, Keypoint("mark", middle, "arcs1", vertex.at - middle, turn)
                break


def _flat_arcs(work: Linework, words: list[Word]) -> Iterator[Found]:
    for stroke, run in _short(work, _LONGEST_CHORD).items():
        a, b, middle = run[0], run[-1], (stroke.a + stroke.b) / 2
        for vertex in work.vertices:
            radii = abs(a.at - vertex.at), abs(b.at - vertex.at)
            is_arc = abs(radii[0] - radii[1]) < NEAR and abs(a.at - b.at) < radii[0] < _LARGEST_ARC
            is_degrees = any("°" in word.text and word.gap(middle) < _LABEL_GAP for word in words)
            if is_arc and is_degrees and _has_arms(work, vertex, (a, b)):
                turn = min(float(sweep(a.at, vertex.at, b.at)), float(sweep(b.at, vertex.at, a.at)))
                yield {stroke}, Keypoint("mark", middle, "arcs1", vertex.at - middle, turn)
                break


def _is_labelled(words: list[Word], middle: complex, vertex: complex) -> bool:
    """A sector that is part of the figure has no angle's label at its arc, or it has a length on its radius."""
    near = (word for word in words if word.gap(middle) < _LABEL_GAP or word.gap((middle + vertex) / 2) < NEAR)
    return abs(middle - vertex) < _USUAL_ARC or any(word.writing.unit is None for word in near)
