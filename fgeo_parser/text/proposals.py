"""What the text model makes of a clause that the grammar could not read, and whether that explains all its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fgeo_parser.cdl.draft import Draft
from fgeo_parser.figure.grounding import Scene
from fgeo_parser.text.interpret import Transcript
from fgeo_parser.text.passage import circle_slots, polygon_slots
from fgeo_parser.text.reading import drafted
from fgeo_parser.text.slots import Token

# Whole words that add nothing to a clause's statements.
_FILLER = (
    "[,.;?§°、]|the|an?|is|are|be|of|in|and|if|that|it|we|known?|given|let|suppose|then|there|has|have|with|its|to|"
    "points?|lines?|segments?|sides?|as|shown|figure|diagram|"
    "已知|其中|并且|如果|那么|线段|直线|[的是为在中且若则点边与和有]"
)
# The words that a name accounts for, by a part of that name. No word of order or arithmetic is here: the model
# cannot be trusted with which of two things is the larger.
_ACCOUNTS_FOR = {
    "Value": "find|what|calculate|determine|compute|value|equals?|=|等于|多少|[求值]",
    "Equal": "=|equals?|等于|相等",
    "LengthOfLine": "lengths?|long|长度?",
    "Angle": "∠|angles?|measures?|degrees?|size|度数|大小|角",
    "Triangle": "△|triangles?|三角形",
    "Quadrilateral": "quadrilateral|四边形",
    "Circle": "⊙|circle|圆",
    "Centre": "⊙|circle|center|圆心?",
    "Arc": "⌒|arc|弧",
    "MeasureOfArc": "measure|度数",
    "LengthOfArc": "length|长度?",
    "Perpendicular": "⊥|perpendicular|垂直于?",
    "ParallelBetween": "∥|parallel|平行于?",
    "Bisector": "bisects?|bisector|平分线?",
    "Midpoint": "midpoint|中点",
    "Median": "median|中线",
    "Midsegment": "midsegment|中位线",
    "Altitude": "altitude|height|高",
    "Circumcenter": "circumcenter|外心",
    "Incenter": "incenter|内心",
    "Centroid": "centroid|重心",
    "Congruent": "≅|congruent|全等于?",
    "SimilarBetween": "∼|similar|相似于?",
    "Area": "area|面积",
    "Perimeter": "perimeter|circumference|周长",
    "Radius": "radius|半径",
    "Diameter": "diameter|直径",
    "Tangent": "tangent|切线|相切",
    "Isosceles": "isosceles|等腰",
    "Equilateral": "equilateral|等边",
    "Right": "rt|right|直角",
    "Parallelogram": "▱|parallelogram|平行四边形",
    "Rectangle": "rectangle|矩形|长方形",
    "Rhombus": "rhombus|菱形",
    "Square": "square|正方形",
    "Trapezoid": "trapezoid|梯形",
    "Kite": "kite|筝形",
}


@dataclass(frozen=True)
class Proposal:
    draft: Draft
    is_whole: bool  # whether its statements use every name and number of the clause, and account for every word


def propose(transcript: Transcript, context: Sequence[Token], scene: Scene) -> Proposal:
    """`context` holds the whole text's tokens, which say what "the triangle" and "∠B" are."""
    draft = drafted([*transcript.tokens, *context], transcript.conditions, transcript.goals, scene)
    draft.notes = [note for note in draft.notes if note.severity != "info"] + transcript.notes
    setting = {*circle_slots(transcript.tokens), *polygon_slots(transcript.tokens)}
    is_sure = not draft.notes and not any(each.doubt for each in (*draft.statements, *draft.questions))  # type: ignore[attr-defined]
    return Proposal(draft, is_sure and set(transcript.unused) <= setting and not unexplained_words(transcript))


def unexplained_words(transcript: Transcript) -> list[str]:
    names = {inner.name for loose in transcript.conditions + transcript.goals for inner in loose.walk()}
    if arithmetic := sorted(names & {"Add", "Sub", "Mul", "Div", "Pow"}):
        return arithmetic
    spellings = [words for part, words in _ACCOUNTS_FOR.items() if any(part in name for name in names)]
    known = "|".join([*spellings, _FILLER, "[△⊙]"])
    words = re.sub(
        "(?<=[一-鿿]) (?=[一-鿿])", "", " ".join(t if isinstance(t, str) else "," for t in transcript.tokens)
    )
    # Chinese has no spaces, so there a run of known words is known.
    return [word for word in words.split() if not re.fullmatch(known if word.isascii() else f"(?:{known})+", word)]
