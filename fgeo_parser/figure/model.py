"""A figure and its JSON form. Positions are complex numbers, x + yj, with y upwards."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from string import ascii_uppercase
from typing import Any

import numpy as np

from fgeo_parser.cdl import CDLError
from fgeo_parser.cdl.statements import walk_edges
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.errors import InputError
from fgeo_parser.figure.plane import cross

FORMAT_VERSION = 1
MAX_OBJECTS = 1000
MAX_COORDINATE = 1e12
# About a pixel on a screen, so a point that was dropped on a line by eye still counts as being on it.
DEFAULT_TOLERANCE = 0.002

COLOURS = ("grey", "black", "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "hatched")

_LABEL_POINTS = {"segment": (2,), "angle": (3,), "arc": (3,)}
_MARK_POINTS = {"right": (3,), "ticks": (2, 3), "arrows": (2,), "arcs": (3,)}


@dataclass(frozen=True)
class Segment:
    """A `kind` of "ray" goes on past the second end, and "line" past both."""

    ends: str
    kind: str = "segment"
    dashed: bool = False


@dataclass(frozen=True)
class Circle:
    """`arcs` are the drawn parts, each counter-clockwise between two points. With none, the whole circle is drawn."""

    name: str
    centre: complex
    radius: float
    arcs: tuple[str, ...] = ()
    dashed: bool = False


@dataclass(frozen=True)
class Label:
    """Writing on a "segment" (AB), an "angle" (AVB, in either order) or an "arc" (OAB, counter-clockwise).

    `text` is a CDL expression for the length or the degrees, unless the label is a name such as "1", "α" or "l".
    """

    kind: str
    points: str
    text: str
    is_name: bool = False
    reflex: bool = False


@dataclass(frozen=True)
class Mark:
    """A "right" angle, "arrows" on a segment, "arcs" in an angle or "ticks" on either. Like marks mean equal parts."""

    kind: str
    points: str
    count: int = 1


@dataclass(frozen=True)
class Region:
    """One shaded face. An edge is a segment (AB), an arc (OAB, counter-clockwise) or a whole circle (O)."""

    edges: tuple[str, ...]
    holes: tuple[tuple[str, ...], ...] = ()
    colour: str = "grey"  # one of `COLOURS`

    def mirrored(self) -> Region:
        def walk(edges: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(edge[:-2] + edge[-2:][::-1] for edge in reversed(edges))

        return Region(walk(self.edges), tuple(map(walk, self.holes)), self.colour)


@dataclass
class Figure:
    points: dict[str, complex] = field(default_factory=dict)
    segments: list[Segment] = field(default_factory=list)
    circles: list[Circle] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    unlabelled: set[str] = field(default_factory=set)  # points whose letter is not written in the drawing
    renamed: dict[str, str] = field(default_factory=dict)  # a name that CDL cannot hold, such as A' or A_1, to a letter
    tolerance: float = DEFAULT_TOLERANCE  # how far a point may be from its line or circle, as a share of `size`
    regions: list[Region] = field(default_factory=list)

    @classmethod
    def build(
        cls,
        points: Mapping[str, complex | tuple[float, float]],
        paths: Iterable[str] = (),
        circles: Mapping[str, float | str] | None = None,
    ) -> Figure:
        """A path such as "ABCA" joins its points in turn. A circle maps its centre to a radius or to a point on it.

        >>> Figure.build({"O": (0, 0), "A": (1, 0), "B": (0, 1)}, ["OABO"], {"O": "A"}).circles[0].radius
        1.0
        """
        at = {name: complex(*xy) if isinstance(xy, tuple | list) else complex(xy) for name, xy in points.items()}
        rings = [
            Circle(name, at[name], abs(at[reach] - at[name]) if isinstance(reach, str) else reach)
            for name, reach in (circles or {}).items()
        ]
        return cls(at, [Segment(path[i : i + 2]) for path in paths for i in range(len(path) - 1)], rings)

    @property
    def size(self) -> float:
        """The longest distance across the points and the whole circles. Turning a figure does not change it."""
        whole = [circle for circle in self.circles if not circle.arcs]
        centres = np.array([*self.points.values(), *(circle.centre for circle in whole)], complex)
        radii = np.array([0.0] * len(self.points) + [circle.radius for circle in whole])
        return float((abs(centres[:, None] - centres) + radii[:, None] + radii).max(initial=0.0)) or 1.0

    @property
    def names(self) -> dict[str, str]:
        """What the labels that are names stand for, such as {"1": "ABC", "l": "DE"}, in CDL's order of letters."""
        return {label.text: self.points_of(label) for label in self.labels if label.is_name}

    def points_of(self, label: Label) -> str:
        return self.oriented(label.points)[:: -1 if label.reflex else 1] if label.kind == "angle" else label.points

    def oriented(self, angle: str) -> str:
        """The spelling that CDL reads as the angle of at most 180°."""
        a, vertex, b = (self.points[name] for name in angle)
        return angle if cross(b - vertex, a - vertex) >= 0 else angle[::-1]

    def centre_point(self, circle: Circle) -> str | None:
        distance, name = min(((abs(at - circle.centre), n) for n, at in self.points.items()), default=(math.inf, ""))
        return name if distance <= self.tolerance * self.size else None

    def spare_letters(self, avoid: Iterable[str] = ()) -> list[str]:
        """The letters that are still free. Those in `avoid` come last."""
        free = set(ascii_uppercase) - self.points.keys() - {circle.name for circle in self.circles}
        last = set(avoid)
        return sorted(free, key=lambda letter: (letter in last, letter))

    def transformed(self, factor: complex = 1, shift: complex = 0, mirror: bool = False) -> Figure:
        """Mirrored in the x axis, then turned and scaled by `factor`, then moved."""

        def moved(at: complex) -> complex:
            return complex((at.conjugate() if mirror else at) * factor + shift)

        step = -1 if mirror else 1
        circles = [
            replace(c, centre=moved(c.centre), radius=c.radius * abs(factor), arcs=tuple(a[::step] for a in c.arcs))
            for c in self.circles
        ]
        labels = [
            replace(label, points=label.points[0] + label.points[1:][::step]) if label.kind == "arc" else label
            for label in self.labels
        ]
        regions = [region.mirrored() if mirror else region for region in self.regions]
        points = {name: moved(at) for name, at in self.points.items()}
        return replace(self, points=points, circles=circles, labels=labels, regions=regions)

    def check(self) -> None:
        """Raises `InputError` unless CDL can name everything, and everything refers to what is there."""
        if fault := next(self._faults(), None):
            raise InputError(f"The figure cannot be used: {fault}.")

    def to_dict(self) -> dict[str, Any]:
        regions = [
            {"edges": list(each.edges), "holes": list(map(list, each.holes)), "colour": each.colour}
            for each in self.regions
        ]
        return {
            "format_version": FORMAT_VERSION,
            "y": "up",
            "points": {name: [at.real, at.imag] for name, at in self.points.items()},
            "segments": [dict(vars(segment)) for segment in self.segments],
            "circles": [
                asdict(c) | {"centre": [c.centre.real, c.centre.imag], "arcs": [*c.arcs]} for c in self.circles
            ],
            "labels": [dict(vars(label)) for label in self.labels],
            "marks": [dict(vars(mark)) for mark in self.marks],
            "unlabelled": sorted(self.unlabelled),
            "renamed": dict(self.renamed),
            "tolerance": self.tolerance,
            **({"regions": regions} if regions else {}),
        }

    @classmethod
    def from_dict(cls, data: Any) -> Figure:
        """With "y": "down", as pixels are counted, the figure is flipped so that it looks the same."""
        if not isinstance(data, Mapping) or not isinstance(data.get("points"), Mapping):
            raise InputError("A figure is a JSON object whose 'points' maps each letter to [x, y].")
        if (version := data.get("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise InputError(f"Figure format {version!r:.20} is unknown to this release, which reads {FORMAT_VERSION}.")
        if data.get("y", "up") not in ("up", "down"):
            raise InputError("""A figure's 'y' is "up" or "down".""")

        def position(pair: Any) -> complex:
            x, y = map(float, pair)
            return complex(x, -y if data.get("y") == "down" else y)

        def circle(row: Any) -> Circle:
            shape = {"centre": position(row["centre"]), "radius": float(row["radius"])}
            return Circle(**{**row, **shape, "arcs": tuple(row.get("arcs", ()))})

        def region(row: Any) -> Region:
            return Region(**{**row, "edges": tuple(row["edges"]), "holes": tuple(map(tuple, row.get("holes", ())))})

        readers: dict[str, Any] = {
            "points": lambda points: {name: position(pair) for name, pair in points.items()},
            "segments": lambda rows: [Segment(row) if isinstance(row, str) else Segment(**row) for row in rows],
            "circles": lambda rows: [circle(row) for row in rows],
            "labels": lambda rows: [Label(**row) for row in rows],
            "marks": lambda rows: [Mark(**row) for row in rows],
            "unlabelled": set,
            "renamed": lambda names: {str(name): str(letter) for name, letter in names.items()},
            "tolerance": float,
            "regions": lambda rows: [region(row) for row in rows],
        }
        figure = cls()
        for key, value in data.items():
            if key not in (*readers, "format_version", "y"):
                raise InputError(f"A figure has no key {key!r:.40}. Its keys are {', '.join(readers)}.")
            try:
                if key in readers and value is not None:
                    setattr(figure, key, readers[key](value))
            except (TypeError, ValueError, KeyError, AttributeError, OverflowError) as error:
                raise InputError(f"The figure's '{key}' is malformed: {error!s:.100}.") from error
        figure.check()
        return figure

    def _faults(self) -> Iterator[str]:
        letters = tuple(ascii_uppercase)
        if len(self.points) > len(letters):
            yield f"it has {len(self.points)} points, and CDL has only {len(letters)} letters"
        counts = len(self.segments), len(self.circles), len(self.labels), len(self.marks), len(self.regions)
        if max(counts) > MAX_OBJECTS:
            yield f"it has more than the limit of {MAX_OBJECTS} segments, circles, labels, marks or regions"
        rings = [circle.name for circle in self.circles]
        yield from (f"{name!r:.20} is not one capital letter" for name in (*self.points, *rings) if name not in letters)
        yield from (f"two circles are named {name}" for name in rings if rings.count(name) > 1)
        for name, at in (*self.points.items(), *((circle.name, circle.centre) for circle in self.circles)):
            if not (abs(at.real) < MAX_COORDINATE and abs(at.imag) < MAX_COORDINATE):
                yield f"the coordinates of {name} are undefined or beyond {MAX_COORDINATE:g}"
        yield from (
            f"circle {c.name} needs a positive radius" for c in self.circles if not 0 < c.radius < MAX_COORDINATE
        )
        if not 0 < self.tolerance < 0.2:
            yield "its tolerance must be above 0 and below 0.2"
        closest = 1e-6 * self.size
        for name, at in self.points.items():
            yield from (
                f"{name} and {o} coincide" for o, p in self.points.items() if name < o and abs(at - p) < closest
            )
        yield from (f"{name!r:.20} is not a point" for name in self.unlabelled - self.points.keys())
        for segment in self.segments:
            yield from self._run_faults(segment.ends, (2,))
            if segment.kind not in ("segment", "ray", "line"):
                yield f"the kind of {segment.ends} must be segment, ray or line, not {segment.kind!r:.20}"
        flags = [stroke.dashed for stroke in self.segments] + [circle.dashed for circle in self.circles]
        flags += [flag for label in self.labels for flag in (label.is_name, label.reflex)]
        if not all(flag in (True, False) for flag in flags):
            yield "'dashed', 'is_name' and 'reflex' must be true or false"
        for circle in self.circles:
            yield from (fault for arc in circle.arcs for fault in self._run_faults(arc, (2,)))
        yield from self._annotation_faults(rings)
        yield from self._region_faults(rings)

    def _region_faults(self, rings: list[str]) -> Iterator[str]:
        for region in self.regions:
            if region.colour not in COLOURS:
                yield f"a region's colour is one of {', '.join(COLOURS)}"
            for edges in (region.edges, *region.holes):
                for edge in edges:
                    if not isinstance(edge, str) or (len(edge) != 2 and edge[:1] not in rings):
                        yield f"the edge {edge!r:.20} is no segment, and does not start with a circle's name"
                    if len(edge) > 1:
                        yield from self._run_faults(edge if len(edge) == 2 else edge[1:], (2,))
                is_circle = [len(edge) for edge in edges] == [1]
                if not is_circle and (min(map(len, edges), default=0) < 2 or walk_edges(edges) is None):
                    yield f"the edges {', '.join(edges):.60} of a region do not close"

    def _annotation_faults(self, rings: list[str]) -> Iterator[str]:
        for mark in self.marks:
            if str(mark.kind) not in _MARK_POINTS or not isinstance(mark.count, int) or not 1 <= mark.count <= 3:
                yield f"a mark is one of {', '.join(_MARK_POINTS)}, with a count from 1 to 3"
            yield from self._run_faults(mark.points, _MARK_POINTS[mark.kind])
        for label in self.labels:
            if str(label.kind) not in _LABEL_POINTS or not _is_short_line(label.text):
                yield f"a label is a short text on one of {', '.join(_LABEL_POINTS)}"
            if label.kind == "arc" and (not isinstance(label.points, str) or label.points[:1] not in rings):
                yield f"the arc {label.points!r:.20} does not start with a circle's name"
            run, sizes = (label.points[1:], (2,)) if label.kind == "arc" else (label.points, _LABEL_POINTS[label.kind])
            yield from self._run_faults(run, sizes)
            try:
                if not label.is_name:
                    parse_expression(label.text)
            except CDLError as error:
                yield f"the label {label.text!r} is no value: {error}"

    def _run_faults(self, run: Any, sizes: tuple[int, ...]) -> Iterator[str]:
        if not isinstance(run, str) or len(run) not in sizes or len(self.points.keys() & set(run)) < len(run):
            yield f"{run!r:.20} must name {' or '.join(map(str, sizes))} different points of it"


def _is_short_line(text: Any) -> bool:
    return isinstance(text, str) and 0 < len(text) < 100 and text.isprintable()
