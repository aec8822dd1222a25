"""Figures as pictures."""

from fgeo_parser.figure.drawing.render import Drawing, render
from fgeo_parser.figure.drawing.styles import STYLES, Style, random_style

__all__ = ["STYLES", "Drawing", "Style", "random_style", "render"]
