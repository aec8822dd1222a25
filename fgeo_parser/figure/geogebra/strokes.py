"""The visible points, lines and circles of a GeoGebra construction."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from math import isfinite

from fgeo_parser.figure.geogebra.objects import Item, Objects
from fgeo_parser.figure.geogebra.points import Points, is_point_name
from fgeo_parser.figure.model import DEFAULT_TOLERANCE, Circle, Figure, Segment
from fgeo_parser.figure.plane import cross, dot, foot, unit

STRAIGHT = ("segment", "line", "ray", "vector")


class Strokes:
    """Builds `figure` under stand-in letters. `drawn` maps an object's label to its points there."""

    def __init__(self, objects: Objects) -> None:
        self.objects, self.figure = objects, Figure()
        self.drawn: dict[str, str] = {}
        self.skipped: dict[str, list[str]] = defaultdict(list)  # by reason
        self.circle_names: dict[str, str] = {}  # where the file asks for a letter, as in c_O
        shown = [item for item in objects.values() if item.shown]
        self._middle, self._size = self._extent(shown)
        self.points = Points(DEFAULT_TOLERANCE * self._size / 2)
        for item in sorted(shown, key=lambda item: not item.labelled):
            if item.type == "point":
                self._point(item)
        steps = {"polygon": self._path, "polyline": self._path, "conic": self._circle, "conicpart": self._circle}
        steps |= dict.fromkeys(("segment", "vector"), self._segment)
        for item in shown:
            if item.type in steps:
                steps[item.type](item)
        for item in shown:  # last, since a line is drawn through whatever points lie on it
            if item.type in ("line", "ray"):
                self._line(item)

    def key(self, argument: str) -> str | None:
        """The point for a command's input. A hidden point joins the figure without its letter."""
        position = self.objects.position(argument)
        return None if position is None else self.points.at(position, argument if argument in self.objects else "")

    def _extent(self, shown: list[Item]) -> tuple[complex, float]:
        names = [name for item in shown for name in (item.label, *self.objects.ends(item))]
        spots = [at for name in names if (at := self.objects.position(name)) is not None]
        rings = [ring for item in shown if item.type == "conic" and (ring := self.objects.circle(item))]
        if len(set(spots)) < 2:
            spots += [centre + radius * side for centre, radius in rings for side in (1, -1)]
        middle = sum(spots) / max(len(spots), 1)
        return middle, 2 * max((abs(at - middle) for at in spots), default=0) or 1.0

    def _point(self, item: Item) -> None:
        position = self.objects.position(item.label)
        if position is None:
            self.skipped["undefined coordinates"].append(item.label)
        else:
            self.points.at(position, item.caption if is_point_name(item.caption) else item.label, item.labelled)

    def _join(self, item: Item, a: str | None, b: str | None, kind: str = "segment") -> None:
        if a and b and a != b:
            if item.inked:
                self.figure.segments.append(Segment(a + b, kind, item.dashed))
            self.drawn[item.label] = a + b

    def _segment(self, item: Item) -> None:
        ends = self.objects.ends(item)
        if self.objects.positions(ends, 2):
            self._join(item, self.key(ends[0]), self.key(ends[1]))
        elif len(on_it := self._copied_ends(item)) == 2:
            self._join(item, on_it[0], on_it[1])
        else:
            self.skipped["undefined ends"].append(item.label)

    def _copied_ends(self, item: Item) -> list[str]:
        """A mirrored or turned segment stores only its line. Its ends are two points on it, as far apart as before."""
        original, equation = self.objects.get(next(iter(item.inputs), "")), self.objects.equation(item)
        ends = self.objects.positions(self.objects.ends(original), 2) if original else []
        if not ends or not equation or item.command not in ("Mirror", "Rotate", "Translate"):
            return []
        at = {key: self.points.places[key].position for key in self._on_line(*equation)}
        pairs = [[a, b] for a in at for b in at if a < b and abs(abs(at[a] - at[b]) - abs(ends[1] - ends[0])) < 1e-6]
        return pairs[0] if len(pairs) == 1 else []

    def _path(self, item: Item) -> None:
        """A polygon's sides are objects of their own, if the file names them."""
        if item.type == "polyline" or len(item.outputs) < 2:
            corners = item.inputs + item.inputs[:1] if item.type == "polygon" else item.inputs
            if not self.objects.positions(corners, len(corners)):
                self.skipped["undefined ends"].append(item.label)
                return
            for a, b in pairwise(corners):
                self._join(item, self.key(a), self.key(b))

    def _circle(self, item: Item) -> None:
        ring = self.objects.circle(item)
        arc = self.objects.arc(item, *ring) if ring and item.type == "conicpart" else None
        if ring is None or (item.type == "conicpart" and arc is None):
            other = ring is None and isfinite(sum(item.number("matrix", f"A{i}") for i in range(6)))
            reason = "a conic such as an ellipse, which CDL cannot express" if other else "undefined coordinates"
            self.skipped[reason].append(item.label)
            return
        (centre, radius), circles = ring, self.figure.circles
        ends = "".join(self.points.at(end) for end in arc or ())
        if len(set(ends)) == 1:
            return
        alike = (
            i for i, c in enumerate(circles) if abs(c.centre - centre) + abs(c.radius - radius) <= self.points.tolerance
        )
        if (index := next(alike, len(circles))) == len(circles):
            circles.append(Circle(chr(0xF000 + index), centre, radius, (ends,) if ends else (), item.dashed))
        elif circles[index].arcs and item.inked:
            circles[index] = replace(circles[index], arcs=(*circles[index].arcs, ends) if ends else ())
        if match := re.fullmatch(r"[a-z]\d*_\{?([A-Z])\}?", item.label):
            self.circle_names[circles[index].name] = match[1]
        for end in ends if item.command.endswith("Sector") else ():
            self._join(item, self.points.at(centre), end)
        self.drawn[item.label] = circles[index].name + ends

    def _line(self, item: Item) -> None:
        ends = self.objects.positions(self.objects.ends(item), 2)
        equation = (ends[0], unit(ends[1] - ends[0])) if len(set(ends)) == 2 else self.objects.equation(item)
        start = self.key(item.inputs[0]) if item.type == "ray" and item.command == "Ray" and item.inputs else None
        if equation is None or (item.type == "ray" and start is None):
            self.skipped["undefined coordinates"].append(item.label)
            return
        place, direction = equation
        on_it = self._on_line(place, direction)
        on_it = on_it[on_it.index(start) :] if start in on_it else on_it
        own = [key for end in ends if (key := self.points.find(end))]
        if len(on_it) < 2:  # CDL needs two points to name a line
            anchor = self.points.places[on_it[0]].position if on_it else foot(self._middle, place, place + direction)
            on_it = [self.points.at(anchor), self.points.at(anchor + direction * self._size / 2)]
        through = own if len(own) == 2 else on_it
        self._join(item, through[0], through[-1], item.type)

    def _on_line(self, place: complex, direction: complex) -> list[str]:
        offsets = {key: spot.position - place for key, spot in self.points.places.items()}
        near = (key for key, offset in offsets.items() if abs(cross(direction, offset)) <= self.points.tolerance)
        return sorted(near, key=lambda key: dot(direction, offsets[key]))
