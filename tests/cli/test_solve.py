import json

import pytest

from fgeo_parser import Problem
from fgeo_parser.cli import main

ANGLES = ["Equal(MeasureOfAngle(ABC), 2x)", "Equal(MeasureOfAngle(BCA)，x)", "Equal(MeasureOfAngle(CAB),3^2*10)"]


@pytest.fixture
def solve(tmp_path, capsys):
    def solve(conditions, *options, goal="Value(x)", status=0):
        Problem(["Shape(AB,BC,CA)"], [], conditions, goal).save(tmp_path / "problem.json")
        assert main(["solve", "--cdl", str(tmp_path / "problem.json"), "--timeout", "120", *options]) == status
        return capsys.readouterr()

    return solve


@pytest.mark.parametrize(
    ("options", "ending"),
    [(("--predictor",), "Answer: x = 30."), (("--lang", "ZH"), "答：x = 30。"), (("--markdown",), "Answer: $x = 30$.")],
)
def test_each_form_ends_with_the_answer(solve, options, ending):
    assert solve(ANGLES, *options).out.splitlines()[-1] == ending


def test_no_answer_is_no_failure(solve):
    assert json.loads(solve(ANGLES[:2], "--json").out)["status"] == "unsolved"


def test_an_invalid_problem_fails_and_names_the_statement(solve):
    output = solve(["Equal(LengthOfLine(AZ),3)"], status=1)
    assert output.out == "" and output.err.count("\n") == 1 and "LengthOfLine(AZ)" in output.err
    assert json.loads(solve(ANGLES, "--json", goal=None, status=1).out)["status"] == "invalid"


def test_cdl_goes_with_no_text(solve):
    assert "neither a diagram nor --text" in solve(ANGLES, "--text", "Find x.", status=1).err
