"""Flat fills turned into their outlines, so that the detector sees a line drawing."""

import cv2
import numpy as np

_SURVEY_SIDE = 160  # fills are looked for in a copy of this size
_CORE = 5  # a fill is somewhere so many of that copy's pixels wide, which no pen is
_EVEN = 9  # the most by which a channel varies within one fill
_SAME_COLOUR = 14
_RIM, _SHARP = 7, 0.75  # within so many pixels, the colour changes along this share of a fill's edge
_PAPER = 246  # the least that paper's channels are
_MOST_COLOURS = 8
_FAINT = 205  # a small patch that is paler than this may be a watermark, and gets no outline
_LARGE = 0.02  # of the picture's area
_DARK = 70  # the pen's own strokes may be part of a fill that is darker than this
_PEN = 1 / 170  # the width of the outlines, as a share of the picture's longer side
_LEAST_SHRINK = 1.5
_OUTLINE_BLUR = 0.6  # pixels
# The least width of a dark fill, and of a sliver of a lighter one: in pens, and in pixels.
_DARK_WIDTH, _SLIVER_WIDTH = (3, 5), (2, 4)


def without_fills(pixels: np.ndarray) -> np.ndarray | None:
    """The picture with paper in place of each fill, and a line round it. None if it has no fill."""
    side = max(pixels.shape[:2])
    colours, cores = _flat_colours(pixels)
    fills = [_fill(pixels, colour, core) for colour, core in zip(colours, cores, strict=True)]
    fills = [fill * _has_sharp_rim(pixels, fill) for fill in fills]
    if not any(fill.any() for fill in fills):
        return None
    paper = cv2.inRange(pixels, np.full(3, _PAPER), np.full(3, 255)) & ~np.bitwise_or.reduce(fills)
    grounds = [_opened(paper, 2), *fills]
    # Each pixel lies on the nearest ground, so the grounds meet in the middle of any outline that there is.
    nearest = np.argmin([cv2.distanceTransform(~ground, cv2.DIST_L2, 3) for ground in grounds], 0).astype(np.uint8)
    palette = np.array([(255, 255, 255), *colours], np.uint8)
    lifted = cv2.divide(cv2.max(pixels, np.ones_like(pixels)), np.maximum(palette, 1)[nearest], scale=255)
    lifted[np.bitwise_or.reduce(fills) > 0] = 255
    is_plain = [
        colour.min() < _FAINT or fill.mean() > 255 * _LARGE for colour, fill in zip(colours, fills, strict=True)
    ]
    outlined = np.where([False, *is_plain], np.arange(len(grounds)), 0).astype(np.uint8)[nearest]
    edges = cv2.morphologyEx(outlined, cv2.MORPH_GRADIENT, np.ones((1 + max(round(_PEN * side), 1),) * 2, np.uint8))
    return np.minimum(
        lifted, cv2.GaussianBlur(np.where(edges, 0, 255).astype(np.uint8), (3, 3), _OUTLINE_BLUR)[..., None]
    )


def _flat_colours(pixels: np.ndarray) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """The commonest first, each with the rows and columns of some pixels that lie deep within it."""
    step = max(max(pixels.shape[:2]) / _SURVEY_SIDE, _LEAST_SHRINK)
    size = max(round(pixels.shape[1] / step), 1), max(round(pixels.shape[0] / step), 1)
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    spread = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((_CORE, _CORE), np.uint8)).max(2)
    places = np.argwhere((spread <= _EVEN) & (small.min(2) < _PAPER - 2))
    values = small[tuple(places.T)].astype(int)
    places = ((places + 0.5) * pixels.shape[:2] / small.shape[:2]).astype(int)
    colours: list[np.ndarray] = []
    cores = []
    while len(values) > _CORE and len(colours) < _MOST_COLOURS:
        keys = (values // 8) @ (1024, 32, 1)
        colours.append(np.median(values[keys == np.bincount(keys).argmax()], 0).astype(int))
        is_near = abs(values - colours[-1]).max(1) <= _SAME_COLOUR
        cores.append(places[is_near])
        values, places = values[~is_near], places[~is_near]
    return colours, cores


def _fill(pixels: np.ndarray, colour: np.ndarray, core: np.ndarray) -> np.ndarray:
    """The mask of the patches of this colour, sharp corners and all."""
    slack = np.full(3, _SAME_COLOUR)
    slack[colour.argmin()] = min(_SAME_COLOUR, (255 - colour.min()) // 2)
    mask = cv2.inRange(pixels, colour - slack, colour + slack)
    side = max(pixels.shape[:2])
    dark_width, sliver_width = (max(round(pens * _PEN * side), least) for pens, least in (_DARK_WIDTH, _SLIVER_WIDTH))
    mask = _opened(mask, dark_width if colour.max() < _DARK else 2)
    count, numbered = cv2.connectedComponents(mask, connectivity=4)
    patches = np.asarray(numbered, np.int32)
    is_fill = np.zeros(count, np.uint8)
    is_fill[patches[tuple(core.T)]] = 255
    if colour.max() >= _DARK:  # lines cut slivers off a fill
        is_fill[patches[_opened(mask, sliver_width) > 0]] = 255
    is_fill[0] = 0
    return is_fill[patches]


def _has_sharp_rim(pixels: np.ndarray, fill: np.ndarray) -> bool:
    """A shadow on the paper fades away."""
    if not fill.any():
        return False
    square = np.ones((_CORE, _CORE), np.uint8)
    rim = cv2.morphologyEx(cv2.morphologyEx(fill, cv2.MORPH_CLOSE, square), cv2.MORPH_GRADIENT, square[:2, :2]) > 0
    steps = cv2.morphologyEx(cv2.blur(pixels, (3, 3)), cv2.MORPH_GRADIENT, np.ones((_RIM, _RIM), np.uint8))[rim]
    return bool(len(steps) and (steps.max(1) > _EVEN).mean() > _SHARP)


def _opened(mask: np.ndarray, width: int) -> np.ndarray:
    square = np.ones((width, width), np.uint8)
    return cv2.dilate(cv2.erode(mask, square, anchor=(width // 2,) * 2), square, anchor=((width - 1) // 2,) * 2)
