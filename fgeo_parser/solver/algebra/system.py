"""All the equations of one problem, and what follows from them."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from fgeo_parser.solver.algebra.elimination import eliminate, is_solvable
from fgeo_parser.solver.algebra.linear import LinearSystem, as_equations
from fgeo_parser.solver.algebra.numbers import Number, angles_with, close, plain_angle, trigonometric
from fgeo_parser.solver.algebra.polynomials import (
    ONE,
    Form,
    Polynomial,
    add_to,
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


@dataclass
class Deduction:
    """One of `options` is true. Each says that `unknown` is one of `roots`, unless there are none."""

    options: list[Form]
    premises: tuple[Node, ...]
    needs: tuple[Form, ...]
    unknown: int = ONE
    roots: tuple[Number, ...] = ()

    def node(self, choice: int) -> Node:
        rejected = self.roots[:choice] + self.roots[choice + 1 :]
        return Node("algebra", self.premises, self.needs, as_polynomial(self.options[choice]), rejected=rejected)


class Algebra:
    def __init__(self, names: Unknowns, clock: Clock) -> None:
        self.names, self._clock = names, clock
        self.linear = LinearSystem(kept_free=names.letters)
        self.equations: list[tuple[Node, Form]] = []  # the linear ones; those that add nothing may shorten a proof
        self.version = 0  # grows when something new is known
        self.forks: dict[object, tuple[Deduction, list[int]]] = {}  # where several options remain, and which
        self._seen: set[object] = set()
        self._open: dict[Node, list[Form | None] | None] = {}  # non-linear, with its unknowns' rows when last tried
        self._evaluated: set[int] = set()  # sines and cosines that are tied to the value of their angle
        self._forked: set[Node] = set()  # a later range may rule out one of their roots, so they are always tried
        self._last_run: dict[str, int] = {}

    def add(self, node: Node) -> None:
        polynomial = node.equation
        if not polynomial or (key := fingerprint(polynomial)) in self._seen:
            return
        self._seen.add(key)
        if degree(polynomial) > 1:
            self._open[node] = None
            self.version += 1
            return
        form = as_form(polynomial)
        reduced = self.linear.reduce(form)
        if reduced and is_constant(reduced):
            raise Clash((node,), [add_to(dict(form), reduced, -1)])
        self.equations.append((node, form))
        if reduced:
            changed = self.linear.consequences(reduced)
            if (culprit := self._out_of_range(changed)) is not None:
                raise Clash((), as_equations({culprit: changed[culprit]}), culprit)
            self.linear.update(changed)
            self.version += 1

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

    def invert(self) -> None:
        """Finds angles such as asin(3/5). They make later numbers unwieldy, so this comes late."""
        if self._is_due("invert"):
            self._settle(list(self._angles(plain=False)))

    def solve_together(self, goal: int | None) -> None:
        if len(self._open) < 2 or not self._is_due("together"):
            return
        nodes = sorted(self._open, key=lambda node: node.cost)
        uses = Counter(unknown for node in nodes for unknown in unknowns(node.equation))
        first = [*filter(None, [goal]), *self.names.letters]
        related = self.linear.relations([*first, *(unknown for unknown, _ in uses.most_common())])
        system = [cancel(substitute(node.equation, related), self.names.nonzero) for node in nodes]
        version = self.version
        for result, places in eliminate(system, set(first), self.names.nonzero, self.is_positive, self._clock.check):
            used = tuple(nodes[place] for place in places)
            involved = [*unknowns(result), *(unknown for node in used for unknown in unknowns(node.equation))]
            self._settle([self._solved(result, used, as_equations(self.linear.relations(involved)))])
            if self.version > version:
                return

    def open_fork(self) -> tuple[Deduction, list[int]] | None:
        """The simplest deduction of which several options are still possible."""
        forks = [
            (fork, [n for n in left if not self._refutation(fork.options[n])]) for fork, left in self.forks.values()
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

    def _refutation(self, option: Form) -> list[Form] | None:
        """None if the equation is possible. Otherwise the known relations that rule it out."""
        reduced = self.linear.reduce(option)
        if is_constant(reduced):
            return [add_to(dict(option), reduced, -1)] if reduced else None
        changed = self.linear.consequences(reduced)
        if (culprit := self._out_of_range(changed)) is None:
            return None
        own = [unknown for unknown in option if unknown]
        if len(own) == 1 and not self.names.allows(own[0], add_to({}, {ONE: option.get(ONE, 0)}, -1)):
            return [{}]
        return [*as_equations(self.linear.relations([*own, *filter(None, changed[culprit]), culprit])), {}]

    def _settle(self, deductions: list[Deduction]) -> None:
        for deduction in deductions:
            self._clock.check()
            left = list(range(len(deduction.options)))
            if len(left) > 1:
                refutations = [self._refutation(option) for option in deduction.options]
                left = [n for n in left if refutations[n] is None]
                reasons = [form for refutation in refutations for form in refutation or () if form]
                deduction = replace(deduction, needs=(*deduction.needs, *reasons))
            if not left:
                raise Clash(deduction.premises, deduction.needs)
            if len(left) == 1:
                self.add(deduction.node(left[0]))
            else:
                self.forks.setdefault(tuple(fingerprint(deduction.options[n]) for n in left), (deduction, left))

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
                roots = [root for root in roots if 0 < float(root) < self.names.ranges[angle][1]]
                if not plain or all(plain_angle(root) is not None for root in roots):
                    options = [_equals(angle, root) for root in roots]
                    yield Deduction(options, (), (_equals(unknown, value),), angle, tuple(roots))


def _equals(unknown: int, value: Number) -> Form:
    return {unknown: 1, ONE: -value} if value else {unknown: 1}
