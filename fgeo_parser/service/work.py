"""What a worker process does with one request."""

import json
from dataclasses import dataclass
from pathlib import Path

from fgeo_parser.errors import InputError


@dataclass(frozen=True)
class Settings:
    diagram_model: str | None = None
    text_model: str | None = None
    timeout: float = 10.0  # the solver's, in seconds


@dataclass(frozen=True)
class Job:
    solves: bool
    diagram: bytes | Path | None  # a .ggb comes as a file, which the service removes afterwards
    text: str | None
    language: str = "en"


def answer(job: Job, settings: Settings) -> bytes:
    """What `--json` prints. Raises `InputError`."""
    from fgeo_parser import parse, solve

    problem = parse(job.diagram, job.text, diagram_model=settings.diagram_model, text_model=settings.text_model)
    if not job.solves:
        printed = {"text": problem.draft.text} if problem.draft and problem.draft.text_from_picture else {}
        return json.dumps(problem.to_dict() | printed).encode()
    report = solve(problem, settings.timeout).to_dict(job.language)
    if report["status"] == "invalid":
        raise InputError(report["reason"])
    return json.dumps(report).encode()


def warm_up(settings: Settings) -> None:
    """Loads the models and the theorems, so that no request waits for them."""
    from fgeo_parser.paths import EXAMPLES_DIR

    answer(Job(True, (EXAMPLES_DIR / "altitude.png").read_bytes(), "In △ABC, DC = 9. Find AC."), settings)
