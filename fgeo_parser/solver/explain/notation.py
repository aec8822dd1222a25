"""Formulas as a textbook prints them."""

import re
from collections.abc import Callable

from fgeo_parser.cdl.terms import Expression
from fgeo_parser.solver.explain.formulas import COMPARISONS, INVERSES, is_measure, unknowns
from fgeo_parser.solver.explain.typesetting import Typesetter

_BINDING = dict.fromkeys(COMPARISONS, 0) | {"+": 1, "-": 1, "negate": 1, "*": 2, "/": 2, "mod": 2}
_BINDING |= {"function": 3, "**": 3, "°": 3, "sqrt": 3, "abs": 4}
_FOLLOWS_COEFFICIENT = re.compile(r"[\ue000-\ue019Rπ√∠(α-ω]|\\sqrt|\\?(sin|cos|tan)|[a-z](?![a-z])|S")


class Notation:
    """`symbol` gives a measure's name inside a formula, and `say` a phrase."""

    def __init__(self, typesetter: Typesetter, symbol: Callable[[str], str], say: Callable[[str], str]) -> None:
        self._say = say
        self._set, self.latex, self._symbol = typesetter, typesetter.latex, symbol

    def maths(self, formula: Expression) -> str:
        return self._set.maths(self._printed(formula))

    def _printed(self, formula: Expression, binding: int = 0) -> str:
        """In brackets if it binds less tightly than `binding`."""
        head, operands = formula.head, formula.operands
        if not operands:
            leaf = self._symbol(head) if is_measure(head) else "π" if head == "pi" else head
            return f"({leaf})" if binding > 1 and head.startswith("MeasureOfArc") and not self.latex else leaf
        own = _BINDING.get(head, _BINDING["function"])
        if head == "°":
            printed = self._printed(operands[0], 3 if self.latex and operands[0].head == "/" else 4) + "°"
        elif head == "sqrt":
            printed = rf"\sqrt{{{self._printed(operands[0])}}}" if self.latex else "√" + self._printed(operands[0], 4)
        elif head == "abs":
            printed = f"|{self._printed(operands[0])}|"
        elif head == "negate":
            printed = "−" + self._printed(operands[0], 2)
        elif head == "**":
            printed = self._printed(operands[0], 4) + self._exponent(operands[1])
        elif head == "/" and operands[0].head == "negate":
            return self._printed(
                Expression("negate", (Expression("/", (*operands[0].operands, operands[1])),)), binding
            )
        elif (
            head == "+"
            and (subtracted := _opposite(operands[0]))
            and not unknowns(formula)
            and not _opposite(operands[1])
        ):
            return self._printed(Expression("-", (operands[1], subtracted)), binding)
        elif head == "/" and self.latex:
            printed, own = rf"\frac{{{self._printed(operands[0])}}}{{{self._printed(operands[1])}}}", 3
        elif head == "/":
            printed = (
                f"{self._printed(operands[0], 3 if operands[0].head == '/' else 2)}/{self._printed(operands[1], 3)}"
            )
        elif head == "*":
            printed = self._product(*operands)
        elif head in _BINDING:
            sign = {"-": "−", "mod": self._set.text("mod")}.get(head, head)
            right = 2 if own and _opposite(operands[1]) else own if head in (*COMPARISONS, "+") else own + 1
            printed = f"{self._printed(operands[0], own)} {sign} {self._printed(operands[1], right)}"
        else:
            printed = self._function(head, operands)
        return f"({printed})" if own < binding else printed

    def _function(self, head: str, operands: tuple[Expression, ...]) -> str:
        name = ("\\" if self.latex else "") + ("arc" + head[1:] if head in INVERSES else head)
        for kind, starts in (("angles", ("MeasureOfAngle(", "Angle(")), ("sides", ("LengthOfLine(",))):
            if head in ("max", "min") and len(operands) > 2 and all(each.head.startswith(starts) for each in operands):
                return self._set.text(self._say(f"{head} of {kind}"))
        if len(operands) > 1:
            return f"{name}({', '.join(map(self._printed, operands))})"
        argument = re.sub("^∠(?=[\ue000-\ue019]$)", "", self._printed(operands[0], 3))
        return name + argument if argument.startswith(("(", "∠")) else f"{name} {argument}"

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
        is_coefficient = re.fullmatch(r"−?[\d.]*π?", first) and _FOLLOWS_COEFFICIENT.match(second)
        if is_coefficient and (unknowns(right) or second[0] != "("):
            return f"{first} {second}" if re.match("sin|cos|tan", second) else first + second
        if (second == "π" and re.search(r" \d+$", first)) or (first[-1] == "π" and re.fullmatch("[a-z]²?", second)):
            return first + second
        if unknowns(left) and unknowns(right) and not second[0].isdigit():
            return (
                first + second
                if re.fullmatch(r"[\d.]*[a-z]", first) and re.match(r"\(|[a-z]\b", second)
                else f"{first}·{second}"
            )
        return f"{first} × {second}"


def _opposite(formula: Expression) -> Expression | None:
    """3√2 for −3√2. None for what does not start with a minus sign."""
    if formula.head in ("*", "/") and (first := _opposite(formula.operands[0])):
        return Expression(formula.head, (first, formula.operands[1]))
    return formula.operands[0] if formula.head == "negate" else None
