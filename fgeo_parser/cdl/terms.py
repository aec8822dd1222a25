"""The trees that statements are made of, and how they print."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from fgeo_parser.errors import InputError

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "negate": 2, "**": 3}


class CDLError(InputError):
    """A statement is not well-formed."""


@dataclass(frozen=True, slots=True)
class Expression:
    """Arithmetic in SymPy's syntax. `head` is an operator or function, or without operands a number or variable."""

    head: str
    operands: tuple[Expression, ...] = ()

    def __str__(self) -> str:
        if not self.operands:
            return self.head
        if self.head not in _BINDING:
            return f"{self.head}({self.operands[0]})"
        binding = _BINDING[self.head]
        if self.head == "negate":
            return "-" + self.operands[0]._bracketed(binding + 1)
        left, right = self.operands
        power = self.head == "**"  # the one operator that groups to the right
        return left._bracketed(binding + power) + self.head + right._bracketed(binding + (not power))

    @property
    def variables(self) -> set[str]:
        if len(self.head) == 1 and self.head.isalpha():
            return {self.head}
        return {name for operand in self.operands for name in operand.variables}

    def _bracketed(self, binding: int) -> str:
        return f"({self})" if _BINDING.get(self.head, 4) < binding else str(self)


@dataclass(frozen=True, slots=True)
class Term:
    """A predicate, measure or operator with its arguments. A plain string argument is a run of points."""

    name: str
    args: tuple[Argument, ...]

    def __str__(self) -> str:
        return f"{self.name}({','.join(map(str, self.args))})"

    def walk(self) -> Iterator[Term]:
        """This term and all the terms inside it."""
        yield self
        for argument in self.args:
            if isinstance(argument, Term):
                yield from argument.walk()

    @property
    def runs(self) -> tuple[str, ...]:
        """The term's own runs of points."""
        return tuple(argument for argument in self.args if isinstance(argument, str))

    @property
    def points(self) -> set[str]:
        return {point for term in self.walk() for run in term.runs for point in run}

    @property
    def variables(self) -> set[str]:
        return {name for argument in self.args if not isinstance(argument, str) for name in argument.variables}


Argument = Term | Expression | str
