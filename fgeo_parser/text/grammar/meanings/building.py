"""Shapes that are built on a side, and points that cut a line or an arc into equal parts."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Arc, Circle, Description, Group, Line, Point, Polygon, Run, Sector
from fgeo_parser.text.grammar.world import World, term
from fgeo_parser.text.tokens import Token


@dataclass(frozen=True)
class Way:
    """`direction` is outward, inward, or drawn for one such as "to the right", which needs a picture."""

    direction: str
    reference: Any = None


@meaning("toward")
def toward(world: World, direction: str, reference: Whole) -> Way:
    return Way(direction, world.convert(reference, Polygon) if isinstance(reference, Run) else reference)


@meaning("built")
def built(world: World, shapes: Whole, lines: Whole, role: str | None, way: Any) -> Any:
    """ "Squares ABDE and ACFG are drawn outwards on AB and AC". `role` is what each line is to its shape."""
    polygons = [world.convert(each, Polygon) for each in members(shapes)]
    named = [] if lines is None else [world.convert(each, Line) for each in members(lines)]
    for line in named:
        owners = [shape for shape in polygons if set(line.ends) <= shape.key]
        if not owners or (set(line.ends) in map(set, owners[0].sides)) == (role == "diagonal"):
            raise Unread
        if role in ("hypotenuse", "base"):
            world.call("naming", role, line, Description(role, {"of": owners[0]}))
    for shape in () if world.drawing or role == "diagonal" or len(named) > len(polygons) else polygons:
        _state_way(world, shape, way)
    return shapes


def _state_way(world: World, shape: Polygon, way: Way | None) -> None:
    if way is None or way.direction == "drawn":
        raise Unread
    for base in [way.reference] if isinstance(way.reference, Polygon) else world.known(Polygon):
        if len(side := "".join(sorted(shape.key & base.key))) == 2:
            relation = "OppositeSides" if way.direction == "outward" else "SameSide"
            world.state(relation, min(shape.key - base.key), min(base.key - shape.key), side)
            return
    raise Unread


@meaning("cut_equally")
def cut_equally(world: World, cuts: Whole, whole: Whole, parts: Token | str) -> None:
    """The points are named in order from the first end, unless a picture shows otherwise."""
    names = [world.convert(each, Point).name for each in members(cuts)]
    if str(len(names) + 1) != (parts.value if isinstance(parts, Token) else parts):
        raise Unread
    whole = _half_of(world, whole) if isinstance(whole, Circle) else whole.arc if isinstance(whole, Sector) else whole
    if not isinstance(whole, Line | Arc):
        raise Unread
    start, *_, end = whole.ends if isinstance(whole, Line) else whole.points
    if (drawing := world.drawing) and drawing.has(start + "".join(names)):
        names.sort(key=lambda name: drawing.length(start + name))
    run = start + "".join(names) + end
    if isinstance(whole, Line):
        world.do("in_order", Group(tuple(map(Point, run))))
        pieces = [term("LengthOfLine", a + b) for a, b in pairwise(run)]
    else:
        world.do("on", cuts, whole)
        if not drawing:
            world.state("Polygon", run)
        pieces = [term("ArcAngle", whole.circle, a + b) for a, b in pairwise(run)]
    for first, second in pairwise(pieces):
        world.state("Equal", first, second)


def _half_of(world: World, circle: Circle) -> Arc:
    diameters = [fact.runs[0] for fact in world.facts("IsDiameterOfCircle") if fact.runs[1] == circle.name]
    if len(diameters) != 1:
        raise Unread
    return Arc(circle.name, diameters[0])


@meaning("the_half_circle")
def the_half_circle(world: World) -> Any:
    """ "The semicircle", where the text has called it "semicircle O" and named its diameter."""
    halves = [each for each in world.known(Circle) if world.memo.get(("half", each))]
    if len(halves) != 1:
        raise Unread
    return halves[0]


@meaning("lies_along")
def lies_along(world: World, side: Line, line: Line) -> None:
    """A side of one shape is on a side of another."""
    if not any(set(side.ends) in map(set, shape.sides) for shape in world.known(Polygon)):
        raise Unread
    for end in side.ends:
        world.do("on", Point(end), line)
