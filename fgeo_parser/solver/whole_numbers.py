"""Cases for a quantity that may move, but only from one whole number to another."""

from collections.abc import Callable, Sequence

import numpy as np

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.realise import Realisation
from fgeo_parser.solver.impossible import too_short_a_way

MAX_WHOLE_NUMBERS = 30  # that are tried
_MISSES = 2  # in a row, after which the range has ended

Placer = Callable[[Sequence[Term]], list[Realisation] | None]


def whole_cases(givens: Sequence[Term], cases: Sequence[Realisation], place: Placer) -> list[Realisation] | None:
    """One for each whole number that fits, outwards from the figures in `cases`. None if the range has no end."""
    ranges = {fact: _range(fact, cases) for fact in givens if fact.name == "Integer"}
    moving = [fact for fact, (low, high) in ranges.items() if not np.isclose(low, high)]
    if len(moving) != 1:
        return None
    [fact] = moving
    low, high = ranges[fact]
    if not high - low < MAX_WHOLE_NUMBERS:
        return None
    found, tried = [], 0
    for number, step in ((int(np.ceil(low)), 1), (int(np.ceil(low)) - 1, -1)):
        misses = 0
        while misses < _MISSES or low <= number <= high:
            facts = [*givens, Term("Equal", (fact.args[0], Expression(str(number))))]
            placed = [] if too_short_a_way(facts) else place(facts)
            if placed is None or (tried := tried + 1) > MAX_WHOLE_NUMBERS:
                return None
            fitting = [case for case in placed if len(case.vectors)]
            found += fitting
            number, misses = number + step, 0 if fitting else misses + 1
    return found


def _range(fact: Term, cases: Sequence[Realisation]) -> tuple[float, float]:
    numbers = np.hstack([value(fact.args[0], case.placement) for case in cases if len(case.vectors)])
    return float(numbers.min()), float(numbers.max())
