"""Slopes and lines of sight whose points the picture letters. The picture shows what is level and what is upright."""

from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.meanings.polygons import LOOKS_STRAIGHT
from fgeo_parser.text.grammar.registry import Unread, meaning
from fgeo_parser.text.grammar.things import Angle, Line, Point, Quantity
from fgeo_parser.text.grammar.world import World, term


def _drawing(world: World, points: str = "") -> Drawing:
    if not world.drawing or not world.drawing.at or not world.drawing.has(points):
        raise Unread
    return world.drawing


def _is_level(drawing: Drawing, ends: str) -> bool:
    return drawing.slant(ends) < LOOKS_STRAIGHT


def _is_upright(drawing: Drawing, ends: str) -> bool:
    return drawing.slant(ends) > 90 - LOOKS_STRAIGHT


@meaning("only_slope")
def only_slope(world: World) -> Line:
    drawing = _drawing(world)
    lines = [line[0] + line[-1] for line in drawing.lines]
    slopes = [ends for ends in lines if not _is_level(drawing, ends) and not _is_upright(drawing, ends)]
    if len(slopes) != 1:
        raise Unread
    return Line(slopes[0])


def _foot(world: World, start: str, end: str) -> str:
    """The point that is level with `start`, and straight above or below `end`."""
    drawing = _drawing(world, start + end)
    feet = [
        point
        for point in drawing.at
        if point not in (start, end) and _is_level(drawing, start + point) and _is_upright(drawing, end + point)
    ]
    if len(feet) != 1:
        raise Unread
    world.declare("Equal", term("Angle", start + feet[0] + end), 90)
    return feet[0]


@meaning("rises_squarely")
def rises_squarely(world: World, slope: Line) -> None:
    """The height of a slope stands square on the ground."""
    drawing = _drawing(world, slope.ends)
    _foot(world, *sorted(slope.ends, key=lambda point: drawing.at[point].imag))


@meaning("drawn_sight")
def drawn_sight(world: World, seen: Point, eye: Point | None) -> Angle:
    """An angle of elevation or depression. With no eye, it is taken from where the last one was."""
    start = eye.name if eye else world.memo.get("drawn eye", "")
    if not start or start == seen.name:
        raise Unread
    foot = _foot(world, start, seen.name)
    world.memo["drawn eye"], world.memo["drawn foot", start] = start, foot
    return Angle(seen.name + start + foot)


@meaning("level_sight")
def level_sight(world: World, eye: Point) -> Line:
    if not (foot := world.memo.get(("drawn foot", eye.name))):
        raise Unread
    return Line(eye.name + foot)


@meaning("advanced")
def advanced(world: World, way: Line, end: Point, length: Quantity) -> None:
    """From the first point of `way`, toward its second."""
    world.do("on", end, way)
    world.do("equal", Line(way.ends[0] + end.name), length)
