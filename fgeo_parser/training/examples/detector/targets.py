"""What the detector should see in a picture, and the maps that say so. Positions are as in `vision`."""

from dataclasses import dataclass, field
from math import ceil, pi
from typing import Any

import cv2
import numpy as np

from fgeo_parser.vision.detections import CELL, DIRECTIONS, MAPS, Spot

SHIFT = 4  # OpenCV draws at whole numbers, of which so many bits are fractions of a pixel
_BUMP_SIGMA = 1.1  # in cells


@dataclass
class Truth:
    lines: list[tuple[complex, complex, bool]] = field(default_factory=list)  # ends, dashed
    arcs: list[tuple[complex, float, float, float, bool]] = field(default_factory=list)  # as for `arc_path`, dashed
    spots: list[Spot] = field(default_factory=list)
    unknown: set[str] = field(default_factory=set)  # maps that nothing is known about
    unsure: list[tuple[str, complex]] = field(default_factory=list)  # places in a map that nothing is known about

    def moved(self, factor: float, shift: complex) -> "Truth":
        return Truth(
            [(a * factor + shift, b * factor + shift, dashed) for a, b, dashed in self.lines],
            [(arc[0] * factor + shift, arc[1] * factor, *arc[2:]) for arc in self.arcs],
            [spot.moved(factor, shift) for spot in self.spots],
            self.unknown,
            [(name, at * factor + shift) for name, at in self.unsure],
        )

    def to_dict(self) -> dict[str, Any]:
        """As JSON values, with each position as a string."""
        return {
            "lines": [(str(a), str(b), dashed) for a, b, dashed in self.lines],
            "arcs": [(str(centre), *rest) for centre, *rest in self.arcs],
            "spots": [(s.kind, str(s.at), s.name, str(s.reach), float(s.size)) for s in self.spots],
            "unknown": sorted(self.unknown),
            "unsure": [(name, f"{at:.1f}") for name, at in self.unsure],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Truth":
        return cls(
            [(complex(a), complex(b), dashed) for a, b, dashed in data["lines"]],
            [(complex(centre), radius, start, turn, dashed) for centre, radius, start, turn, dashed in data["arcs"]],
            [Spot(kind, complex(at), name, complex(reach), size) for kind, at, name, reach, size in data["spots"]],
            set(data["unknown"]),
            [(name, complex(at)) for name, at in data["unsure"]],
        )

    def maps(self, side: int) -> tuple[np.ndarray, np.ndarray]:
        """The maps of a square picture, from 0 to 255, and which of their cells are known."""
        maps = np.zeros((len(MAPS), side // CELL, side // CELL), np.uint8)
        known = np.ones_like(maps)

        def trace(name: str, path: np.ndarray) -> None:
            cv2.polylines(maps[MAPS.index(name)], [fixed(path / CELL)], False, (255,), 1, cv2.LINE_AA, SHIFT)

        for a, b, dashed in self.lines:
            heading = np.angle(b - a) / pi * DIRECTIONS
            near = [n for n in range(DIRECTIONS) if abs((heading - n + 2) % DIRECTIONS - 2) < 0.7]
            for name in [f"line{n}" for n in near] + ["dashed"] * dashed:
                trace(name, np.array([a, b]))
        for centre, radius, start, turn, dashed in self.arcs:
            for name in ["circle"] + ["dashed"] * dashed:
                trace(name, arc_path(centre, radius, start, turn))
        cells = np.arange(side // CELL) + 0.5
        for spot in self.spots:
            across, down = (
                np.exp(-0.5 * ((cells - z / CELL) / _BUMP_SIGMA) ** 2) for z in (spot.at.real, spot.at.imag)
            )
            layer = maps[MAPS.index(spot.kind)]
            np.maximum(layer, (255 * down[:, None] * across).astype(np.uint8), out=layer)
        known[[MAPS.index(name) for name in self.unknown]] = 0
        for name, at in self.unsure:
            cv2.circle(known[MAPS.index(name)], (int(at.real / CELL), int(at.imag / CELL)), 4, (0,), -1)
        known |= maps > 30
        return maps, known


def arc_path(centre: complex, radius: float, start: float, turn: float) -> np.ndarray:
    """`start` and `turn` are in radians."""
    steps = ceil(abs(turn) * radius**0.5) + 2
    return centre + radius * np.exp(1j * (start + turn * np.arange(steps + 1) / steps))


def fixed(path: np.ndarray) -> np.ndarray:
    """Positions as OpenCV's drawing takes them: it counts from the middle of the first pixel."""
    return ((np.asarray(path, complex).view(float).reshape(-1, 2) - 0.5) * 2**SHIFT).round().astype(np.int32)
