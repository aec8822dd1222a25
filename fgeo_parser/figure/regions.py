"""A figure's faces as regions: where they are, and their area and perimeter as quantities of the language."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.statements import walk_edges
from fgeo_parser.figure.arrangement import Arrangement
from fgeo_parser.figure.faces import Edge
from fgeo_parser.figure.model import Figure, Region
from fgeo_parser.figure.plane import TURN, cross, segment_distance, sweep, unit

_ARC_STEPS = 48
_GRID = 24  # places along each side of a face's box, among which one inside it is looked for


def find_regions(figure: Figure, keep: Iterable[str] = ()) -> tuple[Figure, list[Region]]:
    """The figure with a point at each crossing, and all its faces. No crossing is given a letter in `keep`."""
    arrangement = Arrangement(figure, keep)
    named = replace(figure, points=figure.points | arrangement.at, unlabelled=figure.unlabelled | {*arrangement.added})
    bare = [(ring.circle.name,) for ring in arrangement.rings if not ring.points]
    faces = [*map(_face, arrangement.faces.closed), *map(Region, bare)]
    rims = [outline(named, face.edges) for face in faces]
    sizes = [_area(rim) for rim in rims]
    for island in (*(part for walk in arrangement.faces.outer for part in _islands(walk)), *bare):
        shore = outline(named, island)
        inside = _innermost([shore])
        around = [n for n, rim in enumerate(rims) if sizes[n] > 1.001 * _area(shore) and encloses([rim], inside)]
        if around:
            smallest = min(around, key=sizes.__getitem__)
            faces[smallest] = replace(faces[smallest], holes=(*faces[smallest].holes, island))
    return named, faces


def shade(figure: Figure, fills: Iterable[tuple[Sequence[complex], str]], keep: Iterable[str] = ()) -> Figure:
    """With a region for each face that lies in a fill, which is a polygon's corners and a colour. Later fills win."""
    named, faces = find_regions(figure, keep)
    colours: dict[Region, str] = {}
    for corners, colour in fills:
        rim = np.array(corners, complex)
        colours |= {face: colour for face in faces if encloses([rim], _innermost(outlines(named, face)))}
    return replace(named, regions=[replace(face, colour=colour) for face, colour in colours.items()])


def outline(figure: Figure, edges: tuple[str, ...]) -> np.ndarray:
    """The corners of a polygon that follows the edges."""
    circles, at = {circle.name: circle for circle in figure.circles}, figure.points
    shares = np.arange(_ARC_STEPS) / _ARC_STEPS
    if len(edges[0]) == 1:
        return circles[edges[0]].centre + circles[edges[0]].radius * np.exp(1j * TURN * shares)
    corners = []
    for edge, (tail, _) in zip(edges, walk_edges(edges) or (), strict=True):
        if len(edge) == 2:
            corners.append(at[tail])
        else:
            circle = circles[edge[0]]
            turn = sweep(at[edge[1]], circle.centre, at[edge[2]]) * (1 if tail == edge[1] else -1)
            corners.extend(circle.centre + circle.radius * unit(at[tail] - circle.centre) * np.exp(1j * turn * shares))
    return np.array(corners, complex)


def outlines(figure: Figure, region: Region) -> list[np.ndarray]:
    """The region's rim, then its holes'."""
    return [outline(figure, edges) for edges in (region.edges, *region.holes)]


def encloses(rims: Sequence[np.ndarray], places: complex | np.ndarray) -> np.ndarray:
    """Whether each place is inside an odd number of the polygons."""
    at = np.asarray(places)[..., None]
    tails, heads = np.concatenate(rims) - at, np.concatenate([np.roll(rim, -1) for rim in rims]) - at
    passes = (tails.imag > 0) != (heads.imag > 0)
    return (passes & ((cross(tails, heads) > 0) == (heads.imag > 0))).sum(-1) % 2 == 1


def area_of(regions: Sequence[Region]) -> Term:
    whole = _total([Term("AreaOfShape", region.edges) for region in regions])
    holes = [Term("AreaOfShape", hole) for region in regions for hole in region.holes]
    return Term("Sub", (whole, _total(holes))) if holes else whole


def perimeter_of(regions: Sequence[Region]) -> Term:
    """An edge between two of the faces is no part of it."""
    edges = (edge for region in regions for walk in (region.edges, *region.holes) for edge in walk)
    counts = Counter(min(edge, edge[::-1]) if len(edge) == 2 else edge for edge in edges)
    return Term("PerimeterOfShape", tuple(edge for edge, count in counts.items() if count == 1))


def _total(terms: list[Term]) -> Term:
    return terms[0] if len(terms) == 1 else Term("Add", tuple(terms))


def _face(walk: list[Edge]) -> Region:
    """A circle that touches the rest in one point is the whole rim, or else a hole."""
    loops = [edge for edge in walk if edge.tail == edge.head]
    rest = tuple(edge.name for edge in walk if edge not in loops)
    holes = [(loop.name[0],) for loop in loops if loop.curvature < 0]
    if rim := next((loop for loop in loops if loop.curvature > 0), None):
        return Region((rim.name[0],), (*holes, rest) if rest else tuple(holes))
    return Region(rest, tuple(holes))


def _islands(walk: list[Edge]) -> list[tuple[str, ...]]:
    """An outer boundary as counter-clockwise walks."""
    loops: list[tuple[str, ...]] = [(edge.name[0],) for edge in walk if edge.tail == edge.head]
    rest = tuple(edge.back.name for edge in reversed(walk) if edge.tail != edge.head)
    return [*loops, rest] if rest else loops


def _area(rim: np.ndarray) -> float:
    return float(abs(cross(rim, np.roll(rim, -1)).sum()) / 2)


def _innermost(rims: Sequence[np.ndarray]) -> complex:
    """A place in a region that is well clear of its edges."""
    rim, shares = rims[0], (np.arange(_GRID) + 0.5) / _GRID
    places = rim.real.min() + np.ptp(rim.real) * shares + 1j * (rim.imag.min() + np.ptp(rim.imag) * shares[:, None])
    tails, heads = np.concatenate(rims), np.concatenate([np.roll(each, -1) for each in rims])
    clearance = segment_distance(places.reshape(-1, 1), tails, heads).min(1)
    return complex(places.flat[np.argmax(np.where(encloses(rims, places.ravel()), clearance, -clearance))])
