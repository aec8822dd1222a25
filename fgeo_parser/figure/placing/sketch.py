"""A figure for a text that came with none."""

from collections.abc import Sequence

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.model import Circle, Figure, Segment
from fgeo_parser.figure.placing.implied import segments
from fgeo_parser.figure.placing.least_squares import Array
from fgeo_parser.figure.placing.legibility import clearance
from fgeo_parser.figure.placing.realise import realise
from fgeo_parser.figure.placing.system import System
from fgeo_parser.figure.plane import cross, unit

_TOLERANCE = 1e-5  # the coordinates are exact, so only what must be on a line is taken to be
_COMPARED = 8  # figures, of which the clearest is kept


def sketch(givens: Sequence[Term], goals: Sequence[Term] = (), pi: Expression | None = None) -> Figure | None:
    """To scale if the numbers fit a figure, and else without them. None if there is nothing to draw, or no way to."""
    layout = [fact for fact in givens if PREDICATES[fact.name].role == "layout" or fact.name == "IsCentreOfCircle"]
    shapes = [fact for fact in givens if PREDICATES[fact.name].role != "equation"]
    for facts in dict.fromkeys(map(tuple, (givens, shapes, layout))):
        for case in realise(facts, [*goals, *(fact for fact in givens if fact not in facts)], pi=pi) or ():
            figures = [figure_of(case.system, vector, [*givens, *goals]) for vector in case.vectors[:_COMPARED]]
            if figures and (case.system.points or case.system.circles):
                best = max(figures, key=clearance)
                if clearance(best) > 0:
                    return best
    return None


def figure_of(system: System, vector: Array, terms: Sequence[Term]) -> Figure:
    """One of the placer's vectors in the problem's own lengths, with the segments that the terms speak of."""
    placement = system.placement(vector)
    drawn = [*system.facts, *terms]
    # Another case of an Either may have points that this one lacks.
    lines = [ends for term in drawn for ends in segments(term) if set(ends) <= set(system.points)]
    lines += [fact.runs[0][0] + fact.runs[0][-1] for fact in drawn if fact.name == "Collinear"]
    figure = Figure(
        {name: complex(placement.at[name]) for name in system.points},
        [Segment(ends) for ends in dict.fromkeys(min(ends, ends[::-1]) for ends in lines)],
        [Circle(name, complex(placement.at[name.lower()]), float(placement.radii[name])) for name in system.circles],
        tolerance=_TOLERANCE,
    ).transformed(float(placement.scale))
    names = {inner.name for term in drawn for inner in term.walk()}
    return figure if names & {"XOfPoint", "YOfPoint"} else _upright(figure, system, may_mirror=not names & _HANDED)


# These names would change their meaning in a mirror.
_HANDED = {"Shape", "Cocircular", "Rotation", "MeasureOfAngle", "MeasureOfArc", "LengthOfArc", "AreaOfSector"}
_HANDED |= {"PerimeterOfSector", "AreaOfShape", "PerimeterOfShape", "IsMidpointOfArc"}


def _upright(figure: Figure, system: System, may_mirror: bool) -> Figure:
    """As textbooks draw it: the first polygon runs counter-clockwise, and stands on its second side."""
    corners = next((fact.runs[0] for fact in system.facts if fact.name == "Polygon"), None)
    if corners is None:
        ends = [figure.points[name] for segment in figure.segments[:1] for name in segment.ends]
        return figure.transformed(unit(ends[1] - ends[0]).conjugate()) if ends else figure
    a, b, c = (figure.points[name] for name in corners[:3])
    if cross(b - a, c - a) < 0:
        if may_mirror:
            return figure.transformed(unit(c - b), mirror=True)
        return figure.transformed(unit(b - c).conjugate())
    return figure.transformed(unit(c - b).conjugate())
