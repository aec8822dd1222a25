"""Points and lines, and how they lie."""

from dataclasses import replace
from typing import Any

from fgeo_parser.figure.model import Label
from fgeo_parser.text.grammar.meanings.arithmetic import is_constant
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.pools import bundle
from fgeo_parser.text.grammar.registry import (
    Unevaluated,
    Unread,
    Whole,
    conversion,
    finisher,
    kind,
    meaning,
    naming,
    part,
    quality,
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
    middle, bisected = world.memo.get(("bisected", first), (None, None)) if isinstance(first, Line) else (None, None)
    for point, line in zip(members(where), members(second), strict=False):
        is_foot = middle and isinstance(line, Line) and set(line.ends) == set(bisected.ends)
        if is_foot and isinstance(point, Point) and world.is_invented(middle.name):
            _name_the_middle(world, middle, point, first)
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


def _name_the_middle(world: World, middle: Point, point: Point, bisector: Line) -> None:
    if point.name in bisector.ends:
        on_it = term("OnLine", middle.name, world.real(bisector.ends))
        world.statements = [each for each in world.statements if each.term != on_it]
    world.identify(middle.name, point.name)


def _check_crossing(world: World, first: Line, second: Line, where: Any) -> None:
    """Two lines meet once. A parse that says otherwise has taken the wrong line for its subject."""
    one, other = set(world.real(first.ends)), set(world.real(second.ends))
    is_elsewhere = isinstance(where, Point) and one & other and world.real(where.name) not in one & other
    if isinstance(where, Group) or (is_elsewhere and not world.is_loose(where.name)):
        raise Unread


def _is_new(world: World, line: Line) -> bool:
    return not any(set(line.ends) & each.term.points for each in world.statements)


@meaning("all_meet")
def all_meet(world: World, things: Group, where: Whole) -> None:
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


@meaning("parallel")
def parallel(world: World, first: Line, second: Line) -> None:
    world.state("Parallel", first.ends, second.ends)
    world.memo["last line"] = first


@meaning("perpendicular")
def perpendicular(world: World, first: Line, second: Line, foot: Point | None) -> None:
    if set(first.ends) == set(second.ends):
        raise Unread
    if foot is not None:
        for line in (first, second):
            with world.within(claims=None):
                on_line(world, foot, replace(line, extent="line") if line.extent == "segment" else line)
    world.state("Perpendicular", first.ends, second.ends)
    world.memo["last line"] = first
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
    if source is not None and target is not None:
        perpendicular(world, join(world, Group((source, point))), world.convert(target, Line), point)
        return point
    pairs = world.memo.get("perpendiculars", ())
    fitting = [pair for pair in pairs if point.name in world.real(pair[0].ends + pair[1].ends)]
    fitting = fitting or [pair for pair in pairs if world.is_loose(pair[0].ends[1])][:1] or pairs
    if source is not None or target is not None or not fitting:
        raise Unread
    middle, _ = world.memo.get(("bisected", fitting[-1][0]), (None, None))
    if middle and world.is_loose(middle.name):
        _name_the_middle(world, middle, point, fitting[-1][0])
    perpendicular(world, *fitting[-1], point)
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


@meaning("distance")
def between_points(world: World, first: Point, second: Point) -> Line:
    return Line(first.name + second.name)


@meaning("distance")
def to_line(world: World, point: Point, line: Line) -> Quantity:
    if measure := world.memo.get(("axis", line)):
        return Quantity(term("Abs", term(measure, point.name)), "length")
    return Quantity(term("DistanceToLine", point.name, line.ends), "length")


@meaning("distance")
def from_line(world: World, line: Line, point: Point) -> Quantity:
    return to_line(world, point, line)


@meaning("distance")
def between_lines(world: World, first: Line, second: Line) -> Quantity:
    """Only parallel lines have one."""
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


@meaning("nearer_end")
def nearer_end(world: World, point: Point, end: Point) -> None:
    """ "D is on BC and nearer to B"."""
    holding = {fact.runs[1] for fact in world.facts("OnSegment") if fact.runs[0] == point.name}
    if len(holding) != 1 or end.name not in (ends := holding.pop()):
        raise Unread
    world.do("less", Line(point.name + end.name), Line(point.name + ends.replace(end.name, "")))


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


@meaning("round_in_order")
def round_in_order(world: World, group: Group, path: Whole) -> None:
    world.do("on", group, path)
    names = "".join(world.convert(each, Point).name for each in group.members)
    if isinstance(path, Line):
        straight(world, Run(names))
    else:
        world.declare("Polygon", names)


@meaning("both_ways")
def both_ways(world: World, line: Line) -> Line:
    return replace(line, extent="line")
