"""A figure from any file that holds one."""

from pathlib import Path

from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.figure.geogebra import is_ggb, read_ggb
from fgeo_parser.figure.model import Figure
from fgeo_parser.files import read_json


def load_figure(path: str | Path) -> tuple[Figure, list[str]]:
    """From a .ggb or the JSON of a figure or a problem, with warnings. A problem with no figure is redrawn."""
    if is_ggb(path):
        return read_ggb(path)
    data = read_json(path)
    if isinstance(data, dict) and "points" in data:
        return Figure.from_dict(data), []
    problem = Problem.load(path)
    if problem.figure:
        return Figure.from_dict(problem.figure), []
    from fgeo_parser.figure.redraw import redraw  # SciPy is slow to import

    found = redraw(problem)
    if found.figure is None:
        raise InputError(f"{path} has no figure, and none could be drawn from its construction: {found.difference}.")
    warnings = [f"The drawing does not honour {fact}." for fact in found.unmet]
    if found.difference:
        warnings.append(f"The drawing's construction differs: {found.difference}.")
    return found.figure, warnings
