"""Things that stand on level ground: their heights and shadows, and ladders against them."""

from dataclasses import dataclass
from typing import Any

from fgeo_parser.text.grammar.meanings.lines import segment
from fgeo_parser.text.grammar.registry import Unread, Whole, kind, meaning, part, quality, reject
from fgeo_parser.text.grammar.things import Angle, Body, Description, Line, Point, Thing
from fgeo_parser.text.grammar.world import World


@dataclass(frozen=True)
class Ground(Thing):
    pass


@dataclass(frozen=True)
class _Leaning:
    """The right triangle that a ladder makes."""

    ladder: Body
    top: str
    corner: str
    foot: str


def _words(body: Body) -> str:
    return " ".join(body.words)


@kind("ground")
def ground(world: World, phrase: Description) -> Ground:
    return Ground()


def upright(world: World, body: Body) -> Line:
    """From its foot to its top."""
    if ("upright", body) not in world.memo:
        if world.drawing:
            raise Unread
        leaning = world.memo.get("leaning")
        if leaning and body == leaning.ladder:
            raise Unread
        line = segment(world, world.new_points(2, _words(body)))
        if ("extent", body) in world.memo:
            world.do("same", line, world.memo["extent", body])
        world.memo["upright", body] = line
    found: Line = world.memo["upright", body]
    return found


@quality("vertical")
def is_vertical(world: World, body: Body) -> None:
    """It is taken to be."""


@part("height")
def height(world: World, body: Body, phrase: Description) -> Any:
    leaning = world.memo.get("leaning")
    if leaning and ("upright", body) not in world.memo and set(body.words) & world.memo["lists"]["flying"]:
        return Line(leaning.corner + leaning.top)
    return upright(world, body)


@part("foot", "base", "top")
def end_of(world: World, body: Body, phrase: Description) -> Point:
    is_top, leaning = phrase.noun == "top", world.memo.get("leaning")
    if leaning and body == leaning.ladder:
        return Point(leaning.top if is_top else leaning.foot)
    if leaning and not is_top:
        return Point(_against(world, body).corner)
    return Point(upright(world, body).ends[is_top])


# Shadows


def _shadow_corners(world: World, body: Body) -> str:
    """Its top, its foot and its shadow's tip."""
    if ("shadow", body) not in world.memo:
        foot, top = upright(world, body).ends
        corners = top + foot + world.new_points(1)
        world.call_it(corners[1:], f"the shadow of the {_words(body)}")
        world.declare("Polygon", corners)
        world.declare("RightTriangle", corners)
        if first := world.memo.get("sunlit"):
            world.declare("Similar", first, corners)
        world.memo.setdefault("sunlit", corners)
        world.memo["shadow", body] = corners
    found: str = world.memo["shadow", body]
    return found


@part("shadow")
def shadow(world: World, body: Body, phrase: Description) -> Line:
    return Line(_shadow_corners(world, body)[1:])


@meaning("sun")
def sun(world: World) -> Angle:
    """Its angle of elevation."""
    if "sunlit" not in world.memo:
        raise Unread
    top, foot, tip = world.memo["sunlit"]
    return Angle(top + tip + foot)


# Ladders


@meaning("slanting")
def slanting(world: World, ladder: Body) -> Body:
    """It runs from the ground up to something upright, as a ladder, a ramp or a guy wire does."""
    if leaning := world.memo.get("leaning"):
        if leaning.ladder != ladder:
            raise Unread
        return ladder
    corners = _drawn_triangle(world) if world.drawing else world.new_points(3)
    world.memo["leaning"] = _Leaning(ladder, *corners)
    world.declare("Polygon", corners)
    world.declare("RightTriangle", corners)
    world.call_it(corners[::2], f"the {_words(ladder)}")
    if ("extent", ladder) in world.memo:
        world.do("same", Line(corners[::2]), world.memo["extent", ladder])
    world.memo["extent", ladder] = Line(corners[::2])
    for kite in (body for body in world.known(Body) if "kite" in body.words or "风筝" in "".join(body.words)):
        leans_on_top(world, ladder, Point(upright(world, kite).ends[1]))
    return ladder


def _drawn_triangle(world: World) -> str:
    drawing = world.drawing
    assert drawing is not None
    if not drawing.at or len(triangles := drawing.polygons(3)) != 1:
        raise Unread
    top = max(triangles[0], key=lambda point: drawing.at[point].imag)
    corner, foot = sorted(triangles[0].replace(top, ""), key=lambda point: -drawing.slant(top + point))
    return top + corner + foot


def _against(world: World, wall: Body) -> _Leaning:
    """A story has one wall, though it may call it a house as well."""
    leaning: _Leaning | None = world.memo.get("leaning")
    if leaning is None or wall == leaning.ladder:
        raise Unread
    if world.memo.setdefault("wall", wall) != wall and not set(wall.words) & world.memo["lists"]["walls"]:
        raise Unread
    return leaning


@meaning("leans")
def leans(world: World, ladder: Body, wall: Body) -> None:
    slanting(world, ladder)
    _against(world, wall)
    world.remember(ladder)


@meaning("leans_on_top")
def leans_on_top(world: World, ladder: Body, top: Point) -> None:
    walls = [body for body in world.known(Body) if world.memo.get(("upright", body), Line("")).ends[1:] == top.name]
    if not walls:
        raise Unread
    leans(world, ladder, walls[0])
    leaning, (foot, _) = world.memo["leaning"], upright(world, walls[0]).ends
    if world.real(leaning.top) != top.name:
        world.identify(leaning.top, top.name)
        world.identify(leaning.corner, foot)


@meaning("reach")
def reach(world: World, ladder: Whole, wall: Body | None) -> Line:
    """How far up it goes."""
    if isinstance(ladder, Body):
        slanting(world, ladder)
    leaning = _against(world, wall) if wall else world.memo.get("leaning")
    if leaning is None or ladder not in (leaning.ladder, Point(leaning.top)):
        raise Unread
    return Line(leaning.corner + leaning.top)


@meaning("the_slant")
def the_slant(world: World) -> Body:
    leaning: _Leaning = world.memo.get("leaning") or reject()
    return leaning.ladder


@meaning("ground_run")
def ground_run(world: World) -> Line:
    """From under its top to its foot."""
    leaning = world.memo.get("leaning") or reject()
    return Line(leaning.corner + leaning.foot)


@meaning("slope_to")
def slope_to(world: World, ladder: Body | Point, other: Ground | Body) -> Angle:
    """The angle that it makes with the ground or the wall."""
    if isinstance(ladder, Body):
        slanting(world, ladder)
    leaning = _against(world, other) if isinstance(other, Body) else world.memo.get("leaning")
    if leaning is None or (isinstance(ladder, Point) and ladder.name not in leaning.top + leaning.foot):
        raise Unread
    top, corner, foot = leaning.top, leaning.corner, leaning.foot
    return Angle(foot + top + corner if isinstance(other, Body) else top + foot + corner)


@meaning("distance")
def from_ground(world: World, thing: Point | Body, level: Ground) -> Line:
    leaning = world.memo.get("leaning")
    if leaning and thing in (Point(leaning.top), leaning.ladder):
        return Line(leaning.corner + leaning.top)
    if isinstance(thing, Point):
        return next((line for line in uprights(world) if line.ends[1] == thing.name), None) or reject()
    return upright(world, thing)


@meaning("distance")
def from_body(world: World, first: Point | Body, second: Point | Body) -> Line:
    """Along the ground."""
    if isinstance(first, Point) and isinstance(second, Point):
        raise Unread
    if leaning := world.memo.get("leaning"):
        first, second = (Point(world.real(e.name)) if isinstance(e, Point) else e for e in (first, second))
        ends = (each for each in (first, second) if each not in (Point(leaning.foot), leaning.ladder))
        others = [
            each
            for each in ends
            if each == Point(world.real(leaning.corner)) or (isinstance(each, Body) and _against(world, each))
        ]
        if len(others) != 1 or not {first, second} & {Point(leaning.foot), leaning.ladder}:
            raise Unread
        return Line(leaning.corner + leaning.foot)
    return segment(world, "".join(_place_of(world, each) for each in (first, second)))


def _place_of(world: World, thing: Point | Body) -> str:
    """What flies is at the top of its height."""
    is_aloft = isinstance(thing, Body) and set(thing.words) & world.memo["lists"]["flying"]
    return upright(world, thing).ends[1] if isinstance(thing, Body) and is_aloft else spot_of(world, thing)


# Lines of sight


def uprights(world: World) -> list[Line]:
    return [world.memo["upright", body] for body in world.known(Body) if ("upright", body) in world.memo]


def spot_of(world: World, thing: Point | Body) -> str:
    """Where it stands. A body that has no height is a point."""
    if isinstance(thing, Point):
        return next((line.ends[0] for line in uprights(world) if line.ends[1] == thing.name), thing.name)
    return world.memo["place", thing].name if ("place", thing) in world.memo else upright(world, thing).ends[0]  # type: ignore[no-any-return]


@meaning("along_the_ground")
def along_the_ground(world: World, first: Point | Body, second: Point | Body) -> Line:
    if world.drawing or "leaning" in world.memo or not uprights(world):
        raise Unread
    return segment(world, spot_of(world, first) + spot_of(world, second))
