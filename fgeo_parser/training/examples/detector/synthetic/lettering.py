"""Random labels, typeset character by character."""

import random
from dataclasses import dataclass
from functools import cache, lru_cache
from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fgeo_parser.figure.drawing.styles import font
from fgeo_parser.vision.detections import NAMES, Spot

# Pairs of an italic and an upright face. Those that neither matplotlib nor the system has are passed over.
_TIMES = ("LiberationSerif-Italic.ttf", "LiberationSerif-Regular.ttf")
_NARROW = ("NimbusSans-Italic.otf", "NimbusSansNarrow-Regular.otf")
_FAMILIES = (
    *[_TIMES] * 4,
    *[_NARROW] * 3,
    *[("NimbusRoman-Italic.otf", "NimbusRoman-Regular.otf"), ("STIXGeneralItalic", "STIXGeneral")] * 2,
    *[("DejaVuSans-Oblique", "DejaVuSans"), ("LiberationSans-Italic.ttf", "LiberationSans-Regular.ttf")] * 2,
    ("NimbusSans-Italic.otf", "NimbusSans-Regular.otf"),
    ("LiberationSansNarrow-Italic.ttf", "LiberationSansNarrow-Regular.ttf"),
    ("LiberationSerif-BoldItalic.ttf", "LiberationSerif-Bold.ttf"),
    ("LiberationSans-BoldItalic.ttf", "LiberationSans-Bold.ttf"),
    ("DejaVuSerif-Italic", "DejaVuSerif"),
    ("cmmi10", "cmr10"),
    ("C059-Italic.otf", "C059-Roman.otf"),
    ("P052-Italic.otf", "P052-Roman.otf"),
    ("Carlito-Italic.ttf", "Carlito-Regular.ttf"),
    ("ComicNeue-Italic.otf", "ComicNeue-Bold.otf"),
    ("wqy-microhei.ttc", "wqy-microhei.ttc"),
)
CHINESE = "wqy-microhei.ttc"
_RARE_SIGNS = "παβγθ∠−′°"  # taken from a face that surely has them
_UNITS = (" cm", " m", " ft", " in.", " mm", " yd", "cm", "m", " km", " mi")


@dataclass(frozen=True)
class Hand:
    faces: tuple[str, str]  # for letters and for digits
    height: float  # of a capital, in pixels
    smooth: bool = True
    squeeze: float = 1.0
    slant: float = 0.0
    tilt: float = 0.0
    spacing: float = 0.0  # added between characters, as a share of the height


def random_hand(rng: random.Random, height: float) -> Hand:
    italic, upright = rng.choice([family for family in _FAMILIES if all(map(has_face, family))])
    bent = rng.random() < 0.3
    return Hand(
        rng.choice([(italic, upright)] * 3 + [(upright, upright)] * 2 + [(italic, italic)] * (italic != "cmmi10")),
        height,
        smooth=height > 14 or rng.random() < 0.8,
        squeeze=rng.uniform(0.8, 1.15) if bent else 1,
        slant=rng.uniform(-0.05, 0.15) if bent else 0,
        tilt=rng.gauss(0, 0.05) if bent else 0,
        spacing=rng.choice([0, 0, rng.uniform(-0.04, 0.12)]),
    )


def random_name(rng: random.Random) -> str:
    letter = rng.choice(rng.choice(["ABCDEFOP", ascii_uppercase, ascii_uppercase]))
    return letter + rng.choices(["", "'", "_1", "_2", "_3"], [88, 6, 3, 2, 1])[0]


def random_value(rng: random.Random, degrees: bool) -> str:
    """`_` and `^` lower and raise the next character, `[a|b]` is a fraction and `√{a}` a root."""
    n, m = (str(rng.randint(0, rng.choice([9, 9, 99, 99, 199]))) for _ in range(2))
    x, k = rng.choice(rng.choice(["x", "xyz", "xyzabcw", ascii_lowercase])), rng.choice(["", *"23456789", "10", "11"])
    sign = rng.choice([" + ", " − ", " + ", " − ", "+", "−", "-"])
    plain = rng.choice([n, n, n, n, x, x, k + x, f"{n}.{m[:2]}", rng.choice("παβγθ")])
    if degrees:
        whole = f"({k}{x}{sign}{m})°"
        return rng.choice([plain + "°"] * 5 + [whole, whole, whole[1:-2], *[n[0]] * 3, rng.choice("αβγθ"), f"∠{n[0]}"])
    fancy = [f"{k}√{{{m[:2]}}}", f"{k}√{{{m[0]}}}", f"{k[:1]}[{n[:2]}|{m[:2]}]", f"[{n[0]}|{m[0]}]{x}{sign}{m}"]
    fancy += [f"{k}{x}^2", f"{n}/{m}", f"{x} = {n}", f"{n},{m[0]}", f"{k}√{m[0]}", f"{n}π", f"{x}_{n[0]}"]
    jumble = "".join(rng.choices(NAMES["glyph"], k=3))
    return rng.choice([plain] * 4 + [n + rng.choice(_UNITS), *[f"{k}{x}{sign}{m}"] * 2, *rng.sample(fancy, 3), jumble])


def typeset(text: str, hand: Hand) -> tuple[np.ndarray, list[Spot]]:
    """The ink of a text, from 0 to 255 and cut to fit, and its characters."""
    line = _Line(hand, len(text))
    line.write(text, hand.height, line.baseline)
    ink, spots = line.ink[:, : int(line.x + hand.height)], line.spots
    if (hand.squeeze, hand.slant, hand.tilt) != (1, 0, 0):
        tilt = hand.tilt * min(1, 3 / len(text))
        matrix = np.array([[hand.squeeze, -hand.slant, hand.slant * line.baseline], [tilt, 1, 0]])
        ink = cv2.warpAffine(ink, matrix, (int(ink.shape[1] * 1.2), ink.shape[0]))
        for spot in spots:
            spot.at = complex(*(matrix @ [spot.at.real, spot.at.imag, 1]))
            spot.reach = complex(spot.reach.real * hand.squeeze, spot.reach.imag)
    left, top, width, height = cv2.boundingRect(ink)
    for spot in spots:
        spot.at -= complex(left, top)
    return ink[top : top + max(height, 1), left : left + max(width, 1)], spots


class _Line:
    def __init__(self, hand: Hand, characters: int) -> None:
        self.hand, self.x, self.baseline = hand, hand.height, round(2.3 * hand.height)
        self.ink: np.ndarray = np.zeros((round(4 * hand.height), round((2 * characters + 4) * hand.height)), np.uint8)
        self.spots: list[Spot] = []

    def write(self, text: str, height: float, baseline: float) -> None:
        while text:
            if text[0] in "_^":
                self.write(text[1], 0.68 * height, baseline + height * (0.22 if text[0] == "_" else -0.5))
                text = text[2:]
            elif text[0] == "[":
                fraction, text = text[1:].split("]", 1)
                self._fraction(fraction, height, baseline)
            elif text.startswith("√{"):
                radicand, text = text[2:].split("}", 1)
                self._root(radicand, height, baseline)
            else:
                self._character(text[0], height, baseline)
                text = text[1:]

    def _character(self, character: str, height: float, baseline: float) -> None:
        face = self.hand.faces[not character.isalpha()]
        if character in _RARE_SIGNS + "√" and (character in "∠√′" or face.startswith(("cm", "Comic", "Nimbus", "C0"))):
            face = "DejaVuSans" if "Sans" in face and character != "°" else "STIXGeneral"
        mask, left, top, advance = _glyph(character, face, round(height * _em_per_height(face)), self.hand.smooth)
        x, y = round(self.x + left), round(baseline + top)
        if mask.size:
            place = self.ink[y : y + mask.shape[0], x : x + mask.shape[1]]
            np.maximum(place, mask, out=place)
            half = complex(mask.shape[1], mask.shape[0]) / 2
            name = {"−": "-", "′": "'"}.get(character, character)
            if name in NAMES["glyph"]:
                self.spots.append(Spot("glyph", complex(x, y) + half, name, half, height))
        self.x += advance + self.hand.spacing * height

    def _fraction(self, fraction: str, height: float, baseline: float) -> None:
        above, below = fraction.split("|")
        start, small, bar = self.x + 0.1 * height, 0.82 * height, baseline - 0.42 * height
        width = 0.75 * small * max(len(above), len(below))
        for part, base in ((above, bar - 0.25 * height), (below, bar + 0.25 * height + small)):
            self.x = start + (width - 0.72 * small * len(part)) / 2
            self.write(part, small, base)
        self._rule([complex(start, bar), complex(start + width, bar)], height)
        self.spots.append(Spot("glyph", complex(start + width / 2, bar), "-", complex(width / 2, 1), height))
        self.x = start + width + 0.15 * height

    def _root(self, radicand: str, height: float, baseline: float) -> None:
        corner, wide = complex(self.x, baseline), 0.75 + 0.35 * (len(self.hand.faces[1]) % 2)
        self.x += wide * height
        self.write(radicand, height, baseline)
        hook = [corner + height * complex(x * wide, y) for x, y in ((0.05, -0.4), (0.2, -0.5), (0.5, 0.15), (1, -1.25))]
        self._rule([*hook, complex(self.x + 0.2 * height, hook[-1].imag)], height)
        half = height * complex(wide / 2, 0.7)
        self.spots.append(Spot("glyph", corner + complex(half.real, -0.55 * height), "√", half, height))
        self.x += 0.2 * height

    def _rule(self, path: list[complex], height: float) -> None:
        corners = np.array([(int(at.real), int(at.imag)) for at in path], np.int32)
        cv2.polylines(self.ink, [corners], False, (255,), 1 + (height > 22), cv2.LINE_AA)


@cache
def has_face(face: str) -> bool:
    try:
        return bool(_font(face, 10))
    except OSError:
        return False


@cache
def _font(face: str, pixels: int) -> ImageFont.FreeTypeFont:
    if "." not in face:
        return font(face, pixels)
    path = face if pixels == 10 else _font(face, 10).path  # searching the system's folders is slow
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)


@cache
def _em_per_height(face: str) -> float:
    return -100 / _font(face, 100).getbbox("H", anchor="ls")[1]


@lru_cache(maxsize=200_000)
def _glyph(character: str, face: str, pixels: int, smooth: bool) -> tuple[np.ndarray, int, int, float]:
    """A character's ink, where that starts from the pen's place on the baseline, and how far the pen moves."""
    typeface, image = _font(face, pixels), Image.new("L", (3 * pixels, 3 * pixels))
    pen = ImageDraw.Draw(image)
    pen.fontmode = "L" if smooth else "1"
    pen.text((pixels, 2 * pixels), character, 255, typeface, anchor="ls")
    box = image.getbbox() or (0, 0, 0, 0)
    return np.array(image.crop(box)), box[0] - pixels, box[1] - 2 * pixels, typeface.getlength(character)
