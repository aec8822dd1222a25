"""Polygons that are known by their number of sides, which may be what is asked."""

from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import constant, divide, multiply, rational, subtract, trig
from fgeo_parser.text.grammar.meanings.polygons import CORNERS, kinds_of
from fgeo_parser.text.grammar.meanings.shapes import introduce
from fgeo_parser.text.grammar.registry import Unread, Whole, kind, meaning, naming, part, quality
from fgeo_parser.text.grammar.things import Description, Group, ManySided, Polygon, Quantity, Spread
from fgeo_parser.text.grammar.world import World, term

_NOUNS = {count: noun for noun, count in CORNERS.items()}


@meaning("sided")
def sided(world: World, count: Quantity) -> Description:
    """A "9-sided polygon", or an "n-gon"."""
    value = rational(count)
    return Description(_NOUNS[int(value)]) if value in _NOUNS else Description("polygon", {"sides": count})


@meaning("many_sided")
def many_sided(world: World, phrase: Description, count: Quantity | None) -> Any:
    def make() -> ManySided:
        number = count or world.new_variable("the number of sides", prefer="n")
        if rational(number) is None:
            world.declare("Integer", number)
            world.declare("LessOrEqual", 3, number)
        return ManySided(number.term, world.new_variable("the side", prefer="s").term)  # type: ignore[arg-type]

    known = [each for each in world.known(ManySided) if count is None or each.count == count.term]
    return introduce(world, phrase, known, list, make)


@meaning("known_many_sided")
def known_many_sided(world: World, count: Quantity) -> ManySided:
    known = [each for each in world.known(ManySided) if each.count == count.term]
    if len(known) != 1:
        raise Unread
    shape: ManySided = known[0]
    return shape


@kind("polygon")
def polygon(world: World, phrase: Description) -> Any:
    count = phrase.take("sides")
    if (
        count is None
        and phrase.article != "a"
        and not world.known(ManySided)
        and (world.known(Polygon) or world.drawing)
    ):
        return world.call("kind", "figure", phrase)
    if world.drawing and count is None:
        raise Unread
    return many_sided(world, phrase, count)


@naming("polygon")
def name_polygon(world: World, shape: Polygon, phrase: Description) -> Polygon:
    return shape


@naming(*CORNERS)
def turns_out_to_be(world: World, shape: ManySided, phrase: Description) -> ManySided:
    world.state("Equal", shape.count, CORNERS[phrase.noun])
    return shape


@quality("regular", "equiangular")
def is_regular(world: World, shape: ManySided) -> None:
    if world.claims is not None:
        raise Unread
    world.memo["regular", shape] = True


@quality("convex")
def is_convex(world: World, shape: ManySided) -> None:
    """The formulas for its angles hold either way."""


def _is_regular(world: World, shape: ManySided) -> bool:
    return ("regular", shape) in world.memo


def _side(world: World, shape: ManySided) -> Quantity:
    if not _is_regular(world, shape):
        raise Unread
    world.declare("Less", 0, shape.side)
    return Quantity(shape.side, "length")


@part("side")
def sides(world: World, shape: ManySided, phrase: Description) -> Spread:
    count = Quantity(shape.count, "number")
    if not _is_regular(world, shape) and phrase.article != "each":
        return Spread(count)
    side = Quantity(shape.side, "length")
    if phrase.count not in (None, 1):
        world.state("Equal", count, phrase.count)
    world.memo["equal sides", shape] = True
    return Spread(count, side, multiply(world, count, side))


@part("angle")
def angles(world: World, shape: ManySided, phrase: Description) -> Any:
    is_turn = phrase.take("exterior", "central")
    phrase.take("interior", *(("adjacent", "corresponding") if is_turn else ()))
    is_some = phrase.count or phrase.article == "a" or "other" in phrase.details
    if is_some and not _is_regular(world, shape) and not world.is_asking:
        return _some_angles(world, shape, phrase, bool(is_turn))
    if phrase.count not in (None, 1):
        raise Unread
    total = constant(360, "angle") if is_turn else Quantity(term("AngleSum", shape.count), "angle")
    each = Quantity(term("ExteriorAngle" if is_turn else "InteriorAngle", shape.count), "angle")
    are_equal = _is_regular(world, shape) or phrase.article == "each"
    return Spread(Quantity(shape.count, "number"), each if are_equal else None, total)


def _some_angles(world: World, shape: ManySided, phrase: Description, is_turn: bool) -> Any:
    """A few that have their own sizes, or else all the others, which are equal."""
    key = "some angles", shape, is_turn
    few = world.memo.get(key, ())
    if phrase.take("other"):
        if not few or phrase.count or not phrase.is_plural:
            raise Unread
        rest, each = subtract(world, Quantity(shape.count), constant(len(few))), world.new_variable(None, "angle")
        whole = constant(360) if is_turn else term("AngleSum", shape.count)
        world.declare("Equal", whole, world.do("sum", Group((*few, multiply(world, rest, each)))))
        world.memo[key] = None
        return Spread(rest, each)
    if few is None:
        raise Unread
    made = tuple(world.new_variable(None, "angle") for _ in range(phrase.count or 1))
    world.memo[key] = (*few, *made)
    return made[0] if len(made) == 1 else Group(made)


@part("diagonal")
def diagonals(world: World, shape: ManySided, phrase: Description) -> Any:
    count = rational(Quantity(shape.count))
    if phrase.details.keys() & {"largest", "smallest"} and count is not None:
        steps = int(count) // 2 if phrase.take("largest") else 2
        phrase.take("smallest")
        chord = multiply(world, constant(2), trig(world, "sin", constant(f"180*{steps}/{count}")))
        return multiply(world, chord, radius(world, shape, phrase))
    phrase.take("interior")
    return Spread(Quantity(term("DiagonalCount", shape.count), "number"))


@part("vertex")
def vertices(world: World, shape: ManySided, phrase: Description) -> Spread:
    return Spread(Quantity(shape.count, "number"))


@part("number")
def how_many(world: World, spread: Spread, phrase: Description) -> Quantity:
    return spread.count


@part("length")
def length(world: World, spread: Spread, phrase: Description) -> Spread:
    return spread


@part("perimeter", "circumference")
def perimeter(world: World, shape: ManySided, phrase: Description) -> Quantity:
    side = Quantity(shape.side, "length") if ("equal sides", shape) in world.memo else _side(world, shape)
    return multiply(world, Quantity(shape.count), side)


@part("area")
def area(world: World, shape: ManySided, phrase: Description) -> Quantity:
    if ("apothem", shape) in world.memo:
        return divide(
            world, multiply(world, perimeter(world, shape, phrase), world.memo["apothem", shape]), constant(2)
        )
    return Quantity(term("RegularArea", shape.count, _side(world, shape)), "area")


def _measures(world: World, shape: ManySided | Polygon) -> tuple[Quantity, Quantity]:
    """Half of a regular polygon's side, and half of its central angle."""
    if isinstance(shape, ManySided):
        count, side = Quantity(shape.count), _side(world, shape)
    elif "regular" in kinds_of(world, shape):
        count, side = constant(len(shape.corners)), Quantity(term("LengthOfLine", shape.sides[0]), "length")
    else:
        raise Unread
    return divide(world, side, constant(2)), divide(world, constant(180), count)


@part("apothem", "inradius")
def apothem(world: World, shape: ManySided | Polygon, phrase: Description) -> Quantity:
    half_side, half_angle = _measures(world, shape)
    has_side = isinstance(shape, ManySided) and any(fact.args[0] == shape.side for fact in world.facts("Equal"))
    if has_side and not world.is_asking:  # books give both, one of them rounded, and multiply them
        return world.memo.setdefault(("apothem", shape), world.new_variable("the apothem", "length", prefer="a"))  # type: ignore[no-any-return]
    return divide(world, half_side, trig(world, "tan", half_angle))


@meaning("across_flats")
def across_flats(world: World, given: Whole) -> Quantity:
    """The distance between opposite sides of a regular polygon."""
    shapes = [given] if given else world.known(ManySided | Polygon)
    if len(shapes) != 1 or not isinstance(shape := shapes[0], ManySided | Polygon):
        raise Unread
    count = rational(Quantity(shape.count)) if isinstance(shape, ManySided) else len(shape.corners)
    if count is None or count % 2:
        raise Unread
    return multiply(world, constant(2), apothem(world, shape, Description("apothem")))


@part("circumradius")
def radius(world: World, shape: ManySided | Polygon, phrase: Description) -> Quantity:
    half_side, half_angle = _measures(world, shape)
    return divide(world, half_side, trig(world, "sin", half_angle))


@part("radius")
def own_radius(world: World, shape: ManySided, phrase: Description) -> Quantity:
    return radius(world, shape, phrase)
