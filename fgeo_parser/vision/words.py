"""From single characters to the names of points and the values that a figure is labelled with."""

import re
from cmath import rect
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import permutations
from statistics import median
from typing import Any

import numpy as np

from fgeo_parser.vision.detections import Keypoint, sample
from fgeo_parser.vision.spelling import LOOKS_LIKE_DIGIT, SMALL, capital_odds, settle_case, spellings
from fgeo_parser.vision.writing import UNIT, Writing

_SURE_GLYPH = 0.3
_SLIGHT = "-.()°"  # easily overlooked, and harmless where they stand alone
_PROSE = 7  # a line with so many small letters is a sentence, not labels
_WORD = 4  # and a row with so many, besides its units, is a word
_SURE_PRIME, _LIKELY = 0.6, 0.5
_MAY_BE_SMALL = 0.1  # the least odds of a small letter, for a capital that is near no point
_SURELY_CAPITAL, _WANTED_CAPITAL = 0.97, 0.25  # the least odds for a name beside a value, and for one that the text has
# The rest are shares of a capital's height.
_PROSE_STEP, _PROSE_RISE = 3, 0.8
_TILTED_STEP = 1.6  # between the middles of neighbours in a label that is written along a line
_BAR_HALF, _BAR_OVERHANG = 0.5, 0.25
_STACKED = (0.95, 1.8)  # from a numerator down to its denominator
_BESIDE_BAR = (0.3, 1.1)
_LOWERED = 0.12
# The widest gap in a row: beside a sign or before a unit, after a degree sign, between two ones, and elsewhere.
_WIDE_GAP, _GAP_AFTER_DEGREES, _GAP_BETWEEN_ONES, _GAP = 0.95, 0.3, 0.65, 0.55
# How far above its row a character's middle may be.
_RISES = dict.fromkeys("°'\"", (-0.3, 0.85)) | dict.fromkeys(".,", (-0.8, 0.1))
_RISE, _RISE_OF_INDEX = (-0.42, 0.42), (-0.7, 0.9)
_LEAST_STEP = 0.1
_BAR_CLEARANCE = 2  # pixels, from a fraction's characters to where its bar is looked for
_FAINT_BAR = 0.1  # darkness
_ALONG_A_BAR = np.linspace(-0.6, 0.6, 5)  # shares of half its length
# Two sightings are one character within these shares of half its width. The second is for those with one name.
_TWIN_STEP, _LIKE_TWIN_STEP = 0.75, 1.1
_LEAST_REACH = 2.5  # pixels


@dataclass(eq=False)
class Word:
    glyphs: list[Keypoint]
    spellings: dict[str, float] = field(default_factory=lambda: {"": 1.0})  # with their odds, the likeliest first

    @property
    def text(self) -> str:
        return next(iter(self.spellings))

    @property
    def writing(self) -> Writing:
        return Writing.of(self.text)

    @property
    def chance(self) -> float:
        """That its value is read rightly."""
        return sum(odds for text, odds in self.spellings.items() if Writing.of(text).value == self.writing.value)

    @property
    def corners(self) -> tuple[complex, complex]:
        return _corners(tuple(self.glyphs))

    @property
    def middle(self) -> complex:
        return sum(self.corners) / 2

    def gap(self, at: Any) -> Any:
        """How far a place, or each of an array of them, is from the word's box."""
        low, high = self.corners
        offset, half = at - (low + high) / 2, (high - low) / 2
        x, y = abs(offset.real) - half.real, abs(offset.imag) - half.imag
        return abs(x * (x > 0) + 1j * y * (y > 0))


def find_words(glyphs: list[Keypoint], letters: set[str]) -> tuple[list[Word], list[Word], bool]:
    """The names, whose `text` is their prime or subscript, the labels, and whether there are sentences too.

    `letters` are those that the problem's text has.
    """
    kept = [g for g in glyphs if g.score > _SURE_GLYPH or g.name in _SLIGHT or _ends_a_unit(g, glyphs)]
    # A faint digit counts if the text has an angle of that number, and nothing else could be it.
    kept += [g for g in glyphs if g.name.isdigit() and g.name in letters and sum(o.name == g.name for o in glyphs) == 1]
    glyphs = _distinct(kept)
    glyphs = [glyph for glyph in glyphs if not _is_terminal(glyph, glyphs)]
    settle_case(glyphs, letters)
    names: list[Word] = []
    labels = []
    prose = _prose(glyphs)
    for level in _levelled([glyph for glyph in glyphs if glyph not in prose]):
        found: list[Word] = []
        for row in _rows(_with_fractions(list(level))):
            for run in _split_at_names(row, letters, found):
                spelt = _line_name(run) or spellings([(part.glyphs[0], part.text) for part in run])
                labels.append(Word([level[glyph] for part in run for glyph in part.glyphs], spelt))
        names += [Word([level[glyph] for glyph in name.glyphs], name.spellings) for name in found]
    _drop_phantom_primes(names)
    return names, [word for word in labels if re.search(r"[\w?]", word.text)], bool(prose)


def _ends_a_unit(glyph: Keypoint, glyphs: list[Keypoint]) -> bool:
    """Whether it is the m of "cm", which is faint where a line runs through it."""
    steps = ((glyph.at - other.at) / other.size for other in glyphs if glyph.name == "m" and other.name == "c")
    return any(0 < step.real < _TILTED_STEP and abs(step.imag) < _RISE[1] for step in steps)


def _is_terminal(point: Keypoint, glyphs: list[Keypoint]) -> bool:
    """Whether a faint point lies inside a digit, and so is the round end of its stroke."""
    if point.name not in ".," or point.score > _SURE_GLYPH:
        return False
    return any(glyph.name.isdigit() and Word([glyph]).gap(point.at) == 0 for glyph in glyphs)


def _drop_phantom_primes(names: list[Word]) -> None:
    """The serif of an italic C, F or T looks like one. A true prime is plain, or has the bare letter nearby."""
    for name in names:
        letter, *primes = name.glyphs
        is_alone = sum(other.glyphs[0].name == letter.name for other in names) == 1
        if name.text == "'" and is_alone and primes[0].score < _SURE_PRIME:
            name.glyphs, name.spellings = [letter], {"": 1.0}


def _line_name(run: list[Word]) -> dict[str, float] | None:
    """Such as l₁, whose letter looks like a digit."""
    first, last = run[0].glyphs[0], run[-1].glyphs[0]
    if len(run) == 2 and first.name in "l1I/mn" and last.name in "l1234" and _is_lowered(last, first):
        return {f"{first.name if first.name in 'mn' else 'l'}_{LOOKS_LIKE_DIGIT.get(last.name, last.name)}": 1.0}
    return None


def _is_lowered(glyph: Keypoint, before: Keypoint) -> bool:
    return glyph.size < SMALL * before.size and (glyph.at - before.at).imag > _LOWERED * before.size


@lru_cache(maxsize=128)  # a label is measured against every angle and side
def _corners(glyphs: tuple[Keypoint, ...]) -> tuple[complex, complex]:
    low, high = ([glyph.at + sign * _extent(glyph) for glyph in glyphs] for sign in (-1, 1))
    return (
        complex(min(at.real for at in low), min(at.imag for at in low)),
        complex(max(at.real for at in high), max(at.imag for at in high)),
    )


def _extent(glyph: Keypoint) -> complex:
    """Half the width and height of its upright box."""
    way = rect(1, glyph.tilt)
    return abs(way.real) * glyph.reach + abs(way.imag) * complex(glyph.reach.imag, glyph.reach.real)


def _levelled(glyphs: list[Keypoint]) -> Iterator[dict[Keypoint, Keypoint]]:
    """The level characters, then each group that is written along a line. Each maps a level copy to its character."""
    groups: list[list[Keypoint]] = []
    for glyph in (each for each in glyphs if each.tilt):
        near = [g for g in groups if any(abs(glyph.at - each.at) < _TILTED_STEP * glyph.size for each in g)]
        groups = [group for group in groups if group not in near] + [sum(near, [glyph])]
    groups = [group for group in groups if len(group) > 1]
    level = [glyph for glyph in glyphs if not any(glyph in group for group in groups)]
    for group in groups:
        turn = rect(1, -median(glyph.tilt for glyph in group))
        # A point or a round letter does not show its tilt.
        group += [g for g in level if g.name in ".,o0°" and any(abs(g.at - each.at) < each.size for each in group)]
        level = [glyph for glyph in level if glyph not in group]
        yield {replace(glyph, at=glyph.at * turn, tilt=0.0): glyph for glyph in group}
    yield {glyph: glyph for glyph in level}


def overlooked_bars(glyphs: list[Keypoint], loose_ink: np.ndarray) -> list[Keypoint]:
    """A fraction's bar is short and faint. `loose_ink` maps the ink that is on no line or circle."""
    bars = [glyph for glyph in glyphs if glyph.name == "-"]
    found = []
    for top, bottom in permutations([g for g in glyphs if g.name.isalnum() and g.score > _SURE_GLYPH], 2):
        step, size = bottom.at - top.at, max(top.size, bottom.size)
        middle = (top.at + 1j * top.reach.imag + bottom.at - 1j * bottom.reach.imag) / 2
        if (
            abs(step.real) < _BAR_HALF * size
            and _STACKED[0] < step.imag / size < _STACKED[1]
            and all(abs(b.at - middle) > size for b in bars)
        ):
            slack = max((step.imag - top.reach.imag - bottom.reach.imag) / 2 - _BAR_CLEARANCE, 1)
            rows = middle + _BAR_HALF * size * _ALONG_A_BAR + 1j * np.linspace(-slack, slack, 7)[:, None]
            if sample(loose_ink, rows).min(1).max() > _FAINT_BAR:
                found.append(Keypoint("glyph", middle, "-", complex(_BAR_HALF * size, 1), size, odds={"-": 1.0}))
                bars.append(found[-1])
    return found


def as_line_name(name: Word) -> Word | None:
    """L₁ is a line, and no point."""
    return Word(name.glyphs, {f"L{name.text}": 1.0}) if name.glyphs[0].name == "L" and "_" in name.text else None


def as_variable(name: Word, letters: set[str], is_far: bool, is_tagged: bool) -> Word | None:
    """A name as the small letter that looks like it, if the text has only that, or if it `is_far` from all points."""
    glyph, small = name.glyphs[0], name.glyphs[0].name.lower()
    is_spoken = glyph.name in letters
    is_likely = is_far and (is_tagged or (glyph.odds.get(small, 0) > _MAY_BE_SMALL and not is_spoken))
    if glyph.name == "T" and is_far and not is_spoken:  # an italic x, at too large a scale
        return Word(name.glyphs, {"x": 1.0})
    is_meant = is_likely or (small in letters and not is_spoken)
    return Word(name.glyphs, {small: 1.0}) if glyph.name in "CKPSUVWXYZ" and not name.text and is_meant else None


def _prose(glyphs: list[Keypoint]) -> set[Keypoint]:
    lines: list[list[Keypoint]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.at.real):
        steps = (((glyph.at - complex(line[-1].at.real, line[0].at.imag)) / glyph.size, line) for line in lines)
        if line := next(
            (line for step, line in steps if step.real < _PROSE_STEP and abs(step.imag) < _PROSE_RISE), None
        ):
            line.append(glyph)
        else:
            lines.append([glyph])
    texts = ((line, "".join(glyph.name for glyph in line)) for line in lines)
    return {glyph for line, text in texts if _small_letters(text) >= _PROSE for glyph in line}


def _small_letters(text: str) -> int:
    """But for units, and the words that a label may begin with."""
    return sum(map(str.islower, re.sub(rf"(?<=\d)(?:{UNIT}|m)|(?i:area|perimeter|radius|diameter)=", "", text)))


def _distinct(glyphs: list[Keypoint]) -> list[Keypoint]:
    """A wide character can be seen twice."""
    kept: list[Keypoint] = []
    for glyph in sorted(glyphs, key=lambda glyph: -glyph.score):
        twins = (
            (
                abs((glyph.at - other.at).real)
                < _TWIN_STEP * max(min(glyph.reach.real, other.reach.real), _LEAST_REACH)
                and abs((glyph.at - other.at).imag) < max(min(glyph.reach.imag, other.reach.imag), _LEAST_REACH)
            )
            or (glyph.name == other.name and abs(glyph.at - other.at) < _LIKE_TWIN_STEP * other.reach.real)
            for other in kept
        )
        if not any(twins):
            kept.append(glyph)
    return kept


def _with_fractions(glyphs: list[Keypoint]) -> list[Word]:
    """One word for each stacked fraction, and one with no text yet for each other character."""
    words, left, (near, far) = [], list(glyphs), _BESIDE_BAR
    for bar in [glyph for glyph in glyphs if glyph.name == "-"]:
        reach = bar.reach.real + _BAR_OVERHANG * bar.size
        over = sorted((g for g in left if abs((g.at - bar.at).real) < reach), key=lambda g: g.at.real)
        above, below = (
            [g for g in over if near < side * (g.at - bar.at).imag / bar.size < far and g.name not in ".,'-"]
            for side in (-1, 1)
        )
        if above and below and bar in left:
            top, bottom = (next(iter(spellings([(glyph, "") for glyph in part]))) for part in (above, below))
            fraction = "/".join(part if part.isalnum() else f"({part})" for part in (top, bottom))
            words.append(Word([bar, *above, *below], {fraction: 1.0}))
            left = [glyph for glyph in left if glyph not in words[-1].glyphs]
    return words + [Word([glyph]) for glyph in left]


def _rows(parts: list[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for part in sorted(parts, key=lambda part: part.glyphs[0].at.real):
        cost, row = min(
            ((_joining_cost(row, part), row) for row in rows), key=lambda pair: pair[0], default=(np.inf, [])
        )
        if cost < 1:
            row.append(part)
        else:
            rows.append([part])
    return rows


def _joining_cost(row: list[Word], part: Word) -> float:
    """Below 1 if the part can come next in the row."""
    last, glyph = row[-1].glyphs[0], part.glyphs[0]
    anchor = next((p.glyphs[0] for p in row[::-1] if p.glyphs[0].name not in "°'.,"), last)
    size = max(anchor.size, glyph.size)
    gap = (glyph.at.real - glyph.reach.real - last.at.real - last.reach.real) / size
    if gap > _WIDE_GAP or glyph.at.real - last.at.real < _LEAST_STEP * size:
        return np.inf
    rise = (anchor.at - glyph.at).imag / size
    wide = bool({last.name, glyph.name} & set("+-=")) or (
        last.name in "0123456789xyz)?" and glyph.name in "cdmfinyku米厘分"
    )
    wide |= last.name + glyph.name == "cm"
    wide |= last.name == "," and any(p.glyphs[0].name == "(" for p in row)
    most_gap = _WIDE_GAP if wide else _GAP_AFTER_DEGREES if last.name == "°" else _GAP
    most_gap = _GAP_BETWEEN_ONES if last.name + glyph.name == "11" else most_gap
    is_index = glyph.name.isdigit() and min(anchor.size, glyph.size) < SMALL * size
    low, high = _RISE_OF_INDEX if is_index else _RISES.get(glyph.name, _RISE)
    return max(gap / most_gap, abs(2 * rise - low - high) / (high - low))


def _split_at_names(row: list[Word], letters: set[str], names: list[Word]) -> list[list[Word]]:
    """Adds the row's names of points to `names`, and returns the runs between them."""
    glyphs = [part.glyphs[0] for part in row]
    text = "".join(glyph.name for glyph in glyphs)
    if "=" in text or _small_letters(text) >= _WORD:
        return [row]
    ends = {unit.end() for unit in re.finditer(r"\d(?:[cdkm]?m|ft|in|yd)(?=\d+[.cdkmfiy])", text)}
    in_units = {unit.start() for unit in re.finditer(r"(?<=\d)[cC]m", text)}
    runs: list[list[Word]] = [[]]
    for index, (part, glyph) in enumerate(zip(row, glyphs, strict=True)):
        if index in ends:
            runs.append([])
        name = names[-1] if names and index and glyphs[index - 1] in names[-1].glyphs else None
        lowered = name and _is_lowered(glyph, name.glyphs[0])
        if name and (glyph.name in "'°" or (lowered and (glyph.name.isdigit() or glyph.name in "lI"))):
            name.glyphs.append(glyph)
            suffix = "'" if glyph.name in "'°" else "_" + LOOKS_LIKE_DIGIT.get(glyph.name, glyph.name)
            name.spellings = {name.text + suffix: 1.0}
        elif (
            not part.text
            and index not in in_units
            and _is_capital(glyph, glyphs[max(index - 1, 0) : index + 2], letters)
        ):
            names.append(Word([glyph]))
            runs.append([])
        else:
            runs[-1].append(part)
    return [run for run in runs if run]


def _is_capital(glyph: Keypoint, around: list[Keypoint], letters: set[str]) -> bool:
    in_value = any(
        other is not glyph and (other.name.isdigit() or other.name in "+-().°") and other.size > SMALL * glyph.size
        for other in around
    )
    share = sum(odd for name, odd in glyph.odds.items() if name.isupper())
    if in_value:
        return share > _SURELY_CAPITAL and glyph.name not in "OXSZIY"
    wanted = sum(odd for name, odd in capital_odds(glyph).items() if name in letters and name not in "XYZI")
    return share > _LIKELY or glyph.name in "0o" or (wanted > _WANTED_CAPITAL and glyph.name != "1")
