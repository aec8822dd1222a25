"""Telling a problem's prose from a figure's labels. All lengths are in capitals."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from fgeo_parser.page import boxes, cues
from fgeo_parser.page.drawings import LABEL_REACH
from fgeo_parser.page.glyphs import Piece
from fgeo_parser.page.ink import Marks

LINE_GAP = 1.7  # the most paper between two lines of a paragraph
LEGIBLE = 0.6  # the mean chance of a piece's characters, below which it is a smudge
_SURE_NUMBER = 0.8  # the same for a problem's number that stands alone
_HUGGING = 1.0  # a piece this near to a drawing is a label, unless its words say otherwise
_STATEMENT_CLEARANCE = 2.5  # so is an equation that is this near
_INDENT = 3.5
_LEAST_SERIES = 3
_WIDEST_SPACE = 5


@dataclass(frozen=True)
class Strokes:
    """The large marks that figures are drawn with."""

    marks: Marks
    chosen: np.ndarray

    def are_near(self, piece: Piece, reach: float) -> bool:
        return bool(self.marks.mask(self.chosen, boxes.grown(piece.box, reach * piece.size)).any())

    def surround(self, piece: Piece) -> bool:
        """Whether one of them lies to its left, to its right, above it and below it."""
        x, y = (round(at) for at in boxes.middle(piece.box))
        labels = self.marks.labels
        rays = (labels[y, :x], labels[y, x:], labels[:y, x], labels[y:, x])
        return bool(set.intersection(*(set(ray[self.chosen[ray]].tolist()) for ray in rays)))


def prose_among(pieces: list[Piece], sentences: list[Piece], strokes: Strokes, is_flat: bool) -> list[Piece]:
    """The sentences, the problems' numbers, choices and parts, and the short pieces that carry on from them."""
    prose = [piece for piece in sentences if not strokes.surround(piece) or cues.ASKS.search(piece.text)]
    rest = [piece for piece in pieces if piece not in prose and piece.chance > LEGIBLE and not strokes.surround(piece)]
    prose += [piece for piece in rest if _is_number(piece, sentences, strokes, is_flat)]
    if is_flat:
        prose += counted([piece for piece in rest if piece not in prose and not strokes.are_near(piece, _HUGGING)])
    if not sentences and len(prose) < 2:
        return []
    prose += [piece for piece in rest if piece not in prose and _stands_alone(piece, strokes)]
    waiting = list(prose)
    while waiting:
        known = waiting.pop()
        for piece in rest:
            if piece not in prose and (_runs_on(piece, known, strokes) or _is_next_line(piece, known, strokes)):
                prose.append(piece)
                waiting.append(piece)
    return prose


def counted(pieces: list[Piece]) -> list[Piece]:
    """Bare numbers that count up in even steps down a margin, with those that fill the steps in other columns."""
    numbers = {piece: int(piece.text) for piece in pieces if re.fullmatch(r"[1-9][0-9]?", piece.text)}
    for first in sorted(numbers, key=lambda piece: piece.box[0]):
        column = [piece for piece in numbers if boxes.gap_across(piece.box, first.box) < 0]
        column.sort(key=lambda piece: piece.box[1])
        steps = {numbers[b] - numbers[a] for a, b in pairwise(column)}
        is_spaced = all(boxes.gap_down(a.box, b.box) > LINE_GAP * a.size for a, b in pairwise(column))
        if len(column) >= _LEAST_SERIES and is_spaced and steps in ({1}, {1, 2}, {2}, {3}):
            return [
                piece
                for piece, number in numbers.items()
                if any(_is_level(piece, other) and 0 <= number - numbers[other] < min(steps) for other in column)
            ]
    return []


def _is_number(piece: Piece, sentences: list[Piece], strokes: Strokes, is_flat: bool) -> bool:
    if not cues.NUMBER.fullmatch(piece.text) or piece.chance < _SURE_NUMBER:
        return False
    # "3." and "Q1" may also be a label with a speck, or in a photo a pupil's sum.
    is_placed = is_flat or any(boxes.gap_down(piece.box, other.box) < 0 for other in sentences)
    if re.fullmatch(r"[Qq]\d+|\d+[.:、]", piece.text):
        return is_placed and not strokes.are_near(piece, _HUGGING)
    return True


def _stands_alone(piece: Piece, strokes: Strokes) -> bool:
    if cues.CHOICE.match(piece.text) or cues.PART.match(piece.text) or cues.NUMBER.match(piece.text):
        is_clear = cues.word_count(piece.text) >= 2 or not strokes.are_near(piece, _HUGGING)
        return is_clear and not cues.NUMBER.fullmatch(piece.text)
    is_statement = "=" in piece.text.strip("=") or cues.WORKING.search(piece.text)
    return bool(is_statement) and not strokes.are_near(piece, _STATEMENT_CLEARANCE)


def _reads_as_prose(piece: Piece) -> bool:
    return bool(len(piece.text) > 2 and cues.ENDS_SENTENCE.search(piece.text)) or cues.word_count(piece.text) >= 2


def _is_level(piece: Piece, known: Piece) -> bool:
    return abs(boxes.middle(piece.box)[1] - boxes.middle(known.box)[1]) < 0.6 * known.size


def _runs_on(piece: Piece, known: Piece, strokes: Strokes) -> bool:
    gap = boxes.gap_across(piece.box, known.box) / known.size
    if not _is_level(piece, known) or gap > _WIDEST_SPACE:
        return False
    if _reads_as_prose(piece):
        return True
    if piece.box[0] < known.box[0] and not cues.BARE_NUMBER.fullmatch(piece.text):
        return gap < _WIDEST_SPACE / 2 and not strokes.are_near(piece, LABEL_REACH)
    return not strokes.are_near(piece, max(gap, 2))


def _is_next_line(piece: Piece, known: Piece, strokes: Strokes) -> bool:
    """Or the line before."""
    indent = (piece.box[0] - known.box[0]) / known.size
    is_adjacent = boxes.gap_down(piece.box, known.box) < LINE_GAP * known.size and not _is_level(piece, known)
    if len(known.text) < 5 or not is_adjacent or abs(indent) > _INDENT:
        return False
    if piece.box[1] < known.box[1]:
        return abs(indent) < 0.5 and not strokes.are_near(piece, 2)
    if _reads_as_prose(piece) or not strokes.are_near(piece, LABEL_REACH):
        return True
    is_in_line = indent < 0.5 or cues.NUMBER.match(known.text)
    return bool(is_in_line) and not cues.ENDS_SENTENCE.search(known.text) and not strokes.are_near(piece, _HUGGING)
