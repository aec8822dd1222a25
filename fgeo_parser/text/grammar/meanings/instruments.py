"""Set squares and rulers. The text says that they are there, and the picture shows where."""

from itertools import combinations

from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.meanings.arithmetic import rational
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Polygon, Quantity
from fgeo_parser.text.grammar.world import World, term

_SET_SQUARES = ((30, 60, 90), (45, 45, 90))
_LOOKS_LIKE = 5.0  # degrees
_LOOKS_PARALLEL = 2.5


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
