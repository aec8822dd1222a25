"""The sentences of each numbered step: claims with their reasons, and the algebra."""

import re
from collections.abc import Sequence
from functools import reduce

from fgeo_parser.cdl.terms import Expression
from fgeo_parser.solver import proof as proofs
from fgeo_parser.solver.explain.formulas import is_atom, is_measure, unknowns
from fgeo_parser.solver.explain.measures import matched, polygon_sign
from fgeo_parser.solver.explain.merging import WrittenStep, is_radius, outline
from fgeo_parser.solver.explain.phrasebook import Phrasebook
from fgeo_parser.solver.explain.step import Step, highlights, pair_conditions
from fgeo_parser.solver.explain.substitution import working
from fgeo_parser.solver.explain.values import approximation, shown

_MOST_QUOTED_UNKNOWNS = 3
_MOST_QUOTED = 4


class StepWriter:
    def __init__(self, steps: Sequence[proofs.Step], phrases: Phrasebook) -> None:
        self._phrases, self._say, self._maths = phrases, phrases.say, phrases.maths
        self._outline = outline(steps, lambda step: phrases.equation(step.statement))
        self._steps = self._outline.steps
        self._numbers = {p: number for number, written in enumerate(self._outline.written, 1) for p in written.places}

    def steps(self) -> list[Step]:
        return [self._step(number, written) for number, written in enumerate(self._outline.written, 1)]

    def _step(self, number: int, written: WrittenStep) -> Step:
        steps = self._steps
        sentences = self._chain(written) or self._claims(written) + self._algebra(written)
        for place in written.consequences:
            sentences[-1] = self._say("then", sentences[-1], self._result(steps[place]))
        sentences = [re.sub(r"^[a-z]{3}", lambda match: _capital(match[0]), sentence) for sentence in sentences]
        text = "；".join(sentences) + "。" if self._phrases.zh else ". ".join(sentences) + "."
        asides = [p for place in written.places for p in steps[place].premises if p in self._outline.asides]
        cited = (premise for place in (*written.places, *asides) for premise in steps[place].premises)
        applications = [
            application for place in (*asides, *written.claims) if (application := steps[place].application)
        ]
        last = steps[written.places[-1]]
        return Step(
            number,
            self._phrases.joined([self._phrases.introductions(), text]),
            str(last.statement),
            tuple(dict.fromkeys(item for application in applications for item in application.items)),
            tuple(sorted({self._numbers.get(place, number) for place in cited} - {number})),
            *highlights(steps[place].statement for place in written.places),
            claim=self._result(last) if last.kind == "algebra" else self._phrases.clause(last.statement),
            reason=("; ", "；")[self._phrases.zh].join(dict.fromkeys(map(self._phrases.reason, applications))),
        )

    def _claims(self, written: WrittenStep) -> list[str]:
        """Those with the same grounds and reason are said together."""
        groups: dict[object, list[proofs.Step]] = {}
        for place in written.claims:
            step = self._steps[place]
            reason = self._phrases.reason(step.application) if step.application else ""
            groups.setdefault((step.premises, reason), []).append(step)
        clauses = self._phrases.clause
        return [
            self._claim(steps[0], self._phrases.listed([clauses(step.statement) for step in steps]))
            for steps in groups.values()
        ]

    def _claim(self, step: proofs.Step, clause: str) -> str:
        """A clause with a step's grounds and its reason."""
        if conditions := self._conditions(step):
            pair = self._phrases.labels.pair(*matched(step.statement))
            triangles = [self._phrases.typesetter.words(polygon_sign(corners)) for corners in pair]
            clause = self._say("in_triangles", *triangles, self._phrases.listed(conditions), clause)
        elif grounds := self._grounds(step):
            clause = self._say("since", clause, self._phrases.listed(grounds))
        return self._say("reason", clause, self._phrases.reason(step.application)) if step.application else clause

    def _grounds(self, step: proofs.Step) -> list[str]:
        theorem = step.application.theorem if step.application else ""
        if theorem in (
            "diameter_of_circle_property_length_equal",
            "heron_formula",
            "shoelace_formula",
        ) or theorem.startswith("right_angled_"):
            return []  # the reason or the formula says them
        premises = [self._steps[place] for place in step.premises]
        return [self._clause(premise) for premise in premises if premise.statement.name != "IsCentreOfCircle"]

    def _conditions(self, step: proofs.Step) -> list[str]:
        """With the side or angle that the two triangles share, which the proof has no step for."""
        clauses = []
        for test in pair_conditions(step, self._phrases.labels):
            left, right = (formula := self._phrases.quantities.formula(test)).operands
            clause, shared = (
                self._maths(formula),
                "common_angle" if left.head.startswith("MeasureOf") else "common_side",
            )
            clauses.append(self._say("reason", clause, self._say(shared)) if left == right else clause)
        return clauses

    def _formula(self, step: proofs.Step) -> Expression:
        formula = self._phrases.quantities.formula(step.statement)
        return shown(formula, step.statement) if step.kind == "algebra" else formula

    def _clause(self, step: proofs.Step) -> str:
        return self._maths(self._formula(step)) if step.kind == "algebra" else self._phrases.ground(step.statement)

    def _equations(self, step: proofs.Step) -> tuple[dict[int, Expression], Expression]:
        """An algebra step's equations by their places, and its result."""
        places = [place for place in step.premises if self._steps[place].statement.name == "Equal"]
        return {place: self._formula(self._steps[place]) for place in places}, self._formula(step)

    def _ending(self, step: proofs.Step, *start: Expression) -> Expression:
        """A chain of equal things that ends in the step's result, and then in its decimal if that helps."""
        result = self._formula(step)
        chain = _chained(*(start or result.operands[:1]))
        if result.operands[1] not in start:
            chain = Expression(result.head, (chain, result.operands[1]))
        near = approximation(result, step.statement)
        return Expression("≈", (chain, near)) if near else chain

    def _result(self, step: proofs.Step, *start: Expression) -> str:
        found, measure = self._maths(self._ending(step, *start)), self._formula(step).operands[0].head
        # That a length is not negative goes without saying.
        roots = [
            root
            for root in step.rejected
            if not (root.startswith("-") and is_measure(measure) and "OfPoint" not in measure)
        ]
        if roots:
            return self._say(
                "rejected", found, self._phrases.listed([self._phrases.answer(step.statement, r) for r in roots])
            )
        return found

    def _chain(self, written: WrittenStep) -> list[str]:
        """The short form of a step that only puts in known values: BD = BC + CD = 9 + 4 = 13."""
        if written.algebra is None or len(written.claims) > 1:
            return []
        step = self._steps[written.algebra]
        equations, result = self._equations(step)
        left, right = result.operands
        main = next(iter(written.claims or [place for place, e in equations.items() if left in e.operands]), -1)
        if main not in equations or left not in (sides := equations[main].operands):
            return []
        known = {e.operands[0]: e.operands[1] for place, e in equations.items() if place != main}
        other = sides[sides[0] == left]
        if not written.claims and known.keys() == {right} and known[right] == other:
            return [self._maths(_chained(left, right, other))]
        if any(_has_measure(value) or not is_atom(side) for side, value in known.items()):
            return []
        if (
            _has_measure(right)
            or unknowns(left) & unknowns(other)
            or any(unknowns(value) - unknowns(right) for value in known.values())
        ):
            return []
        worked = [e.operands[e.operands[0] == left] for e in working(list(equations.values()), result)]
        if is_radius(self._steps[main]):  # it needs no letter
            return [
                self._say(
                    "reason",
                    self._maths(_chained(left, other, right) if other.head.startswith("Length") else result),
                    self._say("radius"),
                )
            ]
        if written.claims:
            return [self._claim(self._steps[main], self._maths(self._ending(step, left, other, *worked[:1])))]
        opening = "by_the_givens" if all(self._steps[place].kind == "given" for place in equations) else "opening"
        return [self._say(opening, self._result(step, left, other, *worked[:1]))] if known and not step.rejected else []

    def _algebra(self, written: WrittenStep) -> list[str]:
        if written.algebra is None:
            return []
        step = self._steps[written.algebra]
        equations, result = self._equations(step)
        found, worked = self._result(step), working(list(equations.values()), result)
        if len(worked) == 1 and worked[0].operands[0] == result.operands[0] and not unknowns(worked[0].operands[1]):
            found = self._result(step, *worked[0].operands)
        elif worked := [each for each in worked if self._maths(each) != found and each not in equations.values()]:
            found = self._say(
                "that_is" if _has_measure(result.operands[1]) or not is_atom(result.operands[0]) else "hence",
                self._phrases.listed([self._maths(e) for e in worked]),
                found,
            )
        others = {place: e for place, e in equations.items() if place not in written.claims}
        if worked and written.claims:  # the working shows the values that were put in
            others = {
                p: e
                for p, e in others.items()
                if p in self._outline.asides or not is_atom(e.operands[0]) or _has_measure(e.operands[1])
            }
        conditions = [self._clause(self._steps[place]) for place in step.premises if place not in equations]
        earlier, quoted = self._citations(others)
        quoted += conditions
        if earlier:
            cited = self._say("along", earlier, self._phrases.listed(quoted)) if quoted else earlier
            return [self._say("with" if written.claims and not self._phrases.zh else "from", cited, found)]
        if quoted:
            return [self._say("with" if written.claims else "from_equations", self._phrases.listed(quoted), found)]
        return [self._say("opening" if not written.claims else "worked" if worked else "so", found)]

    def _citations(self, equations: dict[int, Expression]) -> tuple[str, list[str]]:
        """Long equations are cited by their steps, and short ones are quoted."""
        numbers, quoted = set(), []
        for place, equation in equations.items():
            step = self._steps[place]
            if place in self._numbers and (
                len(unknowns(equation)) > _MOST_QUOTED_UNKNOWNS or len(equations) > _MOST_QUOTED
            ):
                numbers.add(self._numbers[place])
            elif place in self._outline.asides and step.kind == "algebra":
                [source] = self._equations(step)[0].values()
                ratio, value = equation.operands
                if Expression(ratio.head, source.operands[1:]) != value:
                    quoted.append(self._maths(_chained(Expression(ratio.head, source.operands[1:]), value)))
            elif is_radius(step):
                quoted.append(self._say("reason", self._maths(equation), self._say("radius")))
            else:
                quoted.append(self._maths(equation))
        named = [str(number) for number in sorted(numbers)]
        if not named:
            return "", quoted
        return self._say(
            "steps" if named[1:] else "step", "、".join(named) if self._phrases.zh else self._phrases.listed(named)
        ), quoted


def _capital(start: str) -> str:
    return start if start in ("sin", "cos", "tan", "max", "min") else start.title()


def _has_measure(formula: Expression) -> bool:
    return any(map(is_measure, unknowns(formula)))


def _chained(*sides: Expression) -> Expression:
    return reduce(lambda left, right: Expression("=", (left, right)), dict.fromkeys(sides))
