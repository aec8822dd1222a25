"""Coordinates for an outline, by least squares."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.optimize import leastsq

from fgeo_parser.cdl import Term
from fgeo_parser.figure import Figure
from fgeo_parser.figure.placing.facts import residuals
from fgeo_parser.figure.placing.legibility import clearance
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.figure.placing.unknowns import Array, linearised
from fgeo_parser.figure.plane import TURN, cross, dot, unit
from fgeo_parser.text.sketch.outline import Outline

# Distances are pushed up to `_ROOM`, in a figure about 2 across. A legible one keeps `_CLEARANCE` of its size.
_ROOM = 0.25
_CLEARANCE = 0.01
_APART = 4.0


class Placer:
    """A vector holds each point's x, each y, the radius, the logarithm of the scale, and the variables."""

    def __init__(self, shape: Outline, variables: Sequence[str]) -> None:
        self.shape, self.variables = shape, variables
        self._pairs = np.array(list(combinations(range(len(shape.points)), 2)), int).reshape(-1, 2).T

    def start(self, rng: np.random.Generator, size: float, shuffle: bool) -> Array:
        """Polygons go counter-clockwise as they are named, and so do a circle's points unless `shuffle`."""
        shape = self.shape
        at = {point: 1.2 * complex(*rng.normal(size=2)) for point in shape.points}
        inscribed = [polygon for polygon in shape.polygons if set(polygon) <= set(shape.on_circle)]
        ring = list(dict.fromkeys([*"".join(inscribed), *sorted(shape.on_circle)]))
        ring = list(rng.permutation(ring)) if shuffle and not inscribed else ring
        for index, corners in [(0, ring), *enumerate(shape.polygons)]:
            turns = (np.arange(len(corners)) + rng.uniform(-0.25, 0.25, len(corners))) / max(len(corners), 3)
            if corners not in inscribed:
                at |= dict(zip(corners, _APART * index + np.exp(1j * TURN * (turns + 0.25)), strict=True))
        at |= dict.fromkeys(shape.circle, 0j)
        fixed = {*"".join(shape.polygons), *ring, *shape.circle}
        for point in sorted(shape.free - fixed):
            contacts = [at[end] for end in ring if {point + end, end + point} & shape.segments]
            if contacts or shape.polygons:  # the far end of a tangent, or a polygon's centre
                at[point] = at[point] / 8 + (1.8 * unit(sum(contacts)) if contacts else 0)
        for a, middle, b in map(tuple, shape.in_line):
            if middle not in fixed:
                at[middle] = at[a] + rng.uniform(0.3, 0.7) * (at[b] - at[a])
            elif b not in fixed:
                at[b] = at[middle] + rng.uniform(0.4, 0.8) * (at[middle] - at[a])
        nodes = np.array([at[point] for point in shape.points])
        return np.concatenate([nodes.real, nodes.imag, [1.0, np.log(size)], np.full(len(self.variables), 10.0)])

    def fit(self, start: Array, facts: Sequence[Term]) -> Array | None:
        """A nearby vector where the outline and the facts hold, with room between things."""

        def loosely(vectors: Array) -> Array:
            spacing = np.maximum(_ROOM - self._distances(vectors), 0)
            pull = (vectors - start[:, None]) * np.where(
                np.arange(len(start)) > 2 * len(self.shape.points), 1e-4, 0.02
            )[:, None]
            return np.nan_to_num(
                np.vstack([4 * self._errors(vectors, facts), spacing, pull]), nan=10, posinf=10, neginf=10
            )

        with np.errstate(all="ignore"):
            vector, *_ = leastsq(
                lambda at: loosely(at[:, None])[:, 0], start, Dfun=lambda at: linearised(loosely, at)[1],
                full_output=True, ftol=1e-3, maxfev=40, diag=np.ones(len(start)), factor=1,
            )  # fmt: skip
            for _ in range(8):  # Newton's method makes the equations exact
                errors, slopes = linearised(lambda vectors: self._errors(vectors, facts), vector)
                if not np.isfinite(slopes).all() or abs(errors).max() > 0.5:
                    return None
                if abs(errors).max() < 1e-8:
                    roomy = self._distances(vector[:, None]).min(initial=1) > 0.02
                    return vector if roomy and clearance(self.figure(vector)) >= _CLEARANCE else None
                vector = vector - np.linalg.lstsq(slopes, errors, rcond=1e-5)[0]
        return None

    def figure(self, vector: Array) -> Figure:
        placement = self._placement(vector)
        points = {point: complex(placement.at[point]) for point in self.shape.points}
        segments = sorted({min(ends, ends[::-1]) for ends in self.shape.segments})
        return Figure.build(points, segments, {name: float(radius) for name, radius in placement.radii.items()})

    def _placement(self, vectors: Array) -> Placement:
        points, circle = self.shape.points, self.shape.circle
        count = len(points)
        at = dict(zip(points, vectors[:count] + 1j * vectors[count : 2 * count], strict=True))
        radius, log_scale, *values = vectors[2 * count :]
        at |= {name.lower(): at[name] for name in circle}
        variables = dict(zip(self.variables, values, strict=True))
        return Placement(at, dict.fromkeys(circle, radius), variables, np.exp(log_scale))

    def _errors(self, vectors: Array, facts: Sequence[Term]) -> Array:
        shape, placement = self.shape, self._placement(vectors)
        at, zero = placement.at, 0 * vectors[0]
        errors = [cross(unit(at[b] - at[a]), at[middle] - at[a]) for a, middle, b in map(tuple, shape.in_line)]
        errors += [abs(at[point] - at[shape.circle]) - placement.radii[shape.circle] for point in shape.on_circle]
        errors += [zero + error for fact in facts for error in residuals(fact, placement)]
        return np.vstack([zero, *errors])

    def _distances(self, vectors: Array) -> Array:
        """All positive in a sound figure."""
        shape, at = self.shape, self._placement(vectors).at
        nodes = np.array([at[point] for point in shape.points])
        distances = [*abs(nodes[self._pairs[0]] - nodes[self._pairs[1]]), vectors[2 * len(nodes)]]
        for a, middle, b in map(tuple, shape.between):
            distances += [dot(unit(at[b] - at[a]), step) for step in (at[middle] - at[a], at[b] - at[middle])]
        for corners in shape.polygons:
            for a, b, c in (tuple(corners * 2)[i : i + 3] for i in range(len(corners))):
                distances.append(cross(unit(at[b] - at[a]), at[c] - at[a]))
        return np.vstack(distances)
