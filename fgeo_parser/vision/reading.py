"""From what the detector saw to a `Figure`."""

from functools import cached_property

import numpy as np

from fgeo_parser.cdl import Term
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Circle, Figure, Label, Mark, Segment
from fgeo_parser.vision.arcs import join_arcs, overlooked_radii
from fgeo_parser.vision.axes import as_captioned, drop_grid, find_axes, on_grid
from fgeo_parser.vision.circles import FittedCircle, find_circles
from fgeo_parser.vision.clutter import drop_measuring_lines, drop_strays, is_angle_mark, length
from fgeo_parser.vision.detections import CELL, LETTER_HEIGHT, Detections, Keypoint
from fgeo_parser.vision.dimensions import Dimension, find_dimensions, span_of, without_dimensions
from fgeo_parser.vision.ink import Ink
from fgeo_parser.vision.labels import LINE_NAME, Labelling, LabelText, Pairing
from fgeo_parser.vision.large_marks import take_large_marks
from fgeo_parser.vision.leaders import broken_leaders, traced_leaders
from fgeo_parser.vision.letters import give_letters
from fgeo_parser.vision.lines import find_strokes
from fgeo_parser.vision.linework import NEAR, Linework, Vertex
from fgeo_parser.vision.marks import meaningful, overlooked_arrows, overlooked_halves, overlooked_squares, place_marks
from fgeo_parser.vision.measures import Measure, captioned, is_caption, labelled, spanned
from fgeo_parser.vision.naming import name_tags, name_vertices
from fgeo_parser.vision.overlooked import read_overlooked
from fgeo_parser.vision.preprocess import Page, resized
from fgeo_parser.vision.second_opinion import reread
from fgeo_parser.vision.shading import with_shading
from fgeo_parser.vision.targets import find_targets
from fgeo_parser.vision.words import Word, as_line_name, as_variable, find_words, overlooked_bars
from fgeo_parser.vision.writing import UNKNOWN

_MOST_STROKES = 80
NO_FIGURE = "The picture shows no geometric figure: no lines or circles were found that make one."
_MOST_LABELS = 70
_MOST_INK = 0.4  # as a share of the page
_FAINT = 0.15  # in a map, or in the ink
_SURE_POINT, _SURE_LETTER = 0.4, 0.6
_OWN_GLYPH = 0.55  # the least score of a character that lies on a tag's letter and is not that letter
_STAMP, _STAMP_SLACK = 0.45 - 0.5j, 6  # where a tag's letter is, in its own heights, give or take so many pixels
_FAR_FROM_POINTS = 1.3 * LETTER_HEIGHT
_LIKE_CAPITALS, _BESIDE_ITS_POINT = set("cosuvwxz"), 0.7 * LETTER_HEIGHT
_AT_THE_HEAD = 0.4 * LETTER_HEIGHT
_LEAST_FIGURE = 4 * LETTER_HEIGHT  # the length of all its strokes
_TOLERANCE, _MOST_TOLERANCE = 0.7 * NEAR, 0.1  # in pixels, and as a share of the figure's size


class Reading:
    """`letters` are the names that the problem's text uses. Raises `InputError` if there is no figure.

    Given the `original` that `page` was scaled from, doubtful labels are read again from it.
    """

    def __init__(self, page: Page, detections: Detections, letters: set[str], original: Page | None = None) -> None:
        self.page, self.detections, self.letters = page, detections, letters
        ink = Ink(page.pixels)
        self.ink = resized(ink.darkness, 1 / CELL) / np.float32(255)
        names, words, self.has_prose = find_words(self._glyphs(), letters)
        if len(words) > _MOST_LABELS:  # a table
            raise InputError(NO_FIGURE)
        words = [word for word in words if not _is_numbering(word, ink)]
        numbers_angles = any(map(str.isdigit, letters))
        if axes := None if numbers_angles else find_axes(words):
            words = [word for word in words if word.text not in "xy0" and word not in axes[0].words + axes[1].words]
        if original:
            reread(words, page, original)
            words = [word for word in words if not _is_numbering(word, ink)]  # the OCR reads ② as (2)
            if len(detections.of("tag", _SURE_POINT)) < 2:  # a tag's letter is ink that no character accounts for
                read_overlooked(names, words, ink, detections, page, original)
        self.linework, dimensions = self._linework(ink, words)
        self.names, self.stray_names = self._name(names, words)
        if axes:
            drop_grid(self.linework, axes)
        seen = detections.of("mark") + take_large_marks(self.linework, words)
        self._drop_clutter(words)
        self.renamed, self.circle_names = give_letters(self.linework, letters)
        self.linework.tidy()
        self.targets = find_targets(self.linework)
        ink = ink.without(detections.of("glyph", _SURE_LETTER))
        marks = place_marks(seen + overlooked_arrows(ink, self.linework, words, seen), self.targets)
        self.spans = {each.word: span for each in dimensions if (span := span_of(each, self.linework))}
        located = as_captioned(self.linework, words)
        self.coordinates = on_grid(self.linework, axes) if axes else {}
        self.coordinates |= {vertex: word.writing.coordinates or () for word, vertex in located.items()}
        self.words = words = [word for word in words if word not in located and not self._repeats_a_tag(word)]
        self.captions = [word for word in words if word not in self.spans and is_caption(word, self.linework)]
        measuring = {each.word for each in dimensions}
        loose = [word for word in words if word not in self.captions and word not in measuring]
        led = traced_leaders(page.pixels, detections, self.linework, loose)
        marks |= overlooked_squares(ink, self.targets, marks)
        self.labelling = Labelling(self.linework, led, seen, marks, letters, ink.arc_radius)
        self.labels = self.labelling.attach(self.targets)
        heads = [word for word in loose if len(word.text) == 1 and (word.text.isalpha() or word.text == "1")]
        misplaced = self.labelling.misplaced()
        if misplaced and (broken := broken_leaders(page.pixels, detections, self.linework, misplaced, heads)):
            heads = [word for word in heads if any(word.gap(each.at) < _AT_THE_HEAD for each in broken.values())]
            self.words = [word for word in words if word not in heads]
            led = {word: broken.get(word, leader) for word, leader in led.items() if word not in heads}
            self.labelling = Labelling(self.linework, led, seen, marks, letters, ink.arc_radius)
            self.labels = self.labelling.attach(self.targets)
        self.labels |= self.labelling.at_the_last_arc(self.labels, marks)
        values = {t: None if label.is_number else label.word.writing.number for label, (_, t) in self.labels.items()}
        self.marks = meaningful(marks, values)
        if not any(mark.name.startswith("arcs") for mark in self.marks):
            self.marks |= overlooked_halves(ink, self.linework, [t for t in self.targets if t not in values], seen)

    def figure(self) -> Figure:
        """In the pixels of the user's picture, with y negated."""
        return labelled(self._shaded[0], self.measures)

    @property
    def has_stray_shading(self) -> bool:
        return self._shaded[1]

    @cached_property
    def measures(self) -> list[Measure]:
        figure, found = self._shaded[0], []
        for label, pairing in self.labels.items():
            rival, odds = self.labelling.rivals.get(label, (None, 0.0))
            place = self._label(label, pairing)
            if pairing[0] == "arc" and label.is_length:
                found.append(Measure(label.word, Term("LengthOfArc", (place.points,))))
            else:
                rival = None if rival and rival[0] == "arc" and label.is_length else rival
                found.append(Measure(label.word, place, rival and self._label(label, rival), odds))
        found += [Measure(word, spanned(span, self.circle_names)) for word, span in self.spans.items()]
        names = labelled(figure, found).names
        for word in self.captions:
            middle = self.page.in_picture(word.middle).conjugate()
            found += [Measure(word, each) for each in captioned(word.writing, middle, figure, names)]
        return found

    @cached_property
    def _shaded(self) -> tuple[Figure, bool]:
        work = self.linework
        figure = Figure(
            {vertex.name: vertex.at for vertex in work.vertices},
            [Segment(_spelt(run[0], run[-1]), dashed=s.dashed) for s in work.strokes if len(run := work.along(s)) > 1],
            [self._circle(circle) for circle in work.circles],
            marks=[
                Mark(s.name.rstrip("123"), _spelt(*t.vertices), int(s.name[-1]) if s.name != "right" else 1)
                for s, t in self.marks.items()
            ],
            unlabelled={vertex.name for vertex in work.vertices if not vertex.lettered or self._is_idle_tag(vertex)},
            renamed=self.renamed,
        )
        figure.tolerance = min(_TOLERANCE / figure.size, _MOST_TOLERANCE)
        figure, is_stray = with_shading(figure, self.page, self.detections, self.letters)
        return figure.transformed(1 / self.page.scale, self.page.origin.conjugate(), mirror=True), is_stray

    def _repeats_a_tag(self, word: Word) -> bool:
        """A point's printed letter beside its tag, where the capital looks like the small letter."""
        tagged = (vertex for vertex in self.tags if word.text in _LIKE_CAPITALS and vertex.name == word.text.upper())
        return any(word.gap(vertex.at) < _BESIDE_ITS_POINT for vertex in tagged)

    def _is_idle_tag(self, vertex: Vertex) -> bool:
        """Whether only a tag shows it, part way along one line. Tags are stamped on ticks and arrowheads too."""
        if vertex.kind != "tag" or len(vertex.curves) != 1:
            return False
        return any(vertex in self.linework.along(stroke)[1:-1] for stroke in self.linework.strokes)

    def _circle(self, circle: FittedCircle) -> Circle:
        arcs = tuple(_spelt(a, b) for a, b in self.linework.arc_ends[circle] if a is not b)
        return Circle(self.circle_names[circle], circle.centre, circle.radius, arcs, circle.dashed)

    def _label(self, label: LabelText, pairing: Pairing) -> Label:
        """As it is once the page is mirrored."""
        kind, target = pairing
        points = _spelt(*target.vertices)
        if isinstance(target.curve, FittedCircle):
            points = self.circle_names[target.curve] + points[::-1]
        is_name = kind == "line" or (kind == "angle" and label.is_number) or label.value == UNKNOWN
        return Label(target.kind, points, str(label.value), is_name, kind == "angle" and label.is_reflex)

    def _glyphs(self) -> list[Keypoint]:
        stamps = [tag.at + tag.size * _STAMP for tag in self.detections.of("tag", _SURE_POINT)]
        glyphs = [
            glyph
            for glyph in self.detections.of("glyph")
            if glyph.score > _OWN_GLYPH
            or (glyph.name.isdigit() and glyph.name in self.letters and glyph.score > _SURE_POINT)
            or all(abs(glyph.at - at) > _STAMP_SLACK for at in stamps)
        ]
        return glyphs + overlooked_bars(glyphs, self.ink * (self.detections.maps.max(0) < _FAINT))

    def _linework(self, ink: Ink, words: list[Word]) -> tuple[Linework, list[Dimension]]:
        detections = self.detections
        strokes, circles = find_strokes(detections), find_circles(detections, self.ink)
        circles = [circle for circle in circles if not is_angle_mark(circle, detections.of("mark"))]
        # A photograph is dark nearly everywhere, and has edges, but no letters.
        sure = [s for s in detections.keypoints if s.name.isupper() and s.score * s.odds[s.name] > _SURE_LETTER]
        if not (strokes or circles) or (len(sure) < 2 and (self.ink > _FAINT).mean() > _MOST_INK):
            raise InputError(NO_FIGURE)
        if len(strokes) > _MOST_STROKES:
            raise InputError(f"The picture has more than the limit of {_MOST_STROKES} lines. Crop it to one figure.")
        # Among numbered angles, a line with two arrowheads only goes on both ways.
        is_numbered = any(word.text.isdigit() and word.text in self.letters for word in words)
        lengths = [word for word in words if not (is_numbered and _is_a_name(word))]
        dimensions = find_dimensions(ink, detections, strokes, circles, lengths)
        circles, strokes = join_arcs(circles, without_dimensions(strokes, dimensions), detections, ink)
        strokes += overlooked_radii(circles, strokes, words, ink)
        work = Linework(strokes, circles, [dot.at for dot in detections.of("dot", _SURE_POINT)])
        if not work.curves:
            raise InputError(NO_FIGURE)
        return work, dimensions

    def _name(self, names: list[Word], words: list[Word]) -> tuple[dict[Vertex, Word], list[Word]]:
        """Names that turn out to be no point's are added to `words`."""
        work, letters, tags = self.linework, self.letters, self.detections.of("tag", _SURE_POINT)
        # Tags come in sets. A lone one is a dot with something else beside it.
        self.tags = name_tags(work, tags if len(tags) >= max(2, len(names) / 2) else [], names, letters)
        for name in list(names):
            is_far = all(name.gap(vertex.at) > _FAR_FROM_POINTS for vertex in work.vertices)
            if label := as_line_name(name) or as_variable(name, letters, is_far, bool(self.tags)):
                names.remove(name)
                words.append(label)
        return name_vertices(work, names, letters)

    def _drop_clutter(self, words: list[Word]) -> None:
        work = self.linework
        ends = sum(vertex.kind == "end" for vertex in work.vertices)
        if len(self.tags) > max(2, ends / 2) and all(v.curves or v in work.centres.values() for v in self.tags):
            work.trim_to_letters()  # whoever tagged the picture tagged every point that counts
        drop_measuring_lines(work)
        drop_strays(work, words)
        if sum(map(length, work.curves)) < _LEAST_FIGURE:
            raise InputError(NO_FIGURE)


def _is_a_name(word: Word) -> bool:
    """Whether it could name an angle or a line."""
    return LabelText(word).is_number or bool(LINE_NAME.fullmatch(word.text))


def _is_numbering(word: Word, ink: Ink) -> bool:
    """Such as ① or (2)."""
    digits = [glyph for glyph in word.glyphs if glyph.name.isdigit()]
    is_digit = len(digits) == 1 and word.text.strip("()").isdigit()
    return is_digit and (word.text.startswith("(") or ink.is_circled(digits[0]))


def _spelt(*vertices: Vertex) -> str:
    return "".join(vertex.name for vertex in vertices)
