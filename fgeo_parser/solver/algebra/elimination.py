"""Non-linear systems: combines equations two at a time, the simplest first, until one can be solved by itself."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from fgeo_parser.solver.algebra import polynomials
from fgeo_parser.solver.algebra.numbers import Number, divide
from fgeo_parser.solver.algebra.polynomials import (
    Monomial,
    Polynomial,
    add_to,
    approximate,
    cancel,
    fingerprint,
    multiply,
)

_MAX_COMBINATIONS = 200  # what can be solved seldom takes a quarter of this, and the rest should stall quickly
_MAX_UNKNOWNS = 4
_MAX_DEGREE = 6
_MAX_TERMS = 20


@dataclass(eq=False)
class _Equation:
    """Trials run on floats. `parents` allows the few that succeed to be done again exactly."""

    polynomial: Polynomial
    sources: frozenset[int]
    parents: tuple["_Equation", "_Equation", int] | None = None

    @cached_property
    def unknowns(self) -> set[int]:
        return set(polynomials.unknowns(self.polynomial))

    @property
    def size(self) -> tuple[int, ...]:
        return len(self.unknowns), polynomials.degree(self.polynomial), len(self.sources), len(self.polynomial)


def is_solvable(polynomial: Polynomial, positive: Callable[[int], bool]) -> bool:
    """Linear, or in one unknown, or in the ratio of two positive ones."""
    names = polynomials.unknowns(polynomial)
    if len(names) <= 1 or polynomials.degree(polynomial) == 1:
        return True
    return len(names) == 2 and len(set(map(len, polynomial))) == 1 and all(map(positive, names))


def eliminate(
    system: list[Polynomial],
    wanted: set[int],
    nonzero: set[int],
    positive: Callable[[int], bool],
    check: Callable[..., None],
) -> Iterator[tuple[Polynomial, list[int]]]:
    """Solvable consequences of the system, each with the places of the equations that it comes from."""

    def exactly(equation: _Equation) -> Polynomial:
        if equation.parents is None:
            return system[min(equation.sources)]
        first, second, unknown = equation.parents
        return cancel(_remainder(exactly(first), exactly(second), unknown), nonzero)

    distinct = {fingerprint(p): _Equation(approximate(p), frozenset([n])) for n, p in reversed(list(enumerate(system)))}
    seen, ticket = set(distinct), count()
    waiting = sorted((equation.size, next(ticket), equation) for equation in _useful(list(distinct.values()), wanted))
    done: list[_Equation] = []
    budget = _MAX_COMBINATIONS
    while waiting and budget > 0:
        check()
        new = heapq.heappop(waiting)[2]
        for old in done:
            if len(new.unknowns | old.unknowns) > max(_MAX_UNKNOWNS, len(new.unknowns)) + 1:
                continue
            for unknown in new.unknowns & old.unknowns:
                budget -= 1
                check(len(new.polynomial) * len(old.polynomial) // 2)
                result = cancel(_remainder(new.polynomial, old.polynomial, unknown), nonzero)
                small = 0 < len(result) <= _MAX_TERMS and polynomials.degree(result) <= _MAX_DEGREE
                if not small or (key := fingerprint(result)) in seen:
                    continue
                seen.add(key)
                equation = _Equation(result, new.sources | old.sources, (new, old, unknown))
                if not is_solvable(result, positive):
                    heapq.heappush(waiting, (equation.size, next(ticket), equation))
                elif (exact := exactly(equation)) and is_solvable(exact, positive):
                    yield exact, sorted(equation.sources)
        done.append(new)


def cancel_products(system: list[Polynomial], check: Callable[..., None]) -> Iterator[tuple[Polynomial, list[int]]]:
    """Linear consequences that come from adding multiples of the equations, as if each product were an unknown."""
    basis: dict[Monomial, tuple[Polynomial, dict[int, Number]]] = {}
    for place, polynomial in enumerate(system):
        check()
        rest, sources = dict(polynomial), {place: 1}
        for pivot, (row, its_sources) in basis.items():
            if pivot in rest:
                factor = -divide(rest[pivot], row[pivot])
                add_to(rest, row, factor)
                rest.pop(pivot, None)
                add_to(sources, its_sources, factor)
        if polynomials.degree(rest) > 1:
            basis[max(rest, key=lambda monomial: (len(monomial), monomial))] = rest, sources
        elif rest:
            yield rest, sorted(sources)


def _useful(equations: list[_Equation], wanted: set[int]) -> list[_Equation]:
    """An equation with an unknown of its own only defines that unknown."""
    while True:
        uses = Counter(unknown for equation in equations for unknown in equation.unknowns)
        kept = [e for e in equations if all(uses[u] > 1 or u in wanted for u in e.unknowns)]
        if len(kept) == len(equations):
            return kept
        equations = kept


def _leading(polynomial: Polynomial, unknown: int) -> tuple[int, Polynomial]:
    """The highest power of the unknown, and what it is multiplied by."""
    power = max([monomial.count(unknown) for monomial in polynomial], default=0)
    return power, {tuple([u for u in m if u != unknown]): c for m, c in polynomial.items() if m.count(unknown) == power}


def _remainder(first: Polynomial, second: Polynomial, unknown: int) -> Polynomial:
    """A combination of the two with a lower power of the unknown than either has."""
    (high, leading), (low, divisor) = _leading(first, unknown), _leading(second, unknown)
    if high < low:
        first, high, leading, second, low, divisor = second, low, divisor, first, high, leading
    while high >= low > 0:
        shifted = multiply(leading, {(unknown,) * (high - low): 1})
        first = add_to(multiply(first, divisor), multiply(second, shifted), -1)
        lower, leading = _leading(first, unknown)
        if lower >= high:  # rounding left a trace of the leading term
            return {}
        high = lower
    return first
