"""The facts that a file's commands state: a point made by Midpoint is a midpoint, whether or not it is marked so."""

from collections.abc import Iterator

from fgeo_parser.cdl import Term
from fgeo_parser.figure.geogebra.objects import Item, Objects
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.placing.facts import violation
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.figure.plane import cross, dot, unit

_EXACT = 1e-7  # over the figure's size. A point that is only near a line was not constructed on it
# Files have the commands' older names, and typed ones may have the newer.
_PERPENDICULARS = ("OrthogonalLine", "PerpendicularLine")
_SIDE_BISECTORS = ("LineBisector", "PerpendicularBisector")
_ANGLE_BISECTORS = ("AngularBisector", "AngleBisector")


class CommandFacts:
    def __init__(self, objects: Objects, figure: Figure) -> None:
        self.objects, self.figure, self.tolerance = objects, figure, _EXACT * figure.size

    def facts(self) -> list[Term]:
        """Of the figure's own points. Each is checked on the coordinates, since a command has several forms."""
        stated = dict.fromkeys(fact for item in self.objects.values() if item.command for fact in self._stated(item))
        sound = (fact for fact in stated if all(len(set(run)) == len(run) > 0 for t in fact.walk() for run in t.runs))
        placement = Placement.of(self.figure)
        return [fact for fact in sound if violation(fact, placement) < 10 * _EXACT]

    def _stated(self, item: Item) -> Iterator[Term]:
        inputs, line = item.inputs, self._line(item.label)
        if item.command == "Midpoint":
            yield Term("IsMidpointOfLine", (self._points([item.label]), self._segment(inputs)))
        elif item.command in (*_PERPENDICULARS, "Line") and len(inputs) == 2:
            name = "Parallel" if item.command == "Line" else "Perpendicular"
            yield Term(name, (line, self._line(inputs[1])))
        elif item.command in _SIDE_BISECTORS and (ends := self._segment(inputs)):
            for point in self._on(item.label):
                yield Term("Equal", tuple(Term("LengthOfLine", (point + end,)) for end in ends))
        elif item.command in _ANGLE_BISECTORS and len(angle := self._points(inputs)) == 3:
            yield from (Term("IsBisectorOfAngle", (angle[1] + point, angle)) for point in self._on(item.label))
        elif item.command == "Tangent" and inputs:
            yield Term("Tangent", (line, self._circle(inputs[-1])))
        elif item.type == "polygon" and item.command == "Polygon" and self.objects.corners(item) != inputs:
            yield Term("RegularPolygon", (self._points(self.objects.corners(item)),))

    def _points(self, arguments: list[str]) -> str:
        """Their letters, or nothing unless the figure has them all."""
        found = [
            name
            for position in self.objects.positions(arguments, len(arguments))
            for name, at in self.figure.points.items()
            if abs(at - position) <= self.tolerance
        ]
        return "".join(found) if len(found) == len(arguments) else ""

    def _segment(self, inputs: list[str]) -> str:
        is_named = len(inputs) == 1 and inputs[0] in self.objects
        ends = self._points(self.objects.ends(self.objects[inputs[0]]) if is_named else inputs)
        return ends if len(ends) == 2 else ""

    def _on(self, label: str) -> str:
        """The figure's points on a straight object, in order."""
        item = self.objects.get(label)
        if item is None or item.type not in ("line", "segment", "ray", "vector"):
            return ""
        ends = self.objects.positions(self.objects.ends(item), 2)
        equation = (ends[0], unit(ends[1] - ends[0])) if len(set(ends)) == 2 else self.objects.equation(item)
        if equation is None:
            return ""
        place, direction = equation
        offsets = {name: at - place for name, at in self.figure.points.items()}
        near = (name for name, offset in offsets.items() if abs(cross(direction, offset)) <= self.tolerance)
        return "".join(sorted(near, key=lambda name: dot(direction, offsets[name])))

    def _line(self, label: str) -> str:
        points = self._on(label)
        return points[:1] + points[-1:]

    def _circle(self, label: str) -> str:
        ring = self.objects.circle(self.objects[label]) if label in self.objects else None
        circles = self.figure.circles if ring else ()
        return next(
            (c.name for c in circles if ring and abs(c.centre - ring[0]) + abs(c.radius - ring[1]) <= self.tolerance),
            "",
        )
