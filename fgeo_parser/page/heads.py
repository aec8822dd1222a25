"""Finding the numbers that begin problems, and the letters that begin their parts."""

import re
from itertools import pairwise
from typing import NamedTuple

from fgeo_parser.cdl.notes import Box
from fgeo_parser.page import boxes, cues
from fgeo_parser.page.glyphs import Piece
from fgeo_parser.page.sentences import LINE_GAP, counted

_MOST_COLUMNS = 4


class Head(NamedTuple):
    name: str  # "3", "4.1" or "b"
    length: int  # how many characters of its piece it takes

    @property
    def rank(self) -> int:
        """One more for each next head."""
        chapter, _, number = self.name.rpartition(".")
        return 1000 * int(chapter or 0) + int(number) if number.isdigit() else ord(number)


def problem_heads(prose: list[Piece], size: float) -> dict[Piece, Head]:
    found = _matches(prose, cues.BARE_NUMBER) | _matches(prose, cues.NUMBER)
    in_series = counted(prose)

    def has_neighbour(piece: Piece, columns: int = 1) -> bool:
        return any(
            0 < abs(head.rank - found[piece].rank) <= columns and abs(other.box[0] - piece.box[0]) < size
            for other, head in found.items()
        )

    def is_head(piece: Piece) -> bool:
        level = [other for other in prose if other is not piece and boxes.gap_down(other.box, piece.box) < -size / 2]
        if piece.text.isdigit():
            leads = (0 < other.box[0] - piece.box[2] < 5 * size and cues.is_wordy(other.text) for other in level)
            return piece in in_series or any(leads)
        above = [other for other in prose if _runs_into(other, piece, size, other in found)]
        if has_neighbour(piece):
            return not any(other.text.endswith(("=", "+", "∠")) for other in above)
        runs_on = (0 < piece.box[0] - o.box[2] < 2.5 * size and not cues.ENDS_SENTENCE.search(o.text) for o in level)
        return not above and (has_neighbour(piece, _MOST_COLUMNS) or not any(runs_on))

    return {piece: head for piece, head in found.items() if is_head(piece)}


def part_heads(prose: list[Piece]) -> dict[Piece, Head]:
    """Numbers in brackets, or else letters, if they count up one by one."""
    for pattern in (cues.BRACKETED_NUMBER, cues.PART_LETTER):
        found = _matches(prose, pattern)
        if found and all(b - a == 1 for a, b in pairwise(sorted(head.rank for head in found.values()))):
            return found
    return {}


def anchor(piece: Piece, head: Head, prose: list[Piece], size: float) -> Box:
    """Where its problem begins. A number may stand level with the middle of its paragraph, as in a table."""
    end = max(glyph.x for glyph in piece.glyphs[: head.length] if glyph.char != " ")
    beside = [other for other in prose if -size / 2 < other.box[0] - end < 6 * size and other is not piece]
    paragraph = [piece]
    for known in paragraph:  # which grows
        paragraph += [p for p in beside if p not in paragraph and boxes.gap_down(p.box, known.box) < LINE_GAP * size]
    box = boxes.union(each.box for each in paragraph)
    others = (other for other in prose if other not in paragraph and abs(other.box[0] - piece.box[0]) < size)
    is_centred = abs(boxes.middle(box)[1] - boxes.middle(piece.box)[1]) < size / 2
    is_alone = not any(boxes.gap_down(other.box, box) < size for other in others)
    return (piece.box[0], box[1], *piece.box[2:]) if is_centred and is_alone else piece.box


def _matches(prose: list[Piece], pattern: re.Pattern[str]) -> dict[Piece, Head]:
    matches = {piece: match for piece in prose if (match := pattern.match(piece.text))}
    return {piece: Head(re.sub(r"^0(?=\d)", "", m[m.lastindex or 0]), m.end()) for piece, m in matches.items()}


def _runs_into(above: Piece, piece: Piece, size: float, is_numbered: bool) -> bool:
    """Whether the number only ends a sentence from the line above, as in "AB =" and then "5. Find x."."""
    is_next = above.box[1] < piece.box[1] and 0 < boxes.gap_down(above.box, piece.box) + size / 2 < LINE_GAP * size
    is_in_line = -size < piece.box[0] - above.box[0] < (4 if is_numbered else 1) * size
    is_full = above.box[2] > piece.box[2] - 3 * size and boxes.width(above.box) > 12 * size
    return is_next and is_in_line and is_full and bool(re.search(r"[a-z=+:,∠为是]$", above.text))
