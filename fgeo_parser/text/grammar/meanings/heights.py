"""Things that stand on level ground: their heights and shadows, ladders against them, and lines of sight."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

from fgeo_parser.text.grammar.meanings.lines import segment
from fgeo_parser.text.grammar.registry import Unread, Whole, finisher, kind, meaning, part, quality
from fgeo_parser.text.grammar.things import Angle, Body, Description, Line, Point, Quantity, Thing
from fgeo_parser.text.grammar.world import Asked, World, term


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
        return next((line for line in _uprights(world) if line.ends[1] == thing.name), None) or _unread()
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
    return segment(world, _spot(world, first) + _spot(world, second))


def _unread() -> Any:
    raise Unread


# Lines of sight


def _uprights(world: World) -> list[Line]:
    return [world.memo["upright", body] for body in world.known(Body) if ("upright", body) in world.memo]


def _spot(world: World, thing: Point | Body) -> str:
    """Where it stands. A body that has no height is a point."""
    if isinstance(thing, Point):
        return next((line.ends[0] for line in _uprights(world) if line.ends[1] == thing.name), thing.name)
    return world.memo["place", thing].name if ("place", thing) in world.memo else upright(world, thing).ends[0]  # type: ignore[no-any-return]


def _stand(world: World, spot: str) -> None:
    """Puts a point on the ground, which is the line through the first two."""
    spots = world.memo.get("on the ground", "")
    if spot not in spots:
        if len(spots) >= 2:
            world.declare("OnLine", spot, spots[:2])
        world.memo["on the ground"] = spots + spot
        world.memo["loose"] = world.memo.get("loose", "").replace(spot, "")


@meaning("on")
def on_ground(world: World, thing: Point | Body, level: Ground) -> None:
    """That is where everything is, unless it is the top of something."""


def _raised(world: World, thing: Point | Body, is_higher: bool) -> str:
    if isinstance(thing, Point):
        return thing.name
    has_height = any(upright(world, thing).ends[1] in each.term.points for each in world.statements)
    return upright(world, thing).ends[is_higher or has_height]


@meaning("sight")
def sight(world: World, way: str, target: Whole, observer: Whole) -> Any:
    """`way` is up or down. Either end may be left out, if the story has only one thing that it can be."""
    if observer is None:
        observer = world.memo.get("observer") or _unread()
    if target is None:
        tall = [body for body in world.known(Body) if ("upright", body) in world.memo and body != observer]
        target = world.memo.get("target") or (tall[0] if len(tall) == 1 else _unread())
    return world.do("sight_of", way, observer, target)


@meaning("sight_of")
def sight_of(world: World, way: str, observer: Point | Body, target: Point | Body) -> Any:
    if world.drawing or "leaning" in world.memo:
        raise Unread
    world.memo["observer"], world.memo["target"] = observer, target
    high = _raised(world, target if way == "up" else observer, is_higher=True)
    low = _raised(world, observer if way == "up" else target, is_higher=False)
    under_high, under_low = _spot(world, Point(high)), _spot(world, Point(low))
    if under_high in (high, under_low):
        raise Unread
    _stand(world, under_high)
    _stand(world, under_low)
    world.declare("Polygon", high + under_high + under_low)
    world.declare("RightTriangle", high + under_high + under_low)
    if low == under_low:
        return Angle(high + low + under_high)
    if ("level with", low, high) not in world.memo:
        world.memo["level with", low, high] = across = world.new_points(1)
        world.declare("OnSegment", across, under_high + high)
        world.declare("Polygon", under_low + under_high + across + low)
        world.declare("Rectangle", under_low + under_high + across + low)
        segment(world, low + high)
    return Angle(high + low + world.memo["level with", low, high])


@meaning("observer_or")
def observer_or(world: World, otherwise: Any) -> Any:
    """The one who looks is the first thing in the story that has a height."""
    return next((body for body in world.known(Body) if ("upright", body) in world.memo), otherwise)


@meaning("new_sight")
def new_sight(world: World, angle: Angle, value: Quantity) -> None:
    """ "The angle becomes 60°" is of a new angle, once the observer has moved."""
    if Point(angle.points[1]) != world.memo.get("stepped to"):
        raise Unread
    world.do("same", angle, value)


@meaning("looks_from")
def looks_from(world: World, observer: Point | Body) -> None:
    world.memo["observer"] = observer


@meaning("steps")
def steps(world: World, way: str, length: Quantity | None) -> Point:
    """The observer, after moving "toward" what was seen or "away" from it."""
    observer, target = world.memo.get("observer"), world.memo.get("target")
    if observer is None or target is None or _raised(world, observer, False) != (start := _spot(world, observer)):
        raise Unread
    foot, stop = _spot(world, target), world.new_points(1)
    world.declare("OnSegment" if way == "toward" else "OnExtension", stop, foot + start)
    world.memo["on the ground"] += stop
    if length is not None:
        world.declare("Equal", term("LengthOfLine", start + stop), length)
    world.memo["observer"] = world.memo["stepped to"] = point = Point(stop)
    return point


@meaning("either_side")
def either_side(world: World, relation: str, pair: Whole, middle: Body) -> None:
    """`relation` is SameSide or OppositeSides."""
    first, second = (
        (_spot(world, each) for each in pair.members) if len(getattr(pair, "members", ())) == 2 else _unread()
    )
    world.state(relation, first, second, upright(world, middle).ends)


@finisher
def stand_up(world: World) -> None:
    """Two uprights whose tops are joined stand side by side on level ground."""
    joined = [set(run) for each in (*world.statements, *world.asked) for run in _runs(each)]
    for first, second in combinations([line.ends for line in _uprights(world)], 2):
        if {first[1], second[1]} in joined and "observer" not in world.memo:
            level = first[0] + second[0]
            world.declare("Perpendicular", first, level)
            world.declare("Perpendicular", second, level)
            world.declare("SameSide", first[1], second[1], level)


def _runs(said: Any) -> list[str]:
    fact = said.question.goal if isinstance(said, Asked) else said.term
    return [run for inner in fact.walk() for run in inner.runs] if fact else []
