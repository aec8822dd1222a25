"""Pictures in, construction and image CDL out."""

import os
from pathlib import Path
from typing import Any, Protocol, cast

from PIL import Image

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.sequence import read_diagram_output
from fgeo_parser.errors import InputError
from fgeo_parser.training.networks.captioner import Captioner
from fgeo_parser.training.networks.detector import Detector
from fgeo_parser.training.networks.network import Network
from fgeo_parser.training.networks.weights import load_model
from fgeo_parser.vision.parser import GroundedParser

SHIPPED = Path(__file__).parent.parent / "weights" / "diagram"
_BEAMS_AT_ONCE = 16  # each beam holds its own copy of the picture's keys and values


class DiagramParser(Protocol):
    """Any way of reading pictures."""

    def parse(self, pictures: list[Image.Image]) -> list[Problem]:
        """Return one problem for each picture, with its construction CDL and image CDL."""


def load_diagram_parser(path: str | os.PathLike[str] | None = None) -> DiagramParser:
    """From a weights folder, a checkpoint or a training run. Without a path, the shipped one."""
    model = load_model(path or SHIPPED)
    if model.family == "t5":
        raise InputError(f"{path} holds a text model, which cannot read a picture.")
    if getattr(model, "target", None) == "logic_forms":
        from fgeo_parser.training.networks.form_parser import FormParser

        return FormParser(cast(Any, model), detection=load_diagram_parser())
    return diagram_parser(model)


def diagram_parser(model: Network, beams: int = 1) -> DiagramParser:
    return GroundedParser(model) if isinstance(model, Detector) else CaptionParser(cast(Captioner, model), beams)


class CaptionParser:
    """The paper's diagram parser: a captioner writes the CDL, and its grammar is checked."""

    def __init__(self, model: Captioner, beams: int = 1) -> None:
        self.model = model
        self.beams = beams

    @classmethod
    def load(cls, path: str | os.PathLike[str], beams: int = 1) -> "CaptionParser":
        """Load a weights folder, a checkpoint, or a training run's best weights."""
        model = load_model(path)
        if not isinstance(model, Captioner):
            raise InputError(
                f"{path} holds a {'text model, which cannot read a picture' if model.family == 't5' else model.family}."
            )
        return cls(model, beams)

    def parse(self, pictures: list[Image.Image]) -> list[Problem]:
        """Return one problem for each picture. Faulty or cut output becomes a warning."""
        size = max(1, _BEAMS_AT_ONCE // max(1, self.beams))
        return [
            read_diagram_output(caption.text, caption.cut)
            for start in range(0, len(pictures), size)
            for (caption,) in self.model.generate(pictures[start : start + size], self.beams)
        ]
