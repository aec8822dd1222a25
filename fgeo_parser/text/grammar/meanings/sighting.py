"""Angles of elevation and depression, for things that stand on level ground."""

from itertools import combinations
from typing import Any

from fgeo_parser.text.grammar.meanings.heights import Ground, spot_of, upright, uprights
from fgeo_parser.text.grammar.meanings.lines import segment
from fgeo_parser.text.grammar.registry import Unread, Whole, finisher, meaning, reject
from fgeo_parser.text.grammar.things import Angle, Body, Point, Quantity
from fgeo_parser.text.grammar.world import Asked, Referent, World, term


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


@meaning("eye_height")
def eye_height(world: World, height: Quantity) -> None:
    """That of the instrument, above each place from which an elevation is taken."""
    if world.drawing or "on the ground" in world.memo or "eye height" in world.memo:
        raise Unread
    world.memo["eye height"] = height


def _eye(world: World, observer: Point | Body) -> Point | Body:
    if "eye height" not in world.memo:
        if any(word in world.text for word in world.memo["lists"].get("instruments", ())):
            world.wait()
        return observer
    if isinstance(observer, Body):
        raise Unread
    if ("eye", observer) not in world.memo:
        world.memo["eye", observer] = stand = Body(("eye",), len(world.memo))
        world.memo["upright", stand] = line = segment(world, observer.name + world.new_points(1))
        world.referents.append(Referent(stand))
        world.do("same", line, world.memo["eye height"])
    found: Body = world.memo["eye", observer]
    return found


@meaning("sight")
def sight(world: World, way: str, target: Whole, observer: Whole) -> Any:
    """`way` is up or down. Either end may be left out, if the story has only one thing that it can be."""
    if observer is None:
        observer = world.memo.get("observer") or reject()
    if target is None:
        tall = [body for body in world.known(Body) if ("upright", body) in world.memo and body != observer]
        target = world.memo.get("target") or (tall[0] if len(tall) == 1 else reject())
    return world.do("sight_of", way, observer, target)


@meaning("sight_of")
def sight_of(world: World, way: str, observer: Point | Body, target: Point | Body) -> Any:
    if world.drawing or "leaning" in world.memo:
        raise Unread
    world.memo["observer"], world.memo["target"] = observer, target
    high = _raised(world, target if way == "up" else observer, is_higher=True)
    low = _raised(world, _eye(world, observer) if way == "up" else target, is_higher=False)
    under_high, under_low = spot_of(world, Point(high)), spot_of(world, Point(low))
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
    assert world.span is not None
    asked = world.asked[-1].question.span if world.asked else None
    if asked and asked[1] <= world.span[0] and not world.text[asked[1] : world.span[0]].strip():
        raise Unread  # in "find the angle at D", these words belong to the question
    world.memo["observer"] = observer


@meaning("steps")
def steps(world: World, way: str, length: Quantity | None) -> Point:
    """The observer, after moving "toward" what was seen or "away" from it."""
    observer, target = world.memo.get("observer"), world.memo.get("target")
    if observer is None or target is None or _raised(world, observer, False) != (start := spot_of(world, observer)):
        raise Unread
    foot, stop = spot_of(world, target), world.new_points(1)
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
        (spot_of(world, each) for each in pair.members) if len(getattr(pair, "members", ())) == 2 else reject()
    )
    world.state(relation, first, second, upright(world, middle).ends)


@finisher
def stand_up(world: World) -> None:
    """Two uprights whose tops are joined stand side by side on level ground."""
    joined = [set(run) for each in (*world.statements, *world.asked) for run in _runs(each)]
    for first, second in combinations([line.ends for line in uprights(world)], 2):
        if {first[1], second[1]} in joined and "observer" not in world.memo:
            level = first[0] + second[0]
            world.declare("Perpendicular", first, level)
            world.declare("Perpendicular", second, level)
            world.declare("SameSide", first[1], second[1], level)


def _runs(said: Any) -> list[str]:
    fact = said.question.goal if isinstance(said, Asked) else said.term
    return [run for inner in fact.walk() for run in inner.runs] if fact else []


@meaning("first_body")
def first_body(world: World) -> Body:
    """Who "he" or "she" is: the story began with them."""
    return world.known(Body)[0] if len(world.known(Body)) == 2 else reject()  # type: ignore[no-any-return]
