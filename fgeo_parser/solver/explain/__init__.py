"""A proof in words, in English or Chinese."""

from fgeo_parser.solver.explain.prose import Explanation
from fgeo_parser.solver.explain.step import Step

__all__ = ["Explanation", "Step"]
