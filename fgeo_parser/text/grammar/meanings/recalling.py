"""English phrases that lean on the clause before: "7 cm longer", "the larger", "the angle next to it"."""

import re
from dataclasses import replace
from typing import Any

from fgeo_parser.cdl.terms import Term
from fgeo_parser.text.grammar.meanings.ellipsis import shapes_known
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.pools import bundle, stated_value
from fgeo_parser.text.grammar.registry import Unevaluated, Unread, Whole, kind, meaning
from fgeo_parser.text.grammar.things import Angle, Arc, Description, Group, Line, Point, Pool, Quantity, Ratio
from fgeo_parser.text.grammar.world import World

_SUPPOSED = re.compile(r"\b(?:if|when|new|now|then)\b[^.,;]*$", re.IGNORECASE)


@meaning("last_given")
def last_given(world: World, subject: Line | Angle) -> Quantity:
    """What "AC is 7 cm longer" compares with. After "if", the same words tell of a change."""
    assert world.span is not None
    earlier = [each.term for each in world.statements if each.term.name == "Equal"]
    own = world.convert(subject, Quantity)
    if not earlier or stated_value(world, subject) or _SUPPOSED.search(world.text[: world.span[1]]):
        raise Unread
    measure, value = earlier[-1].args
    if not isinstance(measure, Term) or isinstance(value, Term) or measure == own.term:
        raise Unread
    if measure.name != getattr(own.term, "name", None):
        raise Unread
    return replace(own, term=measure)


@meaning("shape_that_is")
def shape_that_is(world: World, adjective: str) -> Any:
    """The owner in "a side of the smaller" is a shape, whatever was spoken of last."""
    shapes, together = tuple(shapes_known(world)), world.memo.get("bundle")
    if len(shapes) != 2 or world.drawing:
        raise Unread
    if not isinstance(together, Pool) or together.whole != shapes:
        together = bundle(world, shapes, are_alike=False)
    return Description("member", {"of": together, adjective: True}, "the")


@meaning("crossing_angle")
def crossing_angle(world: World) -> Any:
    """One of the four that two lines make."""
    lines = world.memo.get(("lines called", "line"))
    if not isinstance(lines, Group) or len(lines.members) != 2 or world.facts("Parallel") or world.drawing:
        raise Unread
    world.memo["crossing angle"] = angle = world.resolve(Description("angle", article="a"))
    return angle


@meaning("round_the_crossing")
def round_the_crossing(world: World, which: str) -> Any:
    """`which` is adjacent, opposite or others."""
    if (angle := world.memo.get("crossing angle")) is None:
        raise Unread
    beside = world.do("supplement", angle)
    return {"adjacent": beside, "opposite": angle, "others": Group((beside, angle))}[which]


@meaning("parts_of_segment")
def parts_of_segment(world: World) -> Any:
    """Those that it was cut into, or the two that the story's one point makes."""
    if "pieces" in world.memo:
        return world.memo["pieces"]
    cuts = world.facts("OnSegment")
    if len(cuts) != 1 or world.drawing or shapes_known(world):
        raise Unread
    point, (start, end) = cuts[0].runs[0], cuts[0].runs[1]
    return bundle(world, [Line(start + point), Line(point + end)], are_alike=False)


@meaning("in_all")
def in_all(world: World, question: Unevaluated) -> None:
    """ "Altogether" adds nothing to a question with one answer."""
    before = len(world.asked)
    world.evaluate(question)
    if len(world.asked) != before + 1:
        raise Unread


@kind("antecedent")
def antecedent(world: World, phrase: Description) -> Any:
    """An "it" that is no shape: the point, angle, arc or line that the clause or the one before it was about."""
    subject = world.memo.get("last subject")
    if (named := world.memo.get("angle named")) and named[0] == world.span:
        return named[1]
    if world.memo.get("angle's clause") == world.span or not isinstance(subject, Angle | Arc | Line | Point):
        subject = world.memo.get("angle spoken of") or world.memo.get("free angles")
    if not isinstance(subject, Angle | Arc | Line | Point | Quantity):
        raise Unread
    return subject


@meaning("angle_spoken_of")
def angle_spoken_of(world: World, angle: Quantity) -> Quantity:
    world.memo["angle spoken of"], world.memo["angle's clause"] = angle, world.span
    return angle


@meaning("with_its")
def with_its(world: World, angle: Whole, completion: Description) -> Pool:
    """ "An angle and its supplement" are "the two angles" from then on."""
    pair = [angle, world.resolve(replace(completion, details={"of": angle}))]
    return world.memo.setdefault("angle pair", bundle(world, pair, are_alike=False))  # type: ignore[no-any-return]


@meaning("cut_in_ratio")
def cut_in_ratio(world: World, whole: Quantity, shares: Ratio) -> None:
    """A length or an angle, into pieces with no letters."""
    if whole.dimension not in ("length", "angle") or "pieces" in world.memo:
        raise Unread
    one = world.do("divide", whole, world.do("sum", Group(shares.parts)))
    world.memo["pieces"] = bundle(world, [world.do("multiply", one, each) for each in shares.parts], are_alike=False)


@meaning("cut_alike")
def cut_alike(world: World, whole: Quantity, count: Quantity) -> None:
    if whole.dimension not in ("length", "angle"):
        raise Unread
    world.memo["piece"] = world.do("divide", whole, count)


@meaning("in_its_letters")
def in_its_letters(world: World, question: Unevaluated) -> None:
    """ "An expression for it" may hold the letters that the text has used."""
    in_all(world, question)
    letters = tuple(sorted(world.text_variables))
    world.asked[-1] = replace(world.asked[-1], question=replace(world.asked[-1].question, letters=letters))


@meaning("shared_ratio")
def shared_ratio(world: World, first: Description, second: Description, owner: Whole) -> Any:
    """The owner at the end is that of both parts."""
    return world.do("ratio", *(world.do("link", "of", each, owner) for each in (first, second)))


@meaning("ratio_to_that_of")
def ratio_to_that_of(world: World, first: Description, owner: Any) -> Any:
    with world.within(subject=first):
        second = world.do("that_of", owner)
    return world.do("ratio", first, second)


@meaning("last_line_named")
def last_line_named(world: World) -> Line:
    """The "it" of "parallel to BC and half of it"."""
    named = [ends for ends, span, _ in world.memo.get("lines", ()) if span == world.span]
    if len(named) < 2 or not isinstance(world.subject, Line) or named[-1] == world.subject.ends:
        raise Unread
    return Line(named[-1])


@meaning("compared")
def compared(world: World) -> Group:
    """The "they" of "∠A is twice ∠B, and together they make 90°"."""
    if not world.statements or (last := world.statements[-1].term).name != "Equal":
        raise Unread
    things: list[Any] = [Angle(each.runs[0]) for each in last.walk() if each.name == "Angle"]
    things += [Line(each.runs[0]) for each in last.walk() if each.name == "LengthOfLine"]
    letters = {name for each in last.walk() for value in each.args for name in getattr(value, "variables", ())}
    free = (angle for key, angle in world.memo.items() if isinstance(key, tuple) and key[0] == "angle")
    things += [angle for angle in free if isinstance(angle, Quantity) and str(angle.term) in letters]
    if len(things) != 2:
        raise Unread
    return Group(tuple(things))


@meaning("last_chosen")
def last_chosen(world: World, phrase: Description) -> Any:
    """ "These two angles" are those just spoken of, and not all that the shape has."""
    found = world.memo.get(("last chosen", phrase.noun))
    is_same = isinstance(found, Group) == phrase.is_plural and phrase.count in (None, len(members(found)))
    if found is None or not is_same or phrase.details or phrase.words:
        raise Unread
    return found


@meaning("cut_wire")
def cut_wire(world: World, length: Quantity, count: Quantity) -> None:
    world.memo["piece"] = world.memo["cut_wire"] = world.do("divide", length, count)
    world.memo["wire is straight"] = True


@meaning("given_or_last")
def given_or_last(world: World, subject: Line | Angle, given: Any) -> Any:
    return last_given(world, subject) if given is None else given


@meaning("beside_the_exterior")
def beside_the_exterior(world: World) -> Any:
    """The interior angle next to the exterior one that was last spoken of."""
    outside = getattr(world.memo.get(("last chosen", "angle")), "term", None)
    if not isinstance(outside, Term) or outside.name != "Sub" or getattr(outside.args[1], "name", None) != "Angle":
        raise Unread
    return Angle(outside.args[1].runs[0])  # type: ignore[union-attr]
