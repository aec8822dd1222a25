"""Equations as plain trees that can be substituted into, with one name for each quantity.

A formula is an `Expression`. Its leaves are numbers, variables, and measures spelled in CDL. "=" joins the two sides,
and "°" wraps a number or variable that counts degrees.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce

from fgeo_parser.cdl import Construction, Term, normal_form
from fgeo_parser.cdl.algebra import canonical
from fgeo_parser.cdl.orientation import Orientation
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.engine.printing import parse_number

_HEADS = {"Equal": "=", "Add": "+", "Sub": "-", "Mul": "*", "Div": "/", "Pow": "**", "Mod": "mod", "Sqrt": "sqrt"}
TRIGONOMETRY = ("sin", "cos", "tan")
_INVERSES = ("asin", "acos", "atan")
_MOST_SHOWN = 2


class Quantities:
    """∠EAD and ∠CAB may be one angle. It keeps the name under which it was first met."""

    def __init__(self, construction: Construction, statements: Iterable[Term]) -> None:
        self._construction = construction
        self._names: dict[str, Term] = {}
        for statement in statements:
            for term in statement.walk():
                if term.name.startswith(("LengthOf", "MeasureOf", "AreaOf", "PerimeterOf", "RatioOf")):
                    self.name(term)

    def name(self, measure: Term) -> Term:
        return self._names.setdefault(normal_form(f"Value({measure})", self._construction), measure)

    def formula(self, quantity: Argument, degrees: bool = False) -> Expression:
        if isinstance(quantity, Expression):
            plain = _without_radians(quantity)
            return _as_degrees(plain) if degrees else plain
        assert isinstance(quantity, Term)
        if quantity.runs:
            return Expression(str(self.name(quantity)))
        if quantity.name == "Equation":
            return Expression("=", (self.formula(quantity.args[0]), Expression("0")))
        head = _HEADS.get(quantity.name, quantity.name.lower())
        if head in ("=", "+", "-"):
            flags = [degrees or any(map(in_degrees, quantity.args))] * len(quantity.args)
        elif head == "/" and degrees and not in_degrees(quantity):
            flags = [True, False]
        elif head == "/" and str(quantity.args[1]) in ("180", "360") and "MeasureOfArc" in str(quantity):
            flags = [False, True]
        else:
            flags = [head in TRIGONOMETRY] * len(quantity.args)
        operands = [self.formula(*pair) for pair in zip(quantity.args, flags, strict=True)]
        if len(operands) == 1:
            return Expression(head, tuple(operands))
        if head == "*":  # the coefficient goes first
            operands.sort(key=lambda operand: bool(unknowns(operand)))
        return reduce(lambda left, right: Expression(head, (left, right)), operands)


def in_degrees(quantity: Argument) -> bool:
    if not isinstance(quantity, Term):
        return False
    terms = [argument for argument in quantity.args if isinstance(argument, Term)]
    if quantity.name in ("Mul", "Div"):
        return len(terms) == 1 and in_degrees(terms[0])
    return quantity.name.startswith("MeasureOf") or (quantity.name in ("Add", "Sub") and any(map(in_degrees, terms)))


def reflex_angles(equations: Sequence[Expression], construction: Construction) -> set[str]:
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
    return {a for a in angles if sizes.get(a, 0) > 180 or (turn and a in paired and turn(a[0], a[1], a[2]) < 0)}


def _as_degrees(number: Expression) -> Expression:
    """90 - 180*asin(x)/pi becomes 90° - asin(x), since a reader's arcsin gives degrees."""
    match number:
        case Expression("/", (Expression("*", (Expression(factor), inverse)), Expression("pi"))) if factor.isdecimal():
            if inverse.head in _INVERSES:
                share = parse_number(str(Fraction(int(factor), 180)))
                return inverse if factor == "180" else Expression("*", (share, inverse))
        case Expression("+" | "-" | "negate" as head, parts) if any(f"{name}(" in str(number) for name in _INVERSES):
            return Expression(head, tuple(map(_as_degrees, parts)))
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


def working(premises: Sequence[Expression], result: Expression) -> list[Expression]:
    """The premises put into each other, as far as plain substitution goes. These are what a teacher writes down."""
    equations = list(premises)
    while len(equations) > 1 and (options := list(_substitutions(equations, set(_parts(result))))):
        _, place, atom, value = min(options, key=lambda option: option[:2])
        equations = [substituted(other, atom, value) for i, other in enumerate(equations) if i != place]
    equations = [equation for equation in equations if len(set(equation.operands)) > 1]
    is_news = any(e not in premises and set(e.operands) != set(result.operands) for e in equations)
    shown = equations if is_news and len(equations) <= _MOST_SHOWN else []
    return [e if unknowns(e.operands[0]) else Expression("=", e.operands[::-1]) for e in shown]


def _parts(formula: Expression) -> Iterator[Expression]:
    yield formula
    for operand in formula.operands:
        yield from _parts(operand)


def _substitutions(
    equations: list[Expression], wanted: set[Expression]
) -> Iterator[tuple[tuple[int, ...], int, Expression, Expression]]:
    """Each way to remove an unknown, with its cost: values go in before names, and names before whole formulas."""
    for place, equation in enumerate(equations):
        elsewhere = {part for other in equations if other is not equation for part in _parts(other)}
        for side, value in (equation.operands, equation.operands[::-1]):
            inside = unknowns(value)
            if is_atom(side) and side in elsewhere - wanted and not inside & unknowns(side):
                cost = (sum(map(is_measure, inside)), len(inside), not side.operands, len(list(leaves(value))))
                yield cost, place, side, value
