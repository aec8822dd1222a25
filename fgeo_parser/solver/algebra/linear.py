"""Linear equations in solved form: each determined unknown is a form in the free ones."""

import random
from collections import defaultdict
from collections.abc import Container, Iterable
from fractions import Fraction

from fgeo_parser.solver.algebra.numbers import Number, divide
from fgeo_parser.solver.algebra.polynomials import ONE, Form, add_to, is_constant

_MAX_BITS = 1000  # a float overflows there, and longer fractions make single operations too slow to interrupt


class LinearSystem:
    def __init__(self, kept_free: Container[int] = ()) -> None:
        self.rows: dict[int, Form] = {}
        # One random solution. An equation that fails on it does not follow, which rules out most in a few operations.
        draw = random.Random(0).random
        self.witness: dict[int, float] = defaultdict(lambda: 10 + 10 * draw(), {ONE: 1.0})
        self._users: dict[int, set[int]] = defaultdict(set)  # the rows that a free unknown may be in
        self._kept_free = kept_free

    def value(self, unknown: int) -> Number:
        """None if it is not known."""
        row = self.rows.get(unknown)
        return row.get(ONE, 0) if row is not None and is_constant(row) else None

    def reduce(self, form: Form) -> Form:
        """The same form in the free unknowns. It is empty if the equation follows from the system."""
        total: Form = {}
        for unknown, coefficient in form.items():
            add_to(total, self.rows.get(unknown, {unknown: 1}), coefficient)
        return total

    def consequences(self, reduced: Form) -> dict[int, Form]:
        """The rows that a new, reduced equation would change."""
        pivot = min(filter(None, reduced), key=lambda u: (u in self._kept_free, len(self._users[u]), -u))
        scale = -reduced[pivot]
        solved = {unknown: divide(c, scale) for unknown, c in reduced.items() if unknown != pivot}
        changed = {pivot: solved}
        for user in self._users[pivot]:
            if pivot in self.rows[user]:
                row = dict(self.rows[user])
                changed[user] = add_to(row, solved, row.pop(pivot))
        return changed

    def update(self, changed: dict[int, Form]) -> None:
        witness = self.witness
        for unknown, row in changed.items():
            if any(type(c) is Fraction and c.denominator.bit_length() > _MAX_BITS for c in row.values()):
                raise OverflowError
            self.rows[unknown] = row
            witness[unknown] = sum([float(coefficient) * witness[free] for free, coefficient in row.items()])
            for free in filter(None, row):
                self._users[free].add(unknown)

    def relations(self, unknowns: Iterable[int]) -> dict[int, Form]:
        """All that the system says about these unknowns alone: the later ones as forms in the earlier ones."""
        basis: list[tuple[int, Form, Form]] = []  # a pivot, a form in the free unknowns, and the same form in ours
        related = {}
        for unknown in dict.fromkeys(unknowns):
            rest = dict(self.rows.get(unknown, {unknown: 1}))
            found: Form = {}
            for pivot, free, ours in basis:
                if pivot in rest:
                    factor = divide(rest[pivot], free[pivot])
                    add_to(rest, free, -factor)
                    add_to(found, ours, factor)
            if is_constant(rest):
                related[unknown] = add_to(found, rest)
            else:
                basis.append((max(rest), rest, add_to({unknown: 1}, found, -1)))
        return related


def as_equations(related: dict[int, Form]) -> list[Form]:
    return [add_to({unknown: 1}, form, -1) for unknown, form in related.items()]
