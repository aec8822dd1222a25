"""From single characters to the names of points and the values that a figure is labelled with."""

import re
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from fgeo_parser.vision.detections import Keypoint, sample
from fgeo_parser.vision.spelling import LOOKS_LIKE_DIGIT, capital_odds, settle_case, spelled

_SURE_GLYPH = 0.3
_SLIGHT = "-.()°"  # easily overlooked, and harmless where they stand alone
_PROSE = 7  # a line with so many small letters is a sentence, not labels


@dataclass(eq=False)
class Word:
    glyphs: list[Keypoint]
    text: str = ""

    @property
    def corners(self) -> tuple[complex, complex]:
        low, high = ([glyph.at + sign * glyph.reach for glyph in self.glyphs] for sign in (-1, 1))
        return (
            complex(min(at.real for at in low), min(at.imag for at in low)),
            complex(max(at.real for at in high), max(at.imag for at in high)),
        )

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
    glyphs = _distinct([glyph for glyph in glyphs if glyph.score > _SURE_GLYPH or glyph.name in _SLIGHT])
    settle_case(glyphs)
    names: list[Word] = []
    labels = []
    prose = _prose(glyphs)
    for row in _rows(_with_fractions([glyph for glyph in glyphs if glyph not in prose])):
        for run in _split_at_names(row, letters, names):
            word = Word(
                [glyph for part in run for glyph in part.glyphs], spelled([(part.glyphs[0], part.text) for part in run])
            )
            if re.search(r"\w", word.text):
                labels.append(word)
    return names, labels, bool(prose)


def overlooked_bars(glyphs: list[Keypoint], loose_ink: np.ndarray) -> list[Keypoint]:
    """A fraction's bar is short and faint. `loose_ink` maps the ink that is on no line or circle."""
    bars = [glyph for glyph in glyphs if glyph.name == "-"]
    found = []
    for top, bottom in permutations([g for g in glyphs if g.name.isalnum() and g.score > _SURE_GLYPH], 2):
        step, size = bottom.at - top.at, max(top.size, bottom.size)
        middle = (top.at + 1j * top.reach.imag + bottom.at - 1j * bottom.reach.imag) / 2
        if (
            abs(step.real) < 0.5 * size
            and 0.95 < step.imag / size < 1.8
            and all(abs(b.at - middle) > size for b in bars)
        ):
            rows = middle + 0.3 * size * np.linspace(-1, 1, 5) + 1j * np.array([[-1], [0], [1]])
            if sample(loose_ink, rows).min(1).max() > 0.1:
                found.append(Keypoint("glyph", middle, "-", complex(0.5 * size, 1), size, odds={"-": 1.0}))
                bars.append(found[-1])
    return found


def as_variable(name: Word, letters: set[str], sure: bool) -> Word | None:
    """A name that is near no point, as the small letter that it may be. `sure` if it cannot be a name."""
    capital, small = name.glyphs[0].name, name.glyphs[0].name.lower()
    likely = name.glyphs[0].odds.get(small, 0) > 0.1 and capital not in letters
    return Word(name.glyphs, small) if capital in "CKPSUVWXYZ" and not name.text and (sure or likely) else None


def _prose(glyphs: list[Keypoint]) -> set[Keypoint]:
    lines: list[list[Keypoint]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.at.real):
        steps = (((glyph.at - complex(line[-1].at.real, line[0].at.imag)) / glyph.size, line) for line in lines)
        if line := next((line for step, line in steps if step.real < 3 and abs(step.imag) < 0.8), None):
            line.append(glyph)
        else:
            lines.append([glyph])
    texts = ((line, "".join(glyph.name for glyph in line)) for line in lines)
    return {
        glyph
        for line, text in texts
        if sum(map(str.islower, text)) >= _PROSE or (len(text) > _PROSE and re.search("[A-Z]=", text))
        for glyph in line
    }


def _distinct(glyphs: list[Keypoint]) -> list[Keypoint]:
    """A wide character can be seen twice."""
    kept: list[Keypoint] = []
    for glyph in sorted(glyphs, key=lambda glyph: -glyph.score):
        twins = (
            (
                abs((glyph.at - other.at).real) < 0.75 * max(min(glyph.reach.real, other.reach.real), 2.5)
                and abs((glyph.at - other.at).imag) < max(min(glyph.reach.imag, other.reach.imag), 2.5)
            )
            or (glyph.name == other.name and abs(glyph.at - other.at) < 1.1 * other.reach.real)
            for other in kept
        )
        if not any(twins):
            kept.append(glyph)
    return kept


def _with_fractions(glyphs: list[Keypoint]) -> list[Word]:
    """One word for each stacked fraction, and one with no text yet for each other character."""
    words, left = [], list(glyphs)
    for bar in [glyph for glyph in glyphs if glyph.name == "-"]:
        reach = bar.reach.real + 0.25 * bar.size
        over = sorted((g for g in left if abs((g.at - bar.at).real) < reach), key=lambda g: g.at.real)
        above, below = (
            [g for g in over if 0.3 < side * (g.at - bar.at).imag / bar.size < 1.1 and g.name not in ".,'-"]
            for side in (-1, 1)
        )
        if above and below and bar in left:
            top, bottom = (spelled([(glyph, "") for glyph in part]) for part in (above, below))
            words.append(Word([bar, *above, *below], "/".join(p if p.isalnum() else f"({p})" for p in (top, bottom))))
            left = [glyph for glyph in left if glyph not in words[-1].glyphs]
    return words + [Word([glyph]) for glyph in left]


def _rows(parts: list[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for part in sorted(parts, key=lambda part: part.glyphs[0].at.real):
        cost, row = min(((_joint(row, part), row) for row in rows), key=lambda pair: pair[0], default=(9, []))
        if cost < 1:
            row.append(part)
        else:
            rows.append([part])
    return rows


def _joint(row: list[Word], part: Word) -> float:
    """Below 1 if the part can come next in the row."""
    last, glyph = row[-1].glyphs[0], part.glyphs[0]
    anchor = next((p.glyphs[0] for p in row[::-1] if p.glyphs[0].name not in "°'.,"), last)
    size = max(anchor.size, glyph.size)
    gap = (glyph.at.real - glyph.reach.real - last.at.real - last.reach.real) / size
    if gap > 1.2 or glyph.at.real - last.at.real < 0.1 * size:
        return 9
    rise = (anchor.at - glyph.at).imag / size
    wide = bool({last.name, glyph.name} & set("+-=")) or (last.name.isdigit() and glyph.name in "cmfinyku")
    most_gap = 0.95 if wide else 0.3 if last.name == "°" else 0.55 if last.name + glyph.name != "11" else 0.65
    small = min(anchor.size, glyph.size) < 0.85 * size
    low, high = (-0.3, 0.85) if glyph.name in "°'" else (-0.8, 0.1) if glyph.name in ".," else (-0.42, 0.42)
    if small and glyph.name.isdigit():
        low, high = -0.7, 0.9
    return max(gap / most_gap, abs(2 * rise - low - high) / (high - low))


def _split_at_names(row: list[Word], letters: set[str], names: list[Word]) -> list[list[Word]]:
    """Adds the row's names of points to `names`, and returns the runs between them."""
    glyphs = [part.glyphs[0] for part in row]
    if any(glyph.name == "=" for glyph in glyphs) or len(re.findall("[a-z]", "".join(g.name for g in glyphs))) > 3:
        return [row]
    runs: list[list[Word]] = [[]]
    for index, (part, glyph) in enumerate(zip(row, glyphs, strict=True)):
        name = names[-1] if names and index and glyphs[index - 1] in names[-1].glyphs else None
        first = name.glyphs[0] if name else glyph
        lowered = glyph.size < 0.87 * first.size and (glyph.at - first.at).imag > 0.12 * first.size
        if name and (glyph.name in "'°" or (lowered and (glyph.name.isdigit() or glyph.name in "lI"))):
            name.glyphs.append(glyph)
            name.text += "'" if glyph.name in "'°" else "_" + LOOKS_LIKE_DIGIT.get(glyph.name, glyph.name)
        elif not part.text and _is_capital(glyph, glyphs[max(index - 1, 0) : index + 2], letters):
            names.append(Word([glyph]))
            runs.append([])
        else:
            runs[-1].append(part)
    return [run for run in runs if run]


def _is_capital(glyph: Keypoint, around: list[Keypoint], letters: set[str]) -> bool:
    in_value = any(
        other is not glyph and (other.name.isdigit() or other.name in "+-().°") and other.size > 0.85 * glyph.size
        for other in around
    )
    share = sum(odd for name, odd in glyph.odds.items() if name.isupper())
    if in_value:
        return share > 0.97 and glyph.name not in "OXSZIY"
    wanted = sum(odd for name, odd in capital_odds(glyph).items() if name in letters and name not in "XYZI")
    return share > 0.5 or glyph.name in "0o" or (wanted > 0.25 and glyph.name != "1")
