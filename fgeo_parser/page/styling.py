"""Undoing a screen's or a worksheet's styling, so that it is black ink on white. `size` is a capital's height."""

import cv2
import numpy as np

from fgeo_parser.page import boxes
from fgeo_parser.page.ink import INK_LEVEL, Marks, chosen_in, spread

_PALE_LEVEL = 220
_FAINT_SHARE = 0.3  # of a pale figure's pixels, that are as dark as ink
_LEAST_BORDER = 8  # in capitals


def unstyled(grey: np.ndarray, size: float) -> np.ndarray:
    """`grey` itself, changed."""
    _darken_faint_figures(grey, size)
    marks = Marks(grey < INK_LEVEL)
    _invert_badges(grey, marks, size)
    _erase_dashed_borders(grey, marks, size)
    return grey


def _darken_faint_figures(grey: np.ndarray, size: float) -> None:
    """A pale figure among black text is darkened. Pale borders and bands, which are level or upright, are not."""
    pale = Marks(grey < _PALE_LEVEL)
    for index in chosen_in(pale.is_ink & (np.minimum(pale.width, pale.height) > 2.5 * size)):
        shape, box = pale.shape(index), pale.box(index)
        ruled = (shape.mean(1) > 0.5)[:, None] | (shape.mean(0) > 0.5)
        is_faint = (grey[boxes.window(box)][shape] < INK_LEVEL).mean() < _FAINT_SHARE
        if is_faint and shape.mean() < 0.25 and (shape & ~ruled).sum() > 0.3 * pale.area[index]:
            part = grey[boxes.window(boxes.grown(box, 2 * size))]
            part[(part < _PALE_LEVEL) & (spread((part < 80).view(np.uint8), 3) == 0)] = INK_LEVEL - 1


def _invert_badges(grey: np.ndarray, marks: Marks, size: float) -> None:
    """A number that is printed in white on a disc or a square is made black on white."""
    is_sized = (marks.height > 1.5 * size) & (marks.extent < 4 * size) & (marks.width > 0.8 * marks.height)
    for index in chosen_in(marks.is_ink & is_sized & (marks.area > 0.6 * marks.width * marks.height)):
        shape, part = marks.shape(index), grey[boxes.window(marks.box(index))]
        outlines = cv2.findContours(shape.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        whole = cv2.drawContours(np.zeros_like(part), outlines, -1, 1, cv2.FILLED) > 0
        if (whole & ~shape).sum() > 0.03 * whole.sum():
            inverted = np.interp(part, (np.median(part[shape]), 255), (255, 0))
            grey[boxes.window(boxes.grown(marks.box(index), 2))] = 255
            inside = cv2.erode(whole.view(np.uint8), np.ones((5, 5), np.uint8), borderValue=0) > 0
            part[inside] = inverted[inside]


def _erase_dashed_borders(grey: np.ndarray, marks: Marks, size: float) -> None:
    """A figure's dashed line meets a solid one. A border or an answer's line does not."""
    dashes = marks.is_ink & (np.minimum(marks.width, marks.height) < 0.2 * size) & (marks.extent < size)
    large = marks.is_ink & (marks.extent > 2.5 * size)
    step, length = round(0.8 * size) | 1, round(_LEAST_BORDER * size) | 1
    for join, keep in (((1, step), (1, length)), ((step, 1), (length, 1))):
        joined = cv2.morphologyEx(marks.mask(dashes), cv2.MORPH_CLOSE, np.ones(join, np.uint8))
        runs = Marks(cv2.morphologyEx(joined, cv2.MORPH_OPEN, np.ones(keep, np.uint8)) > 0)
        for index in chosen_in(runs.is_ink):
            if not marks.mask(large, boxes.grown(runs.box(index), 0.5 * size)).any():
                grey[boxes.window(boxes.grown(runs.box(index), 2))] = 255
