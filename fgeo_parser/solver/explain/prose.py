"""The sentences of a solution."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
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
    is_atom,
    is_measure,
    leaves,
    reflex_angles,
    unknowns,
    working,
)
from fgeo_parser.solver.explain.merging import Move, is_radius, outline
from fgeo_parser.solver.explain.notation import Notation, matched
from fgeo_parser.solver.explain.reasons import reason
from fgeo_parser.solver.printing import parse_number

_PHRASES = {
    "given": ("Given: {}.", "已知：{}。"),
    "find": ("Find: {}.", "求：{}。"),
    "prove": ("Prove: {}.", "求证：{}。"),
    "let": ("Let {} be {}.", "设{1}为{0}。"),
    "arcs": ("Arcs are named counter-clockwise.", "弧均指从第一个字母起按逆时针方向的那一段。"),
    "since": ("{}, since {}", "因为{1}，所以{0}"),
    "reason": ("{} ({})", "{}（{}）"),
    "common": ("{} is common to both", "{}公共"),
    "step": ("step {}", "第{}步"),
    "steps": ("steps {}", "第{}步"),
    "along": ("{}, with {},", "{}及{}"),
    "radius": ("a radius", "半径"),
    "radii": ("radii", "同圆的半径相等"),
    "is": ("{} is {}", "{}为{}"),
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
    "contradiction": (
        "That is impossible, so these conditions cannot all hold: {}.",
        "矛盾，所以这些条件不能同时成立：{}。",
    ),
    "clash": ("These conditions cannot all hold: {}.", "这些条件不能同时成立：{}。"),
    "invalid": ("The problem cannot be solved as it stands. {}", "题目有误，无法求解。{}"),
}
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
        self._outline = outline(proof.steps, self._formula)
        self._numbers = {p: number for number, move in enumerate(self._outline.moves, 1) for p in move.places}
        self._formulas = [self._quantities.formula(term) for term in stated if term.name in ("Equal", "Equation")]
        reflex = reflex_angles(self._formulas, construction)
        self._notation = Notation(self._zh, markdown, self._formulas, reflex, len(construction.circles) > 1)
        self._introduced: set[str] = set()
        self._opening = list(self._question())
        self.steps = [self._step(number, move) for number, move in enumerate(self._outline.moves, 1)]

    def text(self, preface: Sequence[str] = ()) -> str:
        """The whole solution. `preface` is sentences that come before its steps."""
        steps = "\n".join(f"{step.number}. {step.text}" for step in self.steps)
        blocks = [*self._opening, *preface, steps, self.conclusion()]
        return ("\n\n" if self._notation.latex else "\n").join(filter(None, blocks))

    def conclusion(self) -> str:
        proof, goal = self._proof, self._goal
        if proof.status == "solved" and goal:
            if goal.name != "Value":
                return self._say("proved", self._clause(goal))
            return self._say("solved", self._answer(goal, str(proof.answer)) + self._approximation(goal))
        if proof.candidates and goal:
            return self._say("ambiguous", self._listed([self._answer(goal, value) for value in proof.candidates]))
        if proof.status == "contradiction" and proof.culprits:
            return self._say(
                "contradiction" if self.steps else "clash",
                self._listed([self.statement(culprit) for culprit in proof.culprits]),
            )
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

    def _question(self) -> Iterator[str]:
        if givens := [self._given(step.statement) for step in self._proof.steps if step.kind == "given"]:
            yield self._say("given", (", ", "，")[self._zh].join(dict.fromkeys(givens)))
        if self._goal and self._proof.status != "invalid":
            yield self._say("find" if self._goal.name == "Value" else "prove", self._clause(self._goal))
        has_arcs = any(re.search("Of(Arc|Sector)", leaf) for formula in self._formulas for leaf in leaves(formula))
        yield self._joined([self._introductions(), self._say("arcs") * has_arcs])

    def _given(self, term: Term) -> str:
        """ "The radius of ⊙O is 5" needs no letter yet."""
        if term.name == "Equal":
            side, value = self._quantities.formula(term).operands
            if side.head in self._notation.letters:
                return self._say("is", self._notation.meaning(side.head), self._notation.maths(value))
        return self._clause(term)

    def _introductions(self) -> str:
        """Of the letters that have just been used for the first time."""
        notation = self._notation
        new = [measure for measure in notation.printed if measure in notation.letters.keys() - self._introduced]
        self._introduced.update(new)
        return self._joined(self._say("let", notation.maths(Expression(m)), notation.meaning(m)) for m in new)

    def _joined(self, sentences: Iterable[str]) -> str:
        return (" ", "")[self._zh].join(filter(None, sentences))

    def _answer(self, quantity: Term, answer: str) -> str:
        return self._given(Term("Equal", (quantity.args[0], parse_number(answer))))

    def _approximation(self, goal: Term) -> str:
        if self._proof.value is None or re.fullmatch(r"-?[\d.]+", str(self._proof.answer)):
            return ""
        rounded = round(self._proof.value, 3 if abs(self._proof.value) < 1 else 2)
        number = Expression(f"{rounded:.12g}")
        number = Expression("°", (number,)) if in_degrees(goal.args[0]) else number
        return (" = " if abs(rounded - self._proof.value) < 1e-12 else " ≈ ") + self._notation.maths(number)

    def _step(self, number: int, move: Move) -> Step:
        steps = self._outline.steps
        sentences = self._chain(move) or [self._claim(steps[place]) for place in move.claims] + self._algebra(move)
        sentences = [re.sub(r"^(arc|reflex) ", lambda match: match[0].title(), sentence) for sentence in sentences]
        text = "；".join(sentences) + "。" if self._zh else ". ".join(sentences) + "."
        asides = [p for place in move.places for p in steps[place].premises if p in self._outline.asides]
        cited = (premise for place in (*move.places, *asides) for premise in steps[place].premises)
        return Step(
            number,
            self._joined([self._introductions(), text]),
            str(steps[move.places[-1]].statement),
            tuple(str(steps[place].application) for place in (*asides, *move.claims) if steps[place].application),
            tuple(sorted({self._numbers.get(place, number) for place in cited} - {number})),
        )

    def _claim(self, step: proofs.Step, equation: Expression | None = None) -> str:
        """A statement with its grounds and its reason. `equation` is shown in the statement's place."""
        premises = [self._outline.steps[place].statement for place in step.premises]
        grounds = [self._clause(premise) for premise in premises if premise.name != "IsCentreOfCircle"]
        theorem = step.application.theorem if step.application else ""
        if len(grounds) < _CONDITIONS.get(theorem.rpartition("_")[2], 0):
            grounds += [self._say("common", self.words(part)) for part in self._shared(step.statement)]
        clause = self._notation.maths(equation) if equation else self._clause(step.statement)
        if grounds and not theorem.startswith("diameter_of_circle_property_length"):
            clause = self._say("since", clause, self._listed(grounds))
        return (
            self._say("reason", clause, self.words(reason(step.application, self._zh))) if step.application else clause
        )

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

    def _equations(self, step: proofs.Step) -> tuple[dict[int, Expression], Expression]:
        """An algebra step's premises by their places, and its result."""
        steps, formula = self._outline.steps, self._quantities.formula
        return {place: formula(steps[place].statement) for place in step.premises}, formula(step.statement)

    def _chain(self, move: Move) -> list[str]:
        """The short form of a step that only puts in known values: BD = BC + CD = 9 + 4 = 13."""
        if move.algebra is None or len(move.claims) > 1:
            return []
        steps = self._outline.steps
        equations, result = self._equations(steps[move.algebra])
        left, right = result.operands
        known = dict(equation.operands for place, equation in equations.items() if place not in move.claims)
        if not move.claims and all(is_radius(steps[place]) for place in equations):
            return [self._say("reason", self._notation.maths(result), self._say("radii"))]
        if any(unknowns(value) or not is_atom(side) for side, value in known.items()):
            return []
        if not move.claims:
            agree = known.keys() == {left, right} and known[left] == known[right]
            return [self._notation.maths(_chained(left, right, known[left]))] if agree else []
        sides = equations[move.claims[0]].operands
        if unknowns(right) or left not in sides or unknowns(left) & unknowns(other := sides[sides[0] == left]):
            return []
        worked = [e.operands[e.operands[0] == left] for e in working(list(equations.values()), result)]
        return [self._claim(steps[move.claims[0]], _chained(left, other, *worked[:1], right))]

    def _algebra(self, move: Move) -> list[str]:
        if move.algebra is None:
            return []
        step = self._outline.steps[move.algebra]
        equations, result = self._equations(step)
        found = self._notation.maths(result)
        if worked := working(list(equations.values()), result):
            if len(worked) == 1 and worked[0].operands[0] == result.operands[0] and not unknowns(worked[0].operands[1]):
                found = self._notation.maths(_chained(*worked[0].operands, result.operands[1]))
            else:
                found = self._say("hence", self._listed([self._notation.maths(e) for e in worked]), found)
        # That a length is not negative goes without saying.
        if roots := [r for r in step.rejected if not (r.startswith("-") and is_measure(result.operands[0].head))]:
            found = self._say("rejected", found, self._listed([self._answer(step.statement, root) for root in roots]))
        cited = self._citations({place: e for place, e in equations.items() if place not in move.claims})
        if not cited:
            return [self._say("so", found)]
        return [self._say("with" if move.claims else "from", cited, found)]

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
                quoted.append(self._notation.maths(_chained(ratio, Expression(ratio.head, source.operands[1:]), value)))
            elif is_radius(step):
                quoted.append(self._say("reason", self._notation.maths(equation), self._say("radius")))
            else:
                quoted.append(self._notation.maths(equation))
        named = [str(number) for number in sorted(numbers)]
        if not named:
            return self._listed(quoted) if quoted else ""
        earlier = self._say("steps" if named[1:] else "step", "、".join(named) if self._zh else self._listed(named))
        return self._say("along", earlier, self._listed(quoted)) if quoted else earlier


def _chained(*sides: Expression) -> Expression:
    return reduce(lambda left, right: Expression("=", (left, right)), dict.fromkeys(sides))
