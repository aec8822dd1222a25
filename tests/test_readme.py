import re
import shlex
from pathlib import Path

from fgeo_parser.cli import main

ROOT = Path(__file__).parents[1]


def example(language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_command_prints_what_the_readme_shows(capsys):
    command, shown = example("console").split("\n", 1)
    assert main(shlex.split(command)[2:]) == 0
    assert capsys.readouterr().out == shown


def test_the_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    exec(example("python"), names)
    assert "IsTangentOfCircle(PA,O)" in names["problem"].text_cdl
    assert names["problem"].goal_cdl == "Value(MeasureOfAngle(ACP))"
