"""Compass directions, walks and bearings, and the hands of a clock."""

import cmath
import math
from fractions import Fraction
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, multiply, rational, subtract, trig
from fgeo_parser.text.grammar.meanings.lines import segment
from fgeo_parser.text.grammar.meanings.polygons import LOOKS_STRAIGHT
from fgeo_parser.text.grammar.pools import stated_value
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Angle, Body, Circle, Description, Line, Point, Quantity
from fgeo_parser.text.grammar.world import World, term

_CLEARLY_NEARER = 10  # degrees


def _place(world: World, thing: Point | Body) -> str:
    if world.drawing:
        raise Unread
    if isinstance(thing, Body) and ("place", thing) not in world.memo:
        world.memo["place", thing] = Point(world.new_points(1, " ".join(thing.words)))
    name: str = (thing if isinstance(thing, Point) else world.memo["place", thing]).name
    if "map" not in world.memo and "coordinates" not in world.memo:  # the first place is the origin
        world.memo["map"] = name
        world.declare("Equal", term("XOfPoint", name), 0)
        world.declare("Equal", term("YOfPoint", name), 0)
        world.memo["XOfPoint", name] = world.memo["YOfPoint", name] = constant(0)
    return name


def _offset(world: World, start: str, end: str, length: Quantity, bearing: Quantity) -> None:
    """East is x and north is y. A bearing goes clockwise from north."""
    quarter = (rational(bearing) or Fraction(0)) / 90 if rational(bearing) is not None else None
    for axis, function, signs in (("XOfPoint", "sin", (0, 1, 0, -1)), ("YOfPoint", "cos", (1, 0, -1, 0))):
        before = world.memo.get((axis, start)) or Quantity(term(axis, start))
        if quarter is None or quarter.denominator != 1:
            after = add(world, before, multiply(world, length, trig(world, function, bearing)))
        else:
            sign = signs[int(quarter) % 4]
            after = (add if sign > 0 else subtract)(world, before, length) if sign else before
        world.declare("Equal", term(axis, end), after)
        world.memo.setdefault((axis, end), after)
    segment(world, start + end)


@meaning("heading")
def heading(world: World, main: Quantity, turn: Quantity, toward: Quantity) -> Quantity:
    """The bearing that is `turn` from one point of the compass toward the next."""
    gap = ((rational(toward) or 0) - (rational(main) or 0)) % 360
    if gap not in (90, 270):
        raise Unread
    return (add if gap == 90 else subtract)(
        world, constant(str(main.term) if str(main.term) != "0" or gap == 90 else 360), turn
    )


@meaning("lies_toward")
def lies_toward(
    world: World, thing: Point | Body, length: Quantity | None, bearing: Quantity, origin: Point | Body
) -> None:
    if world.claims is not None:
        raise Unread
    start, end = _place(world, origin), _place(world, thing)
    _offset(world, start, end, length or Quantity(term("LengthOfLine", start + end)), bearing)


@meaning("bearing")
def bearing_of(world: World, thing: Point | Body, origin: Point | Body) -> Quantity:
    if world.drawing and isinstance(thing, Point) and isinstance(origin, Point):
        return _drawn_bearing(world, thing.name, origin.name)
    if back := world.memo.get(("bearing", origin, thing)):
        return Quantity(term("Mod", add(world, back, constant(180)), 360), "angle")
    bearing = world.memo["bearing", thing, origin] = world.new_variable("the bearing", "angle", prefer="θ")
    world.declare("LessOrEqual", 0, bearing)
    world.declare("Less", bearing, 360)
    with world.within(claims=None):
        lies_toward(world, thing, None, bearing, origin)
    return bearing


def _drawn_bearing(world: World, place: str, origin: str) -> Quantity:
    """North is up. It is measured from a line that is drawn along a point of the compass, next to a given angle."""
    drawing = world.drawing
    if not drawing or not drawing.has(place + origin):
        raise Unread

    def bearing(point: str) -> float:
        return (90 - math.degrees(cmath.phase(drawing.at[point] - drawing.at[origin]))) % 360

    rays = [ray for ray in drawing.rays(origin) if abs((bearing(ray[-1]) + 45) % 90 - 45) < LOOKS_STRAIGHT]
    given = [end for ray in rays for end in ray if stated_value(world, Angle(end + origin + place)) is not None]
    if not rays or any(place in ray for ray in rays):
        raise Unread
    end = (given or [min((ray[-1] for ray in rays), key=lambda end: min(bearing(end), 360 - bearing(end)))])[0]
    base = 90 * round(bearing(end) / 90) % 360
    if given and _suits_other_side(world, end + origin + place):
        world.doubt("several_meanings", words="the bearing")
    turn = Quantity(term("Angle", end + origin + place), "angle")
    if (bearing(place) - base) % 360 < 180:
        return add(world, constant(base), turn)
    return subtract(world, constant(base or 360), turn)


def _suits_other_side(world: World, angle: str) -> bool:
    """Whether its value looks like that of the rest of its quadrant, to which the label may then belong."""
    assert world.drawing is not None
    value, drawn = stated_value(world, Angle(angle)), world.drawing.degrees(angle)
    degrees = rational(Quantity(value)) if value is not None else None
    return degrees is not None and abs(90 - drawn - degrees) + _CLEARLY_NEARER < abs(drawn - degrees)


@meaning("angle_from_compass")
def angle_from_compass(world: World, line: Line, bearing: Quantity) -> Angle:
    """Between a line and the ray that is drawn from one of its ends towards a point of the compass."""
    drawing, degrees = world.drawing, rational(bearing)
    if not drawing or not drawing.has(line.ends) or degrees is None:
        raise Unread
    way = cmath.rect(1, math.radians(90 - degrees))
    found = [
        Angle(ray[-1] + origin + place)
        for origin, place in (line.ends, line.ends[::-1])
        for ray in drawing.rays(origin)
        if abs(math.degrees(cmath.phase((drawing.at[ray[-1]] - drawing.at[origin]) / way))) < LOOKS_STRAIGHT
    ]
    if len(found) != 1:
        raise Unread
    return found[0]


@meaning("set_out")
def set_out(world: World, start: Point | Body | None) -> None:
    if "route" in world.memo and start is not None and world.real(world.memo["route"][-1]) == _place(world, start):
        return
    if "route" in world.memo:
        raise Unread
    world.memo["route"] = _place(world, start or Point(world.new_points(1, "the start")))


@meaning("walk")
def walk(world: World, length: Quantity, bearing: Quantity | None, stop: Point | Body | None) -> None:
    """One leg of a journey. With no bearing, it goes the way that the walker last turned."""
    if length.dimension not in (None, "length") or (bearing := bearing or world.memo.get("facing")) is None:
        raise Unread
    if "route" not in world.memo:
        set_out(world, world.memo.get("observer"))
    route = world.memo["route"]
    end = _place(world, stop or Point(world.new_points(1)))
    _offset(world, route[-1], end, length, bearing)
    world.memo["route"], world.memo["facing"] = route + end, bearing


@meaning("face")
def face(world: World, bearing: Quantity) -> None:
    world.memo["facing"] = bearing


@meaning("turn")
def turn(world: World, degrees: Quantity) -> None:
    if "facing" not in world.memo or (before := rational(world.memo["facing"])) is None:
        raise Unread
    world.memo["facing"] = constant(str((before + (rational(degrees) or 0)) % 360))


@meaning("one_walker")
def one_walker(world: World, words: Any) -> None:
    """A second traveller would have a route of its own, which is not read."""
    nouns = set(words or ()) - world.memo["lists"]["function"]
    if nouns and not nouns & world.memo.setdefault("walker", nouns):
        raise Unread


@meaning("other_walker")
def other_walker(world: World) -> None:
    """A second traveller, who sets out from the same place."""
    if "first stop" in world.memo or "together" not in world.memo:
        raise Unread
    world.memo["first stop"], world.memo["route"] = stop(world), start(world).name


@meaning("set_out_together")
def set_out_together(world: World) -> None:
    set_out(world, None)
    world.memo["together"] = True


@meaning("walkers_apart")
def walkers_apart(world: World) -> Line:
    if "first stop" not in world.memo:
        raise Unread
    return segment(world, world.memo["first stop"].name + stop(world).name)


@meaning("start")
def start(world: World) -> Point:
    if "route" not in world.memo:
        raise Unread
    return Point(world.memo["route"][0])


@meaning("stop")
def stop(world: World) -> Point:
    if len(world.memo.get("route", "")) < 2:
        raise Unread
    return Point(world.memo["route"][-1])


@meaning("displacement")
def displacement(world: World) -> Line:
    if "first stop" in world.memo:
        raise Unread
    return segment(world, start(world).name + stop(world).name)


@meaning("across")
def across(world: World, shape: Whole) -> None:
    """Someone walks along its diagonal."""
    world.memo["across"] = world.convert(Description("diagonal", {"of": shape}, "a"), Quantity)


@meaning("time_is")
def time_is(world: World, hours: Quantity, minutes: Quantity) -> None:
    hour, minute = rational(hours), rational(minutes)
    if hour is None or minute is None or not (0 <= hour <= 24 and 0 <= minute < 60):
        raise Unread
    world.memo["time"] = hour, minute


@meaning("hands")
def hands(world: World, phrase: Any, time: Any) -> Quantity:
    """The angle between a clock's hands."""
    if "time" not in world.memo or not isinstance(phrase, Description) or phrase.noun != "angle":
        raise Unread
    hour, minute = world.memo["time"]
    gap = abs(30 * (hour % 12) - Fraction(11, 2) * minute)
    if phrase.details.keys() - {"smallest", "acute", "obtuse", "largest", "reflex"}:
        raise Unread
    choose = max if phrase.details.keys() & {"largest", "reflex"} else min
    return constant(str(choose(gap, 360 - gap)), "angle")


@meaning("leave")
def leave(world: World, origin: Point | Body | None) -> None:
    if origin is not None:
        set_out(world, origin)


@meaning("turn_to")
def turn_to(world: World, bearing: Quantity, way: str) -> None:
    """`way` is clockwise or anticlockwise."""
    start, end = rational(world.do("recalled", "facing")), rational(bearing)
    if start is None or end is None or "turned" in world.memo:
        raise Unread
    world.memo["turned"] = constant(str((end - start if way == "clockwise" else start - end) % 360), "angle")
    face(world, bearing)


@meaning("turns_through")
def turns_through(world: World, angle: Quantity) -> None:
    if "turned" in world.memo or world.known(Circle):
        raise Unread
    world.memo["turned"] = angle


@meaning("between_bearings")
def between_bearings(world: World, first: Quantity, second: Quantity) -> Quantity:
    gap = abs(Fraction(rational(first) or 0) - Fraction(rational(second) or 0))
    return constant(str(min(gap, 360 - gap)), "angle")
