"""Which auxiliary lines to try, the likeliest first."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, permutations

from fgeo_parser.solver.retries.add_line import AugmentedProblem

# A method of `AugmentedProblem` with its arguments. "?" stands for the point that the stroke before it made.
Stroke = tuple[str, ...]
Plan = tuple[Stroke, ...]

_PARALLELOGRAMS = ("Parallelogram", "Rhombus", "Rectangle", "Square")
_MIDPOINTS = ("IsMidpointOfLine", "IsMidpointOfArc")


def drawn(drawing: AugmentedProblem, stroke: Stroke) -> AugmentedProblem | None:
    method, *arguments = stroke
    if "?" in "".join(arguments):
        made = [change.points[1] for change in drawing.added if change.kind == "extend_to_circle"]
        if not made:
            return None
        arguments = [argument.replace("?", made[-1]) for argument in arguments]
    if method != "centre" and not drawing.at.keys() >= set("".join(arguments)) - drawing.construction.circles.keys():
        return None
    if method == "join" and not drawing.at.keys() >= set(arguments[0]):
        return None
    result: AugmentedProblem | None = getattr(drawing, method)(*arguments)
    return result


def plans(drawing: AugmentedProblem) -> list[Plan]:
    survey = _Survey(drawing)
    scored = [*survey.radii(), *survey.joins(), *survey.perpendiculars(), *survey.parallels(), *survey.extensions()]
    return list(dict.fromkeys(plan for _, plan in sorted(scored, key=lambda pair: -pair[0]) if plan))


class _Survey:
    """Each method yields plans with a score: a base for the kind, and up to 1 for how much its points matter."""

    def __init__(self, drawing: AugmentedProblem) -> None:
        self.at, self.construction, self.lines = drawing.at, drawing.construction, drawing.lines
        self.facts = drawing.statements
        self.rings = {name: [p for p in ring if p in self.at] for name, ring in self.construction.circles.items()}
        self.centres = drawing.centres
        mentions: Counter[str] = Counter()
        for term in self.facts:
            mentions.update(dict.fromkeys(term.points, 2 if term is self.facts[-1] else 1))
        self.interest = {point: min(mentions[point], 3) / 3 for point in self.at}
        self.asked = {inner.name for term in self.facts for inner in term.walk()}
        self.has_lengths = any(
            name.startswith(("Length", "Area", "Perimeter", "Radius", "Diam")) for name in self.asked
        )
        self.contacts = [term.runs[0] for term in self.facts if term.name == "IsTangentOfCircle"]

    def radii(self) -> Iterator[tuple[float, Plan]]:
        yield 10, self._radii(only_named=True)
        yield 7, self._radii(only_named=False)

    def joins(self) -> Iterator[tuple[float, Plan]]:
        ends = set("".join(term.runs[0] for term in self.facts if term.name == "IsDiameterOfCircle"))
        middles = {term.runs[0] for term in self.facts if term.name in _MIDPOINTS}
        polygons = [run for term in self.facts for inner in term.walk() for run in inner.runs if len(run) == 4]
        for polygon in polygons:
            if self.at.keys() >= set(polygon):
                yield 6.5, self._joins(polygon[::2], polygon[1::2])
        radii = self._radii(only_named=True)
        for a, b in combinations(sorted(self.at), 2):
            if self.construction.has_line(a, b):
                continue
            join, score = self._joins(a + b), self._score(a + b)
            if any(a in ring and b in ring for ring in self.rings.values()):
                yield 7 + bool(ends & {a, b}) + score, (*join, *radii)
            elif {a, b} & set(self.centres.values()):
                yield 7 + score, (*join, *radii)
            elif any({a, b} <= set(polygon) for polygon in polygons):
                yield 6 + score, join
            elif score:
                yield 4 + len(middles & {a, b}) + score, join

    def perpendiculars(self) -> Iterator[tuple[float, Plan]]:
        if not self.has_lengths:
            return
        for circle, centre in self.centres.items():
            chords = ["".join(p for p in line if p in self.rings[circle]) for line in self.lines if centre not in line]
            feet = [(("perpendicular", centre, c), *self._joins(centre + c[0], centre + c[1])) for c in chords if c[1:]]
            yield from ((7.5 + self._score(plan[0][2]), plan) for plan in feet)
            yield 6.8, tuple(stroke for plan in feet for stroke in plan)
        for first, second in self._parallel_pairs():
            for top, base in ((first, second), (second, first)):
                strokes = tuple(("perpendicular", end, base) for end in top)
                yield from ((5.5, plan) for plan in (strokes, strokes[:1], strokes[1:]))
        bisectors = [term.runs for term in self.facts if term.name == "IsBisectorOfAngle"]
        for ray, angle in bisectors:
            if self.at.keys() >= set(ray + angle):
                yield 7, tuple(("perpendicular", ray[1], angle[1] + arm) for arm in angle[::2])
        for line in self.lines:
            for point in self.at.keys() - set(line):
                if self.interest[point] and sum(self.construction.has_line(point, other) for other in line):
                    yield 3.5 + self._score(point + line[0] + line[-1]), (("perpendicular", point, line[0] + line[-1]),)

    def parallels(self) -> Iterator[tuple[float, Plan]]:
        for first, second in self._parallel_pairs():
            on_them = self.construction.line(*first) + self.construction.line(*second)
            for point in sorted(self.at.keys() - set(on_them)):
                if self.interest[point]:
                    score = 7.5 - 4 * self.has_lengths + self.interest[point]
                    yield from ((score, (("parallel", point, line),)) for line in (first, first[::-1]))
            if self.has_lengths:  # a trapezoid's leg or diagonal, moved along the base
                for (start, point), base in ((p, b) for t, b in permutations((first, second)) for p in (t, t[::-1])):
                    legs = [start + end for end in base if self.construction.has_line(start, end)]
                    yield from ((4.5, (("parallel", point, leg, base),)) for leg in legs)

    def extensions(self) -> Iterator[tuple[float, Plan]]:
        for circle, centre in self.centres.items():
            for start in (p for p in self.rings[circle] if self.interest[p] and self._ends_at(p, centre)):
                diameter = (*self._joins(start + centre), ("extend", start + centre, circle))
                chords = tuple(("join", "?" + other) for other in self.rings[circle] if other != start)
                yield 5 + self.interest[start], (*diameter, *chords)
        pairs = self._parallel_pairs()
        parallels = {self._line(line) for pair in pairs for line in pair}
        for line, target in permutations(self.lines, 2):
            if not set(line) & set(target):
                for run in (line, line[::-1]):
                    score = 3 + 3 * (target in parallels and line not in parallels) + self._score(run[0] + run[-1])
                    yield score, (("extend", run[0] + run[-1], target[0] + target[-1]),)

    def _radii(self, only_named: bool) -> Plan:
        strokes: list[Stroke] = []
        for circle, ring in self.rings.items():
            centre = self.centres.get(circle, circle)
            if points := [point for point in ring if self.interest[point] or not only_named]:
                strokes += [("centre", circle)] * (circle not in self.centres)
                strokes += self._joins(*(centre + point for point in points))
        return tuple(strokes)

    def _joins(self, *segments: str) -> Plan:
        return tuple(
            ("join", ends) for ends in segments if ends[0] != ends[1] and not self.construction.has_line(*ends)
        )

    def _score(self, points: str) -> float:
        return sum(self.interest[point] for point in points) / len(points) * all(map(self.interest.get, points))

    def _line(self, ends: str) -> str:
        run = self.construction.line(*ends)
        return min(run, run[::-1])

    def _ends_at(self, start: str, end: str) -> bool:
        return self.construction.line(start, end)[-1] == end

    def _parallel_pairs(self) -> list[tuple[str, str]]:
        pairs = []
        for term in self.facts:
            runs = term.runs
            if term.name == "ParallelBetweenLine":
                pairs.append((runs[0], runs[1]))
            elif term.name.endswith("Trapezoid") or term.name in _PARALLELOGRAMS:
                a, b, c, d = runs[0]
                pairs += [(a + d, b + c), (a + b, d + c)][: 1 + (term.name in _PARALLELOGRAMS)]
        return [
            pair
            for pair in pairs
            if all(self.construction.has_line(*line) and set(line) <= self.at.keys() for line in pair)
        ]
