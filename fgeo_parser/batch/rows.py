"""The rows of our JSONL files: requests going into a batch, and predictions coming out of one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.problem import CDL_KEYS, FORMAT_VERSION
from fgeo_parser.errors import InputError
from fgeo_parser.parsing.pipeline import Request

RowId = int | str

_REQUEST_KEYS = ("id", "diagram", "text", *CDL_KEYS)
_OUTPUT_KEYS = ("format_version", "warnings", "figure", "alternatives", "doubts", "draft")


def keyed(row: Any) -> dict[str, Any]:
    """The row with its keys as we spell them. A spreadsheet's export may have "ID" or "Text "."""
    if not isinstance(row, dict):
        raise InputError('A row must be one JSON object on one line, such as {"id": 1, ...}.')
    tidy = {key.strip().lower(): value for key, value in row.items()}
    if len(tidy) < len(row):
        raise InputError("The row has two keys that differ only in case or spacing.")
    return tidy


def row_id(row: Mapping[str, Any]) -> RowId:
    value = row.get("id")
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise InputError("The row needs an 'id' that is a whole number or a string.")
    return value


def request_from_row(row: Mapping[str, Any], folder: Path) -> Request:
    """A null, or an empty string, is the same as no key. A relative `diagram` is looked for in `folder`."""
    present = {key: value for key, value in row.items() if value is not None and str(value).strip()}
    stated = Problem.from_dict({key: present[key] for key in (*CDL_KEYS, "format_version") if key in present})
    diagram = present.get("diagram")
    if not isinstance(diagram, str | None):
        raise InputError("'diagram' must be a path.")
    if not present.keys() & set(_REQUEST_KEYS[1:]):
        raise InputError(f"The row has nothing to parse. It needs one of {', '.join(_REQUEST_KEYS[1:])}.")
    return Request(
        diagram=folder / diagram.strip().replace("\\", "/") if diagram else None,
        text=present.get("text"),
        given={key: getattr(stated, key) for key in CDL_KEYS if key in present},
    )


def unread_keys(row: Mapping[str, Any]) -> list[str]:
    return [key for key in row if key not in _REQUEST_KEYS + _OUTPUT_KEYS]


def result_row(identifier: RowId | None, result: Problem | Exception) -> dict[str, Any]:
    if isinstance(result, Problem):
        return {"id": identifier, **result.to_dict()}
    message = str(result) if isinstance(result, InputError) else f"The parser failed: {result!r}"
    return {"id": identifier, "format_version": FORMAT_VERSION, "error": message}


def further_keys(
    problem: Problem, logic_forms: bool, timeout: float | None, language: str | None = None
) -> dict[str, Any]:
    """What `--format intergps`, `--solve` and `--explain` add to a problem's JSON, with all their warnings."""
    added: dict[str, Any] = {}
    warnings = list(problem.warnings)
    if logic_forms:
        from fgeo_parser.intergps import to_diagram

        diagram = to_diagram(problem)
        added, warnings = added | diagram.to_dict(), warnings + diagram.warnings
    if timeout is not None:
        from fgeo_parser.solver.solve import solve

        solution = solve(problem, timeout)
        added, warnings = added | solution.to_row(language or "en"), warnings + solution.warnings
        if language:
            added["explanation"] = solution.explain(language)
    return added | {"warnings": list(dict.fromkeys(warnings))}
