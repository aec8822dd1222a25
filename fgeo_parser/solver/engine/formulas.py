"""The equations inside rules, and their values for many bindings at once."""

from collections import defaultdict
from functools import cache
from operator import itemgetter, mul

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Argument
from fgeo_parser.solver.algebra.numbers import with_pi
from fgeo_parser.solver.algebra.polynomials import Polynomial, degree, rename
from fgeo_parser.solver.algebra.system import Algebra
from fgeo_parser.solver.algebra.translation import Translator
from fgeo_parser.solver.algebra.unknowns import Unknowns

Row = tuple[int, ...]  # a binding's unknown for each measure of a formula, after a 0 for the constant


class Formula:
    """An equation or a quantity, as polynomials in its measures. Its points are places in a binding: 0, 1, 2..."""

    def __init__(self, term: Term) -> None:
        self.name = term.name
        self._slots: dict[Argument, int] = {}
        translator = Translator(lambda measure: self._slots.setdefault(measure, len(self._slots) + 1))
        sides = term.args
        self.top, self.bottom = (translator.equation(*sides), {}) if len(sides) == 2 else translator.quotient(sides[0])
        self._measures = [
            (measure.name, itemgetter(*(int(place, 16) for place in "".join([*measure.walk()][-1].runs))))
            for measure in self._slots
            if isinstance(measure, Term)
        ]

    def row(self, binding: str, names: Unknowns) -> Row:
        return (0, *[names[name, pick(binding)] for name, pick in self._measures])

    def bound(self, binding: str, names: Unknowns) -> Polynomial:
        polynomial = rename(self.top, self.row(binding, names))
        if pi := names.constants.get("pi"):
            return {monomial: with_pi(coefficient, pi) for monomial, coefficient in polynomial.items()}
        return polynomial


_shared_formula = cache(Formula)


def formula(term: Term, letters: str) -> Formula:
    """Rules that differ only in their letters get the same object, and so share the work on it."""
    return _shared_formula(relettered(term, letters, "0123456789abcdef"[: len(letters)]))


def relettered(term: Term, old: str, new: str) -> Term:
    if term.runs:
        return Term(term.name, tuple(run.translate(str.maketrans(old, new)) for run in term.runs))
    return Term(term.name, tuple(relettered(a, old, new) if isinstance(a, Term) else a for a in term.args))


class Sampler:
    """The values of formulas on the algebra's witness."""

    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self._rows: dict[Formula, dict[str, Row]] = defaultdict(dict)
        self._keys: dict[Formula, tuple[int, list[str], list[int]]] = {}

    def passing(self, bindings: list[str], tests: list[Formula]) -> list[str]:
        for test in tests:
            if bindings and test.name == "Equal":
                values = self._values(test, test.top, bindings)
                bindings = [b for b, value in zip(bindings, values, strict=True) if -1e-6 < value < 1e-6]
        return bindings

    def keys(self, quantity: Formula, bindings: list[str]) -> list[int]:
        """Equal for the bindings at which the quantity is equal."""
        version, before, keys = self._keys.get(quantity, (-1, [], []))
        if version != self.algebra.version or before != bindings:
            values = self._values(quantity, quantity.top, bindings)
            if degree(quantity.bottom):
                values = [
                    a / (b or 1) for a, b in zip(values, self._values(quantity, quantity.bottom, bindings), strict=True)
                ]
            keys = [round(value * 1e7) for value in values]
            self._keys[quantity] = self.algebra.version, list(bindings), keys
        return keys

    def _values(self, formula: Formula, polynomial: Polynomial, bindings: list[str]) -> list[float]:
        known, names = self._rows[formula], self.algebra.names
        rows = [known.get(b) or known.setdefault(b, formula.row(b, names)) for b in bindings]
        return _evaluate(polynomial, rows, self.algebra.linear.witness)


def _evaluate(polynomial: Polynomial, rows: list[Row], witness: dict[int, float]) -> list[float]:
    """A column at a time, which is several times faster than a row at a time."""
    columns = []
    for monomial, coefficient in polynomial.items():
        factor, (first, *rest) = float(coefficient), monomial or (0,)
        column = [factor * witness[row[first]] for row in rows]
        for slot in rest:
            column = list(map(mul, column, [witness[row[slot]] for row in rows]))
        columns.append(column)
    return columns[0] if len(columns) == 1 else list(map(sum, zip(*columns, strict=True)))
