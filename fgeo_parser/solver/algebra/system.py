"""All the equations of one problem, and what follows from them."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from fgeo_parser.solver.algebra.constraints import Constraint
from fgeo_parser.solver.algebra.elimination import cancel_products, eliminate, is_solvable
from fgeo_parser.solver.algebra.linear import LinearSystem, as_equations
from fgeo_parser.solver.algebra.numbers import Number, angles_with, close, plain_angle, trigonometric
from fgeo_parser.solver.algebra.polynomials import (
    ONE,
    Form,
    Polynomial,
    add_to,
    approximate,
    as_form,
    as_polynomial,
    cancel,
    degree,
    fingerprint,
    is_constant,
    substitute,
    unknowns,
)
from fgeo_parser.solver.algebra.roots import real_roots
from fgeo_parser.solver.algebra.unknowns import Unknowns
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.nodes import Clash, Node

_STEP_COST = 0.4  # of a line of algebra, where an everyday theorem's is 1
_HIGHEST_COST = 200.0
_MOST_ADDED = 120  # non-linear equations

Refutation = tuple[list[Node], list[Form]]  # the side conditions and the known relations that rule a root out


@dataclass
class Deduction:
    """One of `options` is true. Each says that `unknown` is one of `roots`, unless there are none."""

    options: list[Form]
    premises: tuple[Node, ...]
    needs: tuple[Form, ...]
    unknown: int = ONE
    roots: tuple[Number, ...] = ()


class Algebra:
    def __init__(self, names: Unknowns, clock: Clock) -> None:
        self.names, self._clock = names, clock
        self.linear = LinearSystem(kept_free=names.letters)
        self.equations: list[tuple[Node, Form]] = []  # the linear ones; those that add nothing may shorten a proof
        self.constraints: list[Constraint] = []
        self.version = 0  # grows when something new is known
        self.forks: dict[object, tuple[Deduction, list[int]]] = {}  # where several options remain, and which
        self._seen: dict[object, float] = {}  # each equation's lowest cost
        self._row_costs: dict[int, float] = {}  # estimates
        self._open: dict[Node, list[Form | None] | None] = {}  # non-linear, with its unknowns' rows when last tried
        self._non_linear: list[Node] = []  # solved ones too
        self._evaluated: set[int] = set()  # sines, cosines and extremes that are tied to their value
        self._forked: set[Node] = set()  # a later range may rule out one of their roots, so they are always tried
        self._last_run: dict[str, int] = {}

    def add(self, node: Node) -> None:
        polynomial = node.equation
        if not polynomial:
            return
        key, is_linear = fingerprint(polynomial), degree(polynomial) <= 1
        if key in self._seen and not (is_linear and node.cost < self._seen[key]):
            return
        self._seen[key] = node.cost
        if not is_linear:
            self._open[node] = None
            self._non_linear.append(node)
            self.version += 1
            return
        form = as_form(polynomial)
        reduced = self.linear.reduce(form)
        if reduced and is_constant(reduced):
            raise Clash((node,), [add_to(dict(form), reduced, -1)])
        self.equations.append((node, form))
        if not reduced:
            return
        changed = self.linear.consequences(reduced)
        if (culprit := self._out_of_range(changed)) is not None:
            raise Clash((), as_equations({culprit: changed[culprit]}), culprit)
        cost = node.cost + self._cost_of_rows(form)
        for unknown in changed:
            self._row_costs[unknown] = self._row_costs.get(unknown, 0) + cost
        self.linear.update(changed)
        self.version += 1
        for constraint in self.constraints:
            if constraint.is_broken(self.linear.value):
                raise Clash(filter(None, [constraint.given]), as_equations(self.linear.relations(constraint.unknowns)))

    def add_ties(self) -> None:
        while self.names.ties:
            self.add(Node("tie", equation=self.names.ties.pop(0)))

    def choose(self, deduction: Deduction, choice: int) -> None:
        rejected = deduction.roots[:choice] + deduction.roots[choice + 1 :]
        equation, cost = as_polynomial(deduction.options[choice]), _STEP_COST + self.cost_of(deduction.needs)
        if len(equation) - (() in equation) > 1:  # it only leads to a value
            cost += _STEP_COST
        self.add(Node("algebra", deduction.premises, deduction.needs, equation, rejected=rejected, cost=cost))

    def cost_of(self, needs: Iterable[Form]) -> float:
        """About how long the proofs of these known equations are."""
        return sum(
            [
                min(self._seen.get(fingerprint(as_polynomial(form)), math.inf), _STEP_COST + self._cost_of_rows(form))
                for form in needs
                if form
            ]
        )

    def cost_of_value(self, unknown: int) -> float:
        return self.cost_of([_equals(unknown, self.linear.value(unknown))])

    def _cost_of_rows(self, form: Form) -> float:
        """Proofs share steps, so the dearest counts for more than the sum."""
        costs = [self._row_costs.get(unknown, 0) for unknown in form]
        return min(max(costs) + 0.5 * (sum(costs) - max(costs)), _HIGHEST_COST)

    def simplify(self, polynomial: Polynomial) -> tuple[Polynomial, list[Form]]:
        """The equation in as few of its own unknowns as the linear ones allow, and the relations that this uses."""
        names = unknowns(polynomial)
        free = {u for name in names for u in self.linear.rows.get(name, [name]) if u}
        related = self.linear.relations([*free, *names] if len(free) == 1 and free <= self.names.letters else names)
        return cancel(substitute(polynomial, related), self.names.nonzero), as_equations(related)

    def is_positive(self, unknown: int) -> bool:
        return self.names.ranges[unknown][0] == 0

    def solve_singly(self) -> None:
        """Solves each non-linear equation that what is known has made easy."""
        if self._is_due("singly"):
            self._settle(list(self._sines_and_cosines()))
            self._settle(list(self._easy_equations()))
            self._settle(list(self._angles(plain=True)))
            self._settle(list(self._extremes(by_values=True)))

    def invert(self) -> None:
        """Finds angles such as asin(3/5), and extremes of unknown values. Both are unwieldy, so this comes late."""
        if self._is_due("invert"):
            self._settle(list(self._angles(plain=False)))
            self._settle(list(self._extremes(by_values=False)))

    def invert_for(self, goals: list[int]) -> None:
        """Finds only those such angles that give a goal at once."""
        reduce, found = self.linear.reduce, list(self._angles(plain=False))
        free = [set(reduce({goal: 1})) - {ONE} for goal in goals]
        same = [each for each in found if any(reduce({each.unknown: 1}) == reduce({goal: 1}) for goal in goals)]
        self._settle(same or [each for each in found if set(reduce({each.unknown: 1})) - {ONE} in free])

    def solve_together(self, goals: list[int]) -> None:
        if len(self._open) < 2 or not self._is_due("together"):
            return
        nodes = sorted(self._open, key=lambda node: node.cost)
        uses = Counter(unknown for node in nodes for unknown in unknowns(node.equation))
        first = [*goals, *self.names.letters]
        related = self.linear.relations([*first, *(unknown for unknown, _ in uses.most_common())])
        plain = [substitute(node.equation, related) for node in nodes]
        system = [cancel(polynomial, self.names.nonzero) for polynomial in plain]
        version, check = self.version, self._clock.check

        def sums() -> Iterator[tuple[Polynomial, list[int]]]:
            for _, places in sorted(
                cancel_products([approximate(p) for p in plain[:_MOST_ADDED]], check), key=lambda found: len(found[1])
            ):
                yield from ((exact, places) for exact, _ in cancel_products([plain[place] for place in places], check))

        for result, places in chain(sums(), eliminate(system, set(first), self.names.nonzero, self.is_positive, check)):
            used = tuple(nodes[place] for place in places)
            involved = [*unknowns(result), *(unknown for node in used for unknown in unknowns(node.equation))]
            self._settle([self._solved(result, used, as_equations(self.linear.relations(involved)))])
            if self.version > version:
                return

    def find_shortcuts(self) -> None:
        """Derives again each value that one non-linear equation gives more simply than it was first found."""
        for node in sorted(self._non_linear, key=lambda node: node.cost) * 2:  # twice, since one may lead to another
            values = {unknown: self.linear.value(unknown) for unknown in unknowns(node.equation)}
            if None in values.values():
                continue
            self._clock.check()
            costs = {unknown: self.cost_of_value(unknown) for unknown in values}
            dearest = max(costs, key=costs.__getitem__)
            value = values.pop(dearest)
            if node.cost + sum(costs[unknown] for unknown in values) >= costs[dearest] + _STEP_COST:
                continue
            rest = substitute(node.equation, {unknown: add_to({}, {ONE: size}) for unknown, size in values.items()})
            powers = {len(monomial) for monomial in rest} - {0}
            if powers == {1} or (powers == {2} and self.is_positive(dearest)):
                tidier = self._solved(rest, (node,), [_equals(*pair) for pair in values.items()])
                choice = max(range(len(tidier.options)), default=None)
                if choice is not None and not self.linear.reduce(tidier.options[choice]) and value:
                    self.choose(tidier, choice)

    def open_fork(self) -> tuple[Deduction, list[int]] | None:
        """The simplest deduction of which several options are still possible."""
        forks = [
            (fork, [n for n in left if self._refutation(fork.options[n]) is None]) for fork, left in self.forks.values()
        ]
        undecided = [(fork, left) for fork, left in forks if all(self.linear.reduce(fork.options[n]) for n in left)]
        return min(undecided, key=lambda fork: (len(fork[0].premises), len(fork[1])), default=None)

    def _is_due(self, task: str) -> bool:
        due = self._last_run.get(task) != self.version
        self._last_run[task] = self.version
        return due

    def _out_of_range(self, rows: dict[int, Form]) -> int | None:
        culprits = [unknown for unknown, row in rows.items() if not self.names.allows(unknown, row)]
        return min(culprits, key=lambda unknown: (len(rows[unknown]), unknown), default=None)

    def _refutation(self, option: Form) -> Refutation | None:
        """None if the equation is possible."""
        reduced = self.linear.reduce(option)
        if is_constant(reduced):
            return ([], [add_to(dict(option), reduced, -1)]) if reduced else None
        changed = self.linear.consequences(reduced)
        own = [unknown for unknown in option if unknown]

        def value(unknown: int) -> Number | None:
            row = changed.get(unknown)
            return self.linear.value(unknown) if row is None else row.get(ONE, 0) if is_constant(row) else None

        if (culprit := self._out_of_range(changed)) is not None:
            if len(own) == 1 and not self.names.allows(own[0], add_to({}, {ONE: option.get(ONE, 0)}, -1)):
                return [], []
            return [], as_equations(self.linear.relations([*own, *filter(None, changed[culprit]), culprit]))
        for constraint in self.constraints:
            if constraint.is_broken(value):
                return [*filter(None, [constraint.given])], as_equations(
                    self.linear.relations([*own, *constraint.unknowns])
                )
        return None

    def _settle(self, deductions: list[Deduction]) -> None:
        """The simplest first, since the first to give a value decides how it is written."""
        for deduction in sorted(
            deductions, key=lambda d: sum(node.cost for node in d.premises) + self.cost_of(d.needs)
        ):
            self._clock.check()
            left = list(range(len(deduction.options)))
            if len(left) > 1:
                refutations = [self._refutation(option) for option in deduction.options]
                left = [n for n in left if refutations[n] is None]
                for givens, reasons in filter(None, refutations):
                    deduction = replace(
                        deduction, premises=(*deduction.premises, *givens), needs=(*deduction.needs, *reasons)
                    )
            if not left:
                raise Clash(deduction.premises, deduction.needs)
            if len(left) == 1:
                self.choose(deduction, left[0])
            else:
                self.forks.setdefault(tuple(fingerprint(deduction.options[n]) for n in left), (deduction, left))

    def _extremes(self, by_values: bool) -> Iterator[Deduction]:
        """Each Max, Min and Abs, once it is clear which of its choices it is."""
        for unknown, (sign, choices) in self.names.extremes.items():
            waits = by_values and any(self.linear.value(choice) is None for choice in choices)
            for choice in choices if unknown not in self._evaluated and not waits else ():
                related = self.linear.relations([choice, *choices])
                leads = (
                    add_to(dict(related.get(choice, {choice: 1})), related.get(other, {other: 1}), -1)
                    for other in choices
                )
                if all(self.names.bounds(add_to({}, lead, sign))[0] >= 0 for lead in leads):
                    self._evaluated.add(unknown)
                    option = add_to({unknown: 1}, related.get(choice, {choice: 1}), -1)
                    own = self.linear.relations(choices[:1]) if self.names.is_absolute(unknown) else related
                    yield Deduction([option], (), tuple(as_equations(own)))
                    break
            else:
                if (
                    self.names.is_absolute(unknown)
                    and unknown not in self._evaluated
                    and (size := self.linear.value(unknown))
                ):
                    roots = (-size, size)
                    yield Deduction(
                        [_equals(choices[0], root) for root in roots], (), (_equals(unknown, size),), choices[0], roots
                    )

    def _easy_equations(self) -> Iterator[Deduction]:
        for node, before in list(self._open.items()):
            rows = [self.linear.rows.get(unknown) for unknown in unknowns(node.equation)]
            if rows == before and node not in self._forked:
                continue
            self._clock.check()
            self._open[node] = rows
            simple, needs = self.simplify(node.equation)
            if not simple:
                del self._open[node]
            elif is_solvable(simple, self.is_positive):
                deduction = self._solved(simple, (node,), needs)
                if len(deduction.options) > 1:
                    self._forked.add(node)
                else:
                    del self._open[node]
                yield deduction

    def _solved(self, polynomial: Polynomial, premises: tuple[Node, ...], needs: list[Form]) -> Deduction:
        names = unknowns(polynomial)
        if degree(polynomial) <= 1:
            return Deduction([as_form(polynomial)] if names else [], premises, tuple(needs))
        by_power = {monomial.count(names[0]): coefficient for monomial, coefficient in polynomial.items()}
        roots = real_roots([by_power.get(power, 0) for power in range(max(by_power) + 1)])
        if len(names) == 2:
            return Deduction([{names[0]: 1, names[1]: -r} for r in roots if float(r) > 0], premises, tuple(needs))
        return Deduction([_equals(names[0], root) for root in roots], premises, tuple(needs), names[0], tuple(roots))

    def _sines_and_cosines(self) -> Iterator[Deduction]:
        """Their values at known angles, and which are equal since their angles are equal or make 90° or 180°."""
        classes: dict[float, tuple[int, int, float]] = {}
        for unknown, (function, angle) in self.names.trigonometry.items():
            if unknown in self._evaluated:
                continue
            if (degrees := self.linear.value(angle)) is not None:
                self._evaluated.add(unknown)
                try:
                    options = [_equals(unknown, trigonometric(function, degrees))]
                except ZeroDivisionError:
                    options = []
                yield Deduction(options, (), (_equals(angle, degrees),))
                continue
            value = getattr(math, function.lower())(math.radians(self.linear.witness[angle]))
            other, its_angle, its_value = classes.setdefault(round(abs(value), 11), (unknown, angle, value))
            tie = {unknown: 1, other: -1 if close(value, its_value) else 1}
            if other != unknown and self.linear.reduce(tie):
                related = as_equations(self.linear.relations([its_angle, angle]))
                if related or angle == its_angle:
                    yield Deduction([tie], (), tuple(related))

    def _angles(self, plain: bool) -> Iterator[Deduction]:
        for unknown, (function, angle) in self.names.trigonometry.items():
            value = self.linear.value(unknown)
            if value is not None and self.linear.value(angle) is None:
                roots = angles_with(function, value)
                roots = [
                    root
                    for root in roots
                    if 0 < float(root) < (90 if angle in self.names.acute else self.names.ranges[angle][1])
                ]
                if not plain or all(plain_angle(root) is not None for root in roots):
                    options = [_equals(angle, root) for root in roots]
                    yield Deduction(options, (), (_equals(unknown, value),), angle, tuple(roots))


def _equals(unknown: int, value: Number) -> Form:
    return {unknown: 1, ONE: -value} if value else {unknown: 1}
