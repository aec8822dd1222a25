"""From a model's path to a parser: on ONNX Runtime where the model has graphs, and otherwise through torch."""

from __future__ import annotations

import os
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fgeo_parser.errors import InputError, needs_training_stack
from fgeo_parser.runtime.folders import TENSOR_FILE, find_model, read_config

if TYPE_CHECKING:
    from fgeo_parser.parsing.readers import DiagramParser, TextReader
    from fgeo_parser.runtime.backends import TextBackend
    from fgeo_parser.text.parser import TextParser

ModelPath = str | os.PathLike[str] | None

SHIPPED = Path(__file__).parent.parent / "weights"
_TEXT_BEAMS = 3
_LARGE_BYTES = 64_000_000  # of weights: above this, torch's GPU is worth the wait for torch


def load_diagram_parser(path: ModelPath = None, beams: int | None = None) -> DiagramParser:
    """From a weights folder, a checkpoint or a training run. Without a path, the shipped one."""
    from fgeo_parser.vision.parser import GroundedParser

    model = _load(path or SHIPPED / "diagram")
    if model.family == "t5":
        raise InputError(f"{path} holds a text model, which cannot read a picture.")
    if model.family == "detector":
        return GroundedParser(model)
    return _torch_side(path).caption_parser(model, beams, load_diagram_parser)


def load_text_reader(path: ModelPath = None, beams: int | None = None) -> TextReader:
    """A named model is loaded now, so that a wrong path fails before any work. The shipped one waits for a gap."""
    from fgeo_parser.parsing.text_readers import GrammarReader, ModelReader

    return ModelReader(load_text_parser(path, beams)) if path else GrammarReader(partial(load_text_parser, None, beams))


def load_text_parser(path: ModelPath = None, beams: int | None = None) -> TextParser:
    """As `load_diagram_parser`: a text model alone."""
    from fgeo_parser.text.parser import TextParser

    return TextParser(load_text_model(path), beams or _TEXT_BEAMS)


def load_text_model(path: ModelPath = None) -> TextBackend:
    model = _load(path or SHIPPED / "text")
    if model.family != "t5":
        raise InputError(f"{path} holds a diagram model, which cannot read a text.")
    return model


def _load(path: str | os.PathLike[str]) -> Any:
    found = find_model(path)
    if _runs_on_onnx(found):
        family = read_config(found)["family"]
        if family == "detector":
            from fgeo_parser.runtime.detector import OnnxDetector

            return OnnxDetector(found)
        if family == "t5":
            from fgeo_parser.runtime.t5 import OnnxT5

            return OnnxT5(found)
    return _torch_side(path).load_on_device(found)


def _runs_on_onnx(found: Path) -> bool:
    if not found.is_dir() or not any(found.glob("*.onnx")):
        return False
    return (found / TENSOR_FILE).stat().st_size <= _LARGE_BYTES or find_spec("torch") is None


def _torch_side(path: ModelPath) -> Any:
    """The one import from `training/` that parsing makes."""
    with needs_training_stack(f"The model in {path}"):
        from fgeo_parser.training.networks import parsers
    return parsers
