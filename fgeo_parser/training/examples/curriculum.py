"""Endless generated figures for a captioner, from triangles with large letters to all that the generator draws.

Drawing is the slow part, so each figure is drawn once without its letters, and shown in several batches, each time
with random ones. That also leaves reading as the only way to know a letter.

From captions alone, a new model learns the lines and goes on guessing the letters. So a batch also has hints: which
letter each patch holds. They are a second loss, and need no further weights.
"""

import io
import math
import random
import re
from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFilter
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import Dataset

from fgeo_parser.cdl import Problem, Term, parse_statement
from fgeo_parser.cdl.sequence import join
from fgeo_parser.cdl.spellings import spellings
from fgeo_parser.datasets.generator import generate
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure
from fgeo_parser.figure.drawing import Style, random_style, render
from fgeo_parser.figure.drawing.styles import font
from fgeo_parser.training.examples.batches import Batch, Sampling
from fgeo_parser.training.networks.captioner import Captioner

_FIRST_POINTS, _LAST_POINTS = 3, 9  # the most that a figure may have, at the two ends of the ramp
_FIRST_LETTER_SIZE = 0.085  # of the picture's side
_TILT = 0.3  # reading order runs down the page, but a little askew, so that a level base has a first point
_MAX_DRAWS = 100  # for a figure whose target fits the length limit
_RETURN_AFTER = 24  # batches; most numbers of loader workers divide it, so a figure returns to the one that drew it
_CELL = 1.4  # the side of a letter's cell, in ems
_LETTERS = [letter for letter in ascii_uppercase if letter not in "OP"]  # those two name circles, drawn or not
_POINT = re.compile(r"[A-Z](?![a-z])")
_PLACEHOLDER = 0xE000  # the first private-use character


@dataclass(frozen=True)
class Curriculum:
    steps: int  # batches over which the figures grow to their full difficulty
    letterings: int  # of each figure in a batch
    hints: bool = True
    image_cdl: bool = True  # without it, a target is the construction alone
    max_points: int | None = None
    showings: int = 1  # the batches that each figure is in
    epoch: int = 1000  # batches


class CurriculumBatches(Dataset[Batch | InputError]):
    """A batch depends on the seed, the rank and its number alone."""

    def __init__(self, curriculum: Curriculum, model: Captioner, sampling: Sampling, rank: int = 0) -> None:
        self._curriculum, self._sampling, self._rank = curriculum, sampling, rank
        self._tokenizer, self._limit, self._size = model.tokenizer, model.max_target_tokens, model.image_size
        self._side = model.patches_a_side if curriculum.hints else 0
        self._letter_ids = {letter: self._tokenizer.vocabulary[letter] for letter in ascii_uppercase if self._side}
        self._showings = curriculum.showings
        self._drawn: dict[int, list[UnletteredFigure]] = {}
        self.per_epoch = curriculum.epoch

    def __getitem__(self, number: int) -> Batch | InputError:
        rng, wanted = self._rng("letters", number), self._sampling.batch_size
        # The first batches have no earlier ones to take figures from, and repeat their own.
        origins = [max(number - turn * _RETURN_AFTER, number % _RETURN_AFTER) for turn in range(self._showings)]
        try:
            figures = [figure for origin in origins for figure in self._new_figures(origin)]
        except InputError as error:
            return error
        self._drawn = {origin: drawn for origin, drawn in self._drawn.items() if origin > origins[-1] - _RETURN_AFTER}

        pixels, targets = np.empty((wanted, self._size, self._size, 3), np.uint8), []
        hints = np.full((wanted, self._side, self._side), self._tokenizer.eos_id)  # which stands for "no letter"
        for row in range(wanted):
            picture, target, places = figures[row % len(figures)].lettered(rng)
            pixels[row] = np.asarray(picture)
            for letter, (x, y) in places.items() if self._side else ():
                hints[row, int(y * self._side), int(x * self._side)] = self._letter_ids[letter]
            targets.append(torch.tensor(self._tokenizer.encode(target)))
        inputs = torch.from_numpy(pixels).permute(0, 3, 1, 2)
        given = torch.from_numpy(hints).flatten(1) if self._side else None
        return Batch(inputs, pad_sequence(targets, batch_first=True), sum(map(len, targets)), given)

    def _new_figures(self, number: int) -> list["UnletteredFigure"]:
        """Those that this batch is the first to show."""
        if number not in self._drawn:
            rng, steps = self._rng("figures", number), self._curriculum.steps
            progress = min(1.0, number / steps) if steps else 1.0
            count = math.ceil(self._sampling.batch_size / (self._curriculum.letterings * self._showings))
            self._drawn[number] = [self._figure_that_fits(rng, progress) for _ in range(count)]
        return self._drawn[number]

    def _figure_that_fits(self, rng: random.Random, progress: float) -> "UnletteredFigure":
        for _ in range(_MAX_DRAWS):
            figure = UnletteredFigure(
                rng, progress, self._size, self._curriculum.image_cdl, self._curriculum.max_points
            )
            if len(self._tokenizer.encode(figure.lettered(rng)[1])) <= self._limit:
                return figure
        raise InputError(f"Too few generated figures fit in data.max_target_tokens={self._limit}.")

    def _rng(self, purpose: str, number: int) -> random.Random:
        return random.Random(repr((purpose, self._sampling.seed, self._rank, number)))


class UnletteredFigure:
    """A figure on a white square of `size` pixels, as a captioner would see it. `progress` runs from 0 to 1."""

    def __init__(
        self, rng: random.Random, progress: float, size: int, image_cdl: bool = True, max_points: int | None = None
    ) -> None:
        most = _FIRST_POINTS + int(progress * (_LAST_POINTS - _FIRST_POINTS)) if progress < 1 else None
        if max_points:
            most = max(_FIRST_POINTS, min(max_points, most or max_points))
        figure, problem = generate(f"curriculum {rng.getrandbits(64)}", most)
        if rng.random() > progress:
            figure = replace(figure, labels=[], marks=[])
            problem.image_cdl = [fact for fact in problem.image_cdl if fact.startswith("IsCentreOfCircle")]
        style = random_style(rng)
        style = replace(style, text=_FIRST_LETTER_SIZE + progress * (style.text - _FIRST_LETTER_SIZE))
        drawing = render(figure, replace(style, letters=False))

        scale = size / max(drawing.image.size)
        width, height = (max(1, round(side * scale)) for side in drawing.image.size)
        left, top = (size - width) // 2, (size - height) // 2
        self._picture = Image.new("RGB", (size, size), "white")
        self._picture.paste(drawing.image.resize((width, height), Image.Resampling.BICUBIC), (left, top))
        self._glyphs, self._ink = _glyphs(style, scale), style.letter_ink
        centres = {
            name: (left + scale * (x0 + x1) / 2, top + scale * (y0 + y1) / 2)
            for name, (x0, y0, x1, y1) in drawing.letters.items()
        }
        half = self._glyphs["A"].width / 2
        self._corners = {name: (round(x - half), round(y - half)) for name, (x, y) in centres.items()}
        self._places = {name: (min(x, size - 1) / size, min(y, size - 1) / size) for name, (x, y) in centres.items()}
        self._points = _in_reading_order(figure)
        self._template = _template(problem if image_cdl else replace(problem, image_cdl=[]), self._points)

    def lettered(self, rng: random.Random) -> tuple[Image.Image, str, dict[str, tuple[float, float]]]:
        """The picture and its target with new letters, and each letter's place as shares of the side."""
        letters = rng.sample(_LETTERS, len(self._points))
        names, picture = dict(zip(self._points, letters, strict=True)), self._picture.copy()
        for name, corner in self._corners.items():
            picture.paste(self._ink, corner, self._glyphs[names.get(name, name)])
        places = {names.get(name, name): place for name, place in self._places.items()}
        return picture, self._template.translate(dict(enumerate(letters, _PLACEHOLDER))), places


def _glyphs(style: Style, scale: float) -> dict[str, Image.Image]:
    """Each capital as a square mask, worn and shrunk like the rest of the picture."""
    em = max(round(style.text * style.size), 8)
    face, cell = font(style.fonts[0], em), round(_CELL * em)
    strip = Image.new("L", (cell * len(ascii_uppercase), cell))
    pen = ImageDraw.Draw(strip)
    for place, letter in enumerate(ascii_uppercase):
        left, top, right, bottom = face.getbbox(letter)
        pen.text((place * cell + (cell - left - right) // 2, (cell - top - bottom) // 2), letter, 255, face)
    if style.blur:
        strip = strip.filter(ImageFilter.GaussianBlur(style.blur * style.size))
    if style.jpeg_quality:
        strip.save(buffer := io.BytesIO(), "JPEG", quality=style.jpeg_quality)
        strip = Image.open(buffer)
    side = max(1, round(cell * scale))
    strip = strip.resize((side * len(ascii_uppercase), side), Image.Resampling.BICUBIC)
    return {letter: strip.crop((i * side, 0, (i + 1) * side, side)) for i, letter in enumerate(ascii_uppercase)}


def _in_reading_order(figure: Figure) -> list[str]:
    names = figure.points.keys() - {circle.name for circle in figure.circles}
    return sorted(names, key=lambda name: (_TILT * figure.points[name].real - figure.points[name].imag, name))


def _template(problem: Problem, points: list[str]) -> str:
    """The target with a placeholder for each point. Places decide its order and spelling, since letters are random."""
    ranks = dict(zip(points, _LETTERS, strict=False))

    def ordered(statements: list[str]) -> list[str]:
        ranked = (_POINT.sub(lambda point: ranks.get(point[0], point[0]), each) for each in statements)
        return sorted(str(_first_spelling(parse_statement(each))) for each in ranked)

    # Shape, then Collinear, then Cocircular, as in the data.
    construction = sorted(ordered(problem.construction_cdl), key=lambda statement: statement[:3], reverse=True)
    placeholders = {letter: chr(code) for code, letter in enumerate(ranks.values(), _PLACEHOLDER)}
    return _POINT.sub(
        lambda point: placeholders.get(point[0], point[0]), join(construction, ordered(problem.image_cdl))
    )


def _first_spelling(term: Term) -> Term:
    if term.runs:
        return min(spellings(term), key=str)
    return Term(term.name, tuple(_first_spelling(each) if isinstance(each, Term) else each for each in term.args))
