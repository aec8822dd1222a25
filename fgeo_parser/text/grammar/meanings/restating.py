"""Telling of a change in English: which shape "the new one" is, and a lettered side that gets a new value."""

from dataclasses import replace
from typing import Any

from fgeo_parser.cdl.terms import Term
from fgeo_parser.text.grammar.meanings.arithmetic import constant
from fgeo_parser.text.grammar.meanings.changes import kind_of, record
from fgeo_parser.text.grammar.meanings.ellipsis import copied, shapes_known
from fgeo_parser.text.grammar.registry import TABLE, Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Angle, Body, Description, Group, Line, Quantity
from fgeo_parser.text.grammar.world import World, term


@meaning("first_of")
def first_of(world: World, first: Any, second: Any) -> Any:
    """Of two optional parts of a rule, the one that is there."""
    if first is not None and second is not None:
        raise Unread
    return second if first is None else first


@meaning("definite_or_none")
def definite_or_none(world: World, phrase: Any) -> Any:
    if phrase is None or phrase.noun == "figure":
        return None
    return replace(phrase, article="the", details={**phrase.details, **({} if phrase.words else {"original": True})})


@meaning("later")
def later(world: World, phrase: Any) -> Any:
    """ "The new square" is the changed shape, though its noun may name only the old one."""
    after = world.do("changed", None)
    if phrase is not None and phrase.noun not in ("figure", "thing") and ("kind", phrase.noun) not in TABLE:
        raise Unread
    return after


@meaning("alter")
def alter(world: World, subject: Any, way: str, amount: Whole) -> None:
    """ "If AB is doubled" changes the one given that says what AB is. The other givens stay."""
    if not isinstance(subject, Line | Angle):
        if any(getattr(each, "label", None) for each in getattr(subject, "members", [subject])):
            raise Unread
        is_wrapped = isinstance(subject, Description) and subject.noun in ("length", "measure")
        inner = subject.details.get("of") if is_wrapped else None  # "the length of the side"
        is_part = isinstance(inner, Description) and ("kind", inner.noun) not in TABLE
        changing = inner if is_part else subject
        if not world.attempt(lambda: [world.do("vary", copied(changing), way, amount)]):
            _scale(world, changing, way, amount)
        return
    measure = world.convert(subject, Quantity).term
    assert isinstance(measure, Term)
    spellings = {measure, Term(measure.name, (measure.runs[0][::-1],))}
    givens = [each for each in world.statements if spellings & set(each.term.walk())]
    if len(givens) != 1 or world.drawing or world.asked or givens[0].part != world.part:
        raise Unread
    given = givens[0].term
    if given.name != "Equal" or given.args[0] not in spellings or isinstance(given.args[1], Term):
        raise Unread
    old = Quantity(given.args[1])  # type: ignore[arg-type]
    new = amount if way == "to" else world.do("multiply" if way == "times" else way, old, amount)
    changed = replace(givens[0], term=world.checked(term("Equal", measure, new)), span=world.span)
    world.statements = [changed if each is givens[0] else each for each in world.statements]
    world.memo["altered"] = True


def _scale(world: World, sides: Any, way: str, amount: Any) -> None:
    """All the sides change by one share, so the shape is enlarged."""
    if not isinstance(sides, Description) or sides.noun not in ("side", "dimension") or sides.details.keys() - {"of"}:
        raise Unread
    share = world.convert(amount, Quantity)
    is_all = sides.article == "each" or (sides.is_plural and sides.count is None)
    if not is_all or "change" in world.memo or way == "to" or (way != "times" and share.dimension != "percent"):
        raise Unread
    world.do("enlarge", sides.details.get("of"), share if way == "times" else world.do(way, constant(1), share))


@meaning("altered")
def altered(world: World, thing: Any) -> Any:
    """ "The new length of AC", once a given has been replaced."""
    if "altered" not in world.memo:
        raise Unread
    return thing


@meaning("enlarge_to")
def enlarge_to(world: World, shape: Whole, phrase: Description, value: Quantity) -> None:
    """One measure of the copy is given. A later question is about the copy too."""
    world.do("enlarge", shape, None)
    change = world.memo["change"]
    world.do("equal", replace(phrase, article="the", details={**phrase.details, "of": change.after}), value)
    record(world, change.before, change.after, is_relative=True)


@meaning("given_if")
def given_if(world: World, thing: Whole, value: Quantity | None) -> None:
    if value is not None:
        world.do("equal", thing, value)


@meaning("known_wire")
def known_wire(world: World) -> Any:
    if "wire" not in world.memo:
        raise Unread
    return world.memo["wire"]


@meaning("laps_if")
def laps_if(world: World, count: Quantity | None) -> None:
    if count is not None:
        world.do("laps", count)


@meaning("the_same")
def the_same(world: World, phrase: Any) -> Any:
    """ "The track" that someone runs round is the story's one shape."""
    is_bare = isinstance(phrase, Description) and phrase.noun == "thing" and not phrase.remarks
    return world.do("the_shape") if is_bare and not world.known(Body) else phrase


@meaning("between_pair")
def between_pair(world: World, pair: Group) -> Any:
    if len(pair.members) != 2:
        raise Unread
    return world.do("between_shapes", *pair.members)


@meaning("like_the_last")
def like_the_last(world: World) -> Description:
    """The noun that "another" leaves out."""
    return Description(kind_of(world, world.do("the_shape")))


@meaning("square_on")
def square_on(world: World, side: Line) -> Any:
    square = world.resolve(Description("square", article="a"))
    world.do("equal", Description("side", {"of": square}, "the"), side)
    return square


@meaning("formed")
def formed(world: World, phrase: Any) -> Any:
    """ "The figure formed" may be one that unread words made."""
    if world.is_asking:
        world.wait()
    if world.has_unread:
        raise Unread
    is_any = isinstance(phrase, Description) and phrase.noun == "figure" and not phrase.details
    shapes = shapes_known(world)
    return shapes[-1] if is_any and len(shapes) > 1 and not world.drawing else phrase
