"""The faces that lines and circles cut the plane into."""

from __future__ import annotations

from cmath import phase
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from math import cos, sin

from fgeo_parser.figure.crossings import Curve, touch
from fgeo_parser.figure.curves import Line, Ring
from fgeo_parser.figure.plane import TURN, cross, sweep


@dataclass(eq=False, slots=True)
class Edge:
    """One direction of the piece of a curve between two neighbouring points."""

    name: str  # as a Shape spells it
    tail: str
    head: str
    curve: Curve
    heading: float  # at the tail, in radians
    curvature: float = 0.0  # positive to the left
    bulge: float = 0.0  # the signed area between the arc and its chord
    back: Edge = field(init=False, repr=False)


@dataclass
class Faces:
    closed: list[list[Edge]]  # each counter-clockwise
    outer: list[list[Edge]]  # clockwise, round each group of faces that hang together
    dangling: set[Edge]  # with the same face on both sides
    fans: dict[str, list[Edge]]  # the edges that leave each point, counter-clockwise


def find_faces(lines: list[Line], rings: list[Ring], at: dict[str, complex], tolerance: float) -> Faces:
    fans: dict[str, list[Edge]] = defaultdict(list)
    for edge, back in (*_straight_edges(lines, at), *_arcs(rings, at)):
        edge.back, back.back = back, edge
        fans[edge.tail].append(edge)
        fans[back.tail].append(back)
    for fan in fans.values():
        _sort_fan(fan, tolerance)
    walks = _walks(fans.values())
    side = {edge: index for index, walk in enumerate(walks) for edge in walk}
    dangling = {edge for edge in side if side[edge] == side[edge.back]}
    if dangling:
        walks = _walks([edge for edge in fan if edge not in dangling] for fan in fans.values())
    closed = [walk for walk in walks if walk_area(walk, at) > 0]
    return Faces(closed, [walk for walk in walks if walk not in closed], dangling, dict(fans))


def _straight_edges(lines: list[Line], at: dict[str, complex]) -> Iterable[tuple[Edge, Edge]]:
    # Two lines at a very sharp angle can share a piece.
    pieces = {(min(pair), max(pair)): line for line in lines for pair in pairwise(line.ordered(at))}
    for (a, b), line in pieces.items():
        yield Edge(a + b, a, b, line, phase(at[b] - at[a]) % TURN), Edge(b + a, b, a, line, phase(at[a] - at[b]) % TURN)


def _arcs(rings: list[Ring], at: dict[str, complex]) -> Iterable[tuple[Edge, Edge]]:
    for ring in rings:
        order, centre, radius = ring.ordered(at), ring.circle.centre, ring.circle.radius
        for a, b in pairwise(order + order[:1]):
            turn = float(sweep(at[a], centre, at[b])) if a != b else TURN
            if not ring.covers(centre + (at[a] - centre) * complex(cos(turn / 2), sin(turn / 2))):
                continue
            # Measured from the chord, a heading stays on its right side even when the points are a little off.
            chord = phase(at[b] - at[a]) if a != b else phase(centre - at[a]) + TURN / 4
            name, bulge = ring.circle.name + a + b, radius**2 * (turn - sin(turn)) / 2
            yield (
                Edge(name, a, b, ring, (chord - turn / 2) % TURN, 1 / radius, bulge),
                Edge(name, b, a, ring, (chord + turn / 2 + TURN / 2) % TURN, -1 / radius, -bulge),
            )


def _sort_fan(fan: list[Edge], tolerance: float) -> None:
    """Tangent curves leave in the same direction, and then the one that bends more to the left comes later."""
    for index, edge in enumerate(fan):  # straight edges come first
        for other in fan[:index] if isinstance(edge.curve, Ring) else ():
            alongside = other.curve is not edge.curve and cos(other.heading - edge.heading) > 0.7
            if alongside and isinstance(edge.curve, Ring) and touch(other.curve, edge.curve, tolerance):
                edge.heading = other.heading
                break
    fan.sort(key=lambda edge: (edge.heading, edge.curvature))


def _walks(fans: Iterable[list[Edge]]) -> list[list[Edge]]:
    """Every boundary, walked with its face on the left."""
    following = {edge.back: fan[index - 1] for fan in fans for index, edge in enumerate(fan)}
    walks = []
    while following:
        first, edge = following.popitem()
        walks.append([first])
        while edge is not first:
            walks[-1].append(edge)
            edge = following.pop(edge)
    return walks


def walk_area(walk: list[Edge], at: dict[str, complex]) -> float:
    origin = at[walk[0].tail]
    return sum(cross(at[edge.tail] - origin, at[edge.head] - origin) / 2 + edge.bulge for edge in walk)
