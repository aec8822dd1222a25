"""Noun phrases, as they are built up word by word and then looked up."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fgeo_parser.cdl.values import unit_named
from fgeo_parser.text.grammar.pools import MAX_MEMBERS, bundle, select, unused
from fgeo_parser.text.grammar.registry import TABLE, Unevaluated, Unread, kind, meaning, part
from fgeo_parser.text.grammar.things import Angle, Body, Description, Group, Letter, Line, Pool, Quantity, Spread, Thing
from fgeo_parser.text.grammar.world import World
from fgeo_parser.text.tokens import Token

_ONE_EACH = ("midpoint", "bisector")  # a line or an angle has only one


def members(value: Any) -> tuple[Any, ...]:
    return value.members if isinstance(value, Group) else (value,)


def changed(value: Any, change: Callable[[Description], Description]) -> Any:
    """In "the length and width of it", the article and the owner go with both nouns."""
    if type(value) is Group:
        return Group(tuple(changed(member, change) for member in value.members))
    if not isinstance(value, Description) or value.thing is not None:
        raise Unread
    return change(replace(value, details=dict(value.details)))


@meaning("noun")
def noun(world: World, name: str) -> Description:
    return Description(name)


@meaning("plural")
def plural(world: World, phrase: Any) -> Any:
    return changed(phrase, lambda each: replace(each, is_plural=True))


@meaning("single")
def single(world: World, phrase: Any) -> Any:
    return changed(phrase, lambda each: replace(each, is_plural=False))


@meaning("article")
def article(world: World, word: Any, phrase: Any) -> Any:
    """`word` is a, the or each."""
    return changed(phrase, lambda each: replace(each, article=each.article or word))


@meaning("count")
def count(world: World, number: Token | str | None, phrase: Any) -> Any:
    if number is None:
        return phrase
    value = number.value if isinstance(number, Token) else number
    if any(unit_named(word) for word in getattr(phrase, "words", ())[:1]):  # "a 6 yard pole"
        raise Unread
    if not value or not value.isdigit() or not 0 < int(value) <= MAX_MEMBERS:
        raise Unread
    return changed(phrase, lambda each: replace(each, count=int(value), is_plural=int(value) > 1))


@meaning("trait")
def trait(world: World, adjective: str | None, phrase: Any) -> Any:
    return phrase if adjective is None else link(world, adjective, phrase, True)


@meaning("link")
def link(world: World, preposition: str, phrase: Any, other: Any) -> Any:
    def linked(description: Description) -> Description:
        if preposition in description.details:
            raise Unread
        description.details[preposition] = other
        return description

    return phrase if other is None else changed(phrase, linked)


@meaning("named")
def named(world: World, phrase: Any, label: Any) -> Any:
    if label is None:
        return phrase
    if not isinstance(phrase, Description) or phrase.label is not None:
        raise Unread
    return changed(phrase, lambda each: replace(each, label=label))


@meaning("set_in")
def set_in(world: World, shape: Any, phrase: Any) -> Any:
    """In "the bisector of ∠B in △ABC", the triangle only sets the scene."""
    world.resolve(shape)
    return phrase


@meaning("quoted")
def quoted(world: World, span: slice, phrase: Any) -> Any:
    if isinstance(phrase, Description) and phrase.thing is None:
        return replace(phrase, quote=world.text[span])
    return phrase


@meaning("and")
def both(world: World, first: Any, second: Any) -> Any:
    if first is None or second is None:
        return first or second
    listed = tuple(each for value in (first, second) for each in (value.members if type(value) is Group else [value]))
    if len(listed) > 2 * MAX_MEMBERS:
        raise Unread
    return Group(listed)


@meaning("which")
def which(world: World, phrase: Any, predicate: Unevaluated) -> Any:
    """A phrase with a remark that is taken for granted: "a circle whose radius is 5"."""

    def remark(thing: Any) -> None:
        with world.within(subject=thing, claims=None, is_asking=False):
            world.evaluate(predicate)

    if isinstance(phrase, Description) and phrase.thing is None:
        return replace(phrase, remarks=(*phrase.remarks, remark))
    remark(thing := world.resolve(phrase))
    return thing


@meaning("look_up")
def look_up(world: World, phrase: Description) -> None:
    working = replace(phrase, details=dict(phrase.details))
    if world.is_asking and phrase.label is None and phrase.noun != "thing":
        thing = _found(world, working)
    else:
        with world.within(is_asking=False, claims=None):
            thing = _found(world, working)
    with world.within(claims=None):
        finish(world, phrase, working, thing)


def finish(world: World, phrase: Description, working: Description, thing: Any) -> None:
    """States the adjectives and remarks that finding the thing did not use."""
    for detail, value in working.details.items():
        if value is not True:
            raise Unread
        world.call("quality", detail, thing)
    phrase.thing = thing
    for remark in phrase.remarks:
        remark(thing)
    if phrase.remarks and not isinstance(thing, Group) and thing in world.known(Thing):
        world.remember(thing)


def _found(world: World, phrase: Description) -> Any:
    if phrase.label is not None:
        return give_name(world, phrase, phrase.label)
    if world.is_asking and world.drawing and (questioned := world.do("questioned", phrase)):
        return questioned
    has_owner = "of" in phrase.details or world.owner is not None
    with world.within(claims=None):
        if ("part", phrase.noun) in TABLE and (has_owner or ("kind", phrase.noun) not in TABLE):
            thing = part_of(world, phrase)
        else:
            thing = (world.drawing and world.do("filled", phrase)) or world.call("kind", phrase.noun, phrase)
        if isinstance(thing, Pool) and _selects(phrase):
            thing = world.memo["last chosen", phrase.noun] = _selected(world, thing, phrase)
        return thing


def _selected(world: World, pool: Pool, phrase: Description) -> Any:
    """Where "the angle" could be any, it is the one that was "an angle" before."""
    is_bare, key = not phrase.details, ("any one", pool.members)
    if phrase.article == "the" and not phrase.is_plural and is_bare and key in world.memo:
        return world.attempt(lambda: select(world, pool, phrase)) or world.memo[key]
    thing = select(world, pool, phrase)
    if (phrase.article == "a" or phrase.count == 1) and is_bare:
        world.memo[key] = thing
    return thing


def _selects(phrase: Description) -> bool:
    """ "The lengths of two sides" are those two sides, and no choice among them."""
    return not phrase.take("_whole")


def give_name(world: World, phrase: Description, label: Any) -> Any:
    """What "chord AB" and "AB is a chord" share."""
    names = world.resolve(label)
    if phrase.count not in (None, len(members(names))):
        raise Unread
    phrase.take("other", *(["first", "second", "third", "fourth", "fifth"] if world.is_last_try else []))
    if isinstance(names, Letter):  # or a failed attempt would take back what its owner says, and keep the owner
        with world.within(owner=None):
            world.resolve(phrase.details.get("of"))
    if ("naming", phrase.noun) in TABLE:
        details = dict(phrase.details)
        if (thing := world.attempt(lambda: _named(world, phrase, names))) is not None:
            return thing
        phrase.details = details
    if not all(isinstance(name, Letter) for name in members(names)) or ("part", phrase.noun) not in TABLE:
        raise Unread
    thing = _found(world, replace(phrase, label=None, article="a", details=phrase.details))  # "the radius r"
    world.do("equal", thing, names)
    return names


def _named(world: World, phrase: Description, names: Any) -> Any:
    """In "D and E are the midpoints of AB and AC", each name has its own complement."""
    if not isinstance(names, Group):
        return world.call("naming", phrase.noun, names, phrase)
    world.memo["they"] = names
    details = {key: value if value is True else world.resolve(value) for key, value in phrase.details.items()}
    if phrase.noun in _ONE_EACH and isinstance(details.get("of"), Line | Angle):
        raise Unread
    things = []
    for index, name in enumerate(names.members):
        paired = {key for key, value in details.items() if len(members(value)) == len(names.members)}
        own = replace(phrase, details={k: members(v)[index] if k in paired else v for k, v in details.items()})
        things.append(world.call("naming", phrase.noun, name, own))
    phrase.details = own.details
    world.memo["they"] = group = Group(tuple(things))
    return group


@meaning("owned")
def part_of(world: World, phrase: Description) -> Any:
    given = phrase.take("of")
    with world.within(owner=None):
        owner = world.resolve(given) if given is not None else None
    if owner is None:
        return _part_of_someone(world, phrase)
    return _part(world, owner, phrase)


def _part(world: World, owner: Any, phrase: Description) -> Any:
    if world.is_asking and "change" in world.memo and world.memo.get("original in") != world.span:
        owner = world.do("as_now", owner)
    with world.within(owner=None):
        thing = world.call("part", phrase.noun, owner, phrase)
    if isinstance(owner, Group) and phrase.noun != "member" and isinstance(thing, Group):
        # "The sides of two squares" are one side of each.
        single = replace(phrase, is_plural=False, count=None, article="the")
        each = (select(world, one, single) if isinstance(one, Pool) else one for one in thing.members)
        thing = replace(thing, members=tuple(each))
        if not {"largest", "smallest", "other", "missing"} & phrase.details.keys():
            phrase.details["_whole"] = True
            if not isinstance(thing, Pool):
                del phrase.details["_whole"]
    elif owner in world.known(Thing):
        world.remember(owner)
    return thing


def _part_of_someone(world: World, phrase: Description) -> Any:
    """Where the text does not say whose part it is."""
    if world.owner is not None:
        return _part(world, world.resolve(world.owner), phrase)
    if phrase.noun == "member":
        return _part(world, _members_meant(world, phrase), phrase)

    def has_it(owner: Any) -> bool:
        saved, details = world.save(), dict(phrase.details)
        found = world.attempt(lambda: [_part(world, owner, phrase)])
        world.restore(saved)
        phrase.details = details
        return found is not None

    subject = world.subject.thing if isinstance(world.subject, Description) else world.subject
    things = world.known(Thing)
    if isinstance(subject, Thing) and world.shaped(subject) in things and has_it(world.shaped(subject)):
        return _part(world, world.shaped(subject), phrase)
    owners = [thing for thing in things if not isinstance(thing, Body | Quantity) and has_it(thing)]
    owners = owners or [thing for thing in things if isinstance(thing, Body) and has_it(thing)]
    if len(owners) > 1 and phrase.is_plural and isinstance(world.memo.get("they"), Pool):
        return _part(world, they(world), phrase)
    if world.memo.get("whole") in owners and phrase.noun in ("area", "perimeter"):
        owners = [world.memo["whole"]]
    if len(owners) > 1:
        owners = [owner for owner in owners if owner == world.shaped(world.memo.get("topic"))]
        if owners and world.memo.get("topic's sentence") != world.memo.get("sentence") and world.is_asking:
            world.doubt("several_meanings", words=phrase.quote or phrase.noun)
        if not owners:
            raise Unread
    if owners:
        return _part(world, owners[0], phrase)
    world.wait()
    return _part(world, world.call("implied", phrase.noun), phrase)


def _members_meant(world: World, phrase: Description) -> Any:
    """After "two angles of a triangle", "the third" is not one of those two."""
    some, everyone = they(world), world.memo.get("all of them")
    is_beyond = phrase.details.keys() & {"other", "missing", "third", "fourth", "fifth", "sixth"}
    is_part = isinstance(some, Pool) and everyone and everyone.whole == some.whole
    return everyone if is_beyond and is_part and not unused(world, some).members else some


def owner_of(world: World, phrase: Description, kind: type, implied: str) -> Any:
    """The shape that a named part belongs to. `implied` is the noun for such a shape."""
    given = phrase.take("of") or world.owner
    with world.within(owner=None, claims=None):
        return world.convert(given or Description(implied, article="the"), kind)


@meaning("it")
def it(world: World) -> Any:
    if world.subject is None:
        raise Unread
    return world.subject


@meaning("topic")
def topic(world: World) -> Any:
    return Description("pronoun", {"subject": world.subject})


@kind("pronoun")
def pronoun(world: World, phrase: Description) -> Any:
    """What "it" means: what the subject is or belongs to, a thing new in this clause, or the one last spoken of."""
    subject = phrase.take("subject")
    while isinstance(subject, Description):
        owner = subject.details.get("of")
        if owner is None or subject.thing in world.known(Thing):
            subject = subject.thing
        elif getattr(owner, "noun", None) == "pronoun":
            subject = None
        else:
            subject = owner
    subject = world.shaped(subject)
    if subject is not None and (subject in world.known(Thing) or subject == world.memo.get("free angles")):
        return subject
    earlier, count = world.memo["before"]
    new = [referent.thing for referent in world.referents[count:]]
    return new[0] if new else earlier or world.resolve(Description("figure", article="the"))


@meaning("other_shape")
def other_shape(world: World) -> Any:
    """The "it" of "a square inscribed in it", which is not the square."""
    subject = world.resolve(world.subject)
    others = [thing for thing in world.known(Thing) if thing != subject and not isinstance(thing, Body | Quantity)]
    if len(others) != 1 or subject not in world.known(Thing):
        raise Unread
    return others[0]


@meaning("they")
def they(world: World) -> Any:
    if "they" in world.memo:
        return world.memo["they"]
    if len(things := world.known(Thing)) != 2:
        raise Unread
    return Group(tuple(things))


@meaning("their")
def their(world: World, phrase: Any) -> Any:
    shapes = world.known(Thing)
    owners = bundle(world, shapes, are_alike=False) if len(shapes) == 2 else they(world)
    return link(world, "of", article(world, "the", phrase), owners)


@meaning("that_of")
def that_of(world: World, owner: Any) -> Any:
    """In "its area is twice that of the square", the subject's noun with another owner."""
    subject = world.subject or world.memo.get("last measure")
    if not isinstance(subject, Description):
        raise Unread
    details = {key: value for key, value in subject.details.items() if value is True}
    return Description(subject.noun, {**details, "of": owner}, "the")


@part("member")
def member(world: World, group: Group | Spread | Line | Angle | Quantity, phrase: Description) -> Any:
    """The missing noun of "one of the sides" and "the other"."""
    if type(group) is Group:
        return bundle(world, group.members, are_alike=False)
    return group


@meaning("labelled_as")
def labelled_as(world: World, phrase: Any, label: Any) -> Any:
    """ "The side marked x" is x."""
    return label if all(isinstance(each, Letter) for each in members(label)) else named(world, phrase, label)
