"""Points that are given by their coordinates."""

import cmath
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import constant, rational
from fgeo_parser.text.grammar.registry import Unread, finisher, meaning, naming, part
from fgeo_parser.text.grammar.things import Circle, Description, Group, Line, Point, Polygon, Quantity, Ratio
from fgeo_parser.text.grammar.world import World, joined, term

# Where the points that stand for an axis lie along it. A text is unlikely to have a point of its own there.
_AXIS_ENDS = {"x": ("-1/7", "22/7"), "y": ("-2/7", "23/7")}
_MERE_MENTIONS = ("Segment", "Polygon")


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


@meaning("signed")
def signed(world: World, point: Point, x: str, y: str) -> None:
    """Each coordinate is positive, negative or zero."""
    world.memo.setdefault("coordinates", {})
    for name, sign in (("XOfPoint", x), ("YOfPoint", y)):
        check_sign(world, point, name, sign)
        sides = (0, term(name, point.name))
        world.state("Equal" if sign == "zero" else "Less", *(sides if sign == "positive" else sides[::-1]))


@meaning("check_sign")
def check_sign(world: World, point: Point, name: str, sign: str) -> None:
    """In "A(1, 0), B(0, 2), P is on the x-axis", A and B are no part of the subject."""
    place = world.memo.get("coordinates", {}).get(point.name)
    value = rational(place[name == "YOfPoint"]) if place and world.claims is None else None
    if value is not None and sign != ("positive" if value > 0 else "negative" if value < 0 else "zero"):
        raise Unread


@meaning("beyond")
def beyond(world: World, point: Point, other: Point | Line, way: str) -> None:
    """`way` is left, right, above or below, of a point or an axis."""
    name = "XOfPoint" if way in ("left", "right") else "YOfPoint"
    if "coordinates" not in world.memo or (isinstance(other, Line) and world.memo.get(("axis", other)) != name):
        raise Unread
    sides = (term(name, other.name) if isinstance(other, Point) else 0, term(name, point.name))
    world.state("Less", *(sides if way in ("right", "above") else sides[::-1]))


@meaning("on_a_diagonal")
def on_a_diagonal(world: World, point: Point, slope: Quantity) -> None:
    world.memo.setdefault("coordinates", {})
    world.state("Equal", term("YOfPoint", point.name), term("Mul", slope, term("XOfPoint", point.name)))


@meaning("last_point")
def last_point(world: World) -> Point:
    """Whose distance was last spoken of, or else the subject of the clause before."""
    return world.convert(world.memo.get("measured from") or world.do("again"), Point)


@finisher
def call_the_origin_o(world: World) -> None:
    """Where all else has coordinates, an O of which the text says nothing is the origin."""
    places = world.memo.get("coordinates")
    if not places or "O" in places or "O" not in world.text_points or world.drawing or world.known(Circle):
        return
    located_by_text = {point for each in world.statements if "OfPoint" in str(each.term) for point in each.term.points}
    is_described = any("O" in each.term.points for each in world.statements if each.term.name not in _MERE_MENTIONS)
    if not is_described and world.text_points - {"O"} <= located_by_text:
        located(world, Point("O"), constant(0), constant(0))


@meaning("shift_by")
def shift_by(world: World, point: Point, first: Any, second: Any) -> None:
    """The image has no letter yet."""
    steps = dict(filter(None, (first, second)))
    if second and first[0] == second[0]:
        raise Unread
    world.do("translate_by", point, steps.get("XOfPoint"), steps.get("YOfPoint"))
