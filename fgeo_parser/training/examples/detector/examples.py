"""The detector's training examples: windows on synthetic pictures, and on real pictures that have labels."""

import logging
import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from fgeo_parser.training.examples.batches import Encoded
from fgeo_parser.training.examples.detector.real import LabelledPicture
from fgeo_parser.training.examples.detector.replay import Replay
from fgeo_parser.training.examples.detector.synthetic import synthetic_picture, watermarked
from fgeo_parser.training.examples.detector.synthetic.style import worn
from fgeo_parser.training.examples.detector.targets import DetectorTargets, keypoint_row
from fgeo_parser.vision.detections import OVERLAY_MAPS, Keypoint
from fgeo_parser.vision.outputs import CURRENT, Outputs
from fgeo_parser.vision.picture import load_picture
from fgeo_parser.vision.preprocess import whitened, window
from fgeo_parser.vision.scale import guess_scale

log = logging.getLogger(__name__)

_WATERMARKED = 0.15  # the share of windows on real pictures that are given a watermark
_RETRIES = 3
_ROWS = 64  # of keypoints, for each example


class DetectorExamples:
    """An epoch has `size` examples, of which a share of `real` come from `pictures` if there are any."""

    def __init__(
        self,
        pictures: Sequence[LabelledPicture],
        size: int,
        side: int,
        real: float,
        outputs: Outputs = CURRENT,
        replays: int = 0,
    ) -> None:
        self._pictures, self._size, self._side, self._real, self._outputs = pictures, size, side, real, outputs
        self.replay = Replay(replays)
        self.left_out: dict[int, str] = {}

    def __len__(self) -> int:
        return self._size

    def preload(self, threads: int) -> None:
        """Reads the real pictures now, so that the loader's workers share them."""
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(_load, [picture.path for picture in self._pictures]))

    def encode(self, index: int, rng: random.Random | None) -> Encoded:
        rng = rng or random.Random(index)
        for _ in range(_RETRIES):
            try:
                return self._example(rng)
            except Exception as error:  # one degenerate figure in a million must not end a run
                log.warning(f"An example could not be drawn, and another takes its place: {error!r}")
        return self._example(rng)

    def _example(self, rng: random.Random) -> Encoded:
        if self._pictures and rng.random() < self._real:
            pixels, targets = self._window(rng.choice(self._pictures), rng)
        else:
            pixels, targets = synthetic_picture(self._side, rng)
        named = [k for k in targets.keypoints if (k.kind, k.name) in self._outputs.numbers and _inside(k, self._side)]
        rows = [list(map(float, keypoint_row(keypoint, self._outputs))) for keypoint in named[:_ROWS]]
        np.asarray_chkfinite(rows)
        blank = [0.0] * (3 + CURRENT.measures)
        return Encoded((pixels, targets.maps(self._side, self._outputs.maps)), rows + [blank] * (_ROWS - len(rows)), 0)

    def stack(self, sources: list[tuple[np.ndarray, ...]]) -> tuple[Tensor, ...]:
        return tuple(torch.from_numpy(np.stack(part)) for part in zip(*sources, strict=True))

    def _window(self, picture: LabelledPicture, rng: random.Random) -> tuple[np.ndarray, DetectorTargets]:
        (pixels, guessed), side = _load(picture.path), self._side
        span = round(side / (picture.scale or guessed) / 2 ** rng.triangular(-0.4, 0.35, 0))
        focus = 0.5 * rng.choice([keypoint.at for keypoint in picture.targets.keypoints] or [0j])
        focus += 0.25 * complex(*pixels.shape[1::-1])
        corner = complex(*(round(z - span * rng.uniform(0.35, 0.65)) for z in (focus.real, focus.imag)))
        square = window(pixels, corner + span * (0.5 + 0.5j), side, factor := side / span)
        if rng.random() < _WATERMARKED:
            square = watermarked(square, rng)
        targets = picture.targets.moved(factor, -corner * factor)
        targets.unknown = targets.unknown | set(OVERLAY_MAPS)
        return worn(square, rng) if rng.random() < 0.6 else square, targets


def _inside(keypoint: Keypoint, side: int) -> bool:
    return 2 < keypoint.at.real < side - 2 and 2 < keypoint.at.imag < side - 2


@lru_cache(maxsize=8000)
def _load(path: Path) -> tuple[np.ndarray, float]:
    """A picture, and a guess at the scale that suits the detector."""
    pixels = whitened(np.asarray(load_picture(path)))
    return pixels, min(max(guess_scale(pixels), 0.35), 2)
