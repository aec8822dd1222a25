"""One synthetic picture: a window on a figure."""

import random
from cmath import phase, rect
from dataclasses import replace
from itertools import pairwise
from math import pi
from string import ascii_uppercase

import cv2
import numpy as np

from fgeo_parser.figure.drawing.styles import Colour
from fgeo_parser.figure.plane import TURN, dot, unit
from fgeo_parser.training.examples.detector.synthetic import backdrop
from fgeo_parser.training.examples.detector.synthetic.lettering import Type, random_type, typeset
from fgeo_parser.training.examples.detector.synthetic.marks import Marks
from fgeo_parser.training.examples.detector.synthetic.scene import Scene, exam_scene
from fgeo_parser.training.examples.detector.synthetic.shapes import school_scene
from fgeo_parser.training.examples.detector.synthetic.sheet import Dashes, Sheet, brightness
from fgeo_parser.training.examples.detector.synthetic.style import Style, fill_colour, random_style, worn
from fgeo_parser.training.examples.detector.synthetic.texts import (
    random_angle,
    random_caption,
    random_length,
    random_name,
)
from fgeo_parser.training.examples.detector.synthetic.typefaces import PRINTED
from fgeo_parser.training.examples.detector.targets import DetectorTargets, arc_path
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.stamps import DOT_INK, LETTER_INK

Angle = tuple[complex, complex, float, float]  # vertex, first arm's direction, turn, and the shorter arm's length


def synthetic_picture(side: int, rng: random.Random, style: Style | None = None) -> tuple[np.ndarray, DetectorTargets]:
    """A (side, side, 3) picture at about the scale that the detector is given, with what it shows."""
    style = style or random_style(rng)
    # The first look at a picture is at a guessed scale, which may be far out.
    octaves = rng.uniform(-0.75, 1) if rng.random() < 0.1 else rng.triangular(-0.45, 0.4, 0)
    sheet = Sheet(round(side * style.type.height / (LETTER_HEIGHT * 2**octaves)), style, rng)
    _Painter(sheet).paint()
    if sheet.side > 1.5 * side:
        pixels = worn(cv2.resize(sheet.pixels, (side, side), interpolation=cv2.INTER_AREA), rng)
    else:
        method = cv2.INTER_AREA if sheet.side > side else cv2.INTER_CUBIC
        pixels = cv2.resize(worn(sheet.pixels, rng), (side, side), interpolation=method)
    return pixels, sheet.targets.moved(side / sheet.side, 0j)


def watermarked(pixels: np.ndarray, rng: random.Random) -> np.ndarray:
    """A copy of a square picture at the detector's scale, with pale writing across it."""
    style = random_style(rng)
    sheet = Sheet(len(pixels), replace(style, type=replace(style.type, height=LETTER_HEIGHT)), rng)
    sheet.pixels = pixels.copy()
    backdrop.watermark(sheet)
    return sheet.pixels


class _Painter:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.style, self.rng, self.em = sheet, sheet.style, sheet.rng, sheet.em
        self.marks = Marks(sheet)
        self.school = self.rng.random() < self.style.school
        self.scene = self._placed(school_scene(self.rng) if self.school else exam_scene(self.rng))
        self.runs, self.points = self.scene.runs(), self.scene.points
        self.middle = sum(self.scene.box()) / 2
        self.ink, self.outlined = self.style.ink, True

    def paint(self) -> None:
        rng, sheet = self.rng, self.sheet
        if rng.random() < (0.5 if self.style.wobble else 0.06):
            backdrop.rule_paper(sheet)
        if rng.random() < self.style.shaded:
            self._shade()
        if rng.random() < 0.07:
            backdrop.clip_art(sheet, self._beside(rng.choice(self.points)))
        angles = self._angles()
        radii = [self._mark_angle(*angle) for angle in angles]
        self._arcs()
        self._lines()
        pieces = [piece for run, _ in self.runs for piece in pairwise(run) if abs(piece[1] - piece[0]) > 2.2 * self.em]
        for a, b in pieces:
            self._mark_piece(a, b)
        lettered = rng.choice([0, 0, 1, 0.4] if self.school else [1, 1, 1, 0.7, 0.3 if self.style.tagged else 0.9])
        for point in self.points:
            self._point(point, rng.random() < lettered)
        for angle, radius in zip(angles, radii, strict=True):
            self._label_angle(*angle[:3], radius)
        measured = rng.choice([0, 0, 0.5] if self.school else [0, 0, 0, 0.2])
        for run, _ in self.runs:
            if abs(run[-1] - run[0]) > 2.5 * self.em and rng.random() < measured:
                self._measure(*rng.choice([(run[0], run[-1]), *pairwise(run)]))
        for a, b in pieces:
            self._label_piece(a, b)
        for _ in range(rng.choice([0, 1, 2, 4])):  # blank paper teaches little
            text = rng.choices([random_name, random_angle, random_length, random_caption], [2, 2, 4, 1.5])[0](rng)
            sheet.value(text, [(sheet.anywhere(), 0j) for _ in range(3)])
        if self.style.tagged:
            self._tags()
        if rng.random() < 0.12:
            backdrop.watermark(sheet)

    def _placed(self, scene: Scene) -> Scene:
        rng = self.rng
        upright = [0, 0, 0, 0, pi / 2, pi] if self.school else [0, 0, pi]
        turn = rng.choice([*upright, rng.gauss(0, 0.03), rng.uniform(0, TURN)])
        size = self.em * rng.choice(
            [rng.uniform(6.5, 13), rng.uniform(8, 15), rng.uniform(10, 20), rng.uniform(12, 32)]
        )
        flat = rng.uniform(0.5, 1) if not scene.arcs and not self.school and rng.random() < 0.25 else 1
        low, high = scene.box()
        factor = rect(size / max((high - low).real, (high - low).imag), turn)
        scene = scene.moved(factor, mirror=self.school == (rng.random() < 0.15), flat=flat)
        middle = sum(scene.box()) / 2
        focus = middle + (rng.choice(scene.points) - middle) * min(size / self.sheet.side, 1.3) ** 2 / 2
        return scene.moved(1, self.sheet.side * complex(rng.uniform(0.38, 0.62), rng.uniform(0.38, 0.62)) - focus)

    def _beside(self, point: complex) -> complex:
        return point + unit(point - self.middle + 0.01) * self.em * self.rng.uniform(1, 5)

    def _shade(self) -> None:
        rng, faces = self.rng, self.scene.faces()
        if not faces:
            return
        some = rng.sample(faces, rng.randint(1, max(1, len(faces) * 2 // 3)))
        fill, kind = self._fill(), rng.choices(["some", "hatched", "all", "each"], [8, 4, 5, 1.5])[0]
        if kind == "hatched":
            backdrop.hatch(self.sheet, some)
            return
        if kind == "some" and len(some) == 1:  # its edges show against the paper, however dark it is
            fill = fill_colour(rng)
        for face in some if kind == "some" else faces:
            backdrop.shade(self.sheet, face, self._fill() if kind == "each" else fill)
        is_whole = kind == "all" and self.scene.closed
        if is_whole and len(faces) == 1 and min(fill) < 225 and rng.random() < 0.45:
            self.outlined = False
        elif is_whole and brightness(fill) > 150 and rng.random() < 0.45:  # an outline of the fill's own hue
            red, green, blue = (max(255 - round((255 - level) * rng.uniform(1.8, 2.2)) - 25, 0) for level in fill)
            self.ink = red, green, blue

    def _fill(self) -> Colour:
        """One that the figure's lines show on."""
        fills = (fill_colour(self.rng) for _ in range(20))
        return next((fill for fill in fills if abs(brightness(fill) - brightness(self.ink)) > 45), (245, 245, 245))

    def _dashes(self, chance: float) -> Dashes | None:
        if self.rng.random() > chance:
            return None
        dash = self.em * self.rng.choice([0.05, 0.2, 0.3, 0.45, 0.7])
        return dash, max(
            dash * self.rng.uniform(0.4, 1.1), self.em * self.rng.uniform(0.1, 0.25) + 1.3 * self.style.width
        )

    def _arcs(self) -> None:
        for centre, radius, start, turn in self.scene.arcs:
            dashes = self._dashes(0.05 if self.outlined else 0)
            if self.outlined:
                self.sheet.stroke(arc_path(centre, radius, start, turn), self.ink, self.style.width, dashes)
            self.sheet.targets.arcs.append((centre, radius, start, turn, bool(dashes)))
            for _ in range(2):
                if self.rng.random() < 0.25 * self.style.busy:
                    way, text = (
                        rect(1, start + turn * self.rng.random()),
                        self.rng.choice([random_angle, random_length]),
                    )
                    self.sheet.value(text(self.rng), [(centre + way * (radius + 0.3 * self.em), way)])

    def _lines(self) -> None:
        rng, style, ends = self.rng, self.style, []
        jutting = rng.choice([0, 0, 0.1, 0.5]) if self.outlined and not (self.school and self.scene.closed) else 0
        heads, head = rng.random() < (0.8 if style.tagged else 0.3), self.em * rng.uniform(0.5, 1) + 1.5 * style.width
        for run, helper in self.runs:
            a, b = run[0], run[-1]
            tips = [
                p + unit(p - q) * self.em * rng.uniform(0.6, 4) * (rng.random() < jutting) for p, q in ((a, b), (b, a))
            ]
            dashes = self._dashes(0.6 if helper else 0.07 if self.outlined else 0)
            ink = style.mark_ink if rng.random() < (0.4 if dashes else 0.04) else self.ink
            width = style.mark_width if helper or rng.random() < 0.06 else style.width
            if not dashes and self.outlined and rng.random() < 0.03:  # stressed, or added by a later hand
                width += round(self.em * rng.uniform(0.08, 0.25))
            if self.outlined or helper:
                self.sheet.stroke(tips, ink, width, dashes)
            self.sheet.targets.lines.append((tips[0], tips[1], bool(dashes)))
            for tip, end, other in zip(tips, (a, b), (b, a), strict=True):
                is_free = tip != end or (self.school and not self.scene.closed)
                is_radius = helper and any(abs(abs(tip - arc[0]) - arc[1]) < 1 for arc in self.scene.arcs)
                if heads and (is_free or is_radius):
                    self.sheet.arrowhead(tip, tip - other, head, ink)
                if tip != end and rng.random() < 0.4:
                    self.points.append(tip)
            ends += tips
        for end in ends:
            self.sheet.note(Keypoint("end", end))

    def _angles(self) -> list[Angle]:
        """Those between neighbouring rays, and now and then one that spans a ray."""
        fans: dict[tuple[int, int], tuple[complex, list[complex]]] = {}
        for run, _ in self.runs:
            for a, b in pairwise(run):
                for vertex, arm in ((a, b - a), (b, a - b)):
                    if self.sheet.shows(vertex, self.em):
                        fans.setdefault((round(vertex.real), round(vertex.imag)), (vertex, []))[1].append(arm)
        angles = []
        for vertex, arms in fans.values():
            arms.sort(key=phase)
            for n, second in enumerate(arms):
                first = arms[n - (2 if len(arms) > 2 and self.rng.random() < 0.1 else 1)]
                turn = phase(second / first) % TURN
                if 0.2 < turn < 2.9 or (3.4 < turn < 5.9 and self.rng.random() < 0.05):
                    angles.append((vertex, first / abs(first), turn, min(abs(first), abs(second))))
        return angles

    def _mark_angle(self, vertex: complex, arm: complex, turn: float, room: float) -> float:
        """Returns how far from the vertex the mark reaches."""
        chance = self.rng.random()
        if abs(turn - pi / 2) < 0.06 and chance < (0.1 if self.school else 0.25) + 0.4 * self.style.busy:
            return self.marks.right_angle(vertex, arm, arm * rect(1, turn), room)
        if chance > 1 - (0.5 if turn > pi else 0.2) * self.style.busy:
            return self.marks.angle_arcs(vertex, arm, turn, self.rng.choice([1, 1, 1, 1, 1, 2, 2, 3]), room)
        return 0.0

    def _mark_piece(self, a: complex, b: complex) -> None:
        chance, count = self.rng.random() / max(self.style.busy, 0.01), self.rng.choice([1, 1, 1, 2, 2, 3])
        if chance < 0.14:
            self.marks.ticks((a + b) / 2, unit(b - a), count)
        elif chance < 0.22 and abs(b - a) > (2 + count) * self.em:
            self.marks.arrows(a + (b - a) * self.rng.uniform(0.35, 0.65), unit(b - a), count)

    def _point(self, point: complex, lettered: bool) -> None:
        rng, style = self.rng, self.style
        runs = [run for run, _ in self.runs if any(abs(point - at) < 1 for at in run)]
        is_centre = any(abs(point - arc[0]) < 1 for arc in self.scene.arcs) and len(runs) < 2
        if len(self.runs) == 1 and runs and lettered and self.style.dots < 1:  # ticks stand for the dots of a lone line
            self.sheet.stroke([point, point - 0.35j * self.em * unit(runs[0][-1] - runs[0][0])], self.ink, style.width)
            self.sheet.note(Keypoint("dot", point))
        elif rng.random() < (0.7 if is_centre else 0.8 if not runs and not self.school else style.dots):
            radius = max(self.em * rng.uniform(0.11, 0.33), 0.6 * style.width + 1)
            self.sheet.disc(point, radius, rng.choice([self.ink, style.letter_ink, style.mark_ink]))
            if radius > 3.5 and rng.random() < 0.1:
                self.sheet.disc(point, radius - 1.7, fill_colour(rng))
            self.sheet.note(Keypoint("dot", point))
        if lettered:
            ways = [rect(1, rng.uniform(0, TURN)) for _ in range(rng.choice([2, 6, 6]))]
            places = [(point + way * self.em * rng.uniform(0.1, 0.6), way) for way in ways]
            later = rng.random() < 0.04  # added by a later hand
            letters = random_type(rng, max(self.em * rng.uniform(0.7, 1.6), 7.5), PRINTED) if later else style.type
            self.sheet.write(random_name(rng), letters, style.letter_ink, places)

    def _label_angle(self, vertex: complex, arm: complex, turn: float, radius: float) -> None:
        way, chance = arm * rect(1, turn / 2), self.rng.random()
        if chance < (0.6 if radius else 0.2 * self.style.busy):
            places = [(vertex + way * (radius + self.em * step), way) for step in (0.2, 0.6, 1.1, 1.8)]
            inside = [(vertex + way * 0.62 * radius, 0j)] if radius > 1.7 * self.em else []
            self.sheet.value(random_angle(self.rng), inside + places)
        elif chance > 1 - 0.06 * self.style.busy:
            self.marks.led_label(vertex + way * self.em * self.rng.uniform(0.5, 1.3), random_angle(self.rng))

    def _label_piece(self, a: complex, b: complex) -> None:
        chance, out = self.rng.random() / max(self.style.busy, 0.01), unit(b - a) * self.rng.choice([1j, -1j])
        middle = a + (b - a) * self.rng.uniform(0.4, 0.6)
        if chance < (0.55 if self.school else 0.35):
            gap = self.em * self.rng.uniform(0.1, 0.6)
            self.sheet.value(random_length(self.rng), [(middle + way * gap, way) for way in (out, -out)], b - a)
        elif chance < (0.57 if self.school else 0.39):
            self.marks.led_label(middle + out * 0.1 * self.em, random_length(self.rng))

    def _measure(self, a: complex, b: complex) -> None:
        out = unit(b - a) * 1j
        if abs(b - a) > 2 * self.em:
            self.marks.dimension(a, b, out if dot(out, a - self.middle) > 0 else -out)

    def _tags(self) -> None:
        rng = self.rng
        style = Type(("STIXGeneral",) * 2, self.em * rng.uniform(0.6, 1.4), smooth=False)
        for point in self.points + ([self.sheet.anywhere()] if rng.random() < 0.1 else []):
            at, letter = point + self.em * 0.06 * complex(rng.gauss(0, 1), rng.gauss(0, 1)), rng.choice(ascii_uppercase)
            ink = typeset(letter, style, rng)[0]
            self.sheet.stamp(ink, at + complex(0.1, -0.47) * style.height - 0.5j * len(ink), LETTER_INK)
            self.sheet.fill([at + 0.19 * style.height * np.array([1, 1j, -1, -1j])], DOT_INK)
            self.sheet.note(Keypoint("tag", at, letter, size=style.height))
