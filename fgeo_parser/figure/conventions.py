"""What a pupil takes from a drawing although nothing marks it: square corners, parallels, semicircles and tangents.

No length and no other angle is ever taken from it. Each fact uses only points and lines that the construction has.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise
from math import degrees, radians, sin

from fgeo_parser.cdl import Term, parse_statement
from fgeo_parser.figure.arrangement import Arrangement
from fgeo_parser.figure.crossings import touch
from fgeo_parser.figure.curves import Line
from fgeo_parser.figure.formalise import parallel, perpendicular
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.plane import cross, dot, segment_distance, sweep, unit

_SQUARE = sin(radians(1.5))  # the most by which a square corner is drawn amiss
_QUARTER_SLACK = 4  # degrees by which a quarter or half of a circle is drawn amiss
_MOST_FACTS = 40  # more come from a grid


def suggested_facts(figure: Figure, keep: Iterable[str] = ()) -> list[Term]:
    """`keep` is as for `construct`."""
    arrangement = Arrangement(figure, keep)
    facts = [
        *_square_corners(arrangement),
        *_parallels(arrangement),
        *_parts_of_circles(arrangement),
        *_touching(arrangement),
    ]
    terms = [term for term in map(parse_statement, facts) if not term.points & set(arrangement.added)]
    return terms if len(terms) <= _MOST_FACTS else []


def _square_corners(arrangement: Arrangement) -> Iterator[str]:
    """A lone square corner may be chance, unless it is a dashed height or lies in an upright composite shape."""
    figure, at = arrangement.figure, arrangement.at
    lines = [line for line in arrangement.lines if len(line.points) > 1]
    corners = [
        (first, second)
        for first, second in combinations(lines, 2)
        if first.points & second.points and abs(dot(_way(first), _way(second))) < _SQUARE
    ]
    crossed = {line: {other for pair in corners if line in pair for other in pair} - {line} for line in lines}
    dashed = {line for line in lines for each in figure.segments if each.dashed and set(each.ends) <= line.points}
    marked = [set(mark.points) for mark in figure.marks if mark.kind == "right"]
    is_composite = figure.points.keys() == figure.unlabelled and len(lines) + len(figure.circles) > 3
    for first, second in corners:
        is_upright = is_composite and abs((_way(first) ** 2).imag) < 2 * _SQUARE
        is_meant = len(crossed[first]) + len(crossed[second]) > 2 or {first, second} & dashed or is_upright
        if is_meant and not any(len(each & first.points) == len(each & second.points) == 2 for each in marked):
            vertex = min(first.points & second.points)
            a, b = (max(line.points, key=lambda name: abs(at[name] - at[vertex])) for line in (first, second))
            yield perpendicular(Figure(at), a + vertex + b)


def _parallels(arrangement: Arrangement) -> Iterator[str]:
    """The sides of a bare shape that is measured only by lengths. Where angles are asked, it would be a leap."""
    figure, at = arrangement.figure, arrangement.at
    if figure.points.keys() != figure.unlabelled or {label.kind for label in figure.labels} - {"segment"}:
        return
    groups: list[list[Line]] = []
    for line in (each for each in arrangement.lines if len(each.points) > 1):
        group = next((each for each in groups if abs(cross(_way(each[0]), _way(line))) < _SQUARE), None)
        if group is None:
            groups.append([line])
        else:
            group.append(line)
    for first, second in (pair for group in groups for pair in pairwise(group)):
        if abs(cross(_way(first), second.start - first.start)) > arrangement.tolerance:
            yield parallel(Figure(at), _ends(first, at), _ends(second, at))
        elif not first.points & second.points:  # the two rims of a notch
            yield f"OnLine({min(second.points)},{_ends(first, at)})"


def _parts_of_circles(arrangement: Arrangement) -> Iterator[str]:
    """Quarters and halves of circles, diameters whose centre is not marked, and circles with one centre."""
    figure, at = arrangement.figure, arrangement.at
    for ring in arrangement.rings:
        circle = ring.circle
        for a, b in map(tuple, circle.arcs):
            turn = degrees(sweep(at[a], circle.centre, at[b]))
            if abs(turn - (whole := 90 * round(turn / 90))) < _QUARTER_SLACK and whole in (90, 180, 270):
                yield f"Equal(MeasureOfArc({circle.name}{a}{b}),{whole})"
        for line in arrangement.lines if figure.centre_point(circle) not in at else ():
            ends = sorted(line.points & ring.points)
            if len(ends) == 2 and segment_distance(circle.centre, *(at[end] for end in ends)) < arrangement.tolerance:
                yield f"IsDiameterOfCircle({''.join(ends)},{circle.name})"
    for first, second in combinations(figure.circles, 2):
        if (centre := figure.centre_point(first)) and centre == figure.centre_point(second) and centre not in at:
            yield from (f"IsCentreOfCircle({centre},{circle.name})" for circle in (first, second))


def _touching(arrangement: Arrangement) -> Iterator[str]:
    at, tolerance = arrangement.at, arrangement.tolerance
    for ring in arrangement.rings:
        for line in arrangement.lines:
            if line.points & ring.points and touch(line, ring, tolerance):
                yield f"Tangent({_ends(line, at)},{ring.circle.name})"
    for rings in combinations(arrangement.rings, 2):
        if rings[0].points & rings[1].points and touch(*rings, tolerance):
            small, large = sorted((ring.circle for ring in rings), key=lambda circle: circle.radius)
            kind = "TouchInside" if abs(small.centre - large.centre) < large.radius else "TouchOutside"
            yield f"{kind}({small.name},{large.name})"


def _way(line: Line) -> complex:
    return unit(line.end - line.start)


def _ends(line: Line, at: dict[str, complex]) -> str:
    run = line.ordered(at)
    return run[0] + run[-1]
