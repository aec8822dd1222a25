"""Arrows with a head at each end, followed in the ink from the label that stands by their middle."""

from collections.abc import Iterable, Iterator

import numpy as np

from fgeo_parser.vision.detections import LETTER_HEIGHT, runs
from fgeo_parser.vision.ink import Ink
from fgeo_parser.vision.words import Word

_LABEL_GAP = 1.3 * LETTER_HEIGHT
_BREAK = 7  # pixels beside a label that stands in the shaft
_ACROSS = np.arange(0.5, 11, 0.5)  # where the ink is looked at, in pixels from the shaft
_HEAD_LENGTHS = (3, 1.7 * LETTER_HEIGHT)  # of its part that is wider than the shaft
_WIDER = 1.0  # pixels on each side
_LONGEST_POINT = 9  # pixels from that part to the tip
_CENTRAL = 0.3  # the label's distance from the middle, as a share of the arrow's length
_BAR_TIP = 6  # a bar has ink at so many of the outermost places in _ACROSS
_PEN_QUANTILE = 0.2  # of the widths along an arrow, which is that of its shaft
_WIDEST_WITHIN = 1 / 3  # a head is widest within this share of its length


def double_arrow(ink: Ink, word: Word, ways: Iterable[complex]) -> tuple[complex, complex] | None:
    """The tips of the nearest one that runs in one of these directions."""
    shafts = [(gap, start, way) for way in ways for gap, start in _shafts(ink, word, way)]
    for _, start, way in sorted(shafts, key=lambda shaft: shaft[0]):
        a, b = (_tip(ink, word, start, sign * way) for sign in (-1, 1))
        if a is not None and b is not None and abs((a + b) / 2 - start) < _CENTRAL * abs(b - a):
            return a, b
    return None


def _shafts(ink: Ink, word: Word, way: complex) -> Iterator[tuple[float, complex]]:
    """The places on straight ink beside the label or through it, with their distances from it."""
    size = word.corners[1] - word.middle
    reach = abs(way.real) * size.imag + abs(way.imag) * size.real + _LABEL_GAP
    half = abs(way.real) * size.real + abs(way.imag) * size.imag
    offsets = np.arange(-reach, reach, 0.5)
    is_within = word.gap(word.middle + 1j * way * offsets) == 0
    along = np.where(is_within[:, None], half + _BREAK + np.arange(4), np.linspace(0, LETTER_HEIGHT / 2, 4))
    places = word.middle + way * (np.hstack([along, -along]) + 1j * offsets[:, None])
    for first, last in runs(np.asarray(ink.at(places).all(1))):
        offset = offsets[first:last].mean()
        yield abs(offset), word.middle + 1j * way * offset


def _tip(ink: Ink, word: Word, start: complex, way: complex) -> complex | None:
    """Of the first head along the shaft. It starts abruptly, is alike on both sides, and narrows."""
    path = start + way * np.arange(max(ink.darkness.shape))
    is_free = word.gap(path) > 0
    is_drawn = ink.at(path + 1j * way * np.array([[-1], [0], [1]])).any(0)
    is_in_break = (word.gap(path) < _BREAK) & ~is_free[0]
    end = int(np.argmin(is_drawn | is_in_break))
    if end < _HEAD_LENGTHS[0]:
        return None
    left, right = (ink.at(path[:end, None] + side * 1j * way * _ACROSS) for side in (-1, 1))
    both = left & (right | np.roll(right, 1, 1) | np.roll(right, -1, 1) & (_ACROSS[-1] > _ACROSS))
    widths = (both * _ACROSS).max(1) * is_free[:end]
    is_barred = np.asarray(left[:, -_BAR_TIP:].all(1) | right[:, -_BAR_TIP:].all(1))
    pen = np.quantile(widths[is_free[:end]], _PEN_QUANTILE) if is_free[:end].any() else 0
    for first, last in runs((widths >= pen + _WIDER) & ~is_barred):
        head = widths[first:last]
        is_narrowing = head[: len(head) // 2 + 1].max() >= head[-1] + _WIDER and head.argmax() < _WIDEST_WITHIN * len(
            head
        )
        if _HEAD_LENGTHS[0] <= len(head) < _HEAD_LENGTHS[1] and is_narrowing and head.max() < _ACROSS[-2]:
            bars = np.flatnonzero(is_barred[last : last + _LONGEST_POINT])
            if len(bars) or end < last + _LONGEST_POINT:
                return complex(path[last + bars[0] + 1 if len(bars) else end - 1])
    return None
