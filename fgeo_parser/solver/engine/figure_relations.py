"""What the construction shows, as rows of letters for theorems to match: above all, which side things are on."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, permutations

from fgeo_parser.cdl import Construction
from fgeo_parser.cdl.orientation import Orientation
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.statements import walk_edges
from fgeo_parser.solver.engine.clock import Clock

_CLEAR_TURN = 0.05  # the sine of an angle that a picture surely shows on its true side of a straight one


class TimedConstruction(Construction):
    def __init__(self, statements: Iterable[str], clock: Clock) -> None:
        super().__init__(statements)
        self.clock = clock
        self.vouched: set[str] = set()  # polygons that a statement names, though no faces make them up

    def is_polygon(self, corners: str) -> bool:
        self.clock.check()
        return corners in self.vouched or super().is_polygon(corners)


class FigureRelations(Orientation):
    """Unlike its base it does not take faces to be convex, since a proof must not rest on a guess."""

    def __init__(self, construction: TimedConstruction, positions: Mapping[str, complex]) -> None:
        """`positions` may be rough, or empty. The centre of circle O is at "o"."""
        self._positions = positions
        self._construction = self.construction = construction
        self._turns = {}
        self._clock = construction.clock
        self.points = sorted(construction.points)
        self.lines = [a + b for a, b in permutations(self.points, 2) if construction.has_line(a, b)]
        # A ray is named by its farthest point.
        self._ends = {line: construction.ray(*line)[-1] for line in self.lines}
        self._rays = {v: sorted({end for line, end in self._ends.items() if line[0] == v}) for v in self.points}
        self.centres: dict[str, str] = {}  # by circle
        self.corners: set[str] = set()  # of faces
        self._following = self._fans_of_faces()
        self.named_polygons: list[str] = []  # that a statement vouches for, though no faces make them up
        rings = ["".join(triple) for ring in construction.circles.values() for triple in combinations(ring, 3)]
        self.learn([*construction.polygons(3), *rings])

    def same_angle(self, angle: str) -> str:
        a, v, b = angle
        return self._ends.get(v + a, a) + v + self._ends.get(v + b, b)

    def is_convex(self, angle: str) -> bool:
        return self._turns.get(angle, 0) > 0

    def is_reflex(self, angle: str) -> bool:
        return self._turns.get(angle, 0) < 0

    def learn(self, convex: Iterable[str]) -> None:
        """Takes these angles to be under 180°, where nothing known says otherwise, and every part of one too."""
        while True:
            for angle in convex:
                self._clock.check()
                self._learn(angle)
            convex = [angle for angle in self._parts() if angle not in self._turns]
            known = len(self._turns)
            for angle in convex:
                self._learn(angle)
            if len(self._turns) == known:
                return

    def learn_from_positions(self) -> None:
        """Where the construction is silent, the picture shows on which side of a line a point is."""
        placed = [point for point in self.points if point in self._positions]
        triples = ("".join(triple) for triple in combinations(placed, 3))
        sides = ((triple, self._side(triple)) for triple in triples if triple not in self._turns)
        self.learn([triple if side > 0 else triple[::-1] for triple, side in sides if side])

    def centre_side(self, circle: str, chord: str) -> int:
        """1 if the arc from the chord's first end to its second is the minor one, -1 if not, and 0 if unclear."""
        return self._side(circle.lower() + chord) if self._positions.keys() >= {circle.lower(), *chord} else 0

    def goes_round(self, corners: str) -> bool:
        """Counter-clockwise."""
        return corners in self.named_polygons or self.construction.is_polygon(corners)

    def winding(self, edges: Sequence[str]) -> int:
        """1 if the edges of a shape go counter-clockwise, -1 if clockwise, and 0 if nothing shows it."""
        steps = walk_edges(tuple(edges)) or []
        at = self._positions
        if not at.keys() >= {p for edge in edges for p in edge[-2:] + edge[:-2].lower()}:
            return self._winding_by_faces(edges, steps)
        twice = 0.0
        for edge, (tail, head) in zip(edges, steps, strict=True):
            twice += (at[tail].conjugate() * at[head]).imag
            if len(edge) == 3:
                start, end = (at[point] - at[edge[0].lower()] for point in edge[1:])
                turn = cmath.phase(end / start) % math.tau or math.tau
                twice += abs(start) ** 2 * (turn - math.sin(turn)) * (1 if tail == edge[1] else -1)
        return 1 if twice > 0 else -1

    def _winding_by_faces(self, edges: Sequence[str], steps: list[tuple[str, str]]) -> int:
        if [len(edge) for edge in edges] == [2, 2, 2]:
            return self.turn(*(tail for tail, _ in steps))
        walk = {
            (a, b, edge if edge[2:] else "")
            for edge, ends in zip(edges, steps, strict=False)
            for a, b in pairwise(ends if edge[2:] else self.construction.span(*ends))
        }
        faces = [set(face) for face in self.construction.faces]
        return 1 if walk in faces else -1 if {(b, a, arc) for a, b, arc in walk} in faces else 0

    def _side(self, triple: str) -> int:
        a, b, c = (self._positions[point] for point in triple)
        shortest, middle, longest = sorted((abs(a - b), abs(b - c), abs(c - a)))
        twice = ((b - a).conjugate() * (c - a)).imag
        if abs(twice) <= _CLEAR_TURN * max(shortest, longest / 5) * middle:
            return 0
        return 1 if twice > 0 else -1

    def wedges(self, angle: str) -> int | None:
        """How many face corners the angle is made of, if faces fill it."""
        a, v, b = self.same_angle(angle)
        fan = self._following[v].get(a, [])
        return fan.index(b) if b in fan else None

    def rows(self, relation: str) -> list[str]:
        """The usual rows of a relation of the figure."""
        construction = self.construction
        match relation:
            case "Line":
                return self.lines
            case "Between":
                triples = ("".join(t) for line in construction.collinear for t in combinations(line, 3))
                return [row for triple in triples for row in (triple, triple[::-1])]
            case "Angle":
                return [angle for angle in self._angles() if not self.is_reflex(angle)]
            case "Convex":
                ends = self._ends
                return [a for a, turn in self._turns.items() if turn > 0 and a[:2] in ends and a[1:] in ends]
            case "Wedge":
                wide = {a + v + b for v, a, _, b in self._inside()}
                return [angle for angle in self._angles() if self.is_convex(angle) and angle not in wide]
            case "Inside":
                return [v + a + p + b for v, a, p, b in self._inside() if self.is_convex(a + v + b)]
            case "Triangle" | "Quadrilateral":
                size = 3 if relation == "Triangle" else 4
                polygons = construction.polygons(size) + [p for p in self.named_polygons if len(p) == size]
                return [row for polygon in polygons for row in rotations(polygon)]
            case "ShortArcs":
                return list(self._short_arcs())
        size = int(relation.removeprefix("Ring"))
        subsets = [(o, "".join(s)) for o, ring in construction.circles.items() for s in combinations(ring, size)]
        return [circle + row for circle, subset in subsets for row in rotations(subset) or [""]]

    def wide_angles(self) -> dict[str, list[str]]:
        """Rows with angles of 180° and more, which few proofs need."""
        return {"Angle": list(self._angles()), "Inside": ["".join(row) for row in self._inside()]}

    def loose_triangles(self) -> dict[str, list[str]]:
        """Triangles that faces do not fill. FormalGeo knows nothing of them."""
        return {"Triangle": [angle for angle in self.rows("Convex") if angle[0] + angle[2] in self._ends]}

    def with_sides(self, convex: list[str]) -> dict[str, list[str]]:
        """Rows that follow once the sizes of some angles have shown which side things are on."""
        if all(angle in self._turns for angle in convex):
            return {}
        self.learn(convex)
        return {"Convex": self.rows("Convex"), **self.wide_angles()}

    def _angles(self) -> Iterator[str]:
        return (a + v + b for v, rays in self._rays.items() for a, b in permutations(rays, 2))

    def _at_most_flat(self, a: str, v: str, b: str) -> bool:
        return self.is_convex(a + v + b) or self.construction.between(a, v, b)

    def _fans_of_faces(self) -> dict[str, dict[str, list[str]]]:
        """For each vertex and ray, the rays that follow it clockwise without a gap. An arc counts as a ray."""
        following: dict[str, dict[str, str]] = defaultdict(dict)
        for face in self.construction.faces:
            for (a, v, arriving), (_, b, leaving) in zip(face, face[1:] + face[:1], strict=True):
                following[v].setdefault(arriving or self._ends[v + a], leaving or self._ends[v + b])
                if not arriving and not leaving:
                    self.corners.add(self.same_angle(a + v + b))
        for a, v, b in map(self.same_angle, self.construction.open_angles):
            following[v].setdefault(a, b)
        fans: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for v, successors in following.items():
            for ray in successors:
                fan = fans[v][ray] = [ray]
                while fan[-1] in successors and successors[fan[-1]] not in fan:
                    fan.append(successors[fan[-1]])
        return fans

    def _straight_fans(self, vertex: str) -> list[list[str]]:
        return [
            [ray for ray in fan if len(ray) == 1] for first, fan in self._following[vertex].items() if len(first) == 1
        ]

    def _parts(self) -> Iterator[str]:
        for v in self.points:
            for a, *rest in self._straight_fans(v):
                for place, b in enumerate(rest):
                    if place and self._at_most_flat(a, v, b):
                        yield from (part for p in rest[:place] for part in (a + v + p, p + v + b))

    def _inside(self) -> Iterator[tuple[str, str, str, str]]:
        """Three rays are in clockwise order exactly when two of the angles between them are at most flat."""
        for v, rays in self._rays.items():
            self._clock.check()
            in_fans = {(fan[0], *pair) for fan in self._straight_fans(v) for pair in combinations(fan[1:], 2)}
            for first, second, third in combinations(rays, 3):
                orders = [(first, second, third), (first, third, second)]
                cycles = [[order[n:] + order[:n] for n in range(3)] for order in orders]
                sure = [cycle for cycle in cycles if sum(self._at_most_flat(a, v, p) for a, p, _ in cycle) > 1]
                for cycle in (sure or [cycle for cycle in cycles if in_fans.intersection(cycle)])[:1]:
                    yield from ((v, a, p, b) for a, p, b in cycle)

    def _short_arcs(self) -> Iterator[str]:
        """Pairs of arcs with drawn chords that are both minor, or else do not overlap and leave a gap."""
        for circle, ring in self.construction.circles.items():
            arcs = {a + b: set(walk[: walk.index(b)]) for walk in rotations(ring) for a in walk[0] for b in walk[1:]}
            chords = [arc for arc in arcs if arc in self._ends]
            minor = {
                a + b for a, b in chords if circle in self.centres and self.is_convex(b + self.centres[circle] + a)
            }
            for first, second in permutations(chords, 2):
                self._clock.check()
                if {first, second} <= minor or (not arcs[first] & arcs[second] and first != second[::-1]):
                    yield circle + first + second
