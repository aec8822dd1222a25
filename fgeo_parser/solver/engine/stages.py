"""The order in which theorems are tried: those that are cheap, and make a plain proof, come first."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from fgeo_parser.cdl import Term
from fgeo_parser.solver.theorems import THEOREMS, Rule

STAGES = ("basic", "further", "pairs", "ratios", "sines", "cosines", "late")
# Theorems about a topic lead nowhere, unless the problem has one of these names.
TOPICS = {
    "areas": {
        "AreaOfTriangle",
        "AreaOfQuadrilateral",
        "Area",
        "AreaOfShape",
        "HeightOfTriangle",
        "HeightOfQuadrilateral",
        "DistanceToLine",
        "Inradius",
        "Circumradius",
    },
    "perimeters": {"PerimeterOfTriangle", "PerimeterOfQuadrilateral"},
    "regions": {"AreaOfShape", "PerimeterOfShape"},
    "circumferences": {"PerimeterOfCircle"},
    "circle_areas": {"AreaOfCircle", "AreaOfShape"},
    "sector_areas": {"AreaOfSector", "AreaOfShape"},
    "sector_perimeters": {"PerimeterOfSector"},
    "arc_lengths": {"LengthOfArc", "PerimeterOfSector", "PerimeterOfShape"},
    "arc_ratios": {"RatioOfSimilarArc"},
    "ratios": {f"RatioOf{mirror}Similar{shape}" for mirror in ("", "Mirror") for shape in ("Triangle", "Quadrilateral")}
    | {"RatioOfSimilarArc"},
    "trigonometry": {"Sin", "Cos", "Tan"},
    "distances": {"DistanceToLine"},
    "inradius": {"Inradius"},
    "circumradius": {"Circumradius"},
    "coordinates": {"XOfPoint", "YOfPoint"},
    "claims": {"Relation"},
}


def topics_of(statements: Iterable[Term]) -> frozenset[str]:
    names = {inner.name for term in statements for inner in term.walk()}
    return frozenset(topic for topic, signs in TOPICS.items() if names & signs)


@cache
def schedule(topics: frozenset[str]) -> dict[str, list[Rule]]:
    """The rules of each stage, for a problem with these topics."""
    staged: dict[str, list[Rule]] = defaultdict(list)
    for theorem in THEOREMS.values():
        stage = next((stage for stage, needed in theorem.stages if not needed or needed & topics), None)
        if stage:
            staged[stage] += theorem.rules
    return staged
