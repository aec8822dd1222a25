import random
from collections import Counter

import pytest

from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.errors import InputError
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.intergps import Diagram, normal_form, parse_form, vary
from fgeo_parser.intergps.forms import readable
from fgeo_parser.intergps.sequence import read_forms
from fgeo_parser.intergps.values import from_latex, to_latex


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (" Parallel(Line(A,B),  Line(C, D) )\r\n", "Parallel(Line(A, B), Line(C, D))"),
        ("PointLiesOnLine(A, Line(B, C)) D))", "PointLiesOnLine(A, Line(B, C))"),
        (r"Equals(MeasureOf(angle 4), \frac{1}{2}x + 3 )", r"Equals(MeasureOf(angle 4), \frac{1}{2}x + 3 )"),
        ("Line（Ａ，\xa0B）", "Line(A, B)"),
        ("Circle()", "Circle()"),
    ],
)
def test_a_form_is_read_and_printed(text, printed):
    assert str(parse_form(text)) == printed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found the end"),
        ("Line", r"Name\(arguments\)"),
        ("Line(A, B", "expected '\\)' but found the end"),
        ("Line(A,)", "expected a name or a value"),
        ("Equals(x, 40°)", "found '°'"),
        ("f(" * 30 + ")" * 30, "deeper than the limit"),
        ("f(" + "x" * 2000 + ")", "longer than the limit"),
    ],
)
def test_what_is_no_form_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_form(text)
    assert readable([text]) == []


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Equals(MeasureOf(Angle(A, B, C)), 5)", "Equals(5, MeasureOf(Angle(C, B, A)))", True),
        ("Angle(A, B, C)", "Angle(B, A, C)", False),
        ("AreaOf(Kite(A, B, C, D))", "AreaOf(Kite(C, D, A, B))", True),
        ("Triangle(A, B, C)", "Triangle(C, B, A)", False),
        ("Arc(A, B, C)", "Arc(C, B, A)", True),
        ("Circle(O, radius_7_0)", "Circle(O, radius_0_0)", True),
        ("PointLiesOnLine(A, Line(B, C))", "PointLiesOnLine(B, Line(A, C))", False),
        ("Equals(x, 2y)", "Equals(x, 2*y)", False),
    ],
)
def test_which_spellings_are_the_same(first, second, same):
    assert (normal_form(parse_form(first)) == normal_form(parse_form(second))) == same


@pytest.mark.parametrize(
    ("kind", "orders", "spellings"), [("plain", 1, 1), ("rs", 2, 1), ("pct", 1, 8), ("rs_pct", 2, 8)]
)
def test_each_kind_varies_what_it_should(kind, orders, spellings):
    forms, rng = readable(["Perpendicular(Line(C, A), Line(B, A))", "Circle(O)"]), random.Random(0)
    drawn = [vary(forms, kind, rng) for _ in range(400)]
    assert len({each[0].name for each in drawn}) == orders
    counts = Counter(form for each in drawn for form in each if form.name == "Perpendicular")
    assert len(counts) == spellings
    assert min(counts.values()) > 200 / spellings


@pytest.mark.parametrize(
    ("cdl", "latex"),
    [
        ("3*x-7", "3x-7"),
        ("5*sqrt(3)", r"5\sqrt{3}"),
        ("1/2*x+3", r"\frac{1}{2}x+3"),
        ("x**2", "x^{2}"),
        ("2*(x+1)", "2{x+1}"),
        ("sqrt(3)/2", r"\frac{\sqrt{3}}{2}"),
        ("2*pi*r", r"2\pi r"),
        ("2*α", r"2\alpha"),
        ("2*3", "2*3"),
        ("3*x*y", "3xy"),
    ],
)
def test_a_value_goes_to_latex_and_back(cdl, latex):
    assert (to_latex(parse_expression(cdl)), from_latex(latex)) == (latex, cdl)


def test_any_value_keeps_its_worth_in_one_atom():
    rng, at = random.Random(0), Placement({}, {}, {"x": 1.3, "y": 0.7})

    def drawn(depth):
        if not depth:
            return rng.choice(["x", "y", "2", "3.5", "pi"])
        shape = rng.choice(["({})+({})", "({})-({})", "({})*({})", "({})/(9+({})**2)", "sqrt(({})**2)", "-({})"])
        return shape.format(drawn(depth - 1), drawn(rng.randrange(depth)))

    for _ in range(300):
        expression = parse_expression(drawn(3))
        [atom] = parse_form(f"Find({to_latex(expression)})").args
        assert value(parse_expression(from_latex(atom)), at) == pytest.approx(value(expression, at))


def test_a_models_output_loses_its_repeats_and_says_what_was_dropped():
    diagram = read_forms("Line(A, B); Line(A,B);; Line(B, A); Line(C", cut=True)
    assert diagram.forms == ["Line(A, B)", "Line(B, A)"]
    assert ["length limit" in diagram.warnings[0], "'Line(C'" in diagram.warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({}, "with the key 'diagram_logic_forms'"),
        ({"diagram_logic_forms": "Line(A, B)"}, "list of strings"),
        ({"diagram_logic_forms": ["x"] * 10_001}, "limit of 10000"),
        ({"diagram_logic_forms": [], "point_positions": {"A": [1]}}, "position of 'A'"),
        ({"diagram_logic_forms": [], "point_positions": {"A": [1, float("nan")]}}, "finite"),
    ],
)
def test_a_faulty_diagram_is_refused(entry, message):
    with pytest.raises(InputError, match=message):
        Diagram.from_dict(entry)
