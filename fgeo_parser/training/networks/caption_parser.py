"""Pictures in, a captioner's CDL out."""

from PIL import Image

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.sequence import read_diagram_output
from fgeo_parser.training.networks.captioner import Captioner

_BEAMS_AT_ONCE = 16  # each beam holds its own copy of the picture's keys and values


class CaptionParser:
    """The paper's diagram parser: a captioner writes the CDL, and its grammar is checked."""

    def __init__(self, model: Captioner, beams: int = 1) -> None:
        self.model = model
        self.beams = beams

    def parse(self, pictures: list[Image.Image]) -> list[Problem]:
        """Return one problem for each picture. Faulty or cut output becomes a warning."""
        size = max(1, _BEAMS_AT_ONCE // max(1, self.beams))
        return [
            read_diagram_output(caption.text, caption.cut)
            for start in range(0, len(pictures), size)
            for (caption,) in self.model.generate(pictures[start : start + size], self.beams)
        ]
