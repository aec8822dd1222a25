"""What each label gives the value of, and those values in one unit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import median

import numpy as np

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.algebra import canonical
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.values import factor
from fgeo_parser.figure import Figure, Label
from fgeo_parser.figure.model import Region
from fgeo_parser.figure.regions import area_of, encloses, find_regions, outlines, perimeter_of
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.dimensions import Span
from fgeo_parser.vision.linework import Linework
from fgeo_parser.vision.words import Word
from fgeo_parser.vision.writing import UNKNOWN, Writing

_OF_CIRCLE = {
    "r": "RadiusOfCircle",
    "radius": "RadiusOfCircle",
    "d": "DiameterOfCircle",
    "diameter": "DiameterOfCircle",
}
_OF_RING = {"R": max, "r": min, "D": max, "d": min}  # which of two circles with one centre
_WIDEST_RATIO = 40  # between two lengths of one figure. A unit that would exceed it was misread


@dataclass(frozen=True)
class Measure:
    """`of` is a label's place in the figure, or a quantity that no label can be put on, such as an area."""

    word: Word
    of: Label | Term
    rival: Label | None = None  # where else it may belong
    rival_odds: float = 0.0


def is_caption(word: Word, work: Linework) -> bool:
    """Whether it says itself what it is the value of, as "AB = 5", "r = 3" and "20 cm²" do."""
    writing = word.writing
    is_of_circle = writing.subject.lower() in _OF_CIRCLE and len(work.circles) == 1
    is_of_circle |= writing.subject in _OF_RING and len(work.circles) == 2 and len(set(work.centres.values())) == 1
    return bool(writing.is_area or writing.coordinates or len(writing.subject) > 1 or is_of_circle)


def spanned(span: Span, circles: dict[FittedCircle, str]) -> Label | Term:
    points = "".join(vertex.name for vertex in span.vertices)
    if span.circle:
        return Term(_OF_CIRCLE[span.kind], (circles[span.circle],))
    return Label("segment", points, "") if span.kind == "segment" else Term("DistanceToLine", (points[0], points[1:]))


def captioned(writing: Writing, place: complex, figure: Figure, names: dict[str, str]) -> Iterator[Label | Term]:
    """What a caption at this place is the value of, if the figure has it. `names` are those of its angles."""
    subject = writing.subject.removeprefix("m")
    points = names.get(subject[1:], subject[1:]) if subject.startswith("∠") else subject
    if not writing.value or writing.value == UNKNOWN:
        return
    if writing.is_area or subject.lower() == "perimeter":
        yield from _of_face(writing, place, figure)
    elif subject.lower() in _OF_CIRCLE and len(figure.circles) == 1:
        yield Term(_OF_CIRCLE[subject.lower()], (figure.circles[0].name,))
    elif subject in _OF_RING and len(figure.circles) == 2:
        circle = _OF_RING[subject](figure.circles, key=lambda circle: circle.radius)
        yield Term(_OF_CIRCLE[subject.lower()], (circle.name,))
    elif len(points) == len(set(points) & figure.points.keys()) == (3 if "∠" in subject else 2):
        yield Label("angle" if "∠" in subject else "segment", points, "")


def _of_face(writing: Writing, place: complex, figure: Figure) -> Iterator[Term]:
    """That in which it stands, or the separate shape that it is under, or the only one. Dashed lines cut none."""
    solid = replace(figure, segments=[segment for segment in figure.segments if not segment.dashed])
    named, faces = find_regions(solid)
    rims = {face: outlines(named, face) for face in faces}
    meant = [face for face in faces if encloses(rims[face], place)] or _apart_and_over(rims, place) or faces
    if len(meant) == 1 and named.points.keys() == figure.points.keys():
        yield area_of(meant) if writing.is_area else perimeter_of(meant)


def _apart_and_over(rims: dict[Region, list[np.ndarray]], place: complex) -> list[Region]:
    """The face that spans the place from left to right, if no other reaches into its span."""
    across = {face: np.concatenate(loops).real for face, loops in rims.items()}
    spans = {face: (xs.min(), xs.max()) for face, xs in across.items()}
    return [
        face
        for face, (left, right) in spans.items()
        if left < place.real < right
        and all(end < left or right < start for other, (start, end) in spans.items() if other is not face)
    ]


def common_unit(measures: Sequence[Measure]) -> str | None:
    """Of length."""
    units = Counter(unit.rstrip("²") for each in measures if (unit := each.word.writing.unit))
    return max(units, key=units.__getitem__, default=None)


def value_among(writing: Writing, measures: Sequence[Measure]) -> str:
    """A label's value in the unit that most of the labels have."""
    value, unit = str(writing.value), common_unit(measures)
    if not unit or not writing.unit or writing.unit.rstrip("²") == unit:
        return value
    ratio = factor(writing.unit, unit + "²" * writing.is_area)
    others = [w.number for each in measures if (w := each.word.writing).unit == unit and w.number]
    if writing.number and others and not writing.is_area:
        share = writing.number * Fraction(ratio) / median(others)
        if max(share, 1 / share) > _WIDEST_RATIO:
            return value
    return canonical(parse_expression(f"({value})*({ratio})"))


def written_on(place: Label, writing: Writing, measures: Sequence[Measure]) -> Label:
    if place.is_name or writing.value == UNKNOWN:
        return replace(place, text=place.text or UNKNOWN, is_name=True)
    return replace(place, text=value_among(writing, measures))


def labelled(figure: Figure, measures: Sequence[Measure]) -> Figure:
    placed = (each for each in measures if isinstance(each.of, Label))
    return replace(figure, labels=[written_on(each.of, each.word.writing, measures) for each in placed])  # type: ignore[arg-type]
