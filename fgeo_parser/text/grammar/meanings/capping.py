"""A square or a rectangle with a semicircle on one side, as an arched window has."""

from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, divide, multiply, pi, subtract
from fgeo_parser.text.grammar.meanings.changes import kind_of, measure
from fgeo_parser.text.grammar.registry import Unread, meaning
from fgeo_parser.text.grammar.things import Body, Patch, Polygon
from fgeo_parser.text.grammar.world import World


@meaning("capped")
def capped(world: World, whole: Any, box: Polygon, side: str | None) -> Patch:
    """`side` is the length or the width, which only a square need not say."""
    kind = kind_of(world, box)
    if world.drawing or kind not in ("square", "rectangle") or (kind == "rectangle" and side is None):
        raise Unread
    across = measure(world, side or "length", box)
    arc = divide(world, multiply(world, pi(world), across), constant(2))
    area = add(world, measure(world, "area", box), divide(world, multiply(world, arc, across), constant(4)))
    made = Patch(area.term, add(world, subtract(world, measure(world, "perimeter", box), across), arc).term)
    if whole.noun != "figure":
        world.memo["shape", world.convert(whole, Body)] = made
    world.referents = [each for each in world.referents if each.thing != box]  # "its area" is now the whole's
    return world.remember(made, whole.words)
