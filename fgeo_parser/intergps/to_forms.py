"""From a figure, or from CDL with no coordinates, to logic forms in the spelling of the refined Geometry3K labels."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from fgeo_parser.cdl import Construction, Problem, Term
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure, formalise
from fgeo_parser.figure.formalise import construct
from fgeo_parser.figure.model import Circle
from fgeo_parser.intergps.diagram import FORMS_KEY, Diagram
from fgeo_parser.intergps.forms import Form, call
from fgeo_parser.intergps.values import symbol, to_latex

_RADIUS = "radius_0_0"  # a placeholder, to the solver and to the metric
_SMALLEST_PICTURE = 50  # a smaller figure is not in pixels
_PICTURE = 400


def to_diagram(source: Problem | Figure) -> Diagram:
    """The logic forms of a figure, or of a problem's construction and image CDL. Only a figure gives positions.

    >>> to_diagram(Figure.build({"A": (0, 0), "B": (1, 0), "C": (2, 0)}, ["AC"])).forms
    ['PointLiesOnLine(B, Line(A, C))']
    """
    problem = formalise(source) if isinstance(source, Figure) else source
    if FORMS_KEY in problem.extra:  # a model wrote the forms itself
        return Diagram.from_dict(problem.extra)
    figure = Figure.from_dict(problem.figure) if problem.figure else None
    writer = _Writer(problem, figure)
    diagram = Diagram(lines=writer.lines(), circles=sorted(set(writer.centres.values())))
    forms = []
    for fact in well_formed(problem.image_cdl):
        try:
            forms += writer.fact(fact)
        except InputError:
            diagram.warnings.append(f"Left out {fact}: it has no counterpart among a diagram's logic forms.")
    diagram.forms = list(dict.fromkeys(map(str, [*forms, *writer.names(), *writer.incidences()])))
    if figure:
        diagram.positions = _pixels(figure, writer.points, writer.centres)
    else:
        diagram.warnings.append("There are no coordinates, so point_positions is empty. The Inter-GPS solver needs it.")
    return diagram


class _Writer:
    def __init__(self, problem: Problem, figure: Figure | None) -> None:
        self.construction = Construction(problem.construction_cdl)
        self.figure, dividing = figure, self._dividing(figure) if figure else set()
        if figure and dividing - self.construction.points:
            self.construction = Construction(construct(figure, self.construction.points | dividing).construction_cdl)
        stated = [fact.runs for fact in well_formed(problem.image_cdl) if fact.name == "IsCentreOfCircle"]
        centres = {circle: point for point, circle in stated}
        self.centres = {circle: centres.get(circle, circle) for circle in self.construction.circles}
        self.points = self.construction.points - (self._bystanders(problem) - dividing)

    @staticmethod
    def _dividing(figure: Figure) -> set[str]:
        """Unlettered points that were marked part way along one line. CDL leaves them out, and logic forms do not."""
        if not figure.unlabelled:
            return set()
        whole = Construction(construct(figure, figure.points).construction_cdl)
        inner = {point for run in whole.collinear for point in run[1:-1]} - set("".join(whole.circles.values()))
        return {point for point in inner & figure.unlabelled if len(whole.rays(point)) == 2} - whole.circles.keys()

    def _bystanders(self, problem: Problem) -> set[str]:
        """Points with no letter that nothing speaks of, and whose lines have two lettered points to go by."""
        if not self.figure:
            return set()
        statements = well_formed([*problem.image_cdl, *problem.text_cdl, problem.goal_cdl or ""])
        spoken = set(self.centres.values()).union(
            *(statement.points for statement in statements), *(label.points for label in self.figure.labels)
        )
        unlettered, construction = self.figure.unlabelled, self.construction
        return {
            point
            for point in unlettered - spoken
            if all(len(set(construction.line(point, ray[0])) - unlettered) > 1 for ray in construction.rays(point))
        }

    def lines(self) -> list[str]:
        pairs = combinations(sorted(self.points), 2)
        return [a + b for a, b in pairs if self.construction.has_line(a, b)]

    def incidences(self) -> Iterator[Form]:
        for run in self.construction.collinear:
            for a, middle, b in combinations(filter(self.points.__contains__, run), 3):
                yield call("PointLiesOnLine", middle, call("Line", a, b))
        for circle, ring in self.construction.circles.items():
            for point in filter(self.points.__contains__, ring):
                yield call("PointLiesOnCircle", point, call("Circle", self.centres[circle], _RADIUS))

    def names(self) -> Iterator[Form]:
        """CDL has no place for an angle's label, so these come from the figure."""
        for label in self.figure.labels if self.figure else ():
            if label.is_name and label.kind == "angle" and set(label.points) <= self.construction.points:
                name = call("MeasureOf", call("Angle", symbol(label.text)))
                yield call("Equals", call("MeasureOf", self._angle(label.points)), name)

    def fact(self, fact: Term) -> list[Form]:
        match fact.name, fact.runs:
            case "IsCentreOfCircle", _:
                return []
            case "Equal", _:
                return [Form("Equals", tuple(map(self._quantity, fact.args)))]
            case "PerpendicularBetweenLine", lines:
                return [Form("Perpendicular", tuple(call("Line", *line) for line in lines))]
            case "ParallelBetweenLine", lines:
                return [Form("Parallel", tuple(self._whole(line) for line in lines))]
            case "IsTangentOfCircle", (line, circle):
                return [call("Tangent", call("Line", *line), call("Circle", self.centres.get(circle, circle)))]
        raise InputError(fact.name)

    def _quantity(self, quantity: Argument) -> Form | str:
        if isinstance(quantity, Expression):
            return to_latex(quantity)
        assert isinstance(quantity, Term)
        if quantity.name in ("Add", "Mul"):
            return Form(quantity.name, tuple(map(self._quantity, quantity.args)))
        measure, _, subject = quantity.name.partition("Of")
        if len(quantity.runs) != 1 or subject == "Sector":
            raise InputError(quantity.name)
        [run] = quantity.runs
        match subject:
            case "Angle":
                return call("MeasureOf", self._angle(run))
            case "Arc":
                return call(f"{measure}Of", self._arc(*run))
            case "Circle":
                return call(f"{measure}Of", call("Circle", self.centres.get(run, run)))
        return call(f"{measure}Of", call(subject, *run))

    def _angle(self, run: str) -> Form:
        return call("Angle", *run)

    def _whole(self, line: str) -> Form:
        points = [point for point in self.construction.line(*line) if point in self.points or point in line]
        return call("Line", points[0], points[-1])

    def _arc(self, circle: str, start: str, end: str) -> Form:
        """Two points name the minor arc. The other needs a point on its way."""
        drawn = next((c for c in self.figure.circles if c.name == circle), None) if self.figure else None
        if not (self.figure and drawn and _is_major(self.figure, drawn, start, end)):
            return call("Arc", start, end)
        ring = 2 * self.construction.circles.get(circle, "")
        between = [point for point in ring.partition(start)[2].partition(end)[0] if point in self.points]
        return call("Arc", start, between[0], end) if between else call("Major", call("Arc", start, end))


def _is_major(figure: Figure, circle: Circle, start: str, end: str) -> bool:
    if not {start, end} <= figure.points.keys():
        return False
    # Either half of a circle may pass for the minor arc.
    return ((figure.points[end] - circle.centre) / (figure.points[start] - circle.centre)).imag < -0.05


def _pixels(figure: Figure, points: Iterable[str], centres: Mapping[str, str]) -> dict[str, complex]:
    """As in Geometry3K, the origin is the top left corner of the drawing, not of the picture."""
    at = {centres[c.name]: c.centre for c in figure.circles if c.name in centres}
    at |= {name: figure.points[name] for name in points if name in figure.points}
    reaches = [c.centre + c.radius * (-1 + 1j) for c in figure.circles if not c.arcs]
    corner = _top_left([*figure.points.values(), *at.values(), *reaches])
    scale = 1 if figure.size >= _SMALLEST_PICTURE else _PICTURE / figure.size
    moved = {name: (at[name] - corner) * scale for name in sorted(at)}
    return {name: complex(round(p.real, 2), round(abs(p.imag), 2)) for name, p in moved.items()}


def _top_left(positions: Sequence[complex]) -> complex:
    return complex(min((p.real for p in positions), default=0), max((p.imag for p in positions), default=0))
