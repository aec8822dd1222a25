"""Rules at work on one problem: which bindings also meet the premises that are equations."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from operator import mul

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.cdl.terms import Argument
from fgeo_parser.solver.algebra.polynomials import Form, Polynomial, as_form, degree, is_constant, rename
from fgeo_parser.solver.algebra.system import Algebra
from fgeo_parser.solver.algebra.translation import TRIGONOMETRY, Quotient, Translator
from fgeo_parser.solver.algebra.unknowns import Unknowns
from fgeo_parser.solver.matching import Facts, Matcher, Pattern
from fgeo_parser.solver.theorems import Rule
from fgeo_parser.solver.theorems.notation import FIGURE_PHRASES

Row = tuple[int, ...]  # a binding's unknown for each measure of a formula, after a 0 for the constant
_EQUATIONS = ("Equal", "Unequal")


def template(letters: str, among: str) -> str:
    """A format string that picks these letters out of a binding."""
    return "".join(f"{{{among.index(letter)}}}" for letter in letters)


def is_pair(term: Term) -> bool:
    """Congruence and similarity, whose two figures may share any points."""
    return term.name.endswith(("BetweenTriangle", "BetweenQuadrilateral", "BetweenArc"))


class Formula:
    """The two sides of an equation, as polynomials in its measures."""

    def __init__(self, term: Term, letters: str) -> None:
        self.term = term
        self.measures: list[tuple[str, str]] = []
        self._letters = letters
        self._translator = Translator(self._slot)

    @cached_property
    def polynomial(self) -> Polynomial:
        return self._translator.equation(*self.term.args)

    @cached_property
    def quotient(self) -> Quotient:
        """For a term with one side."""
        return self._translator.quotient(self.term.args[0])

    def row(self, binding: str, names: Unknowns) -> Row:
        return (0, *[names[name, letters.format(*binding)] for name, letters in self.measures])

    def bound(self, binding: str, names: Unknowns) -> Polynomial:
        return rename(self.polynomial, self.row(binding, names))

    def _slot(self, argument: Argument) -> int:
        assert isinstance(argument, Term)
        measure = argument.args[0] if argument.name in TRIGONOMETRY else argument
        assert isinstance(measure, Term)
        slot = (argument.name, template("".join(measure.runs), self._letters))
        if slot not in self.measures:
            self.measures.append(slot)
        return self.measures.index(slot) + 1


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


class Compiled:
    """What can be worked out about a rule before any problem is seen."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        terms = [term for term in rule.premises if term.name not in _EQUATIONS]
        self.patterns: tuple[Pattern, ...] = tuple((term.name, "".join(term.runs)) for term in terms)
        self.letters = letters = "".join(dict.fromkeys("".join(own for _, own in self.patterns)))
        self.facts = [(name, template(own, letters)) for name, own in self.patterns if name not in FIGURE_PHRASES]
        self.tests = [Formula(term, letters) for term in rule.premises if term.name in _EQUATIONS]
        self.conclusions = [
            (term, Formula(term, letters) if term.name == "Equal" else template("".join(term.runs), letters))
            for term in rule.conclusions
        ]
        # Other rules speak of different points. The circle is always O, and its name may be that of a point.
        shares = rule.name in PREDICATES or any(map(is_pair, rule.premises + rule.conclusions))
        points = letters.replace("O", "")
        self.distinct = "" if shares or len(self.patterns) == 1 and not self.facts else template(points, letters)
        self.halves = self._halves()

    def _halves(self) -> list["Half"]:
        """A comparison of two figures splits in two, if each premise is about one or equates one with the other."""
        conclusion = self.rule.conclusions[0]
        if not is_pair(conclusion) or not self.tests:
            return []
        runs = conclusion.runs
        if not all(any(set(own) <= set(run) for run in runs) for _, own in self.patterns):
            return []
        tests = [test.term for test in self.tests]
        across = [test for test in tests if not any(test.points <= set(run) for run in runs)]
        return [
            Half(
                run,
                tuple(pattern for pattern in self.patterns if set(pattern[1]) <= set(run)),
                [Formula(test, run) for test in tests if test.points <= set(run)],
                [Formula(Term("Value", (test.args[side],)), run) for test in across],
            )
            for side, run in enumerate(runs)
        ]


class Half:
    def __init__(self, letters: str, patterns: tuple[Pattern, ...], tests: list[Formula], keys: list[Formula]) -> None:
        self.letters, self.patterns, self.tests, self.keys = letters, patterns, tests, keys


compiled = cache(Compiled)


class Working:
    """One rule on one problem."""

    def __init__(self, rule: Compiled, facts: Facts, algebra: Algebra) -> None:
        self.rule, self._algebra = rule, algebra
        parts: list[Half] | list[Compiled] = rule.halves or [rule]
        self._matchers = [Matcher(part.patterns, part.letters, facts) for part in parts]
        self._waiting: list[list[str]] = [[] for _ in parts]
        self._rows: dict[Formula, dict[str, Row]] = defaultdict(dict)
        self._done: set[str] = set()
        self._version = -1

    def candidates(self) -> list[str]:
        """New bindings whose equations hold on the witness. `needs` then tells for certain."""
        rule, grown = self.rule, False
        for matcher, waiting in zip(self._matchers, self._waiting, strict=True):
            if bindings := matcher.new_bindings():
                if distinct := rule.distinct:
                    size = distinct.count("{")
                    bindings = [b for b in bindings if len(set(b)) == len(b) or len(set(distinct.format(*b))) == size]
                if not rule.tests:
                    return bindings
                waiting += bindings
                grown = True
        if not self._waiting[0] or not (grown or self._version != self._algebra.version):
            return []
        self._version = self._algebra.version
        passed = self._pairs() if rule.halves else self._passing(self._waiting[0], rule.tests)
        return [binding for binding in passed if binding not in self._done]

    def needs(self, binding: str) -> list[Form] | None:
        """The linear equations that the binding's premises rest on, or None if one of them is not known to hold."""
        algebra, needs = self._algebra, []
        for test in self.rule.tests:
            polynomial = test.bound(binding, algebra.names)
            if test.term.name == "Equal" and degree(polynomial) <= 1:
                rest, used = algebra.linear.reduce(as_form(polynomial)), [as_form(polynomial)]
            else:
                simple, used = algebra.simplify(polynomial)
                rest = simple and {0: 1}
                if test.term.name == "Unequal":
                    # Cancelling has left a constant if one side is a fixed multiple of the other.
                    rest = {} if simple and is_constant(as_form(simple)) else {0: 1}
            if rest:
                return None
            needs += filter(None, used)
        self._done.add(binding)
        return needs

    def dismiss(self, binding: str) -> None:
        self._done.add(binding)

    def _values(self, formula: Formula, polynomial: Polynomial, bindings: list[str]) -> list[float]:
        known, names = self._rows[formula], self._algebra.names
        rows = [known.get(b) or known.setdefault(b, formula.row(b, names)) for b in bindings]
        return _evaluate(polynomial, rows, self._algebra.linear.witness)

    def _passing(self, bindings: list[str], tests: list[Formula]) -> list[str]:
        for test in tests:
            if bindings and test.term.name == "Equal":
                values = self._values(test, test.polynomial, bindings)
                bindings = [b for b, value in zip(bindings, values, strict=True) if -1e-6 < value < 1e-6]
        return bindings

    def _pairs(self) -> Iterator[str]:
        """Joins the two halves on the values that must be equal, so that the work does not grow with all pairs."""
        first, second = self.rule.halves
        groups: list[dict[tuple[object, ...], list[str]]] = []
        for half, waiting in zip(self.rule.halves, self._waiting, strict=True):
            bindings = self._passing(waiting, half.tests)
            if not bindings:
                return
            columns: list[list[object]] = [[b[0] for b in bindings]] if first.letters[0] == second.letters[0] else []
            for key in half.keys:
                top, bottom = key.quotient
                values = self._values(key, top, bindings)
                if degree(bottom):
                    values = [a / (b or 1) for a, b in zip(values, self._values(key, bottom, bindings), strict=True)]
                columns.append([round(value * 1e7) for value in values])
            groups.append(defaultdict(list))
            for binding, signature in zip(bindings, zip(*columns, strict=True), strict=True):
                groups[-1][signature].append(binding)
        joined = template(self.rule.letters, first.letters + second.letters)
        for signature, lefts in groups[0].items():
            for right in groups[1].get(signature, ()):
                yield from (joined.format(*left, *right) for left in lefts if left != right)
