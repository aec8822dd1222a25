"""From a text's reading and a diagram's to the finished problem."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fgeo_parser.cdl import Problem, check_problem, normal_form
from fgeo_parser.cdl.draft import Draft, Question, Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding import Scene, scene_of, to_problem
from fgeo_parser.figure.grounding.assembly import grounded, listed
from fgeo_parser.parsing.readers import TextReading
from fgeo_parser.parsing.reconcile import reconcile
from fgeo_parser.parsing.sketching import only_illustrates, sketched

TEXT_KEYS = {"text_cdl", "goal_cdl"}


def assemble(
    text: TextReading | None, diagram: DiagramReading, given: Mapping[str, Any], sees_diagram: bool
) -> Problem:
    """`given` CDL wins over what was read. Unless the text `sees_diagram`, its letters stay as it has them."""
    diagram = _with_given(diagram, given)

    def read(shown: DiagramReading) -> Draft:
        return _with_given_text(text.draft(shown) if text else Draft(), given)

    if not sees_diagram:
        draft = read(DiagramReading())
        problem = _joined(draft if text and text.is_cdl else grounded(draft, Scene.of(())), diagram)
    elif diagram.construction_cdl:
        draft = read(diagram)
        problem = _joined(draft if text and text.is_cdl else grounded(draft, diagram.scene(), diagram.figure), diagram)
    elif diagram.figure:
        letters = text.letters if text else set()
        diagram, draft = reconcile(diagram, read, letters)
        if text and not given and not text.is_cdl and only_illustrates(text, draft):
            return assemble(text, DiagramReading(notes=[Note.of("picture_illustrates")]), given, sees_diagram)
        problem = to_problem(draft, diagram.figure, keep=letters)
    else:
        draft = read(diagram)
        draft = replace(draft, statements=draft.statements + diagram.statements, notes=diagram.notes + draft.notes)
        problem = sketched(draft, text.cites_figure) if text and not text.is_cdl else listed(draft, None, ())
    if text and text.is_cdl:
        written = listed(read(DiagramReading()), None, ()) if diagram.figure else problem
        given = {"text_cdl": written.text_cdl, "goal_cdl": written.goal_cdl, **given}
    elif text and not given.keys() & TEXT_KEYS:  # another reading would overwrite what was given
        problem.alternatives = _alternatives(text, diagram if sees_diagram else None, problem)
    return _checked(replace(problem, **given, extra=dict(diagram.extra)))


def _statements(entries: list[str]) -> list[Statement]:
    return [Statement(term, "user", cdl=(entry,)) for entry in entries for term in well_formed([entry])]


def _with_given(diagram: DiagramReading, given: Mapping[str, Any]) -> DiagramReading:
    if "image_cdl" in given:
        diagram = replace(diagram, statements=_statements(given["image_cdl"]), unit=None)
    return replace(diagram, construction_cdl=given.get("construction_cdl", diagram.construction_cdl))


def _with_given_text(draft: Draft, given: Mapping[str, Any]) -> Draft:
    if "text_cdl" in given:
        draft = replace(draft, statements=_statements(given["text_cdl"]))
    if "goal_cdl" in given:
        goals = well_formed([given["goal_cdl"] or ""])
        draft = replace(draft, questions=[Question(goal, given["goal_cdl"]) for goal in goals])
    return draft


def _joined(text: Draft, diagram: DiagramReading) -> Problem:
    """The two side by side, with neither changed by the other."""
    alone = Draft(diagram.statements, notes=diagram.notes)
    if diagram.construction_cdl:
        problem = listed(grounded(alone, diagram.scene()), diagram.figure, diagram.construction_cdl)
    else:
        problem = to_problem(alone, diagram.figure, keep=_centres(text))
    shown = problem.draft or alone
    draft = replace(text, statements=text.statements + shown.statements, notes=shown.notes + text.notes)
    return replace(listed(draft, None, problem.construction_cdl), figure=problem.figure)


def _centres(text: Draft) -> set[str]:
    return {each.term.runs[0] for each in text.statements if each.term.name == "IsCentreOfCircle"}


def _alternatives(text: TextReading, diagram: DiagramReading | None, problem: Problem) -> list[dict[str, Any]]:
    def meaning(reading: Problem) -> tuple[frozenset[str], str]:
        return frozenset(map(normal_form, reading.text_cdl)), normal_form(reading.goal_cdl or "")

    readings = {meaning(problem): problem}
    for draft in text.other_drafts(diagram or DiagramReading()):
        other = listed(grounded(draft, scene_of(replace(problem, text_cdl=[])) if diagram else Scene.of(())), None, ())
        readings.setdefault(meaning(other), other)
    return [{"text_cdl": other.text_cdl, "goal_cdl": other.goal_cdl} for other in list(readings.values())[1:]]


def _checked(problem: Problem) -> Problem:
    draft = problem.draft or Draft()
    found = [finding.note for finding in check_problem(problem) if finding.note]
    draft = replace(draft, notes=list(dict.fromkeys(draft.notes + found)))
    remarks = [*draft.notes, *(each.doubt for each in draft.statements), *(each.doubt for each in draft.questions)]
    notes = list(dict.fromkeys(note for note in remarks if note))
    boxed = [{"box": list(note.box), "message": note.message} for note in notes if note.box]
    extra = problem.extra | ({"doubts": boxed} if boxed else {})
    return replace(problem, draft=draft, extra=extra, warnings=list(dict.fromkeys(note.message for note in notes)))
