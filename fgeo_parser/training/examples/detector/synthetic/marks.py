"""Marks, leaders and dimension lines on a synthetic picture."""

from cmath import phase, rect
from math import pi
from typing import Any

import numpy as np

from fgeo_parser.figure.drawing.styles import Colour
from fgeo_parser.figure.plane import TURN, unit
from fgeo_parser.training.examples.detector.synthetic.sheet import Sheet
from fgeo_parser.training.examples.detector.synthetic.style import WHITE, colour, fill_colour, mixed, tint
from fgeo_parser.training.examples.detector.synthetic.texts import random_length
from fgeo_parser.training.examples.detector.targets import arc_path
from fgeo_parser.vision.detections import Keypoint


class Marks:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.style, self.rng, self.em = sheet, sheet.style, sheet.rng, sheet.em
        rng, plain = self.rng, self.style.tagged or self.em < 14
        self._paleness = rng.choice([0, rng.uniform(0, 0.5)]) if self.style.mark_width == 1 else 0
        self._filled = rng.random() < (0.07 if plain else 0.3)
        self._size = 1 if plain or rng.random() < 0.6 else rng.uniform(1.1, 2)
        self._dimension = rng.choices(["arrows", "bars", "brace", "bow"], [12, 3, 3, 1])[0]

    def right_angle(self, vertex: complex, first: complex, second: complex, room: float) -> float:
        """`room` is the length of the shorter arm. Returns how far the mark reaches."""
        side = min(self.em * self.rng.uniform(0.4, 1.2) * self._size, max(0.33 * room, 0.4 * self.em))
        corners = [vertex + side * first, vertex + side * (first + second), vertex + side * second]
        self._note("right", (vertex + corners[1]) / 2, (vertex - corners[1]) / 2)
        if self.rng.random() < 0.04:  # as in central Europe
            self._stroke(arc_path(vertex, 1.4 * side, phase(first), pi / 2))
            self.sheet.disc((vertex + corners[1]) / 2, max(0.08 * self.em, 1), self.style.mark_ink)
        elif not self._filled or self._fill([vertex, *corners]):
            self._stroke(corners)
        return 1.4 * side

    def angle_arcs(self, vertex: complex, first: complex, turn: float, count: int, room: float) -> float:
        """Returns the outer radius."""
        rng, start = self.rng, phase(first)
        radius = self.em * rng.uniform(0.55, 1.5) * (1 + 0.2 / turn) * self._size
        radius = min(radius, max(0.45 * room, 0.6 * self.em))
        step = max(self.em * rng.uniform(0.17, 0.3), self.style.mark_width + 1.5)
        rings = 1 if count > 1 and rng.random() < 0.12 else count  # else ticks across one arc give the count
        outlined = not self._filled or self._fill([vertex, *arc_path(vertex, radius, start, turn)])
        for ring in range(rings if outlined or count > 1 else 0):
            self._stroke(path := arc_path(vertex, radius + ring * step, start, turn))
        outward = first * rect(radius + step * (rings - 1) / 2, turn / 2)
        if rings < count:
            self._ticks(vertex + outward, 1j * unit(outward), count, 0.22 * self.em)
        elif count == 1 and outlined and turn * radius > 1.3 * self.em and rng.random() < 0.12:
            for tip, before in rng.choice([[(0, 1)], [(-1, -2)], [(0, 1), (-1, -2)]]):
                self.sheet.arrowhead(path[tip], path[tip] - path[before], 0.45 * self.em, self.style.mark_ink)
        self._note(f"arcs{count}", vertex + outward, -outward, turn)
        return radius + step * (rings - 1)

    def ticks(self, middle: complex, along: complex, count: int) -> None:
        self._ticks(middle, along, count, self.em * self.rng.uniform(0.25, 0.55) + self.style.width / 4)
        self._note(f"ticks{count}", middle)

    def arrows(self, middle: complex, along: complex, count: int) -> None:
        width = self.rng.choice([0, self.style.mark_width] + ([0, 0] if self.style.tagged else []))
        length = self.em * (self.rng.uniform(0.35, 0.7) if width else self.rng.uniform(0.6, 1.15))
        for place in middle + along * length * self.rng.uniform(0.7, 1.1) * (np.arange(count) - (count - 1) / 2):
            self.sheet.arrowhead(place + along * length / 2, along, length, self.style.mark_ink, width)
        self._note(f"arrows{count}", middle)

    def led_label(self, tip: complex, text: str) -> None:
        """A label some way off, with an arrow from it to `tip`."""
        rng, ink = self.rng, self.style.value_ink
        way, length = rect(1, rng.uniform(0, TURN)), self.em * rng.uniform(1.2, 3.6)
        tail = tip + way * length
        if self.sheet.value(text, [(tail + way * 0.2 * self.em, way)]):
            t = np.linspace(0, 1, 8)
            path = tail + (tip - tail) * (t + rng.choice([0, 1]) * rng.uniform(-1.4, 1.4) * 1j * t * (1 - t))
            self.sheet.stroke(path, self._thin(ink))
            self.sheet.arrowhead(tip, tip - path[-2], self.em * rng.uniform(0.35, 0.6), ink)
            self.sheet.targets.paths.append(("leader", path))

    def dimension(self, a: complex, b: complex, out: complex) -> None:
        """A measure of the distance from a to b, which stands off in the direction `out`."""
        rng, ink = self.rng, self.rng.choice([self.style.value_ink, self.style.mark_ink])
        if self._dimension in ("brace", "bow"):
            self._brace(a, b, out, ink)
            return
        along, width, distance = unit(b - a), self.style.mark_width, self.em * rng.uniform(0.5, 2.2)
        a, b, inline = a + out * distance, b + out * distance, rng.random() < 0.5 and distance > 0.8 * self.em
        middle = (a + b) / 2
        place = (middle, 0j) if inline else (middle + out * self.em * rng.uniform(0.2, 0.5), out)
        box = self.sheet.value(random_length(rng), [place], along)
        gap = abs(along.real * box[1].real) + abs(along.imag * box[1].imag) + 0.3 * self.em if box and inline else 0
        heads = self._dimension == "arrows"
        back = rng.choice([0.35 * self.em, 0.85 * distance, distance] + ([0, 0] if heads else []))
        head, head_width = self.em * rng.uniform(0.4, 0.85) + width, rng.choice([0, 0, width])
        dashes = (0.3 * self.em, 0.2 * self.em + width) if rng.random() < 0.12 else None
        for end in (a, b):
            if gap < abs(end - middle):
                shaft = [end, middle + unit(end - middle) * gap]
                self.sheet.stroke(shaft, self._thin(ink), width, dashes if not back else None)
            if back:
                extension = [end + out * 0.35 * self.em, end - out * back]
                self.sheet.stroke(extension, self._thin(ink), width, dashes if back > self.em else None)
            if heads:
                self.sheet.arrowhead(end, end - middle, head * (0.7 if head_width else 1), ink, head_width)
        self._note_dimension(a, b, np.array([a, b]))

    def _brace(self, a: complex, b: complex, out: complex, ink: Colour) -> None:
        rng, length = self.rng, abs(b - a)
        t = (1 - np.cos(np.linspace(0, pi, 21))) / 4
        t = np.concatenate([t, 0.5 + t[1:]])  # close together at the ends and in the middle, where it curls
        depth, dashes = self.em * rng.uniform(0.5, 1.1), None
        if self._dimension == "brace":
            curl = min(depth * rng.uniform(0.5, 1) / length, 0.2)
            ends, beak = (np.clip(1 - z / curl, 0, 1) for z in (0.5 - abs(t - 0.5), abs(t - 0.5)))
            rise = (np.sqrt(1 - ends**2) + 1 - np.sqrt(1 - beak**2)) / 2
            a, b = a + out * (off := self.em * rng.uniform(0.15, 0.8)), b + out * off
        else:
            rise, dashes = 4 * t * (1 - t), (0.25 * self.em, 0.15 * self.em + self.style.mark_width)
        path = a + (b - a) * t + out * depth * rise
        self.sheet.stroke(path, ink, self.style.mark_width, dashes)
        self.sheet.value(random_length(rng), [((a + b) / 2 + out * (depth + 0.25 * self.em), out)], b - a)
        self._note_dimension(a, b, path)

    def _note_dimension(self, a: complex, b: complex, path: np.ndarray) -> None:
        self.sheet.targets.paths.append(("dimension", path))
        for end, other in ((a, b), (b, a)):
            self._note("bound", end, unit(other - end) * min(abs(other - end) / 2, 2 * self.em))

    def _ticks(self, middle: complex, along: complex, count: int, half: float) -> None:
        across = along * rect(half, pi / 2 + self.rng.choice([0, 0, 0, 0.3, -0.3]))
        step = along * max(self.em * self.rng.uniform(0.17, 0.35), self.style.mark_width + 1.5)
        for place in middle + step * (np.arange(count) - (count - 1) / 2):
            self._stroke([place - across, place + across])

    def _fill(self, outline: list[complex]) -> bool:
        """Returns whether it is to have a stroke round it."""
        outlined = self.rng.random() < 0.75
        self.sheet.fill([outline], self.rng.choice([tint, fill_colour])(self.rng) if outlined else colour(self.rng))
        return outlined

    def _stroke(self, path: Any) -> None:
        self.sheet.stroke(path, self._thin(self.style.mark_ink), self.style.mark_width)

    def _thin(self, ink: Colour) -> Colour:
        """A stroke that is thinner than a pixel is a paler one."""
        return mixed(ink, WHITE, self._paleness)

    def _note(self, name: str, at: complex, reach: complex = 0j, size: float = 0.0) -> None:
        self.sheet.note(Keypoint("mark", complex(at), name, complex(reach), size))
