"""From a problem to its answer and worded solution, by way of other readings and auxiliary lines."""

from fgeo_parser.solving.search import solve
from fgeo_parser.solving.solution import Solution

__all__ = ["Solution", "solve"]
