"""Irrational numbers to many digits, and the simple closed forms that those digits show. Needs no SymPy."""

import math
import operator
from fractions import Fraction
from typing import Any

import mpmath

from fgeo_parser.solver.algebra.numbers import Number, Real

OPERATIONS = {"+": operator.add, "*": operator.mul, "/": operator.truediv}
_DIGITS = 80
_AGREEMENT = 1e-35  # a simple number replaces a formula only if the two agree this closely
_MAX_DENOMINATOR = 10**8
_MAX_RADICAND = 10**10

Surd = tuple[Fraction, int, int]  # a factor, a radicand with no square in it, and a power of pi


class Digits:
    def __init__(self) -> None:
        self._mp = mpmath.MPContext()
        self._mp.dps = _DIGITS
        self._values: dict[Real, Any] = {}

    def surd(self, number: Number) -> Surd | None:
        for power in (0, 1, -1):
            rest = self.value(number) / self._mp.pi**power
            if (ratio := self._rational(rest)) is not None:
                return ratio, 1, power
            square = self._rational(rest**2)
            if square and (radicand := square.numerator * square.denominator) <= _MAX_RADICAND:
                outside = next(n for n in range(math.isqrt(radicand), 0, -1) if radicand % (n * n) == 0)
                return Fraction(outside if rest > 0 else -outside, square.denominator), radicand // outside**2, power
        return None

    def quadratic(self, number: Number) -> tuple[Fraction, Fraction, int] | None:
        """p, q and n, if the number is p + q·√n."""
        value = self.value(number)
        found = self._mp.pslq([value**2, value, 1], tol=_AGREEMENT, maxcoeff=10**7, maxsteps=300)
        if not found or not found[0]:
            return None
        a, b, c = found
        middle = Fraction(-b, 2 * a)
        return middle, Fraction(1 if value > self.value(middle) else -1, abs(2 * a)), b * b - 4 * a * c

    def value(self, number: Number) -> Any:
        mp = self._mp
        if type(number) is not Real:
            return mp.mpf(number.numerator) / number.denominator
        if number not in self._values:
            name, operands = number.operation, [self.value(operand) for operand in number.operands]
            if name in OPERATIONS:
                value = OPERATIONS[name](*operands)
            elif name in ("sin", "cos"):
                value = getattr(mp, name)(mp.radians(operands[0]))
            elif name == "root":
                value = self._polished(operands[::-1], mp.mpf(number.value))
            elif not operands:  # π, or a letter
                value = +mp.pi if name == "pi" else mp.mpf(number.value)
            else:
                value = mp.re(getattr(mp, name)(operands[0]))
                value = value if name == "sqrt" else mp.degrees(value)
            self._values[number] = value
        return self._values[number]

    def _polished(self, coefficients: list[Any], root: Any) -> Any:
        """Newton's method. A repeated root is a simple root of a derivative."""
        at = self._mp.polyval
        slope = [c * (len(coefficients) - 1 - n) for n, c in enumerate(coefficients[:-1])]
        if len(slope) > 1 and abs(at(slope, root)) < 1e-9 * at([*map(abs, slope)], abs(root)):
            return self._polished(slope, root)
        for _ in range(8):
            root -= at(coefficients, root) / at(slope, root)
        return root

    def _rational(self, value: Any) -> Fraction | None:
        guess = Fraction(self._mp.nstr(value, _DIGITS)).limit_denominator(_MAX_DENOMINATOR)
        return guess if abs(self.value(guess) - value) <= _AGREEMENT * min(1, abs(value)) else None
