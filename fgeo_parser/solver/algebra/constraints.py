"""Side conditions, such as x > 0, that choose among roots."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra.numbers import TOLERANCE, Number
from fgeo_parser.solver.algebra.polynomials import Polynomial, unknowns
from fgeo_parser.solver.algebra.unknowns import Unknowns
from fgeo_parser.solver.engine.nodes import Node

_POLYGON_FORMULAS = ("AngleSum", "DiagonalCount", "InteriorAngle", "ExteriorAngle", "RegularArea")
# What each asks of its quantity, or of its first quantity less its second.
CONSTRAINTS: dict[str, Callable[[float], bool]] = {
    "Less": lambda size: size < -TOLERANCE,
    "LessOrEqual": lambda size: size < TOLERANCE,
    "Not": lambda size: abs(size) > TOLERANCE,
    "Integer": lambda size: abs(size - round(size)) < TOLERANCE * max(1, abs(size)),
}


@dataclass(frozen=True)
class Constraint:
    """`given` is None for one that goes without saying."""

    given: Node | None
    top: Polynomial
    bottom: Polynomial
    allows: Callable[[float], bool]

    @property
    def unknowns(self) -> list[int]:
        return unknowns(self.top) + unknowns(self.bottom)

    def is_broken(self, value: Callable[[int], Number | None]) -> bool:
        """Only once all its unknowns have values."""
        values = {unknown: float(size) for unknown in self.unknowns if (size := value(unknown)) is not None}
        if not values.keys() >= set(self.unknowns):
            return False
        top, bottom = (
            sum(float(c) * math.prod(values[unknown] for unknown in monomial) for monomial, c in side.items())
            for side in (self.top, self.bottom)
        )
        return bool(bottom) and not self.allows(top / bottom)


def constraints_of(term: Term, given: Node | None, names: Unknowns) -> Iterator[Constraint]:
    """Those that a given states. With none, those that a formula puts on its number of sides."""

    def constraint(name: str, *sides: Argument) -> Constraint:
        quantity = sides[0] if len(sides) == 1 else Term("Sub", sides)
        return Constraint(given, *names.translator.quotient(quantity), CONSTRAINTS[name])

    first = term.args[0]
    if given:
        yield constraint(term.name, *(first.args if term.name == "Not" and isinstance(first, Term) else term.args))
    elif term.name in _POLYGON_FORMULAS:
        yield constraint("Less", Expression("2"), first)
        yield constraint("Integer", first)
