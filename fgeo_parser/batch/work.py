"""Turning input rows into output rows. What goes wrong with a row stays in that row."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fgeo_parser.batch.entries import Entry
from fgeo_parser.batch.rows import further_keys, request_from_row, result_row, row_id, unread_keys
from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.parsing.pipeline import Request, shared_pipeline

Row = dict[str, Any]


@dataclass(frozen=True)
class Work:
    diagram_model: str | None
    text_model: str | None
    logic_forms: bool
    timeout: float | None  # None if nothing is to be solved

    @property
    def batch_size(self) -> int:
        """A row can take the solver seconds, so smaller batches lose less to a kill and keep all workers busy."""
        return 16 if self.timeout is None else 4

    def __call__(self, entries: Sequence[Entry]) -> list[Row]:
        rows: dict[int, Row] = {}
        accepted: dict[int, tuple[Row, Request]] = {}
        for place, entry in enumerate(entries):
            identifier = None
            try:
                row = entry.row()
                identifier = row_id(row)
                accepted[place] = row, request_from_row(row, entry.folder)
            except InputError as error:
                rows[place] = result_row(*entry.fault(error, identifier))
        pipeline = shared_pipeline(self.diagram_model, self.text_model)
        results = pipeline.parse_batch([request for _, request in accepted.values()])
        for (place, (row, _)), result in zip(accepted.items(), results, strict=True):
            rows[place] = result_row(row_id(row), result) if isinstance(result, Exception) else self._row(row, result)
        return [rows[place] for place in range(len(entries))]

    def _row(self, row: Row, problem: Problem) -> Row:
        if unread := unread_keys(row):
            problem.warnings.append(f"These keys of the row were not read: {', '.join(unread)}.")
        try:
            added = further_keys(problem, self.logic_forms, self.timeout)
        except Exception as error:  # a crash must cost neither the other rows nor this row's CDL
            added = {"error": f"The row was parsed, but the next step failed: {error!r}"}
        return result_row(row_id(row), problem) | added
