"""The order of the stages: the text is read once, the picture is read once, and one step makes them agree."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.draft import Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.problem import STATEMENT_LISTS, separated
from fgeo_parser.errors import InputError
from fgeo_parser.parsing.loading import load_diagram_parser, load_text_reader
from fgeo_parser.parsing.readers import DiagramParser, FigureReader, TextReader, TextReading

if TYPE_CHECKING:
    from fgeo_parser.figure.diagram_reading import DiagramReading
    from fgeo_parser.page import PrintedProblem
    from fgeo_parser.vision.picture import Source

FilePath = str | os.PathLike[str]

_DIAGRAM_KEYS = {"construction_cdl", "image_cdl"}
_TEXT_KEYS = {"text_cdl", "goal_cdl"}


@dataclass(frozen=True)
class Request:
    """One problem to parse. `given` maps CDL keys to values that are taken as they are."""

    diagram: Source | PrintedProblem | None = None
    text: str | None = None
    given: Mapping[str, Any] = field(default_factory=dict)
    grounded: bool = True  # whether the text parser sees the diagram's CDL; in the paper it does not


@dataclass
class _Job:
    """A request on its way. `picture` and `text` are set only if a model has to read them."""

    request: Request
    printed: PrintedProblem | None = None
    picture: Any = None
    geogebra: FilePath | None = None
    text: str = ""
    text_reading: TextReading | None = None
    diagram_reading: DiagramReading | None = None
    unreadable: InputError | None = None  # why the picture gave no figure
    problem: Problem = field(default_factory=Problem)
    error: Exception | None = None


def parse(
    diagram: Source | PrintedProblem | None = None,
    text: str | None = None,
    *,
    diagram_model: FilePath | None = None,
    text_model: FilePath | None = None,
) -> Problem:
    """Parse one problem from its picture or .ggb, its text, or both. Raises `InputError` for input that cannot be used.

    With no text, the question is read from the picture, which may be a screenshot, a photo or a PDF.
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
    def text_reader(self) -> TextReader:
        return load_text_reader(self.text_model, self.beams)

    def parse(self, request: Request) -> Problem:
        [result] = self.parse_batch([request])
        if isinstance(result, Exception):
            raise result
        return result

    def parse_batch(self, requests: Sequence[Request]) -> list[Problem | Exception]:
        """Each request's problem, or what went wrong with it. Only a model that cannot be loaded raises."""
        jobs = [self._accept(request) for request in requests]
        if waiting := [job for job in jobs if job.text and not job.error]:
            _run(partial(_read_texts, self.text_reader), waiting)
        if waiting := [job for job in jobs if job.picture is not None and not job.error]:
            _run(partial(_read_pictures, self.diagram_parser), waiting)
        if waiting := [job for job in jobs if job.printed and job.printed.glyphs and not job.error]:
            _run(partial(_settle_printed_texts, self.text_reader), waiting)
        for job in jobs:
            if not job.error:
                _run(_finish, [job])
        return [job.error or job.problem for job in jobs]

    def _accept(self, request: Request) -> _Job:
        lists = {key: separated(request.given[key]) for key in STATEMENT_LISTS if key in request.given}
        job = _Job(request := replace(request, given={**request.given, **lists}))
        try:
            if not isinstance(request.text, str | None):
                raise InputError(f"The text must be a string, not {type(request.text).__name__}.")
            text = (request.text or "").strip()
            if request.diagram is None and not text and not request.given:
                raise InputError("There is nothing to parse. Give a diagram, a text or both.")
            if text and not request.given.keys() >= _TEXT_KEYS:
                job.text = request.text or ""
            if request.diagram is not None and not request.given.keys() >= _DIAGRAM_KEYS:
                if isinstance(request.diagram, str | os.PathLike) and str(request.diagram).lower().endswith(".ggb"):
                    job.geogebra = request.diagram
                else:
                    _accept_page(job, request.diagram)
        except InputError as error:
            job.error = error
        return job


def _accept_page(job: _Job, page: Source | PrintedProblem) -> None:
    """A typed text wins over the printed one."""
    from fgeo_parser.parsing.printed import only_problem, with_text_chosen

    is_text_given = bool(job.text or job.request.given.keys() & _TEXT_KEYS)
    printed = only_problem(page, job.text, is_text_given)
    job.printed = with_text_chosen(printed) if printed.glyphs and not is_text_given else replace(printed, glyphs=())
    job.picture, job.text = job.printed.figure, job.text or job.printed.text


def _run(step: Callable[[list[_Job]], None], jobs: list[_Job]) -> None:
    """Run a step on the whole batch. If that fails, go one by one, so that only the culprit is lost."""
    try:
        step(jobs)
    except Exception as error:  # handed to the caller, which raises it or reports it
        if len(jobs) == 1:
            jobs[0].error = error
        else:
            for job in jobs:
                _run(step, [job])


def _letters(job: _Job) -> set[str]:
    """Of the points that the text, or the CDL in its place, speaks of."""
    stated = " ".join(str(job.request.given.get(key)) for key in _TEXT_KEYS)
    letters = set(re.findall("[A-Z](?![a-z])", stated))
    return letters | job.text_reading.letters if job.text_reading else letters


def _read_texts(reader: TextReader, jobs: list[_Job]) -> None:
    for job, reading in zip(jobs, reader.read_texts([job.text for job in jobs]), strict=True):
        job.text_reading = reading


def _read_pictures(parser: DiagramParser, jobs: list[_Job]) -> None:
    from fgeo_parser.figure.diagram_reading import DiagramReading

    if not isinstance(parser, FigureReader):
        for job, problem in zip(jobs, parser.parse([job.picture for job in jobs]), strict=True):
            job.diagram_reading = DiagramReading.of_problem(problem)
        return
    for job in jobs:
        try:
            job.diagram_reading = parser.read_diagram(job.picture, _letters(job) if job.request.grounded else set())
        except InputError as error:
            job.unreadable = error


def _settle_printed_texts(reader: TextReader, jobs: list[_Job]) -> None:
    """The figure's letters choose among the unclear ones of a printed question."""
    from fgeo_parser.parsing.printed import PrintedReading, with_letters_of

    for job in jobs:
        assert job.printed and job.text_reading
        printed = with_letters_of(job.printed, job.diagram_reading) if job.diagram_reading else job.printed
        reading = job.text_reading if printed.text == job.text else reader.read_texts([printed.text])[0]
        job.text_reading = PrintedReading(reading, printed)


def _read_geogebra(path: FilePath, letters: set[str]) -> DiagramReading:
    """No point that the file leaves unnamed is given one of the text's letters."""
    from fgeo_parser.figure.diagram_reading import DiagramReading
    from fgeo_parser.figure.geogebra.reader import read_with_facts

    figure, skipped, facts = read_with_facts(path, reserved=letters)
    reading = DiagramReading.of_figure(figure, (Note.of("parser_remark", text=warning) for warning in skipped))
    reading.statements += [Statement(fact, "picture") for fact in facts]
    return reading


def _finish(jobs: list[_Job]) -> None:
    from fgeo_parser.figure.diagram_reading import DiagramReading
    from fgeo_parser.parsing.assemble import assemble
    from fgeo_parser.parsing.sketching import needs_picture

    [job] = jobs
    request, diagram = job.request, job.diagram_reading or DiagramReading()
    if job.geogebra:
        diagram = _read_geogebra(job.geogebra, _letters(job))
    if job.printed:
        from fgeo_parser.parsing.printed import on_page, without_scribbles

        if job.printed.is_photo and job.text_reading:
            diagram = without_scribbles(diagram, job.text_reading)
        diagram = on_page(diagram, job.printed)
    if job.unreadable:
        if job.text_reading is None or needs_picture(job.text_reading):
            raise job.unreadable
        diagram.notes.append(Note.of("picture_unused", cause=job.unreadable))
    job.problem = assemble(job.text_reading, diagram, request.given, request.grounded)
    if not job.printed:
        job.problem.diagram = request.diagram
    elif job.diagram_reading:
        job.problem.diagram = job.printed.picture
