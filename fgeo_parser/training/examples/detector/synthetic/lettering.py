"""Labels, typeset character by character. `texts` describes the markup."""

import random
from cmath import phase, rect
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from fgeo_parser.training.examples.detector.synthetic import typefaces
from fgeo_parser.training.examples.detector.synthetic.typefaces import Family
from fgeo_parser.vision.detections import NAMES, Keypoint

_READ_AS = {"−": "-", "′": "'", "ℓ": "l"}
_CHARACTERS = frozenset(NAMES["glyph"])


@dataclass(frozen=True)
class Type:
    faces: tuple[str, str]  # for letters, and for digits and what is upright
    height: float  # of a capital, in pixels
    smooth: bool = True
    squeeze: float = 1.0
    slant: float = 0.0
    tilt: float = 0.0  # of the baseline, in radians
    spacing: float = 0.0  # added between characters, as a share of the height
    jitter: float = 0.0  # of each character's size and place, likewise


def random_type(rng: random.Random, height: float, families: dict[Family, int]) -> Type:
    usable = [family for family in families if all(map(typefaces.installed, family))]
    usable = usable or [("STIXGeneralItalic", "STIXGeneral")]
    italic, upright = rng.choices(usable, [families.get(family, 1) for family in usable])[0]
    by_hand = families is typefaces.HANDWRITTEN
    bent = by_hand or rng.random() < 0.25
    return Type(
        rng.choices([(italic, upright), (upright, upright), (italic, italic)], [6, 5, "Math" not in italic])[0],
        height,
        smooth=height > 14 or rng.random() < 0.75,
        squeeze=rng.uniform(0.8, 1.2) if bent else 1,
        slant=rng.uniform(-0.05, 0.15) if bent else 0,
        tilt=rng.gauss(0, 0.03) if bent else 0,
        spacing=rng.choice([0, 0, rng.uniform(-0.05, 0.12)]),
        jitter=0.06 if by_hand else 0,
    )


def typeset(text: str, style: Type, rng: random.Random) -> tuple[np.ndarray, list[Keypoint]]:
    """The ink of a text, from 0 to 255 and cut to fit, and its characters."""
    line = _Line(style, len(text), rng)
    line.write(text, style.height, line.baseline)
    ink, glyphs = _trimmed(line.ink[:, : int(line.x + style.height)], line.glyphs)
    if (style.squeeze, style.slant, style.tilt) == (1, 0, 0):
        return ink, glyphs
    across, down = rect(style.squeeze, style.tilt), rect(1, style.tilt) * (1j - style.slant)
    corners = np.array([x * across + y * down for x in (0, ink.shape[1]) for y in (0, ink.shape[0])])
    shift = complex(1 - corners.real.min(), 1 - corners.imag.min())
    matrix = np.array([[across.real, down.real, shift.real], [across.imag, down.imag, shift.imag]])
    size = int(np.ptp(corners.real)) + 3, int(np.ptp(corners.imag)) + 3
    for glyph in glyphs:  # OpenCV counts from the middle of the first pixel
        glyph.at = (glyph.at.real - 0.5) * across + (glyph.at.imag - 0.5) * down + shift + (0.5 + 0.5j)
        glyph.reach, glyph.tilt = complex(glyph.reach.real * style.squeeze, glyph.reach.imag), phase(across)
    return _trimmed(cv2.warpAffine(ink, matrix, size, flags=cv2.INTER_CUBIC), glyphs)


def _trimmed(ink: np.ndarray, glyphs: list[Keypoint]) -> tuple[np.ndarray, list[Keypoint]]:
    left, top, width, height = cv2.boundingRect(ink)
    for glyph in glyphs:
        glyph.at -= complex(left, top)
    return ink[top : top + max(height, 1), left : left + max(width, 1)], glyphs


@cache
def _face_with(character: str, face: str) -> str | None:
    others = ("DejaVuSans", "STIXGeneral") if "Sans" in face else ("STIXGeneral", "DejaVuSans")
    chinese = typefaces.CHINESE if "Sans" in face else typefaces.CHINESE[::-1]
    return next((each for each in (face, *others, *chinese) if typefaces.has_character(each, character)), None)


class _Line:
    def __init__(self, style: Type, characters: int, rng: random.Random) -> None:
        self.style, self.rng, self.x, self.baseline = style, rng, style.height, round(2.4 * style.height)
        self.ink = np.zeros((round(4.4 * style.height), round((2 * characters + 4) * style.height)), np.uint8)
        self.glyphs: list[Keypoint] = []

    def write(self, text: str, height: float, baseline: float, upright: bool = False) -> None:
        while text:
            if text[0] in "_^":
                small = self.rng.uniform(0.55, 0.75) * height
                self.write(text[1], small, baseline + height * (0.22 if text[0] == "_" else -0.5))
                text = text[2:]
            elif text[0] == "[":
                fraction, text = text[1:].split("]", 1)
                self._fraction(fraction, height, baseline)
            elif text[0] == "<":
                word, text = text[1:].split(">", 1)
                self.write(word, height, baseline, upright=True)
            elif text.startswith("√{"):
                radicand, text = text[2:].split("}", 1)
                self._root(radicand, height, baseline)
            else:
                self._character(text[0], self.style.faces[upright or not text[0].isalpha()], height, baseline)
                text = text[1:]

    def _character(self, character: str, wanted: str, height: float, baseline: float) -> None:
        if not (face := _face_with(character, wanted)):
            return
        if jitter := self.style.jitter:
            baseline += height * self.rng.uniform(-jitter, jitter)
            height *= 1 + self.rng.uniform(-jitter, jitter)
        if character == "°" and self.rng.random() < 0.15:  # Chinese faces set it well apart
            self.x += height * self.rng.uniform(0, 0.25)
        pixels = round(height * typefaces.em_per_height(face))
        mask, left, top, advance = typefaces.glyph(character, face, pixels, self.style.smooth)
        x, y = round(self.x + left), round(baseline + top)
        place = self.ink[y : y + mask.shape[0], x : x + mask.shape[1]]
        if mask.size and place.shape == mask.shape:
            np.maximum(place, mask, out=place)
            half = complex(mask.shape[1], mask.shape[0]) / 2
            if (name := _READ_AS.get(character, character)) in _CHARACTERS:
                self.glyphs.append(Keypoint("glyph", complex(x, y) + half, name, half, height))
        self.x += advance + self.style.spacing * height

    def _fraction(self, fraction: str, height: float, baseline: float) -> None:
        above, below = fraction.split("|")
        start, small, bar = self.x + 0.1 * height, self.rng.uniform(0.7, 1) * height, baseline - 0.42 * height
        width, gap = 0.75 * small * max(len(above), len(below)), self.rng.uniform(0.18, 0.4) * height
        for part, base in ((above, bar - gap), (below, bar + gap + small)):
            self.x = start + (width - 0.72 * small * len(part)) / 2
            self.write(part, small, base)
        self._rule([complex(start, bar), complex(start + width, bar)], height)
        self.glyphs.append(Keypoint("glyph", complex(start + width / 2, bar), "-", complex(width / 2, 1), height))
        self.x = start + width + 0.15 * height

    def _root(self, radicand: str, height: float, baseline: float) -> None:
        corner, wide = complex(self.x, baseline), self.rng.uniform(0.65, 1.15)
        self.x += wide * height
        self.write(radicand, height, baseline)
        hook = [corner + height * complex(x * wide, y) for x, y in ((0.05, -0.4), (0.2, -0.5), (0.5, 0.15), (1, -1.25))]
        self._rule([*hook, complex(self.x + 0.2 * height, hook[-1].imag)], height)
        half = height * complex(wide / 2, 0.7)
        self.glyphs.append(Keypoint("glyph", corner + complex(half.real, -0.55 * height), "√", half, height))
        self.x += 0.2 * height

    def _rule(self, path: list[complex], height: float) -> None:
        corners = np.array([(int(at.real), int(at.imag)) for at in path], np.int32)
        cv2.polylines(self.ink, [corners], False, (255,), 1 + (height > 26), cv2.LINE_AA)
