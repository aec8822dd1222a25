"""Proves a problem, with auxiliary lines if it needs them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fgeo_parser.cdl import Problem
from fgeo_parser.figure import Figure
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.givens import figure_of
from fgeo_parser.solver.engine.prover import prove_within
from fgeo_parser.solver.engine.school_terms import segments_named
from fgeo_parser.solver.proof import AuxiliaryLine, Proof
from fgeo_parser.solver.retries.add_line import AugmentedProblem
from fgeo_parser.solver.retries.auxiliary import Addition, Plan, altitudes, apply_plan, plans

MAX_PLANS = 14
RETRY_WORK = 30_000  # checks of the clock that all the retries share
_CLAIM_FACTOR = 3  # only a proof answers a claim, where a value can also be measured, so it gets more work
_LAWS = ("sine_theorem", "cosine_theorem")
_SPECIAL_ANGLES = {"30", "45", "60", "120", "135", "150"}


@dataclass(frozen=True)
class Attempt:
    """`problem` has the `lines` drawn. The facts that hold of them by construction end its `image_cdl`."""

    proof: Proof
    problem: Problem
    lines: tuple[AuxiliaryLine, ...] = ()


def prove_with_lines(
    problem: Problem,
    timeout: float = 10.0,
    *,
    exact: Figure | None = None,
    order: Sequence[str] = (),
    letters: Sequence[str] = (),
    retry: bool = True,
) -> Attempt:
    """`exact` is the problem's figure with every given true, and nothing else true by chance.

    With `retry` off, only the lines that the statements name are drawn.
    """
    clock, figure = Clock(timeout), figure_of(problem)
    if figure is None:
        return Attempt(prove_within(problem, clock, order, True, letters), problem)
    retries = _Retries(AugmentedProblem(problem, figure), exact, clock, order, letters)
    first = retries.attempt(retries.named)
    if not retry:
        return first
    is_claim = first.proof.goal is not None and first.proof.goal.name != "Value"
    clock.allowance = clock.work + RETRY_WORK * (_CLAIM_FACTOR if is_claim else 1)
    if first.proof.status == "solved":
        return retries.without_laws(first) or first
    is_stalled = first.proof.cause is not None and first.proof.cause.code.endswith("determined")
    return (retries.with_lines() if is_stalled else None) or first


class _Retries:
    def __init__(
        self,
        pictured: AugmentedProblem,
        exact: Figure | None,
        clock: Clock,
        order: Sequence[str],
        letters: Sequence[str],
    ) -> None:
        self._pictured, self._clock, self._order, self._letters = pictured, clock, order, letters
        self._needed = _lines_named(pictured)
        self.named, drawn = apply_plan(pictured, self._needed)
        self._start = self.named
        if exact and (to_scale := pictured.to_scale(exact)):
            self._start, on_exact = apply_plan(to_scale, self._needed)
            if len(on_exact) > len(drawn):
                self.named = self._start

    def attempt(self, augmented: AugmentedProblem) -> Attempt:
        proof = prove_within(augmented.problem, self._clock, self._order, True, self._letters)
        constructed = tuple(fact for line in augmented.added for fact in line.facts if fact in proof.used)
        return Attempt(replace(proof, constructed=constructed), augmented.problem, augmented.added)

    def with_lines(self) -> Attempt | None:
        tried = {frozenset(self._start.problem.construction_cdl)}
        for plan in plans(self._start):
            if len(tried) > MAX_PLANS or self._clock.has_run_out:
                break
            augmented, plan = apply_plan(self._start, plan)
            if (construction := frozenset(augmented.problem.construction_cdl)) not in tried:
                tried.add(construction)
                if (attempt := self.attempt(augmented)).proof.status == "solved":
                    return self._tidied(attempt, plan)
        return None

    def without_laws(self, first: Attempt) -> Attempt | None:
        """An altitude takes the place of the law of sines or cosines, where the angles are those of a set square."""
        triangles = _triangles_under_laws(first.proof)
        sizes = {
            str(step.statement.args[-1])
            for step in first.proof.steps
            if str(step.statement).startswith("Equal(MeasureOfAngle")
        }
        if not triangles or not sizes & _SPECIAL_ANGLES or str(first.proof.goal).startswith("Value(MeasureOfAngle"):
            return None
        found = []
        for plan in altitudes(self._start, triangles[0]):
            augmented, plan = apply_plan(self._start, plan)
            if plan and not self._clock.has_run_out:
                proof = (attempt := self.attempt(augmented)).proof
                if proof.answer == first.proof.answer and not _triangles_under_laws(proof):
                    found.append((len(proof.steps), len(found), attempt, plan))
        return self._in_picture(*min(found)[2:]) if found else None

    def _tidied(self, attempt: Attempt, plan: Plan) -> Attempt:
        """The solution states its lines, so those that no step speaks of are rubbed out."""
        construction = AugmentedProblem(attempt.problem, self._start.figure).construction
        spoken = [ends for step in attempt.proof.steps for ends in segments_named(step.statement)]

        def is_idle(addition: Addition) -> bool:
            if addition.draw is not AugmentedProblem.join:
                return False
            span = set(construction.span(*addition.arguments[0]))
            return not any(
                set(ends) <= set(construction.line(*addition.arguments[0])) and set(ends) & span for ends in spoken
            )

        fewer = tuple(addition for addition in plan if not is_idle(addition))
        if fewer and fewer != plan:
            self._clock.allowance += RETRY_WORK
            other = self.attempt(apply_plan(self._start, fewer)[0])
            if other.proof.answer == attempt.proof.answer:
                attempt, plan = other, fewer
        return self._in_picture(attempt, plan)

    def _in_picture(self, attempt: Attempt, plan: Plan) -> Attempt:
        """With the picture's own coordinates, if the lines fall there as they do in the exact figure."""
        if self._start.is_exact:
            pictured = apply_plan(self._pictured, (*self._needed, *plan))[0].problem
            if (pictured.construction_cdl, pictured.image_cdl) == (
                attempt.problem.construction_cdl,
                attempt.problem.image_cdl,
            ):
                return replace(attempt, problem=pictured)
        return attempt


def _lines_named(augmented: AugmentedProblem) -> Plan:
    """A text may speak of OA, or of two lines that meet only when extended, and leave the drawing to the reader."""
    segments = dict.fromkeys(ends for term in augmented.statements for ends in segments_named(term))
    missing = (ends for ends in segments if ends[0] != ends[1] and not augmented.construction.has_line(*ends))
    plan = [Addition(AugmentedProblem.join, (ends,)) for ends in missing]
    crossing = [
        inner.runs
        for term in augmented.statements
        for inner in term.walk()
        if inner.name in ("Perpendicular", "AngleBetweenLines")
    ]
    return (
        *plan,
        *(
            Addition(AugmentedProblem.meet, (*lines, name))
            for lines, name in zip(crossing, augmented.spare_names[::-1], strict=False)
        ),
    )


def _triangles_under_laws(proof: Proof) -> list[str]:
    applications = (step.application for step in proof.steps if step.application)
    return [application.arguments[0] for application in applications if application.theorem in _LAWS]
