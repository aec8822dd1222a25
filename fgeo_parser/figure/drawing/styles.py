"""How a figure looks."""

import random
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

Colour = tuple[int, int, int]

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
# Freely licensed fonts that come with matplotlib, as (letters, values).
_FONTS = (
    ("STIXGeneralItalic", "STIXGeneral"),
    ("STIXGeneral", "STIXGeneral"),
    ("STIXGeneralBolIta", "STIXGeneralBol"),
    ("DejaVuSans", "DejaVuSans"),
    ("DejaVuSans-Oblique", "DejaVuSans"),
    ("DejaVuSans-BoldOblique", "DejaVuSans"),
    ("DejaVuSerif-Italic", "DejaVuSerif"),
    ("DejaVuSerif", "DejaVuSerif"),
)


@dataclass(frozen=True)
class Style:
    """`size` is the picture's longer side in pixels. Other lengths are shares of it."""

    size: int = 512
    square: bool = False
    stroke: float = 0.005
    dot: float = 0.0
    text: float = 0.055
    fonts: tuple[str, str] = _FONTS[0]
    paper: Colour = _WHITE
    ink: Colour = _BLACK
    letter_ink: Colour = _BLACK
    mark_ink: Colour = _BLACK
    shade: Colour | None = None  # of one face
    blur: float = 0.0
    noise: float = 0.0  # in grey levels
    jpeg_quality: int | None = None
    seed: int = 0  # chooses the shaded face and the noise
    letters: bool = True  # without them, each point's letter still gets its place


STYLES = {
    "textbook": Style(),
    "geogebra": Style(
        square=True,
        dot=0.009,
        text=0.04,
        fonts=_FONTS[3],
        ink=(70, 70, 70),
        letter_ink=(21, 101, 192),
        mark_ink=(0, 100, 0),
    ),
    "colour": Style(stroke=0.008, dot=0.01, text=0.05, fonts=_FONTS[4], ink=(0, 114, 188), mark_ink=(226, 0, 122)),
    "scan": Style(
        size=180, stroke=0.008, text=0.075, paper=(246,) * 3, ink=(50,) * 3, blur=0.0025, noise=4, jpeg_quality=60
    ),
}


def random_style(rng: random.Random) -> Style:
    style = rng.choice(list(STYLES.values()))
    scan = style is STYLES["scan"]
    tints = [(215, 215, 215), (180, 180, 180), *([] if scan else [(200, 225, 245), (250, 230, 170), (205, 235, 200)])]
    return replace(
        style,
        size=rng.randint(140, 240) if scan else rng.randint(256, 400),
        stroke=style.stroke * rng.uniform(0.7, 1.4),
        dot=rng.choice([style.dot, style.dot, 0, 0.008]),
        text=style.text * rng.uniform(0.9, 1.25),
        fonts=rng.choice([style.fonts, rng.choice(_FONTS[:3] if scan else _FONTS)]),
        shade=rng.choice(tints) if rng.random() < 0.12 else None,
        blur=rng.uniform(0, 0.0035) if scan or rng.random() < 0.2 else 0,
        noise=rng.uniform(0, 7) if scan else 0,
        jpeg_quality=rng.randint(30, 90) if scan or rng.random() < 0.2 else None,
        seed=rng.getrandbits(32),
    )


@lru_cache(maxsize=256)
def font(name: str, pixels: int) -> ImageFont.FreeTypeFont:
    package = find_spec("matplotlib")  # importing it would take half a second
    assert package and package.origin
    path = Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf"
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)
