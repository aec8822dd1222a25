"""A set of givens as equations and inequalities in one vector."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.placing.facts import LEAST_MARGIN, margins, residuals, violation
from fgeo_parser.figure.placing.implied import points_and_circles, segments
from fgeo_parser.figure.placing.least_squares import Array
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.placement import Arithmetic, Placement

# While a figure takes shape, margins and the gaps between points are pushed up to these. Gaps are over its size.
_ROOMY_MARGIN, _ROOMY_GAP, _ROOM_WEIGHT = 0.15, 0.15, 0.5
_LEAST_GAP, _OPEN = 2e-5, 0.02
# Beyond these natural logarithms, a size or a variable has run away, and its errors are small only beside it.
_LEAST_LOG, _MOST_LOG = -12.0, 19.0
_WHOLE = 1e-6


class System:
    """The vector holds the nodes' x and y, the radii's logarithms, the scale's logarithm, and asinh of each variable.

    The nodes are the points, and the centres that are no points. `mentions` are terms, such as goals, whose letters
    need a place although they say nothing.
    """

    def __init__(self, facts: Sequence[Term], mentions: Sequence[Term] = (), pi: Expression | None = None) -> None:
        self.facts, self.pi = list(facts), pi
        self.points, self.circles = points_and_circles([*facts, *mentions])
        self.variables = sorted({name for term in (*facts, *mentions) for name in term.variables})
        centres = {fact.runs[1]: fact.runs[0] for fact in facts if fact.name == "IsCentreOfCircle"}
        nodes = self.points + [circle.lower() for circle in self.circles if circle not in centres]
        self.index = {name: place for place, name in enumerate(nodes)}
        self.index |= {circle.lower(): self.index[point] for circle, point in centres.items()}
        self.node_count = len(nodes)
        self.scale_place = 2 * len(nodes) + len(self.circles)
        self.size = self.scale_place + 1 + len(self.variables)
        self._pairs = self._columns(["".join(pair) for pair in combinations(self.points, 2)])
        self._joined = self._columns([ends for term in (*facts, *mentions) for ends in segments(term)])

    def nodes(self, vectors: Array) -> Array:
        return vectors[: self.node_count] + 1j * vectors[self.node_count : 2 * self.node_count]

    def placement(self, vectors: Array, context: Any = None) -> Placement:
        """Of one vector, or of vectors in columns. With an mpmath `context`, of one vector of its numbers."""
        exp, sinh = (np.frompyfunc(f, 1, 1) for f in (context.exp, context.sinh)) if context else (np.exp, np.sinh)
        nodes, sizes = self.nodes(vectors), exp(vectors[2 * self.node_count : self.scale_place + 1])
        placement = Placement(
            {name: nodes[place] for name, place in self.index.items()},
            dict(zip(self.circles, sizes, strict=False)),
            dict(zip(self.variables, sinh(vectors[self.scale_place + 1 :]), strict=True)),
            sizes[-1],
            arithmetic=Arithmetic.precise(context) if context else Arithmetic(),
        )
        return replace(placement, stated_pi=value(self.pi, placement)) if self.pi else placement

    def equations(self, placement: Placement) -> list[Any]:
        return [error for fact in self.facts for error in residuals(fact, placement)]

    def equation_errors(self, vectors: Array) -> Array:
        return _stacked(self.equations(self.placement(vectors)), vectors)

    def exact_errors(self, vectors: Array) -> Array:
        """All zero on a figure that fits."""
        placement = self.placement(vectors)
        shortfalls = np.maximum(LEAST_MARGIN - self._margins(placement, vectors), 0)
        return np.vstack([_stacked(self.equations(placement), vectors), shortfalls])

    def roomy_errors(self, vectors: Array) -> Array:
        """These also keep the figure open, so that it does not settle on a flat or collapsed answer."""
        placement = self.placement(vectors)
        shortfalls = [_ROOMY_MARGIN - self._margins(placement, vectors), _ROOMY_GAP - self._gaps(self._pairs, vectors)]
        return np.vstack(
            [_stacked(self.equations(placement), vectors), _ROOM_WEIGHT * np.maximum(np.vstack(shortfalls), 0)]
        )

    def are_proper(self, vectors: Array, may_coincide: bool) -> Array:
        """For vectors in columns whose errors are zero. With `may_coincide`, only a segment's ends must differ."""
        gaps = self._gaps(self._joined if may_coincide else self._pairs, vectors)
        sizes, variables = vectors[2 * self.node_count : self.scale_place + 1], vectors[self.scale_place + 1 :]
        checks = [gaps > _LEAST_GAP, sizes > _LEAST_LOG, sizes < _MOST_LOG, abs(variables) < _MOST_LOG]
        return np.vstack(checks).all(axis=0)

    def are_open(self, vectors: Array) -> Array:
        """Whether no segment or corner is close to collapsing. A collapsed figure nearly fits any givens."""
        placement = self.placement(vectors)
        strict = [fact for fact in self.facts if fact.name in ("Polygon", "Shape", "Collinear", "Cocircular")]
        room = _stacked([margin for fact in strict for margin in margins(fact, placement)], vectors)
        return (np.vstack([self._gaps(self._joined, vectors), room]) > _OPEN).all(axis=0)

    def are_whole(self, vectors: Array) -> Array:
        """Whether all that should be a whole number is one."""
        placement = self.placement(vectors)
        errors = [violation(fact, placement) for fact in self.facts if fact.name == "Integer"]
        return (_stacked(errors, vectors) < _WHOLE).all(axis=0)

    def _margins(self, placement: Placement, vectors: Array) -> Array:
        return _stacked([margin for fact in self.facts for margin in margins(fact, placement)], vectors)

    def _gaps(self, pairs: Array, vectors: Array) -> Array:
        if not pairs.size:
            return vectors[:0]
        nodes = self.nodes(vectors)  # with the centres, or two points alone would always be far apart
        spread = np.sqrt((abs(nodes - nodes.mean(axis=0)) ** 2).mean(axis=0))
        return abs(nodes[pairs[0]] - nodes[pairs[1]]) / spread

    def _columns(self, pairs: Sequence[str]) -> Array:
        return np.array([[self.index[name] for name in pair] for pair in dict.fromkeys(pairs)], int).reshape(-1, 2).T


def _stacked(rows: Sequence[Any], vectors: Array) -> Array:
    """A row that depends on no unknown is a plain number."""
    table = np.empty((len(rows), *vectors.shape[1:]))
    for place, row in enumerate(rows):
        table[place] = row
    return table
