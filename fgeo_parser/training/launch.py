"""Starting a run: in this process, or in fresh ones where it has several ranks.

Lightning starts the other ranks by running its process's command again. Under Hydra that would start the sweep again,
in a folder named after a later time. So the ranks run `python -m fgeo_parser.training.launch RUN/config.json`.
"""

import json
import logging
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from fgeo_parser.errors import InputError
from fgeo_parser.files import atomic_path, read_json

# A run that resumes under other values of these would be neither the old run nor the new one.
_FIXED = ("seed", "model", "data", "optimizer", "trainer.accumulate_grad_batches")
_FREE = ("data.workers", "data.folder", "model.gradient_checkpointing")


def launch(config: dict[str, Any]) -> None:
    """Record the configuration in the run's folder, and train."""
    folder = Path(config["run_dir"])
    path = folder / "config.json"
    if (folder / "checkpoints" / "last.ckpt").exists() and path.exists():
        _check_same_run(read_json(path), config, folder)
    with atomic_path(path) as temporary:
        temporary.write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
    if config["trainer"]["devices"] == 1:
        _train(config)
    elif status := subprocess.run([sys.executable, "-m", __name__, str(path)], check=False).returncode:
        raise SystemExit(status)


def _train(config: dict[str, Any]) -> None:
    import torch

    from fgeo_parser.training.run import train

    logging.getLogger("lightning.pytorch").setLevel(logging.WARNING)
    for library in ("httpx", "httpx2"):  # a line for every request to the model hub
        logging.getLogger(library).setLevel(logging.WARNING)
    torch.set_flush_denormal(True)  # sharp attention underflows, and a CPU is very slow on such numbers
    train(config)


def _check_same_run(old: dict[str, Any], new: dict[str, Any], folder: Path) -> None:
    before = _flatten(old)
    for key, value in _flatten(new).items():
        if key.startswith(_FIXED) and key not in _FREE and before.get(key, value) != value:
            raise InputError(
                f"{folder} holds a run with {key}={before[key]}, which cannot resume with {value}. "
                "Choose another output_dir; init_from=FOLDER starts from that run's weights."
            )


def _flatten(config: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat = {}
    for key, value in config.items():
        flat.update(_flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {f"{prefix}{key}": value})
    return flat


if __name__ == "__main__":
    saved = read_json(sys.argv[1])
    if os.environ.get("LOCAL_RANK", "0") == "0":
        handlers = [logging.StreamHandler(sys.stdout), logging.FileHandler(Path(saved["run_dir"]) / "train.log")]
        logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S", handlers=handlers)
    try:
        _train(saved)
    except InputError as error:
        sys.exit(f"error: {error}")
