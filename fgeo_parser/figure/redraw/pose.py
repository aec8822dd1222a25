"""Turning a figure the way that a textbook would print it."""

from collections.abc import Mapping

import numpy as np

from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.plane import unit


def posed(figure: Figure, hints: Mapping[str, complex], scale: float) -> Figure:
    """As near to the hints as a turn can bring it. Without any, it rests on its longest level lines."""
    names = sorted(hints.keys() & figure.points.keys())
    if len(names) > 1:
        ours, theirs = (np.array([points[name] for name in names]) for points in (figure.points, hints))
        wanted = unit(np.vdot(ours - ours.mean(), theirs - theirs.mean())) or 1
    else:
        wanted = None
    ends = np.array([[figure.points[name] for name in segment.ends] for segment in figure.segments]).reshape(-1, 2)
    steps = ends[:, 1] - ends[:, 0]
    turns = unit(np.concatenate([steps, -steps])).conjugate()  # each makes one line level
    if wanted is not None:
        turn = min([*turns[abs(turns - wanted) < 0.2], wanted], key=lambda turn: abs(turn - wanted) or 1)
    else:
        middle = np.mean([*figure.points.values()] or [0])

        def rest(turn: complex) -> float:
            level = abs((steps * turn).imag) < 1e-6
            depth = ((middle - ends[level, 0]) * turn).imag.max()
            return float(abs(steps[level]).sum() + depth)

        turn = max(turns, key=rest, default=1)
    return figure.transformed(complex(turn) * scale)
