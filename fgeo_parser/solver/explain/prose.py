"""A whole solution: the question, the steps and the conclusion."""

import re
from collections.abc import Iterator, Sequence

from fgeo_parser.cdl import CDLError, Construction, Problem, Term, parse_statement
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.cdl.wording import LANGUAGES
from fgeo_parser.errors import InputError
from fgeo_parser.solver import proof as proofs
from fgeo_parser.solver.explain.formulas import (
    in_degrees,
    leaves,
)
from fgeo_parser.solver.explain.steps import StepWriter
from fgeo_parser.solver.explain.voice import Voice


class Explanation:
    """A proof's wording in one language. With `markdown`, mathematics is LaTeX between dollar signs."""

    def __init__(self, problem: Problem, proof: proofs.Proof, language: str = "en", markdown: bool = False) -> None:
        if language not in LANGUAGES:
            raise InputError(f"The language must be one of {', '.join(LANGUAGES)}, not {language!r:.20}.")
        self._proof = proof
        self._goal = next(iter(well_formed(problem.statements("goal_cdl"))), None)
        construction = Construction(problem.construction_cdl)
        stated = [step.statement for step in sorted(proof.steps, key=lambda step: step.kind != "given")]
        stated = [self._goal, *stated] if self._goal else stated
        self._voice = Voice(construction, stated, language == "zh", markdown)
        self.words = self._voice.notation.words
        self._opening = list(self._question())
        self.steps = StepWriter(proof.steps, self._voice).steps()

    def text(self, preface: Sequence[str] = ()) -> str:
        """The whole solution. `preface` is sentences that come before its steps."""
        steps = "\n".join(f"{step.number}. {step.text}" for step in self.steps)
        blocks = [*self._opening, *preface, steps, self.conclusion()]
        return ("\n\n" if self._voice.notation.latex else "\n").join(filter(None, blocks))

    def conclusion(self) -> str:
        proof, goal = self._proof, self._goal
        if proof.status == "solved" and goal:
            if goal.name != "Value":
                return self._voice.say("proved", self._voice.clause(goal))
            return self._voice.say("solved", self._voice.answer(goal, str(proof.answer)) + self._approximation(goal))
        if proof.candidates and goal:
            return self._voice.say(
                "ambiguous", self._voice.listed([self._voice.answer(goal, value) for value in proof.candidates])
            )
        if proof.status == "contradiction" and proof.culprits:
            return self._voice.say(
                "contradiction" if self.steps else "clash",
                self._voice.listed([self.statement(culprit) for culprit in proof.culprits]),
            )
        if proof.status in ("invalid", "contradiction"):
            return self._voice.say("invalid", self._voice.notation.quoted(proof.message))
        known = [self._voice.say("known", self._voice.clause(step.statement)) for step in proof.steps[-1:]]
        return self._voice.joined([self._voice.say(proof.status), *known])

    def statement(self, statement: str) -> str:
        """Any CDL statement as a clause, or as it stands if it is malformed."""
        try:
            return self._voice.clause(parse_statement(statement))
        except CDLError:
            return self._voice.notation.quoted(statement)

    def _question(self) -> Iterator[str]:
        givens = [self._voice.given(step.statement) for step in self._proof.steps if step.kind == "given"]
        if givens and self._proof.status != "unsolved":  # a part of them would pass for all that was read
            yield self._voice.say("given", (", ", "，")[self._voice.zh].join(dict.fromkeys(givens)))
        if self._goal and self._proof.status != "invalid":
            yield self._voice.say("find" if self._goal.name == "Value" else "prove", self._voice.clause(self._goal))
        has_arcs = any(
            re.search("Of(Arc|Sector)", leaf) for formula in self._voice.equations for leaf in leaves(formula)
        )
        yield self._voice.joined([self._voice.introductions(), self._voice.say("arcs") * has_arcs])

    def _approximation(self, goal: Term) -> str:
        if self._proof.value is None or re.fullmatch(r"-?[\d.]+", str(self._proof.answer)):
            return ""
        rounded = round(self._proof.value, 3 if abs(self._proof.value) < 1 else 2)
        number = Expression(f"{rounded:.12g}")
        number = Expression("°", (number,)) if in_degrees(goal.args[0]) else number
        return (" = " if abs(rounded - self._proof.value) < 1e-12 else " ≈ ") + self._voice.maths(number)
