"""Circles that touch each other, or a line at a point with no letter."""

from collections.abc import Iterator

from fgeo_parser.cdl import Term
from fgeo_parser.solver.engine.computed.instance import Context, Instance, equal, length, term


def radius(circle: str) -> Term:
    return Term("RadiusOfCircle", (circle,))


def tangency(tangent: Term, centres: dict[str, str]) -> Term:
    line, circle = tangent.runs
    return equal(Term("DistanceToLine", (centres[circle], line)), radius(circle))


def touching(context: Context) -> Iterator[Instance]:
    centres = context.relations.centres
    for given in context.given("Tangent"):
        yield Instance("tangent_distance", given.runs, tangency(given, centres), (given,))
    for given in context.given("TouchOutside", "TouchInside"):
        first, second = given.runs
        if first in centres and second in centres and centres[first] != centres[second]:
            apart = term("Add" if given.name == "TouchOutside" else "Sub", radius(second), radius(first))
            yield Instance(
                "circles_touching", given.runs, equal(length(centres[first] + centres[second]), apart), (given,)
            )
