"""From a picture or a PDF to the problems in it."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from fgeo_parser.cdl.notes import Note
from fgeo_parser.errors import InputError
from fgeo_parser.messages import message
from fgeo_parser.page import cues
from fgeo_parser.page.glyphs import joined, mean_chance
from fgeo_parser.page.ink import Paper
from fgeo_parser.page.printed import Carried, PrintedProblem
from fgeo_parser.page.prose import find_prose, has_smeared_lines
from fgeo_parser.vision.picture import Sheet, Source, load_sheets, name_of

_READABLE = 0.8  # the least mean chance of a question's characters
_CLEAR = 0.9  # the same on a screen, where sharp text is read almost surely


def read_page(source: Source, is_text_typed: bool = False, enough: int | None = None) -> list[PrintedProblem]:
    """At least one problem. A picture with no prose in it is one figure, untouched, and loads no network.

    If the text is typed, the printed one need not be legible. No page is begun once there are `enough` problems.
    """
    problems: list[PrintedProblem] = []
    carried = Carried()
    for page, sheet in enumerate(load_sheets(source), 1):
        # Boxes refer to the source itself, wherever it can be shown again as it was read.
        shown = None if page > 1 or hasattr(source, "read") else source
        blank = PrintedProblem(shown if shown is not None else sheet.picture, None, page=page)
        blank = blank if shown is None else replace(blank, reduction=sheet.reduction)
        for problem in _problems_on(sheet, blank, carried):
            if problems and problem.number is None and (whole := _continued(problems[-1], problem)):
                problems[-1] = whole
            else:
                problems.append(problem)
        if enough and len(_chosen(problems)) >= enough:
            break
    chosen = _chosen(problems) or problems[: int(is_text_typed)]
    if not is_text_typed:
        if any(map(_is_blurred, problems)) and not any(each.glyphs and not _is_blurred(each) for each in chosen):
            raise InputError(message("page_blurred", name=name_of(source)))
        blurred = Note.of("page_blurred_part")
        chosen = [replace(each, notes=(*each.notes, blurred)) if _is_blurred(each) else each for each in chosen]
    if not chosen:
        raise InputError(message("page_no_geometry" if problems else "page_blank", name=name_of(source)))
    return _numbered(chosen)


def _problems_on(sheet: Sheet, blank: PrintedProblem, carried: Carried) -> list[PrintedProblem]:
    pixels = np.asarray(sheet.picture)
    if sheet.is_pdf and pixels.min() == pixels.max():
        return []
    paper = Paper.of(pixels)
    if prose := find_prose(pixels, paper):
        from fgeo_parser.page.cutting import cut_up
        from fgeo_parser.page.scanning import scan

        if problems := cut_up(scan(sheet, pixels, paper, prose.size), blank, prose, carried):
            return problems
    return [replace(blank, figure=sheet.picture, has_smudged_prose=has_smeared_lines(pixels, paper))]


def _is_blurred(problem: PrintedProblem) -> bool:
    return problem.has_smudged_prose or mean_chance(problem.glyphs) < (_READABLE if problem.is_photo else _CLEAR)


def _continued(last: PrintedProblem, rest: PrintedProblem) -> PrintedProblem | None:
    """The last problem of a page, with its figure or its question from the top of the next."""
    starts_item = cues.PART.match(rest.text) or cues.CHOICE.match(rest.text)
    lacks_question = starts_item or not cues.ASKS.search(last.text)
    takes_figure = rest.figure and not last.figure and (lacks_question or not cues.ASKS.search(rest.text))
    takes_text = lacks_question and rest.glyphs and not rest.figure
    if rest.page != last.page + 1 or not (last.number or last.glyphs) or not (takes_figure or takes_text):
        return None
    glyphs = tuple(joined([last.glyphs, rest.glyphs], "\n" if starts_item else " "))
    return replace(rest if takes_figure else last, glyphs=glyphs, number=last.number, page=last.page)


def _chosen(problems: list[PrintedProblem]) -> list[PrintedProblem]:
    """Without a cover, a page of rules, or the ends of the problems round one that was photographed."""
    geometry = [each for each in problems if each.figure or cues.GEOMETRY.search(each.text)]
    asked = [p for p in geometry if cues.ASKS.search(p.text) and (p.figure or re.search(r"[\d=]|[A-Z]{2}", p.text))]
    numbered = [p for p in geometry if p.number and (p in asked or (p.figure and (len(asked) != 1 or not p.glyphs)))]
    if len(numbered) > 1:  # on a worksheet, a question is kept even if it lacks its figure or its numbers
        taken = {each.number for each in numbered}
        return [p for p in problems if p in numbered or (p.number not in {None, *taken} and cues.ASKS.search(p.text))]
    bare = [each for each in geometry if each.figure and not each.glyphs]
    return numbered or asked or [each for each in geometry if each.glyphs and each.figure][:1] or bare or geometry[:1]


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
