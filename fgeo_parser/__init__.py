"""Reads plane-geometry problems, writes them in FormalGeo's formal language, and solves them.

Importing the package is quick: a model is loaded when it is first needed, and SymPy when the solver is.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.parsing.pipeline import parse
from fgeo_parser.parsing.worksheets import parse_all

if TYPE_CHECKING:
    from fgeo_parser.solver.solution import Solution
    from fgeo_parser.solver.solve import solve

__version__ = "0.3.0"
__all__ = ["InputError", "Problem", "Solution", "__version__", "parse", "parse_all", "solve"]


def __getattr__(name: str) -> Any:
    if name in ("Solution", "solve"):
        return getattr(import_module(f"fgeo_parser.solver.{name.lower()}"), name)
    raise AttributeError(f"module 'fgeo_parser' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
