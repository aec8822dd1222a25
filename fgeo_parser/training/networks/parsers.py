"""Torch networks as parsers."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from fgeo_parser.errors import needs_training_stack
from fgeo_parser.training.networks.caption_parser import CaptionParser
from fgeo_parser.training.networks.form_parser import FormParser
from fgeo_parser.training.networks.network import Network
from fgeo_parser.training.networks.weights import load_model
from fgeo_parser.vision.parser import GroundedParser


def load_on_device(path: Path) -> Network:
    with needs_training_stack(f"The model in {path}"):  # each family imports its own libraries
        model = load_model(path)
    return model.cuda() if torch.cuda.is_available() else model


def diagram_parser(model: Any, beams: int = 1) -> GroundedParser | CaptionParser:
    return GroundedParser(model) if model.family == "detector" else CaptionParser(model, beams)


def caption_parser(
    model: Any, beams: int | None, load_detector: Callable[[], GroundedParser]
) -> CaptionParser | FormParser:
    """A model that writes logic forms needs the detector too, for the points' positions."""
    if getattr(model, "target", None) == "logic_forms":
        return FormParser(model, beams, load_detector())
    return CaptionParser(model, beams or 1)
