"""Checks that let a loosely worded phrase mean only one kind of thing."""

from typing import Any

from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Angle, Circle, Group, Line, Point, Polygon, Quantity
from fgeo_parser.text.grammar.world import World


def _only(kind: type, *names: str) -> None:
    @meaning(*names)
    def check(world: World, things: Whole) -> Any:
        if not all(isinstance(each, kind) for each in members(things)):
            raise Unread
        return things


_only(Point, "points_only")
_only(Line, "lines_only")
_only(Circle, "circles_only")


@meaning("all_the_same")
def all_the_same(world: World, first: Quantity, second: Quantity) -> Quantity:
    """Two names for one measure, as in "the distance PE from P to AB"."""
    if first.term != second.term:
        world.declare("Equal", first, second)
    return first


@meaning("two_lines")
def two_lines(world: World, things: Whole) -> Any:
    if len(members(things)) != 2:
        raise Unread
    return world.do("lines_only", things)


@meaning("ray_inside")
def ray_inside(world: World, ray: Line, wedge: Angle) -> None:
    if ray.ends[0] != wedge.points[1]:
        raise Unread
    world.do("inside", Point(ray.ends[1]), wedge)


@meaning("only_crossings")
def only_crossings(world: World) -> None:
    """A clause that says only which lines cross, as any picture of them shows."""
    if not world.drawing or world.claims is not None:
        raise Unread


@meaning("drawn_in_a_circle")
def drawn_in_a_circle(world: World, shape: Polygon) -> Polygon:
    if not world.drawing or not any(set(shape.corners) <= set(ring) for ring in world.drawing.rings.values()):
        raise Unread
    world.do("is", shape, "cyclic")
    return shape


@meaning("bisector_outside_to")
def bisector_outside_to(world: World, angle: Angle, end: Point) -> None:
    world.do("bisects_outside", Line(angle.points[1] + end.name), angle, None)


@meaning("spelt_out")
def spelt_out(world: World, shape: Polygon) -> Group:
    return Group(tuple(map(Point, shape.corners)))


@meaning("foot_of_the_bisector")
def foot_of_the_bisector(world: World, foot: Point) -> None:
    """The foot of the one perpendicular bisector is the middle of its line."""
    bisected = [value for key, value in world.memo.items() if isinstance(key, tuple) and key[0] == "bisected"]
    if len({line.ends for _, line in bisected}) != 1 or not world.drawing:
        raise Unread
    middle, line = bisected[0]
    if middle and world.is_invented(middle.name):
        world.identify(middle.name, foot.name)
    else:
        world.do("halves", foot, line)
