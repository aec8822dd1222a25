"""What Chinese leaves unsaid: whose part is meant, whether a noun is plural, and which thing a shortened noun names."""

from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import rational
from fgeo_parser.text.grammar.meanings.changes import Enlarged, Resized, as_now, kind_of, measure, the_shape
from fgeo_parser.text.grammar.meanings.phrases import changed, link, members
from fgeo_parser.text.grammar.meanings.polygons import kinds_of
from fgeo_parser.text.grammar.meanings.shapes import words_for
from fgeo_parser.text.grammar.pools import bundle, stated_value
from fgeo_parser.text.grammar.registry import TABLE, Unevaluated, Unread, Whole, meaning
from fgeo_parser.text.grammar.things import (
    Angle,
    Arc,
    Body,
    Circle,
    Description,
    Group,
    Letter,
    Line,
    ManySided,
    Patch,
    Polygon,
    Pool,
    Quantity,
    Ratio,
    Sector,
    Thing,
)
from fgeo_parser.text.grammar.world import World
from fgeo_parser.text.tokens import Token


def _shapes(world: World) -> list[Any]:
    return [each for each in world.known(Thing) if not isinstance(each, Body | Quantity)]


def _copied(value: Any) -> Any:
    """A description remembers what it was found to be, which a trial must not leave behind."""
    if type(value) is Group:
        return Group(tuple(map(_copied, value.members)))
    if not isinstance(value, Description):
        return value
    return replace(value, details={key: _copied(each) for key, each in value.details.items()})


def _has(world: World, owner: Any, phrase: Description) -> bool:
    saved = world.save()
    trial = replace(_copied(phrase), remarks=())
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


@meaning("indefinite")
def indefinite(world: World, phrase: Any) -> Any:
    """A question about "a trapezoid" is about one that the story has."""
    if not isinstance(phrase, Description):
        raise Unread
    if world.is_asking and not phrase.remarks and phrase.label is None and phrase.noun in _nouns_known(world):
        return definite(world, phrase)
    return replace(phrase, article="a")


def _nouns_known(world: World) -> set[str]:
    return {noun for shape in _shapes(world) if (noun := world.attempt(lambda: kind_of(world, shape)))}  # noqa: B023


@meaning("nth_side")
def nth_side(world: World, index: str) -> Line:
    return Line(world.convert(the_shape(world), Polygon).sides[int(index)])


@meaning("both")
def both(world: World) -> Any:
    """ "They", and the owners in "the bases are equal too"."""
    together, shapes = world.memo.get("pair"), _shapes(world)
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


def _is_shape(world: World, thing: Any) -> bool:
    return thing in _shapes(world) or isinstance(thing, Resized | Enlarged | Patch)


def _is_owned(phrase: Any) -> bool:
    return isinstance(phrase, Description) and "of" in phrase.details and phrase.label is None


def _same_part(world: World, phrase: Description, owner: Any) -> Quantity:
    return measure(world, phrase.noun, owner, *(key for key, value in phrase.details.items() if value is True))


@meaning("like_subject")
def like_subject(world: World, other: Any) -> Any:
    """In "its area is 3 more than the square", the square's area."""
    thing = world.resolve(other)
    if _is_shape(world, thing) and _is_owned(world.subject):
        if thing == world.subject.details["of"]:  # "it" is the shape of the clause before
            thing = world.shaped(world.memo["before"][0])
        if thing in (None, world.subject.details["of"]):
            raise Unread
        return _same_part(world, world.subject, thing)
    return thing if isinstance(thing, Ratio) else world.do("size", thing)


@meaning("comparing")
def comparing(world: World, other: Any) -> Any:
    """The subject, to be compared with `other`. In "it is 3 less than the square's perimeter", its perimeter."""
    subject = world.resolve(world.subject)
    if subject == world.resolve(other):
        raise Unread
    if _is_shape(world, subject) and _is_owned(other):
        return _same_part(world, other, subject)
    return subject if isinstance(subject, Ratio | Group) else world.do("size", subject)


@meaning("known_as")
def known_as(world: World, nouns: tuple[str, ...], is_definite: str | None) -> Any:
    """Chinese shortens a thing's name, or changes it, from one mention to the next."""
    said = set(nouns)

    def likeness(thing: Any) -> float:
        words = words_for(world, thing)
        is_same = nouns[-1] in words or len(said & words) >= 2 or (words and words <= said)
        clashes = any(len((said | words) & set(group)) > 1 for group in world.memo["lists"]["contrasts"])
        return len(said & words) / len(said | words) if is_same and not clashes else 0

    things = world.known(Thing)
    best = max(map(likeness, things), default=0)
    found = [thing for thing in things if best and likeness(thing) == best]
    is_face = nouns[-1] in world.memo["lists"]["surfaces"]
    if not found and (is_definite or is_face) and len(shapes := _shapes(world)) == 1 and not world.has_unread:
        found = shapes if not any(said & set(group) for group in world.memo["lists"]["contrasts"]) else []
    if len(found) > 1:
        together = world.memo.get("they")
        return together if getattr(together, "whole", None) == tuple(found) else bundle(world, found, are_alike=False)
    return world.remember(found[0], nouns) if found else Description("thing", article="a", words=nouns)


@meaning("sized")
def sized(world: World, adjective: str, word: str, phrase: Any) -> Any:
    """大圆 is the larger of two circles that are known, and else a name for a new one."""
    if not isinstance(phrase, Description):
        raise Unread
    if phrase.noun == "circle" and "border" in world.memo and isinstance(world.memo["border"].inner, Circle):
        return world.do("edge", "outer" if adjective == "largest" else "inner", None)
    called = [each for each in _shapes(world) if word in words_for(world, each)]
    together = world.memo.get("they")
    is_one_of_several = isinstance(together, Pool) and isinstance(together.whole, tuple) and not called
    if is_one_of_several and phrase.label is None:
        chosen = world.resolve(Description("member", {"of": together, adjective: True}, "the"))
        return world.remember(chosen, (word, *phrase.words))
    if world.drawing and not called:
        return replace(phrase, article="the", details={**phrase.details, adjective: True})
    return replace(phrase, words=(word, *phrase.words) if not called else (word,))


@meaning("definite")
def definite(world: World, phrase: Any) -> Any:
    """ "This triangle" is the latest one, and its noun may have changed since."""
    if not isinstance(phrase, Description) or phrase.thing is not None:
        return phrase
    phrase = replace(phrase, article="the")
    if phrase.label is not None or phrase.remarks or phrase.count not in (None, 1) or world.drawing:
        return phrase
    saved = world.save()
    known = world.attempt(lambda: world.resolve(replace(phrase, words=(), count=None, is_plural=True)))
    world.restore(saved)
    if isinstance(known, Group):
        called = [each for each in known.members if set(phrase.words) & words_for(world, each)]
        topic = world.shaped(world.memo.get("topic"))
        if len(called) == 1 or topic in known.members:
            return world.remember(called[0] if len(called) == 1 else topic)
    return replace(phrase, words=()) if len(_shapes(world)) == 1 and phrase.noun != "thing" else phrase


@meaning("now")
def now(world: World, phrase: Any) -> Any:
    return as_now(world, world.resolve(phrase)) if "change" in world.memo else phrase


@meaning("topic_is")
def topic_is(world: World, thing: Whole, clause: Unevaluated) -> None:
    """ "At first", "now" and "of it" say which shape the clause's bare parts belong to."""
    world.memo["topic"] = thing
    world.evaluate(clause)


@meaning("each_of")
def each_of(world: World, phrase: Any, predicate: Unevaluated) -> None:
    for each in members(world.resolve(phrase)):
        world.do("said", each, predicate)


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
    return _unread() if count.value == "1" else world.do("count", count, phrase)


def _unread() -> Any:
    raise Unread


@meaning("amount")
def amount(world: World, given: Any) -> Any:
    return world.do("number", given) if isinstance(given, Token) else given


@meaning("valueless")
def with_no_verb(world: World, value: Any) -> Any:
    """Only a number can follow its measure with no verb. Letters there are a name."""
    if not isinstance(value, Quantity) or getattr(value.term, "points", None):
        raise Unread
    assert world.span is not None
    is_tail = not world.stands_alone and world.text[world.span[0]].isdigit()  # of the clause before it
    is_article = value.dimension is None and str(value.term) == "1"
    return _unread() if is_tail or is_article else value


@meaning("proper")
def proper(world: World, value: Quantity) -> Quantity:
    """A number that was written as a fraction."""
    return Quantity(value.term, "percent") if "/" in str(value.term) else _unread()  # type: ignore[no-any-return]


@meaning("area_only")
def area_only(world: World, value: Quantity) -> Quantity:
    return value if value.dimension == "area" else _unread()  # type: ignore[no-any-return]


@meaning("each_is")
def each_is(world: World, subject: Whole, value: Any) -> None:
    is_even = isinstance(subject, Pool) and subject.are_equal
    for each in members(subject)[: 1 if is_even else None]:
        world.do("be", each, value)


@meaning("alike")
def alike(world: World, pair: Group, nouns: Any) -> None:
    if len(pair.members) != 2 or not set(pair.members) <= set(_shapes(world)):
        raise Unread
    world.do("alike_in", *pair.members, nouns)


@meaning("made")
def made(world: World, phrase: Any) -> Any:
    """A shape that something is made into is new. A wire makes only one square, so that is the largest."""
    if not isinstance(phrase, Description) or phrase.thing is not None:
        return phrase
    is_fixed = phrase.noun in ("square", "circle")
    details = {key: value for key, value in phrase.details.items() if not (is_fixed and key == "largest")}
    return replace(phrase, article="a" if phrase.article is None or is_fixed else phrase.article, details=details)


@meaning("mention_if")
def mention_if(world: World, phrase: Any) -> None:
    world.resolve(phrase)


@meaning("same_as")
def same_as(world: World, other: Any) -> None:
    world.do("equal", comparing(world, other), like_subject(world, other))


@meaning("exceeds")
def exceeds(world: World, other: Any, way: str, amount: Whole) -> None:
    """`way` is more or fewer."""
    world.do("equal", comparing(world, other), world.do(way, like_subject(world, other), amount))


@meaning("gap")
def gap(world: World, other: Any, way: str) -> Any:
    """How the subject compares: `way` is more, fewer or times."""
    own, theirs = comparing(world, other), like_subject(world, other)
    return world.do("divide" if way == "times" else "subtract", *((theirs, own) if way == "fewer" else (own, theirs)))


@meaning("be_amount")
def be_amount(world: World, value: Whole) -> None:
    """A shape that is an amount has it as its area."""
    subject = world.resolve(world.subject)
    is_area = _is_shape(world, subject) and getattr(value, "dimension", None) == "area"
    world.do("equal", world.do("size", subject) if is_area else subject, value)


@meaning("settled")
def settled(world: World, phrase: Any) -> Any:
    """A new shape is made before the rest of its clause, which may call it "it"."""
    is_new = isinstance(phrase, Description) and phrase.article == "a" and phrase.label is None
    if is_new and ("kind", phrase.noun) in TABLE and ("part", phrase.noun) not in TABLE and phrase.noun != "point":
        world.resolve(phrase)
    return phrase


@meaning("those")
def those(world: World, phrase: Any) -> Any:
    """ "Two circles" are the two that the story has, if it has them."""
    if phrase.remarks or phrase.count == 1 or phrase.noun == "thing":
        return phrase
    saved = world.save()
    known = world.attempt(lambda: world.resolve(replace(_copied(phrase), count=None)))
    world.restore(saved)
    return replace(phrase, article="the") if len(members(known)) == phrase.count else phrase


@meaning("another")
def another(world: World, phrase: Any) -> Any:
    """The other of two that came in together, or else a new one."""
    together = world.memo.get("bundle")
    if isinstance(together, Pool) and len(together.members) == 2 and not phrase.remarks:
        if (topic := world.memo.get("topic")) in together.members:
            return world.remember(together.members[1 - together.members.index(topic)])
        return Description("member", {"of": together, "other": True}, "the")
    return replace(phrase, article="a", details={**phrase.details, "other": True})


@meaning("just_made")
def just_made(world: World, phrase: Any) -> Any:
    """ "The parallelogram that it was pulled into"."""
    after = getattr(world.memo.get("change"), "after", None)
    if not isinstance(phrase, Description):
        return phrase
    if after is not None and not phrase.remarks and phrase.label is None:
        kind = world.attempt(lambda: kind_of(world, after)) or world.memo.get(("noun", after))
        is_polygon = isinstance(after, ManySided) or (isinstance(after, Polygon) and not kinds_of(world, after))
        if phrase.noun in (kind, "figure") or (is_polygon and phrase.noun in ("polygon", "quadrilateral")):
            world.memo["original in"] = None
            return after
    return definite(world, phrase)


@meaning("nth_shape")
def nth_shape(world: World, index: str) -> Any:
    """The former or the latter."""
    return shapes[int(index)] if len(shapes := _shapes(world)) == 2 else _unread()


@meaning("earlier_shape")
def earlier_shape(world: World, new: Whole) -> Any:
    return others[0] if len(others := [each for each in _shapes(world) if each != new]) == 1 else _unread()


@meaning("given_shape")
def given_shape(world: World, thing: Whole) -> Any:
    return the_shape(world) if thing is None or isinstance(thing, Body) else thing


@meaning("given_circle")
def given_circle(world: World, phrase: Any) -> Any:
    return phrase or Description("circle", article="the")


@meaning("of_the_circle")
def of_the_circle(world: World, phrase: Any) -> Any:
    """An arch or a pipe has the radius of its circle."""
    if phrase.noun not in ("radius", "diameter"):
        raise Unread
    return link(world, "of", phrase, Description("circle", article="the"))


@meaning("piece_only")
def piece_only(world: World, thing: Whole) -> Any:
    return thing if thing == world.memo.get("piece") else _unread()


@meaning("recalled_angle")
def recalled_angle(world: World) -> Any:
    """ "This exterior angle" is the one that was left out of a sum, or else the last subject."""
    found = world.memo.get("odd angle") or world.memo.get("last subject")
    is_angle = isinstance(found, Angle) or getattr(found, "dimension", None) == "angle"
    return found if is_angle and ("odd angle" in world.memo or world.known(Polygon)) else _unread()


@meaning("body_topic")
def body_topic(world: World) -> Body:
    """The thing last spoken of, while it has no shape."""
    topic = world.shaped(world.memo.get("topic"))
    return topic if isinstance(topic, Body) else _unread()  # type: ignore[no-any-return]


@meaning("lengthwise")
def lengthwise(world: World, subject: Any) -> Any:
    """An arc that "is long 2π" has that length, and not that angle."""
    is_arc = isinstance(subject, Arc) or getattr(subject, "noun", None) == "arc"
    return Description("length", {"of": subject}, "the") if is_arc else subject


@meaning("other_angle")
def other_angle(world: World) -> Any:
    """Of two that belong to no shape."""
    pair = world.memo.get("free angles")
    return Description("member", {"of": pair, "other": True}, "the") if isinstance(pair, Pool) else _unread()


@meaning("vertical_to")
def vertical_to(world: World, angle: Angle | Quantity) -> Any:
    return angle


@meaning("adjoining")
def adjoining(world: World, phrase: Any) -> Any:
    """Any two sides of a triangle are next to each other."""
    is_triangle = any(len(each.corners) == 3 for each in world.known(Polygon)[-1:])
    return phrase if is_triangle or "三角形" in world.text else world.do("trait", "adjacent", phrase)


@meaning("ranked_side")
def ranked_side(world: World, rank: str) -> Any:
    """The longest or shortest of sides whose lengths are all given."""
    sides = [Line(side) for side in world.convert(the_shape(world), Polygon).sides]
    values = [rational(Quantity(value)) if (value := stated_value(world, side)) else None for side in sides]
    if None in values or rank not in ("largest", "smallest"):
        return Description("side", {rank: True}, "the")
    return sides[values.index((max if rank == "largest" else min)(values))]  # type: ignore[type-var]


@meaning("glossed")
def glossed(world: World, phrase: Any, gloss: Any) -> Any:
    """In "the width (the side across the wall)", the words in brackets say which side is meant."""
    if not isinstance(phrase, Description) or phrase.noun not in ("length", "width"):
        raise Unread
    meant = world.resolve(gloss)
    if isinstance(meant, Line) and not world.is_asking:
        world.do("same", phrase, meant)
    return meant if isinstance(meant, Line | Quantity) else _unread()


@meaning("sides_by_letter")
def sides_by_letter(world: World, shape: Any, first: Letter, second: Letter, third: Letter) -> None:
    """The sides opposite A, B and C."""
    triangle = world.convert(shape or Description("triangle", article="the"), Polygon)
    names = [each.text for each in (first, second, third)]
    is_lettered = {name.upper() for name in names} == triangle.key
    if len(triangle.corners) != 3 or not (is_lettered or world.is_invented(triangle.corners)):
        raise Unread
    for name, corner in zip(names, map(str.upper, names) if is_lettered else triangle.corners, strict=True):
        world.memo["letter", name] = Line(triangle.corners.replace(corner, ""))
    world.memo["symmetries", triangle] = ()


@meaning("all_then")
def all_then(world: World, first: Any, second: Any, last: Any) -> Any:
    return last


@meaning("only_effect")
def only_effect(world: World, anything: Any) -> None:
    """What it states or requires is wanted, and its value is not."""


@meaning("points_if")
def points_if(world: World, token: Token | None) -> Any:
    return token and world.do("points", token)
