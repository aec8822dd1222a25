"""What construction statements say about a figure: its points, lines, circles and faces."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import combinations, pairwise

from fgeo_parser.cdl.statements import is_open_shape, walk_edges, well_formed

# One step along a face's boundary: from, to, and the arc's name or "" for a straight edge.
Edge = tuple[str, str, str]


class Construction:
    """Malformed statements, and statements of other kinds, are ignored."""

    def __init__(self, statements: Iterable[str]) -> None:
        self.points: set[str] = set()
        self.collinear: list[str] = []
        self.circles: dict[str, str] = {}  # a circle's name to its points, counter-clockwise
        self.open_angles: list[str] = []
        self._shapes: list[tuple[str, ...]] = []
        self._lines: dict[str, str] = {}  # two points to all the points of their line, in that direction
        self._polygons: dict[int, list[str]] = {}
        for term in well_formed(statements):
            if term.name == "Collinear":
                self.collinear.append(term.runs[0])
            elif term.name == "Cocircular":
                name, ring = term.runs[0], "".join(term.runs[1:])
                self.circles[name] = max(ring, self.circles.get(name, ""), key=len)
                self.points.update(ring)
            elif term.name == "Shape":
                self._shapes.append(term.runs)
                self.points.update(*(edge[-2:] for edge in term.runs))
                if len(term.runs) == 2 and is_open_shape(term.runs):
                    self.open_angles.append(term.runs[0] + term.runs[1][1])
        segments = [edge for shape in self._shapes for edge in shape if len(edge) == 2]
        for line in sorted(segments + self.collinear, key=len):
            self.points.update(line)
            for a, b in combinations(line, 2):
                self._lines[a + b], self._lines[b + a] = line, line[::-1]

    def has_line(self, a: str, b: str) -> bool:
        return a + b in self._lines

    def line(self, a: str, b: str) -> str:
        """All the points of the line through a and b, in the direction from a to b."""
        return self._lines.get(a + b, a + b)

    def ray(self, vertex: str, point: str) -> str:
        """The points of the ray from `vertex` through `point`, outwards, without the vertex."""
        line = self.line(vertex, point)
        return line[line.index(vertex) + 1 :]

    def between(self, a: str, middle: str, b: str) -> bool:
        return middle in self.span(a, b)[1:-1]

    def span(self, a: str, b: str) -> str:
        """The points of the segment from a to b, ends included."""
        line = self.line(a, b)
        return line[line.index(a) : line.rindex(b) + 1]

    def rays(self, vertex: str) -> list[str]:
        """Every ray that is drawn from a point."""
        return sorted({self.ray(vertex, point) for point in self.points if self.has_line(vertex, point)})

    @cached_property
    def faces(self) -> list[list[Edge]]:
        """The closed shapes, each walked counter-clockwise, with sides cut at every point."""
        faces = []
        for shape in self._shapes:
            if not is_open_shape(shape):
                face: list[Edge] = []
                for edge, (tail, head) in zip(shape, walk_edges(shape) or (), strict=True):
                    face += [(tail, head, edge)] if len(edge) == 3 else self._path(tail + head)
                faces.append(face)
        return faces

    def is_polygon(self, corners: str) -> bool:
        """Whether these corners go counter-clockwise round a union of faces."""
        walk = corners + corners[0]
        if len(set(corners)) < len(corners) or not all(self.has_line(a, b) for a, b in pairwise(walk)):
            return False
        if any(c in self.line(a, b) for a, b, c in zip(corners, walk[1:], walk[2:] + walk[1], strict=True)):
            return False
        boundary = set(self._path(walk))
        if any(boundary == set(face) for face in self.faces):
            return True
        # Spread inwards from the boundary. Meeting an edge with no face on its far side means that we are outside.
        waiting, inside = list(boundary), set[int]()
        while waiting:
            edge = waiting.pop()
            if edge not in self._faces_left_of:
                return False
            for index in self._faces_left_of[edge] - inside:
                inside.add(index)
                waiting += [(head, tail, arc) for tail, head, arc in set(self.faces[index]) - boundary]
        return True

    def polygons(self, corners: int) -> list[str]:
        """Every polygon with so many corners, counter-clockwise from its first letter in the alphabet."""
        if corners not in self._polygons:
            points = sorted(self.points)
            walks = points
            for _ in range(corners - 1):
                walks = [w + p for w in walks for p in points if p > w[0] and p not in w and self.has_line(w[-1], p)]
            self._polygons[corners] = [walk for walk in walks if self.is_polygon(walk)]
        return self._polygons[corners]

    @cached_property
    def _faces_left_of(self) -> dict[Edge, set[int]]:
        faces = defaultdict(set)
        for index, face in enumerate(self.faces):
            for edge in face:
                faces[edge].add(index)
        return dict(faces)

    def _path(self, walk: str) -> list[Edge]:
        return [(tail, head, "") for a, b in pairwise(walk) for tail, head in pairwise(self.span(a, b))]
