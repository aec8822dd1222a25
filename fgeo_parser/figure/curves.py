"""The maximal lines and the circles of a figure, each with the points that lie on it."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import cos, radians

import numpy as np

from fgeo_parser.figure.model import Circle, Figure
from fgeo_parser.figure.plane import TURN, cross, dot, segment_distance, sweep, unit

# However short two segments are, they form one line only if they bend by less than this.
_STRAIGHT = cos(radians(12))
# Rays and lines count as drawn within a disc that is so much wider than the figure.
_FRAME = 1.05


@dataclass(eq=False)
class Line:
    start: complex
    end: complex
    points: set[str]

    def ordered(self, at: dict[str, complex]) -> str:
        return "".join(sorted(self.points, key=lambda name: dot(at[name], self.end - self.start)))


@dataclass(eq=False)
class Ring:
    circle: Circle
    spans: list[tuple[complex, float]]  # the drawn arcs' starts and sweeps
    points: set[str] = field(default_factory=set)

    def ordered(self, at: dict[str, complex]) -> str:
        """Counter-clockwise, from the first letter in the alphabet."""
        first = min(self.points, default="")
        rest = sorted(self.points - {first}, key=lambda name: sweep(at[first], self.circle.centre, at[name]))
        return first + "".join(rest)

    def covers(self, position: complex, slack: float = 0.0) -> bool:
        """Whether the circle is drawn in this direction from its centre."""
        slack /= self.circle.radius
        turns = ((sweep(start, self.circle.centre, position), span) for start, span in self.spans)
        return not self.spans or any(turn <= span + slack or turn >= TURN - slack for turn, span in turns)


def find_rings(figure: Figure, tolerance: float) -> list[Ring]:
    rings, at = [], figure.points
    for circle in figure.circles:
        ring = Ring(circle, [(at[a], sweep(at[a], circle.centre, at[b])) for a, b in map(tuple, circle.arcs)])
        slack = min(tolerance, circle.radius / 4)
        near = (name for name, p in at.items() if abs(abs(p - circle.centre) - circle.radius) <= slack)
        ring.points = {name for name in near if ring.covers(at[name], slack)}.union(*circle.arcs)
        rings.append(ring)
    return rings


def find_lines(figure: Figure, tolerance: float) -> list[Line]:
    if not figure.segments:
        return []
    at, names = figure.points, list(figure.points)
    strokes = np.array(_strokes(figure))
    positions = np.array(list(at.values()))
    starts, ends = strokes[:, :1], strokes[:, 1:]
    along = ((positions - starts) / (ends - starts)).real
    near = (segment_distance(positions, starts, ends) <= tolerance) & (along > -1e-9) & (along < 1 + 1e-9)
    through: dict[str, list[Line]] = defaultdict(list)
    for index in np.argsort(-abs(ends - starts)[:, 0], kind="stable"):
        on_it = {names[i] for i in near[index].nonzero()[0]}
        start, end = strokes[index].tolist()
        line = Line(start, end, on_it | set(figure.segments[index].ends))
        for other in dict.fromkeys(other for name in sorted(line.points) for other in through[name]):
            if joined := _joined(other, line, tolerance):
                line = joined
                for name in other.points:
                    through[name].remove(other)
        for name in line.points:
            through[name].append(line)
    return list(dict.fromkeys(line for name in names for line in through[name]))


def _strokes(figure: Figure) -> list[tuple[complex, complex]]:
    strokes = [(figure.points[segment.ends[0]], figure.points[segment.ends[1]]) for segment in figure.segments]
    if all(segment.kind == "segment" for segment in figure.segments):
        return strokes
    middle = sum(figure.points.values()) / len(figure.points)
    reaches = [abs(circle.centre - middle) + circle.radius for circle in figure.circles if not circle.arcs]
    radius = _FRAME * max(reaches + [abs(at - middle) for at in figure.points.values()])
    for index, (segment, (a, b)) in enumerate(zip(figure.segments, strokes, strict=True)):
        if segment.kind != "segment":
            direction = unit(b - a)
            nearest = a + direction * dot(direction, middle - a)
            half = direction * (radius**2 - abs(nearest - middle) ** 2) ** 0.5
            strokes[index] = (nearest - half if segment.kind == "line" else a, nearest + half)
    return strokes


def _joined(first: Line, second: Line, tolerance: float) -> Line | None:
    """The one line that two touching lines make, if they are straight."""
    direction = unit(first.end - first.start)
    within = second.points <= first.points
    if not within and abs(dot(direction, unit(second.end - second.start))) < _STRAIGHT:
        return None
    start, *inner, end = sorted((first.start, first.end, second.start, second.end), key=lambda p: dot(direction, p))
    if not within and any(abs(cross(unit(end - start), p - start)) > tolerance for p in inner):
        return None
    return Line(start, end, first.points | second.points)
