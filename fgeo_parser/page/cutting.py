"""From one scanned page to its problems."""

import re
from dataclasses import replace

from PIL import Image

from fgeo_parser.cdl.notes import Note
from fgeo_parser.page import boxes, cues
from fgeo_parser.page.drawings import Drawing
from fgeo_parser.page.glyphs import Glyph, joined, mean_chance, text_of
from fgeo_parser.page.heads import part_heads, problem_heads
from fgeo_parser.page.ink import chosen_in
from fgeo_parser.page.numbering import Cell, share_out
from fgeo_parser.page.printed import Carried, PrintedProblem
from fgeo_parser.page.prose import Prose
from fgeo_parser.page.question import word
from fgeo_parser.page.scanning import Scan

_LONG_ROW = 12  # capitals. A row this long is prose, even if no word of it can be read
_SMUDGED = 0.85  # the mean chance of a page's characters
_MINOR = 0.3  # a drawing that is less than this share of the largest is a logo or a doodle
_SOME_PEN = 0.001  # of the page's pixels


def cut_up(page: Scan, blank: PrintedProblem, prose: Prose, carried: Carried) -> list[PrintedProblem]:
    """None at all if the page turns out to be a figure and nothing else."""
    if page.turn:
        turned = Note.of("page_turned", degrees=round(page.turn))
        blank = replace(blank, picture=Image.fromarray(page.pixels), reduction=1, notes=(turned,))
    if prose.length > _LONG_ROW and not any(cues.is_wordy(piece.text) for piece in page.layout.prose):
        blank = replace(blank, has_smudged_prose=_is_smudged(page))
    if not (page.layout.prose or page.layout.has_furniture or blank.has_smudged_prose):
        return []
    opening, cells = _cells(page, carried)
    if len(cells) == 1 and not cells[0].drawings and blank.page == 1:
        cells[0].drawings, opening.drawings = opening.drawings, []
    heading = word(opening.pieces, page.paper.is_flat)
    is_shared = cues.ASKS.search(heading.text) or cues.INSTRUCTS.search(heading.text) or opening.drawings
    shared = heading.glyphs if is_shared else []
    problems = [_problem(page, opening, blank, [], [])] if not cells or opening.pieces or opening.drawings else []
    common, instruction = opening.drawings if shared else [], shared or carried.instruction
    for cell in cells:
        if cell.instruction:
            common, instruction = [], word(cell.instruction, page.paper.is_flat).glyphs
        if parts := _parts(page, cell):
            stem = word(parts[0].pieces, page.paper.is_flat).glyphs or instruction
            problems += [_problem(page, _named(part, cell), blank, stem, []) for part in parts[1]]
        else:
            problems.append(_problem(page, cell, blank, instruction, common))
    carried.instruction = [] if common or not cells or cues.GIVEN.search(text_of(instruction)) else instruction
    return problems


def _cells(page: Scan, carried: Carried) -> tuple[Cell, list[Cell]]:
    whole, size = Cell(pieces=page.layout.prose, drawings=page.layout.drawings), page.writing.size
    opening, cells = share_out(whole, problem_heads(whole.pieces, size), size)
    if cells := [cell for cell in cells if cell.drawings or _has_substance(cell.text)]:
        carried.is_bracketed = False
    elif carried.is_bracketed is not False and page.paper.is_flat:
        stem, parts = share_out(whole, part_heads(whole.pieces), size)
        if carried.is_bracketed or _are_problems(stem, parts):
            carried.is_bracketed = True
            return stem, parts
    return opening, cells


def _has_substance(text: str) -> bool:
    return bool(cues.ASKS.search(text) or cues.GEOMETRY.search(text) or re.search(r"\d|[A-Z]{2}", text))


def _parts(page: Scan, cell: Cell) -> tuple[Cell, list[Cell]] | None:
    """The stem and the parts of a problem that has a figure for each part."""
    if len(cell.drawings) < 2 or not page.paper.is_flat:
        return None
    stem, parts = share_out(cell, part_heads(cell.pieces), page.writing.size)
    return (stem, parts) if all(part.drawings for part in parts) and _are_problems(stem, parts) else None


def _are_problems(stem: Cell, parts: list[Cell]) -> bool:
    """Whether each part stands by itself, with a figure or with givens, under words that state nothing."""
    common = word(stem.pieces, is_flat=True).text
    if len(parts) < 2 or cues.GIVEN.search(common) or any(drawing.has_labels for drawing in stem.drawings):
        return False
    if sum(bool(part.drawings) for part in parts) > 1:
        return True
    return not re.search(r"\d", common) and all(part.drawings or re.search(r"\d", part.text) for part in parts)


def _named(part: Cell, cell: Cell) -> Cell:
    """3a, or 3.1."""
    return replace(part, number=f"{cell.number}{'.' * str(part.number).isdigit()}{part.number}")


def _problem(
    page: Scan, cell: Cell, blank: PrintedProblem, heading: list[Glyph], common: list[Drawing]
) -> PrintedProblem:
    """What stands above the numbers serves a problem that has no question, or no figure, of its own."""
    wording = word(cell.pieces, page.paper.is_flat)
    glyphs, drawings = (
        wording.glyphs,
        _figure([each for each in cell.drawings if _may_serve(each, cell)] or cell.drawings),
    )
    if not drawings and any(drawing.has_labels for drawing in common):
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
        number=cell.number,
        notes=(*blank.notes, Note.of("page_working_left_out")) if has_working else blank.notes,
        figure_doubt=Note.of("page_label_maybe_written") if in_black else None,
    )


def _is_smudged(page: Scan) -> bool:
    """Whether there are lines that cannot be read. Patterns within a figure, such as hatching, do not count."""
    marks = page.writing.marks
    drawn = [marks.box(index) for index in chosen_in(marks.is_ink & (marks.height > 3 * page.writing.size))]
    lines = [
        piece
        for piece in page.pieces
        if boxes.width(piece.box) > 6 * piece.size
        and not any(boxes.holds(box, boxes.middle(piece.box)) for box in drawn)
    ]
    return bool(lines) and mean_chance([glyph for piece in lines for glyph in piece.glyphs]) < _SMUDGED


def _may_serve(drawing: Drawing, cell: Cell) -> bool:
    """Unless its caption shows that it is a spare copy, or another problem's."""
    cited, own = (set(cues.FIGURE_NAME.findall(text)) for text in (cell.text, drawing.caption))
    number = cues.captioned_number(drawing.caption)
    is_anothers = (cited and own and not cited & own) or (number and cell.number and number != cell.number)
    return not is_anothers and drawing.caption != cues.SPARE


def _figure(drawings: list[Drawing]) -> list[Drawing]:
    drawings = [drawing for drawing in drawings if drawing.has_labels] or drawings
    largest = max((boxes.extent(drawing.box) for drawing in drawings), default=0)
    return [drawing for drawing in drawings if boxes.extent(drawing.box) > _MINOR * largest]
