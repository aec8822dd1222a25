import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_make_results_skips_by_name_what_it_lacks_the_data_for(small_dataset, tmp_path):
    def plan(folder):
        places = [f"FORMALGEO7K={folder}", f"GEOMETRY3K={tmp_path}", f"RESULTS_DIR={tmp_path / 'results'}"]
        text = subprocess.check_output(
            ["make", "--dry-run", "--old-file=setup", "results", *places], cwd=ROOT, text=True
        )
        assert all((ROOT / tool).is_file() for tool in re.findall(r"tools/\S+\.py", text))
        return re.findall(r"> \S+/(\w+)\.txt\.part", text), set(re.findall(r"Skipped (\w+):", text))

    measured, skipped = plan(small_dataset)
    assert "printed" in measured and "construction" in skipped
    assert measured.index("redrawn_data") < measured.index("redrawn")
    (small_dataset / "printed.jsonl").unlink()
    measured, skipped = plan(small_dataset)
    assert "real" in measured and "printed" in skipped
    measured, skipped = plan(tmp_path / "absent")
    assert "school" in measured and "real" in skipped


def test_every_measuring_tool_has_a_row():
    tools = {path.name for kind in ("measure", "benchmark") for path in ROOT.glob(f"tools/{kind}_*.py")}
    named = set(re.findall(r"tools/(\w+\.py)", (ROOT / "Makefile").read_text()))
    assert tools - named == {"benchmark_training.py"}  # which measures a model of the user's choice
