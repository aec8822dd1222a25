"""The second way to an answer: build figures on which the givens hold, and measure the goal on them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from fgeo_parser.cdl import CDLError, Term
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.figure import Figure
from fgeo_parser.figure.placing.facts import violation
from fgeo_parser.figure.placing.least_squares import Array
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.realise import Realisation, realise
from fgeo_parser.solver.extremes import extreme
from fgeo_parser.solver.measured import HOLDS, Measured, is_same
from fgeo_parser.solver.whole_numbers import whole_cases

# The goal has one value; "several" values; or is "free" to move. A claim is "true" on every figure, or "false" on one.
# With "no figure", the givens fit none that was found. With "unknown", the placer could not tell.
Kind = Literal["one", "several", "free", "true", "false", "no figure", "unknown"]

MAX_VALUES = 6
_CLAIM_FAILS = 1e-3
_SHAKES, _SHAKES_AT_A_BOUND = 3, 12
_BOUNDS = {"Less", "LessOrEqual", "Not"}
_OPEN_CLAIMS = {*_BOUNDS, "InsidePolygon", "OutsidePolygon", "InsideCircle", "OutsideCircle"}


@dataclass(frozen=True)
class Constructed:
    kind: Kind
    # One figure for each value, lowest first. For a claim that is false, the counter-example.
    figures: list[Measured] = field(default_factory=list)
    cases: list[Realisation] = field(default_factory=list)

    @property
    def least_error(self) -> float:
        return min((case.least_error for case in self.cases), default=np.inf)


def construct(
    givens: Sequence[Term],
    goal: Term,
    picture: Figure | None = None,
    pi: Expression | None = None,
    goals: Sequence[Term] = (),
    deadline: float = np.inf,
) -> Constructed:
    """`goals` are all the problem's goals, so that its questions can share their figures."""

    def place(facts: Sequence[Term]) -> list[Realisation] | None:
        return realise(facts, goals or [goal], picture, pi, deadline)

    try:
        with np.errstate(all="ignore"):
            if (cases := place(givens)) is None:
                return Constructed("unknown")
            found = replace(_judged(cases, goal), cases=cases)
            if found.kind in ("free", "unknown", "false") and (whole := whole_cases(givens, cases, place)):
                return replace(_judged(whole, goal), cases=whole)
            return found
    except (CDLError, np.linalg.LinAlgError):  # a region that does not close, or numbers past a float's range
        return Constructed("unknown")


def _judged(cases: list[Realisation], goal: Term) -> Constructed:
    possible = [case for case in cases if len(case.vectors)]
    if not possible:
        return Constructed("no figure")
    if goal.name in ("Least", "Greatest"):
        return _extreme(possible, goal)
    if goal.name != "Value":
        claim = goal.args[0] if goal.name == "Relation" else goal
        assert isinstance(claim, Term)
        return _tested(possible, claim)
    figures: list[Measured] = []
    for case in possible:
        distinct = _distinct(_measured(case, case.vectors, goal.args[0]))
        if len(distinct) > MAX_VALUES or not all(np.isfinite(each.value) for each in distinct):
            return Constructed("free", distinct[:1])
        # All starts may come to rest against one bound, and so agree although the goal can move.
        is_bounded = any(fact.name in _BOUNDS for fact in case.system.facts)
        is_unsure = is_bounded or len(distinct) > 1 or len(case.vectors) < _SHAKES
        if is_unsure and _moves(distinct, goal.args[0], _SHAKES_AT_A_BOUND if is_bounded else _SHAKES):
            return Constructed("free", distinct[:1])
        figures += [each for each in distinct if case.system.are_whole(each.vector)]
    figures = sorted(_distinct(figures), key=lambda each: each.value)
    return Constructed("no figure" if not figures else "one" if len(figures) == 1 else "several", figures)


def _measured(case: Realisation, vectors: Array, quantity: Argument) -> list[Measured]:
    values = np.broadcast_to(value(quantity, case.system.placement(vectors.T)), len(vectors))
    return [Measured(case, vector, float(number)) for vector, number in zip(vectors, values, strict=True)]


def _distinct(figures: Sequence[Measured]) -> list[Measured]:
    kept: list[Measured] = []
    for figure in figures:
        if not any(is_same(figure.value, other.value) for other in kept):
            kept.append(figure)
    return kept


def _moves(figures: list[Measured], quantity: Argument, shakes: int) -> bool:
    """Whether the value of any of one case's figures fails to come back after a shake."""
    case = figures[0].case
    shaken, settled = case.shaken(np.repeat([figure.vector for figure in figures], shakes, axis=0))
    after = [each.value for each in _measured(case, shaken[settled], quantity)]
    return not all(any(is_same(number, figure.value) for number in after) for figure in figures) or any(
        not any(is_same(number, figure.value) for figure in figures) for number in after
    )


def first_true(found: Constructed, claims: Sequence[Term]) -> Term | None:
    """The first that holds on every figure that fits the givens."""
    figures = [case.system.placement(_samples(case).T) for case in found.cases if len(case.vectors)]
    with np.errstate(all="ignore"):
        holding = (claim for claim in claims if all(np.all(violation(claim, at) < HOLDS) for at in figures))
        return next(holding, None) if figures else None


def _samples(case: Realisation) -> Array:
    shaken, settled = case.shaken(np.repeat(case.vectors[:1], _SHAKES, axis=0))
    return np.vstack([case.vectors, shaken[settled]])


def _tested(cases: list[Realisation], claim: Term) -> Constructed:
    errors = []
    for case in cases:
        vectors = _samples(case)
        gaps = np.broadcast_to(violation(claim, case.system.placement(vectors.T)), len(vectors))
        errors += [Measured(case, vector, float(gap)) for vector, gap in zip(vectors, gaps, strict=True)]
    errors.sort(key=lambda each: each.value)
    if errors[-1].value < HOLDS:
        # An inequality may hold on the few figures that were tried, and fail on others.
        is_open = any(inner.name in _OPEN_CLAIMS for inner in claim.walk()) and claim.points
        return Constructed("unknown" if is_open else "true", errors[:1])
    failing = [each for each in errors if each.value > _CLAIM_FAILS]
    return Constructed("false", [failing[len(failing) // 2]]) if failing else Constructed("unknown")


def _extreme(cases: list[Realisation], goal: Term) -> Constructed:
    sign = 1 if goal.name == "Least" else -1
    figures: list[Measured] = []
    for case in cases:
        if (vector := extreme(case, goal.args[0], sign)) is None:
            return Constructed("unknown")
        figures += _measured(case, vector[None], goal.args[0])
    return Constructed("one", [min(figures, key=lambda each: sign * each.value)])
