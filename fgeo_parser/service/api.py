"""The routes."""

import tempfile
from contextlib import ExitStack
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Depends, FastAPI, File, Form, HTTPException, Request, Response, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from pydantic import BeforeValidator

from fgeo_parser import __version__
from fgeo_parser.service import schemas
from fgeo_parser.service.gate import Gate
from fgeo_parser.service.pool import Pool
from fgeo_parser.service.work import Job

Diagram = Annotated[UploadFile | None, File(description="A picture, a PDF of one page, or a GeoGebra .ggb file")]
Text = Annotated[str | None, Form(description="In English or Chinese. Without it, the picture's own question is read")]
Language = Annotated[
    Literal["en", "zh"], BeforeValidator(lambda name: str(name).strip().lower()), Form(description="Of the solution")
]

_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Refusal, "description": description}
    for status, description in {
        400: "The body is not a form",
        401: "The API key is missing or wrong",
        413: "The upload is past the limit",
        422: "The problem cannot be used, or is past the caps on time and memory",
        500: "The worker failed",
        503: "The queue is full. Try again after Retry-After seconds",
    }.items()
}


def create_api(pool: Pool, queue: int, api_key: str | None = None) -> FastAPI:
    """`queue` is how many requests may wait for a worker."""
    # The pages that FastAPI offers for the schema load scripts from other hosts, so they are off.
    api = FastAPI(title="FGeo-Parser", version=__version__, docs_url=None, redoc_url=None)
    api.add_middleware(Gate, capacity=len(pool.workers) + queue, api_key=api_key)
    keyed = [Depends(HTTPBearer(auto_error=False))] if api_key else []  # for the schema; the gate checks it

    @api.exception_handler(RequestValidationError)
    def refuse_form(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
        return JSONResponse({"detail": " ".join(faults)}, HTTPStatus.UNPROCESSABLE_ENTITY)

    async def reply(solves: bool, upload: UploadFile | None, text: str | None, language: str) -> Response:
        content = await upload.read() if upload else b""
        name = (upload.filename or "") if upload else ""
        with ExitStack() as cleanup:
            diagram: bytes | Path | None = content if content or name else None
            if name.lower().endswith(".ggb"):
                diagram = Path(cleanup.enter_context(tempfile.TemporaryDirectory())) / "diagram.ggb"
                diagram.write_bytes(content)
            status, body = await pool.run(Job(solves, diagram, text, language))
        if isinstance(body, str):
            raise HTTPException(status, body.replace(str(diagram), name) if isinstance(diagram, Path) else body)
        return Response(body, media_type="application/json")

    @api.post("/parse", response_model=schemas.Problem, responses=_REFUSALS, dependencies=keyed)
    async def parse(diagram: Diagram = None, text: Text = None, lang: Language = "en") -> Response:
        """Read a problem into CDL."""
        return await reply(False, diagram, text, lang)

    @api.post("/solve", response_model=schemas.Solution, responses=_REFUSALS, dependencies=keyed)
    async def solve(diagram: Diagram = None, text: Text = None, lang: Language = "en") -> Response:
        """Read a problem, solve it and explain the solution."""
        return await reply(True, diagram, text, lang)

    @api.get("/health")
    async def health() -> schemas.Health:
        return schemas.Health(status="ok", version=__version__)

    return api
