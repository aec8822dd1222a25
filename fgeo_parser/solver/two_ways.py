"""Each question is worked out twice, by proof and by construction, and the two are compared."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import monotonic

from fgeo_parser.cdl import Problem, Term
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure
from fgeo_parser.solver.answer import Number, converted, evaluated
from fgeo_parser.solver.by_construction import Constructed, construct
from fgeo_parser.solver.impossible import has_unequal_twins, too_short_a_way
from fgeo_parser.solver.in_letters import in_letters
from fgeo_parser.solver.measured import Measured, is_same
from fgeo_parser.solver.predictor import Predictor
from fgeo_parser.solver.result import Case, Result
from fgeo_parser.solver.retries.changes import Change
from fgeo_parser.solver.retries.with_lines import Attempt, prove_with_lines
from fgeo_parser.solver.support import Support, find_support
from fgeo_parser.solver.task import Task

TRUE, FALSE = Number(None, "True"), Number(None, "False")
_MOST_REJECTED = 2  # impossible cases that are listed with no better reason than that no figure was found
_NEAR_FIT = 0.02  # givens that miss a figure by less than this were probably rounded


@dataclass
class Worker:
    """Holds what all of a problem's questions share: the time limit, and the goals for which figures are placed."""

    timeout: float
    deadline: float
    goals: Sequence[Term] = ()
    predictor: Predictor | None = None

    @property
    def time_left(self) -> float:
        return self.deadline - monotonic()

    def construct(self, task: Task) -> Constructed:
        if task.goal is None or self.time_left <= 0 or not task.is_well_formed:
            return Constructed("unknown")
        goals = self.goals if task.goal in self.goals else [task.goal]
        return construct(task.givens, task.goal, task.picture, task.pi, goals, self.deadline)

    def work_out(self, task: Task) -> Result:
        support = find_support(task, self.construct)
        task, found = support.task, support.constructed
        result = Result(support, changes=support.changes, rejected=_rejected(found))
        if found.kind == "no figure" and (reason := too_short_a_way(task.givens)):
            return replace(result, status="contradiction", notes=[reason])
        is_open = found.kind in ("free", "false") and not task.question.letters
        # No proof can fix what a figure shows to move. CDL that was not read by us still has to be validated.
        if is_open and task.problem.draft and all(each.origin != "user" for each in task.statements):
            return _constructed(result, task, found)
        if task.is_sketched and found.kind == "several":
            result = _constructed(result, task, found)
            return replace(result, cases=[replace(case, attempt=self._prove_case(task, case)) for case in result.cases])
        if task.is_sketched and found.kind == "one" and found.figures[0].case.chosen:
            only = _constructed(result, task, found)
            attempt = self._prove_case(task, Case(only.number, found.figures[0])) if only.number else None
            return _checked(result, task, found, attempt) if attempt else only
        exact = found.figures[0].figure() if task.picture and found.kind in ("one", "true") else None
        if task.is_sketched and task.problem.figure and found.kind in ("one", "true"):
            exact = Figure.from_dict(task.problem.figure)
        attempt = self._prove(task, exact, retry=not is_open and found.kind != "several")
        if attempt.proof.mended and not task.is_sketched:  # both ways must work on the same statements
            task = task.respelt(dict(attempt.proof.mended))
            result.support = support = replace(support, task=task, constructed=self.construct(task))
        return self._compared(result, support, attempt)

    def _prove_case(self, task: Task, case: Case) -> Attempt | None:
        assert case.figure is not None and task.goal is not None
        try:
            posed = task.in_case(case.figure.figure([task.goal]), case.figure.case.chosen)
        except InputError:  # two of its points coincide, which CDL cannot say
            return None
        attempt = self._prove(posed, None, retry=True)
        found = converted(Number(attempt.proof.value, attempt.proof.answer), pi=task.pi).value
        return attempt if attempt.proof.status == "solved" and found and is_same(found, case.figure.value) else None

    def _prove(self, task: Task, exact: Figure | None, retry: bool) -> Attempt:
        """A given that the prover cannot fit to the figure is left to the placer, which checks the answer with it."""
        problem = task.as_problem()
        is_strict = not problem.figure and not problem.draft
        typed = {line for each in task.statements if each.origin == "user" and problem.draft for line in each.cdl}
        while True:
            order = self.predictor.order(problem) if self.predictor else ()
            options = {"exact": exact, "order": order, "letters": task.question.letters, "retry": retry}
            attempt = prove_with_lines(problem, self.time_left, **options)  # type: ignore[arg-type]
            misfits = set(attempt.proof.culprits) & {*problem.image_cdl, *problem.text_cdl}
            may_leave = misfits and not is_strict and not misfits & typed and len(well_formed(misfits)) == len(misfits)
            if attempt.proof.status != "invalid" or not may_leave:
                return attempt
            problem = _without(problem, misfits)

    def _compared(self, result: Result, support: Support, attempt: Attempt) -> Result:
        task, found, proof = support.task, support.constructed, attempt.proof
        if proof.status == "solved":
            return _checked(result, task, found, attempt)
        is_users = not task.problem.draft or any(
            set(each.cdl) & set(proof.culprits) for each in task.statements if each.origin == "user"
        )
        if proof.status == "invalid" and (is_users or task.goal is None):
            return replace(result, status="invalid", attempt=attempt, notes=_cause(attempt))
        if found.kind not in ("no figure", "unknown"):
            known = attempt if found.kind == "free" and proof.status == "unsolved" else None
            return _constructed(replace(result, attempt=known), task, found)
        if proof.candidates:
            cases = [Case(_number(text)) for text in proof.candidates]
            return replace(result, attempt=attempt, cases=cases, notes=[Note.of("several_answers")])
        if proof.status == "timeout":
            return replace(result, status="timeout", notes=[Note.of("prover_timeout", seconds=f"{self.timeout:g}")])
        if proof.status == "contradiction":
            return replace(result, status="contradiction", attempt=attempt, notes=_cause(attempt))
        notes = [Note.of("no_figure_found")] if found.kind == "no figure" else _cause(attempt)
        return replace(result, attempt=attempt if proof.status == "unsolved" else None, notes=notes)


def _checked(result: Result, task: Task, found: Constructed, attempt: Attempt) -> Result:
    """A proof, against the figures."""
    proof = attempt.proof
    number = converted(Number(proof.value, proof.answer), pi=task.pi)
    lines = tuple(Change(line.kind, line.points) for line in attempt.lines)
    proved = replace(
        result, status="solved", number=number, basis="proof", attempt=attempt, changes=result.changes + lines
    )
    agrees = number.value is not None and any(is_same(number.value, each.value) for each in found.figures)
    if found.kind == "no figure" and found.least_error > _NEAR_FIT:
        return replace(proved, notes=[Note.of("unchecked_no_figure")])
    if found.kind in ("no figure", "unknown"):
        return replace(proved, notes=[Note.of("unchecked")])
    if found.kind == "true" or (found.kind == "one" and agrees):
        return proved
    if found.kind == "free" and number.value is None and task.question.letters:
        return proved
    if task.picture is None and not task.is_sketched and (found.kind == "several" and agrees):
        return proved  # CDL without coordinates says more about its figure than the placer can use
    if task.is_sketched or found.kind == "several":
        # The proof may rest on how the sketch happens to lie, and the placer tried all the ways.
        return _constructed(result, task, found)
    return replace(proved, notes=[Note.of("check_disagrees")])


def _constructed(result: Result, task: Task, found: Constructed) -> Result:
    """What the figures alone say."""
    assert task.goal is not None
    quantity = task.goal.args[0]

    def number(figure: Measured) -> Number:
        exact = figure.exact(quantity) if task.goal and task.goal.name == "Value" else figure.rough_exact()
        return Number(_number(exact).value if exact else figure.value, exact)

    if found.kind == "several":
        cases = [Case(number(figure), figure) for figure in found.figures]
        return replace(result, cases=cases, basis="construction", notes=[Note.of("several_answers")])
    if found.kind == "false":
        return replace(result, number=FALSE, basis="construction", notes=[Note.of("claim_false")])
    if found.kind == "free":
        if not (task.question.letters and (formula := in_letters(found, quantity, task.question.letters))):
            return replace(result, notes=[Note.of("not_determined", span=task.question.span)])
        answer = Number(None, formula)
    else:
        answer = TRUE if found.kind == "true" else number(found.figures[0])
    return replace(
        result, status="solved", number=answer, basis="construction", attempt=None, notes=[Note.of("no_proof")]
    )


def _rejected(found: Constructed) -> list[tuple[tuple[Term, ...], Note]]:
    impossible = [case for case in found.cases if case.chosen and not len(case.vectors)]
    impossible = [case for case in impossible if not has_unequal_twins(case.system.facts)]  # nobody would try those
    reasoned = [(case.chosen, reason) for case in impossible if (reason := too_short_a_way(case.system.facts))]
    return reasoned or [(case.chosen, Note.of("case_has_no_figure")) for case in impossible[:_MOST_REJECTED]]


def _cause(attempt: Attempt) -> list[Note]:
    return [attempt.proof.cause] if attempt.proof.cause else []


def _number(exact: str) -> Number:
    return Number(evaluated(exact), exact)


def _without(problem: Problem, lines: set[str]) -> Problem:
    image_cdl, text_cdl = (
        [line for line in each if line not in lines] for each in (problem.image_cdl, problem.text_cdl)
    )
    return replace(problem, image_cdl=image_cdl, text_cdl=text_cdl)
