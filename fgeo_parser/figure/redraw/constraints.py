"""A construction as a least-squares problem, within the unit disc.

Lines, circles and facts are equations. The order of points, the sense of faces and the room between things are
distances that should be positive. A face is kept simple and counter-clockwise through a node of its own, which must
lie to the left of all its edges. An arc counts there as two edges, through its middle.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.construction import Edge
from fgeo_parser.figure.placing.facts import residuals
from fgeo_parser.figure.placing.least_squares import Array, Errors, minimise
from fgeo_parser.figure.placing.unknowns import Unknowns
from fgeo_parser.figure.plane import cross, dot, segment_distance, unit
from fgeo_parser.figure.redraw.target import Target

# A distance is pushed hard up to the first, and gently up to the second.
_NEEDED, _WANTED = 0.1, 0.55
_EQUATION_WEIGHT = 4.0
_NEAR, _SETTLED = 0.5, 1e-10  # the largest error from which a figure is settled, and at which it is


class Constraints:
    """The extra unknowns are the logarithm of the scale, and the facts' variables."""

    def __init__(self, target: Target, faces: Sequence[list[Edge]], apart: bool) -> None:
        """With `apart`, parts that share no point are kept side by side."""
        self.target, construction = target, target.construction
        self.variables = sorted({name for fact in target.facts for name in fact.variables})
        arcs = sorted({arc for face in faces for _, _, arc in face if arc})
        outlines = [[name for tail, _, arc in face for name in (tail, arc) if name] for face in faces]
        kernels = [outline for outline in outlines if len(outline) > 3]
        self.unknowns = known = Unknowns(construction, target.centres, len(kernels), 1 + len(self.variables))
        self._arcs = known.ring_columns((arc[0], arc[1]) for arc in arcs), known.columns((arc[2] for arc in arcs), 1)[0]
        node = known.index | {arc: known.node_count + place for place, arc in enumerate(arcs)}
        self._kernels = [[node[name] for name in outline] for outline in kernels]
        triangles = [outline for outline in outlines if len(outline) == 3 and max(map(len, outline)) == 1]
        turns = [[node[t[i - 2]], node[t[i - 1]], node[t[i]]] for t in triangles for i in range(3)]
        for place, outline in enumerate(self._kernels):
            turns += [[a, b, known.first_spare + place] for a, b in pairwise(outline + outline[:1])]
        angles = [angle for angle in construction.open_angles if angle[2] not in construction.line(*angle[:2])]
        corners = [*angles, *(angle[1:] + angle[0] for angle in angles)]
        corners += [
            ring[i] + ring[j] + ring[k] for ring in construction.circles.values() for i, k, j in _ring_turns(len(ring))
        ]
        self._turns = np.hstack([np.array(turns, int).reshape(-1, 3).T, known.columns(corners, 3)])
        self._steps = known.columns((r[0] + r[-1] + a + b for r in construction.collinear for a, b in pairwise(r)), 4)
        sides = _sides(target, faces)
        self._sides, self._signs = known.ring_columns(sides), np.array([*sides.values()])[:, None]
        edges = [pair for run in target.lines for a, b in pairwise(run) for pair in ((a, b), (b, a))]
        leaving = [
            (c.lower(), a, b)
            for c, ring in construction.circles.items()
            for a, b in edges
            if a in ring and sides.get((c, b)) == 1
        ]
        self._leaving = known.columns(leaving, 3)
        self._pairs = known.columns(combinations(known.points, 2), 2)
        self._off_line = known.columns(
            (p + run[0] + run[-1] for run in target.lines for p in known.points if p not in run), 3
        )
        off_ring = [(c, p) for c, ring in construction.circles.items() for p in known.points if p not in ring]
        self._off_ring = known.ring_columns(pair for pair in off_ring if pair not in sides)
        self._parts = [known.columns(part, 1)[0] for part in _parts(target) if apart]
        self._centres = known.columns((circle.lower() for circle in known.circles), 1)[0]

    def start(self, rng: np.random.Generator, hints: dict[str, complex]) -> Array:
        """At random, but with each circle's points in order on it, and hinted points where they are hinted."""
        known = self.unknowns
        nodes = 0.45 * (rng.normal(size=known.node_count) + 1j * rng.normal(size=known.node_count))
        radii = np.full(len(known.circles), 0.8 / max(len(known.circles), 1) ** 0.5)
        for radius, name in zip(radii, known.circles, strict=True):
            ring, centre = self.target.construction.circles[name], known.index[name.lower()]
            nodes[centre] *= len(known.circles) > 1
            places = [known.index[point] for point in ring]
            nodes[places] = nodes[centre] + radius * np.exp(1j * np.sort(rng.uniform(0, 2 * np.pi, len(ring))))
        for name in hints.keys() & known.index.keys():
            nodes[known.index[name]] = hints[name]
        for place, name in enumerate(known.circles):
            if hints and (ring := self.target.construction.circles[name]):
                radii[place] = np.mean([abs(nodes[known.index[p]] - nodes[known.index[name.lower()]]) for p in ring])
        with_arcs = self._with_arc_middles(nodes, radii)
        nodes[known.first_spare :] = [with_arcs[outline].mean() for outline in self._kernels]
        return np.concatenate([nodes.real, nodes.imag, radii, [2.0], np.full(len(self.variables), 7.0)])

    def fact_errors(self, vectors: Array, facts: Sequence[Term]) -> list[Array]:
        nodes, radii, extra = self.unknowns.split(vectors)
        placement = self.unknowns.placement(nodes, radii)
        placement.scale, placement.variables = np.exp(extra[0]), dict(zip(self.variables, extra[1:], strict=True))
        return [error + 0 * extra[0] for fact in facts for error in residuals(fact, placement)]

    def fit_numbers(self, vector: Array, facts: Sequence[Term]) -> Array:
        """Moves only the scale and the variables."""
        fixed = vector[: -1 - len(self.variables), None]

        def errors(numbers: Array) -> Array:
            vectors = np.vstack([np.repeat(fixed, numbers.shape[1], axis=1), numbers])
            return np.vstack([1e-4 * numbers, *self.fact_errors(vectors, facts)])

        return np.concatenate([fixed[:, 0], _minimise(errors, vector[len(fixed) :], 15)])

    def relax(self, vector: Array, facts: Sequence[Term], weight: float, spaced: bool) -> Array:
        """Until `spaced`, points may pass through each other and through lines."""

        def errors(vectors: Array) -> Array:
            nodes, radii, _ = self.unknowns.split(vectors)
            distances = np.vstack([*self._order(nodes, radii), *(self._room(nodes, radii) if spaced else ())])
            centre, start, end = nodes[self._leaving]
            beyond = [abs(nodes) - 1, abs(nodes[self._centres]) + radii - 1.1, 0.25 - radii]
            beyond.append(-dot(unit(end - start), unit(start - centre)))
            return np.vstack(
                [
                    _EQUATION_WEIGHT * np.vstack(self.unknowns.incidence_errors(nodes, radii)),
                    *(weight * error for error in self.fact_errors(vectors, facts)),
                    2 * np.maximum(_NEEDED - distances, 0) + 0.3 * np.maximum(_WANTED - distances, 0) ** 2,
                    np.maximum(np.vstack(beyond), 0),
                    1e-3 * (vectors - vector[:, None]),
                ]
            )

        return _minimise(errors, vector, 25)

    def settle(self, vector: Array, facts: Sequence[Term]) -> Array | None:
        """The nearest placement where the equations hold exactly."""

        def errors(vectors: Array) -> Array:
            incidences = self.unknowns.incidence_errors(*self.unknowns.split(vectors)[:2])
            return np.vstack([*incidences, *self.fact_errors(vectors, facts)])

        if not abs(errors(vector[:, None])).max(initial=0) < _NEAR:
            return None
        [settled], [error] = minimise(errors, vector[None], 12, damping=1e-8)
        return settled if error < _SETTLED else None

    def _with_arc_middles(self, nodes: Array, radii: Array) -> Array:
        (circle, centre, start), end = self._arcs
        return np.concatenate([nodes, nodes[centre] - 1j * radii[circle] * unit(nodes[end] - nodes[start])])

    def _order(self, nodes: Array, radii: Array) -> Iterator[Array]:
        a, b, c = self._with_arc_middles(nodes, radii)[self._turns]
        yield cross(b - a, c - a) / (abs(b - a) + 0.05)
        start, end, a, b = nodes[self._steps]
        yield dot(unit(end - start), b - a) / 1.5
        for first, second in combinations([nodes[part] for part in self._parts], 2):
            across = unit(second.mean(axis=0) - first.mean(axis=0))
            yield dot(across, second[:, None] - first).reshape(-1, nodes.shape[1]) / 2
        circle, centre, point = self._sides
        yield self._signs * (abs(nodes[point] - nodes[centre]) - radii[circle])

    def _room(self, nodes: Array, radii: Array) -> Iterator[Array]:
        yield abs(nodes[self._pairs[0]] - nodes[self._pairs[1]]) / 1.5
        yield segment_distance(*nodes[self._off_line])
        circle, centre, point = self._off_ring
        yield abs(abs(nodes[point] - nodes[centre]) - radii[circle])


def _minimise(errors: Errors, vector: Array, steps: int) -> Array:
    return minimise(errors, vector[None], steps, damping=0.1, stall=2e-3)[0][0]


def _ring_turns(count: int) -> list[tuple[int, int, int]]:
    """Positions on a circle: a point, any point beyond the next, and the next."""
    return [(i, k, (i + 1) % count) for i in range(count) for k in range(count) if k not in (i, (i + 1) % count)]


def _sides(target: Target, faces: Sequence[list[Edge]]) -> dict[tuple[str, str], int]:
    """For a circle and a point: -1 if the point must be inside it, 1 if outside."""
    sides: dict[tuple[str, str], int] = {}
    for circle, ring in target.construction.circles.items():
        found: dict[str, int] = {}
        for face in faces:
            for tail, _, arc in face:
                if arc[:1] == circle:
                    found |= {corner: -1 if arc[1] == tail else 1 for corner, _, _ in face if corner not in ring}
        for run in target.lines:
            if len(cuts := [place for place, point in enumerate(run) if point in ring]) == 2:
                found |= {p: -1 if cuts[0] < i < cuts[1] else 1 for i, p in enumerate(run) if i not in cuts}
        sides |= {(circle, point): side for point, side in found.items() if point != target.centres.get(circle)}
    return sides


def _parts(target: Target) -> list[list[str]]:
    """The connected parts of a figure that has no circle."""
    parts: list[set[str]] = []
    for run in target.lines if not target.construction.circles else ():
        touched = [part for part in parts if part & set(run)]
        parts = [part for part in parts if part not in touched] + [set(run).union(*touched)]
    return [sorted(part) for part in parts]
