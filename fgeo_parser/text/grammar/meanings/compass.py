"""Arcs drawn with compasses, and the other ways in which exams place a point."""

from dataclasses import dataclass
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import constant, divide, multiply, subtract
from fgeo_parser.text.grammar.meanings.lines import is_placed
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.registry import Unread, Whole, finisher, meaning, naming, part
from fgeo_parser.text.grammar.things import (
    Angle,
    Arc,
    Circle,
    Description,
    Group,
    Line,
    Point,
    Polygon,
    Quantity,
    Sector,
    Thing,
)
from fgeo_parser.text.grammar.world import World, term


@dataclass(frozen=True)
class Stroke(Thing):
    """An arc that only marks off a distance, and is no circle of the figure."""

    centre: Point
    radius: Quantity


@meaning("swing")
def swing(world: World, centres: Whole, radius: Whole) -> Any:
    """With no radius, any will do, and the arcs share it."""
    if radius is None:
        world.declare("Less", 0, radius := world.new_variable(None, "length", prefer="r"))
    radii = members(radius) * len(members(centres)) if len(members(radius)) == 1 else members(radius)
    if len(radii) != len(members(centres)):
        raise Unread
    pairs = zip(members(centres), radii, strict=True)
    strokes = tuple(Stroke(world.convert(centre, Point), world.convert(each, Quantity)) for centre, each in pairs)
    world.memo["strokes"] = (*world.memo.get("strokes", ()), *strokes)
    world.memo["last subject"] = made = strokes[0] if len(strokes) == 1 else Group(strokes)
    return made


@meaning("strokes")
def latest_strokes(world: World) -> Group:
    """ "The two arcs"."""
    if len(world.memo.get("strokes", ())) < 2:
        raise Unread
    return Group(world.memo["strokes"][-2:])


@meaning("earlier_stroke")
def earlier_stroke(world: World) -> Any:
    return latest_strokes(world).members[0]


@meaning("on")
def on_stroke(world: World, point: Point, stroke: Stroke) -> None:
    if term("LengthOfLine", stroke.centre.name + point.name) != stroke.radius.term:
        world.state("Equal", term("LengthOfLine", stroke.centre.name + point.name), stroke.radius)


@meaning("on_each")
def on_each(world: World, points: Whole, things: Group) -> None:
    for thing in things.members:
        world.do("on", points, thing)


@naming("trisector")
def name_trisector(world: World, point: Point, phrase: Description) -> Point:
    """Which of the two it is, the picture or the words "nearer to" say. Else each is a case."""
    line, near = world.convert(phrase.take("of", "on"), Line), phrase.take("near")
    ends, drawing = line.ends, world.drawing
    if near is not None:
        ends = world.convert(near, Point).name
    elif drawing and drawing.has(ends + point.name):
        ends = min(ends, key=lambda end: drawing.length(end + point.name))
    if not set(ends) <= set(line.ends):
        raise Unread
    world.do("on", point, line)
    third = divide(world, world.convert(line, Quantity), constant(3))
    options = [term("Equal", term("LengthOfLine", end + point.name), third) for end in ends]
    world.state_one_of(options)
    return point


@meaning("apart_from")
def apart_from(world: World, points: Whole) -> None:
    """ "Not at A or B". Points with different names are distinct anyway."""
    if not all(isinstance(each, Point) for each in members(points)):
        raise Unread


@meaning("inscribed_angle")
def inscribed_angle(world: World, thing: Arc | Line) -> Quantity:
    """A chord has two, one on each side, and a diameter's are equal."""
    half = divide(world, world.convert(world.do("subtends", thing), Quantity), constant(2))
    return subtract(world, constant(180), half) if isinstance(thing, Line) and world.choose(2) else half


@meaning("at_the_centre")
def at_the_centre(world: World, inscribed: Quantity) -> Quantity:
    return Quantity(multiply(world, constant(2), inscribed).term, "angle")


@part("chord_distance")
def chord_distance(world: World, chord: Line, phrase: Description) -> Any:
    return world.do("distance", Description("centre", article="the"), chord)


@meaning("corner_of")
def corner_of(world: World, angle: Angle, adjective: str) -> None:
    """ "∠B is the right angle of the triangle"."""
    world.call("quality", adjective, angle)


@meaning("tangent_through")
def tangent_through(world: World, point: Point, circle: Any, name: Any) -> Any:
    """A named tangent may touch at its other end."""
    details = {"of": circle} if circle is not None else {}
    if name is None:
        return Description("tangent", {**details, "through": point}, "a")
    line = world.resolve(Description("tangent", details, label=name))
    world.do("on", point, line)
    return line


@meaning("circle_around")
def circle_around(world: World, thing: Arc | Sector) -> Circle:
    return Circle(thing.circle if isinstance(thing, Arc) else thing.arc.circle)


@meaning("mark_off")
def mark_off(world: World, line: Line, piece: Line, length: Any) -> None:
    world.do("on", Point(piece.ends[1]), line)
    world.do("equal", piece, length)


@meaning("concyclic")
def concyclic(world: World, points: Group) -> None:
    world.do("on", points, Description("circle", article="the" if world.drawing else "a"))


@meaning("in_turn")
def in_turn(world: World, points: Group, circle: Circle) -> None:
    world.do("on", points, circle)
    world.state("Polygon", "".join(world.convert(each, Point).name for each in points.members))


@meaning("crossing_at")
def crossing_at(world: World, lines: Group, angle: Quantity) -> None:
    """Two lines make an angle and its supplement, and the text may give either."""
    sharp = world.convert(world.do("between_lines", lines, Description("angle")), Quantity)
    world.state("Equal", sharp, term("Min", angle, subtract(world, constant(180), angle)))


@finisher
def centre_is_o(world: World) -> None:
    """With no picture, an O that nothing places is the centre of the one circle that has no name."""
    circles = world.known(Circle)
    if world.drawing or "O" not in world.memo["vertices"] or is_placed(world, "O") or len(circles) != 1:
        return
    if world.is_invented(circles[0].name) and not world.facts("IsCentreOfCircle"):
        world.declare("IsCentreOfCircle", "O", circles[0].name, origin="drawing")


@meaning("bisects_outside")
def bisects_outside(world: World, line: Line, owner: Whole, named: Angle | None) -> None:
    """It bisects an exterior angle of a triangle, or the one beside an angle."""
    if named is not None:
        world.do("bisects", line, named)
        return
    if isinstance(owner, Angle):
        first, vertex, last = owner.points
    else:
        shape = world.convert(owner, Polygon)
        vertices = [end for end in line.ends if end in shape.key]
        if len(vertices) != 1:
            raise Unread
        first, vertex, last = shape.angle_at(vertices[0])
    end = line.ends.replace(vertex, "")
    world.state("Equal", term("Add", term("Angle", first + vertex + end), term("Angle", last + vertex + end)), 180)


@meaning("outside_angle")
def outside_angle(world: World, angle: Angle, shape: Polygon) -> None:
    """One arm is a side, and the other carries on the next side."""
    first, vertex, last = angle.points
    if vertex not in shape.key or len({first, last} & shape.key) != 1:
        raise Unread
    far, near = (first, last) if last in shape.key else (last, first)
    world.state("OnExtension", far, shape.angle_at(vertex).replace(near, "").replace(vertex, "") + vertex)


@meaning("ray_within")
def ray_within(world: World, ray: Line, angle: Angle) -> None:
    first, vertex, last = angle.points
    parts = (term("Angle", end + vertex + ray.ends.replace(vertex, "")) for end in (first, last))
    world.state("Equal", term("Add", *parts), term("Angle", angle.points))


@meaning("ray_outside")
def ray_outside(world: World, ray: Line, angle: Angle) -> None:
    first, vertex, last = angle.points
    if vertex not in ray.ends:
        raise Unread
    point = ray.ends.replace(vertex, "")
    world.state_one_of([term("OppositeSides", point, a, vertex + b) for a, b in ((first, last), (last, first))])


@meaning("homothetic")
def homothetic(world: World, pair: Group, centre: Point) -> None:
    first, second = (world.convert(each, Polygon) for each in pair.members[:2])
    world.do("similar", first, second)
    for ends in zip(first.corners, second.corners, strict=True):
        if ends[0] != ends[1]:
            world.do("on", Point(ends[1]), Line(centre.name + ends[0], "line"))
    for side, image in zip(first.sides, second.sides, strict=True):
        if centre.name not in side and not set(side) & set(image):
            world.state("Parallel", side, image)


@meaning("tangents_meet")
def tangents_meet(world: World, contacts: Group, circle: Circle, where: Point) -> None:
    for contact in contacts.members:
        world.do("tangent", world.do("join", Group((where, contact))), circle, contact)


@meaning("draw_each")
def draw_each(world: World, starts: Whole, relation: str, lines: Whole) -> None:
    """Through each point a parallel or a perpendicular to its line. One point, or one line, serves for all."""
    points, bases = members(starts), members(lines)
    count = max(len(points), len(bases))
    if count < 2 or not {len(points), len(bases)} <= {1, count}:
        raise Unread
    drawn = []
    for point, base in zip(points * (count // len(points)), bases * (count // len(bases)), strict=True):
        drawn.append(line := Line(world.convert(point, Point).name + world.loose_points(1), "line"))
        world.do(relation, line, base)
    world.memo["drawn lines"] = world.memo["last subject"] = world.memo["they"] = Group(tuple(drawn))


@meaning("drawn_lines")
def drawn_lines(world: World) -> Any:
    if "drawn lines" not in world.memo:
        raise Unread
    return world.memo["drawn lines"]


@meaning("as_drawn")
def as_drawn(world: World, reference: Whole) -> None:
    """ "Above AB" and "to the left of C" say only what the picture shows."""
    if not world.drawing:
        raise Unread


@meaning("concentric_about")
def concentric_about(world: World, centre: Point) -> None:
    for circle in members(world.resolve(Description("circle", article="a", count=2, is_plural=True))):
        world.state("IsCentreOfCircle", centre.name, world.convert(circle, Circle).name)
