"""Rewrites our school names as FormalGeo's, which say which way round their points go, wherever that is possible."""

from collections.abc import Iterator
from itertools import pairwise

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.cdl.checks import segments_of
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.statements import is_formalgeo, walk_edges
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.engine.figure_relations import FigureRelations
from fgeo_parser.solver.engine.mending import fit_to_figure

_SHAPES = {3: "Triangle", 4: "Quadrilateral"}
_ARC_MEASURES = {"ArcAngle": "MeasureOfArc", "ArcLength": "LengthOfArc", "SectorArea": "AreaOfSector"}
MOTIONS = ("Reflection", "Rotation", "Translation")
# These stay as they are. `computed/` or the algebra knows what they mean.
_KEPT = (*MOTIONS, "TouchOutside", "TouchInside", "Less", "LessOrEqual", "Integer")


class OutOfReach(Exception):
    """A statement is well formed, but no theorem speaks of it in this figure."""


def segments_named(statement: Term) -> Iterator[str]:
    """The segments that theorems need drawn, to reason about a statement."""
    yield from segments_of(statement)
    for term in statement.walk():
        kinds = PREDICATES[term.name].signature
        if not kinds or PREDICATES[term.name].role == "layout":
            continue
        for kind, run in zip(kinds + kinds[-1:] * len(term.args), term.args, strict=False):
            if isinstance(run, str) and kind in ("polygon", "triangle"):
                yield from sides_of(run)
            elif isinstance(run, str) and (kind in ("line", "angle") or (kind == "edge" and len(run) == 2)):
                yield from map("".join, pairwise(run))


def sides_of(corners: str) -> list[str]:
    return ["".join(side) for side in pairwise(corners + corners[0])]


def polygon_measure(measure: str, corners: str) -> Term:
    """The "Area" or "Perimeter" of a polygon whose corners go counter-clockwise."""
    if len(corners) in _SHAPES:
        return Term(f"{measure}Of{_SHAPES[len(corners)]}", (corners,))
    return Term(measure, (corners,))


class SchoolTerms:
    """Each method raises `OutOfReach` for what it cannot rewrite."""

    def __init__(self, relations: FigureRelations) -> None:
        self._relations, self._construction = relations, relations.construction

    def facts(self, term: Term) -> list[Term]:
        """Statements that together say the same."""
        name, runs = term.name, term.runs
        if is_formalgeo(term):
            return [fit_to_figure(term, self._relations)]
        if not term.points <= self._construction.points | self._construction.circles.keys():
            raise OutOfReach
        inner = [argument for argument in term.args if isinstance(argument, Term)]
        match name:
            case "Both":
                return [fact for part in inner for fact in self.facts(part)]
            case "Not" if inner[0].name in ("Less", "LessOrEqual"):
                return self.facts(
                    Term("Less" if inner[0].name == "LessOrEqual" else "LessOrEqual", inner[0].args[::-1])
                )
            case "Not" if inner[0].name == "Equal":
                return [Term(name, tuple(self.facts(inner[0])))]
            case "Parallel":
                return [self._parallel(*runs)]
            case "Perpendicular":
                a, vertex, b = self._corner(*runs)
                return [Term("PerpendicularBetweenLine", (a + vertex, b + vertex))]
            case "Tangent":
                return [self._tangent(*runs)]
            case "RegularPolygon":
                corners = self.counter_clockwise(runs[0])
                return [Term({3: "EquilateralTriangle", 4: "Square"}.get(len(corners), name), (corners,))]
            case "Similar" | "Congruent":
                return [self._pair(name, *runs)]
        if name == "Equal" or name in _KEPT:
            return [Term(name, tuple(map(self.quantity, term.args)))]
        raise OutOfReach

    def quantity(self, term: Argument) -> Argument:
        if not isinstance(term, Term):
            return term
        name, runs = term.name, term.runs
        if not runs:
            return Term(name, tuple(map(self.quantity, term.args)))
        if PREDICATES[name].is_formalgeo:
            return fit_to_figure(term, self._relations)
        if not term.points <= self._construction.points | self._construction.circles.keys():
            raise OutOfReach
        match name:
            case "Angle":
                return Term("MeasureOfAngle", (self._convex(runs[0]),))
            case "AngleBetweenLines":
                angle = Term("MeasureOfAngle", (self._corner(*runs),))
                return Term("Min", (angle, Term("Sub", (Expression("180"), angle))))
            case "DistanceToLine" if runs[0] in self._construction.line(*runs[1]):
                return Expression("0")
            case "Area" | "Perimeter":
                return polygon_measure(name, self.counter_clockwise(runs[0]))
            case "Inradius" | "Circumradius":
                return Term(name, (self.counter_clockwise(runs[0]),))
            case "ArcAngle" | "ArcLength" | "SectorArea":
                return Term(_ARC_MEASURES[name], (self._arc(*runs),))
            case "AreaOfShape" | "PerimeterOfShape":
                return self._shape(name.removesuffix("OfShape"), runs)
        return term

    def counter_clockwise(self, corners: str) -> str:
        """Without the corners at which the boundary goes straight on."""
        turns = zip(corners[-1] + corners[:-1], corners, corners[1:] + corners[0], strict=True)
        corners = "".join(b for a, b, c in turns if not self._construction.between(a, b, c))
        backwards = corners[:1] + corners[:0:-1]
        if len(corners) < 3:
            raise OutOfReach
        for order in (corners, backwards):
            if self._construction.is_polygon(order):
                return order
        if not (winding := self._relations.winding(sides_of(corners))):
            raise OutOfReach
        order = corners if winding > 0 else backwards
        self._relations.named_polygons.append(order)
        return order

    def _convex(self, angle: str) -> str:
        if self._construction.between(*angle) or self._relations.is_convex(angle):
            return angle
        if self._relations.is_reflex(angle):
            return angle[::-1]
        raise OutOfReach

    def _corner(self, first: str, second: str) -> str:
        """One of the angles at which two lines meet."""
        shared = set(self._construction.line(*first)) & set(self._construction.line(*second))
        if len(shared) != 1:
            raise OutOfReach
        [vertex] = shared
        return self._convex(first.replace(vertex, "")[0] + vertex + second.replace(vertex, "")[0])

    def _parallel(self, first: str, second: str) -> Term:
        for a, b in (first, first[::-1]):
            for c, d in (second, second[::-1]):
                if self._relations.is_convex(b + a + c) and self._relations.is_convex(a + c + d):
                    return Term("ParallelBetweenLine", (a + b, c + d))
        raise OutOfReach

    def _tangent(self, line: str, circle: str) -> Term:
        if circle not in self._construction.circles:
            raise OutOfReach
        for contact in self._construction.line(*line):
            if contact in self._construction.circles[circle]:
                return Term("IsTangentOfCircle", (line.replace(contact, "")[0] + contact, circle))
        if circle not in self._relations.centres:
            raise OutOfReach
        return Term("Tangent", (line, circle))

    def _pair(self, name: str, first: str, second: str) -> Term:
        one, other = self.counter_clockwise(first), self.counter_clockwise(second)
        if not len(first) == len(second) == len(one) == len(other):
            raise OutOfReach
        if len(first) not in _SHAPES:
            return Term(name, (first, second))
        mirror = "" if (one == first) == (other == second) else "Mirror"
        return Term(f"{mirror}{name}Between{_SHAPES[len(first)]}", (one, other))

    def _arc(self, circle: str, span: str) -> str:
        ring = "".join(point for point in self._construction.circles.get(circle, "") if point in span)
        if len(ring) < len(span):
            raise OutOfReach
        if len(span) == 3:
            forwards = span in rotations(ring)
        else:
            centre = self._relations.centres.get(circle, "")
            side = self._relations.turn(centre, *span) if centre else self._relations.centre_side(circle, span)
            if not side and not (centre and self._construction.between(span[0], centre, span[1])):
                raise OutOfReach
            forwards = side >= 0
        return circle + (span[0] + span[-1] if forwards else span[-1] + span[0])

    def _shape(self, measure: str, edges: tuple[str, ...]) -> Term:
        for edge in edges:
            if len(edge) != 2 and not set(edge[1:]) <= set(self._construction.circles.get(edge[0], "")):
                raise OutOfReach
        if len(edges) == 1 and len(set(edges[0][1:])) < 2 and len(edges[0]) != 2:
            if edges[0][0] not in self._construction.circles:
                raise OutOfReach
            return Term(f"{measure}OfCircle", (edges[0][0],))
        if measure == "Perimeter":
            return Term("PerimeterOfShape", edges)
        if any(len(edge) == 1 for edge in edges) or walk_edges(edges) is None:
            raise OutOfReach
        if all(len(edge) == 2 for edge in edges):
            return polygon_measure(measure, self.counter_clockwise("".join(edge[0] for edge in edges)))
        return Term("AreaOfShape", edges)
