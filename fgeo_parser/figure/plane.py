"""Plane geometry on complex numbers, with y upwards. Everything takes NumPy arrays too."""

from typing import Any

import numpy as np

TURN = 2 * np.pi


def cross(u: Any, v: Any) -> Any:
    """Positive if v is counter-clockwise of u."""
    return (u.conjugate() * v).imag


def dot(u: Any, v: Any) -> Any:
    return (u.conjugate() * v).real


def unit(u: Any) -> Any:
    return u / (abs(u) + 1e-300)


def sweep(start: Any, vertex: Any, end: Any) -> Any:
    """The counter-clockwise turn about `vertex` from `start` to `end`, in radians from 0 to 2π."""
    ratio = (end - vertex) * (start - vertex).conjugate()
    return np.arctan2(ratio.imag, ratio.real) % TURN


def foot(point: Any, a: Any, b: Any) -> Any:
    """The nearest point of the line ab."""
    return a + (b - a) * ((point - a) / (b - a)).real


def segment_distance(point: Any, a: Any, b: Any) -> Any:
    along = (point - a) / (b - a)
    return abs(along - np.minimum(np.maximum(along.real, 0), 1)) * abs(b - a)


def segments_cross(a: Any, b: Any, c: Any, d: Any) -> Any:
    """Whether ab and cd cross between their ends."""
    return (cross(b - a, c - a) * cross(b - a, d - a) < 0) & (cross(d - c, a - c) * cross(d - c, b - c) < 0)


def meet(a: Any, b: Any, c: Any, d: Any) -> Any:
    """Where the lines ab and cd cross."""
    return a + (b - a) * cross(c - a, d - c) / cross(b - a, d - c)


def circle_through(a: Any, b: Any, c: Any) -> tuple[Any, Any]:
    first, second = (a + b) / 2, (b + c) / 2
    centre = meet(first, first + 1j * (b - a), second, second + 1j * (c - b))
    return centre, abs(a - centre)
