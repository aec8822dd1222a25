"""How subjects and predicates make clauses: being, having, denying and alternatives."""

from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.phrases import finish, give_name, members
from fgeo_parser.text.grammar.registry import TABLE, Unevaluated, Unread, Whole, meaning, quality
from fgeo_parser.text.grammar.things import Description, Group, Letter, Line, Point, Pool, Quantity, Ratio, Run, Thing
from fgeo_parser.text.grammar.world import World


@meaning("nothing")
def nothing(world: World, anything: Unevaluated) -> None:
    """Known filler."""


@meaning("all")
def all_of(world: World, first: Any, second: Any, third: Any, fourth: Any) -> None:
    """Its arguments are stated in turn as they are evaluated."""


@meaning("said")
def said(world: World, subject: Any, predicate: Unevaluated) -> None:
    for each in members(subject):
        if not _can_be_named(each) or (each.article == "a" and each.noun == "angle"):
            world.resolve(each)
        elif _says(predicate, "noun", "member") or (_is_any_one(each) and _says(predicate, "trait", "other")):
            # "The other" and "the shortest" are chosen from what the subject was.
            world.resolve(each)
        elif ("part", each.noun) in TABLE and each.noun != "arc":  # so that "its" in the predicate finds the owner
            world.resolve(each.details.get("of"))
    if _says(predicate, "trait", "other") and not isinstance(subject, Description):
        world.do("spoken_of", subject)
    with world.within(subject=subject):
        world.evaluate(predicate)
    thing = world.resolve(subject)
    if type(thing) is Group and not all(isinstance(member, Quantity) for member in thing.members):
        world.memo["they"] = thing
    if isinstance(thing, Pool) and set(thing.members) <= set(world.known(Thing)):
        world.memo["they"] = thing
    if isinstance(thing, Line):
        world.memo["last line"] = thing
    world.memo["last subject"] = thing
    world.memo["last measure"] = subject
    owner = subject.details.get("of") if isinstance(subject, Description) else None
    for each in (getattr(owner, "thing", None), thing):
        if world.shaped(each) in world.known(Thing):
            world.remember(world.shaped(each))


def _is_any_one(phrase: Description) -> bool:
    return phrase.article == "a" or phrase.count == 1


def _says(form: Any, *start: str) -> bool:
    return isinstance(form, tuple) and (form[: len(start)] == start or any(_says(each, *start) for each in form))


@meaning("again")
def again(world: World) -> Any:
    """The subject of the clause before, for a predicate that has none of its own."""
    if "last subject" not in world.memo:
        raise Unread
    return world.memo["last subject"]


@meaning("mention")
def mention(world: World, phrase: Any) -> None:
    """Brings a thing into the story, as "there is a circle" does."""
    thing = world.resolve(phrase)
    if all(isinstance(member, Quantity | Letter | Ratio) for member in members(thing)) and not _says_more(phrase):
        raise Unread
    world.memo["last subject"] = thing
    if isinstance(thing, Line):
        world.memo["last line"] = thing


def _says_more(phrase: Any) -> bool:
    return all(isinstance(each, Description) and (each.remarks or each.is_plural) for each in members(phrase))


@meaning("fragment")
def fragment(world: World, phrase: Any) -> None:
    """A noun phrase that is a clause by itself. Bare letters are more likely the start of a list."""
    assert world.span is not None
    is_cut_short = world.text[world.span[1] :].lstrip()[:1].isalpha()
    if is_cut_short or not world.stands_alone or not all(isinstance(each, Description) for each in members(phrase)):
        raise Unread
    mention(world, phrase)


@meaning("story")
def story(world: World, phrase: Any) -> None:
    """A new shape, or a thing with a measure, among words that say nothing of geometry."""
    for each in members(phrase):
        if not isinstance(each, Description) or (each.noun == "thing" and not each.remarks):
            raise Unread
        is_new = each.article == "a" or (each.article is None and each.count) or (each.words and not each.details)
        if not is_new or ("kind", each.noun) not in TABLE or each.noun == "angle" or not world.stands_alone:
            raise Unread
    mention(world, phrase)


@meaning("has")
def has(world: World, owner: Whole, features: Unevaluated) -> None:
    """Each feature is a part of the owner, with its value or its letters."""
    if features is None:
        return
    with world.within(owner=owner, subject=owner):
        for feature in members(world.evaluate(features)):
            _check_is_part(feature)
            world.resolve(feature)
    if owner in world.known(Thing):
        world.remember(owner)


def _check_is_part(feature: Any) -> None:
    """ "The side of a triangle" is not a side that has a triangle."""
    if isinstance(feature, Description) and feature.label is None and ("part", feature.noun) not in TABLE:
        raise Unread


@meaning("valued")
def valued(world: World, phrase: Any, value: Any) -> Any:
    """A part with its value, as in "a radius of 5". What it says is stated, since "has no" would deny it."""
    owner = world.owner
    if isinstance(phrase, Description) and phrase.label is None and ("part", phrase.noun) not in TABLE:
        raise Unread
    if isinstance(phrase, Description) and phrase.article is None and not phrase.is_plural:
        phrase = replace(phrase, article="a", is_plural=type(value) is Group and phrase.count is None)
    thing = world.resolve(phrase)
    with world.within(owner=None, subject=owner or world.subject):
        world.do("be", thing, value)
    return thing


@meaning("be")
def be(world: World, subject: Any, complement: Any) -> None:
    if type(subject) is Group is type(complement) and len(subject.members) == len(complement.members):
        for pair in zip(subject.members, complement.members, strict=True):
            be(world, *pair)
        return
    if _can_be_named(subject) and _are_letters(complement) and _names(world, subject, complement):
        return
    if _can_be_named(subject) and type(complement) is Group and not subject.is_plural:
        subject.is_plural = True  # "the diagonal are 3 and 4"
    if _can_be_named(complement):
        thing = world.resolve(subject)
        if not isinstance(members(thing)[0], Quantity) or complement.noun == "angle":
            if _names(world, complement, thing):
                return
            if (
                not all(isinstance(each, Line | Letter) for each in members(thing))
                and ("kind", complement.noun) in TABLE
            ):
                raise Unread
    if isinstance(subject, Quantity) and str(subject.term) == "1":  # "one" is a pronoun here
        raise Unread
    world.do("equal", subject, complement)


def _can_be_named(phrase: Any) -> bool:
    is_open = isinstance(phrase, Description) and phrase.thing is None and phrase.label is None
    return is_open and ("naming", phrase.noun) in TABLE


def _are_letters(value: Any) -> bool:
    return all(isinstance(each, Point | Line | Run) or getattr(each, "label", None) for each in members(value))


def _names(world: World, phrase: Description, name: Any) -> bool:
    thing = world.resolve(name)

    def give() -> bool:
        working = replace(phrase, details=dict(phrase.details))
        finish(world, phrase, working, give_name(world, working, thing))
        return True

    if world.attempt(give):
        return True
    phrase.thing = None
    return False


@meaning("is")
def is_so(world: World, thing: Whole, adjective: str) -> None:
    world.call("quality", adjective, thing)


@quality("plain")
def plain(world: World, thing: Thing) -> None:
    """An adjective that adds nothing, such as "given" or "certain"."""


@meaning("not")
def deny(world: World, predicate: Unevaluated) -> None:
    if world.subject is not None and isinstance(world.resolve(world.subject), Group):
        fact = world.claimed(lambda: world.evaluate(predicate))
        if fact.name == "Both":  # "A and B are not on it" may deny each, or only the two together
            raise Unread
    else:
        fact = world.claimed(lambda: world.evaluate(predicate))
    world.state("Not", fact)


@meaning("or")
def either(world: World, first: Unevaluated, second: Unevaluated) -> None:
    if world.subject is not None:
        world.resolve(world.subject)
    world.state("Either", *(world.claimed(lambda form=form: world.evaluate(form)) for form in (first, second)))  # type: ignore[misc]


@meaning("mutually")
def mutually(world: World, relation: str, group: Group, extra: Any) -> None:
    """ "AB, CD and EF are parallel" relates each to the next."""
    world.memo["they"] = group
    for first, second in zip(group.members, group.members[1:], strict=False):
        world.do(relation, first, second, *([] if extra is None else [extra]))


@meaning("apposed")
def apposed(world: World, point: Point, phrase: Any) -> Point:
    """ "They meet at E, the midpoint of AD". In a list, more would follow with "and"."""
    assert world.span is not None
    is_last = world.text[world.span[1] :].lstrip()[:1] in (".", ";")
    is_one = isinstance(phrase, Description) and phrase.article == "the" and not phrase.is_plural
    if not (is_last and is_one and phrase.noun in ("midpoint", "centre", "foot") and _names(world, phrase, point)):
        raise Unread
    return point
