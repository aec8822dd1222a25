"""A `Figure` as a .ggb file. Its points are free, and everything else follows them when they are dragged."""

import os
import re
import zipfile
from collections import Counter
from collections.abc import Iterable

from lxml import etree

from fgeo_parser.figure.geogebra.annotations import ANGLE_DECORATIONS, SEGMENT_DECORATIONS
from fgeo_parser.figure.geogebra.archive import MEMBER
from fgeo_parser.figure.model import Circle, Figure, Label, Mark
from fgeo_parser.figure.notation import written
from fgeo_parser.figure.plane import TURN, dot, sweep
from fgeo_parser.files import atomic_path

_VIEW = 800, 600
_PANELS = 320, 200  # room for the algebra view and the toolbars
_TRANSPARENT = {"type": 0, "opacity": 0}


def write_ggb(figure: Figure, path: str | os.PathLike[str]) -> None:
    figure.check()
    root = etree.Element("geogebra", format="5.0")
    # Without a size, GeoGebra opens a window that is smaller than the view, and cuts the figure off.
    _add(etree.SubElement(root, "gui"), "window", width=_VIEW[0] + _PANELS[0], height=_VIEW[1] + _PANELS[1])
    _view(figure, etree.SubElement(root, "euclidianView"))
    _Writer(figure, etree.SubElement(root, "construction"))
    xml = etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)
    with atomic_path(os.fspath(path)) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        archive.writestr(
            zipfile.ZipInfo(MEMBER), xml, zipfile.ZIP_DEFLATED
        )  # undated, so equal figures give equal files


def _add(parent: etree._Element, tag: str, **attributes: object) -> etree._Element:
    def spelled(value: object) -> str:
        return (
            str(value).lower()
            if isinstance(value, bool)
            else repr(float(value))
            if isinstance(value, float)
            else str(value)
        )

    return etree.SubElement(parent, tag, {key: spelled(value) for key, value in attributes.items()})


def _stroke(dashed: bool) -> dict[str, int]:
    return {"type": 15 if dashed else 0}


def _view(figure: Figure, view: etree._Element) -> None:
    spots = [*figure.points.values(), *(c.centre + c.radius * d for c in figure.circles for d in (1 + 1j, -1 - 1j))]
    xs, ys = [at.real for at in spots] or [0], [at.imag for at in spots] or [0]
    scale = 0.8 / (max((max(xs) - min(xs)) / _VIEW[0], (max(ys) - min(ys)) / _VIEW[1]) or 0.02)
    x_zero, y_zero = (_VIEW[0] - scale * (max(xs) + min(xs))) / 2, (_VIEW[1] + scale * (max(ys) + min(ys))) / 2
    _add(view, "size", width=_VIEW[0], height=_VIEW[1])
    _add(view, "coordSystem", xZero=x_zero, yZero=y_zero, scale=scale, yscale=scale)
    _add(view, "evSettings", axes=False, grid=False, rightAngleStyle=1)


class _Writer:
    def __init__(self, figure: Figure, construction: etree._Element) -> None:
        self.figure, self.construction = figure, construction
        self._counts: Counter[str] = Counter()
        old_names = {letter: name for name, letter in reversed(figure.renamed.items())}
        self._labels = {
            name: old if re.fullmatch(r"[A-Z]('+|_\d)", old := old_names.get(name, "")) else name
            for name in figure.points
        }
        for name, at in figure.points.items():
            element = _add(construction, "element", type="point", label=self._labels[name])
            _add(element, "show", object=True, label=name not in figure.unlabelled)
            _add(element, "coords", x=at.real, y=at.imag, z=1.0)
        for circle in figure.circles:
            self._circle(circle)
        self._segments()
        for label in figure.labels:
            if label.kind == "arc":
                self._arc(next(c for c in figure.circles if c.name == label.points[0]), label.points[1:], label)
            elif label.kind == "angle":
                self._angle(figure.points_of(label), label, None)
        for mark in figure.marks:
            if len(mark.points) == 3:
                self._angle(figure.oriented(mark.points), None, mark)

    def _object(
        self,
        kind: str,
        command: str,
        inputs: Iterable[str],
        label: Label | None,
        stroke: dict[str, int],
        name: str = "",
    ) -> etree._Element:
        """`name` is the label to use, with {} for a running number."""
        name = name or kind[0] + "_{{{}}}"
        self._counts[name] += 1
        name = name.format(self._counts[name])
        node = _add(self.construction, "command", name=command)
        _add(node, "input", **{f"a{i}": self._labels.get(argument, argument) for i, argument in enumerate(inputs)})
        _add(node, "output", a0=name)
        element = _add(self.construction, "element", type=kind, label=name)
        _add(element, "show", object=True, label=label is not None)
        _add(element, "lineStyle", thickness=4, **stroke)
        if label:
            _add(element, "labelMode", val=3)
            _add(element, "caption", val=label.text if label.is_name else written(label.text, label.kind != "segment"))
        return element

    def _segments(self) -> None:
        """A GeoGebra segment carries one caption and one decoration. Others go on a transparent segment over it."""
        labels = [label for label in self.figure.labels if label.kind == "segment"]
        marks = [mark for mark in self.figure.marks if len(mark.points) == 2]
        for segment in self.figure.segments:
            finite = segment.kind == "segment"
            label = next((x for x in labels if set(x.points) == set(segment.ends) and (finite or x.is_name)), None)
            mark = next((x for x in marks if set(x.points) == set(segment.ends) and finite), None)
            labels, marks = [x for x in labels if x is not label], [x for x in marks if x is not mark]
            self._straight(segment.kind, self._along_arrows(segment.ends, mark), label, mark, _stroke(segment.dashed))
        for label in labels:
            self._straight("segment", label.points, label, None, _TRANSPARENT)
        for mark in marks:
            self._straight("segment", self._along_arrows(mark.points, mark), None, mark, _TRANSPARENT)

    def _along_arrows(self, ends: str, mark: Mark | None) -> str:
        """Arrows point along their segment, so parallel ones must all run the way of the first."""
        if mark is None or mark.kind != "arrows":
            return ends
        first = next(each for each in self.figure.marks if (each.kind, each.count) == (mark.kind, mark.count))
        a, b, c, d = (self.figure.points[name] for name in first.points + ends)
        return ends if dot(b - a, d - c) >= 0 else ends[::-1]

    def _straight(self, kind: str, ends: str, label: Label | None, mark: Mark | None, stroke: dict[str, int]) -> None:
        element = self._object(kind, kind.title(), ends, label, stroke)
        a, b = (self.figure.points[name] for name in ends)
        _add(element, "coords", x=a.imag - b.imag, y=b.real - a.real, z=a.real * b.imag - a.imag * b.real)
        _decorate(element, mark, SEGMENT_DECORATIONS)

    def _angle(self, angle: str, label: Label | None, mark: Mark | None) -> None:
        """GeoGebra turns the other way from CDL."""
        element = self._object("angle", "Angle", angle[::-1], label, _stroke(False), "α_{{{}}}")
        _add(element, "value", val=float(sweep(*(self.figure.points[name] for name in angle[::-1]))))
        _add(element, "angleStyle", val=0)
        _add(element, "arcSize", val=30 if label else 22)
        _add(element, "emphasizeRightAngle", val=bool(mark and mark.kind == "right"))
        if mark and mark.kind == "right" and abs(float(element.find("value").get("val")) - TURN / 4) > 1e-6:
            element.find("show").set("label", "true")  # GeoGebra draws a square only on a true right angle
            _add(element, "labelMode", val=3)
            _add(element, "caption", val="90°")
        _decorate(element, mark, ANGLE_DECORATIONS)

    def _circle(self, circle: Circle) -> None:
        for arc in circle.arcs:
            self._arc(circle, arc, None)
        if not circle.arcs:
            on_it = [
                name for name, at in self.figure.points.items() if self._same(abs(at - circle.centre), circle.radius)
            ]
            centre = self._centre(circle)
            inputs = (
                on_it[:3]
                if centre not in self.figure.points and len(on_it) > 2
                else [centre, [*on_it, repr(float(circle.radius))][0]]
            )
            self._matrix(
                self._object("conic", "Circle", inputs, None, _stroke(circle.dashed), f"c_{circle.name}"), circle
            )

    def _arc(self, circle: Circle, ends: str, label: Label | None) -> None:
        inputs = [self._centre(circle), *ends]
        self._matrix(
            self._object(
                "conicpart",
                "CircleArc",
                inputs,
                label,
                _TRANSPARENT if label else _stroke(circle.dashed),
                "d{}_" + circle.name,
            ),
            circle,
        )

    def _centre(self, circle: Circle) -> str:
        typed = f"({circle.centre.real:.15f}, {circle.centre.imag:.15f})"
        return next((name for name, at in self.figure.points.items() if self._same(at, circle.centre)), typed)

    def _same(self, first: complex, second: complex) -> bool:
        return abs(first - second) < 1e-7 * self.figure.size

    @staticmethod
    def _matrix(element: etree._Element, circle: Circle) -> None:
        constant = abs(circle.centre) ** 2 - circle.radius**2
        _add(element, "matrix", A0=1.0, A1=1.0, A2=constant, A3=0.0, A4=-circle.centre.real, A5=-circle.centre.imag)


def _decorate(element: etree._Element, mark: Mark | None, decorations: dict[int, tuple[str, int]]) -> None:
    for number, meaning in decorations.items():
        if mark and meaning == (mark.kind, mark.count):
            _add(element, "decoration", type=number)
