"""Running the detector, and turning its maps and scores into spots."""

from itertools import accumulate

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fgeo_parser.runtime.backends import DetectorBackend
from fgeo_parser.vision.detections import CELL, MAPS, NAMES, PATCH, SPOT_MAPS, STROKE_MAPS, Sighting, Spot

UNIT = 8  # pixels in one unit of a predicted reach or size
FIRST_NAME = dict(zip(NAMES, accumulate(map(len, NAMES.values()), initial=0), strict=False))
_LEAST_SCORE = 0.15
_MOST_SPOTS = 1500  # of each kind
_NAMES_KEPT = 8  # for each spot


def detect(pixels: np.ndarray, backend: DetectorBackend) -> Sighting:
    """`pixels` are (height, width, 3), and both sides are multiples of 16."""
    maps, *context = backend.survey(pixels)
    spots = [spot for kind in SPOT_MAPS for spot in _peaks(maps[MAPS.index(kind)], kind)]
    if named := [spot for spot in spots if spot.kind in NAMES]:
        names, shapes = backend.inspect(*_cut(pixels, context, np.array([spot.at for spot in named])))
        for spot, scores, (x, y, size) in zip(named, names, shapes.tolist(), strict=True):
            spot.odds = _odds(spot.kind, scores)
            spot.name, spot.reach, spot.size = next(iter(spot.odds)), complex(x, y) * UNIT, size
            if spot.kind != "mark":
                spot.reach, spot.size = complex(max(x * UNIT, 1), max(y * UNIT, 1)), max(size * UNIT, 4)
    return Sighting(maps[: len(STROKE_MAPS)], spots)


def name_patches(patches: np.ndarray, kind: str, backend: DetectorBackend) -> list[dict[str, float]]:
    """The odds of the names of spots in the middle of (n, PATCH, PATCH, 3) pixels."""
    return [_odds(kind, scores) for scores in backend.inspect(patches)[0]]


def _cut(pixels: np.ndarray, context: list[np.ndarray], places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The patch at each place, and the features there."""
    height, width = pixels.shape[:2]
    x, y = (np.clip(z.round().astype(int), 0, side - 1) for z, side in ((places.real, width), (places.imag, height)))
    padded = cv2.copyMakeBorder(pixels, *[PATCH // 2] * 4, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    around = [level[:, y * level.shape[1] // height, x * level.shape[2] // width] for level in context]
    return sliding_window_view(padded, (PATCH, PATCH, 3))[y, x, 0], np.concatenate(around).T


def _odds(kind: str, scores: np.ndarray) -> dict[str, float]:
    scores = scores[FIRST_NAME[kind] :][: len(NAMES[kind])]
    odds = np.exp(scores - scores.max())
    best = np.argsort(-odds)[:_NAMES_KEPT]
    return dict(zip((NAMES[kind][number] for number in best), (odds[best] / odds.sum()).tolist(), strict=True))


def _peaks(heat: np.ndarray, kind: str) -> list[Spot]:
    rows, columns = ((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > _LEAST_SCORE)).nonzero()
    logs, spots = np.log(np.pad(heat, 1, mode="edge") + 1e-6), []
    for index in np.argsort(-heat[rows, columns])[:_MOST_SPOTS]:
        row, column = rows[index], columns[index]
        # The top of the parabola through three cells.
        x, y = (
            (after - before) / (4 * middle - 2 * before - 2 * after + 1e-6)
            for before, middle, after in (logs[row + 1, column : column + 3], logs[row : row + 3, column + 1])
        )
        spots.append(Spot(kind, CELL * complex(column + 0.5 + x, row + 0.5 + y), score=float(heat[row, column])))
    return spots
