"""Words that a clause must have before a gold statement is taken to be said in it."""

import re
from functools import cache

# The first part of a name that matches decides.
_CUES = {
    "PerpendicularBisector": "bisect|平分|中垂",
    "Perpendicular": "⊥|perpendicular|垂直|垂线|高|altitude|height",
    "Parallelogram": "▱|parallelogram|平行四边形",
    "Parallel": r"∥|parallel\b|平行[^四]",
    "Bisector": "bisect|平分",
    "Midpoint": "mid|bisect|median|中点|平分|中线",
    "Median": "median|midline|中线",
    "Midsegment": "mid|median|中位线",
    "Altitude": "altitude|height|high|高",
    "Height": "altitude|height|高",
    "Circumcenter": "circum|outer cent|外心|外接",
    "Incenter": "incent|inscribed|inner|内心|内切",
    "Centroid": "centroid|gravity|重心",
    "Orthocenter": "orthocent|垂心",
    "RatioOf": "ratio|scale|比",
    "CongruentBetweenArc": "=|congruent|≅|全等",
    "Congruent": "≅|congruent|全等",
    "Similar": "∼|similar|相似|位似",
    "Area": "area|面积",
    "Perimeter": "perimeter|circumference|周长",
    "Radius": "radi|半径",
    "Diameter": "diameter|直径",
    "Tangent": "tangen|切",
    "Centre": "cent|⊙|circle|圆",
    "SideOf": "side|edge|边长",
    "Arc": "⌒|arc|弧",
    "Isosceles": "isosceles|等腰",
    "Equilateral": "equilateral|regular|等边|正三角|正△",
    "Right": "rt|right|直角",
    "Rectangle": "rectang|矩形|长方形",
    "Rhombus": "rhomb|diamond|菱形",
    "Square": "square|正方形",
    "Trapezoid": "trapezoid|梯形",
    "Kite": "kite|筝形",
    "Sin": r"\bsin|正弦",
    "Cos": r"\bcos|余弦",
    "Tan": r"\btan|正切",
    "Add": r"\+|sum|add|和",
    "Sub": "-|minus|sub|differ|减|差",
    "Div": "/|:|ratio|div|比",
}


@cache
def cue(name: str) -> re.Pattern[str] | None:
    return next((re.compile(words) for part, words in _CUES.items() if part in name), None)
