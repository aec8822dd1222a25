"""Train a parser: `python -m fgeo_parser.train model=blip_vitl`. See docs/training.md."""

import sys
from pathlib import Path
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig, OmegaConf

from fgeo_parser.errors import InputError, needs_training_stack
from fgeo_parser.paths import CONF_DIR


@hydra.main(config_path=str(CONF_DIR), config_name="train", version_base="1.3")
def main(config: DictConfig) -> None:
    job = HydraConfig.get()
    settings: Any = OmegaConf.to_container(config, resolve=True)
    settings["run_dir"] = str(Path(job.runtime.output_dir).resolve())
    settings["overrides"] = list(job.overrides.task)
    settings["wandb"]["group"] = settings["wandb"]["group"] or Path(str(settings["output_dir"])).name
    try:
        with needs_training_stack("Training"):
            from fgeo_parser.training.launch import launch

            launch(settings)
    except InputError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
