"""From one scanned page to its problems."""

from dataclasses import replace

import numpy as np
from PIL import Image

from fgeo_parser.cdl.notes import Note
from fgeo_parser.page import boxes, cues
from fgeo_parser.page.drawings import Drawing
from fgeo_parser.page.glyphs import Glyph, joined, mean_chance
from fgeo_parser.page.numbering import Cell, share_out
from fgeo_parser.page.printed import PrintedProblem
from fgeo_parser.page.prose import Prose
from fgeo_parser.page.question import word
from fgeo_parser.page.scanning import Scan

_LONG_ROW = 12  # capitals. A row this long is prose, even if no word of it can be read
_SMUDGED = 0.85  # the mean chance of a page's characters
_MINOR = 0.3  # a drawing that is less than this share of the largest is a logo or a doodle
_SOME_PEN = 0.001  # of the page's pixels


def cut_up(page: Scan, blank: PrintedProblem, prose: Prose) -> list[PrintedProblem]:
    """None at all if the page turns out to be a figure and nothing else."""
    if page.turn:
        turned = Note.of("page_turned", degrees=round(page.turn))
        blank = replace(blank, picture=Image.fromarray(page.pixels), reduction=1, notes=(turned,))
    if prose.length > _LONG_ROW and not any(cues.is_wordy(piece.text) for piece in page.layout.prose):
        blank = replace(blank, has_smudged_prose=_is_smudged(page))
    if not (page.layout.prose or page.layout.has_furniture or blank.has_smudged_prose):
        return []
    opening, cells = share_out(page.layout, page.writing.size)
    cells = [cell for cell in cells if cell.pieces or cell.drawings]
    if len(cells) == 1 and not cells[0].drawings:
        cells[0].drawings, opening.drawings = opening.drawings, []
    heading = word(opening.pieces, page.paper.is_flat)
    is_shared = cues.ASKS.search(heading.text) or cues.INSTRUCTS.search(heading.text) or opening.drawings
    problems = [_problem(page, opening, blank, [], [])] if not cells or opening.pieces or opening.drawings else []
    return problems + [
        _problem(page, cell, blank, heading.glyphs if is_shared else [], opening.drawings) for cell in cells
    ]


def _problem(
    page: Scan, cell: Cell, blank: PrintedProblem, heading: list[Glyph], common: list[Drawing]
) -> PrintedProblem:
    """What stands above the first number serves a problem that has no question, or no figure, of its own."""
    wording = word(cell.pieces, page.paper.is_flat)
    glyphs, drawings = wording.glyphs, _figure(cell.drawings)
    if heading and not drawings and any(drawing.has_labels for drawing in common):
        glyphs, drawings = joined([heading, glyphs]), _figure(common)
    elif not cues.ASKS.search(wording.text):
        glyphs = joined([glyphs, heading])
    figure, offset = page.cut_out(drawings, wording.working) if drawings else (None, (0, 0))
    has_working = wording.working or page.pen.mean() > _SOME_PEN
    in_black = not page.paper.is_flat and any(not piece.is_coloured for piece in wording.working)
    return replace(
        blank,
        figure=figure,
        is_photo=not page.paper.is_flat,
        offset=offset,
        glyphs=tuple(replace(glyph, box=boxes.scaled(glyph.box, blank.reduction / page.scale)) for glyph in glyphs),
        number=None if cell.number is None else str(cell.number),
        notes=(*blank.notes, Note.of("page_working_left_out")) if has_working else blank.notes,
        figure_doubt=Note.of("page_label_maybe_written") if in_black else None,
    )


def _is_smudged(page: Scan) -> bool:
    """Whether there are lines that cannot be read. Patterns within a figure, such as hatching, do not count."""
    marks = page.writing.marks
    drawn = [marks.box(index) for index in np.flatnonzero(marks.is_ink & (marks.height > 3 * page.writing.size))]
    lines = [
        piece
        for piece in page.pieces
        if boxes.width(piece.box) > 6 * piece.size
        and not any(boxes.holds(box, boxes.middle(piece.box)) for box in drawn)
    ]
    return bool(lines) and mean_chance([glyph for piece in lines for glyph in piece.glyphs]) < _SMUDGED


def _figure(drawings: list[Drawing]) -> list[Drawing]:
    drawings = [drawing for drawing in drawings if drawing.has_labels] or drawings
    largest = max((boxes.extent(drawing.box) for drawing in drawings), default=0)
    return [drawing for drawing in drawings if boxes.extent(drawing.box) > _MINOR * largest]
