"""Statements that a printed text makes in symbols. The gold often restates or omits them, so they are read directly."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fgeo_parser.text.loose import Loose
from fgeo_parser.text.slots import Slot, Token

# Patterns run over a text's shape, which has one character for each token.
_SHAPES = {
    "sin": "f", "cos": "f", "tan": "f", "radius": "r", "径": "r", "diameter": "r", "chord": "c", "弦": "c",
    "line": "c", "线": "c",
}  # fmt: skip
_MEASURE = r"(?:L|∠[PTN]|f∠?[PTN])"
_FACTOR = rf"(?:#\*?)?{_MEASURE}|#°?|\({_MEASURE}/{_MEASURE}\)"
_SIDE = rf"(?:{_FACTOR})(?:[-+*/:](?:{_FACTOR}))*"
_CHAIN = re.compile(rf"(?<![-+*/:^⌒f=#∠L)])(?:{_SIDE})(?:=(?:{_SIDE}))+(?![-+*/:^(L∠⌒#°])")
_RELATION = re.compile(r"(?<![⌒])(?=([LM])[⊥∥][rc]?([LM]))")
_OPERATORS = (("+", "Add"), ("-", "Sub"), (":", "Div"), ("/", "Div"), ("*", "Mul"))


def shape(tokens: Sequence[Token]) -> str:
    def character(token: Token) -> str:
        if isinstance(token, Slot):
            return "#" if token.kind == "value" else token.mark or "L"
        return _SHAPES.get(token, token if (len(token) == 1 and not token.isascii()) or not token.isalnum() else "w")[0]

    return "".join(map(character, tokens))


def formulas(tokens: Sequence[Token]) -> Iterator[Loose]:
    text = shape(tokens)
    for match in _RELATION.finditer(text):
        name = "PerpendicularBetweenLine" if text[match.end(1)] == "⊥" else "ParallelBetweenLine"
        yield Loose(name, tuple(t for t in (tokens[match.start(1)], tokens[match.start(2)]) if isinstance(t, Slot)))
    for match in _CHAIN.finditer(text):
        parts = _split(tokens[match.start() : match.end()], "=")
        if any(part.count(":") > 1 for part in parts):
            continue
        sides = [quantity(part) for part in parts]
        ends_in_value = len(sides) > 2 and isinstance(sides[-1], Slot)
        pairs = [(side, sides[-1]) for side in sides[:-1]] if ends_in_value else pairwise(sides)
        yield from (Loose("Equal", pair) for pair in pairs)


def asked(question: Sequence[Token]) -> Loose | None:
    """The goal of a question that holds one formula and no word that could change its meaning."""
    text, words = shape(question), " ".join(token for token in question if isinstance(token, str))
    other_meaning = r"area|perimeter|radius|ratio|sum|differ|supplement|complement|sine|tangent|[积周径比和差补余弦切⌒]"
    match = re.fullmatch(rf"[^#LPTQGNM]*?({_SIDE})[^#LPTQGNM]*", text)
    if not match or re.search(other_meaning, words) or set(match[1]) <= set("#°"):
        return None
    return Loose("Value", (quantity(question[match.start(1) : match.end(1)]),))


def quantity(tokens: Sequence[Token]) -> Loose | Slot:
    tokens = [token for token in tokens if token != "°"]
    for symbol, name in _OPERATORS:
        parts = _split(tokens, symbol)
        if len(parts) > 1:
            if name in ("Sub", "Div"):
                parts = [list(tokens[: -len(parts[-1]) - 1]), parts[-1]]
            return Loose(name, tuple(map(quantity, parts)))
    first, *rest = tokens
    if first == "(":
        return quantity(rest[:-1])
    if isinstance(first, str):
        assert isinstance(rest[-1], Slot)
        angle = Loose("MeasureOfAngle", (rest[-1],))
        return angle if first == "∠" else Loose(first.title(), (angle,))
    if first.kind != "value":
        return Loose("LengthOfLine", (first,))
    return Loose("Mul", (first, quantity(rest))) if rest else first


def _split(tokens: Sequence[Token], symbol: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token == "(") - (token == ")")
        if token == symbol and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts
