import pytest

from fgeo_parser import InputError, Problem
from fgeo_parser.app.actions import corrected
from fgeo_parser.cli import main

PARSED = Problem(["Shape(AB,BC,CA)"], [], [], "Value(x)", figure={"points": {}}, alternatives=[{"text_cdl": []}])


def test_a_correction_is_overruled_by_neither_other_readings_nor_old_coordinates():
    assert corrected(PARSED, ["Shape(AB,BC,CA)\r\n\r\n", "", " ", " Value(x)"]) is PARSED
    facts = corrected(PARSED, ["Shape(AB,BC,CA)", "Equal(x,1)", "", "Value(x)"])
    assert (facts.image_cdl, facts.figure, facts.alternatives) == (["Equal(x,1)"], PARSED.figure, [])
    assert corrected(PARSED, ["Shape(AB,BD,DA)", "", "", "Value(x)"]).figure is None


@pytest.mark.parametrize(("goal", "cause"), [("", "no CDL"), ("Value(x)\nValue(y)", "one goal"), ("Valu(x)", "Value")])
def test_boxes_that_hold_no_problem_are_refused(goal, cause):
    with pytest.raises(InputError, match=cause):
        corrected(None, ["", "", "", goal])


def test_without_gradio_the_command_names_the_extra(monkeypatch, capsys):
    monkeypatch.setattr("fgeo_parser.cli.app.find_spec", lambda name: None)
    assert main(["app"]) == 1
    assert ".[app]" in capsys.readouterr().err
