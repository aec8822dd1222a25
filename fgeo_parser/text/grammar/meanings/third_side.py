"""The lengths that a triangle's third side can be."""

from fractions import Fraction
from math import ceil, floor
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import constant, rational
from fgeo_parser.text.grammar.pools import stated_value
from fgeo_parser.text.grammar.registry import Unread, meaning
from fgeo_parser.text.grammar.things import Group, Line, Polygon, Quantity
from fgeo_parser.text.grammar.world import World


def _other_two(world: World, named: Line | None) -> list[Fraction]:
    """Nothing but two sides may be known of it."""
    shapes = world.known(Polygon)
    facts = sorted(each.term.name for each in world.statements)
    if world.drawing or world.has_unread or len(shapes) != 1 or facts != ["Equal", "Equal", "Polygon"]:
        raise Unread
    values = [stated_value(world, Line(side)) for side in shapes[0].sides]
    given = [length for value in values if value is not None and (length := rational(Quantity(value)))]
    if len(values) != 3 or len(given) != 2:
        raise Unread
    if named is not None and set(named.ends) != set(shapes[0].sides[values.index(None)]):
        raise Unread
    return given


@meaning("which_third_side")
def which_third_side(world: World, is_denied: str | None, named: Line | None) -> None:
    """Asks which choice it can be."""
    world.memo["two sides"] = tuple(constant(str(length)) for length in _other_two(world, named))
    world.do("which_sides", "triangle", is_denied)


@meaning("third_side_choice")
def third_side_choice(world: World, length: Quantity) -> Any:
    return world.do("three_sides", Group((*world.do("recalled", "two sides"), length)))


@meaning("whole_third_side")
def whole_third_side(world: World, which: str, named: Line | None) -> Quantity:
    """`which` is least, greatest or count."""
    world.wait()
    given = _other_two(world, named)
    least, greatest = floor(abs(given[0] - given[1])) + 1, ceil(sum(given)) - 1
    if least > greatest:
        raise Unread
    if which == "count":
        return constant(greatest - least + 1, "number")
    return constant(least if which == "least" else greatest, "length")
