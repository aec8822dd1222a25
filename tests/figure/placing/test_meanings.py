"""Every name of the language has a meaning on coordinates and a wording, and the meanings agree with Shapely."""

import cmath
import math
import random

import pytest
from shapely import LineString, Point, Polygon

from fgeo_parser.cdl import PREDICATES, parse_statement
from fgeo_parser.figure import Figure
from fgeo_parser.figure.placing.facts import EQUATIONS, INEQUALITIES, holds
from fgeo_parser.figure.placing.measures import MEASURES, OPERATORS, value
from fgeo_parser.figure.placing.placement import Placement

# These draw something, or are taken apart before a figure is placed.
STRUCTURAL = {"Segment", "Circle", "Either", "Both", "Integer"}
INFIX = {"Add", "Sub", "Mul", "Div", "Pow", "Mod"}


@pytest.mark.parametrize("predicate", PREDICATES.values(), ids=PREDICATES)
def test_a_name_has_a_meaning_and_a_wording(predicate):
    if predicate.role != "goal" and predicate.name not in STRUCTURAL:
        tables = (MEASURES, OPERATORS) if predicate.role in ("measure", "operator") else (EQUATIONS, INEQUALITIES)
        assert predicate.meaning or any(predicate.name in table for table in tables)
    if predicate.role != "construction" and predicate.name not in {*INFIX, "Value", "Relation"}:
        assert all(predicate.wording)


def measure(quantity, figure):
    return value(parse_statement(f"Value({quantity})").args[0], Placement.of(figure))


@pytest.mark.parametrize("seed", range(5))
def test_measures_agree_with_shapely(seed):
    rng = random.Random(seed)
    radius, turns = rng.uniform(1, 9), sorted(rng.uniform(0, math.tau) for _ in range(5))
    at = {name: cmath.rect(radius, turn) for name, turn in zip("ABCDE", turns, strict=True)}
    figure = Figure.build(at | {"O": 0j}, ["ABCDEA"], {"O": radius})
    xy = {name: (z.real, z.imag) for name, z in at.items()}
    pentagon = Polygon(xy.values())
    arc = [cmath.rect(radius, turns[0] + (turns[2] - turns[0]) * step / 4000) for step in range(4001)]
    region = Polygon([*((z.real, z.imag) for z in arc), xy["D"]])
    far = [(z.real, z.imag) for z in (at["B"] + 1e4 * k * (at["C"] - at["B"]) for k in (-1, 1))]
    expected = {
        "Area(EDCBA)": pentagon.area,
        "Perimeter(ABCDE)": pentagon.length,
        "AreaOfShape(OAC,CD,DA)": region.area,
        "AreaOfShape(CA,AD,DC)": Polygon([xy[name] for name in "ACD"]).area,
        "PerimeterOfShape(OAC,CD,DA)": region.length,
        "ArcLength(O,ABC)": LineString([(z.real, z.imag) for z in arc]).length,
        "DistanceToLine(A,BC)": Point(xy["A"]).distance(LineString(far)),
        "Circumradius(ABD)": radius,
    }
    assert {name: measure(name, figure) for name in expected} == pytest.approx(expected, rel=1e-5)


def test_the_evaluator_takes_degrees_and_formalgeos_ratio_of_arcs():
    figure = Figure.build({"O": 0j, "A": 1, "B": 1j, "P": 5, "C": 8, "D": 5 + 3j}, [], {"O": 1.0, "P": 3.0})
    assert holds("Equal(sin(30),1/2)", figure) and holds("Equal(RatioOfSimilarArc(OAB,PCD),3)", figure)
