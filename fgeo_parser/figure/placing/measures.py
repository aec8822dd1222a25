"""What each quantity of the language is on coordinates. Angles, arcs and the arguments of sin are in degrees."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, reduce
from typing import Any

from fgeo_parser.cdl import PREDICATES, CDLError, Term
from fgeo_parser.cdl.statements import walk_edges
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.figure.plane import cross, unit

Function = Callable[..., Any]  # takes the placement, and then the operands or the runs of points
_parsed = cache(parse_expression)


def value(quantity: Argument, placement: Placement) -> Any:
    if isinstance(quantity, Expression):
        if quantity.operands:
            return OPERATORS[quantity.head](placement, *(value(operand, placement) for operand in quantity.operands))
        if quantity.head[0].isdigit():
            return placement.arithmetic.number(quantity.head)
        return placement.pi if quantity.head == "pi" else placement.variables[quantity.head]
    assert isinstance(quantity, Term)
    if quantity.name in MEASURES:
        return MEASURES[quantity.name](placement, *quantity.args)
    operands = [value(argument, placement) for argument in quantity.args]
    if formula := PREDICATES[quantity.name].meaning:
        return value(_parsed(formula), replace(placement, variables=dict(zip("abc", operands, strict=False))))
    return OPERATORS[quantity.name](placement, *operands)


def is_angle(quantity: Argument) -> bool:
    """Whether it is in degrees because of a measure in it."""
    if not isinstance(quantity, Term):
        return False
    if quantity.name == "Div":
        return is_angle(quantity.args[0]) and not is_angle(quantity.args[1])
    if quantity.name in ("Add", "Sub", "Mul", "Max", "Min", "Abs"):
        return any(map(is_angle, quantity.args))
    return quantity.name in _ANGLES


def dimension(quantity: Argument) -> int | None:
    """1 for a length, 2 for an area and 0 for a ratio. None where only numbers or variables stand."""
    if not isinstance(quantity, Term):
        return None
    if quantity.name in MEASURES:
        return 0 if quantity.name in _ANGLES or "Ratio" in quantity.name else 2 if "Area" in quantity.name else 1
    parts = [dimension(argument) for argument in quantity.args]
    if quantity.name in ("Add", "Sub", "Max", "Min", "Abs"):
        return next((part for part in parts if part is not None), None)
    if quantity.name in ("Mul", "Div"):
        first, *rest = (part or 0 for part in parts)
        return first + (sum(rest) if quantity.name == "Mul" else -rest[0])
    return 0


def signed_area(placement: Placement, edges: Sequence[str]) -> Any:
    """Positive if the edges walk counter-clockwise. In the coordinates' own units."""
    if len(edges[0]) == 1:
        return placement.pi * placement.radii[edges[0]] ** 2
    if (steps := walk_edges(tuple(edges))) is None:
        raise CDLError(f"the edges {', '.join(edges)} do not close")
    total = 0
    for edge, (tail, head) in zip(edges, steps, strict=True):
        total += cross(placement.at[tail], placement.at[head]) / 2
        if len(edge) == 3:
            degrees = _arc(placement, edge)
            bulge = placement.pi * degrees / 180 - placement.arithmetic.sin(placement.radians(degrees))
            total += (1 if tail == edge[1] else -1) * placement.radii[edge[0]] ** 2 * bulge / 2
    return total


def edges_of(corners: str) -> list[str]:
    return [a + b for a, b in zip(corners, corners[1:] + corners[0], strict=True)]


def _length(placement: Placement, line: str) -> Any:
    return abs(placement.at[line[1]] - placement.at[line[0]]) * placement.scale


def _perimeter(placement: Placement, corners: str) -> Any:
    return sum(_length(placement, edge) for edge in edges_of(corners))


def _area(placement: Placement, corners: str) -> Any:
    first, *rest = placement.points(corners)
    twice = sum(cross(rest[i] - first, rest[i + 1] - first) for i in range(len(rest) - 1))
    return abs(twice) / 2 * placement.scale**2


def _distance(placement: Placement, point: str, line: str) -> Any:
    at, a, b = placement.points(point + line)
    return abs(cross(unit(b - a), at - a)) * placement.scale


def _between_lines(placement: Placement, first: str, second: str) -> Any:
    a, b, c, d = placement.points(first + second)
    return 90 - abs(90 - abs(placement.turn(b - a, 0, d - c)))


def _circumradius(placement: Placement, corners: str) -> Any:
    a, b, c = (_length(placement, edge) for edge in edges_of(corners))
    return a * b * c / (4 * _area(placement, corners))


def _radius(placement: Placement, circle: str) -> Any:
    return placement.radii[circle[0]] * placement.scale


def _arc(placement: Placement, arc: str) -> Any:
    """Of OAB, counter-clockwise. An arc with no ends, or from a point to itself, is the whole circle."""
    if len(arc) == 1 or arc[1] == arc[2]:
        return 360
    return placement.turn(*placement.points(arc[1] + arc[0].lower() + arc[2])) % 360


def _span(placement: Placement, circle: str, span: str) -> Any:
    if len(span) == 2:
        return abs(placement.turn(*placement.points(span[0] + circle.lower() + span[1])))
    return 360 - 2 * abs(placement.turn(*placement.points(span)))  # by the angle that is inscribed in the arc


def _arc_length(placement: Placement, circle: str, degrees: Any) -> Any:
    return placement.pi * _radius(placement, circle) * degrees / 180


def _sector_area(placement: Placement, circle: str, degrees: Any) -> Any:
    return placement.pi * _radius(placement, circle) ** 2 * degrees / 360


def _edge_length(placement: Placement, edge: str) -> Any:
    return _length(placement, edge) if len(edge) == 2 else _arc_length(placement, edge, _arc(placement, edge))


def _for_polygons(name: str, function: Function) -> dict[str, Function]:
    return dict.fromkeys((f"{name}Triangle", f"{name}Quadrilateral"), function)


def _size_ratio(placement: Placement, first: str, second: str) -> Any:
    return _perimeter(placement, first) / _perimeter(placement, second)


MEASURES: dict[str, Function] = {
    "LengthOfLine": _length,
    "MeasureOfAngle": lambda p, angle: p.turn(*p.points(angle[::-1])) % 360,
    "Angle": lambda p, angle: abs(p.turn(*p.points(angle))),
    "AngleBetweenLines": _between_lines,
    "DistanceToLine": _distance,
    "XOfPoint": lambda p, point: p.at[point].real * p.scale,
    "YOfPoint": lambda p, point: p.at[point].imag * p.scale,
    "Perimeter": _perimeter,
    "Area": _area,
    **_for_polygons("PerimeterOf", _perimeter),
    **_for_polygons("AreaOf", _area),
    **_for_polygons("HeightOf", lambda p, corners: _distance(p, corners[0], corners[1:3])),
    **_for_polygons("RatioOfSimilar", _size_ratio),
    **_for_polygons("RatioOfMirrorSimilar", _size_ratio),
    "Inradius": lambda p, corners: 2 * _area(p, corners) / _perimeter(p, corners),
    "Circumradius": _circumradius,
    "RadiusOfCircle": _radius,
    "DiameterOfCircle": lambda p, circle: 2 * _radius(p, circle),
    "PerimeterOfCircle": _edge_length,
    "AreaOfCircle": lambda p, circle: _sector_area(p, circle, 360),
    "MeasureOfArc": _arc,
    "LengthOfArc": _edge_length,
    "PerimeterOfSector": lambda p, arc: _edge_length(p, arc) + 2 * _radius(p, arc),
    "AreaOfSector": lambda p, arc: _sector_area(p, arc, _arc(p, arc)),
    # Unlike the polygons' ratios, FormalGeo takes this one as the second over the first.
    "RatioOfSimilarArc": lambda p, first, second: _edge_length(p, second) / _edge_length(p, first),
    "ArcAngle": _span,
    "ArcLength": lambda p, circle, span: _arc_length(p, circle, _span(p, circle, span)),
    "SectorArea": lambda p, circle, span: _sector_area(p, circle, _span(p, circle, span)),
    "AreaOfShape": lambda p, *edges: abs(signed_area(p, edges)) * p.scale**2,
    "PerimeterOfShape": lambda p, *edges: sum(_edge_length(p, edge) for edge in edges),
}
_ANGLES = {"MeasureOfAngle", "Angle", "AngleBetweenLines", "MeasureOfArc", "ArcAngle"}
_ANGLES |= {"AngleSum", "InteriorAngle", "ExteriorAngle"}


def _sin(placement: Placement, degrees: Any) -> Any:
    return placement.arithmetic.sin(placement.radians(degrees))


def _cos(placement: Placement, degrees: Any) -> Any:
    return placement.arithmetic.cos(placement.radians(degrees))


OPERATORS: dict[str, Function] = {
    **dict.fromkeys(("+", "Add"), lambda p, *terms: sum(terms)),
    **dict.fromkeys(("*", "Mul"), lambda p, *factors: reduce(operator.mul, factors)),
    **dict.fromkeys(("-", "Sub"), lambda p, a, b: a - b),
    **dict.fromkeys(("/", "Div"), lambda p, a, b: a / b),
    **dict.fromkeys(("**", "Pow"), lambda p, a, b: a**b),
    **dict.fromkeys(("sqrt", "Sqrt"), lambda p, a: p.arithmetic.sqrt(a)),
    **dict.fromkeys(("sin", "Sin"), _sin),
    **dict.fromkeys(("cos", "Cos"), _cos),
    **dict.fromkeys(("tan", "Tan"), lambda p, a: _sin(p, a) / _cos(p, a)),
    "negate": lambda p, a: -a,
    "Mod": lambda p, a, b: a % b,
    "Abs": lambda p, a: abs(a),
    "Max": lambda p, *items: reduce(p.arithmetic.maximum, items),
    "Min": lambda p, *items: reduce(p.arithmetic.minimum, items),
}
