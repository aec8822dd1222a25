"""Joining a problem's pieces into its text, without headings, marks, or a pupil's working."""

import re
from dataclasses import dataclass

from fgeo_parser.cdl.notes import Box
from fgeo_parser.page import boxes, cues
from fgeo_parser.page.glyphs import Glyph, Piece, joined, mean_chance, substituted, sure, text_of
from fgeo_parser.page.sentences import LINE_GAP
from fgeo_parser.page.spelling import respelt

_PRINTED = 0.9  # the least mean chance of a line of print that follows the question
_LONGEST_NUMBER = 10  # in capitals. A short line may end to the left of what follows "Problem 10."
_LEADS_TO_BLANK = r"(?:[=为是于]|\bis|\bto) ?"


@dataclass(frozen=True)
class Row:
    pieces: list[Piece]
    is_choice: bool = False

    @property
    def glyphs(self) -> list[Glyph]:
        return joined(piece.glyphs for piece in self.pieces)

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @property
    def box(self) -> Box:
        return boxes.union(piece.box for piece in self.pieces)

    @property
    def size(self) -> float:
        return max(self.pieces, key=lambda piece: len(piece.glyphs)).size

    @property
    def starts_item(self) -> bool:
        return self.is_choice or bool(cues.PART.match(self.text))


@dataclass(frozen=True)
class Wording:
    glyphs: list[Glyph]
    working: list[Piece]  # what was left out as an answer or as a pupil's writing

    @property
    def text(self) -> str:
        return text_of(self.glyphs)


def word(pieces: list[Piece], is_flat: bool) -> Wording:
    black = " ".join(piece.text for piece in pieces if not piece.is_coloured)
    working = [p for p in pieces if p.is_coloured and cues.ASKS.search(black) and not cues.CHOICE.match(p.text)]
    kept: list[Row] = []
    for paragraph in _paragraphs(_rows([piece for piece in pieces if piece not in working])):
        if _is_heading(paragraph[0], paragraph[1:]):
            paragraph = paragraph[1:]
        if not _says_something(paragraph):
            continue
        for row in paragraph:
            is_working = cues.WORKING.search(row.text) or (_has_asked(kept) and not _may_follow(row, kept, is_flat))
            if is_working and kept:
                working += row.pieces
            elif not is_working:
                kept.append(row)
    glyphs: list[Glyph] = []
    for row in kept:
        own = substituted(row.glyphs, cues.ASIDE, "")
        glyphs = joined([glyphs, own], "\n" if row.starts_item else " ")
    glyphs = substituted(substituted(glyphs, cues.MARKS, ""), r"(?<=[a-z])- (?=[a-z]{2})", "")
    blanked = _blanked(glyphs)
    return Wording(respelt(blanked), working)


def _rows(pieces: list[Piece]) -> list[Row]:
    rows: list[Row] = []
    for piece in sorted(pieces, key=lambda piece: piece.box[0]):
        level = (row for row in rows if abs(row.pieces[-1].glyphs[-1].y - piece.glyphs[0].y) < 0.7 * row.size)
        if row := next(level, None):
            row.pieces.append(piece)
        else:
            rows.append(Row([piece]))
    return _with_choices(sorted(rows, key=lambda row: boxes.middle(row.pieces[0].box)[1]))


def _with_choices(rows: list[Row]) -> list[Row]:
    """A line may also begin with the point that ends a sentence, as in "E. Find AB". A choice has its fellows."""
    lettered = [row for row in rows if cues.CHOICE.match(row.text)]
    letters = re.findall(r"(?<![A-Z∠△])([A-E])[.)、:]", " ".join(row.text for row in lettered))
    pair = re.search("AB|AC(?=[BD])|CD" if lettered == rows else "AB|AC(?=B)", "".join(letters))
    first = next((at for at, row in enumerate(lettered) if pair and row.text.lstrip("(")[0] == pair[0][0]), len(rows))
    return [Row(row.pieces, row in lettered[first:]) for row in rows]


def _paragraphs(rows: list[Row]) -> list[list[Row]]:
    paragraphs: list[list[Row]] = []
    for row in rows:
        if paragraphs and _follows(row, paragraphs[-1][-1]):
            paragraphs[-1].append(row)
        else:
            paragraphs.append([row])
    return paragraphs


def _follows(row: Row, last: Row) -> bool:
    # A last word may have no tall letter.
    slack = 0 if cues.ENDS_SENTENCE.search(last.text) or len(row.text) > 12 else 0.6
    is_under = row.box[0] < last.box[2] and row.box[2] > last.box[0] - _LONGEST_NUMBER * last.size
    return is_under and boxes.gap_down(last.box, row.box) < (LINE_GAP + slack) * last.size


def _is_heading(row: Row, rest: list[Row]) -> bool:
    if not rest or re.search(r"[=,∠△⊙]|[A-Z]{2}", row.text) or not _is_phrase(row.text):
        return False
    return row.size > 1.2 * rest[0].size or boxes.width(row.box) < 0.6 * boxes.width(rest[0].box)


def _is_phrase(text: str) -> bool:
    return not (cues.ASKS.search(text) or cues.ENDS_SENTENCE.search(text))


def _says_something(paragraph: list[Row]) -> bool:
    """As a title, a menu or a button does not."""
    text = " ".join(row.text for row in paragraph)
    if paragraph[0].starts_item or cues.ASKS.search(text) or re.search("[=⊥∥≅≌∽]", text):
        return True
    if cues.ENDS_SENTENCE.search(text):
        return cues.word_count(text) >= 2
    return bool(cues.GEOMETRY.search(text)) and bool(cues.word_count(text) > 7 or re.search(r"[A-Z]{2}.* is ", text))


def _has_asked(rows: list[Row]) -> bool:
    """Whether a question has been put, and the last sentence has ended."""
    text = re.sub(cues.ASIDE, "", text_of(_blanked(joined(row.glyphs for row in rows)))).strip()
    if any(row.is_choice for row in rows[1:]):
        return True
    text = re.sub(r"(?<=[.?。]) ?\([^()]+\)$", "", text)  # a remark, such as the unit
    return bool(cues.ENDS_SENTENCE.search(text) and cues.ASKS.search(text))


def _may_follow(row: Row, before: list[Row], is_flat: bool) -> bool:
    """After the question come choices, parts, instructions, and givens in the same print. The rest is an answer."""
    is_printed = cues.word_count(row.text) >= 1.5 and mean_chance(row.glyphs) > _PRINTED
    if row.starts_item or (is_printed and (cues.ASKS.search(row.text) or cues.INSTRUCTS.search(row.text))):
        return True
    is_aligned = any(abs(row.box[0] - other.box[0]) < 0.4 * other.size for other in before)
    is_alike = abs(row.size / before[-1].size - 1) < 0.2 and mean_chance(row.glyphs) > _PRINTED
    return is_flat and is_aligned and is_alike and not _answers(row.text, " ".join(other.text for other in before))


def _answers(text: str, question: str) -> bool:
    """Whether it gives a value to what the last question names."""
    asked = re.split(r"(?<=[.。?]) ", question)[-1]
    subjects = re.findall(r"([A-Za-z]+) *=", text)
    return any(re.search(rf"(?i)(?<![a-z]){subject}(?![a-z])", asked) for subject in subjects)


def _blanked(glyphs: list[Glyph]) -> list[Glyph]:
    """What is written on the question's blank, or in its brackets, is an answer."""
    marked = "".join("\0" if glyph.is_underlined or glyph.is_coloured else glyph.char for glyph in glyphs)
    has_asked = re.search(r"(?i)求|find|calculate|work out|what|how|多少", marked)
    for match in reversed(list(re.finditer(rf"{_LEADS_TO_BLANK}\(? ?(\0[\0 ]*)(?=\W*\w{{0,4}}\W*(?:$|\n))", marked))):
        start, end = match.span(1)
        if not has_asked or any(glyph.is_underlined for glyph in glyphs[start:end]):
            glyphs = [*glyphs[:start], *sure("____", glyphs[start].box), *glyphs[end:]]
    if glyphs and not glyphs[0].is_coloured:  # an answer in pen after the last sentence
        tail = re.search(r"(?:[.?。]|__|\(\)) *(\0[\0 ]*)$", "".join("\0" if g.is_coloured else g.char for g in glyphs))
        glyphs = glyphs[: tail.start(1)] if tail else glyphs
    return substituted(glyphs, rf"{_LEADS_TO_BLANK}\((?P<it> *(?:[A-D]|____) *)\)", "") if glyphs else []
