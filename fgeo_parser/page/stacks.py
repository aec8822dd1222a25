"""Fractions and roots. A line reader cannot follow them, so they are found by their strokes and read part by part."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fgeo_parser.cdl.notes import Box
from fgeo_parser.page import boxes
from fgeo_parser.page.glyphs import Glyph, mean_chance, sure, text_of
from fgeo_parser.page.ink import Marks, chosen_in

# A capital alone is no quantity. It is more likely a part of a Chinese character.
_FORMULA = re.compile(r"(?![A-Z]$)[\w.+\-×·°′√π∠△²³₀-₉(){}\\]+", re.ASCII)
_LEGIBLE = 0.5


@dataclass(frozen=True)
class Stack:
    marks: list[int]
    box: Box
    y: float  # of the middle of the line that it stands in
    glyphs: list[Glyph]


def find_stacks(marks: Marks, size: float, read: Callable[[list[int], list[Stack]], list[Glyph]]) -> list[Stack]:
    """`read` gives the text of some marks that lie in a row, with stacks among them."""
    stacks: list[Stack] = []

    def add(stroke: int, parts: list[list[int]], command: str, y: float) -> None:
        inner = [[stack for stack in stacks if stack.marks[0] in part] for part in parts]
        texts = [read(part, held) for part, held in zip(parts, inner, strict=True)]
        if all(_FORMULA.fullmatch(text_of(text)) and mean_chance(text) > _LEGIBLE for text in texts):
            own = [stroke, *(index for part in parts for index in part)]
            box = marks.box_of(own)
            glyphs = sure(command, box)
            for text in texts:
                glyphs += [*sure("{", box), *text, *sure("}", box)]
            stacks[:] = [stack for stack in stacks if stack.marks[0] not in own]
            stacks.append(Stack(own, box, y, glyphs))

    hooks = marks.is_ink & (marks.width > 0.7 * size) & (marks.height > 0.65 * size) & (marks.height < 3 * size)
    for hook in chosen_in(hooks & (marks.area < 0.3 * marks.width * marks.height)):
        if under := _radicand(marks, hook, size):
            add(hook, [under], r"\sqrt", boxes.middle(marks.box_of(under))[1])
    bars = marks.is_ink & (marks.height < 0.3 * size) & (marks.width > np.maximum(2.2 * marks.height, 0.3 * size))
    for bar in chosen_in(bars & (marks.width < 12 * size)):
        if parts := _fraction(marks, bar, size):
            add(bar, parts, r"\frac", marks.y[bar])
    return stacks


def with_bars_freed(marks: Marks, size: float) -> Marks:
    """In small print, a fraction's bar touches what is over or under it. It is cut free here."""
    ink = marks.labels > 0
    sized = marks.is_ink & (marks.height > 0.45 * size) & (marks.height < 3 * size) & (marks.width > 0.35 * size)
    is_cut = False
    for index in chosen_in(sized & (marks.width < 6 * size)):
        left, top, right, bottom = marks.box(index)
        between = marks.is_ink & (marks.left >= left - 1) & (marks.right <= right + 1) & (marks.height > 0.33 * size)
        gaps = np.maximum(marks.top - bottom, top - marks.bottom)
        whole = marks.box_of([index, *np.flatnonzero(between & (gaps > -2) & (gaps < 0.3 * size))])
        if boxes.height(whole) < 1.25 * size:
            continue
        shape = marks.shape(index)
        off_middle = np.abs(top + np.arange(len(shape)) - boxes.middle(whole)[1])
        bar = np.flatnonzero((shape.mean(1) > 0.9) & (off_middle < 0.15 * boxes.height(whole)))
        if len(bar) and np.ptp(bar) < 0.22 * size:
            for row in {bar[0] - 1, bar[-1] + 1} - {-1, len(shape)}:
                ink[top + row, int(left) : int(right)] &= ~shape[row]
            is_cut = True
    return Marks(ink) if is_cut else marks


def _radicand(marks: Marks, hook: int, size: float) -> list[int]:
    left, top, right, bottom = marks.box(hook)
    inside = (marks.x > left + 0.3 * size) & (marks.x < right) & (marks.top > top) & (marks.y < bottom)
    under = np.flatnonzero(marks.is_ink & inside & (marks.bottom < bottom + 0.4 * size) & (marks.right < right + size))
    if not len(under) or marks.height[under].max() < 0.4 * size:
        return []
    shape = marks.shape(hook)
    rows, columns = shape.shape
    foot = np.flatnonzero(shape[-1]).mean()
    corner = np.flatnonzero(shape[: max(rows // 8, 1)].any(0))[0]
    has_tick = 0.1 * size < foot < corner < 1.6 * size  # which 厂 and T lack
    is_open = not shape[rows // 3 :, corner + round(0.15 * size) :].any()
    return under.tolist() if has_tick and is_open and columns - corner > 0.35 * size else []


def _fraction(marks: Marks, bar: int, size: float) -> list[list[int]]:
    """The marks of the numerator and of the denominator."""
    left, top, right, bottom = marks.box(bar)
    slack = 0.25 * size
    parts = []
    for gap in (top - marks.bottom, marks.top - bottom):
        side = marks.is_ink & (gap > -2) & (marks.height < 1.7 * size)
        close = side & (gap < 0.75 * size) & (marks.height > 0.33 * size)
        between = (marks.left > left - slack) & (marks.right < right + slack) & (marks.x > left) & (marks.x < right)
        if not (close & between).any():
            return []
        box = marks.box_of(np.flatnonzero(close & between))
        runs_on = close & ~between & (marks.right > box[0] - slack) & (marks.left < box[2] + slack)
        part = np.flatnonzero(side & between & (marks.y > box[1]) & (marks.y < box[3]))
        if runs_on.any() or abs(boxes.middle(marks.box_of(part))[0] - marks.x[bar]) > 0.3 * size:
            return []
        parts.append(part.tolist())
    fills_bar = max(boxes.width(marks.box_of(part)) for part in parts) > right - left - 0.9 * size
    return parts if fills_bar and boxes.height(marks.box_of(parts[0] + parts[1])) > 1.15 * size else []
