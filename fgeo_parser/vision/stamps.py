"""The ink of tags, which annotation tools stamp on top of a finished picture in two pure colours."""

import cv2
import numpy as np

DOT_INK, LETTER_INK = (255, 0, 0), (0, 0, 255)
_SLACK = 70  # in each channel
_PURE_SLACK, _PURE_SHARE = 12, 0.8
_LEAST_LETTER_INK = 20  # pixels for each tag
_REACH = 1.2  # of a letter from its dot, in its own heights
_USUAL_TOP = 0.7  # the least that a letter in its usual place rises above its dot, likewise


def stamped(pixels: np.ndarray) -> np.ndarray:
    """Which pixels have either colour."""
    return _inked(pixels, DOT_INK) | _inked(pixels, LETTER_INK)


def stamps_alone(pixels: np.ndarray, tags: int) -> tuple[np.ndarray, np.ndarray] | None:
    """A picture of the dots and one of the letters. None if the tags have other colours, as in a grey copy."""
    dots, letters = _inked(pixels, DOT_INK), _inked(pixels, LETTER_INK)
    if letters.sum() < _LEAST_LETTER_INK * tags:
        return None
    if _inked(pixels, LETTER_INK, _PURE_SLACK).sum() < _PURE_SHARE * letters.sum():  # JPEG or resizing has smeared them
        return None
    return np.where(dots[..., None], pixels, np.uint8(255)), np.where(letters[..., None], pixels, np.uint8(255))


def letter_drop(letters: np.ndarray, dot: complex, height: float) -> float | None:
    """How far a tag's letter was pushed down to stay in the picture, or None if the dot has no letter."""
    top, reach = max(round(dot.imag - _REACH * height), 0), _REACH * height
    beside = letters[top : round(dot.imag + reach), max(round(dot.real), 0) : round(dot.real + reach)]
    rows = top + np.flatnonzero((beside < 255).any((1, 2))) - dot.imag
    if not len(rows):
        return None
    return 0.0 if -rows[0] > _USUAL_TOP * height else max(float(rows[-1]), 0.0)


def _inked(pixels: np.ndarray, ink: tuple[int, int, int], slack: int = _SLACK) -> np.ndarray:
    return cv2.inRange(pixels, np.array(ink) - slack, np.array(ink) + slack) > 0
