"""Which maps and names a detector gives, and in what order. Each weights folder states its own."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from fgeo_parser.vision.detections import KEYPOINT_MAPS, MAPS, NAMES, STROKE_MAPS

UNIT = 8  # pixels in one unit of a predicted reach or size


@dataclass(frozen=True)
class Outputs:
    maps: tuple[str, ...]
    names: dict[str, tuple[str, ...]]  # by the kind of keypoint
    measures: int  # of a keypoint: its reach's x and y, its size and, if there are four, its tilt

    @classmethod
    def from_json(cls, data: dict[str, Any] | None) -> "Outputs":
        if data is None:
            return _UNSTATED
        names = {kind: tuple(names.split()) for kind, names in data["names"].items()}
        return cls(tuple(data["maps"].split()), names, data["measures"])

    def to_json(self) -> dict[str, Any]:
        names = {kind: " ".join(names) for kind, names in self.names.items()}
        return {"maps": " ".join(self.maps), "names": names, "measures": self.measures}

    @cached_property
    def numbers(self) -> dict[tuple[str, str], int]:
        """The place of each kind and name among the scores."""
        pairs = ((kind, name) for kind, names in self.names.items() for name in names)
        return {pair: number for number, pair in enumerate(pairs)}

    def scores_of(self, kind: str) -> slice:
        first = self.numbers[kind, self.names[kind][0]]
        return slice(first, first + len(self.names[kind]))


CURRENT = Outputs(MAPS, NAMES, 4)
# What a folder has that does not say.
_UNSTATED = Outputs(
    STROKE_MAPS + KEYPOINT_MAPS,
    {
        "tag": tuple(ascii_uppercase),
        "glyph": tuple(ascii_uppercase + ascii_lowercase + digits + "+-=().,/°'√παβγθ∠"),
        "mark": ("right", "leader", "bound", *(f"{kind}{n}" for kind in ("ticks", "arrows", "arcs") for n in "123")),
    },
    3,
)
