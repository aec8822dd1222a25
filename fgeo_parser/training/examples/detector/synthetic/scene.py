"""The geometry of a synthetic picture: its points, lines, arcs and faces."""

import random
from cmath import phase
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np

from fgeo_parser.datasets.generator import generate
from fgeo_parser.figure.plane import TURN, sweep
from fgeo_parser.training.examples.detector.targets import SHIFT, arc_path, fixed

Segment = tuple[complex, complex]
Arc = tuple[complex, float, float, float]  # centre, radius, start and turn

_FIGURES = 1500  # each is turned, stretched and added to, so few are enough
_ON_LINE = 0.6  # in pixels
_LEAST_FACE = 40  # in traced pixels
_FACE_RASTER = 1.5  # pixels for each of the picture's, when faces are traced


@dataclass
class Scene:
    segments: list[Segment] = field(default_factory=list)
    arcs: list[Arc] = field(default_factory=list)
    helpers: list[Segment] = field(default_factory=list)  # heights, radii and cuts, which are often dashed
    loose: list[complex] = field(default_factory=list)  # points that end no segment
    closed: bool = False  # whether every segment and arc bounds a face

    @property
    def points(self) -> list[complex]:
        ends = [end for segment in self.segments + self.helpers for end in segment]
        return list({(round(at.real, 2), round(at.imag, 2)): at for at in ends + self.loose}.values())

    def polygon(self, corners: list[complex]) -> "Scene":
        self.segments += pairwise([*corners, corners[0]])
        return self

    def box(self) -> tuple[complex, complex]:
        places = np.concatenate([self.points, *(arc_path(c, r, s, t, 8) for c, r, s, t in self.arcs)])
        return complex(places.real.min(), places.imag.min()), complex(places.real.max(), places.imag.max())

    def moved(self, factor: complex, shift: complex = 0j, mirror: bool = False, flat: float = 1.0) -> "Scene":
        """Only a scene with no arcs can be made `flat`."""

        def move(at: complex) -> complex:
            return complex(at.real, at.imag * (-flat if mirror else flat)) * factor + shift

        return Scene(
            [(move(a), move(b)) for a, b in self.segments],
            [(move(c), r * abs(factor), (-s - t if mirror else s) + phase(factor), t) for c, r, s, t in self.arcs],
            [(move(a), move(b)) for a, b in self.helpers],
            [move(at) for at in self.loose],
            self.closed,
        )

    def runs(self) -> list[tuple[list[complex], bool]]:
        """Each longest line as its points in order, and whether it is a helper. The scene must be in pixels."""
        lines: list[tuple[Segment, bool]] = []
        for helper, segments in ((False, self.segments), (True, self.helpers)):
            for segment in (segment for segment in segments if abs(segment[0] - segment[1]) > 3):
                kind = helper
                for line in list(lines):
                    if whole := _joined(segment, line[0]):
                        lines.remove(line)
                        segment, kind = whole, kind and line[1]
                lines.append((segment, kind))
        points = self.points
        return [(_points_on(segment, points), helper) for segment, helper in lines]

    def faces(self) -> list[list[np.ndarray]]:
        """The outlines of each face and of its holes, the largest face first. The scene must be in pixels."""
        low, high = self.box()
        low, size = low - (4 + 4j), (high - low + (8 + 8j)) * _FACE_RASTER
        raster = np.full((int(size.imag), int(size.real)), 255, np.uint8)
        paths = [*map(np.array, self.segments), *(arc_path(*arc) for arc in self.arcs)]
        cv2.polylines(raster, [fixed((path - low) * _FACE_RASTER) for path in paths], False, (0,), 1, cv2.LINE_8, SHIFT)
        raster[:] = cv2.erode(raster, np.ones((2, 2)))  # else faces touch at the corners of pixels
        cv2.floodFill(raster, None, (0, 0), (0,))  # type: ignore[call-overload]
        contours, tree = cv2.findContours(raster, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        areas = {n: area for n, contour in enumerate(contours) if (area := cv2.contourArea(contour)) > _LEAST_FACE}
        faces: dict[int, list[np.ndarray]] = {}
        for n in sorted(areas, key=lambda n: -areas[n]):
            corners = cv2.approxPolyDP(contours[n], 0.8, True)[:, 0] @ [1, 1j]
            faces.setdefault(n if tree[0, n, 3] < 0 else tree[0, n, 3], []).append(corners / _FACE_RASTER + low)
        return list(faces.values())


def exam_scene(rng: random.Random) -> Scene:
    """A generated problem's figure, with some lines added."""
    figure = _generated(rng.randrange(_FIGURES))
    scene = Scene(list(figure.segments), list(figure.arcs), [], figure.loose)
    scene.segments += [(a, b) for a, b in (rng.sample(scene.loose, 2) for _ in range(rng.choice([0, 0, 0, 1, 1, 2])))]
    for centre, radius, _, turn in scene.arcs[:1]:  # short chords are the hardest to tell from their arcs
        ring = sorted(
            (at for at in scene.loose if abs(abs(at - centre) - radius) < 1e-3), key=lambda p: phase(p - centre)
        )
        scene.segments += [chord for chord in pairwise(ring) if rng.random() < 0.25]
        if turn == TURN and len(ring) > 1 and rng.random() < 0.12:
            scene.arcs[0] = arc_between(centre, *rng.sample(ring, 2))
    return scene


def arc_between(centre: complex, start: complex, end: complex) -> Arc:
    return centre, abs(start - centre), phase(start - centre), float(sweep(start, centre, end))


@lru_cache(maxsize=_FIGURES)
def _generated(number: int) -> Scene:
    figure = generate(f"practice {number}")[0]
    at, arcs = figure.points, []
    for circle in figure.circles:
        drawn = [arc_between(circle.centre, at[ends[0]], at[ends[1]]) for ends in circle.arcs]
        arcs += drawn or [(circle.centre, circle.radius, 0, TURN)]
    segments = [(at[segment.ends[0]], at[segment.ends[1]]) for segment in figure.segments]
    return Scene(segments, arcs, [], list(at.values())).moved(10 / figure.size)


def _joined(first: Segment, second: Segment) -> Segment | None:
    """The one segment that two make, if they are in line and meet."""
    (a, b), other = (first, second) if abs(first[1] - first[0]) > abs(second[1] - second[0]) else (second, first)
    length = abs(b - a)
    c, d = ((end - a) * length / (b - a) for end in other)
    apart = min(c.real, d.real) > length + _ON_LINE or max(c.real, d.real) < -_ON_LINE
    if apart or max(abs(c.imag), abs(d.imag)) > _ON_LINE:
        return None
    ends = sorted([(0, a), (length, b), (c.real, other[0]), (d.real, other[1])], key=lambda end: end[0])
    return ends[0][1], ends[-1][1]


def _points_on(segment: Segment, points: list[complex]) -> list[complex]:
    (a, b), length = segment, abs(segment[1] - segment[0])
    offsets = (((at - a) * length / (b - a), at) for at in points)
    inner = [(z.real, at) for z, at in offsets if abs(z.imag) < _ON_LINE and 1 < z.real < length - 1]
    return [a, *(at for _, at in sorted(inner, key=lambda pair: pair[0])), b]
