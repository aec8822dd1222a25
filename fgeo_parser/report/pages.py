"""HTML that needs no other file and runs no script. The templates escape everything that is put into them."""

import base64
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader
from PIL import Image

from fgeo_parser.cdl import CDLError, Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.cdl.wording import sentence
from fgeo_parser.errors import InputError
from fgeo_parser.figure.geogebra import is_ggb
from fgeo_parser.files import atomic_path
from fgeo_parser.report.overlay import draw_reading
from fgeo_parser.vision.picture import load_picture

MAX_CARDS = 2000
_MAX_OVERLAYS = 50  # the later cards have the plain picture, which is ten times quicker

_TEMPLATES = Environment(loader=PackageLoader("fgeo_parser.report"), autoescape=True, trim_blocks=True)
TITLES = dict(zip(CDL_KEYS, ("The figure", "From the picture", "From the text", "The goal"), strict=True))


@dataclass(frozen=True)
class Card:
    """One failure in a report. `statements` maps a heading, such as "missing", to its statements."""

    name: str
    problem: Problem
    diagram: str | os.PathLike[str] | Image.Image | None
    text: str | None
    outcome: str
    statements: Mapping[str, list[str]]


def problem_html(problem: Problem, language: str = "en", picture: bool = True) -> str:
    """The drawing, each statement beside its meaning in words, and the warnings."""
    groups = [
        (title, [(statement, _in_words(statement, language, key)) for statement in problem.statements(key)])
        for key, title in TITLES.items()
    ]
    drawing = _picture(problem, problem.diagram, overlay=True, side=720) if picture else None
    return _TEMPLATES.get_template("problem.html").render(picture=drawing, groups=groups, warnings=problem.warnings)


def write_report(
    path: Path,
    title: str,
    about: str,
    tables: Mapping[str, Mapping[str, Mapping[str, Any]]],
    plots: Mapping[str, bytes],
    cards: Iterable[Card],
    failures: int,
    key: Sequence[Sequence[str]] = (),
) -> None:
    """Each table maps a row's name to its cells. Plots are PNG files. Cards are drawn and written one at a time."""
    pictured = (
        (card, _picture(card.problem, card.diagram, overlay=place < _MAX_OVERLAYS, side=480))
        for place, card in enumerate(islice(cards, MAX_CARDS))
    )
    page = _TEMPLATES.get_template("report.html").stream(
        title=title,
        about=about,
        tables=tables,
        plots={heading: _data_url(plot, "png") for heading, plot in plots.items()},
        cards=pictured,
        failures=failures,
        key=key,
        limit=MAX_CARDS,
    )
    with atomic_path(path) as temporary:
        page.dump(str(temporary), encoding="utf-8", errors="backslashreplace")


def _in_words(statement: str, language: str, key: str) -> str:
    try:
        return sentence(statement, language, goal=key == "goal_cdl")
    except CDLError as error:
        return f"Not CDL: {error}"


def _picture(problem: Problem, diagram: Any, overlay: bool, side: int) -> str | None:
    image: Image.Image | None = None
    with suppress(InputError):  # the card says why the picture could not be read
        if problem.figure and (overlay or diagram is None or is_ggb(diagram)):
            image = draw_reading(problem, diagram)
        elif diagram is not None:
            image = load_picture(diagram)
    if image is None:
        return None
    image.thumbnail((side, side))
    image.save(buffer := io.BytesIO(), "JPEG", quality=80)
    return _data_url(buffer.getvalue(), "jpeg")


def _data_url(content: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
