"""What two circles share, and how two points or two chords lie in one circle."""

from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, power, root, subtract
from fgeo_parser.text.grammar.meanings.changes import measure
from fgeo_parser.text.grammar.meanings.lines import join, segment
from fgeo_parser.text.grammar.meanings.positions import to_line
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning, quality
from fgeo_parser.text.grammar.things import Arc, Circle, Description, Group, Line, Point, Quantity, Sector
from fgeo_parser.text.grammar.world import World


def _two_circles(world: World, given: Any) -> list[Circle]:
    circles = list(given.members) if isinstance(given, Group) else world.known(Circle)
    if len(circles) != 2 or not all(isinstance(each, Circle) for each in circles):
        raise Unread
    return circles


@meaning("common_tangent")
def common_tangent(world: World, way: str | None, given: Whole) -> Quantity:
    """Its length. `way` is direct or transverse. Circles that touch have only direct ones of any length."""
    first, second = (measure(world, "radius", each) for each in _two_circles(world, given))
    if way is None and not world.facts("TouchOutside"):
        raise Unread
    gap = (add if way == "transverse" else subtract)(world, first, second)
    apart = world.convert(world.do("between_centres"), Quantity)
    return root(world, subtract(world, power(world, apart, constant(2)), power(world, gap, constant(2))))


@meaning("common_chord")
def common_chord(world: World, given: Whole, named: Line | None) -> Line:
    if named is None and world.drawing:
        raise Unread
    if "common chord" not in world.memo:
        world.memo["common chord"] = named or segment(world, world.new_points(2, "the common chord"))
    chord: Line = world.memo["common chord"]
    for circle in _two_circles(world, given):
        world.declare("OnCircle", chord.ends, circle.name)
    return chord


@meaning("diametrically_opposite")
def diametrically_opposite(world: World, pair: Group, around: Any) -> None:
    world.call("naming", "diameter", join(world, pair), Description("diameter", {"of": around} if around else {}))


@quality("concyclic")
def are_concyclic(world: World, points: Group) -> None:
    with world.within(claims=None):
        circle = world.resolve(Description("circle", article="the" if world.drawing else "a"))
        for point in points.members[:3]:
            world.do("on", point, circle)
    for point in points.members[3:]:
        world.do("on", point, circle)


@meaning("sides_of")
def sides_of_centre(world: World, relation: str, chords: Group, middle: Point) -> None:
    """Of two parallel chords. `relation` is SameSide or OppositeSides."""
    if len(chords.members) != 2 or not world.facts("Parallel"):
        raise Unread
    first, second = (world.convert(each, Line) for each in chords.members)
    distances = [to_line(world, middle, each) for each in (first, second)]
    gap = world.do("sum" if relation == "OppositeSides" else "difference", Group(tuple(distances)))
    world.state("Equal", to_line(world, Point(first.ends[0]), second), gap)


@meaning("of_circle")
def of_circle(world: World, thing: Arc | Line, around: Any) -> None:
    """ "An arc lies on a circle" and "a chord is drawn in a circle" name the circle that it came with."""
    if isinstance(thing, Line) and thing not in world.memo.get("chords", ()):
        raise Unread
    if getattr(around, "noun", None) != "circle" or around.label is not None:
        raise Unread
    world.do("belongs", thing, around)


@meaning("subtends")
def sector_subtends(world: World, shape: Sector) -> Any:
    return world.do("subtends", shape.arc)


@meaning("subtends_at_rim")
def subtends_at_rim(world: World, thing: Arc | Sector | Line) -> Any:
    """At a point of the rest of the circle, or of a chord's major arc."""
    if isinstance(thing, Line) and (
        thing not in world.memo.get("chords", ()) or not {"major", "minor"} & world.memo["words"]
    ):
        raise Unread
    return world.do("divide", world.do("subtends", thing), constant(2))
