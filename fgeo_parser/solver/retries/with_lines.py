"""Proves a problem, with auxiliary lines if it needs them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from fgeo_parser.cdl import Problem
from fgeo_parser.figure import Figure
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.givens import figure_of
from fgeo_parser.solver.engine.prover import prove_within
from fgeo_parser.solver.engine.school_terms import MOTIONS, segments_named
from fgeo_parser.solver.proof import AuxiliaryLine, Proof
from fgeo_parser.solver.retries.add_line import AugmentedProblem
from fgeo_parser.solver.retries.auxiliary import Addition, Plan, altitudes, apply_plan, plans

MAX_PLANS = 14
RETRY_WORK = 12_000  # that all the retries share, in the clock's small steps
_CHECK_WORK = 2_000  # a problem with a figure is checked by construction too
_WORK_OF_A_LINE = 60
_CLAIM_FACTOR = 5  # only a proof answers a claim, where a value can also be measured, so it gets more work
_MOST_JOINS = 4
_LAWS = {"sine_theorem", "cosine_theorem", "chord_and_inscribed_angle"}
_ARC_SUMS = {"arc_addition_measure", "round_arc"}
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
    first = retries.attempt(retries.named, _CHECK_WORK)
    if not retry:
        return first
    is_claim = first.proof.goal is not None and first.proof.goal.name != "Value"
    if first.proof.status == "solved":
        clock.allowance = clock.work + RETRY_WORK // 2
        return retries.simpler(first) or first
    clock.allowance = clock.work + RETRY_WORK * (_CLAIM_FACTOR if is_claim else 1)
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

    def attempt(self, augmented: AugmentedProblem, check_work: float = 0) -> Attempt:
        """Only the first looks for a clash among the givens, since lines add none."""
        proof = prove_within(augmented.problem, self._clock, self._order, True, self._letters, check_work)
        constructed = tuple(fact for line in augmented.added for fact in line.facts if fact in proof.used)
        return Attempt(replace(proof, constructed=constructed), augmented.problem, augmented.added)

    def with_lines(self) -> Attempt | None:
        tried = {frozenset(self._start.problem.construction_cdl)}
        for plan in plans(self._start):
            if len(tried) > MAX_PLANS or self._clock.has_run_out:
                break
            self._clock.work += _WORK_OF_A_LINE * len(plan)
            augmented, plan = apply_plan(self._start, plan)
            if (construction := frozenset(augmented.problem.construction_cdl)) not in tried:
                tried.add(construction)
                if (attempt := self.attempt(augmented)).proof.status == "solved":
                    return self._tidied(attempt, plan)
        return None

    def simpler(self, first: Attempt) -> Attempt | None:
        """A line may take the place of the law of sines or cosines, or of arcs that the problem does not speak of."""
        theorems, hard, candidates = _theorems(first.proof), _LAWS, []
        sizes = {
            str(step.statement.args[-1])
            for step in first.proof.steps
            if str(step.statement).startswith("Equal(MeasureOfAngle")
        }
        if (
            (laws := theorems.keys() & _LAWS)
            and sizes & _SPECIAL_ANGLES
            and not str(first.proof.goal).startswith("Value(MeasureOfAngle")
        ):
            candidates = altitudes(self._start, theorems[min(laws)][-1])
        elif theorems.keys() & _ARC_SUMS and not re.search(
            "Arc|Sector|Shape", " ".join(map(str, self._start.statements))
        ):
            joins = (plan[:1] for plan in plans(self._start) if plan[0].draw is AugmentedProblem.join)
            hard, candidates = _LAWS | _ARC_SUMS, list(dict.fromkeys(joins))[:_MOST_JOINS]
        found: list[tuple[int, int, Attempt, Plan]] = []
        for plan in candidates:
            augmented, plan = apply_plan(self._start, plan)
            if plan and not self._clock.has_run_out:
                proof = (attempt := self.attempt(augmented)).proof
                if proof.answer == first.proof.answer and not _theorems(proof).keys() & hard:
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
    segments |= dict.fromkeys(_images_of_segments(augmented))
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


def _images_of_segments(augmented: AugmentedProblem) -> Iterator[str]:
    """What is folded, turned or moved takes its edges with it."""
    for motion in augmented.statements:
        if motion.name in MOTIONS:
            images = dict(zip(*motion.runs[:2], strict=False)) | {point: point for point in "".join(motion.runs[2:])}
            for a, b in combinations(images, 2):
                if augmented.construction.has_line(a, b):
                    yield images[a] + images[b]


def _theorems(proof: Proof) -> dict[str, tuple[str, ...]]:
    """Each with the arguments of one of its uses."""
    return {step.application.theorem: step.application.arguments for step in proof.steps if step.application}
