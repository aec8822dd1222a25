"""Rings, and paths of one width that run round a shape or across it."""

from dataclasses import dataclass, replace
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, multiply, subtract
from fgeo_parser.text.grammar.meanings.changes import kind_of, measure, record, resized, size_of, the_shape
from fgeo_parser.text.grammar.meanings.circles import new_circle
from fgeo_parser.text.grammar.registry import Unread, Whole, kind, meaning, part
from fgeo_parser.text.grammar.things import Circle, Description, Patch, Quantity, Thing
from fgeo_parser.text.grammar.world import World


@dataclass(frozen=True)
class Border(Thing):
    """What lies within `outer` and outside `inner`."""

    inner: Any
    outer: Any
    width: Quantity


def _positive(world: World, words: str | None) -> Quantity:
    world.declare("Less", 0, width := world.new_variable(words, "length", prefer="w"))
    return width


def _concentric(world: World, circle: Circle, gap: Quantity, is_inside: bool) -> Circle:
    other = new_circle(world)
    world.declare("IsCentreOfCircle", world.resolve(Description("centre", {"of": circle}, "the")).name, other.name)
    inner, outer = (other, circle) if is_inside else (circle, other)
    world.declare("Equal", measure(world, "radius", outer), add(world, measure(world, "radius", inner), gap))
    return other


def _narrowed(world: World, shape: Any, by: dict[str, Quantity], is_inside: bool) -> Any:
    if kind_of(world, shape) not in ("rectangle", "square"):
        raise Unread
    sizes = {
        name: (subtract if is_inside else add)(world, size_of(world, shape, name), gap) for name, gap in by.items()
    }
    for size in sizes.values() if is_inside else ():
        world.declare("Less", 0, size)
    return resized(world, shape, **sizes)


@meaning("offset")
def offset(world: World, shape: Whole, gap: Quantity, side: str | None) -> Any:
    """The shape whose edge is so far from this one's, outside it unless `side` is inside."""
    if isinstance(shape, Circle):
        return _concentric(world, shape, gap, side == "inside")
    both_sides = multiply(world, constant(2), gap)
    return _narrowed(world, shape, {"length": both_sides, "width": both_sides}, side == "inside")


def _keep(world: World, border: Border, words: tuple[str, ...]) -> Border:
    world.memo["border"] = border
    world.memo["remainder"] = border.inner
    return world.remember(border, words)


@meaning("surround")
def surround(world: World, shape: Whole, phrase: Any, side: str | None) -> Border:
    """`phrase` is the path, with whatever the text says of it."""
    if not isinstance(phrase, Description) or phrase.noun not in ("thing", "ring") or world.drawing:
        raise Unread
    shape, width = shape or the_shape(world), _positive(world, phrase.quote)
    other = offset(world, shape, width, side)
    made = Border(other, shape, width) if side == "inside" else Border(shape, other, width)
    return _described(world, made, phrase)


def _described(world: World, border: Border, phrase: Description) -> Border:
    if phrase.details:
        raise Unread
    _keep(world, border, phrase.words)
    for remark in phrase.remarks:
        remark(border)
    return border


@meaning("crossing_paths")
def crossing_paths(world: World, shape: Whole, phrase: Any, along: Quantity, across: Quantity) -> Border:
    """So many paths parallel to the length, and so many parallel to the width."""
    if not isinstance(phrase, Description) or phrase.noun != "thing":
        raise Unread
    shape, width = shape or the_shape(world), _positive(world, phrase.quote)
    lost = {"width": multiply(world, along, width), "length": multiply(world, across, width)}
    return _described(world, Border(_narrowed(world, shape, lost, is_inside=True), shape, width), phrase)


@meaning("widen")
def widen(world: World, shape: Whole, gap: Quantity) -> None:
    """It grows by so much all round."""
    shape = shape or the_shape(world)
    record(world, shape, offset(world, shape, gap, None))


@kind("ring")
def ring(world: World, phrase: Description) -> Border:
    if "border" in world.memo and phrase.article != "a":
        found: Border = world.memo["border"]
        return world.remember(found, phrase.words)
    circles = world.known(Circle)
    if world.drawing or (phrase.article != "a" and len(circles) == 2):
        inner, outer = (world.resolve(Description("circle", {size: True}, "the")) for size in ("smallest", "largest"))
        if not isinstance(inner, Circle) or not isinstance(outer, Circle):
            raise Unread
        width = subtract(world, measure(world, "radius", outer), measure(world, "radius", inner))
        return _keep(world, Border(inner, outer, width), phrase.words)
    if circles:
        raise Unread
    inner, width = new_circle(world), _positive(world, None)
    return _keep(world, Border(inner, _concentric(world, inner, width, is_inside=False), width), phrase.words)


@meaning("edge")
def edge(world: World, side: str, owner: Whole) -> Any:
    """The inner or outer shape of a border. A story that has only "the inner circle" is about a ring."""
    if not isinstance(owner, Border):
        if world.drawing or len(world.known(Circle)) > 1:
            raise Unread
        if "border" not in world.memo and world.known(Circle):
            raise Unread
        owner = ring(world, Description("ring"))
    return owner.inner if side == "inner" else owner.outer


@part("radius", "diameter", "circumference", "perimeter", "length", "side")
def of_an_edge(world: World, border: Border, phrase: Description) -> Quantity:
    for side, adjectives in ((border.inner, ("inner", "interior")), (border.outer, ("outer", "exterior"))):
        if phrase.take(*adjectives):
            found = measure(world, phrase.noun, side)
            world.remember(border)
            return found
    raise Unread


@part("width")
def width_of(world: World, border: Border, phrase: Description) -> Quantity:
    phrase.take("uniform")
    return border.width


@part("area")
def area(world: World, border: Border, phrase: Description) -> Quantity:
    return subtract(world, measure(world, "area", border.outer), measure(world, "area", border.inner))


@meaning("whole")
def with_its_border(world: World) -> Any:
    if "border" not in world.memo:
        raise Unread
    return world.memo["border"].outer


@meaning("between_shapes")
def between_shapes(world: World, outer: Thing, inner: Thing) -> Patch:
    """Either may be named first."""
    patch: Patch = world.do("without", outer, inner)
    return replace(patch, area=world.do("absolute", Quantity(patch.area)).term)
