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
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import Linework, nearest
from fgeo_parser.vision.marks import SURE_MARK
from fgeo_parser.vision.spelling import value_of
from fgeo_parser.vision.targets import Target
from fgeo_parser.vision.words import Word

WEIGHTS: dict[str, dict[str, float]] = read_json(Path(__file__).with_name("label_weights.json"))
UNATTACHED = 8.0


@dataclass(eq=False)
class LabelText:
    """A label. With a leader, it stands at that arrow's tip."""

    word: Word
    value: str | None
    leader: Keypoint | None = None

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
        words: dict[Word, Keypoint | None],
        keypoints: list[Keypoint],
        marks: dict[Keypoint, Target],
        cited: set[str],
    ) -> None:
        """`words` have their leaders. `cited` holds the names of angles and lines that the problem's text uses."""
        self.linework, self._cited = linework, cited
        self.texts = [LabelText(word, value_of(word.text), leader) for word, leader in words.items()]
        self._marks = {(keypoint.name.rstrip("123"), target) for keypoint, target in marks.items()}
        self._bounds = [keypoint for keypoint in keypoints if keypoint.name == "bound" and keypoint.score > SURE_MARK]
        # Angles are numbered from 1, each number once.
        numbers = [int(w.word.text.lstrip("∠")) for w in self.texts if w.is_number]
        self._numbering = bool(numbers) and len(set(numbers)) == len(numbers) >= max(numbers) - 1
        others = [label for label in self.texts if label.value and not label.is_number]
        self._lengths = min(sum("°" not in w.word.text and not w.word.text.isalpha() for w in others), 2)
        self._degrees = any("°" in label.word.text for label in others)

    def attach(self, targets: list[Target]) -> dict[LabelText, tuple[str, Target]]:
        """Each label's target, and whether it is taken as an "angle", "segment" or "arc", or as a "line"'s name."""
        readable = [label for label in self.texts if label.value]
        options = [self.pairings(label, targets) for label in readable]
        columns = list(dict.fromkeys((kind, target) for pairings in options for kind, target, _ in pairings))
        costs = np.full((len(readable), len(columns)), NEVER)
        for row, pairings in enumerate(options):
            for kind, target, measures in pairings:
                costs[row, columns.index((kind, target))] = sum(
                    WEIGHTS[kind].get(k, 0) * v for k, v in measures.items()
                )
        chosen = assign(costs, [UNATTACHED] * len(readable))
        return {label: columns[n] for label, n in zip(readable, chosen, strict=True) if n is not None}

    def pairings(self, label: LabelText, targets: list[Target]) -> list[tuple[str, Target, dict[str, float]]]:
        measure = {"angle": self._on_angle, "segment": self._on_segment, "arc": self._on_arc}
        found = [(target.kind, target, measure[target.kind](label, target)) for target in targets]
        if re.fullmatch("[a-z]", label.word.text):
            found += [("line", target, self._on_line(label, target)) for target in targets if target.kind == "segment"]
        text = label.word.text
        common = {
            "base": 1.0,
            "cited": text in self._cited,
            "rare_letter": bool(re.fullmatch("[^\\dabchrwxyzαβθ]", text)),
            "number": label.is_number,
            "numbering": label.is_number and self._numbering,
            "number_among_lengths": label.is_number * self._lengths,
            "number_among_degrees": label.is_number and self._degrees,
        }
        return [(kind, target, common | measures) for kind, target, measures in found if measures]

    def _on_angle(self, label: LabelText, target: Target) -> dict[str, float] | None:
        vertex, text = target.vertices[1].at, label.word.text
        swerve = abs(phase((label.at - vertex) / target.way))
        low, high = label.word.corners
        # A label stands as near to the vertex as it fits between the arms.
        room = (
            0 if label.leader else abs(target.way.imag) * (high - low).real + abs(target.way.real) * (high - low).imag
        )
        far = label.gap(vertex) / (1 + 0.25 * room / LETTER_HEIGHT / max(sin(target.turn / 2), 0.15))
        outside = max(swerve - target.turn / 2, 0) * abs(label.at - vertex) / LETTER_HEIGHT
        if far > 4 or outside > 2.5:
            return None
        degrees = "°" in text or bool(re.search("[αβγθ∠]", text))
        return {
            "degrees": degrees,
            "length": label.is_length,
            "far": log1p(far**2),
            "swerve": min(swerve / max(target.turn / 2, 0.2), 2),
            "outside": min(outside, 1),
            "inner": min(target.inner, 2),
            "arc": ("arcs", target) in self._marks,
            "right": ("right", target) in self._marks,
            "walls": self._walls(label.at, vertex + target.way * 5),
            "misfit": _misfit(label, target) if "°" in text else 0,
        }

    def _on_segment(self, label: LabelText, target: Target) -> dict[str, float] | None:
        a, b = (vertex.at for vertex in target.vertices)
        along, length = dot(target.way, label.at - (a + b) / 2), abs(b - a)
        place = (a + b) / 2 + target.way * min(max(along, -length / 2), length / 2)
        low, high = label.word.corners
        across = abs(cross(target.way, label.at - a))
        half = (
            0
            if label.leader
            else (abs(target.way.imag) * (high - low).real + abs(target.way.real) * (high - low).imag) / 2
        )
        far, beyond = max(across - half, 0) / LETTER_HEIGHT, max(abs(along) - length / 2, 0) / LETTER_HEIGHT
        if far > 4 or beyond > 1.5:
            return None
        # A measuring line runs beside the label, from opposite one end to opposite the other.
        offsets = [(keypoint.at - end) / target.way for end in (a, b) for keypoint in self._bounds]
        side = ((label.at - a) / target.way).imag
        bounds = sum(abs(o.real) < 0.6 * LETTER_HEIGHT and abs(o.imag - side) < 1.3 * LETTER_HEIGHT for o in offsets)
        return {
            "degrees": "°" in label.word.text,
            "far": log1p(far**2),
            "aside": min(abs(along) / length, 0.5),
            "beyond": beyond,
            "inner": min(target.inner, 2),
            "walls": self._walls(label.at, place + unit(label.at - place) * 4),
            "tip": sum(len(vertex.curves) == 1 and not vertex.lettered for vertex in target.vertices),
            "bare": sum(vertex.kind == "tag" for vertex in target.vertices),
            "bounds": min(bounds, 2),
        }

    def _on_arc(self, label: LabelText, target: Target) -> dict[str, float] | None:
        circle = target.curve
        assert isinstance(circle, FittedCircle)
        place = nearest(circle, label.at)
        swerve = abs(phase((label.at - circle.centre) / target.way))
        beyond = max(swerve - target.turn / 2, 0) * circle.radius / LETTER_HEIGHT
        if label.gap(place) > 3 or beyond > 1 or label.is_length:
            return None
        return {
            "degrees": "°" in label.word.text,
            "far": log1p(label.gap(place) ** 2),
            "aside": min(swerve / target.turn, 0.5),
            "beyond": beyond,
            "inner": min(target.inner, 2),
            "inside": abs(label.at - circle.centre) < circle.radius - 3,
            "walls": self._walls(label.at, place + unit(label.at - place) * 4),
            "misfit": _misfit(label, target),
        }

    def _on_line(self, label: LabelText, target: Target) -> dict[str, float] | None:
        """A line's name stands by an end that juts out."""
        assert isinstance(target.curve, Stroke)
        tips = [vertex.at for vertex in target.vertices if len(vertex.curves) == 1]
        if not tips or target.inner + 2 < len(self.linework.along(target.curve)) or min(map(label.gap, tips)) > 2.5:
            return None
        return {"far": log1p(min(map(label.gap, tips)) ** 2), "variable": label.word.text in "xyz"}

    def _walls(self, start: complex, end: complex) -> float:
        """How many strokes stand between two places, up to two."""

        def parts(a: complex, b: complex, c: complex, d: complex) -> bool:
            return cross(b - a, c - a) * cross(b - a, d - a) < 0

        return min(sum(parts(start, end, s.a, s.b) and parts(s.a, s.b, start, end) for s in self.linework.strokes), 2)


def _misfit(label: LabelText, target: Target) -> float:
    """How far a number of degrees is from what is drawn, in radians."""
    number = re.fullmatch(r"[\d.]+", label.value or "")
    return min(abs(float(number[0]) * pi / 180 - target.turn), 1) if number else 0.0
