"""Equations, inequalities and ratios."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from fgeo_parser.cdl.terms import Expression
from fgeo_parser.text.grammar.meanings.arithmetic import (
    common_dimension,
    divide,
    in_degrees,
    is_constant,
    multiply,
    rational,
)
from fgeo_parser.text.grammar.pools import listed, pick, pin
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning, quality
from fgeo_parser.text.grammar.things import (
    Angle,
    Arc,
    Description,
    Group,
    Letter,
    Line,
    Point,
    Polygon,
    Pool,
    Quantity,
    Ratio,
    Thing,
)
from fgeo_parser.text.grammar.world import World


@meaning("ordered")
def ordered(world: World, pool: Pool) -> Group:
    return Group(pick(world, pool, len(pool.members), in_order=True).members)


@meaning("equal")
def equal(world: World, left: Whole, right: Whole) -> Any:
    """It gives the right side, so that equations can be chained."""
    if isinstance(left, Pool) and isinstance(right, Group):
        left = listed(world, left, len(right.members))
    elif isinstance(left, Pool) and isinstance(right, Ratio):
        left = world.do("ratio", listed(world, left, len(right.parts)))
    elif isinstance(left, Pool):
        left = world.attempt(lambda: _legs(world, left)) or left
        if left.are_equal and len(left.members) == 2:  # so that "the remaining side" is neither leg
            pin(world, left)
        left = pick(world, left, 1 if left.are_equal else len(left.members))
    elif isinstance(right, Group) and not isinstance(left, Group):
        if not (isinstance(right, Pool) and right.are_equal):
            raise Unread
        right = right.members[0]
    world.do("same", left, right)
    return right


def _legs(world: World, sides: Pool) -> Any:
    """An isosceles shape "with sides of 5" has legs of 5."""
    is_isosceles = "isosceles" in world.memo.get(("kinds", sides.whole), ())
    if not is_isosceles or sides.total is None or sides.total.dimension != "length":
        raise Unread
    return world.resolve(Description("leg", {"of": sides.whole}, "the", is_plural=True))


@meaning("same")
def same(world: World, left: Thing, right: Thing) -> None:
    if isinstance(left, Ratio) and isinstance(right, Ratio) and len(left.parts) > 2:
        if len(left.parts) != len(right.parts):
            raise Unread
        for other, share in zip(left.parts[1:], right.parts[1:], strict=True):
            same(world, divide(world, left.parts[0], other), Ratio((right.parts[0], share)))
        return
    if isinstance(left, Point) and isinstance(right, Point) and world.is_invented(right.name):
        world.identify(right.name, left.name)  # A = (1, 2)
        return
    if isinstance(left, Point) and isinstance(right, Point) and world.is_invented(left.name):
        world.identify(left.name, right.name)
        return
    if isinstance(left, Letter | Point) and isinstance(right, Quantity):
        world.do("textbook_triangle", left)
    if isinstance(left, Letter) and isinstance(right, Quantity) and right.dimension != "angle":
        letter_the_sides(world, left)
    first, second = _alike(world, left, right)
    values = rational(first), rational(second)
    if is_constant(first) and is_constant(second) and world.claims is None:  # such as "1 foot = 12 inches"
        if None in values or values[0] != values[1]:
            raise Unread
        return
    if isinstance(first.term, Expression) and not isinstance(second.term, Expression):
        first, second = second, first
    if first.term == second.term:
        raise Unread
    for earlier in (each.term for each in world.statements if each.span == world.span and each.term.name == "Equal"):
        is_number = isinstance(earlier.args[1], Expression) and not earlier.args[1].variables
        if earlier.args[0] == first.term and is_number and is_constant(second) and earlier.args[1] != second.term:
            raise Unread  # one clause gives no measure two values
    world.state("Equal", first, second)


def letter_the_sides(world: World, letter: Letter) -> None:
    """In triangle ABC, a letter a that nothing else explains is the side opposite A."""
    triangles = [each for each in world.known(Polygon) if len(each.corners) == 3 and letter.text.upper() in each.key]
    in_picture = world.drawing.letters if world.drawing else set()

    def is_free(name: str) -> bool:
        return not {("variable", name), ("letter", name)} & world.memo.keys() and name not in in_picture

    if len(triangles) == 1 and is_free(letter.text) and not world.is_invented(triangles[0].corners):
        for corners in triangles[0].spellings:
            if is_free(corners[0].lower()):
                world.memo["letter", corners[0].lower()] = world.do("segment", corners[1:])


def _alike(world: World, left: Any, right: Any) -> tuple[Quantity, Quantity]:
    """Both as quantities. An arc that is compared with a length means its length."""
    if isinstance(left, Arc) and not isinstance(right, Arc) and world.convert(right, Quantity).dimension == "length":
        left = Description("length", {"of": left}, "the")
    first, second = world.convert(left, Quantity), world.convert(right, Quantity)
    if common_dimension(first, second) == "angle":
        return in_degrees(first), in_degrees(second)
    return first, second


@meaning("less")
def less(world: World, left: Thing, right: Thing) -> None:
    world.state("Less", *_alike(world, left, right))


@meaning("at_most")
def at_most(world: World, left: Thing, right: Thing) -> None:
    world.state("LessOrEqual", *_alike(world, left, right))


@meaning("compare")
def compare(world: World, left: Whole, sign: str, right: Whole) -> Any:
    """It gives the right side, as `equal` does."""
    if sign == "unequal":
        world.state("Not", world.claimed(lambda: equal(world, left, right)))
    elif sign in ("greater", "at_least"):
        world.do("less" if sign == "greater" else "at_most", right, left)
    else:
        world.do(sign, left, right)
    return right


@meaning("in_ratio")
def in_ratio(world: World, things: Group, shares: Whole) -> None:
    if isinstance(things, Pool) and isinstance(shares, Ratio):
        equal(world, things, shares)
    else:
        same(world, world.do("ratio", things), shares)


@meaning("likewise")
def likewise(world: World, thing: Line | Angle) -> None:
    """ "And so is BC": it equals what the clause before gave a value."""
    last = world.statements[-1].term if world.statements else None
    if last is None or last.name != "Equal" or not isinstance(last.args[1], Expression):
        raise Unread
    if getattr(last.args[0], "name", None) != ("LengthOfLine" if isinstance(thing, Line) else "Angle"):
        raise Unread
    same(world, thing, Quantity(last.args[1]))


@meaning("scaled")
def scaled(world: World, times: Quantity, thing: Thing) -> Quantity:
    """So many times a thing, or a share of it. That of a shape is a share of its area."""
    if times.dimension not in (None, "number", "percent"):
        raise Unread
    return multiply(world, times, world.do("size", thing))


@quality("equal")
def are_equal(world: World, group: Group) -> None:
    if not (isinstance(group, Pool) and group.are_equal and world.claims is None):
        world.do("mutually", "congruent", group)
    if isinstance(group, Pool) and isinstance(group.members[0], Angle) and world.claims is None:
        world.memo["angles", group.whole, "equal"] = replace(group, are_equal=True)


@quality("whole")
def is_whole(world: World, amount: Quantity) -> None:
    world.state("Integer", amount)


@quality("positive")
def is_positive(world: World, amount: Quantity) -> None:
    world.state("Less", 0, amount)


@meaning("textbook_triangle")
def textbook_triangle(world: World, name: Letter | Point) -> None:
    """With no triangle named, "a = 3, b = 4, C = 60°" are the sides and angles of one, as are α, β and γ."""
    letter = name.text if isinstance(name, Letter) else name.name
    used = world.taken_letters & set("abcABCαβγ" if world.memo["has side a"] else "bcABCαβγ")
    if letter not in "abcABCαβγ" or len(used) < 2 or not used & set("abc") or world.memo["runs"] or world.drawing:
        return
    things = world.known(Thing)
    if world.memo.keys() & {"plain letters", "coordinates"}:
        return
    if ("letter", "a") in world.memo or not all(
        isinstance(each, Polygon) and len(each.corners) == 3 for each in things
    ):
        return
    if not things:
        world.wait()
    shape = world.convert(Description("triangle", article="the"), Polygon)
    spelt = shape.corners
    if "right" in world.memo.get(("kinds", shape), ()):  # c is the hypotenuse
        spelt = spelt[2] + spelt[:2]
    for corners, side, capital, greek in zip(Polygon(spelt).spellings, "abc", "ABC", "αβγ", strict=True):
        world.memo["letter", side] = Line(corners[1:])
        angle = Angle(shape.angle_at(corners[0]))
        world.memo["letter", greek] = world.memo["angle", capital] = angle
        world.memo["capital", Point(capital)] = world.convert(angle, Quantity)
    world.memo["symmetries", shape] = ()


@meaning("faces")
def faces(world: World, first: Letter | Angle | Quantity, second: Letter | Angle | Quantity) -> None:
    """ "Side a is opposite angle A" only says what is taken for granted."""
    pair = [world.memo.get(("letter", each.text)) if isinstance(each, Letter) else each for each in (first, second)]
    side, angle = sorted(pair, key=lambda each: isinstance(each, Angle))
    if not isinstance(side, Line) or not isinstance(angle, Angle) or set(side.ends) != set(angle.points[::2]):
        raise Unread


@meaning("progression")
def progression(world: World, group: Group, step: Quantity | None) -> None:
    """Each is the last one plus the same step. Only of three does it not matter in what order they lie."""
    if isinstance(group, Pool) and len(group.members) > 3 and not world.memo.get(("symmetries", group.whole)):
        raise Unread
    amounts = (ordered(world, group) if isinstance(group, Pool) else group).members
    if step is None:
        world.declare("LessOrEqual", 0, step := world.new_variable("the common difference", prefer="d"))
    for smaller, larger in pairwise(amounts):
        equal(world, larger, world.do("add", smaller, step))
