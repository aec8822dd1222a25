"""What release 0.2.0 wrote still opens whole. `record.py` made the files."""

import io
import json
import subprocess
import tarfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import fgeo_parser
from fgeo_parser import Problem
from fgeo_parser.cli import main
from fgeo_parser.figure import Figure, formalise
from fgeo_parser.figure.geogebra import read_ggb
from fgeo_parser.parsing.loading import load_diagram_parser, load_text_model
from fgeo_parser.paths import EXAMPLES_DIR
from fgeo_parser.runtime.t5 import OnnxT5
from fgeo_parser.training.export import export

RELEASE = "150dece"
STORED = Path(__file__).parent / "stored"


def stored(name):
    return json.loads((STORED / name).read_text(encoding="utf-8"))


def holds(new, old):
    """Whether all of an old JSON value is there. Objects may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_problem_file_opens_whole_and_is_solved():
    problem = Problem.load(STORED / "problem.json")
    assert holds(problem.to_dict(), stored("problem.json"))
    assert main(["check", str(STORED / "problem.json")]) == 0
    solution, old = fgeo_parser.solve(problem), stored("solution.json")
    assert (solution.status, solution.answer, solution.value) == ("solved", "15", 15)
    assert solution.theorem_seqs and solution.steps
    assert solution.to_dict().keys() >= old.keys()
    assert solution.to_dict()["steps"][0].keys() >= old["steps"][0].keys()


def test_a_figure_opens_whole():
    figure = Figure.from_dict(stored("figure.json"))
    assert holds(figure.to_dict(), stored("figure.json"))
    assert formalise(figure).construction_cdl == formalise(read_ggb(EXAMPLES_DIR / "tangent.ggb")[0]).construction_cdl


def test_batch_rows_open_whole_and_new_rows_keep_their_keys(tmp_path):
    rows = [json.loads(line) for line in (STORED / "rows.jsonl").read_text(encoding="utf-8").splitlines()]
    assert all(holds(Problem.from_dict(row).to_dict(), row) for row in rows[:3])
    out = tmp_path / "out.jsonl"
    assert main(["batch", str(STORED / "rows.jsonl"), "--out", str(out), "--solve"]) == 0
    for old, line in zip(rows, out.read_text(encoding="utf-8").splitlines(), strict=True):
        new = json.loads(line)
        assert new.keys() >= old.keys() - {"figure"}  # a batch's input has no figure
        assert all(new.get(key) == old.get(key) for key in ("id", "status", "answer", "value"))


def test_batch_rows_are_scored(small_dataset, capsys):
    assert main(["score", str(STORED / "rows.jsonl"), "--data", str(small_dataset), "--split", "val", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["goal"]["exact"] == pytest.approx(200 / 3, abs=0.01)


@pytest.mark.parametrize("name", ["weights", "best.ckpt"])
def test_a_text_model_writes_what_it_wrote(name):
    old = stored("outputs.json")
    [[written]] = load_text_model(STORED / "t5_tiny" / name).generate([old["source"]])
    assert (written.text, written.cut) == (old["text"], old["cut"])
    assert written.score == pytest.approx(old["score"], rel=2e-3)


@pytest.mark.parametrize("name", ["weights", "best.ckpt"])
def test_a_detector_sees_what_it_saw(name):
    old = stored("outputs.json")["stroke_maps"]
    pixels = np.array(Image.open(EXAMPLES_DIR / "altitude.png").convert("RGB").resize((64, 48)))
    maps = load_diagram_parser(STORED / "detector" / name).model.survey(pixels)[0]
    assert maps[: len(old)].mean((1, 2)).tolist() == pytest.approx(old, rel=1e-3)


def test_the_releases_shipped_weights_read_the_example(tmp_path, capsys):
    command = ["git", "archive", f"{RELEASE}:fgeo_parser/weights"]
    try:
        archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("The repository's history is not here")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(tmp_path, filter="data")
    models = ["--diagram-model", str(tmp_path / "diagram"), "--text-model", str(tmp_path / "text")]
    problem = [str(EXAMPLES_DIR / "altitude.png"), "--text", "In △ABC, DC = 9. Find AC."]
    assert main(["solve", *problem, *models, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["answer"] == "15"


def test_an_exported_checkpoint_writes_the_same_on_onnx_runtime(tmp_path):
    export(STORED / "t5_tiny" / "best.ckpt", tmp_path)
    model, old = load_text_model(tmp_path), stored("outputs.json")
    assert isinstance(model, OnnxT5)
    assert model.generate([old["source"]])[0][0].score == pytest.approx(old["score"], rel=2e-3)
    with pytest.raises(fgeo_parser.InputError, match="Name a new folder"):
        export(STORED / "detector" / "best.ckpt", tmp_path)
