"""Formulas and facts as a textbook prints them: in plain text, or in Markdown with LaTeX."""

import re
from collections.abc import Iterable
from itertools import count

from fgeo_parser.cdl import Term, parse_statement
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.cdl.wording import sentence
from fgeo_parser.solver.explain.formulas import is_measure, leaves, unknowns

_BINDING = {"=": 0, "+": 1, "-": 1, "negate": 1, "*": 2, "/": 2, "mod": 2, "function": 3, "**": 3, "°": 3, "sqrt": 3}
_LATEX = {
    "∠": r"\angle ",
    "△": r"\triangle ",
    "⊙": r"\odot ",
    "∥": r"\parallel",
    "⊥": r"\perp",
    "≅": r"\cong",
    "∼": r"\sim",
    "≈": r"\approx",
    "π": r"\pi ",
    "°": r"^\circ",
    "×": r"\times",
    "·": r"\cdot ",
    "−": "-",
}
_POINTS = r"[∠△⊙]?[A-Z]+(?![a-z])"
_MATHS_IN_WORDS = re.compile(rf"{_POINTS}(?: ?[∥⊥≅∼] ?{_POINTS})?")
# Measures with no symbol of their own get a letter, which the solution introduces.
_LETTERS = {"RadiusOfCircle": "r", "DiameterOfCircle": "d", "HeightOf": "h", "RatioOf": "k"}
_MEASURE_WORDS = {
    "Area": ("area", "面积"),
    "Perimeter": ("perimeter", "周长"),
    "Length": ("length", "长"),
}


class Notation:
    """`reflex` holds the angles that are more than 180°, and `circles` says whether an arc must name its circle."""

    def __init__(
        self, zh: bool, latex: bool, formulas: Iterable[Expression], reflex: set[str], many_circles: bool
    ) -> None:
        self.zh, self.latex, self._reflex, self._many_circles = zh, latex, reflex, many_circles
        met = dict.fromkeys(leaf for formula in formulas for leaf in leaves(formula))
        self.letters: dict[str, str] = {}
        self.printed: dict[str, None] = {}  # the measures that have appeared so far, in order
        for start, letter in _LETTERS.items():
            measures = [leaf for leaf in met if leaf.startswith(start)]
            numbers = count(1) if len(measures) > 1 or letter in met else None
            self.letters |= {measure: f"{letter}{next(numbers)}" if numbers else letter for measure in measures}

    def maths(self, formula: Expression) -> str:
        printed = self._printed(formula)
        return f"${' '.join(_in_latex(printed).split())}$" if self.latex else printed

    def words(self, text: str) -> str:
        """In Markdown, the points in a sentence are set as mathematics."""
        return _MATHS_IN_WORDS.sub(lambda match: f"${_in_latex(match[0])}$", text) if self.latex else text

    def quoted(self, text: str) -> str:
        """Text that a user may have written. In Markdown it is code, so that it stays text."""
        line = "".join(character if character.isprintable() else " " for character in text)
        return f"`{line.replace('`', ' ')}`" if self.latex else line

    def fact(self, fact: Term) -> str:
        runs = fact.runs
        if fact.name == "IsMidpointOfArc":
            return self.words(("{} is the midpoint of {}", "{}是{}的中点")[self.zh].format(runs[0], self._arc(runs[1])))
        if fact.name.endswith("BetweenArc"):
            equal = ("{} and {} are equal", "{}与{}是等弧")
            alike = ("{} and {} lie on one circle", "{}与{}在同一个圆上")
            return self.words((equal if "Congruent" in fact.name else alike)[self.zh].format(*map(self._arc, runs)))
        if "Congruent" in fact.name or "Similar" in fact.name:
            sign = "≅" if "Congruent" in fact.name else "∼"
            return self.words(f" {sign} ".join(map(_polygon, matched(fact))))
        return self.words(sentence(str(fact), "zh" if self.zh else "en")[:-1])

    def meaning(self, measure: str) -> str:
        """What a letter stands for, such as "the radius of ⊙O"."""
        term = measure_term(measure)
        if term.name.startswith("RatioOf"):
            parts = map(self._arc, term.runs) if term.name.endswith("Arc") else map(_polygon, matched(term))
            return self.words(("the ratio of {} to {}", "{}与{}的相似比")[self.zh].format(*parts))
        if term.name.endswith(("Arc", "Sector")):
            printed = self.maths(Expression(measure))
            return ("the measure of {}", "{}的度数")[self.zh].format(printed) if "Measure" in term.name else printed
        asked = sentence(f"Value({measure})", "zh" if self.zh else "en")
        return self.words(asked[:-1].removeprefix("Find ").removeprefix("求"))

    def _arc(self, run: str) -> str:
        phrases = ("arc {1} of ⊙{0}", "⊙{0}的弧{1}") if self._many_circles else ("arc {1}", "弧{1}")
        return phrases[self.zh].format(run[0], run[1:])

    def _text(self, words: str) -> str:
        return rf"\text{{{words}}}" if self.latex else words

    def _leaf(self, leaf: str) -> str:
        self.printed[leaf] = None
        if leaf in self.letters:
            letter, number = self.letters[leaf][0], self.letters[leaf][1:]
            subscript = f"_{{{number}}}" if self.latex else number.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
            return letter + subscript if number else letter
        if not is_measure(leaf):
            return "π" if leaf == "pi" else leaf
        term = measure_term(leaf)
        (measure, _, subject), run = term.name.partition("Of"), term.runs[0]
        if subject == "Line":
            return run
        if subject == "Angle":
            return self._text(("reflex ", "优")[self.zh]) + "∠" + run if run in self._reflex else "∠" + run
        if subject == "Arc":
            named = rf"\overset{{\frown}}{{{run[1:]}}}" if self.latex else ("arc ", "弧")[self.zh] + run[1:]
            named += (f"_{run[0]}" if self.latex else f"[⊙{run[0]}]") * self._many_circles
        elif subject == "Sector":
            named = self._text(("sector ", "扇形")[self.zh]) + run
        else:
            named = "⊙" + run if subject == "Circle" else _polygon(run)
        if measure == "Measure":
            return named
        word = "circumference" if term.name == "PerimeterOfCircle" else _MEASURE_WORDS[measure][0]
        return named + self._text("的" + _MEASURE_WORDS[measure][1]) if self.zh else f"{self._text(word)}({named})"

    def _printed(self, formula: Expression, binding: int = 0) -> str:
        """In brackets if it binds less tightly than `binding`."""
        head, operands = formula.head, formula.operands
        if not operands:
            leaf = self._leaf(head)
            return f"({leaf})" if binding > 1 and head.startswith("MeasureOfArc") and not self.latex else leaf
        own = _BINDING.get(head, _BINDING["function"])
        if head == "°":
            printed = self._printed(operands[0], 3 if self.latex and operands[0].head == "/" else 4) + "°"
        elif head == "sqrt":
            printed = rf"\sqrt{{{self._printed(operands[0])}}}" if self.latex else "√" + self._printed(operands[0], 4)
        elif head == "negate":
            printed = "−" + self._printed(operands[0], 2)
        elif head == "**":
            printed = self._printed(operands[0], 4) + self._exponent(operands[1])
        elif head == "/" and operands[0].head == "negate":
            return self._printed(
                Expression("negate", (Expression("/", (*operands[0].operands, operands[1])),)), binding
            )
        elif head == "+" and (subtracted := _opposite(operands[0])) and not unknowns(formula):
            return self._printed(Expression("-", (operands[1], subtracted)), binding)
        elif head == "/" and self.latex:
            printed, own = rf"\frac{{{self._printed(operands[0])}}}{{{self._printed(operands[1])}}}", 3
        elif head == "/":
            printed = f"{self._printed(operands[0], 2)}/{self._printed(operands[1], 3)}"
        elif head == "*":
            printed = self._product(*operands)
        elif head in _BINDING:
            sign = {"-": "−", "mod": self._text("mod")}.get(head, head)
            right = 2 if operands[1].head == "negate" and own else own + (head not in "=+")
            printed = f"{self._printed(operands[0], own)} {sign} {self._printed(operands[1], right)}"
        else:
            name = "arc" + head[1:] if head in ("asin", "acos", "atan") else head
            printed = "\\" * self.latex + f"{name} {self._printed(operands[0], 3)}".replace(" (", "(", 1)
        return f"({printed})" if own < binding else printed

    def _exponent(self, exponent: Expression) -> str:
        if self.latex:
            return f"^{{{self._printed(exponent)}}}"
        return {"2": "²", "3": "³"}.get(exponent.head) or "^" + self._printed(exponent, 4)

    def _product(self, left: Expression, right: Expression) -> str:
        if right.head == "/" and right.operands[0].head == "1" and not left.operands:
            return self._printed(Expression("/", (left, right.operands[1])))
        if left.head == "/" and not unknowns(left) and unknowns(right) and not self.latex:
            above, below = left.operands
            return self._printed(
                Expression("/", (right if above.head == "1" else Expression("*", (above, right)), below))
            )
        first = self._printed(left, 1 if left.head == "negate" else 2)
        second = self._printed(right, 3 if right.head == "/" else 2)
        is_coefficient = re.fullmatch(r"−?[\d.]*π?", first) and re.match(r"[A-Zπ√∠(α-ω]|\\sqrt|[a-z](?![a-z])", second)
        if is_coefficient and (unknowns(right) or second[0] != "("):
            return first + second
        return (
            f"{first}·{second}"
            if unknowns(left) and unknowns(right) and not second[0].isdigit()
            else f"{first} × {second}"
        )


def measure_term(leaf: str) -> Term:
    [term] = parse_statement(f"Value({leaf})").args
    assert isinstance(term, Term)
    return term


def matched(pair: Term) -> tuple[str, str]:
    """Two similar or congruent polygons with their corners in matching order, even if they are mirror images."""
    first, second = pair.runs
    return first, second[0] + second[:0:-1] if "Mirror" in pair.name else second


def _opposite(formula: Expression) -> Expression | None:
    """3√2 for −3√2. None for what does not start with a minus sign."""
    if formula.head in ("*", "/") and (first := _opposite(formula.operands[0])):
        return Expression(formula.head, (first, formula.operands[1]))
    return formula.operands[0] if formula.head == "negate" else None


def _polygon(corners: str) -> str:
    return "△" + corners if len(corners) == 3 else corners


def _in_latex(text: str) -> str:
    spaced = re.sub(r" ?([∥⊥≅∼]) ?", r" \1 ", text)
    return spaced.translate(str.maketrans(_LATEX))
