"""One spelling for equal expressions: a sum of monomials with exact coefficients."""

import math
import re
from collections import Counter
from fractions import Fraction

from fgeo_parser.cdl.terms import Expression

# A monomial is its (factor, exponent) pairs. Whatever cannot be multiplied out is one opaque factor.
Monomial = tuple[tuple[str, int], ...]
Polynomial = dict[Monomial, Fraction]

# Past these, products and powers stay as written, so that no short input takes long.
_MAX_MONOMIALS = 64
_MAX_EXPONENT = 6
_MAX_BITS = 256
_MAX_RADICAND = 10**8
_MAX_GATHERED = 10**5


def canonical(expression: Expression) -> str:
    return _printed(_expanded(expression))


def _printed(polynomial: Polynomial) -> str:
    parts = []
    for monomial, coefficient in sorted(polynomial.items(), reverse=True):
        factors = [factor if exponent == 1 else f"{factor}**{exponent}" for factor, exponent in monomial]
        parts.append("*".join(factors if coefficient == 1 and factors else [str(coefficient), *factors]))
    return "+".join(parts).replace("+-", "-") or "0"


def _opaque(text: str) -> Polynomial:
    return {((text, 1),): Fraction(1)}


def _constant(polynomial: Polynomial) -> Fraction | None:
    return polynomial.get((), Fraction(0)) if set(polynomial) <= {()} else None


def _sum(left: Polynomial, right: Polynomial, sign: int = 1) -> Polynomial:
    total = {key: left.get(key, Fraction(0)) + sign * right.get(key, Fraction(0)) for key in left | right}
    return {key: value for key, value in total.items() if value}


def _product(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > _MAX_MONOMIALS:
        return _opaque("*".join(sorted(f"({_printed(side)})" for side in (left, right))))
    total: Polynomial = {}
    for first, a in left.items():
        for second, b in right.items():
            exponents = Counter(dict(first))
            exponents.update(dict(second))
            total = _sum(total, _monomial(exponents, a * b))
    return total


def _monomial(exponents: dict[str, int], coefficient: Fraction) -> Polynomial:
    """Roots of numbers are gathered into one, above the line: 1/sqrt(2) is sqrt(2)/2."""
    factors = {factor: exponent for factor, exponent in exponents.items() if exponent}
    roots = {factor: int(match[1]) for factor in factors if (match := re.fullmatch(r"sqrt\((\d+)\)", factor))}
    if roots and 0 < math.prod(roots.values()) <= _MAX_GATHERED:
        radicand = 1
        for factor, value in roots.items():
            pairs, odd = divmod(factors.pop(factor), 2)
            coefficient *= Fraction(value) ** pairs
            radicand *= value**odd
        [(root, outside)] = _root({(): Fraction(radicand)}).items()
        factors.update(root)
        coefficient *= outside
    return {tuple(sorted(factors.items())): coefficient}


def _inverse(polynomial: Polynomial) -> Polynomial:
    if len(polynomial) != 1:
        return {((f"({_printed(polynomial)})", -1),): Fraction(1)}
    [(monomial, coefficient)] = polynomial.items()
    return {tuple((factor, -exponent) for factor, exponent in monomial): 1 / coefficient}


def _power(base: Polynomial, exponent: Polynomial) -> Polynomial:
    times = _constant(exponent)
    small = len(base) <= 3 and len(_printed(base)) * 4 <= _MAX_BITS
    if times is None or times.denominator != 1 or not 0 <= times <= _MAX_EXPONENT or not small:
        return _opaque(f"({_printed(base)})**({_printed(exponent)})")
    total: Polynomial = {(): Fraction(1)}
    for _ in range(int(times)):
        total = _product(total, base)
    return total


def _root(polynomial: Polynomial) -> Polynomial:
    value = _constant(polynomial)
    if value is None or not 0 < value.numerator * value.denominator <= _MAX_RADICAND:
        return _opaque(f"sqrt({_printed(polynomial)})")
    radicand = value.numerator * value.denominator
    outside = next(n for n in range(math.isqrt(radicand), 0, -1) if radicand % (n * n) == 0)
    inside = radicand // outside**2
    return {((f"sqrt({inside})", 1),) if inside > 1 else (): Fraction(outside, value.denominator)}


def _expanded(expression: Expression) -> Polynomial:
    head = expression.head
    if not expression.operands:
        return _sum({}, {(): Fraction(head)}) if head[0].isdigit() else _opaque(head)
    first, *rest = map(_expanded, expression.operands)
    match head:
        case "+" | "-":
            return _sum(first, rest[0], 1 if head == "+" else -1)
        case "negate":
            return _sum({}, first, -1)
        case "*" | "/":
            return _product(first, rest[0] if head == "*" else _inverse(rest[0]))
        case "**":
            return _power(first, rest[0])
        case "sqrt":
            return _root(first)
    return _opaque(f"{head}({_printed(first)})")
