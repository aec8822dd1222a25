import pytest

from fgeo_parser import Problem
from fgeo_parser.metrics import evaluate

ANGLE = "Equal(MeasureOfAngle(BAD),30)"


def test_the_authors_want_lines_and_circles_in_the_golds_spelling():
    gold = Problem(["Shape(AB,BC,CA)", "Collinear(ACD)", "Cocircular(O,ABC)"], [ANGLE])
    predicted = Problem(["Shape(BC,CA,AB)", "Collinear(DCA)", "Cocircular(O,BCA)"], [ANGLE.replace("BAD", "BAC")])
    report = evaluate({1: predicted, 2: gold}, {1: gold, 2: gold}, authors=True)
    assert report.parts["diagram"]["perfect"] == 100
    assert report.authors["construction"]["match"] == pytest.approx(100 * (1 / 3 + 1) / 2)
    assert (report.authors["construction"]["perfect"], report.authors["image"]["perfect"]) == (50, 100)
    assert 50 < report.authors["construction"]["bleu4"] < report.parts["construction"]["bleu4"] == 100
    assert "authors' way" in str(report) and report.to_dict()["authors"] == report.authors


def test_an_empty_gold_image_cdl_does_not_flatter_a_parser_that_finds_nothing():
    gold = {1: Problem(image_cdl=[ANGLE]), 2: Problem(), 3: Problem(), 4: Problem()}
    report = evaluate(dict.fromkeys(gold, Problem()), gold, authors=True)
    assert report.parts["image"]["match"] == 75
    assert (report.image_where_any["problems"], report.image_where_any["match"]) == (1, 0)
    assert report.authors["image"]["match"] == 0
