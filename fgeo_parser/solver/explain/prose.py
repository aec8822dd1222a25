"""A whole solution: the question, the steps and the conclusion."""

import re
from collections.abc import Iterator, Sequence

from fgeo_parser.cdl import PREDICATES, CDLError, Construction, Problem, Term, parse_statement
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.cdl.wording import LANGUAGES
from fgeo_parser.errors import InputError
from fgeo_parser.solver import proof as proofs
from fgeo_parser.solver.engine.printing import parse_number
from fgeo_parser.solver.explain.formulas import (
    in_degrees,
    leaves,
)
from fgeo_parser.solver.explain.phrasebook import Phrasebook
from fgeo_parser.solver.explain.steps import StepWriter


class Explanation:
    """A proof's wording in one language. With `markdown`, mathematics is LaTeX between dollar signs."""

    def __init__(
        self, problem: Problem, proof: proofs.Proof | None = None, language: str = "en", markdown: bool = False
    ) -> None:
        if language not in LANGUAGES:
            raise InputError(f"The language must be one of {', '.join(LANGUAGES)}, not {language!r:.20}.")
        self._proof = proof = proof or proofs.Proof("unsolved")
        self._language = language
        self._goal = next(iter(well_formed(problem.statements("goal_cdl"))), None)
        construction = Construction(problem.construction_cdl)
        stated = [step.statement for step in sorted(proof.steps, key=lambda step: step.kind != "given")]
        stated = [self._goal, *stated] if self._goal else stated
        self._phrases = Phrasebook(construction, stated, language == "zh", markdown)
        self.words, self.quoted = self._phrases.notation.words, self._phrases.notation.quoted
        self.header = list(self._question())
        self.steps = StepWriter(proof.steps, self._phrases).steps()

    def text(self, preface: Sequence[str] = ()) -> str:
        """The whole solution. `preface` is sentences that come before its steps."""
        steps = "\n".join(f"{step.number}. {step.text}" for step in self.steps)
        blocks = [*self.header, *preface, steps, self.conclusion()]
        return ("\n\n" if self._phrases.notation.latex else "\n").join(filter(None, blocks))

    def conclusion(self) -> str:
        proof, goal = self._proof, self._goal
        if proof.status == "solved" and goal:
            if goal.name != "Value":
                return self._phrases.say("proved", self._phrases.clause(goal))
            return self._phrases.say(
                "solved", self._phrases.answer(goal, str(proof.answer)) + self._approximation(goal)
            )
        if proof.candidates and goal:
            return self._phrases.say(
                "ambiguous", self._phrases.listed([self._phrases.answer(goal, value) for value in proof.candidates])
            )
        if proof.status == "contradiction" and proof.culprits:
            return self._phrases.say(
                "contradiction" if self.steps else "clash",
                self._phrases.listed([self.statement(culprit) for culprit in proof.culprits]),
            )
        if proof.status in ("invalid", "contradiction"):
            return self._phrases.say(
                "invalid",
                self._phrases.notation.quoted(proof.cause.worded(self._language) if proof.cause else proof.message),
            )
        known = [self._phrases.say("known", self._phrases.clause(step.statement)) for step in proof.steps[-1:]]
        return self._phrases.joined([self._phrases.say(proof.status), *known])

    def construction(self, lines: Sequence[proofs.AuxiliaryLine]) -> str:
        """The sentences that draw auxiliary lines."""
        return self._phrases.joined(self.words(self._phrases.say(line.kind, *line.points)) for line in lines)

    def number(self, exact: str, degrees: bool = False) -> str:
        """An answer in SymPy's syntax, such as "3*sqrt(2)/2" or "2*s", as a textbook prints it."""
        return self._phrases.maths(self._phrases.quantities.formula(parse_number(exact), degrees))

    def statement(self, statement: str | Term) -> str:
        """Any statement, goal or quantity as a clause. Malformed CDL is shown as it stands."""
        try:
            term = parse_statement(statement) if isinstance(statement, str) else statement
            is_quantity = PREDICATES[term.name].role in ("measure", "operator")
            return self._phrases.clause(Term("Value", (term,)) if is_quantity else term)
        except CDLError:
            return self._phrases.notation.quoted(str(statement))

    def _question(self) -> Iterator[str]:
        givens = [self._phrases.given(step.statement) for step in self._proof.steps if step.kind == "given"]
        if givens and self._proof.status != "unsolved":  # a part of them would pass for all that was read
            yield self._phrases.say("given", (", ", "，")[self._phrases.zh].join(dict.fromkeys(givens)))
        if self._goal and self._proof.status != "invalid":
            yield self._phrases.say("find" if self._goal.name == "Value" else "prove", self._phrases.clause(self._goal))
        has_arcs = any(
            re.search("Of(Arc|Sector)", leaf) for formula in self._phrases.equations for leaf in leaves(formula)
        )
        yield self._phrases.joined([self._phrases.introductions(), self._phrases.say("arcs") * has_arcs])

    def _approximation(self, goal: Term) -> str:
        if self._proof.value is None or re.fullmatch(r"-?[\d.]+", str(self._proof.answer)):
            return ""
        rounded = round(self._proof.value, 3 if abs(self._proof.value) < 1 else 2)
        number = Expression(f"{rounded:.12g}")
        number = Expression("°", (number,)) if in_degrees(goal.args[0]) else number
        return (" = " if abs(rounded - self._proof.value) < 1e-12 else " ≈ ") + self._phrases.maths(number)
