import random
import re
from dataclasses import replace

import pytest

from fgeo_parser.datasets.geometry3k import OFFICIAL_SPLITS, read_diagram_file, read_gold
from fgeo_parser.intergps import Diagram, vary
from fgeo_parser.intergps.forms import readable
from fgeo_parser.intergps.spellings import KINDS
from fgeo_parser.metrics.intergps import compare, evaluate_forms, pair_points

REFERENCE = {
    ("original", "by_position"): [64.37, 74.06, 68.87, 58.82, 34.78, 44.59, 48.92, 70.22],
    ("original", "by_name"): [41.13, 46.95, 43.85, 36.64, 22.30, 28.29, 29.28, 39.77],
    ("refined", "by_position"): [61.87, 71.55, 66.36, 56.04, 32.45, 42.10, 45.26, 67.39],
    ("refined", "by_name"): [39.62, 45.59, 42.39, 35.02, 20.63, 26.62, 27.29, 38.10],
    ("one spelling of labels", "by_position"): [64.25, 74.22, 68.87, 58.80, 34.78, 44.76, 48.92, 70.38],
}


def relabelled(diagrams):
    return {
        key: replace(diagram, forms=[re.sub(r"angle (\w+)", r"Angle(\1)", form) for form in diagram.forms])
        for key, diagram in diagrams.items()
    }


@pytest.mark.parametrize("setting", ["original", "refined", "one spelling of labels"])
def test_the_reference_values_for_the_published_parser(geometry3k, setting):
    labels = read_gold(geometry3k, "original" if setting == "original" else "refined")
    gold = {key: labels[key] for key in OFFICIAL_SPLITS["test"]}
    predicted = read_diagram_file(geometry3k / "diagram_pred_intergps.json")
    if setting == "one spelling of labels":
        gold, predicted = relabelled(gold), relabelled(predicted)
    scores = evaluate_forms(predicted, gold).scores
    expected = {matching: row for (name, matching), row in REFERENCE.items() if name == setting}
    for matching, row in expected.items():
        assert list(scores[matching].values()) == pytest.approx(row, abs=0.01)


def test_every_variant_of_every_label_scores_100(geometry3k):
    rng = random.Random(0)
    for key, gold in read_gold(geometry3k).items():
        variant = Diagram([str(form) for form in vary(readable(gold.forms), KINDS[1 + key % 3], rng)])
        scores = compare(variant, gold)
        assert (scores.precision, scores.recall, scores.iou) == (1, 1, 1)


def test_duplicates_count_and_unreadable_forms_do_not():
    gold = Diagram(["Line(A, B)", "Line(C, D)", "", "Line(A, point_26)"])
    scores = compare(Diagram(["Line(B, A)", "Line(A, B)", "Line(A, C)", "Line(A"]), gold)
    assert (scores.precision, scores.recall, scores.iou) == (2 / 3, 1 / 2, 2 / 3)
    assert (scores.missing, scores.extra) == (["Line(C, D)"], ["Line(A, C)"])


def test_only_the_perpendicular_that_is_looked_up_grows_along_its_own_lines():
    gold = Diagram(["Perpendicular(Line(A, B), Line(B, X))", "PointLiesOnLine(B, Line(A, C))"])
    scores = compare(Diagram(["Perpendicular(Line(X, B), Line(C, B))"]), gold)
    assert (scores.precision, scores.recall) == (0, 1 / 2)


def test_points_pair_by_distance_and_name():
    gold, predicted = {"A": 0j, "B": 8 + 0j, "C": 100j, "D": 200j}, {"A": 6 + 0j, "X": 110j, "Y": 211j, "null": 200j}
    assert pair_points(gold, predicted) == {"A": "A", "C": "X"}
    forms = Diagram(["Line(A, X)", "Line(A, Y)"], predicted), Diagram(["Line(A, C)", "Line(A, Y)"], gold)
    assert (compare(*forms, by_position=True).extra, compare(*forms).extra) == (["Line(A, Y)"], ["Line(A, X)"])


def test_f1_comes_from_the_means_and_a_missing_problem_scores_zero():
    gold = {1: Diagram(["Line(A, B)"]), 2: Diagram(), 3: Diagram(["Line(A, B)"]), 4: Diagram()}
    report = evaluate_forms({1: Diagram(), 2: Diagram(), 3: Diagram(["Line(A, B)"]), 9: Diagram()}, gold)
    scores = report.to_dict()["by_name"]
    assert [scores[key] for key in ("precision", "recall", "f1", "totally_same")] == pytest.approx([75, 50, 60, 50])
    assert [(row["id"], row["answered"]) for row in report.difference_rows()] == [(1, True), (4, False)]
