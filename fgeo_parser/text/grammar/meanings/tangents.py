"""Lines and circles that touch a circle, and secants."""

from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.circles import circle_of, new_circle
from fgeo_parser.text.grammar.meanings.lines import is_placed, on_line, segment
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.pools import stated_value
from fgeo_parser.text.grammar.registry import Unread, Whole, finisher, kind, meaning, naming
from fgeo_parser.text.grammar.things import (
    Circle,
    Description,
    Group,
    Line,
    Point,
    Run,
)
from fgeo_parser.text.grammar.world import World, term


@meaning("tangent")
def tangent(world: World, line: Line, shape: Circle, contact: Point | None) -> None:
    if contact is None and (name := _contact(world, line, shape)):
        contact = Point(name)
    world.memo["last line"] = line
    if contact is None:
        world.state("Tangent", line.ends, shape.name)
        world.memo["tangents"] = (*world.memo.get("tangents", ()), (line, shape, world.span))
        return
    ours = line.ends[1]
    if world.is_invented(ours) and term("IsTangentOfCircle", line.ends, shape.name) in world.facts("IsTangentOfCircle"):
        world.identify(ours, contact.name)
    with world.within(claims=None):
        on_line(world, contact, line)
    for end in world.real(line.ends).replace(contact.name, "")[:1]:
        world.state("IsTangentOfCircle", end + contact.name, shape.name)


def _contact(world: World, line: Line, shape: Circle) -> str | None:
    """The point of the line that the picture or the text puts on the circle."""
    drawing, ends = world.drawing, world.real(line.ends)
    along = set(drawing.line_through(ends) or ends) if drawing else set(ends)
    ring = set(drawing.rings.get(shape.name, "")) if drawing else set()
    for name in ("OnCircle", "IsDiameterOfCircle"):
        ring.update(*(fact.runs[0] for fact in world.facts(name) if fact.runs[1] == world.real(shape.name)))
    return common.pop() if len(common := along & ring) == 1 else None


@meaning("tangent")
def tangent_to_line(world: World, shape: Circle, line: Line, contact: Point | None) -> None:
    tangent(world, line, shape, contact)


@meaning("tangent")
def tangent_circles(world: World, first: Circle, second: Circle, contact: Point | None) -> None:
    touch(world, first, second, None, contact)


@meaning("touch")
def touch(world: World, first: Circle, second: Circle, way: str | None, contact: Point | None) -> None:
    """`way` is inside or outside, if the text says."""
    pair = first.name, second.name
    centres = [{fact.runs[0] for fact in world.facts("IsCentreOfCircle") if fact.runs[1] == name} for name in pair]
    if centres[0] & centres[1]:
        raise Unread
    options = [] if way == "inside" else [term("TouchOutside", *pair)]
    options += [] if way == "outside" else [term("TouchInside", *pair), term("TouchInside", *pair[::-1])]
    world.state_one_of(options)
    for name in pair if contact else ():
        world.declare("OnCircle", contact.name, name)  # type: ignore[union-attr]


@meaning("touch_each_other")
def touch_each_other(world: World, pair: Group, way: str | None, contact: Whole) -> None:
    for index, first in enumerate(pair.members):
        for second in pair.members[index + 1 :]:
            world.do("touch", first, second, way, contact)


@naming("tangent")
def name_tangent(world: World, line: Line, phrase: Description) -> Line:
    source, contact = phrase.take("from"), phrase.take("at")
    shape = circle_of(world, phrase)
    if source is not None and contact is None and (start := world.convert(source, Point).name) in line.ends:
        contact = Point(line.ends.replace(start, ""))
    tangent(world, line, shape, None if contact is None else world.convert(contact, Point))
    return line


@kind("tangent")
def some_tangent(world: World, phrase: Description) -> Any:
    if phrase.article == "the" and "tangent" in world.memo and not phrase.details and not phrase.remarks:
        return world.memo["tangent"]
    source, contact = phrase.take("from"), phrase.take("at", "through")
    if "of" not in phrase.details and "to" not in phrase.details and not world.known(Circle) and not world.drawing:
        phrase.details["of"] = world.memo["awaited circle"] = world.remember(new_circle(world))
    shape, made = circle_of(world, phrase), []
    if source is None and isinstance(through := world.resolve(contact), Point) and _is_off(world, through.name, shape):
        source, contact = through, None
    source = source or (world.memo.get("observer") if contact is None else None)
    start = world.convert(source, Point).name if source is not None else None
    world.memo["loose"] = world.memo.get("loose", "").replace(start or "?", "")
    if start is None and contact is None:
        raise Unread
    contacts = (
        members(world.resolve(contact))
        if contact
        else [Point(p) for p in world.new_points(phrase.count or 1 + phrase.is_plural, prefer="T")]
    )
    for touching in contacts:
        line = segment(world, (start or world.loose_points(1)) + world.convert(touching, Point).name)
        world.declare("IsTangentOfCircle", line.ends, shape.name)
        made.append(line if start else replace(line, extent="line"))
    world.memo["tangent"] = made[0] if len(made) == 1 else Group(tuple(made))
    return world.memo["tangent"]


def _is_off(world: World, point: str, shape: Circle) -> bool:
    """Whether the picture or the text keeps it off the circle."""
    if world.drawing and point in world.drawing.points and shape.name in world.drawing.rings:
        return point not in world.drawing.rings[shape.name] and not _is_said_on(world, point)
    is_beyond = any(fact.runs[0] == point for name in ("OutsideCircle", "OnExtension") for fact in world.facts(name))
    return is_beyond and not _is_said_on(world, point)


def _is_said_on(world: World, point: str) -> bool:
    return any(point in fact.runs[0] for name in ("OnCircle", "IsDiameterOfCircle") for fact in world.facts(name))


@naming("contact")
def name_contact(world: World, point: Point, phrase: Description) -> Point:
    phrase.take("of")
    if any(fact.runs[0][1] == point.name for fact in world.facts("IsTangentOfCircle")):
        return point
    if unnamed := [fact.runs[0][1] for fact in world.facts("IsTangentOfCircle") if world.is_invented(fact.runs[0][1])]:
        world.identify(unnamed[0], point.name)
        return point
    open_ones = world.memo.get("tangents", ())
    fitting = [each for each in open_ones if point.name in each[0].ends] or list(open_ones[:1])
    if not fitting:
        raise Unread
    world.memo["tangents"] = tuple(each for each in open_ones if each != fitting[0])
    tangent(world, fitting[0][0], fitting[0][1], point)
    return point


@naming("secant")
def name_secant(world: World, name: Run | Line, phrase: Description) -> Line:
    shape = circle_of(world, phrase)
    if isinstance(name, Run):
        world.declare("OnCircle", name.points[-2:], shape.name)
    return world.convert(name, Line)


@finisher
def touch_at_free_ends(world: World) -> None:
    """With no picture, "the tangent PA" touches at A, if P is known to be the outer end and nothing else places A."""
    if world.drawing or world.memo["lacks figure"]:
        return
    open_ones = world.memo.get("tangents", ())
    holding = {frozenset(fact.runs[1]) for name in ("OnSegment", "OnLine") for fact in world.facts(name)}
    for line, shape, span in open_ones:
        others = "".join(each.ends for each, _, _ in open_ones if each != line)
        outer = [end for end in line.ends if end in others or _is_off(world, end, shape) or _is_spaced(world, end)]
        if len(outer) != 1 or frozenset(line.ends) in holding or line.extent != "segment":
            continue
        contact = line.ends.replace(outer[0], "")
        if not is_placed(world, contact) and not world.is_invented(contact):
            with world.within(span=span):
                world.declare("IsTangentOfCircle", outer[0] + contact, shape.name)


def _is_spaced(world: World, point: str) -> bool:
    """Whether its distance from a centre is given, or a secant comes from it."""
    cuts = (fact.runs[0] for fact in world.facts("OnSegment") if point in fact.runs[1])
    if any(_is_said_on(world, cut) for cut in cuts) and not _is_said_on(world, point):
        return True
    centres = (fact.runs[0] for fact in world.facts("IsCentreOfCircle"))
    return any(stated_value(world, Line(centre + point)) is not None for centre in centres)
