"""When a result is shown as a decimal."""

import math
import operator
from collections.abc import Callable

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.solver.explain.formulas import INVERSES, TRIGONOMETRY, in_degrees, leaves, parts

_LONGEST_EXACT = 9  # numbers in a formula with sines, beyond which only its decimal is of use
_FIGURES = 4
_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "**": math.pow},
    "negate": operator.neg,
    **{name: getattr(math, name) for name in ("sqrt", *TRIGONOMETRY, *INVERSES)},
}


def shown(equation: Expression, statement: Term) -> Expression:
    """With ≈ and a decimal for an unwieldy value."""
    left, right = equation.operands
    if len(list(leaves(right))) > _LONGEST_EXACT and (near := approximation(equation, statement)):
        return Expression("≈", (left, near))
    return equation


def approximation(equation: Expression, statement: Term) -> Expression | None:
    """The decimal of a value with a sine or an inverse sine in it."""
    value = statement.args[1]
    has_sine = any(part.head in (*TRIGONOMETRY, *INVERSES) for part in parts(equation.operands[1]))
    if not has_sine or not isinstance(value, Expression) or value.variables:
        return None
    is_angle = in_degrees(statement.args[0]) or (
        any(part.head in INVERSES for part in parts(value)) and "pi" not in leaves(equation)
    )
    size = _evaluated(value)
    near = Expression(f"{abs(size):.{max(0, _FIGURES - 1 - math.floor(math.log10(abs(size) or 1)))}f}")
    near = Expression("°", (near,)) if is_angle else near
    return Expression("negate", (near,)) if size < 0 else near


def _evaluated(number: Expression) -> float:
    if not number.operands:
        return math.pi if number.head == "pi" else float(number.head)
    return _FUNCTIONS[number.head](*map(_evaluated, number.operands))
