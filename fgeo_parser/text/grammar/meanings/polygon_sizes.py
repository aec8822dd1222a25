"""A polygon's base, height, length and width."""

from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.polygon_parts import base_side, bases, corners_of, lines_of
from fgeo_parser.text.grammar.meanings.polygons import kinds_of, spelling
from fgeo_parser.text.grammar.meanings.shapes import words_for
from fgeo_parser.text.grammar.pools import pin, stated_value, symmetries, unused, which_extreme
from fgeo_parser.text.grammar.registry import Unread, finisher, meaning, naming, part, reject
from fgeo_parser.text.grammar.things import Description, Line, Polygon, Quantity
from fgeo_parser.text.grammar.world import World, term


@part("height")
def height(world: World, shape: Polygon, phrase: Description) -> Any:
    kinds = kinds_of(world, shape)
    phrase.take("corresponding", "perpendicular", "vertical")
    if "rectangle" in kinds and not phrase.details:
        return _rectangle_side(world, shape, "height")
    if len(shape.corners) == 3 and is_one_of_all(phrase):
        return replace(lines_of(shape, shape.sides), members=tuple(_height(shape, side) for side in shape.sides))
    if "parallelogram" in kinds and "rectangle" not in kinds and is_one_of_all(phrase):
        sides = shape.sides[:2]
        return replace(lines_of(shape, sides), members=tuple(_height(shape, side) for side in sides))
    if "trapezoid" in kinds:
        return _height(shape, spelling(world, shape, "trapezoid")[1:3])
    side = facing_side(world, shape, phrase) or base_side(world, shape)
    if "right" in kinds and (corner := spelling(world, shape, "right")[1]) in side:
        pin(world, other := lines_of(shape, [corner + "".join(shape.key - set(side))]))
        return other.members[0]
    return _height(shape, side)


def is_one_of_all(phrase: Description) -> bool:
    """Whether a triangle's height or median is chosen from all three, as "the longest" is."""
    return phrase.is_plural or bool(phrase.details.keys() & {"largest", "smallest", "middle"})


def _height(shape: Polygon, side: str) -> Quantity:
    corners = next(each for each in shape.spellings if set(each[1:3]) == set(side))
    return Quantity(term("HeightOfTriangle" if len(corners) == 3 else "HeightOfQuadrilateral", corners), "length")


def facing_side(world: World, shape: Polygon, phrase: Description) -> str | None:
    """The side in "the median to AB" and "the altitude from C"."""
    with world.within(is_asking=False):
        target, source = phrase.take("to", "on"), phrase.take("from", "through")
        if target is not None:
            with world.within(owner=shape if isinstance(target, Description) and "of" not in target.details else None):
                ends = world.convert(which_extreme(world, world.resolve(target)), Line).ends
            return (
                next((side for side in shape.sides if set(world.real(side)) == set(world.real(ends))), None) or reject()
            )
        if source is not None and len(shape.corners) == 3 and (corner := corners_of(world, source)) < shape.key:
            return next(side for side in shape.sides if not corner & set(side))
    return reject() if source is not None else None


def _rectangle_side(world: World, shape: Polygon, name: str) -> Line:
    """Length, width and height are two sides: whichever two words the text uses."""
    if "rectangle" not in kinds_of(world, shape):
        raise Unread
    if "square" in kinds_of(world, shape):
        return Line(shape.sides[0])
    named = world.memo.get(("sides", shape), {})
    if name not in named:
        if len(named) == 2:
            raise Unread
        first, second = shape.sides[:2]
        if world.drawing and world.drawing.has(shape.corners):
            is_upright = name == "height" or "height" in world.memo["words"]
            measure = world.drawing.slant if is_upright else world.drawing.length
            side = (min if name == "width" or (is_upright and name != "height") else max)(first, second, key=measure)
        elif ranked := world.memo.get(("extreme", (Line(first), Line(second)), name == "length", 1)):
            side = ranked.ends
        else:
            side = first if name == "length" else second
            is_free = len(symmetries(world, shape)) == 8
            if not named and (world.is_asking or not is_free):  # only the convention tells the two apart
                if is_free or not world.is_asking or len(unused(world, lines_of(shape, (first, second))).members) != 1:
                    world.memo["longer first", shape] = first, second
                else:
                    side = unused(world, lines_of(shape, (first, second))).members[0].ends
        if named:
            side = second if first in named.values() else first
        pin(world, lines_of(shape, [side]))
        world.memo["sides", shape] = named = {**named, name: side}
    if not world.is_asking and world.memo.get(("longer first", shape)) and world.is_invented(shape.corners):
        world.memo["longer first", shape] = None
    return Line(named[name])


@finisher
def length_is_longer(world: World) -> None:
    for shape in world.known(Polygon):
        if pair := world.memo.get(("longer first", shape)):
            world.declare("LessOrEqual", term("LengthOfLine", pair[1]), term("LengthOfLine", pair[0]))


@part("length", "width")
def length_or_width(world: World, shape: Polygon, phrase: Description) -> Any:
    kinds = kinds_of(world, shape)
    if phrase.noun == "length" and words_for(world, shape) & world.memo["lists"]["bent"]:
        raise Unread  # a wire's length is no side of its shape
    if phrase.noun == "width" and (len(shape.corners) == 3 or phrase.details.keys() & {"upper", "lower"}):
        return bases(world, shape, phrase)
    if phrase.noun == "length" and "parallelogram" in kinds and "rectangle" not in kinds:
        return bases(world, shape, phrase)
    return _rectangle_side(world, shape, phrase.noun)


@naming("hypotenuse", "base", "leg")
def name_special_side(world: World, line: Line, phrase: Description) -> Line:
    given = phrase.take("of") or world.owner
    shapes = [world.convert(given, Polygon)] if given else [s for s in world.known(Polygon) if set(line.ends) < s.key]
    if not shapes:
        raise Unread
    shape, kinds = shapes[0], kinds_of(world, shapes[0])
    corners = next((each for each in shape.spellings if set(each[1:3]) == set(line.ends)), None) or reject()
    phrase.take("upper", "lower")
    if phrase.noun != "leg":  # "the other sides" are the rest
        pin(world, lines_of(shape, [line.ends]))
    if phrase.noun == "hypotenuse" and len(corners) == 3:
        world.state("RightTriangle", corners[2] + corners[:2])
    elif phrase.noun == "base" and "trapezoid" in kinds:
        world.state("Parallel", corners[0] + corners[3], line.ends)
    elif phrase.noun == "base":
        world.memo["base", shape] = line.ends
        if "isosceles" in kinds:
            world.state("IsoscelesTriangle", corners)
    elif "trapezoid" in kinds:
        world.state("Parallel", corners[:2], corners[2:])
    elif len(corners) == 3 and "right" in kinds:
        world.state("Less", term("Angle", shape.angle_at(corners[0])), 90)
    elif len(corners) == 3 and "isosceles" in kinds:
        world.state("Either", *(term("IsoscelesTriangle", each) for each in shape.spellings if each != corners))
    else:
        raise Unread
    return line


@meaning("side_of_length")
def side_of_length(world: World, value: Quantity) -> Line:
    """ "The 8-inch side" is one that was said to be so long."""
    listed = (Line(side) for shape in world.known(Polygon) for side in shape.sides)
    return next((side for side in listed if stated_value(world, side) == value.term), None) or reject()
