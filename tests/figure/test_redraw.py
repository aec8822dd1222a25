import json

import pytest

import fgeo_parser
from fgeo_parser.cdl import Problem, normal_form
from fgeo_parser.cli import main
from fgeo_parser.datasets.dataset import Dataset, evenly_spaced
from fgeo_parser.figure import formalise
from fgeo_parser.figure.placing.facts import holds
from fgeo_parser.figure.placing.legibility import clearance
from fgeo_parser.figure.redraw import redraw


def forms(statements):
    return set(map(normal_form, statements))


def test_generated_problems_come_back_from_their_cdl_alone(generated):
    to_scale = 0
    for _, problem in generated[40:70]:
        found = redraw(problem)
        assert found.difference is None
        assert forms(formalise(found.figure).construction_cdl) == forms(problem.construction_cdl)
        assert clearance(found.figure) >= 0.015
        assert all(
            holds(fact, found.figure) for fact in problem.text_cdl if fact not in found.unmet and "x" not in fact
        )
        to_scale += not found.unmet
    assert to_scale >= 27


def test_a_value_that_cannot_hold_is_reported_and_still_written():
    sides = [f"Equal(LengthOfLine({side}),{length})" for side, length in (("AB", 3), ("BC", 4), ("AC", 9))]
    found = redraw(Problem(["Shape(AB,BC,CA)"], [*sides, "PerpendicularBetweenLine(AB,CB)"]))
    assert (found.difference, found.unmet) == (None, sides[2:])
    assert holds("PerpendicularBetweenLine(AB,CB)", found.figure)
    assert [label.text for label in found.figure.labels] == ["3", "4", "9"]


def test_a_fact_that_the_construction_lacks_gets_no_label():
    facts = ["Equal(MeasureOfAngle(ACC),40)", "PerpendicularBetweenLine(AB,BC)", "Equal(LengthOfLine(AZ),1)"]
    figure = redraw(Problem(["Shape(AB,BC,CA)"], facts)).figure
    assert figure.labels == figure.marks == []


def test_a_semicircle_is_not_drawn_whole():
    found = redraw(Problem(["Shape(AO,OB,OBA)", "Collinear(AOB)", "Cocircular(O,AB)"]))
    assert (found.difference, found.figure.circles[0].arcs) == (None, ("BA",))


def test_a_missing_face_does_not_break_a_circle_that_differs_anyway():
    found = redraw(Problem(["Shape(AB,BC,CA)", "Shape(OAB,BA)", "Collinear(BDC)", "Cocircular(O,ABC)"]))
    assert found.difference
    assert found.figure.circles[0].arcs == ()


def test_hints_choose_the_pose():
    figure = redraw(Problem(["Shape(AB,BC,CA)"]), {"A": -1j, "B": 1 + 1j, "C": -1 + 1j}).figure
    assert figure.points["A"].imag < figure.points["B"].imag == pytest.approx(figure.points["C"].imag)


@pytest.mark.parametrize("construction", [[], ["nonsense"], ["Collinear(ABC)", "Cocircular(O,ABC)"]])
def test_what_cannot_be_drawn_gives_a_cause(construction):
    found = redraw(Problem(construction))
    assert found.figure is None
    assert found.difference in ("the construction is empty", "no legible placement has its lines and circles")


@pytest.mark.parametrize("statement", ["Shape(A)", "Shape(AB)", "Cocircular(O)", "Collinear(ABC)"])
def test_the_smallest_constructions(statement):
    assert redraw(Problem([statement])).difference is None


def test_real_problems_are_redrawn(dataset):
    records = evenly_spaced(dataset.records("val"), 40)
    assert sum(redraw(record.problem).difference is None for record in records) >= 30


@pytest.mark.parametrize(("options", "kept", "share"), [([], [2, 3], 66.7), (["--repair"], [2, 3, 4], 100)])
def test_the_redraw_command(small_dataset, tmp_path, options, kept, share):
    Problem(["Shape(AB,BC,CA)", "Collinear(BDC)"]).save(small_dataset / "problems" / "4.json")  # D must split BC
    out = tmp_path / "redrawn"
    arguments = ["redraw", "--data", str(small_dataset), "--out", str(out), *options]
    assert main([*arguments, "--split", "val"]) == 0
    stamp = (out / "diagrams" / "2.png").stat().st_mtime_ns
    assert main([*arguments, "--split", "train"]) == main(arguments) == 0
    assert (out / "diagrams" / "2.png").stat().st_mtime_ns == stamp
    redrawn = Dataset(out)
    assert (redrawn.ids("train"), redrawn.ids("val"), redrawn.describe("val")["redrawn_share"]) == ([1], kept, share)
    assert json.loads((out / "manifest.json").read_text())["exact_share"]["val"] == 66.7
    assert ("printed", "en") in redrawn.record(3).texts
    for record in redrawn.records("val"):
        found = fgeo_parser.parse(out / "ggbs" / f"{record.id}.ggb")
        assert forms(found.construction_cdl) == forms(record.problem.construction_cdl)
