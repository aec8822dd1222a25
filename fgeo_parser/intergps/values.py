"""Values as logic forms write them, in LaTeX with implicit products, and as CDL does."""

import re
import unicodedata

from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.notation import plain, read_value

_FRACTION = re.compile(r"\\frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
_GROUP = re.compile(r"(?<!\\frac)(?<!\})\{([^{}]*)\}")


def to_latex(value: Expression) -> str:
    """Inter-GPS takes round brackets for a call, so braces do the grouping."""
    match value.head, value.operands:
        case name, ():
            return symbol(name)
        case "+", (left, right):
            return f"{to_latex(left)}+{_grouped(right, 'negate')}"
        case "-", (left, right):
            return f"{to_latex(left)}-{_grouped(right, '+', '-', 'negate')}"
        case "*", (left, right):
            first, second = (_grouped(left, "+", "-"), _grouped(right, "+", "-", "negate"))
            if re.match(r"\d|\\frac", second):  # side by side, they would read as one number
                return f"{first}*{second}"
            return first + " " * bool(re.search(r"\\[a-z]+$", first) and second[0].isalpha()) + second
        case "/", (left, right):
            return rf"\frac{{{to_latex(left)}}}{{{to_latex(right)}}}"
        case "**", (base, power):
            return f"{_grouped(base, '+', '-', '*', '/', '**', 'negate')}^{{{to_latex(power)}}}"
        case "negate", (operand,):
            return f"-{_grouped(operand, '+', '-', 'negate')}"
    return rf"\{value.head}{{{to_latex(value.operands[0])}}}"


def symbol(name: str) -> str:
    """A number or a letter. An atom is ASCII, so Greek letters become commands."""
    if len(name) == 1 and "α" <= name <= "ω":
        return "\\" + unicodedata.name(name).split()[-1].lower().replace("lamda", "lambda")
    return r"\pi" if name == "pi" else name


def from_latex(text: str) -> str | None:
    """The CDL expression for a value, or None if it is no value."""
    while True:
        text, count = _FRACTION.subn(r"((\1)/(\2))", text)
        if not count:
            text, count = _GROUP.subn(r"(\1)", text)
        if not count:
            return read_value(plain(text))


def _grouped(value: Expression, *loose: str) -> str:
    return f"{{{to_latex(value)}}}" if value.operands and value.head in loose else to_latex(value)
