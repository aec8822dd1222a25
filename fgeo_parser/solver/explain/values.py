"""When a result is shown as a decimal."""

import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.solver.explain.formulas import INVERSES, TRIGONOMETRY, in_degrees, leaves, parts

_LONGEST_EXACT = 9  # numbers in a formula with sines, beyond which only its decimal is of use
_MOST_PLACES = 4
_FIGURES = 4
_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "**": math.pow},
    "negate": operator.neg,
    **{name: getattr(math, name) for name in ("sqrt", *TRIGONOMETRY, *INVERSES)},
}


def has_decimals(statement: Term) -> bool:
    return bool(re.search(r"\d\.\d", str(statement)))


def shown(equation: Expression, statement: Term, decimals: bool) -> Expression:
    """With 67.5° for (135/2)°, with decimals if the problem has them, and with ≈ for an unwieldy value."""
    left, right = equation.operands
    if len(list(leaves(right))) > _LONGEST_EXACT and (near := approximation(equation, statement)):
        return Expression("≈", (left, near))
    return Expression("=", (_with_decimals(left, decimals), _with_decimals(right, decimals)))


def approximation(equation: Expression, statement: Term) -> Expression | None:
    """The decimal of a value with a sine or an inverse sine in it."""
    value = statement.args[1]
    has_sine = any(part.head in (*TRIGONOMETRY, *INVERSES) for part in parts(equation.operands[1]))
    if not has_sine or not isinstance(value, Expression) or value.variables:
        return None
    size = _evaluated(value)
    near = Expression(f"{abs(size):.{max(0, _FIGURES - 1 - math.floor(math.log10(abs(size) or 1)))}f}")
    near = Expression("°", (near,)) if in_degrees(statement.args[0]) else near
    return Expression("negate", (near,)) if size < 0 else near


def _evaluated(number: Expression) -> float:
    if not number.operands:
        return math.pi if number.head == "pi" else float(number.head)
    return _FUNCTIONS[number.head](*map(_evaluated, number.operands))


def _with_decimals(formula: Expression, decimals: bool) -> Expression:
    if formula.head == "/" and decimals and all(operand.head.isdigit() for operand in formula.operands):
        value = Fraction(*(int(operand.head) for operand in formula.operands))
        if 10**_MOST_PLACES % value.denominator == 0:
            return Expression(f"{float(value):.{_MOST_PLACES}f}".rstrip("0").rstrip("."))
    return Expression(
        formula.head, tuple(_with_decimals(part, decimals or formula.head == "°") for part in formula.operands)
    )
