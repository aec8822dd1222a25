"""Circles in and around polygons."""

from fgeo_parser.text.grammar.meanings.circles import centre, circle_of, measure, name_circle, new_circle
from fgeo_parser.text.grammar.meanings.tangents import tangent
from fgeo_parser.text.grammar.registry import Unread, meaning, naming, part, quality
from fgeo_parser.text.grammar.things import (
    Circle,
    Description,
    Group,
    Line,
    ManySided,
    Point,
    Polygon,
)
from fgeo_parser.text.grammar.world import World


@meaning("inscribed")
def polygon_in_circle(world: World, inner: Polygon, outer: Circle) -> None:
    world.state("OnCircle", inner.corners, outer.name)


@meaning("inscribed")
def circle_in_polygon(world: World, inner: Circle, outer: Polygon) -> None:
    drawing = world.drawing
    ring = next((each for each in drawing.figure.circles if each.name == inner.name), None) if drawing else None
    is_one_of_several = drawing and drawing.has(outer.corners) and len(drawing.figure.circles) > 1
    if drawing and ring and is_one_of_several and not all(drawing.touches(side, ring) for side in outer.sides):
        raise Unread
    if len(outer.corners) > 4:
        raise Unread
    middle = centre(world, inner, Description("centre")).name
    world.state(
        "IsIncenterOfTriangle" if len(outer.corners) == 3 else "IsIncenterOfQuadrilateral", middle, outer.corners
    )
    for side in outer.sides:
        tangent(world, Line(side), inner, None)


@meaning("inscribed")
def regular_in_circle(world: World, inner: ManySided, outer: Circle) -> None:
    world.do("equal", Description("circumradius", {"of": inner}), measure(world, outer, Description("radius")))


@meaning("inscribed")
def circle_in_regular(world: World, inner: Circle, outer: ManySided) -> None:
    world.do("equal", Description("apothem", {"of": outer}), measure(world, inner, Description("radius")))


@meaning("round_one_circle")
def round_one_circle(world: World, circle: Circle, inner: Polygon | ManySided, outer: Polygon | ManySided) -> Group:
    world.do("inscribed", inner, circle)
    world.do("inscribed", circle, outer)
    return Group((inner, outer))


@part("incircle", "circumcircle")
def circle_of_polygon(world: World, shape: Polygon | ManySided, phrase: Description) -> Circle:
    if (phrase.noun, shape) not in world.memo:
        made = world.resolve(Description("circle", article="a", quote=phrase.quote))
        world.do("inscribed", *((made, shape) if phrase.noun == "incircle" else (shape, made)))
        world.memo[phrase.noun, shape] = made
    found: Circle = world.memo[phrase.noun, shape]
    return found


@naming("incircle", "circumcircle")
def name_circle_of_polygon(world: World, name: Circle | Point, phrase: Description) -> Circle:
    made = name_circle(world, name, phrase)
    shape = world.convert(phrase.take("of") or Description("triangle", article="the"), Polygon)
    world.do("inscribed", *((made, shape) if phrase.noun == "incircle" else (shape, made)))
    return made


@quality("cyclic")
def is_cyclic(world: World, shape: Polygon) -> None:
    with world.within(claims=None):
        around = (
            circle_of(world, Description("circle"), shape.corners) if world.known(Circle) or world.drawing else None
        )
    polygon_in_circle(world, shape, around or world.remember(new_circle(world)))


@quality("tangential")
def is_tangential(world: World, shape: Polygon) -> None:
    circle_of_polygon(world, shape, Description("incircle"))
