"""What the detector sees in a picture, before any geometry is done.

Positions in `vision` are complex numbers x + yj, in pixels from the picture's top left corner, with y downwards.
"""

from dataclasses import dataclass, field
from string import ascii_lowercase, ascii_uppercase, digits

import cv2
import numpy as np

LETTER_HEIGHT = 13.5  # pictures are scaled until their capitals are about so many pixels high
PATCH = 32  # pixels along each side of a close look at one keypoint
CELL = 2  # pixels along each side of a map's cell

DIRECTIONS = 4  # a straight stroke shows in the maps of the directions near its own: 0°, 45°, 90°, 135°
STROKE_MAPS = (*(f"line{direction}" for direction in range(DIRECTIONS)), "circle", "dashed")
# A tag is a dot with a letter stamped at its upper right, as annotation tools add to a finished picture.
KEYPOINT_MAPS = ("end", "dot", "tag", "glyph", "mark")
# What is drawn but is not the figure: dimension lines and braces, arrows from a label, and filled or hatched faces.
OVERLAY_MAPS = ("dimension", "leader", "shading")
MAPS = STROKE_MAPS + KEYPOINT_MAPS + OVERLAY_MAPS

NAMES = {
    "tag": tuple(ascii_uppercase),
    "glyph": tuple(ascii_uppercase + ascii_lowercase + digits + "+-=().,/°'√παβγθ∠" + '?:"×φδ米厘分'),
    # A bound is one end of a dimension line or a brace.
    "mark": ("right", "bound", *(f"{kind}{n}" for kind in ("ticks", "arrows", "arcs") for n in (1, 2, 3))),
}


@dataclass(eq=False)
class Keypoint:
    """A small thing at one place.

    | name or kind | at         | reach                          | size               |
    | glyph        | its middle | half its width and height      | a capital's height |
    | tag          | its dot    |                                | its letter's height|
    | right, arcs  | its middle | from there to the vertex       | the arc's radians  |
    | leader       | its tip    | from there to its tail         |                    |
    | bound        | the end    | from there to the line's middle|                    |
    """

    kind: str
    at: complex
    name: str = ""
    reach: complex = 0j
    size: float = 0.0
    score: float = 1.0
    odds: dict[str, float] = field(default_factory=dict)  # of the likeliest names
    tilt: float = 0.0  # of a glyph's baseline, in radians; its reach is along that and across it

    def moved(self, factor: float, shift: complex = 0j) -> "Keypoint":
        size = self.size if self.kind == "mark" else self.size * factor
        at, reach = self.at * factor + shift, self.reach * factor
        return Keypoint(self.kind, at, self.name, reach, size, self.score, self.odds, self.tilt)


@dataclass
class Detections:
    maps: np.ndarray  # (len(STROKE_MAPS), rows, columns), from 0 to 1
    keypoints: list[Keypoint]
    overlays: dict[str, np.ndarray] = field(default_factory=dict)  # those of OVERLAY_MAPS that the detector has

    def of(self, kind: str, least: float = 0.0) -> list[Keypoint]:
        return [keypoint for keypoint in self.keypoints if keypoint.kind == kind and keypoint.score >= least]

    def map(self, name: str) -> np.ndarray:
        return self.maps[STROKE_MAPS.index(name)]


def sample(cells: np.ndarray, at: np.ndarray) -> np.ndarray:
    """A map's values at positions in pixels, in an array of one or two dimensions."""
    x, y = (np.atleast_2d(z / CELL - 0.5).astype(np.float32) for z in (at.real, at.imag))
    return cv2.remap(cells, x, y, cv2.INTER_LINEAR).reshape(at.shape)


def positions(mask: np.ndarray) -> np.ndarray:
    """The middles of a map's true cells, in pixels."""
    rows, columns = mask.nonzero()
    return CELL * (columns + 0.5 + 1j * (rows + 0.5))


def runs(flags: np.ndarray) -> np.ndarray:
    """(n, 2): where each run of true values starts and stops."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
