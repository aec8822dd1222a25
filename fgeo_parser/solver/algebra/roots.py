"""Real roots in one unknown."""

from itertools import pairwise

from fgeo_parser.solver.algebra.numbers import TOLERANCE, Number, Real, divide, square_root


def real_roots(coefficients: list[Number]) -> list[Number]:
    """The coefficients start with the constant. Each root comes once, the smallest first."""
    return sorted(_roots(coefficients), key=float)


def _roots(coefficients: list[Number]) -> list[Number]:
    if len(coefficients) == 1:
        return []
    if not coefficients[0]:
        return [0, *filter(None, _roots(coefficients[1:]))]
    if len(coefficients) == 2:
        return [divide(-coefficients[0], coefficients[1])]
    if not any(coefficients[1::2]):
        roots = [square_root(square) for square in _roots(coefficients[::2]) if float(square) > 0]
        return roots + [-root for root in roots]
    if len(coefficients) == 3:
        c, b, a = coefficients
        discriminant = b * b - 4 * a * c
        if float(discriminant) <= 0:
            return [] if discriminant else [divide(-b, 2 * a)]
        root = square_root(discriminant)
        return [divide(-b - root, 2 * a), divide(root - b, 2 * a)]
    return [Real(root, "root", *coefficients) for root in _located(list(map(float, coefficients)))]


def _located(coefficients: list[float]) -> list[float]:
    """By bisection between turning points. A repeated root is a turning point, so it keeps its full precision."""
    if len(coefficients) == 2:
        return [-coefficients[0] / coefficients[1]]

    def sign(x: float, tolerance: float = 0.0) -> int:
        terms = [coefficient * x**power for power, coefficient in enumerate(coefficients)]
        total, noise = sum(terms), tolerance * max(map(abs, terms))
        return (total > noise) - (total < -noise)

    turning = _located([power * coefficient for power, coefficient in enumerate(coefficients)][1:])
    top = len(coefficients) - 1
    bound = 1 + 2 * max(abs(c / coefficients[top]) ** (1 / (top - power)) for power, c in enumerate(coefficients[:-1]))
    signs = {x: sign(x, TOLERANCE / 100) for x in (-bound, *turning, bound)}
    roots = [x for x in turning if not signs[x]]
    for low, high in pairwise(signs):
        if (start := signs[low]) * signs[high] < 0:
            while low < (middle := (low + high) / 2) < high:
                low, high = (middle, high) if sign(middle) == start else (low, middle)
            roots.append(middle)
    return sorted(roots)
