"""Which case of an Either is meant, such as the right corner of a right triangle: from other facts, or a picture."""

from dataclasses import replace

import numpy as np

from fgeo_parser.cdl import Term, normal_form
from fgeo_parser.figure.grounding.orient import ground
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.placing.facts import violation
from fgeo_parser.figure.placing.placement import Placement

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
# In radians, about. A picture shows a case if it is this near to it, and clearly farther from every other.
_NEAR, _CLEARLY_FARTHER = 0.25, 0.03


def options(either: Term) -> list[Term]:
    return [option for option in either.args if isinstance(option, Term)]


def stated_case(either: Term, scene: Scene) -> Term | None:
    """The case that the scene's facts already say."""
    known = {normal_form(str(fact), scene.construction) for fact in scene.facts}

    def is_known(fact: Term) -> bool:
        if fact.name not in SPECIAL_CORNERS:
            return _is_said([str(fact)], known, scene) or _is_right_angle(fact, scene)
        corners = str.maketrans("ABCD"[: len(fact.runs[0])], fact.runs[0])
        groups = (group.translate(corners).split() for group in SPECIAL_CORNERS[fact.name])
        return any(all(_holds(clue, known, scene) for clue in group) for group in groups)

    grounded = ((option, ground(option, scene)) for option in options(either))
    return next((option for option, facts in grounded if facts and all(map(is_known, facts))), None)


def drawn_case(either: Term, picture: Figure) -> Term | None:
    errors = [error_in_picture(option, picture) for option in options(either)]
    if None in errors:
        return None
    (least, best), (second, _), *_ = sorted((error or 0.0, place) for place, error in enumerate(errors))
    return options(either)[best] if least < _NEAR and second > 2 * least + _CLEARLY_FARTHER else None


def error_in_picture(fact: Term, picture: Figure | Placement) -> float | None:
    """How far a picture is from the fact. None if that depends on its scale, a variable or a point that it lacks."""
    placement = Placement.of(picture) if isinstance(picture, Figure) else picture
    try:
        with np.errstate(all="ignore"):
            error, enlarged = (float(violation(fact, replace(placement, scale=scale))) for scale in (1.0, 1.7))
    except (KeyError, ZeroDivisionError):
        return None
    return error if abs(error - enlarged) < 1e-6 else None


def _is_right_angle(fact: Term, scene: Scene) -> bool:
    match fact:
        case Term("Equal", (Term("MeasureOfAngle", (str(angle),)), value)) if str(value) == "90":
            return scene.meet_squarely(angle[:2], angle[1:])
        case Term("PerpendicularBetweenLine", (str(first), str(second))):
            return scene.meet_squarely(first, second)
    return False


def _holds(clue: str, known: set[str], scene: Scene) -> bool:
    relation, points = clue[0], clue[1:]
    if relation == "⊥":
        return scene.meet_squarely(points[:2], points[1:])
    first, second = points[: len(points) // 2], points[len(points) // 2 :]
    if relation == "∥":
        ways = [f"ParallelBetweenLine({first[::i]},{second[::j]})" for i in (1, -1) for j in (1, -1)]
        return _is_said(ways, known, scene)
    measure = "LengthOfLine" if relation == "=" else "MeasureOfAngle"
    same_value = _values(measure, first, known, scene) & _values(measure, second, known, scene)
    return bool(same_value) or _is_said([f"Equal({measure}({first}),{measure}({second}))"], known, scene)


def _is_said(ways: list[str], known: set[str], scene: Scene) -> bool:
    return any(normal_form(way, scene.construction) in known for way in ways)


def _values(measure: str, points: str, known: set[str], scene: Scene) -> set[str]:
    start = normal_form(f"Equal({measure}({points}),0)", scene.construction).removesuffix("0)")
    return {fact.removeprefix(start) for fact in known if fact.startswith(start)}
