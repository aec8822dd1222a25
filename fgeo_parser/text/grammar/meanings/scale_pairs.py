"""Two similar figures of no stated kind, of which only the measures can be spoken of."""

from dataclasses import dataclass

from fgeo_parser.text.grammar.meanings.arithmetic import constant, multiply, power
from fgeo_parser.text.grammar.pools import bundle
from fgeo_parser.text.grammar.registry import Unread, meaning, part
from fgeo_parser.text.grammar.things import Description, Pool, Quantity, Thing
from fgeo_parser.text.grammar.world import World


@dataclass(frozen=True)
class Scaled(Thing):
    """Its lengths are `times` those of the first of the pair."""

    times: Quantity


def _positive(world: World, words: str | None) -> Quantity:
    world.declare("Less", 0, variable := world.new_variable(words, prefer="k"))
    return variable


@meaning("similar_pair")
def similar_pair(world: World, noun: str) -> Pool:
    if world.drawing or world.known(Thing):
        raise Unread
    factors = constant(1), _positive(world, "the scale factor")
    return bundle(world, [world.remember(Scaled(each), (noun,)) for each in factors])


@part("area", "perimeter", "side", "length", "width", "height")
def measure(world: World, shape: Scaled, phrase: Description) -> Quantity:
    """A side is one of the pair that correspond."""
    phrase.take("corresponding")
    if ("measure of the pair", phrase.noun) not in world.memo:
        world.memo["measure of the pair", phrase.noun] = _positive(world, None)
    is_area = phrase.noun == "area"
    times = power(world, shape.times, constant(2)) if is_area else shape.times
    amount = multiply(world, times, world.memo["measure of the pair", phrase.noun])
    return Quantity(amount.term, "area" if is_area else "length")
