"""Lines of sight, slopes and bearings between lettered points. The picture shows which lines are level."""

from itertools import combinations
from typing import Any

from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.meanings.arithmetic import constant, rational, trig
from fgeo_parser.text.grammar.meanings.inclines import incline
from fgeo_parser.text.grammar.meanings.lines import segment
from fgeo_parser.text.grammar.registry import Unread, Whole, finisher, meaning
from fgeo_parser.text.grammar.things import Angle, Body, Description, Line, Point, Quantity
from fgeo_parser.text.grammar.world import World, term

_LOOKS_LEVEL = 6.0  # degrees


def _drawing(world: World, points: str) -> Drawing:
    if not world.drawing or not world.drawing.has(points):
        raise Unread
    return world.drawing


def _level_from(drawing: Drawing, start: str, toward: str) -> str | None:
    """A point on the level line that is drawn from `start`, on the side where `toward` is."""
    across = (drawing.at[toward] - drawing.at[start]).real
    for ray in drawing.rays(start):
        if (
            drawing.slant(start + ray[-1]) < _LOOKS_LEVEL
            and (drawing.at[ray[-1]] - drawing.at[start]).real * across > 0
        ):
            return min(ray, key=lambda point: abs((drawing.at[point] - drawing.at[toward]).real))
    return None


def _tilt(world: World, start: str, end: str) -> Angle:
    """The angle between a line and the level, at whichever end the picture has a level line."""
    drawing = _drawing(world, start + end)
    if drawing.slant(start + end) < _LOOKS_LEVEL:
        raise Unread
    for vertex, other in ((start, end), (end, start)):
        if foot := _level_from(drawing, vertex, other):
            if drawing.line_through(other + foot) and drawing.slant(other + foot) > 90 - _LOOKS_LEVEL:
                world.declare("Perpendicular", other + foot, vertex + foot, origin="drawing")
            segment(world, vertex + other)
            return Angle(other + vertex + foot)
    raise Unread


@meaning("seen_from")
def seen_from(world: World, observer: Point) -> None:
    world.memo["observer"] = observer


@meaning("sighted")
def sighted(world: World, way: str, target: Whole) -> Any:
    """The angle of elevation or depression. `way` is up or down."""
    if not world.drawing:
        return world.do("sight", way, target, None)
    observer, target = world.memo.get("observer"), target or world.memo.get("target")
    if not isinstance(observer, Point) or not isinstance(target, Point) or observer == target:
        raise Unread
    world.memo["target"] = target
    drawing = _drawing(world, observer.name + target.name)
    if (drawing.at[target.name].imag > drawing.at[observer.name].imag) != (way == "up"):
        raise Unread
    return _tilt(world, observer.name, target.name)


@meaning("slope_angle")
def slope_angle(world: World, slope: Line | None) -> Angle:
    if slope is None and not world.drawing and not world.memo["runs"]:
        return Angle(incline(world))
    ends = _slope(world, slope)
    return _tilt(world, *sorted(ends, key=lambda end: _drawing(world, ends).at[end].imag))


def _slope(world: World, slope: Line | None) -> str:
    """With no letters, it is the picture's one slanting line."""
    if slope is not None:
        return slope.ends
    drawing = _drawing(world, "")
    lines = [line[0] + line[-1] for line in drawing.lines] if drawing.at else []
    slanting = [line for line in lines if _LOOKS_LEVEL < drawing.slant(line) < 90 - _LOOKS_LEVEL]
    if len(slanting) != 1:
        raise Unread
    return slanting[0]


@meaning("gradient")
def gradient(world: World, slope: Line | None) -> Quantity:
    """Rise over run."""
    return trig(world, "tan", world.convert(slope_angle(world, slope), Quantity))


@meaning("slope_part")
def slope_part(world: World, slope: Line | None, which: str) -> Line:
    """`which` is rise, run or length."""
    top, bottom, corner = slope_angle(world, slope).points
    drawing = world.drawing
    if drawing and (drawing.at[top].imag < drawing.at[bottom].imag or drawing.slant(top + corner) < 90 - _LOOKS_LEVEL):
        raise Unread
    return Line({"rise": top + corner, "run": bottom + corner, "length": top + bottom}[which])


@meaning("bears")
def bears(world: World, origin: Whole, place: Point, bearing: Quantity, length: Quantity | None) -> None:
    """`place` is on this bearing from `origin`, or from where the story last stood."""
    origin = origin or world.memo.get("observer")
    if not isinstance(origin, Point) or origin == place or world.claims is not None:
        raise Unread
    if not world.drawing:
        world.do("lies_toward", place, length, bearing, origin)
        return
    line = segment(world, origin.name + place.name)
    if length is not None:
        world.do("equal", line, length)
    world.memo["bearings"] = (*world.memo.get("bearings", ()), (line.ends, _degrees(bearing), world.span))


def _degrees(bearing: Quantity) -> float:
    """A bearing is a point of the compass, with or without a turn."""
    whole = bearing.term
    if (value := rational(bearing)) is not None:
        return float(value)
    parts = [rational(Quantity(each)) for each in getattr(whole, "operands", ())]
    if len(parts) != 2 or parts[0] is None or parts[1] is None:
        raise Unread
    return float(parts[0] + parts[1] if getattr(whole, "head", "") == "+" else parts[0] - parts[1])


@meaning("sails")
def sails(world: World, bearing: Quantity | None, length: Quantity | None, stop: Point) -> None:
    """From where the story last stood. With no bearing, the course is kept."""
    if (bearing := bearing or world.memo.get("facing")) is None:
        raise Unread
    bears(world, None, stop, bearing, length)
    world.memo["observer"], world.memo["facing"] = stop, bearing


@finisher
def angles_between_bearings(world: World) -> None:
    """Two bearings from one point give the angle between them, wherever north is drawn."""
    given = world.memo.get("bearings", ())
    rays = [*given, *((ends[::-1], degrees + 180, span) for ends, degrees, span in given)]
    for (first, one, _), (second, other, span) in combinations(rays, 2):
        gap = abs((one - other + 180) % 360 - 180)
        if first[0] == second[0] and first[1] != second[1] and 0 < gap < 180:
            with world.within(span=span):
                world.declare("Equal", term("Angle", first[1] + first[0] + second[1]), constant(f"{gap:g}"))


@meaning("shadow_of")
def shadow_of(world: World, height: Quantity, nouns: tuple[str, ...]) -> Any:
    """A pole of known height, whose shadow a bare "the shadow" then means."""
    pole = world.resolve(Description("thing", article="a", words=nouns))
    world.do("equal", Description("height", {"of": pole}, "the"), height)
    return Description("shadow", {"of": world.remember(pole)}, "the")


@meaning("the_person")
def the_person(world: World) -> Body:
    if len(bodies := world.known(Body)) != 1:
        raise Unread
    found: Body = bodies[0]
    return found


@meaning("ladder")
def ladder(world: World, length: Quantity | None) -> Any:
    found = world.do("slanting", world.do("known_as", ("梯",), None))
    if length is not None:
        world.do("equal", Description("length", {"of": found}, "the"), length)
    return found


@meaning("ladder_there")
def ladder_there(world: World) -> Any:
    if "leaning" not in world.memo:
        raise Unread
    return world.memo["leaning"].ladder


@meaning("on_the_picture")
def on_the_picture(world: World, thing: Any) -> Any:
    if not world.drawing:
        raise Unread
    return thing


@meaning("only_a_purpose")
def only_a_purpose(world: World) -> None:
    """A clause that says what someone sets out to measure, and asks nothing."""
    assert world.span is not None
    if not world.stands_alone or world.text[world.span[1] :].lstrip()[:1] not in (",", "，"):
        raise Unread
