"""A figure's coordinates as one vector, and the equations that its lines and circles set."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fgeo_parser.cdl import Construction
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.figure.plane import cross, unit

Array = Any


class Unknowns:
    """The vector holds every node's x, every node's y, the radii, and `extra` numbers for the caller.

    The nodes are the points, the centres that are no points, and `spare_nodes` more.
    """

    def __init__(
        self, construction: Construction, centres: Mapping[str, str], spare_nodes: int = 0, extra: int = 0
    ) -> None:
        self.points = sorted(construction.points)
        self.circles = sorted(construction.circles)
        names = self.points + [circle.lower() for circle in self.circles if circle not in centres]
        self.index = {name: place for place, name in enumerate(names)}
        self.index |= {circle.lower(): self.index[point] for circle, point in centres.items()}
        self.first_spare = len(names)
        self.node_count = len(names) + spare_nodes
        self.size = 2 * self.node_count + len(self.circles) + extra
        self._in_line = self.columns((run[0] + run[-1] + m for run in construction.collinear for m in run[1:-1]), 3)
        on_rings = [(circle, point) for circle, ring in construction.circles.items() for point in ring]
        self._on_ring = self.ring_columns(on_rings)

    def columns(self, runs: Iterable[Iterable[str]], width: int) -> Array:
        """Runs of names as `width` rows of node numbers."""
        return np.array([[self.index[name] for name in run] for run in runs], int).reshape(-1, width).T

    def ring_columns(self, pairs: Iterable[tuple[str, str]]) -> Array:
        """Circles and points as rows of circle numbers, centre nodes and point nodes."""
        rows = [(self.circles.index(circle), self.index[circle.lower()], self.index[point]) for circle, point in pairs]
        return np.array(rows, int).reshape(-1, 3).T

    def split(self, vector: Array) -> tuple[Array, Array, Array]:
        """Nodes, radii and extra numbers. A matrix holds one vector in each column."""
        count, end = self.node_count, 2 * self.node_count + len(self.circles)
        return vector[:count] + 1j * vector[count : 2 * count], vector[2 * count : end], vector[end:]

    def placement(self, nodes: Array, radii: Array) -> Placement:
        return Placement(
            {name: nodes[i] for name, i in self.index.items()}, dict(zip(self.circles, radii, strict=True))
        )

    def incidence_errors(self, nodes: Array, radii: Array) -> list[Array]:
        start, end, middle = nodes[self._in_line]
        circle, centre, point = self._on_ring
        return [cross(unit(end - start), middle - start), abs(nodes[point] - nodes[centre]) - radii[circle]]

    def vector(self, figure: Figure) -> Array:
        placement, nodes = Placement.of(figure), np.zeros(self.node_count, complex)
        nodes[list(self.index.values())] = [placement.at[name] for name in self.index]
        known = np.concatenate([nodes.real, nodes.imag, [placement.radii[circle] for circle in self.circles]])
        return np.pad(known, (0, self.size - len(known)))

    def moved(self, figure: Figure, vector: Array) -> Figure:
        nodes, radii, _ = self.split(vector)
        now = self.placement(nodes.tolist(), radii.tolist())
        circles = [replace(c, centre=now.at[c.name.lower()], radius=now.radii[c.name]) for c in figure.circles]
        return replace(figure, points={name: now.at[name] for name in self.points}, circles=circles)
