"""Every name of the language, with its arguments and symmetries. Names and argument orders are FormalGeo's."""

from fgeo_parser.cdl.predicate import Predicate, Role
from fgeo_parser.cdl.school import SCHOOL


def _define(
    name: str, role: Role, signature: str, same: str = "", lines: str = "", ring: str = "", special: str = ""
) -> Predicate:
    """`same` is one symmetry of the statement. Repeating it gives all the others."""
    kinds, pattern = zip(*(part.split() for part in signature.split(",")), strict=True)
    spellings = [pattern]
    if same:
        step = str.maketrans("".join(pattern), same.replace(" ", ""))
        while (spelling := tuple(run.translate(step) for run in spellings[-1])) != pattern:
            spellings.append(spelling)
    special_cases = tuple((first, *pattern[1:]) for first in special.split())  # only the first argument varies
    return Predicate(name, role, kinds, pattern, tuple(spellings), tuple(lines.split()), ring, special_cases)


def _polygon_family(shape: str, first: str, second: str) -> list[Predicate]:
    """What triangles and quadrilaterals have in common."""
    one, two, turned = f"polygon {first}", f"polygon {first}, polygon {second}", first[1:] + first[0]
    # Turning the first polygon turns the second with it, or against it when it is a mirror image.
    with_it, against_it = f"{turned} {second[1:]}{second[0]}", f"{turned} {second[-1]}{second[:-1]}"
    family = [
        _define(f"PerimeterOf{shape}", "measure", one, turned),
        _define(f"AreaOf{shape}", "measure", one, turned),
        _define(f"HeightOf{shape}", "measure", one),
        _define(f"IsCircumcenterOf{shape}", "fact", f"point P, {one}", f"P {turned}"),
        _define(f"IsIncenterOf{shape}", "fact", f"point P, {one}", f"P {turned}"),
    ]
    for mirror, same in (("", with_it), ("Mirror", against_it)):
        family += [
            _define(f"{mirror}CongruentBetween{shape}", "fact", two, same),
            _define(f"{mirror}SimilarBetween{shape}", "fact", two, same),
            _define(f"RatioOf{mirror}Similar{shape}", "measure", two, same),
        ]
    return family


_ALL = [
    Predicate("Shape", "construction", arity=(1, 60)),
    Predicate("Collinear", "construction"),
    Predicate("Cocircular", "construction", arity=(1, 2)),
    Predicate("Equal", "equation", arity=(2, 2)),
    Predicate("Equation", "equation"),
    Predicate("Value", "goal"),
    Predicate("Relation", "goal"),
    *(Predicate(name, "operator", arity=(2, 60)) for name in ("Add", "Mul")),
    *(Predicate(name, "operator", arity=(2, 2)) for name in ("Sub", "Div", "Pow", "Mod")),
    *(Predicate(name, "operator") for name in ("Sqrt", "Sin", "Cos", "Tan")),
    # Lines and angles
    _define("LengthOfLine", "measure", "line AB", "BA"),
    _define("MeasureOfAngle", "measure", "angle AVB"),
    _define("IsMidpointOfLine", "fact", "point M, line AB", "M BA", lines="AMB"),
    _define("ParallelBetweenLine", "fact", "line AB, line CD", "DC BA"),
    _define("PerpendicularBetweenLine", "fact", "line AV, line BV"),
    _define("IsPerpendicularBisectorOfLine", "fact", "line PM, line AB", lines="AMB"),
    _define("IsBisectorOfAngle", "fact", "line VP, angle AVB"),
    # Triangles
    *_polygon_family("Triangle", "ABC", "XYZ"),
    *(_define(f"{kind}Triangle", "fact", "polygon ABC") for kind in ("Right", "Isosceles", "IsoscelesRight")),
    _define("EquilateralTriangle", "fact", "polygon ABC", "BCA"),
    _define("IsMedianOfTriangle", "fact", "line AM, polygon ABC", lines="BMC"),
    _define("IsAltitudeOfTriangle", "fact", "line AH, polygon ABC"),
    _define("IsMidsegmentOfTriangle", "fact", "line MN, polygon ABC", lines="AMB ANC"),
    _define("IsCentroidOfTriangle", "fact", "point P, polygon ABC", "P BCA"),
    _define("IsOrthocenterOfTriangle", "fact", "point P, polygon ABC", "P BCA", special="A B C"),
    # Quadrilaterals
    *_polygon_family("Quadrilateral", "ABCD", "WXYZ"),
    *(_define(name, "fact", "polygon ABCD", "BCDA") for name in ("Parallelogram", "Rhombus", "Rectangle", "Square")),
    *(_define(name, "fact", "polygon ABCD", "CDAB") for name in ("Kite", "Trapezoid", "IsoscelesTrapezoid")),
    _define("RightTrapezoid", "fact", "polygon ABCD"),
    _define("IsAltitudeOfQuadrilateral", "fact", "line PH, polygon ABCD", special="AH DH AC DB"),
    _define("IsMidsegmentOfQuadrilateral", "fact", "line MN, polygon ABCD", "NM CDAB", lines="AMB DNC"),
    # Circles
    *(_define(f"{kind}OfCircle", "measure", "circle O") for kind in ("Radius", "Diameter", "Perimeter", "Area")),
    *(_define(n, "measure", "arc OAB") for n in ("LengthOfArc", "MeasureOfArc", "PerimeterOfSector", "AreaOfSector")),
    *(_define(f"{kind}BetweenArc", "fact", "arc OAB, arc PCD") for kind in ("Congruent", "Similar")),
    _define("RatioOfSimilarArc", "measure", "arc OAB, arc PCD"),
    _define("IsMidpointOfArc", "fact", "point M, arc OAB", ring="OAMB"),
    _define("IsDiameterOfCircle", "fact", "line AB, circle O", "BA O", ring="OAB"),
    _define("IsTangentOfCircle", "fact", "line PT, circle O", ring="OT"),
    _define("IsCentreOfCircle", "fact", "point P, circle O", special="O"),
]

FORMALGEO: dict[str, Predicate] = {predicate.name: predicate for predicate in _ALL}
PREDICATES: dict[str, Predicate] = FORMALGEO | {predicate.name: predicate for predicate in SCHOOL}
