"""Points and lines: their names, their parts, and a point on a line."""

from dataclasses import replace
from typing import Any

from fgeo_parser.figure.model import Label
from fgeo_parser.text.grammar.meanings.arithmetic import is_constant
from fgeo_parser.text.grammar.pools import bundle
from fgeo_parser.text.grammar.registry import (
    Unread,
    Whole,
    conversion,
    finisher,
    kind,
    meaning,
    naming,
    part,
)
from fgeo_parser.text.grammar.things import Angle, Arc, Description, Group, Letter, Line, Point, Polygon, Quantity, Run
from fgeo_parser.text.grammar.world import World, term
from fgeo_parser.text.tokens import Token

_LAYOUT = {"segment": "OnSegment", "line": "OnLine", "ray": "OnRay", "extension": "OnExtension"}
_LOOKS_CENTRAL = 0.03  # of the segment's length


@meaning("points")
def points(world: World, token: Token) -> Any:
    if not set(token.points) <= world.memo["letters"].keys():
        raise Unread
    letters = "".join(world.memo["letters"][name] for name in token.points)
    return Point(letters) if len(letters) == 1 else segment(world, letters) if len(letters) == 2 else Run(letters)


@meaning("segment")
def segment(world: World, ends: str) -> Line:
    if ends[0] == ends[1]:
        raise Unread
    world.memo["lines"] = (*world.memo.get("lines", ()), (ends, world.span, world.part))
    return Line(ends)


@finisher
def draw_segments(world: World) -> None:
    """Declares each line that was named, unless it is a side of a polygon."""
    drawn = {frozenset(side) for fact in world.facts("Polygon") for side in Polygon(fact.runs[0]).sides}
    for named, span, part_label in world.memo.get("lines", ()):
        ends = world.real(named)
        if len(set(ends)) == 2 and frozenset(ends) not in drawn:
            drawn |= {frozenset(ends)} if part_label is None else set()
            with world.within(span=span, part=part_label):
                world.declare("Segment", ends)


@meaning("labelled")
def labelled(world: World, label: Label) -> Any:
    """What a name in the picture stands for."""
    if label.kind == "angle":
        return world.do("reflex", Angle(label.points)) if label.reflex else Angle(label.points)
    return Line(label.points) if label.kind == "segment" else Arc(label.points[0], label.points[1:], "turning")


@conversion
def line_called(world: World, name: Letter) -> Line:
    if ("letter", name.text) in world.memo:
        return world.convert(world.memo["letter", name.text], Line)
    for label in world.drawing.figure.labels if world.drawing else ():
        if label.kind == "segment" and label.text.lower().replace("_", "") == name.text.lower():
            return Line(label.points, "line" if label.is_name else "segment")
    if world.drawing or ("variable", name.text) in world.memo:
        raise Unread
    world.memo["letter", name.text] = line = replace(segment(world, world.loose_points(2)), extent="line")
    return line


@conversion
def straight(world: World, run: Run) -> Line:
    if any(set(fact.runs[0]) == set(run.points) for fact in world.facts("Polygon")):
        raise Unread
    ends = run.points[0] + run.points[-1]
    for before, point in zip(run.points, run.points[1:-1], strict=False):
        world.declare("OnSegment", point, before + ends[1])
    for other in () if world.drawing or world.memo["lacks figure"] else world.memo.get("straight runs", ()):
        if other[0] == ends[0] and not set(other[1:]) & set(run.points):  # two lines from a point are not one line
            world.declare("Polygon", other[0] + other[-1] + ends[1])
    world.memo["straight runs"] = (*world.memo.get("straight runs", ()), run.points)
    return segment(world, ends)


@conversion
def length(world: World, line: Line) -> Quantity:
    if any(map(world.is_loose, line.ends)):
        world.memo["loose"] = "".join(each for each in world.memo["loose"] if each not in line.ends)
    return Quantity(term("LengthOfLine", line.ends), "length")


@part("length", "measure", "value", "extent")
def length_of(world: World, line: Line, phrase: Description) -> Line:
    return line


@part("width", "height")
def size_of_side(world: World, line: Line, phrase: Description) -> Line:
    """ "One side is 5 m wide"."""
    if world.is_asking or world.owner != line:
        raise Unread
    return line


@part("length", "extent")
def itself(world: World, amount: Quantity, phrase: Description) -> Quantity:
    if amount.dimension not in (None, "length") or is_constant(amount):
        raise Unread
    return amount


@naming("point", "vertex")
def name_point(world: World, point: Point, phrase: Description) -> Point:
    if isinstance(world.owner, Point | Line) and not phrase.details:  # it begins the next clause
        raise Unread
    if (owner := phrase.take("of")) is not None:
        shape = world.resolve(owner)
        if not isinstance(shape, Polygon | Run) or point.name not in world.convert(shape, Polygon).key:
            world.do("on" if phrase.noun == "point" else "corner", point, shape)
    phrase.take("moving", "exterior")  # a point that has tangents is outside anyway
    return point


@kind("point")
def some_point(world: World, phrase: Description) -> Any:
    if phrase.article == "the" and not phrase.remarks:
        known = world.memo.get("points", ())
        if not known or len(known) != (phrase.count or (len(known) if phrase.is_plural else 1)):
            raise Unread
        return known[0] if len(known) == 1 else Group(known)
    if phrase.is_plural and not phrase.count:
        raise Unread
    made = tuple(Point(each) for each in world.loose_points(phrase.count or 1))
    world.memo["points"] = made
    phrase.take("exterior", "other")
    return made[0] if len(made) == 1 else Group(made)


@naming("side", "leg", "hypotenuse")
def name_by_letter(world: World, name: Letter, phrase: Description) -> Letter:
    """ "Side b" of a textbook's triangle, or "side x" of a picture."""
    world.do("textbook_triangle", name)
    side = world.memo.get(("letter", name.text))
    if isinstance(side, Line) and phrase.noun == "hypotenuse":
        world.call("naming", phrase.noun, side, phrase)
    elif not isinstance(side, Line) and not (world.drawing and name.text in world.drawing.letters):
        raise Unread
    return name


@naming("line", "segment", "ray", "transversal", "length")
def name_line(world: World, line: Line, phrase: Description) -> Line:
    if "of" in phrase.details or (phrase.noun == "length" and world.owner is not None):
        raise Unread
    return replace(line, extent=phrase.noun) if phrase.noun in ("line", "ray") else line  # type: ignore[arg-type]


@kind("line", "segment", "ray", "transversal")
def some_line(world: World, phrase: Description) -> Any:
    known = world.memo.get(("lines called", phrase.noun))
    if phrase.article == "the" and not phrase.remarks and known and isinstance(known, Group) == phrase.is_plural:
        return known
    if (phrase.is_plural and not phrase.count) or (phrase.article == "the" and not phrase.remarks):
        raise Unread
    extent: Any = "line" if phrase.noun == "transversal" else phrase.noun
    made = [replace(segment(world, world.loose_points(2)), extent=extent) for _ in range(phrase.count or 1)]
    world.memo["lines called", phrase.noun] = found = made[0] if len(made) == 1 else bundle(world, made)
    return found


@meaning("extended")
def extended(world: World, line: Line) -> Line:
    return replace(line, extent="extension")


@meaning("backwards")
def backwards(world: World, line: Line) -> Line:
    return replace(line, ends=line.ends[::-1])


@meaning("on")
def on_line(world: World, point: Point, line: Line) -> None:
    name, ends = world.real(point.name), world.real(line.ends)
    if name in ends:
        return
    if measure := world.memo.get(("axis", line)):
        world.do("check_sign", point, measure, "zero")
        world.state("Equal", term(measure, name), 0)
        return
    loose = [end for end in ends if world.is_loose(end)]
    if loose and world.claims is None:
        world.identify(loose[0], name)
        return
    extent, drawing = line.extent, world.drawing
    if drawing and drawing.line_through(name + ends):  # the picture says which part of the line
        if drawing.is_between(ends[0], name, ends[1]):
            extent = "segment" if extent != "extension" else "line"
        else:
            extent, ends = "extension", ends if drawing.is_between(ends[0], ends[1], name) else ends[::-1]
    world.state(_LAYOUT[extent], name, ends)


def name_the_middle(world: World, middle: Point, point: Point, bisector: Line) -> None:
    if point.name in bisector.ends:
        on_it = term("OnLine", middle.name, world.real(bisector.ends))
        world.statements = [each for each in world.statements if each.term != on_it]
    world.identify(middle.name, point.name)


@meaning("through")
def through(world: World, thing: Whole, points: Whole) -> None:
    world.do("on", points, thing)


@meaning("between")
def between(world: World, point: Point, ends: Group) -> None:
    world.do("on", point, join(world, ends))


@meaning("join")
def join(world: World, ends: Group) -> Line:
    if len(ends.members) != 2:
        raise Unread
    return segment(world, "".join(world.convert(end, Point).name for end in ends.members))


@meaning("extend")
def extend(world: World, line: Line, end: Point | None) -> Line:
    world.memo["last line"] = world.memo["last subject"] = longer = extended(world, line)
    if end is not None:
        on_line(world, end, longer)
    return longer


@meaning("last_line")
def last_line(world: World) -> Any:
    if "last line" not in world.memo:
        raise Unread
    return world.memo["last line"]


def is_placed(world: World, point: str) -> bool:
    """Whether any statement says where it lies."""
    placing = ("On", "Polygon", "Inside", "Outside", "IsMid", "IsCentre", "IsDiameter", "IsMedian", "IsTangent")
    return any(fact.name.startswith(placing) and point in fact.points for fact in (s.term for s in world.statements))


@naming("midpoint")
def name_midpoint(world: World, point: Point, phrase: Description) -> Point:
    world.do("halves", point, phrase.take("of", "on", "between") or world.owner)
    return point


@meaning("halves")
def halves(world: World, point: Point, line: Line) -> None:
    world.state("IsMidpointOfLine", point.name, line.ends)


@part("midpoint")
def midpoint(world: World, line: Line, phrase: Description) -> Point:
    drawing = world.drawing
    for fact in world.facts("IsMidpointOfLine"):
        if set(fact.runs[1]) == set(line.ends):
            return Point(fact.runs[0])
    name = None
    if drawing and drawing.has(line.ends):
        middle, reach = sum(drawing.at[end] for end in line.ends) / 2, _LOOKS_CENTRAL * drawing.length(line.ends)
        name = next((each for each, at in drawing.at.items() if abs(at - middle) < reach), None)
    halves(world, point := Point(name or world.new_points(1, phrase.quote, prefer="MN")), line)
    return point


@part("endpoint")
def endpoints(world: World, line: Line, phrase: Description) -> Any:
    return bundle(world, [Point(end) for end in line.ends])


@meaning("both_ways")
def both_ways(world: World, line: Line) -> Line:
    return replace(line, extent="line")
