"""What the page's buttons do, apart from how the page shows it."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fgeo_parser.cdl import CDLError, Problem, check_problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.cdl.statements import parse_in
from fgeo_parser.errors import InputError
from fgeo_parser.figure.geogebra import write_ggb
from fgeo_parser.report.overlay import figure_of


def corrected(parsed: Problem | None, boxes: Sequence[str]) -> Problem:
    """The problem in the four boxes, which hold one statement a line."""
    lines = {
        key: [line.strip() for line in box.splitlines() if line.strip()]
        for key, box in zip(CDL_KEYS, boxes, strict=True)
    }
    for key, statements in lines.items():
        for statement in statements:  # so the solution, which is Markdown, can quote nothing but CDL
            try:
                parse_in(key, statement)
            except CDLError as error:
                raise InputError(f"{statement[:80]} cannot be read: {error}") from error
    goals = lines.pop("goal_cdl")
    if len(goals) > 1:
        raise InputError("A problem has one goal. Remove the others.")
    if not goals and not any(lines.values()):
        raise InputError("There is no CDL to solve. Read a problem first, or type its statements.")
    problem = Problem.from_dict({**lines, "goal_cdl": next(iter(goals), None)})
    if parsed and all(problem.statements(key) == parsed.statements(key) for key in CDL_KEYS):
        return parsed
    # The coordinates are of the construction that was read, and would overrule another.
    if parsed and problem.construction_cdl == parsed.construction_cdl:
        problem = replace(problem, figure=parsed.figure, diagram=parsed.diagram)
    return replace(problem, warnings=[finding.message for finding in check_problem(problem)])


def downloads(problem: Problem, folder: Path) -> tuple[str, str | None]:
    """The paths of the problem's JSON and, if it has a figure, of its .ggb."""
    own = Path(tempfile.mkdtemp(dir=folder))
    problem.save(own / "problem.json")
    if problem.figure:
        write_ggb(figure_of(problem), own / "figure.ggb")
    return str(own / "problem.json"), str(own / "figure.ggb") if problem.figure else None
