import json
import subprocess
import sys
from dataclasses import replace

import pytest

import fgeo_parser
from fgeo_parser import InputError, Problem
from fgeo_parser.cdl import parse_statement
from fgeo_parser.cdl.draft import Draft, Question, Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.figure import Figure, formalise
from fgeo_parser.figure.placing.facts import holds
from fgeo_parser.paths import EXAMPLES_DIR
from fgeo_parser.solver import prove, two_ways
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


def read(conditions, labels):
    """A triangle as the readers would hand it over, with ∠CAB asked for."""
    goal = "Value(MeasureOfAngle(CAB))"
    labels = [replace(label, cdl=(str(label.term),)) for label in labels]
    problem = posed(Figure.build({"A": (2, 3.4), "B": (0, 0), "C": (4, 0)}, ["ABCA"]), conditions, goal)
    problem.image_cdl = [str(label.term) for label in labels if label.origin != "drawing"]
    statements = [Statement(parse_statement(line), cdl=(line,)) for line in conditions]
    problem.draft = Draft([*statements, *labels], [Question(parse_statement(goal), goal)])
    return problem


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


@pytest.mark.parametrize("misread", [angle("ABC", 50), "Equal(LengthOfLine(BC),50)"])
def test_the_next_reading_gives_only_a_guess(misread):
    first, goal = angle("ABC", 60), "Value(MeasureOfAngle(CAB))"
    readings = [{"text_cdl": 7}, {"text_cdl": [first, angle("BCA", 50)], "goal_cdl": goal}]
    solution = solve(Problem(TRIANGLE, [], [first, misread], goal, alternatives=readings))
    assert (solution.status, solution.value, solution.guess) == ("unsolved", None, 70)
    assert [change["kind"] for change in solution.changes] == ["added", "removed"]


def test_a_contradiction_is_not_cured_by_losing_a_number():
    angles = [angle("ABC", 60), angle("BCA", 50), angle("CAB", 80)]
    problem = Problem(TRIANGLE, [], angles, "Value(MeasureOfAngle(CAB))", alternatives=[{"text_cdl": angles[:2]}])
    assert solve(problem).answer is None


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_reason_for_a_contradiction_is_in_words(language):
    problem = Problem(TRIANGLE, [], [angle("ABC", 100), angle("BCA", 95)], "Value(MeasureOfAngle(CAB))")
    row = solve(problem).to_row(language)
    assert all(fact in row["reason"] for fact in ("∠ABC = 100°", "∠BCA = 95°", "∠CAB = −15°"))
    assert [note["message"] for note in row["notes"]] == [row["reason"]]


def test_a_label_that_clashes_with_the_text_leaves_a_guess():
    problem = read([angle("ABC", 60), angle("BCA", 50)], [Statement(parse_statement(angle("BCA", 30)), "picture")])
    solution = solve(problem)
    assert (solution.status, solution.guess, solution.changes[0]["kind"]) == ("unsolved", 70, "clash")


def test_a_correction_is_never_dropped():
    problem = read([angle("ABC", 60), angle("BCA", 50)], [Statement(parse_statement(angle("BCA", 50)), "picture")])
    problem.image_cdl = [angle("BCA", 30)]
    solution = solve(problem)
    assert (solution.status, solution.guess) == ("contradiction", None)
    problem.text_cdl.pop()
    assert solve(problem).value == 90


def doubtful(statement, *others):
    term, others = parse_statement(statement), tuple(map(parse_statement, others))
    return Statement(term, "picture", doubt=Note.of("unlike_the_picture"), others=others)


@pytest.mark.parametrize(
    ("label", "value", "guess"),
    [
        (doubtful(angle("BCA", 50)), None, 70),
        (doubtful(angle("BCA", 50), angle("BCA", 30)), None, 70),
        (doubtful(angle("BCA", 50), angle("BCA", 150)), 70, None),  # the other reading is impossible
        (doubtful(angle("BCA", 150), angle("BCA", 50)), 70, None),  # and here it is the only one that is possible
    ],
)
def test_a_doubtful_label_counts_only_if_it_has_one_possible_reading(label, value, guess):
    solution = solve(read([angle("ABC", 60)], [label]))
    assert (solution.value, solution.guess) == (value, guess)


def test_a_doubtful_label_that_the_answer_does_not_need_is_no_obstacle():
    assert solve(read([angle("ABC", 60), angle("BCA", 50)], [doubtful("Equal(LengthOfLine(AB),7)")])).value == 70


def test_what_the_drawing_suggests_is_used_last_and_stated():
    suggested = Statement(parse_statement(angle("BCA", 90)), "drawing")
    assumed, told = (
        solve(read([angle("ABC", 60)], [suggested])),
        solve(read([angle("ABC", 60), angle("BCA", 50)], [suggested])),
    )
    assert (assumed.value, assumed.changes[0]["kind"], told.value, told.changes) == (30, "assumed", 70, [])
    assert assumed.confidence < told.confidence


def test_sides_that_cannot_close_are_a_contradiction():
    sides = [f"Equal(LengthOfLine({ends}),{size})" for ends, size in {"AB": 1, "BC": 1, "CD": 1, "DA": 10}.items()]
    solution = solve(Problem(["Shape(AB,BC,CD,DA)"], [], sides, "Value(PerimeterOfQuadrilateral(ABCD))"))
    assert (solution.status, [note.code for note in solution.notes]) == ("contradiction", ["sides_too_short"])


def test_a_false_claim_has_a_counter_example():
    solution = solve(Problem(["Shape(AB,BC,CD,DA)"], [], ["Rectangle(ABCD)"], "Relation(Square(ABCD))"))
    assert (solution.status, solution.answer) == ("unsolved", "False")
    assert holds("Rectangle(ABCD)", solution.counter_example) and not holds("Square(ABCD)", solution.counter_example)
    assert solution.draw().width > 100


def test_given_cdl_is_taken_strictly():
    solution = solve(Problem(TRIANGLE, [], ["Equal(LengthOfLine(AZ),3)", "Equal(x,2)"], "Value(x)"))
    assert (solution.status, solution.to_dict()["culprits"]) == ("invalid", ["Equal(LengthOfLine(AZ),3)"])


def test_all_attempts_share_one_time_limit(monkeypatch):
    now, problem = [0.0], tangent()

    def use_up(problem, timeout, *args, **kwargs):
        now[0] += max(timeout, 0)
        return Attempt(prove(Problem(TRIANGLE, goal_cdl="Value(x)")), problem)

    monkeypatch.setattr(search, "monotonic", lambda: now[0])
    monkeypatch.setattr(two_ways, "monotonic", lambda: now[0])
    monkeypatch.setattr(two_ways, "prove_with_lines", use_up)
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


def explained(text):
    return solve(fgeo_parser.parse(text=text)).explain()


def test_a_case_is_rejected_only_if_a_pupil_would_try_it():
    assert "It cannot be" not in explained("An isosceles triangle has sides 5 and 6. Find its perimeter.")
    assert "4 + 4 is not more than" in explained("An isosceles triangle has sides 4 and 9. Find its perimeter.")


def test_a_solid_is_refused_by_name_and_no_rewording_is_asked_for():
    text = explained("A cube has edge 4. Find its surface area.")
    assert "“cube” is about solids" in text and "eword" not in text


def test_the_answer_is_named_by_the_users_letters():
    assert explained("在△ABC中，∠A=50°，∠B=60°，求∠C的度数。").endswith("∠C = 70°.")


@pytest.mark.parametrize(
    ("ending", "values"),
    [
        ("is odd. Find the perimeter.", [20]),
        ("is an even number. Find the perimeter.", [19, 21]),
        ("is an integer. What is the greatest possible length of the third side?", [10]),
    ],
)
def test_a_whole_number_is_tried_through_its_range(ending, values):
    [answer] = solve(fgeo_parser.parse(text=f"Two sides of a triangle are 2 and 9. The third side {ending}")).answers
    assert list(answer.values or [answer.value]) == pytest.approx(values)


@pytest.mark.parametrize("condition", ["DC > 9", "∠ACD > 60°"])
def test_a_bound_on_a_pictured_figure_is_no_value(condition):
    picture = EXAMPLES_DIR / "altitude.png"
    assert solve(fgeo_parser.parse(picture, f"In △ABC, {condition}. Find AC.")).status == "unsolved"
