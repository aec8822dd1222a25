"""Proves a problem, with auxiliary lines if it needs them."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from fgeo_parser.cdl import Problem, Term
from fgeo_parser.figure import Figure
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.givens import figure_of
from fgeo_parser.solver.engine.prover import prove_within
from fgeo_parser.solver.engine.school_terms import MOTIONS, segments_named
from fgeo_parser.solver.proof import AuxiliaryLine, Proof
from fgeo_parser.solver.retries.add_line import AugmentedProblem
from fgeo_parser.solver.retries.auxiliary import Addition, Plan, altitudes, apply_plan, plans
from fgeo_parser.solver.theorems import THEOREMS

MAX_PLANS = 14
RETRY_WORK = 12_000  # that all the retries share, in the clock's small steps
_CHECK_WORK = 2_000  # a problem with a figure is checked by construction too
_WORK_OF_A_LINE = 60
_CLAIM_FACTOR = 5  # only a proof answers a claim, where a value can also be measured, so it gets more work
_MOST_SIMPLER = 6  # plans that are tried on a problem that has a proof already
_HARD, _CLEARLY_SIMPLER = 16.0, 0.85
_FOREIGN_COST, _ALGEBRA_COST = 4.0, 0.4
_RATIOS = {"right_triangle_sine", "right_triangle_cosine", "right_triangle_tangent", "distance_and_sine"}
_LAWS = {"sine_theorem", "cosine_theorem", "chord_and_inscribed_angle"}
_ARC_SUMS = {"arc_addition_measure", "round_arc"}
_SPECIAL_ANGLES = {"30", "45", "60", "90", "120", "135", "150"}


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
        clock.allowance = clock.work + RETRY_WORK * (2 if is_claim else 1)
        return retries.simpler(first) or first
    clock.allowance = clock.work + RETRY_WORK * (_CLAIM_FACTOR if is_claim else 1)
    is_stalled = first.proof.cause is not None and first.proof.cause.code.endswith("determined")
    found = retries.with_lines() if is_stalled else None
    if is_stalled and is_claim and not found:
        clock.allowance = clock.work + RETRY_WORK * 2
        found = retries.with_lines(by_any_means=True)
    return found or first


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
        self._start, self._foreign = self.named, _foreign_theorems(pictured.statements)
        if exact and (to_scale := pictured.to_scale(exact)):
            self._start, on_exact = apply_plan(to_scale, self._needed)
            if len(on_exact) > len(drawn):
                self.named = self._start

    def attempt(self, augmented: AugmentedProblem, check_work: float = 0) -> Attempt:
        """Only the first looks for a clash among the givens, since lines add none.

        The others do without trigonometry that the problem does not call for, which is most of a failure's work.
        """
        barred = frozenset() if check_work else self._foreign - _ARC_SUMS
        proof = prove_within(augmented.problem, self._clock, self._order, True, self._letters, check_work, barred)
        constructed = tuple(fact for line in augmented.added for fact in line.facts if fact in proof.used)
        return Attempt(replace(proof, constructed=constructed), augmented.problem, augmented.added)

    def with_lines(self, by_any_means: bool = False) -> Attempt | None:
        if by_any_means:
            self._foreign = frozenset()
        for augmented, plan in self._drawn(plans(self._start)):
            if (attempt := self.attempt(augmented)).proof.status == "solved":
                return self._tidied(attempt, plan)
        return None

    def simpler(self, first: Attempt) -> Attempt | None:
        """A line may shorten a hard proof, or take the place of trigonometry or of arcs that the problem lacks."""
        theorems, best = _theorems(first.proof), None
        least = difficulty(first.proof, self._foreign)
        if not theorems.keys() & self._foreign and least < _HARD:
            return None
        candidates = plans(self._start)[:_MOST_SIMPLER]
        if laws := theorems.keys() & _LAWS:
            candidates = altitudes(self._start, theorems[min(laws)][-1]) + candidates
        least *= _CLEARLY_SIMPLER
        for augmented, plan in self._drawn(candidates):
            proof = (attempt := self.attempt(augmented)).proof
            if proof.answer == first.proof.answer and (own := difficulty(proof, self._foreign) + len(plan) / 2) < least:
                best, least = (attempt, plan), own
                if own < _HARD and not _theorems(proof).keys() & self._foreign:
                    break
        return self._tidied(*best) if best else None

    def _drawn(self, candidates: Iterable[Plan]) -> Iterator[tuple[AugmentedProblem, Plan]]:
        """Those that draw something new, while the work lasts."""
        tried = {frozenset(self._start.problem.construction_cdl)}
        for plan in candidates:
            if len(tried) > MAX_PLANS or self._clock.has_run_out:
                break
            self._clock.work += _WORK_OF_A_LINE * len(plan)
            augmented, plan = apply_plan(self._start, plan)
            if (drawn := frozenset(augmented.problem.construction_cdl)) not in tried:
                tried.add(drawn)
                yield augmented, plan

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


def _foreign_theorems(statements: Sequence[Term]) -> frozenset[str]:
    """Those that a pupil would not think of for this problem."""
    text = " ".join(map(str, statements))
    sizes = set(re.findall(r"MeasureOfAngle\(\w+\),([\d.]+)\)", text))
    has_lengths = re.search(r"Value\((?!Measure)|Of(Line|Triangle|Quadrilateral|Circle)\(\w+\),\d", text)
    asks_angle = text.rpartition(" ")[2].startswith("Value(MeasureOfAngle")
    foreign = set() if re.search("Arc|Sector|Shape", text) else set(_ARC_SUMS)
    if re.search("Sin|Cos|Tan\\(", text):
        return frozenset(foreign | _LAWS)
    if has_lengths and (sizes - _SPECIAL_ANGLES or asks_angle):
        return frozenset(foreign)
    return frozenset(foreign | _LAWS | _RATIOS)


def difficulty(proof: Proof, foreign: Container[str]) -> float:
    """How hard it is to read, counted in everyday theorems."""
    applied = [THEOREMS[step.application.theorem] for step in proof.steps if step.application]
    algebra = [step for step in proof.steps if step.kind == "algebra"]
    spoken = sum(each.cost + _FOREIGN_COST * (each.name in foreign) for each in applied if not each.silent)
    return spoken + _ALGEBRA_COST * sum(max(len(step.premises) - 1, 1) for step in algebra)


def _theorems(proof: Proof) -> dict[str, tuple[str, ...]]:
    """Each with the arguments of one of its uses."""
    return {step.application.theorem: step.application.arguments for step in proof.steps if step.application}
