"""Proves a problem, with auxiliary lines if it needs them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.checks import segments_of
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.prover import prove_within
from fgeo_parser.solver.proof import AuxiliaryLine, Proof
from fgeo_parser.solver.retries.add_line import AugmentedProblem
from fgeo_parser.solver.retries.auxiliary import Plan, drawn, plans

MAX_PLANS = 14
RETRY_WORK = 20_000  # checks of the clock that all the retries share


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

    With `retry` off, only the segments that the statements name are drawn.
    """
    clock = Clock(timeout)

    def attempt(augmented: AugmentedProblem) -> Attempt:
        return Attempt(prove_within(augmented.problem, clock, order, True, letters), augmented.problem, augmented.added)

    try:
        start = _with_named_lines(AugmentedProblem(problem)) if problem.figure else None
    except InputError:  # the CDL can still be solved, with no auxiliary lines
        start = None
    if start is None:
        return Attempt(prove_within(problem, clock, order, True, letters), problem)
    first = attempt(start)
    if first.proof.status != "unsolved" or first.proof.candidates or not retry:
        return first
    clock.allowance = clock.work + RETRY_WORK
    for augmented, plan in _candidates(start):
        best = attempt(augmented)
        if best.proof.status == "solved":
            for step in plan[::-1]:
                if fewer := tuple(other for other in plan if other != step):
                    other = attempt(_apply_plan(start, fewer)[0])
                    if other.proof.status == "solved" and other.proof.answer == best.proof.answer:
                        plan, best = fewer, other
            return best
        if clock.has_run_out:
            break
    return first


def _with_named_lines(augmented: AugmentedProblem) -> AugmentedProblem:
    """A text may speak of OA, or of △OAB, and leave the drawing of it to the reader."""
    for ends in dict.fromkeys(ends for term in augmented.statements for ends in segments_of(term)):
        if ends[0] != ends[1] and augmented.at.keys() >= set(ends):
            augmented = augmented.join(ends) or augmented
    return augmented


def _candidates(start: AugmentedProblem) -> Iterator[tuple[AugmentedProblem, Plan]]:
    tried = {frozenset(start.problem.construction_cdl)}
    for plan in plans(start):
        if len(tried) > MAX_PLANS:
            return
        result, done = _apply_plan(start, plan)
        if (construction := frozenset(result.problem.construction_cdl)) not in tried:
            tried.add(construction)
            yield result, done


def _apply_plan(augmented: AugmentedProblem, plan: Plan) -> tuple[AugmentedProblem, Plan]:
    """The problem with those steps of the plan that are safe, and these steps."""
    done = []
    for step in plan:
        if (result := drawn(augmented, step)) and result is not augmented:
            augmented = result
            done.append(step)
    return augmented, tuple(done)
