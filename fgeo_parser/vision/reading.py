"""From what the detector saw to a `Figure`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from string import ascii_uppercase

import numpy as np

from fgeo_parser.errors import InputError
from fgeo_parser.figure import Circle, Figure, Label, Mark, Segment
from fgeo_parser.vision.circles import FittedCircle, find_circles
from fgeo_parser.vision.clutter import drop_measuring_lines, drop_strays, is_angle_mark, length, unread_writing
from fgeo_parser.vision.detections import CELL, LETTER_HEIGHT, Detections
from fgeo_parser.vision.labels import Labelling, LabelText
from fgeo_parser.vision.leaders import traced_leaders
from fgeo_parser.vision.lines import find_strokes
from fgeo_parser.vision.linework import NEAR, Linework, Vertex
from fgeo_parser.vision.marks import meaningful, place_marks
from fgeo_parser.vision.naming import name_tags, name_vertices
from fgeo_parser.vision.preprocess import Page, darkness, resized
from fgeo_parser.vision.spelling import capital_odds
from fgeo_parser.vision.targets import Target, find_targets
from fgeo_parser.vision.words import Word, as_variable, find_words, overlooked_bars

MAX_STROKES = 80
_MOST_INK = 0.4  # as a share of the page
NO_FIGURE = "The picture shows no geometric figure: no lines or circles were found that make one."


@dataclass
class Doubt:
    message: str
    corners: tuple[complex, complex] | None = None  # on the page


class Reading:
    """`letters` are the names that the problem's text uses. Raises `InputError` if there is no figure."""

    def __init__(self, page: Page, detections: Detections, letters: set[str]) -> None:
        self.page, self.detections, self.letters = page, detections, letters
        self.ink = resized(darkness(page.pixels), 1 / CELL) / np.float32(255)
        self.linework = self._linework()
        tags = detections.of("tag", 0.4)
        stamps = [tag.at + tag.size * (0.45 - 0.5j) for tag in tags]  # the tags' own letters
        glyphs = [g for g in detections.of("glyph") if g.score > 0.55 or all(abs(g.at - at) > 6 for at in stamps)]
        glyphs += overlooked_bars(glyphs, self.ink * (detections.maps.max(0) < 0.15))
        names, words, self._has_prose = find_words(glyphs, letters)
        # Tags come in sets. A lone one is a dot with something else beside it.
        self.tags = name_tags(self.linework, tags if len(tags) >= max(2, len(names) / 2) else [], names, letters)
        for name in list(names):
            is_far = all(name.gap(vertex.at) > 1.3 * LETTER_HEIGHT for vertex in self.linework.vertices)
            if is_far and (variable := as_variable(name, letters, sure=bool(self.tags))):
                names.remove(name)
                words.append(variable)
        self.names, stray = name_vertices(self.linework, names, letters)
        self._drop_clutter()
        self.renamed = self._spell()
        self.linework.tidy()
        self.targets = find_targets(self.linework)
        marks = place_marks(detections.of("mark"), self.targets)
        led = traced_leaders(page.pixels, detections, self.linework, words)
        self.labelling = Labelling(self.linework, led, detections.of("mark"), marks, letters)
        self.labels = self.labelling.attach(self.targets)
        self.marks = meaningful(marks, {target for _, target in self.labels.values()})
        self.doubts = list(self._doubts(stray))

    def figure(self) -> Figure:
        """In the pixels of the user's picture, with y negated."""
        work = self.linework
        figure = Figure(
            {vertex.name: vertex.at for vertex in work.vertices},
            [Segment(_run(run[0], run[-1]), dashed=s.dashed) for s in work.strokes if len(run := work.along(s)) > 1],
            [self._circle(circle) for circle in work.circles],
            [self._label(label, *use) for label, use in self.labels.items()],
            [
                Mark(s.name.rstrip("123"), _run(*t.vertices), int(s.name[-1]) if s.name != "right" else 1)
                for s, t in self.marks.items()
            ],
            {vertex.name for vertex in work.vertices if not vertex.lettered},
            self.renamed,
        )
        figure.tolerance = min(0.7 * NEAR / figure.size, 0.1)
        return figure.transformed(1 / self.page.scale, self.page.origin.conjugate(), mirror=True)

    def _circle(self, circle: FittedCircle) -> Circle:
        arcs = tuple(_run(a, b) for a, b in self.linework.arc_ends[circle] if a is not b)
        return Circle(self._circle_names[circle], circle.centre, circle.radius, arcs, circle.dashed)

    def _label(self, label: LabelText, kind: str, target: Target) -> Label:
        points = _run(*target.vertices)
        if isinstance(target.curve, FittedCircle):
            points = self._circle_names[target.curve] + points
        is_name = kind == "line" or (kind == "angle" and label.is_number)
        return Label(target.kind, points, label.word.text.lstrip("∠") if is_name else str(label.value), is_name)

    def _linework(self) -> Linework:
        strokes, circles = find_strokes(self.detections), find_circles(self.detections, self.ink)
        circles = [circle for circle in circles if not is_angle_mark(circle, self.detections.of("mark"))]
        # A photograph is dark nearly everywhere, and has edges, but no letters.
        sure = [s for s in self.detections.keypoints if s.name.isupper() and s.score * s.odds[s.name] > 0.6]
        work = Linework(strokes[:MAX_STROKES], circles, [keypoint.at for keypoint in self.detections.of("dot", 0.4)])
        if not work.curves or (len(sure) < 2 and (self.ink > 0.15).mean() > _MOST_INK):
            raise InputError(NO_FIGURE)
        if len(strokes) > MAX_STROKES:
            raise InputError(f"The picture has more than the limit of {MAX_STROKES} lines. Crop it to one figure.")
        return work

    def _drop_clutter(self) -> None:
        work = self.linework
        ends = sum(vertex.kind == "end" for vertex in work.vertices)
        if len(self.tags) > max(2, ends / 2) and all(v.curves or v in work.centres.values() for v in self.tags):
            work.trim_to_letters()  # whoever tagged the picture tagged every point that counts
        drop_measuring_lines(work)
        drop_strays(work)
        if sum(map(length, work.curves)) < 4 * LETTER_HEIGHT:
            raise InputError(NO_FIGURE)

    def _spell(self) -> dict[str, str]:
        """Gives every vertex and circle one letter. Returns the letters that stand for names such as A'."""
        work = self.linework
        free = [letter for letter in ascii_uppercase if letter not in {vertex.name for vertex in work.vertices}]
        free.sort(key=lambda letter: letter in self.letters)
        centres = list(dict.fromkeys(work.centres.values()))
        if centres and not centres[0].name and "O" in free:
            centres[0].name = free.pop(free.index("O"))
        primed = [vertex for vertex in work.vertices if len(vertex.name) > 1]
        # Where letters run short, crossings go without, and `formalise` says so.
        needed = [v for v in work.vertices if not v.name and (v.kind == "end" or v in centres)]
        spare = len(free) - len(primed) - len(needed) - len(work.circles) + len(centres)
        if spare < 0:
            raise InputError(f"The figure has more points than CDL has letters, which is {len(ascii_uppercase)}.")
        optional = [vertex for vertex in work.vertices if not vertex.name and vertex not in needed]
        optional.sort(key=lambda vertex: vertex.kind != "crossing")
        work.vertices = [vertex for vertex in work.vertices if vertex not in optional[spare:]]
        renamed = {}
        unnamed = sorted(optional[:spare] + needed, key=lambda v: (len(v.curves) < 2, round(v.at.real / 8), v.at.imag))
        for vertex in chain(primed, unnamed):
            if vertex.name:
                renamed[vertex.name] = free[0]
            vertex.name = free.pop(0)
        self._circle_names: dict[FittedCircle, str] = {}
        for circle, centre in work.centres.items():
            self._circle_names[circle] = free.pop(0) if centre.name in self._circle_names.values() else centre.name
        return renamed

    def _doubts(self, stray: list[Word]) -> Iterator[Doubt]:
        if (count := len(self.linework.parts())) > 1:
            yield Doubt(f"The picture has {count} separate figures, which are read as one problem.")
        if self._has_prose:
            yield Doubt("The picture has a line of text, which is not read. Give it as the problem's text.")
        seen = [keypoint.at for keypoint in self.detections.keypoints if keypoint.name and keypoint.score > 0.3]
        for corners in unread_writing(darkness(self.page.pixels), self.linework, seen) if not self.tags else ():
            yield Doubt("Something beside the figure could not be read, and was left out.", corners)
        for word in stray:
            yield Doubt(f"The letter {word.glyphs[0].name} in the picture names no point that was found.", word.corners)
        for word in self.names.values():
            if capital_odds(glyph := word.glyphs[0]).get(glyph.name, 0) < 0.5 and glyph.name not in self.letters:
                yield Doubt(f"A letter that is hard to read was taken for {glyph.name}.", word.corners)
        for label in self.labelling.texts:
            if label not in self.labels:
                fault = "is attached to nothing" if label.value else "is no value"
                yield Doubt(f"'{label.word.text}' in the picture {fault}, and was left out.", label.word.corners)
            elif any(max(g.odds.values()) < 0.6 for g in label.word.glyphs if g.name.isdigit()):
                yield Doubt(f"A value that is hard to read was taken for {label.word.text}.", label.word.corners)


def _run(*vertices: Vertex) -> str:
    return "".join(vertex.name for vertex in vertices)
