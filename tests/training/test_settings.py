from itertools import zip_longest

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from fgeo_parser.paths import CONF_DIR
from fgeo_parser.training.module import Optimization
from fgeo_parser.training.settings import check_settings
from fgeo_parser.training.sweeps import run_name


def composed(*overrides):
    with initialize_config_dir(str(CONF_DIR), version_base="1.3"):
        return compose("train", list(overrides), return_hydra_config=True)


def checked(*overrides):
    config = composed(*overrides)
    settings = OmegaConf.to_container(OmegaConf.masked_copy(config, config.keys() - {"hydra"}), resolve=True)
    check_settings(settings)
    return settings


def names(group):
    return sorted(path.stem for path in (CONF_DIR / group).glob("*.yaml"))


def test_the_defaults_are_the_papers_recipe():
    config = checked()
    data, optimization = config["data"], Optimization(**config["optimizer"])
    assert (config["model"]["name"], config["trainer"]["max_epochs"]) == ("blip_vitl", 30)
    assert (data["image_size"], data["batch_size"], data["max_target_tokens"]) == (512, 4, 450)
    assert (data["augmentation"], data["copies"]) == ("online", 3)
    rates = [optimization.lr * optimization.lr_fraction(step, 100) for step in (0, 25, 50, 100)]
    assert rates == pytest.approx([1e-5, 9.268e-6, 7.5e-6, 5e-6], rel=1e-3)


def test_tinyllava_has_its_papers_recipe():
    config = checked("model=tinyllava")
    data, optimization = config["data"], Optimization(**config["optimizer"])
    assert (data["batch_size"], data["copies"], config["trainer"]["max_epochs"]) == (1, 64, 1)
    assert (data["max_target_tokens"], config["validation"]["beams"]) == (1024, 4)
    rates = [optimization.lr * optimization.lr_fraction(step, 1000) for step in (14, 30, 515, 1000)]
    assert rates == pytest.approx([5e-6, 1e-5, 5e-6, 0])


def test_the_learning_rate_follows_the_nearer_limit():
    optimization = Optimization(final_lr_fraction=0)
    assert [optimization.lr_fraction(*now) for now in ((1, 100, 0.5), (50, 100, 0.1))] == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("model", names("model"))
def test_every_model_has_valid_settings_and_a_fast_mode(model):
    config = checked(f"model={model}", "debug=fast")
    assert (config["model"]["name"], config["trainer"]["max_steps"]) == (model, 3)


@pytest.mark.parametrize("experiment", names("experiment"))
def test_every_value_that_an_experiment_sweeps_is_valid(experiment):
    swept = composed(f"experiment={experiment}").hydra.sweeper.params
    swept = swept or {"seed": "0"}  # an experiment may be one run
    for row in zip_longest(*([f"{key}={value}" for value in values.split(",")] for key, values in swept.items())):
        checked(f"experiment={experiment}", *filter(None, row))


def test_each_half_of_the_cpu_experiment_gets_its_own_recipe():
    assert checked("experiment=cpu", "model=t5_tiny")["data"]["text"]["slots"]
    assert not checked("experiment=cpu", "model=blip_tiny")["data"]["text"]["slots"]


@pytest.mark.parametrize("model", ["t5_small", "t5_base"])
def test_the_authors_t5_has_the_values_of_their_code(model):
    config = checked("experiment=authors", f"model={model}")
    data, optimization = config["data"], Optimization(**config["optimizer"])
    assert [optimization.lr * optimization.lr_fraction(step, 9) for step in (0, 9)] == pytest.approx([1e-3, 1e-4])
    assert (data["batch_size"], data["max_target_tokens"], optimization.weight_decay) == (8, 225, 0.05)
    assert (config["validation"]["beams"], config["model"]["repetition_penalty"]) == (5, 2)


def test_the_authors_blip_is_regularised_and_stops_early():
    config = checked("experiment=authors", "model=blip_vitl")
    assert [config["model"][key] for key in ("dropout", "label_smoothing", "stochastic_depth")] == [0.1] * 3
    assert (config["validation"]["patience"], config["data"]["rename_along_lines"]) == (4, True)


def test_a_slurm_job_has_one_task_for_each_device_of_each_node():
    launcher = composed("hydra/launcher=slurm", "trainer.devices=4", "trainer.num_nodes=2").hydra.launcher
    assert launcher._target_.endswith("SlurmLauncher")
    assert (launcher.nodes, launcher.tasks_per_node, launcher.gpus_per_node) == (2, 4, 4)


def test_a_run_is_named_by_what_its_sweep_varies(tmp_path):
    sweep = composed("experiment=augmentation")
    sweep.hydra.overrides.task = ["experiment=augmentation", "seed=0,1", "optimizer.lr=1e-3", "model=t5_tiny"]
    OmegaConf.save(sweep, tmp_path / "multirun.yaml")
    own = ["model=t5_tiny", "data.augmentation=none", "experiment=augmentation", "seed=1", "optimizer.lr=0.001"]
    assert run_name("t5_tiny", own, tmp_path) == "t5_tiny augmentation=none seed=1"
    assert run_name("t5_tiny", own, None) == "t5_tiny"
