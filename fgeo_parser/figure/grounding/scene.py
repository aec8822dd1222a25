"""What is known of a problem's figure, and which of its parts a loose name can mean."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, permutations

from fgeo_parser.cdl import Construction, Term
from fgeo_parser.cdl.orientation import Orientation
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.model import Figure

# The sine below which three points count as being in line.
_FLAT = 1e-3


@dataclass
class Scene:
    """Every method that lists meanings puts the likeliest first."""

    construction: Construction
    facts: list[Term] = field(default_factory=list)  # from the picture, and from the text as they are settled
    positions: Mapping[str, complex] = field(default_factory=dict)  # y upwards. The centre of circle O is also "o"
    labels: Mapping[str, str] = field(default_factory=dict)  # such as "1" or "l", to the angle's or line's points
    renamed: Mapping[str, str] = field(default_factory=dict)  # such as "A'", to its letter
    mentioned: Sequence[str] = ()  # the text's runs of points
    named_polygons: Sequence[str] = ()
    named_circles: Sequence[str] = ()
    drawn_arcs: Sequence[str] = ()  # of the circles that are not drawn whole

    @classmethod
    def of(cls, construction_cdl: Iterable[str], figure: Figure | None = None, facts: Iterable[Term] = ()) -> Scene:
        figure = figure or Figure()
        centres = {circle.name.lower(): circle.centre for circle in figure.circles}
        scene = cls(Construction(construction_cdl), list(facts), figure.points | centres, figure.names, figure.renamed)
        scene.drawn_arcs = [circle.name + arc for circle in figure.circles for arc in circle.arcs]
        return scene

    @property
    def drawn(self) -> bool:
        return bool(self.construction.points or self.construction.circles)

    @cached_property
    def _orientation(self) -> Orientation:
        return Orientation(self.construction)

    def turn(self, a: str, b: str, c: str) -> int:
        """1 if triangle abc is counter-clockwise, -1 if it is clockwise, 0 if it is flat or unknown."""
        if not {a, b, c} <= self.positions.keys():
            return self._central_turn(a, b, c) or self._orientation.turn(a, b, c)
        first, second = self.positions[b] - self.positions[a], self.positions[c] - self.positions[a]
        cross, least = (first.conjugate() * second).imag, _FLAT * abs(first * second)
        return (cross > least) - (cross < -least)

    def _central_turn(self, a: str, centre: str, b: str) -> int:
        """Faces do not say which arc of a chord is the minor one. An obtuse inscribed angle has its vertex there."""
        ring = self.construction.circles.get(centre, "")
        for fact in self.facts if a in ring and b in ring and centre not in ring else ():
            match fact:
                case Term("Equal", (Term("MeasureOfAngle", (str(angle),)), Expression(value, ()))) if value.isdigit():
                    if {angle[0], angle[2]} == {a, b} and angle[1] in ring and int(value) != 90:
                        return self._orientation.turn(a, angle[1], b) * (1 if int(value) < 90 else -1)
        return 0

    def winding(self, corners: str) -> int:
        """As `turn`, for any polygon."""
        if self.construction.is_polygon(corners) != self.construction.is_polygon(corners[::-1]):
            return 1 if self.construction.is_polygon(corners) else -1
        total = sum(self.turn(*(corners * 2)[i : i + 3]) for i in range(len(corners)))
        return (total > 0) - (total < 0)

    def uncrossed(self, corners: str) -> str:
        """Four corners in the order that the picture has them. Books write ABCD for the trapezoid ABDC."""
        if len(corners) != 4 or not self.positions.keys() >= set(corners):
            return corners
        a, b, c, d = tuple(corners)
        if self._cross(a + b, c + d):
            return a + c + b + d
        return a + b + d + c if self._cross(b + c, d + a) else corners

    def _cross(self, first: str, second: str) -> bool:
        a, b, c, d = tuple(first + second)
        return self.turn(a, b, c) * self.turn(a, b, d) < 0 and self.turn(c, d, a) * self.turn(c, d, b) < 0

    def counter_clockwise(self, corners: str) -> str:
        return corners[0] + corners[:0:-1] if self.winding(corners) < 0 else corners

    def oriented(self, angle: str) -> str:
        return angle[::-1] if self.turn(*angle) < 0 else angle

    def segments_along(self, line: str) -> list[str]:
        """The segments of the same line, in both directions."""
        pairs = ("".join(pair) for pair in permutations(self.construction.line(*line), 2))
        return sorted(pairs, key=lambda pair: (-len(set(pair) & set(line)), pair[0] != line[0], pair[1] != line[1]))

    def meet_squarely(self, first: str, second: str) -> bool:
        """Whether a fact says that the two lines are perpendicular."""

        def whole(lines: Iterable[str]) -> set[frozenset[str]]:
            return {frozenset(self.construction.line(*line)) for line in lines}

        return any(whole(lines) == whole((first, second)) for fact in self.facts for lines in _square_lines(fact))

    def angles_at(self, vertex: str) -> list[str]:
        """The meanings of "∠B"."""
        in_polygons = [
            corners[i - 1] + vertex + (corners * 2)[i + 1]
            for corners in self.named_polygons
            if (i := corners.find(vertex)) >= 0
        ]
        rays = self.construction.rays(vertex)
        if not rays:
            pairs = combinations(self._neighbours_in_text(vertex), 2)
            return list({frozenset(a): a for a in in_polygons or [a + vertex + b for a, b in pairs]}.values())
        pairs_of_rays = [(a, b) for a, b in combinations(rays, 2) if not self.construction.between(a[0], vertex, b[0])]

        def likelihood(pair: tuple[str, str]) -> tuple[int, ...]:
            in_polygon = [any(a in p and b in q for p, q in (pair, pair[::-1])) for a, _, b in map(tuple, in_polygons)]
            first, _, last = self.oriented(pair[0][0] + vertex + pair[1][0])
            inside = sum(self.is_inside(ray[0], first + vertex + last) for ray in rays)
            return (*in_polygon, -sum(map(self._looks_auxiliary, (vertex + pair[0], vertex + pair[1]))), inside)

        ranked = sorted(pairs_of_rays, key=likelihood, reverse=True)
        if ranked and sum(likelihood(ranked[0])[:-2]) == len(in_polygons) > 0:
            ranked = ranked[:1]  # the corner of the polygon that the text is about
        return [self.oriented(self._arm(a, in_polygons) + vertex + self._arm(b, in_polygons)) for a, b in ranked]

    def is_inside(self, point: str, angle: str) -> bool:
        return self.turn(angle[0], angle[1], point) > 0 and self.turn(point, angle[1], angle[2]) > 0

    def polygons(self, corners: int) -> list[str]:
        """The meanings of "the triangle"."""
        named = {frozenset(name): name for name in self.named_polygons[::-1] if len(name) == corners}
        if named:
            return [self.counter_clockwise(name) for name in list(named.values())[::-1]]
        drawn = sorted(self.construction.polygons(corners), key=self._points_on_sides, reverse=True)
        return [name for name in drawn if self._points_on_sides(name) == self._points_on_sides(drawn[0])]

    def circles(self, name: str | None) -> list[str]:
        """The meanings of "⊙O", or of "the circle"."""
        known = list(self.construction.circles or dict.fromkeys(self.named_circles))
        if name is None:
            return sorted(known, key=lambda circle: circle not in self.named_circles)
        if name in known:
            return [name]
        centred = [fact.runs[1] for fact in self.facts if fact.name == "IsCentreOfCircle" and fact.runs[0] == name]
        # Texts say "circle O" out of habit, even where the one circle has another letter.
        by_habit = name == "O" and not any("O" in run for run in self.mentioned if len(run) > 1)
        return centred or (known if len(known) == 1 and (self.drawn or by_habit) else [name])

    def arcs(self, name: str) -> list[str]:
        """The meanings of "arc AB", "arc ACB" and "sector AOB". CDL's own "OAB" is kept."""
        rings = self.construction.circles
        if len(name) == 3 and name[0] in self.circles(None) and name[0] not in rings.get(name[0], ""):
            return [name]
        if len(name) == 3 and name[1] in self.circles(None) and name[1] not in rings.get(name[1], ""):
            return self.minor_arcs(name[1], name[0], name[2])
        circles = [circle for circle, ring in rings.items() if set(name) <= set(ring)]
        if len(name) == 2:
            return [arc for circle in circles or self.circles(None) for arc in self.minor_arcs(circle, *name)]
        start, end = (name[0], name[-1]) if self.turn(name[0], name[1], name[-1]) >= 0 else (name[-1], name[0])
        return [circle + start + end for circle in circles] or [name]

    def minor_arcs(self, circle: str, a: str, b: str) -> list[str]:
        """Both arcs, where the figure cannot say which is the smaller, or they are semicircles."""
        arcs = [circle + a + b, circle + b + a]
        if len(drawn := [arc for arc in arcs if arc in self.drawn_arcs]) == 1:
            return drawn
        centre = circle.lower() if circle.lower() in self.positions else circle
        if not self.construction.between(a, circle, b) and (turn := self.turn(centre, a, b)):
            return [circle + (a + b)[::turn]]
        ring = self.construction.circles.get(circle, "")
        steps = (ring.find(b) - ring.find(a)) % len(ring) if a in ring and b in ring else 0
        return arcs[::-1] if 2 * steps > len(ring) else arcs

    def _neighbours_in_text(self, vertex: str) -> list[str]:
        runs = [run for run in self.mentioned if vertex in run and len(run) <= 3]
        beside = (run[j] for run in runs for j in range(len(run)) if abs(j - run.index(vertex)) == 1)
        return list(dict.fromkeys(beside))

    def _looks_auxiliary(self, ray: str) -> bool:
        """A radius that the text never mentions was probably drawn for the proof."""
        spoken = any(a + b in run or b + a in run for a, b in combinations(ray, 2) for run in self.mentioned)
        return not spoken and any(point in self.construction.circles for point in ray[1:])

    @staticmethod
    def _arm(ray: str, angles: list[str]) -> str:
        return next((point for point in ray if any(point in angle for angle in angles)), ray[-1])

    def _points_on_sides(self, corners: str) -> int:
        return sum(len(self.construction.span(a, b)) for a, b in zip(corners, corners[1:] + corners[0], strict=True))


def _square_lines(fact: Term) -> list[tuple[str, ...]]:
    match fact:
        case Term("PerpendicularBetweenLine" | "Perpendicular" | "IsPerpendicularBisectorOfLine", _):
            return [fact.runs]
        case Term("Equal", (Term("MeasureOfAngle" | "Angle", (str(angle),)), Expression("90", ()))):
            return [(angle[:2], angle[1:])]
        case Term("IsAltitudeOfTriangle" | "IsAltitudeOfQuadrilateral", (str(line), str(corners))):
            return [(line, corners[1:3])]
    return []
