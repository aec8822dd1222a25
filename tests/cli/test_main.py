import json

import pytest

from fgeo_parser import Problem
from fgeo_parser.cli import main
from fgeo_parser.paths import EXAMPLES_DIR


def test_parse_prints_json_that_loads_back(scripted_parsers, capsys):
    assert main(["parse", "--text", "AB = 5. Find AC.", "--json"]) == 0
    problem = Problem.from_dict(json.loads(capsys.readouterr().out))
    assert problem.text_cdl == ["Equal(LengthOfLine(AB),5)"]
    assert "no construction" in problem.warnings[0]


def test_parse_keeps_warnings_apart_from_the_cdl(scripted_parsers, capsys):
    assert main(["parse", "--text", "AB = 5. Find AC."]) == 0
    output = capsys.readouterr()
    assert output.out.endswith("goal_cdl:\n  Value(LengthOfLine(AC))\n")
    assert output.err.startswith("warning: ")


def test_parse_adds_logic_forms_and_an_answer_when_asked(scripted_parsers, capsys):
    command = ["parse", str(EXAMPLES_DIR / "altitude.ggb"), "--format", "intergps", "--solve"]
    assert main(command) == 0
    output = capsys.readouterr().out
    assert "  Equals(LengthOf(Line(A, B)), 13)\n" in output and "status:\n" in output and "Shape" not in output
    scripted_parsers[1].read = lambda text: Problem(goal_cdl="Value(LengthOfLine(AD))")
    assert main([*command, "--text", "Find AD.", "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["answer"] == "12" and data["diagram_logic_forms"] and data["construction_cdl"]


def test_a_blank_picture_is_one_line_of_error(small_dataset, capsys):
    assert main(["parse", str(small_dataset / "diagrams" / "1.png")]) == 1
    output = capsys.readouterr()
    assert output.err.startswith("error: ") and "blank" in output.err and output.err.count("\n") == 1
    assert output.out == ""


@pytest.mark.parametrize(
    ("construction", "status", "line"),
    [("Collinear(ABC)", 0, "is valid"), ("Colinear(ABC)", 1, "Did you mean 'Collinear'?")],
)
def test_check_fails_on_errors_but_not_on_warnings(tmp_path, capsys, construction, status, line):
    Problem([construction]).save(tmp_path / "problem.json")
    assert main(["check", str(tmp_path / "problem.json")]) == status
    output = capsys.readouterr().out
    assert line in output and "warning: The problem has no goal." in output


def test_the_demo_solves_its_picture_with_the_shipped_models(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["demo"]) == 0
    output = capsys.readouterr()
    assert "Collinear(" in output.out and "Answer: AC = 15" in output.out
    assert "warning" not in output.err
