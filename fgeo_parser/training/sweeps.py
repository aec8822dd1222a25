"""Naming a run by what its sweep varies."""

from pathlib import Path
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from omegaconf import OmegaConf


def run_name(model: str, overrides: list[str], sweep_folder: Path | None) -> str:
    """Such as "t5_base augmentation=none". Hydra records a sweep's own overrides in its folder."""
    if sweep_folder is None or not (sweep_folder / "multirun.yaml").exists():
        return model
    hydra: Any = OmegaConf.to_container(OmegaConf.load(sweep_folder / "multirun.yaml").hydra)
    from_config = [f"{key}={values}" for key, values in (hydra["sweeper"].get("params") or {}).items()]
    parser = OverridesParser.create()
    # The command line comes last, since it can narrow what an experiment sweeps.
    given = {each.key_or_group: each for each in parser.parse_overrides([*from_config, *hydra["overrides"]["task"]])}
    swept = {key for key, each in given.items() if each.is_sweep_override()} - {"model"}
    own = [each for each in parser.parse_overrides(overrides) if each.key_or_group in swept]
    return " ".join([model, *(f"{each.key_or_group.split('.')[-1]}={each.get_value_element_as_str()}" for each in own)])
