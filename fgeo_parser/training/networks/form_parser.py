"""Pictures in, Inter-GPS logic forms out."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PIL import Image

from fgeo_parser.cdl import Problem
from fgeo_parser.figure import Figure
from fgeo_parser.intergps import Diagram, to_cdl, to_diagram
from fgeo_parser.intergps.sequence import read_forms
from fgeo_parser.vision.parser import GroundedParser

if TYPE_CHECKING:
    from fgeo_parser.training.networks.tinyllava import TinyLlava

_BEAMS_AT_ONCE = 16


class FormParser:
    """Geo-TinyLLaVA as a diagram parser. Its forms are in each problem's `extra`, where `to_diagram` finds them.

    The model writes no coordinates. As in its paper, `detection` supplies points, lines and circles, and only
    with those is there CDL.
    """

    def __init__(self, model: "TinyLlava", beams: int | None = None, detection: GroundedParser | None = None) -> None:
        self.model = model
        self.beams = beams or model.beams
        self.detection = detection

    def parse(self, pictures: list[Image.Image]) -> list[Problem]:
        size = max(1, _BEAMS_AT_ONCE // self.beams)
        written = [
            read_forms(caption.text, caption.cut)
            for start in range(0, len(pictures), size)
            for (caption,) in self.model.generate(pictures[start : start + size], self.beams)
        ]
        detected = self.detection.parse(pictures) if self.detection else [Problem()] * len(pictures)
        return [_joined(*pair) for pair in zip(written, detected, strict=True)]


def _joined(written: Diagram, detected: Problem) -> Problem:
    if not detected.figure:
        warning = "Logic forms become CDL only with the points' positions, and none were detected."
        return Problem(warnings=[*written.warnings, warning], extra=written.to_dict())
    diagram = replace(to_diagram(detected), forms=written.forms)
    points = Figure.from_dict(detected.figure).points  # in the picture's own frame, so that it can be drawn over it
    problem = to_cdl(replace(diagram, positions={name: at.conjugate() for name, at in points.items()}))
    return replace(problem, warnings=written.warnings + problem.warnings, extra=diagram.to_dict())
