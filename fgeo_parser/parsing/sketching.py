"""A problem that came with no diagram, on a figure that is drawn from its text."""

import re
from dataclasses import replace

from fgeo_parser.cdl import PREDICATES, Problem, Term, normal_form
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding import to_problem
from fgeo_parser.figure.grounding.assembly import is_about_corners, terms_of
from fgeo_parser.figure.grounding.cases import options
from fgeo_parser.figure.placing.implied import implied_layout, points_and_circles
from fgeo_parser.figure.placing.sketch import sketch
from fgeo_parser.parsing.readers import TextReading

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def sketched(draft: Draft, cites_figure: bool) -> Problem:
    draft = replace(draft, sketch=())
    if cites_figure:
        if all(note.code not in ("picture_unused", "picture_illustrates") for note in draft.notes):
            draft = replace(draft, notes=[Note.of("picture_missing"), *draft.notes])
        if not places_every_point(draft):
            return to_problem(draft)
    last = draft.questions[-1].part if draft.questions else None
    givens = [statement.term for statement in draft.statements if statement.part in (None, last)]
    goals = [question.goal for question in draft.questions if question.goal]
    figure = sketch(givens, goals, parse_expression(draft.pi) if draft.pi else None)
    if figure is None:
        return to_problem(draft)
    if not cites_figure:
        return to_problem(draft, figure)
    # Its letters may follow the missing picture, so as many statements as can be keep their order.
    written = to_problem(draft)
    problems = (to_problem(draft, each) for each in (figure, figure.transformed(mirror=True)))
    best = max(problems, key=lambda problem: len(_forms(problem) & _forms(written)))
    if any(map(is_about_corners, well_formed(best.text_cdl))):
        return written
    return best if _forms(best) == _forms(written) or _describes_figure(givens) else written


def _describes_figure(givens: list[Term]) -> bool:
    """Whether a text says where its points lie, or has one polygon and no other point."""
    if any(term.name == "IsMidpointOfArc" for term in givens):  # CDL's own spelling of an arc
        return False
    polygons = [set(term.runs[0]) for term in givens if term.name == "Polygon"]
    is_one_polygon = len(polygons) == 1 and polygons[0] >= set(points_and_circles(givens)[0])
    return is_one_polygon or any(term.name.startswith(("On", "Inside", "Outside")) for term in givens)


def needs_picture(text: TextReading) -> bool:
    """Whether the text, read alone, leaves a clause unread, a point unplaced or its question without givens."""
    draft = text.draft(DiagramReading())
    is_whole = all(note.severity == "info" for note in draft.notes) and all(each.goal for each in draft.questions)
    has_givens = any(PREDICATES[each.term.name].role != "layout" for each in draft.statements)
    return not (draft.questions and is_whole and has_givens and places_every_point(draft))


def only_illustrates(text: TextReading, joined: Draft) -> bool:
    """Whether a story with no letters, which does not fit what was found in its picture, says all that that does."""
    is_unread = any(note.code.startswith("unread") and note.severity != "info" for note in joined.notes)
    if not is_unread or not all(map(str.islower, text.letters)):
        return False
    shown = (str(each.term) for each in joined.statements if each.origin == "picture")
    numbers = {number for fact in shown for number in _NUMBER.findall(fact)}
    return numbers <= set(_NUMBER.findall(joined.text)) and not needs_picture(text)


def places_every_point(draft: Draft) -> bool:
    """Whether the text ties each of its points to a polygon, a circle or a line, so that it needs no picture."""
    terms = [options(each.term)[0] if is_about_corners(each.term) else each.term for each in draft.statements]
    implied = (each for term in terms for each in (term, *implied_layout(term)))
    layout = [term for term in implied if PREDICATES[term.name].role == "layout"]
    centres = [term for term in terms if term.name == "IsCentreOfCircle"]
    placed, _ = points_and_circles([term for term in layout if term.name != "Segment"] + centres)
    return set(points_and_circles(terms_of(draft))[0]) <= set(placed)


def _forms(problem: Problem) -> set[str]:
    return set(map(normal_form, problem.text_cdl + problem.statements("goal_cdl")))
