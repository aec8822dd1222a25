"""Parsing every problem of a page or a PDF."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.cdl.notes import Note
from fgeo_parser.errors import InputError
from fgeo_parser.messages import message
from fgeo_parser.parsing.pipeline import FilePath, parse

if TYPE_CHECKING:
    from fgeo_parser.page import PrintedProblem
    from fgeo_parser.vision.picture import Source


def parse_all(
    page: Source,
    text: str | None = None,
    *,
    diagram_model: FilePath | None = None,
    text_model: FilePath | None = None,
) -> dict[str, Problem]:
    """Every problem of a picture or a PDF, under its printed number. A lone problem with no number is "1".

    `text` is used for each in place of its printed question. Raises `InputError` for a file that cannot be used. A
    single problem that cannot be read is returned empty, with the cause in its `warnings`.
    """
    problems = {}
    for number, diagram in split(page, bool(text)).items():
        try:
            problems[number] = parse(diagram, text, diagram_model=diagram_model, text_model=text_model)
        except InputError as error:
            note = Note.of("page_problem_unread", cause=error)
            problems[number] = Problem(warnings=[note.message], draft=Draft(notes=[note]))
    return problems


def split(page: Source, is_text_typed: bool = False) -> dict[str, Source | PrintedProblem]:
    """By number, what to give `parse` or a `Request` as each problem's diagram."""
    from fgeo_parser.page import read_page

    if isinstance(page, str | os.PathLike) and str(page).lower().endswith(".ggb"):
        return {"1": page}
    return {each.number or "1": each for each in read_page(page, is_text_typed)}


def meant(problems: dict[str, Any], typed: str | None) -> dict[str, Any]:
    """Of what `split` gave, all the problems, unless the typed text is a copy of one's question."""
    from fgeo_parser.parsing.printed import copy_of

    copied = copy_of(typed or "", list(problems.values())) if len(problems) > 1 else None
    return {number: each for number, each in problems.items() if copied is None or each is copied}


def pick(page: Source, number: str, is_text_typed: bool = False) -> Source | PrintedProblem:
    from fgeo_parser.vision.picture import name_of

    problems = split(page, is_text_typed)
    if number not in problems:
        raise InputError(message("page_no_such_number", name=name_of(page), number=number, numbers=", ".join(problems)))
    return problems[number]
