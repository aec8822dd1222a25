"""The order in which theorems are tried: those that are cheap, and make a plain proof, come first."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from fgeo_parser.cdl import Term
from fgeo_parser.solver.engine.rules import is_pair
from fgeo_parser.solver.theorems import THEOREMS, Rule

Stage = Literal["basic", "further", "pairs", "sines", "cosines", "areas", "unused"]

# Theorems about these lead nowhere, unless the problem speaks of them too.
_SPECIALIST = {f"PerimeterOf{shape}" for shape in ("Triangle", "Quadrilateral", "Circle", "Sector")}
_SPECIALIST |= {"AreaOfCircle", "AreaOfSector", "RatioOfSimilarArc"}
_AREAS = ("AreaOfTriangle", "AreaOfQuadrilateral")
# A reader would rather meet two everyday theorems than one whose name ends like these.
_UNFAMILIAR = (
    "quadrilateral_property_angle_sum",
    "round_angle",
    "cosine_theorem",
    "circumference_angle_internal",
    "segment_angle",
    "length_formula",
    "orthocenter_of_triangle_property_angle",
    "osculation",
)


def names_in(terms: Iterable[Term]) -> frozenset[str]:
    return frozenset(inner.name for term in terms for inner in term.walk())


@cache
def weight(name: str) -> float:
    return 1.8 if name.endswith(_UNFAMILIAR) else 1.0


def relevant(statements: Iterable[Term]) -> frozenset[str]:
    """Those names in a problem that the schedule depends on."""
    names = names_in(statements)
    extra = {"Ratio"} if any(name.startswith("RatioOf") for name in names) else set()
    extra |= {"LengthOfArc"} if "PerimeterOfSector" in names else set()
    return names.intersection([*_SPECIALIST, *_AREAS, "Relation", "LengthOfArc", "SimilarBetweenArc"]) | extra


@cache
def schedule(mentioned: frozenset[str]) -> dict[Rule, Stage]:
    return {rule: _stage(rule, mentioned) for theorem in THEOREMS.values() for rule in theorem.rules}


@cache
def _names(rule: Rule) -> tuple[frozenset[str], frozenset[str]]:
    return names_in(rule.premises), names_in(rule.conclusions)


def _stage(rule: Rule, mentioned: frozenset[str]) -> Stage:
    given, concluded = _names(rule)
    if concluded.intersection(_SPECIALIST) - mentioned:
        return "unused"
    if "SimilarBetweenArc" in concluded and not mentioned & {"RatioOfSimilarArc", "Relation"}:
        return "unused"
    if rule.name.endswith(("_exchange", "_property_ratio")) and not mentioned & {"Ratio", "Relation"}:
        return "unused"
    if concluded.intersection(_AREAS) - mentioned:
        return "unused" if "Sin" in concluded or any(map(is_pair, rule.premises)) else "areas"
    if "LengthOfArc" not in mentioned and rule.name == "arc_length_formula":
        return "areas"
    if "Cos" in concluded:
        return "cosines"
    if rule.name == "sine_theorem":
        return "sines"
    if is_pair(rule.conclusions[0]) and "Arc" not in rule.conclusions[0].name:
        return "pairs"
    return "further" if "Quadrilateral" in given or "Sin" in concluded or weight(rule.name) > 1 else "basic"
