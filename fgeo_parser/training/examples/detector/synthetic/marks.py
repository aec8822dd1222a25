"""Marks, arrows and clutter on a practice picture."""

import random
from cmath import phase, rect
from dataclasses import replace
from math import pi

import numpy as np

from fgeo_parser.figure.drawing.styles import Colour
from fgeo_parser.figure.plane import unit
from fgeo_parser.training.examples.detector.synthetic.lettering import CHINESE, has_face, random_value
from fgeo_parser.training.examples.detector.synthetic.look import Look, tint
from fgeo_parser.training.examples.detector.synthetic.sheet import Sheet
from fgeo_parser.training.examples.detector.targets import arc_path
from fgeo_parser.vision.detections import Spot


class Marks:
    def __init__(self, sheet: Sheet, look: Look, rng: random.Random) -> None:
        self.sheet, self.look, self.rng, self.em = sheet, look, rng, look.hand.height
        self._weight = rng.choice([1, rng.uniform(0.5, 1)]) if look.mark_width == 1 else 1
        self._filled = rng.random() < 0.1

    def right_angle(self, vertex: complex, first: complex, second: complex) -> None:
        side = self.em * self.rng.uniform(0.45, 1.25)
        corners = [vertex + side * first, vertex + side * (first + second), vertex + side * second]
        if self._filled:
            self.sheet.fill([vertex, *corners], tint(self.rng))
        self._stroke(corners)
        self._note("right", (vertex + corners[1]) / 2, (vertex - corners[1]) / 2)

    def angle_arcs(self, vertex: complex, first: complex, turn: float, count: int) -> float:
        """Returns the outer radius."""
        radius = self.em * self.rng.uniform(0.6, 1.5) * (1 + 0.2 / turn)
        step = max(self.em * self.rng.uniform(0.17, 0.3), self.look.mark_width + 1.5)
        if self._filled:
            self.sheet.fill([vertex, *arc_path(vertex, radius, phase(first), turn)], tint(self.rng))
        for ring in range(count):
            self._stroke(arc_path(vertex, radius + ring * step, phase(first), turn))
        outward = first * rect(radius + step * (count - 1) / 2, turn / 2)
        self._note(f"arcs{count}", vertex + outward, -outward, turn)
        return radius + step * (count - 1)

    def ticks(self, middle: complex, along: complex, count: int) -> None:
        across = along * rect(self.em * self.rng.uniform(0.25, 0.5), pi / 2 + self.rng.choice([0, 0, 0, 0.3, -0.3]))
        step = along * max(self.em * self.rng.uniform(0.17, 0.33), self.look.mark_width + 1.5)
        for place in middle + step * (np.arange(count) - (count - 1) / 2):
            self._stroke([place - across, place + across])
        self._note(f"ticks{count}", middle)

    def arrows(self, middle: complex, along: complex, count: int) -> None:
        width = self.rng.choice([0, 0, self.look.mark_width])
        length = self.em * (self.rng.uniform(0.35, 0.6) if width else self.rng.uniform(0.6, 1.15))
        for place in middle + along * length * self.rng.uniform(0.75, 1.1) * (np.arange(count) - (count - 1) / 2):
            self.sheet.arrowhead(place + along * length / 2, along, length, self.look.mark_ink, width)
        self._note(f"arrows{count}", middle)

    def led_label(self, tip: complex, degrees: bool) -> None:
        """A label some way off, with an arrow from it to `tip`."""
        rng, ink = self.rng, self.look.value_ink
        way, length = rect(1, rng.uniform(0, 2 * pi)), self.em * rng.uniform(1.2, 3.4)
        tail = tip + way * length
        if self.sheet.write(random_value(rng, degrees), self.look.hand, ink, [(tail + way * 0.2 * self.em, way)]):
            t = np.linspace(0, 1, 8)
            path = tail + (tip - tail) * (t + rng.choice([0, 1, 1]) * rng.uniform(-1.4, 1.4) * 1j * t * (1 - t))
            self.sheet.stroke(path, self._thin(ink))
            self.sheet.arrowhead(tip, tip - path[-2], self.em * rng.uniform(0.35, 0.6), ink)
            self._note("leader", tip, tail - tip)

    def measuring_line(self, a: complex, b: complex) -> None:
        rng, along = self.rng, unit(b - a)
        out, ink = along * rng.choice([1j, -1j]), rng.choice([self.look.value_ink, self.look.mark_ink])
        distance, heads, inline = self.em * rng.uniform(0.8, 1.8), rng.random() < 0.65, rng.random() < 0.65
        a, b = a + out * distance, b + out * distance
        middle = (a + b) / 2
        place = (middle, 0j) if inline else (middle + out * 0.2 * self.em, out)
        box = self.sheet.write(random_value(rng, False), self.look.hand, self.look.value_ink, [place])
        gap = abs(along.real * box[1].real) + abs(along.imag * box[1].imag) + 0.3 * self.em if box and inline else 0
        back = rng.choice([0.3 * self.em, 0.3 * self.em, 0.85 * distance])
        for end in (a, b):
            if gap < abs(end - middle):
                self.sheet.stroke([end, middle + unit(end - middle) * gap], self._thin(ink))
            self.sheet.stroke([end + out * 0.3 * self.em, end - out * back], ink)
            if heads:
                self.sheet.arrowhead(end, end - middle, 0.5 * self.em, ink)
            self._note("bound", end, unit(middle - end) * min(abs(middle - end), 2 * self.em))

    def hatching(self, corners: list[complex]) -> None:
        apex, first, second = corners
        lines = int(abs(first - apex) / (self.em * self.rng.uniform(0.2, 0.45))) + 1
        for share in np.arange(1, lines) / lines:
            self.sheet.stroke([apex + share * (first - apex), apex + share * (second - apex)], self.look.ink)

    def doodle(self, middle: complex) -> None:
        """Stands for an illustration."""
        draws = np.random.default_rng(self.rng.getrandbits(32))
        for _ in range(self.rng.randint(2, 9)):
            steps = np.exp(1j * np.cumsum(draws.normal(0, self.rng.uniform(0.5, 1.6), self.rng.randint(4, 22))))
            path = middle + self.em * (
                complex(*draws.normal(0, 0.9, 2)) + np.cumsum(steps) * self.rng.uniform(0.15, 0.5)
            )
            colour = self.rng.choice([self.look.ink, self.look.value_ink, tuple(draws.integers(0, 220, 3).tolist())])
            (self.sheet.fill if self.rng.random() < 0.4 else self.sheet.stroke)(path, colour)

    def chinese(self, at: complex) -> None:
        if has_face(CHINESE):
            text = "".join(
                self.rng.choices("北东南西图第题米如在中的是点线求已知则为度角形圆地面甲乙", k=self.rng.randint(1, 4))
            )
            hand = replace(self.look.hand, faces=(CHINESE, CHINESE))
            self.sheet.write(text, hand, self.look.value_ink, [(at, 0j)])

    def _stroke(self, path: object) -> None:
        self.sheet.stroke(path, self._thin(self.look.mark_ink), self.look.mark_width)

    def _thin(self, ink: Colour) -> Colour:
        """A stroke that is thinner than a pixel is a paler one."""
        red, green, blue = (round(255 - (255 - level) * self._weight) for level in ink)
        return red, green, blue

    def _note(self, name: str, at: complex, reach: complex = 0j, size: float = 0.0) -> None:
        self.sheet.note(Spot("mark", complex(at), name, complex(reach), size))
