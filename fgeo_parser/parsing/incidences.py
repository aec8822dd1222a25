"""Checking where the text puts its points against where the picture has them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from fgeo_parser.cdl import Construction, Term
from fgeo_parser.cdl.draft import Draft, Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.figure import Figure
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding.assembly import with_segments
from fgeo_parser.figure.placing.implied import implied_layout
from fgeo_parser.figure.plane import foot, unit

_ON_A_LINE = ("OnSegment", "OnLine", "OnRay", "OnExtension")
_ON_A_CIRCLE = ("OnCircle", "OnMinorArc", "OnMajorArc")
_NEAR = 0.05  # of the figure's size: a point that is this near its line or circle was meant to be on it


def check_incidences(diagram: DiagramReading, draft: Draft) -> tuple[DiagramReading, Draft]:
    """A point that just misses its line or circle is moved onto it. A statement that is still false is in doubt."""
    figure = diagram.figure or Figure()
    draft = replace(draft, statements=[_judged_centre(statement, figure) for statement in draft.statements])
    construction = Construction(diagram.construction_cdl)
    if all(_holds(fact, construction) for each in draft.statements for fact in _incidences(each.term, figure)):
        return diagram, draft
    construction = _construction(figure, draft)
    statements, notes = [], list(draft.notes)
    for statement in draft.statements:
        for fact in _incidences(statement.term, figure):
            if not _holds(fact, construction) and (moved := _moved_onto(fact, figure)):
                after = _construction(moved, draft)
                if _holds(fact, after) and _memberships(construction, figure) <= _memberships(after, figure):
                    figure, construction = moved, after
        statements.append(_judged(statement, figure, construction))
    return replace(diagram, figure=figure), replace(draft, statements=statements, notes=notes)


def _judged_centre(statement: Statement, figure: Figure) -> Statement:
    """The picture may show that the point is the centre of another circle than the text was taken to mean."""
    if statement.term.name != "IsCentreOfCircle":
        return statement
    point, name = statement.term.runs
    centres = {circle.name: figure.centre_point(circle) for circle in figure.circles}
    if centres.get(name, point) == point or point not in centres.values():
        return statement
    return replace(statement, doubt=statement.doubt or Note.of("centre_disagrees", span=statement.span, point=point))


def _construction(figure: Figure, draft: Draft) -> Construction:
    return Construction(with_segments(figure, draft).construction_cdl)


def _incidences(term: Term, figure: Figure) -> Iterator[Term]:
    """Those that the term states or implies, one point to each, as far as the figure has their letters."""
    circles = {circle.name for circle in figure.circles}
    for fact in (term, *implied_layout(term)) if term.name not in ("Either", "Not") else ():
        if fact.name in _ON_A_LINE and fact.points <= figure.points.keys() and fact.runs[0] not in fact.runs[1]:
            yield fact
        elif fact.name in _ON_A_CIRCLE and fact.runs[1] in circles:
            yield from (Term("OnCircle", (point, fact.runs[1])) for point in fact.runs[0] if point in figure.points)


def _holds(fact: Term, construction: Construction) -> bool:
    point, curve = fact.runs
    if fact.name == "OnCircle":
        return point in construction.circles.get(curve, "")
    places = {
        "OnSegment": construction.span(*curve),
        "OnLine": construction.line(*curve),
        "OnRay": construction.ray(*curve),
        "OnExtension": construction.ray(*curve).partition(curve[1])[2],
    }
    return point in places[fact.name]


def _moved_onto(fact: Term, figure: Figure) -> Figure | None:
    point, curve = fact.runs
    at = figure.points[point]
    if fact.name == "OnCircle":
        circle = next(circle for circle in figure.circles if circle.name == curve)
        target = circle.centre + circle.radius * unit(at - circle.centre)
    else:
        target = foot(at, *(figure.points[end] for end in curve))
    is_apart = all(
        abs(target - other) > figure.tolerance * figure.size for n, other in figure.points.items() if n != point
    )
    is_near = abs(target - at) < _NEAR * figure.size
    return replace(figure, points=figure.points | {point: complex(target)}) if is_near and is_apart else None


def _memberships(construction: Construction, figure: Figure) -> set[tuple[str, ...]]:
    lines = (sorted(figure.points.keys() & set(run)) for run in construction.collinear)
    rings = {(name, point) for name, ring in construction.circles.items() for point in ring if point in figure.points}
    return {triple for line in lines for triple in combinations(line, 3)} | rings


def _judged(statement: Statement, figure: Figure, construction: Construction) -> Statement:
    false = [fact for fact in _incidences(statement.term, figure) if not _holds(fact, construction)]
    if not false:
        return statement
    # Texts say "meets BC at D" and "on AB produced" without caring on which part of the line that is.
    if statement.term.name in _ON_A_LINE and _holds(on_line := Term("OnLine", statement.term.args), construction):
        return replace(statement, term=on_line)
    point, curve = false[0].runs
    curve = f"⊙{curve}" if false[0].name == "OnCircle" else curve
    doubt = Note.of("picture_disagrees", span=statement.span, point=point, curve=curve)
    return replace(statement, doubt=statement.doubt or doubt)
