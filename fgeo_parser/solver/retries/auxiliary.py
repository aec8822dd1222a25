"""Which auxiliary lines to try, the likeliest first."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

from fgeo_parser.cdl import Term
from fgeo_parser.solver.engine.school_terms import MOTIONS, segments_named, sides_of
from fgeo_parser.solver.retries.add_line import AugmentedProblem
from fgeo_parser.solver.retries.coincidences import Coincidences

_PARALLELOGRAMS = ("Parallelogram", "Rhombus", "Rectangle", "Square")
_MIDPOINTS = ("IsMidpointOfLine", "IsMidpointOfArc")
_CENTRES = tuple(f"Is{kind}OfTriangle" for kind in ("Centroid", "Incenter", "Circumcenter", "Orthocenter"))
_LENGTHS = (
    "Length",
    "Area",
    "Perimeter",
    "Radius",
    "Diam",
    "Distance",
    "Sin",
    "Cos",
    "Tan(",
    "Inradius",
    "Circumradius",
)
# How often each kind of line is the one that a problem needs. A plan gains up to 1 for how much its points matter.
_NAMED, _USUAL, _COMMON, _FAIR, _RARE = 10.0, 7.0, 6.0, 5.0, 3.5
_MOST_SPECIAL = 4  # lines of one kind that a coincidence suggests


@dataclass(frozen=True)
class Addition:
    """A method of `AugmentedProblem`, with its arguments."""

    draw: Callable[..., AugmentedProblem | None]
    arguments: tuple[str, ...]


Plan = tuple[Addition, ...]
Scored = Iterator[tuple[float, Plan]]


def apply_plan(augmented: AugmentedProblem, plan: Plan) -> tuple[AugmentedProblem, Plan]:
    """The problem with those additions that are safe, and these additions."""
    done = []
    for addition in plan:
        if (result := addition.draw(augmented, *addition.arguments)) and result is not augmented:
            augmented = result
            done.append(addition)
    return augmented, tuple(done)


def plans(augmented: AugmentedProblem) -> list[Plan]:
    survey = _Survey(augmented)
    kinds = (
        survey.radii,
        survey.coincidences,
        survey.joins,
        survey.regions,
        survey.perpendiculars,
        survey.parallels,
        survey.extensions,
        survey.midpoints,
    )
    return _best_first([pair for kind in kinds for pair in kind()])


def altitudes(augmented: AugmentedProblem, triangle: str) -> list[Plan]:
    """Those that cut a triangle into two right triangles, or make one outside it."""
    name = augmented.spare_names[:1]
    return [(_perpendicular(apex, triangle.replace(apex, ""), name),) for apex in triangle if name]


def _best_first(scored: list[tuple[float, Plan]]) -> list[Plan]:
    return list(dict.fromkeys(plan for _, plan in sorted(scored, key=lambda pair: -pair[0]) if plan))


def _perpendicular(point: str, base: str, name: str) -> Addition:
    return Addition(AugmentedProblem.perpendicular, (point, base, name))


class _Survey:
    def __init__(self, augmented: AugmentedProblem) -> None:
        self.at, self.construction, self.lines = augmented.at, augmented.construction, augmented.lines
        self.facts, self.centres, self.names = augmented.statements, augmented.centres, augmented.spare_names
        self.augmented, self.unlabelled, self.new = augmented, augmented.figure.unlabelled, self.names[:1]
        self.terms = [inner for term in self.facts for inner in term.walk()]
        self.rings = {name: [p for p in ring if p in self.at] for name, ring in self.construction.circles.items()}
        mentions: Counter[str] = Counter()
        for term in self.facts:
            mentions.update(dict.fromkeys(term.points, 2 if term is self.facts[-1] else 1))
        self.interest = {point: min(mentions[point], 3) / 3 for point in self.at}
        self.has_lengths = any(f"{term.name}(".startswith(_LENGTHS) for term in self.terms)

    def radii(self) -> Scored:
        contacts = "".join(term.runs[0][1] for term in self._named("IsTangentOfCircle"))
        yield _NAMED + 0.5, self._radii(contacts)
        yield _NAMED, self._radii("".join(point for point, interest in self.interest.items() if interest))
        yield _USUAL, self._radii("".join(self.at))

    def joins(self) -> Scored:
        ends = set("".join(term.runs[0] for term in self._named("IsDiameterOfCircle")))
        ends |= {
            p
            for circle, centre in self.centres.items()
            for a, b in combinations(self.rings[circle], 2)
            if self.construction.between(a, centre, b)
            for p in a + b
        }
        middles = {term.runs[0] for term in self._named(*_MIDPOINTS)}
        polygons = [run for term in self.terms if term.name not in MOTIONS for run in term.runs if len(run) >= 4]
        for polygon in polygons:
            yield _COMMON + 0.5, self._joins(*(a + b for a, b in zip(polygon, polygon[2:4], strict=False)))
        for term in self._named(*_CENTRES):
            point, corners = term.runs
            yield _USUAL + 1, self._joins(*(point + corner for corner in corners))
            for corner in corners if term.name == "IsCentroidOfTriangle" else ():
                side = corners.replace(corner, "")
                median = Addition(AugmentedProblem.extend, (corner + point, side, self.new))
                yield _USUAL + 1, (*self._joins(corner + point), median)
                yield from (
                    (_NAMED, self._joins(corner + m)) for m in middles if self.construction.between(side[0], m, side[1])
                )
        for motion in self._named(*MOTIONS):
            pairs = ["".join(pair) for pair in zip(*motion.runs[:2], strict=False)]
            spokes = [centre + point for centre in "".join(motion.runs[2:]) for point in "".join(pairs)]
            yield _USUAL + 1, self._joins(*pairs)
            yield _USUAL + 0.5, self._joins(*spokes, *pairs)
        radii = self._radii("".join(point for point, interest in self.interest.items() if interest))
        for a, b in combinations(sorted(self.at), 2):
            if not (join := self._joins(a + b)):
                continue
            score = self._score(a + b)
            if any(a in ring and b in ring for ring in self.rings.values()):
                yield _USUAL + bool(ends & {a, b}) + score, (*join, *radii)
            elif {a, b} & set(self.centres.values()):
                yield _USUAL + score + ({a, b} <= set(self.centres.values())), (*join, *radii)
            elif any({a, b} <= set(polygon) for polygon in polygons):
                yield _COMMON + score, join
            elif score:
                yield _FAIR - 1 + len(middles & {a, b}) + score, join

    def coincidences(self) -> Scored:
        goal = self.facts[-1] if self.facts else None
        wanted = list(segments_named(goal)) if goal else []
        found = Coincidences(
            self.augmented, wanted, "".join(p for p in self.at if p not in self.unlabelled or self.interest[p])
        )
        joins = dict(sorted(found.joins().items(), key=lambda pair: -pair[1] - self._score(pair[0]))[:_MOST_SPECIAL])
        for ends, weight in joins.items():
            yield _USUAL + 2 * weight, self._joins(ends)
        for (first, one), (second, other) in combinations(joins.items(), 2):
            if set(first) & set(second):
                yield _USUAL + one + other - 0.1, self._joins(first, second)
        is_sum = goal is not None and goal.name == "Equal" and any(term.name in ("Add", "Sub") for term in goal.walk())
        for weight, is_beyond, line, length, apex in (
            sorted(found.marks(), reverse=True)[:_MOST_SPECIAL] if is_sum else ()
        ):
            mark = Addition(
                AugmentedProblem.add_on if is_beyond else AugmentedProblem.mark_off, (line, length, self.new)
            )
            yield _NAMED - 1 + weight, (mark, Addition(AugmentedProblem.join, (apex + self.new,)))

    def regions(self) -> Scored:
        """Lines that cut a region into sectors, triangles and rectangles."""
        edges = [edge for term in self._named("AreaOfShape", "PerimeterOfShape") for edge in term.runs]
        arcs = [edge for edge in edges if len(edge) == 3]
        radii = self._radii("".join(arc[1:] for arc in arcs))
        yield _NAMED + 2, radii
        yield _NAMED + 1, (*self._joins(*(arc[1:] for arc in arcs)), *radii)
        for corners in (term.runs[0] for term in self._named("Area", "Perimeter", "AreaOfQuadrilateral")):
            if not self.at.keys() >= set(corners):
                continue
            for a, b, c in zip(corners, corners[1:] + corners[:1], corners[2:] + corners[:2], strict=True):
                yield _USUAL + self._score(a + c), self._joins(a + c)
                for base in (side for side in sides_of(corners) if b not in side):
                    yield _FAIR + self._score(b + base), (_perpendicular(b, base, self.new),)

    def perpendiculars(self) -> Scored:
        for term in self._named("Tangent", "DistanceToLine"):
            point, line = (self.centres.get(term.runs[1], ""), term.runs[0]) if term.name == "Tangent" else term.runs
            yield _NAMED, (_perpendicular(point, line, self.new),)
        for ray, angle in (term.runs for term in self._named("IsBisectorOfAngle")):
            feet = (
                _perpendicular(ray[1], angle[1] + arm, name) for arm, name in zip(angle[::2], self.names, strict=False)
            )
            yield _USUAL if self.has_lengths else _RARE, tuple(feet)
        if not self.has_lengths:
            return
        for circle, centre in self.centres.items():
            chords = ["".join(p for p in line if p in self.rings[circle]) for line in self.lines if centre not in line]
            chords = [chord for chord in chords if chord[1:]]
            for chord in chords:
                yield _USUAL + 0.5 + self._score(chord), self._bisected(centre, chord, self.new)
            yield (
                _COMMON + 0.8,
                tuple(a for pair in zip(chords, self.names, strict=False) for a in self._bisected(centre, *pair)),
            )
        for first, second in self._parallel_pairs():
            for top, base in ((first, second), (second, first)):
                both = tuple(_perpendicular(end, base, name) for end, name in zip(top, self.names, strict=False))
                yield from ((_FAIR + 0.5, plan) for plan in (both, both[:1], both[1:]))
        for line in self.lines:
            for point in sorted(self.at.keys() - set(line)):
                if self.interest[point] and any(self.construction.has_line(point, other) for other in line):
                    base = line[0] + line[-1]
                    yield _RARE + self._score(point + base), (_perpendicular(point, base, self.new),)

    def parallels(self) -> Scored:
        draw = AugmentedProblem.parallel
        for first, second in self._parallel_pairs():
            on_them = self.construction.line(*first) + self.construction.line(*second)
            for point in sorted(self.at.keys() - set(on_them)):
                if self.interest[point]:
                    score = (_RARE if self.has_lengths else _USUAL + 0.5) + self.interest[point]
                    yield from (
                        (score, (Addition(draw, (point, line, "", self.new)),)) for line in (first, first[::-1])
                    )
            if self.has_lengths:  # a trapezoid's leg or diagonal, moved along the base
                for (start, point), base in ((p, b) for t, b in permutations((first, second)) for p in (t, t[::-1])):
                    legs = [start + end for end in base if self.construction.has_line(start, end)]
                    yield from ((_FAIR - 0.5, (Addition(draw, (point, leg, base, self.new)),)) for leg in legs)

    def extensions(self) -> Scored:
        draw = AugmentedProblem.extend
        for circle, centre in self.centres.items():
            for start in (
                p for p in self.rings[circle] if self.interest[p] and self.construction.line(p, centre)[-1] == centre
            ):
                diameter = (*self._joins(start + centre), Addition(draw, (start + centre, circle, self.new)))
                chords = tuple(
                    Addition(AugmentedProblem.join, (self.new + p,)) for p in self.rings[circle] if p != start
                )
                yield _FAIR + self.interest[start], (*diameter, *chords)
        parallels = {self._line(line) for pair in self._parallel_pairs() for line in pair}
        middles = {term.runs[0] for term in self._named("IsMidpointOfLine")}
        for line, target in permutations(self.lines, 2):
            for run in (line, line[::-1]) if not set(line) & set(target) else ():
                crosses = target in parallels and line not in parallels
                score = (_COMMON + (run[-1] in middles) if crosses else _RARE - 0.5) + self._score(run[0] + run[-1])
                yield score, (Addition(draw, (run[0] + run[-1], target[0] + target[-1], self.new)),)

    def midpoints(self) -> Scored:
        """A median is doubled, or a second midpoint makes a midsegment."""
        middles = [term.runs for term in self._named("IsMidpointOfLine")]
        middles += [(term.runs[0][1], term.runs[1][1:]) for term in self._named("IsMedianOfTriangle")]
        for middle, ends in middles:
            for apex in sorted(self.at.keys() - set(self.construction.line(*ends))):
                if self.construction.has_line(apex, middle) and self.construction.line(apex, middle)[-1] == middle:
                    doubled = Addition(AugmentedProblem.double, (apex + middle, self.new))
                    sides = (Addition(AugmentedProblem.join, (self.new + end,)) for end in ends)
                    yield _FAIR + self._score(apex + ends), (doubled, *sides)
                for side in (end + apex for end in ends):
                    others = [other for other, its_ends in middles if set(its_ends) & set(side)]
                    if self.construction.has_line(*side) or len(others) > 1:
                        joins = (Addition(AugmentedProblem.join, (self.new + other,)) for other in others)
                        halved = (*self._joins(side), Addition(AugmentedProblem.midpoint, (side, self.new)), *joins)
                        yield (_COMMON if len(others) > 1 else _RARE) + self._score(side), halved

    def _named(self, *names: str) -> list[Term]:
        return [term for term in self.terms if term.name in names]

    def _bisected(self, centre: str, chord: str, name: str) -> Plan:
        return (_perpendicular(centre, chord, name), *self._joins(centre + chord[0], centre + chord[1]))

    def _radii(self, points: str) -> Plan:
        additions: list[Addition] = []
        for circle, ring in self.rings.items():
            if ends := [point for point in ring if point in points]:
                if circle not in self.centres:
                    additions.append(Addition(AugmentedProblem.centre, (circle,)))
                additions += self._joins(*(self.centres.get(circle, circle) + end for end in ends))
        return tuple(additions)

    def _joins(self, *segments: str) -> Plan:
        missing = (ends for ends in segments if ends[0] != ends[1] and not self.construction.has_line(*ends))
        return tuple(Addition(AugmentedProblem.join, (ends,)) for ends in dict.fromkeys(missing))

    def _score(self, points: str) -> float:
        interests = [self.interest.get(point, 0) for point in points]
        return sum(interests) / len(points) if all(interests) else 0

    def _line(self, ends: str) -> str:
        run = self.construction.line(*ends)
        return min(run, run[::-1])

    def _parallel_pairs(self) -> list[tuple[str, str]]:
        pairs = []
        for term in self.facts:
            runs = term.runs
            if term.name in ("ParallelBetweenLine", "Parallel"):
                pairs.append((runs[0], runs[1]))
            elif term.name.endswith("Trapezoid") or term.name in _PARALLELOGRAMS:
                a, b, c, d = runs[0]
                pairs.append((a + d, b + c))
                if term.name in _PARALLELOGRAMS:
                    pairs.append((a + b, d + c))
        return [
            pair
            for pair in pairs
            if all(self.construction.has_line(*line) and set(line) <= self.at.keys() for line in pair)
        ]
