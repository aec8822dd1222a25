"""Small things that are plainer in a page's ink than in the detector's maps."""

from cmath import phase
from copy import copy

import cv2
import numpy as np

from fgeo_parser.figure.plane import TURN, unit
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.preprocess import darkness
from fgeo_parser.vision.targets import Target

INKED = 60  # the least darkness of a stroke
_BLURRED, _FAINT = 0.7 * INKED, 0.3 * INKED  # the same between pixels, and for a hairline
_SQUARE_SIDES = np.arange(0.45, 2.4, 0.05) * LETTER_HEIGHT
_ARC_RADII = np.arange(0.7, 6, 0.06) * LETTER_HEIGHT
_RING_RADII = np.arange(0.6, 1.2, 0.06)  # in the heights of the digit within
_BARB, _BARB_TURNS = np.arange(3.0, 7.5), np.radians([30, 38, 46, 54])  # pixels along one, and its angles
_BESIDE = 3.5  # pixels from a mark, where there is paper
_WHOLE, _BARE = 0.93, 0.35  # the least share of a mark that is ink, and the most beside it
_ROOM = 0.55  # of its shorter arm, a mark takes up no more
_CLEAR_OF_ARMS = 2.5  # pixels
_ALONG_A_SIDE = np.linspace(0.35, 0.95, 8)  # where a square's side is looked at, clear of the arm that it starts on
_PAST_THE_CORNER = _BESIDE * np.array([1, 1.4])


class Ink:
    def __init__(self, pixels: np.ndarray) -> None:
        self.darkness = darkness(pixels)

    def at(self, places: np.ndarray, least: float = _BLURRED) -> np.ndarray:
        """Whether there is ink at each position, in an array of one or two dimensions."""
        x, y = (np.atleast_2d(z - 0.5).astype(np.float32) for z in (places.real, places.imag))
        return cv2.remap(self.darkness, x, y, cv2.INTER_LINEAR).reshape(places.shape) > least

    def without(self, glyphs: list[Keypoint]) -> "Ink":
        """A letter in a corner is no mark."""
        rest = copy(self)
        rest.darkness = self.darkness.copy()
        for glyph in glyphs:
            low, high = glyph.at - glyph.reach, glyph.at + glyph.reach
            cv2.rectangle(rest.darkness, (int(low.real), int(low.imag)), (int(high.real), int(high.imag)), (0,), -1)
        return rest

    def is_circled(self, glyph: Keypoint) -> bool:
        """As in ①, which numbers a part of the figure."""
        ways = np.exp(1j * np.linspace(0, TURN, 24, endpoint=False))
        rings = glyph.at + np.maximum(_RING_RADII * glyph.size, abs(glyph.reach))[:, None] * ways
        inked = self.at(rings, _FAINT)
        return bool((inked[:-2] | inked[1:-1] | inked[2:]).all(1).any())

    def has_square(self, angle: Target) -> bool:
        """Whether a right angle's mark is drawn in it: two sides of a square that stop at their corner."""
        first, vertex, second = (each.at for each in angle.vertices)
        u, v = unit(first - vertex), unit(second - vertex)
        sides = _SQUARE_SIDES[_ROOM * min(abs(first - vertex), abs(second - vertex)) > _SQUARE_SIDES][:, None]
        if not len(sides):
            return False

        def inked(along: np.ndarray, beyond: float = 0.0) -> np.ndarray:
            paths = (vertex + (sides + beyond) * a + along * b for a, b in ((u, v), (v, u)))
            return np.concatenate([self.at(path) for path in paths], 1).mean(1)

        own = sides * _ALONG_A_SIDE
        stops = inked(sides + _PAST_THE_CORNER) < _BARE
        return bool(((inked(own) > _WHOLE) & (inked(own, _BESIDE) < _BARE) & stops).any())

    def chevrons(self, path: np.ndarray) -> np.ndarray:
        """The places along a straight path from which two barbs run back, as on a parallel line."""
        way = unit(path[-1] - path[0])

        def inked(turns: np.ndarray) -> np.ndarray:
            barbs = way * np.exp(1j * turns)[:, None] * _BARB
            return np.asarray(self.at(path[:, None] + barbs.ravel()).reshape(len(path), *barbs.shape).all(2))

        back, ahead = (inked(turns) & inked(-turns) for turns in (np.pi - _BARB_TURNS, _BARB_TURNS))
        return path[back.any(1) != ahead.any(1)]

    def arc_radius(self, angle: Target) -> float:
        """Of a thin arc that runs from one arm to the other, or 0 if there is none."""
        first, vertex, second = (each.at for each in angle.vertices)
        radii = _ARC_RADII[_ROOM * min(abs(first - vertex), abs(second - vertex)) > _ARC_RADII]
        radii = radii[radii * angle.turn > 3 * _CLEAR_OF_ARMS][:, None]
        if not len(radii):
            return 0.0
        ways = np.exp(1j * (phase(angle.way) + (angle.turn / 2 - _CLEAR_OF_ARMS / radii) * np.linspace(-1, 1, 16)))
        on, inner, outer = (self.at(vertex + (radii + step) * ways).mean(1) for step in (0, -_BESIDE, _BESIDE))
        return float(radii[(on > _WHOLE) & (np.minimum(inner, outer) < _BARE)].max(initial=0))
