"""Circles and arcs, fitted to the detector's map of them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fgeo_parser.figure.plane import TURN, circle_through, dot, unit
from fgeo_parser.vision.detections import LETTER_HEIGHT, Detections, positions, runs, sample

_BAND = 2.2  # how far a circle's cells lie from it, in pixels
_TRIALS = 300
_MOST_CIRCLES = 12
_LEAST_RADIUS = 1.15 * LETTER_HEIGHT
_LEAST_ARC = 3 * LETTER_HEIGHT
_LEAST_TURN = 0.7  # radians
_SEED, _DRAWN, _DASHED, _INKED = 0.4, 0.3, 0.35, 0.2  # the least values in the maps
_MOST_CELLS, _FEWEST_CELLS, _FEWEST_ON_CIRCLE = 4000, 20, 8
_SAME_CIRCLE = 1 / 7  # of the radius, by which centre and radius together may differ
_ONE_SIDED = 0.4  # the length of the mean direction of an arc's cells, above which it is too short to tell an oval by
_MOST_OVAL = 0.1  # of the radius
_SLACK, _SLACK_RADIUS = 1.5, 70  # pixels beside the circle, which grow for a larger radius than this
_LONGEST_GAP = 1.2 * LETTER_HEIGHT
_WHOLE = 0.94
_NARROWING_BANDS = (3 * _BAND, 2 * _BAND, 1.5 * _BAND, _BAND)  # a guess is fitted to the cells within each in turn
_MOST_RADIUS = 4  # pixels for each cell along the maps' longer side


@dataclass(eq=False)
class FittedCircle:
    centre: complex
    radius: float
    spans: list[tuple[float, float]]  # the drawn arcs' starts and turns in radians; none if it is whole
    dashed: bool
    oval: complex = 0j  # a stretched picture's circle is wider by this much, in half this direction

    def towards(self, way: Any) -> Any:
        """The place on the circle in a direction of length 1."""
        return self.centre + way * (self.radius + dot(self.oval, way**2))

    def miss(self, at: Any) -> Any:
        return abs(self.towards(unit(at - self.centre)) - at)


def find_circles(detections: Detections, ink: np.ndarray) -> list[FittedCircle]:
    """`ink` is a map of where the picture is dark."""
    cells, rng = positions(detections.map("circle") > _SEED), np.random.default_rng(0)
    cells = cells[:: len(cells) // _MOST_CELLS + 1]
    circles: list[FittedCircle] = []
    for _ in range(_MOST_CIRCLES):
        if len(cells) < _FEWEST_CELLS or not (guess := _best_guess(cells, rng)):
            break
        for band in _NARROWING_BANDS:
            guess = _fitted(cells[guess.miss(cells) < band]) or guess
        circle = _drawn_part(detections, ink, guess)
        if circle and all(
            abs(c.centre - guess.centre) + abs(c.radius - guess.radius) > _SAME_CIRCLE * c.radius for c in circles
        ):
            circles.append(circle)
        cells = cells[guess.miss(cells) > (2 if circle else 1) * _BAND]
    return circles


def _best_guess(cells: np.ndarray, rng: np.random.Generator) -> FittedCircle | None:
    """Of many circles through three cells, the one that passes the most."""
    with np.errstate(all="ignore"):
        centres, radii = circle_through(*rng.choice(cells, (3, _TRIALS)))
        few = cells[:: len(cells) // _TRIALS + 1]
        counts = (abs(abs(few - centres[:, None]) - radii[:, None]) < _BAND).sum(1)
    best = np.argmax(counts := counts * (radii > _LEAST_RADIUS))
    return (
        FittedCircle(complex(centres[best]), float(radii[best]), [], False)
        if counts[best] > _FEWEST_ON_CIRCLE
        else None
    )


def _fitted(cells: np.ndarray) -> FittedCircle | None:
    if len(cells) < _FEWEST_ON_CIRCLE:
        return None
    offsets = cells - cells.mean()
    terms = np.stack([2 * offsets.real, 2 * offsets.imag, np.ones(len(cells))], 1)
    x, y, _ = np.linalg.lstsq(terms, abs(offsets) ** 2)[0]
    centre = complex(cells.mean() + complex(x, y))
    ways, radii = unit(cells - centre), abs(cells - centre)
    if abs(ways.mean()) > _ONE_SIDED:
        return FittedCircle(centre, float(radii.mean()), [], False)
    terms = np.stack([radii**0, ways.real, ways.imag, (ways**2).real, (ways**2).imag], 1)
    radius, x, y, wide, skew = np.linalg.lstsq(terms, radii)[0].tolist()
    oval = complex(wide, skew)
    return FittedCircle(centre + complex(x, y), radius, [], False, oval * (abs(oval) < _MOST_OVAL * radius))


def _drawn_part(detections: Detections, ink: np.ndarray, circle: FittedCircle) -> FittedCircle | None:
    radius = circle.radius
    if not _LEAST_RADIUS < radius < _MOST_RADIUS * max(detections.maps.shape):
        return None
    steps = int(TURN * radius / 2)
    ways = np.exp(1j * TURN * np.arange(steps) / steps)
    band = circle.towards(ways) + ways * np.array([[-_SLACK], [0], [_SLACK]]) * max(1, radius / _SLACK_RADIUS)
    drawn = sample(detections.map("circle"), band).max(0) > _DRAWN
    if drawn.sum() * 2 < _LEAST_ARC:
        return None
    dashed = bool(sample(detections.map("dashed"), band).max(0)[drawn].mean() > _DASHED)
    inked = sample(ink, band).max(0) > _INKED  # the detector loses an arc beside a tangent or a short chord
    first = int(np.argmax(drawn))
    drawn, inked = np.roll(drawn, -first), np.roll(inked, -first)
    for start, stop in runs(~drawn):
        if 2 * (~inked[start:stop]).sum() < _LONGEST_GAP:
            drawn[start:stop] = True
    if drawn.mean() > _WHOLE:
        return replace(circle, dashed=dashed)
    gap = int(np.argmin(drawn))
    spans = [(TURN * (a + first + gap) / steps, TURN * (b - a) / steps) for a, b in runs(np.roll(drawn, -gap))]
    spans = [(start, turn) for start, turn in spans if turn * radius > _LEAST_ARC and turn > _LEAST_TURN]
    return replace(circle, spans=spans, dashed=dashed) if spans else None
