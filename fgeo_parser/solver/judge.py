"""Whether a result may be called solved: it must stand on what was read in full, and be likely enough."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.grounding import scene_of
from fgeo_parser.figure.grounding.orient import ground_goal
from fgeo_parser.figure.placing.measures import dimension, is_angle
from fgeo_parser.solver.answer import Answer, Number, as_asked, choice_values, matching_choice, shown
from fgeo_parser.solver.by_construction import Constructed, first_true
from fgeo_parser.solver.confidence import LEAST_CONFIDENCE, confidence, evidence
from fgeo_parser.solver.result import Result
from fgeo_parser.solver.retries.alternatives import other_readings
from fgeo_parser.solver.retries.changes import Change
from fgeo_parser.solver.retries.redrawn import dropped_marks, is_picture_suspect, redrawn, without_marks
from fgeo_parser.solver.support import Support, find_support
from fgeo_parser.solver.task import Task
from fgeo_parser.solver.two_ways import FALSE, Worker

_OUT_OF_SCOPE = ("about_solid", "about_graph", "about_probability")
_EXACT = re.compile(r"[A-Z]{2}|[∠°=度]|(?<!三)角|\bangle|degree|circ\b|slant|slop")  # more than how shapes lie
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_GROSS_MISMATCH = 0.45  # how far the figure that fits is from the picture, over its size


@dataclass(frozen=True)
class Verdict:
    """`notes` are those of solving. `reasons` say why there is no answer, and may be notes of the reading."""

    result: Result
    answer: Answer
    notes: tuple[Note, ...] = ()
    reasons: tuple[Note, ...] = ()
    numbers: tuple[Number, ...] = ()  # the answer, the guess or each case, as asked
    evidence: dict[str, float] | None = None  # of an answer that nothing but a low confidence could withhold

    @property
    def task(self) -> Task:
        return self.result.support.task


def judge(task: Task, worker: Worker) -> Verdict:
    question = task.question
    if out_of_scope := tuple(note for note in task.draft.notes if note.code in _OUT_OF_SCOPE and _bears_on(note, task)):
        nothing = Result(Support(task, Constructed("unknown")))
        return Verdict(nothing, Answer("unsolved", part=question.part), reasons=out_of_scope)
    unread = [note for note in task.draft.notes if note.severity == "error" and _bears_on(note, task)]
    unread += [question.doubt] if question.doubt else []
    if task.goal is None and any(choice.goal and choice.goal.name != "Value" for choice in question.choices):
        result = _which_choice(task, worker)
    elif task.goal is None and task.problem.draft and not question.cdl:
        result = Result(Support(task, Constructed("unknown")), notes=[] if unread else [Note.of("no_question")])
    elif question.form == "claim":
        result = _which_claim(task, worker)
    else:
        result = worker.work_out(task)
    if not unread and (verdict := _on_redrawn_figure(task, result, worker)):
        return verdict
    if result.number is None and not result.cases and result.status != "timeout" and (guess := _guess(result, worker)):
        reasons = tuple(unread or result.notes)
        value = as_asked(guess.number, question, task.pi).value if guess.number else None
        answer = Answer("unsolved", part=question.part, unit=_unit(task), guess=value)
        return Verdict(replace(guess, notes=[]), answer, reasons=reasons)
    return _verdict(result, unread)


def _bears_on(note: Note, task: Task) -> bool:
    """What was not read in another question does not touch this one."""
    others = (each for each in task.draft.questions if each.span != task.question.span)
    return not any(
        note == each.doubt
        or (note.span and each.span and each.span[0] <= note.span[0] and note.span[1] <= each.span[1])
        for each in others
    )


def _on_redrawn_figure(task: Task, result: Result, worker: Worker) -> Verdict | None:
    stands = result.status == "solved" and not result.support.doubts
    stands &= all(note.severity != "error" for note in result.notes)
    if stands or result.status == "timeout" or not is_picture_suspect(task, result.support.constructed):
        return None
    if task.question.form == "claim" or not (
        other := without_marks(task, worker.construct) or redrawn(task, worker.deadline)
    ):
        return None
    result = worker.work_out(other)
    result.notes += [note for note in other.draft.notes if note not in task.draft.notes]
    if result.status != "solved":
        return None
    return _verdict(result, dropped_marks(task, other))


def _guess(result: Result, worker: Worker) -> Result | None:
    if result.status == "invalid":
        return None
    for task, changes in other_readings(result.support.task, result.culprits):
        if task.goal is not None and (other := worker.work_out(task)).status == "solved":
            return replace(other, changes=changes + other.changes)
    return None


def _which_choice(task: Task, worker: Worker) -> Result:
    """Each choice is a claim. One must hold, and all the others must fail."""
    claims = {choice.letter: choice.goal for choice in task.question.choices if choice.goal}
    tried = {letter: _tested(task, claim, worker) for letter, claim in claims.items()}
    holding = [letter for letter, result in tried.items() if result.status == "solved"]
    # A figure cannot tell 3 < 3 from a near thing, but the prover can.
    failing = [
        letter
        for letter, result in tried.items()
        if result.number == FALSE or any(note.code == "prover_false" for note in result.notes)
    ]
    if len(holding) == 1 and len(failing) == len(task.question.choices) - 1:
        return replace(tried[holding[0]], number=Number(None, holding[0]), choice=holding[0], notes=[])
    return Result(Support(task, Constructed("unknown")), notes=[Note.of("choices_not_settled")])


def _tested(task: Task, claim: Term, worker: Worker) -> Result:
    """No figure refutes the denial of an equation, so the equation itself is tried too."""

    def worked_out(goal: Term) -> Result:
        return worker.work_out(replace(task, question=replace(task.question, goal=goal, cdl=None)))

    result = worked_out(claim)
    denied = next((each.args[0] for each in claim.walk() if each.name == "Not"), None)
    is_denial = isinstance(denied, Term) and denied.name == "Equal" and str(claim) == f"Relation(Not({denied}))"
    if result.status != "solved" and is_denial and worked_out(denied).status == "solved":  # type: ignore[arg-type]
        return replace(result, number=FALSE)
    return result


def _which_claim(task: Task, worker: Worker) -> Result:
    """The figures show which of the claims to prove."""
    support = find_support(task, worker.construct)
    if (claim := first_true(support.constructed, [each.goal for each in task.question.choices if each.goal])) is None:
        return Result(support, notes=[Note.of("no_claim_found")])
    goal = claim if claim.name == "Equal" else Term("Relation", (claim,))
    question = replace(task.question, goal=goal, cdl=str(ground_goal(goal, scene_of(task.problem))), choices=())
    return worker.work_out(replace(task, question=question))


def _verdict(result: Result, unread: list[Note]) -> Verdict:
    task, notes = result.support.task, list(result.notes)
    question = task.question
    doubts = [*unread, *result.support.doubts, *_explaining_labels(result)]
    answer = Answer("unsolved", part=question.part, unit=_unit(task))
    if result.status != "solved" or result.number is None:
        # Our failure to read is never called the problem's fault.
        doubts += [note for note in task.draft.notes if note.severity == "doubt" and _bears_on(note, task)]
        if doubts and result.status not in ("invalid", "timeout"):
            return Verdict(replace(result, attempt=None, cases=[]), answer, (), tuple(dict.fromkeys(doubts)))
        numbers = tuple(as_asked(case.number, question, task.pi) for case in result.cases)
        values = tuple(number.value for number in numbers if number.value is not None)
        text = result.number.exact if result.number else None
        answer = replace(answer, status=result.status, answer=text, values=values or None, basis=result.basis)
        return Verdict(result, answer, tuple(notes), tuple(notes), numbers)

    is_quantity = task.goal is not None and task.goal.name not in ("Relation", "Equal")
    number = as_asked(result.number, question, task.pi) if is_quantity else result.number
    offered = choice_values(question.choices, task.pi)
    choice = result.choice or (matching_choice(number.value, offered) if number.value is not None else None)
    if number.value is not None and not choice and offered and len(offered) == len(question.choices):
        notes.append(Note.of("no_choice_matches", span=question.span))
    if assumed := [str(each.term) for each in result.support.needed if each.origin == "drawing"]:
        result = replace(result, changes=(Change("assumed", statements=tuple(assumed)), *result.changes))
        notes.append(Note.of("assumed_from_drawing"))
    facts = evidence(result, number, choice)
    if facts["mismatch"] > _GROSS_MISMATCH:
        notes.append(Note.of("unlike_the_picture"))
    doubts += [note for note in notes if note.severity == "error"]
    chance, weighed = confidence(facts), None if doubts else facts
    if not doubts and chance < LEAST_CONFIDENCE:
        notes.append(Note.of("too_unsure", percent=round(100 * chance)))
        doubts = [note for note in (*task.draft.notes, *notes) if note.severity != "info"]
    if doubts:
        return Verdict(
            result, replace(answer, guess=number.value), tuple(notes), tuple(dict.fromkeys(doubts)), (number,), weighed
        )
    text = shown(number, question, prefers_decimals(task)) if is_quantity else number.text
    answer = replace(answer, status="solved", answer=number.text, value=number.value, shown=text, choice=choice)
    return Verdict(
        result, replace(answer, basis=result.basis, confidence=round(chance, 3)), tuple(notes), (), (number,), weighed
    )


def _explaining_labels(result: Result) -> list[Note]:
    """Unread clauses that may say what a needed label measures, or say otherwise than the drawing suggests."""
    draft = result.support.task.draft
    clauses = [note for note in draft.notes if note.code == "unread_clause" and note.span]
    needed = result.support.needed if clauses and result.status == "solved" else []
    exact = [note for note in clauses if _EXACT.search(draft.text[slice(*note.span or ())])]
    if exact and any(each.origin == "drawing" for each in needed):
        return exact
    values = {str(each.term.args[1]) for each in needed if each.origin == "picture" and each.term.name == "Equal"}
    return [note for note in clauses if values & set(_NUMBER.findall(draft.text[slice(*note.span or ())]))]


def prefers_decimals(task: Task) -> bool:
    """Measurements and angles are given as decimals, and so is an answer from decimals."""
    has_decimals = any("." in str(statement.term) for statement in task.statements)
    return has_decimals or bool(task.draft.pi or _unit(task))


def _unit(task: Task) -> str | None:
    goal, unit = task.goal, task.draft.unit
    if task.question.unit or goal is None or goal.name in ("Relation", "Equal") or task.question.scale != "1":
        return task.question.unit
    quantity = goal.args[0]
    if isinstance(quantity, Expression):  # a letter that stands for a whole side takes the side's unit
        pairs = (each.term.args for each in task.statements if each.term.name == "Equal" and each.origin == "picture")
        labelled = next((left for left, right in pairs if right == quantity and isinstance(left, Term)), quantity)
        if is_angle(labelled) and str(quantity).isascii():  # x° makes x a number, but θ is the angle itself
            return None
        quantity = labelled
    if is_angle(quantity):
        return "°"
    return {1: unit, 2: f"{unit}²"}.get(dimension(quantity) or 0) if unit else None
