"""So much for each metre or square metre, how many tiles or posts are needed, and scale drawings."""

from dataclasses import replace
from typing import Any

from fgeo_parser.cdl.values import dimension, factor
from fgeo_parser.text.grammar.meanings.arithmetic import constant, divide, measured, multiply
from fgeo_parser.text.grammar.meanings.changes import Enlarged, measure, record, the_shape
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Quantity, Ratio, Thing
from fgeo_parser.text.grammar.world import World
from fgeo_parser.text.tokens import Token


def _counted(what: Token | str) -> str:
    return (what.unit or what.text) if isinstance(what, Token) else what


@meaning("rate")
def rate(world: World, amount: Quantity, what: Token | str, per: Quantity) -> None:
    """So many of `what`, which is a unit or a word such as "dollars", for each `per` of length or area."""
    if per.dimension not in ("length", "area") or amount.dimension not in (None, "number"):
        raise Unread
    rates = world.memo.get("rates", {})
    if _counted(what) in rates:
        raise Unread
    world.memo["rates"] = {**rates, _counted(what): (amount, per)}


@meaning("one")
def one(world: World, unit: Token) -> Quantity:
    """The square metre of "per square metre"."""
    return measured(world, constant(1), unit)


@meaning("at_the_rate")
def at_the_rate(world: World, what: Token | str, shape: Whole) -> Quantity:
    """How many of `what` all of the shape takes: all its area, or all the way round."""
    wanted = _counted(what)
    for name, (amount, per) in world.memo.get("rates", {}).items():
        is_convertible = (
            isinstance(what, Token) and what.unit and name in ("kg", "g", "t") and dimension(wanted) == "mass"
        )
        if name == wanted or is_convertible:
            if per.dimension == "length" and "wire" in world.memo:
                extent = world.memo["wire"].length
            else:
                shape = shape or world.memo.get("border") or _only_shape(world)
                extent = measure(world, "area" if per.dimension == "area" else "perimeter", shape)
            total = multiply(world, divide(world, extent, per), amount)
            total = multiply(world, world.memo["copies"], total) if "copies" in world.memo else total
            total = multiply(world, total, constant(factor(name, wanted))) if name != wanted else total
            return Quantity(total.term, "number")
    raise Unread


def _only_shape(world: World) -> Any:
    if "remainder" in world.memo:  # the rate may be for the piece or for the rest
        raise Unread
    return the_shape(world)


@meaning("tiles")
def tiles(world: World, tile: Thing, floor: Thing) -> Quantity:
    """How many cover it, when tiles may be cut."""
    if tile == floor:
        raise Unread
    return divide(world, measure(world, "area", floor), measure(world, "area", tile))


@meaning("map_scale")
def map_scale(world: World, scale: Ratio) -> None:
    """On the map, and on the ground."""
    world.memo["map scale"] = world.convert(scale, Quantity)


@meaning("to_scale")
def to_scale(world: World, shape: Whole, wanted: str) -> Any:
    """The shape that the story measured, as it is on the "map" or on the "ground"."""
    if "map scale" not in world.memo:
        raise Unread
    scale = world.memo["map scale"]
    shape = world.do("original", shape)
    is_unmeasured = not world.facts("Equal") and not world.is_asking
    if world.memo.get("measured on") == wanted or is_unmeasured:
        world.memo["measured on"] = wanted
        return world.remember(shape)
    times = scale if wanted == "map" else replace(divide(world, constant(1), scale), dimension=None)
    return record(world, shape, Enlarged(shape, times))


@meaning("on_the_map")
def on_the_map(world: World, distance: Quantity) -> None:
    if "map scale" not in world.memo or world.memo.setdefault("on the map", distance) != distance:
        raise Unread


@meaning("on_the_ground")
def on_the_ground(world: World) -> Quantity:
    return divide(world, world.do("recalled", "on the map"), world.memo["map scale"])
