import random
from cmath import phase
from dataclasses import replace
from itertools import pairwise
from math import pi

import cv2
import numpy as np
import pytest

from fgeo_parser.training.examples.detector.synthetic.lettering import Type, typeset
from fgeo_parser.vision.detections import CELL, DIRECTIONS, STROKE_MAPS, Detections, Keypoint
from fgeo_parser.vision.preprocess import Page
from fgeo_parser.vision.reading import Reading
from fgeo_parser.vision.statements import diagram_of

SIDE = 320
SUBPIXELS = 4  # OpenCV's shift, in bits


class Sheet:
    """A picture, and what a faultless detector would see in it. y runs downwards."""

    def __init__(self):
        self.pixels = np.full((SIDE, SIDE, 3), 255, np.uint8)
        self.painted = None
        self.maps = np.zeros((len(STROKE_MAPS), SIDE // CELL, SIDE // CELL), np.uint8)
        self.keypoints = []

    def ink(self, *path):
        """What the detector does not see."""
        cv2.polylines(self.pixels, [_fixed(path)], False, (0, 0, 0), 1, cv2.LINE_AA, SUBPIXELS)

    def lines(self, *path):
        self.ink(*path)
        for a, b in pairwise(path):
            self._see(round(phase(b - a) / pi * DIRECTIONS) % DIRECTIONS, (a, b))
        self.keypoints += [Keypoint("end", at) for at in path]

    def arc(self, centre, radius, start=0, degrees=360):
        path = centre + radius * np.exp(1j * np.radians(np.linspace(start, start + degrees, 60)))
        self.ink(*path)
        self._see(STROKE_MAPS.index("circle"), path)

    def fill(self, colour, *corners):
        self.painted = np.full_like(self.pixels, 255) if self.painted is None else self.painted
        cv2.fillPoly(self.painted, [_fixed(corners)], colour, cv2.LINE_8, SUBPIXELS)

    def head(self, tip, way):
        corners = tip, tip - way * (11 + 4j), tip - way * (11 - 4j)
        cv2.fillPoly(self.pixels, [_fixed(corners)], (0, 0, 0), cv2.LINE_AA, SUBPIXELS)

    def write(self, text, middle, odds=None, scores=None):
        """`odds` and `scores` are those of some of its characters."""
        glyphs = typeset(text, Type(("STIXGeneralItalic", "STIXGeneral"), 13.5), random.Random(0))[1]
        shift = middle - np.mean([glyph.at for glyph in glyphs])
        for glyph in glyphs:
            each, score = (odds or {}).get(glyph.name, {glyph.name: 1.0}), (scores or {}).get(glyph.name, 1.0)
            self.keypoints.append(
                replace(glyph.moved(1, complex(shift)), name=next(iter(each)), odds=each, score=score)
            )

    def triangle(self):
        """With the right angle at B."""
        self.lines(60 + 60j, 60 + 180j, 220 + 180j, 60 + 60j)
        for name, at in (("A", 50 + 50j), ("B", 48 + 190j), ("C", 233 + 185j)):
            self.write(name, at)

    def read(self, letters=""):
        painted = None if self.painted is None else np.minimum(self.painted, self.pixels)
        detections = Detections(self.maps.astype(np.float32) / 255, self.keypoints)
        return diagram_of(Reading(Page(self.pixels, painted=painted), detections, set(letters)))

    def facts(self, letters=""):
        return {str(statement.term) for statement in self.read(letters).statements}

    def _see(self, layer, path):
        cv2.polylines(self.maps[layer], [_fixed(np.array(path) / CELL)], False, (255,), 1, cv2.LINE_AA, SUBPIXELS)


def _fixed(path):
    places = (np.array(path, complex) - (0.5 + 0.5j)) * 2**SUBPIXELS
    return np.stack([places.real, places.imag], 1).round().astype(np.int32)


@pytest.fixture
def sheet():
    return Sheet()
