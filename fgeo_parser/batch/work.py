"""Turning input rows into output rows. What goes wrong with a row stays in that row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from fgeo_parser.batch.entries import Entry
from fgeo_parser.batch.rows import further_keys, request_from_row, result_row, row_id, unread_keys
from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.parsing.pipeline import Request, shared_pipeline
from fgeo_parser.parsing.worksheets import meant, split

Row = dict[str, Any]


@dataclass(frozen=True)
class Work:
    diagram_model: str | None
    text_model: str | None
    logic_forms: bool
    timeout: float | None  # None if nothing is to be solved
    language: str | None = None  # of the worded solution, if rows are to carry it

    @property
    def batch_size(self) -> int:
        """A row can take the solver seconds, so smaller batches lose less to a kill and keep all workers busy."""
        return 16 if self.timeout is None else 4

    def __call__(self, entries: Sequence[Entry]) -> list[Row]:
        rows: dict[int, Row] = {}
        accepted: dict[int, tuple[Row, dict[str, Request]]] = {}
        for place, entry in enumerate(entries):
            identifier = None
            try:
                row = entry.row()
                identifier = row_id(row)
                request = request_from_row(row, entry.folder)
            except InputError as error:
                rows[place] = result_row(*entry.fault(error, identifier))
            else:
                accepted[place] = row, _by_number(request)
        pipeline = shared_pipeline(self.diagram_model, self.text_model)
        results = iter(pipeline.parse_batch([each for _, found in accepted.values() for each in found.values()]))
        for place, (row, requests) in accepted.items():
            rows[place] = _merged({number: self._row(row, next(results)) for number in requests})
        return [rows[place] for place in range(len(entries))]

    def _row(self, row: Row, problem: Problem | Exception) -> Row:
        if isinstance(problem, Exception):
            return result_row(row_id(row), problem)
        if unread := unread_keys(row):
            problem.warnings.append(f"These keys of the row were not read: {', '.join(unread)}.")
        try:
            added = further_keys(problem, self.logic_forms, self.timeout, self.language)
        except Exception as error:  # a crash must cost neither the other rows nor this row's CDL
            added = {"error": f"The row was parsed, but the next step failed: {error!r}"}
        return result_row(row_id(row), problem) | added


def _by_number(request: Request) -> dict[str, Request]:
    """One request for each problem of a worksheet."""
    if not isinstance(request.diagram, Path) or request.given or not isinstance(request.text, str | None):
        return {"1": request}
    try:
        problems = meant(split(request.diagram, bool(request.text)), request.text)
    except Exception:  # the pipeline meets it again, and reports it in the row
        return {"1": request}
    return {number: replace(request, diagram=diagram) for number, diagram in problems.items()} or {"1": request}


def _merged(rows: dict[str, Row]) -> Row:
    """A worksheet's row is that of its last problem that was read, with all the answers and each problem's own row."""
    if len(rows) == 1:
        return next(iter(rows.values()))
    last = next((row for row in reversed(rows.values()) if "error" not in row), [*rows.values()][-1])
    merged = last | {"problems": [{"number": number, **row} for number, row in rows.items()]}
    if "answers" in last:
        unread = [{"status": "invalid", "answer": None, "value": None}]
        merged["answers"] = [
            answer | {"number": number} for number, row in rows.items() for answer in row.get("answers", unread)
        ]
    return merged
