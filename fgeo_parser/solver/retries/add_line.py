"""Adding one line to a problem's figure, so that it asserts only what is true by construction.

Coordinates come from pixels, or from a sketch that is not to scale. They say on which side of a line a point is, and
no more. So a line that would pass through a point by chance, or end near one, is refused.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from string import ascii_uppercase

from fgeo_parser.cdl import Construction, Problem, Term
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure, Segment, formalise
from fgeo_parser.figure.formalise import parallel, perpendicular
from fgeo_parser.figure.plane import cross, dot, foot, meet, unit
from fgeo_parser.solver.proof import AuxiliaryLine

_CLEARANCE = 0.05  # of the figure's size: how far a new point stays from the others
_FARTHEST = 1.5  # of the figure's size
_SHALLOWEST = 0.25  # the sine of the angle at which two lines surely meet


class AugmentedProblem:
    """A problem with a figure. Each method returns the drawing with one more line, or None if that is not safe."""

    def __init__(self, problem: Problem, added: tuple[AuxiliaryLine, ...] = ()) -> None:
        self.problem, self.added = problem, added
        self.figure = Figure.from_dict(self.problem.figure)
        self.construction = Construction(self.problem.construction_cdl)
        self.at = {name: at for name, at in self.figure.points.items() if name in self.construction.points}

    @cached_property
    def statements(self) -> list[Term]:
        """The conditions, then the goal."""
        return well_formed([*self.problem.image_cdl, *self.problem.text_cdl, *self.problem.statements("goal_cdl")])

    @cached_property
    def centres(self) -> dict[str, str]:
        """A circle's name to the point that is said to be its centre."""
        pairs = (term.runs for term in self.statements if term.name == "IsCentreOfCircle")
        return {circle: point for point, circle in pairs if point in self.at and circle in self.construction.circles}

    @cached_property
    def lines(self) -> list[str]:
        """Each drawn line, with all its points."""
        runs = (self.construction.line(a, b) for a, b in combinations(self.at, 2) if self.construction.has_line(a, b))
        return sorted({min(run, run[::-1]) for run in runs if self.at.keys() >= set(run)})

    def join(self, ends: str) -> "AugmentedProblem | None":
        if self.construction.has_line(*ends):
            return self
        return self._with(self.figure, [ends], {ends: ends}, AuxiliaryLine("join", (ends,)))

    def centre(self, circle: str) -> "AugmentedProblem | None":
        """The centre may lie on a line only if that is said to be a diameter."""
        ring = next((ring for ring in self.figure.circles if ring.name == circle), None)
        if ring is None or circle in self.construction.points or (self.figure.centre_point(ring) or circle) != circle:
            return None
        figure = replace(self.figure, points=self.figure.points | {circle: ring.centre})
        diameters = [t.runs[0] for t in self.statements if t.name == "IsDiameterOfCircle" and t.runs[1] == circle]
        through = {ends: self.construction.line(*ends) + circle for ends in diameters}
        change = AuxiliaryLine("centre", (circle, circle))
        return self._with(figure, [], through, change, [f"IsCentreOfCircle({circle},{circle})"], circle)

    def perpendicular(self, point: str, base: str) -> "AugmentedProblem | None":
        """The base is extended if the foot is beyond its ends."""
        if placed := self._placed(foot(self.at[point], self.at[base[0]], self.at[base[1]])):
            figure, new = placed
            far = max(base, key=lambda end: abs(self.at[end] - figure.points[new]))
            lines = {point + new: point + new, base: self.construction.line(*base) + new}
            change, fact = AuxiliaryLine("perpendicular", (point + new, base)), perpendicular(figure, point + new + far)
            return self._with(figure, [point + new, *self._reaching(base, figure, new)], lines, change, [fact], new)
        return None

    def parallel(self, point: str, line: str, target: str = "") -> "AugmentedProblem | None":
        """From the point in the direction of `line`: as far as the line `target`, or else a short way."""
        start, direction = self.at[point], unit(self.at[line[1]] - self.at[line[0]])
        end = self._meeting(start, direction, target) if target else start + direction * self.figure.size / 4
        if end is None or not (placed := self._placed(end)):
            return None
        figure, new = placed
        segments, lines = [point + new], {point + new: point + new}
        change = AuxiliaryLine("parallel", (point + new, line))
        if target:
            segments += self._reaching(target, figure, new)
            lines[target] = self.construction.line(*target) + new
            change = AuxiliaryLine("parallel_to_line", (point + new, line, target))
        return self._with(figure, segments, lines, change, [parallel(figure, line, point + new)], new)

    def extend(self, line: str, target: str) -> "AugmentedProblem | None":
        """Past its second point, to a line, or to a circle that it starts in."""
        start, direction = self.at[line[1]], unit(self.at[line[1]] - self.at[line[0]])
        end = self._meeting(start, direction, target) if len(target) == 2 else self._exit(start, direction, target)
        if end is None or not (placed := self._placed(end)):
            return None
        figure, new = placed
        segments, lines = [line[1] + new], {line: self.construction.line(*line) + new}
        if len(target) == 2:
            segments += self._reaching(target, figure, new)
            lines[target] = self.construction.line(*target) + new
        change = AuxiliaryLine("extend_to_line" if len(target) == 2 else "extend_to_circle", (line, new, target))
        return self._with(figure, segments, lines, change, [], new, target if len(target) == 1 else "")

    def _meeting(self, start: complex, direction: complex, line: str) -> complex | None:
        a, b = self.at[line[0]], self.at[line[1]]
        if abs(cross(direction, unit(b - a))) < _SHALLOWEST:
            return None
        end = meet(start, start + direction, a, b)
        return end if 0 < dot(end - start, direction) < _FARTHEST * self.figure.size else None

    def _exit(self, start: complex, direction: complex, circle: str) -> complex | None:
        ring = next((ring for ring in self.figure.circles if ring.name == circle and not ring.arcs), None)
        if ring is None or abs(start - ring.centre) > 0.9 * ring.radius:
            return None
        middle = foot(ring.centre, start, start + direction)
        return middle + direction * (ring.radius**2 - abs(middle - ring.centre) ** 2) ** 0.5

    def _placed(self, position: complex) -> tuple[Figure, str] | None:
        letters = [letter for letter in self.figure.spare_letters() if letter not in self._letters]
        if not letters or min(abs(position - at) for at in self.at.values()) < _CLEARANCE * self.figure.size:
            return None
        return replace(self.figure, points=self.figure.points | {letters[0]: position}), letters[0]

    def _reaching(self, line: str, figure: Figure, point: str) -> list[str]:
        """The extension that a line needs to reach a new point of it, if any."""
        run = self.construction.line(*line)
        along = ((figure.points[point] - self.at[run[0]]) / (self.at[run[-1]] - self.at[run[0]])).real
        return [] if 0 < along < 1 else [run[0 if along <= 0 else -1] + point]

    @cached_property
    def _letters(self) -> set[str]:
        """Those in use. A circle's name counts only if it is a point too, or else the centre would appear."""
        named = {point for term in self.statements for point in term.points} - self.construction.circles.keys()
        return named | self.construction.points

    def _with(
        self,
        figure: Figure,
        segments: Sequence[str],
        lines: dict[str, str],
        change: AuxiliaryLine,
        facts: Sequence[str] = (),
        new_point: str = "",
        on_circle: str = "",
    ) -> "AugmentedProblem | None":
        """`lines` maps two points of each line that is drawn or changed to the points that are meant to be on it."""
        figure = replace(figure, segments=[*figure.segments, *(Segment(ends, dashed=True) for ends in segments)])
        figure.tolerance *= self.figure.size / figure.size
        try:
            drawn = formalise(figure, keep=self._letters | set(new_point))
        except InputError:  # the letters ran out, or two points coincide
            return None
        after = Construction(drawn.construction_cdl)
        known = self.construction.points | set(new_point)
        meant = [set(run) for run in (*self.construction.collinear, *lines.values())]
        rings = {
            name: set(ring) | set(new_point * (name == on_circle)) for name, ring in self.construction.circles.items()
        }
        crossings = sorted(after.points - known)
        is_safe = (
            all(after.has_line(*ends) for ends in lines)
            and _triples([set(run) & known for run in after.collinear]) == _triples(meant)
            and {name: set(ring) & known for name, ring in after.circles.items()} == rings
            and all(sum(c in run for run in (*after.collinear, *after.circles.values())) <= 2 for c in crossings)
            and len(after.points | after.circles.keys()) < len(ascii_uppercase)  # or a crossing may have no letter
        )
        if not is_safe:
            return None
        problem = replace(
            self.problem,
            construction_cdl=drawn.construction_cdl,
            image_cdl=[*self.problem.image_cdl, *facts],
            figure=drawn.figure,
        )
        changes = (*self.added, change, *(_crossing(point, after, known) for point in crossings))
        return AugmentedProblem(problem, changes)


def _triples(lines: list[set[str]]) -> set[tuple[str, ...]]:
    return {triple for line in lines for triple in combinations(sorted(line), 3)}


def _crossing(point: str, construction: Construction, known: set[str]) -> AuxiliaryLine:
    runs = ([p for p in run if p in known] or list(run) for run in construction.collinear if point in run)
    curves = [run[0] + run[-1] for run in runs]
    curves += ["⊙" + name for name, ring in construction.circles.items() if point in ring]
    return AuxiliaryLine("crossing", (point, *curves)) if len(curves) == 2 else AuxiliaryLine("point", (point,))
