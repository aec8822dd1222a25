"""The shipped weights, from text to CDL."""

import json
import random
from pathlib import Path

import pytest

from fgeo_parser.cdl import Problem, normal_form, parse_statement
from fgeo_parser.datasets.dataset import evenly_spaced
from fgeo_parser.metrics import LANGUAGE_PARTS, evaluate
from fgeo_parser.parsing.loading import load_text_parser


@pytest.fixture(scope="module")
def parser():
    return load_text_parser()


@pytest.mark.parametrize(
    "text",
    [
        r"7. In $\triangle PQR$, $\angle Q = 90^\circ$, $PQ = 2.75$ cm and $QR = \sqrt{5}$ cm. How long is $PR$?",
        "在△PQR中，∠Q＝90°，PQ＝2.75厘米，QR＝√5厘米，则PR的长为（　　）",
    ],
)
def test_a_typed_problem_is_read_whole(parser, text):
    [problem] = parser.parse([text], [Problem(["Shape(PQ,QR,RP)"])])
    facts = ["Equal(MeasureOfAngle(PQR),90)", "Equal(LengthOfLine(PQ),2.75)", "Equal(LengthOfLine(QR),sqrt(5))"]
    assert problem.text_cdl == facts
    assert (problem.goal_cdl, problem.warnings) == ("Value(LengthOfLine(PR))", [])


def test_a_long_text_is_not_cut(parser):
    lines = [a + b for a in "ABCDEFGH" for b in "JKLMNPQR"]
    [problem] = parser.parse([", ".join(f"{line} = {n}" for n, line in enumerate(lines, 1)) + ". Find x."])
    assert problem.text_cdl == [f"Equal(LengthOfLine({line}),{n})" for n, line in enumerate(lines, 1)]
    assert problem.goal_cdl == "Value(x)"


def test_a_length_that_only_the_picture_can_place_is_not_guessed(parser):
    [problem] = parser.parse(["一根竹竿长3米，靠在墙上，那么墙的高度是多少？"], [Problem(["Shape(AB,BC,CA)"])])
    assert problem.goal_cdl is None


def test_jumbled_text_still_gives_well_formed_cdl_over_its_own_points(parser):
    rng = random.Random(0)
    words = (
        "AB BC ABC ABCD A B AA ∠ △ ⊙ ⌒ ⊥ ∥ ∼ = = , . 3 2x 0 ( ) : / find bisects midpoint tangent area of is 求 中点"
    )
    texts = [" ".join(rng.choices(words.split(), k=rng.randint(2, 25))) for _ in range(20)]
    for diagram in (None, Problem(["Shape(AB,BC,CA)", "Shape(AC,CD,DA)"])):
        for problem in parser.parse(texts, [diagram] * len(texts)):
            for statement in problem.text_cdl + problem.statements("goal_cdl"):
                assert parse_statement(statement).points <= set("ABCDO")


def test_the_typed_problems_are_read(parser):
    path = Path(__file__).with_name("typed_problems.jsonl")  # model-labelled
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    problems = parser.parse([row["text"] for row in rows], [Problem(row["construction_cdl"]) for row in rows])
    goals = [
        normal_form(p.goal_cdl or "") == normal_form(row["goal_cdl"]) for p, row in zip(problems, rows, strict=True)
    ]
    assert sum(goals) >= 57


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_datasets_wording_is_read_better_than_in_the_paper(parser, dataset, language):
    records = evenly_spaced(dataset.records("val"), 50)
    problems = parser.parse([record.texts["templated", language] for record in records])
    gold = {record.id: record.problem for record in records}
    scores = evaluate(dict(zip(gold, problems, strict=True)), gold, parts=LANGUAGE_PARTS).parts["language"]
    assert scores["match"] >= 96.6 and scores["perfect"] >= 86.3
