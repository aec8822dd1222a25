"""The answer to one question: its value in the unit that was asked for, as it should be shown, and its choice."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any, Literal

from fgeo_parser.cdl import CDLError
from fgeo_parser.cdl.draft import Choice, Question
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.placement import Arithmetic, Placement
from fgeo_parser.solver import closed_form

CHOICE_TOLERANCE = 0.01  # choices are rounded, and take 3.14 for π
_TRUSTED_DIGITS = 10  # of a constructed value
_TRIGONOMETRY = re.compile("sin|cos|tan")
_SHORT_DECIMAL = 10**6  # a fraction whose denominator divides this may be shown as a decimal


@dataclass(frozen=True)
class Answer:
    """`answer` is exact, in SymPy's syntax, where an exact form was found. `value` is unrounded."""

    status: str
    answer: str | None = None
    value: float | None = None
    values: tuple[float, ...] | None = None  # every valid value, where there are several
    shown: str | None = None  # the number as the question wants it, with no unit
    unit: str | None = None
    choice: str | None = None
    basis: Literal["proof", "construction"] | None = None
    confidence: float | None = None
    guess: float | None = None  # a value that rests on a doubtful reading
    part: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"values": list(self.values) if self.values else None}


@dataclass(frozen=True)
class Number:
    """A value, with its exact form if it has one. An answer in letters has no value."""

    value: float | None
    exact: str | None = None

    @property
    def text(self) -> str:
        return self.exact or f"{self.value:.{_TRUSTED_DIGITS}g}"

    @property
    def is_plain(self) -> bool:
        """Whether a textbook could print it as it is."""
        return self.exact is not None and not _TRIGONOMETRY.search(self.exact)


def evaluated(exact: str) -> float | None:
    """None unless it is plain arithmetic on numbers. SymPy's sin takes radians, where ours takes degrees."""
    try:
        expression = parse_expression(exact)
    except CDLError:
        return None
    return None if expression.variables or _TRIGONOMETRY.search(exact) else float(value(expression, Placement({}, {})))


def converted(number: Number, scale: str = "1", pi: Expression | None = None) -> Number:
    """Times the expression `scale`, and with the problem's own value for π."""
    if scale == "1" and not (pi and "pi" in (number.exact or "")):
        return number
    if number.value is None:
        return Number(None, number.exact if scale == "1" else f"({number.exact})*({scale})")
    precise = Placement({}, {}, arithmetic=Arithmetic.precise(closed_form.context()))
    precise.stated_pi = value(pi, precise) if pi else None
    factor = value(parse_expression(scale), precise)
    try:
        product = value(parse_expression(number.exact or ""), precise) * factor if number.is_plain else None
    except CDLError:  # too long for a statement
        product = None
    if product is None:
        return Number(number.value * float(factor))
    return Number(float(product), closed_form.closed_form(product))


def as_asked(number: Number, question: Question, pi: Expression | None) -> Number:
    """In the question's unit. A count that must be rounded up or down is the answer itself."""
    number = converted(number, question.scale, pi)
    if question.rounding == "nearest" or number.value is None:
        return number
    step = Fraction(10) ** -(question.places or 0)
    steps = round(number.value / step, _TRUSTED_DIGITS - 2)
    whole = (math.ceil if question.rounding == "up" else math.floor)(steps) * step
    return Number(float(whole), str(whole))


def shown(number: Number, question: Question, prefers_decimals: bool) -> str:
    if number.value is None:
        return readable(number.text)
    ratio = Fraction(number.text) if re.fullmatch(r"-?\d+(/\d+)?", number.text) else None
    if question.form == "percent":
        return _decimal(number.value, question, 2) + "%"
    if question.form == "ratio" and ratio is not None:
        return f"{ratio.numerator}:{ratio.denominator}"
    if question.places is not None or question.figures is not None or not number.is_plain:
        return _decimal(number.value, question, 2 if abs(number.value) >= 1 else 4)
    if ratio is not None and prefers_decimals and _SHORT_DECIMAL % ratio.denominator == 0:
        return _decimal(number.value, question, 6)
    return readable(number.text)


def readable(exact: str) -> str:
    """SymPy's syntax as people write it: 3*sqrt(2)/2 is 3√2/2."""
    text = re.sub(r"sqrt\((\d+)\)", r"√\1", exact).replace("sqrt", "√").replace("pi", "π")
    text = re.sub(r"(√\d+)\*(?=[a-zπ])", r"\1 ", text) if "π" not in text else text
    return text.replace("**2", "²").replace("**3", "³").replace("**", "^").replace("*", "").replace("-", "−")


def _decimal(number: float, question: Question, usual_places: int) -> str:
    """A half rounds up, as at school. Zeros at the end stay only if that many places were asked for."""
    digits = Decimal(f"{number:.{_TRUSTED_DIGITS + 2}g}")
    places = question.places
    if question.figures is not None:
        places = question.figures - 1 - digits.adjusted()
    if digits.adjusted() + (usual_places if places is None else places) > 2 * _TRUSTED_DIGITS:
        return f"{digits:g}"
    rounded = digits.quantize(Decimal(1).scaleb(-(usual_places if places is None else places)), ROUND_HALF_UP)
    return f"{rounded.normalize() if places is None else rounded:f}"


def choice_values(choices: Sequence[Choice], pi: Expression | None) -> dict[str, float]:
    """Of the choices that are plain numbers."""
    placement = Placement({}, {})
    placement.stated_pi = value(pi, placement) if pi else None
    goals = ((each.letter, each.goal) for each in choices if each.goal and each.goal.name == "Value")
    plain = ((letter, goal) for letter, goal in goals if not goal.points and not goal.variables)
    return {letter: float(value(goal.args[0], placement)) for letter, goal in plain}


def matching_choice(number: float, values: dict[str, float]) -> str | None:
    """The nearest, if it is the number as it might be rounded."""
    if not values:
        return None
    letter = min(values, key=lambda each: abs(values[each] - number))
    places = len(f"{values[letter]:.6f}".rstrip("0").partition(".")[2])
    is_rounded = abs(number - round(number)) > 1e-9 and abs(values[letter] - number) <= 0.5 * 10.0**-places
    return (
        letter if is_rounded or math.isclose(values[letter], number, rel_tol=CHOICE_TOLERANCE, abs_tol=1e-9) else None
    )
