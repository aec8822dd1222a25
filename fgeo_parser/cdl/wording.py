"""One plain English or Chinese sentence for each statement. Points keep the order that they have in CDL."""

import re
from collections.abc import Iterable

from fgeo_parser.cdl.statements import is_open_shape, parse_statement
from fgeo_parser.cdl.terms import Argument, Term

LANGUAGES = ("en", "zh")

_PHRASES: dict[str, tuple[str, ...]] = {
    "Equal": ("{0} = {1}", "{0}={1}"),
    "Equation": ("{0} = 0", "{0}=0"),
    "Sqrt": ("√({0})",) * 2,
    **{name: (f"{name.lower()}({{0}})",) * 2 for name in ("Sin", "Cos", "Tan")},
    "LengthOfLine": ("{0}", "{0}"),
    "MeasureOfAngle": ("∠{0}", "∠{0}"),
    "IsMidpointOfLine": ("{0} is the midpoint of {1}", "{0}是{1}的中点"),
    "ParallelBetweenLine": ("{0} ∥ {1}", "{0}∥{1}"),
    "PerpendicularBetweenLine": ("{0} ⊥ {1}", "{0}⊥{1}"),
    "IsPerpendicularBisectorOfLine": ("{0} is the perpendicular bisector of {1}", "{0}是{1}的垂直平分线"),
    "IsBisectorOfAngle": ("{0} bisects ∠{1}", "{0}平分∠{1}"),
    "RightTriangle": ("△{0} has a right angle at {0[1]}", "△{0}是以{0[1]}为直角顶点的直角三角形"),
    "IsoscelesTriangle": ("△{0} is isosceles with apex {0[0]}", "△{0}是以{0[0]}为顶点的等腰三角形"),
    "IsoscelesRightTriangle": (
        "△{0} is isosceles with a right angle at {0[0]}",
        "△{0}是以{0[0]}为直角顶点的等腰直角三角形",
    ),
    "EquilateralTriangle": ("△{0} is equilateral", "△{0}是等边三角形"),
    "IsMedianOfTriangle": ("{0} is a median of △{1}", "{0}是△{1}的中线"),
    "IsCentroidOfTriangle": ("{0} is the centroid of △{1}", "{0}是△{1}的重心"),
    "IsOrthocenterOfTriangle": ("{0} is the orthocentre of △{1}", "{0}是△{1}的垂心"),
    "Parallelogram": ("{0} is a parallelogram", "四边形{0}是平行四边形"),
    "Rhombus": ("{0} is a rhombus", "四边形{0}是菱形"),
    "Rectangle": ("{0} is a rectangle", "四边形{0}是矩形"),
    "Square": ("{0} is a square", "四边形{0}是正方形"),
    "Kite": ("{0} is a kite with axis {0[0]}{0[2]}", "四边形{0}是以{0[0]}{0[2]}为对称轴的筝形"),
    "Trapezoid": ("{0} is a trapezoid with base {0[1]}{0[2]}", "四边形{0}是以{0[1]}{0[2]}为底的梯形"),
    "IsoscelesTrapezoid": (
        "{0} is an isosceles trapezoid with base {0[1]}{0[2]}",
        "四边形{0}是以{0[1]}{0[2]}为底的等腰梯形",
    ),
    "RightTrapezoid": (
        "{0} is a trapezoid with right angles at {0[0]} and {0[1]}",
        "四边形{0}是以{0[0]}、{0[1]}为直角顶点的直角梯形",
    ),
    "RadiusOfCircle": ("the radius of ⊙{0}", "⊙{0}的半径"),
    "DiameterOfCircle": ("the diameter of ⊙{0}", "⊙{0}的直径"),
    "PerimeterOfCircle": ("the circumference of ⊙{0}", "⊙{0}的周长"),
    "AreaOfCircle": ("the area of ⊙{0}", "⊙{0}的面积"),
    "LengthOfArc": ("the length of arc {0}", "弧{0}的长"),
    "MeasureOfArc": ("the measure of arc {0}", "弧{0}的度数"),
    "PerimeterOfSector": ("the perimeter of sector {0}", "扇形{0}的周长"),
    "AreaOfSector": ("the area of sector {0}", "扇形{0}的面积"),
    "CongruentBetweenArc": ("arc {0} is congruent to arc {1}", "弧{0}与弧{1}全等"),
    "SimilarBetweenArc": ("arc {0} is similar to arc {1}", "弧{0}与弧{1}相似"),
    "RatioOfSimilarArc": ("the ratio of arc {0} to arc {1}", "弧{0}与弧{1}的相似比"),
    "IsMidpointOfArc": ("{0} is the midpoint of arc {1}", "{0}是弧{1}的中点"),
    "IsDiameterOfCircle": ("{0} is a diameter of ⊙{1}", "{0}是⊙{1}的直径"),
    "IsTangentOfCircle": ("{0} is tangent to ⊙{1} at {0[1]}", "{0}与⊙{1}相切于点{0[1]}"),
    "IsCentreOfCircle": ("{0} is the centre of ⊙{1}", "{0}是⊙{1}的圆心"),
}
# "#" stands for the kind of polygon.
_POLYGON_PHRASES = {
    "PerimeterOf": ("the perimeter of #{0}", "#{0}的周长"),
    "AreaOf": ("the area of #{0}", "#{0}的面积"),
    "HeightOf": ("the height of #{0} over {0[1]}{0[2]}", "#{0}在{0[1]}{0[2]}边上的高"),
    "IsCircumcenterOf": ("{0} is the circumcentre of #{1}", "{0}是#{1}的外心"),
    "IsIncenterOf": ("{0} is the incentre of #{1}", "{0}是#{1}的内心"),
    "IsAltitudeOf": ("{0} is an altitude of #{1}", "{0}是#{1}的高"),
    "IsMidsegmentOf": ("{0} is a midsegment of #{1}", "{0}是#{1}的中位线"),
    "CongruentBetween": ("#{0} is congruent to #{1}", "#{0}与#{1}全等"),
    "MirrorCongruentBetween": ("#{0} is mirror congruent to #{1}", "#{0}与#{1}镜像全等"),
    "SimilarBetween": ("#{0} is similar to #{1}", "#{0}与#{1}相似"),
    "MirrorSimilarBetween": ("#{0} is mirror similar to #{1}", "#{0}与#{1}镜像相似"),
    "RatioOfSimilar": ("the ratio of similarity of #{0} to #{1}", "#{0}与#{1}的相似比"),
    "RatioOfMirrorSimilar": ("the ratio of mirror similarity of #{0} to #{1}", "#{0}与#{1}的镜像相似比"),
}
_PHRASES |= {
    name + shape: tuple(phrase.replace("#", word) for phrase, word in zip(phrases, words, strict=True))
    for shape, words in (("Triangle", ("△", "△")), ("Quadrilateral", ("quadrilateral ", "四边形")))
    for name, phrases in _POLYGON_PHRASES.items()
}
_INFIX = {"Add": " + ", "Sub": " - ", "Mul": " × ", "Div": " / ", "Pow": "^", "Mod": " mod "}


def sentence(statement: str, language: str = "en", goal: bool = False) -> str:
    """`goal` turns an equation into a request to prove it. Raises `CDLError` for a malformed statement."""
    term, zh = parse_statement(statement), LANGUAGES.index(language)
    if term.name == "Value":
        clause = ("Find {}", "求{}")[zh].format(_phrase(term.args[0], zh))
    elif goal or term.name == "Relation":
        clause = ("Prove that {}", "求证：{}")[zh].format(
            _phrase(term.args[0] if term.name == "Relation" else term, zh)
        )
    else:
        clause = re.sub(r"^(the|arc|quadrilateral)\b", lambda match: match[0].title(), _phrase(term, zh))
    return clause + ".。"[zh]


def problem_text(facts: Iterable[str], goal: str | None, language: str = "en") -> str:
    sentences = [sentence(fact, language) for fact in facts] + ([sentence(goal, language, goal=True)] if goal else [])
    return ("" if language == "zh" else " ").join(sentences)


def _phrase(argument: Argument, zh: int) -> str:
    if not isinstance(argument, Term):
        return str(argument)
    if argument.name in ("Shape", "Collinear", "Cocircular"):
        return _construction(argument, zh)
    parts = [_phrase(inner, zh) for inner in argument.args]
    if argument.name in _INFIX:
        return _INFIX[argument.name].join(
            f"({part})" if re.search(r"[-+*/×^ 的]", part) and (argument.name != "Add" or " mod " in part) else part
            for part in parts
        )
    if argument.name == "Equal" and _in_degrees(argument.args[0]) and re.fullmatch(r"[\d.]+", parts[1]):
        parts[1] += "°"
    return _PHRASES[argument.name][zh].format(*parts)


def _in_degrees(quantity: Argument) -> bool:
    if isinstance(quantity, Term) and quantity.name in ("Add", "Sub"):
        return _in_degrees(quantity.args[0])
    return isinstance(quantity, Term) and quantity.name.startswith("MeasureOf")


def _construction(term: Term, zh: int) -> str:
    runs, comma = term.runs, (", ", "、")[zh]
    if term.name == "Collinear":
        return ("{} lie on a line in this order", "{}依次在同一直线上")[zh].format(comma.join(runs[0]))
    if term.name == "Cocircular" and len(runs) == 2:
        phrases = ("⊙{} passes counter-clockwise through {}", "⊙{}按逆时针方向经过{}")
        return phrases[zh].format(runs[0], comma.join(runs[1]))
    if term.name == "Cocircular" or is_open_shape(runs):
        drawn = "⊙" + runs[0] if term.name == "Cocircular" else "∠" * (len(runs) - 1) + runs[0] + "".join(runs[1:])[1:]
        return ("the figure has {}", "图中有{}")[zh].format(drawn)
    edges = comma.join(("arc ", "弧")[zh] + run if len(run) == 3 else run for run in runs)
    return ("the edges {} bound a region", "{}围成一个区域")[zh].format(edges)
