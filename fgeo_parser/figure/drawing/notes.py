"""Drawing what is written on a figure: marks, labels and the letters of points. The figure is in pixels."""

from itertools import pairwise

import numpy as np

from fgeo_parser.figure.drawing.canvas import Box, Canvas
from fgeo_parser.figure.model import Figure, Label, Mark
from fgeo_parser.figure.notation import written
from fgeo_parser.figure.plane import TURN, dot, segment_distance, sweep, unit

_COMPASS = np.exp(1j * TURN * np.arange(16) / 16)


class Notes:
    def __init__(self, figure: Figure, canvas: Canvas) -> None:
        self.figure, self.canvas, self.style, self.em = figure, canvas, canvas.style, canvas.em
        self._middle = complex(canvas.width, -canvas.height) / 2
        self._arcs: dict[str, list[tuple[complex, float, float]]] = {}  # at each vertex: first arm, turn, radius

    def mark(self, mark: Mark) -> complex:
        """Draws a mark, and returns its middle."""
        colour = self.style.mark_ink
        if len(mark.points) == 2:
            a, b = (self.figure.points[name] for name in mark.points)
            along = unit(b - a)
            if mark.kind == "arrows" and dot(along, 1 + 0.3j) < 0:  # parallels get arrows that point the same way
                along = -along
            return self._strokes(mark, self._free_middle(a, b, 0.4 if mark.kind == "arrows" else 0.5), along)
        if mark.kind == "right":
            a, vertex, b = (self.figure.points[name] for name in mark.points)
            side = min(0.55 * self.em, abs(a - vertex) / 2, abs(b - vertex) / 2)
            first, second = unit(a - vertex) * side, unit(b - vertex) * side
            for arm in (first, second):
                self.canvas.line(vertex + arm, vertex + first + second, colour, thin=True)
            return complex(vertex + (first + second) / 2)
        vertex, bisector, radius = self._angle(
            self.figure.oriented(mark.points), max(mark.count, 1) if mark.kind == "arcs" else 1
        )
        middle = vertex + bisector * radius
        return self._strokes(mark, middle, 1j * bisector) if mark.kind == "ticks" else middle

    def label(self, label: Label) -> Box:
        text = label.text if label.is_name else written(label.text, degrees=label.kind != "segment")
        face = self.style.fonts[not text.isalpha()]
        if label.kind == "angle":
            vertex, bisector, radius = self._angle(self.figure.points_of(label), 1)
            steps = np.repeat(np.arange(8) * 0.3 * self.em, 5)
            swerves = np.tile([0, 0.15, -0.15, 0.9, -0.9], 8)  # a sharp angle's label may have to stand beside it
            directions = bisector * np.exp(1j * swerves)
            centres = self.canvas.beside(vertex + bisector * (radius + steps), directions, text, face, 0.1 * self.em)
            costs = 0.06 * steps + 0.3 * self.em * abs(swerves)
        else:
            anchors, directions, costs = self._along_arc(label) if label.kind == "arc" else self._along_segment(label)
            centres = self.canvas.beside(anchors, directions, text, face, 0.25 * self.em)
        return self.canvas.write(
            text, face, self.style.mark_ink if label.kind == "angle" else (0, 0, 0), centres, costs
        )

    def letter(self, name: str) -> Box:
        at, face = self.figure.points[name], self.style.fonts[0]
        gaps = np.repeat([0.2 * self.em, 0.55 * self.em], len(_COMPASS)) + self.style.dot * self.style.size
        directions = np.tile(_COMPASS, 2)
        costs = 0.3 * gaps - 0.03 * self.em * dot(directions, unit(at - self._middle))
        centres = self.canvas.beside(at, directions, name, face, gaps)
        return self.canvas.write(name, face, self.style.letter_ink if self.style.letters else None, centres, costs)

    def _angle(self, angle: str, arcs: int) -> tuple[complex, complex, float]:
        """Draws arcs in an angle, clear of those that it overlaps. Returns the vertex, bisector and last radius."""
        end, vertex, start = (self.figure.points[name] for name in angle)
        arm, turn = unit(start - vertex), sweep(start, vertex, end)
        radius = min(self.em * (0.7 + 0.25 / max(turn, 0.3)), 0.45 * abs(start - vertex), 0.45 * abs(end - vertex))
        for other, span, used in self._arcs.setdefault(angle[1], []):
            if arcs == 1 and abs(other - arm) + abs(span - turn) < 1e-3:  # it has its arc already
                return vertex, complex(arm * np.exp(0.5j * turn)), used
            if (
                min(sweep(arm, 0j, other) - turn, sweep(other, 0j, arm) - span) < 1e-3
                and abs(used - radius) < self.em / 4
            ):
                radius = used + 0.25 * self.em
        for radius in radius + 0.18 * self.em * np.arange(arcs):  # noqa: B020
            self.canvas.arc(vertex, vertex + arm * radius, turn, self.style.mark_ink, thin=True)
        self._arcs[angle[1]].append((arm, turn, radius))
        return vertex, complex(arm * np.exp(0.5j * turn)), radius

    def _strokes(self, mark: Mark, middle: complex, along: complex) -> complex:
        step = 0.25 * self.em * along
        for place in middle + step * (np.arange(mark.count) - (mark.count - 1) / 2) * (
            1.4 if mark.kind == "arrows" else 0.8
        ):
            for side in (1j, -1j):
                self.canvas.line(
                    place, place + step * (side - 1.4 * (mark.kind == "arrows")), self.style.mark_ink, thin=True
                )
        return complex(middle)

    def _inner_points(self, a: complex, b: complex) -> list[complex]:
        return [at for at in self.figure.points.values() if at not in (a, b) and segment_distance(at, a, b) < 1]

    def _free_middle(self, a: complex, b: complex, share: float) -> complex:
        """A place in the longest piece of a segment, so that a mark never sits on a point."""
        stops = sorted([a, b, *self._inner_points(a, b)], key=lambda at: abs(at - a))
        start, end = max(pairwise(stops), key=lambda piece: round(abs(piece[1] - piece[0]), 3))
        return start + (end - start) * share

    def _along_segment(self, label: Label) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        a, b = (self.figure.points[name] for name in label.points)
        outward = 1j * unit(b - a) * (1 if dot(1j * (b - a), a - self._middle) >= 0 else -1)
        shares, sides = np.tile([0.5, 0.42, 0.58, 0.34, 0.66], 2), np.repeat([1, -1], 5)
        if label.is_name:
            shares = np.tile([0.9, 0.1, 0.8, 0.2, 0.7], 2)
        elif self._inner_points(a, b):  # a dimension line shows how far the length reaches
            a, b, sides = a + 1.35 * self.em * outward, b + 1.35 * self.em * outward, abs(sides)
            self.canvas.line(a, b, self.style.mark_ink, thin=True)
            for end in (a, b):
                self.canvas.line(
                    end - 0.2 * self.em * outward, end + 0.2 * self.em * outward, self.style.mark_ink, thin=True
                )
        return a + (b - a) * shares, outward * sides, self.em * (0.5 * abs(shares - 0.5) - 0.02 * sides)

    def _along_arc(self, label: Label) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        circle = next(circle for circle in self.figure.circles if circle.name == label.points[0])
        start, end = (self.figure.points[name] for name in label.points[1:])
        turn, radius = sweep(start, circle.centre, end), circle.radius
        on_it = (at for at in self.figure.points.values() if abs(abs(at - circle.centre) - radius) < 1)
        if any(1e-3 < sweep(start, circle.centre, at) < turn - 1e-3 for at in on_it):
            radius += 1.35 * self.em
            outer = circle.centre + unit(start - circle.centre) * radius
            self.canvas.arc(circle.centre, outer, turn, self.style.mark_ink, thin=True)
        shares = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.25, 0.75])
        directions = unit(start - circle.centre) * np.exp(1j * turn * shares)
        return circle.centre + directions * radius, directions, 0.5 * self.em * abs(shares - 0.5)
