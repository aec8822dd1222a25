"""The detector's training examples: windows on practice pictures, and on real pictures whose truth is known."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor

from fgeo_parser.data.batches import Encoded
from fgeo_parser.data.dataset import Record
from fgeo_parser.data.practice import practice_picture
from fgeo_parser.data.practice.look import worn
from fgeo_parser.data.truth import Truth
from fgeo_parser.figure.plane import TURN, segment_distance
from fgeo_parser.files import read_json
from fgeo_parser.models.detector import spot_row
from fgeo_parser.vision.paper import resized, whitened
from fgeo_parser.vision.picture import load_picture
from fgeo_parser.vision.sighting import LETTER_HEIGHT, MAPS, NAMES, Spot

_GEOMETRY3K_LETTER_HEIGHT = 21


@dataclass
class LabelledPicture:
    path: Path
    letter_height: float
    truth: Truth  # in the picture's own pixels


class DetectorExamples:
    """An epoch has `size` examples, of which a share of `real` come from `pictures` if there are any."""

    def __init__(self, pictures: Sequence[LabelledPicture], size: int, side: int, real: float) -> None:
        self._pictures, self._size, self._side, self._real = pictures, size, side, real
        self.left_out: dict[int, str] = {}

    def __len__(self) -> int:
        return self._size

    def encode(self, index: int, rng: random.Random | None) -> Encoded:
        rng = rng or random.Random(index)
        if self._pictures and rng.random() < self._real:
            pixels, truth = self._window(rng.choice(self._pictures), rng)
        else:
            pixels, truth = practice_picture(self._side, rng)
        inside = (spot for spot in truth.spots if min(spot.at.real, spot.at.imag) > 1)
        named = [spot for spot in inside if max(spot.at.real, spot.at.imag) < self._side - 1 and spot.name]
        rows: list[Any] = [[0.0] * 6, *(spot_row(spot) for spot in named)]
        return Encoded((pixels, *truth.maps(self._side)), rows, 0)

    def stack(self, sources: list[tuple[np.ndarray, ...]]) -> tuple[Tensor, ...]:
        return tuple(torch.from_numpy(np.stack(part)) for part in zip(*sources, strict=True))

    def _window(self, picture: LabelledPicture, rng: random.Random) -> tuple[np.ndarray, Truth]:
        factor = LETTER_HEIGHT * 2 ** rng.triangular(-0.4, 0.35, 0) / picture.letter_height
        truth, side = picture.truth, self._side
        pixels = _pixels(picture.path)
        height, width = pixels.shape[:2]
        focus = rng.choice([spot.at for spot in truth.spots] or [0j]) * 0.75 + complex(width, height) * 0.125
        left, top = (round(z * factor - side * rng.uniform(0.3, 0.7)) for z in (focus.real, focus.imag))
        move = np.array([[1.0, 0, -left], [0, 1, -top]])
        window = cv2.warpAffine(
            resized(pixels, factor), move, (side, side), flags=cv2.INTER_NEAREST, borderValue=(255,) * 3
        )
        return worn(window, rng) if rng.random() < 0.5 else window, truth.moved(factor, -complex(left, top))


@lru_cache(maxsize=5000)
def _pixels(path: Path) -> np.ndarray:
    return whitened(np.asarray(load_picture(path)))


def pixel_labels(folder: Path, records: Sequence[Record]) -> dict[int, LabelledPicture]:
    """What a dataset's geometry3k_pixels.json says: the tags, and the strokes of the pictures that it fits."""
    path = folder / "geometry3k_pixels.json"
    entries = read_json(path) if path.exists() else {}
    return {
        record.id: LabelledPicture(record.diagram, _GEOMETRY3K_LETTER_HEIGHT, _truth(entries[str(record.id)]))
        for record in records
        if str(record.id) in entries
    }


def _truth(entry: dict[str, Any]) -> Truth:
    at = {name: complex(x + 0.5, y + 0.5) for name, (x, y) in entry["points"].items()}
    tags = [Spot("tag", position, name if name in NAMES["tag"] else "") for name, position in at.items()]
    if not entry["fits"]:
        return Truth(spots=tags, unknown=set(MAPS) - {"tag"})
    lines = list(_longest([(at[a], at[b]) for a, b in entry["segments"] if at[a] != at[b]]))
    return Truth(
        [(a, b, False) for a, b in lines],
        [(complex(x + 0.5, y + 0.5), radius, 0, TURN, False) for x, y, radius in entry["rings"].values()],
        tags + [Spot("end", end) for end in dict.fromkeys(end for line in lines for end in line)],
        {"dashed", "dot", "glyph", "mark"},
    )


def _longest(segments: list[tuple[complex, complex]]) -> Iterator[tuple[complex, complex]]:
    """Those that are no part of another."""
    kept: list[tuple[complex, complex]] = []
    for ends in sorted(segments, key=lambda ends: -abs(ends[0] - ends[1])):
        if not any(max(segment_distance(end, *other) for end in ends) < 8 for other in kept):
            kept.append(ends)
            yield ends
