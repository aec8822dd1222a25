"""What the marks of a picture are on."""

from cmath import phase
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import permutations
from math import inf, pi

from fgeo_parser.figure.plane import cross, segment_distance, unit
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.ink import Ink
from fgeo_parser.vision.linework import NEAR, Linework, nearest
from fgeo_parser.vision.targets import Target
from fgeo_parser.vision.words import Word

SURE_MARK, _LIKELY_ARROW = 0.35, 0.25
_SURE_SQUARE, _SKEW = 0.6, 0.2  # a score, and radians from a right angle
_AT_A_TIP = 1.2 * LETTER_HEIGHT
_HALVED = 0.15  # radians between the halves of a bisected angle
_MOST_ARROWS = 3  # in one mark
# How far the drawing may be from what marks say: a sine between parallels, radians between equal angles, the ratio of
# equal lengths, and radians from a right angle.
_UNPARALLEL, _UNEQUAL_ANGLES, _UNEQUAL_LENGTHS, _UNSQUARE = 0.15, 0.3, 1.8, 0.33
_NEARLY_SQUARE = 0.06  # radians; the ink is searched for a square only in such an angle
_OFF_VERTEX, _OFF_SEGMENT = 0.6 * LETTER_HEIGHT, 0.35 * LETTER_HEIGHT
_HINTED = 2 * LETTER_HEIGHT  # from a vertex to where a faintly seen arc points
_OFF_BISECTOR, _LEAST_SWEEP = 0.7, 0.3  # radians
# A place costs the sum of its faults, each times its weight. It is possible if that is below 1.
_SQUARE_WEIGHTS = {"worst": 0.8, "unsquare": 0.2}
_ARC_WEIGHTS = {"miss": 0.6, "swerve": 1.0, "size": 0.2, "inner": 0.1}
_ARROW_WEIGHTS = {"off": 0.5, "part": 0.4}
_TICK_WEIGHTS = {"off": 0.3, "aside": 0.6, "inner": 0.12, "bare ends": 0.08}


def place_marks(keypoints: list[Keypoint], targets: list[Target]) -> dict[Keypoint, Target]:
    """Right angles, ticks, arrows and arcs. Each target keeps the surest mark of a kind."""
    placed: dict[tuple[str, Target], Keypoint] = {}
    tips = [v.at for t in targets if t.kind == "segment" for v in t.vertices if len(v.curves) == 1 and v.kind != "tag"]

    def is_head(keypoint: Keypoint) -> bool:
        """An arrow at the tip of a line may only say that it goes on."""
        return keypoint.name.startswith("arrows") and any(abs(keypoint.at - tip) < _AT_A_TIP for tip in tips)

    sure = [each.name for each in keypoints if each.score > SURE_MARK and each.name.startswith("arrows")]
    for keypoint in sorted(keypoints, key=lambda keypoint: (is_head(keypoint), -keypoint.score)):
        kind = keypoint.name.rstrip("123")
        is_third = sure.count(keypoint.name) > 1 and not is_head(keypoint)
        if keypoint.score > (_LIKELY_ARROW if is_third else SURE_MARK) and kind not in ("leader", "bound"):
            measure = _on_angle if kind in ("right", "arcs") else _on_segment
            cost, target = min(((measure(keypoint, t), t) for t in targets), key=lambda p: p[0], default=(inf, None))
            if target and cost < 1 and not _is_false_square(keypoint, target):
                if (name := _as_meant(keypoint.name, target)) != keypoint.name:
                    keypoint, kind = replace(keypoint, name=name), "arrows"
                    target = min(targets, key=partial(_on_segment, keypoint))
                placed.setdefault((kind, target), keypoint)
    return {keypoint: target for (_, target), keypoint in placed.items()}


def overlooked_squares(ink: Ink, targets: list[Target], marks: dict[Keypoint, Target]) -> dict[Keypoint, Target]:
    """The right angles whose squares are plain in the ink, but not among the `marks`."""
    marked = {target for keypoint, target in marks.items() if keypoint.name == "right"}
    square = (t for t in targets if t.kind == "angle" and abs(t.turn - pi / 2) < _NEARLY_SQUARE and t not in marked)
    return {Keypoint("mark", t.vertices[1].at, "right"): t for t in square if ink.has_square(t)}


def overlooked_halves(ink: Ink, work: Linework, free: list[Target], seen: list[Keypoint]) -> dict[Keypoint, Target]:
    """The arcs in both halves of an angle, which the detector often sees as one. `free` targets have no label."""

    def is_arced(angle: Target) -> bool:
        radius = ink.arc_radius(angle)
        middle = angle.vertices[1].at + radius * angle.way
        return radius > 0 and all(abs(nearest(curve, middle) - middle) > NEAR for curve in work.curves)

    hints = [each.at + each.reach for each in seen if each.name.startswith("arcs")]
    angles = [t for t in free if t.kind == "angle" and any(abs(t.vertices[1].at - at) < _HINTED for at in hints)]
    wholes = {angle.vertices for angle in angles}
    pairs = [
        (one, other)
        for one, other in permutations((angle for angle in angles if not angle.inner), 2)
        if one.vertices[1:] == other.vertices[1::-1] and (*one.vertices[:2], other.vertices[2]) in wholes
        if abs(one.turn - other.turn) < _HALVED and is_arced(one) and is_arced(other)
    ]
    halves = pairs[0] if len(pairs) == 1 else ()
    return {Keypoint("mark", half.vertices[1].at + half.way, "arcs1"): half for half in halves}


def overlooked_arrows(ink: Ink, work: Linework, words: list[Word], seen: list[Keypoint]) -> list[Keypoint]:
    """The arrows on two parallel lines, where the ink has both and the detector did not see them."""
    if sum(mark.name.startswith("arrows") and mark.score > SURE_MARK for mark in seen) > 1:
        return []
    found = []
    for stroke in work.strokes:
        way = unit(stroke.b - stroke.a)
        has_partner = sum(abs(cross(way, unit(other.b - other.a))) < _UNPARALLEL for other in work.strokes) > 1
        places = [
            at
            for at in (ink.chevrons(stroke.path()).tolist() if has_partner else ())
            if all(abs(at - v.at) > LETTER_HEIGHT for v in work.vertices) and all(w.gap(at) > NEAR for w in words)
        ]
        if places and max(abs(at - places[0]) for at in places) < NEAR:  # more would be a double arrow
            found.append(Keypoint("mark", places[0], "arrows1"))
    return found if len(found) == 2 else []


def _is_false_square(keypoint: Keypoint, target: Target) -> bool:
    """A letter in a corner can look a little like a square. The corner then seldom looks like a right angle."""
    return keypoint.name == "right" and keypoint.score < _SURE_SQUARE and abs(target.turn - pi / 2) > _SKEW


def _as_meant(name: str, target: Target) -> str:
    """A tick on the loose end of a line would say nothing, so it is a small arrow."""
    is_loose = any(len(v.curves) == 1 and not v.lettered and not v.dotted and v.kind == "end" for v in target.vertices)
    return name.replace("ticks", "arrows") if is_loose else name


def meaningful(marks: dict[Keypoint, Target], labelled: dict[Target, float | None]) -> dict[Keypoint, Target]:
    """Ticks, arrows and arcs say something only in pairs. A single arc often just shows which angle a label means.

    `labelled` has the targets of labels, with their numbers.
    """
    groups: dict[str, list[Keypoint]] = defaultdict(list)
    for keypoint in marks:
        groups[keypoint.name].append(keypoint)
    if sum(marks[keypoint] in labelled for keypoint in groups["arcs1"]) > 1:
        groups["arcs1"] = [keypoint for keypoint in groups["arcs1"] if marks[keypoint] not in labelled]
    kept = [keypoint for keypoint in groups.pop("right", []) if labelled.get(marks[keypoint]) in (None, 90)]
    for keypoints in groups.values():
        kept += [s for s in keypoints if any(o is not s and _alike(s.name, marks[s], marks[o]) for o in keypoints)]
    return _by_direction({keypoint: marks[keypoint] for keypoint in kept})


def _by_direction(marks: dict[Keypoint, Target]) -> dict[Keypoint, Target]:
    """Like arrows on lines that cross were miscounted, so each direction gets a count of its own."""
    arrows = [keypoint for keypoint in marks if keypoint.name.startswith("arrows")]
    firsts = {s: next(o for o in arrows if o.name == s.name and _alike(s.name, marks[s], marks[o])) for s in arrows}
    kinds = list(dict.fromkeys(firsts.values()))
    if len(kinds) == len({each.name for each in kinds}) or len(kinds) > _MOST_ARROWS:
        return marks
    return {replace(s, name=f"arrows{kinds.index(firsts[s]) + 1}") if s in firsts else s: t for s, t in marks.items()}


def _alike(name: str, one: Target, other: Target) -> bool:
    """Figures are not always to scale, but never so far from it."""
    if name.startswith("arrows"):
        return abs((one.way / other.way).imag) < _UNPARALLEL
    if name.startswith("arcs"):
        return abs(one.turn - other.turn) < _UNEQUAL_ANGLES
    first, second = (abs(target.vertices[0].at - target.vertices[1].at) for target in (one, other))
    return max(first / second, second / first) < _UNEQUAL_LENGTHS


def _weighed(weights: dict[str, float], *faults: float) -> float:
    return sum(weight * fault for weight, fault in zip(weights.values(), faults, strict=True))


def _on_angle(keypoint: Keypoint, target: Target) -> float:
    if target.kind != "angle":
        return inf
    vertex = target.vertices[1].at
    miss = abs(keypoint.at + keypoint.reach - vertex) / (_OFF_VERTEX + abs(keypoint.reach) / 2)
    swerve = abs(phase((keypoint.at - vertex) / target.way))
    if keypoint.name == "right":
        unsquare = abs(target.turn - pi / 2) / _UNSQUARE
        return _weighed(_SQUARE_WEIGHTS, max(miss, swerve / _OFF_BISECTOR, unsquare), unsquare)
    swerve /= _LEAST_SWEEP + target.turn
    return _weighed(_ARC_WEIGHTS, miss, swerve, abs(target.turn - keypoint.size), target.inner)


def _on_segment(keypoint: Keypoint, target: Target) -> float:
    if target.kind != "segment":
        return inf
    a, b = (vertex.at for vertex in target.vertices)
    off = segment_distance(keypoint.at, a, b) / _OFF_SEGMENT
    if off > 1:
        return inf
    if keypoint.name.startswith("arrows"):  # they are on the whole line
        return _weighed(_ARROW_WEIGHTS, off, 1 / (1 + target.inner))
    bare = sum(not vertex.lettered or vertex.kind == "tag" for vertex in target.vertices)
    return _weighed(_TICK_WEIGHTS, off, abs(keypoint.at - (a + b) / 2) / abs(b - a), target.inner, bare)
