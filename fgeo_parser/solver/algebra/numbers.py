"""Exact numbers. A rational is an int or a Fraction. Any other is a float that remembers how it was made."""

from __future__ import annotations

import math
import operator
from fractions import Fraction
from typing import Any

TOLERANCE = 1e-9
_RATIONAL_SINES: dict[int, int | Fraction] = {0: 0, 30: Fraction(1, 2), 90: 1, 150: Fraction(1, 2)}

# An int, a Fraction or a Real; or a float, in trial calculations that are thrown away.
Number = Any


class Real:
    """The search uses `value`. Only the few numbers that reach a proof are worked out, by `forms`.

    One with no operands is π, or a letter that an answer is in terms of.
    """

    __slots__ = ("operands", "operation", "value")

    def __init__(self, value: float, operation: str, *operands: Number) -> None:
        if not 0 < abs(value) < math.inf and operation in ("*", "/"):
            raise OverflowError
        self.value, self.operation, self.operands = value, operation, operands

    def __float__(self) -> float:
        return self.value

    def __add__(self, other: Number) -> Number:
        if not other:
            return self
        total = self.value + float(other)
        return Real(total, "+", self, other) if abs(total) > TOLERANCE * abs(self.value) else 0

    def __mul__(self, other: Number) -> Number:
        if type(other) is int and other in (0, 1):
            return other and self
        return Real(self.value * float(other), "*", self, other) if other else 0

    def __neg__(self) -> Number:
        return self * -1

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__


PI = Real(math.pi, "pi")


def close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=1e-12)


def divide(a: Number, b: Number) -> Number:
    if type(a) is float or type(b) is float:
        return a / b
    if type(a) is Real or type(b) is Real:
        if b == 1 or not a:
            return a
        return 1 if a is b else Real(float(a) / float(b), "/", a, b)
    whole, rest = divmod(a, b)
    return Fraction(a, b) if rest else whole


def with_pi(number: Number, pi: Number) -> Number:
    """A product or sum, made again with another value for π."""
    if type(number) is not Real or number is PI:
        return pi if number is PI else number
    operations = {"+": operator.add, "*": operator.mul, "/": divide}
    if number.operation not in operations:
        return number
    return operations[number.operation](*(with_pi(operand, pi) for operand in number.operands))


def square_root(x: Number) -> Number:
    if type(x) is float:
        return math.sqrt(x)
    if type(x) is not Real:
        root = divide(math.isqrt(x.numerator), math.isqrt(x.denominator))
        if root * root == x:
            return root
    return Real(math.sqrt(x), "sqrt", x)


def plain_angle(degrees: Number) -> Number | None:
    """The angle as a rational, if it is one, or a whole number of half degrees in disguise."""
    if type(degrees) is not Real:
        return degrees
    halves = round(2 * degrees.value)
    return divide(halves, 2) if close(halves / 2, degrees.value) else None


def trigonometric(function: str, degrees: Number) -> Number:
    """`function` is Sin, Cos or Tan. Raises `ZeroDivisionError` for the tangent of a right angle."""
    if function == "Tan":
        return divide(trigonometric("Sin", degrees), trigonometric("Cos", degrees))
    plain = plain_angle(degrees)
    if plain is not None:
        half_turns, rest = divmod(plain + 90 * (function == "Cos"), 180)
        if rest in _RATIONAL_SINES:
            return _RATIONAL_SINES[rest] * (-1 if half_turns % 2 else 1)
    name = function.lower()
    return Real(getattr(math, name)(math.radians(degrees)), name, degrees)


def angles_with(function: str, value: Number) -> list[Number]:
    """The angles from 0° to 360° at which Sin, Cos or Tan has this value."""
    ratio, name = float(value), "a" + function.lower()
    if function != "Tan" and close(abs(ratio), 1):
        ratio = round(ratio)
    elif function != "Tan" and abs(ratio) > 1:
        return []
    first: Number = Real(math.degrees(getattr(math, name)(ratio)), name, value)
    first = first if plain_angle(first) is None else plain_angle(first)
    second = {"Sin": 180 - first, "Cos": 360 - first, "Tan": first + 180}[function]
    angles = [angle + 360 if float(angle) < 0 else angle for angle in (first, second)]
    return sorted(angles[:1] if close(*map(float, angles)) else angles, key=float)
