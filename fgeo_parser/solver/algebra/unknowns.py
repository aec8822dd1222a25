"""The unknowns of one problem: what each stands for, and which values the geometry allows it."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra.numbers import TOLERANCE, Number
from fgeo_parser.solver.algebra.polynomials import ONE, Form, Polynomial, add_to, degree, multiply
from fgeo_parser.solver.algebra.translation import EXTREMES, FORMULAS, TRIGONOMETRY, Translator, operand_of
from fgeo_parser.solver.theorems.notation import SCHOOL_MEASURES

_ANY = (-math.inf, math.inf)
_MARGIN = 1000 * TOLERANCE  # ranges are open, so an end that is allowed moves out by this


@cache
def spelling_templates(name: str) -> list[str]:
    """Format strings that turn a statement's letters, joined, into those of each of its spellings."""
    predicate = PREDICATES[name]
    letters = "".join(predicate.pattern)
    return ["".join(f"{{{letters.index(letter)}}}" for letter in "".join(form)) for form in predicate.spellings]


def term_of(name: str, letters: str) -> Term:
    remaining = iter(letters)
    return Term(name, tuple("".join(next(remaining) for _ in run) for run in _pattern(name)))


def _pattern(name: str) -> tuple[str, ...]:
    return SCHOOL_MEASURES[name][0] if name in SCHOOL_MEASURES else PREDICATES[name].pattern


class Unknowns(dict[tuple[str, Sequence[str]], int]):
    """Maps a measure's name and letters to its number. Sin, Cos and Tan take an angle's letters."""

    def __init__(
        self,
        same_angle: Callable[[str], str] = str,
        is_convex: Callable[[str], bool] = bool,
        line: Callable[[str, str], str] = str.__add__,
        constants: Mapping[str, Number] | None = None,
    ) -> None:
        self._same_angle, self._is_convex, self._line = same_angle, is_convex, line
        self._names: list[Argument | tuple[str, str]] = [Expression("1")]
        self._expressions: dict[Argument, int] = {}
        self.ranges: list[tuple[float, float]] = [_ANY]
        self.nonzero: set[int] = set()
        self.letters: set[int] = set()
        self.angles: set[int] = set()  # in degrees: arcs too
        self.acute: set[int] = set()
        self.extremes: dict[int, tuple[int, list[int]]] = {}  # to 1 for a largest or -1 for a smallest, and the choices
        self.trigonometry: dict[int, tuple[str, int]] = {}  # to the function and its angle
        self.ties: list[Polynomial] = []  # they say what a helper unknown stands for
        self.constants = constants or {}
        self.translator = Translator(self.of, lambda divisor: self.nonzero.add(self.of(divisor)), constants)

    def __missing__(self, key: tuple[str, Sequence[str]]) -> int:
        name, letters = key[0], "".join(key[1])
        if name == "MeasureOfAngle" or name in TRIGONOMETRY:
            usual = self._same_angle(letters)
        elif name == "DistanceToLine":
            usual = letters[0] + "".join(sorted(self._line(*letters[1:])))
        elif name in SCHOOL_MEASURES:
            usual = "".join(sorted(letters))
        else:
            usual = min(template.format(*letters) for template in spelling_templates(name))
        if (name, usual) not in self:
            self[name, usual] = self._new_measure(name, letters)
        self[key] = self[name, usual]
        return self[key]

    def term(self, unknown: int) -> Argument:
        """As it was first spelt."""
        name = self._names[unknown]
        if not isinstance(name, tuple):
            return name
        return Term(name[0], (self.term(self.trigonometry[unknown][1]),)) if name[0] in TRIGONOMETRY else term_of(*name)

    def of(self, argument: Argument) -> int:
        """One unknown for any quantity. If it is compound, a helper stands for it."""
        name, operand = operand_of(argument)
        measure = operand if name in TRIGONOMETRY else argument
        if (
            isinstance(measure, Term)
            and _pattern(measure.name)
            and (measure is argument or measure.name == "MeasureOfAngle")
        ):
            return self[name, "".join(measure.runs)]
        key = argument
        if isinstance(argument, Term) and name in ("Area", "Perimeter"):
            key = Term(name, (min(rotations(argument.runs[0])),))
        elif isinstance(argument, Term) and name == "AreaOfShape":
            key = Term(name, tuple(sorted(min(edge, edge[::-1]) if len(edge) == 2 else edge for edge in argument.runs)))
        if key not in self._expressions:
            self._expressions[key] = self._new_expression(argument, name, operand)
        return self._expressions[key]

    def difference(self, comparison: Term) -> int:
        """A helper for one side less the other. An equation is first cleared of fractions, so that it stays simple."""
        whole = Term("Sub", comparison.args)
        if comparison.name != "Equal":
            return self.of(whole)
        top = self.translator.equation(*comparison.args)
        unknown = self._new(whole, _ANY)
        self.ties.append(add_to({(unknown,): 1}, top, -1))
        return unknown

    def is_absolute(self, unknown: int) -> bool:
        name = self._names[unknown]
        return isinstance(name, Term) and name.name == "Abs"

    def constant(self, quantity: Argument) -> Number | None:
        """Its value, if it has no unknown in it."""
        top, bottom = self.translator.quotient(quantity)
        return None if degree(top) or degree(bottom) else top.get((), 0)

    def allows(self, unknown: int, form: Form) -> bool:
        """Whether the unknown can equal this form, with every unknown of the form in its own range."""
        (least, most), (low, high) = self.bounds(form), self.ranges[unknown]
        return most > low and least < high - TOLERANCE and (bool(form) or unknown not in self.nonzero)

    def bounds(self, form: Form) -> tuple[float, float]:
        least = most = float(form.get(ONE, 0))
        for free, coefficient in form.items():
            if free:
                factor, (low, high) = float(coefficient), self.ranges[free]
                least += factor * (low if factor > 0 else high)
                most += factor * (high if factor > 0 else low)
        return least, most

    def _new(self, name: Argument | tuple[str, str], allowed: tuple[float, float]) -> int:
        unknown = len(self._names)
        self._names.append(name)
        self.ranges.append(allowed)
        if allowed[0] == 0:
            self.nonzero.add(unknown)
        return unknown

    def _new_measure(self, name: str, letters: str) -> int:
        if name in TRIGONOMETRY:
            return self._new_function((name, letters), name, self["MeasureOfAngle", letters])
        if name in ("XOfPoint", "YOfPoint") or (name == "DistanceToLine" and letters[0] in self._line(*letters[1:])):
            return self._new((name, letters), _ANY)
        if not name.startswith("MeasureOf"):
            return self._new((name, letters), (0, math.inf))
        convex = name == "MeasureOfAngle" and self._is_convex(letters)
        self.angles.add(unknown := self._new((name, letters), (0, 180 + _MARGIN if convex else 360)))
        return unknown

    def _new_function(self, name: Argument | tuple[str, str], function: str, angle: int) -> int:
        positive = function == "Sin" and self.ranges[angle][1] < 360
        unknown = self._new(name, _ANY if function == "Tan" else (0 if positive else -1 - _MARGIN, 1 + _MARGIN))
        self.trigonometry[unknown] = (function, angle)
        return unknown

    def _new_expression(self, argument: Argument, name: str, operand: Argument | None) -> int:
        if isinstance(argument, Term) and name in EXTREMES:
            choices = (
                [*argument.args, Term("Sub", (Expression("0"), argument.args[0]))] if name == "Abs" else argument.args
            )
            options = [self.of(choice) for choice in choices]
            unknown = self._new(argument, (-_MARGIN, math.inf) if name == "Abs" else _ANY)
            self.extremes[unknown] = (-1 if name == "Min" else 1, options)
            return unknown
        if isinstance(argument, Term) and (argument.runs or name in FORMULAS):
            return self._new(argument, (0, math.inf) if argument.runs else _ANY)
        if operand is None and len(name) == 1 and name.isalpha() and name not in self.constants:
            self.letters.add(unknown := self._new(argument, _ANY))
            return unknown
        if operand is not None and name in (*TRIGONOMETRY, "Sqrt"):
            top, bottom = self.translator.quotient(operand)
            if degree(top) or degree(bottom):
                if name != "Sqrt":
                    self.angles.add(angle := self.of(operand))
                    return self._new_function(argument, name, angle)
                unknown = self._new(argument, (-_MARGIN, math.inf))
                self.ties.append(add_to(multiply({(unknown, unknown): 1}, bottom), top, -1))
                return unknown
        top, bottom = self.translator.quotient(argument)
        unknown = self._new(argument, _ANY)
        self.ties.append(add_to(multiply({(unknown,): 1}, bottom), top, -1))
        return unknown
