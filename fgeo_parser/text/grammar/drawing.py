"""What a picture shows, as far as it decides which thing a description means."""

from __future__ import annotations

import cmath
import math
from dataclasses import replace
from functools import cached_property
from itertools import combinations, pairwise

from fgeo_parser.cdl.construction import Construction
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Term
from fgeo_parser.figure.arrangement import Arrangement
from fgeo_parser.figure.curves import find_lines, find_rings
from fgeo_parser.figure.model import Circle, Figure, Region, Segment
from fgeo_parser.figure.plane import cross
from fgeo_parser.text.grammar import things

_MAX_WALKS = 20_000  # in the search for polygons
_ON_A_LINE = ("OnSegment", "OnLine", "OnRay", "OnExtension", "IsMidpointOfLine")
_FAR_OFF = 0.1  # of the figure's size
_SLANTS = {"Parallel": 0, "Perpendicular": 90}
_FAR_TURNED = 30  # degrees
_MEASURES = {"segment": "LengthOfLine", "angle": "Angle", "arc": "MeasureOfArc"}


class Drawing:
    """A captioner gives a `construction` with no coordinates. Ask `has` before measuring."""

    def __init__(self, figure: Figure | None, construction: Construction | None = None) -> None:
        self._construction = construction if figure is None else None
        self.figure = figure = figure or Figure()
        self.at = figure.points
        self.points = set(self._construction.points if self._construction else self.at)
        self._tolerance = figure.tolerance * figure.size
        self._polygons: dict[int, list[str]] = {}
        self.variables = {name for fact in self.facts for name in fact.variables}
        self.letters = {*self.points, *self.rings, *self.variables, *figure.names}

    @cached_property
    def facts(self) -> list[Term]:
        """Its values and right angles."""
        facts = [
            Term("Equal", (Term(_MEASURES[label.kind], (label.points,)), parse_expression(label.text)))
            for label in self.figure.labels
            if not label.is_name
        ]
        right = [mark.points for mark in self.figure.marks if mark.kind == "right"]
        return facts + [Term("Perpendicular", (angle[:2], angle[1:])) for angle in right]

    @cached_property
    def lines(self) -> list[str]:
        if made := self._construction:
            pairs = combinations(sorted(made.points), 2)
            return sorted({min(run := made.line(a, b), run[::-1]) for a, b in pairs if made.has_line(a, b)})
        return [line.ordered(self.at) for line in find_lines(self.figure, self._tolerance)]

    @cached_property
    def rings(self) -> dict[str, str]:
        """Each circle's points, counter-clockwise."""
        if self._construction:
            return self._construction.circles
        return {ring.circle.name: ring.ordered(self.at) for ring in find_rings(self.figure, self._tolerance)}

    @cached_property
    def solid(self) -> Drawing:
        """Without the dashed lines, which are no part of any shape."""
        segments = [segment for segment in self.figure.segments if not segment.dashed]
        circles = [circle for circle in self.figure.circles if not circle.dashed]
        figure = replace(self.figure, segments=segments, circles=circles)
        return self if figure == self.figure or not segments + circles else Drawing(figure)  # type: ignore[operator]

    @cached_property
    def faces(self) -> list[Region]:
        """Empty if some face has a corner with no letter."""
        arrangement = Arrangement(self.figure, keep=self.at)
        closed = [tuple(edge.name for edge in face) for face in arrangement.faces.closed]
        faces = [Region(edges if len(edges) > 1 else (edges[0][0],)) for edges in closed]
        return [] if arrangement.added else faces

    def has(self, points: str) -> bool:
        return set(points) <= self.at.keys()

    def refutes(self, fact: Term) -> bool:
        """Even a rough picture has its points on their lines and circles, and its lines about the right way."""
        if fact.name in _SLANTS and self.has("".join(fact.runs)):
            return abs(self.slant(*fact.runs) - _SLANTS[fact.name]) > _FAR_TURNED
        if fact.name == "Reflection":
            return bool(set(fact.runs[1]) & set(fact.runs[2]))
        if fact.name == "OnCircle" and self.has(fact.runs[0]):
            circles = [circle for circle in self.figure.circles if circle.name == fact.runs[1]]
            gaps = (abs(abs(self.at[p] - each.centre) - each.radius) for each in circles for p in fact.runs[0])
            return max(gaps, default=0) > _FAR_OFF * self.figure.size
        if fact.name not in _ON_A_LINE or not self.has("".join(fact.runs)):
            return False
        at, start, end = (self.at[point] for point in "".join(fact.runs))
        return abs(cross(end - start, at - start)) > _FAR_OFF * self.figure.size * abs(end - start)

    def line_through(self, points: str) -> str | None:
        return next((line for line in self.lines if set(points) <= set(line)), None)

    def is_between(self, a: str, middle: str, b: str) -> bool:
        if line := self.line_through(a + middle + b):
            return (line.index(a) - line.index(middle)) * (line.index(b) - line.index(middle)) < 0
        return self.has(a + middle + b) and len({a, middle, b}) == 3 and self.degrees(a + middle + b) > 90

    def rays(self, vertex: str) -> list[str]:
        """The points of each ray that is drawn from the vertex, outwards."""
        halves = (line.partition(vertex) for line in self.lines if vertex in line)
        return [ray for before, _, after in halves for ray in (before[::-1], after) if ray]

    def length(self, ends: str) -> float:
        return abs(self.at[ends[0]] - self.at[ends[1]])

    def degrees(self, angle: str) -> float:
        a, vertex, b = (self.at[point] for point in angle)
        return abs(math.degrees(cmath.phase((a - vertex) * (b - vertex).conjugate())))

    def slant(self, first: str, second: str | None = None) -> float:
        """The angle between two lines, or between one and the horizontal, in degrees up to 90."""
        other = self.at[second[1]] - self.at[second[0]] if second else 1 + 0j
        turn = abs(math.degrees(cmath.phase((self.at[first[1]] - self.at[first[0]]) * other.conjugate())))
        return min(turn, 180 - turn)

    def area(self, corners: str) -> float:
        """Positive if the corners go counter-clockwise."""
        return sum(cross(self.at[a], self.at[b]) for a, b in pairwise(corners + corners[0])) / 2

    def middle(self, shape: things.Polygon | things.Circle | things.Sector) -> complex:
        """The mean of a polygon's corners, or the centre of a round shape."""
        if isinstance(shape, things.Polygon):
            return sum(self.at[corner] for corner in shape.corners) / len(shape.corners)
        name = shape.arc.circle if isinstance(shape, things.Sector) else shape.name
        return next(each.centre for each in self.figure.circles if each.name == name)

    def overhung_sides(self, corners: str) -> list[str]:
        """Those whose lines run on past both ends, as a wall does."""
        lines = {side: self.line_through(side) for side in things.Polygon(corners).sides}
        return [side for side, line in lines.items() if line and not {line[0], line[-1]} & set(side)]

    def encloses(self, corners: str, point: str) -> bool:
        """Whether the point is inside the convex polygon or on its edge."""
        turn = math.copysign(1, self.area(corners))
        sides = [(self.at[a], self.at[b]) for a, b in pairwise(corners + corners[0])]
        return all(turn * cross(b - a, self.at[point] - a) > -2 * self._tolerance * abs(b - a) for a, b in sides)

    def polygons(self, count: int) -> list[str]:
        """The convex polygons with so many corners whose sides are drawn, counter-clockwise, the largest first."""
        if self._construction:
            return self._construction.polygons(count)
        if count not in self._polygons:
            joined = {point: "".join(self.rays(point)) for point in self.at}
            walks = [a + b for a in sorted(self.at) for b in joined[a] if b > a]
            for _ in range(count - 2):
                longer = (walk + point for walk in walks for point in joined[walk[-1]] if point > walk[0])
                walks = [walk for walk in longer if walk[-1] not in walk[:-1] and self._turns_left(walk[-3:])]
                del walks[_MAX_WALKS:]
            closed = [walk for walk in walks if walk[0] in joined[walk[-1]]]
            convex = [walk for walk in closed if all(self.encloses(walk, corner) for corner in walk)]
            found = [w for w in convex if self._turns_left(w[-2:] + w[0]) and self._turns_left(w[-1] + w[:2])]
            self._polygons[count] = sorted(found, key=self.area, reverse=True)
        return self._polygons[count]

    def _turns_left(self, path: str) -> bool:
        return self.area(path) > 0 and not self.line_through(path)

    def sweep(self, circle: str, ends: str) -> float:
        """The degrees of an arc, counter-clockwise."""
        centre = next(each.centre for each in self.figure.circles if each.name == circle)
        return math.degrees(cmath.phase((self.at[ends[1]] - centre) / (self.at[ends[0]] - centre))) % 360

    def touches(self, ends: str, circle: Circle) -> bool:
        along = self.at[ends[1]] - self.at[ends[0]]
        distance = abs(cross(along, circle.centre - self.at[ends[0]])) / abs(along)
        return abs(distance - circle.radius) < 2 * self._tolerance

    @cached_property
    def with_chords(self) -> Drawing:
        """With the ends of each arc joined, as where a semicircle stands on a side that is not drawn."""
        chords = [Segment(ends) for circle in self.figure.circles for ends in circle.arcs]
        return Drawing(replace(self.figure, segments=[*self.figure.segments, *chords])) if chords else self
