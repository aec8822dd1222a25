"""What a computed theorem is given, and what it yields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from fgeo_parser.cdl import Construction, Term
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra.numbers import Number
from fgeo_parser.solver.algebra.system import Algebra
from fgeo_parser.solver.engine.figure_relations import FigureRelations
from fgeo_parser.solver.engine.matching import Facts


@dataclass(frozen=True)
class Instance:
    theorem: str
    arguments: tuple[str, ...]
    statement: Term
    givens: tuple[Term, ...] = ()  # that it rests on
    values: tuple[Argument, ...] = ()  # quantities whose known values it rests on


@dataclass
class Context:
    relations: FigureRelations
    conditions: list[Term]
    mentioned: list[Term]  # every term inside the conditions and the goal
    topics: frozenset[str]
    algebra: Algebra
    facts: Facts
    memory: dict[object, object] = field(default_factory=dict)  # for a source to keep things between its runs

    @property
    def construction(self) -> Construction:
        return self.relations.construction

    def given(self, *names: str) -> list[Term]:
        return [term for term in self.conditions if term.name in names]

    def named(self, *names: str) -> list[Term]:
        return [term for term in self.mentioned if term.name in names]

    def value(self, quantity: Argument) -> Number:
        """None if it is not known."""
        return self.algebra.linear.value(self.algebra.names.of(quantity))

    def convex(self, corner: str) -> Term | None:
        """The angle under 180° with these arms, if they are drawn and the figure shows which it is."""
        a, vertex, b = corner
        turn = self.relations.turn(a, vertex, b)
        if turn and self.construction.has_line(vertex, a) and self.construction.has_line(vertex, b):
            return angle(corner if turn > 0 else corner[::-1])
        return None


Source = Callable[[Context], Iterator[Instance]]


def length(line: str) -> Term:
    return Term("LengthOfLine", (line,))


def angle(corner: str) -> Term:
    return Term("MeasureOfAngle", (corner,))


def number(value: int | Fraction) -> Expression:
    if value < 0:
        return Expression("negate", (number(-value),))
    top = Expression(str(value.numerator))
    return top if value.denominator == 1 else Expression("/", (top, Expression(str(value.denominator))))


def term(name: str, *operands: Argument | int) -> Term:
    return Term(name, tuple(number(operand) if isinstance(operand, int) else operand for operand in operands))


def equal(left: Argument | int, right: Argument | int) -> Term:
    return term("Equal", left, right)


def total(added: list[Argument] | list[Term], subtracted: list[Argument] | list[Term] | None = None) -> Argument:
    result: Argument = Term("Add", tuple(added)) if len(added) > 1 else added[0] if added else number(0)
    for part in subtracted or ():
        result = Term("Sub", (result, part))
    return result
