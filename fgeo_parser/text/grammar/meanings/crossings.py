"""Lines that meet, and lines that are drawn through a point."""

from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.lines import name_the_middle, on_line
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.registry import (
    Unevaluated,
    Unread,
    Whole,
    meaning,
    naming,
    part,
)
from fgeo_parser.text.grammar.things import Circle, Description, Group, Line, Point
from fgeo_parser.text.grammar.world import World


@meaning("meet")
def meet(world: World, first: Whole, second: Whole, where: Whole) -> None:
    """The second may be a list with a point for each. A line may meet a circle at two."""
    if where is None:
        where = Point(world.loose_points(1))
        if isinstance(first, Group) or isinstance(second, Group):
            world.do("cross_each", first, second)
            return
    if isinstance(first, Line) and isinstance(second, Line):
        _check_crossing(world, first, second, where)
    if isinstance(first, Circle) and isinstance(second, Line) and second.extent == "extension":
        _check_not_a_chord(world, first, second)
    middle, bisected = world.memo.get(("bisected", first), (None, None)) if isinstance(first, Line) else (None, None)
    for point, line in zip(members(where), members(second), strict=False):
        is_foot = bisected and isinstance(line, Line) and set(line.ends) == set(bisected.ends)
        if middle and is_foot and isinstance(point, Point) and world.is_invented(middle.name):
            name_the_middle(world, middle, point, first)
    is_new = all(isinstance(each, Line) and _is_new(world, each) for each in (first, second))
    for thing in (first, second):
        # Two lines that are new are drawn across each other. Others may have to be extended.
        drawn = replace(thing, extent="segment") if is_new and thing.extent == "line" else thing
        if isinstance(drawn, Group) and not isinstance(where, Group):
            for each in drawn.members:
                world.do("on", where, each)
        else:
            world.do("on", where, drawn)
    if isinstance(first, Line):
        world.memo["last line"] = first


def _check_crossing(world: World, first: Line, second: Line, where: Any) -> None:
    """Two lines meet once. A parse that says otherwise has taken the wrong line for its subject."""
    one, other = set(world.real(first.ends)), set(world.real(second.ends))
    is_elsewhere = isinstance(where, Point) and one & other and world.real(where.name) not in one & other
    if isinstance(where, Group) or (is_elsewhere and not world.is_loose(where.name)):
        raise Unread


def _check_not_a_chord(world: World, circle: Circle, line: Line) -> None:
    """A chord's extension never meets its circle, so the "it" that does is something else."""
    facts = (*world.facts("OnCircle"), *world.facts("IsDiameterOfCircle"))
    if set(line.ends) <= {point for fact in facts if fact.runs[1] == circle.name for point in fact.runs[0]}:
        raise Unread


def _is_new(world: World, line: Line) -> bool:
    return not any(set(line.ends) & each.term.points for each in world.statements)


@meaning("all_meet")
def all_meet(world: World, things: Group, where: Whole) -> None:
    if where is None and len(things.members) > 2:  # "c meets a and b" is no list of three that meet
        raise Unread
    where = where or Point(world.loose_points(1))
    for other in things.members[1:2]:
        meet(world, things.members[0], other, where)
    for other in things.members[2:]:
        world.do("on", where, other)


@meaning("cross_each")
def cross_each(world: World, first: Line, second: Line) -> None:
    meet(world, first, second, None)


@naming("intersection")
def name_intersection(world: World, point: Point, phrase: Description) -> Point:
    all_meet(world, world.convert(phrase.take("of", "between"), Group), point)
    return point


@part("intersection")
def intersection(world: World, things: Group, phrase: Description) -> Point:
    all_meet(world, things, point := Point(world.new_points(1, phrase.quote)))
    return point


@meaning("draw_through")
def draw_through(world: World, point: Point, drawn: Any, predicate: Unevaluated) -> None:
    """ "Through C, draw the tangent, and let it meet AB at D"."""
    if isinstance(drawn, Description) and drawn.label is None and drawn.noun in ("tangent", "perpendicular"):
        drawn.details["through" if drawn.noun == "tangent" else "from"] = point
    elif isinstance(drawn, Description):
        drawn.remarks = (lambda line: world.do("on", point, line), *drawn.remarks)
    world.do("said", drawn, predicate)


@meaning("drawn_through")
def drawn_through(world: World, points: Any, clause: Unevaluated) -> None:
    """ "Through O, draw MN ∥ BC" puts O on MN."""
    world.do("mention", points)
    point, lines, statements = world.resolve(points), len(world.memo.get("lines", ())), len(world.statements)
    world.evaluate(clause)
    named = [ends for ends, _, _ in world.memo.get("lines", ())[lines:]]
    is_used = isinstance(point, Point) and any(point.name in each.term.points for each in world.statements[statements:])
    if isinstance(point, Point) and named and not is_used and point.name not in "".join(named):
        on_line(world, point, Line(named[0], "line"))
