"""Telling a pupil's coloured ink from print."""

import cv2
import numpy as np

from fgeo_parser.page import boxes
from fgeo_parser.page.ink import INK_LEVEL, Marks, Paper, spread

_LEAST_CHROMA = 19  # of 255: how far apart a coloured pixel's strongest and weakest colours are
_CHROMA_SHARE = 0.3  # of how dark it is, since a camera tints black ink too
_SAME_HUE = 25  # degrees


def coloured_pixels(whitened: np.ndarray, paper: Paper) -> np.ndarray:
    """Blurred first, as a screen draws black letters with fringes of opposite colours."""
    red, green, blue = cv2.split(cv2.blur(whitened, (5, 3)))
    weakest = cv2.min(cv2.min(red, green), blue)
    chroma = cv2.max(cv2.max(red, green), blue) - weakest
    share = _CHROMA_SHARE + np.ptp(paper.colour) / max(paper.colour.max(), 1)  # more so in coloured light
    return (chroma > _LEAST_CHROMA) & (chroma > cv2.convertScaleAbs(cv2.bitwise_not(weakest), alpha=share))


def coloured_marks(marks: Marks, coloured: np.ndarray) -> np.ndarray:
    return marks.is_ink & (np.bincount(marks.labels[coloured], minlength=len(marks.area)) > 0.6 * marks.area)


def pen_strokes(ink: np.ndarray, coloured: np.ndarray, size: float) -> np.ndarray:
    """A photo's coloured pixels, but for a printed figure's. None at all if the print itself is coloured."""
    black = Marks(ink & ~coloured)
    letters = black.is_ink & (black.extent > 0.5 * size) & (black.extent < 2 * size)
    if letters.sum() < 10:
        return np.zeros_like(ink)
    drawn = [black.box(index) for index in _large(black, size)]
    strokes = coloured.copy()
    tinted = Marks(spread(coloured.view(np.uint8), 2) > 0)
    for index in _large(tinted, size):
        box, shape = tinted.box(index), tinted.shape(index)
        if not any(
            boxes.distance(box, other) == 0 and 0.5 < boxes.extent(other) / boxes.extent(box) < 4 for other in drawn
        ):
            strokes[boxes.window(boxes.grown(box, size))] = False  # a figure that is printed in colour, with its marks
        elif cv2.erode(shape.view(np.uint8), np.ones((round(1.5 * size),) * 2, np.uint8), borderValue=0).any():
            strokes[boxes.window(box)] &= ~shape  # a tinted region
    return strokes & (spread((strokes & ink).view(np.uint8), 3) > 0)


def _large(marks: Marks, size: float) -> np.ndarray:
    return np.flatnonzero(marks.is_ink & (np.minimum(marks.width, marks.height) > 3.5 * size))


def hue(whitened: np.ndarray, marks: Marks, indices: list[int]) -> float:
    box = marks.box_of(indices)
    mean = whitened[boxes.window(box)][marks.mask(marks.among(indices), box) > 0].mean(0)
    return 2.0 * cv2.cvtColor(mean.astype(np.uint8).reshape(1, 1, 3), cv2.COLOR_RGB2HSV)[0, 0, 0]


def same_hue(a: np.ndarray | float, b: float) -> np.ndarray:
    return np.abs((a - b + 180) % 360 - 180) < _SAME_HUE


def of_hues(whitened: np.ndarray, paper: Paper, hues: list[float]) -> np.ndarray:
    """The pixels in these colours, with their soft edges."""
    own = 2.0 * cv2.cvtColor(whitened, cv2.COLOR_RGB2HSV)[..., 0]
    strokes = coloured_pixels(whitened, paper) & np.any([same_hue(own, each) for each in hues], axis=0)
    strokes &= np.ptp(whitened, axis=2) > _LEAST_CHROMA
    return (spread(strokes.view(np.uint8), 2) > 0) & (whitened.max(2) > INK_LEVEL * 0.7)
