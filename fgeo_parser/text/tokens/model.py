"""The smallest piece of a text that a grammar sees."""

from dataclasses import dataclass
from typing import Literal

from fgeo_parser.cdl.notes import Span

Kind = Literal["word", "number", "points", "letter", "sign", "blank", "unknown"]


@dataclass(frozen=True, slots=True)
class Token:
    """One token may be several things: "m" is a letter or a unit, and "三" is a number or part of a word."""

    kind: Kind
    text: str  # words in lower case, Chinese by the character, and each sign in its one spelling
    span: Span
    value: str | None = None  # as a number, in CDL
    unit: str | None = None  # as a unit, by its symbol
    points: tuple[str, ...] = ()  # as points, such as ("A'", "B1")
    spaced: bool = False  # whether white space comes before it
