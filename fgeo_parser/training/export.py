"""Write a checkpoint or an older model as a weights folder. A detector's or a T5's then runs without torch."""

import argparse
import sys
from pathlib import Path

from fgeo_parser.errors import InputError, needs_training_stack


def export(model: Path, out: Path) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is in use. Name a new folder.")
    with needs_training_stack("Exporting"):
        from fgeo_parser.training.networks.weights import load_model, save_weights

        save_weights(load_model(model), out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m fgeo_parser.training.export", description=__doc__)
    parser.add_argument("model", type=Path, help="a training run's folder, a checkpoint or a weights folder")
    parser.add_argument("out", type=Path, help="a new folder")
    try:
        export(**vars(parser.parse_args()))
    except InputError as error:
        sys.exit(f"error: {error}")
