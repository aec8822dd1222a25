"""Pale writing across a picture, taken out before its letters can pass for labels."""

import cv2
import numpy as np

_PALE = (14, 85)  # the darkness of a watermark, in a picture whose ink is nearly black
_ON_PAPER = 0.7  # the least share of a letter's edge that is on paper; blur and shading lie against ink
_LEAST_LETTERS = 4
_LETTER_SIDES = (5, 0.45)  # at least so many pixels, and at most this share of the picture's longer side
_SLIMMEST = 0.3  # a letter's width over its length; dashes and grid lines are slimmer
_STOUTEST = 0.2  # half of its thickest stroke over its length; patches of shading are stouter
_NEXT_LETTER = 1.6  # is at most so many letters' lengths away
_SAME_LEVEL = 0.25  # the share by which the letters' darkness may differ
_GRAIN = 8
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def without_watermark(pixels: np.ndarray, darkness: np.ndarray) -> np.ndarray:
    """`pixels` are on white paper. Ink under the watermark stays, and so do fills."""
    fringe = cv2.dilate(cv2.inRange(darkness, _PALE[1] + 1, 255), _NEIGHBOURS)
    pale = cv2.subtract(cv2.inRange(darkness, *_PALE), fringe)
    letters = _in_words(_letters(pale, darkness))
    if len(letters) < _LEAST_LETTERS:
        return pixels
    length, stroke, level = np.median(letters[:, 2:], 0)
    band = np.zeros_like(pale)
    for x, y in letters[:, :2]:
        cv2.circle(band, (round(x), round(y)), round(_reach(length)), 255, -1)
    wide = np.ones((4 * round(stroke) + 3,) * 2, np.uint8)
    fills = cv2.morphologyEx(cv2.inRange(darkness, _GRAIN, 255), cv2.MORPH_OPEN, wide)
    paper = 255 - level * (1 + _SAME_LEVEL / 2) - _GRAIN
    strokes = cv2.subtract(cv2.dilate(cv2.min(pale, band), _NEIGHBOURS, iterations=3), fills)
    return np.where(strokes[..., None], cv2.convertScaleAbs(pixels, alpha=255 / paper), pixels)


def _reach(length: float) -> float:
    """Of the watermark round a whole letter. Its neighbours may be cut to pieces by the figure's lines."""
    return 3 * _NEXT_LETTER * length


def _letters(pale: np.ndarray, darkness: np.ndarray) -> np.ndarray:
    """A row for each patch in a letter's shape: x, y, length, half its thickest stroke, and darkness."""
    count, numbered, boxes, middles = cv2.connectedComponentsWithStats(pale)
    sides = boxes[:, 2:4].max(1)
    beside = cv2.dilate(pale, _NEIGHBOURS) > pale
    edges = cv2.dilate(numbered.astype(np.float32), _NEIGHBOURS)[beside].astype(int)
    on_paper = np.bincount(edges, darkness[beside] < _PALE[0], count) / np.bincount(edges, None, count).clip(1)
    fits = (sides >= _LETTER_SIDES[0]) & (sides <= _LETTER_SIDES[1] * max(pale.shape)) & (on_paper > _ON_PAPER)
    rows = []
    for number in np.flatnonzero(fits):
        left, top, width, height = boxes[number, :4]
        box = np.s_[top : top + height, left : left + width]
        patch = (numbered[box] == number).astype(np.uint8)
        short, long = sorted(side + 1 for side in cv2.minAreaRect(cv2.findNonZero(patch))[1])
        stroke = cv2.distanceTransform(np.pad(patch, 1), cv2.DIST_L2, 3).max()
        if number and short > _SLIMMEST * long and stroke < _STOUTEST * long + 0.5:
            rows.append([*middles[number], long, stroke, np.quantile(darkness[box][patch > 0], 0.9)])
    return np.array(rows).reshape(-1, 5)


def _in_words(letters: np.ndarray) -> np.ndarray:
    """Those that stand beside another as dark, and are more than the paper's grain."""
    places, lengths, levels = letters[:, 0] + 1j * letters[:, 1], letters[:, 2], letters[:, 4]
    is_near = abs(places[:, None] - places) < _NEXT_LETTER * np.minimum(lengths[:, None], lengths)
    is_alike = abs(levels[:, None] - levels) < _SAME_LEVEL * levels
    return letters[((is_near & is_alike).sum(1) > 1) & (levels > _PALE[0] + _GRAIN)]
