"""Small things that are plainer in a page's ink than in the detector's maps."""

from cmath import phase
from functools import cached_property

import cv2
import numpy as np

from fgeo_parser.figure.plane import unit
from fgeo_parser.vision.detections import LETTER_HEIGHT
from fgeo_parser.vision.preprocess import darkness
from fgeo_parser.vision.targets import Target

INKED = 60  # the least darkness of a stroke
_SQUARE_SIDES = np.arange(0.45, 2.4, 0.05) * LETTER_HEIGHT
_ARC_RADII = np.arange(0.7, 4.5, 0.06) * LETTER_HEIGHT
_CLEAR_OF_ARMS = 2.5  # pixels


class Ink:
    def __init__(self, pixels: np.ndarray) -> None:
        self.darkness = darkness(pixels)
        self.mask = (self.darkness > INKED).astype(np.uint8)

    @cached_property
    def depth(self) -> np.ndarray:
        """How far each pixel of heavy ink is from the paper."""
        return cv2.distanceTransform((self.darkness > 2 * INKED).astype(np.uint8), cv2.DIST_L2, 5)

    def at(self, places: np.ndarray) -> np.ndarray:
        """Whether there is ink at each position, in an array of one or two dimensions."""
        x, y = (np.atleast_2d(z - 0.5).astype(np.float32) for z in (places.real, places.imag))
        return cv2.remap(self.darkness, x, y, cv2.INTER_LINEAR).reshape(places.shape) > 0.7 * INKED

    def has_square(self, angle: Target) -> bool:
        """Whether a right angle's mark is drawn in it: two sides of a square that stop at their corner."""
        first, vertex, second = (each.at for each in angle.vertices)
        u, v = unit(first - vertex), unit(second - vertex)
        sides = _SQUARE_SIDES[0.5 * min(abs(first - vertex), abs(second - vertex)) > _SQUARE_SIDES][:, None]
        if not len(sides):
            return False

        def inked(along: np.ndarray, beyond: float = 0.0) -> np.ndarray:
            paths = (vertex + (sides + beyond) * a + along * b for a, b in ((u, v), (v, u)))
            return np.concatenate([self.at(path) for path in paths], 1).mean(1)

        own = sides * np.linspace(0.35, 0.95, 8)
        stops = inked(sides + np.array([3.5, 5])) < 0.3
        return bool(((inked(own) > 0.95) & (inked(own, 3.5) < 0.4) & stops).any())

    def has_arc(self, angle: Target) -> bool:
        """Whether a thin arc runs from one arm to the other."""
        first, vertex, second = (each.at for each in angle.vertices)
        radii = _ARC_RADII[0.6 * min(abs(first - vertex), abs(second - vertex)) > _ARC_RADII]
        radii = radii[radii * angle.turn > 3 * _CLEAR_OF_ARMS][:, None]
        if not len(radii):
            return False
        ways = np.exp(1j * (phase(angle.way) + (angle.turn / 2 - _CLEAR_OF_ARMS / radii) * np.linspace(-1, 1, 16)))
        on, inner, outer = (self.at(vertex + (radii + step) * ways).mean(1) for step in (0, -3.5, 3.5))
        return bool(((on > 0.93) & (np.minimum(inner, outer) < 0.3)).any())
