import re
from dataclasses import replace

import pytest
from matplotlib.mathtext import MathTextParser

from fgeo_parser import InputError, parse, solve
from fgeo_parser.cdl import PREDICATES, Construction, Problem, parse_statement
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.figure import Figure, Label, formalise
from fgeo_parser.solver import prove
from fgeo_parser.solver.engine.printing import parse_number
from fgeo_parser.solver.explain import Explanation
from fgeo_parser.solver.explain.formulas import Quantities
from fgeo_parser.solver.explain.labels import Labels
from fgeo_parser.solver.explain.phrasebook import Phrasebook
from fgeo_parser.solver.explain.substitution import working

TRIANGLE = ["Shape(AB,BC,CA)"]
SEMICIRCLE = Problem(
    ["Shape(AB,BC,CA)", "Shape(OAB,BA)", "Shape(OBC,CB)", "Shape(OCA,AC)", "Cocircular(O,ABC)"],
    text_cdl=["IsDiameterOfCircle(AB,O)", "Equal(MeasureOfAngle(CAB),35)", "Equal(LengthOfLine(AB),9)"],
    goal_cdl="Value(MeasureOfAngle(ABC))",
)
SIMILAR = Problem(
    ["Shape(AD,DE,EA)", "Shape(DB,BC,CE,ED)", "Collinear(ADB)", "Collinear(AEC)"],
    text_cdl=["Equal(MeasureOfAngle(ADE),MeasureOfAngle(BCA))"]
    + [f"Equal(LengthOfLine({line}),{length})" for line, length in (("AD", 2), ("AC", 5), ("DE", 3))],
    goal_cdl="Value(LengthOfLine(BC))",
)


def explained(problem, language="en", markdown=False):
    return Explanation(problem, prove(problem, 60), language, markdown)


def formula(statement):
    return Quantities(Construction(()), ()).formula(parse_statement(statement))


def printed(tree, latex=False):
    return Phrasebook(Labels(Problem()), [], False, latex).maths(tree)


def test_a_right_angle_in_a_semicircle_is_one_sentence_and_unused_givens_are_left_out():
    text = explained(SEMICIRCLE).text()
    assert "∠BCA = 90°, since AB is a diameter of ⊙O (the angle in a semicircle)." in text
    assert text.endswith("Answer: ∠ABC = 55°.") and "35° + " in text and "AB = 9" not in text


def test_chinese_has_no_english():
    text = explained(SEMICIRCLE, "zh").text()
    assert "∵ AB是⊙O的直径，∴ ∠BCA = 90°（直径所对的圆周角是直角）" in text
    assert not re.search("[a-z]{2}", text)


def test_mirror_images_are_named_in_matching_order():
    explanation = explained(SIMILAR)
    [(first, second)] = set(re.findall(r"△(\w{3}) ∼ △(\w{3})", explanation.text()))
    assert {frozenset(pair) for pair in zip(first, second, strict=True)} == set(map(frozenset, ("A", "DC", "EB")))
    assert explanation.conclusion() == "Answer: BC = 15/2 = 7.5."


def test_a_side_that_two_triangles_share_is_mentioned():
    sides = ["Equal(LengthOfLine(AB),LengthOfLine(AD))", "Equal(LengthOfLine(CB),LengthOfLine(CD))"]
    goal = "Relation(MirrorCongruentBetweenTriangle(ABC,ACD))"
    text = explained(Problem(["Shape(AB,BC,CA)", "Shape(AC,CD,DA)"], [], sides, goal)).text()
    assert re.search(r"AC = AC \(common side\)", text) and text.endswith("This proves that △ABC ≅ △ADC.")


def test_a_reflex_angle_is_called_so():
    text = explained(
        Problem(["Shape(CO,OA)"], [], ["Equal(MeasureOfAngle(AOC),270)"], "Value(MeasureOfAngle(COA))")
    ).text()
    assert "reflex ∠" in text.lower() and "reflex ∠COA" not in text and text.endswith("∠COA = 90°.")


def test_a_contradiction_names_its_givens_in_words():
    angles = ["Equal(MeasureOfAngle(ABC),100)", "Equal(MeasureOfAngle(BCA),95)"]
    conclusion = explained(Problem(TRIANGLE, [], angles, "Value(MeasureOfAngle(CAB))")).conclusion()
    assert "cannot all hold" in conclusion and "∠ABC = 100°" in conclusion and "∠BCA = 95°" in conclusion


def test_with_no_answer_what_is_known_is_said():
    problem = Problem(TRIANGLE, [], ["Equal(LengthOfLine(BC),x+1)"], "Value(LengthOfLine(BC))")
    assert explained(problem).conclusion().endswith("What is known is that BC = x + 1.")


def test_a_users_text_stays_text_in_markdown():
    text = explained(Problem(TRIANGLE, [], ["`<b>bold</b>\n# x"], "Value(x)"), markdown=True).text()
    assert re.fullmatch("[^`<]*`[^`\n]*<b>[^`\n]*`", text)


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="en, zh"):
        explained(SEMICIRCLE, "fr")


@pytest.mark.parametrize(
    ("statement", "plain", "latex"),
    [
        ("Equal(MeasureOfAngle(ABC),2*x-5)", "∠ABC = (2x − 5)°", r"\angle ABC = (2x - 5)^\circ"),
        ("Equal(x,8*sin(7*pi/36))", "x = 8 sin 35°", r"x = 8\sin 35^\circ"),
        ("Equal(x,-6+6*sqrt(2))", "x = 6√2 − 6", r"x = 6\sqrt{2} - 6"),
        ("Equal(x,-3*sqrt(3)+4*pi)", "x = 4π − 3√3", r"x = 4\pi - 3\sqrt{3}"),
        ("Equal(x,(a+1)/(2*b))", "x = (a + 1)/(2b)", r"x = \frac{a + 1}{2b}"),
        ("Equal(x,a-(b-3)**2)", "x = a − (b − 3)²", "x = a - (b - 3)^{2}"),
        ("Equal(x,(a/2)**2)", "x = (a/2)²", r"x = (\frac{a}{2})^{2}"),
    ],
)
def test_notation(statement, plain, latex):
    assert (printed(formula(statement)), printed(formula(statement), True)) == (plain, f"${latex}$")


def test_an_inverse_sine_is_in_degrees():
    angle = Quantities(Construction(()), ()).formula(parse_number("90 - 360*asin(3/5)/pi"), degrees=True)
    assert printed(angle) == "90° − 2 × arcsin(3/5)"


def test_the_working_puts_known_values_in():
    premises = [
        "Equal(LengthOfLine(AB),LengthOfLine(CD))",
        "Equal(LengthOfLine(AB),2*x+1)",
        "Equal(LengthOfLine(CD),7)",
    ]
    assert list(map(printed, working(list(map(formula, premises)), formula("Equal(x,3)")))) == ["2x + 1 = 7"]


def folded():
    """∠1 and ∠2 are labelled, E is really D′, and the text calls AB "the crease"."""
    figure = Figure.build({"A": 0, "B": 4, "E": 1 + 3j}, ["ABEA"])
    figure.labels = [Label("angle", "EAB", "1", is_name=True), Label("angle", "ABE", "2", is_name=True)]
    givens = ["Equal(Angle(EAB),70)", "Equal(LengthOfLine(AB),LengthOfLine(BE))"]
    draft = Draft(names={"AB": "crease"}, renamed={"D'": "E"})
    return replace(formalise(figure), text_cdl=givens, goal_cdl="Value(Angle(ABE))", draft=draft)


def test_a_solution_speaks_in_the_problems_own_labels():
    text = explained(folded()).text()
    assert text.startswith("Let AB be the crease.") and "∠1 = 70°" in text and "AB = BD′" in text
    assert text.endswith("Answer: ∠2 = 40°.") and "E" not in text
    assert "$AB = BD'$" in explained(folded(), markdown=True).text()


def test_a_step_says_what_to_highlight():
    last = explained(SEMICIRCLE).steps[-1]
    assert (last.points, set(last.angles)) == (("A", "B", "C"), {"CAB", "ABC"}) and "BC" in last.segments


def test_the_tangent_of_an_angle_is_one_step():
    givens = ["RightTriangle(ABC)", "Equal(LengthOfLine(AB),7)", "Equal(LengthOfLine(BC),11)"]
    problem = Problem(TRIANGLE, [], [*givens, "Equal(MeasureOfAngle(BCA),θ)"], "Value(θ)")
    [step] = explained(problem).steps
    assert "AB/BC = 7/11" in step.text and step.text.endswith("θ = arctan(7/11) ≈ 32.47°.")


def test_a_proof_is_a_table_of_statements_and_reasons():
    sides = ["Equal(LengthOfLine(AB),LengthOfLine(AD))", "IsBisectorOfAngle(AC,DAB)"]
    goal = "Equal(LengthOfLine(BC),LengthOfLine(CD))"
    problem = Problem(["Shape(AB,BC,CA)", "Shape(AC,CD,DA)"], [], sides, goal)
    rows = explained(problem, markdown=True).body().splitlines()
    assert rows[0] == "| | Statement | Reason |"
    assert r"| 5 | $\triangle ABC \cong \triangle ADC$ | SAS, by 2, 3 and 4 |" in rows
    assert re.search("在△ABC和△ADC中，∵ .*AC = AC（公共边）.*∴ △ABC ≌ △ADC（SAS）", explained(problem, "zh").text())


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_name_of_the_language_can_be_worded(language, markdown):
    runs = {"point": "P", "circle": "O", "line": "AB", "span": "AB", "edge": "AB", "quantity": "x", "fact": "Less(x,1)"}
    explanation = Explanation(Problem(), None, language, markdown)
    for name, predicate in PREDICATES.items():
        arguments = predicate.pattern or [runs.get(kind, "ABC") for kind in predicate.signature]
        if arguments:
            written = f"{name}({','.join(arguments)})"
            words = explanation.statement(f"Value({written})" if predicate.role in ("measure", "operator") else written)
            assert not re.search("[\ue000-\ue019`]|[a-z][A-Z][a-z]", words), words
            for maths in re.findall(r"\$[^$]+\$", words) if language == "en" else ():
                MathTextParser("path").parse(maths)


def test_real_solutions_are_ordered_free_of_cdl_and_valid_latex(dataset):
    solved = 0
    for problem_id in dataset.ids("val")[5::40]:
        problem = dataset.record(problem_id).problem
        proof = prove(problem, 10)
        if proof.status != "solved":
            continue
        solved += 1
        explanation = Explanation(problem, proof)
        for step in explanation.steps:
            assert all(number < step.number for number in step.uses)
            assert set(step.theorems) <= set(proof.theorem_seqs)
        assert not re.search(r"Of[A-Z]|Equal|[{}*]", explanation.text() + Explanation(problem, proof, "zh").text())
        for maths in re.findall(r"\$[^$]+\$", Explanation(problem, proof, markdown=True).text())[-3:]:
            MathTextParser("path").parse(maths)
    assert solved >= 8


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("等腰三角形的两边长分别为3和8，求它的周长．", "zh", "设该三角形为ABC。"),
        (
            "In triangle ABC, angle A = 50° and angle B = 65°. Prove that triangle ABC is isosceles.",
            "en",
            "△ABC is isosceles.",
        ),
        ("Two angles of a triangle are 40° and 60°, and the third is x°. Find the value of x.", "en", "Answer: x = 80"),
    ],
    ids=["letters", "kind", "variable"],
)
def test_a_solution_speaks_as_its_problem_does(text, language, words):
    assert words in solve(parse(text=text), timeout=60).explain(language)
