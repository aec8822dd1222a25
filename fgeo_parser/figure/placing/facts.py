"""What CDL's quantities and facts mean on coordinates. Positions may be arrays, to try many placements at once."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np

from fgeo_parser.cdl import PREDICATES, Term, parse_statement
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.plane import TURN, cross, dot, sweep, unit

_ARITHMETIC: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("+", "Add"), lambda *terms: sum(terms)),
    **dict.fromkeys(("*", "Mul"), lambda *factors: reduce(operator.mul, factors)),
    **dict.fromkeys(("-", "Sub"), np.subtract),
    **dict.fromkeys(("/", "Div"), np.divide),
    **dict.fromkeys(("**", "Pow"), np.power),
    **dict.fromkeys(("sqrt", "Sqrt"), np.sqrt),
    **{"negate": np.negative, "Mod": np.mod, "sin": np.sin, "cos": np.cos, "tan": np.tan},
    "Sin": lambda degrees: np.sin(np.radians(degrees)),
    "Cos": lambda degrees: np.cos(np.radians(degrees)),
    "Tan": lambda degrees: np.tan(np.radians(degrees)),
}

# In the letters of each predicate's pattern: equal lengths or angles, ⊥, ∥, and ≡ for points that coincide.
# A small o is the centre of circle O.
_MEANINGS = {
    "IsMidpointOfLine": "AM=MB",
    "ParallelBetweenLine": "AB∥CD",
    "PerpendicularBetweenLine": "AV⊥BV",
    "IsPerpendicularBisectorOfLine": "AM=MB PM⊥AB",
    "IsBisectorOfAngle": "AVP=PVB",
    "RightTriangle": "AB⊥BC",
    "IsoscelesTriangle": "AB=AC",
    "IsoscelesRightTriangle": "AB=AC AB⊥AC",
    "EquilateralTriangle": "AB=AC AB=BC",
    "IsMedianOfTriangle": "BM=MC",
    "IsAltitudeOfTriangle": "AH⊥BC",
    "IsMidsegmentOfTriangle": "AM=MB AN=NC",
    "IsOrthocenterOfTriangle": "AP⊥BC BP⊥CA CP⊥AB",
    "IsCircumcenterOfTriangle": "PA=PB PA=PC",
    "IsCircumcenterOfQuadrilateral": "PA=PB PA=PC PA=PD",
    "IsIncenterOfTriangle": "ABP=PBC BCP=PCA",
    "IsIncenterOfQuadrilateral": "ABP=PBC BCP=PCD CDP=PDA",
    "Parallelogram": "AD∥BC AB∥DC",
    "Rhombus": "AD∥BC AB∥DC AB=BC",
    "Rectangle": "AD∥BC AB∥DC AB⊥BC",
    "Square": "AD∥BC AB∥DC AB⊥BC AB=BC",
    "Kite": "AB=AD CB=CD",
    "Trapezoid": "AD∥BC",
    "IsoscelesTrapezoid": "AD∥BC ABC=BCD",
    "RightTrapezoid": "AD∥BC AB⊥BC",
    "IsAltitudeOfQuadrilateral": "PH⊥BC",
    "IsMidsegmentOfQuadrilateral": "AM=MB DN=NC",
    "IsMidpointOfArc": "AM=MB",
    "IsDiameterOfCircle": "Ao∥oB",
    "IsTangentOfCircle": "PT⊥To",
    "IsCentreOfCircle": "P≡o",
}


@dataclass
class Placement:
    """Coordinates for CDL's letters. The centre of circle O is `at["o"]`. One unit of them is `scale` long."""

    at: Mapping[str, Any]
    radii: Mapping[str, Any]
    variables: Mapping[str, Any] = field(default_factory=dict)
    scale: Any = 1.0

    @classmethod
    def of(cls, figure: Figure, variables: Mapping[str, float] | None = None) -> Placement:
        centres = {circle.name.lower(): circle.centre for circle in figure.circles}
        return cls(figure.points | centres, {circle.name: circle.radius for circle in figure.circles}, variables or {})


def holds(statement: str, figure: Figure, variables: Mapping[str, float] | None = None, slack: float = 1e-6) -> bool:
    """Whether a fact is true of the coordinates, with its points in the order that CDL asks for."""
    term, placement = parse_statement(statement), Placement.of(figure, variables)
    if term.name in ("PerpendicularBetweenLine", "ParallelBetweenLine"):
        a, b, c, d = (figure.points[name] for name in "".join(term.runs))
        in_order = cross(b - a, c - a) > 0 if b == d else cross(b - a, c - a) < 0 < dot(b - a, d - c)
        if not in_order:
            return False
    return all(abs(residual) < slack for residual in residuals(term, placement))


def value(quantity: Argument, placement: Placement) -> Any:
    """Angles and arcs are in degrees."""
    if isinstance(quantity, Expression):
        if quantity.operands:
            return _ARITHMETIC[quantity.head](*(value(operand, placement) for operand in quantity.operands))
        if quantity.head[0].isdigit():
            return float(quantity.head)
        return np.pi if quantity.head == "pi" else placement.variables[quantity.head]
    assert isinstance(quantity, Term)
    if not quantity.runs:
        return _ARITHMETIC[quantity.name](*(value(argument, placement) for argument in quantity.args))
    measure, _, subject = quantity.name.partition("Of")
    if measure == "Ratio":
        size = "Length" if subject.endswith("Arc") else "Perimeter"
        return np.divide(*(_measure(size, subject, run, placement) for run in quantity.runs))
    return _measure(measure, subject, quantity.runs[0], placement)


def _measure(measure: str, subject: str, run: str, placement: Placement) -> Any:
    if subject == "Circle" or subject.endswith(("Arc", "Sector")):
        radius = placement.radii[run[0]] * placement.scale
        turn = sweep(placement.at[run[1]], placement.at[run[0].lower()], placement.at[run[2]]) if run[1:] else TURN
        sides = 2 * radius * (subject == "Sector")
        formulas = {"Radius": radius, "Diameter": 2 * radius, "Measure": np.degrees(turn), "Length": radius * turn}
        return (formulas | {"Perimeter": radius * turn + sides, "Area": radius**2 * turn / 2})[measure]
    corners = [placement.at[name] for name in run]
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    match measure:
        case "Length":
            return abs(corners[1] - corners[0]) * placement.scale
        case "Measure":
            return np.degrees(sweep(*corners[::-1]))
        case "Perimeter":
            return sum(abs(b - a) for a, b in edges) * placement.scale
        case "Area":
            return sum(cross(a, b) for a, b in edges) / 2 * placement.scale**2
    return cross(unit(corners[2] - corners[1]), corners[0] - corners[1]) * placement.scale  # the height over BC


def residuals(fact: Term, placement: Placement) -> Iterator[Any]:
    """Numbers without a unit, about the size of an error in radians, that are all zero where the fact holds."""
    if fact.name == "Equation":
        yield value(fact.args[0], placement) / 10
    elif fact.name == "Equal":
        left, right = (value(side, placement) for side in fact.args)
        if any(isinstance(side, Term) and side.name.startswith("MeasureOf") for side in fact.args):
            yield np.radians(left - right)
        else:
            yield (left - right) / (np.sqrt(left**2 + right**2) + 1e-9)
    elif fact.name in _MEANINGS:
        letters = dict(zip("".join(PREDICATES[fact.name].pattern), "".join(fact.runs), strict=True))
        letters["o"] = letters.get("O", "").lower()
        for relation in _MEANINGS[fact.name].split():
            corners = [placement.at[letters[letter]] for letter in relation if letter in letters]
            yield from _relation(relation[len(relation) // 2], corners)
    elif fact.name == "IsCentroidOfTriangle":
        point, a, b, c = (placement.at[name] for name in "".join(fact.runs))
        yield from _relation("≡", [point / abs(a - b), (a + b + c) / 3 / abs(a - b)])
    elif fact.name.endswith("BetweenArc"):
        for measure in ("Measure", "Length")[: 1 + fact.name.startswith("Congruent")]:
            yield np.log(np.divide(*(_measure(measure, "Arc", run, placement) for run in fact.runs)))
    else:
        yield from _likeness(fact, placement)


def _relation(sign: str, corners: list[Any]) -> Iterator[Any]:
    if sign == "≡":
        yield from ((corners[0] - corners[1]).real, (corners[0] - corners[1]).imag)
    elif len(corners) == 6:
        yield (sweep(*corners[:3]) - sweep(*corners[3:]) + np.pi) % TURN - np.pi
    else:
        first, second = corners[1] - corners[0], corners[3] - corners[2]
        if sign == "=":
            yield (abs(first) - abs(second)) / (abs(first) + abs(second))
        else:
            yield (dot if sign == "⊥" else cross)(first, second) / (abs(first * second) + 1e-300)


def _likeness(fact: Term, placement: Placement) -> Iterator[Any]:
    """Similar and congruent polygons. A mirror image is matched backwards from its first corner."""
    first, second = ([placement.at[name] for name in run] for run in fact.runs)
    if fact.name.startswith("Mirror"):
        second = [corner.conjugate() for corner in second[:1] + second[:0:-1]]
    shapes = ([(corner - p[0]) / (p[1] - p[0]) for corner in p[2:]] for p in (first, second))
    for pair in zip(*shapes, strict=True):
        yield from _relation("≡", list(pair))
    if "Congruent" in fact.name:
        yield from _relation("=", first[:2] + second[:2])
