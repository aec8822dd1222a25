"""Whether a text fixes its figure, and if so which points lie on what."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.text.grounding import Grounder
from fgeo_parser.text.passage import slots_of
from fgeo_parser.text.sketch.layout import read_layout
from fgeo_parser.text.slots import Slot, Token

_MAX_POINTS = 12
_MAX_TOKENS = 600
_CENTRES = ("center", "Centroid")


@dataclass
class Outline:
    points: list[str]
    polygons: list[str] = field(default_factory=list)  # convex, and apart from each other
    segments: set[str] = field(default_factory=set)
    between: list[str] = field(default_factory=list)  # "ADB": D lies between A and B
    on_line: list[tuple[str, str]] = field(default_factory=list)
    circle: str = ""
    on_circle: list[str] = field(default_factory=list)
    free: set[str] = field(default_factory=set)  # points that facts will place, such as an incentre

    @property
    def in_line(self) -> list[str]:
        """Every three points that lie on one line. Only those of `between` are known to be in this order."""
        return self.between + [line[0] + point + line[1] for point, line in self.on_line]

    @property
    def placed(self) -> set[str]:
        """The points that the text ties to its base figure."""
        placed = {*"".join(self.polygons), *self.circle, *self.on_circle, *self.free}
        runs = self.in_line
        if not placed:  # nothing but lines, which hang together where they cross
            crossing = [run for run in runs if any(len(set(run) & set(other)) == 1 for other in runs)]
            placed = set("".join(crossing or runs[:1]))
        for _ in runs:
            placed.update(*(run for run in runs if len(set(run) - placed) == 1))
        return placed


def outline(tokens: Sequence[Token], facts: Sequence[Term], scene: Scene) -> Outline | None:
    """`facts` are grounded on no construction, and include the goal. None if the text leaves a point unplaced."""
    points = sorted(set("".join(scene.mentioned)))
    labelled = any(slot.kind in ("angle", "line") for slot in slots_of(tokens))
    if labelled or len(set(scene.named_circles)) > 1 or not 0 < len(points) <= _MAX_POINTS:
        return None
    if len(tokens) > _MAX_TOKENS:
        return None
    letters = Grounder(scene).points
    layout = read_layout(tokens, letters)
    shape = Outline(points, between=layout.between, on_line=layout.on_line, on_circle=layout.on_circle)
    shape.circle = next(iter(scene.named_circles), "")
    for before, token in pairwise(["", *tokens]):
        if isinstance(token, Slot) and token.kind == "points" and before != "⌒":
            run = letters(token)
            closed = run + run[0] if run in scene.named_polygons else run if len(run) == 2 or before == "∠" else ""
            shape.segments.update(a + b for a, b in pairwise(closed) if a != b)
    terms = [term for fact in facts for term in fact.walk() if PREDICATES[term.name].pattern]
    for term in terms:
        _add_stated(shape, term)
    dependent = {run[1] for run in shape.between}
    for polygon in sorted(scene.named_polygons or _unnamed_triangle(shape, terms), key=lambda p: len({*p} & dependent)):
        if not set(polygon) & {*"".join(shape.polygons), *shape.circle}:
            shape.polygons.append(polygon)
    if layout.diagonals_meet and shape.polygons and len(corners := shape.polygons[0]) == 4:
        shape.between += [corners[i] + layout.diagonals_meet + corners[i + 2] for i in (0, 1)]
    for term in terms:
        _add_understood(shape, term, terms)
    shape.on_circle = [point for point in dict.fromkeys(shape.on_circle) if point != shape.circle]
    if not shape.placed >= set(points) or any(len(set(run)) != 3 for run in shape.in_line):
        return None
    if (shape.on_circle and not shape.circle) or not all(term.points <= set(points) for term in terms):
        return None
    shape.segments.update(run[0] + run[2] for run in shape.between)
    shape.segments.update(end + point for point, line in shape.on_line for end in line)
    return shape


def _add_stated(shape: Outline, term: Term) -> None:
    predicate = PREDICATES[term.name]
    bound = str.maketrans("".join(predicate.pattern), "".join(term.runs))
    shape.between += [run.translate(bound) for run in predicate.collinear]
    for kind, run in zip(predicate.kinds, term.runs, strict=True):
        if kind in ("line", "angle"):
            shape.segments.update(a + b for a, b in pairwise(run) if a != b)
        elif kind == "arc":
            shape.on_circle += run[1:]
            shape.segments.update(run[0] + end for end in run[1:] if "Sector" in term.name)
    first = term.runs[0]
    if term.name in ("IsDiameterOfCircle", "IsMidpointOfArc"):
        shape.on_circle += first
        shape.between += [first[0] + term.runs[1] + first[-1]] * (len(first) == 2)
    elif term.name == "IsAltitudeOfTriangle":
        shape.on_line.append((first[1], term.runs[1][1:]))
    elif any(part in term.name for part in _CENTRES):
        shape.free.add(first)


def _add_understood(shape: Outline, term: Term, terms: Sequence[Term]) -> None:
    """What a reader assumes of a point that nothing else places."""
    first, last, placed = term.runs[0], term.runs[-1], shape.placed
    if term.name == "IsTangentOfCircle":
        touches = set(first) | {point for point, line in shape.on_line if set(line) == set(first)}
        shape.on_circle += [] if touches & set(shape.on_circle) else [first[1]]
        shape.free.update(first)
    elif term.name == "PerpendicularBetweenLine" and not set(first) & set(last):
        for line, other in ((first, last), (last, first)):
            if line[1] not in placed and {line[0], *other} <= placed:
                shape.on_line.append((line[1], other))
    elif term.name == "IsBisectorOfAngle" and first[1] not in placed:
        if sum(other.name == term.name and other.runs[0][1] == first[1] for other in terms) > 1:
            shape.free.add(first[1])
        elif any(set(last) == set(polygon) for polygon in shape.polygons):
            shape.between.append(last[0] + first[1] + last[2])


def _unnamed_triangle(shape: Outline, terms: Sequence[Term]) -> list[str]:
    """Three points with all three sides and an angle between them."""
    has_angle = any(term.name in ("MeasureOfAngle", "PerpendicularBetweenLine") for term in terms)
    joined = all({a + b, b + a} & shape.segments for a, b in combinations(shape.points, 2))
    is_triangle = len(shape.points) == 3 and has_angle and joined and not shape.between and not shape.circle
    return ["".join(shape.points)] * is_triangle
