"""Sorting a page's writing and strokes into prose, figures, and what is neither."""

from dataclasses import dataclass

import numpy as np

from fgeo_parser.page import boxes, cues
from fgeo_parser.page.drawings import LABEL_REACH, Drawing, find_drawings
from fgeo_parser.page.glyphs import Piece
from fgeo_parser.page.ink import Marks

# All lengths are in capitals of the page's text.
_LEAST_DRAWING = 2.5
_HUGGING = 1.0  # a label lies this near its drawing
_PAGE_RULE = 0.8  # of the page's width
_STATEMENT_CLEARANCE = 2.5  # an equation that is nearer to a drawing is one of its labels
_GRAIN = 0.3  # of a photo, and what is left of rubbed-out pen
LINE_GAP = 1.7  # the most paper between two lines of a paragraph
LEGIBLE = 0.6  # the mean chance of a piece's characters, below which it is a smudge


@dataclass(frozen=True)
class Layout:
    prose: list[Piece]
    captions: list[Piece]  # those that name a problem
    labels: list[Piece]
    drawings: list[Drawing]
    has_furniture: bool


def lay_out(pieces: list[Piece], marks: Marks, size: float, is_flat: bool) -> Layout:
    written = marks.among(index for piece in pieces for index in piece.marks)
    large = marks.is_ink & ~written & (marks.extent > _LEAST_DRAWING * size)
    bands = [index for index in np.flatnonzero(large) if _is_band(marks, index)]
    unwanted = np.any([marks.within(marks.box(band)) for band in bands] or [marks.among([])], axis=0)
    pieces = [piece for piece in pieces if not unwanted[list(piece.marks)].all()]

    captions = [piece for piece in pieces if cues.CAPTION_NUMBER.match(piece.text)]
    captions = [piece for piece in captions if not cues.NUMBER.fullmatch(piece.text) or _is_under(piece, marks, large)]
    furniture = [piece for piece in pieces if piece in captions or cues.FURNITURE.fullmatch(piece.text)]
    furniture += [piece for piece in pieces if _is_dotted_line(piece, marks, large, size)]
    pieces = [piece for piece in pieces if piece not in furniture]
    sentences = [piece for piece in pieces if cues.is_wordy(piece.text) and piece.chance > LEGIBLE]
    long = [piece for piece in sentences if cues.word_count(piece.text) > 4 or cues.ASKS.search(piece.text)]
    for index in np.flatnonzero(large):
        unwanted[index] |= _is_frame(marks, index, long, furniture, size)
        # In a photo a border is neither level nor whole.
        unwanted[index] |= not is_flat and any(boxes.encloses(marks.box(index), piece.box) for piece in long)
    rules = large & (np.minimum(marks.width, marks.height) < np.maximum(0.6 * size, 0.04 * marks.extent))
    for index in np.flatnonzero(rules & (marks.width > _PAGE_RULE * marks.labels.shape[1])):
        # The sides of a faint border come apart from its top and bottom.
        ends = (np.abs(marks.x - marks.left[index]) < size) | (np.abs(marks.x - marks.right[index]) < size)
        unwanted |= rules & ends & (marks.height > marks.width) & bool(sentences)
    strokes = large & ~rules & ~unwanted

    prose = _prose(pieces, sentences, marks, strokes, is_flat)
    unwanted |= marks.among(index for piece in prose + furniture for index in piece.marks)
    for piece in prose + furniture:  # specks, bars and underlines go with their line
        unwanted |= marks.within(boxes.grown(piece.box, 0.3 * size))
        unwanted |= marks.within(boxes.grown(piece.box, 0.7 * size)) & (marks.width > 2 * marks.height)
    labels = [piece for piece in pieces if piece not in prose]
    free = marks.is_ink & ~unwanted & (is_flat | (marks.extent > _GRAIN * size))
    drawings = find_drawings(marks, free, strokes, rules, size, is_flat)
    return Layout(prose, captions, labels, drawings, bool(furniture))


def _is_under(piece: Piece, marks: Marks, large: np.ndarray) -> bool:
    x, gap = boxes.middle(piece.box)[0], piece.box[1] - marks.bottom
    return bool((large & (np.abs(marks.x - x) < marks.width / 4) & (gap > 0) & (gap < 4 * piece.size)).any())


def _is_dotted_line(piece: Piece, marks: Marks, large: np.ndarray, size: float) -> bool:
    is_dotted = len(piece.marks) > 8 and np.percentile(marks.extent[list(piece.marks)], 90) < 0.3 * size
    return bool(is_dotted and not marks.mask(large, boxes.grown(piece.box, 0.5 * size)).any())


def _is_band(marks: Marks, index: int) -> bool:
    """A solid bar along a screenshot's edge, such as a browser's or a site's."""
    height, width = marks.labels.shape
    is_long = marks.width[index] > 0.9 * width and marks.height[index] < 0.3 * width
    is_tall = marks.height[index] > 0.8 * height and marks.width[index] < 0.3 * width
    at_side = marks.left[index] < 2 or marks.right[index] > width - 2
    return (is_long or (is_tall and at_side)) and marks.area[index] > 0.6 * marks.width[index] * marks.height[index]


def _is_frame(marks: Marks, index: int, sentences: list[Piece], furniture: list[Piece], size: float) -> bool:
    """A border round text, a table or a button: its ink runs along its box, or level and upright within it."""
    box = marks.box(index)
    held = sentences + (furniture if boxes.height(box) < 6 * size else [])
    if not any(boxes.holds(box, boxes.middle(piece.box)) for piece in held):
        return False
    shape = marks.shape(index)
    rim = max(round(0.06 * min(shape.shape)), 3)
    inner = shape[rim:-rim, rim:-rim]
    ruled = (inner.mean(1) > 0.4)[:, None] | (inner.mean(0) > 0.4) if inner.size else False
    return (inner & ~ruled).sum() < 0.4 * marks.area[index]


def _prose(pieces: list[Piece], sentences: list[Piece], marks: Marks, strokes: np.ndarray, is_flat: bool) -> list[Piece]:
    """The sentences, the problems' numbers, and the short pieces that carry on from them."""

    def is_near_drawing(piece: Piece, reach: float) -> bool:
        return bool(marks.mask(strokes, boxes.grown(piece.box, reach * piece.size)).any())

    def is_inside(piece: Piece) -> bool:
        x, y = (round(at) for at in boxes.middle(piece.box))
        row, column = strokes[marks.labels[y]], strokes[marks.labels[:, x]]
        sides = zip(
            (row[:x], row[x:], column[:y], column[y:]),
            (marks.labels[y, :x], marks.labels[y, x:], marks.labels[:y, x], marks.labels[y:, x]),
            strict=True,
        )
        return bool(set.intersection(*(set(labels[hit].tolist()) for hit, labels in sides)))

    prose = [piece for piece in sentences if not is_inside(piece) or cues.ASKS.search(piece.text)]
    rest = [piece for piece in pieces if piece not in prose and piece.chance > LEGIBLE and not is_inside(piece)]
    hugging = [piece for piece in rest if is_near_drawing(piece, _HUGGING)]

    def is_unsure(piece: Piece) -> bool:
        """A number and a dot may be a label with a speck, or a pupil's sum."""
        is_beside = any(boxes.gap_down(piece.box, other.box) < 0 for other in sentences)
        return piece in hugging or not (is_flat or is_beside)

    prose += [p for p in rest if cues.NUMBER.fullmatch(p.text) and not (p.text.endswith(".") and is_unsure(p))]
    if not sentences and len(prose) < 2:
        return []
    for piece in rest:
        starts = cues.CHOICE.match(piece.text) or cues.PART.match(piece.text) or cues.NUMBER.match(piece.text)
        is_statement = _is_statement(piece.text) and not is_near_drawing(piece, _STATEMENT_CLEARANCE)
        if piece not in prose and piece not in hugging and (starts or is_statement):
            prose.append(piece)
    waiting = list(prose)
    while waiting:
        known = waiting.pop()
        for piece in rest:
            if piece not in prose and _carries_on(piece, known, piece in hugging, is_near_drawing):
                prose.append(piece)
                waiting.append(piece)
    return prose


def _is_statement(text: str) -> bool:
    return "=" in text.strip("=") or bool(cues.WORKING.search(text))


def _carries_on(piece: Piece, known: Piece, is_hugging: bool, is_near_drawing) -> bool:  # type: ignore[no-untyped-def]
    size = known.size
    looks_like_prose = (
        bool(len(piece.text) > 2 and cues.ENDS_SENTENCE.search(piece.text)) or cues.word_count(piece.text) >= 2
    )
    if abs(boxes.middle(piece.box)[1] - boxes.middle(known.box)[1]) < 0.6 * size:
        gap = boxes.gap_across(piece.box, known.box)
        if piece.box[0] < known.box[0] and not cues.BARE_NUMBER.fullmatch(piece.text) and not looks_like_prose:
            return gap < 2.5 * size and not is_near_drawing(piece, LABEL_REACH)
        return gap < 5 * size and (looks_like_prose or not is_near_drawing(piece, max(gap / size, 2)))
    if len(known.text) < 5 or boxes.gap_down(piece.box, known.box) > LINE_GAP * size:
        return False
    indent = (piece.box[0] - known.box[0]) / size
    if piece.box[1] < known.box[1]:
        return abs(indent) < 0.5 and not is_near_drawing(piece, 2)
    is_awaited = not cues.ENDS_SENTENCE.search(known.text)
    if looks_like_prose or not is_near_drawing(piece, LABEL_REACH):
        return -3.5 < indent < 3.5
    return is_awaited and -3.5 < indent < (3 if cues.NUMBER.match(known.text) else 0.5) and not is_hugging
