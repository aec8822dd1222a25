"""Reading a file of predictions, each for one problem of a dataset."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from fgeo_parser.batch.rows import RowId, keyed, row_id
from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.errors import InputError
from fgeo_parser.files import read_jsonl

_Prediction = TypeVar("_Prediction")


def read_predictions(path: Path) -> dict[int, Problem]:
    """Each row's problem by its id. A row with an error, or with no CDL key, has `error` in its `extra`."""

    def problem(row: dict[str, Any]) -> Problem:
        if not row.get("error") and not row.keys() & set(CDL_KEYS):
            row["error"] = "The row has no CDL."
        return Problem.from_dict(row)

    return read_by_problem(path, problem)


def read_by_problem(path: Path, read: Callable[[dict[str, Any]], _Prediction]) -> dict[int, _Prediction]:
    """What `read` makes of each row, by its problem. An error names the line."""
    predictions: dict[int, _Prediction] = {}
    for number, raw in read_jsonl(path):
        try:
            row = keyed(raw)
            row.setdefault("id", row.get("problem_id"))
            if row["id"] is None and row.get("error"):  # a line that the batch could not read
                continue
            identifier = _problem_id(row_id(row))
            if identifier in predictions:
                raise InputError(f"Problem {identifier} already has a prediction.")
            predictions[identifier] = read(row)
        except InputError as error:
            raise InputError(f"Line {number} of {path}: {error}") from error
    return predictions


def _problem_id(identifier: RowId) -> int:
    if not re.fullmatch("[0-9]{1,18}", key := str(identifier).strip()):
        raise InputError(f"The id {key!r:.40} is not a problem's number in the dataset.")
    return int(key)
