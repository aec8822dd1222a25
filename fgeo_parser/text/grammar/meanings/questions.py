"""What is asked."""

import re
from dataclasses import replace
from typing import Any

from fgeo_parser.cdl.draft import Question
from fgeo_parser.cdl.predicates import PREDICATES
from fgeo_parser.cdl.terms import Expression, Term
from fgeo_parser.cdl.values import dimension
from fgeo_parser.text.grammar.meanings.arithmetic import rational
from fgeo_parser.text.grammar.meanings.comparisons import letter_the_sides
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.pools import return_to_picks
from fgeo_parser.text.grammar.registry import Unevaluated, Unread, finisher, meaning
from fgeo_parser.text.grammar.things import Arc, Description, Letter, Line, Point, Pool, Quantity, Ratio
from fgeo_parser.text.grammar.world import Asked, World, term
from fgeo_parser.text.tokens import Token


@meaning("ask")
def ask(world: World, wanted: Unevaluated, unit: Token | str | None, form: str | None) -> None:
    """`form` is ratio or percent, if the words ask for one."""
    if world.claims is not None:
        raise Unread
    unit_name = unit.unit if isinstance(unit, Token) else unit
    with world.within(is_asking=True):
        phrases = members(world.evaluate(wanted))
        unit_name, words = world.memo.pop("unit wanted", unit_name), world.memo.pop("words wanted", None)
        for phrase in phrases:
            thing = world.resolve(phrase)
            things = members(thing)[:1] if isinstance(thing, Pool) and thing.are_equal else members(thing)
            is_described = isinstance(phrase, Description) and (phrase.label is None or bool(phrase.words))
            name = (words if words and len(phrases) == 1 else phrase.quote) if is_described else None
            for each in things:
                _ask_one(world, each, unit_name, form, name if len(things) == 1 else None)


@meaning("wanted")
def wanted_words(world: World, span: slice, phrase: Any) -> Any:
    world.memo["words wanted"] = world.text[span]
    return phrase


@meaning("in_unit")
def in_unit(world: World, phrase: Any, unit: Token | str) -> Any:
    """As in "the area, in square feet, of it" and "the number of degrees in it"."""
    if world.is_asking:
        world.memo["unit wanted"] = unit.unit if isinstance(unit, Token) else unit
    elif str(world.do("measured", "1", unit).term) != "1":
        raise Unread
    return phrase


@meaning("pi_is")
def pi_is(world: World, value: Quantity) -> None:
    if not 3 <= (rational(value) or 0) < 3.2:
        raise Unread
    world.memo["pi"] = str(value.term)


def _ask_one(world: World, thing: Any, unit: str | None, form: str | None, name: str | None) -> None:
    if isinstance(thing, Point) and "coordinates" in world.memo:
        if thing.name in world.memo["coordinates"]:
            raise Unread
        for axis in members(world.resolve(Description("coordinates", {"of": thing}, "the"))):
            _ask_one(world, axis, unit, form, None)
        return
    if isinstance(thing, Line):
        thing = world.do("line_as_now", thing)
    if isinstance(thing, Letter):
        world.do("textbook_triangle", thing)
        letter_the_sides(world, thing)
    if isinstance(thing, Arc) and unit and dimension(unit) == "length":
        thing = Description("length", {"of": thing}, "the")
    amount = world.convert(thing, Quantity)
    if isinstance(amount.term, Expression) and str(amount.term).isdigit() and amount.dimension is None:
        raise Unread
    if unit == "%":
        unit, form = None, "percent"
    if unit and amount.dimension and (dimension(unit) == "angle") != (amount.dimension == "angle"):
        raise Unread
    shown: Any = form or ("ratio" if isinstance(thing, Ratio) else "number")
    add_question(world, Question(term("Value", amount), name=name, unit=unit, form=shown), amount)


def add_question(world: World, question: Question, amount: Quantity | None = None) -> None:
    assert question.goal is not None
    goal = world.checked(question.goal)
    question = replace(question, goal=goal, span=world.span, part=world.part, doubt=world.memo.get("doubt"))
    if not any((each.question.goal, each.question.part) == (goal, world.part) for each in world.asked):
        world.asked.append(Asked(question, amount.dimension if amount else None))


@meaning("prove")
def prove(world: World, claim: Unevaluated) -> None:
    if world.claims is not None:
        raise Unread
    if claim[:1] == ("nothing",) and world.asked:  # "and give your reasons"
        return
    fact = world.claimed(lambda: world.evaluate(claim))
    is_equation = PREDICATES[fact.name].role == "equation"
    add_question(world, Question(fact if is_equation else term("Relation", fact)))
    world.memo["proving"] = world.memo.get("sentence")


@meaning("answer_in")
def answer_in(world: World, blank: Token | None, unit: Token | None) -> None:
    """A unit that follows its question, as in "Find AC, in metres"."""
    if not world.asked:
        raise Unread
    if unit is not None:
        world.asked[-1] = replace(world.asked[-1], question=replace(world.asked[-1].question, unit=unit.unit))


@meaning("extreme")
def extreme(world: World, which: str, amount: Quantity) -> None:
    """Asks for the Least or Greatest value over all the figures that fit."""
    add_question(world, Question(term(which.title(), amount)), amount)


@meaning("choice")
def choice(world: World, value: Unevaluated, unit: Token | None) -> Any:
    """The value of one choice, and its unit."""
    return world.convert(world.evaluate(value), Quantity), unit.unit if unit else None


@meaning("ask_open")
def ask_open(world: World, wanted: Unevaluated, unit: Token | None) -> None:
    """A sentence that stops at "is", for the reader to finish."""
    assert world.span is not None
    if any(map(str.isalnum, world.text[world.span[1] :])) and not world.text[world.span[1] :].lstrip().startswith(
        ("?", ":", "(", "（", "？")
    ):
        raise Unread
    ask(world, wanted, unit, None)


@meaning("ask_bare")
def ask_bare(world: World, wanted: Unevaluated) -> None:
    """A noun phrase with a question mark."""
    assert world.span is not None
    if world.text[world.span[1] :].strip("? ") or "?" not in world.text[world.span[1] :] or world.asked:
        raise Unread
    ask(world, wanted, None, None)


@meaning("heading_only")
def heading_only(world: World) -> None:
    """An instruction that stands over many exercises, where this one asks its own question."""
    assert world.span is not None
    later = set(re.findall(r"[a-z]+", world.text[world.span[1] :].lower()))
    if world.statements or not later & world.memo["lists"]["asking"]:
        raise Unread


@finisher
def in_the_given_letters(world: World) -> None:
    """Where each measure is given as a letter of its own, as in "a square of side a", the answer is in those."""
    if world.drawing or world.memo["lacks figure"] or world.has_unread:
        return
    own = world.text_variables
    values = [fact.args[1] for fact in world.facts("Equal") if getattr(fact.args[0], "name", "") != "MeasureOfArc"]
    given = [name for value in values for name in getattr(value, "variables", ())]
    if (
        not own
        or (world.facts("Equal") and not values)
        or len(set(given)) < len(given)
        or not all(own & set(getattr(v, "variables", ())) for v in values)
    ):
        return
    for index, asked in enumerate(world.asked):
        goal = asked.question.goal
        if goal and goal.name == "Value" and isinstance(goal.args[0], Term) and not asked.question.letters:
            world.asked[index] = replace(asked, question=replace(asked.question, letters=tuple(sorted(own))))


@meaning("ask_as_a_search")
def ask_as_a_search(world: World, wanted: Unevaluated) -> None:
    """A whole text such as "area of a circle with radius 5"."""
    assert world.span is not None
    lists = world.memo["lists"]
    if world.text[: world.span[0]].strip() or world.memo["words"] & (lists["asking"] | lists["verbs"]):
        raise Unread
    ask(world, wanted, None, None)


@meaning("as_in_part")
def as_in_part(world: World, label: Token) -> None:
    """The givens of an earlier part hold in this one too."""
    key = "picks after", label.value
    has_motion = any(motion.part == label.value for motion in world.memo.get("motions", ()))  # it is stated last
    if key not in world.memo or has_motion:
        raise Unread
    return_to_picks(world, world.memo[key])
    world.statements += [replace(each, part=world.part) for each in world.statements if each.part == label.value]
