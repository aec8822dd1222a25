"""The sentences of each numbered step: claims with their reasons, and the algebra."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.solver import proof as proofs
from fgeo_parser.solver.explain.formulas import (
    is_atom,
    is_measure,
    unknowns,
    working,
)
from fgeo_parser.solver.explain.merging import WrittenStep, is_radius, outline
from fgeo_parser.solver.explain.notation import matched
from fgeo_parser.solver.explain.phrasebook import Phrasebook
from fgeo_parser.solver.explain.reasons import reason

_MOST_QUOTED_UNKNOWNS = 2
# How many conditions each test of congruence or similarity has. A shared side or angle makes up the number.
_CONDITIONS = {"aa": 2, "aas": 3, "sas": 3, "sss": 3, "hl": 4}


@dataclass(frozen=True)
class Step:
    """One numbered step of a solution. It prints as its text."""

    number: int
    text: str
    statement: str  # what it arrives at, in CDL
    theorems: tuple[str, ...]  # as items of `theorem_seqs`
    uses: tuple[int, ...]  # the numbers of earlier steps
    # What to highlight in the figure. An arc is OAB, counter-clockwise on circle O.
    points: tuple[str, ...] = ()
    segments: tuple[str, ...] = ()
    angles: tuple[str, ...] = ()
    arcs: tuple[str, ...] = ()
    # For a table of statements and reasons.
    claim: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return self.text


class StepWriter:
    def __init__(self, steps: Sequence[proofs.Step], phrases: Phrasebook) -> None:
        self._phrases = phrases
        self._outline = outline(steps, lambda step: phrases.equation(step.statement))
        self._numbers = {
            p: number for number, written in enumerate(self._outline.written_steps, 1) for p in written.places
        }

    def steps(self) -> list[Step]:
        return [self._step(number, written) for number, written in enumerate(self._outline.written_steps, 1)]

    def _step(self, number: int, written: WrittenStep) -> Step:
        steps = self._outline.steps
        sentences = self._chain(written) or [self._claim(steps[place]) for place in written.claims] + self._algebra(
            written
        )
        sentences = [re.sub(r"^(arc|reflex) ", lambda match: match[0].title(), sentence) for sentence in sentences]
        text = "；".join(sentences) + "。" if self._phrases.zh else ". ".join(sentences) + "."
        asides = [p for place in written.places for p in steps[place].premises if p in self._outline.asides]
        cited = (premise for place in (*written.places, *asides) for premise in steps[place].premises)
        return Step(
            number,
            self._phrases.joined([self._phrases.introductions(), text]),
            str(steps[written.places[-1]].statement),
            tuple(str(steps[place].application) for place in (*asides, *written.claims) if steps[place].application),
            tuple(sorted({self._numbers.get(place, number) for place in cited} - {number})),
        )

    def _claim(self, step: proofs.Step, equation: Expression | None = None) -> str:
        """A statement with its grounds and its reason. `equation` is shown in the statement's place."""
        premises = [self._outline.steps[place].statement for place in step.premises]
        grounds = [self._phrases.clause(premise) for premise in premises if premise.name != "IsCentreOfCircle"]
        theorem = step.application.theorem if step.application else ""
        if len(grounds) < _CONDITIONS.get(theorem.rpartition("_")[2], 0):
            grounds += [
                self._phrases.say("common", self._phrases.notation.words(part)) for part in self._shared(step.statement)
            ]
        clause = self._phrases.maths(equation) if equation else self._phrases.clause(step.statement)
        if grounds and not theorem.startswith("diameter_of_circle_property_length"):
            clause = self._phrases.say("since", clause, self._phrases.listed(grounds))
        return (
            self._phrases.say(
                "reason", clause, self._phrases.notation.words(reason(step.application, self._phrases.zh))
            )
            if step.application
            else clause
        )

    def _shared(self, pair: Term) -> Iterator[str]:
        """The angle or side that two triangles have in common, which a proof needs no premise for."""
        first, second = (corners * 2 for corners in matched(pair))
        for i in range(3):
            angles = [first[i : i + 3], second[i : i + 3][:: -1 if "Mirror" in pair.name else 1]]
            one, other = (self._phrases.quantities.name(Term("MeasureOfAngle", (angle,))) for angle in angles)
            if one == other:
                yield "∠" + one.runs[0]
        sides = zip(pairwise(first[:4]), pairwise(second), strict=False)
        yield from ("".join(one) for one, other in sides if set(one) == set(other))

    def _equations(self, step: proofs.Step) -> tuple[dict[int, Expression], Expression]:
        """An algebra step's premises by their places, and its result."""
        steps, formula = self._outline.steps, self._phrases.quantities.formula
        return {place: formula(steps[place].statement) for place in step.premises}, formula(step.statement)

    def _chain(self, written: WrittenStep) -> list[str]:
        """The short form of a step that only puts in known values: BD = BC + CD = 9 + 4 = 13."""
        if written.algebra is None or len(written.claims) > 1:
            return []
        steps = self._outline.steps
        equations, result = self._equations(steps[written.algebra])
        left, right = result.operands
        known = {e.operands[0]: e.operands[1] for place, e in equations.items() if place not in written.claims}
        if not written.claims and all(is_radius(steps[place]) for place in equations):
            return [self._phrases.say("reason", self._phrases.maths(result), self._phrases.say("radii"))]
        if any(unknowns(value) or not is_atom(side) for side, value in known.items()):
            return []
        if not written.claims:
            agree = known.keys() == {left, right} and known[left] == known[right]
            return [self._phrases.maths(_chained(left, right, known[left]))] if agree else []
        sides = equations[written.claims[0]].operands
        if unknowns(right) or left not in sides or unknowns(left) & unknowns(other := sides[sides[0] == left]):
            return []
        worked = [e.operands[e.operands[0] == left] for e in working(list(equations.values()), result)]
        return [self._claim(steps[written.claims[0]], _chained(left, other, *worked[:1], right))]

    def _algebra(self, written: WrittenStep) -> list[str]:
        if written.algebra is None:
            return []
        step = self._outline.steps[written.algebra]
        equations, result = self._equations(step)
        found = self._phrases.maths(result)
        if worked := working(list(equations.values()), result):
            if len(worked) == 1 and worked[0].operands[0] == result.operands[0] and not unknowns(worked[0].operands[1]):
                found = self._phrases.maths(_chained(*worked[0].operands, result.operands[1]))
            else:
                found = self._phrases.say(
                    "hence", self._phrases.listed([self._phrases.maths(e) for e in worked]), found
                )
        # That a length is not negative goes without saying.
        if roots := [r for r in step.rejected if not (r.startswith("-") and is_measure(result.operands[0].head))]:
            found = self._phrases.say(
                "rejected", found, self._phrases.listed([self._phrases.answer(step.statement, root) for root in roots])
            )
        cited = self._citations({place: e for place, e in equations.items() if place not in written.claims})
        if not cited:
            return [self._phrases.say("so", found)]
        return [self._phrases.say("with" if written.claims else "from", cited, found)]

    def _citations(self, equations: dict[int, Expression]) -> str:
        """Short equations are quoted. Long ones are cited by their step."""
        numbers, quoted = set(), []
        for place, equation in equations.items():
            step = self._outline.steps[place]
            if place in self._numbers and len(unknowns(equation)) > _MOST_QUOTED_UNKNOWNS:
                numbers.add(self._numbers[place])
            elif place in self._outline.asides and step.kind == "algebra":
                [source] = self._equations(step)[0].values()
                ratio, value = equation.operands
                quoted.append(self._phrases.maths(_chained(ratio, Expression(ratio.head, source.operands[1:]), value)))
            elif is_radius(step):
                quoted.append(self._phrases.say("reason", self._phrases.maths(equation), self._phrases.say("radius")))
            else:
                quoted.append(self._phrases.maths(equation))
        named = [str(number) for number in sorted(numbers)]
        if not named:
            return self._phrases.listed(quoted) if quoted else ""
        earlier = self._phrases.say(
            "steps" if named[1:] else "step", "、".join(named) if self._phrases.zh else self._phrases.listed(named)
        )
        return self._phrases.say("along", earlier, self._phrases.listed(quoted)) if quoted else earlier


def _chained(*sides: Expression) -> Expression:
    return reduce(lambda left, right: Expression("=", (left, right)), dict.fromkeys(sides))
