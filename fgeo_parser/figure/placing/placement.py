"""Coordinates for a problem's letters, and the arithmetic that measures them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fgeo_parser.figure.model import Figure


@dataclass(frozen=True)
class Arithmetic:
    """The functions that differ between NumPy's arrays and mpmath's long numbers."""

    number: Callable[[str], Any] = np.float64  # which gives NaN where a float would raise or turn complex
    pi: Any = np.pi
    sqrt: Callable[..., Any] = np.sqrt
    sin: Callable[..., Any] = np.sin
    cos: Callable[..., Any] = np.cos
    atan2: Callable[..., Any] = np.arctan2
    asinh: Callable[..., Any] = np.arcsinh
    maximum: Callable[..., Any] = np.maximum
    minimum: Callable[..., Any] = np.minimum

    @classmethod
    def precise(cls, context: Any) -> Arithmetic:
        """For an mpmath context."""
        functions = (context.sqrt, context.sin, context.cos, context.atan2, context.asinh)
        return cls(context.mpf, +context.pi, *functions, max, min)


@dataclass
class Placement:
    """The centre of circle O is `at["o"]`. One unit of the coordinates is `scale` long.

    Every number may be an array, to try many placements at once.
    """

    at: Mapping[str, Any]
    radii: Mapping[str, Any]
    variables: Mapping[str, Any] = field(default_factory=dict)
    scale: Any = 1.0
    stated_pi: Any = None  # the problem's own value, such as 3.14
    arithmetic: Arithmetic = Arithmetic()

    @classmethod
    def of(cls, figure: Figure, variables: Mapping[str, float] | None = None) -> Placement:
        centres = {circle.name.lower(): circle.centre for circle in figure.circles}
        return cls(figure.points | centres, {circle.name: circle.radius for circle in figure.circles}, variables or {})

    @property
    def pi(self) -> Any:
        return self.arithmetic.pi if self.stated_pi is None else self.stated_pi

    def points(self, run: str) -> list[Any]:
        return [self.at[name] for name in run]

    def turn(self, start: Any, vertex: Any, end: Any) -> Any:
        """In degrees from -180 to 180, counter-clockwise about `vertex`."""
        ratio = (end - vertex) * (start - vertex).conjugate()
        return self.arithmetic.atan2(ratio.imag, ratio.real) * (180 / self.arithmetic.pi)

    def radians(self, degrees: Any) -> Any:
        return degrees * (self.arithmetic.pi / 180)
