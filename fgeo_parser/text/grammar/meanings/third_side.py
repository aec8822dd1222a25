"""The whole numbers that a triangle's third side can be."""

from math import ceil, floor

from fgeo_parser.text.grammar.meanings.arithmetic import constant, rational
from fgeo_parser.text.grammar.pools import stated_value
from fgeo_parser.text.grammar.registry import Unread, meaning
from fgeo_parser.text.grammar.things import Line, Polygon, Quantity
from fgeo_parser.text.grammar.world import World


@meaning("whole_third_side")
def whole_third_side(world: World, which: str, named: Line | None) -> Quantity:
    """`which` is least, greatest or count. Nothing but two sides may be known of it."""
    world.wait()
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
    least, greatest = floor(abs(given[0] - given[1])) + 1, ceil(sum(given)) - 1
    if least > greatest:
        raise Unread
    if which == "count":
        return constant(greatest - least + 1, "number")
    return constant(least if which == "least" else greatest, "length")
