"""The detector's training examples: windows on practice pictures, and on real pictures whose truth is known."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from fgeo_parser.datasets.dataset import Record
from fgeo_parser.figure.plane import TURN, segment_distance
from fgeo_parser.files import read_json
from fgeo_parser.training.examples.batches import Encoded
from fgeo_parser.training.examples.detector.synthetic import practice_picture
from fgeo_parser.training.examples.detector.synthetic.look import worn
from fgeo_parser.training.examples.detector.targets import Truth
from fgeo_parser.training.networks.detector import spot_row
from fgeo_parser.vision.detections import LETTER_HEIGHT, MAPS, NAMES, PATCH, Spot
from fgeo_parser.vision.picture import load_picture
from fgeo_parser.vision.preprocess import whitened, window
from fgeo_parser.vision.scale import guess_scale

_GEOMETRY3K_TAG_HEIGHT = 21
_CARDS = 18  # with each example
_CARD_ODDS = {"glyph": 1.0, "tag": 0.4, "mark": 3.0}


@dataclass
class LabelledPicture:
    path: Path
    truth: Truth  # in the picture's own pixels
    scale: float | None = None  # that suits the detector, if it is known


class DetectorExamples:
    """An epoch has `size` examples, of which a share of `real` come from `pictures` if there are any."""

    def __init__(self, pictures: Sequence[LabelledPicture], size: int, side: int, real: float) -> None:
        self._pictures, self._size, self._side, self._real = pictures, size, side, real
        self._deck = 2 * size  # how many practice pictures are kept to cut cards from
        self.left_out: dict[int, str] = {}

    def __len__(self) -> int:
        return self._size

    def encode(self, index: int, rng: random.Random | None) -> Encoded:
        rng = rng or random.Random(index)
        if self._pictures and rng.random() < self._real:
            pixels, truth = self._window(rng.choice(self._pictures), rng)
        else:
            pixels, truth = practice_picture(self._side, rng)
        rows: list[Any] = [spot_row(spot) for spot in truth.spots if spot.name and _inside(spot, self._side, 1)]
        cards, card_rows = zip(*islice(self._cards(rng), _CARDS), strict=True)
        source = (pixels, *truth.maps(self._side), np.stack(cards), np.array(card_rows, np.float32))
        return Encoded(source, [[0.0] * len(card_rows[0]), *rows], 0)

    def stack(self, sources: list[tuple[np.ndarray, ...]]) -> tuple[Tensor, ...]:
        return tuple(torch.from_numpy(np.stack(part)) for part in zip(*sources, strict=True))

    def _window(self, picture: LabelledPicture, rng: random.Random) -> tuple[np.ndarray, Truth]:
        pixels, side = _pixels(picture.path), self._side
        span = round(side / (picture.scale or _scale(picture.path)) / 2 ** rng.triangular(-0.4, 0.35, 0))
        focus = 0.75 * rng.choice([spot.at for spot in picture.truth.spots] or [0j])
        focus += 0.125 * complex(*pixels.shape[1::-1])
        corner = complex(*(round(z - span * rng.uniform(0.3, 0.7)) for z in (focus.real, focus.imag)))
        square = window(pixels, corner + span * (0.5 + 0.5j), side, factor := side / span)
        return worn(square, rng) if rng.random() < 0.5 else square, picture.truth.moved(factor, -corner * factor)

    def _cards(self, rng: random.Random) -> Iterator[tuple[np.ndarray, list[float]]]:
        """Loose patches, without end. They teach names for a hundredth of a picture's cost."""
        while True:
            if self._pictures and rng.random() < self._real:
                picture = rng.choice(self._pictures)
                pixels, spots, scale = _pixels(picture.path), picture.truth.spots, picture.scale or _scale(picture.path)
            else:
                (pixels, spots), scale = _deck_picture(rng.randrange(self._deck), self._side), 1.0
            named = [spot for spot in spots if spot.name]
            for spot in rng.choices(named, [_CARD_ODDS[spot.kind] for spot in named], k=2) if named else ():
                factor = (LETTER_HEIGHT / spot.size if spot.kind == "tag" else scale) * 2 ** rng.uniform(-0.2, 0.2)
                card = window(pixels, spot.at + complex(rng.gauss(0, 0.6), rng.gauss(0, 0.6)) / factor, PATCH, factor)
                yield worn(card, rng) if scale != 1 and rng.random() < 0.5 else card, spot_row(spot.moved(factor))


@cache
def _deck_picture(number: int, side: int) -> tuple[np.ndarray, list[Spot]]:
    pixels, truth = practice_picture(side, random.Random(f"deck {number}"))
    return pixels, [spot for spot in truth.spots if _inside(spot, side, 4)]


def _inside(spot: Spot, side: int, margin: float) -> bool:
    return margin < spot.at.real < side - margin and margin < spot.at.imag < side - margin


@cache
def _scale(path: Path) -> float:
    return min(max(guess_scale(_pixels(path)), 0.35), 2)


@lru_cache(maxsize=5000)
def _pixels(path: Path) -> np.ndarray:
    return whitened(np.asarray(load_picture(path)))


def pixel_labels(folder: Path, records: Sequence[Record]) -> dict[int, LabelledPicture]:
    """What a dataset's geometry3k_pixels.json says: the tags, and the strokes of the pictures that it fits."""
    path = folder / "geometry3k_pixels.json"
    entries = read_json(path) if path.exists() else {}
    return {
        record.id: LabelledPicture(record.diagram, _truth(entries[str(record.id)]))
        for record in records
        if str(record.id) in entries
    }


def _truth(entry: dict[str, Any]) -> Truth:
    at = {name: complex(x + 0.5, y + 0.5) for name, (x, y) in entry["points"].items()}
    tags = [
        Spot("tag", position, name * (name in NAMES["tag"]), size=_GEOMETRY3K_TAG_HEIGHT)
        for name, position in at.items()
    ]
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
