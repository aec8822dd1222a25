"""Values as logic forms write them, in LaTeX with implicit products, and as CDL does."""

import re
import unicodedata

from fgeo_parser.cdl.syntax import FUNCTIONS
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.cdl.values import plain, read_formula

_SYMBOLS = {
    letter: "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in map(chr, range(ord("α"), ord("ω") + 1))
} | {name: f"\\{name}" for name in ("pi", *FUNCTIONS)}
_COMMANDS = {command: name for name, command in _SYMBOLS.items()} | {r"\cdot": "*", r"\times": "*"}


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
            if second.startswith("-"):
                second = f"{{{second}}}"
            if re.match(r"\d|\\frac", second):  # side by side, they would read as one number
                return f"{first}*{second}"
            joins_command = re.search(r"\\[a-z]+$", first) and second[0].isalpha()
            return f"{first} {second}" if joins_command else first + second
        case "/", (left, right):
            return rf"\frac{{{to_latex(left)}}}{{{to_latex(right)}}}"
        case "**", (base, power):
            return f"{_grouped(base, '+', '-', '*', '/', '**', 'negate')}^{{{to_latex(power)}}}"
        case "negate", (operand,):
            return f"-{_grouped(operand, '+', '-', 'negate')}"
    return rf"\{value.head}{{{to_latex(value.operands[0])}}}"


def symbol(name: str) -> str:
    """A number or a letter. An atom is ASCII, so Greek letters become commands."""
    return _SYMBOLS.get(name, name)


def from_latex(text: str) -> str | None:
    """The CDL expression for a value, or None if it is no value."""
    return read_formula(plain(text.replace("{", "{(").replace("}", ")}")))  # here braces are brackets


def label_text(atom: str) -> str:
    """A label as a figure writes it."""
    return _COMMANDS.get(atom, atom)


def _grouped(value: Expression, *loose: str) -> str:
    return f"{{{to_latex(value)}}}" if value.operands and value.head in loose else to_latex(value)
