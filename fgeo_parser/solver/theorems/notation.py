"""Reads the notation that the theorems are written in. docs/extending.md describes it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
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
    "Wedge": ("AVB", "∠AVB is a wedge"),  # under 180°, with no ray inside it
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
# Those of our own measures that rules speak of, with the letters of their arguments.
SCHOOL_MEASURES = {
    "DistanceToLine": (("P", "AB"), "distance(P, AB)"),
    "Inradius": (("ABC",), "inradius(ABC)"),
    "Circumradius": (("ABC",), "circumradius(ABC)"),
    "XOfPoint": (("A",), "x(A)"),
    "YOfPoint": (("A",), "y(A)"),
}
_CAPITAL = re.compile("[A-Z]")
_BY_OUTLINE = {
    _CAPITAL.sub("#", phrase): (name, pattern, phrase)
    for name, pattern, phrase in [
        *((name, (letters,), phrase) for name, (letters, phrase) in FIGURE_PHRASES.items()),
        *((name, PREDICATES[name].pattern, phrase) for name, phrase in _PHRASES.items()),
        *((name, pattern, phrase) for name, (pattern, phrase) in SCHOOL_MEASURES.items()),
    ]
}
_MEASURE = re.compile(r"[a-z_]+\([A-Z][^()]*\)|∠?[A-Z]+")
_ARITHMETIC = OPERATORS | {"sin": "Sin", "cos": "Cos", "tan": "Tan"}
_KEYWORDS = ("if", "where", "then", "via", "en", "zh", "stage", "cost", "silent")
_SILENT_COST = 0.2
_LINE = re.compile(rf"\n    ({'|'.join(_KEYWORDS)})\b")

# A theorem's name, its branch and its arguments.
Call = tuple[str, int, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class Rule:
    """One case of a theorem or a definition. Besides CDL's, its premises may be `Unequal` or `Known`."""

    name: str
    branch: int
    parameters: tuple[str, ...]
    premises: tuple[Term, ...]
    conclusions: tuple[Term, ...]


@dataclass
class Theorem:
    """One with no `rules` is computed, and has the one branch 1."""

    name: str
    parameters: tuple[str, ...]
    rules: list[Rule] = field(default_factory=list)
    reasons: dict[tuple[int, str], str] = field(default_factory=dict)  # by branch and language
    via: dict[int, tuple[Call, ...]] = field(default_factory=dict)  # by branch: FormalGeo's theorems that give the same
    # The stage that it runs in is the first whose topics the problem has any of, or that names none.
    stages: list[tuple[str, frozenset[str]]] = field(default_factory=lambda: [("basic", frozenset())])
    cost: float = 1.0  # to a reader, beside an everyday theorem
    silent: bool = False  # its conclusion goes without saying

    def reason(self, branch: int, arguments: Sequence[str], language: str) -> str:
        """A blank holds letters of the parameters. A parameter of one letter may stand for any run of points."""
        points: dict[str, str] = {}
        for parameter, argument in zip(self.parameters, arguments, strict=True):
            points.update(zip(parameter, argument, strict=True) if len(parameter) > 1 else {parameter: argument})
        return re.sub(
            r"\{([A-Z]+)\}", lambda blank: "".join(points[p] for p in blank[1]), self.reasons[branch, language]
        )


def read_theorems(text: str) -> Iterator[Theorem]:
    for paragraph in re.sub("(?m)^#.*\n", "", text).strip().split("\n\n"):
        heading, *rest = _LINE.split(paragraph)
        name, *parameters = re.findall(r"\w+", heading)
        lines = [(keyword, " ".join(words.split())) for keyword, words in zip(rest[::2], rest[1::2], strict=True)]
        yield _theorem(Theorem(name, tuple(parameters)), lines)


def _theorem(theorem: Theorem, lines: list[tuple[str, str]]) -> Theorem:
    """`via` is about the last `if`. A reason is about each branch before it that has none."""
    premises = conditions = ""
    latest = range(1, 2)  # the branches of the last `if`
    for keyword, words in lines:
        match keyword:
            case "if":
                premises, conditions = words, ""
            case "where":
                conditions = words
            case "then":
                [concluded] = _choices(words)
                first = latest.stop if theorem.rules else 1
                # FormalGeo numbers the choices among the premises. It knows nothing of the side conditions.
                for branch, chosen in enumerate(_choices(premises), first):
                    theorem.rules += [
                        Rule(theorem.name, branch, theorem.parameters, chosen + side, concluded)
                        for side in _choices(conditions)
                    ]
                latest = range(first, theorem.rules[-1].branch + 1)
            case "via":
                calls = (re.findall(r"\w+", call) for call in words.split("; "))
                theorem.via |= dict.fromkeys(latest, tuple((name, int(n), tuple(runs)) for name, n, *runs in calls))
            case "en" | "zh":
                theorem.reasons = {(branch, keyword): words for branch in range(1, latest.stop)} | theorem.reasons
            case "stage":
                options = (option.partition(" with ") for option in words.split(", else "))
                theorem.stages = [(stage, frozenset(topics.split()) - {"or"}) for stage, _, topics in options]
            case "cost":
                theorem.cost = float(words)
            case "silent":
                theorem.silent, theorem.cost = True, _SILENT_COST
    return theorem


def _choices(clauses: str) -> Iterator[tuple[Term, ...]]:
    return product(*(map(_statement, clause.split(" or ")) for clause in clauses.split("; ") if clause))


@cache
def _statement(text: str) -> Term:
    for sign, name in ((" = ", "Equal"), (" ≠ ", "Unequal")):
        if sign in text:
            return Term(name, tuple(map(_quantity, text.split(sign))))
    if text.endswith(" is known"):
        return Term("Known", (_quantity(text.removesuffix(" is known")),))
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
        letter = "abcdfghkmnqr"[len(measures)]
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
