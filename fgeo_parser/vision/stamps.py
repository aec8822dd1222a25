"""The ink of tags, which annotation tools stamp on top of a finished picture in two pure colours."""

import cv2
import numpy as np

DOT_INK, LETTER_INK = (255, 0, 0), (0, 0, 255)
_SLACK = 70  # in each channel
_LEAST_LETTER_INK = 20  # pixels for each tag


def stamped(pixels: np.ndarray) -> np.ndarray:
    """Which pixels have either colour."""
    return _inked(pixels, DOT_INK) | _inked(pixels, LETTER_INK)


def stamps_alone(pixels: np.ndarray, tags: int) -> np.ndarray | None:
    """The tags without the lines and letters that they lie on. None if they have other colours, as in a grey copy."""
    if _inked(pixels, LETTER_INK).sum() < _LEAST_LETTER_INK * tags:
        return None
    return np.where(stamped(pixels)[..., None], pixels, np.uint8(255))


def _inked(pixels: np.ndarray, ink: tuple[int, int, int]) -> np.ndarray:
    return cv2.inRange(pixels, np.array(ink) - _SLACK, np.array(ink) + _SLACK) > 0
