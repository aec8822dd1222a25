import json
import re

import pytest
import sympy

from fgeo_parser.cdl import PREDICATES, Term, check_problem, parse_statement
from fgeo_parser.cdl.wording import LANGUAGES, problem_text, sentence
from fgeo_parser.cli import main
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.datasets.generator import generate
from fgeo_parser.figure import Figure
from fgeo_parser.figure.placing.facts import holds
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.figure.redraw import redraw


def answer_of(problem):
    return float(sympy.sympify(problem.extra["problem_answer"]))


def test_facts_and_answers_are_true_of_the_coordinates(generated):
    for figure, problem in generated:
        variables = {"x": answer_of(problem)}
        assert all(holds(fact, figure, variables) for fact in problem.text_cdl + problem.image_cdl)
        goal = parse_statement(problem.goal_cdl).args[0]
        assert value(goal, Placement.of(figure, variables)) == pytest.approx(answer_of(problem))
        assert check_problem(problem) == []


def test_the_facts_settle_the_answer(generated):
    """A figure that is drawn afresh from the CDL alone gives the same answer. A few have a second solution."""
    same = []
    for _, problem in generated[:40]:
        goal, found = parse_statement(problem.goal_cdl).args[0], redraw(problem)
        if isinstance(goal, Term) and found.figure and not found.unmet:
            same.append(value(goal, Placement.of(found.figure)) == pytest.approx(answer_of(problem)))
    assert sum(same) >= 0.9 * len(same) > 15


def test_formalgeo_loads_generated_problems_with_no_warning(generated, load_in_formalgeo):
    for _, problem in generated[:60]:
        assert load_in_formalgeo(problem.to_formalgeo()) == []


def test_a_seed_gives_one_problem_and_the_mix_is_wide(generated):
    assert generate(7) == generated[7]
    assert len({problem.extra["source"] for _, problem in generated}) >= 10
    assert 0.25 < sum(bool(figure.circles) for figure, _ in generated) / len(generated) < 0.5


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("PerpendicularBetweenLine(AB,CB)", True),
        ("PerpendicularBetweenLine(CB,AB)", False),
        ("ParallelBetweenLine(AD,BC)", True),
        ("ParallelBetweenLine(BC,AD)", False),
        ("ParallelBetweenLine(AD,CB)", False),
        ("Rectangle(ABCD)", True),
        ("Rhombus(ABCD)", False),
        ("Equal(MeasureOfAngle(CBA),270)", True),
        ("Equal(AreaOfTriangle(ABC),6)", True),
        ("Equal(Tan(MeasureOfAngle(BCA)),3/4)", True),
        ("Equal(HeightOfQuadrilateral(ABCD),3)", True),
        ("Equal(PerimeterOfSector(OAC),5+5*pi/2)", True),
        ("IsDiameterOfCircle(AC,O)", True),
        ("IsDiameterOfCircle(AB,O)", False),
        ("CongruentBetweenTriangle(ABC,CDA)", True),
        ("MirrorCongruentBetweenTriangle(ABC,DBC)", True),
        ("SimilarBetweenTriangle(ABC,DBC)", False),
    ],
)
def test_facts_on_a_rectangle(statement, expected):
    figure = Figure.build({"A": (0, 3), "B": (0, 0), "C": (4, 0), "D": (4, 3), "O": (2, 1.5)}, [], {"O": "A"})
    assert holds(statement, figure) is expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_predicate_has_a_sentence_with_its_letters_in_order(language):
    sentences = set()
    for predicate in (predicate for predicate in PREDICATES.values() if predicate.pattern):
        term = Term(predicate.name, predicate.pattern)
        words = sentence(f"Value({term})" if predicate.role == "measure" else str(term), language)
        assert re.search(".*".join(predicate.pattern), words.removeprefix("Find"))
        assert words not in sentences
        sentences.add(words)


def test_wording():
    facts = [
        "Equal(MeasureOfAngle(ABC),40)",
        "Equal(Mul(Add(LengthOfLine(AB),1),2),x)",
        "Shape(AB,BC)",
        "Shape(OAB,BA)",
    ]
    assert problem_text(facts, "Value(AreaOfCircle(O))") == (
        "∠ABC = 40°. (AB + 1) × 2 = x. The figure has ∠ABC. The edges arc OAB, BA bound a region. Find the area of ⊙O."
    )
    assert (
        problem_text(["Collinear(ABC)"], "Relation(Square(ABCD))", "zh")
        == "A、B、C依次在同一直线上。求证：四边形ABCD是正方形。"
    )


def test_the_generate_command_writes_a_dataset_and_resumes(tmp_path, capsys):
    out = tmp_path / "data"
    assert main(["generate", "--out", str(out), "--count", "4"]) == 0
    first, stamp = (out / "problems" / "2.json").read_bytes(), (out / "diagrams" / "1.png").stat().st_mtime_ns
    (out / "problems" / "2.json").unlink()
    assert main(["generate", "--out", str(out), "--count", "20"]) == 0
    assert (out / "problems" / "2.json").read_bytes() == first
    assert (out / "diagrams" / "1.png").stat().st_mtime_ns == stamp
    assert json.loads((out / "manifest.json").read_text())["problems"] == {"train": 14, "val": 3, "test": 3}
    for record in Dataset(out).records("val"):
        assert record.diagram.exists()
        assert record.texts.keys() == {("templated", "en"), ("templated", "zh")}
        assert record.problem.figure
    assert main(["generate", "--out", str(out), "--seed", "1"]) == main(["generate", "--out", str(tmp_path)]) == 1
    assert re.search("other settings.*\n.*not empty", capsys.readouterr().err)
