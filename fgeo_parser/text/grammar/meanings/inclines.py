"""A right triangle that a story stands on level ground: a slope, a broken tree, or a ladder that slips."""

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, power, root, subtract
from fgeo_parser.text.grammar.meanings.heights import upright
from fgeo_parser.text.grammar.registry import Unread, meaning
from fgeo_parser.text.grammar.things import Body, Description, Group, Line, Point, Quantity
from fgeo_parser.text.grammar.world import World


def incline(world: World) -> str:
    """Its top, its lower end, and the corner under its top."""
    if "incline" not in world.memo:
        world.memo["incline"] = top, corner, bottom = world.new_points(3)
        world.declare("Polygon", top + corner + bottom)
        world.declare("RightTriangle", top + corner + bottom)
    top, corner, bottom = world.memo["incline"]
    return str(top + bottom + corner)


@meaning("broken")
def broken(world: World) -> Quantity:
    """The height that it had. Its stump stands, and the rest leans to the ground."""
    stump, rest = (world.convert(world.do("slope_part", None, which), Quantity) for which in ("rise", "length"))
    whole = add(world, stump, rest)
    if "broken" not in world.memo:
        world.memo["broken"] = whole
        standing = [body for body in world.known(Body) if ("upright", body) in world.memo]
        if len(standing) > 1:
            raise Unread
        for body in standing:
            world.do("equal", upright(world, body), whole)
    return whole


@meaning("slips")
def slips(world: World, end: str, amount: Quantity) -> None:
    """The ladder's top goes down, or its foot goes out, and the other end follows."""
    if not (ladder := world.memo.get("leaning")) or any(("slip", each) in world.memo for each in ("top", "foot")):
        raise Unread
    height, gap, length = (
        world.convert(Line(ends), Quantity)
        for ends in (ladder.corner + ladder.top, ladder.corner + ladder.foot, ladder.top + ladder.foot)
    )
    moved = subtract(world, height, amount) if end == "top" else add(world, gap, amount)
    other = root(world, subtract(world, power(world, length, constant(2)), power(world, moved, constant(2))))
    if end == "top":
        world.memo["slip", "foot"] = subtract(world, other, gap)
    else:
        world.memo["slip", "top"] = subtract(world, height, other)


@meaning("slip")
def slip(world: World, end: str) -> Quantity:
    if ("slip", end) not in world.memo:
        raise Unread
    found: Quantity = world.memo["slip", end]
    return found


@meaning("rope_from_pole")
def rope_from_pole(world: World, extra: Quantity, gap: Quantity) -> None:
    """The rope is so much longer than the pole, and reaches the ground so far from it."""
    height = world.convert(Description("height", {"of": world.do("known_as", ("旗", "杆"), None)}, "the"), Quantity)
    for which, length in (("rise", height), ("run", gap), ("length", add(world, height, extra))):
        world.do("equal", world.do("slope_part", None, which), length)


@meaning("part_ways")
def part_ways(world: World, first: Group, second: Group) -> None:
    """Each is a bearing and a distance from the same start."""
    start, *ends = world.new_points(3)
    for end, (bearing, distance) in zip(ends, (first.members, second.members), strict=True):
        world.do("lies_toward", Point(end), distance, bearing, Point(start))
    world.memo["apart"] = world.do("segment", "".join(ends))
