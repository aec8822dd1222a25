"""A problem in CDL, and its JSON form."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fgeo_parser.cdl.draft import Draft
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.statements import is_formalgeo, parse_in
from fgeo_parser.cdl.terms import CDLError
from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json, write_json

if TYPE_CHECKING:
    from PIL import Image

FORMAT_VERSION = 1
MAX_STATEMENTS = 2000
STATEMENT_LISTS = ("construction_cdl", "image_cdl", "text_cdl")
CDL_KEYS = (*STATEMENT_LISTS, "goal_cdl")
# The `formalgeo` package refuses a problem without these. No statement can mention the variable `nogoal`.
_PLACEHOLDERS = {"problem_id": 0, "problem_answer": "0", "goal_cdl": "Value(nogoal)"}
_NEXT_STATEMENT = re.compile(r"\s*[A-Za-z]{3,}\s*\(")
# An answer may use more functions than a statement does.
_ARITHMETIC = re.compile(r"(?:[-+*/(). 0-9]|(?:a?(?:sin|cos|tan)|sqrt|log|pi|[a-zα-ωI])\b)+")


@dataclass
class Problem:
    """Statements are kept as they were written. `extra` holds the other keys of a FormalGeo problem file."""

    construction_cdl: list[str] = field(default_factory=list)
    image_cdl: list[str] = field(default_factory=list)
    text_cdl: list[str] = field(default_factory=list)
    goal_cdl: str | None = None
    warnings: list[str] = field(default_factory=list)
    figure: dict[str, Any] | None = field(default=None, repr=False)
    extra: dict[str, Any] = field(default_factory=dict, repr=False)
    # Next-best readings of the text, best first, each with `text_cdl` and `goal_cdl`.
    alternatives: list[dict[str, Any]] = field(default_factory=list, repr=False)
    # The path or PIL image that was parsed, for `draw`. It is not saved.
    diagram: Any = field(default=None, repr=False, compare=False)
    # Where each statement came from, and what CDL has no place for. The CDL lists win where they were edited.
    draft: Draft | None = field(default=None, repr=False)

    @property
    def notes(self) -> list[Note]:
        return list(self.draft.notes) if self.draft else []

    @classmethod
    def from_dict(cls, data: Any) -> Problem:
        if not isinstance(data, Mapping):
            raise InputError(f"A problem is a JSON object with the keys {', '.join(CDL_KEYS)}.")
        rest = dict(data)
        version = rest.pop("format_version", FORMAT_VERSION)
        if version != FORMAT_VERSION:
            raise InputError(f"Problem format {version!r} is unknown to this release, which reads {FORMAT_VERSION}.")
        lists = {key: _strings(key, rest.pop(key, None)) for key in (*STATEMENT_LISTS, "warnings")}
        goal, figure = rest.pop("goal_cdl", None), rest.pop("figure", None)
        if not isinstance(goal, str | None):
            raise InputError("'goal_cdl' must be one string, or null.")
        if not isinstance(figure, dict | None):
            raise InputError("'figure' must be an object, or null.")
        alternatives = rest.pop("alternatives", None) or []
        if not isinstance(alternatives, list) or not all(isinstance(reading, dict) for reading in alternatives):
            raise InputError("'alternatives' must be a list of objects.")
        goal = (goal or "").strip() or None
        is_ours = isinstance(rest.get("draft"), dict) and "format_version" in rest["draft"]
        draft = Draft.from_dict(rest.pop("draft")) if is_ours else None
        return cls(**lists, goal_cdl=goal, figure=figure, extra=rest, alternatives=alternatives, draft=draft)

    def statements(self, key: str) -> list[str]:
        """The statements under one of `CDL_KEYS`. The goal is a list of one, or of none."""
        if key == "goal_cdl":
            return [self.goal_cdl] if self.goal_cdl else []
        return list(getattr(self, key))

    def to_dict(self) -> dict[str, Any]:
        lists = {key: list(getattr(self, key)) for key in STATEMENT_LISTS}
        optional = {key: value for key in ("alternatives", "figure") if (value := getattr(self, key))}
        if self.draft:
            optional["draft"] = self.draft.to_dict()
        ending = {"goal_cdl": self.goal_cdl, "warnings": list(self.warnings)}
        return {"format_version": FORMAT_VERSION, **self.extra, **lists, **ending, **optional}

    def to_formalgeo(self) -> dict[str, Any]:
        """A dictionary for `formalgeo.solver.Interactor.load_problem`, with placeholders for what it lacks.

        That package passes expressions to `eval`, so it gets only statements that we printed. A malformed
        statement is left out with a warning, and so is one that FormalGeo's language cannot say.
        """
        data: dict[str, Any] = _PLACEHOLDERS | self.to_dict()
        if self.draft:
            del data["draft"]
        for key in CDL_KEYS:
            data[key] = []
            for statement in self.statements(key):
                try:
                    if not is_formalgeo(term := parse_in(key, statement)):
                        raise CDLError("FormalGeo's language cannot say it")
                    data[key].append(str(term))
                except CDLError as error:
                    data["warnings"].append(f"Left out {statement[:80]}: {error}")
        data["goal_cdl"] = next(iter(data["goal_cdl"]), _PLACEHOLDERS["goal_cdl"])
        answer = str(data["problem_answer"])
        data["problem_answer"] = answer if _ARITHMETIC.fullmatch(answer) else _PLACEHOLDERS["problem_answer"]
        return data

    @classmethod
    def load(cls, path: str | Path) -> Problem:
        data = read_json(path)
        try:
            problem = cls.from_dict(data)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        if not any(key in data for key in CDL_KEYS):
            raise InputError(f"{path} is not a problem: it has none of the keys {', '.join(CDL_KEYS)}.")
        return problem

    def save(self, path: str | Path) -> None:
        write_json(path, self.to_dict())

    def draw(self) -> Image.Image:
        """What was read, over the picture if there was one. Raises `InputError` if the problem has no figure."""
        from fgeo_parser.report.overlay import draw_reading

        return draw_reading(self, self.diagram)

    def _repr_html_(self) -> str:
        from fgeo_parser.report.pages import problem_html

        return problem_html(self)


def _strings(key: str, value: Any) -> list[str]:
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f"'{key}' must be a list of strings.")
    if len(value) > MAX_STATEMENTS:
        raise InputError(f"'{key}' has more than the limit of {MAX_STATEMENTS} entries.")
    return separated(item.strip() for item in value if item.strip())


def separated(entries: Iterable[str]) -> list[str]:
    """An entry may hold several statements, joined by commas or semicolons."""
    statements = []
    for entry in entries:
        start = depth = 0
        for mark in re.finditer(r"[(),;]", entry):
            depth += {"(": 1, ")": -1}.get(mark[0], 0)
            if depth == 0 and mark[0] in ",;" and _NEXT_STATEMENT.match(entry, mark.end()):
                statements.append(entry[start : mark.start()].strip())
                start = mark.end()
        statements.append(entry[start:].strip() if start else entry)
    return statements
