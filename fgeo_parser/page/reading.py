"""From an upright page to the pieces of writing on it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from fgeo_parser.cdl.notes import Box
from fgeo_parser.page import boxes
from fgeo_parser.page.glyphs import Glyph, Piece, substituted, sure, text_of
from fgeo_parser.page.ink import Marks, chosen_in
from fgeo_parser.page.lines import WIDE_GAP, Line, erased, find_lines
from fgeo_parser.page.signs import inserted, with_signs
from fgeo_parser.page.stacks import Stack, find_stacks
from fgeo_parser.runtime.ocr import read_strip
from fgeo_parser.vision.documents import Character

# What a PDF's text holds where its font does not say what its glyphs mean: controls, accents, private codes, Ð for ∠.
_GARBLED = re.compile(r"[\x00-\x1f\x7f-\x9fÀ-ÖØ-öø-ÿ\u0300-\u036f\ue000-\uf8ff\ud800-\udfff\ufffd]")
_OVER_LETTERS = "⌢⌒⏜‾¯←→↔"  # what these say is told from the ink
_COVERED = 0.9  # the share of a line's marks that a PDF's own text must account for
# As in "1. A", where a number stands at its figure's foot.
_NUMBER_BY_LABEL = re.compile(r" *(\(?\d\d?[.)]) *([A-Za-z]|(?<=\) )\d+ ?\w{0,2}) *")
_KERN = 0.25  # in capitals
_BLANK_LENGTH = 1.6  # in capitals


@dataclass
class Writing:
    """An upright page at its working scale."""

    grey: np.ndarray
    marks: Marks
    size: float
    coloured: np.ndarray  # for each mark, whether its ink is
    characters: Sequence[Character] = ()

    def stacks(self) -> list[Stack]:
        return find_stacks(self.marks, self.size, self._read_part)

    def without(self, stacks: list[Stack]) -> np.ndarray:
        return erased(self.grey, self.marks, [index for stack in stacks for index in stack.marks])

    def flattened(self, stacks: list[Stack]) -> np.ndarray:
        """With ordinary writing in each stack's place, so that its line is found whole."""
        grey = self.without(stacks)
        for stack in stacks:
            for x in np.arange(stack.box[0], stack.box[2] - 0.3 * self.size, 0.8 * self.size):
                at = round(x), round(stack.y + self.size / 2)
                cv2.putText(grey, "8", at, cv2.FONT_HERSHEY_SIMPLEX, self.size / 22, 0, 2)
        return grey

    def pieces(self, cores: Marks, stacks: list[Stack]) -> list[Piece]:
        lines = find_lines(cores, self.marks, self.size, [index for stack in stacks for index in stack.marks])
        grey = self.without(stacks)
        pieces = []
        for line in lines:
            held = [stack for stack in stacks if _stands_in(stack, line)]
            stacks = [stack for stack in stacks if stack not in held]
            glyphs = self._decorated(self._read_line(line, grey, held), line)
            pieces += self._split(glyphs, line, [*line.marks, *(index for stack in held for index in stack.marks)])
        return pieces

    def _read_line(self, line: Line, grey: np.ndarray, stacks: list[Stack]) -> list[Glyph]:
        glyphs = (self._own_text(line, stacks) or recognised(line, grey)) if line.marks else []
        glyphs = [glyph for glyph in glyphs if glyph.x > line.left or glyph.char not in "-_|"]  # a border's end
        glyphs = [glyph for glyph in glyphs if not any(s.box[0] < glyph.x < s.box[2] for s in stacks)]
        glyphs = with_signs(glyphs, line, self.marks)
        for stack in stacks:
            glyphs = inserted(glyphs, [replace(glyph, box=stack.box) for glyph in stack.glyphs])
        return glyphs

    def _read_part(self, part: list[int], stacks: list[Stack]) -> list[Glyph]:
        """A numerator, a denominator or a radicand, alone on white."""
        loose = [index for index in part if not any(index in stack.marks for stack in stacks)]
        box = self.marks.box_of(loose or part)
        size = max(boxes.height(box), 0.7 * self.size)
        line = Line(np.array([boxes.middle(box)[1]]), size, loose, box[0], box[2])
        others = self.marks.is_ink & ~self.marks.among(loose)
        near = np.unique(self.marks.labels[boxes.window(boxes.grown(box, size))])
        grey = erased(self.grey, self.marks, near[others[near]].tolist())
        glyphs = substituted(self._read_line(line, grey, stacks), " ", "")
        return substituted(glyphs, r"^[lI|/]$", "1")

    def _own_text(self, line: Line, stacks: list[Stack]) -> list[Glyph]:
        """A PDF's own characters on the line, if they can be trusted."""
        glyphs: list[Glyph] = []
        for at, character in enumerate(self.characters):
            x, y = boxes.middle(character.box)
            if not line.left - 2 <= x <= line.right + 2 or character.text.isspace():
                continue
            if abs(y - line.y(x)) > 0.75 * line.size or any(boxes.holds(stack.box, (x, y)) for stack in stacks):
                continue
            if not character.text or _GARBLED.match(character.text):
                return []
            if character.text not in _OVER_LETTERS:
                glyphs += sure(_plain(character.text), character.box)
                if _is_spaced(*self.characters[at : at + 3], size=line.size):
                    glyphs += sure(" ", (x, y, character.box[2], y))
        covered = sum(
            any(boxes.distance(self.marks.box(index), glyph.box) == 0 for glyph in glyphs) for index in line.marks
        )
        return sorted(glyphs, key=lambda glyph: glyph.x) if covered >= _COVERED * len(line.marks) else []

    def _decorated(self, glyphs: list[Glyph], line: Line) -> list[Glyph]:
        """With each glyph's colour and underline, and with a blank for each underline that has nothing on it."""
        if line.marks and self.coloured[line.marks].any():
            xs = self.marks.x[line.marks]
            nearest = [line.marks[np.abs(xs - glyph.x).argmin()] for glyph in glyphs]
            glyphs = [replace(g, is_coloured=bool(self.coloured[i])) for g, i in zip(glyphs, nearest, strict=True)]
        for box in self._underlines(line):
            glyphs = [glyph for glyph in glyphs if not (box[0] < glyph.x < box[2] and glyph.char in " _-—.\ufffd")]
            if any(box[0] < glyph.x < box[2] for glyph in glyphs):
                glyphs = [replace(g, is_underlined=True) if box[0] < g.x < box[2] else g for g in glyphs]
            else:
                glyphs = inserted(glyphs, sure("____", line.box(box[0], box[2])))
        return glyphs

    def _underlines(self, line: Line) -> list[Box]:
        if line.right - line.left < 2.5 * line.size:
            return []
        under = replace(line, curve=np.polyadd(line.curve, [0.65 * line.size]), size=0.55 * line.size)
        under.right += 3 * line.size
        strip, left = under.strip(self.grey)
        thin = cv2.dilate((strip < 190).view(np.uint8), np.ones((2, 1), np.uint8))
        rules = Marks(
            cv2.morphologyEx(thin, cv2.MORPH_OPEN, np.ones((1, round(_BLANK_LENGTH * line.size) | 1), np.uint8))
        )
        found = [line.box(left + rules.left[i], left + rules.right[i]) for i in chosen_in(rules.is_ink)]
        return [box for box in found if box[0] < line.right + line.size and box[0] > line.left - 0.3 * line.size]

    def _split(self, glyphs: list[Glyph], line: Line, own: list[int]) -> list[Piece]:
        """At wide gaps, which may be gutters, or lie between a line's end and a figure's label."""
        own = sorted(own, key=lambda index: self.marks.left[index])
        reach = np.maximum.accumulate(self.marks.right[own])
        gaps = zip(reach[:-1], self.marks.left[own[1:]], strict=True)
        cuts = [(end + start) / 2 for end, start in gaps if start - end > WIDE_GAP * max(line.size, 0.8 * self.size)]
        for left, right in list(pairwise([-np.inf, *cuts, np.inf])):
            run = [glyph for glyph in glyphs if left <= glyph.x < right]
            if number := _NUMBER_BY_LABEL.fullmatch(text_of(run)):
                cuts = sorted([*cuts, (run[number.end(1) - 1].x + run[number.start(2)].x) / 2])
        pieces = []
        for left, right in pairwise([-np.inf, *cuts, np.inf]):
            members = [index for index in own if left <= self.marks.x[index] < right]
            text = substituted([glyph for glyph in glyphs if left <= glyph.x < right], "^ +| +$", "")
            if text and members:
                pieces.append(Piece(tuple(text), tuple(members), self.marks.box_of(members), line.size))
        return pieces


def recognised(line: Line, grey: np.ndarray) -> list[Glyph]:
    strip, left = line.strip(grey)
    glyphs = []
    for guess in read_strip(strip):
        (char, chance), *rivals = guess.candidates.items()
        box = line.box(left + guess.x - 0.4 * line.size, left + guess.x + 0.4 * line.size)
        spelt: dict[str, float] = {}
        for rival, share in [(char, chance), *rivals]:
            spelt[_plain(rival)] = spelt.get(_plain(rival), 0) + share
        chance = spelt.pop(_plain(char))
        glyphs += [Glyph(each, box, chance, spelt) for each in _plain(char)]
    return glyphs


def _is_spaced(character: Character, *after: Character, size: float) -> bool:
    """Whether a space follows. A PDF's reader also sees one in the slight gap after an italic capital."""
    if not after or not after[0].text.isspace():
        return False
    is_name = character.text.isupper() and after[-1].text.isupper()
    return not is_name or abs(after[-1].box[0] - character.box[2]) > _KERN * size


def _plain(char: str) -> str:
    """One form for each character, so that two forms of it are not taken for rivals."""
    char = char.translate(_ALIKE)
    return char if char in "²³₀₁₂₃₄₅₆₇₈₉′″①②③④⑤⑥…" else unicodedata.normalize("NFKC", char)


_ALIKE = str.maketrans("∆Δ◦∘º˚’'`−–—‖⟂", "△△°°°°′′′---∥⊥")


def _stands_in(stack: Stack, line: Line) -> bool:
    x = boxes.middle(stack.box)[0]
    return line.left <= x <= line.right and abs(stack.y - line.y(x)) < 0.6 * line.size
