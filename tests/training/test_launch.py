import json
import multiprocessing
import os
import subprocess
import sys

import pytest
import torch
from lightning.fabric.plugins.environments.lightning import find_free_network_port
from lightning.pytorch.utilities import rank_zero_only

from fgeo_parser.training.launch import launch
from fgeo_parser.training.networks.weights import load_model
from fgeo_parser.training.run import train

# Three validation batches, so that one of two ranks parses a problem twice.
RECIPE = ["trainer.max_steps=45", "optimizer.lr=5e-3", "validation.split=train", "validation.problems=3"]
RECIPE += ["validation.batch_size=1", "seed=1"]


def command(*arguments, cwd):
    return subprocess.run(
        [sys.executable, "-m", "fgeo_parser.train", *arguments], cwd=cwd, capture_output=True, text=True, timeout=600
    )


def test_a_sweeps_job_starts_its_own_ranks_in_its_own_folder(quick, tmp_path):
    done = command("-m", *quick("blip_tiny"), "trainer.devices=2", "seed=range(1,2)", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    (sweep,) = (tmp_path / "runs").iterdir()
    assert sorted(path.name for path in sweep.iterdir()) == ["0_blip_tiny", "multirun.yaml"]
    assert done.stderr.count("on 2 cpu device(s)") == done.stderr.count("The best weights") == 1
    config = json.loads((sweep / "0_blip_tiny" / "config.json").read_text())
    assert (config["wandb"]["group"], config["run_name"]) == (sweep.name, "blip_tiny seed=1")
    assert [path.name for path in (sweep / "0_blip_tiny" / "csv").iterdir()] == ["version_0"]


@pytest.mark.skipif(sys.platform != "linux", reason="forking saves each rank the import of torch")
def test_two_slurm_nodes_equal_one_rank_with_their_whole_batch(configure, tmp_path):
    config = configure("blip_tiny", *RECIPE, "trainer.num_nodes=2", "data.batch_size=2", run="nodes")
    job = {"SLURM_NTASKS": 2, "SLURM_STEP_NUM_TASKS": 2, "SLURM_NNODES": 2, "SLURM_LOCALID": 0, "SLURM_JOB_NAME": "a"}
    job |= {"SLURM_NTASKS_PER_NODE": 1, "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": find_free_network_port()}

    def task(rank):
        torch.set_num_threads(1)  # the parent's thread pool does not survive a fork
        os.environ.update(
            {key: str(value) for key, value in (job | {"SLURM_PROCID": rank, "SLURM_NODEID": rank}).items()}
        )
        rank_zero_only.rank = rank  # Lightning reads it on import
        launch(config)

    tasks = [multiprocessing.get_context("fork").Process(target=task, args=(rank,), daemon=True) for rank in (0, 1)]
    for each in tasks:
        each.start()
    for each in tasks:
        each.join(600)
    assert [each.exitcode for each in tasks] == [0, 0]

    train(configure("blip_tiny", *RECIPE, run="alone"))
    nodes, alone = (json.loads((tmp_path / run / "result.json").read_text()) for run in ("nodes", "alone"))
    assert 0 < alone["metrics"]["val/diagram_bleu4"] < 100
    assert nodes["metrics"] == pytest.approx(alone["metrics"])
    weights = [load_model(each["best_checkpoint"]).state_dict() for each in (nodes, alone)]
    torch.testing.assert_close(*weights, rtol=0, atol=1e-2)


def test_bad_input_is_one_line_and_a_failing_status(tmp_path):
    done = command("model=blip_tiny", "trainer.max_epochs=0", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, "error: trainer.max_epochs must be a number above 0, not 0.\n")
