"""What the search records about each thing that it knows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Literal

from fgeo_parser.cdl import Term
from fgeo_parser.solver.algebra.numbers import Number
from fgeo_parser.solver.algebra.polynomials import Form, Polynomial
from fgeo_parser.solver.proof import Kind
from fgeo_parser.solver.theorems import Rule

_times = count()


class Node:
    """A fact or an equation. A tie only says what a helper unknown stands for, and is no step of a proof.

    `needs` are linear equations that it relies on. Which older equations give them is worked out only for the few
    nodes that reach a proof. `statement` is in the letters of `rule`, which `binding` translates.
    """

    __slots__ = "binding", "cost", "equation", "kind", "needs", "premises", "rejected", "rule", "statement", "time"

    def __init__(
        self,
        kind: Kind | Literal["tie"],
        premises: Sequence[Node] = (),
        needs: Sequence[Form] = (),
        equation: Polynomial | None = None,
        statement: Term | None = None,
        rule: Rule | None = None,
        binding: tuple[str, str] = ("", ""),
        rejected: Sequence[Number] = (),
        cost: float = 0.0,
    ) -> None:
        self.kind, self.premises, self.needs, self.equation = kind, premises, needs, equation or {}
        self.statement, self.rule, self.binding, self.rejected = statement, rule, binding, rejected
        self.time = next(_times)
        # An estimate of the length of its proof. The argument is its own cost, with that of its needs.
        self.cost: float = cost + sum([premise.cost for premise in premises])


class Clash(Exception):
    """These cannot all hold. `unknown` is one that they push out of its range."""

    def __init__(self, premises: Iterable[Node], needs: Iterable[Form], unknown: int | None = None) -> None:
        self.node = Node("tie", tuple(premises), tuple(needs))
        self.unknown = unknown
