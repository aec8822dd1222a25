import re
from dataclasses import replace

import pytest

from fgeo_parser.cdl import Construction, Problem, check_problem, normal_form
from fgeo_parser.datasets.generator import generate
from fgeo_parser.datasets.geometry3k import labelled, read_diagram_file
from fgeo_parser.figure import Figure, Label, Mark, formalise
from fgeo_parser.intergps import Diagram, to_cdl, to_diagram
from fgeo_parser.metrics.intergps import compare

# On screen: A bottom left, B bottom right, C at the top, D the foot of its altitude.
TRIANGLE = Diagram(
    ["PointLiesOnLine(D, Line(A, B))"], {"A": 100j, "B": 200 + 100j, "C": 60, "D": 60 + 100j}, ["AB", "BC", "CA", "CD"]
)
# P at three o'clock, Q at twelve and R at eight.
CIRCLE = Diagram(
    [f"PointLiesOnCircle({point}, Circle(O, radius_4_0))" for point in "PQR"],
    {"O": 100 + 100j, "P": 200 + 100j, "Q": 100, "R": 20 + 160j},
    ["OP", "OQ"],
    ["O"],
)


def with_forms(diagram, *forms):
    return replace(diagram, forms=[*diagram.forms, *forms])


def same(statements, along=()):
    return {normal_form(statement, Construction(along)) for statement in statements}


def test_a_figure_gives_every_key_of_the_solvers_file():
    figure = Figure.build({"A": (10, -110), "B": (210, -110), "C": (70, -10), "D": (70, -110)}, ["ABCA", "CD"])
    figure.labels = [Label("segment", "CD", "5*sqrt(3)"), Label("angle", "DCB", "1", is_name=True)]
    figure.marks = [Mark("right", "CDB"), Mark("ticks", "AC"), Mark("ticks", "DB")]
    assert to_diagram(figure).to_dict() == {
        "point_instances": ["A", "B", "C", "D"],
        "line_instances": ["AB", "AC", "AD", "BC", "BD", "CD"],
        "circle_instances": [],
        "diagram_logic_forms": [
            r"Equals(LengthOf(Line(C, D)), 5\sqrt{3})",
            "Perpendicular(Line(C, D), Line(B, D))",
            "Equals(LengthOf(Line(A, C)), LengthOf(Line(D, B)))",
            "Equals(MeasureOf(Angle(D, C, B)), MeasureOf(Angle(1)))",
            "PointLiesOnLine(D, Line(A, B))",
        ],
        "point_positions": {"A": [0, 100], "B": [200, 100], "C": [60, 0], "D": [60, 100]},
    }


def test_a_circle_with_no_centre_point_still_has_a_position():
    figure = Figure.build({"O": (0, 0), "P": (1, 0), "Q": (0, 1), "R": (-1, 0)}, ["PQ"], {"O": "P"})
    del figure.points["O"]
    figure.labels = [Label("arc", "OPQ", "90"), Label("arc", "OQP", "x")]
    diagram = to_diagram(figure)
    assert diagram.forms[:2] == ["Equals(MeasureOf(Arc(P, Q)), 90)", "Equals(MeasureOf(Arc(Q, R, P)), x)"]
    assert (diagram.circles, diagram.positions["O"], diagram.positions["Q"]) == (["O"], 200 + 200j, 200)


def test_an_unlettered_crossing_is_written_only_if_something_needs_it():
    figure = Figure.build({"A": (0, 0), "B": (2, 0), "C": (2, 2), "D": (0, 2)}, ["AC", "BD"])
    assert (to_diagram(figure).forms, to_diagram(figure).lines) == ([], ["AC", "BD"])
    asked = replace(formalise(figure), goal_cdl="Value(LengthOfLine(AE))")
    assert to_diagram(asked).forms == ["PointLiesOnLine(E, Line(A, C))", "PointLiesOnLine(E, Line(B, D))"]


def test_cdl_without_a_figure_gives_forms_and_says_what_is_missing():
    facts = ["Equal(AreaOfTriangle(ABC),6)", "IsoscelesTriangle(ABC)"]
    diagram = to_diagram(Problem(["Shape(AB,BC,CA)", "Collinear(ABDE)"], facts))
    assert diagram.forms[0] == "Equals(AreaOf(Triangle(A, B, C)), 6)"
    assert sum(form.startswith("PointLiesOnLine") for form in diagram.forms) == 4
    assert ["IsoscelesTriangle(ABC)" in diagram.warnings[0], "no coordinates" in diagram.warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("diagram", "form", "cdl"),
    [
        (TRIANGLE, "Equals(MeasureOf(Angle(C, B, A)), 2x+5)", "Equal(MeasureOfAngle(ABC),2*x+5)"),
        (TRIANGLE, "Equals(300, MeasureOf(Angle(A, B, C)))", "Equal(MeasureOfAngle(CBA),300)"),
        (TRIANGLE, "Equals(LengthOf(Line(A, C )), 2(x+1))", "Equal(LengthOfLine(AC),2*(x+1))"),
        (TRIANGLE, "Equals(Line(A, C), Line(B, C))", "Equal(LengthOfLine(AC),LengthOfLine(BC))"),
        (TRIANGLE, "Perpendicular(Line(C, D), Line(A, B))", "PerpendicularBetweenLine(AD,CD)"),
        (TRIANGLE, "Equals(AreaOf(Triangle(A, C, B)), 875)", "Equal(AreaOfTriangle(ABC),875)"),
        (CIRCLE, "Equals(MeasureOf(Arc(Q, P)), 90)", "Equal(MeasureOfArc(OPQ),90)"),
        (CIRCLE, "Equals(MeasureOf(Arc(Q, P)), 270)", "Equal(MeasureOfArc(OQP),270)"),
        (CIRCLE, "Equals(LengthOf(Arc(P, R, Q)), y)", "Equal(LengthOfArc(OQP),y)"),
        (CIRCLE, "Equals(MeasureOf(Arc(O, Q, P)), y)", "Equal(MeasureOfArc(OPQ),y)"),
        (CIRCLE, "Equals(MeasureOf(Major(Arc(P, Q))), y)", "Equal(MeasureOfArc(OQP),y)"),
        (CIRCLE, "Equals(LengthOf(DiameterOf(Cirle(O))), 8)", "Equal(DiameterOfCircle(O),8)"),
        (
            replace(CIRCLE, positions=CIRCLE.positions | {"T": 200}),
            "Tangent(Line(P, T), Circle(O))",
            "IsTangentOfCircle(TP,O)",
        ),
    ],
)
def test_a_form_becomes_cdl_in_the_right_order(diagram, form, cdl):
    problem = to_cdl(with_forms(diagram, form))
    assert (problem.image_cdl[0], problem.warnings) == (cdl, [])


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ("Equals(LengthOf(Line(A, C)), LengthOf(w))", "no counterpart"),
        ("Equals(AreaOf(Pentagon(A, B, C, D, E)), 5)", "no counterpart"),
        ("Equals(MeasureOf(Angle(A, B)), 5)", "three points"),
        ("Parallel(Line(A, B))", "no counterpart"),
        ("Equals(LengthOf(Line(A, point_26)), 5)", "point_26 is no point"),
        ("PointLiesOnLine(C, Line(A, B))", "positions contradict"),
        ("PointLiesOnLine(A, Line(A, B))", "different points"),
        ("Perpendicular(Line(A, D), Line(D, B))", "do not meet at one point"),
        ("PointLiesOnLine(BD Line(A, B)", "expected"),
    ],
)
def test_a_form_that_is_left_out_is_named(form, reason):
    problem = to_cdl(with_forms(TRIANGLE, form, " "))
    [warning] = problem.warnings
    assert form in warning and reason in warning
    assert (problem.construction_cdl, problem.image_cdl) == (
        ["Shape(AD,DC,CA)", "Shape(BC,CD,DB)", "Collinear(ADB)"],
        [],
    )


@pytest.mark.parametrize("label", ["angle 4", "Angle(4)"])
def test_an_angles_label_is_kept_in_the_figure_and_can_be_given_a_value(label):
    forms = f"Equals(MeasureOf(Angle(C, B, A)), MeasureOf({label}))", f"Equals(MeasureOf({label}), 30)"
    problem = to_cdl(with_forms(TRIANGLE, *forms))
    assert (Figure.from_dict(problem.figure).names, problem.image_cdl) == (
        {"4": "ABC"},
        ["Equal(MeasureOfAngle(ABC),30)"],
    )


def test_an_unknown_position_is_found_from_the_forms_or_named():
    positions = TRIANGLE.positions | {"D": -1 - 1j, "E": -1 - 1j}
    problem = to_cdl(with_forms(replace(TRIANGLE, positions=positions), "Equals(LengthOf(Line(A, E)), 3)"))
    assert "Collinear(ADB)" in problem.construction_cdl
    assert ["E is no point with a known position" in warning for warning in problem.warnings] == [True]


def test_generated_figures_come_back_from_their_logic_forms():
    def unmarked_centres(statements):
        return [statement for statement in statements if not statement.startswith("IsCentreOfCircle")]

    whole = 0
    for seed in range(40):
        figure, _ = generate(seed)
        before, diagram = formalise(figure), to_diagram(figure)
        after = to_cdl(diagram)
        facts = (same(unmarked_centres(each.image_cdl), before.construction_cdl) for each in (before, after))
        assert next(facts) == next(facts)
        whole += same(before.construction_cdl) == same(after.construction_cdl)
    assert whole >= 36  # forms cannot say that only an arc is drawn, or that a centre is no point


def test_the_real_labels_give_valid_cdl_that_agrees_with_formalgeos(dataset, geometry3k):
    agreed = stated = 0
    f1 = []
    for record, gold in labelled(dataset, "val"):
        problem = to_cdl(gold)
        assert not [finding for finding in check_problem(problem) if finding.severity == "error"]
        f1.append(compare(to_diagram(problem), gold).f1)
        # Where FormalGeo's annotators state an angle or a perpendicular too, its direction must be theirs.
        theirs = same(record.problem.text_cdl, record.problem.construction_cdl)
        for fact in problem.image_cdl:
            turned = re.sub(r"(?<=Angle\()(\w{3})", lambda run: run[1][::-1], fact)
            turned = re.sub(r"(?<=PerpendicularBetweenLine\()(\w\w),(\w\w)", r"\2,\1", turned)
            if turned != fact and same([fact, turned], record.problem.construction_cdl) & theirs:
                stated += 1
                agreed += same([fact], record.problem.construction_cdl) <= theirs
    assert stated > 100 and agreed / stated > 0.97
    assert sum(f1) / len(f1) > 0.9


def test_every_slip_of_the_real_files_is_survived(geometry3k):
    slips = re.compile(r"point_|Cirle|Arc|Area|Height|Square|\([a-z]|[A-Z] [A-Z]")
    left_out = 0
    for name in ("diagram_gold.json", "diagram_pred_intergps.json"):
        odd = [d for d in read_diagram_file(geometry3k / name).values() if any(map(slips.search, d.forms))]
        left_out += sum(bool(to_cdl(diagram).warnings) for diagram in odd[::3])
    assert left_out > 20


def test_a_point_that_only_divides_a_line_is_written_although_cdl_leaves_it_out():
    figure = Figure.build({"A": (0, 0), "B": (4, 0), "C": (0, 3), "D": (1, 0)}, ["AB", "BC", "CA"])
    figure.unlabelled = {"D"}
    assert formalise(figure).construction_cdl == ["Shape(AB,BC,CA)"]
    assert to_diagram(figure).forms == ["PointLiesOnLine(D, Line(A, B))"]
