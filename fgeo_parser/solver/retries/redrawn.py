"""Posing a question on a figure that is built from its text, where the picture as it was read fits none.

A misread letter or line then does no harm. That is only for a text that has all the numbers.
"""

import re
from dataclasses import replace

from fgeo_parser.cdl.draft import Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.errors import InputError
from fgeo_parser.figure.grounding import to_problem
from fgeo_parser.solver.by_construction import Constructed, construct
from fgeo_parser.solver.support import SETTLED, Constructor
from fgeo_parser.solver.task import Task, tasks_of

_NUMBER = re.compile(r"[\d.]+")
_LOOKS_LIKE = 0.25  # the mismatch below which a picture may choose among the figures that its text allows
_ABOUT_THE_PICTURE = ("picture_disagrees", "cdl_fault", "parser_remark", "label_misfit")


def is_picture_suspect(task: Task, found: Constructed) -> bool:
    if task.picture is None or task.goal is None or any(each.origin == "user" for each in task.statements):
        return False
    if task.picture.regions and task.question.name:  # what is asked was taken from the picture too
        return False
    labels = (str(each.term) for each in task.statements if each.origin == "picture" and _kept(each))
    if not set(_NUMBER.findall(" ".join(labels))) <= set(_NUMBER.findall(task.draft.text)):
        return False  # a number that only the picture has is as likely to be what was misread
    disagrees = any(each.doubt and each.doubt.code == "picture_disagrees" for each in task.statements)
    named = {point for each in task.statements if each.origin == "text" for point in each.term.points}
    disagrees |= not named <= {*task.picture.points, *(circle.name for circle in task.picture.circles)}
    return disagrees or found.kind in ("no figure", "unknown", "false") or task.goal.name in ("Least", "Greatest")


def without_marks(task: Task, construct: Constructor) -> Task | None:
    """On the same lines, without the picture's marks and letters, if the rest settles the question."""
    kept = [each for each in task.statements if _kept(each) or each.term.name == "IsCentreOfCircle"]
    marks = [each for each in task.statements if each not in kept and each.origin == "picture"]
    if not marks or any(each.doubt for each in kept) or construct(task.with_statements(kept)).kind not in SETTLED:
        return None
    return task.with_statements(kept)


def dropped_marks(task: Task, other: Task) -> list[Note]:
    """A mark that was clearly read is a given, so an answer that had to drop one is only a guess."""
    if task.goal and task.goal.name in ("Least", "Greatest"):  # the marks are of one place of the moving point
        return []
    kept = {each.term for each in other.statements}
    marks = (each for each in task.statements if each.origin == "picture" and each.term.name != "IsCentreOfCircle")
    dropped = (mark for mark in marks if mark.term not in kept and not mark.doubt)
    return [Note.of("label_overruled", box=mark.box, statement=mark.term) for mark in dropped]


def redrawn(task: Task, deadline: float) -> Task | None:
    """None unless the text and the picture's numbers settle the question."""
    if task.picture is None or task.question.goal is None:
        return None
    goal, statements = task.question.goal, [kept for each in task.statements if (kept := _kept(each))]
    notes = [note for note in task.draft.notes if note.code not in _ABOUT_THE_PICTURE]
    draft = replace(task.draft, statements=statements, questions=[replace(task.question, part=None)], notes=notes)
    if goal.name in ("Least", "Greatest"):  # the picture shows a moving point in only one of its places
        return tasks_of(to_problem(replace(draft, sketch=())))[-1]
    givens = [each.term for each in statements]
    found = construct(givens, goal, task.picture, task.pi, deadline=deadline)
    if found.kind in ("free", "several"):
        return None
    if found.kind not in SETTLED or found.figures[0].mismatch(task.picture) > _LOOKS_LIKE:
        found = construct(givens, goal, None, task.pi, deadline=deadline)
    if found.kind not in SETTLED:
        return None
    try:
        draft.notes.append(Note.of("figure_redrawn"))
        return tasks_of(to_problem(draft, found.figures[0].figure([goal])))[-1]
    except InputError:  # two of its points coincide, which CDL cannot say
        return None


def _kept(statement: Statement) -> Statement | None:
    is_excused = statement.doubt is not None and statement.doubt.code == "picture_disagrees"
    has_number = statement.term.name == "Equal" and bool(re.search("[1-9]", str(statement.term)))
    if statement.origin == "drawing" or (statement.origin == "picture" and (statement.doubt or not has_number)):
        return None
    return replace(statement, part=None, doubt=None if is_excused else statement.doubt)
