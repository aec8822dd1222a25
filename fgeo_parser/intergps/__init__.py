"""Inter-GPS's logic forms: their syntax and spellings, and the ways from a figure and to CDL."""

from fgeo_parser.intergps.diagram import Diagram
from fgeo_parser.intergps.forms import Form, parse_form
from fgeo_parser.intergps.spellings import normal_form, vary
from fgeo_parser.intergps.to_cdl import to_cdl
from fgeo_parser.intergps.to_forms import to_diagram

__all__ = ["Diagram", "Form", "normal_form", "parse_form", "to_cdl", "to_diagram", "vary"]
