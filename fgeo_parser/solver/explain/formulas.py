"""Equations as plain trees that can be substituted into, with one name for each quantity.

A formula is an `Expression`. Its leaves are numbers, variables, and measures spelled in CDL. "=" joins the two sides,
and "°" wraps a number or variable that counts degrees.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce

from fgeo_parser.cdl import PREDICATES, Construction, Term, normal_form
from fgeo_parser.cdl.algebra import canonical
from fgeo_parser.cdl.orientation import Orientation
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra.translation import FORMULAS
from fgeo_parser.solver.engine.printing import parse_number

_HEADS = {"Add": "+", "Sub": "-", "Mul": "*", "Div": "/", "Pow": "**", "Mod": "mod", "Sqrt": "sqrt"}
TRIGONOMETRY = ("sin", "cos", "tan")
INVERSES = ("asin", "acos", "atan")
COMPARISONS = ("=", "≈", "<", "≤", "≠")
_SIGNS = {"Equal": "=", "Less": "<", "LessOrEqual": "≤"}
_ANGLES = ("MeasureOf", "Angle", "ArcAngle", "InteriorAngle", "ExteriorAngle")
_MOST_PLACES = 4


class Quantities:
    """∠EAD and ∠CAB may be one angle. It keeps the name under which it was first met."""

    def __init__(self, construction: Construction, statements: Iterable[Term]) -> None:
        self._construction = construction
        self._names: dict[str, Term] = {}
        self._has_decimals = False
        self._angle_letters: set[Argument] = set()  # Greek ones, which stand for an angle with its degree sign
        for statement in statements:
            self._has_decimals |= bool(re.search(r"\d\.\d", str(statement)))
            if (
                statement.name == "Equal"
                and in_degrees(statement.args[0])
                and re.fullmatch("[α-ω]", str(statement.args[1]))
            ):
                self._angle_letters.add(statement.args[1])
            for term in statement.walk():
                if PREDICATES[term.name].role == "measure":
                    self.name(term)

    def name(self, measure: Term) -> Term:
        key = normal_form(f"Value({measure})", self._construction)
        if measure.name == "DistanceToLine":
            key = f"{measure.runs[0]} to {sorted(self._construction.line(*measure.runs[1]))}"
        elif measure.name in ("Area", "Perimeter", "Inradius", "Circumradius"):
            key = f"{measure.name} {sorted(measure.runs[0])}"
        return self._names.setdefault(key, measure)

    @staticmethod
    def is_comparison(term: Term) -> bool:
        inner = term.args[0]
        return term.name in (*_SIGNS, "Equation") or (
            term.name == "Not" and isinstance(inner, Term) and inner.name == "Equal"
        )

    def formula(self, quantity: Argument, degrees: bool = False) -> Expression:
        if isinstance(quantity, Expression):
            plain = _without_radians(quantity)
            if degrees and quantity not in self._angle_letters:
                return _as_degrees(_with_decimals(plain))
            return plain
        assert isinstance(quantity, Term)
        if quantity.runs:
            return Expression(str(self.name(quantity)))
        if quantity.name in FORMULAS:
            return Expression(str(quantity))
        if quantity.name == "Not":
            return Expression("≠", self.formula(quantity.args[0]).operands)
        if quantity.name == "Equation":
            return Expression("=", (self.formula(quantity.args[0]), Expression("0")))
        head = (_HEADS | _SIGNS).get(quantity.name, quantity.name.lower())
        if head in (*COMPARISONS, "+", "-", "max", "min", "abs"):
            has_inverse = head == "=" and bool(re.search(r"a(sin|cos|tan)\(.*/pi", str(quantity.args[1])))
            is_angle = has_inverse or any(in_degrees(side) or side in self._angle_letters for side in quantity.args)
            flags = [degrees or is_angle] * len(quantity.args)
        elif head == "/" and degrees and not in_degrees(quantity):
            flags = [True, False]
        elif head == "*" and degrees and str(quantity.args[-1]) == "180" and not in_degrees(quantity):
            flags = [*(False for _ in quantity.args[1:]), True]
        elif head == "/" and str(quantity.args[1]) in ("180", "360") and "MeasureOf" in str(quantity):
            flags = [False, True]
        else:
            flags = [head in TRIGONOMETRY] * len(quantity.args)
        operands = [self.formula(*pair) for pair in zip(quantity.args, flags, strict=True)]
        if head == "=" and self._has_decimals and not operands[0].operands and isinstance(quantity.args[1], Expression):
            operands[1] = _with_decimals(operands[1])
        if len(operands) == 1 or head in ("max", "min"):
            return Expression(head, tuple(operands))
        if head == "*" and not any(flags) and operands[0].head != "/":  # the coefficient goes first
            operands.sort(key=lambda operand: bool(unknowns(operand)))
        return reduce(lambda left, right: Expression(head, (left, right)), operands)


def in_degrees(quantity: Argument) -> bool:
    if not isinstance(quantity, Term):
        return False
    terms = [argument for argument in quantity.args if isinstance(argument, Term)]
    if quantity.name in ("Mul", "Div"):
        return len(terms) == 1 and in_degrees(terms[0])
    return quantity.name.startswith(_ANGLES) or (
        quantity.name in ("Add", "Sub", "Max", "Min", "Abs") and any(map(in_degrees, terms))
    )


def reflex_angles(
    equations: Sequence[Expression], construction: Construction, in_picture: Callable[[str], bool | None]
) -> set[str]:
    """CDL tells ∠ABC from ∠CBA, the rest of the turn. A reader has to be told which is the reflex one."""
    prefix = "MeasureOfAngle("
    angles = {leaf[len(prefix) : -1] for tree in equations for leaf in leaves(tree) if leaf.startswith(prefix)}
    sizes: dict[str, float] = {}
    for side, value in (equation.operands for equation in equations):
        if side.head.startswith(prefix) and value.head == "°" and value.operands[0].head.replace(".", "").isdecimal():
            angle, size = side.head[len(prefix) : -1], float(value.operands[0].head)
            sizes |= {angle: size, angle[::-1]: 360 - size}
    paired = {angle for angle in angles - sizes.keys() if angle[::-1] in angles}
    turn = Orientation(construction).turn if paired else None

    def is_reflex(angle: str) -> bool:
        if angle in sizes:
            return sizes[angle] > 180
        if (seen := in_picture(angle)) is not None:
            return seen
        return bool(turn and angle in paired and turn(angle[0], angle[1], angle[2]) < 0)

    return set(filter(is_reflex, angles))


def _with_decimals(number: Expression) -> Expression:
    """15/2 becomes 7.5, and 15*sin(x)/2 becomes 7.5*sin(x)."""
    if number.head == "/":
        (top, above), (bottom, below) = map(_coefficient, number.operands)
        if 10**_MOST_PLACES % (ratio := Fraction(top, bottom or 1)).denominator == 0 and bottom > 1:
            decimal = Expression(f"{float(ratio):.{_MOST_PLACES}f}".rstrip("0").rstrip("."))
            decimal = Expression("*", (decimal, above)) if above else decimal
            return Expression("/", (decimal, below)) if below else decimal
    if number.head in INVERSES:
        return number
    return Expression(number.head, tuple(map(_with_decimals, number.operands)))


def _coefficient(product: Expression) -> tuple[int, Expression | None]:
    """The whole number that it starts with, and the rest."""
    if product.head.isdigit():
        return int(product.head), None
    if product.head == "*" and product.operands[0].head.isdigit():
        return int(product.operands[0].head), product.operands[1]
    return 1, product


def _as_degrees(number: Expression) -> Expression:
    """90 - 180*asin(x)/pi becomes 90° - asin(x), since a reader's arcsin gives degrees."""
    match number:
        case Expression("/", (Expression("*", (Expression(factor), inverse)), Expression("pi"))) if factor.isdecimal():
            if inverse.head in INVERSES:
                share = parse_number(str(Fraction(int(factor), 180)))
                return inverse if factor == "180" else Expression("*", (share, inverse))
        case Expression("+" | "-" | "negate" as head, terms) if any(f"{name}(" in str(number) for name in INVERSES):
            return Expression(head, tuple(map(_as_degrees, terms)))
        case Expression("*", (Expression(times) as count, Expression("180" | "360") as turn)) if times.isdecimal():
            return Expression("*", (count, _as_degrees(turn)))
        case Expression("negate", (size,)):
            return Expression("negate", (_as_degrees(size),))
    return Expression("°", (number,))


def _without_radians(expression: Expression) -> Expression:
    """sin(7*pi/36) becomes sin 35°."""
    operands = tuple(map(_without_radians, expression.operands))
    if expression.head in TRIGONOMETRY and "pi" in leaves(operands[0]):
        try:
            turn = Fraction(canonical(substituted(operands[0], Expression("pi"), Expression("180"))))
            operands = (
                (Expression("°", (Expression(f"{float(turn):g}"),)),) if 100 % turn.denominator == 0 else operands
            )
        except ValueError:  # not a multiple of pi
            pass
    return Expression(expression.head, operands)


def leaves(formula: Expression) -> Iterator[str]:
    if not formula.operands:
        yield formula.head
    for operand in formula.operands:
        yield from leaves(operand)


def unknowns(formula: Expression) -> set[str]:
    return {leaf for leaf in leaves(formula) if leaf[0].isalpha() and leaf != "pi"}


def is_measure(leaf: str) -> bool:
    return leaf.endswith(")")


def substituted(formula: Expression, part: Expression, value: Expression) -> Expression:
    if formula == part:
        return value
    return Expression(formula.head, tuple(substituted(operand, part, value) for operand in formula.operands))


def is_atom(formula: Expression) -> bool:
    """An unknown, or its sine, cosine or tangent."""
    inner = formula.operands[0] if formula.head in TRIGONOMETRY else formula
    return not inner.operands and bool(unknowns(inner))


def parts(formula: Expression) -> Iterator[Expression]:
    yield formula
    for operand in formula.operands:
        yield from parts(operand)
