"""From what was read to a `Draft`: cases joined, units and rounding applied, and notes on what was not read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from fgeo_parser.cdl.draft import Choice, Draft, Question, Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.terms import Term
from fgeo_parser.cdl.values import dimension, factor
from fgeo_parser.text.grammar.meanings.arithmetic import side_unit
from fgeo_parser.text.grammar.syntax import Passage, UnreadClause
from fgeo_parser.text.grammar.world import Asked, World, joined, term
from fgeo_parser.text.tokens import Wish


def join_cases(worlds: Sequence[World]) -> World:
    """What all the cases say, and an Either of what they do not. A goal that differs becomes a variable."""
    first = worlds[0]
    if len(worlds) == 1:
        return first
    first.memo["invented"] = "".join(world.memo.get("invented", "") for world in worlds)
    for index, asked in enumerate(first.asked):
        goals = [world.real(world.asked[index].question.goal) for world in worlds]
        if len(set(goals)) > 1:
            variable = first.new_variable(asked.question.name)
            for world, goal in zip(worlds, goals, strict=True):
                world.statements.append(Statement(term("Equal", goal.args[0], variable), span=asked.question.span))
            first.asked[index] = replace(asked, question=replace(asked.question, goal=term("Value", variable)))
    said = [{(each.term, each.part) for each in world.statements} for world in worlds]
    common = set.intersection(*said)
    cases = [[each for each in world.statements if (each.term, each.part) not in common] for world in worlds]
    first.statements = [each for each in first.statements if (each.term, each.part) in common]
    if all(cases):
        options = dict.fromkeys(joined("Both", [each.term for each in case]) for case in cases)
        doubt = next((each.doubt for case in cases for each in case if each.doubt), None)
        part = next((each.part for case in cases for each in case if each.part), None)
        first.statements.append(replace(cases[0][0], term=joined("Either", list(options)), doubt=doubt, part=part))
    return first


def draft_of(world: World, passages: Sequence[Passage], unread: Sequence[tuple[Passage, UnreadClause]]) -> Draft:
    draft = Draft(list(world.statements), text=world.text, unit=world.memo.get("unit"), pi=world.memo.get("pi"))
    draft.names = {world.real(letters): words for letters, words in world.memo.get("names", {}).items()}
    draft.names = {
        letters: words for letters, words in draft.names.items() if world.is_invented(letters) or letters.islower()
    }
    draft.pi = next((wish.pi for passage in passages for wish in passage.wishes if wish.pi), draft.pi)
    is_story = any(map(str.isupper, world.memo.get("invented", ""))) and not world.drawing
    for passage in passages:
        asked = [each for each in world.asked if each.question.part == passage.label]
        clauses = [clause for source, clause in unread if source is passage]
        for clause in clauses:
            note = _note(world.text, clause, is_story)
            draft.notes.append(note)
            if clause.is_question and not (clause.is_scenery and asked):
                asked.append(Asked(Question(None, span=clause.span, part=passage.label, doubt=note)))
        asked.sort(key=lambda each: each.question.span or (0, 0))
        for each in asked:
            wishes = [wish for source in passages for wish in source.wishes if _is_for(wish, source, each, asked)]
            question = _as_wished(world, draft, each, wishes)
            has_choices = passage.choices and each is asked[-1]
            draft.questions.append(_with_choices(world, passage, question) if has_choices else question)
    if not draft.questions:
        draft.notes.append(Note.of("nothing_asked"))
    return draft


def _note(text: str, clause: UnreadClause, is_story: bool) -> Note:
    """In a story, words that were not read may bring in another thing, which a later "it" or "the area" means."""
    code = "unread_change" if clause.may_change_others or (is_story and clause.has_substance) else "unread_clause"
    code = "unread_scenery" if clause.is_scenery else code
    code = (
        "unread_question" if clause.is_question and code != "unread_scenery" and not clause.may_change_others else code
    )
    return Note.of(code, span=clause.span, words=text[slice(*clause.span)])


def _is_for(wish: Wish, source: Passage, asked: Asked, others: Sequence[Asked]) -> bool:
    """A wish within a sentence is for that sentence's questions. One at the start or the end is for all."""
    if source.label != asked.question.part:
        return source.label is None
    starts = [each.question.span[0] for each in others if each.question.span]
    before = [start for start in starts if start <= wish.span[0]]
    return (
        (len(before) in (0, len(starts)) and len(source.wishes) == 1)
        or not before
        or (asked.question.span or (0,))[0] == before[-1]
    )


def _as_wished(world: World, draft: Draft, asked: Asked, wishes: Sequence[Wish]) -> Question:
    question = replace(asked.question, goal=world.real(asked.question.goal))
    for wish in wishes:
        fields = {name: getattr(wish, name) for name in ("places", "figures", "rounding", "unit", "letters", "form")}
        question = replace(
            question, **{name: value for name, value in fields.items() if value not in (None, (), "nearest", "number")}
        )
    if question.form == "percent":
        return replace(question, unit=None, scale="100")
    unit, kind = question.unit, asked.dimension
    if unit and unit.startswith("unit"):
        unit = None
    if (unit and dimension(unit) == "angle") or kind == "angle":
        unit = unit if unit and dimension(unit) == "angle" else "°"
        return replace(question, unit=unit, scale=factor("°", unit))
    if unit and dimension(unit) not in ("length", "area"):
        return replace(question, unit=None if unit == "%" else unit)
    kind = kind or (dimension(unit) if unit else None)  # type: ignore[assignment]
    if unit and draft.unit is None:
        draft.unit = side_unit(unit)
    if kind not in ("length", "area") or draft.unit is None:
        return replace(question, unit=None)
    own = draft.unit + ("²" if kind == "area" else "")
    if unit and dimension(unit) != kind:  # an area "to the nearest inch"
        unit = side_unit(unit) + ("²" if kind == "area" else "")
    unit = unit or _smallest_unit(world, draft.unit) + ("²" if kind == "area" else "")
    return replace(question, unit=unit, scale=factor(own, unit))


def _smallest_unit(world: World, own: str) -> str:
    """For a text that asks for none. Only units whose amounts are no whole number of the first are counted."""
    return min((own, *world.memo.get("units", ())), key=lambda unit: Fraction(factor(unit, own)))


def _with_choices(world: World, passage: Passage, question: Question) -> Question:
    def goal(tokens: Sequence) -> Term | None:
        for form in passage.choice(tokens):
            if found := world.attempt(lambda: world.evaluate(form)):  # noqa: B023
                amount, unit = found
                if unit and question.unit and dimension(unit) == dimension(question.unit) and unit != question.unit:
                    amount = world.do("multiply", amount, world.do("number", factor(unit, question.unit)))
                return amount if isinstance(amount, Term) else world.checked(term("Value", amount))  # type: ignore[no-any-return]
        return None

    return replace(question, choices=tuple(Choice(letter, goal(tokens)) for letter, tokens in passage.choices))
