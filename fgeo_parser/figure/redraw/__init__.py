"""From CDL back to a figure."""

from fgeo_parser.figure.redraw.search import Redrawing, redraw

__all__ = ["Redrawing", "redraw"]
