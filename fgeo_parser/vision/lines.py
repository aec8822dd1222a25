"""Straight strokes: the longest ones between the ends that the detector saw."""

from dataclasses import dataclass
from math import pi

import cv2
import numpy as np

from fgeo_parser.figure.plane import cross, foot, segment_distance, unit
from fgeo_parser.vision.detections import CELL, DIRECTIONS, LETTER_HEIGHT, Detections, positions, runs, sample

_MOST_ENDS = 90
_INKED = 0.3  # a map's value where a stroke counts as drawn
_WIDTH = 2.6  # how far from a stroke its cells lie, in pixels
_SHORTEST = 0.55 * LETTER_HEIGHT
_LONGEST_GAP = 0.75 * LETTER_HEIGHT
_LAST_DASH = 1.3 * LETTER_HEIGHT
_SURE_POINT = 0.4
_DASHED, _PLAIN, _TYPICAL = 0.35, 0.5, 0.35  # a map's mean along dashes, its value on sure ink, and its least median
_FAINT = 0.6  # the weight of a circle's map beside a line's, and of the least value within a stroke
_SAME_END, _NEW_END, _MOST_SHIFT = 3.5, 6, 4  # pixels
_MOSTLY = 0.8  # of a stroke's length is inked
_ALONGSIDE = 0.45  # a sine
_LEAST_NEW = 0.7 * _SHORTEST  # of a stroke is covered by no other
_FEWEST_CELLS, _MOST_PATCHES, _MOST_SEEDS = 5, 40, 6  # in the search for strokes whose ends were not seen
_SEED_TURN, _SEED_GAP = pi / 90, 2  # that search's step in radians, and the cells that a seed may skip
_MOST_EXTENSIONS = 4  # of a seed, each to at most three times its length
_ERASED_WIDTH = 4  # the cells that a stroke accounts for
_ALONG, _ACROSS = np.linspace(0.03, 0.97, 32), np.linspace(-3, 3, 7)  # shares of its length, and pixels
_WHOLENESS_POWER = 4  # so that a wholly inked stroke is taken before a longer one with gaps
_TRIM_TO_FIT, _TRIM_TO_CHECK = 2, 1.5  # pixels at each end, where other strokes meet it
_LEAST_RIDGE = 0.5  # is added to a ridge's variance, so that no one place outweighs the rest


@dataclass(eq=False)
class Stroke:
    a: complex
    b: complex
    dashed: bool = False

    def path(self, trim: float = 0.0) -> np.ndarray:
        """Positions about a cell apart."""
        length = abs(self.b - self.a)
        return self.a + unit(self.b - self.a) * np.linspace(trim, length - trim, max(int(length / CELL), 2))


def find_strokes(detections: Detections) -> list[Stroke]:
    ends: list[complex] = []
    keypoints = (
        sorted(detections.of("end"), key=lambda keypoint: -keypoint.score)
        + detections.of("dot", _SURE_POINT)
        + detections.of("tag", _SURE_POINT)
    )
    for keypoint in keypoints:
        if len(ends) < _MOST_ENDS and all(abs(keypoint.at - end) > _SAME_END for end in ends):
            ends.append(keypoint.at)
    strokes = _between(detections, ends)
    if missed := _missed_ends(detections, strokes, ends):
        strokes = _between(detections, ends + missed[:_MOST_ENDS])
    for stroke in strokes:
        stroke.dashed = bool(sample(detections.map("dashed"), stroke.path()).mean() > _DASHED)
    return [_drawn_on(stroke, strokes) if stroke.dashed and len(strokes) > 1 else stroke for stroke in strokes]


def _drawn_on(dashed: Stroke, strokes: list[Stroke]) -> Stroke:
    """Its last dash may stop short of the line that it ends on."""
    others, ends = [stroke for stroke in strokes if stroke is not dashed], []
    for end, start in ((dashed.a, dashed.b), (dashed.b, dashed.a)):
        path = end + unit(end - start) * np.arange(-_SAME_END, _LAST_DASH)
        gaps = np.min([segment_distance(path, other.a, other.b) for other in others], 0)
        is_short = gaps[: int(2 * _SAME_END)].min() > _WIDTH and gaps.min() < 1
        ends.append(complex(path[gaps.argmin()]) if is_short else end)
    return Stroke(ends[0], ends[1], True)


def unexplained(detections: Detections, strokes: list[Stroke]) -> np.ndarray:
    """The cells of the lines' maps that no stroke accounts for."""
    left = (detections.maps[:DIRECTIONS].max(0) > _PLAIN).astype(np.uint8)
    for stroke in strokes:
        a, b = ((int(at.real / CELL), int(at.imag / CELL)) for at in (stroke.a, stroke.b))
        cv2.line(left, a, b, (0,), _ERASED_WIDTH)
    return left


def _direction(step: np.ndarray | complex) -> np.ndarray:
    return np.round(np.angle(step) / pi * DIRECTIONS).astype(int) % DIRECTIONS


def _passable(detections: Detections, direction: np.ndarray) -> np.ndarray:
    """A tangent may be lost in its circle for a while."""
    return np.maximum(detections.maps[direction], _FAINT * detections.map("circle"))


def _between(detections: Detections, ends: list[complex]) -> list[Stroke]:
    first, second = np.array(ends, complex)[np.array(np.triu_indices(len(ends), 1))]
    lengths, directions = abs(second - first), _direction(second - first)
    shares = np.zeros(len(first))
    for direction in np.unique(directions):
        chosen = directions == direction
        path = first[chosen, None] + (second - first)[chosen, None] * _ALONG
        shares[chosen] = (sample(cv2.dilate(_passable(detections, direction), np.ones((3, 3))), path) > _INKED).mean(1)
    strokes: list[Stroke] = []
    for index in np.argsort(-lengths * shares**_WHOLENESS_POWER):
        if shares[index] < _MOSTLY or lengths[index] < _SHORTEST:
            continue
        rough = Stroke(complex(first[index]), complex(second[index]))
        stroke = _adds_ink(rough, strokes) and _fitted(detections, rough)
        if stroke and _adds_ink(stroke, strokes) and _is_drawn(detections, stroke, strokes):
            strokes.append(stroke)
    for stroke in strokes[::-1]:
        if not _adds_ink(stroke, [other for other in strokes if other is not stroke]):
            strokes.remove(stroke)
    return strokes


def _covered(path: np.ndarray, strokes: list[Stroke]) -> np.ndarray:
    way = unit(path[-1] - path[0])
    beside = [(s.a, s.b) for s in strokes if abs(cross(way, unit(s.b - s.a))) < _ALONGSIDE]
    a, b = np.array(beside, complex).reshape(-1, 2, 1).transpose(1, 0, 2)
    return (segment_distance(path, a, b) < _WIDTH).any(0)


def _adds_ink(stroke: Stroke, others: list[Stroke]) -> bool:
    return bool((~_covered(stroke.path(), others)).sum() * CELL > _LEAST_NEW)


def _fitted(detections: Detections, stroke: Stroke) -> Stroke | None:
    """The stroke moved onto the ridge of its map, unless that is far from its ends."""
    cells, start = detections.maps[_direction(stroke.b - stroke.a)], stroke
    offsets = _ACROSS[:, None]
    for _ in range(2 if abs(stroke.b - stroke.a) > LETTER_HEIGHT else 0):
        path, across = stroke.path(_TRIM_TO_FIT), 1j * unit(stroke.b - stroke.a)
        weights = sample(cells, path + across * offsets) ** 2 + 1e-6
        ridge, along = (weights * offsets).sum(0) / weights.sum(0), np.linspace(0, 1, len(path))
        # Where another stroke runs close by, the ridge is wide and says little.
        width = (weights * (offsets - ridge) ** 2).sum(0) / weights.sum(0)
        slope, shift = np.polyfit(along, ridge, 1, w=weights.max(0) ** 0.5 / (_LEAST_RIDGE + width))
        stroke = Stroke(stroke.a + across * shift, stroke.b + across * (shift + slope))
    a, b = (complex(foot(end, stroke.a, stroke.b)) for end in (start.a, start.b))
    return Stroke(a, b) if max(abs(a - start.a), abs(b - start.b)) < _MOST_SHIFT else None


def _is_drawn(detections: Detections, stroke: Stroke, others: list[Stroke]) -> bool:
    path = stroke.path(_TRIM_TO_CHECK)
    values = sample(detections.maps[direction := _direction(stroke.b - stroke.a)], path)
    gaps = np.diff(runs(sample(_passable(detections, direction), path) < _FAINT * _INKED)) * CELL
    own = values[~_covered(path, others)]
    return bool(
        gaps.max(initial=0) < _LONGEST_GAP and own.size and own.mean() > _INKED and np.median(values) > _TYPICAL
    )


def _missed_ends(detections: Detections, strokes: list[Stroke], known: list[complex]) -> list[complex]:
    """The ends of strokes that are plain in the lines' maps, but not among those found."""
    count, parts = cv2.connectedComponents(cv2.dilate(left := unexplained(detections, strokes), np.ones((2, 2))))
    ends: list[complex] = []
    for part in np.flatnonzero(np.bincount(parts[left > 0], minlength=count) > _FEWEST_CELLS + 1)[:_MOST_PATCHES]:
        cells = (parts == part) & (left > 0)
        found = cv2.HoughLinesP(
            cells.astype(np.uint8), 1, _SEED_TURN, _FEWEST_CELLS, minLineLength=_FEWEST_CELLS, maxLineGap=_SEED_GAP
        )
        for x1, y1, x2, y2 in [] if found is None else found.reshape(-1, 4)[:_MOST_SEEDS] + 0.5:
            seed = Stroke(CELL * complex(x1, y1), CELL * complex(x2, y2))
            near = (places := positions(cells))[segment_distance(places, seed.a, seed.b) < _WIDTH]
            if len(near) > _FEWEST_CELLS and (whole := _followed(detections, seed)):
                ends += [
                    end for end in (whole.a, whole.b) if all(abs(end - other) > _NEW_END for other in known + ends)
                ]
    return ends


def _followed(detections: Detections, seed: Stroke) -> Stroke | None:
    """A piece of a stroke, drawn out as far as its ink goes."""
    stroke: Stroke | None = seed
    for _ in range(_MOST_EXTENSIONS):
        if not (stroke := stroke and _fitted(detections, stroke)):
            return None
        step = stroke.b - stroke.a
        path = Stroke(stroke.a - step, stroke.b + step).path()
        inked = runs(sample(detections.maps[_direction(step)], path) > _INKED)
        start, stop = next((run for run in inked if run[0] <= len(path) // 2 < run[1]), (0, 0))
        stroke = Stroke(complex(path[start]), complex(path[stop - 1])) if stop - start > _FEWEST_CELLS else None
    return stroke
