"""Numbers and linear equations as CDL."""

import ast
from contextlib import suppress
from fractions import Fraction
from functools import partial
from types import ModuleType
from typing import Any

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra import forms
from fgeo_parser.solver.algebra.numbers import Number, Real, divide
from fgeo_parser.solver.algebra.polynomials import ONE, Form
from fgeo_parser.solver.algebra.unknowns import Unknowns
from fgeo_parser.solver.engine.clock import Clock

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}


class Printer:
    def __init__(self, names: Unknowns, clock: Clock) -> None:
        self._names, self._clock = names, clock
        self._forms = forms.Forms()
        self._texts: dict[Real, str] = {}
        self._inexact: set[Real] = set()
        self._digits: Any = None
        self._closed_forms: Any = None

    def text(self, number: Number) -> str:
        """In SymPy's syntax. Each way to find it is slower than the one before, and most numbers need the first."""
        if type(number) is not Real:
            return str(number)
        if number not in self._texts:
            try:
                form = self._forms.of(number)
            except forms.TooHard:
                form = None
            if form is None or not forms.is_algebraic(form):
                form = self._clock.run("fgeo_parser.solver.algebra.digits", partial(self._by_digits, number, form))
            if form is None or forms.has_root_below(form):
                self._texts[number] = self._clock.run(
                    "fgeo_parser.solver.algebra.exact", partial(self._by_sympy, number)
                )
            else:
                self._texts[number] = self._forms.text(form)
        return self._texts[number]

    def is_exact(self, number: Number) -> bool:
        self.text(number)
        return number not in self._inexact

    def _by_digits(self, number: Real, form: forms.Sum | None, digits: ModuleType) -> forms.Sum | None:
        """A simpler form that agrees with the number, or else `form`."""
        self._digits = self._digits or digits.Digits()
        if surd := self._digits.surd(number):
            return {(surd[1], (("pi", surd[2]),) if surd[2] else ()): surd[0]}
        if (form is None or len(form) > 1) and (parts := self._digits.quadratic(number)):
            with suppress(forms.TooHard):
                root = forms.square_root(Fraction(parts[2]))
                return forms.add(forms.rational(parts[0]), forms.multiply(forms.rational(parts[1]), root))
        return form

    def _by_sympy(self, number: Real, exact: ModuleType) -> str:
        self._closed_forms = self._closed_forms or exact.ClosedForms(self._digits)
        if not self._closed_forms.is_exact(number):
            self._inexact.add(number)
        return str(self._closed_forms.text(number))

    def number(self, number: Number) -> Expression:
        return parse_number(self.text(number))

    def equation(self, form: Form) -> Term:
        """The first unknown goes on the left, with the others of its sign. The rest go on the right."""
        first = next(filter(None, form))
        scaled = {unknown: divide(coefficient, form[first]) for unknown, coefficient in form.items()}
        constant = -scaled.pop(ONE, 0)
        left = [self._multiple(c, unknown) for unknown, c in scaled.items() if float(c) > 0]
        right = [self._multiple(-c, unknown) for unknown, c in scaled.items() if float(c) < 0]
        if right and float(constant) < 0:
            return Term("Equal", (_sum(left), Term("Sub", (_sum(right), self.number(-constant)))))
        return Term("Equal", (_sum(left), _sum([*right, self.number(constant)] if constant or not right else right)))

    def _multiple(self, coefficient: Number, unknown: int) -> Argument:
        factor, term = self.number(coefficient), self._names.term(unknown)
        return term if factor == Expression("1") else Term("Mul", (factor, term))


def parse_number(text: str) -> Expression:
    """The tree of a number that the solver printed."""
    return _expression(ast.parse(text, mode="eval").body)


def _sum(parts: list[Argument]) -> Argument:
    return parts[0] if len(parts) == 1 else Term("Add", tuple(parts))


def _expression(node: ast.expr) -> Expression:
    """From the syntax tree of a number that we printed. Nothing is evaluated."""
    match node:
        case ast.BinOp(left, sign, right):
            return Expression(_SIGNS[type(sign)], (_expression(left), _expression(right)))
        case ast.UnaryOp(_, operand):
            return Expression("negate", (_expression(operand),))
        case ast.Call(ast.Name(function), [argument]):
            return Expression(function, (_expression(argument),))
    return Expression(ast.unparse(node))
