"""The notebooks' cells, run in order in a copy of the folders that they use."""

import ast
import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def run(tmp_path, monkeypatch):
    for folder in ("data", "tools"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")

    def run(name, **parameters):
        """What each code cell shows, which is its last expression."""
        names, shown = {}, []
        for cell in json.loads((ROOT / "notebooks" / name).read_text(encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                tree = ast.parse("".join(cell["source"]))
                last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
                exec(compile(tree, name, "exec"), names)
                shown.append(eval(ast.unparse(last), names))
                names |= parameters if "parameters" in cell["metadata"].get("tags", ()) else {}
        return shown

    return run


def test_the_quick_start(run, capsys):
    problem, solution, outcome, corrected, _, sketched, loads_back = run("quick_start.ipynb")
    assert "<img" in problem._repr_html_() and "<img" in sketched._repr_html_()
    assert "15" in solution._repr_markdown_() and outcome[:2] == ("solved", "15")
    assert corrected == "20" and loads_back and "25" in capsys.readouterr().out


def test_the_ablation(run, capsys):
    tiny = "model.architecture={d_model:16,d_kv:4,d_ff:16,num_layers:1,num_decoder_layers:1}"
    size = [tiny, "data.generated_problems=8", "data.batch_size=2", "trainer.max_steps=1"]
    *_, plot, problem = run("ablation.ipynb", SIZE=size)
    table = capsys.readouterr().out
    assert "| 0_t5_tiny | False |" in table and "| 1_t5_tiny | True |" in table
    assert plot.width > 500 and problem.warnings  # one step has taught it nothing
