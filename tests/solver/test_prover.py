import math
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import pairwise

import pytest

from fgeo_parser import InputError, Problem
from fgeo_parser.solver import prove
from fgeo_parser.solver.engine import matching

TRIANGLE = ["Shape(AB,BC,CA)"]
CEVIAN = ["Shape(AB,BD,DA)", "Shape(AD,DC,CA)", "Collinear(BDC)"]
CUT = ["Shape(AD,DE,EA)", "Shape(DB,BC,CE,ED)", "Collinear(ADB)", "Collinear(AEC)"]
QUADRILATERAL = ["Shape(AB,BC,CD,DA)"]
INSCRIBED = ["Shape(AB,BC,CA)", "Shape(OAB,BA)", "Shape(OBC,CB)", "Shape(OCA,AC)", "Cocircular(O,ABC)"]
TANGENT = ["Shape(AP,PT,OAT)", "Shape(OA,OAT,TO)", "Shape(OT,OTA,AO)", "Collinear(OAP)", "Cocircular(O,AT)"]


def length(line, size):
    return f"Equal(LengthOfLine({line}),{size})"


def angle(corner, size):
    return f"Equal(MeasureOfAngle({corner}),{size})"


def solve(construction, givens, goal, **options):
    goal = goal if goal is None or goal.startswith(("Equal", "Relation", "Value")) else f"Value({goal})"
    return prove(Problem(construction, [], givens, goal), **{"timeout": 300, **options})


RIGHT = ["RightTriangle(ABC)", length("AB", 3)]
SOLVED = {
    "angle sum": (TRIANGLE, [angle("ABC", 50), angle("BCA", 60)], "MeasureOfAngle(CAB)", "70"),
    "letter": (TRIANGLE, [angle("ABC", "2x"), angle("BCA", "x + 10"), angle("CAB", "4x")], "x", "170/7"),
    "decimals": (CEVIAN, [length("BD", 0.1), length("DC", 0.2)], "LengthOfLine(BC)", "3/10"),
    "root": (TRIANGLE, [*RIGHT, length("BC", 3)], "LengthOfLine(AC)", "3*sqrt(2)"),
    "sum with a root": (TRIANGLE, [*RIGHT, angle("BCA", 30)], "PerimeterOfTriangle(ABC)", "3*sqrt(3) + 9"),
    "tangent of an angle": (TRIANGLE, [*RIGHT, angle("CAB", 37)], "LengthOfLine(BC)", "3*tan(37*pi/180)"),
    "sine from sine": (TRIANGLE, [RIGHT[0], "Equal(Sin(MeasureOfAngle(CAB)),3/5)"], "Sin(MeasureOfAngle(BCA))", "4/5"),
    "cosines": (TRIANGLE, [length("AB", 3), length("BC", 7), length("CA", 5)], "MeasureOfAngle(CAB)", "120"),
    "pi": (["Cocircular(O)"], ["Equal(DiameterOfCircle(O),5)"], "AreaOfCircle(O)", "25*pi/4"),
    "two equations": (
        CEVIAN,
        [length("AB", 13), length("AC", 15), length("BC", 14), "PerpendicularBetweenLine(BD,AD)"],
        "LengthOfLine(AD)",
        "12",
    ),
    "ratio": (
        CUT,
        ["ParallelBetweenLine(DE,BC)", "Equal(LengthOfLine(AD),Mul(2,LengthOfLine(DB)))"],
        "Div(AreaOfTriangle(ADE),AreaOfTriangle(ABC))",
        "4/9",
    ),
    "arc": (INSCRIBED, ["Equal(MeasureOfArc(OAB),100)"], "MeasureOfAngle(BCA)", "50"),
    "tangent": (
        TANGENT,
        ["IsCentreOfCircle(O,O)", "IsTangentOfCircle(PT,O)", length("PT", 4), length("AP", 2)],
        "RadiusOfCircle(O)",
        "3",
    ),
    "tangent that bounds no face": (
        ["Shape(OAB,BA)", "Shape(OBA,AB)", "Shape(PA)", "Cocircular(O,AB)"],
        ["IsTangentOfCircle(PA,O)", "Equal(MeasureOfArc(OAB),50)"],
        "MeasureOfAngle(BAP)",
        "25",
    ),
    "reflex corner": (
        QUADRILATERAL,
        [angle("DAB", 30), angle("ABC", 60), angle("BCD", 40)],
        "MeasureOfAngle(CDA)",
        "230",
    ),
    "cubic": ([], ["Equal(x^3+x,10)"], "x", "2"),
    "root of an unknown": ([], ["Equal(sqrt(x+2),x)"], "x", "2"),
    "zero divisor": ([], ["Equal((x^2-4)/(x-2),2x+2)"], "x", "0"),
    "degrees or radians": ([], ["Equal(x,sin(30)+cos(pi/3))"], "x", "1"),
    "Equation": ([], ["Equation(x+y-3)", "Equation(x-y-1)"], "x*y", "2"),
    "an equality": (TRIANGLE, [angle("ABC", 50), angle("CAB", 80)], "Equal(LengthOfLine(AB),LengthOfLine(AC))", "True"),
    "a relation": (CUT, [angle("ADE", 50), angle("ABC", 50)], "Relation(ParallelBetweenLine(DE,BC))", "True"),
}


@pytest.mark.parametrize("case", SOLVED)
def test_answers_are_exact(case):
    *problem, answer = SOLVED[case]
    proof = solve(*problem)
    assert (proof.status, proof.answer, proof.warnings) == ("solved", answer, ())
    assert all(premise < place for place, step in enumerate(proof.steps) for premise in step.premises)
    used = {premise for step in proof.steps for premise in step.premises}
    assert used == set(range(len(proof.steps) - 1))


def test_a_proof_names_its_theorems_and_leaves_out_what_it_does_not_need():
    proof = solve(TRIANGLE, [*RIGHT, length("BC", 4), "Equal(y,1)"], "LengthOfLine(AC)")
    assert (proof.value, proof.theorem_seqs) == (5, ["right_triangle_property_pythagorean(1,ABC)"])
    assert [str(step.statement) for step in proof.steps if step.kind == "given"] == [*RIGHT, length("BC", 4)]
    assert (str(proof.steps[-1].statement), proof.steps[-1].rejected) == (length("AC", 5), ("-5",))


def test_the_gold_answer_is_not_read():
    problem = Problem(TRIANGLE, [], [length("AB", 3)], "Value(LengthOfLine(BC))", extra={"problem_answer": "4"})
    assert prove(problem, 300).status == "unsolved"


def test_a_root_that_makes_a_length_negative_is_rejected():
    proof = solve(
        TRIANGLE, ["IsoscelesTriangle(ABC)", length("AB", "x^2"), length("AC", "5x-6"), length("BC", "2x-5")], "x"
    )
    assert (proof.answer, proof.steps[-1].rejected) == ("3", ("2",))


def test_two_triangles_that_fit_give_two_answers():
    proof = solve(TRIANGLE, [angle("CAB", 30), length("BC", 1), length("AB", "sqrt(2)")], "MeasureOfAngle(BCA)")
    assert (proof.status, proof.answer, proof.candidates) == ("unsolved", None, ("45", "135"))
    assert "45, 135" in proof.message


def test_two_figures_with_one_answer_are_solved():
    proof = solve([], ["Equal(x^2,4)", "Equal(y,x^4)"], "y")
    assert proof.answer == "16"


def test_an_angle_with_no_round_size():
    proof = solve(TRIANGLE, [*RIGHT, length("AC", 5)], "MeasureOfAngle(BCA)")
    assert proof.value == pytest.approx(math.degrees(math.asin(0.6)))
    assert proof.answer in ("180*asin(3/5)/pi", "180*acos(4/5)/pi")


def test_unsolved_says_what_is_known():
    proof = solve(TRIANGLE, [angle("ABC", "x"), angle("BCA", 60)], "MeasureOfAngle(CAB)")
    assert proof.status == "unsolved"
    assert "Equal(Add(MeasureOfAngle(CAB),x),120)" in proof.message


def test_a_false_goal_is_not_solved():
    proof = solve(TRIANGLE, [length("AB", 3), length("AC", 4)], "Equal(LengthOfLine(AB),LengthOfLine(AC))")
    assert proof.status == "unsolved"
    assert "is false" in proof.message


def test_a_parallelogram_is_no_trapezoid():
    assert solve(QUADRILATERAL, ["Parallelogram(ABCD)", angle("ABC", 60)], "MeasureOfAngle(BCD)").answer == "120"
    assert solve(QUADRILATERAL, ["Parallelogram(ABCD)"], "Relation(Trapezoid(ABCD))").status == "unsolved"
    unequal = ["ParallelBetweenLine(AD,BC)", length("AD", 2), length("BC", 3)]
    assert solve(QUADRILATERAL, unequal, "Relation(Trapezoid(ABCD))").status == "solved"


@pytest.mark.parametrize(
    ("construction", "clashing", "goal"),
    [
        ([], ["Equal(x,3)", "Equal(x,4)"], "x"),
        ([], ["Equal(x,100000000000)", "Equal(x,100000000001)"], "x"),
        (TRIANGLE, [length("AB", -3)], "LengthOfLine(AB)"),
        (TRIANGLE, [angle("ABC", 100), angle("BCA", 100)], "MeasureOfAngle(CAB)"),
        (TRIANGLE, [angle("ABC", 50), angle("BCA", 60), angle("CAB", 80)], "MeasureOfAngle(CAB)"),
        (TRIANGLE, [*RIGHT, length("AC", 2)], "LengthOfLine(BC)"),
        (TRIANGLE, [*RIGHT, length("BC", 4), length("AC", 6)], "PerimeterOfTriangle(ABC)"),
        (TRIANGLE, [length("AB", 1), length("BC", 2), length("CA", 10)], "PerimeterOfTriangle(ABC)"),
        (CEVIAN, [length("BD", 5), length("BC", 3)], "LengthOfLine(DC)"),
    ],
)
def test_a_contradiction_names_the_givens_that_clash_and_no_others(construction, clashing, goal):
    proof = solve(construction, [*clashing, "Equal(z,7)"], goal)
    assert (proof.status, proof.answer, set(proof.culprits)) == ("contradiction", None, set(clashing))
    assert all(given in proof.message for given in clashing)


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        (length("AZ", 3), "no point Z"),
        (length("AC", 3), "no line AC"),
        ("Paralelogram(ABCD)", "Did you mean"),
        ("Equal(x,9^9^9)", "exponent is past the limit"),
        ("Equal(x,(10^14)^50)", "15 digits"),
        ("Equal((x+y+z)^40,1)", "degree 8"),
        ("Equal(x,2^x)", "exponent must be"),
        ("Equal(x,1/0)", "divides by zero"),
        ("Equal(x,Tan(90))", "divides by zero"),
        ("Equal(x,sqrt(-1))", "negative number"),
        ("Equal(x," + "9" * 400 + ")", "15 digits"),
        ("Equal(x," + "(" * 50 + "1" + ")" * 51, "nest deeper"),
        ("Equal(x,__import__('os'))", "expected"),
    ],
)
def test_a_bad_statement_is_named(statement, reason):
    problem = (QUADRILATERAL, [statement, length("AB", 2)], "LengthOfLine(AB)")
    proof = solve(*problem)
    assert (proof.status, proof.culprits) == ("invalid", (statement,))
    assert statement[:50] in proof.message
    assert reason in proof.message
    lenient = solve(*problem, strict=False)
    assert (lenient.answer, len(lenient.warnings)) == ("2", 1)


@pytest.mark.parametrize("start", ["10^15", "1.000000000000001", "sqrt(2)*10^14"])
def test_numbers_that_grow_from_one_statement_to_the_next_are_invalid(start):
    chain = [f"Equal({b},{a}^8)" for a, b in pairwise("abcdfghkmnqr")]
    proof = solve([], [f"Equal(a,{start})", *chain], "r")
    assert (proof.status, "300 digits" in proof.message) == ("invalid", True)


def test_nested_roots_are_read_once_each():
    assert solve([], ["Equal(y," + "(" * 18 + "x" + "^.5)" * 18 + ")", "Equal(x,1)"], "y").answer == "1"


@pytest.mark.parametrize("goal", [None, "LengthOfLine(AZ)", "LengthOfLine(AC)", "Value(", "2^999"])
def test_a_bad_goal_is_invalid(goal):
    assert solve(QUADRILATERAL, [length("AB", 2)], goal).status == "invalid"


@pytest.mark.parametrize(
    ("construction", "givens", "goal", "answer"),
    [
        (TRIANGLE, [angle("CBA", 50), angle("BCA", 60)], "MeasureOfAngle(CAB)", "70"),
        (TRIANGLE, [angle("ABC", 50), angle("BCA", 60)], "MeasureOfAngle(BAC)", "70"),
        (TRIANGLE, ["PerpendicularBetweenLine(BC,AB)", angle("BCA", 60)], "MeasureOfAngle(CAB)", "30"),
        (TRIANGLE, ["IsoscelesTriangle(ACB)", angle("ABC", 50)], "MeasureOfAngle(CAB)", "80"),
        (TRIANGLE, ["RightTriangle(CBA)", angle("BCA", 60)], "MeasureOfAngle(CAB)", "30"),
        (TRIANGLE, ["RightTriangle(ABC))", angle("BCA", 60)], "MeasureOfAngle(CAB)", "30"),
        (CUT, ["ParallelBetweenLine(BC,DE)", angle("ADE", 50)], "MeasureOfAngle(ABC)", "50"),
        (["Shape(AB,CB,CA)"], [angle("ABC", 50), angle("BCA", 60)], "MeasureOfAngle(CAB)", "70"),
        (["Cocircular(P)"], ["Equal(RadiusOfCircle(O),2)"], "DiameterOfCircle(P)", "4"),
        ([*QUADRILATERAL, "Shape(BD)"], ["Rectangle(ABCD)", length("BD", 5)], "LengthOfLine(AC)", "5"),
    ],
)
def test_a_slip_whose_meaning_is_clear_is_mended_with_a_warning(construction, givens, goal, answer):
    proof = solve(construction, givens, goal)
    assert (proof.answer, len(proof.warnings)) == (answer, 1)


def test_typed_cdl_means_what_its_writer_meant():
    givens = ["Equal( LengthOfLine(AB)， 2x )", "equal(LengthOfLine(BC), x^2)", "Equal(x，３)"]
    assert solve(["Shape(AB, BC, CA)"], givens, "Add(LengthOfLine(AB), LengthOfLine(BC))").answer == "15"


def test_any_point_of_a_ray_names_an_angle():
    assert solve(CUT, [angle("EAD", 50), angle("DBC", 60)], "MeasureOfAngle(BCA)").answer == "70"


def test_the_order_decides_between_proofs():
    problem = (TRIANGLE, [*RIGHT, length("BC", 4)], "LengthOfLine(AC)")
    proof = solve(*problem, order=["cosine_theorem"])
    assert (proof.answer, proof.theorem_seqs) == ("5", ["cosine_theorem(1,BCA)"])
    with pytest.raises(InputError, match="no theorem 'guess'"):
        solve(*problem, order=["guess"])


def test_a_figure_with_too_many_matches_is_given_up(monkeypatch):
    monkeypatch.setattr(matching, "MAX_MATCHES", 2)
    proof = solve(*SOLVED["angle sum"][:3])
    assert proof.status == "unsolved"
    assert "too large" in proof.message


def test_no_time_is_a_timeout():
    assert solve(*SOLVED["root"][:3], timeout=0).status == "timeout"


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_it_works_away_from_the_main_thread(pool):
    construction, givens, goal, answer = SOLVED["root"]
    problem = Problem(construction, [], givens, f"Value({goal})")
    options = {"mp_context": multiprocessing.get_context("spawn")} if pool is ProcessPoolExecutor else {}
    with pool(1, **options) as workers:
        assert workers.submit(prove, problem, 300).result().answer == answer
        assert workers.submit(prove, problem, 1e-9).result().status == "timeout"


def test_the_limit_holds_inside_sympy_and_the_work_stops(monkeypatch):
    import sympy

    from fgeo_parser.solver.algebra.exact import ClosedForms
    from fgeo_parser.solver.engine.clock import Clock

    clocks, workers, run = [], [], Clock.run

    def endless(*_):
        workers.append(threading.current_thread())
        clocks[0]._end = 0  # the limit passes just as SymPy starts
        sympy.expand(sum(sympy.symbols("a:z")) ** 30)

    monkeypatch.setattr(Clock, "run", lambda clock, *arguments: clocks.append(clock) or run(clock, *arguments))
    monkeypatch.setattr(ClosedForms, "text", endless)
    assert solve([], ["Equal(x,1/(1+pi))"], "x").status == "timeout"
    workers[0].join(60)
    assert not workers[0].is_alive()
