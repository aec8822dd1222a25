"""Pictures in, construction and image CDL out."""

import os
from typing import Protocol

from PIL import Image

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.sequence import read_diagram_output
from fgeo_parser.errors import InputError
from fgeo_parser.models.captioner import Captioner
from fgeo_parser.models.network import Network
from fgeo_parser.models.weights import load_model

_BEAMS_AT_ONCE = 16  # each beam holds its own copy of the picture's keys and values


class DiagramParser(Protocol):
    """Any way of reading pictures."""

    def parse(self, pictures: list[Image.Image]) -> list[Problem]:
        """Return one problem for each picture, with its construction CDL and image CDL."""


def diagram_parser(model: Network, beams: int = 1) -> DiagramParser:
    if isinstance(model, Captioner):
        return CaptionParser(model, beams)
    from fgeo_parser.models.grounded_parser import GroundedParser

    return GroundedParser(model)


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
            raise InputError(f"{path} holds a text model, which cannot read a picture.")
        return cls(model, beams)

    def parse(self, pictures: list[Image.Image]) -> list[Problem]:
        """Return one problem for each picture. Faulty or cut output becomes a warning."""
        size = max(1, _BEAMS_AT_ONCE // max(1, self.beams))
        return [
            read_diagram_output(caption.text, caption.cut)
            for start in range(0, len(pictures), size)
            for (caption,) in self.model.generate(pictures[start : start + size], self.beams)
        ]
