"""Closed forms for the few numbers that `forms` cannot write. Importing this module imports SymPy, which is slow."""

from collections.abc import Iterator

import sympy

from fgeo_parser.solver.algebra.digits import OPERATIONS, Digits
from fgeo_parser.solver.algebra.numbers import Number, Real


class ClosedForms:
    def __init__(self, digits: Digits) -> None:
        self._digits = digits
        self._forms: dict[Real, sympy.Expr] = {}
        # SymPy would spell sin 36° in nested roots, so such values are symbols, named as they are to print.
        self._sines: dict[sympy.Expr, sympy.Symbol] = {}

    def text(self, number: Number) -> str:
        """In SymPy's syntax. A number with no closed form has a decimal point."""
        form = self._form(number)
        candidates = [form, sympy.factor_terms(form), *self._with_tangents(form)]
        return str(min(candidates, key=lambda candidate: len(str(candidate))))

    def is_exact(self, number: Number) -> bool:
        return not self._form(number).has(sympy.Float)

    def _form(self, number: Number) -> sympy.Expr:
        if type(number) is not Real:
            return sympy.Rational(number)
        if number not in self._forms:
            if surd := self._digits.surd(number):
                form = sympy.Rational(surd[0]) * sympy.sqrt(surd[1]) * sympy.pi ** surd[2]
            else:
                form = self._built(number)
                suspect = form.atoms(sympy.Symbol, sympy.Float, sympy.Function) or sympy.count_ops(form) > 6
                if suspect and (parts := self._digits.quadratic(number)):
                    form = sympy.Rational(parts[0]) + sympy.Rational(parts[1]) * sympy.sqrt(parts[2])
            self._forms[number] = form
        return self._forms[number]

    def _built(self, number: Real) -> sympy.Expr:
        name, operands = number.operation, [self._form(operand) for operand in number.operands]
        if not operands:
            return sympy.Symbol(name, positive=True)
        if name in OPERATIONS:
            form = OPERATIONS[name](*operands)
            expanded = sympy.expand(form if form.free_symbols else sympy.radsimp(form))
            candidates = [expanded, form, *([sympy.cancel(form)] if name == "/" and form.free_symbols else [])]
            return min(candidates, key=sympy.count_ops)
        if name in ("sin", "cos"):
            return self._trigonometric(name, operands[0])
        if name == "sqrt":
            root = sympy.sqrt(sympy.factor_terms(operands[0]))
            return root if root.free_symbols else min(sympy.sqrtdenest(root), root, key=sympy.count_ops)
        if name == "root":
            return self._root(operands, sympy.Float(number.value))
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

    def _root(self, coefficients: list[sympy.Expr], decimal: sympy.Float) -> sympy.Expr:
        if not all(coefficient.is_Rational for coefficient in coefficients):
            return decimal
        polynomial = sympy.Poly(coefficients[::-1], sympy.Symbol("x"))
        roots = [root for root in sympy.roots(polynomial, cubics=False, quartics=False) if not root.has(sympy.I)]
        return next((root for root in roots if abs(root.evalf() - decimal) < 1e-10 * abs(decimal)), decimal)
