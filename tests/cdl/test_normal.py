import random

import pytest

from fgeo_parser.cdl import Construction, normal_form, respell
from fgeo_parser.cdl.normal import distinct

SAME = [
    ("Shape(AB,BC,CA)", "Shape(CA,AB,BC)"),
    ("Shape(OA,OAB,BO)", "Shape(OAB,BO,OA)"),
    ("Shape(AB)", "Shape(BA)"),
    ("Collinear(ABC)", "Collinear(CBA)"),
    ("Cocircular(O,ABC)", "Cocircular(O,BCA)"),
    ("ParallelBetweenLine(AB,CD)", "ParallelBetweenLine(DC,BA)"),
    ("Trapezoid(ABCD)", "Trapezoid(CDAB)"),
    ("MirrorSimilarBetweenTriangle(ABC,DEF)", "MirrorSimilarBetweenTriangle(BCA,FDE)"),
    ("Equal(LengthOfLine(AB),3/2)", "Equal(1.5,LengthOfLine(BA))"),
    ("Equal(y,2*(x+1))", "Equal(y,2+2x)"),
    ("Equal(y,1/sqrt(2))", "Equal(y,sqrt(2)/2)"),
    ("Equal(y,sqrt(2)*sqrt(6)*sqrt(3)**2)", "Equal(y,6*sqrt(3))"),
    ("Equal(y,sqrt(8))", "Equal(y,2*sqrt(2))"),
    ("Value(Add(LengthOfLine(AB),LengthOfLine(CD)))", "Value(Add(LengthOfLine(DC),LengthOfLine(AB)))"),
]
DIFFERENT = [
    ("Shape(AB,BC,CA)", "Shape(AC,CB,BA)"),
    ("Shape(AB,BC)", "Shape(CB,BA)"),
    ("Shape(OAB,BA)", "Shape(OBA,BA)"),
    ("Collinear(ABC)", "Collinear(BAC)"),
    ("Cocircular(O,ABC)", "Cocircular(O,CBA)"),
    ("Cocircular(O,ABC)", "Cocircular(O,ABD)"),
    ("Value(MeasureOfAngle(ABC))", "Value(MeasureOfAngle(CBA))"),
    ("Value(MeasureOfArc(OAB))", "Value(MeasureOfArc(OBA))"),
    ("PerpendicularBetweenLine(AO,CO)", "PerpendicularBetweenLine(CO,AO)"),
    ("ParallelBetweenLine(AB,CD)", "ParallelBetweenLine(CD,AB)"),
    ("RightTriangle(ABC)", "RightTriangle(BCA)"),
    ("MirrorSimilarBetweenTriangle(ABC,DEF)", "MirrorSimilarBetweenTriangle(BCA,EFD)"),
    ("Value(Sub(LengthOfLine(AB),LengthOfLine(CD)))", "Value(Sub(LengthOfLine(CD),LengthOfLine(AB)))"),
    ("Equal(x,20)", "Equal(x,20.7)"),
]


@pytest.mark.parametrize(("first", "second"), SAME)
def test_equivalent_spellings_are_one_statement(first, second):
    assert distinct([first, second]) == [first]
    rng = random.Random(0)
    assert {normal_form(respell(second, rng)) for _ in range(10)} == {normal_form(first)}


@pytest.mark.parametrize(("first", "second"), DIFFERENT)
def test_look_alikes_stay_apart(first, second):
    assert distinct([first, second]) == [first, second]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Value(MeasureOfAngle(PBC))", "Value(MeasureOfAngle(PBD))", True),
        ("Value(MeasureOfAngle(PBC))", "Value(MeasureOfAngle(PBA))", False),
        ("PerpendicularBetweenLine(PB,CB)", "PerpendicularBetweenLine(PB,DB)", True),
        ("ParallelBetweenLine(AB,PQ)", "ParallelBetweenLine(CD,PQ)", True),
        ("ParallelBetweenLine(AB,PQ)", "ParallelBetweenLine(DC,PQ)", False),
        ("Value(LengthOfLine(BC))", "Value(LengthOfLine(BD))", False),
    ],
)
def test_directions_slide_along_collinear_points(first, second, same):
    line = Construction(["Collinear(ABCD)"])
    assert (normal_form(first, line) == normal_form(second, line)) == same


def test_huge_powers_are_left_as_written():
    assert len(normal_form("Value(9**9**9**9)")) < 100
