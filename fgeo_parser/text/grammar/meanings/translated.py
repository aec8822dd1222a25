"""Checks that let a loosely worded phrase mean only one kind of thing."""

from typing import Any

from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Circle, Line, Point, Quantity
from fgeo_parser.text.grammar.world import World


def _only(kind: type, *names: str) -> None:
    @meaning(*names)
    def check(world: World, things: Whole) -> Any:
        if not all(isinstance(each, kind) for each in members(things)):
            raise Unread
        return things


_only(Point, "points_only")
_only(Line, "lines_only")
_only(Circle, "circles_only")


@meaning("all_the_same")
def all_the_same(world: World, first: Quantity, second: Quantity) -> Quantity:
    """Two names for one measure, as in "the distance PE from P to AB"."""
    if first.term != second.term:
        world.declare("Equal", first, second)
    return first
