"""Reads the notation that the theorems are written in. docs/solver.md describes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.cdl.statements import OPERATORS
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Argument, Expression

# What the construction shows. Each has the letters of its rows, with O for a circle, and a phrase.
FIGURE_PHRASES = {
    "Line": ("AB", "AB is drawn"),
    "Between": ("AMB", "M lies between A and B"),
    "Angle": ("AVB", "∠AVB is an angle"),
    "Convex": ("AVB", "∠AVB is under 180°"),
    "Inside": ("VAPB", "ray VP lies inside ∠AVB"),
    "Triangle": ("ABC", "ABC is a triangle"),
    "Quadrilateral": ("ABCD", "ABCD is a quadrilateral"),
    "Ring0": ("O", "⊙O is a circle"),
    "Ring1": ("OA", "A lies on ⊙O"),
    "Ring2": ("OAB", "A, B lie on ⊙O"),
    "Ring3": ("OABC", "A, B, C go round ⊙O"),
    "Ring4": ("OABCD", "A, B, C, D go round ⊙O"),
    "ShortArcs": ("OABCD", "arcs OAB and OCD make less than a full turn"),
}
# The predicates of CDL, with the letters of their patterns.
_PHRASES = {
    "IsMidpointOfLine": "M is the midpoint of AB",
    "ParallelBetweenLine": "AB ∥ CD",
    "PerpendicularBetweenLine": "AV ⊥ BV",
    "IsPerpendicularBisectorOfLine": "PM is the perpendicular bisector of AB",
    "IsBisectorOfAngle": "VP bisects ∠AVB",
    "RightTriangle": "△ABC is right-angled at B",
    "IsoscelesTriangle": "△ABC is isosceles with apex A",
    "IsoscelesRightTriangle": "△ABC is isosceles and right-angled at A",
    "EquilateralTriangle": "△ABC is equilateral",
    "IsMedianOfTriangle": "AM is a median of △ABC",
    "IsAltitudeOfTriangle": "AH is an altitude of △ABC",
    "IsMidsegmentOfTriangle": "MN is a midsegment of △ABC",
    "IsCircumcenterOfTriangle": "P is the circumcentre of △ABC",
    "IsIncenterOfTriangle": "P is the incentre of △ABC",
    "IsCentroidOfTriangle": "P is the centroid of △ABC",
    "IsOrthocenterOfTriangle": "P is the orthocentre of △ABC",
    "CongruentBetweenTriangle": "△ABC ≅ △XYZ",
    "MirrorCongruentBetweenTriangle": "△ABC ≅ mirrored △XYZ",
    "SimilarBetweenTriangle": "△ABC ∼ △XYZ",
    "MirrorSimilarBetweenTriangle": "△ABC ∼ mirrored △XYZ",
    "Parallelogram": "ABCD is a parallelogram",
    "Rhombus": "ABCD is a rhombus",
    "Rectangle": "ABCD is a rectangle",
    "Square": "ABCD is a square",
    "Kite": "ABCD is a kite with axis AC",
    "Trapezoid": "ABCD is a trapezoid",
    "IsoscelesTrapezoid": "ABCD is an isosceles trapezoid",
    "RightTrapezoid": "ABCD is a trapezoid with right angles at A and B",
    "IsAltitudeOfQuadrilateral": "PH is an altitude of ABCD",
    "IsMidsegmentOfQuadrilateral": "MN is a midsegment of ABCD",
    "IsCircumcenterOfQuadrilateral": "P is the circumcentre of ABCD",
    "IsIncenterOfQuadrilateral": "P is the incentre of ABCD",
    "CongruentBetweenQuadrilateral": "ABCD ≅ WXYZ",
    "MirrorCongruentBetweenQuadrilateral": "ABCD ≅ mirrored WXYZ",
    "SimilarBetweenQuadrilateral": "ABCD ∼ WXYZ",
    "MirrorSimilarBetweenQuadrilateral": "ABCD ∼ mirrored WXYZ",
    "CongruentBetweenArc": "arc OAB ≅ arc PCD",
    "SimilarBetweenArc": "arc OAB ∼ arc PCD",
    "IsMidpointOfArc": "M is the midpoint of arc OAB",
    "IsDiameterOfCircle": "AB is a diameter of ⊙O",
    "IsTangentOfCircle": "PT touches ⊙O at T",
    "IsCentreOfCircle": "P is the centre of ⊙O",
    "LengthOfLine": "AB",
    "MeasureOfAngle": "∠AVB",
    "PerimeterOfTriangle": "perimeter(ABC)",
    "AreaOfTriangle": "area(ABC)",
    "HeightOfTriangle": "height(ABC)",
    "RatioOfSimilarTriangle": "ratio(ABC, XYZ)",
    "RatioOfMirrorSimilarTriangle": "ratio(ABC, mirrored XYZ)",
    "PerimeterOfQuadrilateral": "perimeter(ABCD)",
    "AreaOfQuadrilateral": "area(ABCD)",
    "HeightOfQuadrilateral": "height(ABCD)",
    "RatioOfSimilarQuadrilateral": "ratio(ABCD, WXYZ)",
    "RatioOfMirrorSimilarQuadrilateral": "ratio(ABCD, mirrored WXYZ)",
    "RadiusOfCircle": "radius(O)",
    "DiameterOfCircle": "diameter(O)",
    "PerimeterOfCircle": "perimeter(O)",
    "AreaOfCircle": "area(O)",
    "MeasureOfArc": "arc(OAB)",
    "LengthOfArc": "length(OAB)",
    "PerimeterOfSector": "sector_perimeter(OAB)",
    "AreaOfSector": "sector_area(OAB)",
    "RatioOfSimilarArc": "arc_ratio(OAB, PCD)",
}
_CAPITAL = re.compile("[A-Z]")
_BY_OUTLINE = {
    _CAPITAL.sub("#", phrase): (name, pattern, phrase)
    for name, pattern, phrase in [
        *((name, (letters,), phrase) for name, (letters, phrase) in FIGURE_PHRASES.items()),
        *((name, PREDICATES[name].pattern, phrase) for name, phrase in _PHRASES.items()),
    ]
}
_MEASURE = re.compile(r"[a-z_]+\([A-Z][^()]*\)|∠?[A-Z]+")
_ARITHMETIC = OPERATORS | {"sin": "Sin", "cos": "Cos"}


@dataclass(frozen=True, eq=False)
class Rule:
    """One case of a theorem or a definition. Among its terms, an inequality is named `Unequal`."""

    name: str
    branch: int
    parameters: tuple[str, ...]
    premises: tuple[Term, ...]
    conclusions: tuple[Term, ...]


@dataclass(frozen=True)
class Theorem:
    name: str
    parameters: tuple[str, ...]
    rules: tuple[Rule, ...]


def read_theorems(text: str) -> Iterator[Theorem]:
    for paragraph in re.sub("(?m)^#.*\n", "", text).strip().split("\n\n"):
        heading, *cases = re.split(r"\n +if +", paragraph)
        name, *parameters = re.findall(r"\w+", heading)
        rules, branch = [], 0
        for case in cases:
            premises, _, conclusions = " ".join(case.split()).partition(" then ")
            premises, _, conditions = premises.partition(" where ")
            [concluded] = _choices(conclusions)
            # FormalGeo numbers the choices among the premises. It knows nothing of the side conditions.
            for chosen in _choices(premises):
                branch += 1
                rules += [Rule(name, branch, tuple(parameters), chosen + c, concluded) for c in _choices(conditions)]
        yield Theorem(name, tuple(parameters), tuple(rules))


def _choices(clauses: str) -> Iterator[tuple[Term, ...]]:
    return product(*(map(_statement, clause.split(" or ")) for clause in clauses.split("; ") if clause))


@cache
def _statement(text: str) -> Term:
    for sign, name in ((" = ", "Equal"), (" ≠ ", "Unequal")):
        if sign in text:
            return Term(name, tuple(map(_quantity, text.split(sign))))
    return _phrase(text)


def _phrase(text: str) -> Term:
    name, pattern, phrase = _BY_OUTLINE[_CAPITAL.sub("#", text)]
    letters = str.maketrans(phrase, text)
    if phrase.translate(letters) != text:
        raise ValueError(f"The letters of '{text}' must repeat as in '{phrase}'.")
    return Term(name, tuple(run.translate(letters) for run in pattern))


@cache
def _quantity(text: str) -> Argument:
    """Each measure gets a one-letter name, so that CDL's own parser can read the arithmetic."""
    measures: dict[str, Term] = {}

    def name(match: re.Match[str]) -> str:
        letter = "abcdefgh"[len(measures)]
        measures[letter] = _phrase(match[0])
        return letter

    return _as_term(parse_expression(_MEASURE.sub(name, text).replace("·", "*").replace("°", "")), measures)


def _as_term(expression: Expression, measures: dict[str, Term]) -> Argument:
    if not expression.operands:
        return measures.get(expression.head, expression)
    name = _ARITHMETIC[expression.head]
    first, *rest = (_as_term(operand, measures) for operand in expression.operands)
    if name in ("Add", "Mul") and isinstance(first, Term) and first.name == name:
        return Term(name, (*first.args, *rest))
    return Term(name, (first, *rest))
