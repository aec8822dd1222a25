"""Amounts and comparisons in which Chinese leaves the measure unsaid."""

from typing import Any

from fgeo_parser.text.grammar.meanings.changes import Enlarged, Resized, measure
from fgeo_parser.text.grammar.meanings.ellipsis import refuse, shapes_known
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import (
    Angle,
    Arc,
    Description,
    Group,
    Patch,
    Pool,
    Quantity,
    Ratio,
)
from fgeo_parser.text.grammar.world import World
from fgeo_parser.text.tokens import Token


def _is_shape(world: World, thing: Any) -> bool:
    return thing in shapes_known(world) or isinstance(thing, Resized | Enlarged | Patch)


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
    return refuse() if is_tail or is_article else value


@meaning("proper")
def proper(world: World, value: Quantity) -> Quantity:
    """A number that was written as a fraction."""
    return Quantity(value.term, "percent") if "/" in str(value.term) else refuse()  # type: ignore[no-any-return]


@meaning("area_only")
def area_only(world: World, value: Quantity) -> Quantity:
    return value if value.dimension == "area" else refuse()  # type: ignore[no-any-return]


@meaning("each_is")
def each_is(world: World, subject: Whole, value: Any) -> None:
    is_even = isinstance(subject, Pool) and subject.are_equal
    for each in members(subject)[: 1 if is_even else None]:
        world.do("be", each, value)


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


@meaning("lengthwise")
def lengthwise(world: World, subject: Any) -> Any:
    """An arc that "is long 2π" has that length, and not that angle."""
    is_arc = isinstance(subject, Arc) or getattr(subject, "noun", None) == "arc"
    return Description("length", {"of": subject}, "the") if is_arc else subject


@meaning("arc_length")
def arc_length(world: World, arc: Arc) -> Quantity:
    """One arc is "longer" than another by a length, and "larger" by an angle."""
    return world.convert(Description("length", {"of": arc}, "the"), Quantity)


@meaning("vertical_to")
def vertical_to(world: World, angle: Angle | Quantity) -> Any:
    return angle


@meaning("some_length")
def some_length(world: World) -> Quantity:
    world.declare("Less", 0, length := world.new_variable(None, "length"))
    return length
