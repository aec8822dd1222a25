"""The objects of geogebra.xml, each with the command that made it and the numbers that GeoGebra stored for it."""

from __future__ import annotations

import re
from cmath import isfinite, phase, rect
from dataclasses import dataclass, field
from math import nan, sqrt

from lxml import etree

from fgeo_parser.errors import InputError
from fgeo_parser.figure.model import MAX_COORDINATE
from fgeo_parser.figure.plane import circle_through, cross, meet

MAX_OBJECTS = 5000
MAX_TEXT = 200

_NUMBER = r"\s*([-+]?[\d.]+(?:[eE][-+]?\d+)?)\s*"
# What a command makes, for an output that has no element of its own.
_OUTPUT_TYPES = {
    **{name: name.lower() for name in ("Segment", "Line", "Ray", "Polygon", "Angle", "Vector")},
    **{"Circle": "conic", "Midpoint": "point", "Intersect": "point", "PolyLine": "polyline"},
    **dict.fromkeys(("CircleArc", "CircleSector", "Semicircle", "CircumcircleArc", "CircumcircleSector"), "conicpart"),
}


@dataclass
class Item:
    label: str
    type: str
    node: etree._Element
    command: str = ""
    inputs: list[str] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)
    formula: str = ""

    def get(self, child: str, attribute: str = "val", default: str = "") -> str:
        found = self.node.find(child)
        return default if found is None else found.get(attribute, default)

    def number(self, child: str, attribute: str = "val", default: float = nan) -> float:
        return to_number(self.get(child, attribute), default)

    @property
    def shown(self) -> bool:
        by_default = "false" if self.type == "point" and not self.command else "true"
        return self.get("show", "object", by_default) == "true" and self.number("show", "ev", 0) % 2 == 0

    @property
    def labelled(self) -> bool:
        return self.get("show", "label", str(self.type == "point").lower()) == "true"

    @property
    def caption(self) -> str:
        return self.get("caption")[:MAX_TEXT] if self.labelled and self.get("labelMode") in ("3", "9") else ""

    @property
    def shows_value(self) -> bool:
        return self.labelled and self.get("labelMode") in ("1", "2", "9")

    @property
    def dashed(self) -> bool:
        return self.get("lineStyle", "type", "0") not in ("0", "-1")

    @property
    def inked(self) -> bool:
        """A transparent stroke draws nothing, but it can carry a caption."""
        return self.get("lineStyle", "opacity") != "0"

    @property
    def decoration(self) -> int:
        return {str(kind): kind for kind in range(8)}.get(self.get("decoration", "type"), 0)


def to_number(text: str | None, default: float = nan) -> float:
    try:
        return float(text or default)
    except ValueError:
        return nan


class Objects(dict[str, Item]):
    """By label, in the file's order. A position is None where GeoGebra calls the object undefined."""

    def __init__(self, construction: etree._Element) -> None:
        if len(construction) > 2 * MAX_OBJECTS:
            raise InputError(f"it has more than the limit of {MAX_OBJECTS} objects")
        self._positions: dict[str, complex | None] = {}
        for node in construction:
            label = node.get("label", "")
            if node.tag == "command":
                self._add_outputs(node)
            elif node.tag == "expression":
                self[label] = Item(label, node.get("type", ""), node, formula=node.get("exp", ""))
            elif node.tag == "element":
                item = self.setdefault(label, Item(label, "", node))
                item.type, item.node = node.get("type", "").lower(), node
            if len(self) > MAX_OBJECTS:
                raise InputError(f"it has more than the limit of {MAX_OBJECTS} objects")
        for item in self.values():
            if item.type == "point":
                self._positions[item.label] = self._point(item)

    def _add_outputs(self, node: etree._Element) -> None:
        name, (inputs, outputs) = node.get("name", ""), (_arguments(node.find(tag)) for tag in ("input", "output"))
        for index, label in enumerate(outputs):
            kind = "segment" if name == "Polygon" and index else _OUTPUT_TYPES.get(name, "")
            if label:
                self[label] = Item(label, kind, node, name, inputs, outputs)

    def position(self, argument: str) -> complex | None:
        """Of a point's label, of typed coordinates, or of a midpoint."""
        if argument in self:
            return self._positions.get(argument)
        if match := re.fullmatch(rf"\({_NUMBER},{_NUMBER}\)", argument):
            return _defined(complex(to_number(match[1]), to_number(match[2])))
        if match := re.fullmatch(r"Midpoint[\[(]([^,]+),([^,]+)[\])]", argument):
            a, b = (self._positions.get(name.strip()) for name in match.groups())
            return None if a is None or b is None else (a + b) / 2
        return None

    def positions(self, arguments: list[str], count: int) -> list[complex]:
        """Of exactly `count` arguments that are all defined points. Otherwise empty."""
        found = [at for argument in arguments[:count] if (at := self.position(argument)) is not None]
        return found if len(found) == len(arguments) == count else []

    def _point(self, item: Item) -> complex | None:
        if item.node.find("coords") is not None:
            x, y, z = item.number("coords", "x"), item.number("coords", "y"), item.number("coords", "z", 1)
            return _defined(complex(x / z, y / z)) if z else None
        if item.command == "Midpoint" and (ends := self.positions(item.inputs, 2) or self._ends_of_inputs(item)):
            return (ends[0] + ends[1]) / 2
        if item.command == "Intersect" and len(ends := self._ends_of_inputs(item)) == 4:
            return meet(*ends) if cross(ends[1] - ends[0], ends[3] - ends[2]) else None
        return self.position(item.formula)

    def _ends_of_inputs(self, item: Item) -> list[complex]:
        return [at for name in item.inputs if name in self for at in self.positions(self.ends(self[name]), 2)]

    def ends(self, item: Item) -> list[str]:
        """The two points that define a segment, ray, line or vector, if its command names them."""
        if item.command == "Polygon" and item.label in item.outputs[1:]:
            corners, side = self.corners(item), item.outputs.index(item.label) - 1
            return (corners + corners[:1])[side : side + 2]
        if item.command == "Segment" and len(item.outputs) == 2:  # of a given length: the far end is an output
            return [*item.inputs[:1], item.outputs[1]]
        return item.inputs if item.command in ("Segment", "Ray", "Line", "Vector") else []

    def corners(self, polygon: Item) -> list[str]:
        if len(polygon.inputs) == 3 and self.position(polygon.inputs[2]) is None and len(polygon.outputs) > 4:
            return polygon.inputs[:2] + polygon.outputs[(len(polygon.outputs) + 3) // 2 :]  # regular
        return polygon.inputs

    def equation(self, item: Item) -> tuple[complex, complex] | None:
        """A place on a line, ray or segment, and its direction."""
        normal = complex(item.number("coords", "x"), item.number("coords", "y"))
        place = _defined(-item.number("coords", "z") / normal.conjugate()) if normal else None
        return None if place is None else (place, -1j * normal / abs(normal))

    def circle(self, item: Item) -> tuple[complex, float] | None:
        """None for any other conic."""
        if item.node.find("matrix") is None:
            return self._circle_of_command(item)
        xx, yy, constant, xy, x, y = (item.number("matrix", f"A{i}") for i in range(6))
        if not xx or not abs(xx - yy) + abs(xy) <= 1e-7 * abs(xx):
            return None
        centre = _defined(complex(-x / xx, -y / xx))
        square = nan if centre is None else abs(centre) ** 2 - constant / xx
        return (centre, sqrt(square)) if centre is not None and 0 < square < MAX_COORDINATE**2 else None

    def _circle_of_command(self, item: Item) -> tuple[complex, float] | None:
        two, three = self.positions(item.inputs, 2), self.positions(item.inputs, 3)
        if item.command == "Semicircle" and two:
            centre, radius = (two[0] + two[1]) / 2, abs(two[1] - two[0]) / 2
        elif item.command in ("CircleArc", "CircleSector", "Circle") and (
            at := two if item.command == "Circle" else three
        ):
            centre, radius = at[0], abs(at[1] - at[0])
        elif item.command.startswith("Circ") and three and cross(three[1] - three[0], three[2] - three[0]):
            centre, radius = circle_through(*three)
        elif item.command == "Circle" and (at := self.positions(item.inputs[:1], 1)):
            centre, radius = at[0], to_number(item.inputs[-1])
        else:
            return None
        return (centre, radius) if 0 < radius < MAX_COORDINATE else None

    def arc(self, item: Item, centre: complex, radius: float) -> tuple[complex, complex] | None:
        """Where an arc or sector starts and ends, counter-clockwise."""
        at = self.positions(item.inputs, 2 if item.command == "Semicircle" else 3)
        if not at or not item.command.startswith(("Circ", "Semicircle")):
            return None
        if item.command.startswith("Circum"):
            at = at[:: 2 if cross(at[1] - at[0], at[2] - at[0]) > 0 else -2]
        start, end = at[::-1] if item.command == "Semicircle" else at[-2:]
        return centre + rect(radius, phase(start - centre)), centre + rect(radius, phase(end - centre))


def _arguments(node: etree._Element | None) -> list[str]:
    attributes = {} if node is None else dict(node.attrib)
    return [attributes[key] for index in range(len(attributes)) if (key := f"a{index}") in attributes]


def _defined(at: complex) -> complex | None:
    return at if isfinite(at) and max(abs(at.real), abs(at.imag)) < MAX_COORDINATE else None
