"""The two protocols by which any reader of texts or pictures enters the pipeline."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, runtime_checkable

if TYPE_CHECKING:
    from PIL import Image

    from fgeo_parser.cdl import Problem
    from fgeo_parser.cdl.draft import Draft
    from fgeo_parser.figure.diagram_reading import DiagramReading


class TextReading(Protocol):
    """A text that was read once. What its names stand for is left until there is a diagram."""

    letters: set[str]  # of its points and lines, and its numbers of angles
    cites_figure: bool
    is_cdl: bool  # whether its drafts have their `cdl` already, which is then left as it is

    def draft(self, diagram: DiagramReading) -> Draft:
        """An empty `diagram` stands for none."""

    def other_drafts(self, diagram: DiagramReading) -> list[Draft]:
        """The next-best readings, best first."""


class TextReader(Protocol):
    def read_texts(self, texts: list[str]) -> Sequence[TextReading]: ...


class DiagramParser(Protocol):
    """Any way of reading pictures."""

    def parse(self, pictures: list[Image.Image]) -> list[Problem]:
        """Return one problem for each picture, with its construction CDL and image CDL."""


@runtime_checkable
class FigureReader(Protocol):
    """A diagram parser that finds coordinates. The text may then correct and complete what it read."""

    def read_diagram(self, picture: Image.Image, letters: set[str]) -> DiagramReading:
        """`letters` are the text's. Raises `InputError` for a picture with no figure."""
