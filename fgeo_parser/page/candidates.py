"""Choosing among the characters that the line reader hesitated between, and saying which are still in doubt."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fgeo_parser.cdl.notes import Note
from fgeo_parser.page import boxes
from fgeo_parser.page.glyphs import Glyph, text_of

_PLAUSIBLE = 0.01  # the least chance of a rival that is tried
_MOST_TRIALS = 10
_SURE_DIGIT = 0.8  # the least chance of a digit that is not in doubt
_RIVAL_DIGIT = 0.08  # the most that another digit may have
_RIVAL_LETTER = 0.25
_POINT = re.compile(r"(?<![a-z])[A-Z](?![a-z])")


def _with_rival(glyphs: Sequence[Glyph], at: int, rival: str) -> tuple[Glyph, ...]:
    return (*glyphs[:at], *(Glyph(char, glyphs[at].box) for char in rival), *glyphs[at + 1 :])


def by_grammar(glyphs: Sequence[Glyph]) -> tuple[Glyph, ...]:
    """A rival is taken if it lets the grammar read a clause that it could not. No digit is changed or made so."""
    from fgeo_parser.text.grammar import parse_text

    best = tuple(glyphs)
    rivals = [
        (chance, glyph, rival)
        for glyph in best
        for rival, chance in glyph.rivals.items()
        if chance > _PLAUSIBLE and not re.search(r"\d", glyph.char + rival) and (glyph.char + rival).strip()
        if rival != glyph.char.lower() or glyph.char in "COPSUVWXZ"
    ]
    unread = parse_text(text_of(best)).unread if rivals else []
    trials = 0
    for _, glyph, rival in sorted(rivals, key=lambda each: -each[0]):
        at = next((at for at, each in enumerate(best) if each is glyph), -1)
        if trials < _MOST_TRIALS and any(clause.span[0] <= at <= clause.span[1] for clause in unread):
            trials += 1
            tried = _with_rival(best, at, rival)
            if len(left := parse_text(text_of(tried)).unread) < len(unread):
                best, unread = tried, left
    return best


def by_letters(glyphs: Sequence[Glyph], letters: set[str]) -> tuple[Glyph, ...]:
    """A point that is named once, and is not in the figure, yields to a rival that is."""
    best, text = tuple(glyphs), text_of(glyphs)
    named = _POINT.findall(text)
    for match in _POINT.finditer(text):
        at = match.start()
        rivals = [rival for rival, chance in best[at].rivals.items() if rival in letters and chance > _PLAUSIBLE]
        if match[0] in letters and not rivals:
            best = _with_rival(best, at, match[0])
        elif match[0] not in letters and named.count(match[0]) == 1 and len(rivals) == 1:
            best = _with_rival(best, at, rivals[0])
    return best


def doubts(glyphs: Sequence[Glyph]) -> Iterator[Note]:
    """One for each number or name with a character that may be another."""
    for match in re.finditer(r"\d+(?:\.\d+)?|(?<!m)[²³]|(?<![a-z])[A-Z]+(?![a-z])|=", text_of(glyphs)):
        own = glyphs[match.start() : match.end()]
        if any(map(_is_doubtful, own)):
            box = boxes.union(glyph.box for glyph in own)
            note = Note.of("page_doubtful_character", span=match.span(), read=match[0])
            yield replace(note, box=(round(box[0]), round(box[1]), round(box[2]), round(box[3])))


def _is_doubtful(glyph: Glyph) -> bool:
    if glyph.char.isdigit():
        rival = max((chance for char, chance in glyph.rivals.items() if char.isdecimal()), default=0)
        return rival > _RIVAL_DIGIT or glyph.chance + _harmless(glyph) < _SURE_DIGIT
    rivals = (chance for char, chance in glyph.rivals.items() if "A" <= char <= "Z" or (glyph.char == "." and not char))
    return not glyph.chance or max(rivals, default=0) > _RIVAL_LETTER


def _harmless(glyph: Glyph) -> float:
    """The chance of the rivals that are the same digit in another dress, or its look-alike among the letters."""
    alike = {"0": "Oo", "1": "lI|"}.get(glyph.char, "")
    digit = glyph.char
    return sum(
        chance for char, chance in glyph.rivals.items() if char and (char in alike or _value(char) == _value(digit))
    )


def _value(char: str) -> int | None:
    return unicodedata.digit(char, None) if len(char) == 1 else None
