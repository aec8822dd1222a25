"""The typefaces of the synthetic pictures. Those that neither matplotlib nor the system has are passed over."""

from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fgeo_parser.figure.drawing.styles import font

Family = tuple[str, str]  # an italic and an upright face

# With how often each is chosen. docs/pictures.md lists their Debian packages.
PRINTED: dict[Family, int] = {
    ("LiberationSerif-Italic.ttf", "LiberationSerif-Regular.ttf"): 8,
    ("NimbusRoman-Italic.otf", "NimbusRoman-Regular.otf"): 6,
    ("STIXGeneralItalic", "STIXGeneral"): 6,
    ("FreeSerifItalic.ttf", "FreeSerif.ttf"): 3,
    ("LiberationSerif-BoldItalic.ttf", "LiberationSerif-Bold.ttf"): 3,
    ("STIXGeneralBolIta", "STIXGeneralBol"): 3,
    ("KaTeX_Math-Italic.ttf", "KaTeX_Main-Regular.ttf"): 7,
    ("KaTeX_Math-BoldItalic.ttf", "KaTeX_Main-Bold.ttf"): 1,
    ("cmunti.ttf", "cmunrm.ttf"): 2,
    ("cmunsi.ttf", "cmunss.ttf"): 1,
    ("Caladea-Italic.ttf", "Caladea-Regular.ttf"): 3,
    ("Caladea-BoldItalic.ttf", "Caladea-Bold.ttf"): 1,
    ("C059-Italic.otf", "C059-Roman.otf"): 2,
    ("P052-Italic.otf", "P052-Roman.otf"): 2,
    ("URWBookman-LightItalic.otf", "URWBookman-Light.otf"): 1,
    ("DejaVuSerif-Italic", "DejaVuSerif"): 2,
    ("CharisSIL-Italic.ttf", "CharisSIL-Regular.ttf"): 1,
    ("LinLibertine_RI.otf", "LinLibertine_R.otf"): 1,
    ("OldStandard-Italic.ttf", "OldStandard-Regular.ttf"): 1,
    ("NimbusMonoPS-BoldItalic.otf", "LiberationMono-Regular.ttf"): 1,
    ("LiberationSans-Italic.ttf", "LiberationSans-Regular.ttf"): 6,
    ("LiberationSans-BoldItalic.ttf", "LiberationSans-Bold.ttf"): 2,
    ("NimbusSans-Italic.otf", "NimbusSansNarrow-Regular.otf"): 5,
    ("NimbusSans-Italic.otf", "NimbusSans-Regular.otf"): 3,
    ("LiberationSansNarrow-Italic.ttf", "LiberationSansNarrow-Regular.ttf"): 2,
    ("DejaVuSans-Oblique", "DejaVuSans"): 5,
    ("DejaVuSans-BoldOblique", "DejaVuSans-Bold"): 1,
    ("Carlito-Italic.ttf", "Carlito-Regular.ttf"): 3,
    ("Carlito-BoldItalic.ttf", "Carlito-Bold.ttf"): 1,
    ("OpenSans-Italic.ttf", "OpenSans-Regular.ttf"): 3,
    ("OpenSans-SemiboldItalic.ttf", "OpenSans-Semibold.ttf"): 1,
    ("Roboto-Italic.ttf", "Roboto-Regular.ttf"): 2,
    ("RobotoCondensed-Italic.ttf", "RobotoCondensed-Regular.ttf"): 1,
    ("Lato-Italic.ttf", "Lato-Regular.ttf"): 1,
    ("Cabin-Italic.otf", "Cabin-Regular.otf"): 1,
    ("URWGothic-BookOblique.otf", "URWGothic-Book.otf"): 1,
    ("ComicNeue-BoldItalic.otf", "ComicNeue-Bold.otf"): 1,
    ("wqy-microhei.ttc", "wqy-microhei.ttc"): 2,
    ("gbsn00lp.ttf", "gbsn00lp.ttf"): 2,
}
HANDWRITTEN: dict[Family, int] = {
    ("dkgIt.ttf", "dkg.ttf"): 2,
    ("Breip.ttf", "Breip.ttf"): 2,
    ("SteveHand.ttf", "SteveHand.ttf"): 2,
    ("Delphine.ttf", "Delphine.ttf"): 1,
    ("ComicNeue-Italic.otf", "ComicNeue-Regular.otf"): 2,
}
# Never trained on, so that reading can be measured on typefaces that are new to the detector.
HELD_OUT_PRINTED = (
    ("PTF56F.ttf", "PTF55F.ttf"),
    ("PTS56F.ttf", "PTS55F.ttf"),
    ("ClearSans-Italic.ttf", "ClearSans-Regular.ttf"),
    ("Go-Italic.ttf", "Go-Regular.ttf"),
)
HELD_OUT_HANDWRITTEN = (("Rufscript010.ttf", "Rufscript010.ttf"),)
CHINESE = ("wqy-microhei.ttc", "gbsn00lp.ttf")
ICONS = "FontAwesome.otf"
_PROBE_PIXELS = 24


@cache
def installed(face: str) -> bool:
    try:
        return bool(_font(face, _PROBE_PIXELS))
    except OSError:
        return False


@cache
def has_character(face: str, character: str) -> bool:
    if not installed(face):
        return False
    ink, absent = (glyph(each, face, _PROBE_PIXELS, True)[0] for each in (character, "\U0010fffd"))
    return character == " " or bool(ink.size and not np.array_equal(ink, absent))


@cache
def em_per_height(face: str) -> float:
    return -100 / _font(face, 100).getbbox("H", anchor="ls")[1]


@lru_cache(maxsize=300_000)
def glyph(character: str, face: str, pixels: int, smooth: bool) -> tuple[np.ndarray, int, int, float]:
    """A character's ink, where that starts from the pen's place on the baseline, and how far the pen moves."""
    typeface, image = _font(face, pixels), Image.new("L", (3 * pixels, 3 * pixels))
    pen = ImageDraw.Draw(image)
    pen.fontmode = "L" if smooth else "1"
    pen.text((pixels, 2 * pixels), character, 255, typeface, anchor="ls")
    box = image.getbbox() or (0, 0, 0, 0)
    return np.array(image.crop(box)), box[0] - pixels, box[1] - 2 * pixels, typeface.getlength(character)


@cache
def _font(face: str, pixels: int) -> ImageFont.FreeTypeFont:
    if "." not in face:
        return font(face, pixels)
    path = face if pixels == _PROBE_PIXELS else _font(face, _PROBE_PIXELS).path  # searching the system is slow
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)
