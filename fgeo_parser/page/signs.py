"""Geometry's signs, told by their shapes. The line reader often drops them, or takes them for letters."""

import re
from dataclasses import replace

import cv2
import numpy as np

from fgeo_parser.page import boxes
from fgeo_parser.page.glyphs import UNREAD, Glyph, sure, text_of
from fgeo_parser.page.ink import Marks, chosen_in
from fgeo_parser.page.lines import Line

_TAKEN_FOR = {
    "⊙": "⊙O0o©ΘθQ◎○。⊕⊖@",
    "△": "△∆Δ▲A^4",
    "▱": "▱□口☐△∆Δ◇▢O0D",
    "∠": "∠ZŻzL2∟<Σ/",
    "⊥": "⊥L1上I|⟂",
}
_RAISED = str.maketrans("23", "²³")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def with_signs(glyphs: list[Glyph], line: Line, marks: Marks) -> list[Glyph]:
    """`glyphs` are in order from left to right, and so is the result."""
    glyphs = list(glyphs)
    for index in line.marks:
        box = marks.box(index)
        if min(marks.width[index], marks.height[index]) > 0.3 * line.size and (sign := _sign(marks, index)):
            there = [glyph for glyph in glyphs if box[0] - 0.1 * line.size < glyph.x < box[2] and glyph.char != " "]
            if not any(_is_chinese(glyph) and glyph.char not in _TAKEN_FOR[sign] for glyph in there):
                mistaken = [glyph for glyph in there if glyph.char in _TAKEN_FOR[sign]]
                glyphs = inserted([glyph for glyph in glyphs if glyph not in mistaken], sure(sign, box))
    for mend in (_with_unread, _with_scripts, _with_cases, _with_tall_doubts, _with_arcs):
        glyphs = mend(glyphs, line, marks) if line.marks else glyphs
    return glyphs


def inserted(glyphs: list[Glyph], new: list[Glyph]) -> list[Glyph]:
    at = sum(glyph.x < new[0].x for glyph in glyphs)
    return [*glyphs[:at], *new, *glyphs[at:]]


def _is_chinese(glyph: Glyph) -> bool:
    return "一" <= glyph.char <= "鿿" or "①" <= glyph.char <= "⑨"


def _sign(marks: Marks, index: int) -> str | None:
    shape = marks.shape(index)
    height, width = shape.shape
    if not 0.6 < width / height < 2.6:
        return None
    # Where each row's ink begins and ends, as shares of the width.
    starts, ends = shape.argmax(1) / width, 1 - shape[:, ::-1].argmax(1) / width
    spans = ends - starts
    outlines = cv2.findContours(np.pad(shape, 1).view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)[0]
    areas = sorted(map(cv2.contourArea, outlines), reverse=True)
    outer = max(outlines, key=cv2.contourArea)
    is_ring = len(areas) > 1 and areas[1] > 0.15 * areas[0] and areas[0] > 0.9 * cv2.contourArea(cv2.convexHull(outer))
    high, half, low = (round(share * (height - 1)) for share in (0.15, 0.5, 0.85))
    has_base = shape[low:].any(0).mean() > 0.9 and shape[low:].mean(1).max() > 0.7
    if is_ring:
        fill = areas[0] / ((width - 1) * (height - 1))
        middle = marks.labels[boxes.window(boxes.grown(marks.box(index), -0.38 * min(width, height)))]
        if 0.85 < width / height < 1.4 and 0.7 < fill < 0.86 and middle.any() and not (middle == index).any():
            return "⊙"
        if has_base and fill < 0.62 and spans[high] < 0.35 and abs(starts[high] + ends[high] - 1) < 0.2:
            return "△"
        is_even = np.ptp(spans[[high, half, low]]) < 0.07
        return "▱" if is_even and width > 1.15 * height and starts[high] - starts[low] > 0.1 else None
    if not has_base or spans[: round(0.7 * height)].max() > 0.3:
        return None
    if starts[high] > 0.5 and ends[0] > 0.75 and starts[high] - starts[round(0.7 * height)] > 0.3:
        return "∠"
    stem = (starts + ends)[: round(0.7 * height)] / 2
    return "⊥" if np.abs(stem - 0.5).max() < 0.07 and width > 0.7 * height else None


def _with_unread(glyphs: list[Glyph], line: Line, marks: Marks) -> list[Glyph]:
    """Ink that no character stands for is ∥, ∽ or ≌ if it has their strokes, and is otherwise marked as unread."""
    read = [glyph for glyph in glyphs if glyph.char != " "]
    stray = [
        index
        for index in line.marks
        if 0.6 * line.size < marks.extent[index] < 1.8 * line.size
        and abs(marks.y[index] - line.y(marks.x[index])) < 0.45 * line.size
        and all(
            boxes.gap_across(marks.box(index), (glyph.x, 0, glyph.x, 0))
            > (0.6 if _is_chinese(glyph) else 0.35) * line.size
            for glyph in read
        )
    ]
    while stray:
        group = [i for i in stray if boxes.gap_across(marks.box(i), marks.box(stray[0])) < 0.35 * line.size]
        stray = [index for index in stray if index not in group]
        is_wide = marks.width[group] > 1.3 * marks.height[group]
        if len(group) == 2 and (marks.height[group] > 1.5 * marks.width[group]).all():
            sign = "∥"
        elif is_wide.all() and marks.height[group].max() > 0.25 * line.size:
            sign = "∽" if len(group) == 1 else "≌"
        else:
            sign = UNREAD
        glyphs = inserted(glyphs, sure(sign, marks.box_of(group)))
    return glyphs


def _with_scripts(glyphs: list[Glyph], line: Line, marks: Marks) -> list[Glyph]:
    """A small digit that is raised is a power or a degree sign, and one that is lowered is a subscript."""
    own = np.array([index for index in line.marks if marks.height[index] > 0.3 * line.size], int)
    result = list(glyphs)
    for match in re.finditer(r"(?<=[A-Za-z0-9)])[0-9oO]", text_of(glyphs)) if len(own) else ():
        before, glyph = glyphs[match.start() - 1 : match.end()]
        base, script = (own[np.abs(marks.x[own] - each.x).argmin()] for each in (before, glyph))
        if marks.x[script] <= marks.x[base] or marks.height[script] > 0.85 * line.size:
            continue
        if marks.bottom[script] < min(marks.bottom[base] - 0.3 * line.size, line.y(glyph.x) + 0.2 * line.size):
            if glyph.char in "0oO" and before.char.isdigit():
                result[match.start()] = Glyph("°", glyph.box)
            elif glyph.char in "23":
                result[match.start()] = replace(glyph, char=glyph.char.translate(_RAISED))
        elif before.char.isalpha() and marks.bottom[script] > marks.bottom[base] + 0.12 * line.size:
            result[match.start()] = replace(glyph, char=glyph.char.translate(_LOWERED))
    return result


def _with_cases(glyphs: list[Glyph], line: Line, marks: Marks) -> list[Glyph]:
    """Some letters differ from their capitals only in height. Within a word, the line reader knows best."""
    own = np.array([index for index in line.marks if marks.height[index] > 0.3 * line.size], int)
    text = text_of(glyphs)
    if not len(own) or not (tall := list(re.finditer("[ABDEFGHKLMNRTbdhk1-9]", text))):
        return glyphs

    def height(at: int) -> float:
        return marks.height[own[np.abs(marks.x[own] - glyphs[at].x).argmin()]]

    capital = np.median([height(match.start()) for match in tall])
    result = list(glyphs)
    for match in re.finditer(r"(?<![A-Za-z])[CSVWXZcsvwxz](?![A-Za-z])|(?<=[A-Z]{2})[cosuvwxz](?![a-z])", text):
        share, glyph = height(match.start()) / capital, glyphs[match.start()]
        char = glyph.char.lower() if share < 0.82 else glyph.char.upper() if share > 0.92 else glyph.char
        rivals = {rival: chance for rival, chance in glyph.rivals.items() if rival.lower() != char.lower()}
        result[match.start()] = replace(glyph, char=char, rivals=rivals, chance=1 - sum(rivals.values()))
    return result


def _with_tall_doubts(glyphs: list[Glyph], line: Line, marks: Marks) -> list[Glyph]:
    """A digit with ink over or under it is part of a fraction that was not made out."""
    offsets = marks.y - line.y(np.clip(marks.x, line.left, line.right))
    near = marks.is_ink & (np.abs(offsets) < 0.8 * line.size) & (marks.width < 1.2 * line.size)
    near &= marks.height > 0.3 * line.size
    result = list(glyphs)
    for at, glyph in enumerate(glyphs):
        if glyph.char.isdigit() and len(column := np.flatnonzero(near & (np.abs(marks.x - glyph.x) < 0.2 * line.size))):
            is_stacked = marks.top[column].max() >= marks.bottom[column].min() - 1
            if is_stacked and boxes.height(marks.box_of(column)) > 1.1 * line.size:
                result[at] = replace(glyph, chance=0.0)
    return result


def _with_arcs(glyphs: list[Glyph], line: Line, marks: Marks) -> list[Glyph]:
    """A bow over capitals makes them an arc. A straight bar or an arrow adds nothing to their name."""
    rise = line.y(np.clip(marks.x, line.left, line.right)) - marks.y
    above = marks.is_ink & (rise > 0.45 * line.size) & (rise < 1.4 * line.size) & (marks.width > 0.6 * line.size)
    for bow in chosen_in(above & (marks.height < 0.7 * line.size) & (marks.width > 1.8 * marks.height)):
        shape = marks.shape(bow)
        depths = (shape * np.arange(len(shape))[:, None]).sum(0) / shape.sum(0)
        ends, crown = depths[[1, -2]], depths[len(depths) // 2]
        if ends.min() - crown < 0.06 * line.size:
            continue
        for name in re.finditer(r"(?<!⌒)[A-Z] ?[A-Z](?: ?[A-Z])?", text_of(glyphs)):
            if glyphs[name.start()].x < marks.x[bow] < glyphs[name.end() - 1].x:
                glyphs = [*glyphs[: name.start()], *sure("⌒", glyphs[name.start()].box), *glyphs[name.start() :]]
                break
    return glyphs
