"""Parallel and perpendicular lines, and the feet of perpendiculars."""

from dataclasses import replace

from fgeo_parser.text.grammar.meanings.lines import is_placed, join, name_the_middle, on_line, segment
from fgeo_parser.text.grammar.registry import (
    Unread,
    finisher,
    kind,
    meaning,
    naming,
    quality,
)
from fgeo_parser.text.grammar.things import Description, Group, Line, Point, Polygon
from fgeo_parser.text.grammar.world import World


@meaning("parallel")
def parallel(world: World, first: Line, second: Line) -> None:
    world.state("Parallel", first.ends, second.ends)
    world.memo["last line"] = world.memo["last subject"] = first


@meaning("perpendicular")
def perpendicular(world: World, first: Line, second: Line, foot: Point | None) -> None:
    if set(first.ends) == set(second.ends):
        raise Unread
    if foot is not None:
        for line in (first, second):
            with world.within(claims=None):
                on_line(world, foot, replace(line, extent="line") if line.extent == "segment" else line)
    world.state("Perpendicular", first.ends, second.ends)
    world.memo["last line"] = world.memo["last subject"] = first
    if world.claims is None:
        world.memo["perpendiculars"] = (*world.memo.get("perpendiculars", ()), (first, second))


@quality("parallel")
def are_parallel(world: World, lines: Group) -> None:
    world.do("mutually", "parallel", lines)


@quality("perpendicular")
def are_perpendicular(world: World, lines: Group) -> None:
    world.do("mutually", "perpendicular", lines)


@naming("foot")
def name_foot(world: World, point: Point, phrase: Description) -> Point:
    source, target = phrase.take("from"), phrase.take("to", "on")
    if source is not None and target is None:  # of a triangle's altitude
        apex = world.convert(source, Point).name
        triangles = [each for each in world.known(Polygon) if len(each.corners) == 3 and apex in each.key]
        target = Line(triangles[0].angle_at(apex)[::2]) if len(triangles) == 1 else None
    if source is not None and target is not None:
        perpendicular(world, join(world, Group((source, point))), world.convert(target, Line), point)
        return point
    pairs = world.memo.get("perpendiculars", ())
    fitting = [pair for pair in pairs if point.name in world.real(pair[0].ends + pair[1].ends)]
    if not fitting and any(point.name in ends and span == world.span for ends, span, _ in world.memo.get("lines", ())):
        raise Unread  # its perpendicular is in this clause, and has yet to be stated
    fitting = fitting or [pair for pair in pairs if world.is_loose(pair[0].ends[1])][:1] or pairs
    if source is not None or target is not None or not fitting:
        raise Unread
    middle, _ = world.memo.get(("bisected", fitting[-1][0]), (None, None))
    if middle and world.is_loose(middle.name):
        name_the_middle(world, middle, point, fitting[-1][0])
    perpendicular(world, fitting[-1][0], fitting[-1][1], point)
    return point


@kind("perpendicular")
def some_perpendicular(world: World, phrase: Description) -> Line:
    source, target = phrase.take("from"), phrase.take("to", "on", "of")
    start = world.convert(source, Point).name if source is not None else world.loose_points(1)
    line, base = segment(world, start + world.loose_points(1)), world.convert(target, Line)
    perpendicular(world, line, base, None)
    if source is not None and world.is_asking:
        on_line(world, Point(line.ends[1]), replace(base, extent="line"))
    return line


@naming("perpendicular")
def name_perpendicular(world: World, line: Line, phrase: Description) -> Line:
    if (source := phrase.take("from")) is not None:
        on_line(world, world.convert(source, Point), line)
    foot = Point(line.ends[1]) if source is not None else None
    perpendicular(world, line, world.convert(phrase.take("to", "on", "of"), Line), foot)
    return line


@finisher
def place_feet(world: World) -> None:
    """With no picture, the end of "CD ⊥ AB" that nothing else places is the foot."""
    for first, second in () if world.drawing else world.memo.get("perpendiculars", ()):
        own, other = world.real(first.ends), world.real(second.ends)
        if not set(own) & set(other) and is_placed(world, own[0]) and not is_placed(world, own[1]):
            world.declare("OnLine", own[1], other, origin="drawing")
