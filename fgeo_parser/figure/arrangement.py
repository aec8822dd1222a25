"""A figure cut at all its points and crossings, and the construction CDL that says so."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import inf, sin

from fgeo_parser.figure.crossings import Crossing, Curve, find_crossings
from fgeo_parser.figure.curves import Line, find_lines, find_rings
from fgeo_parser.figure.faces import Faces, find_faces
from fgeo_parser.figure.model import Figure


class Arrangement:
    """`keep` holds points that stay although they carry no letter and nothing meets there, and letters to spare."""

    def __init__(self, figure: Figure, keep: Iterable[str] = ()) -> None:
        self.figure, self.at = figure, dict(figure.points)
        self.tolerance = figure.tolerance * figure.size
        self.lines = find_lines(figure, self.tolerance)
        self.rings = find_rings(figure, self.tolerance)
        self.uncut: set[Curve] = set()  # left out of the faces, for want of letters
        self.added: list[str] = []  # the letters that crossings were given
        keep = set(keep)
        self._name_crossings(figure.spare_letters(avoid=keep))
        keep.update(*(label.points[-2:] if label.kind == "arc" else label.points for label in figure.labels))
        self._drop_idle_points(keep.union(*(mark.points for mark in figure.marks)))

    @cached_property
    def faces(self) -> Faces:
        lines = [line for line in self.lines if line not in self.uncut]
        return find_faces(lines, [ring for ring in self.rings if ring not in self.uncut], self.at, self.tolerance)

    def statements(self) -> list[str]:
        closed = sorted(_from_first([edge.name for edge in face]) for face in self.faces.closed if len(face) > 1)
        angles = sorted(self._open_angles())
        runs = sorted(min(run := line.ordered(self.at), run[::-1]) for line in self.lines)
        declared = {edge[-2:] for shape in closed + angles for edge in shape}
        straight = {edge for shape in closed + angles for edge in shape}
        segments = [[run] for run in runs if len(run) == 2 and not {run, run[::-1]} & straight]
        points = [[name] for name in sorted(self.at.keys() - set().union(*runs, *declared))]
        rings = sorted(f"{ring.circle.name},{ring.ordered(self.at)}".rstrip(",") for ring in self.rings)
        return [
            *(f"Shape({','.join(shape)})" for shape in closed + angles + segments + points),
            *(f"Collinear({run})" for run in runs if len(run) > 2),
            *(f"Cocircular({ring})" for ring in rings),
        ]

    def _open_angles(self) -> Iterator[list[str]]:
        """The angles under 180° between neighbouring straight edges, of which one bounds no face."""
        for fan in self.faces.fans.values():
            straight = [edge for edge in fan if isinstance(edge.curve, Line)]
            for index, edge in enumerate(straight):
                clockwise = straight[index - 1]
                dangles = edge in self.faces.dangling or clockwise in self.faces.dangling
                if dangles and edge.curve is not clockwise.curve and sin(edge.heading - clockwise.heading) > 0:
                    yield [edge.back.name, clockwise.name]

    def _name_crossings(self, letters: list[str]) -> None:
        crossings = [c for c in find_crossings(self.lines, self.rings, self.at, self.tolerance) if not self._snapped(c)]
        if len(crossings) > len(letters):
            for line in self.lines:  # first give up what rays and lines cross beyond their last points
                run = line.ordered(self.at)
                line.start, line.end = self.at[run[0]], self.at[run[-1]]
            crossings = self._thinned(find_crossings(self.lines, self.rings, self.at, self.tolerance), len(letters))
        for letter, crossing in zip(letters, sorted(crossings, key=self._identity), strict=False):
            self.at[letter] = crossing.position
            self.added.append(letter)
            for curve in crossing.curves:
                curve.points.add(letter)

    def _snapped(self, crossing: Crossing) -> bool:
        """A point on one of the curves, and just off the other, was meant for the crossing."""
        names = sorted(set().union(*(curve.points for curve in crossing.curves)))
        distance, name = min(((abs(self.at[n] - crossing.position), n) for n in names), default=(inf, ""))
        if distance > 2 * self.tolerance:
            return False
        for curve in crossing.curves:
            curve.points.add(name)
        return True

    def _thinned(self, crossings: list[Crossing], most: int) -> list[Crossing]:
        """Sets aside the curves with the most crossings, until the letters suffice."""
        counts = Counter(curve for crossing in crossings for curve in crossing.curves)
        while len(crossings) > most:
            busiest = max(counts, key=lambda curve: (counts[curve], sorted(curve.points)))
            self.uncut.add(busiest)
            del counts[busiest]
            for crossing in crossings:
                crossing.curves.discard(busiest)
                if len(crossing.curves) == 1:
                    counts.subtract(crossing.curves)
            crossings = [crossing for crossing in crossings if len(crossing.curves) > 1]
        return crossings

    def _identity(self, crossing: Crossing) -> tuple[list[list[str]], list[float]]:
        """An order for crossings that moving or turning the figure does not change."""
        distances = [round(abs(at - crossing.position) / self.tolerance, 3) for _, at in sorted(self.at.items())]
        return sorted(sorted(curve.points) for curve in crossing.curves), distances

    def _drop_idle_points(self, keep: set[str]) -> None:
        """Points that carry no letter, and that the CDL can do without."""
        candidates = self.figure.unlabelled - keep.union(*(arc for ring in self.rings for arc in ring.circle.arcs))
        if not candidates:
            return
        curves: list[Curve] = [*self.lines, *self.rings]
        uses = Counter(name for curve in curves for name in curve.points)
        runs = [line.ordered(self.at) for line in self.lines]
        idle = {name for name in candidates if uses[name] < 2} - {end for run in runs for end in (run[0], run[-1])}
        # A tip that juts out only serves to name angles. It goes if an earlier point names its ray, or no tip is used.
        tips = [(run[i], run[j]) for run in runs if len(run) > 2 for i, j in ((0, 1), (-1, -2)) if uses[run[i]] == 1]
        unused = all(tip in candidates for tip, _ in tips)
        idle |= {
            tip for tip, before in tips if tip in candidates and (unused if uses[before] > 1 else before not in idle)
        }
        idle -= {end for run in runs if len(set(run) - idle) < 2 for end in (run[0], run[-1])}
        for curve in curves:
            curve.points -= idle
        self.at = {name: at for name, at in self.at.items() if name not in idle}


def _from_first(edges: list[str]) -> list[str]:
    start = edges.index(min(edges))
    return edges[start:] + edges[:start]
