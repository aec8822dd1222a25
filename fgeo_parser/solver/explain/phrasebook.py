"""The phrases of a solution in one language, and statements as clauses."""

import re
from collections.abc import Iterable, Sequence

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.engine.printing import parse_number
from fgeo_parser.solver.engine.school_terms import MOTIONS
from fgeo_parser.solver.explain.formulas import Quantities, is_measure, leaves, reflex_angles, unknowns
from fgeo_parser.solver.explain.labels import Labels
from fgeo_parser.solver.explain.measures import MeasureNames, matched, measure_term, polygon_sign
from fgeo_parser.solver.explain.notation import Notation
from fgeo_parser.solver.explain.typesetting import Typesetter, marked
from fgeo_parser.solver.proof import Application
from fgeo_parser.solver.theorems import THEOREMS

_PHRASES = {
    "given": ("Given: {}.", "已知：{}。"),
    "find": ("Find: {}.", "求：{}。"),
    "prove": ("Prove: {}.", "求证：{}。"),
    "let": ("Let {}.", "设{}。"),
    "the": ("the {}", "{}"),
    "stands_for": ("{} be {}", "{1}为{0}"),
    "arcs": ("Arcs are named counter-clockwise.", "弧均指从第一个字母起按逆时针方向的那一段。"),
    "since": ("{}, since {}", "∵ {1}，∴ {0}"),
    "in_triangles": ("In {} and {}, {}, so {}", "在{}和{}中，∵ {}，∴ {}"),
    "reason": ("{} ({})", "{}（{}）"),
    "common_side": ("common", "公共边"),
    "common_angle": ("common", "公共角"),
    "step": ("step {}", "第{}步"),
    "steps": ("steps {}", "第{}步"),
    "along": ("{}, together with {},", "{}及{}"),
    "radius": ("a radius", "半径"),
    "is": ("{} is {}", "{}为{}"),
    "so": ("So {}", "∴ {}"),
    "by_the_givens": ("{}", "由已知，{}"),
    "opening": ("{}", "∴ {}"),
    "worked": ("So {}", "即{}"),
    "then": ("{}, so {}", "{}，∴ {}"),
    "from": ("From {} we get {}", "由{}，得{}"),
    "from_equations": ("Since {}, we get {}", "∵ {}，∴ {}"),
    "with": ("With {} we get {}", "又∵ {}，∴ {}"),
    "hence": ("{}, which gives {}", "{}，解得{}"),
    "that_is": ("{}, that is, {}", "{}，得{}"),
    "rejected": ("{} ({} does not fit)", "{}（{}不合题意，舍去）"),
    "solved": ("Answer: {}.", "答：{}。"),
    "proved": ("This proves that {}.", "∴ {}，得证。"),
    "ambiguous": ("No single answer: {} fit the conditions equally.", "答案不唯一：{}都符合条件。"),
    "unsolved": (
        "No solution was found. A condition may be missing or misread.",
        "未能求解。可能有条件缺失或识别有误。",
    ),
    "known": ("What is known is that {}.", "只能得到{}。"),
    "timeout": ("No solution was found within the time limit.", "未能在限定时间内求解。"),
    "contradiction": (
        "These conditions lead to something impossible, so they cannot all hold: {}.",
        "这些条件导致矛盾，不能同时成立：{}。",
    ),
    "clash": ("These conditions cannot all hold: {}.", "这些条件不能同时成立：{}。"),
    "invalid": ("The problem cannot be solved as it stands. {}", "题目有误，无法求解。{}"),
    "midpoint_of_arc": ("{} is the midpoint of {}", "{}是{}的中点"),
    "equal_arcs": ("{} and {} are equal", "{}与{}是等弧"),
    "arcs_of_one_circle": ("{} and {} lie on one circle", "{}与{}在同一个圆上"),
    "IsoscelesTriangle": ("{} is isosceles", "{}是等腰三角形"),
    "RightTriangle": ("{} is a right triangle", "{}是直角三角形"),
    "IsoscelesRightTriangle": ("{} is an isosceles right triangle", "{}是等腰直角三角形"),
    "Reflection": ("the reflection in {2} takes {0} to {1}", "点{0}关于{2}的对称点为{1}"),
    "Rotation": ("a turn of {3} about {2} takes {0} to {1}", "点{0}绕点{2}旋转{3}后的对应点为{1}"),
    "Translation": ("the translation takes {0} to {1}", "点{0}平移后的对应点为{1}"),
    "max of angles": ("the largest angle", "最大的角"),
    "min of angles": ("the smallest angle", "最小的角"),
    "max of sides": ("the longest", "最长者"),
    "min of sides": ("the shortest", "最短者"),
    "bisects": ("{} bisects {}", "{}平分{}"),
    # Auxiliary lines, by their kind.
    "join": ("Join {0}.", "连接{0}。"),
    "join_through": ("Join {0}, which passes through {1}.", "连接{0}，它经过点{1}。"),
    "perpendicular": ("Draw {0} ⊥ {1}, with its foot at {0[1]}.", "过点{0[0]}作{0}⊥{1}于点{0[1]}。"),
    "parallel": ("Through {0[0]}, draw {0} ∥ {1}.", "过点{0[0]}作{0}∥{1}。"),
    "parallel_to_line": ("Draw {0} ∥ {1}, meeting {2} at {0[1]}.", "过点{0[0]}作{0}∥{1}，交{2}于点{0[1]}。"),
    "extend_to_line": ("Extend {0} to meet the line {2} at {1}.", "延长{0}，交直线{2}于点{1}。"),
    "extend_to_circle": ("Extend {0} to meet ⊙{2} at {1}.", "延长{0}，交⊙{2}于点{1}。"),
    "double": ("Extend {0} to {1}, so that {0[1]}{1} = {0}.", "延长{0}到点{1}，使{0[1]}{1}={0}。"),
    "mark_off": ("On ray {0}, take {1} so that {0[0]}{1} = {2}.", "在射线{0}上截取{0[0]}{1}={2}。"),
    "add_on": ("Extend {0} to {1}, so that {0[1]}{1} = {2}.", "延长{0}到点{1}，使{0[1]}{1}={2}。"),
    "midpoint": ("Let {0} be the midpoint of {1}.", "取{1}的中点{0}。"),
    "centre": ("Let {0} be the centre of ⊙{1}.", "设⊙{1}的圆心为{0}。"),
    "crossing": ("Let {1} and {2} meet at {0}.", "设{1}与{2}交于点{0}。"),
    "point": ("{0} is a point that the figure shows without a letter.", "{0}是图中未标字母的一点。"),
}
_KINDS_OF_TRIANGLE = ("IsoscelesTriangle", "RightTriangle", "IsoscelesRightTriangle")


class Phrasebook:
    """`statements` are all that will be spoken of. The earlier ones decide what each quantity is called."""

    def __init__(self, labels: Labels, statements: Sequence[Term], zh: bool, markdown: bool) -> None:
        self.zh, self.labels, self.quantities = zh, labels, Quantities(labels.construction, statements)
        self.typesetter = Typesetter(markdown, labels.points)
        asked = [self.quantities.formula(term.args[0]) for term in statements if term.name == "Value"]
        self.equations = [equation for term in statements if (equation := self.equation(term))]
        reflex = reflex_angles(self.equations, labels.construction, labels.is_reflex)
        met = (leaf for formula in (*asked, *self.equations) for leaf in leaves(formula))
        self.names = MeasureNames(labels, self.typesetter, zh, met, reflex)
        self.names.asked = asked[0].head if asked else ""
        self.maths = Notation(self.typesetter, self._symbol, self.say).maths
        self._printed: dict[str, None] = {}  # the measures that have appeared so far, in order
        self._introduced: set[str] = set()

    def equation(self, statement: Term) -> Expression | None:
        return self.quantities.formula(statement) if statement.name in ("Equal", "Equation") else None

    def say(self, phrase: str, *parts: object) -> str:
        return _PHRASES[phrase][self.zh].format(*parts)

    def about(self, phrase: str, *runs: str) -> str:
        """A phrase whose blanks are runs of points."""
        return self.typesetter.words(self.say(phrase, *map(marked, runs)))

    def words(self, text: str) -> str:
        """Any sentence, in which a run of capitals is taken to be points."""
        return self.typesetter.words(re.sub("[A-Z]+(?![a-z])", lambda run: marked(run[0]), text))

    def listed(self, clauses: Sequence[str]) -> str:
        *most, last = dict.fromkeys(clauses)
        return "，".join([*most, last]) if self.zh or not most else f"{', '.join(most)} and {last}"

    def joined(self, sentences: Iterable[str]) -> str:
        return (" ", "")[self.zh].join(filter(None, sentences))

    def reason(self, application: Application) -> str:
        theorem, points = THEOREMS[application.theorem], [marked(run) for run in application.arguments]
        for place, parameter in enumerate(theorem.parameters):
            if (
                len(parameter) > 2
                and "O" not in parameter
                and f"{{{parameter}}}" in theorem.reasons[application.branch, "en"]
            ):
                points[place] = marked(self.labels.polygon(application.arguments[place]))
        return self.typesetter.words(theorem.reason(application.branch, points, "zh" if self.zh else "en"))

    def clause(self, term: Term) -> str:
        """Of any statement or goal."""
        term = self.labels.as_read.get(str(term), term)
        [first, *_] = term.args
        if term.name == "Relation" and isinstance(first, Term):
            return self.clause(first)
        if term.name == "Value":
            asked = self.quantities.formula(first)
            has_symbol = asked.head.startswith(("LengthOfLine(", "MeasureOfAngle(", "Angle("))
            return self.meaning(asked.head) if is_measure(asked.head) and not has_symbol else self.maths(asked)
        if self.quantities.is_comparison(term):
            return self.maths(self.quantities.formula(term))
        if term.name == "Either" and (kind := _one_kind(term)):
            return self._fact_of_kind(kind)
        if term.name == "Both":
            return self.listed([self._part(part) for part in term.args])
        return self.typesetter.words(self._fact(term))

    def ground(self, term: Term) -> str:
        """A fact that something follows from. A special triangle or a trapezoid is said by what makes it so."""
        if term.name == "RightTriangle":
            return self.clause(Term("Equal", (Term("MeasureOfAngle", term.args), Expression("90"))))
        if term.name == "IsoscelesTriangle":
            apex, *ends = term.runs[0]
            return self.clause(Term("Equal", tuple(Term("LengthOfLine", (apex + end,)) for end in ends)))
        return self.clause(term)

    def meaning(self, measure: str) -> str:
        """In words, such as "the radius of ⊙O"."""
        term = measure_term(measure)
        return self.typesetter.words(self.names.in_words(term) or self._worded(term))

    def given(self, term: Term) -> str:
        """ "The radius of ⊙O is 5" needs no letter yet."""
        if term.name == "Equal":
            side, value = self.quantities.formula(term).operands
            is_arc = self.zh and side.head.startswith("MeasureOfArc") and not unknowns(value)
            if (
                is_arc
                or side.head in self.names.letters
                or (is_measure(side.head) and not measure_term(side.head).runs)
            ):
                return self.say("is", self.meaning(side.head), self.maths(value))
        return self.ground(term)

    def answer(self, quantity: Term, answer: str) -> str:
        return self.given(Term("Equal", (quantity.args[0], parse_number(answer))))

    def introductions(self) -> str:
        """Of the letters that have just been used for the first time."""
        new = [measure for measure in self._printed if measure in self.names.letters.keys() - self._introduced]
        self._introduced.update(new)
        clauses = [self.say("stands_for", self.maths(Expression(m)), self.meaning(m)) for m in new]
        return self.say("let", self.listed(clauses)) if new else ""

    def _symbol(self, measure: str) -> str:
        self._printed[measure] = None
        if symbol := self.names.symbol(measure):
            return symbol
        # Its words may hold formulas of their own, which step out of the text.
        return "".join(
            part if n % 2 else self.typesetter.text(part)
            for n, part in enumerate(self.meaning(measure).split("$"))
            if part
        )

    def _fact(self, fact: Term) -> str:
        name, runs = fact.name, fact.runs
        if name in _KINDS_OF_TRIANGLE:
            return self._fact_of_kind(fact)
        if name in MOTIONS:
            points = [("、" if self.zh else ", ").join(marked(run)) for run in runs[:2]]
            turn = [self.maths(_size(self.quantities.formula(fact.args[-1], True)))] if name == "Rotation" else []
            return self.say(name, *points, *map(marked, runs[2:]), *turn)
        if name == "IsMidpointOfArc":
            return self.say("midpoint_of_arc", marked(runs[0]), self.names.arc_in_words(runs[1]))
        if name.endswith("BetweenArc"):
            phrase = "equal_arcs" if "Congruent" in name else "arcs_of_one_circle"
            return self.say(phrase, *map(self.names.arc_in_words, runs))
        if "Congruent" in name or "Similar" in name:
            sign = (("∼", "≅"), ("∽", "≌"))[self.zh]["Congruent" in name]
            return f" {sign} ".join(map(polygon_sign, self.labels.pair(*matched(fact))))
        if name.endswith("OfTriangle") and len(runs[0]) == 2:
            return self._worded(Term(name, (runs[0], self.labels.polygon(runs[1]))))
        if name == "IsBisectorOfAngle":
            return self.say("bisects", marked(runs[0]), self.typesetter.maths(self.names.angle(runs[1])))
        if name in ("ParallelBetweenLine", "PerpendicularBetweenLine"):
            return self._worded(Term(name, tuple(map(self.labels.segment, runs))))
        if name in ("Parallelogram", "Rectangle", "Rhombus", "Square", "EquilateralTriangle", "RegularPolygon"):
            return self._worded(Term(name, (self.labels.polygon(runs[0]),)))
        return self._worded(fact)

    def _fact_of_kind(self, fact: Term) -> str:
        return self.typesetter.words(self.say(fact.name, polygon_sign(self.labels.polygon(fact.runs[0]))))

    def _worded(self, term: Term) -> str:
        parts = [self._part(argument) for argument in term.args]
        if wording := PREDICATES[term.name].wording[self.zh]:
            return wording.format(*parts, all=(", ", "、")[self.zh].join(parts))
        return self.typesetter.quoted(str(term))

    def _part(self, argument: Argument) -> str:
        if isinstance(argument, str):
            return marked(argument)
        if isinstance(argument, Expression) or PREDICATES[argument.name].role in ("measure", "operator"):
            return self.clause(Term("Value", (argument,)))
        return self.clause(argument)


def _one_kind(either: Term) -> Term | None:
    """One of its options, if they differ only in which corner of a triangle is the special one."""
    first, *others = (option for option in either.args if isinstance(option, Term))
    is_alike = all(other.name == first.name and other.points == first.points for other in others)
    return first if is_alike and first.name in _KINDS_OF_TRIANGLE else None


def _size(turn: Expression) -> Expression:
    return turn.operands[0] if turn.head == "negate" else turn
