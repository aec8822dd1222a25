"""Closed forms for the irrational numbers of a proof. Importing this module imports SymPy, which is slow."""

import operator
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import mpmath
import sympy

from fgeo_parser.solver.algebra.numbers import Number, Real

_DIGITS = 80
_AGREEMENT = 1e-35  # a simple number replaces a formula only if the two agree this closely
_MAX_DENOMINATOR = 10**8
_OPERATIONS = {"+": operator.add, "*": operator.mul, "/": operator.truediv}


class ClosedForms:
    def __init__(self) -> None:
        self._mp = mpmath.MPContext()
        self._mp.dps = _DIGITS
        self._values: dict[Real, Any] = {}
        self._forms: dict[Real, sympy.Expr] = {}
        # SymPy would spell sin 36° in nested roots, so such values are symbols, named as they are to print.
        self._sines: dict[sympy.Expr, sympy.Symbol] = {}

    def text(self, number: Number) -> str:
        """In SymPy's syntax. A number with no closed form has a decimal point."""
        form = self._form(number)
        candidates = [form, sympy.factor_terms(form), *self._with_tangents(form)]
        return str(min(candidates, key=lambda candidate: len(str(candidate))))

    def _value(self, number: Number) -> Any:
        mp = self._mp
        if type(number) is not Real:
            return mp.mpf(number.numerator) / number.denominator
        if number not in self._values:
            name, operands = number.operation, [self._value(operand) for operand in number.operands]
            if name in _OPERATIONS:
                value = _OPERATIONS[name](*operands)
            elif name in ("sin", "cos"):
                value = getattr(mp, name)(mp.radians(operands[0]))
            elif name == "root":
                value = self._polished(operands[::-1], mp.mpf(number.value))
            elif name == "pi":
                value = +mp.pi
            else:
                value = mp.re(getattr(mp, name)(operands[0]))
                value = value if name == "sqrt" else mp.degrees(value)
            self._values[number] = value
        return self._values[number]

    def _polished(self, coefficients: list[Any], root: Any) -> Any:
        """Newton's method. A repeated root is a simple root of a derivative."""
        slope = [c * (len(coefficients) - 1 - n) for n, c in enumerate(coefficients[:-1])]
        if len(slope) > 1 and abs(self._mp.polyval(slope, root)) < 1e-9 * self._mp.polyval(
            [*map(abs, slope)], abs(root)
        ):
            return self._polished(slope, root)
        for _ in range(8):
            root -= self._mp.polyval(coefficients, root) / self._mp.polyval(slope, root)
        return root

    def _form(self, number: Number) -> sympy.Expr:
        if type(number) is not Real:
            return sympy.Rational(number.numerator, number.denominator)
        if number not in self._forms:
            value = self._value(number)
            form = self._simple(value)
            if form is None:
                form = self._built(number)
                if form.free_symbols or form.has(sympy.Float) or sympy.count_ops(form) > 6:
                    form = self._quadratic(value) or form
            self._forms[number] = form
        return self._forms[number]

    def _rational(self, value: Any) -> sympy.Rational | None:
        guess = Fraction(self._mp.nstr(value, _DIGITS)).limit_denominator(_MAX_DENOMINATOR)
        agrees = abs(self._value(guess) - value) <= _AGREEMENT * min(1, abs(value))
        return sympy.Rational(guess.numerator, guess.denominator) if agrees else None

    def _simple(self, value: Any) -> sympy.Expr | None:
        """A rational or the root of one, perhaps times or over pi."""
        for power in (0, 1, -1):
            rest = value / self._mp.pi**power
            if (ratio := self._rational(rest)) is not None:
                return ratio * sympy.pi**power
            if (square := self._rational(rest**2)) is not None:
                return sympy.sqrt(square) * sympy.pi**power * (1 if value > 0 else -1)
        return None

    def _quadratic(self, value: Any) -> sympy.Expr | None:
        found = self._mp.pslq([value**2, value, 1], tol=_AGREEMENT, maxcoeff=10**7, maxsteps=300)
        if not found or not found[0]:
            return None
        a, b, c = found
        side = 1 if value > self._mp.mpf(-b) / (2 * a) else -1
        return sympy.Rational(-b, 2 * a) + side * sympy.sqrt(b * b - 4 * a * c) / abs(2 * a)

    def _built(self, number: Real) -> sympy.Expr:
        name, operands = number.operation, [self._form(operand) for operand in number.operands]
        if name in _OPERATIONS:
            form = _OPERATIONS[name](*operands)
            expanded = sympy.expand(form if form.free_symbols else sympy.radsimp(form))
            candidates = [expanded, form, *([sympy.cancel(form)] if name == "/" and form.free_symbols else [])]
            return min(candidates, key=sympy.count_ops)
        if name in ("sin", "cos"):
            return self._trigonometric(name, operands[0])
        if name == "sqrt":
            root = sympy.sqrt(sympy.factor_terms(operands[0]))
            return root if root.free_symbols else min(sympy.sqrtdenest(root), root, key=sympy.count_ops)
        if name == "root":
            return self._root(operands, self._value(number))
        return 180 * getattr(sympy, name)(operands[0]) / sympy.pi

    def _trigonometric(self, name: str, degrees: sympy.Expr) -> sympy.Expr:
        function, radians = getattr(sympy, name), sympy.expand(degrees * sympy.pi / 180)
        if not degrees.is_Rational:
            return min(sympy.expand_trig(function(radians)), function(radians), key=sympy.count_ops)
        if degrees % 15 == 0:
            return sympy.expand(function(radians))
        half_turns, degrees = divmod(degrees, 180)
        sign = (-1) ** half_turns * (-1 if name == "cos" and degrees > 90 else 1)
        degrees = min(degrees, 180 - degrees)
        symbol = sympy.Symbol(f"{name}({degrees * sympy.pi / 180})", positive=True)
        return sign * self._sines.setdefault(degrees if name == "sin" else 90 - degrees, symbol)

    def _with_tangents(self, form: sympy.Expr) -> Iterator[sympy.Expr]:
        for degrees, sine in self._sines.items():
            if {sine, cosine := self._sines.get(90 - degrees)} <= form.free_symbols:
                yield form.subs(sine, sympy.Symbol(f"tan({degrees * sympy.pi / 180})", positive=True) * cosine)

    def _root(self, coefficients: list[sympy.Expr], value: Any) -> sympy.Expr:
        decimal = sympy.Float(self._mp.nstr(value, 15))
        if not all(coefficient.is_Rational for coefficient in coefficients):
            return decimal
        polynomial = sympy.Poly(coefficients[::-1], sympy.Symbol("x"))
        roots = [root for root in sympy.roots(polynomial, cubics=False, quartics=False) if not root.has(sympy.I)]
        return next((root for root in roots if abs(root.evalf() - decimal) < 1e-10 * abs(decimal)), decimal)
