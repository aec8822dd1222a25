"""What each measure is called, inside a formula and in words."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from fgeo_parser.cdl import PREDICATES, Term, parse_statement
from fgeo_parser.cdl.statements import walk_edges
from fgeo_parser.solver.explain.formulas import is_measure
from fgeo_parser.solver.explain.labels import Labels
from fgeo_parser.solver.explain.typesetting import Typesetter, marked

# Measures with no symbol of their own get a letter, which the solution introduces.
_LETTERS = {
    "r": ("RadiusOfCircle", "Inradius"),
    "R": ("Circumradius",),
    "d": ("DiameterOfCircle",),
    "h": ("HeightOf", "DistanceToLine"),
    "k": ("RatioOf",),
    "θ": ("AngleBetweenLines",),
}
# For a formula that comes only once.
_SHORT_NAMES = {
    "AngleSum": ("angle sum", "内角和"),
    "DiagonalCount": ("diagonals", "对角线条数"),
    "InteriorAngle": ("interior angle", "每个内角"),
    "ExteriorAngle": ("exterior angle", "每个外角"),
    "RegularArea": ("area", "面积"),
}


def measure_term(leaf: str) -> Term:
    [term] = parse_statement(f"Value({leaf})").args
    assert isinstance(term, Term)
    return term


def matched(pair: Term) -> tuple[str, str]:
    """Two similar or congruent polygons with their corners in matching order, even if they are mirror images."""
    first, second = pair.runs
    return first, second[0] + second[:0:-1] if "Mirror" in pair.name else second


class MeasureNames:
    """`leaves` are all that the solution's formulas hold, and `reflex` the angles that are more than 180°."""

    def __init__(
        self, labels: Labels, typesetter: Typesetter, zh: bool, leaves: Iterable[str], reflex: set[str]
    ) -> None:
        self._labels, self._set, self._zh, self._reflex = labels, typesetter, zh, reflex
        met = dict.fromkeys(leaves)
        self._counts = Counter(leaf.partition("(")[0] for leaf in met if is_measure(leaf))
        self.letters: dict[str, tuple[str, str]] = {}  # to a letter and its index
        for letter, starts in _LETTERS.items():
            measures = [leaf for leaf in met if leaf.startswith(starts)]
            numbers = count(1) if len(measures) > 1 or letter in met else None
            self.letters |= {measure: (letter, str(next(numbers)) if numbers else "") for measure in measures}
        self.asked = ""  # the measure that the problem asks for

    def symbol(self, leaf: str) -> str | None:
        """Inside a formula. None for one that only words can name."""
        if leaf in self.letters:
            letter, index = self.letters[leaf]
            return self._set.subscript(letter, index) if index else letter
        term = measure_term(leaf)
        if not term.runs:
            is_short = term.name in _SHORT_NAMES and self._counts[term.name] <= 1
            return self._set.text(_SHORT_NAMES[term.name][self._zh]) if is_short else None
        (measure, _, subject), run = term.name.partition("Of"), term.runs[0]
        match term.name:
            case "LengthOfLine":
                return marked(self._labels.segment(run))
            case "MeasureOfAngle" | "Angle":
                return self.angle(run, term.name != "Angle" and run in self._reflex)
            case "XOfPoint" | "YOfPoint":
                return self._set.subscript(measure.lower(), marked(run))
            case "MeasureOfArc":
                return self._arc(run)
            case "LengthOfArc":
                return (
                    self._arc(run) + self._set.text("的长")
                    if self._zh
                    else f"{self._set.text('length')}({self._arc(run)})"
                )
        if measure not in ("Area", "Perimeter"):
            return None
        if subject == "Shape" and leaf == self.asked and self._labels.is_shaded and measure == "Area":
            return self._sized("S", self._set.text("阴影")) if self._zh else self._set.text("shaded area")
        shape = self._shape(term, subject)
        if self._zh:
            return self._sized("S" if measure == "Area" else "C", shape)
        return f"{self._set.text('circumference' if term.name == 'PerimeterOfCircle' else measure.lower())}({shape})"

    def angle(self, run: str, reflex: bool = False) -> str:
        name, is_label = self._labels.angle(run)
        if is_label and name.isalnum():
            return "∠" + name if name.isdigit() else name
        sign = "∠" + marked(run if is_label else name)
        return self._set.text("优" if self._zh else "reflex ") + sign if reflex else sign

    def arc_in_words(self, run: str) -> str:
        points, is_major = self._labels.arc(run)
        arc = (("arc ", "major arc "), ("弧", "优弧"))[self._zh][is_major] + marked(points)
        if len(self._labels.construction.circles) > 1:
            return f"⊙{marked(run[0])}的{arc}" if self._zh else f"{arc} of ⊙{marked(run[0])}"
        return arc

    def in_words(self, term: Term) -> str | None:
        """Where CDL's own wording would show a circle's letter in an arc, or a mirror image backwards."""
        if term.name.startswith("RatioOf"):
            arcs = term.name.endswith("Arc")
            parts = map(self.arc_in_words, term.runs[::-1]) if arcs else map(polygon_sign, matched(term))
            return ("the ratio of {} to {}", "{}与{}的相似比")[self._zh].format(*parts)
        if term.name.endswith("OfArc"):
            wording = {"Measure": ("the measure of {}", "{}的度数"), "Length": ("the length of {}", "{}的长")}
            return wording[term.name.removesuffix("OfArc")][self._zh].format(self.arc_in_words(term.runs[0]))
        if term.name.endswith("OfSector"):
            measure, sector = term.name.removesuffix("OfSector"), self._sector(term.runs[0])
            return PREDICATES[measure].wording[self._zh].format("".join(sector))
        if term.name.endswith("OfShape"):
            is_shaded = str(term) == self.asked and self._labels.is_shaded
            region = ("the shaded region", "阴影部分") if is_shaded else ("the region {}", "图形{}")
            wording = {"Area": ("the area of {}", "{}的面积"), "Perimeter": ("the perimeter of {}", "{}的周长")}
            named = region[self._zh].format(marked(_corners(term.runs)))
            return wording[term.name.removesuffix("OfShape")][self._zh].format(named)
        if term.name.startswith(("Area", "Perimeter", "Height")) and not term.name.endswith(("Circle", "Sector")):
            run = term.runs[0]
            polygon = self._labels.kind(run, self._zh) + polygon_sign(self._labels.polygon(run))
            if term.name.startswith("Height"):
                base = marked(self._labels.segment(run[1:3]))
                return ("the height of {} over {}", "{}在{}边上的高")[self._zh].format(polygon, base)
            return PREDICATES[term.name.partition("Of")[0]].wording[self._zh].format(polygon)
        return None

    def _sized(self, letter: str, shape: str) -> str:
        return self._set.subscript(letter, shape) if self._set.latex else letter + shape

    def _arc(self, run: str) -> str:
        points, is_major = self._labels.arc(run)
        if self._set.latex:
            name = self._set.text(("major ", "优")[self._zh]) if is_major else ""
            name += rf"\overset{{\frown}}{{{marked(points)}}}"
        else:
            name = (("arc ", "major arc "), ("弧", "优弧"))[self._zh][is_major] + marked(points)
        if len(self._labels.construction.circles) > 1:
            name += f"_{marked(run[0])}" if self._set.latex else f"[⊙{marked(run[0])}]"
        return name

    def _sector(self, arc: str) -> tuple[str, str]:
        points, is_major = self._labels.arc(arc)
        return (("sector ", "major sector "), ("扇形", "大扇形"))[self._zh][is_major], marked(arc[0] + points)

    def _shape(self, term: Term, subject: str) -> str:
        run = term.runs[0]
        if subject == "Circle":
            return "⊙" + marked(run)
        if subject == "Sector":
            word, points = self._sector(run)
            return self._set.text(word) + points
        if subject != "Shape":
            corners = self._labels.polygon(run)
            word = self._labels.kind(run, True) if self._zh else ""
            return self._set.text(word) + marked(corners) if word else polygon_sign(corners)
        if sorted(map(len, term.runs)) == [2, 3]:
            arc = max(term.runs, key=len)
            words = ("semicircle ", "半圆") if self._labels.is_semicircle(arc) else ("segment ", "弓形")
            return self._set.text(words[self._zh]) + marked(self._labels.arc(arc)[0])
        return self._set.text(("region ", "图形")[self._zh]) + marked(_corners(term.runs))


def polygon_sign(corners: str) -> str:
    return "△" + marked(corners) if len(corners) == 3 else marked(corners)


def _corners(edges: tuple[str, ...]) -> str:
    steps = walk_edges(edges) if all(len(edge) > 1 for edge in edges) else None
    return "".join(dict.fromkeys("".join(tail for tail, _ in steps) if steps else "".join(edge[-2:] for edge in edges)))
