"""Set squares and rulers. The text says that they are there, and the picture shows where."""

import re
from itertools import combinations
from typing import Any

from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.meanings.arithmetic import rational
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Description, Line, Polygon, Quantity
from fgeo_parser.text.grammar.world import World, term

_SET_SQUARES = ((30, 60, 90), (45, 45, 90))
_LOOKS_LIKE = 5.0  # degrees
_LOOKS_PARALLEL = 2.5
_SIZES = ("height", "length", "width")


def _drawing(world: World) -> Drawing:
    if not world.drawing or not world.drawing.at:
        raise Unread
    return world.drawing


def _angles(drawing: Drawing, corners: str) -> list[str]:
    return sorted(map(Polygon(corners).angle_at, corners), key=drawing.degrees)


def _state(world: World, kinds: tuple[tuple[int, ...], ...], named: Polygon | None) -> None:
    """Of the triangles that look like one of these kinds, the largest is the instrument."""
    drawing = _drawing(world)
    taken = world.memo.get("set squares", ())
    for corners in [named.corners] if named else drawing.polygons(3):
        for sizes in kinds if drawing.has(corners) and corners not in taken else ():
            pairs = list(zip(_angles(drawing, corners), sizes, strict=True))
            if all(abs(drawing.degrees(angle) - size) < _LOOKS_LIKE for angle, size in pairs):
                for angle, size in pairs:
                    world.declare("Equal", term("Angle", angle), size)
                world.memo["set squares"] = (*taken, corners)
                return
    raise Unread


@meaning("set_square")
def set_square(world: World, angle: Quantity | None, name: Whole) -> None:
    """`angle` is one of its angles. Once the text has brought them in, it may speak of them again."""
    kinds = tuple(sizes for sizes in _SET_SQUARES if angle is None or rational(angle) in sizes)
    named = None if name is None else world.convert(name, Polygon)
    if world.memo.get("set squares") and named is None:
        world.attempt(lambda: _state(world, kinds, None) if angle and not _has(world, kinds) else None)
        return
    _state(world, kinds, named)


def _has(world: World, kinds: tuple[tuple[int, ...], ...]) -> bool:
    drawing = _drawing(world)
    smallest = (drawing.degrees(_angles(drawing, corners)[0]) for corners in world.memo["set squares"])
    return any(abs(degrees - sizes[0]) < _LOOKS_LIKE for degrees in smallest for sizes in kinds)


@meaning("square_card")
def square_card(world: World) -> None:
    """A right triangle of any shape is the largest one that looks it."""
    drawing = _drawing(world)
    corners = (_angles(drawing, each)[-1] for each in drawing.polygons(3))
    if not (corner := next((each for each in corners if abs(drawing.degrees(each) - 90) < _LOOKS_LIKE), None)):
        raise Unread
    world.declare("Equal", term("Angle", corner), 90)


@meaning("both_set_squares")
def both_set_squares(world: World) -> None:
    for sizes in _SET_SQUARES:
        _state(world, (sizes,), None)


@meaning("ruler")
def ruler(world: World) -> None:
    """Its edges are the longest two lines that look parallel."""
    drawing = _drawing(world)
    lines = [line[0] + line[-1] for line in drawing.lines]
    pairs = [pair for pair in combinations(lines, 2) if drawing.slant(*pair) < _LOOKS_PARALLEL]
    if not pairs:
        raise Unread
    world.declare("Parallel", *max(pairs, key=lambda pair: min(map(drawing.length, pair))))


@meaning("lettered")
def lettered(world: World, span: slice) -> Line:
    """ "The height of the wall", where the text has "the wall CD" or "CD is a wall", and letters it nowhere else."""
    words = re.findall(r"[a-z]+", world.text[span].lower())
    sizes, nouns = [word for word in words if word in _SIZES], [word for word in words if word not in (*_SIZES, "the")]
    if not nouns or not sizes:
        raise Unread
    noun, size = nouns[-1], sizes[0]
    places = (
        rf"\b{noun} ([A-Z]{{2}})\b",
        rf"\b([A-Z]{{2}}) is (?:a|the) {noun}\b",
        rf"\b{size} ([A-Z]{{2}}) of (?:a|the) (?:[a-z]+ )?{noun}\b",
    )
    names = {name for place in places for name in re.findall(place, world.text)}
    if len(names) != 1 or not _drawing(world).has(ends := names.pop()):
        raise Unread
    # A ladder's height is not its length, and a river's name runs along it.
    if size == "height" and _drawing(world).slant(ends) < 90 - _LOOKS_LIKE:
        raise Unread
    if size == "width" and not re.search(rf"width (?:{ends}|of [a-z ]+ {ends})", world.text):
        raise Unread
    return Line(ends)


@meaning("span_named")
def span_named(world: World, ends: Whole) -> Any:
    """The water's surface in a pipe, which the text may letter."""
    if ends is None:
        return world.do("span")
    return world.convert(Description("chord", label=world.convert(world.do("points", ends), Line)), Line)
