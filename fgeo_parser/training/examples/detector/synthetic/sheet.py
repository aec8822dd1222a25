"""A square of paper that keeps the detector's targets for what is drawn on it."""

import random
from cmath import phase
from collections.abc import Sequence
from dataclasses import replace
from math import pi
from typing import Any

import cv2
import numpy as np

from fgeo_parser.figure.drawing.styles import Colour
from fgeo_parser.figure.plane import TURN, unit
from fgeo_parser.training.examples.detector.synthetic.lettering import Type, typeset
from fgeo_parser.training.examples.detector.synthetic.style import WHITE, Style, mixed
from fgeo_parser.training.examples.detector.targets import SHIFT, DetectorTargets, fixed
from fgeo_parser.vision.detections import Keypoint

Place = tuple[complex, complex]  # an anchor, and the direction in which a label lies from it
Dashes = tuple[float, float]  # the lengths of a dash and of a gap

_WRITING = 255  # in `_taken`, where a stroke is 1
_LEAST_CONTRAST = 70  # in brightness, between a label and what is under it
_CIRCLE = np.exp(1j * TURN * np.arange(16) / 16)


class Sheet:
    def __init__(self, side: int, style: Style, rng: random.Random) -> None:
        self.side, self.style, self.rng, self.targets = side, style, rng, DetectorTargets()
        self.em = style.type.height
        self.pixels = np.full((side, side, 3), 255, np.uint8)
        if style.paper != WHITE:
            cv2.rectangle(self.pixels, (0, 0), (side, side), style.paper, -1)
        self._taken = np.zeros((side, side), np.uint8)
        self._edges = cv2.LINE_AA if style.smooth else cv2.LINE_8
        self._turns_labels = rng.random() < 0.15

    def shows(self, at: complex, margin: float = 0) -> bool:
        return -margin < at.real < self.side + margin and -margin < at.imag < self.side + margin

    def anywhere(self) -> complex:
        return self.side * complex(self.rng.random(), self.rng.random())

    def stroke(self, path: Any, colour: Colour, width: int = 1, dashes: Dashes | None = None) -> None:
        path = self._wobbled(np.array(path)) if self.style.wobble else path
        pieces = list(_dashed(np.array(path), *dashes)) if dashes else [fixed(path)]
        cv2.polylines(self.pixels, pieces, False, colour, width, self._edges, SHIFT)
        cv2.polylines(self._taken, pieces, False, (1,), width + 1, cv2.LINE_8, SHIFT)

    def fill(self, outlines: Sequence[Any], colour: Colour) -> None:
        """An outline inside another is a hole."""
        cv2.fillPoly(self.pixels, [fixed(outline) for outline in outlines], colour, self._edges, SHIFT)

    def disc(self, centre: complex, radius: float, colour: Colour) -> None:
        self.fill([centre + radius * _CIRCLE], colour)

    def arrowhead(self, tip: complex, direction: complex, length: float, colour: Colour, width: int = 0) -> None:
        """Filled, unless it has the `width` of a stroke."""
        back, half = -unit(direction) * length, 0.55 if width else self.rng.uniform(0.25, 0.45)
        corners = [tip + back * (1 + half * 1j), tip, tip + back * (1 - half * 1j)]
        if width:
            self.stroke(corners, colour, width)
        else:
            self.fill([[*corners, tip + back * self.rng.choice([0.8, 1])]], colour)

    def note(self, keypoint: Keypoint) -> None:
        if self.shows(keypoint.at, 3):
            self.targets.keypoints.append(keypoint)

    def value(self, text: str, places: Sequence[Place], along: complex = 1) -> tuple[complex, complex] | None:
        """Writes a value. On some sheets it runs `along` what it measures."""
        style = self.style.type
        height = max(self.em * self.rng.choice([1, 1, 1, 0.9, 0.8, self.rng.uniform(0.65, 1.3)]), 7.5)
        tilt = style.tilt
        if self._turns_labels and along != 1:
            tilt = (phase(along) + pi / 2 + 0.02) % pi - pi / 2 - 0.02  # an upright label is read upwards
            tilt += pi if tilt < -1.5 and self.rng.random() < 0.15 else 0
        return self.write(text, replace(style, height=height, tilt=tilt), self.style.value_ink, places)

    def write(self, text: str, style: Type, colour: Colour, places: Sequence[Place]) -> tuple[complex, complex] | None:
        """Writes at the place that is clearest of ink, if any is. Returns the middle and half the size."""
        if not self.shows(places[0][0], 1.5 * style.height):
            return None
        ink, glyphs = typeset(text, style, self.rng)
        half, rim = complex(*ink.shape[::-1]) / 2, 0.2 * style.height * (1 + 1j)
        options = []
        for anchor, way in places:
            reach = abs(way.real) * half.real + abs(way.imag) * half.imag
            if abs(style.tilt) > 0.2 and abs((way * np.exp(-1j * style.tilt)).real) < 0.1:
                reach = 0.6 * style.height
            corner = anchor + way * reach - half
            options.append((self._crowding(corner - rim, corner + 2 * half + rim), corner))
            if not options[-1][0]:
                break
        crowding, corner = min(options, key=lambda option: option[0])
        if crowding > (2.5 if abs(style.tilt) < 0.2 else 12) * style.height:
            return None
        corner = complex(round(corner.real), round(corner.imag))
        self._taken[self.stamp(ink, corner, self._legible(colour, corner + half))] = _WRITING
        for glyph in glyphs:
            glyph.at += corner
            self.note(glyph)
        return corner + half, half

    def stamp(self, ink: np.ndarray, corner: complex, colour: Colour, darkens: bool = False) -> tuple[slice, slice]:
        """Lays ink on the paper, which is no target. Returns the rows and columns that it covers."""
        x, y = round(corner.real), round(corner.imag)
        window = np.s_[max(y, 0) : max(y + ink.shape[0], 0), max(x, 0) : max(x + ink.shape[1], 0)]
        under = self.pixels[window]
        if under.size:
            cover = ink[max(-y, 0) :, max(-x, 0) :][: under.shape[0], : under.shape[1]] / np.float32(255)
            paint = np.empty_like(under)
            cv2.rectangle(paint, (0, 0), under.shape[1::-1], colour, -1)
            under[:] = cv2.blendLinear(cv2.min(paint, under) if darkens else paint, under, cover, 1 - cover)
        return window

    def _legible(self, colour: Colour, at: complex) -> Colour:
        row, column = (min(max(int(z), 2), self.side - 3) for z in (at.imag, at.real))
        under = brightness(cv2.mean(self.pixels[row - 2 : row + 3, column - 2 : column + 3])[:3])
        if under - brightness(colour) > _LEAST_CONTRAST:
            return colour
        return WHITE if under < 110 else mixed(colour, (0, 0, 0), 0.8)

    def _crowding(self, low: complex, high: complex) -> int:
        top, bottom, left, right = (max(round(z), 0) for z in (low.imag, high.imag, low.real, high.real))
        return int(self._taken[top:bottom, left:right].sum())

    def _wobbled(self, path: np.ndarray) -> np.ndarray:
        along = _distances(path)
        steps = np.union1d(along, np.arange(0, along[-1], 0.7 * self.em))
        waves = sum(
            np.sin(steps / self.em / self.rng.uniform(0.7, 5) + self.rng.uniform(0, TURN)) * way for way in (1, 1j)
        )
        return np.interp(steps, along, path) + self.style.wobble * min(self.em, along[-1] / 4) * waves


def brightness(colour: Sequence[float]) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def _distances(path: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(abs(np.diff(path)))])


def _dashed(path: np.ndarray, dash: float, gap: float) -> np.ndarray:
    along = _distances(path)
    starts = np.arange(0, along[-1] + 1e-6, dash + gap)
    return fixed(np.interp(np.stack([starts, starts + dash], 1).ravel(), along, path)).reshape(-1, 2, 2)
