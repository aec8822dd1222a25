"""Things that go round in time: wheels, the hands of a clock, and whatever reaches all round a point."""

from fgeo_parser.cdl.values import dimension, factor
from fgeo_parser.text.grammar.meanings.arithmetic import constant, divide, multiply, pi, power, rational, subtract
from fgeo_parser.text.grammar.meanings.changes import measure, the_shape
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Circle, Description, Patch, Polygon, Quantity, Sector
from fgeo_parser.text.grammar.world import World, term
from fgeo_parser.text.tokens import Token

_MINUTES_ON_A_DIAL = 720


@meaning("recalled")
def recalled(world: World, name: str) -> Quantity:
    if name not in world.memo:
        raise Unread
    found: Quantity = world.memo[name]
    return found


def _note_once(world: World, name: str, amount: Quantity) -> None:
    if world.memo.setdefault(name, amount) != amount:
        raise Unread


@meaning("minutes")
def minutes(world: World, amount: Quantity, unit: Token | str) -> Quantity:
    name = unit.unit if isinstance(unit, Token) else unit
    if not name or dimension(name) != "time" or amount.dimension is not None:
        raise Unread
    return amount if name == "min" else multiply(world, amount, constant(factor(name, "min")))


@meaning("between_hours")
def between_hours(world: World, start: Quantity, end: Quantity) -> Quantity:
    first, last = rational(start), rational(end)
    if first is None or last is None or first == last:
        raise Unread
    return constant(str(60 * (last - first) % _MINUTES_ON_A_DIAL or _MINUTES_ON_A_DIAL))


@meaning("pace")
def pace(world: World, period: Quantity, laps: Quantity) -> None:
    """So many turns in so many minutes."""
    _note_once(world, "turns a minute", divide(world, laps, period))


@meaning("speed")
def speed(world: World, period: Quantity, distance: Quantity) -> None:
    if distance.dimension != "length":
        raise Unread
    _note_once(world, "speed", divide(world, distance, period))


@meaning("elapse")
def elapse(world: World, time: Quantity | None) -> None:
    if time is not None:
        _note_once(world, "minutes", time)


def _lap(world: World) -> Quantity:
    return measure(world, "perimeter", world.shaped(world.memo.get("track")) or the_shape(world))


def _speed(world: World) -> Quantity:
    if "speed" in world.memo:
        return recalled(world, "speed")
    return multiply(world, recalled(world, "turns a minute"), _lap(world))


@meaning("gone_in")
def gone_in(world: World, time: Quantity) -> Quantity:
    return multiply(world, _speed(world), time)


@meaning("takes_time")
def takes_time(world: World, time: Quantity) -> None:
    world.state("Equal", gone_in(world, time), world.do("distance_gone"))


@meaning("time_taken")
def time_taken(world: World, unit: Token) -> Quantity:
    distance = world.memo.get("gone") or world.do("distance_gone")
    return Quantity(
        divide(world, divide(world, distance, _speed(world)), minutes(world, constant(1), unit)).term, "number"
    )


@meaning("hand")
def hand(world: World, period: Quantity, length: Quantity | None) -> None:
    """The hand that goes round once in `period` minutes."""
    world.memo["hand"] = period
    if length is not None:
        world.memo["hand length", period] = length


@meaning("swept")
def swept(world: World, which: str, time: Quantity | None, turns: Quantity | None) -> Quantity:
    """`which` is angle, length or area."""
    period = recalled(world, "hand")
    turns = turns or divide(world, time or recalled(world, "minutes"), period)
    if which == "angle":
        return multiply(world, turns, constant(360, "angle"))
    if (radius := world.memo.get(("hand length", period))) is None:
        raise Unread
    rest = power(world, radius, constant(2)) if which == "area" else multiply(world, constant(2), radius)
    return Quantity(
        multiply(world, turns, multiply(world, pi(world), rest)).term, "area" if which == "area" else "length"
    )


@meaning("reaches_round")
def reaches_round(world: World, radius: Whole) -> None:
    """A tether or a sprinkler, on open ground."""
    if world.known(Polygon | Circle | Sector) or world.memo["lists"]["obstacles"] & world.memo["words"]:
        raise Unread
    radius = radius or recalled(world, "wire")
    world.memo["range"] = circle = world.resolve(Description("circle", article="a"))
    world.do("equal", measure(world, "radius", circle), radius)
    world.memo["wire is straight"] = True


@meaning("reaches_from_corner")
def reaches_from_corner(world: World, field: Polygon, radius: Quantity) -> None:
    """A tether within a rectangle, which is too short to reach another corner."""
    if (
        "rectangle" not in world.memo.get(("kinds", field), ())
        or world.memo["words"] & world.memo["lists"]["buildings"]
    ):
        raise Unread
    for side in field.sides[:2]:
        world.declare("LessOrEqual", radius, term("LengthOfLine", side))
    world.memo["range"] = reach = world.resolve(Description("quadrant", article="a"))
    world.do("equal", measure(world, "radius", reach), radius)
    world.memo["remainder"] = Patch(subtract(world, *(measure(world, "area", each) for each in (field, reach))).term)
