"""Adding one line to a problem's figure, so that it asserts only what is true by construction.

Coordinates come from pixels, or from a sketch that is not to scale. They say on which side of a line a point is, and
no more. So a line that would pass through a point by chance, or end near one, is refused. Only in a figure that was
constructed exactly may a join pass through a point, and the solution then says that it does.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from string import ascii_uppercase

import numpy as np

from fgeo_parser.cdl import Construction, Problem, Term
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure, Segment, formalise
from fgeo_parser.figure.formalise import parallel, perpendicular
from fgeo_parser.figure.plane import cross, dot, foot, meet, segment_distance, unit
from fgeo_parser.solver.proof import AuxiliaryLine

_CLEARANCE = 0.05  # of the figure's size: how far a new point stays from the others
_FARTHEST = 1.5  # of the figure's size
_SHALLOWEST = 0.25  # the sine of the angle at which two lines surely meet


_NAMES = "HMNGPQKTRS"  # for new points, in the order that they are taken
_EXACT_TOLERANCE = 1e-5


class AugmentedProblem:
    """A problem with a figure. Each method returns it with one more line, or None if that is not safe.

    `name` is the letter for a new point. `is_exact` says that the figure is to scale, so its coincidences are real.
    """

    def __init__(
        self, problem: Problem, figure: Figure, added: tuple[AuxiliaryLine, ...] = (), is_exact: bool = False
    ) -> None:
        self.problem, self.figure, self.added, self.is_exact = problem, figure, added, is_exact
        self.construction = Construction(self.problem.construction_cdl)
        self.at = {name: at for name, at in self.figure.points.items() if name in self.construction.points}

    def to_scale(self, exact: Figure) -> "AugmentedProblem | None":
        """The same problem on the exact figure's coordinates, which are moved to lie over the picture's."""
        circles = {circle.name: circle for circle in exact.circles}
        if (
            len(self.at) < 2
            or not exact.points.keys() >= self.at.keys()
            or not all(c.name in circles for c in self.figure.circles)
        ):
            return None
        ours, theirs = (np.array([points[name] for name in self.at]) for points in (self.at, exact.points))
        factor = np.vdot(theirs - theirs.mean(), ours - ours.mean()) / np.vdot(
            theirs - theirs.mean(), theirs - theirs.mean()
        )
        if not factor:
            return None
        moved = exact.transformed(factor, ours.mean() - factor * theirs.mean())
        circles = {circle.name: circle for circle in moved.circles}
        rings = [replace(c, centre=circles[c.name].centre, radius=circles[c.name].radius) for c in self.figure.circles]
        points = {ring.name: ring.centre for ring in rings} | moved.points
        if not points.keys() >= self.figure.points.keys():
            return None
        points = {name: points[name] for name in self.figure.points}
        figure = replace(self.figure, points=points, circles=rings, tolerance=_EXACT_TOLERANCE)
        try:
            same = Construction(formalise(figure, keep=self._letters).construction_cdl)
        except InputError:
            return None
        if same.points != self.construction.points or _triples(same.collinear) != _triples(self.construction.collinear):
            return None
        return AugmentedProblem(replace(self.problem, figure=figure.to_dict()), figure, self.added, is_exact=True)

    @cached_property
    def spare_names(self) -> str:
        spare = self.figure.spare_letters()
        return "".join(letter for letter in _NAMES if letter in spare and letter not in self._letters)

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
        if not self._has(ends):
            return None
        a, b = (self.at[end] for end in ends)
        if self.is_exact and (
            on_it := "".join(
                p
                for p, at in self.at.items()
                if p not in ends and segment_distance(at, a, b) < _EXACT_TOLERANCE * self.figure.size
            )
        ):
            whole = "".join(
                dict.fromkeys(
                    ends + on_it + "".join(self.construction.line(*pair) for pair in combinations(ends + on_it, 2))
                )
            )
            return self._with(self.figure, [ends], {ends: whole}, AuxiliaryLine("join_through", (ends, on_it[0])))
        return self._with(self.figure, [ends], {ends: ends}, AuxiliaryLine("join", (ends,)))

    def midpoint(self, ends: str, name: str) -> "AugmentedProblem | None":
        if not self._has(ends) or not (placed := self._placed((self.at[ends[0]] + self.at[ends[1]]) / 2, name)):
            return None
        lines, fact = {ends: self.construction.line(*ends) + name}, f"IsMidpointOfLine({name},{ends})"
        return self._with(placed, [], lines, AuxiliaryLine("midpoint", (name, ends)), [fact], name)

    def double(self, line: str, name: str) -> "AugmentedProblem | None":
        """Past its second point, by its own length."""
        if not self._has(line) or not (placed := self._placed(2 * self.at[line[1]] - self.at[line[0]], name)):
            return None
        lines, fact = {line: self.construction.line(*line) + name}, f"IsMidpointOfLine({line[1]},{line[0]}{name})"
        return self._with(placed, [line[1] + name], lines, AuxiliaryLine("double", (line, name)), [fact], name)

    def mark_off(self, line: str, length: str, name: str) -> "AugmentedProblem | None":
        """From the first point of `line` towards its second. A picture cannot say if that ends before the second."""
        return self._at_distance(line, line[0], length, name, "mark_off") if self.is_exact else None

    def add_on(self, line: str, length: str, name: str) -> "AugmentedProblem | None":
        """Past its second point."""
        return self._at_distance(line, line[1], length, name, "add_on") if self.is_exact else None

    def _at_distance(self, line: str, start: str, length: str, name: str, kind: str) -> "AugmentedProblem | None":
        if not self._has(line + length) or not self.construction.has_line(*line):
            return None
        step = unit(self.at[line[1]] - self.at[line[0]]) * abs(self.at[length[0]] - self.at[length[1]])
        if not (figure := self._placed(self.at[start] + step, name)):
            return None
        lines, fact = (
            {line: self.construction.line(*line) + name},
            f"Equal(LengthOfLine({start}{name}),LengthOfLine({length}))",
        )
        change = AuxiliaryLine(kind, (line, name, length))
        return self._with(figure, self._reaching(line, figure, name), lines, change, [fact], name)

    def meet(self, first: str, second: str, name: str) -> "AugmentedProblem | None":
        """Extends two lines until they meet."""
        one, other = self.construction.line(*first), self.construction.line(*second)
        if set(one) & set(other):
            return self
        pairs = (
            (run[0] + run[-1], target) for line, target in ((one, second), (other, first)) for run in (line, line[::-1])
        )
        return next(filter(None, (self.extend(line, target, name) for line, target in pairs)), None)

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

    def perpendicular(self, point: str, base: str, name: str) -> "AugmentedProblem | None":
        """The base is extended if the foot is beyond its ends."""
        if not point or not self._has(point + base) or not self.construction.has_line(*base):
            return None
        if figure := self._placed(foot(self.at[point], self.at[base[0]], self.at[base[1]]), name):
            far = max(base, key=lambda end: abs(self.at[end] - figure.points[name]))
            lines = {point + name: point + name, base: self.construction.line(*base) + name}
            change, fact = (
                AuxiliaryLine("perpendicular", (point + name, base)),
                perpendicular(figure, point + name + far),
            )
            return self._with(figure, [point + name, *self._reaching(base, figure, name)], lines, change, [fact], name)
        return None

    def parallel(self, point: str, line: str, target: str, name: str) -> "AugmentedProblem | None":
        """From the point in the direction of `line`: as far as the line `target`, or else a short way."""
        start, direction = self.at[point], unit(self.at[line[1]] - self.at[line[0]])
        end = self._meeting(start, direction, target) if target else start + direction * self.figure.size / 4
        if end is None or not (figure := self._placed(end, name)):
            return None
        segments, lines = [point + name], {point + name: point + name}
        change = AuxiliaryLine("parallel", (point + name, line))
        if target:
            segments += self._reaching(target, figure, name)
            lines[target] = self.construction.line(*target) + name
            change = AuxiliaryLine("parallel_to_line", (point + name, line, target))
        return self._with(figure, segments, lines, change, [parallel(figure, line, point + name)], name)

    def extend(self, line: str, target: str, name: str) -> "AugmentedProblem | None":
        """Past its second point, to a line, or to a circle that it starts in."""
        if not self._has(line + target[:2] if target[1:] else line):
            return None
        start, direction = self.at[line[1]], unit(self.at[line[1]] - self.at[line[0]])
        end = self._meeting(start, direction, target) if len(target) == 2 else self._exit(start, direction, target)
        if end is None or not (figure := self._placed(end, name)):
            return None
        segments, lines = [line[1] + name], {line: self.construction.line(*line) + name}
        if len(target) == 2:
            segments += self._reaching(target, figure, name)
            lines[target] = self.construction.line(*target) + name
        change = AuxiliaryLine("extend_to_line" if len(target) == 2 else "extend_to_circle", (line, name, target))
        return self._with(figure, segments, lines, change, [], name, target if len(target) == 1 else "")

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

    def _has(self, points: str) -> bool:
        return self.at.keys() >= set(points)

    def _placed(self, position: complex, name: str) -> Figure | None:
        clearance = _CLEARANCE / 5 if self.is_exact else _CLEARANCE
        if (
            not name
            or name in self.figure.points
            or min(abs(position - at) for at in self.at.values()) < clearance * self.figure.size
        ):
            return None
        return replace(self.figure, points=self.figure.points | {name: position})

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
            name: set(ring) | set(new_point if name == on_circle else "")
            for name, ring in self.construction.circles.items()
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
        changes = (
            *self.added,
            replace(change, facts=tuple(facts)),
            *(_crossing(point, after, known) for point in crossings),
        )
        return AugmentedProblem(problem, Figure.from_dict(drawn.figure), changes, self.is_exact)


def _triples(lines: Iterable[Iterable[str]]) -> set[tuple[str, ...]]:
    return {triple for line in lines for triple in combinations(sorted(line), 3)}


def _crossing(point: str, construction: Construction, known: set[str]) -> AuxiliaryLine:
    runs = ([p for p in run if p in known] or list(run) for run in construction.collinear if point in run)
    curves = [run[0] + run[-1] for run in runs]
    curves += ["⊙" + name for name, ring in construction.circles.items() if point in ring]
    return AuxiliaryLine("crossing", (point, *curves)) if len(curves) == 2 else AuxiliaryLine("point", (point,))
