"""The search for a legible figure that gives back a construction, and honours as many of the facts as it can."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from fgeo_parser.cdl import PREDICATES, Problem, Term
from fgeo_parser.cdl.checks import misfits
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.annotation import annotated
from fgeo_parser.figure.arrangement import Arrangement
from fgeo_parser.figure.comparison import difference
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.placing.least_squares import Array
from fgeo_parser.figure.placing.legibility import clearance
from fgeo_parser.figure.redraw.constraints import Constraints
from fgeo_parser.figure.redraw.pose import posed
from fgeo_parser.figure.redraw.target import Target

MAX_STATEMENTS = 150
_ATTEMPTS = 16
# A difference that comes up so often, with every fact met, lies in the construction and not in the search.
_REPEATS = 4
# Values are given up before a figure gets so crowded. Without them, it may be a little tighter.
_CLEARANCE, _LEAST_CLEARANCE = 0.025, 0.015
_FACT_WEIGHT = 4.0


@dataclass
class Redrawing:
    """`difference` says why the figure's construction is not the problem's, or why there is no figure."""

    figure: Figure | None
    difference: str | None
    unmet: list[str] = field(default_factory=list)  # facts that the figure is not drawn to


@dataclass
class _Placed:
    agreement: float
    facts: list[Term]
    constraints: Constraints
    vector: Array
    figure: Figure


def redraw(problem: Problem, hints: Mapping[str, complex] | None = None) -> Redrawing:
    """`hints` are rough positions, with y upwards, and "o" for the centre of circle O. The result is repeatable."""
    if len(problem.construction_cdl) + len(problem.text_cdl) + len(problem.image_cdl) > MAX_STATEMENTS:
        return Redrawing(None, f"it has more than the limit of {MAX_STATEMENTS} statements")
    target = Target(problem)
    if not target.construction.points and not target.construction.circles:
        return Redrawing(None, "the construction is empty")
    facts = [fact for fact in target.facts if _is_placeable(fact, target)]
    with np.errstate(all="ignore"):
        best = _search(target, facts, _normalised(hints or {}))
        if best is None:
            return Redrawing(None, "no legible placement has its lines and circles")
        best = _with_more_facts(best, facts)
    scale = float(np.exp(best.constraints.unknowns.split(best.vector)[2][0]))
    figure = posed(best.figure, hints or {}, scale if 1e-3 < scale < 1e6 else 5.0)
    unmet = [fact for fact in target.facts if fact not in best.facts and fact.name != "IsCentreOfCircle"]
    # A label may be out of scale, as in a textbook. A mark that the eye can refute is left out.
    shown = [fact for fact in well_formed(problem.image_cdl) if fact not in unmet or _has_number(fact)]
    shown = [fact for fact in shown if not misfits(fact, target.construction)]
    return Redrawing(
        annotated(figure, shown), difference(Arrangement(figure).statements(), target.gold), [*map(str, unmet)]
    )


def _search(target: Target, facts: list[Term], hints: dict[str, complex]) -> _Placed | None:
    rng, best, repeats = np.random.default_rng(0), None, 0
    full = Constraints(target, target.faces, apart=True)
    for attempt in range(_ATTEMPTS):
        # Late attempts leave out some faces, in case one of them is wrong.
        doubting = attempt >= _ATTEMPTS - 6
        constraints = (
            Constraints(target, [face for face in target.faces if rng.random() < 0.6], apart=False)
            if doubting
            else full
        )
        vector = constraints.relax(constraints.start(rng, hints if attempt == 0 else {}), [], 0, spaced=False)
        for wanted in [facts, []] if facts else [facts]:
            placed = _placed(constraints, vector, wanted)
            if placed and (best is None or (placed.agreement, len(wanted)) > (best.agreement, len(best.facts))):
                best = placed
            repeats += bool(placed and best and placed.agreement == best.agreement and len(wanted) == len(facts))
            if placed and best and placed.agreement == best.agreement:
                break
        exact = best and best.agreement == 1 and (len(best.facts) == len(facts) or attempt >= 3)
        if exact or repeats == _REPEATS:
            break
    return best


def _placed(constraints: Constraints, vector: Array, facts: Sequence[Term]) -> _Placed | None:
    if facts:
        vector = constraints.relax(constraints.fit_numbers(vector, facts), facts, _FACT_WEIGHT / 4, spaced=False)
    vector = constraints.settle(constraints.relax(vector, facts, _FACT_WEIGHT, spaced=True), facts)
    if vector is None:
        return None
    figure = constraints.unknowns.moved(constraints.target.blank(), vector)
    needed = _CLEARANCE if any(map(_has_number, facts)) else _LEAST_CLEARANCE
    if not clearance(figure) >= needed or any(circle.radius < 0.05 * figure.size for circle in figure.circles):
        return None
    # Circles stay whole unless leaving out arcs makes the figure exact, or saves a crossing.
    variants = ((constraints.target.agreement(variant), variant) for variant in constraints.target.variants(figure))
    agreement, figure = max(variants, key=lambda pair: (pair[0] == 1, pair[0] > 0.5, pair[0] > 0))
    return _Placed(agreement, list(facts), constraints, vector, figure) if agreement else None


def _with_more_facts(placed: _Placed, facts: list[Term]) -> _Placed:
    """Where the facts cannot all hold, adds them one at a time, those without numbers first."""
    for fact in sorted((fact for fact in facts if fact not in placed.facts), key=_has_number):
        better = _placed(placed.constraints, placed.vector, [*placed.facts, fact])
        if better and better.agreement >= placed.agreement:
            placed = better
    return placed


def _has_number(fact: Term) -> bool:
    return any(isinstance(argument, Expression) for argument in fact.args)


def _is_placeable(fact: Term, target: Target) -> bool:
    """Whether it speaks only of the construction's points and circles. Centres are placed by other means."""
    for term in fact.walk():
        for kind, run in zip(PREDICATES[term.name].kinds, term.runs, strict=False):
            round_ = kind in ("arc", "circle")
            if (round_ and run[0] not in target.construction.circles) or not {
                *run[round_:]
            } <= target.construction.points:
                return False
    return fact.name != "IsCentreOfCircle" and PREDICATES[fact.name].role in ("fact", "equation")


def _normalised(hints: Mapping[str, complex]) -> dict[str, complex]:
    middle = sum(hints.values()) / max(len(hints), 1)
    reach = max((abs(at - middle) for at in hints.values()), default=0) or 1
    return {name: (at - middle) / reach for name, at in hints.items()}
