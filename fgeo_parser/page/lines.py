"""Finding the lines of writing on a page, and cutting each out as a level strip."""

from dataclasses import dataclass

import cv2
import numpy as np

from fgeo_parser.cdl.notes import Box
from fgeo_parser.page import boxes
from fgeo_parser.page.ink import Marks, chosen_in, spread
from fgeo_parser.runtime.ocr import text_map

_FINDER_SIZE = 9  # pixels to a capital, at which lines are looked for
_CORE_LEVEL = 70
_STRIP_HEIGHT = 1.65  # in capitals
_MOST_MISSED = 20
WIDE_GAP = 1.25  # in capitals: wider than any space between words


@dataclass
class Line:
    curve: np.ndarray  # the polynomial that gives the y of its middle. A photographed line is seldom straight
    size: float
    marks: list[int]
    left: float
    right: float

    def y(self, x: np.ndarray | float) -> np.ndarray:
        return np.polyval(self.curve, x)

    def box(self, left: float, right: float) -> Box:
        y = float(self.y((left + right) / 2))
        return left, y - 0.6 * self.size, right, y + 0.6 * self.size

    def strip(self, grey: np.ndarray) -> tuple[np.ndarray, float]:
        """Also the page's x at its left edge."""
        half = round(_STRIP_HEIGHT * self.size / 2)
        xs = np.arange(self.left - half // 2, self.right + half // 2, dtype=np.float32)
        ys = (self.y(xs) + np.arange(-half, half + 1)[:, None]).astype(np.float32)
        return cv2.remap(grey, np.tile(xs, (len(ys), 1)), ys, cv2.INTER_LINEAR, borderValue=255), float(xs[0])


def find_cores(grey: np.ndarray, size: float) -> Marks:
    """The core of a line is a band along its middle."""
    scale = _FINDER_SIZE / size
    return Marks(text_map(grey, scale) > _CORE_LEVEL)


def find_lines(cores: Marks, marks: Marks, size: float, stacked: list[int]) -> list[Line]:
    """The longest lines choose their marks first, and so take in stray bits that were found as lines of their own.

    The marks that are `stacked` in fractions and roots go to no line.
    """
    free = marks.is_ink & ~marks.among(stacked)
    lines = []
    for core in sorted(chosen_in(cores.is_ink & (cores.extent > 0.3 * size)), key=lambda i: -cores.width[i]):
        shape = cores.shape(core)
        thickness = float(np.median(shape.sum(0)))
        touched = np.unique(marks.labels[boxes.window(cores.box(core))][shape])
        touched = touched[free[touched] & (marks.height[touched] < max(3.2 * thickness, 1.8 * size))]
        if not len(touched):
            continue
        tall = max(float(np.percentile(marks.height[touched], 85)), min(thickness, size))
        if tall > 2 * size and len(touched) < 4:  # a small figure, and not a heading
            continue
        line = Line(_curve(shape, cores.box(core), tall), tall, [], cores.left[core], cores.right[core])
        _gather(line, marks, free, touched)
        free[line.marks] = False
        if line.marks:
            lines.append(line)
    return lines + _missed_numbers(marks, free, size)


def _missed_numbers(marks: Marks, free: np.ndarray, size: float) -> list[Line]:
    """A problem's number that stands alone is easily overlooked. It ends in a bracket or a dot, or begins its row."""
    small = marks.is_ink & (marks.height < 2.6 * size) & (marks.width < 1.5 * size)
    digits = small & free & (marks.height > 0.7 * size) & (marks.height < 1.7 * size) & (marks.width < marks.height)
    lines: list[Line] = []
    for first in sorted(chosen_in(digits), key=lambda index: marks.left[index]):
        tall = marks.height[first]
        level = small & (np.abs(marks.y - marks.y[first]) < 0.6 * tall)
        gap = marks.left - marks.left[first]
        own = np.flatnonzero(level & free & (gap > -0.6 * tall) & (gap < 1.8 * tall))
        if not digits[first] or len(own) > 4 or len(lines) >= _MOST_MISSED:
            continue
        last = own[marks.right[own].argmax()]
        has_ending = last != first and marks.width[last] < 0.45 * tall and marks.bottom[last] > marks.bottom[first] - 2
        if has_ending or not (level & (gap < 0)).any():
            digits[own] = False
            box = marks.box_of(own)
            lines.append(Line(np.array([marks.y[first]]), float(tall), own.tolist(), box[0], box[2]))
    return lines


def _curve(shape: np.ndarray, box: Box, size: float) -> np.ndarray:
    ys = box[1] + (shape * np.arange(len(shape))[:, None]).sum(0) / shape.sum(0)
    length = len(ys) / size
    return np.polyfit(box[0] + np.arange(len(ys)), ys, 0 if length < 5 else 1 if length < 16 else 2)


def _gather(line: Line, marks: Marks, free: np.ndarray, touched: np.ndarray) -> None:
    """Give it the marks that lie on it, and those that carry on from its ends."""
    offset = np.abs(marks.y - line.y(np.clip(marks.x, line.left, line.right)))
    level = free & (offset < 0.85 * line.size) & (marks.height < 1.9 * line.size) & (marks.width < 14 * line.size)
    near = np.flatnonzero(level & (offset < 0.65 * line.size))
    left = np.clip(marks.left[touched].min(), line.left - 2 * line.size, line.left)
    right = np.clip(marks.right[touched].max(), line.right, line.right + 2 * line.size)
    reach = (WIDE_GAP if line.right - line.left > 3 * line.size else 0.3) * line.size
    for index in near[np.argsort(marks.left[near])]:
        if marks.left[index] < right + reach:
            right = max(right, marks.right[index])
    for index in near[np.argsort(-marks.right[near])]:
        if marks.right[index] > left - reach:
            left = min(left, marks.left[index])
    line.left, line.right = left, right
    line.marks = np.flatnonzero(level & (marks.x >= left) & (marks.x <= right)).tolist()


def erased(grey: np.ndarray, marks: Marks, indices: list[int]) -> np.ndarray:
    """A copy, without these marks and their soft edges."""
    result = grey.copy()
    if indices:
        box = boxes.grown(marks.box_of(indices), 2)
        chosen = marks.among(indices)
        halo = spread(marks.mask(chosen, box), 2) > marks.mask(marks.is_ink & ~chosen, box)
        result[boxes.window(box)][halo] = 255
    return result
