"""Lengths that go round a shape: a wire that is bent, a fence against a wall, laps of a field and turns of a wheel."""

from dataclasses import dataclass
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, divide, multiply, subtract
from fgeo_parser.text.grammar.meanings.changes import kind_of, measure, record, size_of, the_shape
from fgeo_parser.text.grammar.meanings.polygons import kinds_of
from fgeo_parser.text.grammar.registry import Unread, Whole, conversion, finisher, meaning, part
from fgeo_parser.text.grammar.things import Body, Description, Group, Line, Polygon, Quantity, Sector, Thing
from fgeo_parser.text.grammar.world import World, term


@dataclass(frozen=True)
class Wire(Thing):
    """A wire, a rope or a fence. A story has one."""

    length: Quantity


@meaning("wire")
def wire(world: World, span: slice, length: Quantity | None) -> Wire:
    if "wire" not in world.memo:
        world.memo["wire"] = Wire(world.new_variable(world.text[span], "length", prefer="l"))
        world.memo["wire span"] = world.span
    found: Wire = world.memo["wire"]
    if length is not None:
        if "wire length" in world.memo and world.memo["wire length"] != length:
            raise Unread  # a second wire
        world.memo["wire length"] = length
        world.do("equal", found.length, length)
    return found


@conversion
def how_long(world: World, thing: Wire) -> Quantity:
    return thing.length


@part("length", "extent", "perimeter")
def length(world: World, thing: Wire, phrase: Description) -> Quantity:
    return thing.length


def _the_wire(world: World) -> Wire:
    if "wire" not in world.memo:
        raise Unread
    found: Wire = world.memo["wire"]
    return found


@meaning("enclose")
def enclose(world: World, material: Whole, shape: Whole, turns: Quantity | None) -> Any:
    """The wire goes round the shape, or round each of several. A shape as `material` is bent into the other."""
    shape = shape or the_shape(world)
    if isinstance(material, Body):
        world.memo["wire"] = material = Wire(world.convert(Description("extent", {"of": material}, "the"), Quantity))
    if material is not None and not isinstance(material, Wire):
        return reshape(world, material, shape)
    _the_wire(world)
    enclosed = world.memo.get("enclosed", ())
    if enclosed and not isinstance(shape, Group):
        record(world, enclosed[-1][0], shape)
    world.memo["enclosed"] = (*enclosed, (shape, turns, world.span))
    if not isinstance(shape, Group):
        world.memo["topic"] = shape
    return shape


@meaning("bent_into")
def bent_into(world: World, phrase: Any) -> Any:
    """ "It is then made into a square": the wire, if the story has one, and else the shape."""
    source = None if "wire" in world.memo else the_shape(world)
    return enclose(world, source, world.resolve(phrase), None)


@meaning("reshape")
def reshape(world: World, before: Thing, after: Thing) -> Any:
    if before == after:
        raise Unread
    world.state("Equal", measure(world, "perimeter", after), measure(world, "perimeter", before))
    return record(world, before, after)


@meaning("shear")
def shear(world: World, before: Polygon, after: Polygon) -> Any:
    """A hinged frame is pushed over, and keeps its sides. Only a rhombus can become a square that way."""
    if not all("parallelogram" in kinds_of(world, each) for each in (before, after)) or before == after:
        raise Unread
    if "square" in kinds_of(world, after) or "rectangle" in kinds_of(world, before) & kinds_of(world, after):
        return reshape(world, before, after)
    # A height that was given before the sides may be on either of them.
    is_turned = ("base", after) in world.memo and "rhombus" not in kinds_of(world, before) and world.choose(2)
    for old, new in zip(before.sides[:2], after.sides[:2][:: -1 if is_turned else 1], strict=True):
        world.state("Equal", term("LengthOfLine", new), term("LengthOfLine", old))
    is_even = "rhombus" in kinds_of(world, before)
    world.memo["kinds", after] = kinds_of(world, after) | ({"rhombus", "equilateral"} if is_even else set())
    world.memo["symmetries", after] = world.memo.get(("symmetries", after), ()) if is_even else ()
    return record(world, before, after)


@meaning("spare")
def spare(world: World, amount: Quantity) -> None:
    """So much of the wire is left over, or goes into the knot."""
    _extra(world, "spare", amount)


@meaning("left_over")
def left_over(world: World) -> Quantity:
    spare(world, amount := world.new_variable(None, "length"))
    return amount


@meaning("least_fence")
def least_fence(world: World) -> None:
    """The least is needed when the wall takes the longer side."""
    if "wall" in world.memo:
        wall(world, world.memo["wall"] or "length")


@meaning("gate")
def gate(world: World, width: Quantity, count: Quantity | None) -> None:
    """A gap that needs no fence."""
    _extra(world, "gates", multiply(world, count, width) if count else width)


def _extra(world: World, name: str, amount: Quantity) -> None:
    if amount.dimension != "length":
        raise Unread
    _the_wire(world) if name == "spare" else None
    world.memo[name] = add(world, world.memo[name], amount) if name in world.memo else amount


@meaning("wall")
def wall(world: World, side: str | None) -> None:
    """One side needs no fence. `side` is length or width, if the story says which."""
    world.memo["wall"] = side or world.memo.get("wall")


@meaning("by_drawn_wall")
def by_drawn_wall(world: World, shape: Polygon) -> None:
    """The picture shows which side the wall is."""
    drawing = world.drawing
    sides = drawing.overhung_sides(shape.corners) if drawing and drawing.has(shape.corners) else []
    if len(sides) != 1:
        raise Unread
    wall(world, None)
    world.memo["drawn wall", shape] = sides[0]


@meaning("by_unseen_wall")
def by_unseen_wall(world: World, shape: Polygon) -> None:
    if world.drawing or kind_of(world, shape) not in ("rectangle", "square") or "wire" not in world.memo:
        raise Unread
    wall(world, None)


@meaning("walled")
def walled(world: World) -> None:
    """The fence that is asked for is not the whole perimeter."""
    if "wall" not in world.memo:
        raise Unread


@meaning("wall_length")
def wall_length(world: World, amount: Quantity) -> None:
    wall(world, None)
    world.memo["wall length"] = amount


@meaning("partitions")
def partitions(world: World, count: Quantity) -> None:
    """More fences run from the wall across the pen."""
    world.memo["partitions"] = count


@meaning("side_by_wall")
def side_by_wall(world: World, way: str) -> Line:
    """`way` is parallel or perpendicular."""
    if "wall" not in world.memo:
        raise Unread
    along, across = _by_wall(world, the_shape(world))
    return along if way == "parallel" else across


def _by_wall(world: World, shape: Any) -> tuple[Line, Line]:
    """The side along the wall and one across it. Unless the story says, each way round is a case."""
    if kind_of(world, shape) not in ("rectangle", "square"):
        raise Unread
    if ("by wall", shape) not in world.memo:
        named = world.memo.get(("sides", shape), {})
        sides = [named.get("length"), named.get("width")]
        sides = [side or next(each for each in shape.sides[:2] if each not in sides) for side in sides]
        sides = sides if sides[0] != sides[1] else shape.sides[:2]
        is_open = named and not world.memo["wall"]
        is_turned = world.memo["wall"] == "width" or (is_open and world.choose(2))
        world.memo["by wall", shape] = tuple(map(Line, sides[::-1] if is_turned else sides))
    found: tuple[Line, Line] = world.memo["by wall", shape]
    return found


def _fence(world: World, shape: Any) -> Quantity:
    if isinstance(shape, Group):
        total: Quantity = world.do("sum", Group(tuple(_fence(world, each) for each in shape.members)))
        return total
    if ("drawn wall", shape) in world.memo and "partitions" not in world.memo:
        sides = (Line(side) for side in shape.sides if side != world.memo["drawn wall", shape])
        return world.convert(world.do("sum", Group(tuple(sides))), Quantity)
    if "wall" not in world.memo:
        if "partitions" in world.memo or (world.drawing and "wall" in world.memo["words"]):
            raise Unread
        return measure(world, "perimeter", shape)
    if isinstance(shape, Sector):
        return measure(world, "length", shape.arc)
    if isinstance(shape, Polygon) and {"right", "trapezoid"} <= kinds_of(world, shape):
        # Books give its height, so that the rest of the fence is its two bases.
        bases = world.do("sum", Description("base", {"of": shape}, "the", is_plural=True))
        return add(world, bases, measure(world, "height", shape))
    if kind_of(world, shape) == "square":
        along = across = size_of(world, shape, "length")
    else:
        along, across = (world.convert(side, Quantity) for side in _by_wall(world, shape))
    if "wall length" in world.memo:
        world.declare("LessOrEqual", along, world.memo["wall length"])
    count = add(world, constant(2), world.memo["partitions"]) if "partitions" in world.memo else constant(2)
    return add(world, along, multiply(world, count, across))


@finisher
def tie_the_wire(world: World) -> None:
    """Only now is all known that the wire must go round. Where the story does not say, it is the one shape."""
    if "wire" not in world.memo or "wire is straight" in world.memo:
        return
    shapes = [each for each in world.known(Thing) if not isinstance(each, Body | Quantity)]
    implied = [(shapes[0], world.memo.get("laps"), world.memo.get("wire span"))] if len(shapes) == 1 else []
    for shape, turns, span in world.memo.get("enclosed") or implied:
        needed = multiply(world, turns, _fence(world, shape)) if turns else _fence(world, shape)
        needed = add(world, needed, world.memo["spare"]) if "spare" in world.memo else needed
        needed = subtract(world, needed, world.memo["gates"]) if "gates" in world.memo else needed
        with world.within(span=span):
            world.declare("Equal", needed, world.memo["wire"].length)


@meaning("go_round")
def go_round(world: World, shape: Whole) -> None:
    """Someone walks round it, or it is a wheel that rolls."""
    if isinstance(shape, Body) or shape is None:
        shape = the_shape(world) if shape is None else shape
    world.memo["track"] = shape


def _lap(world: World) -> Quantity:
    return measure(world, "perimeter", world.shaped(world.memo.get("track")) or the_shape(world))


@meaning("laps")
def laps(world: World, count: Quantity) -> None:
    if count.dimension not in (None, "number") or world.memo.setdefault("laps", count) != count:
        raise Unread
    if "gone" in world.memo:
        world.state("Equal", distance_gone(world), world.memo["gone"])


@meaning("distance_gone")
def distance_gone(world: World) -> Quantity:
    if "laps" not in world.memo:
        raise Unread
    return multiply(world, world.memo["laps"], _lap(world))


@meaning("gone")
def gone(world: World, distance: Quantity) -> None:
    if distance.dimension != "length" or "gone" in world.memo:
        raise Unread
    world.memo["gone"] = distance
    if "laps" in world.memo:
        world.state("Equal", distance_gone(world), distance)


@meaning("on_wheels")
def on_wheels(world: World) -> None:
    """How far something went only counts in a story of turns."""
    if not world.memo["words"] & world.memo["lists"]["turns"]:
        raise Unread


@meaning("laps_gone")
def laps_gone(world: World) -> Quantity:
    if "gone" not in world.memo or "laps" in world.memo:
        raise Unread
    return divide(world, world.memo["gone"], _lap(world))


@meaning("paces")
def paces(world: World, which: str, amount: Quantity) -> None:
    """`which` is count or length. The two together are the distance that was walked."""
    if ("paces", which) in world.memo:
        raise Unread
    world.memo["paces", which] = amount
    if ("paces", "count") in world.memo and ("paces", "length") in world.memo:
        gone(world, multiply(world, world.memo["paces", "count"], world.memo["paces", "length"]))
