"""From any picture to dark ink on white paper, and to the scale that the detector knows."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from fgeo_parser.errors import InputError
from fgeo_parser.vision.fills import without_fills
from fgeo_parser.vision.stamps import stamped
from fgeo_parser.vision.watermarks import without_watermark

_LONGEST_SIDE = 2400  # larger pictures are shrunk at once
_LIGHT_CELLS, _LEAST_CELL = 48, 5  # for measuring how light the paper is: along the longer side, and their pixels
_WIDEST_FILL = 13  # in such cells; a wider dark patch is a shadow
_MARGIN = 12  # of paper round the scaled picture
_BORDER = 4  # of paper round the user's picture, so that a fill at its edge has an outline
_OFF_WHITE, _WHITE = 230, 245
_WHITE_RIM = 0.8  # the share of a picture's rim that is white if its paper is
_PALE_PAPER, _EVEN_PAPER = 200, 6  # the least level of evenly tinted paper, and how much it varies
_DARK_MODE = 150  # the highest median level of a picture with light ink
_LEAST_INK_SIDE = 8
_FULL_INK, _GRAIN = 200, 40  # in darkness
_MOST_GAIN = 3
_LEAST_PAPER, _FLAT_SHARE = 0.1, 0.9  # of a picture with flat fills: white, and in its commonest levels
_FLAT_LEVELS, _LEVEL_STEP = 3, 4  # how many those are, and the darkness from one level to the next
_TINT, _INK = 10, 70  # the least darkness of a fill, and of ink
_STRIDE = 16  # the network halves a picture four times
_LEAST_BLUR, _BLURS_A_SIDE = 7, 60  # of a blur that wipes out strokes: its pixels, and how many span the longer side


@dataclass(frozen=True)
class Page:
    """A position p on the page is at `origin + p / scale` in the user's picture."""

    pixels: np.ndarray  # (height, width, 3), uint8
    origin: complex = 0j
    scale: float = 1.0
    painted: np.ndarray | None = None  # the same with its fills, if `pixels` has outlines in their place

    def in_picture(self, at: complex) -> complex:
        return self.origin + at / self.scale

    def scaled(self, factor: float) -> "Page":
        """With a margin, and sides that the network can take."""

        def framed(pixels: np.ndarray) -> np.ndarray:
            pixels = resized(pixels, factor)
            bottom, right = (_MARGIN + -(side + 2 * _MARGIN) % _STRIDE for side in pixels.shape[:2])
            return cv2.copyMakeBorder(pixels, _MARGIN, bottom, _MARGIN, right, cv2.BORDER_CONSTANT, value=(255,) * 3)

        origin = self.in_picture(-_MARGIN * (1 + 1j) / factor)
        painted = None if self.painted is None else framed(self.painted)
        return Page(framed(self.pixels), origin, self.scale * factor, painted)


def resized(pixels: np.ndarray, factor: float) -> np.ndarray:
    factor = max(factor, 1 / min(pixels.shape[:2]))
    return cv2.resize(
        pixels, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    )


def window(pixels: np.ndarray, middle: complex, side: int, factor: float, tilt: float = 0.0) -> np.ndarray:
    """A square of a picture, scaled by about `factor` and turned back by `tilt`, with paper beyond its edges."""
    span = round(side / factor)
    turn = np.exp(-1j * tilt)
    shift = span * (0.5 + 0.5j) - middle * turn + (0.5 + 0.5j) * (turn - 1)  # OpenCV counts from a pixel's middle
    move = np.array([[turn.real, -turn.imag, round(shift.real)], [turn.imag, turn.real, round(shift.imag)]])
    method = cv2.INTER_LINEAR if tilt else cv2.INTER_NEAREST
    square = cv2.warpAffine(pixels, move, (span, span), flags=method, borderValue=(255,) * 3)
    return cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC)


def clean_page(picture: Image.Image) -> Page:
    """The part of an RGB picture that has ink, evenly lit. Raises `InputError` if there is none."""
    shrink = -(-max(picture.size) // _LONGEST_SIDE)
    pixels = whitened(np.asarray(picture.reduce(shrink)))
    pixels = without_watermark(pixels, darkness(pixels))
    pixels = cv2.copyMakeBorder(pixels, _BORDER, _BORDER, _BORDER, _BORDER, cv2.BORDER_CONSTANT, value=(255,) * 3)
    pixels, corner = _cropped(pixels, _TINT)
    outlined = without_fills(pixels)
    if outlined is not None:  # the new outlines must not cover tags
        outlined = np.where((stamped(pixels) & (darkness(outlined) > _INK))[..., None], pixels, outlined)
    inked, offset = _cropped(pixels if outlined is None else outlined, _INK)
    painted = (
        None if outlined is None else pixels[int(offset.imag) :, int(offset.real) :][: len(inked), : inked.shape[1]]
    )
    return Page(inked, (corner + offset - _BORDER * (1 + 1j)) * shrink, 1 / shrink, painted)


def _cropped(pixels: np.ndarray, least_darkness: int) -> tuple[np.ndarray, complex]:
    """The part that has anything so dark, and its top left corner."""
    left, top, width, height = cv2.boundingRect((darkness(pixels) > least_darkness).astype(np.uint8))
    if max(width, height) < _LEAST_INK_SIDE:
        raise InputError("The picture is blank.")
    rim = 2 + max(width, height) // 100
    left, top, right, bottom = max(left - rim, 0), max(top - rim, 0), left + width + rim, top + height + rim
    return pixels[top:bottom, left:right], complex(left, top)


def darkness(pixels: np.ndarray) -> np.ndarray:
    """How far the weakest of the three colours is from white."""
    red, green, blue = cv2.split(pixels)
    return 255 - cv2.min(cv2.min(red, green), blue)


def whitened(pixels: np.ndarray) -> np.ndarray:
    """Undoes dark mode, tinted paper, uneven light and faint ink."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    if np.median(grey[::3, ::3]) < _DARK_MODE and _is_ink_light(grey):
        pixels = 255 - pixels
    height, width = grey.shape
    cell = max(max(height, width) // _LIGHT_CELLS, _LEAST_CELL)
    unstamped = pixels * ~stamped(pixels)[..., None]  # pure blue is lighter than cream paper, in one channel
    coarse = cv2.dilate(cv2.blur(unstamped, (3, 3)), np.ones((cell, cell), np.uint8))[::cell, ::cell]
    rim = np.concatenate([coarse[0], coarse[-1], coarse[:, 0], coarse[:, -1]])
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    level = np.median(border, 0)  # grain makes off-white paper look white from afar
    if (rim.min(1) > _WHITE).mean() > _WHITE_RIM or _is_flat_on_white(coarse):  # whatever is darker is shading
        coarse = np.full_like(coarse, level if level.min() > _OFF_WHITE else 255)
    elif level.min() > _PALE_PAPER and (abs(border - level).max(1) < _EVEN_PAPER).mean() > _WHITE_RIM:
        coarse = np.full_like(coarse, level)  # round ink, a JPEG has specks that are lighter than tinted paper
    coarse = cv2.morphologyEx(np.ascontiguousarray(coarse), cv2.MORPH_CLOSE, np.ones((_WIDEST_FILL,) * 2, np.uint8))
    light = cv2.resize(cv2.blur(coarse, (3, 3)), (width, height), interpolation=cv2.INTER_LINEAR)
    pixels = cv2.divide(pixels, cv2.max(light, np.full_like(light, 1)), scale=255)
    # The darkest ink becomes nearly black, but grain on a blank page is not blown up.
    darkest = float(cv2.blur(darkness(pixels), (2, 2)).max())
    gain = min(max(_FULL_INK / darkest, 1), _MOST_GAIN) if darkest > _GRAIN else 1
    return 255 - cv2.convertScaleAbs(255 - pixels, alpha=gain)


def _is_ink_light(grey: np.ndarray) -> bool:
    """Ink is the thin thing, whichever colour it has."""
    smooth = cv2.medianBlur(grey, max(_LEAST_BLUR, max(grey.shape) // _BLURS_A_SIDE | 1))
    return cv2.norm(cv2.subtract(grey, smooth)) >= cv2.norm(cv2.subtract(smooth, grey))


def _is_flat_on_white(coarse: np.ndarray) -> bool:
    """Whether it is white paper with flat fills that reach its edge. Uneven light has all levels in between."""
    shares = np.bincount(darkness(coarse).ravel() // _LEVEL_STEP) / coarse[..., 0].size
    return bool(shares[0] > _LEAST_PAPER and np.sort(shares)[-_FLAT_LEVELS:].sum() > _FLAT_SHARE)
