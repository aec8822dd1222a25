"""Strokes and circles joined up at their vertices.

The geometry of `figure` is used with y downwards, so the result is a mirror image until it is flipped at the end.
"""

from cmath import phase, rect
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from fgeo_parser.figure import Circle
from fgeo_parser.figure.crossings import find_crossings
from fgeo_parser.figure.curves import Line, Ring
from fgeo_parser.figure.placing.least_squares import minimise
from fgeo_parser.figure.plane import TURN, cross, dot, foot, meet, segment_distance, segments_cross, unit
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import LETTER_HEIGHT
from fgeo_parser.vision.lines import Stroke

NEAR = 0.25 * LETTER_HEIGHT  # a point this close to a line or circle is on it
_SAME = 0.4 * LETTER_HEIGHT  # places this close together are one vertex
_CENTRE_SLACK = 0.06  # how far a vertex may be from a circle's middle and be its centre, as a share of the radius
_MARKED_CENTRE_SLACK = 0.14
_TELLING_TURN = 2.5  # in radians; a shorter arc leaves its centre less sure
_LEAST_RADIUS_RATIO = 0.85  # of two drawn radii
_TIDYING_STEPS, _INCIDENCE_WEIGHT = 20, 5
_STAYING_WEIGHT = 0.25  # of a vertex's first place, beside each of its curves
_OFF_ARC, _OFF_CROSSING, _OFF_CIRCLE = 1.5 * NEAR, 0.8 * NEAR, 0.6 * NEAR  # an arc's end, a crossing, a piece of it
_SAME_CROSSING, _SAME_CORNER = 1.2 * _SAME, 1.6 * _SAME
_PARALLEL = 0.05  # a sine
_ARC_END_STEPS = np.arange(-LETTER_HEIGHT, LETTER_HEIGHT)  # pixels along an arc, from where it was seen to end


@dataclass(eq=False)
class Vertex:
    at: complex
    # "end" of a stroke or arc, "dot", "crossing", "centre", or else the "letter" or "tag" that alone shows it
    kind: str
    curves: set[Stroke | FittedCircle] = field(default_factory=set)
    dotted: bool = False
    name: str = ""
    lettered: bool = False


class Linework:
    def __init__(self, strokes: list[Stroke], circles: list[FittedCircle], dots: list[complex]) -> None:
        self.strokes = [stroke for stroke in strokes if not any(_follows(stroke, circle) for circle in circles)]
        self.circles = circles
        self.vertices: list[Vertex] = []
        self.arc_ends: dict[FittedCircle, list[tuple[Vertex, Vertex]]] = {}
        self.centres: dict[FittedCircle, Vertex] = {}
        self._join_ends()
        for circle in circles:
            ends = [[circle.centre + rect(circle.radius, a + t * turn) for t in (0, 1)] for a, turn in circle.spans]
            self.arc_ends[circle] = [(self._arc_end(a, circle), self._arc_end(b, circle)) for a, b in ends]
        for at in dots:
            self._at(at, "dot", _SAME).dotted = True
        self._add_crossings()
        for circle in circles:
            self.centres[circle] = self._centre(circle)

    def add(self, at: complex, kind: str, curves: set[Stroke | FittedCircle] | None = None) -> Vertex:
        """The vertex at a place, moved onto the curves that pass it."""
        vertex = Vertex(at, kind, curves or set())
        for _ in range(2):
            vertex.curves |= {curve for curve in self.curves if abs(nearest(curve, vertex.at) - vertex.at) < NEAR}
            vertex.at = _settled(at, vertex.curves)
        if twin := next((other for other in self.vertices if abs(other.at - vertex.at) < NEAR), None):
            twin.curves |= vertex.curves
            return twin
        self.vertices.append(vertex)
        return vertex

    @property
    def curves(self) -> list[Stroke | FittedCircle]:
        return [*self.strokes, *self.circles]

    def along(self, curve: Stroke | FittedCircle) -> list[Vertex]:
        """A curve's vertices in order."""
        on_it = [vertex for vertex in self.vertices if curve in vertex.curves]
        if isinstance(curve, Stroke):
            return sorted(on_it, key=lambda vertex: dot(vertex.at, curve.b - curve.a))
        return sorted(on_it, key=lambda vertex: phase(vertex.at - curve.centre))

    def rays(self, vertex: Vertex) -> list[list[Vertex]]:
        """The vertices of each straight ray outwards, with the rays in turning order."""
        rays: list[list[Vertex]] = []
        for stroke in self.strokes:
            if stroke in vertex.curves:
                place = (run := self.along(stroke)).index(vertex)
                rays += filter(None, (run[place + 1 :], run[:place][::-1]))
        return sorted(rays, key=lambda ray: phase(ray[-1].at - vertex.at))

    def strokes_between(self, start: complex, end: complex) -> int:
        return sum(segments_cross(start, end, stroke.a, stroke.b) for stroke in self.strokes)

    def parts(self) -> list[set[Stroke | FittedCircle]]:
        """The groups of curves that hang together. A circle holds its centre."""
        groups = [{curve} for curve in self.curves]
        for vertex in self.vertices:
            joined = vertex.curves | {circle for circle, centre in self.centres.items() if centre is vertex}
            touched = [group for group in groups if group & joined]
            groups = [group for group in groups if group not in touched] + [set().union(*touched)] * bool(touched)
        return groups

    def remove(self, curves: set[Stroke | FittedCircle]) -> None:
        self.strokes = [stroke for stroke in self.strokes if stroke not in curves]
        self.circles = [circle for circle in self.circles if circle not in curves]
        self.centres = {circle: self.centres[circle] for circle in self.circles}
        for vertex in self.vertices:
            vertex.curves -= curves
        needed = set(self.centres.values())
        self.vertices = [
            v for v in self.vertices if len(v.curves) > (v.kind == "crossing") or v.lettered or v in needed
        ]

    def trim_to_letters(self) -> None:
        """Removes the solid strokes, and the ends of them, that lead to no lettered or busy vertex."""
        kept = {vertex for vertex in self.vertices if vertex.lettered or len(vertex.curves) > 2}
        kept.update(vertex for stroke in self.strokes if stroke.dashed for vertex in self.along(stroke))
        self.remove({stroke for stroke in self.strokes if len(kept.intersection(self.along(stroke))) < 2})
        for stroke in self.strokes:
            run = self.along(stroke)
            lettered = [index for index, vertex in enumerate(run) if vertex in kept] or [0, len(run) - 1]
            stroke.a, stroke.b = run[lettered[0]].at, run[lettered[-1]].at
            for vertex in run[: lettered[0]] + run[lettered[-1] + 1 :]:
                vertex.curves.remove(stroke)
        for vertex in self.vertices:
            if (
                vertex.kind == "end"
                and not vertex.lettered
                and not any(vertex in e for a in self.arc_ends.values() for e in a)
            ):
                vertex.kind = "crossing"
        self.remove(set())

    def tidy(self) -> None:
        """Moves vertices and circles as little as it takes for each vertex to be exactly on its curves."""
        number = {vertex: index for index, vertex in enumerate(self.vertices)}
        runs = {stroke: [number[vertex] for vertex in self.along(stroke)] for stroke in self.strokes}
        in_line = [(run[0], inner, run[-1]) for run in runs.values() for inner in run[1:-1]]
        centres = [number[self.centres[circle]] for circle in self.circles]
        on_ring = [(centres[n], number[v], n) for n, circle in enumerate(self.circles) for v in self.along(circle)]
        touching = [
            (run[0], centres[n], run[-1], n)
            for n, circle in enumerate(self.circles)
            for stroke, run in runs.items()
            if len(run) > 1
            and sum(circle in self.vertices[index].curves for index in run) == 1
            and abs(abs(foot(circle.centre, stroke.a, stroke.b) - circle.centre) - circle.radius) < NEAR
        ]
        a, inner, b = np.array(in_line, int).reshape(-1, 3).T
        centre, rim, ring = np.array(on_ring, int).reshape(-1, 3).T
        first, middle, last, touched = np.array(touching, int).reshape(-1, 4).T
        places = np.array([vertex.at for vertex in self.vertices], complex).view(float)
        start = np.concatenate([places, [circle.radius for circle in self.circles]])

        def errors(values: np.ndarray) -> np.ndarray:
            x, y, radii = values[: len(places) : 2], values[1 : len(places) : 2], values[len(places) :]
            at = x + 1j * y
            faults = [
                cross(unit(at[b] - at[a]), at[inner] - at[a]),
                abs(at[rim] - at[centre]) - radii[ring],
                abs(cross(unit(at[last] - at[first]), at[middle] - at[first])) - radii[touched],
            ]
            return np.concatenate([values - start[:, None], _INCIDENCE_WEIGHT * np.concatenate(faults)])

        [tidied], _ = minimise(errors, start[None], _TIDYING_STEPS)
        moved = tidied[: len(places)].view(complex)
        if (abs(moved[:, None] - moved) < 1).sum() > len(moved):  # the incidences cannot all hold
            return
        for vertex, at in zip(self.vertices, moved.tolist(), strict=True):
            vertex.at = at
        for circle, radius in zip(self.circles, tidied[len(places) :].tolist(), strict=True):
            circle.centre, circle.radius, circle.oval = self.centres[circle].at, radius, 0j

    def _at(self, at: complex, kind: str, reach: float) -> Vertex:
        near = [vertex for vertex in self.vertices if abs(vertex.at - at) < reach]
        return min(near, key=lambda v: abs(v.at - at) - NEAR * v.dotted) if near else self.add(at, kind)

    def _centre(self, circle: FittedCircle) -> Vertex:
        """A hand misses the centre and a short arc tells little of it, so a dot or two radii may show it."""
        reach = _SAME + _CENTRE_SLACK * circle.radius
        if any(abs(vertex.at - circle.centre) < reach for vertex in self.vertices):
            return self._at(circle.centre, "centre", reach)
        drawn = sum(turn for _, turn in circle.spans) or TURN
        reach = _SAME + _MARKED_CENTRE_SLACK * circle.radius * max(1, _TELLING_TURN / drawn)
        rim = [vertex for vertex in self.vertices if circle in vertex.curves]

        def is_marked(vertex: Vertex) -> bool:
            radii = [abs(other.at - vertex.at) for other in rim if other.curves & vertex.curves]
            is_corner = vertex.kind == "end" and len(radii) > 1 and min(radii) > _LEAST_RADIUS_RATIO * max(radii)
            return abs(vertex.at - circle.centre) < reach and (is_corner or (vertex.dotted and not vertex.curves))

        marked = filter(is_marked, self.vertices)
        return min(marked, key=lambda v: abs(v.at - circle.centre), default=None) or self.add(circle.centre, "centre")

    def _arc_end(self, at: complex, circle: FittedCircle) -> Vertex:
        near = [v for v in self.vertices if abs(v.at - at) < LETTER_HEIGHT and circle.miss(v.at) < _OFF_ARC]
        vertex = min(near, key=lambda v: abs(v.at - at)) if near else self.add(self._drawn_on(at, circle), "end")
        vertex.curves.add(circle)
        return vertex

    def _drawn_on(self, end: complex, circle: FittedCircle) -> complex:
        """An arc is often seen to stop just short of the side that it ends on."""
        path = circle.towards(unit(end - circle.centre) * np.exp(1j * _ARC_END_STEPS / circle.radius))
        gaps = np.array([segment_distance(path, stroke.a, stroke.b) for stroke in self.strokes])
        return complex(path[gaps.min(0).argmin()]) if gaps.min(initial=1) < 1 else end

    def _join_ends(self) -> None:
        groups = [[(stroke, end)] for stroke in self.strokes for end in (stroke.a, stroke.b)]
        pairs = sorted(combinations([group[0] for group in groups], 2), key=lambda pair: abs(pair[0][1] - pair[1][1]))
        for one, other in pairs:
            if abs(one[1] - other[1]) > 2 * _SAME:
                break
            first, second = (next(group for group in groups if end in group) for end in (one, other))
            if not {s for s, _ in first} & {s for s, _ in second} and _one_corner(*one, *other):
                first += second
                groups.remove(second)
        for group in groups:
            self.add(sum(end for _, end in group) / len(group), "end", {stroke for stroke, _ in group})

    def _add_crossings(self) -> None:
        at = {str(index): vertex.at for index, vertex in enumerate(self.vertices)}
        names = {curve: {str(n) for n, v in enumerate(self.vertices) if curve in v.curves} for curve in self.curves}
        lines = {Line(stroke.a, stroke.b, names[stroke]): stroke for stroke in self.strokes}
        rings = {
            Ring(Circle("", c.centre, c.radius), [(c.centre + rect(c.radius, a), t) for a, t in c.spans], names[c]): c
            for c in self.circles
        }
        for crossing in find_crossings(list(lines), list(rings), at, _OFF_CROSSING):
            curves = {lines[curve] if isinstance(curve, Line) else rings[curve] for curve in crossing.curves}
            self._at(crossing.position, "crossing", _SAME_CROSSING).curves.update(curves)


def nearest(curve: Stroke | FittedCircle, at: complex) -> complex:
    """The nearest place on the drawn part of a curve."""
    if isinstance(curve, Stroke):
        return curve.a + (curve.b - curve.a) * min(max(((at - curve.a) / (curve.b - curve.a)).real, 0), 1)
    way = phase(at - curve.centre)
    if not curve.spans or any((way - start) % TURN <= turn for start, turn in curve.spans):
        return complex(curve.towards(rect(1, way)))
    ends = (curve.centre + rect(curve.radius, end) for start, turn in curve.spans for end in (start, start + turn))
    return min(ends, key=lambda end: abs(end - at))


def _follows(stroke: Stroke, circle: FittedCircle) -> bool:
    """Whether a stroke is only a piece of the circle."""
    return all(abs(nearest(circle, at) - at) < _OFF_CIRCLE for at in (stroke.a, (stroke.a + stroke.b) / 2, stroke.b))


def _one_corner(first: Stroke, end: complex, second: Stroke, other_end: complex) -> bool:
    """The ends of a sharp corner can be seen some way apart."""
    if abs(end - other_end) < _SAME:
        return True
    if abs(cross(unit(first.b - first.a), unit(second.b - second.a))) < _PARALLEL:
        return bool(segment_distance(end, second.a, second.b) < NEAR)
    corner = meet(first.a, first.b, second.a, second.b)
    return max(abs(corner - end), abs(corner - other_end)) < _SAME_CORNER


def _settled(at: complex, curves: set[Stroke | FittedCircle]) -> complex:
    """The place that is nearest to all the curves, and in a doubtful direction to `at`."""
    normals, offsets = [_STAYING_WEIGHT, _STAYING_WEIGHT * 1j], [0.0, 0.0]
    for curve in curves:
        normals.append(unit(1j * (curve.b - curve.a) if isinstance(curve, Stroke) else at - curve.centre))
        offsets.append(dot(normals[-1], nearest(curve, at) - at))
    return at + complex(*np.linalg.lstsq(np.array(normals).view(float).reshape(-1, 2), offsets)[0])
