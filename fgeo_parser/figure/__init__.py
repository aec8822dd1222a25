"""Figures with coordinates: to CDL, to and from GeoGebra, drawn, generated and redrawn."""

from fgeo_parser.figure.formalise import formalise
from fgeo_parser.figure.model import Circle, Figure, Label, Mark, Segment

__all__ = ["Circle", "Figure", "Label", "Mark", "Segment", "formalise"]
