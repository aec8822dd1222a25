"""Projections on a line, and the circles that touch a triangle from outside."""

from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import divide, subtract
from fgeo_parser.text.grammar.meanings.directions import perpendicular
from fgeo_parser.text.grammar.meanings.lines import segment
from fgeo_parser.text.grammar.meanings.polygon_parts import area, semiperimeter
from fgeo_parser.text.grammar.meanings.polygon_sizes import facing_side
from fgeo_parser.text.grammar.registry import Unread, naming, part
from fgeo_parser.text.grammar.things import Description, Line, Point, Polygon, Quantity
from fgeo_parser.text.grammar.world import World


def _base(world: World, phrase: Description) -> Line:
    with world.within(is_asking=False):
        return replace(world.convert(phrase.take("on", "to"), Line), extent="line")


def _foot(world: World, point: str, base: Line) -> str:
    if point in base.ends:
        return point
    foot = world.new_points(1, prefer="H")
    with world.within(claims=None):
        perpendicular(world, segment(world, point + foot), base, Point(foot))
    return foot


@part("projection")
def projection(world: World, thing: Point | Line, phrase: Description) -> Any:
    base = _base(world, phrase)
    if isinstance(thing, Point):
        return Point(_foot(world, thing.name, base))
    return segment(world, "".join(_foot(world, end, base) for end in thing.ends))


@naming("projection")
def name_projection(world: World, foot: Point, phrase: Description) -> Point:
    source = world.convert(phrase.take("of"), Point)
    perpendicular(world, segment(world, source.name + foot.name), _base(world, phrase), foot)
    return foot


@part("exradius")
def exradius(world: World, shape: Polygon, phrase: Description) -> Quantity:
    """Of the circle that touches a side, which is opposite a vertex."""
    if "opposite" in phrase.details:
        facing = world.resolve(phrase.take("opposite"))
        phrase.details["to" if isinstance(facing, Line) else "from"] = facing
    if len(shape.corners) != 3 or (side := facing_side(world, shape, phrase)) is None:
        raise Unread
    rest = subtract(world, semiperimeter(world, shape, phrase), world.convert(Line(side), Quantity))
    return divide(world, area(world, shape, phrase), rest)
