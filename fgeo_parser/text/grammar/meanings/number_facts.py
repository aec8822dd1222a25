"""What is said of a length as a number, and choices that are tested one by one."""

from itertools import pairwise
from typing import Any

from fgeo_parser.cdl.draft import Question
from fgeo_parser.cdl.terms import Term
from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, divide, power, quantities
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.registry import Unevaluated, Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Group, Letter, Pool, Quantity
from fgeo_parser.text.grammar.world import Asked, World, term


@meaning("parity")
def parity(world: World, amount: Quantity, remainder: Quantity) -> None:
    world.state("Integer", divide(world, add(world, amount, remainder), constant(2)))


@meaning("consecutive")
def consecutive(world: World, group: Group, step: Quantity, remainder: Quantity | None) -> None:
    amounts = quantities(world, world.do("ordered", group) if isinstance(group, Pool) else group)
    for smaller, larger in pairwise(amounts):
        world.state("Equal", larger, add(world, smaller, step))
    if remainder is None:
        world.state("Integer", amounts[0])
    else:
        parity(world, amounts[0], remainder)


@meaning("roots")
def roots(world: World, subject: Whole, equation: Unevaluated) -> None:
    """Each one satisfies the equation in x. Two of them are its two different roots."""
    amounts = quantities(world, subject)
    if len(amounts) > 2 or ("letter", "x") in world.memo or ("variable", "x") in world.memo:
        raise Unread
    for amount in amounts:
        world.memo["letter", "x"] = Quantity(amount.term)
        world.evaluate(equation)
    del world.memo["letter", "x"]
    if len(amounts) == 2:
        world.state("Not", term("Equal", *amounts))


@meaning("mean_proportional")
def mean_proportional(world: World, pair: Group) -> Any:
    if len(pair.members) != 2:
        raise Unread
    return world.do("root", world.do("product", pair))


@meaning("plain_length")
def plain_length(world: World, name: Letter) -> Quantity:
    """ "Segment a" that is part of no figure."""
    if world.drawing or world.memo["runs"]:
        raise Unread
    world.memo["plain letters"] = True
    return world.convert(name, Quantity)


@meaning("which_sides")
def which_sides(world: World, kind: str, is_denied: str | None) -> None:
    """Asks which choice can be the sides of a "triangle", or of a "right", "acute" or "obtuse" one."""
    world.memo["sides wanted"] = kind, is_denied
    world.asked.append(Asked(Question(None, span=world.span, part=world.part)))


def _longest_and_all(world: World, sizes: list[Quantity]) -> tuple[Term, Quantity]:
    """Twice the largest, and their sum."""
    return term("Mul", 2, term("Max", *sizes)), world.do("sum", Group(tuple(sizes)))


@meaning("three_sides")
def three_sides(world: World, listed: Whole) -> tuple[Term, None]:
    """A choice, as the claim that it is what was asked for."""
    if "sides wanted" not in world.memo or len(members(listed)) != 3:
        raise Unread
    (kind, is_denied), sides = world.memo["sides wanted"], [Quantity(each.term) for each in quantities(world, listed)]
    longest, total = _longest_and_all(world, sides)
    square, squares = _longest_and_all(world, [power(world, side, constant(2)) for side in sides])
    claim = {
        "right": term("Equal", square, squares),
        "acute": term("Less", square, squares),
        "obtuse": term("Both", term("Less", squares, square), term("Less", longest, total)),
    }.get(kind, term("Less", longest, total))
    claim = term("Not", claim) if is_denied else claim
    return world.checked(claim if claim.name == "Equal" else term("Relation", claim)), None
