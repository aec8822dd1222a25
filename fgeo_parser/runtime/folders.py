"""Finding a model on disk, and reading all of it but the tensors."""

from __future__ import annotations

import hashlib
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fgeo_parser.errors import InputError
from fgeo_parser.files import read_bytes, read_json

if TYPE_CHECKING:
    from tokenizers import Tokenizer

FORMAT_VERSION = 1
TENSOR_FILE = "model.safetensors"
VOCABULARY_FILES = {
    "tokenizer": "geotokenizer.json",
    "source_tokenizer": "source_tokenizer.json",
    "language_tokenizer": "language_tokenizer.json",
}
_MAX_VOCABULARY_BYTES = 64_000_000


def find_model(path: str | os.PathLike[str]) -> Path:
    """The weights folder or the checkpoint file that a user means. For a training run, its best weights."""
    path = Path(path).expanduser()
    if not path.exists():
        raise InputError(f"{path}: no such file or folder.")
    if path.is_file() and path.name not in (TENSOR_FILE, "config.json") and path.suffix != ".onnx":
        return path
    for folder in (path.parent,) if path.is_file() else (path / "weights", path):
        # A run's folder has a config.json too. TinyLLaVA Factory's checkpoints come in parts, with an index.
        if (folder / TENSOR_FILE).exists() or (folder / f"{TENSOR_FILE}.index.json").exists():
            return folder
    runs = sorted(str(config.parents[1]) for config in path.glob("*/weights/config.json"))
    if runs:
        raise InputError(f"{path} holds training runs. Name one of them: {', '.join(runs)}.")
    raise InputError(
        f"{path} holds no model. Give a folder with config.json and model.safetensors, "
        "a training run that has been validated at least once, or a .ckpt file."
    )


def read_config(folder: Path) -> dict[str, Any]:
    return checked_config(read_json(folder / "config.json"), folder)


def checked_config(config: Any, origin: Path) -> dict[str, Any]:
    if not isinstance(config, dict) or "format_version" not in config:
        raise InputError(f"{origin} is not one of FGeo-Parser's models.")
    if config["format_version"] != FORMAT_VERSION:
        raise InputError(
            f"{origin} has format version {config['format_version']!r}, "
            f"and this release reads version {FORMAT_VERSION}."
        )
    for key, kind in (("family", str), ("settings", dict), ("vocabulary_sha256", dict)):
        if not isinstance(config.get(key), kind):
            raise InputError(f"{origin} has a faulty configuration: '{key}' is missing or of the wrong kind.")
    return config


def read_vocabularies(folder: Path) -> dict[str, str]:
    """The text of each vocabulary that the folder has."""
    return {
        name: read_bytes(folder / file, _MAX_VOCABULARY_BYTES).decode(errors="replace")
        for name, file in VOCABULARY_FILES.items()
        if (folder / file).exists()
    }


def checked_tokenizer(name: str, config: dict[str, Any], vocabularies: dict[str, str], origin: Path) -> Tokenizer:
    """The tokenizer called `name`, if it is the one that the weights were trained with."""
    from tokenizers import Tokenizer

    file = VOCABULARY_FILES[name]
    if name not in vocabularies:
        raise InputError(f"{origin} lacks its vocabulary, {file}.")
    try:
        tokenizer = Tokenizer.from_str(vocabularies[name])
    except Exception as error:  # the library raises nothing narrower
        raise InputError(f"{origin}: {file} is damaged: {error}.") from None
    if fingerprint(tokenizer) != config["vocabulary_sha256"].get(name):
        raise InputError(f"{origin}: the weights were trained with another vocabulary than {file}.")
    return tokenizer


def fingerprint(tokenizer: Tokenizer) -> str:
    return hashlib.sha256(json.dumps(tokenizer.get_vocab(), sort_keys=True).encode()).hexdigest()
