"""The bodies of replies, for OpenAPI. Later releases may add keys."""

from typing import Any, Literal

from pydantic import BaseModel

from fgeo_parser.cdl.notes import Severity
from fgeo_parser.solver.proof import Status


class Refusal(BaseModel):
    detail: str


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class Problem(BaseModel):
    format_version: int
    construction_cdl: list[str]
    image_cdl: list[str]
    text_cdl: list[str]
    goal_cdl: str | None
    warnings: list[str]
    figure: dict[str, Any] | None = None
    draft: dict[str, Any] | None = None
    text: str | None = None


class Note(BaseModel):
    code: str
    severity: Severity
    message: str
    span: tuple[int, int] | None
    box: tuple[float, float, float, float] | None


class Step(BaseModel):
    number: int
    text: str
    statement: str
    theorems: list[str]
    uses: list[int]


class Change(BaseModel):
    kind: str
    text: str


class Outcome(BaseModel):
    status: Status
    answer: str | None
    value: float | None
    confidence: float | None
    guess: float | None
    steps: list[Step]


class Answer(Outcome):
    values: list[float] | None
    shown: str | None
    unit: str | None
    choice: str | None
    basis: Literal["proof", "construction"] | None
    part: str | None
    headline: str


class Solution(Outcome):
    format_version: int
    answers: list[Answer]
    notes: list[Note]
    text: str | None
    reason: str | None = None
    explanation: str
    theorem_seqs: list[str]
    changes: list[Change]
    candidates: list[str]
    culprits: list[str]
    counter_example: dict[str, Any] | None
    warnings: list[str]
    problem: Problem
