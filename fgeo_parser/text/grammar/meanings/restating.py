"""Telling of a change in English: which shape "the new one" is, and a lettered side that gets a new value."""

from dataclasses import replace
from typing import Any

from fgeo_parser.cdl.terms import Term
from fgeo_parser.text.grammar.meanings.arithmetic import constant, rational
from fgeo_parser.text.grammar.meanings.changes import Enlarged, as_now, kind_of, record
from fgeo_parser.text.grammar.meanings.ellipsis import copied, shapes_known
from fgeo_parser.text.grammar.registry import TABLE, Unevaluated, Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Angle, Body, Description, Group, Line, Polygon, Quantity
from fgeo_parser.text.grammar.world import World, term
from fgeo_parser.text.tokens import Token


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
    last: Any = world.memo.get("last measure")
    is_measure = isinstance(last, Description) and ("kind", last.noun) not in TABLE and last.label is None
    if is_measure and getattr(subject, "noun", None) == "pronoun":  # "the length is 12, and it is doubled"
        subject = Description(last.noun, {key: True for key, value in last.details.items() if value is True}, "the")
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
    if "altered" not in world.memo and not isinstance(getattr(world.memo.get("change"), "after", None), Enlarged):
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


@meaning("ask_as_it_is_now")
def ask_as_it_is_now(world: World, question: Unevaluated) -> None:
    """After a cut, "its area now" is that of what is left."""
    if "change" not in world.memo:
        world.wait()
    if world.has_unread or ("remainder" in world.memo and "change" not in world.memo):
        raise Unread
    world.memo["now"] = True
    world.evaluate(question)


@meaning("spelt_share")
def spelt_share(world: World, token: Token) -> Quantity:
    """ "One fifth longer" is a fifth of the length, though "0.2 longer" is not."""
    amount: Quantity = world.do("number", token)
    if not token.text[0].isalpha() or not 0 < (rational(amount) or 0) < 1:
        raise Unread
    return amount


@meaning("unitless_share")
def unitless_share(world: World, amount: Quantity) -> Quantity:
    """So is 1/5, where lengths have units or none is given."""
    if not 0 < (rational(amount) or 0) < 1 or ("unit" not in world.memo and world.facts("Equal")):
        raise Unread
    return amount


@meaning("with_subject")
def with_subject(world: World, subject: Any, predicate: Unevaluated) -> None:
    """As `said`, for a subject that must not be looked up before it is changed."""
    with world.within(subject=subject):
        world.evaluate(predicate)


@meaning("line_as_now")
def line_as_now(world: World, line: Line) -> Any:
    """A changed shape has no letters of its own, so a question about it uses the old ones."""
    before: Any = getattr(world.memo.get("change"), "before", None)
    is_lettered = isinstance(before, Polygon) and not world.is_invented(before.corners)
    if not is_lettered or world.memo.get("original in") == world.span or (after := as_now(world, before)) == before:
        return line
    if isinstance(after, Enlarged) and set(line.ends) <= before.key:
        return world.do("multiply", after.times, line)
    world.doubt("several_meanings", words=line.ends)
    return line
