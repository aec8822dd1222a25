"""Which angle, segment or arc each label is on.

A pairing has measures, such as how far the label is from the middle of the segment, and its cost is their weighted
sum. tools/fit_label_weights.py fits the weights to Geometry3K's training labels.
"""

import re
from cmath import phase
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from math import exp, log, log1p, pi, sin
from pathlib import Path
from statistics import median

import numpy as np

from fgeo_parser.figure.plane import TURN, cross, dot, unit
from fgeo_parser.files import read_json
from fgeo_parser.vision.assignment import NEVER, assign
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import Linework, Vertex, nearest
from fgeo_parser.vision.marks import SURE_MARK
from fgeo_parser.vision.targets import Target
from fgeo_parser.vision.words import Word
from fgeo_parser.vision.writing import UNKNOWN

WEIGHTS: dict[str, dict[str, float]] = read_json(Path(__file__).with_name("label_weights.json"))
UNATTACHED, _NO_PLACE, _POOR_PLACE = 8.0, 4.5, 1.5
_OUT_OF_PROPORTION = 5.0  # the cost for each unit of the logarithm of a length over what the other lengths suggest
_IN_PROPORTION, _MOST_DISPROPORTION = 0.12, 0.7  # such logarithms
# How far a label may be from what it is on, in letter heights.
_FARTHEST, _OUTSIDE_ANGLE, _BEYOND_SEGMENT, _FARTHEST_FROM_ARC, _FARTHEST_FROM_TIP = 4, 2.5, 1.5, 3, 2.5
_OPPOSITE_END, _BESIDE_LABEL = 0.6, 1.3  # how far a bound may be from there
_BY_ITS_ARC = 0.3  # a label at an angle's arc is as good as one so far from the vertex
_NARROWEST = 0.3  # in radians; a narrower angle is weighed as this one
_FITS = 0.25  # radians between a bare number, taken as degrees, and the angle that is drawn
_CENTRED = 0.06  # from the middle of a segment, as a share of its length
_ALONG_AN_ARM = 0.33  # a letter nearer to a vertex than this share of its arms is in the corner
_CLEAR = 4  # pixels from a stroke
_WIDTH_ALLOWANCE = 0.25  # how much farther from a vertex a label may stand, for the room that it needs
_LEAST_HALF_TURN = 0.2  # radians; a label's swerve from the bisector is measured against at least this
_WITHIN_CIRCLE = 3  # pixels
_MOST_COUNTED = 2  # of walls, inner points and the like: more say no more
_LONG_RUN, _FULL_RUN = 6, 0.8  # so many of 1, 2, 3 and so on, with this share present, are no lengths
LINE_NAME = re.compile(r"[a-z]|[a-zL]_\d")

Pairing = tuple[str, Target]  # an "angle", "segment" or "arc", or else the name of a "line"


@dataclass(eq=False)
class LabelText:
    """A label. With a leader, it stands at that arrow's tip."""

    word: Word
    leader: Keypoint | None = None

    @property
    def value(self) -> str | None:
        return self.word.text if LINE_NAME.fullmatch(self.word.text) else self.word.writing.value

    @property
    def is_reflex(self) -> bool:
        return "°" in self.word.text and (self.word.writing.number or 0) > 180

    @property
    def at(self) -> complex:
        return self.leader.at if self.leader else self.word.middle

    def gap(self, at: complex) -> float:
        """In letter heights."""
        return (abs(at - self.leader.at) if self.leader else self.word.gap(at)) / LETTER_HEIGHT

    def width_across(self, way: complex) -> float:
        """In pixels. A leader's tip takes no room."""
        low, high = self.word.corners
        return 0 if self.leader else abs(way.imag) * (high - low).real + abs(way.real) * (high - low).imag

    @property
    def is_length(self) -> bool:
        """Whether it has a root or a unit, as no angle does."""
        writing = self.word.writing
        return bool(writing.unit) or "√" in writing.text or writing.subject.lower() in ("r", "d", "h")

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
        arc_radius: Callable[[Target], float] = lambda angle: 0.0,
    ) -> None:
        """`words` have their leaders. `cited` holds the names of angles and lines that the problem's text uses.

        `arc_radius` looks in the ink for an arc that the detector missed.
        """
        self.linework, self._cited, self._arc_radius = linework, cited, cache(arc_radius)
        self.rivals: dict[LabelText, tuple[Pairing, float]] = {}  # the next best for a label, with its probability
        self.texts = [LabelText(word, leader) for word, leader in words.items()]
        self._marks = {(keypoint.name.rstrip("123"), target) for keypoint, target in marks.items()}
        self._bounds = [keypoint for keypoint in keypoints if keypoint.name == "bound" and keypoint.score > SURE_MARK]
        # Angles are numbered from 1, each number once.
        numbers = [int(w.word.text.lstrip("∠")) for w in self.texts if w.is_number]
        self._numbering = bool(numbers) and len(set(numbers)) == len(numbers) >= max(numbers) - 1
        is_run = len(set(numbers)) >= max(_LONG_RUN, _FULL_RUN * max(numbers, default=0))
        self._cited_numbers = set(filter(str.isdigit, cited))
        self._all_are_angles = is_run and bool(self._cited_numbers)
        others = [label for label in self.texts if label.value not in (None, UNKNOWN) and not label.is_number]
        self._lengths = min(sum("°" not in w.word.text and not w.word.text.isalpha() for w in others), _MOST_COUNTED)
        self._has_lengths = any(_may_be_length(label.word.text) for label in self.texts) and not self._numbering
        self._may_number_angles = self._numbering or not cited or bool(self._cited_numbers)
        self.costs: dict[LabelText, float] = {}  # of each label's place
        self._degrees = any("°" in label.word.text for label in others)

    def attach(self, targets: list[Target]) -> dict[LabelText, Pairing]:
        costs = {
            label: {
                (kind, target): sum(WEIGHTS[kind].get(name, 0) * size for name, size in measures.items())
                for kind, target, measures in self.pairings(label, targets)
            }
            for label in self.texts
            if label.value
        }
        if sum(bool(label.word.writing.unit) for label in self.texts) > 1:
            # Among lengths with units, a bare number far from all sides is that of the exercise.
            for label in (each for each in costs if each.word.text.isdigit()):
                costs[label] = {pairing: cost for pairing, cost in costs[label].items() if cost < _NO_PLACE}
        _add_disproportion(costs, _cheapest(costs))
        chosen = _cheapest(costs)
        self.costs = {label: costs[label][pairing] for label, pairing in chosen.items()}
        for label, pairing in chosen.items():
            if free := [each for each in costs[label] if each not in chosen.values()]:
                rival = min(free, key=costs[label].__getitem__)
                self.rivals[label] = rival, 1 / (1 + exp(costs[label][rival] - costs[label][pairing]))
        return chosen

    def at_the_last_arc(
        self, labels: dict[LabelText, Pairing], marks: dict[Keypoint, Target]
    ) -> dict[LabelText, Pairing]:
        """A number that touches its arc is easily missed. If one number and one arc are left, they go together."""
        missing = self._cited_numbers - {label.word.text.lstrip("∠") for label in self.texts}
        taken = {target for _, target in labels.values()}
        bare = {target: mark for mark, target in marks.items() if mark.name.startswith("arcs") and target not in taken}
        if len(missing) != 1 or len(bare) != 1 or len(self._cited_numbers) < 2:
            return {}
        [(target, mark)] = bare.items()
        return {LabelText(Word([replace(mark, reach=0j)], {missing.pop(): 1.0})): ("angle", target)}

    def misplaced(self) -> list[Word]:
        """The labels in degrees that `attach` found no good place for."""
        poor = (each for each in self.texts if not each.leader and self.costs.get(each, UNATTACHED) > _POOR_PLACE)
        return [each.word for each in poor if "°" in each.word.text]

    def pairings(self, label: LabelText, targets: list[Target]) -> list[tuple[str, Target, dict[str, float]]]:
        measure = {"angle": self._on_angle, "segment": self._on_segment, "arc": self._on_arc}
        found = [(target.kind, target, measure[target.kind](label, target)) for target in targets]
        if LINE_NAME.fullmatch(label.word.text):
            found = found if len(label.word.text) == 1 else []
            found += [("line", target, self._on_line(label, target)) for target in targets if target.kind == "segment"]
        text = label.word.text
        # No length is 0, and the only 2 in the picture of a text with ∠2 is that angle.
        is_named = label.is_number and text in self._cited and [each.word.text for each in self.texts].count(text) == 1
        is_named |= label.is_number and self._all_are_angles
        if is_named or label.word.writing.number == 0:
            found = [each for each in found if each[0] == "angle" and is_named]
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
        is_arced = ("arcs", target) in self._marks
        if label.is_reflex:
            others = len(self.linework.rays(target.vertices[1])) - 2 - target.inner
            target = replace(target, way=-target.way, turn=TURN - target.turn, inner=others)
        swerve = abs(phase((label.at - vertex) / target.way))
        # A label stands as near to the vertex as it fits between the arms.
        room = label.width_across(target.way)
        far = label.gap(vertex) / (
            1 + _WIDTH_ALLOWANCE * room / LETTER_HEIGHT / sin(np.clip(target.turn, _NARROWEST, pi) / 2)
        )
        outside = max(swerve - target.turn / 2, 0) * abs(label.at - vertex) / LETTER_HEIGHT
        is_inside = not (outside or target.inner or label.is_length or label.is_reflex)
        if is_inside and far < 2 * _FARTHEST and (radius := self._arc_radius(target)):
            is_arced, far = True, min(far, _BY_ITS_ARC + label.gap(vertex + radius * target.way))
        if far > _FARTHEST or outside > _OUTSIDE_ANGLE:
            return None
        is_bare = is_inside and "°" not in text
        degrees = "°" in text or bool(re.search("[αβγθφδ∠]", text))
        # That the text asks for x is no sign of an angle where the figure has lengths, and no arc says so.
        may_be_length = self._has_lengths and bool(re.fullmatch("[a-z]", text)) and not is_arced
        arms = (ray for ray in self.linework.rays(target.vertices[1]) if set(ray) & set(target.vertices[::2]))
        may_be_length &= any(abs(label.at - vertex) > _ALONG_AN_ARM * abs(arm[0].at - vertex) for arm in arms)
        return {
            "cited": text in self._cited and not may_be_length,
            "number": label.is_number and self._may_number_angles,
            "degrees": degrees,
            "length": label.is_length,
            "far": log1p(far**2),
            "swerve": min(swerve / max(target.turn / 2, _LEAST_HALF_TURN), 2),
            "outside": min(outside, 1),
            "inner": min(target.inner, _MOST_COUNTED),
            "arc": is_arced,
            "right": ("right", target) in self._marks,
            "walls": self._walls(label.at, vertex + target.way * (_CLEAR + 1)),
            "misfit": _misfit(label, target) if "°" in text else 0,
            "fits": is_bare and not label.is_number and 0 < _misfit(label, target) < _FITS,
        }

    def _on_segment(self, label: LabelText, target: Target) -> dict[str, float] | None:
        a, b = (vertex.at for vertex in target.vertices)
        along, length = dot(target.way, label.at - (a + b) / 2), abs(b - a)
        place = (a + b) / 2 + target.way * min(max(along, -length / 2), length / 2)
        across, half = abs(cross(target.way, label.at - a)), label.width_across(target.way) / 2
        far, beyond = max(across - half, 0) / LETTER_HEIGHT, max(abs(along) - length / 2, 0) / LETTER_HEIGHT
        if far > _FARTHEST or beyond > _BEYOND_SEGMENT:
            return None
        # A measuring line runs beside the label, from opposite one end to opposite the other.
        offsets = [(keypoint.at - end) / target.way for end in (a, b) for keypoint in self._bounds]
        side = ((label.at - a) / target.way).imag
        misses = ((offset - 1j * side) / LETTER_HEIGHT for offset in offsets)
        bounds = sum(abs(miss.real) < _OPPOSITE_END and abs(miss.imag) < _BESIDE_LABEL for miss in misses)
        return {
            "degrees": "°" in label.word.text,
            "far": log1p(far**2),
            "aside": min(abs(along) / length, 0.5),
            "centred_on_whole": min(target.inner, _MOST_COUNTED) * max(1 - (along / length / _CENTRED) ** 2, 0),
            "beyond": beyond,
            "inner": min(target.inner, _MOST_COUNTED),
            "under_height": target.inner == 1 and self._has_foot(target),
            "walls": self._walls(label.at, place + unit(label.at - place) * _CLEAR),
            "tip": sum(map(self._is_tip, target.vertices)),
            "bare": sum(vertex.kind == "tag" for vertex in target.vertices),
            "bounds": min(bounds, _MOST_COUNTED),
            "dashed": bool(target.curve and target.curve.dashed),
        }

    def _on_arc(self, label: LabelText, target: Target) -> dict[str, float] | None:
        circle = target.curve
        assert isinstance(circle, FittedCircle)
        place = nearest(circle, label.at)
        swerve = abs(phase((label.at - circle.centre) / target.way))
        beyond = max(swerve - target.turn / 2, 0) * circle.radius / LETTER_HEIGHT
        if label.gap(place) > _FARTHEST_FROM_ARC or beyond > 1:
            return None
        walls = self._walls(label.at, place + unit(label.at - place) * _CLEAR)
        is_inside = abs(label.at - circle.centre) < circle.radius - _WITHIN_CIRCLE
        if label.is_length and (walls or is_inside or not label.word.writing.unit or not self._is_sector(target)):
            return None
        return {
            "length": label.is_length,
            "degrees": "°" in label.word.text,
            "far": log1p(label.gap(place) ** 2),
            "aside": min(swerve / target.turn, 0.5),
            "beyond": beyond,
            "inner": min(target.inner, _MOST_COUNTED),
            "inside": is_inside,
            "walls": walls,
            "misfit": 0 if label.is_length else _misfit(label, target),
        }

    def _is_sector(self, arc: Target) -> bool:
        """Whether two radii, which make no diameter, run to its ends."""
        centre = next((vertex for circle, vertex in self.linework.centres.items() if circle is arc.curve), None)
        if centre is None or abs(arc.turn - pi) < _NARROWEST:
            return False
        return all(end.curves & centre.curves for end in arc.vertices)

    def _on_line(self, label: LabelText, target: Target) -> dict[str, float] | None:
        """A line's name stands by an end that juts out."""
        assert isinstance(target.curve, Stroke)
        tips = [vertex.at for vertex in target.vertices if len(vertex.curves) == 1]
        if (
            not tips
            or target.inner + 2 < len(self.linework.along(target.curve))
            or min(map(label.gap, tips)) > _FARTHEST_FROM_TIP
        ):
            return None
        return {"far": log1p(min(map(label.gap, tips)) ** 2), "variable": label.word.text in "xyz"}

    def _has_foot(self, side: Target) -> bool:
        """Whether a dashed height meets a side between its lettered ends, at a point with no letter."""
        if not isinstance(side.curve, Stroke) or not all(end.lettered for end in side.vertices):
            return False
        run = self.linework.along(side.curve)
        first, last = sorted(map(run.index, side.vertices))
        feet = (vertex for vertex in run[first + 1 : last] if not vertex.lettered)
        return any(curve.dashed for foot in feet for curve in foot.curves - {side.curve})

    def _is_tip(self, vertex: Vertex) -> bool:
        return len(vertex.curves) == 1 and not vertex.lettered and vertex not in self.linework.centres.values()

    def _walls(self, start: complex, end: complex) -> float:
        return min(self.linework.strokes_between(start, end), _MOST_COUNTED)


def _may_be_length(text: str) -> bool:
    return "°" not in text and any(map(str.isdigit, text))


def _cheapest(costs: dict[LabelText, dict[Pairing, float]]) -> dict[LabelText, Pairing]:
    """No two labels are on one thing."""
    columns = list(dict.fromkeys(pairing for options in costs.values() for pairing in options))
    table = np.array([[options.get(pairing, NEVER) for pairing in columns] for options in costs.values()])
    chosen = assign(table.reshape(len(costs), len(columns)), [UNATTACHED] * len(costs))
    return {label: columns[n] for label, n in zip(costs, chosen, strict=True) if n is not None}


def _add_disproportion(costs: dict[LabelText, dict[Pairing, float]], chosen: dict[LabelText, Pairing]) -> None:
    """Where the other lengths are drawn to scale, a length's size tells a whole side from a part of it."""

    def scale(label: LabelText, target: Target) -> float:
        return log((label.word.writing.number or 1) / abs(target.vertices[0].at - target.vertices[1].at))

    scales = {
        label: scale(label, target)
        for label, (kind, target) in chosen.items()
        if kind == "segment" and label.word.writing.number
    }
    for label in scales:
        others = [each for other, each in scales.items() if other is not label]
        if others and median(abs(each - median(others)) for each in others) < _IN_PROPORTION:
            faults = {
                pairing: min(max(abs(scale(label, pairing[1]) - median(others)), _IN_PROPORTION), _MOST_DISPROPORTION)
                for pairing in costs[label]
                if pairing[1].curve is chosen[label][1].curve or (pairing[0] == "segment" and len(others) > 1)
            }
            trust = min(len(others), 2) / 2
            for pairing, fault in faults.items():
                costs[label][pairing] += trust * _OUT_OF_PROPORTION * (fault - faults[chosen[label]])


def _misfit(label: LabelText, target: Target) -> float:
    """How far a number of degrees is from what is drawn, in radians."""
    number = label.word.writing.number
    return 0.0 if number is None else min(abs(number * pi / 180 - target.turn), 1)
