"""What the marks of a picture are on."""

from cmath import phase
from collections import defaultdict
from math import pi

from fgeo_parser.figure.plane import segment_distance
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.targets import Target

SURE_MARK = 0.35


def place_marks(keypoints: list[Keypoint], targets: list[Target]) -> dict[Keypoint, Target]:
    """Right angles, ticks, arrows and arcs. Each target keeps the surest mark of a kind."""
    placed: dict[tuple[str, Target], Keypoint] = {}
    for keypoint in sorted(keypoints, key=lambda keypoint: -keypoint.score):
        kind = keypoint.name.rstrip("123")
        if keypoint.score > SURE_MARK and kind not in ("leader", "bound"):
            measure = _on_angle if kind in ("right", "arcs") else _on_segment
            cost, target = min(((measure(keypoint, t), t) for t in targets), key=lambda p: p[0], default=(9, None))
            if target and cost < 1:
                placed.setdefault((kind, target), keypoint)
    return {keypoint: target for (_, target), keypoint in placed.items()}


def meaningful(marks: dict[Keypoint, Target], labelled: set[Target]) -> dict[Keypoint, Target]:
    """Ticks, arrows and arcs say something only in pairs. A single arc often just shows which angle a label means."""
    groups: dict[str, list[Keypoint]] = defaultdict(list)
    for keypoint in marks:
        groups[keypoint.name].append(keypoint)
    if sum(marks[keypoint] in labelled for keypoint in groups["arcs1"]) > 1:
        groups["arcs1"] = [keypoint for keypoint in groups["arcs1"] if marks[keypoint] not in labelled]
    kept = groups.pop("right", [])
    for keypoints in groups.values():
        kept += [s for s in keypoints if any(o is not s and _alike(s.name, marks[s], marks[o]) for o in keypoints)]
    return {keypoint: marks[keypoint] for keypoint in kept}


def _alike(name: str, one: Target, other: Target) -> bool:
    """Figures are not always to scale, but never so far from it."""
    if name.startswith("arrows"):
        return abs((one.way / other.way).imag) < 0.15
    if name.startswith("arcs"):
        return abs(one.turn - other.turn) < 0.3
    first, second = (abs(target.vertices[0].at - target.vertices[1].at) for target in (one, other))
    return 0.55 < first / second < 1.8


def _on_angle(keypoint: Keypoint, target: Target) -> float:
    """Below 1 if the mark can be on the target."""
    if target.kind != "angle":
        return 9
    vertex, right = target.vertices[1].at, keypoint.name == "right"
    miss = abs(keypoint.at + keypoint.reach - vertex) / (0.6 * LETTER_HEIGHT + 0.5 * abs(keypoint.reach))
    swerve = abs(phase((keypoint.at - vertex) / target.way))
    if right:
        return max(miss, swerve / 0.7, abs(target.turn - pi / 2) / 0.33) * 0.8 + 0.2 * abs(target.turn - pi / 2) / 0.33
    return 0.6 * miss + swerve / (0.3 + target.turn) + 0.2 * abs(target.turn - keypoint.size) + 0.1 * target.inner


def _on_segment(keypoint: Keypoint, target: Target) -> float:
    if target.kind != "segment":
        return 9
    a, b = (vertex.at for vertex in target.vertices)
    off = segment_distance(keypoint.at, a, b) / (0.35 * LETTER_HEIGHT)
    if off > 1:
        return 9
    if keypoint.name.startswith("arrows"):  # the whole line
        return 0.5 * off + 0.4 / (1 + target.inner)
    cut = sum(not vertex.lettered or vertex.kind == "tag" for vertex in target.vertices)
    return 0.3 * off + 0.6 * abs(keypoint.at - (a + b) / 2) / abs(b - a) + 0.12 * target.inner + 0.08 * cut
