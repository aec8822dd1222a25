"""Arrows from a label to what it means, followed in the ink."""

import cv2
import numpy as np

from fgeo_parser.figure.plane import segment_distance, unit
from fgeo_parser.vision.detections import CELL, LETTER_HEIGHT, Detections, Keypoint
from fgeo_parser.vision.ink import Ink
from fgeo_parser.vision.linework import Linework
from fgeo_parser.vision.preprocess import darkness
from fgeo_parser.vision.words import Word

_GREY = 45  # the most by which the colours of black ink differ
_INKED = 35
_ON_A_CURVE, _SURE_GLYPH, _SURE_BOUND = 0.3, 0.4, 0.3
_LEAVES = 0.7  # letter heights: a leader starts so near its label, and goes so much farther
_MOST_INK = 25 * LETTER_HEIGHT  # pixels
_HEAVIER = 1.3  # its head has so many times the ink of its tail
_STRAIGHT = 3.5  # pixels from the line between its ends
_BRIDGES = (5, 9, 13)  # pixels of a leader that a line or a letter may hide
_BY_A_CORNER, _LONGEST = 3.2 * LETTER_HEIGHT, 6 * LETTER_HEIGHT
_END = 0.5 * LETTER_HEIGHT  # so much of each end is weighed
_STROKE_WIDTH, _CIRCLE_WIDTH = 7, 9  # pixels; ink within such a band may be the figure's


def traced_leaders(
    pixels: np.ndarray, detections: Detections, work: Linework, words: list[Word]
) -> dict[Word, Keypoint | None]:
    """A label has one if exactly one black stroke runs away from it, and ends in an arrowhead."""
    ink = _loose_ink(pixels, detections, work, detections.of("glyph", _SURE_GLYPH))
    rows, columns = (ink > _INKED).nonzero()
    parts = _parts(ink, _BRIDGES[0])
    places, weights = columns + 0.5 + 1j * (rows + 0.5), ink[rows, columns].astype(float)
    leaders: dict[Word, Keypoint | None] = dict.fromkeys(words)
    bounds = [keypoint.at for keypoint in detections.of("mark", _SURE_BOUND) if keypoint.name == "bound"]
    for word in words:
        gaps = word.gap(places) / LETTER_HEIGHT
        leaving = [own for part in np.unique(parts[gaps < _LEAVES]) if np.ptp(gaps[own := parts == part]) > _LEAVES]
        if len(leaving) == 1 and leaving[0].sum() < _MOST_INK:
            path, weight, gap = places[leaving[0]], weights[leaving[0]], gaps[leaving[0]]
            tail = path[np.argmin(gap)]
            tip = path[np.argmax(abs(path - tail))]
            if any(np.median(segment_distance(path, each.a, each.b)) < _STRAIGHT for each in work.strokes):
                continue
            head, shaft = (weight[abs(path - end) < _END].sum() for end in (tip, tail))
            # A side that it crosses may hide its head. Unlike an angle's arc, it is straight and points away.
            is_pointer = "°" in word.text and np.ptp(gap) > 1 and segment_distance(path, tail, tip).max() < _STRAIGHT
            is_pointer &= bool(segment_distance(tail, word.middle, tip) < _STRAIGHT)
            if (head > _HEAVIER * shaft or is_pointer) and all(abs(tip - bound) > LETTER_HEIGHT for bound in bounds):
                if is_pointer:
                    beyond = tip + unit(tip - tail) * np.arange(LETTER_HEIGHT)
                    tip = beyond[np.argmin(np.append(Ink(pixels).at(beyond), False)[1:])]
                # At the vertex itself, a tip says nothing of which angle is meant. It is the rim of a coloured wedge.
                if "°" not in word.text or all(abs(tip - vertex.at) > _END for vertex in work.vertices):
                    leaders[word] = Keypoint("mark", complex(tip), "leader", complex(tail - tip))
    return leaders


def broken_leaders(
    pixels: np.ndarray, detections: Detections, work: Linework, words: list[Word], heads: list[Word]
) -> dict[Word, Keypoint]:
    """For angles' labels that fit nowhere: a stroke that runs from one, across a side, into a corner.

    `heads` are the lone characters, any of which may be a misread arrowhead.
    """
    spared = [glyph.at for word in heads for glyph in word.glyphs]
    glyphs = [glyph for glyph in detections.of("glyph", _SURE_GLYPH) if glyph.at not in spared]
    ink = _loose_ink(pixels, detections, work, glyphs)
    rows, columns = (ink > _INKED).nonzero()
    places = columns + 0.5 + 1j * (rows + 0.5)
    corners = [vertex.at for vertex in work.vertices if len(vertex.curves) > 1]
    leaders: dict[Word, Keypoint] = {}
    for parts in (_parts(ink, bridge) for bridge in _BRIDGES):
        for word in (each for each in words if each not in leaders):
            gaps, found = word.gap(places) / LETTER_HEIGHT, []
            for own in (parts == part for part in np.unique(parts[gaps < _LEAVES])):
                path = places[own]
                tail = path[np.argmin(gaps[own])]
                tip = path[np.argmax(abs(path - tail))]
                is_long = LETTER_HEIGHT < abs(tip - tail) < _LONGEST and len(path) < _MOST_INK
                is_in_corner = any(abs(tip - corner) < _BY_A_CORNER for corner in corners)
                if is_long and is_in_corner and work.strokes_between(word.middle, tip):
                    found.append(Keypoint("mark", complex(tip), "leader", complex(tail - tip)))
            if len(found) == 1:
                leaders[word] = found[0]
    return leaders


def _loose_ink(pixels: np.ndarray, detections: Detections, work: Linework, glyphs: list[Keypoint]) -> np.ndarray:
    """The black ink that is neither the figure nor these characters."""
    red, green, blue = cv2.split(pixels)
    tint = cv2.max(cv2.max(red, green), blue) - cv2.min(cv2.min(red, green), blue)
    ink: np.ndarray = darkness(pixels) * (tint < _GREY)
    figure = cv2.resize(detections.maps.max(0), None, fx=CELL, fy=CELL) > _ON_A_CURVE
    ink[figure & _near_curves(ink.shape, work)] = 0
    for glyph in glyphs:
        low, high = glyph.at - glyph.reach - (1 + 1j), glyph.at + glyph.reach + (1 + 1j)
        cv2.rectangle(ink, _pixel(low), _pixel(high), (0,), -1)
    return ink


def _parts(ink: np.ndarray, bridge: int) -> np.ndarray:
    """The stroke of each inked pixel. They are thickened, so that an arrow stays whole where it crosses a line."""
    thick = cv2.dilate((ink > _INKED).astype(np.uint8), np.ones((bridge, bridge), np.uint8))
    return np.asarray(cv2.connectedComponents(thick)[1][ink > _INKED])


def _near_curves(shape: tuple[int, ...], work: Linework) -> np.ndarray:
    near = np.zeros(shape, np.uint8)
    for stroke in work.strokes:
        cv2.line(near, _pixel(stroke.a), _pixel(stroke.b), (1,), _STROKE_WIDTH)
    for circle in work.circles:
        cv2.circle(near, _pixel(circle.centre), round(circle.radius), (1,), _CIRCLE_WIDTH)
    return near > 0


def _pixel(at: complex) -> tuple[int, int]:
    return int(at.real), int(at.imag)
