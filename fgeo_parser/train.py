"""Train a parser: `python -m fgeo_parser.train model=blip_vitl`. See docs/training.md."""

import sys
from pathlib import Path
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from fgeo_parser.errors import InputError, needs_training_stack
from fgeo_parser.paths import CONF_DIR
from fgeo_parser.training.ranks import started_by
from fgeo_parser.training.sweeps import run_name


@hydra.main(config_path=str(CONF_DIR), config_name="train", version_base="1.3")
def main(config: DictConfig) -> None:
    job = HydraConfig.get()
    settings: Any = OmegaConf.to_container(config, resolve=True)
    settings["run_dir"] = str(Path(job.runtime.output_dir).resolve())
    settings["overrides"] = list(job.overrides.task)
    settings["wandb"]["group"] = settings["wandb"]["group"] or Path(str(settings["output_dir"])).name
    sweep = Path(job.sweep.dir) if job.mode == RunMode.MULTIRUN else None
    settings["run_name"] = run_name(settings["model"]["name"], settings["overrides"], sweep)
    try:
        if started_by() and not sweep and not any(each.startswith("output_dir=") for each in settings["overrides"]):
            raise InputError("Give an output_dir, since each rank would name its own folder by its own clock.")
        with needs_training_stack("Training"):
            from fgeo_parser.training.launch import launch

            launch(settings)
    except InputError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
