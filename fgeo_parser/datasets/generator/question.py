"""Choosing what is given and what is asked, so that the givens settle the goal.

A measure is settled if no small move of the figure that keeps the givens can change it. That is a question about
gradients. The givens are then rounded, and the figure is moved until the rounded values are true.
"""

import random
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import numpy as np

from fgeo_parser.cdl import Construction, Term, parse_statement
from fgeo_parser.cdl.algebra import canonical
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.placing.facts import residuals
from fgeo_parser.figure.placing.least_squares import EXACT, Array, linearised, minimise
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.figure.placing.unknowns import Unknowns

_CANDIDATES = 16
_MOST_GIVENS = 4


@dataclass
class Question:
    figure: Figure
    givens: dict[Term, int]
    goal: Term
    answer: str


def pose(figure: Figure, construction: Construction, facts: list[str], rng: random.Random) -> Question | None:
    """None if these measures make no question with an exact answer."""
    terms = [parse_statement(fact) for fact in facts]
    unknowns = Unknowns(construction, {c.name: c.name for c in figure.circles if c.name in construction.points})

    def evaluate(vectors: Array, measures: list[Term]) -> Array:
        nodes, radii, _ = unknowns.split(vectors)
        placement = unknowns.placement(nodes, radii)
        errors = [error for term in terms for error in residuals(term, placement)]
        return np.vstack([*(value(m, placement) for m in measures), *unknowns.incidence_errors(nodes, radii), *errors])

    measures = _measures(figure, construction, rng)
    vector = unknowns.vector(figure)
    [values], [slopes] = linearised(lambda vectors: evaluate(vectors, measures), vector[None])
    given, settled = _select(slopes[: len(measures)], slopes[len(measures) :])
    if not settled:
        return None
    givens = {measures[i]: _rounded(values[i], measures[i], rng) for i in given}
    targets = np.pad([*givens.values()], (0, len(values) - len(measures)))
    [vector], [error] = minimise(
        lambda vectors: evaluate(vectors, [*givens]) - targets[:, None], vector[None], 10, damping=1e-11
    )
    if error > EXACT:
        return None
    moved = unknowns.moved(figure, vector)
    placement = Placement.of(moved)
    goals = [(measures[i], answer) for i in settled if (answer := _exact(value(measures[i], placement)))]
    goals.sort(key=lambda goal: goal[1] in map(str, givens.values()))  # an answer that repeats a given is dull
    return Question(moved, givens, *goals[0]) if goals else None


def _measures(figure: Figure, construction: Construction, rng: random.Random) -> list[Term]:
    """Angles or lengths, in random order, with the derived measures last, so that they are asked and seldom given."""
    points = sorted(construction.points)
    if rng.random() < 0.5:
        pairs = ((p[-1], v, q[-1]) for v in points for p, q in combinations(construction.rays(v), 2))
        angles = [figure.oriented(a + v + b) for a, v, b in pairs if not construction.between(a, v, b)]
        plain = [Term("MeasureOfAngle", (angle,)) for angle in angles]
        arcs = [name + ring[i - 1] + ring[i] for name, ring in construction.circles.items() for i in range(len(ring))]
        derived = [Term("MeasureOfArc", (arc,)) for arc in arcs if arc[1] != arc[2]]
    else:
        plain = [Term("LengthOfLine", (a + b,)) for a, b in combinations(points, 2) if construction.has_line(a, b)]
        triangles = construction.polygons(3) if rng.random() < 0.4 else []
        derived = [Term(f"{kind}OfTriangle", (run,)) for run in triangles for kind in ("Area", "Perimeter")]
        derived += [Term(f"{kind}OfCircle", (name,)) for name in construction.circles for kind in ("Radius", "Area")]
    return rng.sample(plain, min(len(plain), _CANDIDATES)) + rng.sample(derived, min(len(derived), 3))


def _select(gradients: Array, constraints: Array) -> tuple[list[int], list[int]]:
    """The fewest leading measures that settle another, and the measures that need all of them."""
    _, strengths, directions = np.linalg.svd(constraints, full_matrices=False)
    fixed = directions[strengths > 1e-5]
    gradients = gradients / np.linalg.norm(gradients, axis=1, keepdims=True)
    free = gradients - gradients @ fixed.T @ fixed
    movable = [int(i) for i in np.flatnonzero(np.linalg.norm(free, axis=1) > 1e-3)]
    rest, given = free.copy(), []
    best: tuple[list[int], list[int]] = [], []
    for index in movable:
        if (length := np.linalg.norm(rest[index])) < 1e-2:
            continue
        given.append(index)
        rest -= np.outer(rest @ rest[index], rest[index]) / length**2
        settled = [i for i in np.flatnonzero(np.linalg.norm(rest, axis=1) < 1e-5) if i in movable and i not in given]
        if settled:
            uses = abs(np.linalg.lstsq(free[given].T, free[settled].T)[0]) > 1e-4  # (given, settled)
            needs = uses[:, uses.sum(axis=0).argmax()]
            alike = (uses == needs[:, None]).all(axis=0)
            best = np.array(given)[needs].tolist(), np.array(settled)[alike].tolist()
        if len(best[0]) > 1 or len(given) == _MOST_GIVENS:
            break
    return best


def _rounded(number: float, measure: Term, rng: random.Random) -> int:
    step = rng.choice([1, 2, 5, 5]) if measure.name.startswith("Measure") else 1
    return max(round(number / step), 1) * step


def _exact(number: float) -> str | None:
    """As a simple fraction, a square root or a multiple of π, if it is one."""
    for part, form in ((number, "{}"), (number / np.pi, "{}*pi"), (number**2, "sqrt({})")):
        fraction = Fraction(part).limit_denominator(16)
        if fraction and abs(fraction - part) < 1e-9 * part and fraction.numerator < 5000:
            return canonical(parse_expression(form.format(fraction)))
    return None
