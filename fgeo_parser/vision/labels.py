"""Which angle, segment or arc each label is on.

A pairing has measures, such as how far the label is from the middle of the segment, and its cost is their weighted
sum. tools/fit_label_weights.py fits the weights to Geometry3K's training labels.
"""

import re
from cmath import phase
from dataclasses import dataclass
from math import log1p, pi, sin
from pathlib import Path

import numpy as np

from fgeo_parser.figure.plane import cross, dot, unit
from fgeo_parser.files import read_json
from fgeo_parser.vision.assignment import NEVER, assign
from fgeo_parser.vision.circles import Round
from fgeo_parser.vision.detections import LETTER_HEIGHT, Spot
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import Linework, nearest
from fgeo_parser.vision.marks import SURE_MARK
from fgeo_parser.vision.spelling import value_of
from fgeo_parser.vision.targets import Target
from fgeo_parser.vision.words import Word

WEIGHTS: dict[str, dict[str, float]] = read_json(Path(__file__).with_name("label_weights.json"))
UNATTACHED = 8.0


@dataclass(eq=False)
class Writing:
    """A label. With a leader, it stands at that arrow's tip."""

    word: Word
    value: str | None
    leader: Spot | None = None

    @property
    def at(self) -> complex:
        return self.leader.at if self.leader else self.word.middle

    def gap(self, at: complex) -> float:
        """In letter heights."""
        return (abs(at - self.leader.at) if self.leader else self.word.gap(at)) / LETTER_HEIGHT

    @property
    def is_length(self) -> bool:
        """Whether it has a root or had a unit, as no angle does."""
        had_unit = any(glyph.name in "mft" for glyph in self.word.glyphs[1:]) and not re.search("[mft]", self.word.text)
        return had_unit or bool(re.search("√|[a-z]{2}", self.word.text))

    @property
    def is_number(self) -> bool:
        """Whether it could be the number of an angle."""
        return bool(re.fullmatch(r"∠?(?:[1-9]|1[0-9])", self.word.text)) and not self.is_length


class Labelling:
    def __init__(
        self,
        linework: Linework,
        words: dict[Word, Spot | None],
        spots: list[Spot],
        marks: dict[Spot, Target],
        cited: set[str],
    ) -> None:
        """`words` have their leaders. `cited` holds the names of angles and lines that the problem's text uses."""
        self.linework, self._cited = linework, cited
        self.writings = [Writing(word, value_of(word.text), leader) for word, leader in words.items()]
        self._marks = {(spot.name.rstrip("123"), target) for spot, target in marks.items()}
        self._bounds = [spot for spot in spots if spot.name == "bound" and spot.score > SURE_MARK]
        # Angles are numbered from 1, each number once.
        numbers = [int(w.word.text.lstrip("∠")) for w in self.writings if w.is_number]
        self._numbering = bool(numbers) and len(set(numbers)) == len(numbers) >= max(numbers) - 1
        others = [writing for writing in self.writings if writing.value and not writing.is_number]
        self._lengths = min(sum("°" not in w.word.text and not w.word.text.isalpha() for w in others), 2)
        self._degrees = any("°" in writing.word.text for writing in others)

    def attach(self, targets: list[Target]) -> dict[Writing, tuple[str, Target]]:
        """Each label's target, and whether it is taken as an "angle", "segment" or "arc", or as a "line"'s name."""
        readable = [writing for writing in self.writings if writing.value]
        options = [self.pairings(writing, targets) for writing in readable]
        columns = list(dict.fromkeys((kind, target) for pairings in options for kind, target, _ in pairings))
        costs = np.full((len(readable), len(columns)), NEVER)
        for row, pairings in enumerate(options):
            for kind, target, measures in pairings:
                costs[row, columns.index((kind, target))] = sum(
                    WEIGHTS[kind].get(k, 0) * v for k, v in measures.items()
                )
        chosen = assign(costs, [UNATTACHED] * len(readable))
        return {writing: columns[n] for writing, n in zip(readable, chosen, strict=True) if n is not None}

    def pairings(self, writing: Writing, targets: list[Target]) -> list[tuple[str, Target, dict[str, float]]]:
        measure = {"angle": self._on_angle, "segment": self._on_segment, "arc": self._on_arc}
        found = [(target.kind, target, measure[target.kind](writing, target)) for target in targets]
        if re.fullmatch("[a-z]", writing.word.text):
            found += [
                ("line", target, self._on_line(writing, target)) for target in targets if target.kind == "segment"
            ]
        text = writing.word.text
        common = {
            "base": 1.0,
            "cited": text in self._cited,
            "rare_letter": bool(re.fullmatch("[^\\dabchrwxyzαβθ]", text)),
            "number": writing.is_number,
            "numbering": writing.is_number and self._numbering,
            "number_among_lengths": writing.is_number * self._lengths,
            "number_among_degrees": writing.is_number and self._degrees,
        }
        return [(kind, target, common | measures) for kind, target, measures in found if measures]

    def _on_angle(self, writing: Writing, target: Target) -> dict[str, float] | None:
        vertex, text = target.vertices[1].at, writing.word.text
        swerve = abs(phase((writing.at - vertex) / target.way))
        low, high = writing.word.corners
        # A label stands as near to the vertex as it fits between the arms.
        room = (
            0 if writing.leader else abs(target.way.imag) * (high - low).real + abs(target.way.real) * (high - low).imag
        )
        far = writing.gap(vertex) / (1 + 0.25 * room / LETTER_HEIGHT / max(sin(target.turn / 2), 0.15))
        outside = max(swerve - target.turn / 2, 0) * abs(writing.at - vertex) / LETTER_HEIGHT
        if far > 4 or outside > 2.5:
            return None
        degrees = "°" in text or bool(re.search("[αβγθ∠]", text))
        return {
            "degrees": degrees,
            "length": writing.is_length,
            "far": log1p(far**2),
            "swerve": min(swerve / max(target.turn / 2, 0.2), 2),
            "outside": min(outside, 1),
            "inner": min(target.inner, 2),
            "arc": ("arcs", target) in self._marks,
            "right": ("right", target) in self._marks,
            "walls": self._walls(writing.at, vertex + target.way * 5),
            "misfit": _misfit(writing, target) if "°" in text else 0,
        }

    def _on_segment(self, writing: Writing, target: Target) -> dict[str, float] | None:
        a, b = (vertex.at for vertex in target.vertices)
        along, length = dot(target.way, writing.at - (a + b) / 2), abs(b - a)
        place = (a + b) / 2 + target.way * min(max(along, -length / 2), length / 2)
        low, high = writing.word.corners
        across = abs(cross(target.way, writing.at - a))
        half = (
            0
            if writing.leader
            else (abs(target.way.imag) * (high - low).real + abs(target.way.real) * (high - low).imag) / 2
        )
        far, beyond = max(across - half, 0) / LETTER_HEIGHT, max(abs(along) - length / 2, 0) / LETTER_HEIGHT
        if far > 4 or beyond > 1.5:
            return None
        # A measuring line runs beside the label, from opposite one end to opposite the other.
        offsets = [(spot.at - end) / target.way for end in (a, b) for spot in self._bounds]
        side = ((writing.at - a) / target.way).imag
        bounds = sum(abs(o.real) < 0.6 * LETTER_HEIGHT and abs(o.imag - side) < 1.3 * LETTER_HEIGHT for o in offsets)
        return {
            "degrees": "°" in writing.word.text,
            "far": log1p(far**2),
            "aside": min(abs(along) / length, 0.5),
            "beyond": beyond,
            "inner": min(target.inner, 2),
            "walls": self._walls(writing.at, place + unit(writing.at - place) * 4),
            "tip": sum(len(vertex.curves) == 1 and not vertex.lettered for vertex in target.vertices),
            "bare": sum(vertex.kind == "tag" for vertex in target.vertices),
            "bounds": min(bounds, 2),
        }

    def _on_arc(self, writing: Writing, target: Target) -> dict[str, float] | None:
        circle = target.curve
        assert isinstance(circle, Round)
        place = nearest(circle, writing.at)
        swerve = abs(phase((writing.at - circle.centre) / target.way))
        beyond = max(swerve - target.turn / 2, 0) * circle.radius / LETTER_HEIGHT
        if writing.gap(place) > 3 or beyond > 1 or writing.is_length:
            return None
        return {
            "degrees": "°" in writing.word.text,
            "far": log1p(writing.gap(place) ** 2),
            "aside": min(swerve / target.turn, 0.5),
            "beyond": beyond,
            "inner": min(target.inner, 2),
            "inside": abs(writing.at - circle.centre) < circle.radius - 3,
            "walls": self._walls(writing.at, place + unit(writing.at - place) * 4),
            "misfit": _misfit(writing, target),
        }

    def _on_line(self, writing: Writing, target: Target) -> dict[str, float] | None:
        """A line's name stands by an end that juts out."""
        assert isinstance(target.curve, Stroke)
        tips = [vertex.at for vertex in target.vertices if len(vertex.curves) == 1]
        if not tips or target.inner + 2 < len(self.linework.along(target.curve)) or min(map(writing.gap, tips)) > 2.5:
            return None
        return {"far": log1p(min(map(writing.gap, tips)) ** 2), "variable": writing.word.text in "xyz"}

    def _walls(self, start: complex, end: complex) -> float:
        """How many strokes stand between two places, up to two."""

        def parts(a: complex, b: complex, c: complex, d: complex) -> bool:
            return cross(b - a, c - a) * cross(b - a, d - a) < 0

        return min(sum(parts(start, end, s.a, s.b) and parts(s.a, s.b, start, end) for s in self.linework.strokes), 2)


def _misfit(writing: Writing, target: Target) -> float:
    """How far a number of degrees is from what is drawn, in radians."""
    number = re.fullmatch(r"[\d.]+", writing.value or "")
    return min(abs(float(number[0]) * pi / 180 - target.turn), 1) if number else 0.0
