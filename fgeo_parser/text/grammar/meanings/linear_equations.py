"""Polygons whose sides are given by the equations of straight lines."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from fgeo_parser.cdl.terms import Expression, Term
from fgeo_parser.text.grammar.meanings.arithmetic import constant, subtract
from fgeo_parser.text.grammar.meanings.coordinates import has_vertices, located
from fgeo_parser.text.grammar.registry import Unread, meaning
from fgeo_parser.text.grammar.things import Group, Polygon, Quantity, Thing
from fgeo_parser.text.grammar.world import World

_Linear = tuple[Fraction, Fraction, Fraction]  # a, b and c of ax + by + c
_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class StraightLine(Thing):
    """Where `form` is zero."""

    form: _Linear


def _linear(expression: Term | Expression) -> _Linear:
    if isinstance(expression, Term):
        raise Unread
    if not expression.operands:
        if expression.head in ("x", "y"):
            return (_ONE, _ZERO, _ZERO) if expression.head == "x" else (_ZERO, _ONE, _ZERO)
        if not expression.head[0].isdigit():
            raise Unread
        return _ZERO, _ZERO, Fraction(expression.head)
    first, second = _linear(expression.operands[0]), _linear(expression.operands[-1])
    if expression.head == "*" and not any(first[:2]):
        first, second = second, first
    if expression.head in ("+", "-"):
        sign = 1 if expression.head == "+" else -1
        return first[0] + sign * second[0], first[1] + sign * second[1], first[2] + sign * second[2]
    if expression.head == "negate":
        times = -_ONE
    elif expression.head in ("*", "/") and not any(second[:2]) and second[2]:
        times = second[2] if expression.head == "*" else 1 / second[2]
    else:
        raise Unread
    return first[0] * times, first[1] * times, first[2] * times


@meaning("equation")
def equation(world: World, left: Quantity, right: Quantity) -> StraightLine:
    return StraightLine(_linear(subtract(world, left, right).term))


@meaning("bounded_by")
def bounded_by(world: World, shape: Polygon, lines: Group) -> None:
    """Its corners are all the crossings: three lines, or two pairs of parallel ones."""
    corners = []
    for (a, b, c), (d, e, f) in combinations((line.form for line in lines.members), 2):
        if determinant := a * e - b * d:
            x, y = (b * f - c * e) / determinant, (c * d - a * f) / determinant
            corners.append(located(world, None, constant(str(x)), constant(str(y))))
    if len(set(corners)) != len(lines.members):
        raise Unread
    has_vertices(world, shape, Group(tuple(corners)), None)
