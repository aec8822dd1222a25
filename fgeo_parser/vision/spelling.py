"""What doubtful characters most likely say."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from fgeo_parser.vision.detections import Keypoint
from fgeo_parser.vision.writing import Writing

_LOOKS_LIKE_CAPITAL = dict(zip("0ocsuvwzpkxyl1", "OOCSUVWZPKXYII", strict=True))
LOOKS_LIKE_DIGIT = dict(zip("OoDlI/SsBZgq", "000111558299", strict=True))
# The shares of a character's odds that go to others which look like it.
_LOOKALIKE, _ROUND_AS_O, _CAPITAL_IN_VALUE = 0.3, 0.9, 0.01
SMALL = 0.87  # a character that is lower than this share of a capital is a small letter, raised or lowered
_RAISED, _SPACE = 0.25, 0.33  # as shares of a capital's height
_RUNNERS_UP, _LEAST_ODDS = 3, 0.02  # of one character, as a share of the best
_BEAM = 60
_SURELY_THERE = 0.5  # a point or sign with a lower score may be a speck
# How likely a label is before it is seen, if it is a value of an unusual form, or none, or had to be mended.
_UNUSUAL, _NO_VALUE, _MENDED = 1e-3, 1e-6, 0.2

Run = list[tuple[Keypoint, str]]  # characters, and fractions as their bar with their text


def capital_odds(glyph: Keypoint) -> dict[str, float]:
    odds = {name: odd for name, odd in glyph.odds.items() if name.isupper()}
    for name, odd in glyph.odds.items():
        if capital := _LOOKS_LIKE_CAPITAL.get(name):
            odds[capital] = odds.get(capital, 0) + odd * (_ROUND_AS_O if name in "0o" else _LOOKALIKE)
    return odds


def settle_case(glyphs: list[Keypoint], letters: set[str]) -> None:
    """Only the other characters tell how high a capital X or Z would be, and only the text x from T, or a from α."""
    for glyph in glyphs:
        odds = glyph.odds.get("x", 0)
        if glyph.name.isupper() and glyph.name not in {"X", *letters} and odds > _LOOKALIKE * glyph.odds[glyph.name]:
            glyph.name, glyph.odds = "x", {"x": 1.0}
        if glyph.name == "α" and "a" in letters and "α" not in letters:
            glyph.name, glyph.odds = "a", {"a": 1.0}
    sizes = [glyph.size for glyph in glyphs if glyph.name in "ABDEFGHJLMNQRT23456789"]
    for glyph in glyphs if sizes else ():
        if glyph.name in "XZWV" and 2 * glyph.reach.imag < SMALL * median(sizes):
            odds = glyph.odds[glyph.name]
            glyph.odds = {glyph.name.lower(): odds, glyph.name: _LOOKALIKE**2 * odds}
            glyph.name = glyph.name.lower()


def spellings(run: Run) -> dict[str, float]:
    """What a label may say, each with its probability, the likeliest first."""
    equals = next((n for n, (glyph, _) in enumerate(run[1:-1], 1) if glyph.name == "="), 0)
    subject = _subject([glyph for glyph, _ in run[:equals]]) + "=" if equals else ""
    beam = [(subject, 1.0)]
    for choices in _choices(run[equals + 1 :] if equals else run):
        longer = ((text + name, odds * odd) for text, odds in beam for name, odd in choices)
        beam = sorted(longer, key=lambda reading: -reading[1])[:_BEAM]
    return weighed(beam)


def weighed(readings: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Spellings with the odds of their characters, weighed by how usual they are. Those that say the same are one."""
    totals: Counter[Writing] = Counter()
    first: dict[Writing, str] = {}
    for spelling, odds in readings:
        text = spelling if Writing.of(spelling).is_usual else _mended(spelling)
        writing = Writing.of(text)
        prior = 1.0 if writing.is_usual else _UNUSUAL if writing.value else _NO_VALUE
        totals[writing] += odds * prior * (1.0 if text == spelling else _MENDED)  # type: ignore[assignment]
        first.setdefault(writing, text)
    return {first[writing]: odds / totals.total() for writing, odds in totals.most_common()}


def _subject(glyphs: list[Keypoint]) -> str:
    """Two or three letters before an equals sign are points."""
    text = "".join(glyph.name for glyph in glyphs)
    letters = [glyph for glyph in glyphs if glyph.name != "∠"]
    if len(letters) == (3 if "∠" in text else 2) and all(odds := [capital_odds(glyph) for glyph in letters]):
        return "∠" * ("∠" in text) + "".join(max(each, key=each.__getitem__) for each in odds)
    return text


def _choices(run: Run) -> Iterable[list[tuple[str, float]]]:
    for (before, _), (glyph, fraction) in pairwise([run[0], *run]):
        if fraction:
            whole = before.name.isdigit()  # as in 2½
            is_alone = all(each.name in "cdkmftin" for each, _ in run[1:]) and glyph is run[0][0]
            yield [(f"+{fraction}" if whole else fraction if is_alone else f"({fraction})", 1.0)]
            continue
        odds: dict[str, float] = {}
        for name, odd in glyph.odds.items():
            shares = {LOOKS_LIKE_DIGIT.get(name, name.lower()): _LOOKALIKE}
            for other, share in (shares | {name: _CAPITAL_IN_VALUE if name.isupper() else 1.0}).items():
                odds[other] = odds.get(other, 0) + odd * share
        gap = glyph.at.real - glyph.reach.real - before.at.real - before.reach.real
        is_raised = glyph.size < SMALL * before.size and (before.at - glyph.at).imag > _RAISED * before.size
        space = " " if gap > _SPACE * before.size and glyph.name in "cmfinklt" and before.name.isalnum() else ""
        best = sorted(odds.items(), key=lambda item: -item[1])[:_RUNNERS_UP]
        absent = [("", _SURELY_THERE / glyph.score - 1)] if glyph.name in ".,-'" and glyph.score < _SURELY_THERE else []
        if glyph is before and glyph.name == "." and not absent:  # a leading point may be the figure's own
            absent = [("", 1.0)]
        yield absent + [
            (("^" if is_raised and name in "23" else space) + name, odd)
            for name, odd in best
            if odd > _LEAST_ODDS * best[0][1]
        ]


def _mended(text: str) -> str:
    """Without stray points, the ends of a measuring line or a lone bracket, and with a torn unit made whole."""
    text = re.sub(r"(?<=[a-z)])π$", "°", re.sub(r"^-(?=.*-$)|-$", "", text.strip(".,'")))
    if text.count("(") != text.count(")"):
        text = re.sub(r"^\(|\)(?=°?$)", "", text)
    text = re.sub(r"(?<=[a-z]) (?=[a-z]$)", "", text) if re.search(r"\d ?[a-z] [a-z]$", text) else text
    text = re.sub(r"(?<=\d) ?i$", "in", re.sub(r"(?<=\d) ?f$", "ft", text))
    text = re.sub(r"(?<=\d) ?([cdk])(?:m[mnr]|[1rn]n|[rn]m)$", r"\1m", text)
    return text if Writing.of(text).is_usual else re.sub(r"(?<=\d)(?: ?[a-z.]{2,}| [a-z])$", "", text)
