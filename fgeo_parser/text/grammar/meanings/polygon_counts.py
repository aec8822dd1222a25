"""Counting a polygon's sides, and lines of a triangle or polygon that exams describe without letters."""

import re
from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, subtract
from fgeo_parser.text.grammar.meanings.changes import measure, record, the_shape
from fgeo_parser.text.grammar.meanings.lines import midpoint, segment
from fgeo_parser.text.grammar.meanings.polygons import kinds_of, lettered, spelling
from fgeo_parser.text.grammar.pools import set_symmetries, symmetries
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning, part
from fgeo_parser.text.grammar.things import Angle, Description, Group, Line, ManySided, Point, Polygon, Quantity, Run
from fgeo_parser.text.grammar.world import World, term


def _polygon(world: World, given: Any) -> ManySided | Polygon:
    shape = given or world.resolve(Description("polygon", article="the"))
    if not isinstance(shape, ManySided | Polygon):
        raise Unread
    return shape


def _sides(shape: ManySided | Polygon) -> Quantity:
    return Quantity(shape.count if isinstance(shape, ManySided) else constant(len(shape.corners)).term, "number")


@meaning("from_a_vertex")
def from_a_vertex(world: World, given: Whole, what: str) -> Quantity:
    """How many diagonals leave one vertex, or how many triangles they make."""
    return subtract(world, _sides(_polygon(world, given)), constant(3 if what == "diagonals" else 2))


@meaning("all_but_one")
def all_but_one(world: World, given: Whole, sign: str) -> Quantity:
    """The sum of its angles, with one angle "fewer" or one "more"."""
    total = Quantity(term("AngleSum", _sides(_polygon(world, given))), "angle")
    world.memo["odd angle"] = angle = world.new_variable(None, "angle", prefer="α")
    world.declare("Less", 0, angle)
    world.declare("Less", angle, 180)
    return (add if sign == "more" else subtract)(world, total, angle)


@meaning("recount")
def recount(world: World, given: Whole, way: str, amount: Quantity | None) -> ManySided:
    """A polygon with more or fewer sides. With no amount a corner is cut off, which can be done in three ways."""
    before = _polygon(world, given)
    count = world.do(way, _sides(before), amount or constant(world.choose(3) - 1))
    after = ManySided(count.term, world.new_variable("the side", prefer="s").term)  # type: ignore[arg-type]
    record(world, before, after)
    return after


@meaning("angles_gained")
def angles_gained(world: World) -> Quantity:
    change = world.memo.get("change")
    if not change or not isinstance(change.after, ManySided):
        raise Unread
    return subtract(
        world, *(Quantity(term("AngleSum", _sides(each)), "angle") for each in (change.after, change.before))
    )


@meaning("midpoint_polygon")
def midpoint_polygon(world: World, given: Whole) -> Polygon:
    shape = world.convert(given or the_shape(world), Polygon)
    corners = "".join(midpoint(world, Line(side), Description("midpoint")).name for side in shape.sides)
    made = lettered(world, Run(corners))
    record(world, shape, made)
    return made


def _isosceles(world: World, given: Any) -> str:
    shape = world.convert(given or the_shape(world), Polygon)
    if len(shape.corners) != 3 or "isosceles" not in kinds_of(world, shape):
        raise Unread
    return spelling(world, shape, "isosceles")


@meaning("height_on_a_leg")
def height_on_a_leg(world: World, given: Whole, other: str | None) -> Quantity:
    """Its length, or its angle with the other leg or the base."""
    apex, start, end = _isosceles(world, given)
    if other is None:
        return Quantity(term("HeightOfTriangle", start + end + apex), "length")
    foot = world.new_points(1, prefer="H")
    world.declare("IsAltitudeOfTriangle", segment(world, start + foot).ends, start + end + apex)
    return Quantity(term("Angle", (apex if other == "leg" else end) + start + foot), "angle")


@meaning("parts_of_perimeter")
def parts_of_perimeter(world: World, given: Whole) -> Any:
    """The two into which the median to a leg cuts it, in either order."""
    apex, start, end = _isosceles(world, given)
    half = world.do("divide", Line(apex + end), constant(2))
    parts = tuple(world.do("add", Line(side), half) for side in (apex + start, start + end))
    return Group(parts[:: 1 - 2 * world.choose(2)])


@part("apex_bisector")
def apex_bisector(world: World, shape: Polygon, phrase: Description) -> Quantity:
    return Quantity(term("HeightOfTriangle", _isosceles(world, shape)), "length")


@part("midsegment")
def midsegments(world: World, shape: Polygon, phrase: Description) -> Any:
    if len(shape.corners) != 3 or world.drawing:
        raise Unread
    sides = world.call("part", "side", shape, Description("side"))
    if re.search("第三条?边|third side", world.text) and not (phrase.is_plural or phrase.count or phrase.details):
        # Beside a midsegment, "the third side" is the one that it is parallel to.
        return world.do("divide", Description("side", {"of": shape, "third": True}, "the"), constant(2))
    return replace(sides, members=tuple(world.do("divide", side, constant(2)) for side in sides.members), total=None)


@part("outer_bisector")
def outer_bisector(world: World, angle: Angle, phrase: Description) -> Line:
    line = replace(segment(world, angle.points[1] + world.loose_points(1)), extent="line")
    world.do("bisects_outside", line, angle, None)
    return line


@part("upright_leg", "slanting_leg")
def leg_of_right_trapezoid(world: World, shape: Polygon, phrase: Description) -> Line:
    if not {"right", "trapezoid"} <= kinds_of(world, shape):
        raise Unread
    corners = spelling(world, shape, "right")
    return Line(corners[:2] if phrase.noun == "upright_leg" else corners[2:])


@meaning("corresponding_lengths")
def corresponding_lengths(world: World, pair: Whole) -> Any:
    """Heights, medians and bisectors of similar shapes are in the ratio of their sides."""
    return world.resolve(Description("scale", {"of": pair} if pair else {}, "the"))


@meaning("golden")
def golden(world: World, point: Point, line: Line) -> None:
    world.do("on", point, line)
    longer = world.do("multiply", constant("(sqrt(5)-1)/2"), line)
    world.state("Either", *(term("Equal", term("LengthOfLine", end + point.name), longer) for end in line.ends))


@meaning("side_on")
def side_on(world: World, length: Quantity, noun: str, phrase: Any) -> None:
    """A new shape whose side or radius is a part of the old one."""
    world.state("Equal", measure(world, noun, world.resolve(world.do("made", phrase))), length)


@meaning("cut_by_median")
def cut_by_median(world: World, median: Line, side: Whole) -> Group:
    """The two parts of the perimeter, in either order."""
    world.resolve(Description("median", {} if side is None else {"on": side}, label=median))
    shape = world.convert(Description("triangle", article="the"), Polygon)
    vertex, foot = sorted(median.ends, key=lambda end: end not in shape.key)
    parts = tuple(world.do("add", Line(vertex + end), Line(end + foot)) for end in sorted(shape.key - {vertex}))
    return Group(parts[:: 1 - 2 * world.choose(2)])


@meaning("cut_by_bisector")
def cut_by_bisector(world: World, given: Whole) -> Group:
    """The two parts, in either order, into which a parallelogram's bisector cuts the side that it meets."""
    shape = world.convert(given or the_shape(world), Polygon)
    if "parallelogram" not in kinds_of(world, shape) or len(symmetries(world, shape)) != 8:
        raise Unread
    (a, b, c, _), foot = shape.corners, world.new_points(1)
    world.declare("OnSegment", foot, b + c)
    world.declare("IsBisectorOfAngle", segment(world, a + foot).ends, shape.angle_at(a))
    set_symmetries(world, shape, ())
    return Group((Line(b + foot), Line(foot + c))[:: 1 - 2 * world.choose(2)])


@meaning("distances_within")
def distances_within(world: World, shape: Polygon) -> Quantity:
    """From any point within an equilateral triangle, the distances to the sides add up to its height."""
    if len(shape.corners) != 3 or "equilateral" not in kinds_of(world, shape):
        raise Unread
    return Quantity(term("HeightOfTriangle", shape.corners), "length")
