"""Finding the scale at which a picture's letters are as high as the detector expects."""

import cv2
import numpy as np

from fgeo_parser.runtime.backends import DetectorBackend
from fgeo_parser.vision.detect import detect, name_patches
from fgeo_parser.vision.detections import LETTER_HEIGHT, PATCH, Detections, Keypoint
from fgeo_parser.vision.preprocess import Page, darkness, window
from fgeo_parser.vision.stamps import letter_drop, stamps_alone

_SIDES = (100, 1100)  # the least and the most that the longer side is scaled to
_SIDE_SLACK = 0.1  # another look is not worth taking at a scale that is further outside those
_LOOKS = 3
_SURE_GLYPH = 0.5
_CAPITAL_QUANTILE = 0.65  # of the characters' sizes, since indices and exponents are smaller
_NEAR_ENOUGH = (0.88, 1.14)  # changes of scale that need no further look
_SMALL_VALUES = 0.72  # as a share of the capitals' height
_LEAST_SHARE_OF_USUAL = 0.85
_CLOSE_SIZES = (5, 30)  # in pixels
# The weight of the closer look. The picture's scale was not chosen for tags.
_TRUST = {"tag": 0.85, "glyph": 0.5}
_TRUST_ALONE = 0.95
_LEAST_ODDS = 1e-4
# A blob of ink may be a letter if it has these proportions.
_BLOB_DARKNESS = 90
_LEAST_BLOB_PIXELS = 6
_BLOB_HEIGHTS = (1 / 90, 1 / 5)  # as shares of the longer side
_BLOB_WIDTHS = (0.35, 1.5)  # as shares of its height
_LEAST_BLOB_FILL = 0.2
_BLOB_QUANTILE = 0.7
_UNLETTERED_SIDE = 230  # what the longer side is scaled to where no blob is a letter


def detect_at_best_scale(page: Page, backend: DetectorBackend) -> tuple[Page, Detections]:
    """Looks again for as long as the letters that were seen ask for another scale."""
    side = max(page.pixels.shape[:2])
    factor = guess_scale(page.pixels)
    for _ in range(_LOOKS):
        factor = float(np.clip(factor, _SIDES[0] / side, _SIDES[1] / side))
        scaled = page.scaled(factor)
        detections = detect(scaled.pixels, backend)
        change = LETTER_HEIGHT / _capital_height(detections)
        is_in_reach = _SIDES[0] * (1 - _SIDE_SLACK) < factor * change * side < _SIDES[1] * (1 + _SIDE_SLACK)
        if _NEAR_ENOUGH[0] < change < _NEAR_ENOUGH[1] or not is_in_reach:
            break
        factor *= change
    for kind in ("tag", "glyph"):
        _look_closer(page, scaled, detections.of(kind), backend)
    return scaled, detections


def _capital_height(detections: Detections) -> float:
    """At too large a scale, the letters of "cm" pass for capitals and ones. Other digits are never in doubt."""
    glyphs = [glyph for glyph in detections.of("glyph", _SURE_GLYPH) if glyph.name.isalnum()]
    usual = np.quantile([glyph.size for glyph in glyphs], _CAPITAL_QUANTILE) if glyphs else LETTER_HEIGHT
    digits = [glyph.size for glyph in glyphs if glyph.name in "23456789"]
    has_letters = sum(glyph.name in "ABEFGHMNPQR" for glyph in glyphs) > 1
    is_misled = digits and not has_letters and np.median(digits) > _NEAR_ENOUGH[1] * usual
    if is_misled:
        return float(np.median(digits))
    values = [glyph.size for glyph in glyphs if glyph.name in "023456789cm"]
    if len(values) > 1 and np.median(values) < _SMALL_VALUES * usual:  # a scale between the two suits both
        return float(np.sqrt(np.median(values) * usual))
    return float(usual)


def _look_closer(page: Page, scaled: Page, keypoints: list[Keypoint], backend: DetectorBackend) -> None:
    """Reads the characters again from the page itself, each at its own scale, and pools the odds."""
    if not keypoints:
        return
    usual = np.median([keypoint.size for keypoint in keypoints if keypoint.score >= keypoints[0].score / 2])
    kind = keypoints[0].kind
    alone = stamps_alone(page.pixels, len(keypoints)) if kind == "tag" else None
    patches = []
    for keypoint in keypoints:
        size = usual if kind == "tag" else max(keypoint.size, _LEAST_SHARE_OF_USUAL * usual)
        place = (scaled.in_picture(keypoint.at) - page.origin) * page.scale
        factor = LETTER_HEIGHT / np.clip(size, *_CLOSE_SIZES) * scaled.scale / page.scale
        if alone is None:
            patches.append(window(page.pixels, place, PATCH, factor, keypoint.tilt))
            continue
        dots, letters = alone
        if (drop := letter_drop(letters, place, LETTER_HEIGHT / factor)) is None:
            keypoint.kind = "dot"
        letter = window(letters, place + 1j * (drop or 0), PATCH, factor)
        patches.append(np.minimum(window(dots, place, PATCH, factor), letter))
    trust = _TRUST[kind] if alone is None else _TRUST_ALONE
    for keypoint, closer in zip(keypoints, name_patches(np.stack(patches), kind, backend), strict=True):
        odds = {
            n: keypoint.odds.get(n, _LEAST_ODDS) ** (1 - trust) * closer.get(n, _LEAST_ODDS) ** trust
            for n in keypoint.odds | closer
        }
        keypoint.odds = {name: odds[name] / sum(odds.values()) for name in sorted(odds, key=lambda name: -odds[name])}
        keypoint.name = next(iter(keypoint.odds))


def guess_scale(pixels: np.ndarray) -> float:
    """From the heights of the blobs that could be letters."""
    side = max(pixels.shape[:2])
    _, _, stats, _ = cv2.connectedComponentsWithStats((darkness(pixels) > _BLOB_DARKNESS).astype(np.uint8))
    width, height, area = stats[1:, 2:].T
    letters = (height > max(_LEAST_BLOB_PIXELS, side * _BLOB_HEIGHTS[0])) & (height < side * _BLOB_HEIGHTS[1])
    letters &= (width > _BLOB_WIDTHS[0] * height) & (width < _BLOB_WIDTHS[1] * height)
    letters &= area > _LEAST_BLOB_FILL * width * height
    if not letters.any():
        return _UNLETTERED_SIDE / side
    return float(LETTER_HEIGHT / np.quantile(height[letters], _BLOB_QUANTILE))
