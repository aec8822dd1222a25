"""The sentences of a solution."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from fgeo_parser.cdl import CDLError, Construction, Problem, Term, parse_statement
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.cdl.wording import LANGUAGES
from fgeo_parser.errors import InputError
from fgeo_parser.solver import proof as proofs
from fgeo_parser.solver.explain.formulas import (
    Quantities,
    in_degrees,
    is_measure,
    leaves,
    parsed_answer,
    reflex_angles,
    same_equation,
    unknowns,
    working,
)
from fgeo_parser.solver.explain.merging import Move, outline
from fgeo_parser.solver.explain.notation import Notation, matched
from fgeo_parser.solver.explain.reasons import reason

_PHRASES = {
    "given": ("Given: {}.", "已知：{}。"),
    "find": ("Find: {}.", "求：{}。"),
    "prove": ("Prove: {}.", "求证：{}。"),
    "let": ("Let {} be {}.", "设{1}为{0}。"),
    "arcs": ("An arc runs counter-clockwise from its first letter.", "弧均指从第一个字母起按逆时针方向的那一段。"),
    "since": ("{}, since {}", "因为{1}，所以{0}"),
    "reason": ("{} ({})", "{}（{}）"),
    "common": ("{} is common to both", "{}公共"),
    "step": ("step {}", "第{}步"),
    "so": ("So {}", "所以{}"),
    "from": ("From {} we get {}", "由{}，得{}"),
    "with": ("With {} we get {}", "结合{}，得{}"),
    "hence": ("{}, so {}", "{}，解得{}"),
    "rejected": ("{} (the figure rules out {})", "{}（{}不合题意，舍去）"),
    "solved": ("Answer: {}.", "答：{}。"),
    "proved": ("This proves that {}.", "所以{}，得证。"),
    "ambiguous": ("No single answer: the conditions allow {}.", "答案不唯一：{}都符合条件。"),
    "unsolved": (
        "No solution was found. A condition may be missing or misread.",
        "未能求解。可能有条件缺失或识别有误。",
    ),
    "timeout": ("No solution was found within the time limit.", "未能在限定时间内求解。"),
    "contradiction": ("These conditions contradict each other: {}.", "以下条件互相矛盾：{}。"),
    "invalid": ("The problem cannot be solved as it stands. {}", "题目有误，无法求解。{}"),
}
_LONGEST_QUOTED = 3  # leaves; a longer equation is cited by its step's number


@dataclass(frozen=True)
class Step:
    """One numbered step of a solution. It prints as its text."""

    number: int
    text: str
    statement: str  # what it arrives at, in CDL
    theorems: tuple[str, ...]  # as items of `theorem_seqs`
    uses: tuple[int, ...]  # the numbers of earlier steps

    def __str__(self) -> str:
        return self.text


class Explanation:
    """A proof's wording in one language. With `markdown`, mathematics is LaTeX between dollar signs."""

    def __init__(self, problem: Problem, proof: proofs.Proof, language: str = "en", markdown: bool = False) -> None:
        if language not in LANGUAGES:
            raise InputError(f"The language must be one of {', '.join(LANGUAGES)}, not {language!r:.20}.")
        self._proof, self._zh = proof, language == "zh"
        self._goal = next(iter(well_formed(problem.statements("goal_cdl"))), None)
        construction = Construction(problem.construction_cdl)
        stated = [step.statement for step in sorted(proof.steps, key=lambda step: step.kind != "given")]
        stated = [self._goal, *stated] if self._goal else stated
        self._quantities = Quantities(construction, stated)
        self._outline = outline(proof.steps, lambda a, b: _restates(self._formula(a), self._formula(b)))
        self._numbers = {p: number for number, move in enumerate(self._outline.moves, 1) for p in move.places}
        self._formulas = [self._quantities.formula(term) for term in stated if term.name in ("Equal", "Equation")]
        reflex = reflex_angles(self._formulas, construction)
        self._notation = Notation(self._zh, markdown, self._formulas, reflex, len(construction.circles) > 1)

    def text(self, preface: Sequence[str] = ()) -> str:
        """The whole solution. `preface` is sentences that come before its steps."""
        steps = "\n".join(f"{step.number}. {step.text}" for step in self.steps())
        blocks = [*self._opening(), *preface, *self._conventions(), steps, self.conclusion()]
        return ("\n\n" if self._notation.latex else "\n").join(filter(None, blocks))

    def steps(self) -> list[Step]:
        return [self._step(number, move) for number, move in enumerate(self._outline.moves, 1)]

    def conclusion(self) -> str:
        proof, goal = self._proof, self._goal
        if proof.status == "solved" and goal:
            if goal.name != "Value":
                return self._say("proved", self._clause(goal))
            return self._say("solved", self._answer(goal, str(proof.answer)) + self._approximation(goal))
        if proof.candidates and goal:
            return self._say("ambiguous", self._listed([self._answer(goal, value) for value in proof.candidates]))
        if proof.status == "contradiction" and proof.culprits:
            return self._say("contradiction", self._listed([self.statement(culprit) for culprit in proof.culprits]))
        if proof.status in ("invalid", "contradiction"):
            return self._say("invalid", self._notation.quoted(proof.message))
        return self._say(proof.status)

    def statement(self, statement: str) -> str:
        """Any CDL statement as a clause, or as it stands if it is malformed."""
        try:
            return self._clause(parse_statement(statement))
        except CDLError:
            return self._notation.quoted(statement)

    def words(self, text: str) -> str:
        return self._notation.words(text)

    def _say(self, phrase: str, *parts: object) -> str:
        return _PHRASES[phrase][self._zh].format(*parts)

    def _listed(self, clauses: Sequence[str]) -> str:
        *most, last = dict.fromkeys(clauses)
        return "，".join([*most, last]) if self._zh or not most else f"{', '.join(most)} and {last}"

    def _formula(self, step: proofs.Step) -> Expression | None:
        is_equation = step.statement.name in ("Equal", "Equation")
        return self._quantities.formula(step.statement) if is_equation else None

    def _clause(self, term: Term) -> str:
        [first, *_] = term.args
        if term.name == "Relation" and isinstance(first, Term):
            return self._clause(first)
        if term.name == "Value":
            asked = self._quantities.formula(first)
            in_words = is_measure(asked.head) and not asked.head.startswith(("LengthOfLine", "MeasureOfAngle"))
            return self._notation.meaning(asked.head) if in_words else self._notation.maths(asked)
        if term.name in ("Equal", "Equation"):
            return self._notation.maths(self._quantities.formula(term))
        return self._notation.fact(term)

    def _opening(self) -> Iterator[str]:
        if givens := [self._clause(step.statement) for step in self._proof.steps if step.kind == "given"]:
            yield self._say("given", (", ", "，")[self._zh].join(dict.fromkeys(givens)))
        if self._goal and self._proof.status != "invalid":
            yield self._say("find" if self._goal.name == "Value" else "prove", self._clause(self._goal))

    def _conventions(self) -> Iterator[str]:
        notation = self._notation
        sentences = [self._say("let", notation.maths(Expression(m)), notation.meaning(m)) for m in notation.letters]
        if any("Arc(" in leaf or "Sector(" in leaf for formula in self._formulas for leaf in leaves(formula)):
            sentences.append(self._say("arcs"))
        yield (" ", "")[self._zh].join(sentences)

    def _answer(self, goal: Term, answer: str) -> str:
        return self._notation.maths(self._quantities.formula(Term("Equal", (goal.args[0], parsed_answer(answer)))))

    def _approximation(self, goal: Term) -> str:
        if self._proof.value is None or re.fullmatch(r"-?[\d.]+", str(self._proof.answer)):
            return ""
        rounded = round(self._proof.value, 3 if abs(self._proof.value) < 1 else 2)
        number = Expression(f"{rounded:.12g}")
        number = Expression("°", (number,)) if in_degrees(goal.args[0]) else number
        return (" = " if abs(rounded - self._proof.value) < 1e-12 else " ≈ ") + self._notation.maths(number)

    def _step(self, number: int, move: Move) -> Step:
        steps, said_by = self._outline.steps, self._outline.said_by
        sentences = [self._claim(steps[place]) for place in move.claims]
        if move.algebra is not None:
            sentences.append(self._algebra(steps[move.algebra], move.claims))
        sentences = [re.sub(r"^(arc|area|perimeter|length|circumference|reflex)", _capital, s) for s in sentences]
        cited = (said_by.get(premise, premise) for place in move.places for premise in steps[place].premises)
        return Step(
            number,
            "；".join(sentences) + "。" if self._zh else ". ".join(sentences) + ".",
            str(steps[move.places[-1]].statement),
            tuple(str(steps[place].application) for place in move.claims if steps[place].application),
            tuple(sorted({self._numbers.get(place, number) for place in cited} - {number})),
        )

    def _claim(self, step: proofs.Step) -> str:
        premises = [self._outline.steps[place].statement for place in step.premises]
        grounds = [self._clause(premise) for premise in premises if premise.name != "IsCentreOfCircle"]
        why = self.words(reason(step.application, self._zh)) if step.application else ""
        if step.application and step.application.theorem.endswith(("_aa", "_aas", "_sas", "_sss", "_hl")):
            grounds += [self._say("common", self.words(part)) for part in self._shared(step.statement)]
        clause = self._clause(step.statement)
        if grounds:
            clause = self._say("since", clause, self._listed(grounds))
        return self._say("reason", clause, why) if why else clause

    def _shared(self, pair: Term) -> Iterator[str]:
        """The angle or side that two triangles have in common, which a proof needs no premise for."""
        first, second = (corners * 2 for corners in matched(pair))
        for i in range(3):
            angles = [first[i : i + 3], second[i : i + 3][:: -1 if "Mirror" in pair.name else 1]]
            one, other = (self._quantities.name(Term("MeasureOfAngle", (angle,))) for angle in angles)
            if one == other:
                yield "∠" + one.runs[0]
        sides = zip(pairwise(first[:4]), pairwise(second), strict=False)
        yield from ("".join(one) for one, other in sides if set(one) == set(other))

    def _algebra(self, step: proofs.Step, claims: list[int]) -> str:
        equations = {place: self._quantities.formula(self._outline.steps[place].statement) for place in step.premises}
        result = self._quantities.formula(step.statement)
        found = self._notation.maths(result)
        if worked := working(list(equations.values()), result):
            shown = self._listed([self._notation.maths(equation) for equation in worked])
            is_sum = len(worked) == 1 and worked[0].operands[0] == result.operands[0]
            if is_sum and not unknowns(worked[0].operands[1]):
                found = self._notation.maths(Expression("=", (worked[0], result.operands[1])))
            else:
                found = self._say("hence", shown, found)
        if step.rejected:
            asked = Term("Value", step.statement.args[:1])
            found = self._say("rejected", found, self._listed([self._answer(asked, root) for root in step.rejected]))
        cited = [
            self._say("step", self._numbers[place])
            if place in self._numbers and len(list(leaves(equation))) > _LONGEST_QUOTED
            else self._notation.maths(equation)
            for place, equation in equations.items()
            if place not in claims
        ]
        return self._say("with" if claims else "from", self._listed(cited), found) if cited else self._say("so", found)


def _restates(first: Expression | None, second: Expression | None) -> bool:
    return first is not None and second is not None and same_equation(first, second)


def _capital(match: re.Match[str]) -> str:
    return match[0].title()
