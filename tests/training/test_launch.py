import json
import subprocess
import sys

import pytest
import torch

from fgeo_parser.training.networks.weights import load_model
from fgeo_parser.training.run import train


def command(*arguments, cwd):
    return subprocess.run(
        [sys.executable, "-m", "fgeo_parser.train", *arguments], cwd=cwd, capture_output=True, text=True, timeout=600
    )


def test_a_sweep_of_two_rank_jobs_has_one_folder_each_and_equals_one_rank(quick, configure, tmp_path):
    # Three validation batches, so that one rank parses a problem twice.
    recipe = ["trainer.max_steps=45", "optimizer.lr=5e-3", "validation.split=train", "validation.problems=3"]
    recipe += ["validation.batch_size=1"]
    shared = [each for each in quick("blip_tiny") if not each.startswith(("trainer.max_steps", "data.batch_size"))]
    done = command("-m", *shared, *recipe, "trainer.devices=2", "data.batch_size=2", "seed=0,1", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    (sweep,) = (tmp_path / "runs").iterdir()
    assert sorted(path.name for path in sweep.iterdir()) == ["0_blip_tiny", "1_blip_tiny", "multirun.yaml"]
    assert done.stderr.count("on 2 cpu device(s)") == done.stderr.count("The best weights") == 2
    for seed in (0, 1):
        run = sweep / f"{seed}_blip_tiny"
        result = json.loads((run / "result.json").read_text())
        assert f"seed={seed}" in result["overrides"]
        assert json.loads((run / "config.json").read_text())["wandb"]["group"] == sweep.name
        assert [path.name for path in (run / "csv").iterdir()] == ["version_0"]

    train(configure("blip_tiny", *recipe, "seed=1", run="alone"))
    alone = json.loads((tmp_path / "alone" / "result.json").read_text())
    assert 0 < alone["metrics"]["val/diagram_bleu4"] < 100
    assert result["metrics"] == pytest.approx(alone["metrics"])
    weights = [load_model(each["best_checkpoint"]).state_dict() for each in (result, alone)]
    torch.testing.assert_close(*weights, rtol=0, atol=1e-2)


def test_bad_input_is_one_line_and_a_failing_status(tmp_path):
    done = command("model=blip_tiny", "trainer.max_epochs=0", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, "error: trainer.max_epochs must be a number above 0, not 0.\n")
