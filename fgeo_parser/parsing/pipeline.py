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
from fgeo_parser.parsing.loading import DiagramParser, load_diagram_parser, load_text_parser

if TYPE_CHECKING:
    from PIL import Image

    from fgeo_parser.text.parser import TextParser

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
    is_revisable: bool = False  # whether the text may change what was read from the picture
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
    """Both parsers, each loaded when it is first needed. Where no model is named, the shipped one is used."""

    def __init__(
        self, diagram_model: FilePath | None = None, text_model: FilePath | None = None, *, beams: int | None = None
    ) -> None:
        self.diagram_model = diagram_model
        self.text_model = text_model
        self.beams = beams

    @cached_property
    def diagram_parser(self) -> DiagramParser:
        return load_diagram_parser(self.diagram_model, self.beams)

    @cached_property
    def text_parser(self) -> TextParser:
        return load_text_parser(self.text_model, self.beams)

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
                    job.picture = _picture(request.diagram)
        except InputError as error:
            job.error = error
        return job


def _picture(diagram: FilePath | Image.Image) -> Image.Image:
    from PIL import Image

    from fgeo_parser.vision.picture import load_picture

    if not isinstance(diagram, str | os.PathLike | Image.Image):
        raise InputError(f"The diagram must be a path or a PIL image, not {type(diagram).__name__}.")
    return load_picture(diagram)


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

    letters = _letters(job)
    figure, skipped = read_ggb(path, reserved=letters)
    problem = formalise(figure, keep=letters)
    return replace(problem, warnings=skipped + problem.warnings)


def _letters(job: _Job) -> set[str]:
    """Of the points that the text, or the CDL in its place, speaks of."""
    stated = " ".join(str(job.request.given.get(key)) for key in _TEXT_KEYS)
    letters = set(re.findall("[A-Z](?![a-z])", stated))
    if job.text:
        from fgeo_parser.parsing.reconcile import letters_of

        letters |= letters_of(job.text)
    return letters


def _read_pictures(parser: DiagramParser, jobs: list[_Job]) -> None:
    from fgeo_parser.vision.parser import GroundedParser

    pictures = [job.picture for job in jobs]
    if isinstance(parser, GroundedParser):
        problems = parser.parse(pictures, [_letters(job) if job.request.grounded else set() for job in jobs])
    else:
        problems = parser.parse(pictures)
    for job, problem in zip(jobs, problems, strict=True):
        job.problem = problem
        job.is_revisable = isinstance(parser, GroundedParser) and job.request.grounded and not job.request.given


def _read_texts(parser: TextParser, jobs: list[_Job]) -> None:
    """A picture's reading is revised by its text, and the text is then grounded on the revised figure."""
    from fgeo_parser.parsing.reconcile import completed, reconciled

    diagrams = [job.problem for job in jobs]
    merged = _merged(parser, jobs, diagrams)
    revised = {}
    for index, (job, diagram, problem) in enumerate(zip(jobs, diagrams, merged, strict=True)):
        draft = replace(diagram, text_cdl=problem.text_cdl, goal_cdl=problem.goal_cdl)
        if job.is_revisable and (better := completed(draft, job.text)) is not draft:
            revised[index] = better
    if revised:
        again = dict(zip(revised, _merged(parser, [jobs[i] for i in revised], [*revised.values()]), strict=True))
        merged = [again.get(index, problem) for index, problem in enumerate(merged)]
    merged = [reconciled(p, job.text) if job.is_revisable else p for job, p in zip(jobs, merged, strict=True)]
    for job, problem in zip(jobs, merged, strict=True):
        job.problem = problem


def _merged(parser: TextParser, jobs: list[_Job], diagrams: list[Problem]) -> list[Problem]:
    seen = [d if job.request.grounded and d != Problem() else None for job, d in zip(jobs, diagrams, strict=True)]
    return [
        replace(
            diagram,
            construction_cdl=diagram.construction_cdl + reading.construction_cdl,
            figure=diagram.figure or reading.figure,
            text_cdl=reading.text_cdl,
            goal_cdl=reading.goal_cdl,
            warnings=diagram.warnings + reading.warnings,
            # Another reading would overwrite what was given.
            alternatives=[] if job.request.given.keys() & _TEXT_KEYS else reading.alternatives,
        )
        for job, diagram, reading in zip(jobs, diagrams, parser.parse([job.text for job in jobs], seen), strict=True)
    ]


def _finished(job: _Job) -> Problem:
    # Each list is de-duplicated alone: as in the dataset, a fact that both sources state stays in both.
    problem = replace(
        job.problem,
        construction_cdl=distinct(job.problem.construction_cdl),
        image_cdl=distinct(job.problem.image_cdl),
        text_cdl=distinct(job.problem.text_cdl),
    )
    problem = replace(problem, **job.request.given, diagram=job.request.diagram)
    findings = [finding.message for finding in check_problem(problem)]
    return replace(problem, warnings=list(dict.fromkeys(problem.warnings + findings)))
