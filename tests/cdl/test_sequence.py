from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.sequence import diagram_target, read_diagram_output, read_text_output, text_target

PROBLEM = Problem(["Shape(AB,BC,CA)", "Shape(AD)"], ["Equal(x,1)"], ["RightTriangle(ABC)", "Equal(y,2)"], "Equal(x,y)")


def test_targets_read_back():
    assert read_diagram_output(diagram_target(PROBLEM)) == Problem(PROBLEM.construction_cdl, PROBLEM.image_cdl)
    assert read_text_output(text_target(PROBLEM)) == Problem(text_cdl=PROBLEM.text_cdl, goal_cdl=PROBLEM.goal_cdl)


def test_a_target_leaves_out_malformed_gold():
    assert diagram_target(Problem(["Shape(AB.BC)", "Shape(AB)"])) == "Shape(AB)|"


def test_broken_looping_and_cut_output_warns_and_keeps_what_is_good():
    problem = read_diagram_output("Shape(AB);Shape(AB);Shape(AB);Shape(BA)|Equal(x,1);Equal(y,", cut=True)
    assert (problem.construction_cdl, problem.image_cdl) == (["Shape(AB)"], ["Equal(x,1)"])
    for warning, cause in zip(problem.warnings, ["length limit", "loops", "Dropped Equal(y,"], strict=True):
        assert cause in warning


def test_a_second_goal_is_reported():
    problem = read_text_output("Equal(x,1)|Value(x);Value(y)")
    assert problem.goal_cdl == "Value(x)"
    assert "Value(y)" in problem.warnings[0]
