"""Text that remembers where each character was printed, and what else it may have been."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from fgeo_parser.cdl.notes import Box
from fgeo_parser.page import boxes

UNREAD = "\ufffd"  # ink in a line that was read as no character


@dataclass(frozen=True)
class Glyph:
    char: str
    box: Box
    chance: float = 1.0
    rivals: Mapping[str, float] = field(default_factory=dict)  # "" stands for no character at all
    is_underlined: bool = False
    is_coloured: bool = False

    @property
    def x(self) -> float:
        return boxes.middle(self.box)[0]

    @property
    def y(self) -> float:
        return boxes.middle(self.box)[1]


@dataclass(frozen=True, eq=False)
class Piece:
    """A run of writing on one line, with no wide gap in it."""

    glyphs: tuple[Glyph, ...]
    marks: tuple[int, ...]
    box: Box
    size: float  # the height of its capitals

    @cached_property
    def text(self) -> str:
        return text_of(self.glyphs)

    @property
    def chance(self) -> float:
        return mean_chance(self.glyphs)

    @property
    def is_coloured(self) -> bool:
        return sum(glyph.is_coloured for glyph in self.glyphs) > 0.6 * len(self.text.replace(" ", ""))


def text_of(glyphs: Iterable[Glyph]) -> str:
    return "".join(glyph.char for glyph in glyphs)


def mean_chance(glyphs: Sequence[Glyph]) -> float:
    chances = [glyph.chance for glyph in glyphs if glyph.char.isalnum()]
    return sum(chances) / len(chances) if chances else 1.0


def sure(text: str, box: Box) -> list[Glyph]:
    return [Glyph(char, box) for char in text]


def joined(runs: Iterable[Sequence[Glyph]], between: str = " ") -> list[Glyph]:
    glyphs: list[Glyph] = []
    for run in runs:
        glyphs += [*sure(between, glyphs[-1].box), *run] if glyphs and run else run
    return glyphs


def substituted(glyphs: Sequence[Glyph], pattern: str, new: str | Callable[[str], str]) -> list[Glyph]:
    """As `re.sub`. If the pattern has a group named `it`, only that is replaced."""
    result = list(glyphs)
    if not result:
        return result
    for match in reversed(list(re.finditer(pattern, text_of(glyphs)))):
        start, end = match.span("it" if "it" in match.re.groupindex else 0)
        old = result[start:end] or [result[min(start, len(result) - 1)]]
        text = new if isinstance(new, str) else new(match.string[start:end])
        if len(text) == end - start:
            result[start:end] = [_respelt(glyph, char) for glyph, char in zip(old, text, strict=False)]
        else:
            result[start:end] = sure(text, boxes.union(glyph.box for glyph in old))
    return result


def _respelt(glyph: Glyph, char: str) -> Glyph:
    return glyph if glyph.char == char else replace(glyph, char=char, chance=1.0, rivals={})
