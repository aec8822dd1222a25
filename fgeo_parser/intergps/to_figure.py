"""The figure that a diagram's positions, lines and incidence forms describe."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from statistics import fmean
from string import ascii_uppercase

from fgeo_parser.figure import Circle, Figure, Segment
from fgeo_parser.figure.plane import circle_through, cross, meet, segment_distance, unit
from fgeo_parser.intergps.diagram import Diagram
from fgeo_parser.intergps.forms import Form
from fgeo_parser.intergps.spellings import POLYGONS

_UNKNOWN = -1 - 1j
_LETTERS = frozenset(ascii_uppercase)
# As shares of the figure's size: how far a point may be from its line or circle if no form says so, and if one does.
_UNSTATED, _STATED = 0.012, 0.05

Between = tuple[str, str, str]  # an end, the point in the middle, the other end


def to_figure(diagram: Diagram, forms: Sequence[Form]) -> Figure:
    """Points that cannot be placed are left out, and so is a circle with no point on it."""
    between, rings = incidences(forms)
    at = {name: p.conjugate() for name, p in diagram.positions.items() if name in _LETTERS and p != _UNKNOWN}
    _place_unknown(at, between, rings)
    size = Figure(at).size
    at = {a: p for a, p in at.items() if not any(b < a and abs(p - at[b]) < 1e-3 * size for b in at)}

    between = [(a, m, b) for a, m, b in between if {a, m, b} <= at.keys()]
    errors = {(a, m, b): float(segment_distance(at[m], at[a], at[b])) for a, m, b in between}
    circles, slacks = [], [error for error in errors.values() if error <= _STATED * size]
    for centre, ring in rings.items():
        if centre in at and (radii := sorted(abs(at[p] - at[centre]) for p in ring & at.keys() - {centre})):
            fitting = [r for r in radii if abs(r - radii[len(radii) // 2]) <= _STATED * size]
            circles.append(Circle(centre, at[centre], fmean(fitting)))
            slacks += [abs(r - circles[-1].radius) for r in fitting]

    lines = [*diagram.lines, *(a + b for (a, _, b), error in errors.items() if error <= _STATED * size)]
    lines += [line for form in forms if form.name != "PointLiesOnLine" for line in _mentioned_lines(form)]
    ends = sorted({min(line, line[::-1]) for line in lines if len(line) == len(at.keys() & set(line)) == 2})
    figure = Figure(at, [Segment(pair) for pair in ends], circles)
    return replace(figure, tolerance=max(_UNSTATED, 1.05 * max(slacks, default=0) / figure.size))


def incidences(forms: Iterable[Form]) -> tuple[list[Between], dict[str, set[str]]]:
    """What the forms put on lines, and on the circle about each centre."""
    between, rings = [], defaultdict(set)
    for form in forms:
        match form:
            case Form("PointLiesOnLine", (str(point), Form("Line", (str(a), str(b))))):
                if len({a, point, b} & _LETTERS) == 3:
                    between.append((a, point, b))
            case Form("PointLiesOnCircle", (str(point), Form("Circle", (str(centre), *_)) | str(centre))):
                if len({point, centre} & _LETTERS) == 2:
                    rings[centre].add(point)
    return between, dict(rings)


def _place_unknown(at: dict[str, complex], between: list[Between], rings: dict[str, set[str]]) -> None:
    """A point with no position goes where two of its lines cross, or else midway between its neighbours."""
    for centre, ring in rings.items():
        known = [at[point] for point in sorted(ring & at.keys())]
        if centre not in at and len(known) > 2 and cross(known[1] - known[0], known[2] - known[0]):
            at[centre] = circle_through(*known[:3])[0]
    for point in sorted({middle for _, middle, _ in between} - at.keys()):
        spans = {(at[a], at[b]) for a, middle, b in between if middle == point and a in at and b in at}
        ordered = sorted(spans, key=lambda span: abs(span[0] - span[1]))[: len(_LETTERS)]
        crossing = (
            meet(a, b, c, d)
            for (a, b), (c, d) in combinations(ordered, 2)
            if abs(cross(unit(b - a), unit(d - c))) > 0.1
        )
        if ordered:
            at[point] = next(crossing, sum(ordered[0]) / 2)


def _mentioned_lines(form: Form) -> list[str]:
    lines = []
    for part in form.walk():
        if all(isinstance(argument, str) for argument in part.args):
            points = part.atoms + part.atoms[:1] if part.name in POLYGONS else part.atoms
            if (part.name, len(points)) in (("Line", 2), ("Angle", 3)) or part.name in POLYGONS:
                lines += [a + b for a, b in pairwise(points)]
    return lines
