"""Where a dataset's pictures have their points, segments and circles, for training the detector.

An entry has `points` (name to [x, y]), `segments`, `circles` (names), `rings` (name to [x, y, radius]), and `fits`:
whether the labels agree with the ink and the gold. Where it is false, only the points can be trusted.
"""

from collections.abc import Mapping
from itertools import combinations
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from scipy.optimize import least_squares

from fgeo_parser.cdl import Construction
from fgeo_parser.datasets.dataset import Record
from fgeo_parser.datasets.geometry3k import geometry3k_id
from fgeo_parser.datasets.ink import ROUND, Ink, along
from fgeo_parser.figure import Figure
from fgeo_parser.figure.geogebra import read_ggb
from fgeo_parser.figure.plane import segment_distance, sweep
from fgeo_parser.intergps import Diagram
from fgeo_parser.vision.picture import load_picture

GEOMETRY3K_FILE, GGB_FILE = "geometry3k_pixels.json", "ggb_pixels.json"
Entry = dict[str, Any]

_UNKNOWN = -1 - 1j
_DOT_PIXELS = 12  # the least area of one of Geometry3K's red dots
_DOT_SLACK = 4  # pixels between a shifted position and its dot
_STROKE_SLACK = 4  # pixels between a segment and its ink, since a dot may sit beside its corner
_GOLD_SLACK = 8  # pixels by which a point may miss its line or circle
_RADIUS_TRIALS = np.arange(10, 500, 3)
_GGB_SLACK = 0.003  # of the picture's side
_INK_OVERHANGS = (1.0, 0.92, 0.84, 0.76, 0.68)  # letters make the ink's box larger than the figure's


def geometry3k_entry(record: Record, labels: Diagram) -> Entry:
    """Version 1 marks each point with a red dot. Geometry3K's positions differ from the dots by one shift."""
    picture = load_picture(record.diagram)
    ink, gold = Ink(picture, _STROKE_SLACK), Construction(record.problem.construction_cdl)
    known = {name: at for name, at in labels.positions.items() if at != _UNKNOWN}
    at = _on_dots(known, _red_dots(np.asarray(picture)))

    theirs = {tuple(sorted(line)) for line in labels.lines if len(line) == 2}
    pairs = list(combinations(sorted(at), 2))
    claimed = [pair for pair in pairs if pair in theirs or gold.has_line(*pair)]
    segments = [(a, b) for a, b in claimed if ink.covers(along(at[a], at[b]))]
    rings = {name: _ring(ink, at[name], gold.circles.get(name, ""), at) for name in labels.circles if name in at}
    fits = (
        gold.points <= at.keys()
        and all(pair in segments for pair in claimed if pair in theirs and gold.has_line(*pair))
        and _gold_holds(gold, at, rings)
    )
    return {"geometry3k_id": geometry3k_id(record), **_entry(at, segments, rings, fits)}


def ggb_entry(record: Record, path: Path) -> Entry:
    """The picture is an export of the .ggb at an unknown scale and shift, so those are fitted to the ink."""
    figure = read_ggb(path)[0].transformed(mirror=True)
    picture = load_picture(record.diagram)
    ink = Ink(picture, max(1.5, _GGB_SLACK * max(picture.size)))
    strokes = _strokes(figure)
    if not strokes or not ink.mask.any():
        return _entry({}, [], {}, False)
    scale, shift = _best_overlay(np.concatenate(strokes), ink)
    if not all(ink.covers(scale * stroke + shift) for stroke in strokes):
        return _entry({}, [], {}, False)
    placed = figure.transformed(scale, shift)
    rings = {circle.name: (circle.centre, circle.radius) for circle in placed.circles if not circle.arcs}
    # An entry cannot hold an arc, a dash, or the part of a line beyond its points.
    whole = len(rings) == len(placed.circles) and all(s.kind == "segment" and not s.dashed for s in placed.segments)
    return _entry(placed.points, [(segment.ends[0], segment.ends[1]) for segment in placed.segments], rings, whole)


def _entry(
    at: Mapping[str, complex], segments: list[tuple[str, str]], rings: Mapping[str, tuple[complex, float]], fits: bool
) -> Entry:
    return {
        "points": {name: [round(place.real), round(place.imag)] for name, place in sorted(at.items())},
        "segments": [list(pair) for pair in segments],
        "circles": list(rings),
        "rings": {name: [round(c.real), round(c.imag), round(radius)] for name, (c, radius) in rings.items()},
        "fits": bool(fits),
    }


def _red_dots(pixels: np.ndarray) -> np.ndarray:
    red = (pixels[..., 0] > 240) & (pixels[..., 1:].max(axis=2) < 16)
    _, _, stats, centres = cv2.connectedComponentsWithStats(red.astype(np.uint8))
    centres = centres[1:][stats[1:, cv2.CC_STAT_AREA] >= _DOT_PIXELS]
    return centres[:, 0] + 1j * centres[:, 1]


def _on_dots(positions: dict[str, complex], dots: np.ndarray) -> dict[str, complex]:
    """Each point that lands on a dot, under the shift that lands most of them."""
    if not positions or not len(dots):
        return {}
    places = np.array(list(positions.values()))
    shifts = (dots[:, None] - places).ravel()
    gaps = abs((places + shifts[:, None])[..., None] - dots)  # (shifts, points, dots)
    best = gaps[gaps.min(axis=2).clip(max=_DOT_SLACK + 1).sum(axis=1).argmin()]
    return {name: dots[row.argmin()] for name, row in zip(positions, best, strict=True) if row.min() <= _DOT_SLACK}


def _ring(ink: Ink, centre: complex, on_it: str, at: dict[str, complex]) -> tuple[complex, float]:
    radii = [abs(at[name] - centre) for name in on_it if name in at]
    if radii:
        return ink.fit_circle(centre, float(np.median(radii)))
    misses = ink.distance(centre + _RADIUS_TRIALS[:, None] * ROUND).clip(max=2 * ink.reach).mean(axis=1)
    return ink.fit_circle(centre, float(_RADIUS_TRIALS[misses.argmin()]))


def _gold_holds(gold: Construction, at: dict[str, complex], rings: dict[str, tuple[complex, float]]) -> bool:
    misses = [segment_distance(at[name], at[line[0]], at[line[-1]]) for line in gold.collinear for name in line]
    for circle, on_it in gold.circles.items():
        if circle not in rings:
            return False
        centre, radius = rings[circle]
        misses += [abs(at[circle] - centre), *(abs(abs(at[name] - centre) - radius) for name in on_it)]
    return max(misses, default=0) <= _GOLD_SLACK


def _strokes(figure: Figure) -> list[np.ndarray]:
    """Places along each solid stroke."""
    at = figure.points
    strokes = [along(at[s.ends[0]], at[s.ends[1]]) for s in figure.segments if not s.dashed]
    for circle in (circle for circle in figure.circles if not circle.dashed):
        turns = [(at[a] - circle.centre, sweep(at[a], circle.centre, at[b])) for a, b in circle.arcs]
        arcs = [circle.centre + arm * np.exp(1j * along(0, turn)) for arm, turn in turns]
        strokes += arcs or [circle.centre + circle.radius * ROUND]
    return strokes


def _best_overlay(places: np.ndarray, ink: Ink) -> tuple[float, complex]:
    rows, columns = ink.mask.nonzero()
    (middle, extent), (ink_middle, ink_extent) = _box(places), _box(columns + 1j * rows)
    unit = (places - middle) / extent
    fits = [
        least_squares(
            lambda v: ink.distance(v[0] * unit + v[1] + 1j * v[2]),
            [ink_extent * share, ink_middle.real, ink_middle.imag],
            # Shrunk far enough, any figure would hide in one blot.
            bounds=([_INK_OVERHANGS[-1] * ink_extent / 2, -np.inf, -np.inf], np.inf),
            loss="soft_l1",
        )
        for share in _INK_OVERHANGS
    ]
    size, x, y = min(fits, key=lambda fit: fit.cost).x
    return size / extent, complex(x, y) - middle * size / extent


def _box(places: np.ndarray) -> tuple[complex, float]:
    """The middle and the diagonal."""
    low, high = (complex(pick(places.real), pick(places.imag)) for pick in (np.min, np.max))
    return (low + high) / 2, abs(high - low) or 1.0
