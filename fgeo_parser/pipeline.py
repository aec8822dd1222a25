"""From pictures and texts to checked problems: run the two parsers, merge their CDL, and say what is doubtful."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from fgeo_parser.cdl import Problem, check_problem
from fgeo_parser.cdl.normal import distinct
from fgeo_parser.errors import InputError

if TYPE_CHECKING:
    from PIL import Image

    from fgeo_parser.models.diagram_parser import DiagramParser
    from fgeo_parser.models.text_parser import TextParser

FilePath = str | os.PathLike[str]

_DIAGRAM_KEYS = {"construction_cdl", "image_cdl"}
_TEXT_KEYS = {"text_cdl", "goal_cdl"}


@dataclass(frozen=True)
class Request:
    """One problem to parse. `given` maps CDL keys to values that are taken as they are."""

    diagram: FilePath | Image.Image | None = None
    text: str | None = None
    given: Mapping[str, Any] = field(default_factory=dict)
    grounded: bool = True  # whether the text parser sees the diagram's CDL; in the paper it does not


@dataclass
class _Job:
    """A request on its way. `picture` and `text` are set only if a model has to read them."""

    request: Request
    picture: Any = None
    text: str = ""
    problem: Problem = field(default_factory=Problem)
    error: Exception | None = None


def parse(
    diagram: FilePath | Image.Image | None = None,
    text: str | None = None,
    *,
    diagram_model: FilePath | None = None,
    text_model: FilePath | None = None,
) -> Problem:
    """Parse one problem from its picture or .ggb, its text, or both. Raises `InputError` for input that cannot be used.

    A model is a training run's folder, a checkpoint or a weights folder. It is loaded once and kept.

    >>> parse(text="In triangle ABC, AB = 5. Find AC.").goal_cdl
    'Value(LengthOfLine(AC))'
    """
    paths = (os.path.abspath(os.path.expanduser(path)) if path else None for path in (diagram_model, text_model))
    return shared_pipeline(*paths).parse(Request(diagram, text))


@lru_cache(maxsize=2)
def shared_pipeline(diagram_model: str | None, text_model: str | None) -> Pipeline:
    return Pipeline(diagram_model, text_model)


class Pipeline:
    """Both parsers, each loaded when it is first needed. With no `text_model`, the shipped one is used."""

    def __init__(
        self, diagram_model: FilePath | None = None, text_model: FilePath | None = None, *, beams: int | None = None
    ) -> None:
        self.diagram_model = diagram_model
        self.text_model = text_model
        self.beams = beams

    @cached_property
    def diagram_parser(self) -> DiagramParser:
        from fgeo_parser.models.diagram_parser import CaptionParser

        assert self.diagram_model is not None
        return self._set_up(CaptionParser.load(self.diagram_model))

    @cached_property
    def text_parser(self) -> TextParser:
        from fgeo_parser.models.text_parser import TextParser

        return self._set_up(TextParser.load(self.text_model))

    def _set_up(self, parser: Any) -> Any:
        import torch

        parser.beams = self.beams or parser.beams
        if torch.cuda.is_available():
            parser.model.cuda()
        return parser

    def parse(self, request: Request) -> Problem:
        [result] = self.parse_batch([request])
        if isinstance(result, Exception):
            raise result
        return result

    def parse_batch(self, requests: Sequence[Request]) -> list[Problem | Exception]:
        """Each request's problem, or what went wrong with it. Only a model that cannot be loaded raises."""
        jobs = [self._accept(request) for request in requests]
        if waiting := [job for job in jobs if job.picture is not None and not job.error]:
            _run(_read_pictures, self.diagram_parser, waiting)
        for job in jobs:
            job.problem = replace(job.problem, **job.request.given)
        if waiting := [job for job in jobs if job.text and not job.error]:
            _run(_read_texts, self.text_parser, waiting)
        return [job.error or _finished(job) for job in jobs]

    def _accept(self, request: Request) -> _Job:
        job = _Job(request)
        try:
            if not isinstance(request.text, str | None):
                raise InputError(f"The text must be a string, not {type(request.text).__name__}.")
            text = (request.text or "").strip()
            if request.diagram is None and not text and not request.given:
                raise InputError("There is nothing to parse. Give a diagram, a text or both.")
            if text and not request.given.keys() >= _TEXT_KEYS:
                from fgeo_parser.text import check_text

                check_text(text)
                job.text = text
            if request.diagram is not None and not request.given.keys() >= _DIAGRAM_KEYS:
                if isinstance(request.diagram, str | os.PathLike) and str(request.diagram).lower().endswith(".ggb"):
                    job.problem = _read_geogebra(request.diagram, job)
                else:
                    job.picture = self._picture(request.diagram)
        except InputError as error:
            job.error = error
        return job

    def _picture(self, diagram: FilePath | Image.Image) -> Image.Image:
        from PIL import Image

        from fgeo_parser.vision.picture import load_picture

        if not isinstance(diagram, str | os.PathLike | Image.Image):
            raise InputError(f"The diagram must be a path or a PIL image, not {type(diagram).__name__}.")
        picture = load_picture(diagram)
        if self.diagram_model is None:
            raise InputError(
                "A picture needs --diagram-model (diagram_model= in Python), since no diagram model is shipped. "
                "Train one with `python -m fgeo_parser.train`, and give its run's folder."
            )
        return picture


def _run(step: Callable[[Any, list[_Job]], None], parser: Any, jobs: list[_Job]) -> None:
    """Run a step on the whole batch. If that fails, go one by one, so that only the culprit is lost."""
    try:
        step(parser, jobs)
    except Exception as error:  # handed to the caller, which raises it or reports it
        if len(jobs) == 1:
            jobs[0].error = error
        else:
            for job in jobs:
                _run(step, parser, [job])


def _read_geogebra(path: FilePath, job: _Job) -> Problem:
    """Points that the text names stay in the construction, and no other point is given their letters."""
    from fgeo_parser.figure import formalise
    from fgeo_parser.figure.geogebra import read_ggb

    stated = " ".join(str(job.request.given.get(key)) for key in _TEXT_KEYS)
    if job.text:
        from fgeo_parser.text.normalise import normalise

        stated += " " + normalise(job.text)
    letters = set(re.findall("[A-Z](?![a-z])", stated))
    figure, skipped = read_ggb(path, reserved=letters)
    problem = formalise(figure, keep=letters)
    return replace(problem, warnings=skipped + problem.warnings)


def _read_pictures(parser: DiagramParser, jobs: list[_Job]) -> None:
    for job, problem in zip(jobs, parser.parse([job.picture for job in jobs]), strict=True):
        job.problem = problem


def _read_texts(parser: TextParser, jobs: list[_Job]) -> None:
    diagrams = [job.problem if job.request.grounded and job.problem != Problem() else None for job in jobs]
    for job, reading in zip(jobs, parser.parse([job.text for job in jobs], diagrams), strict=True):
        job.problem = replace(
            job.problem,
            construction_cdl=job.problem.construction_cdl + reading.construction_cdl,
            figure=job.problem.figure or reading.figure,
            text_cdl=reading.text_cdl,
            goal_cdl=reading.goal_cdl,
            warnings=job.problem.warnings + reading.warnings,
            # Another reading would overwrite what was given.
            alternatives=[] if job.request.given.keys() & _TEXT_KEYS else reading.alternatives,
        )


def _finished(job: _Job) -> Problem:
    # Each list is de-duplicated alone: as in the dataset, a fact that both sources state stays in both.
    problem = replace(
        job.problem,
        construction_cdl=distinct(job.problem.construction_cdl),
        image_cdl=distinct(job.problem.image_cdl),
        text_cdl=distinct(job.problem.text_cdl),
    )
    problem = replace(problem, **job.request.given)
    findings = [finding.message for finding in check_problem(problem)]
    return replace(problem, warnings=list(dict.fromkeys(problem.warnings + findings)))
