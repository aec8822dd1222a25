"""From CDL's arithmetic to a quotient of polynomials."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce

from fgeo_parser.cdl import PREDICATES, CDLError, Term
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.statements import OPERATORS
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra.numbers import PI, Number, Real, divide, square_root, trigonometric
from fgeo_parser.solver.algebra.polynomials import Polynomial, add_to, degree, multiply

MAX_EXPONENT = 50
MAX_DEGREE = 8
MAX_TERMS = 100
MAX_DIGITS = 15
TRIGONOMETRY = ("Sin", "Cos", "Tan")
_NAMES = OPERATORS | {name.lower(): name for name in TRIGONOMETRY} | {"negate": "Negate"}
FORMULAS = tuple(name for name, predicate in PREDICATES.items() if predicate.role == "operator" and predicate.meaning)
EXTREMES = ("Max", "Min", "Abs")
_UNIT: Polynomial = {(): 1}

Quotient = tuple[Polynomial, Polynomial]


class Unusable(CDLError):
    """A well-formed statement that the solver refuses. `code` names the cause in `messages/prover.toml`."""

    def __init__(self, code: str, **values: object) -> None:
        self._code, self._values = code, tuple((name, str(value)) for name, value in values.items())
        super().__init__(self.about("A statement").message)

    def about(self, statement: str) -> Note:
        return Note(self._code, (("statement", statement), *self._values))


class Translator:
    """`unknown` numbers what is not arithmetic: a measure, a letter, or a root or sine of something unknown."""

    def __init__(
        self,
        unknown: Callable[[Argument], int],
        on_divisor: Callable[[Argument], object] = id,
        constants: Mapping[str, Number] | None = None,
    ) -> None:
        self._unknown, self._on_divisor, self._constants = unknown, on_divisor, {"pi": PI, **(constants or {})}
        self._done: dict[Argument, Quotient] = {}

    def equation(self, left: Argument, right: Argument) -> Polynomial:
        return _sum(self.quotient(left), self.quotient(right), -1)[0]

    def quotient(self, argument: Argument) -> Quotient:
        """Raises `Unusable` for what has no value or is past the limits."""
        if argument in self._done:
            return self._done[argument]
        try:
            top, bottom = self._quotient(argument)
        except ZeroDivisionError:
            raise Unusable("prover_division_by_zero") from None
        if not degree(bottom) and bottom != _UNIT:
            top, bottom = {monomial: divide(c, bottom[()]) for monomial, c in top.items()}, _UNIT
        return self._done.setdefault(argument, (_limited(top), _limited(bottom)))

    def _quotient(self, argument: Argument) -> Quotient:
        name, operands = _parts(argument)
        if isinstance(argument, Term) and name == "Abs" and not argument.variables and not argument.points:
            size = self.quotient(argument.args[0])
            return size if float(size[0].get((), 0)) >= 0 else _product(_constant(-1), size)
        if not operands:
            if name in self._constants or name[0].isdigit():
                return _constant(self._constants.get(name) or Fraction(name))
            return {(self._unknown(argument),): 1}, _UNIT
        parts = [self.quotient(operand) for operand in operands]
        values = [top.get((), 0) if not degree(top) + degree(bottom) else None for top, bottom in parts]
        match name:
            case "Add" | "Sub":
                return reduce(lambda a, b: _sum(a, b, 1 if name == "Add" else -1), parts)
            case "Negate":
                return _product(_constant(-1), parts[0])
            case "Mul":
                return reduce(_product, parts)
            case "Div":
                return _product(parts[0], self._inverse(parts[1], operands[1]))
            case "Pow":
                return self._power(operands[0], parts[0], values[1])
            case "Mod":
                if any(value is None or type(value) is Real for value in values):
                    raise Unusable("prover_irrational_remainder")
                return _constant(Fraction(values[0] or 0) % Fraction(values[1] or 0))
        if values[0] is None:
            return {(self._unknown(argument),): 1}, _UNIT
        if name == "Sqrt":
            if float(values[0]) < 0:
                raise Unusable("prover_negative_root")
            return _constant(square_root(values[0]))
        # Whoever writes sin(30) means degrees, and whoever writes sin(pi/6) means radians.
        return _constant(
            trigonometric(name, divide(values[0] * 180, self._constants["pi"]) if "pi" in str(argument) else values[0])
        )

    def _inverse(self, quotient: Quotient, source: Argument) -> Quotient:
        if not quotient[0]:
            raise ZeroDivisionError
        if degree(quotient[0]):
            self._on_divisor(source)
        return quotient[1], quotient[0]

    def _power(self, source: Argument, base: Quotient, exponent: Number | None) -> Quotient:
        if exponent is None or type(exponent) is Real or exponent.denominator > 2:
            raise Unusable("prover_bad_exponent")
        if abs(exponent) > MAX_EXPONENT:
            raise Unusable("prover_large_exponent", limit=MAX_EXPONENT)
        if exponent.denominator == 2:
            base = self.quotient(Term("Sqrt", (source,)))
        base = self._inverse(base, source) if exponent < 0 else base
        return reduce(_product, [base] * abs(exponent.numerator), _constant(1))


def operand_of(function: Argument) -> tuple[str, Argument | None]:
    """The name and argument of a root or a trigonometric function. Anything else has no argument."""
    name, operands = _parts(function)
    return name, operands[0] if operands else None


def _parts(argument: Argument) -> tuple[str, tuple[Argument, ...]]:
    if isinstance(argument, Expression):
        return _NAMES.get(argument.head, argument.head), argument.operands
    assert isinstance(argument, Term)
    return argument.name, () if argument.runs or argument.name in (*FORMULAS, *EXTREMES) else argument.args


def _constant(value: Number) -> Quotient:
    return add_to({}, _UNIT, value), _UNIT


def _sum(left: Quotient, right: Quotient, sign: int) -> Quotient:
    if left[1] == right[1]:
        return add_to(dict(left[0]), right[0], sign), left[1]
    top = add_to(multiply(left[0], right[1]), multiply(right[0], left[1]), sign)
    return _limited(top), _limited(multiply(left[1], right[1]))


def _product(left: Quotient, right: Quotient) -> Quotient:
    return _limited(multiply(left[0], right[0])), _limited(multiply(left[1], right[1]))


def _limited(polynomial: Polynomial) -> Polynomial:
    if degree(polynomial) > MAX_DEGREE or len(polynomial) > MAX_TERMS:
        raise Unusable("prover_large_polynomial", degree=MAX_DEGREE, terms=MAX_TERMS)
    for number in polynomial.values():
        too_long = type(number) is not Real and max(abs(number.numerator), number.denominator) > 10 ** (4 * MAX_DIGITS)
        if too_long or not 10**-MAX_DIGITS <= abs(float(number)) <= 10**MAX_DIGITS:
            raise Unusable("prover_long_number", limit=MAX_DIGITS)
    return polynomial
