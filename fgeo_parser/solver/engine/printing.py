"""Numbers and linear equations as CDL."""

import ast
from typing import Any

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra.numbers import Number, Real, divide
from fgeo_parser.solver.algebra.polynomials import ONE, Form
from fgeo_parser.solver.algebra.unknowns import Unknowns
from fgeo_parser.solver.engine.clock import Clock

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}


class Printer:
    def __init__(self, names: Unknowns, clock: Clock) -> None:
        self._names, self._clock = names, clock
        self._digits: Any = None
        self._closed_forms: Any = None

    def text(self, number: Number) -> str:
        """In SymPy's syntax."""
        if type(number) is not Real:
            return str(number)

        def simple(digits: Any) -> str | None:
            self._digits = self._digits or digits.Digits()
            return self._digits.text(number)

        def general(exact: Any) -> str:
            self._closed_forms = self._closed_forms or exact.ClosedForms(self._digits)
            return self._closed_forms.text(number)

        run = self._clock.run
        return run("fgeo_parser.solver.algebra.digits", simple) or run("fgeo_parser.solver.algebra.exact", general)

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
