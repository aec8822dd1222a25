"""Statements that a printed text makes in its commonest words. The gold leaves out those that its proof never needs."""

import re
from collections.abc import Iterator, Sequence

from fgeo_parser.text.loose import Loose, parse_loose
from fgeo_parser.text.slots import Slot, Token, spelled_out

# <L> stands for a slot with that mark, and @1 for the first such slot.
_IS = "(?:is|isequalto|=|是|为|等于|长为|长是)"
_SHAPES = {
    "Parallelogram": "parallelogram|▱|平行四边形",
    "Rectangle": "rectangle|矩形|长方形",
    "Rhombus": "rhombus|diamond|菱形",
    "Square": "square|正方形",
}
_ANY_SHAPE = "|".join(_SHAPES.values()) + "|quadrilateral|四边形|trapezoid|梯形"
_RULES = [
    *((f"(?:{words})<Q>", f"{name}(@1)") for name, words in _SHAPES.items()),
    *((f"<Q>(?:isa|是|为)(?:{words})", f"{name}(@1)") for name, words in _SHAPES.items()),
    ("(?:equilateral|等边)△<T>", "EquilateralTriangle(@1)"),
    ("(?<!isosceles)(?<!等腰)(?:rt|right|right-angled|直角)△<T>", "RightTriangle(@1)"),
    ("(?:isosceles|等腰)△<T>", "IsoscelesTriangle(@1)"),
    ("(?:inthetrapezoid|在梯形)<Q>", "Trapezoid(@1)"),
    *(
        rule
        for pair in (
            "(?<![、,d])(?:points?)?<P>and<P>are(?:respectively)?themidpointsof<L>and<L>",
            "(?<!、)(?<!;,)点?<P>[、,]<P>分别[是为]边?<L>[、,]<L>边?上?的中点",
        )
        for rule in ((pair, "IsMidpointOfLine(@1,@3)"), (pair, "IsMidpointOfLine(@2,@4)"))
    ),
    ("<L>(?:isthe|isa)diameterof(?:the)?⊙<P>", "IsDiameterOfCircle(@1,@2)"),
    ("(?<![、,])<L>[是为]半?⊙<P>的?直径", "IsDiameterOfCircle(@1,@2)"),
    ("<L>(?:isthediameter(?=[,.])|[是为]直径)", "IsDiameterOfCircle(@1,_)"),
    ("<L>(?:bisects|平分|is(?:the|a)(?:angle|angular)?bisectorof)∠<[PT]>", "IsBisectorOfAngle(@1,@2)"),
    ("<L>[是为]∠<[PT]>的角?平分线", "IsBisectorOfAngle(@1,@2)"),
    ("<P>isthemidpointof(?:the)?(?:edge|side)?<L>", "IsMidpointOfLine(@1,@2)"),
    ("<P>[是为](?:边|线段)?<L>边?上?的?中点", "IsMidpointOfLine(@1,@2)"),
    ("<L>(?:istangentto|isthetangent(?:line)?(?:of|to)|tangents|切)⊙<P>", "IsTangentOfCircle(@1,@2)"),
    *(
        rule
        for name, english, chinese in (("Radius", "radius", "半径"), ("Diameter", "diameter", "直径"))
        for rule in (
            (f"(?:{english}of(?:the)?)⊙<P>{_IS}<#>", f"Equal({name}OfCircle(@1),@2)"),
            (f"⊙<P>的?{chinese}{_IS}<#>", f"Equal({name}OfCircle(@1),@2)"),
            (f"{english}of(?:the)?⊙<P>{_IS}?\\?", f"Value({name}OfCircle(@1))"),
            (f"⊙<P>的?{chinese}{_IS}?\\?", f"Value({name}OfCircle(@1))"),
        )
    ),
    *(
        rule
        for name, english, chinese in (("Area", "area", "面积"), ("Perimeter", "perimeter", "周长"))
        for polygon, words, mark in (("Triangle", "△", "T"), ("Quadrilateral", _ANY_SHAPE, "Q"))
        for rule in (
            (
                f"[,.](?:if|and)?the{english}of(?:the)?(?:{words})<{mark}>{_IS}<#>[,.]",
                f"Equal({name}Of{polygon}(@1),@2)",
            ),
            (f"[,若且](?:{words})<{mark}>的{chinese}{_IS}<#>[,.]", f"Equal({name}Of{polygon}(@1),@2)"),
        )
    ),
]
_PATTERNS = [(re.compile(re.sub("<(.*?)>", r"\1(\\d+);", pattern)), loose) for pattern, loose in _RULES]


def phrases(tokens: Sequence[Token]) -> Iterator[Loose]:
    text = spelled_out(tokens)
    for pattern, loose in _PATTERNS:
        for match in pattern.finditer(text):
            held = {f"@{n}": tokens[int(index)] for n, index in enumerate(match.groups(), 1)}
            yield parse_loose(loose, {key: slot for key, slot in held.items() if isinstance(slot, Slot)})
