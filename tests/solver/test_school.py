"""School geometry. Each figure is to scale, so every step of its proof is checked on the coordinates too."""

import cmath
import math
import random
from dataclasses import replace

import pytest

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.figure import Circle, Figure, formalise
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.solver import prove
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.givens import Givens
from fgeo_parser.solver.engine.saturation import Search
from fgeo_parser.solver.explain import Explanation
from fgeo_parser.solver.retries.with_lines import prove_with_lines
from fgeo_parser.solver.theorems import THEOREMS


def polar(radius, degrees):
    return cmath.rect(radius, math.radians(degrees))


def lengths(**sizes):
    return [f"Equal(LengthOfLine({line}),{size})" for line, size in sizes.items()]


def angles(**sizes):
    return [f"Equal(Angle({corner}),{size})" for corner, size in sizes.items()]


def coordinates(**points):
    return [f"Equal({axis}OfPoint({p}),{n})" for p, xy in points.items() for axis, n in zip("XY", xy, strict=True)]


def regular(corners, radius):
    return {corner: polar(radius, 360 * n / len(corners)) for n, corner in enumerate(corners)}


def with_circle(figure, *circles):
    return replace(figure, circles=list(circles))


build = Figure.build
RIGHT = build({"A": (0, 7), "B": (0, 0), "C": (11, 0)}, ["ABCA"])
SCALENE = build({"A": (5, 12), "B": (0, 0), "C": (14, 0)}, ["ABCA"])
THREE_SIDES = lengths(AB=13, BC=14, CA=15)
PENTAGON = build(regular("ABCDE", 3), ["ABCDEA"])
HEXAGON = build(regular("ABCDEF", 2), ["ABCDEFA"])
ELL = build({"A": (0, 0), "B": (10, 0), "C": (10, 3), "D": (4, 3), "E": (4, 8), "F": (0, 8)}, ["ABCDEFA"])
ELL_GIVENS = angles(FAB=90, ABC=90, BCD=90, CDE=90, DEF=90, EFA=90) + lengths(AB=10, BC=3, EF=4, FA=8)
QUADRANT = with_circle(build({"O": 0, "A": 4, "B": 4j}, ["OABO"]), Circle("O", 0j, 4, ("AB",)))
WINDOW = with_circle(build({"A": 0, "B": 6, "C": 6 + 10j, "D": 10j}, ["ABCDA"]), Circle("O", 3 + 10j, 3, ("CD",)))
WINDOW_GIVENS = ["Rectangle(ABCD)", "IsDiameterOfCircle(CD,O)", *lengths(AB=6, BC=10)]
FOLD = build({"A": 8j, "B": 0, "C": 10, "D": 10 + 8j, "E": 10 + 3j, "F": 6}, ["ABCDA", "AEFA"])
TURNED = build({"A": 0, "B": 5, "C": polar(4, 35), "D": polar(5, 80), "E": polar(4, 115)}, ["ABCA", "ADEA"])
SHIFTED = build({"A": 1 + 3j, "B": 0, "C": 5, "D": 3 + 3j, "E": 2, "F": 7}, ["ABCA", "DEFD"])
TWO_CIRCLES = build({"O": 0, "P": 5}, ["OP"], {"O": 2, "P": 3})
GRID = build({"A": (1, 2), "B": (7, 2), "C": (4, 10)}, ["ABCA"])
GRID_GIVENS = coordinates(A=(1, 2), B=(7, 2), C=(4, 10))
PENTAGONS = build(regular("ABCDE", 2) | {p: at + 9 for p, at in regular("PQRST", 3).items()}, ["ABCDEA", "PQRSTP"])

# A figure, its givens, the goal, the answer, and a theorem that the proof must use.
CASES = {
    "tangent": (
        RIGHT,
        angles(ABC=90) + lengths(AB=7, BC=11),
        "Angle(ACB)",
        "180*atan(7/11)/pi",
        "right_triangle_tangent",
    ),
    "heron": (SCALENE, THREE_SIDES, "Area(ACB)", "84", "heron_formula"),
    "inradius": (SCALENE, THREE_SIDES, "Inradius(ABC)", "4", "inradius_and_area"),
    "circumradius": (SCALENE, THREE_SIDES, "Circumradius(ABC)", "65/8", "circumradius_and_area"),
    "distance": (SCALENE, THREE_SIDES, "DistanceToLine(A,BC)", "12", "triangle_area_base_and_distance"),
    "largest angle": (
        SCALENE,
        THREE_SIDES,
        "Cos(Max(Angle(ABC),Angle(BCA),Angle(CAB)))",
        "5/13",
        "largest_angle_and_side",
    ),
    "angle sum": (PENTAGON, angles(ABC=108, BCD=108, CDE=108, DEA=108), "Angle(BAE)", "108", "polygon_angle_sum"),
    "diagonals": (PENTAGON, ["RegularPolygon(AEDCB)"], "Angle(ACD)", "72", "regular_polygon_angle"),
    "hexagon": (
        HEXAGON,
        ["RegularPolygon(ABCDEF)", *lengths(CD=2)],
        "Area(ABCDEF)",
        "6*sqrt(3)",
        "regular_polygon_area",
    ),
    "similar": (
        PENTAGONS,
        ["Similar(ABCDE,PTSRQ)", "Equal(LengthOfLine(PT),Mul(1.5,LengthOfLine(AB)))"],
        "Div(Area(PQRST),Area(ABCDE))",
        "9/4",
        "similar_polygon_areas",
    ),
    "missing side": (ELL, ELL_GIVENS, "Perimeter(ABCDEF)", "36", "right_angled_polygon_sides"),
    "rectangles": (ELL, ELL_GIVENS, "AreaOfShape(AB,BC,CD,DE,EF,FA)", "50", "right_angled_polygon_area"),
    "segment": (QUADRANT, angles(AOB=90) + lengths(OA=4), "AreaOfShape(AB,OAB)", "4*pi - 8", "area_addition"),
    "minor arc": (QUADRANT, angles(AOB=90) + lengths(OA=4), "ArcLength(O,BA)", "2*pi", "arc_length_from_angle"),
    "window": (WINDOW, WINDOW_GIVENS, "AreaOfShape(AB,BC,OCD,DA)", "9*pi/2 + 60", "semicircle_area"),
    "its frame": (WINDOW, WINDOW_GIVENS, "PerimeterOfShape(AB,BC,OCD,DA)", "3*pi + 26", "boundary_length"),
    "fold": (
        FOLD,
        ["Rectangle(ABCD)", "Reflection(D,F,AE)", *lengths(AB=8, BC=10)],
        "LengthOfLine(CE)",
        "3",
        "reflection_keeps_size",
    ),
    "rotation": (TURNED, ["Rotation(BC,DE,A,80)"], "Angle(ABD)", "50", "rotation_angle"),
    "translation": (
        SHIFTED,
        ["Translation(ABC,DEF)", *lengths(BE=2, BC=5)],
        "LengthOfLine(BF)",
        "7",
        "translation_keeps_size",
    ),
    "touching": (
        TWO_CIRCLES,
        ["TouchOutside(O,P)", "Equal(RadiusOfCircle(O),2)", *lengths(OP=5)],
        "RadiusOfCircle(P)",
        "3",
        None,
    ),
    "coordinates": (GRID, GRID_GIVENS, "LengthOfLine(AC)", "sqrt(73)", "distance_formula"),
    "shoelace": (GRID, GRID_GIVENS, "Area(ACB)", "24", "shoelace_formula"),
}


def problem_of(figure, givens, goal):
    goal = goal if goal.startswith(("Equal", "Relation")) else f"Value({goal})"
    return replace(formalise(figure), text_cdl=list(givens), goal_cdl=goal)


def is_true(equation, figure):
    left, right = (value(side, Placement.of(figure)) for side in equation.args)
    return left == pytest.approx(right, abs=1e-7)


@pytest.mark.parametrize("case", CASES)
def test_the_answer_is_exact_and_each_theorem_is_true_of_the_figure(case):
    figure, givens, goal, answer, theorem = CASES[case]
    attempt = prove_with_lines(problem_of(figure, givens, goal), 300)
    assert (attempt.proof.answer, attempt.proof.set_aside) == (answer, ())
    applied = [step for step in attempt.proof.steps if step.application]
    assert theorem in [None, *(step.application.theorem for step in applied)]
    drawn = Figure.from_dict(attempt.problem.figure)
    assert all(is_true(step.statement, drawn) for step in applied if step.statement.name == "Equal")
    for language in ("en", "zh"):
        assert "Of" not in Explanation(attempt.problem, attempt.proof, language).text()


def random_cases(seed):
    """Figures that between them call on every computed theorem, with their givens."""
    rng = random.Random(seed)
    size, turn = rng.randint(3, 6), rng.randint(70, 110)
    corners = "ABCDEFG"[: rng.choice([5, 6, 7])]
    polygon = with_circle(build(regular(corners, size), [corners + "A", "AC", "AD"]), Circle("O", 0j, size))
    yield polygon, [f"RegularPolygon({corners})", f"Equal(Perimeter({corners}),p)", f"Equal(Area({corners}),a)"]
    shape = {p: at * rng.uniform(0.9, 1.1) for p, at in regular("ABCDE", 2).items()}
    for name, factor in (("Similar", polar(1.5, turn)), ("Congruent", polar(1, turn))):
        other = {q: (at * factor).conjugate() + 9 for q, at in zip("PQRST", shape.values(), strict=True)}
        givens = [f"{name}(ABCDE,PQRST)", "Equal(Area(ABCDE),a)", "Equal(Perimeter(PQRST),p)"]
        yield build(shape | other, ["ABCDEA", "PQRSTP"]), givens
    (a, b, c), (d, e) = sorted(rng.sample(range(2, 12), 3)), sorted(rng.sample(range(2, 9), 2))
    notched = dict(
        zip(
            "ABCDEFGH",
            [0, c, complex(c, e), complex(b, e), complex(b, d), complex(a, d), complex(a, 10), 10j],
            strict=True,
        )
    )
    right_angles = [f"Equal(Angle({('ABCDEFGH' * 2)[n : n + 3]}),90)" for n in range(8)]
    yield build(notched, ["ABCDEFGHA"]), [*right_angles, "Equal(Area(ABCDEFGH),a)"]
    triangle = {"A": complex(rng.uniform(1, 3), rng.uniform(3, 4)), "B": 1 + 1j, "C": complex(size + 2, 0.7)}
    measured = ["Equal(XOfPoint(A),x)", "Equal(Area(ABC),a)"]
    for given, image, paths in (
        ("Reflection(ABC,DEF,PQ)", lambda at: at.conjugate(), ["PQ", "AD"]),
        (f"Rotation(ABC,DEF,P,{turn})", lambda at: (at + 2) * polar(1, turn) - 2, ["APD", "BPE"]),
        ("Translation(ABC,DEF)", lambda at: at + 2.5 + 6j, ["AD", "CF"]),
    ):
        images = {q: image(at) for q, at in zip("DEF", triangle.values(), strict=True)}
        yield build(triangle | images | {"P": -2, "Q": 12}, ["ABCA", "DEFD", *paths]), [given, *measured]
    ring = build({"O": 0, "A": size, "B": polar(size, turn), "C": -size}, ["ABCA", "OB"], {"O": size})
    yield ring, [*angles(AOB=turn), "Equal(AreaOfShape(OAB,BC,CA),a)", "Equal(PerimeterOfShape(OAB,BC,CA),p)"]
    circles = build(
        {"O": 0, "P": size + 2, "A": complex(-9, size), "B": complex(-4, size)}, ["OP", "AB"], {"O": size, "P": 2}
    )
    yield circles, ["TouchOutside(O,P)", "Tangent(AB,O)"]
    p, q = rng.choice([(5, 12), (9, 12), (16, 12)])
    sides = lengths(AB=round(math.hypot(p, q)), BC=p + 35, CA=37)
    yield (
        build({"A": (p, q), "B": 0, "C": p + 35}, ["ABCA"]),
        [*sides, "Equal(Area(ABC),a)", "Equal(Min(Angle(ABC),Angle(BCA),Angle(CAB)),m)"],
    )


def test_computed_theorems_hold_on_random_figures(monkeypatch):
    found, add = [], Search._add_instance
    monkeypatch.setattr(
        Search, "_add_instance", lambda search, instance: found.append(instance) or add(search, instance)
    )
    seen = set()
    for seed in range(2):
        for figure, givens in random_cases(seed):
            problem, clock = problem_of(figure, givens, "z"), Clock(300)
            search = Search(Givens(problem, True, clock), (), clock, {})
            found.clear()
            search.start()
            search._saturate(search._checks[:4], lambda: False)
            search._compute("ratios")
            drawn = Figure.from_dict(problem.figure)
            for instance in found:
                assert instance.statement.name != "Equal" or is_true(instance.statement, drawn), instance
            seen.update(instance.theorem for instance in found)
    assert seen == {name for name, theorem in THEOREMS.items() if not theorem.rules and not name.startswith("formula")}


@pytest.mark.parametrize(
    ("givens", "goal", "answer"),
    [
        (["Equal(ExteriorAngle(n),24)"], "n", "15"),
        (["Equal(AngleSum(n),Mul(3,360))"], "InteriorAngle(n)", "135"),
        (["Equal(DiagonalCount(n),20)"], "n", "8"),
        ([], "RegularArea(6,2)", "6*sqrt(3)"),
        (["Equal(x^2-x,6)", "Less(0,x)"], "x", "3"),
        (["Equal(x^2-x,6)", "Not(Equal(x,3))"], "x", "-2"),
        (["Equal(2x^2-5x,3)", "Integer(x)"], "x", "3"),
        (["Equal(x+y,180)", "Equal(x-y,34)"], "Min(x,y)", "73"),
        (["Both(Equal(Abs(x-1),3),LessOrEqual(x,0))"], "x", "-2"),
        (["Equal(x*(sqrt(3)-1),2)"], "x", "sqrt(3) + 1"),
        (["Equal(x^2,5+2*sqrt(6))", "Less(0,x)"], "x", "sqrt(2) + sqrt(3)"),
    ],
)
def test_variables_alone(givens, goal, answer):
    proof = prove(Problem(text_cdl=givens, goal_cdl=f"Value({goal})"), 300)
    assert (proof.answer, set(proof.used)) == (answer, set(givens))


def test_no_polygon_has_a_fractional_number_of_sides():
    assert prove(Problem(text_cdl=["Equal(ExteriorAngle(n),50)"], goal_cdl="Value(n)"), 300).status == "contradiction"


@pytest.mark.parametrize(
    ("givens", "goal", "letters", "answer"),
    [
        (angles(ABC=90) + lengths(AB="a", BC="b"), "LengthOfLine(AC)", "ab", "sqrt(a**2 + b**2)"),
        (angles(ABC=90, BCA=30) + lengths(AB="s"), "Area(ABC)", "s", "sqrt(3)*s**2/2"),
        (angles(ABC=90, BCA="x"), "Angle(BAC)", "x", "90 - x"),
    ],
)
def test_an_answer_in_letters(givens, goal, letters, answer):
    problem = problem_of(RIGHT, givens, goal)
    proof = prove(problem, 300, letters=letters)
    assert (proof.status, proof.answer, proof.value) == ("solved", answer, None)
    assert prove(problem, 300).status == "unsolved"


def test_a_stated_pi_is_used_inside_the_proof():
    problem = Problem(["Cocircular(O)"], [], ["Equal(PerimeterOfCircle(O),12.56)"], "Value(RadiusOfCircle(O))")
    assert prove(replace(problem, draft=Draft(pi="3.14")), 300).answer == "2"


@pytest.mark.parametrize(
    ("claim", "answer", "code"),
    [
        ("Both(Perpendicular(AB,BC),Less(LengthOfLine(AB),LengthOfLine(BC)))", "True", None),
        ("Either(Equal(LengthOfLine(AB),LengthOfLine(BC)),RightTriangle(ABC))", "True", None),
        ("Less(LengthOfLine(BC),LengthOfLine(AB))", None, "prover_false"),
        ("InsidePolygon(A,ABC)", None, "prover_goal_out_of_reach"),
    ],
)
def test_claims_in_school_names(claim, answer, code):
    proof = prove(problem_of(RIGHT, angles(ABC=90) + lengths(AB=7, BC=11), f"Relation({claim})"), 300)
    assert (proof.answer, proof.cause and proof.cause.code) == (answer, code)


def test_a_given_that_no_theorem_speaks_of_is_set_aside():
    odd = ["Either(Equal(x,1),Equal(x,2))", "Parallel(AB,YZ)"]
    proof = prove(problem_of(RIGHT, odd + angles(ABC=90, BCA=30), "Angle(BAC)"), 300)
    assert (proof.answer, proof.set_aside, set(proof.used)) == ("60", tuple(odd), set(angles(ABC=90, BCA=30)))


def test_an_altitude_takes_the_place_of_the_law_of_sines():
    figure = build({"A": polar(4, 45), "B": 0, "C": math.sqrt(8) + math.sqrt(24)}, ["ABCA"])
    attempt = prove_with_lines(problem_of(figure, angles(ABC=45, BCA=30) + lengths(AB=4), "LengthOfLine(AC)"), 300)
    assert (attempt.proof.answer, [line.kind for line in attempt.lines]) == ("4*sqrt(2)", ["perpendicular"])
    assert "sine_theorem" not in [step.application.theorem for step in attempt.proof.steps if step.application]


def test_a_join_passes_through_a_point_only_in_an_exact_figure():
    figure = build({"A": 0, "B": 8, "C": 8 + 6j, "D": 6j, "M": 4 + 3j}, ["ABCDA", "BD"])
    problem = problem_of(figure, ["Rectangle(ABCD)", "IsMidpointOfLine(M,BD)", *lengths(BD=10)], "LengthOfLine(AC)")
    assert prove_with_lines(problem, 300).lines == ()
    assert [line.kind for line in prove_with_lines(problem, 300, exact=figure).lines] == ["join_through"]


def test_a_claim_about_products():
    figure = build({"A": 0, "B": 13, "C": 9 + 6j, "D": 9}, ["ABCA", "CD"])
    claim = "Equal(Pow(LengthOfLine(CD),2),Mul(LengthOfLine(AD),LengthOfLine(BD)))"
    assert prove(problem_of(figure, [*angles(ACB=90), "Perpendicular(CD,AB)"], claim), 300).answer == "True"
