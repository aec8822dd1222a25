"""Running the detector, and turning its maps and scores into keypoints."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fgeo_parser.runtime.backends import DetectorBackend
from fgeo_parser.vision.detections import CELL, KEYPOINT_MAPS, OVERLAY_MAPS, PATCH, STROKE_MAPS, Detections, Keypoint
from fgeo_parser.vision.outputs import UNIT, Outputs

_LEAST_SCORE = 0.15
_MOST_KEYPOINTS = 1500  # of each kind
_LEAST_TILT = 0.2  # in radians; a glyph that is turned by less counts as upright
_LEAST_REACH, _LEAST_SIZE = 1, 4  # of a character, in pixels
_NAMES_KEPT = 8  # for each keypoint


def detect(pixels: np.ndarray, backend: DetectorBackend) -> Detections:
    """`pixels` are (height, width, 3), and both sides are multiples of 16."""
    outputs = _outputs(backend)
    maps, *context = backend.survey(pixels)
    layers = dict(zip(outputs.maps, maps, strict=True))
    keypoints = [keypoint for kind in KEYPOINT_MAPS for keypoint in _peaks(layers[kind], kind)]
    if named := [keypoint for keypoint in keypoints if keypoint.kind in outputs.names]:
        names, measures = backend.inspect(*_cut(pixels, context, np.array([keypoint.at for keypoint in named])))
        for keypoint, scores, (x, y, size, *tilt) in zip(named, names, measures.tolist(), strict=True):
            keypoint.odds = _odds(keypoint.kind, scores, outputs)
            keypoint.name, keypoint.reach, keypoint.size = next(iter(keypoint.odds)), complex(x, y) * UNIT, size
            if keypoint.kind != "mark":
                keypoint.reach = complex(max(x * UNIT, _LEAST_REACH), max(y * UNIT, _LEAST_REACH))
                keypoint.size = max(size * UNIT, _LEAST_SIZE)
                keypoint.tilt = tilt[0] if tilt and abs(tilt[0]) > _LEAST_TILT else 0.0
    overlays = {name: layers[name] for name in OVERLAY_MAPS if name in layers}
    return Detections(maps[: len(STROKE_MAPS)], keypoints, overlays)


def name_patches(patches: np.ndarray, kind: str, backend: DetectorBackend) -> list[dict[str, float]]:
    """The odds of the names of upright keypoints in the middle of (n, PATCH, PATCH, 3) pixels."""
    outputs = _outputs(backend)
    return [_odds(kind, scores, outputs) for scores in backend.inspect(patches)[0]]


def _outputs(backend: DetectorBackend) -> Outputs:
    return Outputs.from_json(backend.settings().get("outputs"))


def _cut(pixels: np.ndarray, context: list[np.ndarray], places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The patch at each place, and the features there."""
    height, width = pixels.shape[:2]
    x, y = (np.clip(z.round().astype(int), 0, side - 1) for z, side in ((places.real, width), (places.imag, height)))
    rim = PATCH // 2
    padded = cv2.copyMakeBorder(pixels, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    around = [level[:, y * level.shape[1] // height, x * level.shape[2] // width] for level in context]
    return sliding_window_view(padded, (PATCH, PATCH, 3))[y, x, 0], np.concatenate(around).T


def _odds(kind: str, scores: np.ndarray, outputs: Outputs) -> dict[str, float]:
    scores = scores[outputs.scores_of(kind)]
    odds = np.exp(scores - scores.max())
    best = np.argsort(-odds)[:_NAMES_KEPT]
    return dict(zip((outputs.names[kind][number] for number in best), (odds[best] / odds.sum()).tolist(), strict=True))


def _peaks(heat: np.ndarray, kind: str) -> list[Keypoint]:
    rows, columns = ((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > _LEAST_SCORE)).nonzero()
    logs, keypoints = np.log(np.pad(heat, 1, mode="edge") + 1e-6), []
    for index in np.argsort(-heat[rows, columns])[:_MOST_KEYPOINTS]:
        row, column = rows[index], columns[index]
        # The top of the parabola through three cells.
        x, y = (
            (after - before) / (4 * middle - 2 * before - 2 * after + 1e-6)
            for before, middle, after in (logs[row + 1, column : column + 3], logs[row : row + 3, column + 1])
        )
        keypoints.append(
            Keypoint(kind, CELL * complex(column + 0.5 + x, row + 0.5 + y), score=float(heat[row, column]))
        )
    return keypoints
