"""From a picture or a PDF to the problems in it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL import Image

from fgeo_parser.cdl.notes import Note
from fgeo_parser.errors import InputError
from fgeo_parser.messages import message
from fgeo_parser.page import boxes, cues
from fgeo_parser.page.drawings import Drawing
from fgeo_parser.page.glyphs import mean_chance, sure
from fgeo_parser.page.ink import Paper
from fgeo_parser.page.numbering import Cell, share_out
from fgeo_parser.page.printed import PrintedProblem
from fgeo_parser.page.prose import find_prose
from fgeo_parser.page.question import word
from fgeo_parser.page.scanning import Scan, scan
from fgeo_parser.vision.picture import Sheet, Source, load_sheets, name_of

_READABLE = 0.8  # the least mean chance of a question's characters
_LONG_ROW = 12  # capitals. A row this long is prose, even if no word of it can be read
_MINOR = 0.3  # a drawing that is less than this share of the largest is a logo or a doodle


def read_page(source: Source, is_text_typed: bool = False) -> list[PrintedProblem]:
    """At least one problem. A picture with no prose in it is one figure, untouched, and loads no network.

    If the text is typed, the printed one need not be legible.
    """
    name = name_of(source)
    problems: list[PrintedProblem] = []
    blurred = False
    for page, sheet in enumerate(load_sheets(source), 1):
        for problem in _problems_on(sheet):
            if problem is None or (mean_chance(problem.glyphs) < _READABLE and not is_text_typed):
                blurred = True
                if problem is None or problem.number is None:
                    continue
                problem = replace(problem, notes=(*problem.notes, Note.of("page_blurred_part")))
            problem = replace(problem, page=page)
            if problems and problem.number is None and (whole := _continued(problems[-1], problem)):
                problems[-1] = whole
            else:
                problems.append(problem)
    if blurred and not is_text_typed and not any(p.glyphs and mean_chance(p.glyphs) >= _READABLE for p in problems):
        raise InputError(message("page_blurred", name=name))
    problems = _chosen(problems, is_text_typed)
    if not problems:
        raise InputError(message("page_no_geometry", name=name))
    return _numbered(problems)


def _problems_on(sheet: Sheet) -> Iterator[PrintedProblem | None]:
    """None stands for prose that could not be read."""
    pixels = np.asarray(sheet.picture)
    paper = Paper.of(pixels)
    plain = PrintedProblem(sheet.picture, sheet.picture, reduction=sheet.reduction)
    if not (prose := find_prose(pixels, paper)):
        yield plain
        return
    page = scan(sheet, pixels, paper, prose.size)
    if prose.length > _LONG_ROW and not any(cues.is_wordy(piece.text) for piece in page.layout.prose):
        if mean_chance([glyph for piece in page.pieces for glyph in piece.glyphs]) < _READABLE:
            yield None
    if not page.layout.prose and not page.layout.has_furniture:
        yield plain
        return
    opening, cells = share_out(page.layout, page.writing.size)
    blank = PrintedProblem(Image.fromarray(page.pixels), None, reduction=sheet.reduction, is_turned=bool(page.turn))
    if len(cells) == 1 and not cells[0].drawings:
        cells[0].drawings, opening.drawings = opening.drawings, []
    shared = _instruction(page, opening) if cells else []
    if not cells or ((opening.pieces or opening.drawings) and not shared):
        yield _problem(page, opening, blank, [], [])
    for cell in cells:
        yield _problem(page, cell, blank, shared, opening.drawings if shared else [])


def _instruction(page: Scan, opening: Cell) -> list:
    """What is said above the first number, if it is meant for the problems below."""
    wording = word(opening.pieces, page.paper.is_flat)
    return (
        wording.glyphs
        if cues.ASKS.search(wording.text) or cues.INSTRUCTS.search(wording.text) or opening.drawings
        else []
    )


def _problem(page: Scan, cell: Cell, blank: PrintedProblem, shared: list, common: list[Drawing]) -> PrintedProblem:
    wording = word(cell.pieces, page.paper.is_flat)
    glyphs = wording.glyphs
    drawings = _figure(cell.drawings)
    if shared and not cues.ASKS.search(wording.text):
        glyphs = [*glyphs, *sure(" ", shared[0].box), *shared] if glyphs else shared
    elif shared and common and not drawings:
        glyphs = [*shared, *sure(" ", shared[0].box), *glyphs]
    drawings = drawings or _figure(common)
    figure, offset = page.cut_out(drawings, wording.working) if drawings else (None, (0, 0))
    notes = [Note.of("page_turned", degrees=round(page.turn))] if page.turn else []
    if wording.working or page.pen.mean() > 0.001:
        notes.append(Note.of("page_working_left_out"))
    in_black = not page.paper.is_flat and any(not piece.is_coloured for piece in wording.working)
    factor = blank.reduction / page.scale
    return replace(
        blank,
        figure=figure,
        offset=offset,
        glyphs=tuple(replace(glyph, box=boxes.scaled(glyph.box, factor)) for glyph in glyphs),
        number=None if cell.number is None else str(cell.number),
        notes=tuple(notes),
        figure_doubt=Note.of("page_label_maybe_written") if in_black else None,
    )


def _figure(drawings: list[Drawing]) -> list[Drawing]:
    drawings = [drawing for drawing in drawings if drawing.has_labels] or drawings
    largest = max((boxes.extent(drawing.box) for drawing in drawings), default=0)
    return [drawing for drawing in drawings if boxes.extent(drawing.box) > _MINOR * largest]


def _continued(last: PrintedProblem, rest: PrintedProblem) -> PrintedProblem | None:
    """The last problem of a page, with its figure or its question from the top of the next."""
    lacks_question = not cues.ASKS.search(last.text) or cues.PART.match(rest.text) or cues.CHOICE.match(rest.text)
    takes_figure = rest.figure and not last.figure and (lacks_question or not cues.ASKS.search(rest.text))
    if rest.page != last.page + 1 or not (takes_figure or (lacks_question and rest.glyphs and not rest.figure)):
        return None
    glyphs = (*last.glyphs, *sure(" ", rest.glyphs[0].box), *rest.glyphs) if rest.glyphs else last.glyphs
    return replace(rest if takes_figure else last, glyphs=glyphs, number=last.number, page=last.page)


def _chosen(problems: list[PrintedProblem], is_text_typed: bool) -> list[PrintedProblem]:
    """Without a cover, a blank page, or the ends of the problems round one that was photographed."""
    geometry = [p for p in problems if p.figure or cues.GEOMETRY.search(p.text)]
    asked = [p for p in geometry if cues.ASKS.search(p.text) and (p.figure or re.search(r"[\d=]|[A-Z]{2}", p.text))]
    numbered = [p for p in geometry if p.number and (p in asked or (p.figure and (len(asked) != 1 or not p.glyphs)))]
    return numbered or asked or [p for p in geometry if p.glyphs][:1] or geometry[:1] or problems[: int(is_text_typed)]


def _numbered(problems: list[PrintedProblem]) -> list[PrintedProblem]:
    """Among several, each has a number of its own. A second 3 is "3-2", and one with none has its page's."""
    if len(problems) == 1:
        return problems
    seen: Counter[str] = Counter()
    result = []
    for problem in problems:
        number = problem.number or str(problem.page)
        seen[number] += 1
        result.append(replace(problem, number=number if seen[number] == 1 else f"{number}-{seen[number]}"))
    return result
