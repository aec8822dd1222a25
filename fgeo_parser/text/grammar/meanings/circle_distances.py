"""Lengths that a circle fixes with a point, a chord or another circle."""

from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, divide, multiply, power, root, subtract
from fgeo_parser.text.grammar.meanings.changes import measure
from fgeo_parser.text.grammar.meanings.circles import centre, circle_of
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Circle, Description, Group, Line, Point, Quantity, Ratio, Sector
from fgeo_parser.text.grammar.world import World, term

_TWO = constant(2)


def _circle(world: World, given: Any) -> Circle:
    if given is None and not (world.known(Circle | Sector) or world.drawing or world.memo["vertices"]):
        given = Description("circle", article="a")
    return circle_of(world, Description("circle", {} if given is None else {"of": given}))


def _from_centre(world: World, point: Any, circle: Circle) -> Quantity:
    """With no point, it is the one last spoken of."""
    point = point or world.memo.get("point by the circle") or world.memo.get("last subject")
    if not isinstance(point, Point) or (middle := centre(world, circle, Description("centre"))) == point:
        raise Unread
    world.memo["point by the circle"] = point
    return world.convert(world.do("segment", middle.name + point.name), Quantity)


@meaning("to_the_circle")
def to_the_circle(world: World, which: str, point: Whole, given: Whole) -> Quantity:
    """The least or greatest distance from a point to a point of the circle."""
    circle = _circle(world, given)
    distance, radius = _from_centre(world, point, circle), measure(world, "radius", circle)
    if which == "greatest":
        return add(world, distance, radius)
    return Quantity(term("Abs", subtract(world, distance, radius)), "length")


@meaning("line_to_the_circle")
def line_to_the_circle(world: World, which: str, line: Line, circle: Circle) -> Quantity:
    """The least or greatest distance from a point of the circle to a line."""
    gap = world.do("distance", centre(world, circle, Description("centre")), line)
    radius = measure(world, "radius", circle)
    if which == "greatest":
        return add(world, gap, radius)
    return Quantity(term("Max", 0, subtract(world, gap, radius)), "length")


def _other_leg(world: World, hypotenuse: Quantity, leg: Quantity) -> Quantity:
    return root(world, subtract(world, power(world, hypotenuse, _TWO), power(world, leg, _TWO)))


@meaning("chord_through")
def chord_through(world: World, which: str, point: Whole) -> Quantity:
    """The least or greatest one."""
    circle = _circle(world, None)
    if which == "greatest":
        return measure(world, "diameter", circle)
    half = _other_leg(world, measure(world, "radius", circle), _from_centre(world, point, circle))
    return multiply(world, _TWO, half)


@meaning("tangent_length")
def tangent_length(world: World, point: Whole, given: Whole) -> Quantity:
    circle = _circle(world, given)
    return _other_leg(world, _from_centre(world, point, circle), measure(world, "radius", circle))


@meaning("between_centres")
def between_centres(world: World) -> Any:
    if len(circles := world.known(Circle)) != 2:
        raise Unread
    return world.do("join", Group(tuple(centre(world, each, Description("centre")) for each in circles)))


@meaning("span")
def span(world: World) -> Line:
    """The chord under an arch, or across the water in a pipe."""
    if chords := world.memo.get("chords"):
        if len(chords) > 1:
            raise Unread
        chord: Line = chords[0]
        return chord
    if not world.drawing:
        return world.convert(Description("chord", {"of": _circle(world, None)}, "a"), Line)
    drawing, circle = world.drawing, _circle(world, None)
    on_it = ("".join(point for point in line if point in drawing.rings.get(circle.name, "")) for line in drawing.lines)
    middle = centre(world, circle, Description("centre")).name
    level = [ends for ends in on_it if len(ends) == 2 and not drawing.line_through(ends + middle)]
    if len(level) != 1:
        raise Unread
    return world.convert(Description("chord", label=Line(level[0])), Line)


@meaning("sagitta")
def sagitta(world: World, is_minor: str | None) -> Quantity:
    """The height of the segment on that chord. A pipe may be more than half full, unless it is drawn less so."""
    if "sagitta" not in world.memo:
        half = divide(world, world.convert(span(world), Quantity), _TWO)
        radius = measure(world, "radius", _circle(world, None))
        world.memo["sagitta"] = height = world.new_variable(None, "length", prefer="h")
        world.declare("Less", 0, height)
        rest = subtract(world, multiply(world, _TWO, radius), height)
        world.declare("Equal", power(world, half, _TWO), multiply(world, height, rest))
        if world.is_asking and (is_minor or _is_below_centre(world)):
            world.declare("LessOrEqual", height, radius)
    found: Quantity = world.memo["sagitta"]
    return found


def _is_below_centre(world: World) -> bool:
    drawing, middle = world.drawing, centre(world, _circle(world, None), Description("centre")).name
    end = span(world).ends[0]
    return bool(drawing and drawing.has(middle + end) and drawing.at[end].imag < drawing.at[middle].imag)


@meaning("parts_the_circle")
def parts_the_circle(world: World, chord: Line, given: Whole, shares: Ratio) -> None:
    if len(shares.parts) != 2:
        raise Unread
    world.resolve(Description("chord", {"of": _circle(world, given)}, label=chord))
    share = divide(world, Quantity(term("Min", *shares.parts)), add(world, *shares.parts))
    world.do("equal", world.do("subtends", chord), multiply(world, constant(360, "angle"), share))


@meaning("to_the_chord")
def to_the_chord(world: World, line: Line) -> Line:
    """The segment from the centre to the chord's midpoint."""
    middle = centre(world, _circle(world, None), Description("centre")).name
    if middle not in line.ends:
        raise Unread
    if not world.memo.get("chords"):
        world.wait()
    with world.within(claims=None):
        world.do("perpendicular", line, span(world), Point(line.ends.replace(middle, "")))
    return line
