"""Slots stand for a text's names (@0) and values (#0), so that a model points at them and never spells one out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import CDLError
from fgeo_parser.runtime.slots import NAME_SLOTS, VALUE_SLOTS

POINT = re.compile(r"[A-Z](?:'+|_\d)?")

_LINE_LABEL = r"(?<![A-Za-z\d])[a-z](?:_?\d)?(?![A-Za-z])"
_TOKEN = re.compile(
    rf"(?P<points>(?:{POINT.pattern})+)"
    r"|(?P<angle>(?<=∠)(?:\d{1,2}(?![\d°])|[a-zα-ω](?![a-z])))"
    rf"|(?P<line>{_LINE_LABEL}(?=[∥⊥])|(?:(?<=[∥⊥线])|(?<=line )|(?<=lines )){_LINE_LABEL})"
    # A lone "a" before a word is the article, and a letter after an apostrophe ends a word.
    r"|(?P<word>[a-z]{2,}(?:'[a-z]+)?|a(?= (?!is\b|and\b|if\b|in\b|equals)[a-z]{2}| [\d▱△⊙])|'s\b)"
    r"|(?P<math>\d+(?:\.\d+)?|(?<![^=( ])\.\d+|[a-zα-ω√])"
    r"|(?P<other>\S)"
)
_OPERATORS = frozenset("+-*/^()°")
_MAX_VALUE_TOKENS = 40
# The letter that tells the model what kind of thing a slot holds. Two points, the commonest name, have none.
_MARKS = {1: "P", 2: "", 3: "T", 4: "Q", "angle": "N", "line": "M"}


@dataclass(frozen=True, eq=False)
class Slot:
    """One mention. `content` is a run of points, the label of an angle or line, or an expression."""

    kind: Literal["points", "angle", "line", "value"]
    content: str

    @property
    def mark(self) -> str:
        if self.kind == "value":
            return "V" if self.content.isalpha() and self.content != "pi" else ""
        return _MARKS.get(len(POINT.findall(self.content)) if self.kind == "points" else self.kind, "G")


Token = Slot | str


def tokenise(normalised: str) -> list[Token]:
    """Words, symbols and slots."""
    matches = list(_TOKEN.finditer(normalised))
    tokens: list[Token] = []
    index = 0
    while index < len(matches):
        kind, text = matches[index].lastgroup, matches[index][0]
        value, length = _value_at(matches, index)
        if length:
            degrees = any(match[0] == "°" for match in matches[index : index + length])
            tokens += [Slot("value", value), *["°"] * degrees]
        elif kind in ("points", "angle", "line"):
            tokens.append(Slot(kind, text))  # type: ignore[arg-type]
        elif text not in "@#|":
            tokens.append(text)
        index += length or 1
    return tokens


def _value_at(matches: Sequence[re.Match[str]], start: int) -> tuple[str, int]:
    """The longest expression that starts here, and how many tokens it takes."""
    first = matches[start]
    negative = first[0] == "-" and start > 0 and matches[start - 1][0] == "="
    if first.lastgroup != "math" and first[0] != "(" and not negative:
        return "", 0
    run: list[str] = []
    for match in matches[start : start + _MAX_VALUE_TOKENS]:
        if match.lastgroup != "math" and match[0] not in _OPERATORS:
            if match.lastgroup == "points" or match[0] == "∠":
                run = _before_coefficient(run) if match.string[match.start() - 1] != " " else run
            elif match[0] == "=" and re.search(r"=\S+ [a-z]$", match.string[max(first.start() - 1, 0) : match.start()]):
                run = run[:-1]  # "AB=6 x=3" is two statements
            break
        if run and run[-1] == "°" and match[0] not in ("+", "-", ")"):
            break
        run.append(match[0])
    for length in range(len(run), 0, -1):
        if run[:length].count("(") != run[:length].count(")"):
            continue
        try:
            return str(parse_expression(" ".join(run[:length]).replace("°", "").replace("√", "sqrt"))), length
        except CDLError:
            continue
    return "", 0


def _before_coefficient(run: list[str]) -> list[str]:
    """In "10-2CD", the 2 belongs to CD."""
    depth = 0
    for index in range(len(run) - 1, 0, -1):
        depth += (run[index] == ")") - (run[index] == "(")
        if depth == 0 and run[index] in ("+", "-"):
            return run[:index]
    return run


def number(tokens: Sequence[Token], offset: int = 0) -> dict[Slot, str]:
    """Each slot's token, counting from `offset` and wrapping round."""
    slots = [token for token in tokens if isinstance(token, Slot)]
    names = (slot for slot in slots if slot.kind != "value")
    values = (slot for slot in slots if slot.kind == "value")
    return {slot: f"@{(index + offset) % NAME_SLOTS}" for index, slot in enumerate(names)} | {
        slot: f"#{(index + offset) % VALUE_SLOTS}" for index, slot in enumerate(values)
    }


def source(tokens: Sequence[Token], numbers: dict[Slot, str]) -> str:
    """What the model reads."""
    text = " ".join(token if isinstance(token, str) else f"{numbers[token]} {token.mark}".strip() for token in tokens)
    return re.sub(r"(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])", "", text)


def spelled_out(tokens: Sequence[Token]) -> str:
    """For patterns to run over: no spaces, and each slot as its mark and position. "L3;" is a line, "#5;" a value."""
    return "".join(
        token if isinstance(token, str) else f"{'#' if token.kind == 'value' else token.mark or 'L'}{index};"
        for index, token in enumerate(tokens)
    )
