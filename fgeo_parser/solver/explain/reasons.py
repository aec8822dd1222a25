"""Why each theorem holds, in a few words."""

from functools import cache
from importlib.resources import files

from fgeo_parser.solver.proof import Application


@cache
def reasons() -> dict[str, list[str]]:
    """Each theorem's English and Chinese reason."""
    lines = files(__package__).joinpath("reasons.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(" | ") for line in lines if line and not line.startswith("#"))
    return {name: wordings for name, *wordings in rows}


def reason(application: Application, zh: bool) -> str:
    return reasons()[application.theorem.removeprefix("mirror_")][zh].format(*application.arguments)
