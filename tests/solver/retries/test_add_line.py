import pytest

from fgeo_parser.cdl import check_problem
from fgeo_parser.datasets.generator import generate
from fgeo_parser.figure import Circle, Figure, formalise
from fgeo_parser.figure.placing.facts import holds
from fgeo_parser.solver.retries.add_line import AugmentedProblem
from fgeo_parser.solver.retries.auxiliary import apply_plan, plans


def augmented(figure, *facts):
    figure.tolerance = 0.02
    problem = formalise(figure)
    problem.text_cdl = list(facts)
    return AugmentedProblem(problem, Figure.from_dict(problem.figure))


def test_a_join_names_what_it_crosses():
    square = augmented(Figure.build({"A": (0, 0), "B": (4, 0), "C": (4, 4), "D": (0, 4)}, ["ABCDA", "BD"]))
    joined = square.join("AC")
    assert "Collinear(AEC)" in joined.problem.construction_cdl
    assert [(c.kind, c.points) for c in joined.added] == [("join", ("AC",)), ("crossing", ("E", "AC", "BD"))]
    assert "Collinear(AEC)" not in square.problem.construction_cdl


def test_a_line_that_passes_a_point_by_chance_is_refused():
    points = {"A": (0, 0), "B": (4, 0), "C": (4, 4), "D": (0, 4), "P": (2, 2.03)}
    assert augmented(Figure.build(points, ["ABCDA", "BP"])).join("AC") is None


def test_a_line_that_continues_another_by_chance_is_refused():
    points = {"A": (0, 0), "B": (2, 0), "C": (4, 0.03), "D": (2, 3)}
    assert augmented(Figure.build(points, ["ABDC"])).join("BC") is None


def test_a_perpendicular_claims_no_point_that_merely_looks_like_its_foot():
    points = {"A": (2, 3), "B": (0, 0), "C": (5, 0)}
    assert augmented(Figure.build(points | {"D": (2.02, 0)}, ["ABCA"])).perpendicular("A", "BC", "H") is None
    assert augmented(Figure.build(points | {"D": (2, 1)}, ["ABCA", "AD"])).perpendicular("A", "BC", "H") is None
    assert augmented(Figure.build(points, ["ABCA"])).perpendicular("A", "BC", "H").problem.image_cdl == [
        "PerpendicularBetweenLine(AH,CH)"
    ]


def test_a_centre_lies_on_a_chord_only_if_that_is_said_to_be_a_diameter():
    figure = Figure.build({"A": (-1, 0), "B": (1, 0), "C": (0.6, 0.8)}, ["ABCA"])
    figure.circles = [Circle("O", 0j, 1)]
    assert augmented(figure).centre("O") is None
    assert "Collinear(AOB)" in augmented(figure, "IsDiameterOfCircle(AB,O)").centre("O").problem.construction_cdl


@pytest.mark.parametrize("seed", range(8))
def test_what_a_planned_line_asserts_is_true_of_an_exact_figure(seed):
    figure, problem = generate(seed)
    problem.figure = figure.to_dict()
    start = AugmentedProblem(problem, figure)
    for plan in plans(start)[:12]:
        drawn = apply_plan(start, plan)[0]
        assert all(holds(fact, drawn.figure) for fact in drawn.problem.image_cdl[len(problem.image_cdl) :])
        assert [finding for finding in check_problem(drawn.problem) if finding.severity == "error"] == []
