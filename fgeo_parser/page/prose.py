"""Whether a picture may have prose in it. This is asked of every picture, so it is quick and runs no network."""

from dataclasses import dataclass

import cv2
import numpy as np

from fgeo_parser.page import boxes
from fgeo_parser.page.ink import INK_LEVEL, Marks, Paper, levels

_LONGEST_SIDE = 2000
_LEAST_HEIGHT = 5  # pixels, of a row that could be read
# Rows are measured in their own heights. A label, such as (2x + 15)°, is shorter than a sentence.
_SENTENCE = 7.5
_SHORT_QUESTION = 1.9  # such as 求x。 It counts only if it stands clear of the drawing, as labels do not
_SMEAR_SIDE = 1000
_SMEAR_LEVEL = 200
_SOFT_STEP = 70  # grey levels from one pixel to the next. Any sharp stroke has a steeper one
_CLEARANCE = 1.1


@dataclass(frozen=True)
class Prose:
    size: float  # the height of a capital, in the picture's pixels
    length: float  # of the longest row, in its own heights


@dataclass(frozen=True)
class _Row:
    length: float
    size: float
    count: int


def find_prose(pixels: np.ndarray, paper: Paper) -> Prose | None:
    """Prose is a row of small marks, level or upright. Dashes and hatching are told from it by their shapes."""
    shrink = -(-max(pixels.shape) // _LONGEST_SIDE)
    if min(pixels.shape[:2]) < _LEAST_HEIGHT * shrink:
        return None
    if shrink > 1:
        pixels = cv2.resize(pixels, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    marks = Marks(levels(paper.whitened(pixels)) < INK_LEVEL)
    thickness = np.minimum(marks.width, marks.height)
    letters = marks.is_ink & (thickness >= 4) & (thickness < max(pixels.shape) / 8) & (marks.extent < 8 * thickness)
    if letters.sum() < 2:
        return None
    size = float(np.percentile(thickness[letters], 70)) * 1.3
    small = marks.is_ink & (thickness < 2.5 * size) & (marks.extent < 12 * size) & (marks.area > 2)
    small &= letters | (marks.extent < 2.5 * size)
    is_photo = not paper.is_flat and paper.colour.min() < 240 and max(pixels.shape) > 600
    rows = [row for upright in (False, True) for row in _rows(marks, small, size, upright, is_photo)]
    if not rows:
        return None
    sizes = np.repeat([row.size for row in rows], [row.count for row in rows])
    return Prose(float(np.median(sizes)) * shrink, max(row.length for row in rows))


def has_smeared_lines(pixels: np.ndarray, paper: Paper) -> bool:
    """Whether there are bars with soft edges, as words become when their letters have run together."""
    shrink = max(max(pixels.shape) / _SMEAR_SIDE, 1)
    if min(pixels.shape[:2]) < _LEAST_HEIGHT * shrink:
        return False
    small = cv2.resize(pixels, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    grey = levels(paper.whitened(small))
    if np.abs(np.diff(grey.astype(np.int16), axis=0)).max() > _SOFT_STEP:
        return False
    marks = Marks(grey < _SMEAR_LEVEL)
    bars = marks.is_ink & (marks.height >= _LEAST_HEIGHT) & (marks.area > 0.45 * marks.width * marks.height)
    wide = bars & (marks.width > 1.5 * marks.height)
    return (marks.width[wide] / marks.height[wide]).sum() > _SENTENCE


def _rows(marks: Marks, small: np.ndarray, size: float, upright: bool, is_photo: bool) -> list[_Row]:
    reach = round(1.1 * size)
    joined = cv2.dilate(marks.mask(small), np.ones((reach, 1) if upright else (1, reach), np.uint8))
    across, along = (marks.width, marks.height) if upright else (marks.height, marks.width)
    rows = []
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        if (height <= width) if upright else (width <= height):
            continue
        box = (left, top, left + width, top + height)
        members = np.flatnonzero(small & marks.within(box))
        if len(members) < 3 or (tall := float(np.percentile(across[members], 85))) < _LEAST_HEIGHT:
            continue
        thick, long = sorted(cv2.minAreaRect(outline)[1])
        length = (long - reach) / tall
        is_dense = along[members].sum() > 0.45 * (long - reach) and thick > 0.8 * tall
        if length < _SHORT_QUESTION or not is_dense or not _is_writing(marks, members, tall):
            continue
        if length < _SENTENCE:
            around = boxes.grown(marks.box_of(members), _CLEARANCE * tall)
            drawn = marks.is_ink & (marks.extent > 3 * tall) & ~marks.among(members)
            is_sentence = is_photo or (not upright and _ends_a_sentence(marks, members, tall, length))
            if not is_sentence or marks.mask(drawn, around).any():
                continue
        rows.append(_Row(length, tall, len(members)))
    return rows


def _is_writing(marks: Marks, members: np.ndarray, tall: float) -> bool:
    """Dashes, dots and hatching are all convex, or all alike."""
    large = members[marks.extent[members] > 0.5 * tall][:12]
    solid = 0
    for index in large:
        hull = cv2.convexHull(cv2.findNonZero(marks.shape(index).view(np.uint8)))
        solid += marks.area[index] > 0.9 * (cv2.contourArea(hull) + cv2.arcLength(hull, True) / 2)
    return solid < 0.7 * len(large) or np.std(marks.extent[large]) > 0.6 * tall


def _ends_a_sentence(marks: Marks, members: np.ndarray, tall: float, length: float) -> bool:
    """With a dot on the baseline, unless it is longer than most labels."""
    last = members[marks.right[members] > marks.right[members].max() - 0.6 * tall]
    is_dot = (marks.extent[last] < 0.45 * tall) & (marks.y[last] > np.median(marks.y[members]))
    return bool(is_dot.any()) or length > 3.5
