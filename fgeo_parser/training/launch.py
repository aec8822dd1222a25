"""Starting a run: in this process, or in fresh ones where it has several ranks.

Lightning starts the other ranks by running its process's command again. Under Hydra that would start the sweep again,
in a folder named after a later time. So the ranks run `python -m fgeo_parser.training.launch RUN/config.json`.
Where Slurm or torchrun has started every rank already, each just trains.
"""

import logging
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json, write_json
from fgeo_parser.training.ranks import is_first_rank, started_by
from fgeo_parser.training.settings import check_resumable, check_settings


def launch(config: dict[str, Any]) -> None:
    """Record the configuration in the run's folder, and train."""
    check_settings(config)
    folder = Path(config["run_dir"])
    path = folder / "config.json"
    if (folder / "checkpoints" / "last.ckpt").exists() and path.exists():
        check_resumable(read_json(path), config, folder)
    if config["trainer"]["num_nodes"] > 1 and not started_by():
        raise InputError("Several nodes need one task for each device: use hydra/launcher=slurm, srun or torchrun.")
    if is_first_rank():
        write_json(path, config)
    else:
        logging.getLogger().setLevel(logging.ERROR)
    if config["trainer"]["devices"] == 1 or started_by():
        _train(config)
    else:
        _train_in_fresh_processes(path)


def _train_in_fresh_processes(path: Path) -> None:
    with subprocess.Popen([sys.executable, "-m", __name__, str(path)]) as first_rank:
        previous = signal.signal(signal.SIGTERM, lambda *_: first_rank.terminate())
        try:
            status = first_rank.wait()
        finally:
            first_rank.terminate()  # where we leave early, as when Slurm queues the job again
            signal.signal(signal.SIGTERM, previous)
    if status:
        sys.exit(status)


def _train(config: dict[str, Any]) -> None:
    import torch

    from fgeo_parser.training.run import train

    logging.getLogger("lightning.pytorch").setLevel(logging.WARNING)
    for library in ("httpx", "httpx2"):  # a line for every request to the model hub
        logging.getLogger(library).setLevel(logging.WARNING)
    torch.set_flush_denormal(True)  # sharp attention underflows, and a CPU is very slow on such numbers
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for each length of sequence
    train(config)


if __name__ == "__main__":
    saved = read_json(sys.argv[1])
    if is_first_rank():
        handlers: list[logging.Handler] = [
            logging.StreamHandler(sys.stderr),
            logging.FileHandler(Path(saved["run_dir"]) / "train.log"),
        ]
        logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S", handlers=handlers)
    try:
        _train(saved)
    except InputError as error:
        sys.exit(f"error: {error}")
