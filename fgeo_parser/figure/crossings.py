"""Where curves cross or touch with no point there."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from fgeo_parser.figure.curves import Line, Ring
from fgeo_parser.figure.plane import cross, foot, segment_distance, unit

Curve = Line | Ring


@dataclass
class Crossing:
    position: complex
    curves: set[Curve]


def find_crossings(lines: list[Line], rings: list[Ring], at: dict[str, complex], tolerance: float) -> list[Crossing]:
    """Curves that pass through one place share one crossing."""
    crossings = []
    cells: dict[tuple[int, int], list[Crossing]] = defaultdict(list)
    for position, first, second in (*_of_lines(lines), *_with_rings(lines, rings, at, tolerance)):
        x, y = int(position.real // tolerance), int(position.imag // tolerance)
        nearby = (crossing for i in (-1, 0, 1) for j in (-1, 0, 1) for crossing in cells.get((x + i, y + j), ()))
        if same := next((crossing for crossing in nearby if abs(crossing.position - position) <= tolerance), None):
            same.curves |= {first, second}
        else:
            crossings.append(Crossing(position, {first, second}))
            cells[x, y].append(crossings[-1])
    return crossings


def touch(first: Curve, ring: Ring, tolerance: float) -> bool:
    """Whether a curve is tangent to a circle."""
    return len(first.points & ring.points) < 2 and len(_meetings(first, ring, tolerance)) == 1


def _of_lines(lines: list[Line]) -> Iterator[tuple[complex, Curve, Curve]]:
    starts = np.array([line.start for line in lines], complex)
    steps = np.array([line.end for line in lines], complex) - starts
    with np.errstate(all="ignore"):  # parallel lines
        along = cross(starts - starts[:, None], steps) / cross(steps[:, None], steps)  # [i, j]: where j cuts i
    inside = (along > 0) & (along < 1) & (abs(cross(unit(steps)[:, None], unit(steps))) > 1e-9)
    for i, j in np.argwhere(inside & inside.T).tolist():
        if i < j and lines[i].points.isdisjoint(lines[j].points):
            yield complex(starts[i] + along[i, j] * steps[i]), lines[i], lines[j]


def _with_rings(
    lines: list[Line], rings: list[Ring], at: dict[str, complex], tolerance: float
) -> Iterator[tuple[complex, Curve, Curve]]:
    pairs: list[tuple[Curve, Ring]] = [(line, ring) for ring in rings for line in lines]
    for curve, ring in [*pairs, *combinations(rings, 2)]:
        shared = sorted(curve.points & ring.points)
        meetings = _meetings(curve, ring, tolerance) if len(shared) < 2 else []
        if shared:  # that point is the nearer meeting
            meetings = sorted(meetings, key=lambda position: abs(position - at[shared[0]]))[1:]
        for position in meetings:
            drawn = curve.covers(position) if isinstance(curve, Ring) else _on(curve, position, tolerance)
            if drawn and ring.covers(position):
                yield position, curve, ring


def _on(line: Line, position: complex, tolerance: float) -> bool:
    return bool(segment_distance(position, line.start, line.end) < tolerance * 1e-3)


def _meetings(curve: Curve, ring: Ring, tolerance: float) -> list[complex]:
    """Of the whole line or circle with the whole circle. A tangent meets it once."""
    centre, radius = ring.circle.centre, ring.circle.radius
    if isinstance(curve, Line):
        middle, direction = foot(centre, curve.start, curve.end), unit(curve.end - curve.start)
        depth = radius - abs(middle - centre)
    else:
        step, other = curve.circle.centre - centre, curve.circle.radius
        if abs(step) <= tolerance:
            return []
        depth = min(radius + other - abs(step), abs(step) - abs(radius - other))
        middle, direction = centre + step * (0.5 + (radius**2 - other**2) / (2 * abs(step) ** 2)), 1j * unit(step)
    if depth <= tolerance:
        return [middle] if depth >= -tolerance else []
    half_chord = direction * max(radius**2 - abs(middle - centre) ** 2, 0) ** 0.5
    return [middle - half_chord, middle + half_chord]
