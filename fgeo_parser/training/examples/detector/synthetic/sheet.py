"""A square of paper that keeps the truth about what is drawn on it."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import cv2
import numpy as np

from fgeo_parser.figure.drawing.styles import Colour
from fgeo_parser.figure.plane import unit
from fgeo_parser.training.examples.detector.synthetic.lettering import Hand, typeset
from fgeo_parser.training.examples.detector.targets import SHIFT, Truth, fixed
from fgeo_parser.vision.detections import Spot

_WRITING = 255  # in `_taken`, where a stroke is 1


class Sheet:
    def __init__(self, side: int, paper: Colour, smooth: bool, rng: random.Random) -> None:
        self.side, self.rng, self.truth = side, rng, Truth()
        self.pixels = np.empty((side, side, 3), np.uint8)
        cv2.rectangle(self.pixels, (0, 0), (side, side), paper, -1)
        self._taken = np.zeros((side, side), np.uint8)
        self._edges = cv2.LINE_AA if smooth else cv2.LINE_8

    def shows(self, at: complex, margin: float = 0) -> bool:
        return -margin < at.real < self.side + margin and -margin < at.imag < self.side + margin

    def stroke(self, path: Any, colour: Colour, width: int = 1, dashes: tuple[float, float] | None = None) -> None:
        """`dashes` are the lengths of a dash and of a gap."""
        pieces = [fixed(piece) for piece in (_dashed(np.array(path), *dashes) if dashes else [path])]
        cv2.polylines(self.pixels, pieces, False, colour, width, self._edges, SHIFT)
        cv2.polylines(self._taken, pieces, False, (1,), width + 1, cv2.LINE_8, SHIFT)

    def fill(self, outline: Any, colour: Colour) -> None:
        cv2.fillPoly(self.pixels, [fixed(outline)], colour, self._edges, SHIFT)

    def disc(self, centre: complex, radius: float, colour: Colour) -> None:
        self.fill(centre + radius * np.exp(1j * np.pi * np.arange(12) / 6), colour)

    def arrowhead(self, tip: complex, direction: complex, length: float, colour: Colour, width: int = 0) -> None:
        """Filled, unless it has the `width` of a stroke."""
        back, half = -unit(direction) * length, 0.55 if width else 0.36
        corners = [tip + back * (1 + half * 1j), tip, tip + back * (1 - half * 1j)]
        if width:
            self.stroke(corners, colour, width)
        else:
            self.fill([*corners, tip + back * 0.85], colour)

    def note(self, spot: Spot) -> None:
        if self.shows(spot.at, 3):
            self.truth.spots.append(spot)

    def write(
        self, text: str, hand: Hand, colour: Colour, places: Sequence[tuple[complex, complex]], on_top: bool = False
    ) -> tuple[complex, complex] | None:
        """Writes beside the anchor, in the direction, that is clearest of ink. Returns the middle and half the size.

        Writing `on_top` goes to the first place whatever is there, and is no part of the truth.
        """
        if not self.shows(places[0][0], 1.5 * hand.height):
            return None
        ink, spots = typeset(text, hand)
        height, width = ink.shape
        half, options = complex(width, height) / 2, []
        for anchor, way in places:
            middle = anchor + way * (abs(way.real) * half.real + abs(way.imag) * half.imag)
            x, y, rim = round(middle.real - half.real), round(middle.imag - half.imag), round(0.2 * hand.height)
            under = self._taken[max(y - rim, 0) : max(y + height + rim, 0), max(x - rim, 0) : max(x + width + rim, 0)]
            options.append((int(under.sum()), x, y))
            if not options[-1][0] or on_top:
                break
        crowding, x, y = min(options)
        if crowding > 2.5 * hand.height and not on_top:
            return None
        window = np.s_[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
        rows, columns = self._taken[window].shape
        cover = ink[max(-y, 0) :, max(-x, 0) :][:rows, :columns, None] / np.float32(255)
        self.pixels[window] = self.pixels[window] * (1 - cover) + cover * np.array(colour, np.float32)
        if not on_top:
            self._taken[window] = _WRITING
            for spot in spots:
                self.note(replace(spot, at=spot.at + complex(x, y)))
        return complex(x, y) + half, half


def _dashed(path: np.ndarray, dash: float, gap: float) -> list[np.ndarray]:
    along = np.concatenate([[0], np.cumsum(abs(np.diff(path)))])
    starts = np.arange(0, along[-1], dash + gap)
    return list(np.interp(np.stack([starts, starts + dash], 1), along, path))
