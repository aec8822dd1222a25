"""The pens of one practice picture, and the wear that it gets afterwards."""

import random
from dataclasses import dataclass

import cv2
import numpy as np

from fgeo_parser.figure.drawing.styles import Colour
from fgeo_parser.training.examples.detector.synthetic.lettering import Hand, random_hand


@dataclass(frozen=True)
class Look:
    hand: Hand
    paper: Colour
    ink: Colour
    letter_ink: Colour
    value_ink: Colour
    mark_ink: Colour
    width: int
    mark_width: int
    smooth: bool
    dots: float  # the share of points that have one
    busy: float  # how many labels and marks there are, from 0 to 1
    tagged: bool


def random_look(rng: random.Random) -> Look:
    """A small black scan, a colour textbook's figure, or anything else."""
    kind = rng.choices(["scan", "textbook", "other"], [36, 34, 30])[0]
    black, white = _grey(rng.choice([0, 0, 30, rng.randint(0, 70)])), _grey(255)
    if kind == "scan":
        ink = rng.choice([black] * 5 + [_grey(rng.randint(60, 140)), _colour(rng)])
        hand, width = random_hand(rng, rng.uniform(8, 13.5)), 1 + (rng.random() < 0.1)
        return Look(hand, white, ink, black, black, ink, width, 1, rng.random() < 0.6, 0.07, rng.random() ** 2, False)
    hand = random_hand(rng, rng.uniform(15, 23))
    width = rng.choice([1, 2, 2, 2, 3] if kind == "textbook" else [1, 1, 1, 2, 2, 3])
    paper = rng.choice([white] * 9 + [tint(rng)])
    if kind == "textbook":
        ink = rng.choice([(0, rng.randint(90, 130), rng.randint(150, 200))] * 3 + [black, _colour(rng)])
        mark = rng.choice([(rng.randint(210, 240), rng.randint(0, 50), rng.randint(90, 140))] * 4 + [black])
        dots, tagged = rng.choice([0, 0, 0.15, 0.6]), rng.random() < 0.7
        return Look(hand, paper, ink, black, black, mark, width, rng.choice([1, 1, 2]), True, dots, 0.8, tagged)
    ink, letter, value, mark = (rng.choice([black, _colour(rng)]) for _ in range(4))
    smooth, dots = rng.random() < 0.85, rng.choice([0, 0.15, 1, 1])
    return Look(hand, paper, ink, letter, value, mark, width, rng.randint(1, width), smooth, dots, rng.random(), False)


def tint(rng: random.Random) -> Colour:
    return rng.choice(
        [_grey(rng.randint(170, 245)), (rng.randint(185, 255), rng.randint(200, 255), rng.randint(150, 255))]
    )


def worn(pixels: np.ndarray, rng: random.Random) -> np.ndarray:
    if rng.random() < 0.12:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if rng.random() < 0.08:
        small = rng.uniform(0.6, 0.9)
        pixels = cv2.resize(
            cv2.resize(pixels, None, fx=small, fy=small, interpolation=cv2.INTER_AREA), pixels.shape[1::-1]
        )
    if rng.random() < 0.2:
        pixels = cv2.GaussianBlur(pixels, (3, 3), rng.uniform(0.3, 0.75))
    if rng.random() < 0.2:
        pixels = 255 - cv2.convertScaleAbs(255 - pixels, alpha=rng.uniform(0.65, 1.5))
    if rng.random() < 0.1:
        grain = np.random.default_rng(rng.getrandbits(32)).integers(0, rng.randint(5, 35), pixels.shape[:2], np.uint8)
        pixels = cv2.subtract(pixels, cv2.cvtColor(grain, cv2.COLOR_GRAY2RGB))
    if rng.random() < 0.2:
        saved = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 90)])[1]
        pixels = np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))
    return pixels


def _grey(level: int) -> Colour:
    return level, level, level


def _colour(rng: random.Random) -> Colour:
    red, green, blue = rng.sample([rng.randint(0, 60), rng.randint(0, 140), rng.randint(80, 240)], 3)
    return red, green, blue
