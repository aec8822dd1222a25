"""Bisectors, medians, altitudes and a triangle's centres."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from fgeo_parser.text.grammar.meanings.directions import perpendicular
from fgeo_parser.text.grammar.meanings.lines import halves, is_placed, midpoint, on_line, segment
from fgeo_parser.text.grammar.meanings.polygon_parts import lines_of
from fgeo_parser.text.grammar.meanings.polygon_sizes import facing_side, is_one_of_all
from fgeo_parser.text.grammar.meanings.polygons import kinds_of, lettered, spelling
from fgeo_parser.text.grammar.registry import Unread, finisher, meaning, naming, part, reject
from fgeo_parser.text.grammar.things import Angle, Description, Group, Line, Point, Polygon, Quantity, Run
from fgeo_parser.text.grammar.world import World, term

_CENTRES = ("centroid", "incenter", "circumcenter", "orthocenter")


@meaning("bisects")
def bisects_angle(world: World, line: Line, angle: Angle) -> None:
    vertex = angle.points[1]
    with world.within(claims=None):
        on_line(world, Point(vertex), replace(line, extent="line"))
    ends = world.real(line.ends)
    ray = vertex + (ends.replace(vertex, "") if vertex in ends else _inside_end(world, ends, angle.points))
    world.state("IsBisectorOfAngle", ray, angle.points)
    world.memo["last line"] = Line(ray, "ray")


def _inside_end(world: World, ends: str, angle: str) -> str:
    drawing = world.drawing
    if not drawing or not drawing.has(ends + angle):
        raise Unread
    return min(ends, key=lambda end: drawing.degrees(angle[:2] + end))


@meaning("cut_equally")
def cut_angle_equally(world: World, rays: Group, angle: Angle, parts: Any) -> None:
    """The rays are named in order from the first arm, unless a picture shows otherwise."""
    first, vertex, last = angle.points
    ends = [world.convert(ray, Line).ends.replace(vertex, "") for ray in rays.members]
    if str(len(ends) + 1) != getattr(parts, "value", parts) or any(len(end) != 1 for end in ends):
        raise Unread
    if (drawing := world.drawing) and drawing.has(angle.points + "".join(ends)):
        ends.sort(key=lambda end: drawing.degrees(first + vertex + end))
    share = world.do("divide", angle, str(len(ends) + 1))
    for start, end in pairwise([first, *ends, last]):
        world.state("Equal", term("Angle", start + vertex + end), share)


@meaning("bisects")
def bisects_segment(world: World, line: Line, other: Line) -> None:
    middle = _crossing(world, line, other)
    with world.within(claims=None):
        on_line(world, middle, replace(line, extent="line"))
    halves(world, middle, other)


@meaning("bisects")
def point_bisects(world: World, point: Point, other: Line) -> None:
    halves(world, point, other)


def _crossing(world: World, line: Line, other: Line) -> Point:
    """The point of `other` that is on `line`, by the picture or the text, or else a new one."""
    drawing = world.drawing
    common = (
        set(drawing.line_through(line.ends) or "") & set(drawing.line_through(other.ends) or "") if drawing else set()
    )
    on_other = {
        fact.runs[0]
        for name in ("OnSegment", "OnLine", "IsMidpointOfLine")
        for fact in world.facts(name)
        if set(fact.runs[1]) == set(other.ends)
    }
    on_own = {fact.runs[0] for fact in world.facts("OnSegment") if set(fact.runs[1]) == set(line.ends)}
    on_other |= {
        fact.runs[0][1] for fact in world.facts("IsAltitudeOfTriangle") if set(fact.runs[1][1:]) == set(other.ends)
    }
    common = common or on_other & (on_own | set(line.ends))
    return Point(common.pop() if len(common) == 1 else world.loose_points(1))


@meaning("bisect_each_other")
def bisect_each_other(world: World, pair: Group, where: Point | None) -> None:
    first, second = (world.convert(each, Line) for each in pair.members[:2])
    middle = where or _crossing(world, first, second)
    for line in (first, second) if world.claims is not None and world.is_invented(middle.name) else ():
        world.declare("OnSegment", middle.name, line.ends)
    halves(world, middle, first)
    halves(world, middle, second)


@meaning("perpendicular_bisects")
def perpendicular_bisects(world: World, line: Line, other: Line, foot: Point | None) -> None:
    middle = foot or _crossing(world, line, other)
    if middle.name in line.ends:
        world.state("IsPerpendicularBisectorOfLine", line.ends.replace(middle.name, "") + middle.name, other.ends)
        world.memo["perpendiculars"] = (*world.memo.get("perpendiculars", ()), (line, other))
        return
    halves(world, middle, other)
    world.memo["bisected", line] = middle, other
    if not any(map(world.is_loose, line.ends)):
        world.declare("OnLine", middle.name, line.ends)
    perpendicular(world, line, other, None)


@naming("bisector")
def name_bisector(world: World, line: Line, phrase: Description) -> Line:
    target = phrase.take("of", "to", "on")
    if phrase.take("perpendicular"):
        world.do("perpendicular_bisects", line, target)
        return line
    phrase.take("interior")
    thing = world.resolve(target)
    if target is None or (isinstance(thing, Run | Polygon) and _is_triangle(world, thing, line)):
        shape = _triangle_of(world, line, thing)
        vertex, foot = _from_vertex(shape, line)
        bisects_angle(world, line, Angle(shape.angle_at(vertex)))
        if not is_placed(world, foot):
            on_line(world, Point(foot), Line(shape.angle_at(vertex)[::2]))
    else:
        world.do("bisects", line, thing)
    return line


def _is_triangle(world: World, thing: Run | Polygon, line: Line) -> bool:
    return isinstance(thing, Polygon) or thing.points[1] not in line.ends


@part("bisector")
def bisector(world: World, angle: Angle, phrase: Description) -> Line:
    phrase.take("interior")
    if phrase.take("exterior"):
        return world.convert(Description("outer_bisector", {"of": angle}, "the"), Line)
    ray = replace(segment(world, angle.points[1] + world.loose_points(1)), extent="ray")
    bisects_angle(world, ray, angle)
    return ray


@part("bisector")
def perpendicular_bisector(world: World, other: Line, phrase: Description) -> Line:
    if not phrase.take("perpendicular"):
        raise Unread
    middle = midpoint(world, other, Description("midpoint")).name
    line = replace(segment(world, world.loose_points(1) + middle), extent="line")
    world.declare("Perpendicular", line.ends, other.ends)
    world.memo["bisected", line] = Point(middle), other
    return line


@finisher
def end_bisectors(world: World) -> None:
    """With no picture, a triangle's bisector ends on the opposite side, unless the text places its end."""
    for fact in () if world.drawing else world.facts("IsBisectorOfAngle"):
        (_, end), angle = fact.runs
        others = sum(end in each.points for each in world.facts("IsBisectorOfAngle"))
        if Polygon(angle) in world.known(Polygon) and not is_placed(world, end) and others == 1:
            world.declare("OnSegment", end, angle[::2], origin="drawing")


def _triangle_of(world: World, line: Line, given: Any) -> Polygon:
    if given is not None:
        return world.convert(given, Polygon)
    triangles = [
        each for each in world.known(Polygon) if len(each.corners) == 3 and len(each.key & set(line.ends)) == 1
    ]
    if not triangles and not world.known(Polygon) and world.drawing:
        triangles = [lettered(world, Run(each)) for each in world.drawing.polygons(3)[:1]]
    if not triangles:
        raise Unread
    return triangles[0]


def _from_vertex(shape: Polygon, line: Line) -> tuple[str, str]:
    if len(shape.corners) != 3 or len(shape.key & set(line.ends)) != 1:
        raise Unread
    vertex, foot = line.ends if line.ends[0] in shape.key else line.ends[::-1]
    return vertex, foot


def _cevian(world: World, line: Line, phrase: Description, predicate: str) -> Line:
    given, target = phrase.take("of", "in") or world.owner, phrase.take("to", "on")
    phrase.take("from")
    thing = world.resolve(target) if not isinstance(target, Description) or target.label else None
    if isinstance(thing, Polygon | Run):
        given = thing
    elif target is not None:
        side = world.convert(target, Line).ends
        if isinstance(world.resolve(given), Line | None):
            given = Run(
                next(
                    (end for end in line.ends if end in world.memo["vertices"] and _is_apex(world, end, side)),
                    line.ends[0],
                )
                + side
            )
    elif isinstance(side_given := world.resolve(given), Line):
        given = Run(line.ends[0] + side_given.ends)
    shape = _triangle_of(world, line, given)
    if len(shape.key & set(line.ends)) == 2 and predicate == "IsAltitudeOfTriangle":  # a leg
        world.state("RightTriangle", line.ends + "".join(shape.key - set(line.ends)))
        return line
    vertex, foot = _from_vertex(shape, line)
    world.state(predicate, vertex + foot, next(each for each in shape.spellings if each[0] == vertex))
    return line


def _is_apex(world: World, point: str, side: str) -> bool:
    return Polygon(point + side) in world.known(Polygon)


@naming("median")
def name_median(world: World, line: Line, phrase: Description) -> Line:
    if any("trapezoid" in kinds_of(world, shape) for shape in world.known(Polygon)):
        return name_midsegment(world, line, phrase)
    return _cevian(world, line, phrase, "IsMedianOfTriangle")


@naming("height")
def name_altitude(world: World, line: Line, phrase: Description) -> Line:
    given = phrase.details.get("of")
    shape = world.attempt(lambda: world.convert(given, Polygon)) if given is not None else None
    known = world.known(Polygon)
    if given is None and not phrase.details and len(known) == 1 and len(known[0].corners) == 4:
        shape = known[0]
    if shape and len(shape.corners) == 4:
        phrase.take("of")
        world.state("IsAltitudeOfQuadrilateral", line.ends, _over_foot(world, shape, line))
        return line
    return _cevian(world, line, phrase, "IsAltitudeOfTriangle")


def _over_foot(world: World, shape: Polygon, height: Line) -> str:
    """The corners, spelt so that the height stands on the side from the second to the third."""
    drawing = world.drawing
    fitting = (each for each in shape.spellings if drawing and drawing.line_through(height.ends[1] + each[1:3]))
    return next(fitting, shape.corners)


@naming("midsegment")
def name_midsegment(world: World, line: Line, phrase: Description) -> Line:
    shape = world.convert(phrase.take("of", "in") or Description("figure", article="the"), Polygon)
    if len(shape.corners) == 4:
        corners = spelling(world, shape, "trapezoid")
        drawn = world.drawing and world.drawing.line_through(line.ends[1] + corners[:2])
        world.state("IsMidsegmentOfQuadrilateral", line.ends[::-1] if drawn else line.ends, corners)
        return line
    options = [corners for each in shape.spellings for corners in (each, each[0] + each[:0:-1])]
    if drawing := world.drawing:
        first, second = line.ends
        options = [
            o for o in options if drawing.line_through(first + o[:2]) and drawing.line_through(second + o[::2])
        ] or options
    facts = [term("IsMidsegmentOfTriangle", line.ends, corners) for corners in options]
    world.state_one_of(facts)
    return line


@meaning("parallel_midsegment")
def parallel_midsegment(world: World, side: Line) -> Line:
    shapes = [each for each in world.known(Polygon) if len(each.corners) == 3 and set(side.ends) < each.key]
    if len(shapes) != 1:
        raise Unread
    [apex] = shapes[0].key - set(side.ends)
    return segment(world, "".join(midpoint(world, Line(apex + end), Description("midpoint")).name for end in side.ends))


@part("median")
def median(world: World, shape: Polygon, phrase: Description) -> Any:
    if is_one_of_all(phrase) and not phrase.details.keys() & {"to", "on", "from"}:
        medians = (median(world, shape, Description("median", {"to": Line(side)})) for side in shape.sides)
        return replace(lines_of(shape, shape.sides), members=tuple(medians))
    side = facing_side(world, shape, phrase) or (shape.sides[1] if "regular" in kinds_of(world, shape) else None)
    if len(shape.corners) != 3 or side is None:
        raise Unread
    corners = next(each for each in shape.spellings if each[0] not in side)
    ends = corners[0] + midpoint(world, Line(side), Description("midpoint")).name
    world.declare("IsMedianOfTriangle", ends, corners)
    return segment(world, ends)


@naming(*_CENTRES)
def name_centre(world: World, point: Point, phrase: Description) -> Point:
    shape = world.convert(phrase.take("of") or world.owner or Description("triangle", article="the"), Polygon)
    whole = "Triangle" if len(shape.corners) == 3 else "Quadrilateral"
    world.state(f"Is{phrase.noun.title()}Of{whole}", point.name, shape.corners)
    return point


@part(*_CENTRES)
def centre(world: World, shape: Polygon, phrase: Description) -> Point:
    phrase.details["of"] = shape
    return name_centre(world, Point(world.new_points(1, phrase.quote, prefer="GIH")), phrase)


@part("inradius", "circumradius")
def radius(world: World, shape: Polygon, phrase: Description) -> Quantity:
    if len(shape.corners) != 3:
        raise Unread
    return Quantity(term(phrase.noun.title(), shape.corners), "length")


@meaning("on_bisector")
def on_perpendicular_bisector(world: World, point: Point, line: Line) -> None:
    world.state("Equal", *(term("LengthOfLine", point.name + end) for end in line.ends))


@meaning("on_bisector")
def on_angle_bisector(world: World, point: Point, angle: Angle) -> None:
    bisects_angle(world, segment(world, angle.points[1] + point.name), angle)


@meaning("outer_bisector")
def outer_bisector(world: World, angle: Angle) -> Line:
    ray = replace(segment(world, angle.points[1] + world.loose_points(1)), extent="ray")
    world.do("bisects_outside", ray, angle)
    return ray


@meaning("parts_the_hypotenuse")
def parts_the_hypotenuse(world: World, height: Quantity, first: Quantity, second: Quantity) -> None:
    """The altitude cuts it into these lengths, so each leg is the mean of its piece and the whole."""
    [shape] = shapes if len(shapes := world.known(Polygon)) == 1 else reject()
    if "right" not in kinds_of(world, shape) or not world.is_invented(shape.corners):
        raise Unread
    a, corner, c = spelling(world, shape, "right")
    if getattr(height.term, "name", None) != "HeightOfTriangle" or height.term.runs[0][0] != corner:  # type: ignore[union-attr]
        raise Unread
    world.state("Equal", term("LengthOfLine", a + c), whole := world.do("add", first, second))
    world.state("Equal", term("LengthOfLine", a + corner), world.do("root", world.do("multiply", first, whole)))
    world.memo["base", shape], world.memo["symmetries", shape] = a + c, ()
