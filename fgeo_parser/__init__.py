"""Reads plane-geometry problems and writes them in FormalGeo's formal language.

Importing the package is quick: torch is imported when a model is first needed.
"""

from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.pipeline import parse

__version__ = "0.1.0"
__all__ = ["InputError", "Problem", "__version__", "parse"]
