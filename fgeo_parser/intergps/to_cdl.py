"""From logic forms with coordinates to CDL. The forms have no direction, so the coordinates decide it."""

import re
from dataclasses import replace

from fgeo_parser.cdl import Construction, Problem, parse_statement
from fgeo_parser.cdl.checks import misfits
from fgeo_parser.cdl.normal import distinct
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure, Label, formalise
from fgeo_parser.figure.annotation import annotated
from fgeo_parser.figure.formalise import parallel, perpendicular
from fgeo_parser.figure.plane import TURN, cross, sweep
from fgeo_parser.intergps.diagram import Diagram
from fgeo_parser.intergps.forms import Form, parse_form
from fgeo_parser.intergps.spellings import POLYGONS
from fgeo_parser.intergps.to_figure import incidences, to_figure
from fgeo_parser.intergps.values import from_latex, label_text

_NO_COUNTERPART = "it has no counterpart in CDL"
_POLYGON_MEASURES = ("AreaOf", "PerimeterOf")
_CIRCLE_MEASURES = {name: name for name in ("RadiusOf", "DiameterOf", "AreaOf", "PerimeterOf")}
_CIRCLE_MEASURES["CircumferenceOf"] = "PerimeterOf"


def to_cdl(diagram: Diagram) -> Problem:
    """The diagram's construction and image CDL, and its figure. Each form that is left out is named in a warning."""
    forms, warnings = [], []
    for text in filter(str.strip, diagram.forms):
        try:
            forms.append(_tidy(parse_form(text)))
        except InputError as error:
            warnings.append(f"Left out {text[:80]}: {error}.")
    figure = to_figure(diagram, forms)
    problem = formalise(figure)
    for centre in sorted(set(diagram.circles) & figure.points.keys() - {circle.name for circle in figure.circles}):
        problem.construction_cdl.append(f"Cocircular({centre})")
        problem.image_cdl.append(f"IsCentreOfCircle({centre},{centre})")

    reader = _Reader(Figure.from_dict(problem.figure), Construction(problem.construction_cdl), forms)
    facts = []
    for form in dict.fromkeys(forms):
        try:
            facts += reader.facts(form)
        except InputError as error:
            warnings.append(f"Left out {str(form)[:80]}: {error}.")
    shown = annotated(reader.figure, well_formed(facts))
    return replace(
        problem,
        image_cdl=distinct(facts + problem.image_cdl),
        warnings=warnings + problem.warnings,
        figure=replace(shown, labels=shown.labels + list(reader.labels.values())).to_dict(),
    )


def _tidy(form: Form) -> Form:
    """Without stray spaces, with one spelling of an angle's label, and with the slip `Cirle` mended."""
    name = form.name.strip()
    args: list[Form | str] = []
    for part in form.args:
        label = re.fullmatch(r"angle\s+(\S+)\s*", part) if isinstance(part, str) else None
        args.append(_tidy(part) if isinstance(part, Form) else Form("Angle", (label[1],)) if label else part.strip())
    return Form("Circle" if name == "Cirle" else name, tuple(args))


class _Reader:
    def __init__(self, figure: Figure, construction: Construction, forms: list[Form]) -> None:
        self.figure, self.construction = figure, construction
        self.labels: dict[Form, Label] = {}
        for form in forms:
            for first, second in (form.args, form.args[::-1]) if form.name == "Equals" and len(form.args) == 2 else ():
                self._note_label(form, first, second)

    def _note_label(self, form: Form, measured: Form | str, name: Form | str) -> None:
        match measured, name:
            case Form("MeasureOf", (Form("Angle", (_, _, _)) as part,)), Form(
                "MeasureOf", (Form("Angle", (str(text),)),)
            ):
                kind = "angle"
            case Form("LengthOf", (Form("Line", (_, _)) as part,)), Form("LengthOf", (str(text),)):
                kind = "segment"
            case _:
                return
        if len(self.figure.points.keys() & set(part.args)) == len(part.args) and len(text) < 20:
            self.labels[form] = Label(kind, "".join(part.atoms), label_text(text), is_name=True)

    def facts(self, form: Form) -> list[str]:
        if form in self.labels:
            raise InputError("a label has no counterpart in CDL, and is kept in the figure only")
        if form.name in ("PointLiesOnLine", "PointLiesOnCircle"):
            self._check_incidence(form)
            return []
        fact = parse_statement(self._fact(form))
        if faults := misfits(fact, self.construction):
            raise InputError(faults[0])
        return [str(fact)]

    def _check_incidence(self, form: Form) -> None:
        between, rings = incidences([form])
        if not between and not rings:
            raise InputError("it needs different points, each one capital letter, and a line or a circle")
        self._placed(form.atoms[: 3 if between else 2])
        on_lines = all(self.construction.between(*run) for run in between)
        if not on_lines or not all(ring <= set(self.construction.circles.get(c, "")) for c, ring in rings.items()):
            raise InputError("the positions contradict it")

    def _fact(self, form: Form) -> str:
        match form:
            case Form("Equals", (left, right)):
                first, second = self._quantity(left, right), self._quantity(right, left)
                return f"Equal({first},{second})" if first[0].isupper() else f"Equal({second},{first})"
            case Form("Parallel", (left, right)):
                return parallel(self.figure, self._line(left), self._line(right))
            case Form("Perpendicular", (left, right)):
                return perpendicular(self.figure, self._corner(self._line(left), self._line(right)))
            case Form("Tangent", (line, Form("Circle", (str(circle), *_)))):
                ends, ring = self._line(line), self.construction.circles.get(circle, "")
                for contact in set(self.construction.line(*ends)) & set(ring):
                    return f"IsTangentOfCircle({ends.replace(contact, '')[0]}{contact},{circle})"
                raise InputError("the line has no point on the circle")
        raise InputError(_NO_COUNTERPART)

    def _quantity(self, part: Form | str, equal_to: Form | str = "") -> str:
        large = isinstance(equal_to, str) and equal_to.replace(".", "", 1).isdecimal() and float(equal_to) > 180
        match part:
            case Form("LengthOf", (Form("Line") as line,)) | (Form("Line") as line):
                return f"LengthOfLine({self._line(line)})"
            case Form("MeasureOf", (Form("Angle") as angle,)) | (Form("Angle") as angle):
                return f"MeasureOfAngle({self.figure.oriented(self._angle(angle))[:: -1 if large else 1]})"
            case Form("MeasureOf" | "LengthOf" as measure, (Form("Arc" | "Minor" | "Major") as arc,)):
                return f"{measure}Arc({self._arc(arc, large and measure == 'MeasureOf')})"
            case Form("LengthOf", (Form("RadiusOf" | "DiameterOf") as measured,)):
                return self._quantity(measured)
            case Form(measure, (Form("Circle", (str(circle), *_)),)) if measure in _CIRCLE_MEASURES:
                return f"{_CIRCLE_MEASURES[measure]}Circle({self._placed([circle])})"
            case Form(measure, (Form(kind, (_, _, _) | (_, _, _, _)) as polygon,)) if kind in POLYGONS:
                if measure in _POLYGON_MEASURES:
                    corners = self._counter_clockwise(self._placed(polygon.atoms))
                    return f"{measure}{'Triangle' if len(corners) == 3 else 'Quadrilateral'}({corners})"
            case Form("Add" | "SumOf" | "Mul" as name, terms):
                return f"{'Mul' if name == 'Mul' else 'Add'}({','.join(map(self._quantity, terms))})"
            case _ if value := from_latex(str(part)):  # 2(x+1) is parsed as a call
                return value
        raise InputError(_NO_COUNTERPART)

    def _placed(self, points: list[str]) -> str:
        for point in points:
            if point not in self.figure.points:
                raise InputError(f"{point[:20]} is no point with a known position of its own")
        if len(set(points)) < len(points):
            raise InputError("it repeats a point")
        return "".join(points)

    def _line(self, part: Form | str) -> str:
        if not isinstance(part, Form) or part.name != "Line" or len(part.atoms) != 2:
            raise InputError("a line is written Line(A, B)")
        return self._placed(part.atoms)

    def _angle(self, angle: Form) -> str:
        if len(angle.atoms) == 3:
            return self._placed(angle.atoms)
        for label in self.labels.values():
            if label.kind == "angle" and [label.text] == list(map(label_text, angle.atoms)):
                return label.points
        raise InputError("an angle needs three points, or a label that another form places")

    def _corner(self, first: str, second: str) -> str:
        shared = set(self.construction.line(*first)) & set(self.construction.line(*second))
        if len(shared) != 1:
            raise InputError("its lines do not meet at one point")
        [vertex] = shared
        return first.replace(vertex, "")[0] + vertex + second.replace(vertex, "")[0]

    def _arc(self, arc: Form, major: bool) -> str:
        points = self._placed(arc.atoms)
        if len(points) == 3 and points[0] in self.construction.circles:
            circles, points = [c for c in self.figure.circles if c.name == points[0]], points[1:]
        else:
            circles = [c for c in self.figure.circles if set(points) <= set(self.construction.circles[c.name])]
        if not circles or len(points) not in (2, 3):
            raise InputError("an arc needs two or three points of one circle")
        start, *rest = (self.figure.points[point] for point in points)
        turns = [sweep(start, circles[0].centre, point) for point in rest]
        major = major or arc.name == "Major"
        forwards = turns[0] < turns[1] if len(points) == 3 else (turns[0] <= TURN / 2) != major
        return circles[0].name + (points[0] + points[-1])[:: 1 if forwards else -1]

    def _counter_clockwise(self, corners: str) -> str:
        at = [self.figure.points[name] for name in corners]
        area = sum(cross(a, b) for a, b in zip(at, at[1:] + at[:1], strict=True))
        return corners if area > 0 else corners[0] + corners[:0:-1]
