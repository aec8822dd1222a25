"""The part of a picture's reading that its gold CDL or its published answer bears out, as targets."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from fgeo_parser.cdl import Construction, Problem
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.plane import TURN, segment_distance
from fgeo_parser.intergps import Diagram, to_diagram
from fgeo_parser.intergps.values import from_latex
from fgeo_parser.metrics.intergps import compare
from fgeo_parser.training.examples.detector.targets import DetectorTargets
from fgeo_parser.vision.circles import find_circles
from fgeo_parser.vision.detections import LETTER_HEIGHT, STROKE_MAPS, Keypoint, sample
from fgeo_parser.vision.lines import Stroke, unexplained
from fgeo_parser.vision.reading import Reading
from fgeo_parser.vision.spelling import capital_odds

STROKES = frozenset({*STROKE_MAPS, "end"})
_MOST_UNEXPLAINED_CELLS = 20
_SAME_END = 5  # in pixels
_BY_GOLD = 1.0  # added to the score of a mark that the gold has
_MARK_FORMS = {
    "right": "Perpendicular",
    "arrows": "Parallel",
    "ticks": r"Equals\(LengthOf.*LengthOf\(Line",
    "arcs": r"Equals\(MeasureOf\(Angle\(\w,.*MeasureOf\(Angle\(\w,",
    "bound": r"Equals",
}


def by_gold(reading: Reading, problem: Problem, forms: Diagram | None) -> tuple[DetectorTargets, bool]:
    """The targets in the page's pixels, and whether the strokes are the gold's. `forms` are Geometry3K's."""
    gold, targets = Construction(problem.construction_cdl), DetectorTargets(unknown={"dot"})
    strokes = _gold_strokes(reading, gold)
    agrees = strokes is not None and _add_strokes(targets, reading, strokes)
    if not agrees:
        targets.unknown |= STROKES
    _add_glyphs(targets, reading, gold.points if agrees else (), _gold_values(problem, forms))
    if not agrees or any(v.kind == "end" and not v.lettered for v in reading.linework.vertices):
        targets.unknown.add("glyph")
    _add_marks(targets, reading, forms)
    return targets, agrees


def by_answer(reading: Reading) -> DetectorTargets | None:
    """For a reading that led to the right answer. An answer needs only some of a picture, so the rest is masked."""
    targets = DetectorTargets(unknown={"dot", "glyph", "mark"})
    if not _add_strokes(targets, reading, reading.linework.strokes):
        return None
    _add_glyphs(targets, reading, reading.letters, {str(label.value) for label in reading.labels})
    return targets


def rename_marks(reading: Reading, forms: Diagram) -> bool:
    """Gives the gold's kind to each mark that was seen where the gold has one. Returns whether there were any."""
    at, renamed = {vertex.name: vertex.at for vertex in reading.linework.vertices if vertex.lettered}, False
    for form in forms.forms:
        kind = next((kind for kind in ("right", "arrows", "ticks") if _mention([form], kind)), "")
        lines = [(at[a], at[b]) for a, b in re.findall(r"Line\((\w), ?(\w)\)", form) if a != b and {a, b} <= at.keys()]
        corners = set(lines[0]) & set(lines[1]) if len(lines) == 2 else set()
        for mark in reading.detections.of("mark") if kind else ():
            if kind == "right":
                off = min(segment_distance(mark.at, *line) for line in lines) if corners else 0
                fits = off > 2 and any(abs(mark.at - corner) < 1.1 * LETTER_HEIGHT for corner in corners)
            else:
                fits = any(segment_distance(mark.at, *line) < 3 for line in lines)
                fits &= min(abs(mark.at - place) for place in at.values()) > 0.8 * LETTER_HEIGHT
            odds = {name: odd for name, odd in mark.odds.items() if name.startswith(kind)}
            if fits and sum(odds.values()) > (0.02 if kind == "right" else 0.15) and 0.2 < mark.score < _BY_GOLD:
                mark.name, mark.score, mark.size = max(odds, key=lambda name: odds[name]), mark.score + _BY_GOLD, 0.0
                mark.reach = next(iter(corners)) - mark.at if kind == "right" else 0j
                renamed = True
    return renamed


def _gold_strokes(reading: Reading, gold: Construction) -> list[Stroke] | None:
    """The reading's strokes with those that it overlooked, unless they differ from the gold's in another way."""
    work = reading.linework
    named = {vertex.name: vertex for vertex in work.vertices if vertex.lettered and vertex.name in gold.points}
    pairs = {a + b: bool(named[a].curves & named[b].curves & {*work.strokes}) for a, b in combinations(named, 2)}
    stray = [v for v in work.vertices if v.kind == "end" and not v.lettered and len(v.curves) > 1]
    if len(named) < 3 or stray or len(work.circles) != len(gold.circles):
        return None
    if any(joined and not gold.has_line(*pair) for pair, joined in pairs.items()):
        return None
    strokes = list(work.strokes)
    for a, b in (pair for pair, joined in pairs.items() if not joined and gold.has_line(*pair)):
        stroke = Stroke(named[a].at, named[b].at)
        if (sample(reading.ink, stroke.path()) > 0.15).mean() > 0.85:  # else it is an auxiliary line
            if len(gold.line(a, b)) > 2:
                return None
            strokes.append(stroke)
    return strokes


def _gold_values(problem: Problem, forms: Diagram | None) -> set[str]:
    stated = {str(side) for fact in well_formed(problem.text_cdl) for side in fact.args if isinstance(side, Expression)}
    matches = (re.search(r", ?([^()]+)\)$", form) for form in (forms.forms if forms else ()))
    return stated | {str(from_latex(match[1])) for match in matches if match}


def _add_strokes(targets: DetectorTargets, reading: Reading, strokes: list[Stroke]) -> bool:
    """Adds nothing, and returns False, if the detector saw lines that are none of these."""
    if unexplained(reading.detections, strokes).sum() > _MOST_UNEXPLAINED_CELLS:
        return False
    targets.lines = [(stroke.a, stroke.b, stroke.dashed) for stroke in strokes]
    ends = [end for stroke in strokes for end in (stroke.a, stroke.b)]
    for vertex in reading.linework.vertices:
        if near := [end for end in ends if abs(end - vertex.at) < _SAME_END]:
            targets.keypoints.append(Keypoint("end", sum(near) / len(near)))
    for circle in find_circles(reading.detections, reading.ink):  # as they were before tidying
        if abs(circle.oval) > 1:
            targets.unknown.add("circle")
        else:
            targets.arcs += [(circle.centre, circle.radius, *s, circle.dashed) for s in circle.spans or [(0, TURN)]]
    return True


def _add_glyphs(targets: DetectorTargets, reading: Reading, points: Collection[str], values: set[str]) -> None:
    """Those that spell one of the `points` or `values`."""
    glyphs = reading.detections.of("glyph")
    sure = [word.glyphs[0] for vertex, word in reading.names.items() if vertex.name in points and not word.text]
    for vertex in reading.tags:
        near = (g for g in glyphs if abs(g.at - vertex.at) < 1.8 * LETTER_HEIGHT and g.score > 0.3)
        if glyph := next((g for g in near if capital_odds(g).get(vertex.name, 0) > 0.1), None):
            glyph.name = vertex.name
            sure.append(glyph)
    for label in reading.labelling.texts:
        word = label.word
        spelled = re.fullmatch(re.escape(word.text) + "(?:c?m|ft|in)?[.]?", "".join(g.name for g in word.glyphs))
        if spelled and (label.value in values or (label.is_number and label in reading.labels)):
            sure += word.glyphs
        # A bracket, a point or a degree sign is easily overlooked.
        low, high = word.corners
        targets.unsure += [("glyph", at) for at in _between(low - 3, high + 3)]
    targets.keypoints += sure
    targets.unsure += [("glyph", glyph.at) for glyph in glyphs if glyph not in sure]


def _add_marks(targets: DetectorTargets, reading: Reading, forms: Diagram | None) -> None:
    wrong = compare(to_diagram(reading.figure()), forms) if forms else None
    for mark in reading.detections.of("mark"):
        kind, is_gold = mark.name.rstrip("123"), mark.score > _BY_GOLD
        if is_gold and mark not in reading.marks:
            if kind != "right":  # which may be one mark seen twice
                targets.keypoints.append(mark)
            targets.unsure.append(("mark", mark.at))
        elif wrong and mark in reading.marks and (is_gold or not _mention(wrong.extra, kind)):
            reach = reading.marks[mark].vertices[1].at - mark.at if kind in ("right", "arcs") else mark.reach
            targets.keypoints.append(replace(mark, reach=reach))
        elif not wrong or kind in ("arcs", "bound", "arrows") or mark in reading.marks:
            targets.unsure.append(("mark", mark.at))
    if not wrong or any(_mention(wrong.missing, kind) for kind in _MARK_FORMS):
        targets.unknown.add("mark")


def _mention(forms: Sequence[object], kind: str) -> bool:
    return any(re.match(_MARK_FORMS[kind], str(form)) for form in forms)


def _between(low: complex, high: complex) -> Iterator[complex]:
    """Places along a box, so that the discs round them cover it."""
    steps = int((high - low).real / 6) + 1
    for y in (0.75 * low.imag + 0.25 * high.imag, 0.25 * low.imag + 0.75 * high.imag):
        yield from (complex(low.real + (high - low).real * step / steps, y) for step in range(steps + 1))
