"""Lines, polygons and circles that are given by their equations."""

import operator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from fgeo_parser.cdl.terms import Expression, Term
from fgeo_parser.text.grammar.meanings.arithmetic import constant, subtract
from fgeo_parser.text.grammar.meanings.coordinates import has_vertices, located
from fgeo_parser.text.grammar.registry import Unread, meaning
from fgeo_parser.text.grammar.things import Circle, Description, Group, Line, Polygon, Quantity, Thing
from fgeo_parser.text.grammar.world import World, term

_Linear = tuple[Fraction, Fraction, Fraction]  # a, b and c of ax + by + c
_ZERO, _ONE = Fraction(0), Fraction(1)
_ALONG = Fraction(-3, 7), Fraction(24, 7)
_CHECKED = (0, 1), (2, 3), (-3, 5), (7, -2)
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "**": operator.pow}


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


@meaning("line_of")
def line_of(world: World, given: StraightLine) -> Line:
    """Through two of its points, which a text is unlikely to have as its own."""
    a, b, c = given.form
    if not a and not b:
        raise Unread
    places = [(t, -(c + a * t) / b) if b else (-c / a, t) for t in _ALONG]
    ends = "".join(located(world, None, constant(str(x)), constant(str(y))).name for x, y in places)
    return Line(ends, "line")


@meaning("circle_equation")
def circle_equation(world: World, circle: Circle, left: Quantity, right: Quantity) -> None:
    """Its coefficients come from its values at a few points, and are checked at some more."""
    form = subtract(world, left, right).term

    def at(x: int, y: int) -> Fraction:
        return _value(form, {"x": Fraction(x), "y": Fraction(y)})

    c = at(0, 0)
    k, a, b = (at(1, 0) + at(-1, 0)) / 2 - c, (at(1, 0) - at(-1, 0)) / 2, (at(0, 1) - at(0, -1)) / 2
    if not k or any(at(x, y) != k * (x * x + y * y) + a * x + b * y + c for x, y in _CHECKED):
        raise Unread
    x, y = -a / (2 * k), -b / (2 * k)
    if (square := x * x + y * y - c / k) <= 0:
        raise Unread
    middle = world.resolve(Description("centre", {"of": circle}, "the"))
    world.state("Equal", term("RadiusOfCircle", circle.name), constant(f"sqrt({square})"))
    world.state("Equal", term("XOfPoint", middle.name), constant(str(x)))
    world.state("Equal", term("YOfPoint", middle.name), constant(str(y)))
    world.memo.setdefault("coordinates", {})
    world.remember(circle)


def _value(expression: Term | Expression, at: dict[str, Fraction]) -> Fraction:
    if isinstance(expression, Term):
        raise Unread
    if not expression.operands:
        if expression.head not in at and not expression.head[0].isdigit():
            raise Unread
        return at[expression.head] if expression.head in at else Fraction(expression.head)
    first, second = _value(expression.operands[0], at), _value(expression.operands[-1], at)
    if expression.head == "negate":
        return -first
    if (
        expression.head not in _OPERATIONS
        or (expression.head, second) == ("/", 0)
        or (expression.head == "**" and second != 2)
    ):
        raise Unread
    return Fraction(_OPERATIONS[expression.head](first, second))
