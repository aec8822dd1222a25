"""Sorting a page's writing and strokes into prose, figures, and what is neither."""

import re
from dataclasses import dataclass, replace

import numpy as np

from fgeo_parser.page import boxes, cues
from fgeo_parser.page.drawings import Drawing, find_drawings
from fgeo_parser.page.glyphs import Piece
from fgeo_parser.page.ink import Marks, chosen_in
from fgeo_parser.page.sentences import LEGIBLE, Strokes, prose_among

# All lengths are in capitals of the page's text.
_LEAST_DRAWING = 2.5
_PAGE_RULE = 0.8  # of the page's width
_TITLE_CLEARANCE = 2
_LEAST_POINTS = 3
_LEAST_BORDER = 7
_SURE_LABEL = 0.8  # the mean chance of its characters
_GRAIN = 0.3  # of a photo, and what is left of rubbed-out pen


@dataclass(frozen=True)
class Layout:
    prose: list[Piece]
    labels: list[Piece]
    drawings: list[Drawing]
    has_furniture: bool


def lay_out(pieces: list[Piece], marks: Marks, size: float, is_flat: bool) -> Layout:
    written = marks.among(index for piece in pieces for index in piece.marks)
    large = marks.is_ink & ~written & (marks.extent > _LEAST_DRAWING * size)
    bands = [index for index in chosen_in(large) if _is_band(marks, index)]
    unwanted = np.any([marks.within(marks.box(band)) for band in bands] or [marks.among([])], axis=0)
    pieces = [piece for piece in pieces if not unwanted[list(piece.marks)].all()]

    captions = [piece for piece in pieces if cues.CAPTION_NUMBER.match(piece.text)]
    captions = [piece for piece in captions if not cues.NUMBER.fullmatch(piece.text) or _is_under(piece, marks, large)]
    furniture = [piece for piece in pieces if piece in captions or cues.FURNITURE.fullmatch(piece.text)]
    furniture += [piece for piece in pieces if _is_dotted_line(piece, marks, large, size)]
    pieces = [piece for piece in pieces if piece not in furniture]
    sentences = [piece for piece in pieces if cues.is_wordy(piece.text) and piece.chance > LEGIBLE]
    long = [piece for piece in sentences if cues.word_count(piece.text) > 4 or cues.ASKS.search(piece.text)]
    buttons = furniture + [piece for piece in pieces if cues.CHOICE.match(piece.text)]
    for index in chosen_in(large):
        unwanted[index] |= _is_frame(marks, index, long, buttons, size)
        # In a photo a border is neither level nor whole.
        unwanted[index] |= not is_flat and any(boxes.encloses(marks.box(index), piece.box) for piece in long)
    rules = large & (np.minimum(marks.width, marks.height) < np.maximum(0.6 * size, 0.04 * marks.extent))
    for index in chosen_in(rules & (marks.width > _PAGE_RULE * marks.labels.shape[1])):
        # The sides of a faint border come apart from its top and bottom.
        ends = (np.abs(marks.x - marks.left[index]) < size) | (np.abs(marks.x - marks.right[index]) < size)
        unwanted |= rules & ends & (marks.height > marks.width) & bool(sentences)
    letters = [piece for piece in pieces if len(piece.text) == 1 and piece.text.isupper()]
    for index in chosen_in(rules):  # a line with points on it is a figure
        rules[index] = sum(boxes.distance(marks.box(index), piece.box) < size for piece in letters) < _LEAST_POINTS
    if is_flat and sentences:
        others = [piece for piece in pieces if piece not in sentences and not cues.NUMBER.match(piece.text)]
        kept = large & ~unwanted
        unwanted |= marks.among(i for i in chosen_in(kept) if _is_stray_rule(marks, i, kept, others, size))
    strokes = large & ~rules & ~unwanted

    drawn = Strokes(marks, strokes)
    prose = prose_among(pieces, sentences, drawn, is_flat)
    unwanted |= marks.among(index for piece in prose + furniture for index in piece.marks)
    for piece in prose + furniture:  # specks, bars and underlines go with their line
        unwanted |= marks.within(boxes.grown(piece.box, 0.3 * size))
        unwanted |= marks.within(boxes.grown(piece.box, 0.7 * size)) & (marks.width > 2 * marks.height)
        if cues.ASKS.search(piece.text):
            unwanted |= _brackets_under(piece, marks, size)
    labels = [piece for piece in pieces if piece not in prose]
    titles = [p for p in labels if cues.word_count(p.text) >= 2 and not drawn.are_near(p, _TITLE_CLEARANCE)]
    unwanted |= marks.among(index for piece in titles for index in piece.marks) & bool(prose)
    free = marks.is_ink & ~unwanted & (is_flat | (marks.extent > _GRAIN * size))
    drawings = find_drawings(marks, free, strokes, rules, size, is_flat)
    captions += [piece for piece in furniture if cues.FIGURE_NAME.search(piece.text) or cues.SPARE in piece.text]
    for at, drawing in enumerate(drawings):
        under = [piece for piece in captions if drawing.is_over(piece.box, size)]
        # In a photo, the things on the desk have small marks too.
        has_labels = drawing.has_labels and (is_flat or any(_is_label_of(piece, drawing) for piece in labels))
        drawings[at] = replace(drawing, has_labels=has_labels, caption=" ".join(piece.text for piece in under))
    return Layout(prose, labels, drawings, bool(furniture))


def _is_label_of(piece: Piece, drawing: Drawing) -> bool:
    is_legible = piece.chance > _SURE_LABEL and re.search("[A-Z0-9]", piece.text)
    return bool(is_legible) and boxes.holds(drawing.box, boxes.middle(piece.box))


def _is_under(piece: Piece, marks: Marks, large: np.ndarray) -> bool:
    x, gap = boxes.middle(piece.box)[0], piece.box[1] - marks.bottom
    return bool((large & (np.abs(marks.x - x) < marks.width / 4) & (gap > 0) & (gap < 4 * piece.size)).any())


def _brackets_under(piece: Piece, marks: Marks, size: float) -> np.ndarray:
    """A question's empty brackets, alone on its last line. They are seldom read, and would pass for a label."""
    left, _, _, bottom = piece.box
    near = marks.within((left - size, bottom, left + 4 * size, bottom + 3 * size))
    brackets = near & (marks.height > size) & (marks.height > 3 * marks.width)
    return brackets if brackets.sum() == 2 else marks.among([])


def _is_stray_rule(marks: Marks, index: int, large: np.ndarray, labels: list[Piece], size: float) -> bool:
    """A side of a border, with at most a corner, or a line to write on. It has no label, and meets no other line."""
    box, shape = marks.box(index), marks.shape(index)
    along = shape.mean(int(marks.width[index] > marks.height[index]))
    is_straight = min(shape.shape) < 2 * size and along[along > 0.8].sum() > 0.7 * along.sum()
    if not is_straight or marks.extent[index] < _LEAST_BORDER * size:
        return False
    others = large & ~marks.among([index])
    gaps = {label: gap for label in labels if (gap := boxes.distance(box, label.box)) < 1.5 * size}
    has_label = any(not marks.mask(others, boxes.grown(label.box, gap + size / 2)).any() for label, gap in gaps.items())
    return not has_label and not marks.mask(others, boxes.grown(box, 0.25 * size)).any()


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


def _is_frame(marks: Marks, index: int, sentences: list[Piece], buttons: list[Piece], size: float) -> bool:
    """A border round text, a table or a button: its ink runs along its box, or level and upright within it."""
    box = marks.box(index)
    held = sentences + (buttons if boxes.height(box) < 6 * size else [])
    if not any(boxes.holds(box, boxes.middle(piece.box)) for piece in held):
        return False
    shape = marks.shape(index)
    rim = max(round(0.06 * min(shape.shape)), 3)
    inner = shape[rim:-rim, rim:-rim]
    ruled = (inner.mean(1) > 0.4)[:, None] | (inner.mean(0) > 0.4) if inner.size else False
    return (inner & ~ruled).sum() < 0.4 * marks.area[index]
