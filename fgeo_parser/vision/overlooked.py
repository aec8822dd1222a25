"""Writing that the detector could not make out, such as a label along a sloping side, read by the OCR."""

from cmath import phase, rect
from collections.abc import Iterator
from math import pi, radians

import cv2
import numpy as np

from fgeo_parser.vision.detections import CELL, LETTER_HEIGHT, Detections, Keypoint
from fgeo_parser.vision.ink import INKED, Ink
from fgeo_parser.vision.preprocess import Page
from fgeo_parser.vision.second_opinion import read_box
from fgeo_parser.vision.words import Word
from fgeo_parser.vision.writing import Writing

_ON_A_LINE = 0.4  # in the detector's maps
_JOIN, _SPACE = 7, 15  # pixels between the characters of one label, and before its unit
_HEIGHTS, _LONGEST = (0.55 * LETTER_HEIGHT, 1.7 * LETTER_HEIGHT), 7 * LETTER_HEIGHT
_ELONGATED, _SLOPING = 1.6, 0.35  # a ratio of sides, and radians
_SURE_GLYPH, _SURE_NAME = 0.5, 0.75  # a score, and odds
_SURE_DOT, _DOT_RADIUS = 0.4, 6  # a score, and pixels
_OCR_SURE = 0.8
_MOST_BLOTS = 10
_STEEP = pi / 3  # a steeper label may read upwards or downwards


def read_overlooked(
    names: list[Word], words: list[Word], ink: Ink, detections: Detections, page: Page, original: Page
) -> None:
    """Puts each such label among the `words`, in place of the names and words that its pieces were taken for."""
    blots = ((box, _within(box, detections)) for box in _blots(ink, detections))
    doubtful = [(box, seen) for box, seen in blots if _is_doubtful(box, seen) or _is_torn(seen, names + words)]
    for box, seen in doubtful[:_MOST_BLOTS]:
        is_upright = abs(box.tilt) < _STEEP
        options = [Keypoint("glyph", box.at, "", box.reach, box.size, tilt=box.tilt + turn) for turn in (0, pi)]
        readings = [(*read_box(option, page, original), option) for option in options[: 1 if is_upright else 2]]
        usual = [
            each
            for each in readings
            if each[1] > (_SURE_GLYPH if each[0] == "?" else _OCR_SURE) and _is_label(each[0], box)
        ]
        if usual:
            text, chance, box = max(usual, key=lambda reading: reading[1])
            for found in (names, words):
                found[:] = [word for word in found if not set(word.glyphs) & set(seen)]
            words.append(Word([box], {text: chance}))


def _blots(ink: Ink, detections: Detections) -> Iterator[Keypoint]:
    """Each patch of ink that is the size of a label and lies on no line, as one wide character."""
    lines = cv2.resize(detections.maps.max(0), None, fx=CELL, fy=CELL) > _ON_A_LINE
    loose = ((ink.darkness > INKED) & ~lines).astype(np.uint8)
    for dot in detections.of("dot", _SURE_DOT):  # else a point and its letter look like a sloping label
        cv2.circle(loose, (int(dot.at.real), int(dot.at.imag)), _DOT_RADIUS, (0,), -1)
    _, patches, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(loose, np.ones((_JOIN, _SPACE), np.uint8)))
    for number, (left, top, width, height, _) in enumerate(stats[1:].tolist(), 1):
        if not _HEIGHTS[0] + _JOIN < max(width, height) < _LONGEST:
            continue
        window = np.s_[top : top + height, left : left + width]
        inked = cv2.findNonZero(loose[window] * (patches[window] == number))
        (x, y), (along, across), turn = cv2.minAreaRect(inked)
        way = rect(1, radians(turn)) * (1 if along >= across else 1j)
        along, across, tilt = max(along, across), min(along, across), phase(way**2) / 2
        if along < _ELONGATED * across or abs(tilt) < _SLOPING or along < _HEIGHTS[1]:
            x, y, along, across = cv2.boundingRect(inked)
            x, y, tilt = x + (along - 1) / 2, y + (across - 1) / 2, 0.0
        if _HEIGHTS[0] < across < _HEIGHTS[1]:
            middle = complex(left + x + 0.5, top + y + 0.5)
            yield Keypoint("glyph", middle, "", complex(along + 1, across + 1) / 2, across, tilt=tilt)


def _within(box: Keypoint, detections: Detections) -> list[Keypoint]:
    offsets = (((glyph.at - box.at) / rect(1, box.tilt), glyph) for glyph in detections.of("glyph"))
    return [glyph for at, glyph in offsets if abs(at.real) < box.reach.real + 1 and abs(at.imag) < box.reach.imag + 1]


def _is_doubtful(box: Keypoint, seen: list[Keypoint]) -> bool:
    """Where the detector saw no character at all, the ink is a mark. A sloping label must have been seen to slope."""
    sure = [glyph for glyph in seen if glyph.score > _SURE_GLYPH and max(glyph.odds.values()) > _SURE_NAME]
    if box.tilt:
        if any(glyph.name in "ABDEFGHMNPQR" for glyph in sure):
            return False
        return bool(seen) and not (len(sure) == len(seen) > 1 and all(glyph.tilt for glyph in sure))
    return bool(seen) and not sure


def _is_torn(seen: list[Keypoint], words: list[Word]) -> bool:
    """Whether a number and what follows it were taken for several words, or for no value."""
    pieces = [word for word in words if set(word.glyphs) & set(seen)]
    is_broken = len(pieces) > 1 or not all(word.writing.is_usual for word in pieces)
    is_broken &= not any(word.writing.value and {"/", "√"} & set(word.text) for word in pieces)  # beyond the OCR
    return is_broken and len(seen) > 2 and any(glyph.name in "m23456789" for glyph in seen)


def _is_label(text: str, box: Keypoint) -> bool:
    """A lone letter may be a point's name, so only the usual unknowns count."""
    writing = Writing.of(text)
    if box.tilt:
        return writing.is_usual and len(text) > 1
    return text in ("x", "?") or (writing.is_usual and bool(writing.unit or "°" in text))
