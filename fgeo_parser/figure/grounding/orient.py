"""One term on one figure: arms, feet, directions, winding, mirroring and arcs.

What FormalGeo cannot say stays as it was read. Where the scene says nothing, letters keep their order.
"""

from collections.abc import Callable
from itertools import product

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.cdl.checks import misfits
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.statements import walk_edges
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.figure.grounding.scene import Scene

_SHAPES = {3: "Triangle", 4: "Quadrilateral"}
_ARC_MEASURES = {"ArcAngle": "MeasureOfArc", "ArcLength": "LengthOfArc", "SectorArea": "AreaOfSector"}
# The same fact with its polygon the other way round, in the letters of its pattern. The rest keep their first corner.
_REVERSED = {
    "RightTriangle": ("CBA",),
    "RightTrapezoid": ("BADC",),
    **dict.fromkeys(("Trapezoid", "IsoscelesTrapezoid", "HeightOfQuadrilateral"), ("DCBA",)),
    "IsAltitudeOfQuadrilateral": ("PH", "DCBA"),
    "IsMidsegmentOfTriangle": ("NM", "ACB"),
    "IsMidsegmentOfQuadrilateral": ("NM", "DCBA"),
}
_CLEARLY_ACUTE = (
    0.17  # the cosine of 80°: nearer to 90°, a picture cannot say which angle of two lines is the acute one
)


def ground(fact: Term, scene: Scene) -> list[Term]:
    """The entries of a CDL list that say it. A layout statement has none, since the construction says it."""
    if fact.name == "Both":
        return [entry for part in fact.args if isinstance(part, Term) for entry in ground(part, scene)]
    return [] if PREDICATES[fact.name].role in ("layout", "construction") else [_oriented(fact, scene)]


def ground_goal(goal: Term, scene: Scene) -> Term:
    """A bare claim becomes a Relation."""
    if PREDICATES[goal.name].role in ("fact", "layout"):
        goal = Term("Relation", (goal,))
    return _oriented(goal, scene)


def right_angles(first: str, second: str, scene: Scene) -> list[Term]:
    """Each right angle at the crossing of two lines, the most useful first. None if no named point is on both."""
    pairs = product(scene.segments_along(first), scene.segments_along(second))
    angles = [scene.oriented(a + b[0]) for a, b in pairs if a[1] == b[1] and a[0] != b[0]]
    if not set(first) & set(second):
        angles.sort(key=lambda angle: not scene.construction.has_line(angle[0], angle[2]))  # a triangle's corner
    return [Term("PerpendicularBetweenLine", (angle[:2], angle[2] + angle[1])) for angle in angles]


def _oriented(term: Term, scene: Scene) -> Term:
    predicate = PREDICATES[term.name]
    if term.name in _RULES:
        return _RULES[term.name](scene, term) or term
    if predicate.kinds == ("polygon", "polygon"):
        return _likeness(scene, term) or term
    if "polygon" in predicate.kinds:
        return _with_polygon(scene, term)
    if predicate.pattern or not predicate.is_formalgeo:
        return term
    inner = tuple(_oriented(part, scene) if isinstance(part, Term) else part for part in term.args)
    return _reflex(inner, scene) if term.name == "Equal" else Term(term.name, inner)


def _reflex(sides: tuple[Argument, ...], scene: Scene) -> Term:
    """An angle that is said to be over 180° goes the other way round."""
    match sides:
        case Term("MeasureOfAngle", (str(angle),)), Expression(value, ()) if value[0].isdigit():
            if float(value) > 180 and scene.turn(*angle) > 0:
                return Term("Equal", (Term("MeasureOfAngle", (angle[::-1],)), sides[1]))
    return Term("Equal", sides)


def _fits(term: Term, scene: Scene) -> bool:
    return not misfits(term, scene.construction)


def _with_polygon(scene: Scene, term: Term) -> Term:
    *lines, corners = term.runs
    if term.name in ("AreaOfQuadrilateral", "PerimeterOfQuadrilateral"):
        corners = scene.uncrossed(corners)
    if scene.winding(corners) < 0:
        letters = str.maketrans("".join(PREDICATES[term.name].pattern), "".join(term.runs))
        usual = (*lines, corners[0] + corners[:0:-1])
        *lines, corners = (run.translate(letters) for run in _REVERSED[term.name]) if term.name in _REVERSED else usual
    turned = Term(term.name, (*lines, corners))
    if not PREDICATES[term.name].collinear or _fits(turned, scene):
        return turned
    # Only the figure says which sides a median or a midsegment joins.
    others = (Term(term.name, runs) for runs in product((lines[0], lines[0][::-1]), rotations(corners)))
    return next((other for other in others if _fits(other, scene)), turned)


def _likeness(scene: Scene, term: Term) -> Term | None:
    """FormalGeo writes both polygons counter-clockwise, and matches a mirror image backwards from its first corner."""
    first, second = term.runs
    name = term.name.replace("Mirror", "")
    if name in ("Similar", "Congruent"):
        if len(first) != len(second) or len(first) not in _SHAPES:
            return None
        name += f"Between{_SHAPES[len(first)]}"
    windings = scene.winding(first) * scene.winding(second)
    is_mirrored = ("Mirror" in term.name) != (windings < 0)
    if is_mirrored:
        name = name.replace("RatioOf", "RatioOfMirror") if name.startswith("RatioOf") else f"Mirror{name}"
    return Term(name, (scene.counter_clockwise(first), scene.counter_clockwise(second)))


def _angle(scene: Scene, term: Term) -> Term | None:
    if scene.positions and not scene.positions.keys() >= term.points:  # nothing says which way it turns
        return None
    return Term("MeasureOfAngle", (scene.oriented(term.runs[0]),))


def _angle_between(scene: Scene, term: Term) -> Term | None:
    for corner in right_angles(term.runs[0], term.runs[1], scene):
        angle = corner.runs[0] + corner.runs[1][0]
        if scene.positions.keys() >= set(angle):
            a, vertex, b = (scene.positions[point] for point in angle)
            ratio = (a - vertex) / (b - vertex)
            if ratio.real > _CLEARLY_ACUTE * abs(ratio):
                return Term("MeasureOfAngle", (angle,))
    return None


def _distance(scene: Scene, term: Term) -> Term | None:
    point, line = term.runs
    feet = (
        foot for foot in scene.construction.line(*line) if foot != point and scene.meet_squarely(point + foot, line)
    )
    return next((Term("LengthOfLine", (point + foot,)) for foot in feet), None)


def _size(scene: Scene, term: Term) -> Term | None:
    [corners] = term.runs
    if len(corners) not in _SHAPES:
        return None
    return Term(f"{term.name}Of{_SHAPES[len(corners)]}", (scene.counter_clockwise(scene.uncrossed(corners)),))


def _size_of_shape(scene: Scene, term: Term) -> Term | None:
    """A whole circle, a triangle, a quadrilateral or a sector."""
    measure, edges = term.name.removesuffix("OfShape"), term.runs
    if len(edges) == len(edges[0]) == 1:
        return Term(f"{measure}OfCircle", edges)
    if min(map(len, edges)) == 1 or not (steps := walk_edges(edges)):
        return None
    points = [tail for tail, _ in steps]
    if not (arcs := [edge for edge in edges if len(edge) == 3]):
        around = zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)
        corners = "".join(point for a, point, b in around if not scene.construction.between(a, point, b))
        return _size(scene, Term(measure, (corners,))) if len(set(corners)) == len(corners) else None
    centres = (Term("IsCentreOfCircle", (point, arcs[0][0])) for point in points if point not in arcs[0][1:])
    is_sector = len(arcs) == 1 and len(edges) == 3 and any(centre in scene.facts for centre in centres)
    return Term(f"{measure}OfSector", (arcs[0],)) if is_sector else None


def _arc(scene: Scene, term: Term) -> Term:
    circle, span = term.runs
    if len(span) == 2:
        return Term(_ARC_MEASURES[term.name], (scene.minor_arcs(circle, *span)[0],))
    return Term(_ARC_MEASURES[term.name], (circle + span[:: 2 if scene.turn(*span) >= 0 else -2],))


def _midpoint_of_arc(scene: Scene, term: Term) -> Term:
    point, (circle, start, end) = term.runs[0], tuple(term.runs[1])
    return Term(term.name, (point, circle + end + start)) if scene.turn(start, point, end) < 0 else term


def _parallel(scene: Scene, term: Term) -> Term | None:
    """The second line is on the right of someone who walks along the first."""
    first, second = term.runs
    if set(first) & set(scene.construction.line(*second)):
        return None

    def directed(line: str, other: str, side: int) -> str:
        turn = sum(scene.turn(line[0], line[1], point) for point in scene.construction.line(*other))
        return line[::-1] if turn * side < 0 else line

    return Term("ParallelBetweenLine", (directed(first, second, -1), directed(second, first, 1)))


def _perpendicular(scene: Scene, term: Term) -> Term:
    return next(iter(right_angles(term.runs[0], term.runs[1], scene)), Term("Perpendicular", term.args))


def _tangent(scene: Scene, term: Term) -> Term | None:
    line, circle = term.runs
    ring = scene.construction.circles.get(circle, "")
    ways = (Term("IsTangentOfCircle", (way, circle)) for way in scene.segments_along(line) if way[0] not in ring)
    as_written = None if scene.drawn else Term("IsTangentOfCircle", term.args)
    return next((way for way in ways if _fits(way, scene)), as_written)


def _angle_bisector(scene: Scene, term: Term) -> Term:
    line, angle = term.runs[0], term.runs[1]
    angle = scene.oriented(angle) if scene.turn(*angle) else angle[:: scene.turn(angle[0], angle[1], line[1]) or 1]
    rays = [way for way in scene.segments_along(line) if way[0] == angle[1]]
    return Term(term.name, (next((ray for ray in rays if scene.is_inside(ray[1], angle)), line), angle))


def _perpendicular_bisector(scene: Scene, term: Term) -> Term:
    """The first line ends on the second, and makes the first of its right angles with the second's start."""
    line, (a, b) = term.runs[0], tuple(term.runs[1])
    line = next((way for way in scene.segments_along(line) if scene.construction.between(a, way[1], b)), line)
    return Term(term.name, (line, b + a if scene.turn(a, line[1], line[0]) < 0 else a + b))


_RULES: dict[str, Callable[[Scene, Term], Term | None]] = {
    "Angle": _angle,
    "AngleBetweenLines": _angle_between,
    "DistanceToLine": _distance,
    **dict.fromkeys(("Area", "Perimeter"), _size),
    **dict.fromkeys(("AreaOfShape", "PerimeterOfShape"), _size_of_shape),
    **dict.fromkeys(_ARC_MEASURES, _arc),
    "IsMidpointOfArc": _midpoint_of_arc,
    **dict.fromkeys(("Parallel", "ParallelBetweenLine"), _parallel),
    **dict.fromkeys(("Perpendicular", "PerpendicularBetweenLine"), _perpendicular),
    **dict.fromkeys(("Tangent", "IsTangentOfCircle"), _tangent),
    **dict.fromkeys(("Similar", "Congruent"), _likeness),
    "IsBisectorOfAngle": _angle_bisector,
    "IsPerpendicularBisectorOfLine": _perpendicular_bisector,
}
