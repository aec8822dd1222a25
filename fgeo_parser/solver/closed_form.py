"""The simple exact number that many digits show. A form counts only if it fits all of them."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

_WORKING_DIGITS = 45
_AGREEMENT = 1e-32
_LARGEST_DENOMINATOR = 10**9
_LARGEST_RADICAND = 10**10
# All the coefficients of a sum together may have this many digits, so that a fit by chance is one in 10¹⁰.
_COEFFICIENT_DIGITS = 22

Sum = list[tuple[Fraction, str]]  # each term's coefficient, and its irrational factor in SymPy's syntax, or ""


@cache
def context() -> Any:
    import mpmath

    digits = mpmath.MPContext()
    digits.dps = _WORKING_DIGITS
    return digits


def closed_form(number: Any) -> str | None:
    """In SymPy's syntax, with no root in a denominator. `number` belongs to `context()`."""
    if (terms := as_sum(number)) is not None:
        return printed(terms)
    if (inside := _quadratic(number**2)) is not None:
        return f"{'-' if number < 0 else ''}sqrt({printed(inside)})"
    return None


def as_sum(number: Any) -> Sum | None:
    if abs(number) < _AGREEMENT:
        return []
    return next((terms for terms in _attempts(number) if terms is not None), None)


def printed(terms: Sum) -> str:
    """Positive terms come first, as people write them."""
    parts = []
    for coefficient, factor in sorted((term for term in terms if term[0]), key=lambda term: term[0] < 0):
        above, _, below = factor.partition("/")
        top = "*".join(part for part in (str(abs(coefficient.numerator)), above) if part not in ("", "1")) or "1"
        bottom = [part for part in (str(coefficient.denominator), below) if part not in ("", "1")]
        quotient = f"{top}/({'*'.join(bottom)})" if len(bottom) > 1 else "/".join([top, *bottom])
        parts.append(f"{'-' if coefficient < 0 else '+'} {quotient}")
    text = " ".join(parts) or "+ 0"
    return text[2:] if text[0] == "+" else f"-{text[2:]}"


def _attempts(number: Any) -> Iterator[Sum | None]:
    mp = context()
    yield _surd(number, "")
    yield _surd(number / mp.pi, "pi")
    yield _surd(number * mp.pi, "/pi")
    yield _quadratic(number)
    known = {"": mp.mpf(1), "pi": +mp.pi, "/pi": 1 / mp.pi} | {f"sqrt({n})": mp.sqrt(n) for n in (2, 3, 6)}
    for names in (("", "pi", "sqrt(3)"), ("", "pi", "sqrt(2)"), ("", "/pi"), ("", "sqrt(2)", "sqrt(3)", "sqrt(6)")):
        if relation := _relation([number, *(known[name] for name in names)]):
            yield [(Fraction(-n, relation[0]), name) for n, name in zip(relation[1:], names, strict=True)]


def _rational(number: Any) -> Fraction | None:
    guess = Fraction(context().nstr(number, _WORKING_DIGITS)).limit_denominator(_LARGEST_DENOMINATOR)
    fits = abs(number * guess.denominator - guess.numerator) <= _AGREEMENT * abs(guess.numerator)
    return guess if fits and abs(guess.numerator) * guess.denominator < 10**_COEFFICIENT_DIGITS else None


def _surd(number: Any, factor: str) -> Sum | None:
    if (ratio := _rational(number)) is not None:
        return [(ratio, factor)]
    square = _rational(number**2)
    if not square or square.numerator * square.denominator > _LARGEST_RADICAND:
        return None
    outside, root = _root(square.numerator * square.denominator)
    joined = f"{root}*pi" if factor == "pi" else root + factor
    return [(Fraction(outside if number > 0 else -outside, square.denominator), joined)]


def _quadratic(number: Any) -> Sum | None:
    if (relation := _relation([number**2, number, context().mpf(1)])) is None:
        return None
    a, b, c = relation
    if not 0 < b * b - 4 * a * c <= _LARGEST_RADICAND:
        return None
    outside, root = _root(b * b - 4 * a * c)
    sign = 1 if number > -b / (2 * a) else -1
    return [(Fraction(-b, 2 * a), ""), (Fraction(sign * outside, abs(2 * a)), root)]


def _root(radicand: int) -> tuple[int, str]:
    outside = next(n for n in range(math.isqrt(radicand), 0, -1) if radicand % (n * n) == 0)
    return outside, f"sqrt({radicand // outside**2})"


def _relation(numbers: Sequence[Any]) -> list[int] | None:
    """Whole numbers, the first not zero, that combine these to zero."""
    if min(map(abs, numbers)) < 1e-12:
        return None
    largest = 10 ** (_COEFFICIENT_DIGITS // len(numbers))
    found = context().pslq(numbers, tol=_AGREEMENT, maxcoeff=largest, maxsteps=250)
    return found if found and found[0] else None
