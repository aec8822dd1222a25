"""A sweep's training runs, paired into whole systems as in the paper's tables."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json

SHIPPED = "shipped"
_BOOKKEEPING = ("output_dir", "hydra", "wandb.")  # overrides that are no column of a table


@dataclass(frozen=True, eq=False)
class Run:
    """One trained parser. `model` is its folder, or None for the shipped one."""

    kind: str  # "diagram" or "text"
    name: str
    model: Path | None
    overrides: dict[str, str]
    beams: int | None = None  # those that it was validated with, if it had several
    data: str | None = None  # the dataset's folder, if the run named one or generated its own


@dataclass(frozen=True)
class System:
    """One row of a table: a diagram parser, a text parser, or one of each."""

    runs: tuple[Run, ...]
    settings: dict[str, str]  # those that vary in the sweep


def read_runs(sweep: Path) -> list[Run]:
    folders = sorted((path.parent for path in sweep.rglob("result.json")), key=_by_name_and_number)
    if not folders:
        raise InputError(f"{sweep} holds no result.json. Has a run finished?")
    return [_read_run(folder) for folder in folders]


def partner(kind: str, model: str) -> Run:
    """A parser from outside the sweep, to go with each run of the other kind."""
    return Run(kind, SHIPPED, None, {}) if model == SHIPPED else Run(kind, Path(model).name, Path(model), {})


def pair_runs(runs: list[Run]) -> list[System]:
    """A diagram parser goes with each text parser that agrees with it on the overrides that both were given.

    A run with no such partner stands alone.
    """
    diagrams, texts = ([run for run in runs if run.kind == kind] for kind in ("diagram", "text"))
    varied = [key for group in (diagrams, texts) for key in _varied(group)]

    def agree(first: Run, second: Run) -> bool:
        shared = first.overrides.keys() & second.overrides.keys() & set(varied)
        return all(first.overrides[key] == second.overrides[key] for key in shared)

    groups: list[tuple[Run, ...]] = [(diagram, text) for diagram in diagrams for text in texts if agree(diagram, text)]
    groups += [(run,) for run in runs if not any(run in group for group in groups)]
    systems = []
    for group in groups:
        given = {key: value for run in group for key, value in run.overrides.items()}
        settings = {f"{run.kind} model": run.name for run in group}
        systems.append(System(group, settings | {key: given[key] for key in varied if key in given}))
    return systems


def _by_name_and_number(folder: Path) -> list[str | int]:
    """Hydra numbers a sweep's folders, and 2 comes before 10."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", str(folder))]


def _varied(runs: list[Run]) -> list[str]:
    keys = dict.fromkeys(key for run in runs for key in run.overrides)
    return [key for key in keys if len({run.overrides.get(key) for run in runs}) > 1]


def _read_run(folder: Path) -> Run:
    config: Any = read_json(folder / "config.json")
    try:
        given = (override.lstrip("+").partition("=") for override in config["overrides"])
        overrides = {key: value for key, _, value in given if key != "model" and not key.startswith(_BOOKKEEPING)}
        kind = "text" if config["model"]["family"] == "t5" else "diagram"
        beams = config["validation"]["beams"]
        data = str(folder / "generated") if (folder / "generated").is_dir() else config["data"]["folder"]
        return Run(kind, config["model"]["name"], folder, overrides, beams if beams > 1 else None, data)
    except (KeyError, TypeError, AttributeError):
        raise InputError(f"{folder / 'config.json'} was not written by fgeo_parser.train.") from None
