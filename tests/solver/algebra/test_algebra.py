import random
from fractions import Fraction

import numpy as np
import pytest
import sympy

from fgeo_parser.solver.algebra.combination import cheapest_combination
from fgeo_parser.solver.algebra.digits import Digits
from fgeo_parser.solver.algebra.elimination import eliminate
from fgeo_parser.solver.algebra.exact import ClosedForms
from fgeo_parser.solver.algebra.linear import LinearSystem
from fgeo_parser.solver.algebra.numbers import PI, angles_with, divide, square_root, trigonometric
from fgeo_parser.solver.algebra.polynomials import ONE
from fgeo_parser.solver.algebra.roots import real_roots
from fgeo_parser.solver.algebra.unknowns import Unknowns
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.printing import Printer


def test_a_linear_system_recovers_the_solution_that_it_was_made_from():
    rng = random.Random(0)
    solution = {unknown: Fraction(rng.randint(-20, 20), 3) for unknown in range(1, 9)}
    system = LinearSystem()
    for _ in range(30):
        form = {unknown: rng.choice([-2, -1, 1, 3]) for unknown in rng.sample(sorted(solution), 3)}
        if reduced := system.reduce({**form, ONE: -sum(c * solution[unknown] for unknown, c in form.items())}):
            system.update(system.consequences(reduced))
    assert {unknown: system.value(unknown) for unknown in solution} == solution


@pytest.mark.parametrize("seed", range(20))
def test_real_roots_repeated_ones_too(seed):
    rng = random.Random(seed)
    roots = [rng.randint(-4, 6) for _ in range(rng.randint(1, 4))]
    coefficients = np.polymul(np.poly(roots), [1, 1, 3] if seed % 2 else [1])
    found = real_roots([round(c) for c in coefficients[::-1]])
    assert list(map(float, found)) == pytest.approx(sorted(set(roots)), abs=1e-7)


def test_elimination_reaches_one_unknown():
    circle, hyperbola = {(1, 1): 1, (2, 2): 1, (): -25}, {(1, 2): 1, (): -12}
    result, places = next(eliminate([circle, hyperbola], {1}, {1, 2}, bool, lambda *_: None))
    by_power = {len(monomial): c for monomial, c in result.items()}
    assert places == [0, 1]
    assert real_roots([by_power.get(power, 0) for power in range(5)]) == [-4, -3, 3, 4]


def test_one_dear_equation_beats_a_long_chain_of_cheap_ones():
    chain = [{n: 1, n + 1: -1} for n in range(1, 6)]
    equations, goal = [*chain, {1: 1, 6: -1}, {6: 1, 7: 1}], {1: 1, 6: -1}
    assert cheapest_combination(goal, equations, [1] * 5 + [2, 1], lambda *_: None) == [5]
    assert cheapest_combination(goal, equations, [1] * 5 + [9, 1], lambda *_: None) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (square_root(2) * square_root(8), "4"),
        (divide(-1, square_root(12)), "-sqrt(3)/6"),
        (divide(3, 2 * PI), "3/(2*pi)"),
        (divide(PI * square_root(2), 3), "sqrt(2)*pi/3"),
        (trigonometric("Cos", angles_with("Tan", Fraction(3, 4))[0]), "4/5"),
    ],
)
def test_simple_numbers_print_as_sympy_prints_them(number, text):
    assert Printer(Unknowns(), Clock(300)).text(number) == text == str(sympy.S(text))


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (divide(1, square_root(2) + 1), "-1 + sqrt(2)"),
        (square_root(4 + 2 * square_root(3)), "1 + sqrt(3)"),
        (10 * trigonometric("Sin", 126), "5/2 + 5*sqrt(5)/2"),
        (10 * trigonometric("Sin", 143), "10*sin(37*pi/180)"),
        (trigonometric("Cos", 110), "-cos(7*pi/18)"),
        (real_roots([-2, 0, 0, 1])[0], "2**(1/3)"),
        (square_root(2) + Fraction(1, 10**12), "1/1000000000000 + sqrt(2)"),
    ],
)
def test_closed_forms(number, text):
    form = sympy.S(ClosedForms(Digits()).text(number))
    assert not form.has(sympy.Float)
    assert sympy.expand(form) == sympy.expand(sympy.S(text))
