"""The default diagram parser: a small network sees, and exact geometry formalises."""

from collections.abc import Sequence

from PIL import Image

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding import to_problem
from fgeo_parser.runtime.backends import DetectorBackend
from fgeo_parser.vision.preprocess import clean_page
from fgeo_parser.vision.reading import Reading
from fgeo_parser.vision.scale import detect_at_best_scale
from fgeo_parser.vision.statements import diagram_of


class GroundedParser:
    def __init__(self, model: DetectorBackend) -> None:
        self.model = model

    def parse(self, pictures: list[Image.Image], letters: Sequence[set[str]] | None = None) -> list[Problem]:
        """Each picture alone, as a problem."""
        readings = map(self.read_diagram, pictures, letters or [set()] * len(pictures))
        return [to_problem(Draft(each.statements, notes=each.notes, unit=each.unit), each.figure) for each in readings]

    def read_diagram(self, picture: Image.Image, letters: set[str]) -> DiagramReading:
        """`letters` are those that the text has. Raises `InputError` for a picture with no figure."""
        return diagram_of(self.read(picture, letters))

    def read(self, picture: Image.Image, letters: set[str]) -> Reading:
        original = clean_page(picture)
        return Reading(*detect_at_best_scale(original, self.model), letters, original)
