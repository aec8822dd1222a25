"""A proof of a claim in two columns: each statement beside its reason."""

from collections.abc import Sequence

from fgeo_parser.solver import proof as proofs
from fgeo_parser.solver.explain.merging import outline
from fgeo_parser.solver.explain.phrasebook import Phrasebook
from fgeo_parser.solver.explain.step import Step, highlights, pair_conditions

_DEFINED = {
    "IsMidpointOfLine": "definition of a midpoint",
    "IsMidpointOfArc": "definition of the midpoint of an arc",
    "IsBisectorOfAngle": "definition of an angle bisector",
    "PerpendicularBetweenLine": "definition of perpendicular lines",
    "IsPerpendicularBisectorOfLine": "definition of a perpendicular bisector",
    "IsMedianOfTriangle": "definition of a median",
    "IsAltitudeOfTriangle": "definition of an altitude",
    "IsoscelesTriangle": "definition of an isosceles triangle",
    "EquilateralTriangle": "the sides of an equilateral triangle are equal",
    "Parallelogram": "opposite sides of a parallelogram are parallel",
    "Rectangle": "a property of a rectangle",
    "Rhombus": "a property of a rhombus",
    "Square": "a property of a square",
}


def two_columns(steps: Sequence[proofs.Step], phrases: Phrasebook, constructed: frozenset[str]) -> list[Step]:
    """In English. `constructed` holds the givens that are true of auxiliary lines, in CDL."""
    plan = outline(steps, lambda step: phrases.equation(step.statement))
    rows: list[Step] = []
    numbers: dict[int, int] = {}

    def add(claim: str, reason: str, step: proofs.Step, uses: Sequence[int]) -> int:
        if uses:
            cited = phrases.listed([str(number) for number in sorted(set(uses))])
            reason = f"{reason}, by {cited}" if reason else f"from {cited}"
        text = phrases.joined(
            [
                phrases.introductions(),
                f"{claim[0].upper() if claim.startswith(('arc', 'area')) else claim[0]}{claim[1:]} ({reason}).",
            ]
        )
        theorems = tuple(step.application.items) if step.application else ()
        marks = highlights([step.statement])
        rows.append(
            Step(
                len(rows) + 1,
                text,
                str(step.statement),
                theorems,
                tuple(sorted(set(uses))),
                *marks,
                claim=claim,
                reason=reason,
            )
        )
        return len(rows)

    for place in plan.order:
        step = plan.steps[place]
        premises = [plan.steps[premise] for premise in step.premises]
        if step.statement.name == "IsCentreOfCircle":
            continue
        uses = [numbers[premise] for premise in step.premises if premise in numbers]
        for condition in pair_conditions(step, phrases.labels):
            left, right = (formula := phrases.quantities.formula(condition)).operands
            if left == right:
                shared = "common angle" if left.head.startswith("MeasureOf") else "common side"
                uses.append(add(phrases.maths(formula), shared, proofs.Step("definition", condition), ()))
        if step.application:
            reason = phrases.reason(step.application)
        elif step.kind == "given":
            reason = "by construction" if str(step.statement) in constructed else "given"
        elif step.kind == "definition":
            reason = _DEFINED.get(premises[0].statement.name, "by definition") if premises else "by definition"
        else:
            reason = "" if uses else "algebra"
        numbers[place] = add(phrases.clause(step.statement), reason, step, uses)
    return rows
