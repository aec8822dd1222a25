"""Constructing the points that a text defines and its picture lacks. The picture's own points stay where they are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fgeo_parser.cdl import Construction, Term
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.cdl.notes import Note
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding.assembly import with_segments
from fgeo_parser.figure.grounding.cases import error_in_picture
from fgeo_parser.figure.placing.facts import margins, residuals
from fgeo_parser.figure.placing.implied import implied_layout, points_and_circles
from fgeo_parser.figure.placing.least_squares import Array, minimise
from fgeo_parser.figure.placing.placement import Placement

_MOST_POINTS = 5
_STARTS, _STEPS = 16, 40
_INCIDENCE_WEIGHT = 30.0  # a picture may be out of scale, but a point must be on its line
_MOST_ERROR = 0.35  # in radians, about
_ROOM = 0.12  # the least margin that is aimed for
_APART = 3.0  # in tolerances: the least distance from another point
_COMPARED = 6
# These place a point without putting it on a line or a circle.
_DEFINING = ("Reflection", "Rotation", "Translation", "Parallelogram", "Rectangle", "Rhombus", "Square")


def add_missing_points(diagram: DiagramReading, draft: Draft, letters: set[str]) -> DiagramReading:
    """The same diagram if there are none, or if the text leaves open how they lie among the other points."""
    figure = diagram.figure or Figure()
    facts = [statement.term for statement in draft.statements if statement.doubt is None]
    facts = list(dict.fromkeys(each for fact in facts for each in (*implied_layout(fact), fact)))
    defined = (point for fact in facts if _defines_points(fact) for point in points_and_circles([fact])[0])
    missing = sorted(set(defined) - figure.points.keys())
    if not 0 < len(missing) <= _MOST_POINTS:
        return diagram
    completed: dict = {}
    for points in _placings(figure, missing, facts):
        candidate = replace(figure, points=figure.points | points, unlabelled=figure.unlabelled | points.keys())
        candidate.tolerance *= figure.size / candidate.size
        try:
            completed.setdefault(_incidences(candidate, draft), candidate)
        except InputError:  # the letters ran out
            return diagram
    if len(completed) != 1:
        return diagram
    notes = [*diagram.notes, Note.of("points_constructed", letters=", ".join(missing))]
    return replace(diagram, figure=next(iter(completed.values())), notes=notes)


def _defines_points(fact: Term) -> bool:
    return fact.name.startswith("On") or fact.name in _DEFINING or "center" in fact.name or "Centroid" in fact.name


def _placings(figure: Figure, missing: Sequence[str], facts: Sequence[Term]) -> Iterator[dict[str, complex]]:
    """The best places from several starts, of those on which the facts nearly hold."""
    drawn, count = Placement.of(figure), len(missing)
    middle, size = np.mean([*drawn.at.values()]), figure.size

    def placement(vectors: Array) -> Placement:
        places = middle + size * (vectors[:count] + 1j * vectors[count:])
        return replace(drawn, at={**drawn.at, **dict(zip(missing, places, strict=True))})

    starts = 0.5 * np.random.default_rng(0).normal(size=(_STARTS, 2 * count))
    # Lengths say nothing, since the picture's scale is unknown.
    usable = [f for f in facts if f.points & set(missing) and error_in_picture(f, placement(starts[0])) is not None]

    def errors(vectors: Array) -> Array:
        at, rows = placement(vectors), [0 * vectors[0]]
        for fact in usable:
            weight = _INCIDENCE_WEIGHT if fact.name.startswith("On") else 1.0
            rows += [rows[0] + weight * error for error in residuals(fact, at)]
            rows += [rows[0] + np.maximum(_ROOM - margin, 0) for margin in margins(fact, at)]
        return np.array(rows)

    vectors, worst = minimise(errors, starts, _STEPS)
    for index in np.argsort(worst)[:_COMPARED]:
        at = placement(vectors[index]).at
        gaps = (abs(at[new] - at[other]) for new in missing for other in (*figure.points, *missing) if other != new)
        if worst[index] < min(_MOST_ERROR, worst.min() + 0.05) and min(gaps) > _APART * figure.tolerance * size:
            yield {name: complex(at[name]) for name in missing}


def _incidences(figure: Figure, draft: Draft) -> frozenset[str]:
    """The order of the figure's own points on each line and circle."""
    construction = Construction(with_segments(figure, draft).construction_cdl)
    runs = ("".join(point for point in run if point in figure.points) for run in construction.collinear)
    rings = ("".join(point for point in ring if point in figure.points) for ring in construction.circles.values())
    return frozenset([*(min(run, run[::-1]) for run in runs if len(run) > 2), *rings])
