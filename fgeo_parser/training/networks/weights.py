"""Saving and loading models: weights folders, checkpoints and training runs."""

import hashlib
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
from tokenizers import Tokenizer
from torch import Tensor

from fgeo_parser.errors import InputError
from fgeo_parser.files import atomic_path, read_json, read_text
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.training.networks.network import Network

FORMAT_VERSION = 1
CHECKPOINT_KEY = "fgeo_parser"  # where a Lightning checkpoint holds `describe(model)`

# Imported on demand, so that the text parser does not wait for timm.
_FAMILIES = {
    "t5": ("text_model", "TextModel"),
    "blip": ("blip", "BlipCaptioner"),
    "resnet_lstm": ("resnet_lstm", "ResNetLSTM"),
    "detector": ("detector", "Detector"),
    "tinyllava": ("tinyllava", "TinyLlava"),
}
_VOCABULARY_FILES = {
    "tokenizer": "geotokenizer.json",
    "source_tokenizer": "source_tokenizer.json",
    "language_tokenizer": "language_tokenizer.json",
}
_MAX_VOCABULARY_BYTES = 64_000_000


def save_weights(model: Network, folder: str | os.PathLike[str], half: bool = True) -> None:
    """Write model.safetensors, config.json and the vocabularies into `folder`."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    tensors = {
        name: (_halve(tensor) if half else tensor).detach().cpu().contiguous()
        for name, tensor in _own_tensors(model).items()
    }
    with atomic_path(folder / "model.safetensors") as temporary:
        save_file(tensors, temporary)
    description = describe(model)
    texts = {_VOCABULARY_FILES[name]: text for name, text in description["vocabularies"].items()}
    texts["config.json"] = json.dumps(description["config"], indent=2) + "\n"
    for name, text in texts.items():
        with atomic_path(folder / name) as temporary:
            temporary.write_text(text, encoding="utf-8")


def load_model(path: str | os.PathLike[str]) -> Network:
    """Load a weights folder, a .ckpt file or a training run's best weights, ready to parse."""
    path = Path(path).expanduser()
    if not path.exists():
        raise InputError(f"{path}: no such file or folder.")
    if path.is_file() and path.name not in ("model.safetensors", "config.json"):
        return model_from_checkpoint(read_checkpoint(path), path)
    for folder in (path.parent,) if path.is_file() else (path / "weights", path):
        if (folder / "model.safetensors").exists():  # a run's folder has a config.json too
            return _load_folder(folder)
    runs = sorted(str(config.parents[1]) for config in path.glob("*/weights/config.json"))
    if runs:
        raise InputError(f"{path} holds training runs. Name one of them: {', '.join(runs)}.")
    raise InputError(
        f"{path} holds no model. Give a folder with config.json and model.safetensors, "
        "a training run that has been validated at least once, or a .ckpt file."
    )


def describe(model: Network) -> dict[str, Any]:
    """Everything that rebuilds a model but its tensors, as plain values."""
    vocabularies = model.vocabularies()
    return {
        "config": {
            "format_version": FORMAT_VERSION,
            "family": model.family,
            "settings": model.settings(),
            "vocabulary_sha256": {name: _fingerprint(each) for name, each in vocabularies.items()},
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
    model = _build(description["config"], description["vocabularies"], path)
    tied = model.state_dict().keys() - _own_tensors(model).keys()
    state = {name.removeprefix("model."): value for name, value in checkpoint["state_dict"].items()}
    return _fill(model, {name: state[name] for name in state.keys() - tied}, path)


def _load_folder(folder: Path) -> Network:
    vocabularies = {
        name: read_text(folder / file, _MAX_VOCABULARY_BYTES)
        for name, file in _VOCABULARY_FILES.items()
        if (folder / file).exists()
    }
    model = _build(read_json(folder / "config.json"), vocabularies, folder)
    try:
        tensors = load_file(folder / "model.safetensors")
    except (OSError, SafetensorError) as error:
        raise InputError(f"{folder / 'model.safetensors'} is damaged: {error}") from None
    return _fill(model, tensors, folder)


def _build(config: Any, vocabularies: dict[str, str], origin: Path) -> Network:
    if not isinstance(config, dict) or "format_version" not in config:
        raise InputError(f"{origin} is not one of FGeo-Parser's models.")
    if config["format_version"] != FORMAT_VERSION:
        raise InputError(
            f"{origin} has format version {config['format_version']!r}, "
            f"and this release reads version {FORMAT_VERSION}."
        )
    try:
        module, name = _FAMILIES[config["family"]]
        tokenizers: dict[str, Any] = {
            key: _read_vocabulary(vocabularies.get(key), digest, _VOCABULARY_FILES[key], origin)
            for key, digest in config["vocabulary_sha256"].items()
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


def _read_vocabulary(text: str | None, digest: str, file: str, origin: Path) -> Tokenizer:
    if text is None:
        raise InputError(f"{origin} lacks its vocabulary, {file}.")
    try:
        tokenizer = Tokenizer.from_str(text)
    except Exception as error:  # the library raises nothing narrower
        raise InputError(f"{origin}: {file} is damaged: {error}.") from None
    if _fingerprint(tokenizer) != digest:
        raise InputError(f"{origin}: the weights were trained with another vocabulary than {file}.")
    return tokenizer


def _fingerprint(tokenizer: Tokenizer) -> str:
    return hashlib.sha256(json.dumps(tokenizer.get_vocab(), sort_keys=True).encode()).hexdigest()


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
