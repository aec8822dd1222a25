"""Telling ink from paper, and cutting the ink into marks."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from fgeo_parser.cdl.notes import Box
from fgeo_parser.page import boxes

INK_LEVEL = 165  # darker than this is ink
_SURVEY_SIDE = 640
_LEAST_CONTRAST = 25
_DEEPEST_SHADOW = 0.8  # of the paper's brightness. What is darker within a figure is a tint
_OVEREXPOSED = 265  # the level given to paper, so that its grain is white too
_WHITE, _DARK, _LITTLE_INK = 253, 100, 0.08
_SCREEN_SHARE = 0.3  # of the pixels, that have one exact shade. No camera gives so many


@dataclass(frozen=True)
class Paper:
    colour: np.ndarray  # RGB
    is_dark: bool
    is_flat: bool  # as in a screenshot or a clean scan, and not in a photo

    @classmethod
    def of(cls, pixels: np.ndarray) -> "Paper":
        """The paper is what lies round thin strokes. That holds even where a desk or a black frame fills more."""
        step = -(-max(pixels.shape) // _SURVEY_SIDE)
        sample = np.ascontiguousarray(pixels[::step, ::step])
        grey = cv2.cvtColor(sample, cv2.COLOR_RGB2GRAY)
        has_white = (grey >= _WHITE).mean() > _SCREEN_SHARE
        if has_white and (grey < _DARK).mean() < _LITTLE_INK:  # the usual case, which needs no slow median
            return cls(np.full(3, 255, np.uint8), False, True)
        around = cv2.medianBlur(grey, 15)
        contrast = cv2.subtract(grey, around, dtype=cv2.CV_16S)
        strokes = np.abs(contrast) > _LEAST_CONTRAST
        is_white = has_white and (around[strokes] < _DARK).sum() <= 0.7 * strokes.sum()
        if is_white or not strokes.any():
            return cls(np.full(3, 255, np.uint8), False, bool(is_white))
        shade = np.bincount(around[strokes]).argmax()
        on_paper = np.abs(around.astype(np.int16) - shade) <= 2
        colour = np.median(sample[on_paper][::7], axis=0).astype(np.uint8)
        is_dark = shade < 128 and contrast[strokes & on_paper].mean() > 0
        return cls(colour, bool(is_dark), bool((grey == shade).mean() > _SCREEN_SHARE))

    def blank(self, pixels: np.ndarray) -> np.ndarray:
        """The page as it would look with nothing written on it."""
        height, width = pixels.shape[:2]
        if self.is_flat:
            return cv2.repeat(self.colour.reshape(1, 1, 3), height, width)
        cell = max(max(height, width) // 200, 2)
        small = cv2.resize(pixels, (max(width // cell, 1), max(height // cell, 1)), interpolation=cv2.INTER_AREA)
        lift, lower = (cv2.erode, cv2.dilate) if self.is_dark else (cv2.dilate, cv2.erode)
        # It is lowered further than it was lifted, so that the edge of a shadow or a page does not look like a stroke.
        smooth = cv2.blur(lower(lift(small, np.ones((9, 9), np.uint8)), np.ones((13, 13), np.uint8)), (3, 3))
        return cv2.resize(smooth, (width, height), interpolation=cv2.INTER_LINEAR)

    def whitened(self, pixels: np.ndarray) -> np.ndarray:
        """Dark ink, in its own colour, on white."""
        if self.is_flat and self.colour.min() >= 250:
            return pixels
        blank = self.blank(pixels)
        if self.is_dark:
            pixels, blank = ~pixels, ~blank
        return cv2.divide(pixels, blank | 1, scale=255)


def evened(figure: np.ndarray) -> np.ndarray:
    """A photographed figure on white, so that a shadow is not taken for shading. Unlike a page, it keeps its tints."""
    small = cv2.resize(figure, [max(side // 4, 1) for side in figure.shape[1::-1]], interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((max(small.shape) // 3 | 1,) * 2, np.uint8))
    paper = np.maximum(paper, (_DEEPEST_SHADOW * np.percentile(paper, 80, axis=(0, 1))).astype(np.uint8))
    return cv2.divide(figure, cv2.resize(cv2.blur(paper, (5, 5)), figure.shape[1::-1]) | 1, scale=_OVEREXPOSED)


def levels(whitened: np.ndarray) -> np.ndarray:
    """Grey, with faint print made dark."""
    darkness = cv2.bitwise_not(cv2.cvtColor(whitened, cv2.COLOR_RGB2GRAY))
    sample = darkness[::2, ::2]
    inked = sample[sample > _LEAST_CONTRAST]
    gain = np.clip(230 / np.percentile(inked, 90), 1, 3.5) if inked.size else 1
    return cv2.bitwise_not(cv2.convertScaleAbs(darkness, alpha=float(gain)))


class Marks:
    """The connected patches of a mask. A mark is known by its index, and index 0 is the paper."""

    def __init__(self, mask: np.ndarray) -> None:
        self.labels: np.ndarray
        count, self.labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=8)
        self.left, self.top, self.width, self.height, self.area = stats.T
        self.right, self.bottom = self.left + self.width, self.top + self.height
        self.x, self.y = self.left + self.width / 2, self.top + self.height / 2
        self.extent = np.maximum(self.width, self.height)
        self.is_ink = np.arange(count) > 0

    def box(self, index: int) -> Box:
        return int(self.left[index]), int(self.top[index]), int(self.right[index]), int(self.bottom[index])

    def box_of(self, indices: Iterable[int]) -> Box:
        return boxes.union(map(self.box, indices))

    def shape(self, index: int) -> np.ndarray:
        """Its own pixels, within its box."""
        return self.labels[boxes.window(self.box(index))] == index

    def within(self, box: Box) -> np.ndarray:
        """For each mark, whether it lies wholly in the box."""
        across = (self.left >= box[0]) & (self.right <= box[2])
        return self.is_ink & across & (self.top >= box[1]) & (self.bottom <= box[3])

    def mask(self, chosen: np.ndarray, box: Box | None = None) -> np.ndarray:
        """The pixels of the marks for which `chosen` is true, as 0 and 1."""
        return chosen.view(np.uint8).take(self.labels[boxes.window(box)] if box else self.labels)

    def among(self, indices: Iterable[int]) -> np.ndarray:
        chosen = np.zeros_like(self.is_ink)
        chosen[list(indices)] = True
        return chosen


def chosen_in(chosen: np.ndarray) -> list[int]:
    """The indices of the marks for which `chosen` is true."""
    return np.flatnonzero(chosen).tolist()


def spread(mask: np.ndarray, reach: float) -> np.ndarray:
    return cv2.dilate(mask, np.ones((2 * round(reach) + 1,) * 2, np.uint8))
