"""The kinds of shape that a text speaks of without letters, found in its picture by how they look.

"Three squares stand side by side" does not say which they are, but a pupil sees it. Each fact is only suggested.
"""

import re
from collections.abc import Callable, Iterator
from itertools import combinations, pairwise

import numpy as np

from fgeo_parser.cdl import Term, parse_statement
from fgeo_parser.cdl.values import LENGTH_PATTERN
from fgeo_parser.figure import Figure
from fgeo_parser.text.grammar.drawing import Drawing

_SAME = 0.035  # the most by which lengths that look equal differ, as a share of the longer
_SAME_DEGREES = 2.5
_MOST_POINTS, _MOST_FACTS = 22, 30
_CORNERS = {"pentagon|五边形": 5, "hexagon|六边形": 6, "octagon|八边形": 8}
_SHAPES = {"triangles|三角形": 3, "rectangles|squares|trapez|rhomb|parallelograms|[长正]方形|矩形": 4}
_SQUARE = rf"\bsquares?\b(?! (?:root|{LENGTH_PATTERN})\b)|正方形"
_ALIKE = (
    r"(?:identical|congruent|equal(?:ly [a-z]+|[- ]sized)?)(?: [a-z-]+){{0,2}} (?:{0})"
    r"|(?:{0})[^.]{{0,20}}(?:same size|equal size|are (?:all )?(?:identical|congruent))"
    r"|(?:相同|全等|一样|同样)[^，。]{{0,6}}(?:{0})"
)


def named_shapes(text: str, figure: Figure) -> list[Term]:
    def says(pattern: str) -> bool:
        return bool(re.search(pattern, text, re.IGNORECASE))

    facts = list(_facts(says, Drawing(figure))) if len(figure.points) <= _MOST_POINTS else []
    return list(map(parse_statement, dict.fromkeys(facts))) if len(facts) <= _MOST_FACTS else []


def _facts(says: Callable[[str], bool], drawing: Drawing) -> Iterator[str]:
    regular = [4] * says(_SQUARE) + [3] * says("equilateral|等边三角形|正三角形")
    regular += [count for noun, count in _CORNERS.items() if says(rf"(?:regular [^.]{{0,30}}|正)(?:{noun})")]
    for count in regular:
        name = {3: "EquilateralTriangle", 4: "Square"}.get(count, "RegularPolygon")
        yield from (f"{name}({each})" for each in drawing.polygons(count) if _is_regular(drawing, each))
    for shape in drawing.polygons(4) if says("parallelogram|rhombus|平行四边形|菱形") else ():
        a, b, c, d = (drawing.at[corner] for corner in shape)
        if abs(a + c - b - d) < _SAME * max(abs(a - c), abs(b - d)):
            yield f"Parallelogram({shape})"
    for noun, count in _SHAPES.items():
        if says(_ALIKE.format(noun)):
            yield from _congruent(drawing, count)
    if says(_ALIKE.format("circles|semi-?circles|discs|圆")):
        circles = sorted(drawing.figure.circles, key=lambda circle: circle.radius)
        alike = ((a, b) for a, b in pairwise(circles) if _are_same(a.radius, b.radius))
        yield from (f"Equal(RadiusOfCircle({a.name}),RadiusOfCircle({b.name}))" for a, b in alike)
    if says(r"mid-?points of|各边(?:的)?中点"):
        yield from _midpoints(drawing)


def _are_same(*lengths: float) -> bool:
    return max(lengths) - min(lengths) < _SAME * max(lengths)


def _sides(drawing: Drawing, corners: str) -> list[float]:
    return [drawing.length(a + b) for a, b in pairwise(corners + corners[0])]


def _is_regular(drawing: Drawing, corners: str) -> bool:
    angles = [drawing.degrees((corners * 2)[start : start + 3]) for start in range(len(corners))]
    return _are_same(*_sides(drawing, corners)) and bool(np.ptp(angles) < 2 * _SAME_DEGREES)


def _congruent(drawing: Drawing, count: int) -> Iterator[str]:
    """The commonest shape among the polygons that no other lies in."""
    shapes = drawing.polygons(count)
    shapes = [s for s in shapes if not any(o != s and all(drawing.encloses(s, c) for c in o) for o in shapes)]

    def matched(first: str, other: str) -> str | None:
        spellings = ((way * 2)[start : start + count] for way in (other, other[::-1]) for start in range(count))
        pairs = list(combinations(range(count), 2))
        return next(
            (
                each
                for each in spellings
                if all(_are_same(*(drawing.length(s[i] + s[j]) for s in (first, each))) for i, j in pairs)
            ),
            None,
        )

    groups = [[each for other in shapes if (each := matched(first, other))] for first in shapes]
    commonest: list[str] = max(groups, key=len, default=[])
    yield from (f"Congruent({a},{b})" for a, b in pairwise(commonest))


def _midpoints(drawing: Drawing) -> Iterator[str]:
    for a, middle, b in (line for line in drawing.lines if len(line) == 3):
        if _are_same(drawing.length(a + middle), drawing.length(middle + b)):
            yield f"IsMidpointOfLine({middle},{a}{b})"
