"""From a problem to its answer and worded solution, by way of other readings and auxiliary lines."""

from fgeo_parser.solving.search import DEFAULT_TIMEOUT, solve
from fgeo_parser.solving.solution import Solution

__all__ = ["DEFAULT_TIMEOUT", "Solution", "solve"]
