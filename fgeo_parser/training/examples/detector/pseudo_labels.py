"""Labels for real pictures, from an earlier detector's readings of them where those agree with the gold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

from tqdm import tqdm

from fgeo_parser.cdl import Construction
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.datasets.dataset import Record
from fgeo_parser.errors import InputError
from fgeo_parser.figure.plane import TURN, segment_distance
from fgeo_parser.files import read_jsonl, write_jsonl
from fgeo_parser.intergps import Diagram, to_diagram
from fgeo_parser.intergps.values import from_latex
from fgeo_parser.metrics.intergps import compare
from fgeo_parser.training.examples.detector.examples import LabelledPicture
from fgeo_parser.training.examples.detector.targets import DetectorTargets
from fgeo_parser.vision.circles import find_circles
from fgeo_parser.vision.detections import LETTER_HEIGHT, STROKE_MAPS, Keypoint, sample
from fgeo_parser.vision.lines import Stroke, unexplained
from fgeo_parser.vision.parser import GroundedParser
from fgeo_parser.vision.picture import load_picture
from fgeo_parser.vision.reading import Reading
from fgeo_parser.vision.spelling import capital_odds

_STROKES = {*STROKE_MAPS, "end"}
_MOST_UNEXPLAINED_CELLS = 20
_BY_GOLD = 1.0  # added to the score of a mark that the gold has
_MARK_FORMS = {
    "right": "Perpendicular",
    "arrows": "Parallel",
    "ticks": r"Equals\(LengthOf.*LengthOf\(Line",
    "arcs": r"Equals\(MeasureOf\(Angle\(\w,.*MeasureOf\(Angle\(\w,",
    "bound": r"Equals",
}


def taught_labels(
    teacher: GroundedParser,
    records: Sequence[Record],
    known: dict[int, LabelledPicture],
    forms: dict[int, Diagram],
    cache: Path,
) -> dict[int, LabelledPicture]:
    """`known` labels, bettered and added to. `forms` are Geometry3K's. The result is kept in `cache`."""
    if not cache.exists():
        lessons = (
            _taught(teacher, r, known.get(r.id), forms.get(r.id)) for r in tqdm(records, "Labelling", disable=None)
        )
        write_jsonl(cache, [row for row in lessons if row])
    paths = {record.id: record.diagram for record in records}
    rows: list[Any] = [row for _, row in read_jsonl(cache)]
    return known | {r["id"]: LabelledPicture(paths[r["id"]], DetectorTargets.from_dict(r), r["scale"]) for r in rows}


def _taught(
    teacher: GroundedParser, record: Record, known: LabelledPicture | None, forms: Diagram | None
) -> dict[str, Any] | None:
    gold = Construction(record.problem.construction_cdl)
    try:
        reading = teacher.read(load_picture(record.diagram), gold.points | gold.circles.keys())
        if forms and _renamed_marks(reading, forms):
            reading = Reading(reading.page, reading.detections, reading.letters)
        lesson = _Lesson(reading, record, gold, forms)
    except InputError:
        return None
    targets = lesson.targets.moved(1 / reading.page.scale, reading.page.origin)
    if known:
        targets.keypoints += [keypoint for keypoint in known.targets.keypoints if keypoint.kind == "tag"]
        if not lesson.agrees:
            targets.lines, targets.arcs = known.targets.lines, known.targets.arcs
            targets.keypoints += [keypoint for keypoint in known.targets.keypoints if keypoint.kind == "end"]
            targets.unknown -= _STROKES - known.targets.unknown
    elif not lesson.agrees:
        return None
    return {"id": record.id, "scale": reading.page.scale, **targets.to_dict()}


def _renamed_marks(reading: Reading, forms: Diagram) -> bool:
    """Gives the gold's kind to each mark that was seen where the gold has one. Returns whether there were any."""
    at, renamed = {vertex.name: vertex.at for vertex in reading.linework.vertices if vertex.lettered}, False
    for form in forms.forms:
        kind = next((kind for kind in ("right", "arrows", "ticks") if _mention([form], kind)), "")
        lines = [(at[a], at[b]) for a, b in re.findall(r"Line\((\w), ?(\w)\)", form) if a != b and {a, b} <= at.keys()]
        corners = set(lines[0]) & set(lines[1]) if len(lines) == 2 else set()
        for keypoint in reading.detections.of("mark") if kind else ():
            if kind == "right":
                off = min(segment_distance(keypoint.at, *line) for line in lines) if corners else 0
                fits = off > 2 and any(abs(keypoint.at - corner) < 1.1 * LETTER_HEIGHT for corner in corners)
            else:
                fits = any(segment_distance(keypoint.at, *line) < 3 for line in lines)
                fits &= min(abs(keypoint.at - place) for place in at.values()) > 0.8 * LETTER_HEIGHT
            odds = {name: odd for name, odd in keypoint.odds.items() if name.startswith(kind)}
            if fits and sum(odds.values()) > (0.02 if kind == "right" else 0.15) and 0.2 < keypoint.score < _BY_GOLD:
                keypoint.name, keypoint.score, renamed = (
                    max(odds, key=lambda name: odds[name]),
                    keypoint.score + _BY_GOLD,
                    True,
                )
                keypoint.reach = next(iter(corners)) - keypoint.at if kind == "right" else 0j
                keypoint.size = 0.0
    return renamed


class _Lesson:
    """The part of a reading that the gold bears out, as a `targets` in the page's pixels."""

    def __init__(self, reading: Reading, record: Record, gold: Construction, forms: Diagram | None) -> None:
        self.reading, self.gold, self.forms, self.targets = reading, gold, forms, DetectorTargets(unknown={"dot"})
        self.named = {v.name: v for v in reading.linework.vertices if v.lettered and v.name in gold.points}
        self.agrees = self._strokes()
        if not self.agrees:
            self.targets.unknown |= _STROKES
        values = {
            str(side)
            for fact in well_formed(record.problem.text_cdl)
            for side in fact.args
            if isinstance(side, Expression)
        }
        values |= {
            str(from_latex(m[1]))
            for form in (forms.forms if forms else ())
            if (m := re.search(r", ?([^()]+)\)$", form))
        }
        self._glyphs(values)
        self._marks()

    def _strokes(self) -> bool:
        """Whether the strokes are the gold's, once those that were overlooked are added."""
        work, named = self.reading.linework, self.named
        pairs = {a + b: bool(named[a].curves & named[b].curves & {*work.strokes}) for a, b in combinations(named, 2)}
        stray = [v for v in work.vertices if v.kind == "end" and not v.lettered and len(v.curves) > 1]
        if len(named) < 3 or stray or len(work.circles) != len(self.gold.circles):
            return False
        if any(joined and not self.gold.has_line(*pair) for pair, joined in pairs.items()):
            return False
        strokes = list(work.strokes)
        for a, b in (pair for pair, joined in pairs.items() if not joined and self.gold.has_line(*pair)):
            stroke = Stroke(named[a].at, named[b].at)
            if (sample(self.reading.ink, stroke.path()) > 0.15).mean() > 0.85:  # else it is an auxiliary line
                if len(self.gold.line(a, b)) > 2:
                    return False
                strokes.append(stroke)
        if unexplained(self.reading.detections, strokes).sum() > _MOST_UNEXPLAINED_CELLS:
            return False
        self.targets.lines = [(stroke.a, stroke.b, stroke.dashed) for stroke in strokes]
        ends = [end for stroke in strokes for end in (stroke.a, stroke.b)]
        for vertex in work.vertices:
            if near := [end for end in ends if abs(end - vertex.at) < 5]:
                self.targets.keypoints.append(Keypoint("end", sum(near) / len(near)))
        for circle in find_circles(self.reading.detections, self.reading.ink):  # as they were before tidying
            if abs(circle.oval) > 1:
                self.targets.unknown.add("circle")
                continue
            self.targets.arcs += [
                (circle.centre, circle.radius, *s, circle.dashed) for s in circle.spans or [(0, TURN)]
            ]
        return True

    def _glyphs(self, values: set[str]) -> None:
        reading, glyphs = self.reading, self.reading.detections.of("glyph")
        sure = [w.glyphs[0] for v, w in reading.names.items() if self.agrees and v.name in self.named and not w.text]
        for vertex in reading.tags:
            near = (g for g in glyphs if abs(g.at - vertex.at) < 1.8 * LETTER_HEIGHT and g.score > 0.3)
            for glyph in [g for g in near if capital_odds(g).get(vertex.name, 0) > 0.1][:1]:
                glyph.name = vertex.name
                sure.append(glyph)
        for label in reading.labelling.texts:
            word = label.word
            spelled = re.fullmatch(re.escape(word.text) + "(?:c?m|ft|in)?[.]?", "".join(g.name for g in word.glyphs))
            if spelled and (label.value in values or (label.is_number and label in reading.labels)):
                sure += word.glyphs
            # A bracket, a point or a degree sign is easily overlooked.
            low, high = word.corners
            self.targets.unsure += [("glyph", at) for at in _between(low - 3, high + 3)]
        self.targets.keypoints += sure
        self.targets.unsure += [("glyph", glyph.at) for glyph in glyphs if glyph not in sure]
        if not self.agrees or any(v.kind == "end" and not v.lettered for v in reading.linework.vertices):
            self.targets.unknown.add("glyph")

    def _marks(self) -> None:
        reading = self.reading
        wrong = compare(to_diagram(reading.figure()), self.forms) if self.forms else None
        for keypoint in reading.detections.of("mark"):
            kind = keypoint.name.rstrip("123")
            if keypoint.score > _BY_GOLD and keypoint not in reading.marks:
                self.targets.keypoints += [keypoint] * (
                    kind != "right"
                )  # which may be the second detections of one mark
                self.targets.unsure.append(("mark", keypoint.at))
            elif wrong and keypoint in reading.marks and (keypoint.score > _BY_GOLD or not _mention(wrong.extra, kind)):
                reach = (
                    reading.marks[keypoint].vertices[1].at - keypoint.at
                    if kind in ("right", "arcs")
                    else keypoint.reach
                )
                self.targets.keypoints.append(replace(keypoint, reach=reach))
            elif not wrong or kind in ("arcs", "bound", "arrows") or keypoint in reading.marks:
                self.targets.unsure.append(("mark", keypoint.at))
        if not wrong or any(_mention(wrong.missing, kind) for kind in _MARK_FORMS):
            self.targets.unknown.add("mark")


def _mention(forms: Sequence[object], kind: str) -> bool:
    return any(re.match(_MARK_FORMS[kind], str(form)) for form in forms)


def _between(low: complex, high: complex) -> Iterator[complex]:
    """Places along a box, so that the discs round them cover it."""
    steps = int((high - low).real / 6) + 1
    for y in (0.75 * low.imag + 0.25 * high.imag, 0.25 * low.imag + 0.75 * high.imag):
        yield from (complex(low.real + (high - low).real * step / steps, y) for step in range(steps + 1))
