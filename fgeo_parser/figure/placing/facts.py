"""What each fact of the language means on coordinates: numbers that must be zero, and numbers that must be positive.

Both kinds have no unit, and are about the size of an error in radians.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, reduce
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from fgeo_parser.cdl import PREDICATES, Term, parse_statement
from fgeo_parser.cdl.statements import is_open_shape
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.placing.measures import edges_of, is_angle, signed_area, value
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.figure.plane import cross, dot, unit

Numbers = Iterator[Any]
_TINY = 1e-9
# Added to a margin whose bound may be reached, as in ≤, to lift it over the least that the placer accepts.
LEAST_MARGIN = 1e-3
_FLAT_SLACK = 0.1  # an open angle may be a little over 180°


def holds(statement: str, figure: Figure, variables: Mapping[str, float] | None = None, slack: float = 1e-6) -> bool:
    """Whether a fact is true of the coordinates, with its points in the order that CDL asks for."""
    term, placement = parse_statement(statement), Placement.of(figure, variables)
    if term.name in ("PerpendicularBetweenLine", "ParallelBetweenLine"):
        a, b, c, d = placement.points("".join(term.runs))
        in_order = cross(b - a, c - a) > 0 if b == d else cross(b - a, c - a) < 0 < dot(b - a, d - c)
        if not in_order:
            return False
    return bool(violation(term, placement) < slack)


def violation(fact: Term, placement: Placement) -> Any:
    """Zero where the fact holds."""
    if fact.name == "Integer":
        number = value(fact.args[0], placement)
        return abs(number - np.round(number))
    if fact.name in ("Either", "Both"):
        parts = (violation(part, placement) for part in _terms(fact))
        return reduce(np.minimum if fact.name == "Either" else np.maximum, parts)
    shortfalls = (LEAST_MARGIN / 2 - margin for margin in margins(fact, placement))
    return reduce(np.maximum, [*map(abs, residuals(fact, placement)), *shortfalls], 0.0)


def residuals(fact: Term, placement: Placement) -> Numbers:
    """All zero where the fact holds."""
    if fact.name in EQUATIONS:
        yield from EQUATIONS[fact.name](placement, *fact.args)
    for sign, names in _relations(fact):
        yield from _relation(placement, sign, placement.points(names))


def margins(fact: Term, placement: Placement) -> Numbers:
    """All positive where the fact holds."""
    if fact.name in INEQUALITIES:
        yield from INEQUALITIES[fact.name](placement, *fact.args)


def _terms(fact: Term) -> list[Term]:
    return [argument for argument in fact.args if isinstance(argument, Term)]


@lru_cache(maxsize=4096)
def _relations(fact: Term) -> tuple[tuple[str, str], ...]:
    """The predicate's own `meaning`, in the fact's letters."""
    predicate = PREDICATES[fact.name]
    if not predicate.pattern or not predicate.meaning:
        return ()
    letters = dict(zip("".join(predicate.pattern), "".join(fact.runs), strict=True))
    letters["o"] = letters.get("O", "").lower()
    return tuple(
        (relation[len(relation) // 2], "".join(letters[letter] for letter in relation if letter in letters))
        for relation in predicate.meaning.split()
    )


def _relation(placement: Placement, sign: str, corners: list[Any]) -> Numbers:
    if sign == "≡":
        yield from _zero(corners[0] - corners[1])
    elif len(corners) == 6:
        yield placement.radians(_wrapped(placement.turn(*corners[:3]) - placement.turn(*corners[3:])))
    else:
        first, second = corners[1] - corners[0], corners[3] - corners[2]
        if sign == "=":
            yield (abs(first) - abs(second)) / (abs(first) + abs(second))
        else:
            yield (dot if sign == "⊥" else cross)(first, second) / (abs(first * second) + 1e-300)


def _zero(vector: Any) -> Numbers:
    yield from (vector.real, vector.imag)


def _wrapped(degrees: Any) -> Any:
    return (degrees + 180) % 360 - 180


def _is_constant(quantity: Argument) -> bool:
    return isinstance(quantity, Expression) and not quantity.variables


def _difference(placement: Placement, left: Argument, right: Argument) -> Any:
    """Rises with left − right. It is relative, so that shrinking a figure does not make its errors small."""
    first, second = value(left, placement), value(right, placement)
    if is_angle(left) or is_angle(right):
        return placement.radians(first - second)
    if _is_constant(left) or _is_constant(right):
        size = abs(first if _is_constant(left) else second) or 1
        return placement.arithmetic.asinh(first / size) - placement.arithmetic.asinh(second / size)
    floor = 1 if left.variables and right.variables else _TINY  # type: ignore[union-attr]
    return (first - second) / placement.arithmetic.sqrt(first**2 + second**2 + floor**2)


def _equal(placement: Placement, left: Argument, right: Argument) -> Numbers:
    if isinstance(left, Term) and left.name in ("MeasureOfAngle", "MeasureOfArc") and _is_constant(right):
        target = value(right, placement)
        if 0 < target < 360:  # so the error may go the short way round
            yield placement.radians(_wrapped(value(left, placement) - target))
            return
    yield _difference(placement, left, right)


def _along(placement: Placement, point: str, line: str) -> Any:
    """The point in the line's own frame: 0 at its first point, 1 at its second, and real on the line."""
    at, a, b = placement.points(point + line)
    return (at - a) / (b - a)


def _on_line(placement: Placement, point: str, line: str) -> Numbers:
    if point not in line:
        yield _along(placement, point, line).imag


def _reach(placement: Placement, point: str, circle: str) -> Any:
    """Positive outside the circle."""
    return abs(placement.at[point] - placement.at[circle.lower()]) / placement.radii[circle] - 1


def _on_circle(placement: Placement, points: str, circle: str, *_: str) -> Numbers:
    yield from (_reach(placement, point, circle) for point in points)


def _side(placement: Placement, point: str, line: str) -> Any:
    """The sine of the angle from the line to the point: positive on its left."""
    along = _along(placement, point, line)
    return along.imag / (abs(along) + _TINY)


def _tangent(placement: Placement, line: str, circle: str) -> Numbers:
    a, b, centre = placement.points(line + circle.lower())
    yield abs(cross(unit(b - a), centre - a)) / placement.radii[circle] - 1


def _touching(placement: Placement, first: str, second: str, sign: int) -> Numbers:
    gap = abs(placement.at[first.lower()] - placement.at[second.lower()])
    yield (gap - sign * placement.radii[first]) / placement.radii[second] - 1


def _regular(placement: Placement, corners: str) -> Numbers:
    """Each side is the one before it, turned by the exterior angle to the side where the first corner turns."""
    at = placement.points(corners)
    sides = [b - a for a, b in pairwise(at)]
    exterior = 2 * placement.arithmetic.pi / len(corners)
    winding = 2 * (sum(cross(a - at[0], b - at[0]) for a, b in pairwise(at)) > 0) - 1
    step = placement.arithmetic.cos(exterior) + 1j * winding * placement.arithmetic.sin(exterior)
    for before, after in pairwise(sides):
        yield from _zero((after - before * step) / abs(at[len(at) // 2] - at[0]))


def _alike(placement: Placement, first: str, second: str, congruent: bool) -> Numbers:
    """In either winding: all distances between matching corners are in one ratio."""
    one, other = placement.points(first), placement.points(second)
    pairs = [(i, j) for i, j in combinations(range(min(len(one), len(other))), 2) if i < 2 or j == i + 1]
    ratios = [abs(one[i] - one[j]) / abs(other[i] - other[j]) for i, j in pairs]
    common = 1 if congruent else ratios.pop(0)
    yield from ((ratio - common) / (ratio + common) for ratio in ratios)


def _wound_alike(mirror: bool, congruent: bool) -> Callable[..., Numbers]:
    """FormalGeo's likenesses. A mirror image is matched backwards from its first corner."""

    def errors(placement: Placement, first: str, second: str) -> Numbers:
        one, other = placement.points(first), placement.points(second)
        if mirror:
            other = [corner.conjugate() for corner in other[:1] + other[:0:-1]]
        shapes = ([(corner - p[0]) / (p[1] - p[0]) for corner in p[2:]] for p in (one, other))
        for a, b in zip(*shapes, strict=True):
            yield from _zero(a - b)
        if congruent:
            yield from _relation(placement, "=", one[:2] + other[:2])

    return errors


def _arcs_alike(*measures: str) -> Callable[..., Numbers]:
    return lambda p, *arcs: (_difference(p, *(Term(name, (arc,)) for arc in arcs)) for name in measures)


def _centroid(placement: Placement, point: str, corners: str) -> Numbers:
    at, a, b, c = placement.points(point + corners)
    yield from _zero((at - (a + b + c) / 3) / abs(a - b))


def _reflection(placement: Placement, points: str, images: str, line: str) -> Numbers:
    for point, image in zip(points, images, strict=False):
        yield from _zero(_along(placement, point, line).conjugate() - _along(placement, image, line))


def _rotation(placement: Placement, points: str, images: str, centre: str, degrees: Argument) -> Numbers:
    angle, about = placement.radians(value(degrees, placement)), placement.at[centre]
    turn = placement.arithmetic.cos(angle) + 1j * placement.arithmetic.sin(angle)
    for point, image in zip(points, images, strict=False):
        if point != centre:
            before, after = placement.at[point] - about, placement.at[image] - about
            yield from _zero((after - before * turn) / abs(before))


def _translation(placement: Placement, points: str, images: str) -> Numbers:
    first, *rest = (placement.at[b] - placement.at[a] for a, b in zip(points, images, strict=False))
    for shift in rest:
        yield from _zero((shift - first) / abs(placement.at[points[1]] - placement.at[points[0]]))


EQUATIONS: dict[str, Callable[..., Numbers]] = {
    "Equal": _equal,
    "Equation": lambda p, expression: _equal(p, expression, Expression("0")),
    "Collinear": lambda p, run: (error for point in run[1:-1] for error in _on_line(p, point, run[0] + run[-1])),
    "Cocircular": lambda p, circle, ring="": _on_circle(p, ring, circle),
    **dict.fromkeys(("OnSegment", "OnLine", "OnRay", "OnExtension"), _on_line),
    **dict.fromkeys(("OnCircle", "OnMinorArc", "OnMajorArc"), _on_circle),
    "Parallel": lambda p, first, second: _relation(p, "∥", p.points(first + second)),
    **dict.fromkeys(("Perpendicular", "PerpendicularBetweenLine"), lambda p, a, b: _relation(p, "⊥", p.points(a + b))),
    "Tangent": _tangent,
    "TouchOutside": lambda p, first, second: _touching(p, first, second, 1),
    "TouchInside": lambda p, first, second: _touching(p, first, second, -1),
    "RegularPolygon": _regular,
    "Similar": lambda p, first, second: _alike(p, first, second, congruent=False),
    "Congruent": lambda p, first, second: _alike(p, first, second, congruent=True),
    **{
        f"{mirror}{kind}Between{shape}": _wound_alike(bool(mirror), kind == "Congruent")
        for mirror in ("", "Mirror")
        for kind in ("Similar", "Congruent")
        for shape in ("Triangle", "Quadrilateral")
    },
    "SimilarBetweenArc": _arcs_alike("MeasureOfArc"),
    "CongruentBetweenArc": _arcs_alike("MeasureOfArc", "LengthOfArc"),
    "IsCentroidOfTriangle": _centroid,
    "Reflection": _reflection,
    "Rotation": _rotation,
    "Translation": _translation,
}


def _between(placement: Placement, point: str, line: str) -> Numbers:
    if point not in line:
        along = _along(placement, point, line).real
        yield from (along, 1 - along)


def _in_order(placement: Placement, run: str) -> Numbers:
    places = [0, *(_along(placement, point, run[0] + run[-1]).real for point in run[1:-1]), 1]
    yield from (b - a for a, b in pairwise(places))


def _in_ring_order(placement: Placement, circle: str, ring: str = "") -> Numbers:
    yield from (_side(placement, ring[0], a + b) for a, b in pairwise(ring[1:]))


def _convex(placement: Placement, corners: str) -> Numbers:
    """In either winding. The diagonals from one corner keep a star from passing for convex."""
    winding = np.sign(signed_area(placement, edges_of(corners)))
    yield from (winding * _side(placement, corners[i - 2], corners[i - 1] + corners[i]) for i in range(len(corners)))
    if len(corners) > 4:
        yield from (winding * _side(placement, corners[0], a + b) for a, b in pairwise(corners[2:-1]))


def _face(placement: Placement, *edges: str) -> Numbers:
    if not is_open_shape(edges):
        reach = sum(abs(placement.at[edge[-1]] - placement.at[edge[-2]]) for edge in edges) + _TINY
        yield 20 * signed_area(placement, edges) / reach**2
    elif len(edges) == 2:
        a, vertex, b = placement.points(edges[0] + edges[1][1])
        yield _side(placement, edges[0][0], edges[1]) + _FLAT_SLACK * (dot(a - vertex, b - vertex) < 0)


def _depth(placement: Placement, point: str, corners: str) -> Any:
    """Positive inside a convex polygon."""
    winding = np.sign(signed_area(placement, edges_of(corners)))
    return reduce(np.minimum, (winding * _along(placement, point, edge).imag for edge in edges_of(corners)))


def _same_side(placement: Placement, first: str, second: str, line: str) -> Any:
    one, other = _side(placement, first, line), _side(placement, second, line)
    return np.sign(one * other) * np.minimum(abs(one), abs(other))


def _on_arc(placement: Placement, point: str, ends: str, sign: int) -> Numbers:
    """A point of the minor arc sees its chord at an obtuse angle. On a diameter, either arc will do."""
    a, at, b = placement.points(ends[0] + point + ends[1])
    yield sign * dot(unit(a - at), unit(b - at)) + 2 * LEAST_MARGIN


def _bisects_inside(placement: Placement, line: str, angle: str) -> Numbers:
    vertex, point, arm = placement.points(line + angle[0])
    yield dot(unit(point - vertex), unit(arm - vertex)) + 2 * LEAST_MARGIN


def _one(function: Callable[..., Any]) -> Callable[..., Numbers]:
    return lambda *arguments: iter([function(*arguments)])


INEQUALITIES: dict[str, Callable[..., Numbers]] = {
    "Shape": _face,
    "Collinear": _in_order,
    "Cocircular": _in_ring_order,
    "Polygon": _convex,
    "OnSegment": _between,
    "OnRay": _one(lambda p, point, line: _along(p, point, line).real),
    "OnExtension": _one(lambda p, point, line: _along(p, point, line).real - 1),
    "OnMinorArc": lambda p, point, circle, ends: _on_arc(p, point, ends, -1),
    "OnMajorArc": lambda p, point, circle, ends: _on_arc(p, point, ends, 1),
    "InsidePolygon": _one(_depth),
    "OutsidePolygon": _one(lambda p, point, corners: -_depth(p, point, corners)),
    "InsideCircle": _one(lambda p, point, circle: -_reach(p, point, circle)),
    "OutsideCircle": _one(_reach),
    "SameSide": _one(_same_side),
    "OppositeSides": _one(lambda p, *runs: -_same_side(p, *runs)),
    "IsBisectorOfAngle": _bisects_inside,
    "Less": _one(lambda p, left, right: _difference(p, right, left)),
    "LessOrEqual": _one(lambda p, left, right: _difference(p, right, left) + LEAST_MARGIN),
    "Not": _one(lambda p, fact: violation(fact, p) * 4),  # so that a fact which just fails, as 1 < 1, is denied
}
