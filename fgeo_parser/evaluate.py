"""Run the parsers and the solver on a split, and score them: `python -m fgeo_parser.evaluate`."""

import sys
from pathlib import Path
from typing import Any

import hydra
from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig, OmegaConf

from fgeo_parser.errors import InputError
from fgeo_parser.evaluation.run import run_evaluation
from fgeo_parser.evaluation.settings import Evaluation
from fgeo_parser.metrics import Report
from fgeo_parser.paths import CONF_DIR


@hydra.main(config_path=str(CONF_DIR), config_name="evaluate", version_base="1.3")
def main(config: DictConfig) -> None:
    folder = Path(HydraConfig.get().runtime.output_dir)
    settings: Any = OmegaConf.to_container(config, resolve=True)
    try:
        print(run(settings, folder))
    except InputError as error:
        sys.exit(f"error: {error}")
    print(f"The predictions and reports are in {folder}.")


def run(config: dict[str, Any], folder: Path) -> Report:
    return run_evaluation(Evaluation.from_config(config), folder)


if __name__ == "__main__":
    main()
