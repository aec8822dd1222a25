"""Set phrases of middle-school books, each of which stands for a few plain statements."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import constant, divide, multiply, pi, power, quantities, rational
from fgeo_parser.text.grammar.meanings.changes import measure
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.meanings.polygons import kinds_of, spelling
from fgeo_parser.text.grammar.registry import Unread, Whole, finisher, meaning
from fgeo_parser.text.grammar.things import (
    Angle,
    Circle,
    Description,
    Group,
    Line,
    ManySided,
    Point,
    Polygon,
    Quantity,
    Run,
    Sector,
)
from fgeo_parser.text.grammar.world import World, term


@meaning("equally_far")
def equally_far(world: World, point: Point, given: Whole, noun: str) -> None:
    """From each side, or from each vertex."""
    shape = world.convert(given or Description("triangle", article="the"), Polygon)
    others = map(Line, shape.sides) if noun == "side" else map(Point, shape.corners)
    for pair in pairwise(world.do("distance", point, other) for other in others):
        world.do("same", *pair)


@meaning("matching_sides")
def matching_sides(world: World, first: Line | None, second: Line | None) -> None:
    """It is only read where the letters already match so."""
    if first is None or second is None:
        return
    one, other = (shape.corners for shape in world.do("alike_pair").members)
    images = (first.ends.translate(str.maketrans(*pair)) for pair in ((one, other), (other, one)))
    if set(second.ends) not in map(set, images):
        raise Unread


@meaning("trisect")
def trisect(world: World, pair: Group, whole: Angle | Line) -> None:
    """In the order of their names, unless a picture shows the other."""
    if len(pair.members) != 2:
        raise Unread
    if isinstance(whole, Line):
        vertex, (start, end), inner = "", whole.ends, [world.convert(each, Point).name for each in pair.members]
    else:
        start, vertex, end = whole.points
        inner = [world.convert(each, Line).ends.replace(vertex, "") for each in pair.members]
    if (drawing := world.drawing) and drawing.has(start + vertex + "".join(inner)):
        inner.sort(key=lambda point: (drawing.degrees if vertex else drawing.length)(start + vertex + point))
    for first, second in pairwise((start, *inner, end)):
        piece = Angle(first + vertex + second) if vertex else world.do("segment", first + second)
        world.do("same", piece, world.do("divide", whole, constant(3)))
    for point in () if vertex else inner:
        world.do("on", Point(point), whole)


@meaning("one_trisector")
def one_trisector(world: World, ray: Line, whole: Angle) -> None:
    """Either of the two."""
    start, vertex, end = whole.points
    if vertex not in ray.ends or world.drawing:
        raise Unread
    inner = ray.ends.replace(vertex, "")
    for arm, thirds in zip((start, end)[:: -1 if world.choose(2) else 1], ("1/3", "2/3"), strict=True):
        world.do("same", Angle(arm + vertex + inner), world.do("scaled", constant(thirds), whole))


@meaning("in_proportion")
def in_proportion(world: World, four: Group) -> None:
    world.memo["plain letters"] = True
    if len(amounts := quantities(world, four)) != 4:
        raise Unread
    world.state("Equal", multiply(world, amounts[0], amounts[3]), multiply(world, amounts[1], amounts[2]))


def _regular_sides(world: World, shape: Any) -> Quantity | None:
    if isinstance(shape, ManySided) and ("regular", shape) in world.memo:
        return Quantity(shape.count, "number")
    is_regular = isinstance(shape, Polygon) and "regular" in kinds_of(world, shape)
    return constant(len(shape.corners), "number") if is_regular else None


@meaning("least_turn")
def least_turn(world: World, shape: Whole) -> Quantity:
    if not (count := _regular_sides(world, shape)):
        raise Unread
    return divide(world, constant(360, "angle"), count)


@meaning("equal_or_supplementary")
def equal_or_supplementary(world: World) -> None:
    """Two angles whose arms are parallel, or perpendicular."""
    pair = world.resolve(Description("angle", article="a", count=2, is_plural=True))
    world.do(("same", "supplementary")[world.choose(2)], *pair.members)


@meaning("chord_cut")
def chord_cut(world: World, line: Line, circle: Circle) -> Any:
    gap = world.do("distance", Description("centre", {"of": circle}, "the"), line)
    squares = (power(world, each, constant(2)) for each in (measure(world, "radius", circle), gap))
    return multiply(world, constant(2), world.do("root", world.do("subtract", *squares)))


def _turn(world: World) -> tuple[str, Quantity]:
    """The centre of the one rotation, and its share of a full turn."""
    motions = world.memo.get("motions", ())
    if len(motions) != 1 or motions[0].predicate != "Rotation":
        raise Unread
    return motions[0].arguments[0], Quantity(divide(world, world.memo["turn"], constant(360)).term)


@meaning("area_turned")
def area_turned(world: World, line: Line) -> Quantity:
    """Of a segment that turns about one of its ends."""
    centre, share = _turn(world)
    if centre not in line.ends:
        raise Unread
    return multiply(world, multiply(world, share, pi(world)), power(world, world.convert(line, Quantity), constant(2)))


@meaning("turning_walk")
def turning_walk(world: World, step: Quantity, turn: Quantity) -> None:
    """Equal steps and equal turns go round a regular polygon."""
    degrees = rational(turn)
    if step.dimension != "length" or turn.dimension != "angle" or not degrees or 360 % degrees:
        raise Unread
    world.memo["round_walk"] = multiply(world, constant(360 // degrees), step)


@meaning("part_of_circle")
def part_of_circle(world: World, share: Quantity) -> Sector:
    if not 0 < (rational(share) or 0) < 1 or rational(share) == 0.5:  # half of one is a semicircle
        raise Unread
    made = world.convert(Description("sector", article="a"), Sector)
    world.declare("Equal", measure(world, "angle", made), multiply(world, share, constant(360)))
    return made


@meaning("polygon_unless")
def polygon_unless(world: World, given: Any) -> Description | None:
    return None if given else Description("polygon", article="the")


@meaning("squares_on_sides")
def squares_on_sides(world: World, shape: Polygon) -> None:
    if "right" not in kinds_of(world, shape) or world.drawing:
        raise Unread
    first, corner, last = spelling(world, shape, "right")
    areas = [world.do("power", Line(side), constant(2)) for side in (first + corner, corner + last, first + last)]
    world.memo["smaller_squares"], world.memo["largest_square"] = Group(tuple(areas[:2])), areas[2]


@finisher
def between_its_rays(world: World) -> None:
    """A point of line AB is between A and B if it is the vertex of angles on each of them."""
    if world.drawing or world.text.isascii():
        return
    angles = [run for run in world.memo["runs"] if len(run) == 3]
    for fact in world.facts("OnLine"):
        point, ends = fact.runs
        if all(any(run[1] == point and end in run and not set(ends) < set(run) for run in angles) for end in ends):
            is_foot = any(set(ends) in map(set, each.runs) for each in world.facts("Perpendicular"))
            if not is_foot and not world.known(Polygon | Circle):
                world.declare("OnSegment", point, ends, origin="drawing")


@meaning("lettered_from_a")
def lettered_from_a(world: World, phrase: Any) -> Any:
    """A triangle with no letters, whose angles the text then calls A, B and C."""
    is_bare = isinstance(phrase, Description) and phrase.noun == "triangle" and phrase.label is None
    if not is_bare or world.text_points != set("ABC"):
        return phrase
    world.memo["vertices"] = set("ABC")
    return replace(phrase, label=Run("ABC"))


@meaning("free_angles")
def free_angles(world: World, names: Whole) -> Any:
    """Such as ∠1 and ∠2, where no picture says which they are."""
    if world.drawing or not all(isinstance(each, Quantity) and each.dimension == "angle" for each in members(names)):
        raise Unread
    return names


@finisher
def numbered_corners(world: World) -> None:
    """In a triangle of which nothing else is said, ∠1, ∠2 and ∠3 are its three angles."""
    angles = [world.memo.get(("angle", name)) for name in "1234"]
    shapes = world.known(Polygon)
    if world.drawing or world.memo["lacks figure"] or None in angles[:3] or angles[3] or len(shapes) != 1:
        return
    corners = shapes[0].corners
    is_described = any(each.term.points for each in world.statements if each.term.name != "Polygon")
    if len(corners) == 3 and world.is_invented(corners) and not is_described:
        for corner, angle in zip(corners, angles, strict=False):
            world.declare("Equal", term("Angle", shapes[0].angle_at(corner)), angle)


@meaning("far_end_on")
def far_end_on(world: World, line: Line, piece: Line) -> None:
    """A segment that is drawn along a line."""
    for end in piece.ends:
        world.do("on", Point(end), line)


@meaning("on_the_number_line")
def on_the_number_line(world: World, point: Point, place: Quantity) -> None:
    if not {"数", "轴"} <= world.memo["words"]:
        raise Unread
    world.do("located", point, place, constant(0))
