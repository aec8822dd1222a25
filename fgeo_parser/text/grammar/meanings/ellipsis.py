"""What Chinese leaves unsaid: whose part is meant, and whether a noun is plural."""

from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.phrases import changed, link, members
from fgeo_parser.text.grammar.registry import TABLE, Unread, meaning
from fgeo_parser.text.grammar.things import (
    Body,
    Circle,
    Description,
    Group,
    Polygon,
    Quantity,
    Sector,
    Thing,
)
from fgeo_parser.text.grammar.world import World
from fgeo_parser.text.tokens import Token


def shapes_known(world: World) -> list[Any]:
    return [each for each in world.known(Thing) if not isinstance(each, Body | Quantity)]


def copied(value: Any) -> Any:
    """A description remembers what it was found to be, which a trial must not leave behind."""
    if type(value) is Group:
        return Group(tuple(map(copied, value.members)))
    if not isinstance(value, Description):
        return value
    return replace(value, details={key: copied(each) for key, each in value.details.items()})


def _has(world: World, owner: Any, phrase: Description) -> bool:
    saved = world.save()
    trial = replace(copied(phrase), remarks=())
    found = world.attempt(lambda: [world.call("part", phrase.noun, owner, trial)])
    world.restore(saved)
    return found is not None


@meaning("owned_by")
def owned_by(world: World, owner: Any, phrase: Any) -> Any:
    """The owner is looked up at once, since the rest of the clause may leave it unsaid."""
    is_pooled = isinstance(owner, Description) and ("part", owner.noun) in TABLE and ("kind", owner.noun) not in TABLE
    if not is_pooled:
        with world.within(owner=None):
            owner = world.resolve(owner)
        if not isinstance(owner, Group | Quantity) and owner in world.known(Thing):
            world.remember(owner)
    return link(world, "of", phrase, owner)


@meaning("unowned")
def unowned(world: World, phrase: Any) -> Any:
    """A part with no owner belongs to the shape last spoken of."""
    topic = world.shaped(world.memo.get("topic"))

    def owned(each: Description) -> Description:
        is_open = "of" not in each.details and each.label is None
        if is_open and (each.noun == "shadow" or not isinstance(topic, Body)) and _has(world, topic, each):
            each.details["of"] = topic
        if each.noun == "chord" and each.count is None:
            each.article = each.article or "the"
        return each

    if world.owner is not None or topic is None:
        return phrase
    return changed(phrase, owned)


@meaning("several")
def several(world: World, phrase: Any) -> Any:
    """The subject of "respectively" or "the sum of": one noun is plural, or else it is each shape's."""
    if type(phrase) is Group:
        return _shared_noun(world, phrase)
    if not isinstance(phrase, Description) or phrase.thing is not None or phrase.label is not None:
        return phrase
    owner = phrase.details.get("of")
    if isinstance(owner, Description):
        return replace(phrase, details={**phrase.details, "of": several(world, owner)})
    return phrase if isinstance(owner, Group) or phrase.count == 1 else replace(phrase, is_plural=True)


def _shared_noun(world: World, listed: Group) -> Group:
    """In "the square and the circle's areas", the square's area too."""
    *others, last = listed.members
    if not isinstance(last, Description) or "of" not in last.details or last.thing is not None:
        return listed
    if not isinstance(last.details["of"], Polygon | Circle | Sector):
        return listed

    def owning(each: Any) -> Any:
        is_part = isinstance(each, Description) and ("of" in each.details or ("kind", each.noun) not in TABLE)
        if is_part or not isinstance(thing := world.resolve(each), Polygon | Circle | Sector):
            return each
        world.memo["pair"] = Group((thing, last.details["of"]))
        return replace(last, details={**last.details, "of": thing})

    return Group((*map(owning, others), last))


@meaning("both")
def both(world: World) -> Any:
    """ "They", and the owners in "the bases are equal too"."""
    together, shapes = world.memo.get("pair"), shapes_known(world)
    if together is None and len(shapes) != 2:
        return world.do("they")
    return together or Group(tuple(shapes))


@meaning("pair")
def pair(world: World, things: Any) -> Any:
    """Shapes that are named together are what a later "they" means."""
    is_shape = (isinstance(each, Description) and ("kind", each.noun) in TABLE for each in members(things))
    if isinstance(things, Group) and all(is_shape):
        world.memo["pair"] = world.resolve(things)
    return things


@meaning("only_scenery")
def scenery(world: World) -> None:
    """Words that say nothing of geometry, between two punctuation marks."""
    if not world.stands_alone:
        raise Unread


@meaning("counted")
def counted(world: World, things: Any, count: Token) -> Any:
    if str(len(members(things))) != count.value:
        raise Unread
    return things


@meaning("several_of")
def several_of(world: World, count: Token, phrase: Any) -> Any:
    return refuse() if count.value == "1" else world.do("count", count, phrase)


def refuse() -> Any:
    raise Unread


@meaning("alike")
def alike(world: World, pair: Group, nouns: Any) -> None:
    if len(pair.members) != 2 or not set(pair.members) <= set(shapes_known(world)):
        raise Unread
    world.do("alike_in", *pair.members, nouns)


@meaning("mention_if")
def mention_if(world: World, phrase: Any) -> None:
    world.resolve(phrase)


@meaning("all_then")
def all_then(world: World, first: Any, second: Any, last: Any) -> Any:
    return last


@meaning("only_effect")
def only_effect(world: World, anything: Any) -> None:
    """What it states or requires is wanted, and its value is not."""


@meaning("points_if")
def points_if(world: World, token: Token | None) -> Any:
    return token and world.do("points", token)


@meaning("every")
def every(world: World, phrase: Any) -> Any:
    """The 一 of 每一个 does not pick one out."""
    return changed(phrase, lambda each: replace(each, article="each", count=None if each.count == 1 else each.count))


@meaning("each_has")
def each_has(world: World, owners: Group, parts: Any, value: Any) -> None:
    """Two shapes share two measures: "their bases and heights are all 4"."""
    if len(members(parts)) < 2 or not set(owners.members) <= set(shapes_known(world)):
        raise Unread
    for owner in owners.members:
        for each in members(parts):
            world.do("be", link(world, "of", each, owner), value)
