"""Where points lie among others, and how far apart things are."""

from typing import Any

from fgeo_parser.text.grammar.meanings.lines import on_line, straight
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.registry import (
    Unread,
    Whole,
    meaning,
    quality,
)
from fgeo_parser.text.grammar.things import Description, Group, Line, Point, Polygon, Quantity, Run
from fgeo_parser.text.grammar.world import World, term


@quality("collinear")
def are_collinear(world: World, group: Group) -> None:
    names = "".join(world.convert(each, Point).name for each in group.members)
    for name in names[1:-1]:
        on_line(world, Point(name), Line(names[0] + names[-1], "line"))


@meaning("in_order")
def in_order(world: World, group: Group) -> None:
    straight(world, Run("".join(world.convert(each, Point).name for each in group.members)))


@meaning("opposite_rays")
def opposite_rays(world: World, rays: Group) -> None:
    ends = [world.convert(each, Line).ends for each in rays.members]
    if len(ends) != 2 or ends[0][0] != ends[1][0]:
        raise Unread
    world.state("OnSegment", ends[0][0], ends[0][1] + ends[1][1])


@meaning("distance")
def between_points(world: World, first: Point, second: Point) -> Line:
    world.memo["measured from"] = first
    return Line(first.name + second.name)


@meaning("distance")
def to_line(world: World, point: Point, line: Line) -> Quantity:
    world.memo["measured from"] = point
    if measure := world.memo.get(("axis", line)):
        return Quantity(term("Abs", term(measure, point.name)), "length")
    return Quantity(term("DistanceToLine", point.name, line.ends), "length")


@meaning("distance")
def from_line(world: World, line: Line, point: Point) -> Quantity:
    if ("axis", line) in world.memo and world.subject == line:  # "a point on the axis that is 5 from A"
        raise Unread
    return to_line(world, point, line)


@meaning("distance")
def between_lines(world: World, first: Line, second: Line) -> Quantity:
    """Only parallel lines have one."""
    if set(first.ends) & set(second.ends):
        raise Unread
    return to_line(world, Point(first.ends[0]), second)


@meaning("apart")
def apart(world: World, things: Group) -> Any:
    if len(members(things)) != 2:
        raise Unread
    return world.do("distance", *things.members)


@meaning("inside")
def inside(world: World, point: Point, shape: Polygon) -> None:
    world.state("InsidePolygon", point.name, shape.corners)


@meaning("outside")
def outside(world: World, point: Point, shape: Polygon) -> None:
    world.state("OutsidePolygon", point.name, shape.corners)


@meaning("sides_of")
def sides_of(world: World, relation: str, pair: Group, line: Line) -> None:
    """`relation` is SameSide or OppositeSides."""
    world.state(relation, *(world.convert(each, Point).name for each in pair.members), line.ends)


@meaning("divides")
def divides(world: World, point: Point, line: Line, shares: Whole) -> None:
    on_line(world, point, line)
    world.do("in_ratio", Group((Line(line.ends[0] + point.name), Line(point.name + line.ends[1]))), shares)


@meaning("divides_outside")
def divides_outside(world: World, point: Point, line: Line, shares: Whole) -> None:
    world.state("Either", *(term("OnExtension", point.name, ends) for ends in (line.ends, line.ends[::-1])))
    world.do("in_ratio", Group((Line(line.ends[0] + point.name), Line(point.name + line.ends[1]))), shares)


@meaning("extend_past")
def extend_past(world: World, line: Line, end: Point | None, point: Point, length: Quantity | None) -> None:
    """`point` is beyond that end, or else beyond the second one."""
    if end is not None and end.name not in line.ends:
        raise Unread
    ends = line.ends[::-1] if end and end.name == line.ends[0] else line.ends
    world.do("extend", Line(ends), point)
    if length is not None:
        world.do("equal", Line(ends[1] + point.name), length)


@meaning("part_way")
def part_way(world: World, point: Point, share: Quantity, start: Point, end: Point) -> None:
    on_line(world, point, whole := Line(start.name + end.name))
    world.do("equal", Line(start.name + point.name), world.do("scaled", share, whole))


@meaning("nearer_end")
def nearer_end(world: World, point: Point, end: Point) -> None:
    """ "D is on BC and nearer to B"."""
    holding = {fact.runs[1] for fact in world.facts("OnSegment") if fact.runs[0] == point.name}
    if len(holding) != 1 or end.name not in (ends := holding.pop()):
        raise Unread
    world.do("less", Line(point.name + end.name), Line(point.name + ends.replace(end.name, "")))


@meaning("round_in_order")
def round_in_order(world: World, group: Group, path: Whole) -> None:
    world.do("on", group, path)
    names = "".join(world.convert(each, Point).name for each in group.members)
    if isinstance(path, Line):
        straight(world, Run(names))
    else:
        world.declare("Polygon", names)


@meaning("part_along")
def part_along(world: World, point: Point, share: Quantity, line: Line, start: Point | None) -> None:
    """From its first end, unless the other is named."""
    first = start.name if start else line.ends[0]
    if first not in line.ends:
        raise Unread
    part_way(world, point, share, Point(first), Point(line.ends.replace(first, "")))


@meaning("from_opposite_side")
def from_opposite_side(world: World, thing: Point | Line) -> Any:
    return world.resolve(Description("height", {"from" if isinstance(thing, Point) else "to": thing}, "the"))


@meaning("midpoints_in_turn")
def midpoints_in_turn(world: World, shape: Polygon, names: Group) -> None:
    world.do("halves", names, Group(tuple(map(Line, shape.sides))))
