"""Polygons whose first letter matters, and the other facts that tell which corner is meant."""

from fgeo_parser.cdl import Term, normal_form
from fgeo_parser.figure.grounding.scene import Scene

# Any one group of clues settles the spelling. A, B, C and D stand for the corners as spelled.
SPECIAL_CORNERS = {
    "RightTriangle": ["⊥ABC"],
    "IsoscelesTriangle": ["=ABAC", "∠ABCBCA"],
    "IsoscelesRightTriangle": ["⊥CAB", "=ABAC"],
    "Trapezoid": ["∥ADBC"],
    "IsoscelesTrapezoid": ["∥ADBC", "=ABCD"],
    "RightTrapezoid": ["∥ADBC ⊥ABC", "∥ADBC ⊥DAB", "⊥DAB ⊥ABC"],
    "Kite": ["=ABAD", "=CBCD"],
}


def supported(polygon: Term, scene: Scene) -> bool:
    corners = str.maketrans("ABCD"[: len(polygon.runs[0])], polygon.runs[0])
    known = {normal_form(str(fact), scene.construction) for fact in scene.facts}
    return any(
        all(_holds(clue.translate(corners), known, scene) for clue in group.split())
        for group in SPECIAL_CORNERS[polygon.name]
    )


def _holds(clue: str, known: set[str], scene: Scene) -> bool:
    relation, points = clue[0], clue[1:]
    first, second = points[: len(points) // 2], points[len(points) // 2 :]
    if relation == "⊥":
        ways = [f"Equal(MeasureOfAngle({angle}),90)" for angle in (points, points[::-1])]
        ways += [f"PerpendicularBetweenLine({a[:2]},{a[:0:-1]})" for a in (points, points[::-1])]
    elif relation == "∥":
        ways = [
            f"ParallelBetweenLine({a[::i]},{b[::j]})" for a, b in [(first, second)] for i in (1, -1) for j in (1, -1)
        ]
    else:
        measure = "LengthOfLine" if relation == "=" else "MeasureOfAngle"
        ways = [f"Equal({measure}({first}),{measure}({second}))"]
        if _values(measure, first, known, scene) & _values(measure, second, known, scene):
            return True
    return any(normal_form(way, scene.construction) in known for way in ways)


def _values(measure: str, points: str, known: set[str], scene: Scene) -> set[str]:
    start = normal_form(f"Equal({measure}({points}),0)", scene.construction).removesuffix("0)")
    return {fact.removeprefix(start) for fact in known if fact.startswith(start)}
