"""Answers by construction, against values worked out from formulas."""

import math

import pytest

from fgeo_parser.cdl import parse_statement
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.solver.by_construction import construct
from fgeo_parser.solver.in_letters import in_letters


def statements(text):
    """AB=3 and ABC=90 are short for a length and an angle."""
    for statement in text.split():
        name, sign, number = statement.partition("=")
        measure = {2: f"LengthOfLine({name})", 3: f"Angle({name})"}.get(len(name), name)
        yield parse_statement(f"Equal({measure},{number})" if sign else statement)


def constructed(givens, goal, **options):
    return construct(list(statements(givens)), parse_statement(goal), **options)


CIRCLE = "IsCentreOfCircle(O,O) "
ISOSCELES = "Either(IsoscelesTriangle(ABC),IsoscelesTriangle(BCA),IsoscelesTriangle(CAB)) "


@pytest.mark.parametrize(
    ("givens", "quantity", "exact"),
    [
        ("Polygon(ABC) AB=13 BC=14 CA=15", "Area(ABC)", "84"),
        ("Polygon(ABC) ABC=90 AB=3 BC=4", "Inradius(ABC)", "1"),
        (
            "Polygon(ABC) ABC=90 AB=1 BC=2 IsBisectorOfAngle(AD,BAC) OnSegment(D,BC)",
            "LengthOfLine(BD)",
            "sqrt(5)/2 - 1/2",
        ),
        ("Rectangle(ABCD) AB=2000 BC=3", "Area(ABCD)", "6000"),
        ("Rectangle(ABCD) Perimeter(ABCD)=30 AB=2*x BC=x", "Area(ABCD)", "50"),
        ("Rhombus(ABCD) AC=30 BD=16", "LengthOfLine(AB)", "17"),
        ("RegularPolygon(ABCDEF) AB=2", "Area(ABCDEF)", "6*sqrt(3)"),
        ("RegularPolygon(ABCDE)", "Angle(ACD)", "72"),
        ("ExteriorAngle(n)=24", "n", "15"),
        ("DiagonalCount(n)=35 Less(2,n)", "n", "10"),
        ("Equal(x+y,180) Equal(x,y+34)", "y", "73"),
        (CIRCLE + "OnCircle(AB,O) AB=24 DistanceToLine(O,AB)=5", "RadiusOfCircle(O)", "13"),
        (CIRCLE + "OnCircle(AB,O) AO=4 AOB=90", "Sub(SectorArea(O,AB),Area(AOB))", "4*pi - 8"),
        (CIRCLE + "IsTangentOfCircle(PA,O) IsTangentOfCircle(PB,O) APB=54", "Angle(OAB)", "27"),
        (
            CIRCLE + "IsDiameterOfCircle(AB,O) OnCircle(CD,O) Perpendicular(CD,AB) OnSegment(E,AB) OnSegment(E,CD) "
            "CD=16 BE=4",
            "RadiusOfCircle(O)",
            "10",
        ),
        ("PerimeterOfCircle(O)=10", "RadiusOfCircle(O)", "5/pi"),
        ("Rectangle(ABCD) AB=8 BC=10 OnSegment(E,CD) Reflection(D,F,AE) OnSegment(F,BC)", "LengthOfLine(CE)", "3"),
        ("Polygon(ABC) BAC=35 Rotation(BC,DE,A,80)", "Angle(ABD)", "50"),
        ("XOfPoint(A)=-2 YOfPoint(A)=3 XOfPoint(B)=4 YOfPoint(B)=0", "LengthOfLine(AB)", "3*sqrt(5)"),
        ("Similar(ABC,PQR) Area(ABC)=36 Area(PQR)=81 QR=13.5", "LengthOfLine(BC)", "9"),
        (ISOSCELES + "AB=4 BC=9", "Perimeter(ABC)", "22"),
        ("Polygon(ABC) BAC=48 ABC=63", "Max(Angle(ABC),Angle(BCA),Angle(CAB))", "69"),
    ],
)
def test_a_goal_that_the_givens_fix_has_its_exact_value(givens, quantity, exact):
    goal = parse_statement(f"Value({quantity})")
    found = constructed(givens, str(goal))
    assert found.kind == "one"
    assert found.figures[0].exact(goal.args[0]) == exact


@pytest.mark.parametrize(
    ("givens", "quantity", "values"),
    [
        ("OnLine(C,AB) AB=10 BC=4", "LengthOfLine(AC)", [6, 14]),
        (CIRCLE + "OnCircle(ABC,O) AOB=100", "Angle(ACB)", [50, 130]),
        (ISOSCELES + "BAC=40", "Angle(ABC)", [40, 70, 100]),
        ("AB=15 AC=13 IsAltitudeOfTriangle(AD,ABC) AD=12", "LengthOfLine(BC)", [4, 14]),
    ],
)
def test_every_case_is_found(givens, quantity, values):
    found = constructed(givens, f"Value({quantity})")
    assert (found.kind, [each.value for each in found.figures]) == ("several", pytest.approx(values))


@pytest.mark.parametrize(
    ("givens", "goal", "kind"),
    [
        ("Polygon(ABC) AB=3 BC=4", "Value(LengthOfLine(AC))", "free"),
        ("Polygon(ABC) AB=3 ABC=90 Less(4,LengthOfLine(BC))", "Value(LengthOfLine(AC))", "free"),
        ("Polygon(ABC) AB=3 BC=4 Not(Perpendicular(AB,BC))", "Value(LengthOfLine(AC))", "free"),
        ("Square(ABCD)", "Value(Area(ABCD))", "free"),
        ("Polygon(ABC) AB=1 BC=2 CA=3", "Value(Perimeter(ABC))", "no figure"),
        ("Polygon(ABCD) AB=1 BC=1 CD=1 DA=10", "Value(Perimeter(ABCD))", "no figure"),
        ("ExteriorAngle(n)=50 Integer(n)", "Value(n)", "no figure"),
        ("Rectangle(ABCD)", "Relation(Square(ABCD))", "false"),
        ("Rectangle(ABCD)", "Equal(LengthOfLine(AC),LengthOfLine(BD))", "true"),
        ("IsoscelesTriangle(ABC) IsMidpointOfLine(D,BC)", "Relation(Congruent(ABD,ACD))", "true"),
    ],
)
def test_what_the_givens_leave_open_is_not_answered(givens, goal, kind):
    assert constructed(givens, goal).kind == kind


def test_a_stated_pi_is_used_in_the_givens_too():
    found = constructed("PerimeterOfCircle(O)=12.56", "Value(AreaOfCircle(O))", pi=parse_expression("3.14"))
    assert found.figures[0].value == pytest.approx(12.56)


def test_a_number_with_no_simple_form_gets_none():
    goal = parse_statement("Value(LengthOfLine(BC))")
    [figure] = constructed("Polygon(ABC) ACB=90 BAC=37 AB=15", str(goal)).figures
    assert figure.value == pytest.approx(15 * math.sin(math.radians(37)))
    assert figure.exact(goal.args[0]) is None


@pytest.mark.parametrize(
    ("givens", "letters", "answer"),
    [("Square(ABCD) AB=s", "s", "sqrt(2)*s"), ("Rectangle(ABCD) AB=a BC=b", "ab", "sqrt(a**2 + b**2)")],
)
def test_an_answer_in_letters(givens, letters, answer):
    goal = parse_statement("Value(LengthOfLine(AC))")
    assert in_letters(constructed(givens, str(goal)), goal.args[0], letters) == answer


def test_the_shortest_path_by_way_of_a_line():
    givens = "Square(ABCD) AB=4 OnSegment(E,AB) AE=3 OnSegment(P,AC)"
    found = constructed(givens, "Least(Add(LengthOfLine(PB),LengthOfLine(PE)))")
    assert (found.kind, found.figures[0].value) == ("one", pytest.approx(5))


@pytest.mark.parametrize(
    ("givens", "goal", "values"),
    [
        (
            "Parallelogram(ABCD) Equal(LengthOfLine(AB),5) Equal(DistanceToLine(A,BC),4) "
            "Equal(LengthOfLine(AC),sqrt(20))",
            "LengthOfLine(BC)",
            [1, 5],
        ),
        (
            "Equal(Angle(EAB),3*x) Equal(Angle(ABC),3*x) Equal(Angle(BCD),3*x) Equal(Angle(CDE),4*x) "
            "Equal(Angle(DEA),5*x) Polygon(ABCDE)",
            "Angle(DEA)",
            [150],
        ),
    ],
)
def test_a_thin_figure_is_a_case_and_a_star_is_none(givens, goal, values):
    found = construct(list(map(parse_statement, givens.split())), parse_statement(f"Value({goal})"))
    assert [each.value for each in found.figures] == pytest.approx(values)
