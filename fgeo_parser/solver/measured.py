"""One constructed figure, and what can be read from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations, product

import numpy as np

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.figure import Figure
from fgeo_parser.figure.placing.facts import residuals, violation
from fgeo_parser.figure.placing.implied import segments
from fgeo_parser.figure.placing.least_squares import Array, linearised
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.figure.placing.realise import Realisation
from fgeo_parser.figure.placing.sketch import figure_of
from fgeo_parser.solver import closed_form

# Values this close are one. At a double root, as where three points only just line up, figures differ by nearly this.
SAME = 2e-4
HOLDS = 1e-6  # the violation below which a fact is true of a figure
_NEEDED = 1e-4  # how much a goal moves with a given, over its own size, if it depends on it
_SMALL_DENOMINATOR, _MOST_HALVES = 200, 30


@dataclass(frozen=True)
class Measured:
    """One figure that fits, and what the goal is on it."""

    case: Realisation
    vector: Array
    value: float

    def figure(self, terms: Sequence[Term] = ()) -> Figure:
        return figure_of(self.case.system, self.vector, terms)

    def exact(self, quantity: Argument) -> str | None:
        """The quantity in closed form, if one fits."""
        placement = self.case.precise(self.vector, closed_form.context())
        return closed_form.closed_form(closed_form.context().mpf(value(quantity, placement))) if placement else None

    def rough_exact(self) -> str | None:
        """For an extreme, which is known to ten digits only: the root of a small fraction, and perhaps some halves."""
        mp = closed_form.context()
        for halves in sorted(range(-_MOST_HALVES, _MOST_HALVES + 1), key=abs):
            root = self.value - halves / 2
            square = Fraction(root**2).limit_denominator(4 if halves else _SMALL_DENOMINATOR)
            if is_same(float(square), root**2, 1e-9):
                exact = mp.sign(root) * mp.sqrt(mp.mpf(square.numerator) / square.denominator) + mp.mpf(halves) / 2
                return closed_form.closed_form(exact)
        return None

    def needed(self, quantity: Argument) -> set[Term]:
        """The facts whose errors would move the quantity, and those that have no equation."""
        system, vectors = self.case.system, self.vector[None]
        placement = system.placement(self.vector)
        owners = [fact for fact in system.facts for _ in residuals(fact, placement)]
        slope = linearised(lambda at: (value(quantity, system.placement(at)) + 0 * at[0])[None], vectors)[1][0, 0]
        weights = np.linalg.lstsq(linearised(system.equation_errors, vectors)[1][0].T, slope, rcond=1e-5)[0]
        moving = {
            fact
            for fact, weight in zip(owners, weights, strict=True)
            if abs(weight) > _NEEDED * max(abs(self.value), 1e-3)
        }
        return moving | (set(system.facts) - set(owners)) | set(self.case.chosen)

    def mismatch(self, picture: Figure) -> float:
        """How far it is from the picture, over its size, once it is turned and scaled to match."""
        placed = self._placement.at
        pairs = np.array([(at, placed[name]) for name, at in picture.points.items() if name in placed], complex)
        if len(pairs) < 3:
            return 0.0
        drawn, fitted = (pairs - pairs.mean(axis=0)).T
        likeness = abs(np.vdot(drawn, fitted)) / (np.linalg.norm(drawn) * np.linalg.norm(fitted))
        return float(np.sqrt(max(1 - likeness**2, 0)))

    def set_apart_from(self, others: Sequence[Measured]) -> list[Term]:
        """What makes this figure a case of its own: how it settles each Either, or else where a point lies."""
        if self.case.chosen and all(other.case is not self.case for other in others):
            return list(self.case.chosen)
        here, elsewhere = self._placement, [other._placement for other in others if other.case is self.case]
        for fact in _positions(self.case.system.facts):
            if violation(fact, here) < HOLDS and all(violation(fact, at) > HOLDS for at in elsewhere):
                return [*self.case.chosen, fact]
        return list(self.case.chosen)

    @property
    def _placement(self) -> Placement:
        return self.case.system.placement(self.vector)

    def measure(self, quantity: Argument) -> float:
        return float(value(quantity, self._placement))


def is_same(first: float, second: float, tolerance: float = SAME) -> bool:
    return abs(first - second) <= tolerance * max(abs(first), abs(second), 1e-3)


def _positions(facts: Sequence[Term]) -> Iterator[Term]:
    """The ways in which a school solution tells cases apart, the plainest first."""
    for point, line in (fact.runs for fact in facts if fact.name in ("OnLine", "OnRay")):
        if point not in line:
            yield Term("OnSegment", (point, line))
            yield from (Term("OnExtension", (point, ends)) for ends in (line, line[::-1]))
    for circle in dict.fromkeys(fact.runs[1] for fact in facts if fact.name == "OnCircle"):
        ring = dict.fromkeys(
            "".join(fact.runs[0] for fact in facts if fact.name == "OnCircle" and fact.runs[1] == circle)
        )
        for point, a, b in permutations(reversed(ring), 3):
            yield from (Term(name, (point, circle, b + a)) for name in ("OnMajorArc", "OnMinorArc"))
    for corners in (fact.runs[0] for fact in facts if fact.name == "Polygon" and len(fact.runs[0]) == 3):
        for angle in (Term("Angle", (run,)) for run in rotations(corners)):
            yield from (Term("Less", pair) for pair in ((Expression("90"), angle), (angle, Expression("90"))))
    lines = dict.fromkeys(ends for fact in facts for ends in segments(fact))
    for line, (a, b) in product(lines, combinations(dict.fromkeys("".join(lines)), 2)):
        if a not in line and b not in line:
            yield from (Term(name, (a, b, line)) for name in ("SameSide", "OppositeSides"))
