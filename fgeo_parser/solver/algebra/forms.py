"""Closed forms for everyday numbers, with no SymPy: sums of multiples of roots, of π, and of sines and their inverses.

A sum maps each of its terms to a rational coefficient. A term is a radicand with no square in it, and factors with
their powers. A factor is its own text, such as "pi" or "sin(37*pi/180)".
"""

import math
from fractions import Fraction
from functools import reduce

from fgeo_parser.solver.algebra.numbers import Number, Real

Key = tuple[int, tuple[tuple[str, int], ...]]
Sum = dict[Key, Fraction]

_RATIONAL: Key = (1, ())
_MOST_TERMS = 8
_LARGEST_RADICAND = 10**12
_SINES: dict[int, dict[int, Fraction]] = {
    0: {},
    15: {6: Fraction(1, 4), 2: Fraction(-1, 4)},
    30: {1: Fraction(1, 2)},
    45: {2: Fraction(1, 2)},
    60: {3: Fraction(1, 2)},
    75: {6: Fraction(1, 4), 2: Fraction(1, 4)},
    90: {1: Fraction(1)},
}


class TooHard(Exception):
    """The number has no form of this kind, or none that simple rules find."""


class Forms:
    def __init__(self) -> None:
        self._sums: dict[Real, Sum | None] = {}
        self._sines: dict[Fraction, str] = {}  # sin 35° and cos 55° are one factor, under its first name

    def of(self, number: Number) -> Sum:
        if type(number) is not Real:
            return rational(number)
        if number not in self._sums:
            self._sums[number] = None
            self._sums[number] = self._built(number.operation, [self.of(operand) for operand in number.operands])
        if (found := self._sums[number]) is None or len(found) > _MOST_TERMS:
            raise TooHard
        return found

    def text(self, total: Sum) -> str:
        """In SymPy's syntax, with what is added before what is taken away."""
        order = sorted(total, key=lambda key: (total[key] < 0, key[1] == (), key[0] == 1, key))
        parts = [(" - " if total[key] < 0 else " + ") + self._term(abs(total[key]), key) for key in order]
        text = "".join(parts)
        return "-" + text[3:] if text.startswith(" - ") else text[3:] or "0"

    def _term(self, coefficient: Fraction, key: Key) -> str:
        powers = dict(key[1])
        for degrees, sine in self._sines.items():
            cosine = self._sines.get(90 - degrees, "")
            if sine.startswith("sin") and powers.get(sine, 0) == -powers.get(cosine, 0) != 0:
                powers["tan" + sine[3:]] = powers.pop(sine)
                del powers[cosine]
        above = [str(coefficient.numerator), f"sqrt({key[0]})"]
        below = [str(coefficient.denominator)]
        for factor, power in powers.items():
            (above if power > 0 else below).append(factor if abs(power) == 1 else f"{factor}**{abs(power)}")
        above, below = ([factor for factor in side if factor not in ("1", "sqrt(1)")] for side in (above, below))
        top = "*".join(above) or "1"
        return top if not below else f"{top}/{below[0]}" if len(below) == 1 else f"{top}/({'*'.join(below)})"

    def _built(self, operation: str, operands: list[Sum]) -> Sum:
        match operation:
            case "pi":
                return _factor("pi")
            case letter if not operands:
                return _factor(letter)
            case "+":
                return add(*operands)
            case "*":
                return multiply(*operands)
            case "/":
                return multiply(operands[0], _inverse(operands[1]))
            case "sqrt":
                return self._root(operands[0])
            case "sin" | "cos" if operands[0].keys() <= {_RATIONAL}:
                return self._sine(operation, operands[0].get(_RATIONAL, Fraction(0)))
            case "asin" | "acos" | "atan":
                return multiply(_factor(f"{operation}({self.text(operands[0])})"), {(1, (("pi", -1),)): Fraction(180)})
        raise TooHard

    def _root(self, total: Sum) -> Sum:
        if total.keys() <= {_RATIONAL}:
            return square_root(total.get(_RATIONAL, Fraction(0)))
        if len(total) == 2 and _RATIONAL in total and not (other := max(total))[1]:
            # √(a + b√n) is a sum of two roots if a² − b²n is a square.
            a, b = total[_RATIONAL], total[other]
            if a > 0 and a * a > b * b * other[0] and (gap := square_root(a * a - b * b * other[0]).get(_RATIONAL)):
                return add(
                    square_root((a + gap) / 2), multiply(square_root((a - gap) / 2), rational(1 if b > 0 else -1))
                )
        if len(total) == 1 and next(iter(total))[1] and all(power % 2 == 0 for _, power in next(iter(total))[1]):
            [((radicand, factors), coefficient)] = total.items()
            if radicand == 1 and all(
                factor.startswith(("pi", "sin", "cos")) or len(factor) == 1 for factor, _ in factors
            ):
                halved = tuple((factor, power // 2) for factor, power in factors)
                return multiply(square_root(coefficient), {(1, halved): Fraction(1)})
        return _factor(f"sqrt({self.text(total)})")

    def _sine(self, name: str, degrees: Fraction) -> Sum:
        half_turns, degrees = divmod(degrees, 180)
        sign = (-1) ** (half_turns % 2) * (-1 if name == "cos" and degrees > 90 else 1)
        degrees = min(degrees, 180 - degrees)
        as_sine = degrees if name == "sin" else 90 - degrees
        if as_sine % 15 == 0:
            return {(radicand, ()): sign * coefficient for radicand, coefficient in _SINES[int(as_sine)].items()}
        text = f"{name}({self._term(degrees / 180, (1, (('pi', 1),)))})"
        return multiply(_factor(self._sines.setdefault(as_sine, text)), rational(sign))


def is_algebraic(total: Sum) -> bool:
    """Made of roots, π and letters alone. Such a sum can be written in one way only."""
    return all(factor == "pi" or len(factor) == 1 for _, factors in total for factor, _ in factors)


def has_root_below(total: Sum) -> bool:
    """Or a power of a root, which should be multiplied out."""
    return any(factor.startswith("sqrt") and power != 1 for _, factors in total for factor, power in factors)


def rational(value: int | Fraction) -> Sum:
    return {_RATIONAL: Fraction(value)} if value else {}


def square_root(value: Fraction) -> Sum:
    radicand, outside = value.numerator * value.denominator, 1
    if not 0 <= radicand <= _LARGEST_RADICAND:
        raise TooHard
    if not radicand:
        return {}
    # After the primes up to its cube root, what is left is a square or has no square in it.
    inside, prime = 1, 2
    while prime**3 <= radicand:
        while radicand % (prime * prime) == 0:
            radicand, outside = radicand // (prime * prime), outside * prime
        if radicand % prime == 0:
            radicand, inside = radicand // prime, inside * prime
        prime += 1
    if math.isqrt(radicand) ** 2 == radicand:
        radicand, outside = 1, outside * math.isqrt(radicand)
    return {(inside * radicand, ()): Fraction(outside, value.denominator)}


def add(left: Sum, right: Sum) -> Sum:
    total = {key: left.get(key, Fraction(0)) + right.get(key, 0) for key in left | right}
    return {key: coefficient for key, coefficient in total.items() if coefficient}


def multiply(left: Sum, right: Sum) -> Sum:
    return reduce(add, (_product(*first, *second) for first in left.items() for second in right.items()), {})


def _product(first: Key, one: Fraction, second: Key, other: Fraction) -> Sum:
    shared, powers = math.gcd(first[0], second[0]), dict(first[1])
    for factor, power in second[1]:
        powers[factor] = powers.get(factor, 0) + power
    factors = tuple(sorted((factor, power) for factor, power in powers.items() if power))
    return {(first[0] * second[0] // shared**2, factors): one * other * shared}


def _factor(text: str) -> Sum:
    return {(1, ((text, 1),)): Fraction(1)}


def _inverse(total: Sum) -> Sum:
    """Roots leave the denominator one at a time, each by its conjugate."""
    if len(total) == 1:
        [((radicand, factors), coefficient)] = total.items()
        return {(radicand, tuple((factor, -power) for factor, power in factors)): 1 / (coefficient * radicand)}
    if len({factors for _, factors in total}) != 1:
        raise TooHard
    divisor = max(radicand for radicand, _ in total)
    for radicand, _ in sorted(total):
        if math.gcd(divisor, radicand) > 1:
            divisor = math.gcd(divisor, radicand)
    conjugate = {key: -c if key[0] % divisor == 0 else c for key, c in total.items()}
    return multiply(conjugate, _inverse(multiply(total, conjugate)))
