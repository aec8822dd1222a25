"""Labels that the detector was unsure of, read again by the OCR. It is loaded only when there is one."""

import re
from collections import Counter
from itertools import pairwise

import cv2
import numpy as np

from fgeo_parser.cdl.values import plain
from fgeo_parser.runtime import ocr
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.preprocess import Page, darkness
from fgeo_parser.vision.words import Word
from fgeo_parser.vision.writing import Writing

_SURE = 0.93  # the detector's probability above which a plain label is not read again
_SMALL = 0.7  # of a capital's height; in a smaller label the detector misses characters
_OCR_SURE = 0.6  # the least probability of each of the OCR's characters
_OCR_ERRS = 0.03  # how often it is wrong even when it is sure
_DETECTOR_ERRS = 0.2  # how often a label that is read again says what the detector never thought of
_ROOM_FOR_A_POINT = 0.3  # between two digits, as a share of their height
_RIM = 0.15  # round a label, as a share of its height
_MOST_LABELS = 12
_HEIGHT = 32  # of a label, in the pixels that the OCR is given


def reread(words: list[Word], page: Page, original: Page) -> None:
    """Pools the OCR's opinion with the detector's. The words lie on `page`, which is `original` at another scale."""
    units = Counter(word.writing.unit for word in words if word.writing.unit)
    usual_unit = max(units, key=units.__getitem__, default=None)
    for word in [each for each in words if _is_doubtful(each, usual_unit)][:_MOST_LABELS]:
        text, chance = ocr.read_label(_strip(word.glyphs, page, original))
        if chance > _OCR_SURE and (text := _tidied(text, word.text)) and Writing.of(text).is_usual:
            word.spellings = pooled(word.spellings, text, chance)


def read_box(box: Keypoint, page: Page, original: Page) -> tuple[str, float]:
    """What the OCR reads in a character's box, and how sure it is."""
    text, chance = ocr.read_label(_strip([box], page, original))
    return text if text == "X" else _tidied(text, ""), chance


def pooled(spellings: dict[str, float], text: str, chance: float) -> dict[str, float]:
    """The detector's spellings after the OCR read `text`."""
    text = next((each for each in spellings if Writing.of(each) == Writing.of(text)), text)
    chance = min(chance, 1 - _OCR_ERRS)
    odds = {each: odd * (1 - chance) for each, odd in spellings.items() if Writing.of(each).is_usual}
    odds[text] = (spellings.get(text, 0) + _DETECTOR_ERRS) * chance
    return {each: odds[each] / sum(odds.values()) for each in sorted(odds, key=lambda each: -odds[each])}


def _is_doubtful(word: Word, usual_unit: str | None) -> bool:
    writing = word.writing
    if len(word.glyphs) == 1 and not word.text.isdigit():  # a lone letter is the detector's strength
        return False
    if re.search("[√/]", word.text) and writing.value:  # and so are roots and stacked fractions
        return False
    gaps = (
        (abs(b.at - a.at) - a.reach.real - b.reach.real) / a.size
        for a, b in pairwise(word.glyphs)
        if (a.name + b.name).isdigit() and "1" not in a.name + b.name
    )
    has_odd_letter = bool(re.search(r"\d ?[d-wπ]|\dc$", writing.text)) or (writing.unit or usual_unit) != usual_unit
    is_small = len(word.glyphs) > 1 and max(glyph.size for glyph in word.glyphs) < _SMALL * LETTER_HEIGHT
    is_unsure = word.chance < _SURE or is_small
    return is_unsure or not writing.is_usual or has_odd_letter or max(gaps, default=0) > _ROOM_FOR_A_POINT


def _strip(glyphs: list[Keypoint], page: Page, original: Page) -> np.ndarray:
    """The label from the user's own pixels, level and dark on white."""
    turn = np.exp(1j * np.mean([glyph.tilt for glyph in glyphs]))
    corners = np.array([glyph.at / turn + sign * glyph.reach for glyph in glyphs for sign in (-1, 1)])
    rim = _RIM * np.ptp(corners.imag)
    low = complex(corners.real.min() - rim, corners.imag.min() - rim)
    width, height = np.ptp(corners.real) + 2 * rim, np.ptp(corners.imag) + 2 * rim
    step = turn * original.scale / page.scale
    start = (page.in_picture(low * turn) - original.origin) * original.scale - (0.5 + 0.5j)
    zoom = max(abs(step), _HEIGHT / height)
    step /= zoom
    back = np.array([[step.real, -step.imag, start.real], [step.imag, step.real, start.imag]])
    size = max(round(width * zoom), 1), max(round(height * zoom), 1)
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return 255 - darkness(cv2.warpAffine(original.pixels, back, size, flags=flags, borderValue=(255,) * 3))


def _tidied(text: str, seen: str) -> str:
    """As the detector spells. The OCR often drops a degree sign, or takes it for a digit."""
    text = re.sub(r"[ {}]", "", plain(text))
    subject, equals, text = text.rpartition("=")
    text = text.lower().replace("×", "x")
    if seen.endswith("°") and not text.endswith("°"):
        text = (text[:-1] if len(text) == len(seen) and text[-1] in "0o" else text) + "°"
    return subject + equals + text
