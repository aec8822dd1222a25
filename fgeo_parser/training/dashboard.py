"""Logging to Weights & Biases, so that an offline folder can be copied elsewhere and uploaded there."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fgeo_parser.files import atomic_path, read_text


def run_options(folder: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """Arguments of `wandb.init`. The run's id is kept in the folder, so that a resumed run goes on with its curves."""
    from wandb import Settings

    path = folder / "wandb" / "id.txt"
    if not path.exists():
        with atomic_path(path) as temporary:
            temporary.write_text(secrets.token_hex(4))
    options = {key: value for key, value in settings.items() if key != "table_rows"}
    resume = {"resume": "allow"} if settings["mode"] == "online" else {}
    return {**options, **resume, "id": read_text(path).strip(), "settings": Settings(quiet=True)}


def table(run: Any, key: str, columns: Sequence[str], rows: list[list[Any]]) -> Any:
    """A table that is one of the run's own files.

    W&B would make an artifact of it, whose files wait outside the run's folder and are named by absolute paths.
    It makes none of a table that already belongs to a run.
    """
    import wandb

    made = wandb.Table(columns=list(columns), data=rows)
    made.bind_to_run(run, key, run.step)
    return made


def log_sweep(out: Path, columns: Sequence[str], rows: list[list[Any]], caption: str, settings: dict[str, Any]) -> None:
    """A sweep's table and its plot in `out`, as one more run of the sweep's group."""
    import wandb

    with wandb.init(name=out.name, job_type="tables", dir=out, **run_options(out, settings)) as run:
        plot = wandb.Image(str(out / "table.png"), caption=caption)
        run.log({"table": table(run, "table", columns, rows), "plot": plot})
