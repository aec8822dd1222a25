"""Rules at work on one problem: which bindings also meet the premises that are equations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.solver.algebra.polynomials import Form, as_form, degree, is_constant
from fgeo_parser.solver.engine.formulas import Formula, Sampler, formula
from fgeo_parser.solver.engine.matching import Facts, Matcher, Pattern
from fgeo_parser.solver.theorems import Rule
from fgeo_parser.solver.theorems.notation import FIGURE_PHRASES

_EQUATIONS = ("Equal", "Unequal", "Known")


def template(letters: str, among: str) -> str:
    """A format string that picks these letters out of a binding."""
    return "".join(f"{{{among.index(letter)}}}" for letter in letters)


def is_pair(term: Term) -> bool:
    """Congruence and similarity, whose two figures may share any points."""
    return term.name.endswith(("BetweenTriangle", "BetweenQuadrilateral", "BetweenArc"))


class CompiledRule:
    """What can be worked out about a rule before any problem is seen."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        terms = [term for term in rule.premises if term.name not in _EQUATIONS]
        self.patterns: tuple[Pattern, ...] = tuple((term.name, "".join(term.runs)) for term in terms)
        self.letters = letters = "".join(dict.fromkeys("".join(own for _, own in self.patterns)))
        self.facts = [(name, template(own, letters)) for name, own in self.patterns if name not in FIGURE_PHRASES]
        self.tests = [formula(term, letters) for term in rule.premises if term.name in _EQUATIONS]
        self.conclusions = [
            (term, formula(term, letters) if term.name == "Equal" else template("".join(term.runs), letters))
            for term in rule.conclusions
        ]
        # Other rules speak of different points. The circle is always O, and its name may be that of a point.
        shares = rule.name in PREDICATES or any(map(is_pair, rule.premises + rule.conclusions))
        points = letters.replace("O", "")
        self.distinct = "" if shares or (len(self.patterns) == 1 and not self.facts) else template(points, letters)
        self.sides = self._sides()

    def _sides(self) -> list["PairSide"]:
        """A comparison of two figures splits in two, if each premise is about one or equates one with the other."""
        conclusion = self.rule.conclusions[0]
        if not is_pair(conclusion) or not self.tests:
            return []
        runs = conclusion.runs
        if not all(any(set(own) <= set(run) for run in runs) for _, own in self.patterns):
            return []
        tests = [term for term in self.rule.premises if term.name in _EQUATIONS]
        across = [test for test in tests if not any(test.points <= set(run) for run in runs)]
        return [
            PairSide(
                run,
                tuple(pattern for pattern in self.patterns if set(pattern[1]) <= set(run)),
                [formula(test, run) for test in tests if test.points <= set(run)],
                [formula(Term("Value", (test.args[side],)), run) for test in across],
            )
            for side, run in enumerate(runs)
        ]


@dataclass
class PairSide:
    """What a test of congruence or similarity asks of one of its two figures."""

    letters: str
    patterns: tuple[Pattern, ...]
    tests: list[Formula]
    keys: list[Formula]  # each must equal its counterpart in the other figure


compiled = cache(CompiledRule)


class RuleMatcher:
    """One rule on one problem."""

    def __init__(self, rule: CompiledRule, facts: Facts, sampler: Sampler) -> None:
        self.rule, self._sampler, self._algebra = rule, sampler, sampler.algebra
        parts: list[PairSide] | list[CompiledRule] = rule.sides or [rule]
        self._matchers = [Matcher(part.patterns, part.letters, facts) for part in parts]
        self._waiting: list[list[str]] = [[] for _ in parts]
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
        passed = self._pairs() if rule.sides else self._sampler.passing(self._waiting[0], rule.tests)
        return [binding for binding in passed if binding not in self._done]

    def needs(self, binding: str) -> list[Form] | None:
        """The linear equations that the binding's premises rest on, or None if one of them is not known to hold."""
        needs: list[Form] = []
        for test in self.rule.tests:
            used: list[Form]
            polynomial = test.bound(binding, self._algebra.names)
            if test.name == "Known":  # it only says when a rule is worth applying, so the proof does not rest on it
                used, holds = [], is_constant(self._algebra.linear.reduce(as_form(polynomial)))
            elif test.name == "Equal" and degree(polynomial) <= 1:
                used = [as_form(polynomial)]
                holds = not self._algebra.linear.reduce(used[0])
            else:
                # Two sides differ if a number is left, as it also is when one is a multiple of the other.
                rest, used = self._algebra.simplify(polynomial)
                holds = not rest if test.name == "Equal" else list(rest) == [()]
            if not holds:
                return None
            needs += filter(None, used)
        self._done.add(binding)
        return needs

    def dismiss(self, binding: str) -> None:
        self._done.add(binding)

    def _pairs(self) -> Iterator[str]:
        """Joins the two sides on the values that must be equal, so that the work does not grow with all pairs."""
        first, second = self.rule.sides
        groups: list[dict[tuple[object, ...], list[str]]] = []
        for side, waiting in zip(self.rule.sides, self._waiting, strict=True):
            bindings = self._sampler.passing(waiting, side.tests)
            if not bindings:
                return
            columns: list[Sequence[object]] = [self._sampler.keys(key, bindings) for key in side.keys]
            if first.letters[0] == second.letters[0]:  # arcs of one circle
                columns.append([binding[0] for binding in bindings])
            groups.append(defaultdict(list))
            for binding, signature in zip(bindings, zip(*columns, strict=True), strict=True):
                groups[-1][signature].append(binding)
        joined = template(self.rule.letters, first.letters + second.letters)
        for signature, lefts in groups[0].items():
            for right in groups[1].get(signature, ()):
                yield from (joined.format(*left, *right) for left in lefts if left != right)
