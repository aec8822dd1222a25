"""Exact forms, units, rounding and choices."""

import math
import random

import pytest
import sympy

from fgeo_parser.cdl.draft import Question
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.solver.answer import Number, as_asked, matching_choice, shown
from fgeo_parser.solver.closed_form import closed_form, context


def digits(expression):
    return context().mpf(str(sympy.N(expression, 50)))


def test_a_closed_form_is_found_again_from_its_digits():
    rng = random.Random(0)
    for _ in range(25):
        a, b = (sympy.Rational(rng.randint(-60, 60) or 1, rng.randint(1, 12)) for _ in range(2))
        root = sympy.sqrt(rng.choice([2, 3, 5, 12, 74]))
        number = rng.choice([a, a * root, a + b * root, a * sympy.pi, a + b * sympy.pi, a / sympy.pi])
        assert sympy.simplify(sympy.sympify(closed_form(digits(number))) - number) == 0


@pytest.mark.parametrize("number", [sympy.E, sympy.sin(1), sympy.cbrt(2), sympy.sqrt(2) + sympy.Rational(1, 10**25)])
def test_no_closed_form_is_made_up(number):
    assert closed_form(digits(number)) is None


@pytest.mark.parametrize(
    ("number", "asked", "text"),
    [
        (Number(9.027), {"places": 1}, "9.0"),
        (Number(2.345, "469/200"), {"places": 2}, "2.35"),
        (Number(12 * math.pi, "12*pi"), {}, "12π"),
        (Number(1.5 * math.sqrt(2), "3*sqrt(2)/2"), {}, "3√2/2"),
        (Number(95.739), {"figures": 3}, "95.7"),
        (Number(1234.5), {"figures": 2}, "1200"),
        (Number(0.6, "3/5"), {"form": "ratio"}, "3:5"),
        (Number(21.0, "21"), {"form": "percent"}, "21%"),
    ],
)
def test_a_number_is_shown_as_asked(number, asked, text):
    assert shown(number, Question(None, **asked), prefers_decimals=False) == text


def test_units_and_a_stated_pi_stay_exact():
    assert as_asked(Number(54.0, "54"), Question(None, scale="1/9"), None) == Number(6.0, "6")
    assert as_asked(Number(4 * math.pi, "4*pi"), Question(None), parse_expression("3.14")) == Number(12.56, "314/25")


def test_a_count_is_rounded_the_way_that_it_must_be():
    assert [as_asked(Number(n), Question(None, rounding="up"), None).value for n in (7.01, 7 + 1e-12)] == [8, 7]


@pytest.mark.parametrize(("number", "letter"), [(52, "C"), (51.7, "C"), (50, None), (3.46, "A")])
def test_a_choice_must_match(number, letter):
    assert matching_choice(number, {"A": 3.5, "B": 48, "C": 52}) == letter
