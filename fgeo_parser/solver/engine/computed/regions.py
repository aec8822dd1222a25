"""Regions as sums and differences of named shapes.

A boundary counts how often it passes each smallest edge of the figure, and which way. Areas add up exactly when
boundaries do, so finding a region's parts is linear algebra.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, permutations

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.statements import walk_edges
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra.combination import weights_for
from fgeo_parser.solver.algebra.polynomials import Form, add_to
from fgeo_parser.solver.engine.computed.circles import radius
from fgeo_parser.solver.engine.computed.instance import Context, Instance, equal, length, term, total
from fgeo_parser.solver.engine.school_terms import polygon_measure, sides_of

_AREAS = ("AreaOfTriangle", "AreaOfQuadrilateral", "Area", "AreaOfShape")
_PI = Expression("pi")
_MOST_SHAPES = 120  # beyond this, sums of two are too many to list


def boundaries(context: Context) -> Iterator[Instance]:
    for perimeter in context.named("PerimeterOfShape"):
        yield Instance(
            "boundary_length",
            ("".join(perimeter.runs),),
            equal(perimeter, total([_edge_length(edge) for edge in perimeter.runs])),
        )


def _edge_length(edge: str) -> Term:
    if len(edge) == 2:
        return length(edge)
    return Term("LengthOfArc", (edge,)) if len(set(edge[1:])) == 2 else Term("PerimeterOfCircle", (edge[0],))


def straight_outlines(context: Context) -> Iterator[str]:
    """The corners of each face with straight sides, and of the outline of all those faces."""
    faces = [face for face in context.construction.faces if not any(arc for _, _, arc in face)]
    edges = {tail + head for face in faces for tail, head, _ in face}
    outer = sorted(edge for edge in edges if edge[::-1] not in edges)
    following = {edge[0]: edge[1] for edge in outer}
    walks = ["".join(tail for tail, _, _ in face) for face in faces]
    if len(faces) > 1 and outer and len(following) == len(outer):
        walk = outer[0][0]
        while following.get(walk[-1], walk[0]) not in walk:
            walk += following[walk[-1]]
        if len(walk) == len(outer):
            walks.append(walk)
    for walk in walks:
        turns = zip(walk[-1] + walk[:-1], walk, walk[1:] + walk[0], strict=True)
        if len(set(walk)) == len(walk):
            yield "".join(b for a, b, c in turns if not context.construction.between(a, b, c))


def _chords(context: Context) -> Iterator[str]:
    """The arcs that may bound a segment."""
    if context.named("AreaOfShape"):
        for circle, ring in context.construction.circles.items():
            yield from (circle + a + b for a, b in permutations(ring, 2) if context.construction.has_line(a, b))


def _segment(arc: str) -> Term:
    return Term("AreaOfShape", (arc, arc[:0:-1]))


def semicircles(context: Context) -> Iterator[Instance]:
    for arc in _chords(context):
        if context.value(measure := Term("MeasureOfArc", (arc,))) == 180:
            half = term("Div", term("Mul", _PI, term("Pow", radius(arc[0]), 2)), 2)
            yield Instance("semicircle_area", (arc,), equal(_segment(arc), half), values=(measure,))


def segments(context: Context) -> Iterator[Instance]:
    for arc in _chords(context):
        measure = Term("MeasureOfArc", (arc,))
        if context.value(_segment(arc)) is None and (size := context.value(measure)) and float(size) < 180:
            triangle = term("Div", term("Mul", term("Pow", radius(arc[0]), 2), term("Sin", measure)), 2)
            area = term("Sub", Term("AreaOfSector", (arc,)), triangle)
            yield Instance("circular_segment_area", (arc,), equal(_segment(arc), area))


def from_known_shapes(context: Context) -> Iterator[Instance]:
    """An area that the problem speaks of, by the shapes whose areas are known and were found most simply."""
    asked = [area for area in context.named(*_AREAS) if context.value(area) is None]
    if not asked:
        return
    shapes, algebra = _shapes(context), context.algebra
    known = [shape for shape in shapes if context.value(shape) is not None]
    if context.memory.get(from_known_shapes) == len(known):
        return
    context.memory[from_known_shapes] = len(known)
    costs = [1 + algebra.cost_of_value(algebra.names.of(shape)) for shape in known]
    for area in asked:
        if area in shapes and (weights := weights_for(shapes[area], [shapes[shape] for shape in known], costs)):
            yield _sum(area, {known[place]: weight for place, weight in weights.items()})


def from_parts(context: Context) -> Iterator[Instance]:
    """Each shape that is made of two others, and each named one by its simplest parts, known or not."""
    if not context.named(*_AREAS) or from_parts in context.memory:
        return
    context.memory[from_parts] = True
    shapes = _shapes(context)
    by_boundary = {frozenset(boundary.items()): shape for shape, boundary in reversed(shapes.items())}
    for first, second in combinations(list(by_boundary.values())[-_MOST_SHAPES:], 2):
        if whole := by_boundary.get(frozenset(add_to(dict(shapes[first]), shapes[second]).items())):
            yield _sum(whole, {first: 1, second: 1})
    for area in context.named(*_AREAS):
        others = [shape for shape in shapes if context.algebra.names.of(shape) != context.algebra.names.of(area)]
        if area in shapes and (weights := weights_for(shapes[area], [shapes[s] for s in others], [1.0] * len(others))):
            yield _sum(area, {others[place]: weight for place, weight in weights.items()})


def _sum(whole: Term, parts: dict[Term, int]) -> Instance:
    def multiples(sign: int) -> list[Argument]:
        return [part if n == sign else term("Mul", n * sign, part) for part, n in parts.items() if n * sign > 0]

    return Instance("area_addition", ("".join(whole.runs),), equal(whole, total(multiples(1), multiples(-1))))


def _shapes(context: Context) -> dict[Term, Form]:
    """Each shape's area, with its boundary counter-clockwise. Those that the problem names come first."""
    if _shapes not in context.memory:
        construction, edges = context.construction, _Edges(context)
        polygons = [
            *construction.polygons(3),
            *construction.polygons(4),
            *context.relations.named_polygons,
            *straight_outlines(context),
        ]
        areas = [*context.named(*_AREAS), *(polygon_measure("Area", corners) for corners in polygons if corners[2:])]
        areas += map(_segment, _chords(context))
        for circle, ring in construction.circles.items() if context.named("AreaOfShape") else ():
            areas += [
                Term("AreaOfCircle", (circle,)),
                *(Term("AreaOfSector", (circle + a + b,)) for a, b in permutations(ring, 2)),
            ]
        context.memory[_shapes] = {area: boundary for area in dict.fromkeys(areas) if (boundary := edges.round(area))}
    shapes = context.memory[_shapes]
    assert isinstance(shapes, dict)
    return shapes


class _Edges:
    """Numbers the smallest edges of a figure."""

    def __init__(self, context: Context) -> None:
        self._relations, self._construction = context.relations, context.construction
        self._numbers: dict[str, int] = {}

    def round(self, area: Term) -> Form:
        """Empty if the figure does not show which way the boundary goes."""
        run = area.runs[0]
        if area.name == "AreaOfCircle":
            ring = self._construction.circles[run][:1]
            return self._arc(run + ring * 2) if ring else {self._number(run): 1}
        if area.name == "AreaOfSector":
            centre = self._relations.centres.get(run[0], run[0].lower())
            return self._walk([centre + run[1], run, run[2] + centre])
        if area.name != "AreaOfShape":
            return self._walk(sides_of(run))
        winding = 1 if area == _segment(run) else self._relations.winding(area.runs)
        return add_to({}, self._walk(area.runs), winding)

    def _walk(self, edges: Sequence[str]) -> Form:
        boundary: Form = {}
        for edge, (tail, head) in zip(edges, walk_edges(tuple(edges)) or (), strict=True):
            if len(edge) == 3:
                add_to(boundary, self._arc(edge), 1 if tail == edge[1] else -1)
                continue
            for a, b in pairwise(self._construction.span(tail, head)):
                add_to(boundary, {self._number(min(a + b, b + a)): 1 if a < b else -1})
        return boundary

    def _arc(self, arc: str) -> Form:
        ring = self._construction.circles[arc[0]]
        onwards = (ring * 2)[ring.index(arc[1]) :]
        return {self._number(f"{arc[0]}:{start}"): 1 for start in onwards[: onwards.index(arc[2], 1)]}

    def _number(self, edge: str) -> int:
        return self._numbers.setdefault(edge, len(self._numbers) + 1)
