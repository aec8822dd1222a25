"""What the detector should see in a picture, and the maps that say so. Positions are as in `vision`."""

from cmath import phase
from dataclasses import dataclass, field
from functools import cache
from math import ceil, pi
from typing import Any

import cv2
import numpy as np

from fgeo_parser.vision.detections import CELL, DIRECTIONS, Keypoint
from fgeo_parser.vision.outputs import UNIT, Outputs

SHIFT = 4  # OpenCV draws at whole numbers, of which so many bits are fractions of a pixel
FULL, UNKNOWN = 254, 255  # a map's cell
_BUMP_SIGMA = 1.1  # in cells
_BUMP_REACH = 4  # in cells
_BUMP_STEPS = 16  # in a cell
_UNSURE_RADIUS = 4  # in cells
_SURELY_MARKED = 30  # a cell above this is known, whatever else is not


@dataclass
class DetectorTargets:
    lines: list[tuple[complex, complex, bool]] = field(default_factory=list)  # ends, dashed
    arcs: list[tuple[complex, float, float, float, bool]] = field(default_factory=list)  # as for `arc_path`, dashed
    keypoints: list[Keypoint] = field(default_factory=list)
    unknown: set[str] = field(default_factory=set)  # maps that nothing is known about
    unsure: list[tuple[str, complex]] = field(default_factory=list)  # places in a map that nothing is known about
    # Only synthetic pictures have these two, and they are not saved.
    paths: list[tuple[str, np.ndarray]] = field(default_factory=list)  # dimension lines and leaders, by their map
    shaded: list[list[np.ndarray]] = field(default_factory=list)  # faces, as their outlines and holes

    def moved(self, factor: float, shift: complex) -> "DetectorTargets":
        return DetectorTargets(
            [(a * factor + shift, b * factor + shift, dashed) for a, b, dashed in self.lines],
            [(arc[0] * factor + shift, arc[1] * factor, *arc[2:]) for arc in self.arcs],
            [keypoint.moved(factor, shift) for keypoint in self.keypoints],
            self.unknown,
            [(name, at * factor + shift) for name, at in self.unsure],
            [(name, path * factor + shift) for name, path in self.paths],
            [[outline * factor + shift for outline in face] for face in self.shaded],
        )

    def to_dict(self) -> dict[str, Any]:
        """As JSON values, with each position as a string."""
        return {
            "lines": [(str(a), str(b), dashed) for a, b, dashed in self.lines],
            "arcs": [(str(centre), *rest) for centre, *rest in self.arcs],
            "keypoints": [(k.kind, str(k.at), k.name, str(k.reach), float(k.size), k.tilt) for k in self.keypoints],
            "unknown": sorted(self.unknown),
            "unsure": [(name, f"{at:.1f}") for name, at in self.unsure],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "DetectorTargets":
        return cls(
            [(complex(a), complex(b), dashed) for a, b, dashed in data["lines"]],
            [(complex(centre), radius, start, turn, dashed) for centre, radius, start, turn, dashed in data["arcs"]],
            [
                Keypoint(kind, complex(at), name, complex(reach), size, tilt=tilt)
                for kind, at, name, reach, size, tilt in data["keypoints"]
            ],
            set(data["unknown"]),
            [(name, complex(at)) for name, at in data["unsure"]],
        )

    def maps(self, side: int, names: tuple[str, ...]) -> np.ndarray:
        """The named maps of a square picture, each cell from 0 to `FULL`, or else `UNKNOWN`."""
        maps = np.zeros((len(names), side // CELL, side // CELL), np.uint8)
        layers = dict(zip(names, maps, strict=True))
        for name, path in self._traces():
            if name in layers:
                cv2.polylines(layers[name], [fixed(path / CELL)], False, (FULL,), 1, cv2.LINE_AA, SHIFT)
        for face in self.shaded if "shading" in layers else ():
            cv2.fillPoly(layers["shading"], [fixed(outline / CELL) for outline in face], (FULL,), cv2.LINE_8, SHIFT)
        for keypoint in self.keypoints:
            _add_bump(layers[keypoint.kind], keypoint.at / CELL)
        for name in (self.unknown | {name for name, _ in self.unsure}) & layers.keys():
            hidden = np.full_like(layers[name], name in self.unknown)
            for at in (at for each, at in self.unsure if each == name):
                cv2.circle(hidden, (int(at.real / CELL), int(at.imag / CELL)), _UNSURE_RADIUS, (1,), -1)
            layers[name][(hidden > 0) & (layers[name] <= _SURELY_MARKED)] = UNKNOWN
        return maps

    def _traces(self) -> list[tuple[str, np.ndarray]]:
        traces = list(self.paths)
        for a, b, dashed in self.lines:
            heading = phase(b - a) / pi * DIRECTIONS
            near = [f"line{n}" for n in range(DIRECTIONS) if abs((heading - n + 2) % DIRECTIONS - 2) < 0.7]
            traces += [(name, np.array([a, b])) for name in ([*near, "dashed"] if dashed else near)]
        for *arc, dashed in self.arcs:
            traces += [(name, arc_path(*arc)) for name in (("circle", "dashed") if dashed else ("circle",))]  # type: ignore[arg-type]
        return traces


def keypoint_row(keypoint: Keypoint, outputs: Outputs) -> list[float]:
    """A named keypoint as a training target: 1 + its name's number, x, y, and its measures."""
    size = keypoint.size if keypoint.kind == "mark" else keypoint.size / UNIT
    measures = keypoint.reach.real / UNIT, keypoint.reach.imag / UNIT, size, keypoint.tilt
    return [1.0 + outputs.numbers[keypoint.kind, keypoint.name], keypoint.at.real, keypoint.at.imag, *measures]


def arc_path(centre: complex, radius: float, start: float, turn: float, steps: int = 0) -> np.ndarray:
    """`start` and `turn` are in radians."""
    steps = steps or ceil(abs(turn) * radius**0.5) + 2
    return centre + radius * np.exp(1j * (start + turn * np.arange(steps + 1) / steps))


def fixed(path: Any) -> np.ndarray:
    """Positions as OpenCV's drawing takes them: it counts from the middle of the first pixel."""
    return np.rint((np.ascontiguousarray(path, complex).view(float).reshape(-1, 2) - 0.5) * 2**SHIFT).astype(np.int32)


def _add_bump(layer: np.ndarray, at: complex) -> None:
    (left, x), (top, y) = (divmod(round((z - _BUMP_REACH) * _BUMP_STEPS), _BUMP_STEPS) for z in (at.real, at.imag))
    bump = _bump(x, y)[max(-top, 0) :, max(-left, 0) :]
    place = layer[max(top, 0) :, max(left, 0) :][: bump.shape[0], : bump.shape[1]]
    np.maximum(place, bump[: place.shape[0], : place.shape[1]], out=place)


@cache
def _bump(x: int, y: int) -> np.ndarray:
    """One whose top is so many `_BUMP_STEPS` into the middle cell."""
    cells = np.arange(-_BUMP_REACH, _BUMP_REACH + 1) + 0.5
    across, down = (np.exp(-0.5 * ((cells - z / _BUMP_STEPS) / _BUMP_SIGMA) ** 2) for z in (x, y))
    return (FULL * down[:, None] * across).astype(np.uint8)
