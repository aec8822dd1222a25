"""Whether a reader can tell a figure's points and lines apart."""

import numpy as np

from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.plane import segment_distance


def clearance(figure: Figure) -> float:
    """The least gap from a point to a stroke that it is not on, or half way to a point, over the figure's size."""
    at = np.array(list(figure.points.values()), complex)
    ends = np.array([[figure.points[name] for name in segment.ends] for segment in figure.segments]).reshape(-1, 2)
    size = figure.size
    between = (abs(at - at[:, None]) + size * np.eye(len(at))).min(initial=size)
    if not between > 1e-6 * size:
        return 0.0
    gaps = [segment_distance(at, ends[:, :1], ends[:, 1:]).ravel()]
    gaps += [abs(abs(at - circle.centre) - circle.radius) for circle in figure.circles]
    off = np.concatenate(gaps)
    return float(min(off[off > 1e-6 * size].min(initial=size), between / 2) / size)
