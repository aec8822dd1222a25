import json
import random

import pytest
import sacrebleu

from fgeo_parser import InputError, Problem
from fgeo_parser.cdl import Construction
from fgeo_parser.metrics import LANGUAGE_PARTS, METRICS, PARTS, evaluate
from fgeo_parser.metrics.parts import split_into_parts
from fgeo_parser.training.examples.augment import augment

GOLD = Problem(
    construction_cdl=["Shape(AB,BD,DA)", "Shape(AD,DC,CA)", "Collinear(BDC)"],
    image_cdl=["Equal(LengthOfLine(AB),13)"],
    text_cdl=["Equal(LengthOfLine(AB),13)", "Equal(MeasureOfAngle(ABC),40)"],
    goal_cdl="Value(LengthOfLine(AD))",
)
PERFECT = {part: dict.fromkeys(METRICS, 100.0) for part in PARTS}


def score(gold=GOLD, **changes):
    return evaluate({1: Problem(**vars(gold) | changes)}, {1: gold})


def test_figures_worked_out_by_hand():
    report = score(construction_cdl=["Shape(BD,DA,AB)", "Shape(A)"], goal_cdl="Value(x)")
    expected = {
        "construction": (1 / 3, 0, 1 / 2, 0),
        "image": (1, 1, 1, 1),
        "diagram": (2 / 4, 0, 2 / 3, 0),
        "text": (1, 1, 1, 1),
        "goal": (0, 0, 0, 0),
        "language": (2 / 3, 0, 2 / 3, 0),
        "merged": (3 / 6, 0, 3 / 5, 0),
    }
    for part, shares in expected.items():
        scores = [report.parts[part][metric] for metric in ("match", "perfect", "precision", "exact")]
        assert scores == pytest.approx([100 * share for share in shares]), part
    assert vars(report.differences[1]["goal"]) == {"missing": ["Value(LengthOfLine(AD))"], "extra": ["Value(x)"]}
    assert "text" not in report.differences[1]


def test_printing_everything_is_perfect_but_not_exact():
    text = score(text_cdl=[*GOLD.text_cdl, "Equal(x,1)", "Equal(x,2)"]).parts["text"]
    assert (text["perfect"], text["precision"], text["exact"]) == (100, 50, 0)


def test_image_and_text_are_pooled_before_merging():
    parts = score(image_cdl=GOLD.text_cdl, text_cdl=[]).parts
    assert (parts["text"]["match"], parts["text"]["precision"]) == (0, 0)
    assert parts["merged"] == PERFECT["merged"]


def test_a_goal_does_not_count_as_a_condition():
    gold = Problem(text_cdl=["Equal(x,1)"], goal_cdl="Equal(y,2)")
    assert score(gold, text_cdl=["Equal(y,2)"], goal_cdl="Equal(x,1)").parts["merged"]["match"] == 0


def test_angles_slide_along_the_lines_of_the_gold_alone():
    assert score(construction_cdl=[], text_cdl=["Equal(MeasureOfAngle(ABD),40)"]).parts["text"]["match"] == 50
    cheat = score(construction_cdl=["Collinear(BCZ)"], text_cdl=["Equal(MeasureOfAngle(ABZ),40)"])
    assert cheat.parts["text"]["match"] == 0


def test_a_reversed_shape_or_angle_does_not_match():
    parts = score(construction_cdl=["Shape(AD,DB,BA)"], text_cdl=["Equal(MeasureOfAngle(CBA),40)"]).parts
    assert parts["construction"]["match"] == parts["text"]["match"] == 0


@pytest.mark.parametrize("predictions", [{}, {1: Problem(extra={"error": "damaged"})}])
def test_no_prediction_is_wrong_even_where_the_gold_is_empty(predictions):
    report = evaluate(predictions, {1: Problem(goal_cdl="Value(x)")})
    assert report.parts == {part: dict.fromkeys(METRICS, 0.0) for part in PARTS}
    assert report.unanswered_ids == [1]
    assert report.difference_rows()[0]["answered"] is False


def test_empty_parts_that_are_left_empty_are_right():
    assert score(Problem(goal_cdl="Value(x)")).parts == PERFECT


def test_scores_are_means_over_problems_and_split_by_difficulty():
    gold = {1: GOLD, 2: Problem(construction_cdl=["Shape(AB)"]), 3: Problem(construction_cdl=["Shape(CD)"])}
    report = evaluate({1: GOLD, 2: gold[2], 99: GOLD}, gold)
    assert report.parts["construction"]["match"] == pytest.approx(200 / 3)
    levels = report.by_difficulty["construction"]
    assert {level: (row["problems"], row["match"]) for level, row in levels.items()} == {1: (2, 50), 3: (1, 100)}
    assert report.ids == [1, 2, 3]


def test_bleu_is_sacrebleus_over_sorted_statements():
    report = score(construction_cdl=["Shape(AB,BD,DA)", "Collinear(BDE)"])
    reference = "Collinear(BDC) Shape(AB,BD,DA) Shape(AD,DC,CA)"
    expected = sacrebleu.corpus_bleu(["Collinear(BDE) Shape(AB,BD,DA)"], [[reference]]).score
    assert 0 < expected < 100
    assert report.parts["construction"]["bleu4"] == pytest.approx(expected)
    assert "tok:13a" in report.bleu_signature


def test_the_json_form_has_only_the_parts_asked_for():
    content = json.loads(json.dumps(evaluate({1: GOLD}, {1: GOLD}, LANGUAGE_PARTS).to_dict()))
    assert [key for key in content if key in PARTS] == ["text", "goal", "language"]


def test_nothing_to_score_is_refused():
    with pytest.raises(InputError, match="no problems"):
        evaluate({}, {})


def test_all_gold_scores_100_when_shuffled_and_respelled(gold_problems):
    rng = random.Random(0)
    varied = {key: augment(problem, rng) for key, problem in gold_problems.items()}
    assert sum(varied[key] != gold_problems[key] for key in varied) > 0.95 * len(varied)
    # BLEU is slow, so every problem's sets are compared, and a sample is scored.
    for key, gold in gold_problems.items():
        along = Construction(gold.construction_cdl)
        assert split_into_parts(varied[key], along) == split_into_parts(gold, along), key
    assert evaluate(varied, dict(list(gold_problems.items())[::20])).parts == PERFECT
