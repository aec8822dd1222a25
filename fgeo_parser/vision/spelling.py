"""What doubtful characters most likely say."""

import re
from itertools import islice, pairwise, product
from math import prod
from statistics import median

from fgeo_parser.cdl.values import read_value
from fgeo_parser.vision.detections import Keypoint

_LOOKS_LIKE_CAPITAL = dict(zip("0ocsuvwzpkxyl1", "OOCSUVWZPKXYII", strict=True))
LOOKS_LIKE_DIGIT = dict(zip("OoDlI/SsBZgq", "000111558299", strict=True))
_UNIT = r"(?: ?(?:[cdkm]?m|ft|yd|mi|in|inches|feet|units?)\.?)"
_TERM = r"(?:\d+(?:[.,]\d+)?(?:√\d+|π|[a-z](?:\^\d)?)?|√\d+|[a-zπαβγθ](?:\^\d|√\d+)?)"
_SUM = rf"-?{_TERM}(?:[-+/]{_TERM})*"
# What labels are usually like. A reading that is not is a last resort.
_USUAL = re.compile(rf"(?:{_SUM}|\d*\({_SUM}\))(?:°|{_UNIT})?")


def capital_odds(glyph: Keypoint) -> dict[str, float]:
    odds = {name: odd for name, odd in glyph.odds.items() if name.isupper()}
    for name, odd in glyph.odds.items():
        if capital := _LOOKS_LIKE_CAPITAL.get(name):
            odds[capital] = odds.get(capital, 0) + odd * (0.9 if name in "0o" else 0.3)
    return odds


def settle_case(glyphs: list[Keypoint]) -> None:
    """Only the other characters tell how high a capital X or Z would be."""
    sizes = [glyph.size for glyph in glyphs if glyph.name in "ABDEFGHJLMNQRT23456789"]
    for glyph in glyphs if sizes else ():
        if glyph.name in "XZWV" and 2 * glyph.reach.imag < 0.86 * median(sizes):
            glyph.odds = {glyph.name.lower(): glyph.odds[glyph.name]} | {glyph.name: 0.1 * glyph.odds[glyph.name]}
            glyph.name = glyph.name.lower()


def value_of(text: str) -> str | None:
    """A label's CDL expression. An unusual one with unusual letters is more likely a misreading."""
    is_plausible = _USUAL.fullmatch(text := text.lstrip("∠")) or re.fullmatch(
        r"[\d(√xyzabc][\d().√^+*/°πxyzabc-]*", text
    )
    return read_value(text) if is_plausible else None


def _mended(text: str) -> str:
    """Without stray points, the ends of a measuring line, a lone bracket or a unit. After a number, m is one."""
    text = re.sub(r"(?<=[a-z)])π$", "°", re.sub(r"^-(?=.*-$)|-$", "", text.strip(".,'")))
    if text.count("(") != text.count(")"):
        text = re.sub(r"^\(|\)(?=°?$)", "", text)
    return re.sub(r"(?<=^[xyz])(?:c?m|ft?|i?n)$|^([\d.√+/]+)(?:[mfti]| [a-z.]+)$", r"\1", text)


def spelled(run: list[tuple[Keypoint, str]]) -> str:
    """The likeliest spelling that is a usual label, or else a value at all, or else just the likeliest.

    `run` holds characters, and fractions as their bar with their text.
    """
    choices = []
    for (before, _), (glyph, fraction) in pairwise([run[0], *run]):
        if fraction:
            whole = before.name.isdigit()  # as in 2½
            choices.append([(f"+{fraction}" if whole else fraction if len(run) == 1 else f"({fraction})", 1.0)])
            continue
        odds: dict[str, float] = {}
        for name, odd in glyph.odds.items():
            lookalikes = {name: 1.0, LOOKS_LIKE_DIGIT.get(name, name.lower()): 0.3} | {
                name: 0.01 if name.isupper() else 1.0
            }
            for other, share in lookalikes.items():
                odds[other] = odds.get(other, 0) + odd * share
        gap = glyph.at.real - glyph.reach.real - before.at.real - before.reach.real
        raised = glyph.size < 0.87 * before.size and (before.at - glyph.at).imag > 0.25 * before.size
        prefix = " " if gap > 0.33 * before.size and glyph.name in "cmfinklt" and before.name.isdigit() else ""
        best = sorted(odds.items(), key=lambda item: -item[1])[:3]
        choices.append(
            [(("^" if raised and n in "23" else prefix) + n, odd) for n, odd in best if odd > 0.02 * best[0][1]]
        )
    readings = sorted(islice(product(*choices), 2000), key=lambda reading: -prod(odd for _, odd in reading))
    spellings = ["".join(name for name, _ in reading) for reading in readings[:60]]
    texts = list(map(_mended, spellings))
    usual = (text for text in (*spellings[:4], *texts) if _USUAL.fullmatch(text) and text == _mended(text))
    unitless = re.sub(r"(?<=\d) ?[a-z.]{2,}$", "", texts[0])
    return next(usual, None) or next((text for text in (*texts[:8], unitless) if read_value(text)), texts[0])
