"""The phrases of a solution in one language, and statements as clauses."""

from collections.abc import Iterable, Sequence

from fgeo_parser.cdl import PREDICATES, Construction, Term
from fgeo_parser.cdl.statements import is_formalgeo
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.engine.printing import parse_number
from fgeo_parser.solver.explain.formulas import (
    Quantities,
    is_measure,
    reflex_angles,
)
from fgeo_parser.solver.explain.notation import Notation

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
    "along": ("{}, together with {},", "{}及{}"),
    "radius": ("a radius", "半径"),
    "radii": ("radii", "同圆的半径相等"),
    "is": ("{} is {}", "{}为{}"),
    "so": ("This gives {}", "所以{}"),
    "from": ("From {} we get {}", "由{}，得{}"),
    "with": ("With {} we get {}", "结合{}，得{}"),
    "hence": ("{}, so {}", "{}，解得{}"),
    "rejected": ("{} (the figure rules out {})", "{}（{}不合题意，舍去）"),
    "solved": ("Answer: {}.", "答：{}。"),
    "proved": ("This proves that {}.", "所以{}，得证。"),
    "ambiguous": ("No single answer: {} fit the conditions equally.", "答案不唯一：{}都符合条件。"),
    "unsolved": (
        "No solution was found. A condition may be missing or misread.",
        "未能求解。可能有条件缺失或识别有误。",
    ),
    "known": ("What is known is that {}.", "只能得到{}。"),
    "timeout": ("No solution was found within the time limit.", "未能在限定时间内求解。"),
    "contradiction": (
        "That is impossible in this figure, so these conditions cannot all hold: {}.",
        "矛盾，所以这些条件不能同时成立：{}。",
    ),
    "clash": ("These conditions cannot all hold: {}.", "这些条件不能同时成立：{}。"),
    "join": ("Join {0}.", "连接{0}。"),
    "perpendicular": ("Draw {0} ⊥ {1}, with its foot at {0[1]}.", "作{0}⊥{1}，垂足为{0[1]}。"),
    "parallel": ("Through {0[0]}, draw {0} ∥ {1}.", "过点{0[0]}作{0}∥{1}。"),
    "parallel_to_line": ("Draw {0} ∥ {1}, meeting {2} at {0[1]}.", "作{0}∥{1}，交{2}于点{0[1]}。"),
    "extend_to_line": ("Extend {0} to meet the line {2} at {1}.", "延长{0}，交直线{2}于点{1}。"),
    "extend_to_circle": ("Extend {0} to meet ⊙{2} at {1}.", "延长{0}，交⊙{2}于点{1}。"),
    "centre": ("Let {0} be the centre of ⊙{1}.", "设⊙{1}的圆心为{0}。"),
    "crossing": ("Let {1} and {2} meet at {0}.", "设{1}与{2}交于点{0}。"),
    "point": ("{0} is a point that the figure shows without a letter.", "{0}是图中未标字母的一点。"),
    "invalid": ("The problem cannot be solved as it stands. {}", "题目有误，无法求解。{}"),
}


class Phrasebook:
    """`statements` are all that will be spoken of. The earlier ones decide what each quantity is called."""

    def __init__(self, construction: Construction, statements: Sequence[Term], zh: bool, markdown: bool) -> None:
        statements = list(filter(is_formalgeo, statements))
        self.zh, self.quantities = zh, Quantities(construction, statements)
        self.equations = [equation for term in statements if (equation := self.equation(term))]
        reflex = reflex_angles(self.equations, construction)
        self.notation = Notation(zh, markdown, self.equations, reflex, len(construction.circles) > 1)
        self.maths = self.notation.maths
        self._introduced: set[str] = set()

    def equation(self, statement: Term) -> Expression | None:
        return self.quantities.formula(statement) if statement.name in ("Equal", "Equation") else None

    def say(self, phrase: str, *parts: object) -> str:
        return _PHRASES[phrase][self.zh].format(*parts)

    def listed(self, clauses: Sequence[str]) -> str:
        *most, last = dict.fromkeys(clauses)
        return "，".join([*most, last]) if self.zh or not most else f"{', '.join(most)} and {last}"

    def joined(self, sentences: Iterable[str]) -> str:
        return (" ", "")[self.zh].join(filter(None, sentences))

    def clause(self, term: Term) -> str:
        [first, *_] = term.args
        if not is_formalgeo(term) and term.name not in ("Value", "Relation", "Equal"):
            parts = [self._part(argument) for argument in term.args]
            if wording := PREDICATES[term.name].wording[self.zh]:
                return wording.format(*parts, all=", ".join(parts))
            return f"{term.name}({', '.join(parts)})"
        if not is_formalgeo(term):
            return " = ".join(map(self._part, term.args))
        if term.name == "Relation" and isinstance(first, Term):
            return self.clause(first)
        if term.name == "Value":
            asked = self.quantities.formula(first)
            in_words = is_measure(asked.head) and not asked.head.startswith(("LengthOfLine", "MeasureOfAngle"))
            return self.notation.meaning(asked.head) if in_words else self.notation.maths(asked)
        if term.name in ("Equal", "Equation"):
            return self.notation.maths(self.quantities.formula(term))
        return self.notation.fact(term)

    def _part(self, argument: Argument) -> str:
        if isinstance(argument, str):
            return argument
        is_plain = isinstance(argument, Expression) or (
            is_formalgeo(argument) and PREDICATES[argument.name].role in ("measure", "operator")
        )
        return self.clause(Term("Value", (argument,)) if is_plain else argument)  # type: ignore[arg-type]

    def given(self, term: Term) -> str:
        """ "The radius of ⊙O is 5" needs no letter yet."""
        if term.name == "Equal" and is_formalgeo(term):
            side, value = self.quantities.formula(term).operands
            if side.head in self.notation.letters:
                return self.say("is", self.notation.meaning(side.head), self.notation.maths(value))
        return self.clause(term)

    def answer(self, quantity: Term, answer: str) -> str:
        return self.given(Term("Equal", (quantity.args[0], parse_number(answer))))

    def introductions(self) -> str:
        """Of the letters that have just been used for the first time."""
        notation = self.notation
        new = [measure for measure in notation.printed if measure in notation.letters.keys() - self._introduced]
        self._introduced.update(new)
        return self.joined(self.say("let", notation.maths(Expression(m)), notation.meaning(m)) for m in new)
