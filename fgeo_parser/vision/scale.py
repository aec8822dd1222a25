"""Finding the scale at which a picture's letters are as high as the detector expects."""

import cv2
import numpy as np

from fgeo_parser.runtime.backends import DetectorBackend
from fgeo_parser.vision.detect import detect, name_patches
from fgeo_parser.vision.detections import LETTER_HEIGHT, PATCH, Detections, Keypoint
from fgeo_parser.vision.preprocess import Page, darkness, window

_SIDES = (100, 1100)  # the least and the most that the longer side is scaled to


def detect_at_best_scale(page: Page, backend: DetectorBackend) -> tuple[Page, Detections]:
    """Looks again for as long as the letters that were seen ask for another scale."""
    side = max(page.pixels.shape[:2])
    factor = guess_scale(page.pixels)
    for _ in range(3):
        factor = float(np.clip(factor, _SIDES[0] / side, _SIDES[1] / side))
        scaled = page.scaled(factor)
        detections = detect(scaled.pixels, backend)
        sizes = [keypoint.size for keypoint in detections.of("glyph", 0.5) if keypoint.name.isalnum()]
        change = LETTER_HEIGHT / np.quantile(sizes, 0.65) if sizes else 1.0
        if 0.88 < change < 1.14 or not _SIDES[0] * 0.9 < factor * change * side < _SIDES[1] * 1.1:
            break
        factor *= change
    for kind in ("tag", "glyph"):
        _look_closer(page, scaled, detections.of(kind), backend)
    return scaled, detections


def _look_closer(page: Page, scaled: Page, keypoints: list[Keypoint], backend: DetectorBackend) -> None:
    """Reads the characters again from the page itself, each at its own scale, and pools the odds."""
    if not keypoints:
        return
    usual = np.median([keypoint.size for keypoint in keypoints if keypoint.score >= keypoints[0].score / 2])
    patches = []
    for keypoint in keypoints:
        size = np.clip(usual if keypoint.kind == "tag" else max(keypoint.size, 0.85 * usual), 5, 30)
        place = (scaled.in_picture(keypoint.at) - page.origin) * page.scale
        factor = LETTER_HEIGHT / size * scaled.scale / page.scale
        patches.append(window(page.pixels, place, PATCH, factor, keypoint.tilt))
    trust = 0.85 if keypoints[0].kind == "tag" else 0.5  # the picture's scale was not chosen for tags
    for keypoint, closer in zip(keypoints, name_patches(np.stack(patches), keypoints[0].kind, backend), strict=True):
        odds = {
            n: keypoint.odds.get(n, 1e-4) ** (1 - trust) * closer.get(n, 1e-4) ** trust for n in keypoint.odds | closer
        }
        keypoint.odds = {name: odds[name] / sum(odds.values()) for name in sorted(odds, key=lambda name: -odds[name])}
        keypoint.name = next(iter(keypoint.odds))


def guess_scale(pixels: np.ndarray) -> float:
    """From the heights of the blobs that could be letters."""
    side = max(pixels.shape[:2])
    _, _, stats, _ = cv2.connectedComponentsWithStats((darkness(pixels) > 90).astype(np.uint8))
    width, height, area = stats[1:, 2:].T
    letters = (height > max(6, side / 90)) & (height < side / 5) & (width < 1.5 * height) & (width > 0.35 * height)
    letters &= area > 0.2 * width * height
    return float(LETTER_HEIGHT / np.quantile(height[letters], 0.7) if letters.any() else 230 / side)
