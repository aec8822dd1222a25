"""The default diagram parser: a small network sees, and exact geometry formalises."""

from collections.abc import Iterator, Sequence

from PIL import Image

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.cdl.notes import Note
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding import to_problem
from fgeo_parser.runtime.backends import DetectorBackend
from fgeo_parser.vision.preprocess import clean_page
from fgeo_parser.vision.reading import Reading
from fgeo_parser.vision.scale import detect_at_best_scale


class GroundedParser:
    def __init__(self, model: DetectorBackend) -> None:
        self.model = model

    def parse(self, pictures: list[Image.Image], letters: Sequence[set[str]] | None = None) -> list[Problem]:
        """Each picture alone, as a problem."""
        readings = map(self.read_diagram, pictures, letters or [set()] * len(pictures))
        return [to_problem(Draft(each.statements, notes=each.notes, unit=each.unit), each.figure) for each in readings]

    def read_diagram(self, picture: Image.Image, letters: set[str]) -> DiagramReading:
        """`letters` are those that the text has. Raises `InputError` for a picture with no figure."""
        reading = self.read(picture, letters)
        return DiagramReading.of_figure(reading.figure(), _notes(reading))

    def read(self, picture: Image.Image, letters: set[str]) -> Reading:
        return Reading(*detect_at_best_scale(clean_page(picture), self.model), letters)


def _notes(reading: Reading) -> Iterator[Note]:
    for doubt in reading.doubts:
        box = None
        if doubt.corners:
            low, high = map(reading.page.in_picture, doubt.corners)
            box = round(low.real, 1), round(low.imag, 1), round(high.real, 1), round(high.imag, 1)
        yield Note.of("parser_remark", box=box, text=doubt.message)
