"""Sparse polynomials and linear forms over numbered unknowns. As an equation, each one equals zero."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from fgeo_parser.solver.algebra.numbers import TOLERANCE, Number

ONE = 0  # the key of a form's constant; unknowns count from 1
Form = dict[int, Number]
Monomial = tuple[int, ...]  # sorted, with an unknown repeated for each power
Polynomial = dict[Monomial, Number]
Key = TypeVar("Key", int, Monomial)


def add_to(total: dict[Key, Number], terms: Mapping[Key, Number], factor: Number = 1) -> dict[Key, Number]:
    """Changes `total`, and returns it."""
    for key, coefficient in terms.items():
        added = coefficient * factor
        if key in total:
            result = total[key] + added
            if not result or (type(result) is float and abs(result) < TOLERANCE * abs(added)):
                del total[key]
                continue
            added = result
        if added:
            total[key] = added.numerator if type(added) is Fraction and added.denominator == 1 else added
    return total


def multiply(left: Polynomial, right: Polynomial) -> Polynomial:
    total: Polynomial = {}
    for first, coefficient in left.items():
        add_to(total, {tuple(sorted(first + second)): c for second, c in right.items()}, coefficient)
    return total


def degree(polynomial: Polynomial) -> int:
    return max(map(len, polynomial), default=0)


def unknowns(polynomial: Polynomial) -> list[int]:
    return list(dict.fromkeys(unknown for monomial in polynomial for unknown in monomial))


def as_form(linear: Polynomial) -> Form:
    return {monomial[0] if monomial else ONE: coefficient for monomial, coefficient in linear.items()}


def as_polynomial(form: Form) -> Polynomial:
    return {(unknown,) if unknown else (): coefficient for unknown, coefficient in form.items()}


def is_constant(form: Form) -> bool:
    return not any(form)


def rename(polynomial: Polynomial, names: tuple[int, ...]) -> Polynomial:
    """Unknown n becomes `names[n]`."""
    total: Polynomial = {}
    for monomial, coefficient in polynomial.items():
        key = tuple(sorted([names[unknown] for unknown in monomial]))
        if key in total:
            add_to(total, {key: coefficient})
        else:
            total[key] = coefficient
    return total


def substitute(polynomial: Polynomial, forms: Mapping[int, Form]) -> Polynomial:
    total: Polynomial = {}
    for monomial, coefficient in polynomial.items():
        product: Polynomial = {tuple(unknown for unknown in monomial if unknown not in forms): coefficient}
        for unknown in monomial:
            if unknown in forms:
                product = multiply(product, as_polynomial(forms[unknown]))
        add_to(total, product)
    return total


def cancel(polynomial: Polynomial, nonzero: set[int]) -> Polynomial:
    """Divides by the unknowns that all terms share, if they cannot be zero."""
    shared = nonzero.intersection(*polynomial) if polynomial else ()
    if not shared:
        return polynomial
    factor = Counter({unknown: min(monomial.count(unknown) for monomial in polynomial) for unknown in shared})
    return {tuple((Counter(monomial) - factor).elements()): c for monomial, c in polynomial.items()}


def fingerprint(terms: Mapping[Key, Number]) -> tuple[tuple[Key, float], ...]:
    """The same for equations that are multiples of each other."""
    keys = sorted(terms)
    scale = float(terms[keys[-1]]) if keys else 1.0
    return tuple([(key, round(float(terms[key]) / scale, 10)) for key in keys])


def approximate(terms: Mapping[Key, Number]) -> dict[Key, float]:
    return {key: float(coefficient) for key, coefficient in terms.items()}
