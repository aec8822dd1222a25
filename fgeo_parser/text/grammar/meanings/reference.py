"""Which thing a Chinese noun phrase means, with no article to say whether it is new."""

from dataclasses import replace
from functools import partial
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import rational
from fgeo_parser.text.grammar.meanings.changes import as_now, kind_of, the_shape
from fgeo_parser.text.grammar.meanings.ellipsis import copied, refuse, shapes_known
from fgeo_parser.text.grammar.meanings.phrases import link, members
from fgeo_parser.text.grammar.meanings.polygons import kinds_of
from fgeo_parser.text.grammar.meanings.shapes import words_for
from fgeo_parser.text.grammar.pools import bundle, stated_value
from fgeo_parser.text.grammar.registry import TABLE, Unread, Whole, meaning
from fgeo_parser.text.grammar.things import (
    Angle,
    Body,
    Circle,
    Description,
    Group,
    Letter,
    Line,
    ManySided,
    Polygon,
    Pool,
    Quantity,
    Thing,
)
from fgeo_parser.text.grammar.world import World


@meaning("indefinite")
def indefinite(world: World, phrase: Any) -> Any:
    """A question about "a trapezoid" is about one that the story has."""
    if not isinstance(phrase, Description):
        raise Unread
    if world.is_asking and not phrase.remarks and phrase.label is None and phrase.noun in _nouns_known(world):
        return definite(world, phrase)
    return replace(phrase, article="a")


def _nouns_known(world: World) -> set[str]:
    return {noun for shape in shapes_known(world) if (noun := world.attempt(lambda: kind_of(world, shape)))}  # noqa: B023


@meaning("nth_side")
def nth_side(world: World, index: str) -> Line:
    return Line(world.convert(the_shape(world), Polygon).sides[int(index)])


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
    if not found and (is_definite or is_face) and len(shapes := shapes_known(world)) == 1 and not world.has_unread:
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
    called = [each for each in shapes_known(world) if word in words_for(world, each)]
    together = world.memo.get("they")
    alike = [each for each in shapes_known(world) if world.attempt(partial(kind_of, world, each)) == phrase.noun]
    if (
        len(alike) == 2
        and not any(words_for(world, each) for each in alike)
        and not phrase.remarks
        and not world.drawing
    ):
        is_bundled = getattr(together, "whole", None) == tuple(alike)
        together = together if is_bundled else bundle(world, alike, are_alike=False)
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
    return replace(phrase, words=()) if len(shapes_known(world)) == 1 and phrase.noun != "thing" else phrase


@meaning("now")
def now(world: World, phrase: Any) -> Any:
    return as_now(world, world.resolve(phrase)) if "change" in world.memo else phrase


@meaning("made")
def made(world: World, phrase: Any) -> Any:
    """A shape that something is made into is new. A wire makes only one square, so that is the largest."""
    if not isinstance(phrase, Description) or phrase.thing is not None:
        return phrase
    is_fixed = phrase.noun in ("square", "circle")
    details = {key: value for key, value in phrase.details.items() if not (is_fixed and key == "largest")}
    return replace(phrase, article="a" if phrase.article is None or is_fixed else phrase.article, details=details)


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
    known = world.attempt(lambda: world.resolve(replace(copied(phrase), count=None)))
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
    return shapes[int(index)] if len(shapes := shapes_known(world)) == 2 else refuse()


@meaning("earlier_shape")
def earlier_shape(world: World, new: Whole) -> Any:
    return others[0] if len(others := [each for each in shapes_known(world) if each != new]) == 1 else refuse()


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
    return thing if thing == world.memo.get("piece") else refuse()


@meaning("recalled_angle")
def recalled_angle(world: World) -> Any:
    """ "This exterior angle" is the one that was left out of a sum, or else the last subject."""
    found = world.memo.get("odd angle") or world.memo.get("last subject")
    is_angle = isinstance(found, Angle) or getattr(found, "dimension", None) == "angle"
    return found if is_angle and ("odd angle" in world.memo or world.known(Polygon)) else refuse()


@meaning("body_topic")
def body_topic(world: World) -> Body:
    """The thing last spoken of, while it has no shape."""
    topic = world.shaped(world.memo.get("topic"))
    return topic if isinstance(topic, Body) else refuse()  # type: ignore[no-any-return]


@meaning("other_angle")
def other_angle(world: World) -> Any:
    """Of two that belong to no shape."""
    pair = world.memo.get("free angles")
    return Description("member", {"of": pair, "other": True}, "the") if isinstance(pair, Pool) else refuse()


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
    return meant if isinstance(meant, Line | Quantity) else refuse()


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


@meaning("last_angle")
def last_angle(world: World) -> Any:
    """What "its" means before "supplement" or "bisector": the subject, or the angle of the last statement."""
    if isinstance(world.subject, Description) and isinstance(owner := world.subject.details.get("of"), Angle):
        return owner
    subject = (
        world.resolve(world.subject) if not isinstance(world.subject, Description) or world.subject.thing else None
    )
    if isinstance(subject, Angle) or getattr(subject, "dimension", None) == "angle":
        return subject
    if isinstance(free := world.memo.get("free angles"), Quantity):
        return free
    named = [each for said in world.statements[-1:] for each in said.term.walk() if each.name == "Angle"]
    return Angle(named[0].runs[0]) if len(named) == 1 else refuse()


@meaning("matching_pair")
def matching_pair(world: World, owners: Whole) -> Group:
    """A side of each of two similar shapes that we lettered."""
    pair = world.do("alike_pair").members
    if not all(world.is_invented(each.corners) for each in pair) or any(("used", each) in world.memo for each in pair):
        raise Unread
    return Group(tuple(Line(each.sides[0]) for each in pair))


@meaning("one_of_them")
def one_of_them(world: World, phrase: Any) -> Any:
    """One of the shapes that came in together, or the one that stands for them all."""
    together = world.memo.get("bundle")
    if not isinstance(phrase, Description) or phrase.remarks or phrase.label is not None:
        raise Unread
    if isinstance(together, Pool) and world.attempt(partial(kind_of, world, together.members[0])) == phrase.noun:
        return world.remember(world.resolve(Description("member", {"of": together}, "a", count=1)))
    return definite(world, phrase)
