"""Saving and loading models: weights folders, checkpoints and training runs."""

import json
import os
import pickle
import zipfile
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor

from fgeo_parser.errors import InputError
from fgeo_parser.files import atomic_path, read_json
from fgeo_parser.runtime.folders import (
    FORMAT_VERSION,
    TENSOR_FILE,
    VOCABULARY_FILES,
    checked_config,
    checked_tokenizer,
    find_model,
    fingerprint,
    read_config,
    read_vocabularies,
)
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.training.networks.export import export_graphs
from fgeo_parser.training.networks.network import Network

CHECKPOINT_KEY = "fgeo_parser"  # where a Lightning checkpoint holds `describe(model)`

# Imported on demand, so that the text parser does not wait for timm.
_FAMILIES = {
    "t5": ("text_model", "TextModel"),
    "blip": ("blip", "BlipCaptioner"),
    "resnet_lstm": ("resnet_lstm", "ResNetLSTM"),
    "detector": ("detector", "Detector"),
    "tinyllava": ("tinyllava", "TinyLlava"),
}


def save_weights(model: Network, folder: str | os.PathLike[str], half: bool = True) -> None:
    """Write model.safetensors, config.json, the vocabularies and any ONNX graphs into `folder`."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    tensors = {
        name: (_halve(tensor) if half else tensor).detach().cpu().contiguous()
        for name, tensor in _own_tensors(model).items()
    }
    with atomic_path(folder / TENSOR_FILE) as temporary:
        save_file(tensors, temporary)
    export_graphs(model, folder)
    description = describe(model)
    texts = {VOCABULARY_FILES[name]: text for name, text in description["vocabularies"].items()}
    texts["config.json"] = json.dumps(description["config"], indent=2) + "\n"
    for name, text in texts.items():
        with atomic_path(folder / name) as temporary:
            temporary.write_text(text, encoding="utf-8")


def load_model(path: str | os.PathLike[str]) -> Network:
    """Load a weights folder, a .ckpt file or a training run's best weights, ready to parse."""
    path = find_model(path)
    return _load_folder(path) if path.is_dir() else model_from_checkpoint(read_checkpoint(path), path)


def describe(model: Network) -> dict[str, Any]:
    """Everything that rebuilds a model but its tensors, as plain values."""
    vocabularies = model.vocabularies()
    return {
        "config": {
            "format_version": FORMAT_VERSION,
            "family": model.family,
            "settings": model.settings(),
            "vocabulary_sha256": {name: fingerprint(each) for name, each in vocabularies.items()},
        },
        "vocabularies": {name: each.to_str() for name, each in vocabularies.items()},
    }


def read_checkpoint(path: Path) -> dict[str, Any]:
    """Read a training checkpoint. It may hold tensors and plain values only, never code."""
    try:
        if not zipfile.is_zipfile(path):
            raise InputError(f"{path} is damaged or is not a checkpoint.")
        checkpoint = torch.load(path, map_location="cpu", weights_only=True, mmap=True)
    except pickle.UnpicklingError:
        raise InputError(f"{path} holds more than weights, so it is not safe to load.") from None
    except (OSError, RuntimeError, EOFError):
        raise InputError(f"{path} is damaged or is not a checkpoint.") from None
    if not isinstance(checkpoint, dict) or not {CHECKPOINT_KEY, "state_dict"} <= checkpoint.keys():
        raise InputError(f"{path} was not written by fgeo_parser.train.")
    return checkpoint


def model_from_checkpoint(checkpoint: dict[str, Any], path: Path) -> Network:
    description = checkpoint[CHECKPOINT_KEY]
    model = _build(checked_config(description["config"], path), description["vocabularies"], path)
    tied = model.state_dict().keys() - _own_tensors(model).keys()
    state = {name.removeprefix("model."): value for name, value in checkpoint["state_dict"].items()}
    return _fill(model, {name: state[name] for name in state.keys() - tied}, path)


def _load_folder(folder: Path) -> Network:
    config = read_json(folder / "config.json")
    if isinstance(config, dict) and config.get("model_type") == "tinyllava":
        from fgeo_parser.training.networks.tinyllava_loading import load_factory_checkpoint

        return load_factory_checkpoint(folder)
    model = _build(read_config(folder), read_vocabularies(folder), folder)
    try:
        tensors = load_file(folder / TENSOR_FILE)
    except (OSError, SafetensorError) as error:
        raise InputError(f"{folder / TENSOR_FILE} is damaged: {error}") from None
    return _fill(model, tensors, folder)


def _build(config: dict[str, Any], vocabularies: dict[str, str], origin: Path) -> Network:
    try:
        module, name = _FAMILIES[config["family"]]
        tokenizers: dict[str, Any] = {
            key: checked_tokenizer(key, config, vocabularies, origin) for key in config["vocabulary_sha256"]
        }
        if "tokenizer" in tokenizers:
            tokenizers["tokenizer"] = GeoTokenizer(tokenizers["tokenizer"])
        family = getattr(import_module(f"fgeo_parser.training.networks.{module}"), name)
        with torch.random.fork_rng(devices=[]):  # loading must not move the caller's generator
            return family(**tokenizers, **config["settings"])
    except (InputError, ImportError):
        raise
    except Exception as error:  # each library checks its arguments in its own way
        raise InputError(f"{origin} has a faulty configuration: {' '.join(str(error).split())}.") from None


def _fill(model: Network, tensors: dict[str, Tensor], origin: Path) -> Network:
    wanted = {(name, tensor.shape) for name, tensor in _own_tensors(model).items()}
    if misfits := wanted ^ {(name, tensor.shape) for name, tensor in tensors.items()}:
        raise InputError(
            f"{origin}: the weights do not fit the configuration or the vocabulary, starting at {min(misfits)[0]}."
        )
    model.load_state_dict(tensors, strict=False)  # only the second names of tied tensors are absent
    return model.eval()


def _own_tensors(model: Network) -> dict[str, Tensor]:
    """The model's state, with each tied tensor under its first name only."""
    saved = model.state_dict().keys()
    tensors = chain(model.named_parameters(), model.named_buffers())
    return {name: tensor for name, tensor in tensors if name in saved}


def _halve(tensor: Tensor) -> Tensor:
    fits = tensor.is_floating_point() and tensor.abs().max() < torch.finfo(torch.float16).max
    return tensor.half() if fits else tensor
