"""The default diagram parser: a small network sees, and exact geometry formalises."""

from collections.abc import Sequence

from PIL import Image

from fgeo_parser.cdl import Problem
from fgeo_parser.figure import formalise
from fgeo_parser.runtime.backends import DetectorBackend
from fgeo_parser.vision.preprocess import clean_page
from fgeo_parser.vision.reading import Reading
from fgeo_parser.vision.scale import detect_at_best_scale


class GroundedParser:
    def __init__(self, model: DetectorBackend) -> None:
        self.model = model

    def parse(self, pictures: list[Image.Image], letters: Sequence[set[str]] | None = None) -> list[Problem]:
        """`letters` are those that each picture's text has. Raises `InputError` for a picture with no figure."""
        hints = letters or [set()] * len(pictures)
        return [formalised(self.read(picture, known)) for picture, known in zip(pictures, hints, strict=True)]

    def read(self, picture: Image.Image, letters: set[str]) -> Reading:
        return Reading(*detect_at_best_scale(clean_page(picture), self.model), letters)


def formalised(reading: Reading) -> Problem:
    problem = formalise(reading.figure(), keep=reading.letters)
    problem.warnings += [doubt.message for doubt in reading.doubts]
    for doubt in reading.doubts:
        if doubt.corners:
            low, high = map(reading.page.in_picture, doubt.corners)
            box = [round(z, 1) for z in (low.real, low.imag, high.real, high.imag)]
            problem.extra.setdefault("doubts", []).append({"box": box, "message": doubt.message})
    return problem
