"""Numbers, units and formulas."""

from fractions import Fraction
from functools import reduce
from typing import Any

from fgeo_parser.cdl.statements import OPERATORS
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import CDLError, Expression, Term
from fgeo_parser.cdl.values import dimension, factor
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.registry import Unread, Whole, conversion, meaning, part
from fgeo_parser.text.grammar.things import (
    Description,
    Dimension,
    Group,
    Letter,
    Line,
    Point,
    Pool,
    Quantity,
    Ratio,
    Run,
    Spread,
    Thing,
)
from fgeo_parser.text.grammar.world import World, term
from fgeo_parser.text.tokens import Token

_POWERS: dict[Dimension | None, int] = {"length": 1, "area": 2}
_BY_POWER: dict[int, Dimension] = {0: "number", 1: "length", 2: "area"}
_PI = Expression("pi")
_SELDOM_ANSWERED_IN = ("dm",)  # where the text has a smaller unit too


def constant(value: int | str, dimension: Dimension | None = None) -> Quantity:
    try:
        return Quantity(parse_expression(str(value)), dimension)
    except CDLError as error:
        raise Unread from error


def rational(quantity: Quantity) -> Fraction | None:
    """Its value, if it is written as a whole number, a decimal or a fraction."""
    top, _, bottom = str(quantity.term).partition("/")
    try:
        return Fraction(top) / Fraction(bottom or 1)
    except (ValueError, ZeroDivisionError):
        return None


def is_constant(amount: Any) -> bool:
    return isinstance(amount, Quantity) and isinstance(amount.term, Expression) and not amount.term.variables


def _combined(operator: str, *operands: Quantity) -> Term | Expression:
    terms = tuple(operand.term for operand in operands)
    if all(isinstance(each, Expression) for each in terms):
        return Expression(operator, terms)  # type: ignore[arg-type]
    name, first = OPERATORS[operator], terms[0]
    is_longer = name in ("Add", "Mul") and isinstance(first, Term) and first.name == name
    return Term(name, (*first.args, *terms[1:]) if is_longer else terms)  # type: ignore[union-attr]


@meaning("number")
def number(world: World, token: Token | str) -> Quantity:
    return constant(token.value or "" if isinstance(token, Token) else token)


@meaning("pi")
def pi(world: World) -> Quantity:
    return Quantity(_PI)


@meaning("letter")
def letter(world: World, token: Token | str) -> Letter:
    return Letter(token.text if isinstance(token, Token) else token)


@conversion
def variable(world: World, name: Letter) -> Quantity:
    if ("letter", name.text) in world.memo:
        return world.convert(world.memo["letter", name.text], Quantity)
    labels = world.drawing.figure.labels if world.drawing else []
    for label in labels:
        if label.is_name and label.text == name.text:
            return world.convert(world.do("labelled", label), Quantity)
    if len(name.text) > 1:  # such as r1
        world.memo["letter", name.text] = world.new_variable(name.text)
        return variable(world, name)
    world.memo["variable", name.text] = True
    return constant(name.text)


@meaning("measured")
def measured(world: World, amount: Quantity, unit: Token | str | None) -> Quantity:
    """A number with its unit. The first length's unit becomes the world's, and later ones are converted to it."""
    name = unit.unit if isinstance(unit, Token) else unit
    if name is None:
        return amount
    kind = "percent" if name == "%" else dimension(name)
    if amount.dimension not in (None, "number") and not (kind == "angle" == amount.dimension and name == "°"):
        raise Unread
    if kind == "percent":
        return _scaled(amount, "1/100", "percent")
    if kind == "angle":
        return _scaled(amount, factor(name, "°"), "angle")
    if kind not in ("length", "area"):
        raise Unread
    own = side_unit(name) if name.startswith("unit") else world.memo.setdefault("unit", side_unit(name))
    measure: Dimension = "length" if kind == "length" else "area"
    converted = _scaled(amount, factor(name, own if kind == "length" else own + "²"), measure)
    is_whole = (rational(converted) or Fraction(1)).denominator == 1
    if not name.startswith("unit") and not world.is_asking and (not is_whole or own in _SELDOM_ANSWERED_IN):
        world.memo["units"] = (*world.memo.get("units", ()), side_unit(name))
    return converted


def side_unit(unit: str) -> str:
    """The unit of length that goes with a unit. Hectares and acres go with metres."""
    return unit.removesuffix("²") if unit.endswith("²") or dimension(unit) == "length" else "m"


def _scaled(amount: Quantity, by: str, dimension: Dimension) -> Quantity:
    multiplier = constant(by)
    value, times = rational(amount), rational(multiplier)
    if times == 1:
        return Quantity(amount.term, dimension)
    if value is not None and times is not None:
        return constant(str(value * times), dimension)
    return Quantity(_combined("*", amount, multiplier), dimension)


def in_degrees(amount: Quantity) -> Quantity:
    """An angle that is written with π and no unit is in radians."""
    if amount.dimension is None and "pi" in str(amount.term):
        return Quantity(_combined("/", Quantity(_combined("*", amount, constant(180))), Quantity(_PI)), "angle")
    return amount


def common_dimension(first: Quantity, second: Quantity) -> Dimension | None:
    if {first.dimension, second.dimension} in ({"angle", "length"}, {"angle", "area"}):
        raise Unread
    return first.dimension or second.dimension


@meaning("add")
def add(world: World, first: Quantity, second: Quantity) -> Quantity:
    if common_dimension(first, second) == "angle":
        first, second = in_degrees(first), in_degrees(second)
    return Quantity(_combined("+", first, second), common_dimension(first, second))


@meaning("subtract")
def subtract(world: World, first: Quantity, second: Quantity) -> Quantity:
    return Quantity(_combined("-", first, second), common_dimension(first, second))


@meaning("more")
def more(world: World, base: Quantity, amount: Quantity) -> Quantity:
    """So much more than the base. A percentage is one of the base."""
    return add(world, base, multiply(world, amount, base) if amount.dimension == "percent" else amount)


@meaning("fewer")
def fewer(world: World, base: Quantity, amount: Quantity) -> Quantity:
    return subtract(world, base, multiply(world, amount, base) if amount.dimension == "percent" else amount)


@meaning("multiply")
def multiply(world: World, first: Quantity, second: Quantity) -> Quantity:
    dimensions = [each for each in (first.dimension, second.dimension) if each not in (None, "number", "percent")]
    product = "area" if dimensions == ["length", "length"] else dimensions[0] if len(dimensions) == 1 else None
    return Quantity(_combined("*", first, second), product)


@meaning("divide")
def divide(world: World, first: Quantity, second: Quantity) -> Quantity:
    result = first.dimension
    if second.dimension in ("length", "area", "angle"):
        result = _BY_POWER.get(_POWERS.get(first.dimension, 0) - _POWERS.get(second.dimension, 0), "number")
    return Quantity(_combined("/", first, second), result)


@meaning("power")
def power(world: World, base: Quantity, exponent: Quantity) -> Quantity:
    is_area = base.dimension == "length" and rational(exponent) == 2
    return Quantity(_combined("**", base, exponent), "area" if is_area else None)


@meaning("root")
def root(world: World, square: Quantity) -> Quantity:
    return Quantity(_combined("sqrt", square), "length" if square.dimension == "area" else None)


@meaning("negate")
def negate(world: World, amount: Quantity) -> Quantity:
    if isinstance(amount.term, Expression):
        return Quantity(Expression("negate", (amount.term,)), amount.dimension)
    return subtract(world, constant(0), amount)


@meaning("absolute")
def absolute(world: World, amount: Quantity) -> Quantity:
    is_length = isinstance(amount.term, Term) and amount.term.name == "LengthOfLine"
    return amount if is_length else Quantity(term("Abs", amount), amount.dimension)


@meaning("trig")
def trig(world: World, function: str, angle: Quantity) -> Quantity:
    if angle.dimension in ("length", "area"):
        raise Unread
    reciprocals = {"sec": "Cos", "csc": "Sin", "cot": "Tan"}
    value = term(reciprocals.get(function, function.title()), in_degrees(angle))
    return Quantity(term("Div", 1, value) if function in reciprocals else value, "number")


def quantities(world: World, group: Any) -> list[Quantity]:
    listed = members(world.resolve(group))
    return [world.convert(each, Quantity) for member in listed for each in members(member)]


@meaning("sum")
def total(world: World, group: Group | Spread) -> Quantity:
    if isinstance(group, Pool | Spread) and group.total:
        return group.total
    if isinstance(group, Spread):
        raise Unread
    amounts = quantities(world, group)
    return reduce(lambda first, second: add(world, first, second), amounts)


@meaning("product")
def product(world: World, group: Group) -> Quantity:
    return reduce(lambda first, second: multiply(world, first, second), quantities(world, group))


@meaning("average")
def average(world: World, group: Group) -> Quantity:
    amounts = Group(tuple(quantities(world, group)))
    return divide(world, total(world, amounts), constant(len(amounts.members)))


@meaning("difference")
def difference(world: World, group: Group) -> Quantity:
    if len(amounts := quantities(world, group)) != 2:
        raise Unread
    gap = subtract(world, *amounts)
    return Quantity(term("Abs", gap), gap.dimension)


@meaning("range")
def spread_of(world: World, group: Group) -> Quantity:
    amounts = quantities(world, group)
    return Quantity(term("Sub", term("Max", *amounts), term("Min", *amounts)), amounts[0].dimension)


@meaning("ratio")
def ratio(world: World, first: Whole, second: Whole) -> Ratio:
    """Of two things, or of the members of one group."""
    if isinstance(first, Pool) and second is None:
        first = world.do("ordered", first)
    listed = [each for value in (first, second) if value is not None for each in members(value)]
    parts = [each for value in listed for each in (value.parts if isinstance(value, Ratio) else [value])]
    if len(parts) < 2:
        raise Unread
    return Ratio(tuple(world.convert(world.do("size", each), Quantity) for each in parts))


@conversion
def quotient(world: World, compared: Ratio) -> Quantity:
    if len(compared.parts) != 2:
        raise Unread
    return Quantity(divide(world, *compared.parts).term, "number")


@conversion
def each_one(world: World, spread: Spread) -> Quantity:
    if spread.each is None:
        raise Unread
    return spread.each


@meaning("size")
def size(world: World, thing: Thing) -> Quantity:
    """What is compared when one thing is larger than another: its measure, or else its area."""
    found = world.attempt(lambda: world.convert(thing, Quantity))
    return found or world.convert(Description("area", {"of": thing}, "the"), Quantity)


@part("value", "measure")
def value_of(world: World, amount: Quantity | Ratio | Spread, phrase: Description) -> Any:
    if is_constant(amount) and amount.dimension is None:  # type: ignore[union-attr]
        raise Unread
    return amount


@meaning("times")
def side_by_side(world: World, first: Any, second: Any) -> Any:
    """A product with no sign. Names side by side, as in "AB CD", are none."""
    if isinstance(first, Point | Line | Run | Description) or (
        isinstance(second, Point) and "coordinates" in world.memo
    ):
        raise Unread
    return world.do("multiply", first, second)


@meaning("over")
def over(world: World, top: Quantity, bottom: Quantity, after: Quantity) -> Quantity:
    """As typed, 1/2AB is half of AB."""
    return multiply(world, divide(world, top, bottom), after)


@meaning("fraction")
def fraction(world: World, amount: Quantity) -> Quantity:
    """A number that can stand before "of" or "the length" and mean a share of it."""
    if str(amount.term).isdigit():
        raise Unread
    return amount
