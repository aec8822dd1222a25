"""What the detector sees in a picture, before any geometry is done.

Positions in `vision` are complex numbers x + yj, in pixels from the picture's top left corner, with y downwards.
"""

from dataclasses import dataclass, field
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np

LETTER_HEIGHT = 13.5  # pictures are scaled until their capitals are about so many pixels high
CELL = 2  # pixels along each side of a map's cell

DIRECTIONS = 4  # a straight stroke shows in the maps of the directions near its own: 0°, 45°, 90°, 135°
STROKE_MAPS = (*(f"line{direction}" for direction in range(DIRECTIONS)), "circle", "dashed")
# A tag is a dot with a letter stamped at its upper right, as annotation tools add to a finished picture.
SPOT_MAPS = ("end", "dot", "tag", "glyph", "mark")
MAPS = STROKE_MAPS + SPOT_MAPS

NAMES = {
    "tag": tuple(ascii_uppercase),
    "glyph": tuple(ascii_uppercase + ascii_lowercase + digits + "+-=().,/°'√παβγθ∠"),
    # A leader is an arrow from a label to what it means, and a bound is one end of a measuring line.
    "mark": ("right", "leader", "bound", *(f"{kind}{n}" for kind in ("ticks", "arrows", "arcs") for n in (1, 2, 3))),
}


@dataclass(eq=False)
class Spot:
    """A small thing at one place.

    | name or kind | at         | reach                          | size               |
    | glyph        | its middle | half its width and height      | a capital's height |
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


@dataclass
class Sighting:
    maps: np.ndarray  # (len(STROKE_MAPS), rows, columns), from 0 to 1
    spots: list[Spot]

    def of(self, kind: str, least: float = 0.0) -> list[Spot]:
        return [spot for spot in self.spots if spot.kind == kind and spot.score >= least]
