"""One practice picture: a window on a generated figure."""

import random
from cmath import phase, rect
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import pi
from string import ascii_uppercase

import cv2
import numpy as np

from fgeo_parser.datasets.generator import generate
from fgeo_parser.figure import Figure, Segment
from fgeo_parser.figure.curves import find_lines
from fgeo_parser.figure.plane import TURN, sweep, unit
from fgeo_parser.training.examples.detector.synthetic.lettering import Hand, random_name, random_value
from fgeo_parser.training.examples.detector.synthetic.look import Look, random_look, tint, worn
from fgeo_parser.training.examples.detector.synthetic.marks import Marks
from fgeo_parser.training.examples.detector.synthetic.sheet import Sheet
from fgeo_parser.training.examples.detector.targets import Truth, arc_path
from fgeo_parser.vision.detections import LETTER_HEIGHT, Spot

_FIGURES = 1500  # each is turned, stretched and added to, so few are enough


def practice_picture(side: int, rng: random.Random) -> tuple[np.ndarray, Truth]:
    """A (side, side, 3) picture at about the scale that the detector is given, with what it shows."""
    look = random_look(rng)
    wanted = LETTER_HEIGHT * 2 ** rng.triangular(-0.45, 0.4, 0)
    sheet = Sheet(round(side * look.hand.height / wanted), look.paper, look.smooth, rng)
    _Painter(sheet, look, rng).paint()
    method = cv2.INTER_AREA if sheet.side > side else cv2.INTER_CUBIC
    pixels = cv2.resize(worn(sheet.pixels, rng), (side, side), interpolation=method)
    return pixels, sheet.truth.moved(side / sheet.side, 0j)


@lru_cache(maxsize=_FIGURES)
def _figure(number: int) -> Figure:
    figure = generate(f"practice {number}")[0]
    segments = [Segment(segment.ends) for segment in figure.segments]
    return replace(figure, segments=segments, labels=[], marks=[]).transformed(1 / figure.size)


class _Painter:
    def __init__(self, sheet: Sheet, look: Look, rng: random.Random) -> None:
        self.sheet, self.look, self.rng, self.em = sheet, look, rng, look.hand.height
        self.marks = Marks(sheet, look, rng)
        self.figure = self._placed(_figure(rng.randrange(_FIGURES)))
        at = self.figure.points
        self.runs = [[at[name] for name in line.ordered(at)] for line in find_lines(self.figure, 0.5)]
        self.points = list(at.values())

    def paint(self) -> None:
        rng = self.rng
        self._backdrop()
        angles = self._angles()
        radii = [self._mark_angle(*angle) for angle in angles]
        self._circles()
        self._lines()
        pieces = [piece for run in self.runs for piece in pairwise(run) if abs(piece[1] - piece[0]) > 2.5 * self.em]
        for a, b in pieces:
            self._mark_piece(a, b)
        lettered = rng.choice([1, 1, 1, 0.7, 0.3 if self.look.tagged else 0.9])
        for point in self.points:
            self._point(point, rng.random() < lettered)
        for angle, radius in zip(angles, radii, strict=True):
            self._label_angle(*angle, radius)
        for a, b in pieces:
            self._label_piece(a, b)
        for _ in range(rng.choice([0, 1, 2, 4])):  # blank paper teaches little
            text = rng.choice([random_name(rng), random_value(rng, True), random_value(rng, False)])
            self._write(text, [(self._anywhere(), 0j) for _ in range(3)])
        if rng.random() < 0.08:
            self.marks.chinese(self._anywhere())
        if self.look.tagged:
            self._tags()

    def _placed(self, figure: Figure) -> Figure:
        rng = self.rng
        turn = rng.choice([0, 0, pi, rng.gauss(0, 0.03), rng.uniform(0, TURN)])
        size = self.em * rng.choice([rng.uniform(7, 13), rng.uniform(7, 13), rng.uniform(10, 26)])
        figure = figure.transformed(rect(size, turn), mirror=rng.random() < 0.5)
        if not figure.circles and rng.random() < 0.25:
            flat = rng.uniform(0.5, 1)
            figure = replace(figure, points={name: complex(p.real, p.imag * flat) for name, p in figure.points.items()})
        extra = [Segment("".join(rng.sample(sorted(figure.points), 2))) for _ in range(rng.choice([0, 0, 0, 1, 1, 2]))]
        for circle in figure.circles[:1]:  # short chords are the hardest to tell from their arcs
            ring = [n for n, at in figure.points.items() if abs(abs(at - circle.centre) - circle.radius) < 0.5]
            ring.sort(key=lambda name: phase(figure.points[name] - circle.centre))
            extra += [Segment(a + b) for a, b in pairwise(ring) if rng.random() < 0.25]
        points = list(figure.points.values())
        focus = (sum(points) / len(points) + rng.choice(points)) / 2 if size < 13 * self.em else rng.choice(points)
        middle = self.sheet.side * complex(rng.uniform(0.35, 0.65), rng.uniform(0.35, 0.65))
        return replace(figure, segments=figure.segments + extra).transformed(1, middle - focus)

    def _anywhere(self) -> complex:
        return self.sheet.side * complex(self.rng.random(), self.rng.random())

    def _dashes(self, chance: float) -> tuple[float, float] | None:
        if self.rng.random() > chance:
            return None
        dash = self.em * self.rng.choice([0.08, 0.2, 0.3, 0.45, 0.7])
        return dash, max(dash * self.rng.uniform(0.4, 1), 0.12 * self.em + 1.3 * self.look.width)

    def _backdrop(self) -> None:
        rng = self.rng
        if rng.random() < 0.05:
            step, colour = self.em * rng.uniform(0.8, 3), (rng.randint(205, 240),) * 3
            for z in np.arange(rng.random() * step, self.sheet.side, step):
                cv2.line(self.sheet.pixels, (int(z), 0), (int(z), self.sheet.side), colour)
                cv2.line(self.sheet.pixels, (0, int(z)), (self.sheet.side, int(z)), colour)
        if rng.random() < 0.14:
            hull = cv2.convexHull(np.array([(p.real, p.imag) for p in self.points], np.float32))[:, 0] @ [1, 1j]
            self.sheet.fill(hull if rng.random() < 0.6 else rng.sample(self.points, 3), tint(rng))
        if rng.random() < 0.03:
            self.marks.hatching(rng.sample(self.points, 3))
        if rng.random() < 0.1:
            self.marks.doodle(self._anywhere())

    def _circles(self) -> None:
        at = self.figure.points
        for circle in self.figure.circles:
            centre, radius = circle.centre, circle.radius
            ends = [(at[a], at[b]) for a, b in map(tuple, circle.arcs)]
            on_it = [p for p in self.points if abs(abs(p - centre) - radius) < 0.5]
            if not ends and len(on_it) > 1 and self.rng.random() < 0.15:
                first, second = self.rng.sample(on_it, 2)
                ends = [(first, second)]
            for start, turn in [(phase(a - centre), sweep(a, centre, b)) for a, b in ends] or [(0, TURN)]:
                dashes = self._dashes(0.05)
                self.sheet.stroke(arc_path(centre, radius, start, turn), self.look.ink, self.look.width, dashes)
                self.sheet.truth.arcs.append((centre, radius, start, turn, bool(dashes)))
            for _ in range(2):
                if self.rng.random() < 0.4 * self.look.busy:
                    way = rect(1, self.rng.uniform(0, TURN))
                    self._write(random_value(self.rng, True), [(centre + way * (radius + 0.3 * self.em), way)])

    def _lines(self) -> None:
        rng, look, ends = self.rng, self.look, []
        jutting, heads = rng.choice([0, 0, 0.1, 0.5]), rng.random() < (0.8 if look.tagged else 0.3)
        for run in self.runs:
            a, b = run[0], run[-1]
            tips = [
                p + unit(p - q) * self.em * rng.uniform(0.8, 4) * (rng.random() < jutting) for p, q in ((a, b), (b, a))
            ]
            dashes = self._dashes(0.09)
            ink = look.mark_ink if rng.random() < (0.5 if dashes else 0.04) else look.ink
            self.sheet.stroke(tips, ink, look.width, dashes)
            self.sheet.truth.lines.append((tips[0], tips[1], bool(dashes)))
            for tip, end in zip(tips, (a, b), strict=True):
                if tip != end and heads:
                    self.sheet.arrowhead(tip, tip - end, self.em * 0.8, ink)
                if tip != end and rng.random() < 0.4:
                    self.points.append(tip)
            ends += tips
        for end in dict.fromkeys(ends):
            self.sheet.note(Spot("end", end))

    def _angles(self) -> list[tuple[complex, complex, float]]:
        """The vertex, first arm and turn of each angle between neighbouring rays."""
        arms: dict[complex, list[complex]] = {}
        for a, b in (piece for run in self.runs for piece in pairwise(run)):
            arms.setdefault(a, []).append(unit(b - a))
            arms.setdefault(b, []).append(unit(a - b))
        fans = {vertex: sorted(rays, key=phase) for vertex, rays in arms.items() if self.sheet.shows(vertex, self.em)}
        angles = [(v, fan[i - 1], sweep(fan[i - 1], 0j, fan[i])) for v, fan in fans.items() for i in range(len(fan))]
        return [angle for angle in angles if 0.25 < angle[2] < 2.9]

    def _mark_angle(self, vertex: complex, arm: complex, turn: float) -> float:
        """Returns how far from the vertex the mark reaches."""
        chance = self.rng.random()
        if abs(turn - pi / 2) < 0.06 and chance < 0.25 + 0.45 * self.look.busy:
            self.marks.right_angle(vertex, arm, arm * rect(1, turn))
            return 1.3 * self.em
        if chance > 1 - 0.16 * self.look.busy:
            return self.marks.angle_arcs(vertex, arm, turn, self.rng.choice([1, 1, 1, 1, 2, 2, 3]))
        return 0.0

    def _mark_piece(self, a: complex, b: complex) -> None:
        chance, count = self.rng.random() / max(self.look.busy, 0.01), self.rng.choice([1, 1, 1, 2, 2, 3])
        if chance < 0.16:
            self.marks.ticks((a + b) / 2, unit(b - a), count)
        elif chance < 0.27 and abs(b - a) > (2 + count) * self.em:
            self.marks.arrows(a + (b - a) * self.rng.uniform(0.35, 0.65), unit(b - a), count)

    def _point(self, point: complex, lettered: bool) -> None:
        rng = self.rng
        bare = not any(point in run for run in self.runs)
        if rng.random() < (0.9 if bare else self.look.dots):
            radius = max(self.em * rng.uniform(0.13, 0.27), 0.5 * self.look.width + 0.9)
            self.sheet.disc(point, radius, rng.choice([self.look.ink, self.look.letter_ink]))
            self.sheet.note(Spot("dot", point))
        if lettered:
            ways = [rect(1, rng.uniform(0, TURN)) for _ in range(rng.choice([2, 6, 6]))]
            places = [(point + way * self.em * rng.uniform(0.1, 0.5), way) for way in ways]
            self.sheet.write(random_name(rng), self.look.hand, self.look.letter_ink, places)

    def _label_angle(self, vertex: complex, arm: complex, turn: float, radius: float) -> None:
        way, chance = arm * rect(1, turn / 2), self.rng.random()
        if chance < (0.6 if radius else 0.2 * self.look.busy):
            places = [(vertex + way * (radius + self.em * step), way) for step in (0.2, 0.6, 1.1, 1.8)]
            self._write(random_value(self.rng, True), places)
        elif chance > 1 - 0.09 * self.look.busy:
            self.marks.led_label(vertex + way * self.em * self.rng.uniform(0.5, 1.3), True)

    def _label_piece(self, a: complex, b: complex) -> None:
        chance, out = self.rng.random() / max(self.look.busy, 0.01), unit(b - a) * self.rng.choice([1j, -1j])
        middle = a + (b - a) * self.rng.uniform(0.4, 0.6)
        if chance < 0.35:
            gap = self.em * self.rng.uniform(0.15, 0.5)
            self._write(random_value(self.rng, False), [(middle + way * gap, way) for way in (out, -out)])
        elif chance < 0.4:
            self.marks.led_label(middle + out * 0.1 * self.em, False)
        elif chance < 0.49 and abs(b - a) > 4 * self.em:
            self.marks.measuring_line(a, b)

    def _write(self, text: str, places: list[tuple[complex, complex]]) -> None:
        hand = replace(self.look.hand, height=max(self.em * self.rng.choice([1, 1, 0.9, 0.8]), 7.5))
        self.sheet.write(text, hand, self.look.value_ink, places)

    def _tags(self) -> None:
        hand = Hand(("STIXGeneral",) * 2, self.em * self.rng.uniform(0.6, 1.4), smooth=False)
        for point in self.points + [self._anywhere()] * (self.rng.random() < 0.1):
            at, letter = (
                point + self.em * 0.06 * complex(self.rng.gauss(0, 1), self.rng.gauss(0, 1)),
                self.rng.choice(ascii_uppercase),
            )
            corner = at + complex(0.1, -0.47) * hand.height
            self.sheet.write(letter, hand, (0, 0, 255), [(corner, 1 + 0j)], on_top=True)
            self.sheet.fill(at + 0.19 * hand.height * np.array([1, 1j, -1, -1j]), (255, 0, 0))
            self.sheet.note(Spot("tag", at, letter, size=hand.height))
