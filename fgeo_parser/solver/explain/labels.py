"""What the problem's own text and figure call its points, angles and arcs."""

import cmath
import re
from collections.abc import Iterator
from itertools import product

from fgeo_parser.cdl import Construction, Problem
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.solver.engine.givens import figure_of

_NAMED_ANGLE = re.compile(r"(?:∠|\\angle|\b[Aa]ngles?)\s*([A-Z]{3}|[A-Z])(?![A-Za-z′'])")
_KINDS = {
    "Parallelogram": ("parallelogram ", "平行四边形"),
    "Rectangle": ("rectangle ", "矩形"),
    "Rhombus": ("rhombus ", "菱形"),
    "Square": ("square ", "正方形"),
    **dict.fromkeys(("Trapezoid", "IsoscelesTrapezoid", "RightTrapezoid"), ("trapezoid ", "梯形")),
}
_POLYGONS = {4: ("quadrilateral ", "四边形"), 5: ("pentagon ", "五边形"), 6: ("hexagon ", "六边形")}
_NEARLY_FLAT = 0.1  # radians


class Labels:
    def __init__(self, problem: Problem) -> None:
        self.construction = construction = Construction(problem.construction_cdl)
        figure, draft = figure_of(problem), problem.draft
        self.names = dict(draft.names) if draft else {}  # the text's words for a run of points or a variable
        if draft:
            self.names = _unnamed_polygon(draft) | self.names
        renamed = (figure.renamed if figure else {}) | (draft.renamed if draft else {})
        self.points = {letter: name.replace("''", "″").replace("'", "′") for name, letter in renamed.items()}
        facts = well_formed(problem.image_cdl + problem.text_cdl)
        self._kinds = {frozenset(fact.runs[0]): _KINDS[fact.name] for fact in facts if fact.name in _KINDS}
        self._unlabelled = set(figure.unlabelled) if figure else set()
        self._dashed = [segment.ends for segment in figure.segments if segment.dashed] if figure else []
        read = [(each.cdl[0], each.term) for each in draft.statements if len(each.cdl) == 1] if draft else []
        read += [(each.cdl, each.goal) for each in draft.questions if each.cdl and each.goal] if draft else []
        # The text's own way to name two lines, where CDL has to name the pieces that meet.
        self.as_read = {cdl: term for cdl, term in read if "Perpendicular(" in str(term) or "Parallel(" in str(term)}
        self.is_shaded = bool(figure and figure.regions)
        self._at = figure.points if figure else {}
        self._centres = {circle.name: circle.centre for circle in figure.circles} if figure else {}
        text = draft.text if draft else ""
        self._in_text = set(_NAMED_ANGLE.findall(text))
        self._runs_in_text = re.findall("[A-Z]{2,}", text)
        named = figure.names.items() if figure else ()
        self._angle_names = {self._rays(run): name for name, run in named if len(run) == 3}
        self.has_arc_positions = bool(construction.circles) and self._centres.keys() >= construction.circles.keys()

    def angle(self, run: str) -> tuple[str, bool]:
        """Its label, such as 2 or α, or else its points as the text spells them. Then whether it is a label."""
        if name := self._angle_names.get(self._rays(run)):
            return name, True
        for spelling in self._spellings(run):
            if spelling in self._in_text:
                return spelling, False
        run = min(
            self._spellings(run), key=lambda spelling: (len(self._unlabelled.intersection(spelling)), spelling != run)
        )
        if run[1] in self._in_text or (self._in_text and all(len(name) == 1 for name in self._in_text)):
            is_alone = len(self.construction.rays(run[1])) == 2
            return run[1] if is_alone else run, False
        return run, False

    def segment(self, run: str) -> str:
        if run in self._runs_in_text or run[::-1] in self._runs_in_text:
            return run if run in self._runs_in_text else run[::-1]
        return "".join(sorted(run, key=lambda point: (point not in self.construction.circles, point)))

    def polygon(self, corners: str) -> str:
        """As the text spells it, or else from its first letter in the alphabet."""
        spellings = [order[n:] + order[:n] for order in (corners, corners[::-1]) for n in range(len(corners))]
        return next((run for run in self._runs_in_text if run in spellings), min(spellings))

    def kind(self, corners: str, zh: bool) -> str:
        """The word that goes before a polygon's letters."""
        return self._kinds.get(frozenset(corners), _POLYGONS.get(len(corners), ("", "")))[zh]

    def crossing(self, point: str) -> list[str]:
        """The two lines that meet at a point which we lettered, if that is what it is."""
        lines = [run[0] + run[-1] for run in self.construction.collinear if point in run[1:-1]]
        if any(set(ends) <= set(run) for ends in self._dashed for run in self.construction.collinear if point in run):
            return []  # it came with an auxiliary line, which says so itself
        is_ours = point in self._unlabelled and not any(point in run for run in self._runs_in_text)
        return [self.segment(line) for line in lines] if is_ours and len(lines) == 2 else []

    def pair(self, first: str, second: str) -> tuple[str, str]:
        """Two polygons whose corners match in order, as the text spells them if it does."""
        places = [
            order[n:] + order[:n]
            for order in (list(range(len(first))), list(range(len(first)))[::-1])
            for n in range(len(first))
        ]
        options = [("".join(first[n] for n in order), "".join(second[n] for n in order)) for order in places]
        options += [(other, one) for one, other in options]

        def place(run: str) -> int:
            return self._runs_in_text.index(run) if run in self._runs_in_text else len(self._runs_in_text)

        return min(options, key=lambda pair: (-sum(run in self._runs_in_text for run in pair), place(pair[0]), pair))

    def is_semicircle(self, arc: str) -> bool:
        turn = self._turn(arc)
        return turn is not None and abs(turn) > cmath.pi - _NEARLY_FLAT

    def arc(self, run: str) -> tuple[str, bool]:
        """Its points, with a third between them if it is no minor arc. Then whether it must be called major."""
        circle, start, end = run
        if (turn := self._turn(run)) is None:
            return start + end, False
        if 0 < turn < cmath.pi - _NEARLY_FLAT:
            return self.segment(start + end), False
        ring = self.construction.circles.get(circle, "")
        inside = (ring * 2).partition(start)[2].partition(end)[0]
        return start + inside[:1] + end, not inside and -cmath.pi + _NEARLY_FLAT < turn < 0

    def is_reflex(self, run: str) -> bool | None:
        """None if there is no picture to tell."""
        if not self._at.keys() >= set(run):
            return None
        a, vertex, b = (self._at[point] for point in run)
        return -cmath.pi + _NEARLY_FLAT < cmath.phase((a - vertex) / (b - vertex)) < -_NEARLY_FLAT

    def _turn(self, arc: str) -> float | None:
        """In radians, and negative for a major arc."""
        circle, start, end = arc
        if circle not in self._centres or not self._at.keys() >= {start, end}:
            return None
        return cmath.phase((self._at[end] - self._centres[circle]) / (self._at[start] - self._centres[circle]))

    def _rays(self, run: str) -> tuple[str, ...]:
        return run[1], self.construction.ray(run[1], run[0]), self.construction.ray(run[1], run[2])

    def _spellings(self, run: str) -> Iterator[str]:
        vertex, first, second = self._rays(run)
        for a, b in product(first, second):
            yield from (a + vertex + b, b + vertex + a)


def _unnamed_polygon(draft: Draft) -> dict[str, str]:
    """The one polygon of a text that has no letters and no picture."""
    polygons = [each.term.runs[0] for each in draft.statements if each.term.name == "Polygon"]
    if draft.sketch is None or len(polygons) != 1 or re.search("[A-Z]{2}", draft.text):
        return {}
    english, chinese = ({3: ("triangle ", "三角形")} | _POLYGONS).get(len(polygons[0]), ("polygon", "多边形"))
    return {polygons[0]: "该" + chinese if draft.language == "zh" else english.strip()}
