"""Checking a run's configuration before any time is spent on it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from fgeo_parser.errors import InputError
from fgeo_parser.intergps.spellings import KINDS

_Rule = tuple[str, Callable[[Any], bool]]


def _choice(*options: str) -> _Rule:
    return f"one of {', '.join(options)}", lambda value: value in options


def _list_of(*options: str) -> _Rule:
    return (
        f"a list such as [{','.join(options)}]",
        lambda value: isinstance(value, list) and bool(value) and all(item in options for item in value),
    )


_COUNT: _Rule = "a whole number from 1 up", lambda value: type(value) is int and value >= 1
_COUNT_OR_NULL: _Rule = f"null or {_COUNT[0]}", lambda value: value is None or _COUNT[1](value)
_WHOLE: _Rule = "a whole number from 0 up", lambda value: type(value) is int and value >= 0
_NUMBER: _Rule = "a number from 0 up", lambda value: type(value) in (int, float) and 0 <= value < float("inf")
_POSITIVE: _Rule = "a number above 0", lambda value: _NUMBER[1](value) and value > 0
_FRACTION: _Rule = "a number from 0 to 1", lambda value: _NUMBER[1](value) and value <= 1
_BELOW_ONE: _Rule = "a number from 0 to below 1", lambda value: _NUMBER[1](value) and value < 1
_FLAG: _Rule = "true or false", lambda value: isinstance(value, bool)
_PATH: _Rule = "null or a path", lambda value: value is None or isinstance(value, str)

_RULES: dict[str, _Rule] = {
    "seed": _WHOLE,
    "init_from": _PATH,
    "checkpoint_minutes": _NUMBER,
    "model.family": _choice("t5", "blip", "resnet_lstm", "detector", "tinyllava"),
    "model.pretrained": _PATH,
    "model.pretrained_vision": _PATH,
    "model.target": _choice("logic_forms", "cdl"),
    "model.freeze_vision": _FLAG,
    "model.architecture.merge": _COUNT,
    "model.gradient_checkpointing": _FLAG,
    "model.dropout": _BELOW_ONE,
    "model.label_smoothing": _BELOW_ONE,
    "model.stochastic_depth": _BELOW_ONE,
    "model.repetition_penalty": _POSITIVE,
    "model.lora_rank": _COUNT_OR_NULL,
    "model.architecture.pixel_statistics": _choice("clip", "imagenet"),
    "model.architecture.fit": _choice("white", "grey", "stretch"),
    "model.source_vocabulary": _COUNT,
    "model.real_share": _FRACTION,
    "model.replays": _WHOLE,
    "model.teacher": _PATH,
    "model.labelling_minutes": (f"null or {_POSITIVE[0]}", lambda value: value is None or _POSITIVE[1](value)),
    "data.name": _choice("auto", "formalgeo7k", "generated", "curriculum"),
    "data.split": _choice("train", "official_train"),
    "data.curriculum.steps": _WHOLE,
    "data.curriculum.letterings": _COUNT,
    "data.curriculum.showings": _COUNT,
    "data.curriculum.hints": _FLAG,
    "data.curriculum.image_cdl": _FLAG,
    "data.curriculum.max_points": _COUNT_OR_NULL,
    "optimizer.muon": _FLAG,
    "data.rename_along_lines": _FLAG,
    "data.text.vary_target": _FLAG,
    "data.folder": _PATH,
    "data.generated_problems": _COUNT,
    "data.train_problems": _COUNT_OR_NULL,
    "data.image_size": _COUNT,
    "data.max_target_tokens": _COUNT_OR_NULL,
    "data.batch_size": _COUNT,
    "data.augmentation": _choice("none", "offline", "online"),
    "data.copies": _COUNT,
    "data.length_pool": _COUNT,
    "data.workers": _WHOLE,
    "data.gdf86k.kind": _choice(*KINDS),
    "data.gdf86k.hash_distance": (f"null or {_WHOLE[0]}", lambda value: value is None or _WHOLE[1](value)),
    "data.text.wordings": _list_of("templated", "printed"),
    "data.text.languages": _list_of("en", "zh"),
    "data.text.slots": _FLAG,
    "data.text.reletter": _FLAG,
    "data.text.reorder": _FLAG,
    "data.text.paraphrase": _FRACTION,
    "data.text.rewrites": _PATH,
    "optimizer.lr": _POSITIVE,
    "optimizer.final_lr_fraction": _FRACTION,
    "optimizer.warmup_steps": _WHOLE,
    "optimizer.warmup_fraction": _BELOW_ONE,
    "optimizer.weight_decay": _NUMBER,
    "optimizer.beta2": _BELOW_ONE,
    "optimizer.embedding_lr_factor": _NUMBER,
    "optimizer.adapter_lr_factor": _NUMBER,
    "trainer.max_epochs": _POSITIVE,
    "trainer.max_steps": _COUNT_OR_NULL,
    "trainer.max_minutes": (f"null or {_POSITIVE[0]}", lambda value: value is None or _POSITIVE[1](value)),
    "trainer.clock": _choice("wall", "cpu"),
    "trainer.accumulate_grad_batches": _COUNT,
    "trainer.log_every_n_steps": _COUNT,
    "trainer.num_nodes": _COUNT,
    "validation.split": _choice("val", "train", "official_val"),
    "validation.patience": _COUNT_OR_NULL,
    "validation.every_steps": _COUNT_OR_NULL,
    "validation.problems": _COUNT_OR_NULL,
    "validation.batch_size": _COUNT,
    "validation.beams": _COUNT,
    "wandb.mode": _choice("offline", "online", "disabled"),
    "wandb.table_rows": _WHOLE,
}
_SIZES = ("_size", "layers", "_heads", "d_model", "d_kv", "d_ff", "width")  # how architectures name them

# A run that resumed under other values of these would be neither the old run nor a new one.
_FIXED = ("seed", "model.", "data.", "optimizer.", "trainer.accumulate_grad_batches", "validation.split")
_FREE = ("data.workers", "data.folder", "model.gradient_checkpointing")


def check_settings(config: dict[str, Any]) -> None:
    for key, value in _flatten(config).items():
        if key not in _RULES and key.startswith(("data.", "optimizer.", "validation.")):
            raise InputError(f"{key} is not a setting.")
        sizes = key.startswith("model.architecture.") and key.endswith(_SIZES)
        wanted, holds = _COUNT if sizes else _RULES.get(key, ("anything", lambda value: True))
        if not holds(value):
            raise InputError(f"{key} must be {wanted}, not {value!r}.")
    model = config["model"]
    writes_captions = model["family"] in ("blip", "resnet_lstm") or model.get("target") == "cdl"
    if config["data"]["name"] == "curriculum" and not writes_captions:
        raise InputError("data=curriculum is for a model that writes a picture's CDL, such as blip_small.")


def check_resumable(old: dict[str, Any], new: dict[str, Any], folder: Path) -> None:
    before = _flatten(old)
    for key, value in _flatten(new).items():
        if key.startswith(_FIXED) and key not in _FREE and before.get(key, value) != value:
            raise InputError(
                f"{folder} holds a run with {key}={before[key]}, which cannot resume with {value}. "
                f"Choose another output_dir, and add init_from={folder} to start from that run's weights."
            )


def _flatten(config: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat = {}
    for key, value in config.items():
        flat.update(_flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {f"{prefix}{key}": value})
    return flat
