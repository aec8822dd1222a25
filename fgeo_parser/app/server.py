"""The page's routes. The browser holds the problem and its corrections, and sends them with every request."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, File, Form, HTTPException, UploadFile
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Json

from fgeo_parser.app.corrections import Correction, corrected, with_cdl
from fgeo_parser.app.view import view
from fgeo_parser.cdl.wording import LANGUAGES
from fgeo_parser.errors import InputError
from fgeo_parser.messages import message, table
from fgeo_parser.parsing.pipeline import parse
from fgeo_parser.parsing.worksheets import meant, split
from fgeo_parser.paths import EXAMPLES_DIR
from fgeo_parser.service.gate import Gate
from fgeo_parser.service.work import Settings
from fgeo_parser.solver.solve import solve

_WAITING = 8  # requests


class Asked(BaseModel):
    text: str = ""
    language: str | None = None  # without it, the problem's own
    page_language: str = "en"  # for a refusal, before the problem's language is known
    number: str | None = None  # of one problem of a worksheet
    corrections: list[Correction] = []
    cdl: dict[str, str] | None = None


def create_app(settings: Settings) -> FastAPI:
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    app.add_middleware(Gate, capacity=_WAITING, api_key=None)
    one_at_a_time = threading.Lock()

    @app.get("/words")
    def words() -> dict[str, dict[str, str]]:
        codes = [code for code in table() if code.startswith("app_")]
        return {language: {code[4:]: table()[code][language] for code in codes} for language in LANGUAGES}

    @app.post("/view")
    def views(asked: Annotated[Json[Asked], Form()], diagram: Annotated[UploadFile | None, File()] = None) -> Any:
        if not {asked.language or "en", asked.page_language} <= set(LANGUAGES):
            raise HTTPException(422, f"The language must be one of {', '.join(LANGUAGES)}.")
        if diagram is None and not asked.text.strip():
            raise HTTPException(422, message("app_nothing", asked.page_language))
        try:
            with one_at_a_time, _diagrams(diagram, bool(asked.text.strip())) as diagrams:
                numbers = [each for each in diagrams if each == asked.number] or list(meant(diagrams, asked.text))
                return [_solved(number, diagrams[number], asked, settings, len(numbers) > 1) for number in numbers]
        except InputError as error:
            raise HTTPException(422, str(error)) from error

    app.mount("/examples", StaticFiles(directory=EXAMPLES_DIR))
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


@contextmanager
def _diagrams(upload: UploadFile | None, is_text_typed: bool) -> Iterator[dict[str, Any]]:
    if upload is None:
        yield {"1": None}
    elif (upload.filename or "").lower().endswith(".ggb"):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "figure.ggb").write_bytes(upload.file.read())
            yield {"1": path}
    else:
        yield _split(upload.file.read(), is_text_typed)


_split = lru_cache(maxsize=1)(split)  # each correction sends the page again, and reading its words takes seconds


def _solved(number: str, diagram: Any, asked: Asked, settings: Settings, is_one_of_many: bool) -> dict[str, Any]:
    try:
        problem = parse(diagram, asked.text, diagram_model=settings.diagram_model, text_model=settings.text_model)
    except InputError as error:
        if not is_one_of_many:
            raise
        return {"number": number, "error": str(error)}
    language = asked.language or (problem.draft.language if problem.draft else "en")
    problem = corrected(problem, asked.corrections, language)
    if asked.cdl is not None:
        problem = with_cdl(problem, asked.cdl, language)
    return {"number": number, "language": language, **view(problem, solve(problem, settings.timeout), language)}
