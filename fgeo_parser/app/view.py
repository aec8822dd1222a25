"""What the page shows of one problem, as JSON. It holds only text and numbers: the page builds the markup."""

import base64
import io
import json
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from PIL import Image

from fgeo_parser.cdl import PREDICATES, Problem
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.figure import Figure
from fgeo_parser.figure.geogebra import is_ggb, write_ggb
from fgeo_parser.figure.notation import written
from fgeo_parser.parsing.labels import unit_of_value
from fgeo_parser.solver.explain import Explanation
from fgeo_parser.solver.solution import Solution
from fgeo_parser.vision.picture import load_picture

_PICTURE_SIDE = 1400  # pixels, at most
_HIGHLIGHTED = ("points", "segments", "angles", "arcs")


def view(problem: Problem, solution: Solution, language: str) -> dict[str, Any]:
    report, draft = solution.to_dict(language), problem.draft or Draft()
    figure = solution.counter_example or (Figure.from_dict(solution.problem.figure) if problem.figure else None)
    has_picture = problem.diagram is not None and not is_ggb(problem.diagram) and not solution.counter_example
    doubts = [note for note in (*solution.notes, *(each.doubt for each in draft.statements)) if note]
    # The prover's notes are in the headlines already, in words and not in CDL.
    doubts = [note for note in dict.fromkeys(doubts) if note.severity != "info" and not note.code.startswith("prover_")]
    headlines = " ".join(answer["headline"] for answer in report["answers"])
    return {
        "answers": [
            {key: each[key] for key in ("part", "status", "headline", "confidence")} for each in report["answers"]
        ],
        "doubts": [text for note in doubts if (text := note.worded(language)) not in headlines],
        "text": draft.text,
        "pieces": list(_pieces(draft.text, [note.span for note in doubts if note.span and note in _of_reading(draft)])),
        "lines": list(_lines(report)),
        "facts": list(_facts(problem, language)),
        "figure": _drawable(figure) if figure else None,
        "picture": _picture(load_picture(problem.diagram)) if has_picture and draft.sketch is None else None,
        "boxes": [note.box for note in doubts if note.box] if has_picture else [],
        "cdl": {key: "\n".join(problem.statements(key)) for key in CDL_KEYS},
        "json": json.dumps(problem.to_dict(), indent=2, ensure_ascii=False),
        "ggb": _ggb(Figure.from_dict(problem.figure)) if problem.figure else None,
    }


def _of_reading(draft: Draft) -> list[Any]:
    return [*draft.notes, *(each.doubt for each in draft.statements), *(each.doubt for each in draft.questions)]


def _pieces(text: str, spans: list[tuple[int, int]]) -> Iterator[dict[str, Any]]:
    def is_marked(place: int) -> bool:
        return any(start <= place < end for start, end in spans)

    for marked, places in groupby(range(len(text)), is_marked):
        yield {"text": "".join(text[place] for place in places), "unread": marked}


def _lines(report: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A step's line says which parts of the figure it is about."""
    steps = {f"{step['number']}. {step['text']}": step for answer in report["answers"] for step in answer["steps"]}
    lines = list(filter(None, report["explanation"].splitlines()))
    for line in lines if len(lines) > 1 else ():  # a lone line is the headline
        yield {"text": line, "parts": {key: steps[line][key] for key in _HIGHLIGHTED} if line in steps else None}


def _facts(problem: Problem, language: str) -> Iterator[dict[str, Any]]:
    explanation, seen = Explanation(problem, None, language), set()
    for statement in problem.draft.statements if problem.draft else ():
        if PREDICATES[statement.term.name].role == "layout" or statement.term.name == "Either":
            continue
        words = explanation.statement(statement.cdl[0] if len(statement.cdl) == 1 else statement.term)
        if problem.draft and (unit := unit_of_value(statement.term, problem.draft.unit)):
            words += f" {unit}"
        if words not in seen and statement.origin != "drawing":
            seen.add(words)
            yield {
                "key": str(statement.term),
                "words": words,
                "origin": statement.origin,
                "doubt": bool(statement.doubt),
            }


def _drawable(figure: Figure) -> dict[str, Any]:
    names = {letter: name for name, letter in figure.renamed.items()}
    labels = [
        {
            "kind": each.kind,
            "points": each.points,
            "text": each.text if each.is_name else written(each.text, each.kind in ("angle", "arc")),
        }
        for each in figure.labels
    ]
    return figure.to_dict() | {"labels": labels, "names": names, "size": figure.size}


def _picture(picture: Image.Image) -> dict[str, Any]:
    small, file = picture.convert("RGB"), io.BytesIO()
    small.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
    small.save(file, "JPEG", quality=88)
    url = "data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode()
    return {"url": url, "width": picture.width, "height": picture.height}


def _ggb(figure: Figure) -> str:
    with tempfile.TemporaryDirectory() as folder:
        write_ggb(figure, path := Path(folder) / "figure.ggb")
        return base64.b64encode(path.read_bytes()).decode()
