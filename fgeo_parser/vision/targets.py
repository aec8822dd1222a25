"""The angles, segments and arcs that a label or a mark could be about."""

from cmath import rect
from dataclasses import dataclass
from itertools import combinations, permutations

from fgeo_parser.figure.plane import TURN, dot, sweep, unit
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import Linework, Vertex

_TOUCHING = 0.15  # a cosine
_NARROWEST, _WIDEST = 0.03, TURN / 2 - 0.08  # radians; beyond these, two rays are one line


@dataclass(eq=False)
class Target:
    """An "angle" (arm, vertex, arm), a "segment" (ends) or an "arc" (ends), each turning the positive way."""

    kind: str
    vertices: tuple[Vertex, ...]
    inner: int  # how many rays or points cut it
    curve: Stroke | FittedCircle | None = None
    turn: float = 0.0
    way: complex = 0j  # the bisector, or along the segment


def find_targets(linework: Linework) -> list[Target]:
    targets = []
    for vertex in linework.vertices:
        rays = linework.rays(vertex)
        for (i, first), (j, second) in permutations(enumerate(rays), 2):
            turn = float(sweep(first[-1].at, vertex.at, second[-1].at))
            if _NARROWEST < turn < _WIDEST:
                way = unit(first[-1].at - vertex.at) * rect(1, turn / 2)
                arms = (_arm(first), vertex, _arm(second))
                targets.append(Target("angle", arms, (j - i) % len(rays) - 1, None, turn, way))
    for stroke in linework.strokes:
        run = [vertex for vertex in linework.along(stroke) if _is_shown(vertex)]
        for (i, a), (j, b) in combinations(enumerate(run), 2):
            inner = sum(vertex.kind != "tag" and not _only_touches(vertex, stroke) for vertex in run[i + 1 : j])
            targets.append(Target("segment", (a, b), inner, stroke, 0, unit(b.at - a.at)))
    for circle in linework.circles:
        ring = linework.along(circle)
        for step in range(1, len(ring)):
            for a, b in zip(ring, ring[step:] + ring[:step], strict=True):
                turn = float(sweep(a.at, circle.centre, b.at))
                way = unit(a.at - circle.centre) * rect(1, turn / 2)
                targets.append(Target("arc", (a, b), step - 1, circle, turn, way))
    return targets


def _is_shown(vertex: Vertex) -> bool:
    """A centre that nothing marks cuts no side."""
    return vertex.kind != "centre" or vertex.lettered or vertex.dotted


def _only_touches(vertex: Vertex, stroke: Stroke) -> bool:
    """Where a circle touches a side, it does not cut it into parts with lengths of their own."""
    others = vertex.curves - {stroke}
    way = unit(stroke.b - stroke.a)
    touching = [
        c for c in others if isinstance(c, FittedCircle) and abs(dot(way, unit(vertex.at - c.centre))) < _TOUCHING
    ]
    return not vertex.lettered and not vertex.dotted and len(touching) == len(others) > 0


def _arm(ray: list[Vertex]) -> Vertex:
    return next((vertex for vertex in ray if vertex.lettered and vertex.kind != "tag"), ray[-1])
