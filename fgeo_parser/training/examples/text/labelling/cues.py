"""Words that a clause must have before a gold statement is taken to be said in it. They are the grammar's."""

import re
from functools import cache

from fgeo_parser.text.grammar.lexicon import pattern_for

# A part of a predicate's name, and the meanings of which one must be spoken. The first part that matches decides.
_CUES = {
    "PerpendicularBisector": "bisector bisects perpendicular_bisects",
    "Perpendicular": "perpendicular height",
    "Parallelogram": "parallelogram",
    "Parallel": "parallel",
    "Bisector": "bisector bisects",
    "Midpoint": "midpoint bisector bisects median midsegment",
    "Median": "median",
    "Midsegment": "midsegment midpoint median",
    "Altitude": "height",
    "Height": "height",
    "Circumcenter": "circumcenter circumcircle",
    "Incenter": "incenter incircle inscribed",
    "RatioOf": "scale ratio",
    "CongruentBetweenArc": "equal congruent",
    "Perimeter": "perimeter circumference",
    "Centre": "centre circle",
    "SideOf": "side",
    "Equilateral": "equilateral regular",
    "Add": "add sum",
    "Sub": "subtract difference",
    "Div": "divide ratio",
}
# These are spoken by their own name.
_PLAIN = (
    "Centroid", "Orthocenter", "Congruent", "Similar", "Area", "Radius", "Diameter", "Tangent", "Arc", "Isosceles",
    "Right", "Rectangle", "Rhombus", "Square", "Trapezoid", "Kite", "Sin", "Cos", "Tan",
)  # fmt: skip
_SIGNS = {"Add": r"\+", "Sub": "-", "Div": "[/:]", "Arc": "⌒", "Centre": "⊙", "Congruent": "全等", "Similar": "位似"}


@cache
def cue(name: str) -> re.Pattern[str] | None:
    cues = _CUES | {part: part.lower() for part in _PLAIN}
    part = next((part for part in cues if part in name), None)
    return re.compile("|".join(filter(None, (pattern_for(cues[part].split()), _SIGNS.get(part))))) if part else None
