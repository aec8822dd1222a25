"""A problem with the user's corrections, which are written as people write facts or as CDL."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fgeo_parser.cdl import CDLError, Construction, Problem, Term, normal_form
from fgeo_parser.cdl.draft import Draft, Statement
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.cdl.statements import parse_in, well_formed
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure
from fgeo_parser.figure.annotation import annotated
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding import ground, scene_of, to_problem
from fgeo_parser.messages import message
from fgeo_parser.parsing.labels import in_one_unit
from fgeo_parser.parsing.sketching import sketched
from fgeo_parser.text.grammar import interpret, parse_text


@dataclass(frozen=True)
class Correction:
    replaces: str  # the term of a statement that was read, or nothing for a new fact
    words: str  # such as "AB = 16 cm", or nothing to remove the statement


def corrected(problem: Problem, corrections: Sequence[Correction], language: str) -> Problem:
    for correction in corrections:
        problem = _with_correction(problem, correction, language)
    return _relabelled(problem) if corrections else problem


def _with_correction(problem: Problem, correction: Correction, language: str) -> Problem:
    """A new value also replaces any other copy of the old one, as when the text repeats a label."""
    reading, draft = in_one_unit(_read(correction.words, problem, language), problem.draft or Draft())
    added, figure = reading.statements, Figure.from_dict(problem.figure) if problem.figure else None
    scene = scene_of(problem)
    revalued = {_subject(fact, scene.construction) for each in added for fact in ground(each.term, scene)} - {None}
    old = [each for each in draft.statements if str(each.term) == correction.replaces]
    outdated = {normal_form(line, scene.construction) for each in old for line in each.cdl}

    def stays(statement: Statement) -> bool:
        subjects = (_subject(fact, scene.construction) for fact in well_formed(statement.cdl))
        is_copy = any(normal_form(line, scene.construction) in outdated for line in statement.cdl)
        return statement not in old and not is_copy and revalued.isdisjoint(subjects)

    draft = replace(draft, statements=[*filter(stays, draft.statements), *added])
    if draft.sketch is not None:
        return sketched(draft, False)
    return replace(to_problem(draft, figure, problem.construction_cdl), diagram=problem.diagram)


def _read(words: str, problem: Problem, language: str) -> DiagramReading:
    """The user's facts, as if they were labels of the figure."""
    if not words.strip():
        return DiagramReading()
    parsed = parse_text(words)
    read = interpret(parsed, Figure.from_dict(problem.figure) if problem.figure else None)
    if parsed.unread or read.questions or not read.statements:
        raise InputError(message("app_correction_unread", language, words=words[:80]))
    return DiagramReading(statements=[Statement(each.term, "user") for each in read.statements], unit=read.unit)


def _subject(fact: Term, construction: Construction) -> str | None:
    """What an equation gives a value to."""
    measures = [side for side in fact.args if isinstance(side, Term) and side.runs]
    has_value = fact.name == "Equal" and any(not isinstance(side, Term) for side in fact.args)
    return normal_form(f"Value({measures[0]})", construction) if has_value and measures else None


def with_cdl(problem: Problem, boxes: Mapping[str, str], language: str) -> Problem:
    """`boxes` hold one statement a line, under CDL's keys."""
    lines = {key: [line.strip() for line in boxes.get(key, "").splitlines() if line.strip()] for key in CDL_KEYS}
    for key, statements in lines.items():
        for statement in statements:
            try:
                parse_in(key, statement)
            except CDLError as error:
                raise InputError(message("app_cdl_unread", language, statement=statement[:80], cause=error)) from error
    goals = lines.pop("goal_cdl")
    if len(goals) > 1:
        raise InputError(message("app_one_goal", language))
    edited = Problem.from_dict({**lines, "goal_cdl": next(iter(goals), None)})
    edited.draft = problem.draft
    # The coordinates are of the construction that was read, and would overrule another.
    if edited.construction_cdl == problem.construction_cdl:
        edited.figure, edited.diagram = problem.figure, problem.diagram
    return _relabelled(edited, [line for line in edited.text_cdl if line not in problem.text_cdl])


def _relabelled(problem: Problem, typed: Sequence[str] = ()) -> Problem:
    """So that the overlay and the downloads show the facts as they now are."""
    if not problem.figure:
        return problem
    figure = Figure.from_dict(problem.figure)
    statements = problem.draft.statements if problem.draft else []
    own = [line for each in statements if each.origin == "user" for line in each.cdl if line in problem.text_cdl]
    facts = [fact for fact in well_formed([*typed, *own, *problem.image_cdl]) if fact.points <= figure.points.keys()]
    shown = annotated(figure, facts)
    shown.labels += [label for label in figure.labels if label.is_name]
    return replace(problem, figure=shown.to_dict())
