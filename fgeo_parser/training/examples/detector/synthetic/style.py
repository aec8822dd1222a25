"""The pens and habits of one synthetic picture, and the wear that it gets afterwards."""

import random
from colorsys import hsv_to_rgb
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from fgeo_parser.figure.drawing.styles import Colour
from fgeo_parser.training.examples.detector.synthetic.lettering import Type, random_type
from fgeo_parser.training.examples.detector.synthetic.typefaces import HANDWRITTEN, PRINTED

WHITE = (255, 255, 255)
_KINDS = {"scan": 26, "geometry3k": 16, "print": 30, "colour": 22, "hand": 6}
_GRAIN_SIDE = 1024


@dataclass(frozen=True)
class Style:
    type: Type
    ink: Colour
    letter_ink: Colour
    value_ink: Colour
    mark_ink: Colour
    width: int
    mark_width: int
    dots: float  # the share of points that have one
    busy: float  # how many labels and marks there are, from 0 to 1
    school: float  # the chance of a school shape, and not an exam's figure
    shaded: float  # the chance of filled faces
    paper: Colour = WHITE
    smooth: bool = True
    tagged: bool = False
    wobble: float = 0.0  # how far a stroke strays, in letter heights


def random_style(rng: random.Random) -> Style:
    """A small scan, a Geometry3K figure, black print, a coloured figure, or one drawn by hand."""
    kind = rng.choices(list(_KINDS), list(_KINDS.values()))[0]
    black = grey(rng.choice([0, 0, 30, rng.randint(0, 80)]))
    if kind == "scan":
        ink = rng.choice([black] * 6 + [grey(rng.randint(60, 150)), colour(rng)])
        style, width = random_type(rng, rng.uniform(7.5, 14), PRINTED), 1 + (rng.random() < 0.1)
        busy, smooth = rng.random() ** 2, rng.random() < 0.6
        return Style(style, ink, black, black, ink, width, 1, 0.07, busy, 0.15, 0.15, smooth=smooth)
    if kind == "geometry3k":
        ink = rng.choice([(0, rng.randint(90, 130), rng.randint(150, 200))] * 3 + [black, colour(rng)])
        mark = rng.choice([(rng.randint(210, 240), rng.randint(0, 50), rng.randint(90, 140))] * 4 + [black])
        style, widths = (
            random_type(rng, rng.uniform(15, 23), PRINTED),
            (rng.choice([1, 2, 2, 3]), rng.choice([1, 1, 2])),
        )
        dots, tagged = rng.choice([0, 0, 0.15, 0.6]), rng.random() < 0.75
        return Style(style, ink, black, black, mark, *widths, dots, 0.8, 0.2, 0.15, tagged=tagged)
    style = random_type(rng, rng.uniform(13, 28), HANDWRITTEN if kind == "hand" else PRINTED)
    width = max(1, round(style.height * rng.choice([0.04, 0.04, 0.07, 0.1, 0.1, 0.14, rng.uniform(0.1, 0.3)])))
    widths = width, rng.randint(1, min(width, 3))
    dots, busy = rng.choice([0, 0, 0, 0.15, 1]), rng.uniform(0.15, 1)
    paper = WHITE if rng.random() < 0.93 else tint(rng)
    if kind == "hand":
        ink = rng.choice([black, grey(rng.randint(60, 140)), (20, 40, rng.randint(110, 200))])
        return Style(style, ink, ink, ink, ink, *widths, dots, busy, 0.45, 0.2, paper, wobble=rng.uniform(0.03, 0.13))
    if kind == "print":
        ink = rng.choice([black] * 4 + [grey(rng.randint(70, 170))])
        return Style(style, ink, black, black, ink, *widths, dots, busy, 0.55, 0.35, paper, rng.random() < 0.9)
    ink, mark = (rng.choice([black, colour(rng)]) for _ in range(2))
    letter, value = (rng.choice([black, black, colour(rng)]) for _ in range(2))
    return Style(style, ink, letter, value, mark, *widths, dots, busy, 0.65, 0.7, paper)


def grey(level: int) -> Colour:
    return level, level, level


def colour(rng: random.Random) -> Colour:
    return _from_hsv(rng.random(), rng.uniform(0.45, 1), rng.uniform(0.35, 0.95))


def tint(rng: random.Random) -> Colour:
    if rng.random() < 0.35:
        return grey(rng.randint(170, 242))
    return _from_hsv(rng.random(), rng.uniform(0.06, 0.45), rng.uniform(0.85, 1))


def fill_colour(rng: random.Random) -> Colour:
    vivid = _from_hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.5, 1))
    return rng.choices([tint(rng), grey(rng.randint(110, 215)), vivid, grey(rng.randint(0, 110))], [10, 4, 4, 1.5])[0]


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    """With so much of the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def worn(pixels: np.ndarray, rng: random.Random) -> np.ndarray:
    """As after copying, photographing or saving."""
    if rng.random() < 0.1:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if rng.random() < 0.08:
        small = rng.uniform(0.6, 0.9)
        shrunk = cv2.resize(pixels, None, fx=small, fy=small, interpolation=cv2.INTER_AREA)
        pixels = cv2.resize(shrunk, pixels.shape[1::-1])
    if rng.random() < 0.2:
        pixels = cv2.GaussianBlur(pixels, (5, 5), rng.uniform(0.3, 1.0 if len(pixels) > 200 else 0.7))
    if rng.random() < 0.25:
        pixels = 255 - cv2.convertScaleAbs(255 - pixels, alpha=rng.uniform(0.65, 1.6))
    if rng.random() < 0.12 and max(pixels.shape) <= _GRAIN_SIDE:
        top, left = (rng.randint(0, _GRAIN_SIDE - side) for side in pixels.shape[:2])
        grain = _grain(rng.choice([1, 1, 2, 4]))[top:, left:][: pixels.shape[0], : pixels.shape[1]]
        pixels = cv2.addWeighted(pixels, 1, grain, -rng.uniform(0.02, 0.17), 0)
    if rng.random() < 0.2:
        saved = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(30, 90)])[1]
        pixels = np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))
    return pixels


@cache
def _grain(coarseness: int) -> np.ndarray:
    noise = np.random.default_rng(coarseness).integers(0, 256, (_GRAIN_SIDE // coarseness,) * 2, np.uint8)
    return cv2.cvtColor(cv2.resize(noise, (_GRAIN_SIDE, _GRAIN_SIDE)), cv2.COLOR_GRAY2RGB)


def _from_hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * level) for level in hsv_to_rgb(hue, saturation, value))
    return red, green, blue
