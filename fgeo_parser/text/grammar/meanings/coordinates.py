"""Points that are given by their coordinates."""

import cmath
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import constant, rational
from fgeo_parser.text.grammar.registry import Unread, finisher, meaning, naming, part
from fgeo_parser.text.grammar.things import Description, Group, Line, Point, Polygon, Quantity, Ratio
from fgeo_parser.text.grammar.world import World, joined, term

# Where the points that stand for an axis lie along it. A text is unlikely to have a point of its own there.
_AXIS_ENDS = {"x": ("-1/7", "22/7"), "y": ("-2/7", "23/7")}


@meaning("located")
def located(world: World, name: Point | None, x: Quantity, y: Quantity) -> Point:
    if {x.dimension, y.dimension} - {None, "number"}:
        raise Unread
    places = world.memo.get("coordinates", {})
    same = [letter for letter, place in places.items() if place == (x, y)]
    point = name or Point(same[0] if same else world.new_points(1, f"({x.term}, {y.term})"))
    world.memo["coordinates"] = {**places, point.name: (x, y)}
    world.memo["points"] = tuple(dict.fromkeys((*world.memo.get("points", ()), point)))
    world.declare("Equal", term("XOfPoint", point.name), x)
    world.declare("Equal", term("YOfPoint", point.name), y)
    return point


@meaning("origin")
def origin(world: World) -> Point:
    return located(world, None, constant(0), constant(0))


@meaning("axis")
def axis(world: World, name: str) -> Line:
    """`name` is x or y. Its two points are only placed if a statement names them."""
    if ("axis", name) not in world.memo:
        world.memo["axis", name] = line = Line(world.new_points(2, f"the {name}-axis", prefer="XYZW"), "line")
        world.memo["axis", line] = "YOfPoint" if name == "x" else "XOfPoint"
        world.memo.setdefault("coordinates", {})
    found: Line = world.memo["axis", name]
    return found


@finisher
def place_axes(world: World) -> None:
    for name in "xy":
        line = world.memo.get(("axis", name))
        if line and any(set(line.ends) & each.term.points for each in world.statements):
            for point, along in zip(line.ends, _AXIS_ENDS[name], strict=True):
                located(world, Point(point), *(constant(along), constant(0))[:: 1 if name == "x" else -1])


@part("coordinates")
def coordinates(world: World, point: Point, phrase: Description) -> Any:
    world.memo.setdefault("coordinates", {})
    if world.is_asking:
        return Group(tuple(Quantity(term(name, point.name), "number") for name in ("XOfPoint", "YOfPoint")))
    return point


@part("abscissa", "ordinate")
def coordinate(world: World, point: Point, phrase: Description) -> Quantity:
    return Quantity(term("XOfPoint" if phrase.noun == "abscissa" else "YOfPoint", point.name), "number")


@meaning("has_vertices")
def has_vertices(world: World, shape: Polygon, listed: Group, adjective: str | None) -> None:
    """All of its vertices, or two "adjacent" or "opposite" ones."""
    points = [world.convert(each, Point).name for each in listed.members]
    if len(points) != len(shape.corners) and not (adjective and len(points) < len(shape.corners)):
        raise Unread
    if not world.is_invented(shape.corners):
        corners = shape.corners
        for corner, point in zip(corners, points, strict=False):
            if world.real(point) not in corners:
                world.do("same", Point(corner), Point(point))
        return
    corners = shape.corners[:: 2 if adjective == "opposite" else 1]
    for corner, point in zip(corners, _in_turn(world, points), strict=False):
        world.identify(corner, point)
    world.memo["symmetries", shape] = ()


def _in_turn(world: World, points: list[str]) -> list[str]:
    """Vertices with no letters may be listed in any order."""
    places = [tuple(map(rational, world.memo.get("coordinates", {}).get(point, ()))) for point in points]
    if (
        len(points) < 4
        or not world.is_invented("".join(points))
        or not all(len(p) == 2 and None not in p for p in places)
    ):
        return points
    at = {point: complex(*map(float, place)) for point, place in zip(points, places, strict=True)}  # type: ignore[arg-type]
    middle = sum(at.values()) / len(at)
    return sorted(points, key=lambda point: cmath.phase(at[point] - middle))


@meaning("corner")
def corner(world: World, point: Point, shape: Polygon) -> None:
    free = [each for each in shape.corners if world.is_invented(each) and world.real(each) == each]
    if not free or len(shape.corners) != 3:
        raise Unread
    world.identify(free[0], point.name)


@naming("endpoint")
def name_endpoint(world: World, point: Point, phrase: Description) -> Point:
    line = world.convert(phrase.take("of") or world.owner, Line)
    free = [end for end in line.ends if world.is_invented(end) and world.real(end) == end]
    if point.name not in line.ends:
        if not free:
            raise Unread
        world.identify(free[0], point.name)
    return point


@part("slope")
def slope(world: World, line: Line, phrase: Description) -> Quantity:
    if "coordinates" not in world.memo:
        raise Unread
    rise, run = (term("Sub", term(axis, line.ends[1]), term(axis, line.ends[0])) for axis in ("YOfPoint", "XOfPoint"))
    return Quantity(term("Div", rise, run), "number")


@meaning("step")
def step(world: World, axis: str, amount: Quantity) -> tuple[str, Quantity]:
    return ("XOfPoint", "YOfPoint")[int(axis)], amount


@meaning("shift_point")
def shift_point(world: World, point: Point, image: Point, first: Any, second: Any) -> None:
    if "coordinates" not in world.memo:
        raise Unread
    for axis in ("XOfPoint", "YOfPoint"):
        moves = [amount for along, amount in filter(None, (first, second)) if along == axis]
        world.state("Equal", term(axis, image.name), joined("Add", [term(axis, point.name), *moves]))


@meaning("dilate")
def dilate(world: World, point: Point, centre: Point, factor: Quantity) -> None:
    if "coordinates" not in world.memo or "dilated" in world.memo:
        raise Unread
    image = world.memo["letters"].get(point.name + "'") or world.new_points(1, point.name + "′")
    for axis in ("XOfPoint", "YOfPoint"):
        offset = term("Mul", factor, term("Sub", term(axis, point.name), term(axis, centre.name)))
        world.state("Equal", term(axis, image), term("Add", term(axis, centre.name), offset))
    world.memo["dilated"] = Point(image)


@meaning("dividing_point")
def dividing_point(world: World, line: Line, shares: Ratio) -> Point:
    world.do("divides", point := Point(world.new_points(1, prefer="P")), line, shares)
    return point
