import json
import subprocess
import sys

import pytest

import fgeo_parser
from fgeo_parser import InputError, Problem
from fgeo_parser.figure import Figure, formalise
from fgeo_parser.solver import prove
from fgeo_parser.solver import solve as search
from fgeo_parser.solver.retries.with_lines import Attempt

TRIANGLE = ["Shape(AB,BC,CA)"]


def solve(problem):
    return fgeo_parser.solve(problem, timeout=120)


def posed(figure, conditions, goal):
    problem = formalise(figure)
    problem.text_cdl, problem.goal_cdl = conditions, goal
    return problem


def angle(points, size):
    return f"Equal(MeasureOfAngle({points}),{size})"


def tangent():
    """PA touches the circle, whose radius OA is not drawn."""
    figure = Figure.build({"O": (0, 0), "A": (1.8, 2.4), "P": (5, 0)}, ["OPA"], {"O": "A"})
    conditions = ["IsTangentOfCircle(PA,O)", "Equal(LengthOfLine(OP),13)", "Equal(RadiusOfCircle(O),5)"]
    return posed(figure, conditions, "Value(LengthOfLine(PA))")


def test_a_radius_is_drawn_and_stated():
    problem = tangent()
    before = problem.to_dict()
    solution = solve(problem)
    assert (prove(problem).status, solution.answer) == ("unsolved", "12")
    assert "Join OA." in solution.explain() and "连接OA。" in solution.explain("zh")
    assert [segment["ends"] for segment in solution.problem.figure["segments"] if segment["dashed"]] == ["OA"]
    assert problem.to_dict() == before
    assert prove(Problem.from_dict(solution.to_row()["solved_as"])).answer == "12"


def test_the_centre_is_dropped_onto_a_chord():
    figure = Figure.build({"O": (0, 0), "A": (-4, -3), "B": (4, -3), "P": (2, -3)}, ["AB", "OP"], {"O": "A"})
    lengths = ["Equal(LengthOfLine(AP),7)", "Equal(LengthOfLine(PB),1)", "Equal(RadiusOfCircle(O),5)"]
    solution = solve(posed(figure, lengths, "Value(LengthOfLine(OP))"))
    assert solution.answer == "3*sqrt(2)" and solution.to_dict()["changes"]


def test_a_bend_between_parallels():
    points = {"A": (0, 4), "B": (6, 4), "C": (0, 0), "D": (6, 0), "E": (3, 2)}
    conditions = ["ParallelBetweenLine(AB,CD)", angle("EBA", 25), angle("CDE", 40)]
    solution = solve(posed(Figure.build(points, ["ABEDC"]), conditions, "Value(MeasureOfAngle(DEB))"))
    assert solution.answer == "65"


def test_a_problem_that_is_not_determined_stays_unsolved_whatever_it_looks_like():
    square = Figure.build({"A": (0, 0), "B": (4, 0), "C": (4, 4), "D": (0, 4), "P": (2, 2)}, ["ABCDA", "APB"])
    solution = solve(posed(square, ["Square(ABCD)", "Equal(LengthOfLine(AB),4)"], "Value(LengthOfLine(AP))"))
    assert (solution.status, solution.answer, solution.theorem_seqs) == ("unsolved", None, [])
    assert "solved_as" not in solution.to_row()


@pytest.mark.parametrize("misread", [angle("ABC", 50), angle("BCZ", 50), "Equal(LengthOfLine(BC),50)"])
def test_the_next_reading_is_taken_and_stated(misread):
    first, goal = angle("ABC", 60), "Value(MeasureOfAngle(CAB))"
    readings = [{"text_cdl": 7}, {"text_cdl": [first, angle("BCA", 50)], "goal_cdl": goal}]
    solution = solve(Problem(TRIANGLE, [], [first, misread], goal, alternatives=readings))
    assert solution.value == 70 and "takes it that ∠BCA = 50°" in solution.explain()


def test_a_contradiction_is_not_cured_by_losing_a_number():
    angles = [angle("ABC", 60), angle("BCA", 50), angle("CAB", 80)]
    problem = Problem(TRIANGLE, [], angles, "Value(MeasureOfAngle(CAB))", alternatives=[{"text_cdl": angles[:2]}])
    assert solve(problem).status == "contradiction"


def test_a_reading_that_the_figure_belies_is_not_taken():
    figure = Figure.build({"A": (0, 3), "B": (0, 0), "C": (5, 0)}, ["ABCA"])
    problem = posed(figure, [angle("ABC", 90)], "Value(MeasureOfAngle(CAB))")
    problem.alternatives = [{"text_cdl": [angle("ABC", 90), angle("BCA", size)]} for size in (80, 35)]
    assert solve(problem).answer == "55"


def test_the_picture_yields_to_the_text():
    figure = Figure.build({"A": (1, 3), "B": (0, 0), "C": (4, 0)}, ["ABCA"])
    problem = posed(figure, [angle("ABC", 60), angle("BCA", 50)], "Value(MeasureOfAngle(CAB))")
    problem.image_cdl = [angle("BCA", 30)]
    solution = solve(problem)
    assert solution.answer == "70" and "clashing with the rest: ∠BCA = 30°" in solution.explain()


def test_given_cdl_is_taken_strictly():
    solution = solve(Problem(TRIANGLE, [], ["Equal(LengthOfLine(AZ),3)", "Equal(x,2)"], "Value(x)"))
    assert (solution.status, solution.to_dict()["culprits"]) == ("invalid", ["Equal(LengthOfLine(AZ),3)"])


def test_all_attempts_share_one_time_limit(monkeypatch):
    now, problem = [0.0], tangent()

    def use_up(problem, timeout, *args, **kwargs):
        now[0] += max(timeout, 0)
        return Attempt(prove(Problem(TRIANGLE, goal_cdl="Value(x)")), problem)

    monkeypatch.setattr(search, "monotonic", lambda: now[0])
    monkeypatch.setattr(search, "prove_with_lines", use_up)
    problem.alternatives = [{"text_cdl": [*problem.text_cdl, f"Equal(y,{size})"]} for size in range(10, 18)]
    assert fgeo_parser.solve(problem, 10).answer is None
    assert now[0] == pytest.approx(10)


@pytest.mark.parametrize("arguments", [("q.png",), (Problem(), 0), (Problem(), float("nan")), (Problem(), "3")])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        fgeo_parser.solve(*arguments)


def test_the_command_solves_cdl_without_torch(tmp_path):
    tangent().save(tmp_path / "problem.json")
    code = "import sys; from fgeo_parser.cli import main; sys.exit(main(sys.argv[1:]) or 'torch' in sys.modules)"
    command = [sys.executable, "-c", code, "solve", "--cdl", "problem.json", "--json", "--timeout", "120"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    report = json.loads(result.stdout)
    assert (report["status"], report["value"], report["steps"][-1]["number"]) == ("solved", 12, len(report["steps"]))
