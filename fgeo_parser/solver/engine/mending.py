"""Fits a statement to the figure: the spelling that its writer meant, and the sides that it takes for granted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from fgeo_parser.cdl import PREDICATES, Construction, Term
from fgeo_parser.cdl.checks import misfits, segments_of
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.terms import Argument
from fgeo_parser.solver.algebra.translation import Unusable
from fgeo_parser.solver.engine.figure_relations import FigureRelations

_CONVEX_SHAPES = (
    "Parallelogram",
    "Rhombus",
    "Rectangle",
    "Square",
    "Trapezoid",
    "IsoscelesTrapezoid",
    "RightTrapezoid",
)


def fit_to_figure(term: Term, relations: FigureRelations) -> Term:
    """A spelling that the construction has the parts for. Raises `Unusable`."""
    if not term.runs:
        return replace(term, args=tuple(fit_to_figure(a, relations) if isinstance(a, Term) else a for a in term.args))
    construction = relations.construction
    faults = misfits(term, construction)
    is_leg = term.name == "IsAltitudeOfTriangle" and term.runs[0] in (term.runs[1][:2], term.runs[1][::2])
    if not faults or (is_leg and construction.is_polygon(term.runs[1])):
        return term
    for variant in _variants(term, relations):
        if not misfits(variant, construction):
            return variant
    polygons = [run for kind, run in zip(PREDICATES[term.name].kinds, term.runs, strict=True) if kind == "polygon"]
    if all(_may_be_polygon(polygon, relations) for polygon in polygons):
        construction.vouched = set(polygons)
        fits = not misfits(term, construction)
        construction.vouched = set()
        if fits:
            relations.named_polygons += polygons
            return term
    raise misfit(term, construction, faults[0])


def _may_be_polygon(corners: str, relations: FigureRelations) -> bool:
    return not relations.is_reflex(corners[:3]) and not relations.construction.is_polygon(corners[::-1])


def misfit(term: Term, construction: Construction, detail: str) -> Unusable:
    """Names what the figure lacks, if that is the trouble."""
    for kind, run in zip(PREDICATES[term.name].kinds, term.runs, strict=True):
        if kind in ("circle", "arc"):
            if run[0] not in construction.circles:
                return Unusable("prover_no_circle", part=run[0])
        elif missing := set(run) - construction.points:
            return Unusable("prover_no_point", part=min(missing))
    for a, b in map(tuple, segments_of(term)):
        if a != b and not construction.has_line(a, b):
            return Unusable("prover_no_line", part=a + b)
    return Unusable("prover_misfit", detail=detail)


def _variants(term: Term, relations: FigureRelations) -> Iterator[Term]:
    """Other ways to write what the writer must have meant."""
    name, runs, kinds = term.name, term.runs, PREDICATES[term.name].kinds
    if name == "PerpendicularBetweenLine":
        first, second = (relations.construction.line(*run) if len(set(run)) > 1 else "" for run in runs)
        for foot in set(first) & set(second):
            yield Term(name, tuple(next(p for p in run if p != foot) + foot for run in runs))
    elif kinds == ("polygon", "polygon"):
        other = name.replace("Mirror", "") if "Mirror" in name else re.sub("(?=Similar|Congruent)", "Mirror", name)
        first, second = (run[0] + run[:0:-1] for run in runs)
        yield from (Term(name, (first, second)), Term(other, (runs[0], second)), Term(other, (first, runs[1])))
    else:
        choices = [_alternatives(name, kind, run, relations) for kind, run in zip(kinds, runs, strict=True)]
        if name in ("IsMedianOfTriangle", "IsAltitudeOfTriangle"):
            choices[1] = [turn for polygon in choices[1] for turn in rotations(polygon)]
        yield from (Term(name, variant) for variant in product(*choices))


def _alternatives(name: str, kind: str, run: str, relations: FigureRelations) -> list[str]:
    circles = list(relations.construction.circles)
    if kind in ("circle", "arc") and len(circles) == 1:
        return [circles[0] + run[1:]]
    if kind != "polygon":
        return [run, run[::-1]] if kind == "line" else [run]
    # Going round the other way must keep the special corner or sides in their places.
    if name == "RightTrapezoid":
        return [run, run[1::-1] + run[:1:-1]]
    kept = name == "RightTriangle" or "Trapezoid" in name or name.endswith("OfQuadrilateral")
    return [run, run[::-1] if kept else run[0] + run[:0:-1]]


def orient_angles(term: Term, relations: FigureRelations) -> Term:
    """Turns round what names the reflex side of an angle, or the wrong side of a line."""
    runs = term.runs
    if not runs:
        if _is_reflex_value(term):
            return term
        return replace(term, args=tuple(orient_angles(a, relations) if isinstance(a, Term) else a for a in term.args))
    reflex = any(map(relations.is_reflex, _convex_angles(term)))
    match term.name:
        case "MeasureOfAngle" if (
            relations.is_reflex(runs[0]) and relations.same_angle(runs[0]) not in relations.corners
        ):
            runs = (runs[0][::-1],)
        case "PerpendicularBetweenLine" if reflex:
            runs = runs[::-1]
        case "IsPerpendicularBisectorOfLine" | "IsBisectorOfAngle" if reflex:
            runs = (runs[0], runs[1][::-1])
        case "ParallelBetweenLine" if reflex:
            turns = [relations.turn(*angle) for angle in _convex_angles(term)]
            first, second = sum(turns[:2]), sum(turns[2:])
            runs = (runs[0][:: -1 if (first or second) < 0 else 1], runs[1][:: -1 if (second or first) < 0 else 1])
    return Term(term.name, runs)


def learn_sides(conditions: list[Term], goal: Term, relations: FigureRelations) -> None:
    """Tells the relations what the statements show of the figure, where the construction is silent."""
    construction = relations.construction
    angles = [angle for term in conditions for angle in _convex_angles(term)]
    corners = [turn[:3] for polygon in relations.named_polygons if len(polygon) == 3 for turn in rotations(polygon)]
    relations.learn([*angles, *corners, *construction.open_angles])
    relations.centres = {t.runs[1]: t.runs[0] for t in conditions if t.name == "IsCentreOfCircle"}
    terms = (inner for term in [*conditions, goal] for inner in term.walk())
    named = {relations.same_angle(term.runs[0]) for term in terms if term.name == "MeasureOfAngle"}
    for (p, t), circle in (term.runs for term in conditions if term.name == "IsTangentOfCircle"):
        # The whole circle is on one side of a tangent, so the angles to its points all turn the same way.
        others = (construction.circles[circle] + relations.centres.get(circle, "")).replace(t, "")
        side = sum(relations.turn(p, t, other) for other in others)
        spans = [(relations.same_angle(a), s) for o in others for a, s in ((p + t + o, 1), (o + t + p, -1))]
        widths = [(width, s) for angle, s in spans if (width := relations.wedges(angle))]
        side = side or min(widths, default=(0, 0))[1] or sum(s for angle, s in spans if angle in named)
        relations.learn([(p + t + other)[:: 1 if side > 0 else -1] for other in others if side])


def _stated_angle(term: Term) -> tuple[str, float] | None:
    """The angle and its size, if the statement gives one as a plain number."""
    sides: tuple[Argument, ...] = term.args if term.name == "Equal" else ()
    for angle, size in (sides, sides[::-1]) if sides else ():
        if isinstance(angle, Term) and angle.name == "MeasureOfAngle" and re.fullmatch(r"[\d.]+", str(size)):
            return angle.runs[0], float(str(size))
    return None


def _is_reflex_value(term: Term) -> bool:
    stated = _stated_angle(term)
    return stated is not None and stated[1] > 180


def _convex_angles(term: Term) -> list[str]:
    """The angles that a statement takes to be under 180°."""
    if stated := _stated_angle(term):
        return [] if stated[1] == 180 else [stated[0][:: 1 if stated[1] < 180 else -1]]
    if term.name in _CONVEX_SHAPES:
        return [turn[:3] for turn in rotations(term.runs[0])]
    templates = {
        "PerpendicularBetweenLine": "{0}{1}{2}",
        "IsPerpendicularBisectorOfLine": "{2}{1}{0}",
        "IsBisectorOfAngle": "{2}{0}{1} {1}{0}{4}",
        "ParallelBetweenLine": "{1}{0}{2} {1}{0}{3} {0}{2}{3} {1}{2}{3}",
    }
    return templates.get(term.name, "").format(*"".join(term.runs)).split()
