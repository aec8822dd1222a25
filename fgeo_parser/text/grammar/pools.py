"""Which of a shape's like parts a phrase means: "one leg", "two angles", "the other side", "the longest diagonal".

A shape that we lettered has symmetries: ways to letter it anew that leave all that was said of it true. Where they
make every choice the same, one is taken without loss of generality. Otherwise each choice is a case of its own.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from typing import Any

from fgeo_parser.cdl.terms import Expression, Term
from fgeo_parser.text.grammar.registry import Unread
from fgeo_parser.text.grammar.things import Angle, Description, Group, Line, Pool, Quantity
from fgeo_parser.text.grammar.world import World, term

MAX_MEMBERS = 12
_MAX_SYMMETRIC_MEMBERS = 5
_MAX_ARRANGED = 4
_PICKS = ("used", "symmetries", "rank", "ranked", "extreme")
_RANKS = ("first", "second", "third", "fourth", "fifth", "sixth")


def set_symmetries(world: World, whole: Hashable, symmetries: Iterable[Sequence[int]]) -> None:
    world.memo["symmetries", whole] = tuple(map(tuple, symmetries))


def symmetries(world: World, whole: Hashable) -> tuple[tuple[int, ...], ...]:
    found: tuple[tuple[int, ...], ...] = world.memo.get(("symmetries", whole), ())
    return found


def picks(world: World) -> dict[Any, Any]:
    """All that the world remembers of which members were spoken of."""
    return {key: value for key, value in world.memo.items() if isinstance(key, tuple) and key[0] in _PICKS}


def return_to_picks(world: World, earlier: dict[Any, Any]) -> None:
    """What one part of a problem says of "one side" does not bind the next part."""
    for key in picks(world):
        if key[0] != "symmetries":
            del world.memo[key]
    world.memo |= earlier


def bundle(world: World, members: Sequence[Any], are_alike: bool = True) -> Pool:
    """Things that came in together, as "two circles" do."""
    whole = tuple(members)
    if are_alike and len(members) <= _MAX_SYMMETRIC_MEMBERS:
        set_symmetries(world, whole, permutations(range(len(members))))
    pool = Pool(whole, whole, tuple(frozenset([index]) for index in range(len(members))))
    world.memo["they"] = world.memo["bundle"] = pool
    return pool


def narrowed(pool: Pool, indices: Iterable[int]) -> Pool:
    kept = list(indices)
    members, sites = tuple(pool.members[i] for i in kept), tuple(pool.sites[i] for i in kept)
    return replace(pool, members=members, sites=sites, total=None)


def unused(world: World, pool: Pool) -> Pool:
    """The members that have not been spoken of, and have no value."""
    used = world.memo.get(("used", pool.whole), frozenset())
    free = (i for i, site in enumerate(pool.sites) if site not in used and stated_value(world, pool.members[i]) is None)
    return narrowed(pool, free)


def stated_value(world: World, thing: Any) -> Expression | None:
    """The number that the text or the picture gives for a side or an angle."""
    if not isinstance(thing, Line | Angle):
        return None
    run = world.real(thing.ends if isinstance(thing, Line) else thing.points)
    for fact in world.facts("Equal"):
        measure, value = fact.args
        is_it = isinstance(measure, Term) and measure.name in ("LengthOfLine", "Angle")
        if is_it and measure.args[0] in (run, run[::-1]) and isinstance(value, Expression) and not value.variables:  # type: ignore[union-attr]
            return value
    arms = {frozenset(run[:2]), frozenset(run[1:])}
    is_right = len(run) == 3 and any(set(map(frozenset, fact.runs)) == arms for fact in world.facts("Perpendicular"))
    is_right |= any(fact.runs[0] in (run, run[::-1]) for fact in world.facts("RightTriangle"))
    return Expression("90") if is_right else None


def pick(world: World, pool: Pool, count: int, in_order: bool = False, may_branch: bool = True) -> Pool:
    """So many members: ones not spoken of yet, if there are enough."""
    if count > len(pool.members):
        raise Unread
    if count < len(pool.members) and len((fresh := unused(world, pool)).members) >= count:
        pool = fresh
    options = _distinct(world, pool, count, in_order)
    if len(options) > 1 and not may_branch:
        raise Unread
    taken = narrowed(pool, options[world.choose(len(options))])
    pin(world, taken, in_order)
    return taken


def listed(world: World, pool: Pool, count: int) -> Group:
    """So many members, in the order of a list of values. "The second" is then the second of a full list."""
    taken = pick(world, pool, count, in_order=True).members
    for index, member in enumerate(taken if count == len(pool.members) else ()):
        world.memo.setdefault(("rank", pool.members, index), member)
    return Group(taken)


def unmentioned(world: World, pool: Pool) -> Pool:
    """The one member that no equation holds, if there is one, and else all of them."""
    said = {run for fact in world.facts("Equal") for inner in fact.walk() for run in inner.runs}
    runs = (getattr(each, "ends", None) or getattr(each, "points", "") for each in pool.members)
    free = [index for index, run in enumerate(runs) if not {run, run[::-1]} & said]
    return narrowed(pool, free) if len(free) == 1 else pool


def which_extreme(world: World, thing: Any) -> Any:
    """The side or angle itself, where "the longest" gave only its size. Each that may be is a case."""
    extreme = getattr(thing, "term", None)
    if not isinstance(extreme, Term) or extreme.name not in ("Max", "Min"):
        return thing
    options = [each for each in extreme.args if isinstance(each, Term) and each.name in ("LengthOfLine", "Angle")]
    if len(options) != len(extreme.args):
        return thing
    things = [(Angle if each.name == "Angle" else Line)(each.runs[0]) for each in options]
    values = [str(stated_value(world, each)) for each in things]
    if all(value.replace(".", "", 1).isdigit() for value in values):
        return things[values.index((max if extreme.name == "Max" else min)(values, key=float))]
    taken = options[index := world.choose(len(options))]
    for other in options[:index] + options[index + 1 :]:
        world.declare("LessOrEqual", *(other, taken)[:: 1 if extreme.name == "Max" else -1])
    return things[index]


def pin(world: World, pool: Pool, in_order: bool = False) -> None:
    """Notes that something is being said of just these members."""
    key = "used", pool.whole
    world.memo[key] = world.memo.get(key, frozenset()) | set(pool.sites)
    still = _image(pool.sites, None, in_order)
    kept = (each for each in symmetries(world, pool.whole) if _image(pool.sites, each, in_order) == still)
    set_symmetries(world, pool.whole, kept)


def _distinct(world: World, pool: Pool, count: int, in_order: bool) -> list[tuple[int, ...]]:
    """The choices that differ by more than a symmetry."""
    indices = tuple(range(len(pool.members)))
    is_listed = isinstance(pool.whole, tuple) and count == len(indices)
    if pool.are_equal or is_listed or (in_order and count > _MAX_ARRANGED):
        return [indices[:count]]
    if in_order and count == len(indices) > 3:  # a polygon's sides or angles are listed in turn
        options: Iterable[tuple[int, ...]] = [indices[start:] + indices[:start] for start in indices]
    else:
        options = permutations(indices, count) if in_order else combinations(indices, count)
    by_shape: dict[Any, tuple[int, ...]] = {}
    for option in options:
        sites = [pool.sites[index] for index in option]
        shape = min(_image(sites, each, in_order) for each in (None, *symmetries(world, pool.whole)))
        by_shape.setdefault(shape, option)
    return list(by_shape.values())


def _image(sites: Sequence[frozenset[int]], symmetry: Sequence[int] | None, in_order: bool) -> tuple[Any, ...]:
    moved = [tuple(sorted(symmetry[corner] if symmetry else corner for corner in site)) for site in sites]
    return tuple(moved if in_order else sorted(moved))


def select(world: World, pool: Pool, description: Description) -> Any:
    """The members that the description's article, number and adjectives mean."""
    everyone = pool
    has_ends = len(pool.members) == 3 and all(("ranked", pool.members, end) in world.memo for end in (True, False))
    if has_ends and not description.is_plural and description.take("other", "missing", "third"):
        return _middle(world, pool)
    if description.take("other", "missing"):
        pool = unused(world, pool)
        is_several = description.is_plural or description.article in ("a", "each") or pool.are_equal
        pool = pool if is_several else unmentioned(world, pool)
        if not pool.members or (len(pool.members) > 1 and not is_several and not description.details):
            raise Unread
        if description.article == "the" and description.count not in (None, len(pool.members)):
            raise Unread
    world.memo["they"] = world.memo["all of them"] = everyone
    if description.take("middle"):
        return _middle(world, pool)
    for index, rank in enumerate(_RANKS):
        if description.take(rank):
            return _ranked(world, pool, index)
    for extreme in ("largest", "smallest"):
        if description.take(extreme):
            is_two_of_three = description.is_plural and len(pool.members) == 3 and not pool.are_equal
            return _extreme(world, pool, extreme == "largest", description.count or 1 + is_two_of_three)
    if description.article == "each":
        if pool.are_equal and len(pool.members) == 2 and not world.is_asking:  # "the third angle" is neither
            pin(world, pool)
        return pool.members[0] if pool.are_equal else Group(pool.members)
    if description.count not in (None, 1):
        is_all = description.count == len(pool.members) or (pool.are_equal and description.article == "the")
        world.memo["they"] = pool = pool if is_all else pick(world, pool, description.count or 0)
        return pool
    if description.is_plural and description.count is None:
        return pool
    return pick(world, pool, 1, may_branch=description.article == "a" or description.count == 1).members[0]


def _middle(world: World, pool: Pool) -> Any:
    """The second in size of three."""
    if len(pool.members) != 3:
        raise Unread
    ends = [world.memo.get(("extreme", pool.members, is_largest, 1)) for is_largest in (True, False)]
    if None not in ends:
        return next(member for member in pool.members if member not in ends)
    sizes = [world.do("size", member) for member in pool.members]
    extremes = term("Add", term("Max", *sizes), term("Min", *sizes))
    return Quantity(term("Sub", term("Add", *sizes), extremes), sizes[0].dimension)


def _ranked(world: World, pool: Pool, index: int) -> Any:
    """ "The third side" is the one that is left, if two are spoken of."""
    free = unused(world, pool)
    key = "rank", pool.members, index
    if key not in world.memo:
        if index >= len(pool.members):
            raise Unread
        if isinstance(pool.whole, tuple):
            world.memo[key] = pick(world, narrowed(pool, [index]), 1).members[0]
        elif index == len(pool.members) - 1 and len(free.members) != 1 and not pool.are_equal and world.is_asking:
            if len((free := unmentioned(world, free)).members) != 1:
                raise Unread
            world.memo[key] = free.members[0]
        else:
            world.memo[key] = pick(world, pool, 1).members[0]
    return world.memo[key]


def _extreme(world: World, pool: Pool, is_largest: bool, count: int) -> Any:
    key = "extreme", pool.members, is_largest, count
    if count == 1 and not world.is_asking:
        world.memo["ranked", pool.members, is_largest] = True
    if key in world.memo:
        return world.memo[key]
    if pool.are_equal or len(pool.members) == 1:
        return pool.members[0]
    sizes = {member: world.do("size", member) for member in pool.members}
    are_measures = all(isinstance(member, Line | Angle | Quantity) for member in pool.members)
    fresh = unused(world, pool)
    # A given about the largest of four or more is a case of its own, so that "the others" can follow it.
    may_branch = not world.is_asking and len(pool.members) > 3 and not world.drawing and symmetries(world, pool.whole)
    is_open = len(_distinct(world, pool, 1, False)) > 1 and not may_branch
    if are_measures and count == 1 and (is_open or not fresh.members):
        first = sizes[pool.members[0]]
        return Quantity(term("Max" if is_largest else "Min", *sizes.values()), first.dimension)
    others = [world.memo.get(("extreme", pool.members, not is_largest, 1))]
    options = [each for each in _distinct(world, pool, count, False) if pool.members[each[0]] not in others]
    taken = narrowed(pool, options[world.choose(len(options))])
    pin(world, taken)
    rest = [member for member in pool.members if member not in taken.members]
    for member in taken.members:
        for other in rest:
            world.declare("LessOrEqual", *(sizes[other], sizes[member])[:: 1 if is_largest else -1])
    world.memo[key] = taken.members[0] if count == 1 else taken
    if len(rest) == 1:
        world.memo["extreme", pool.members, not is_largest, 1] = rest[0]
    return world.memo[key]
