"""How a problem that was found on a page enters the pipeline, and how its readings are put back on that page."""

from __future__ import annotations

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import TypeVar

from fgeo_parser.cdl.draft import Draft, Question, Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.errors import InputError
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.messages import message
from fgeo_parser.page import PrintedProblem, read_page
from fgeo_parser.parsing.readers import TextReading
from fgeo_parser.parsing.sketching import needs_picture
from fgeo_parser.vision.picture import Source, name_of

_SAME_QUESTION = 0.75  # how alike a typed text and a printed one are, if the one is a copy of the other
_SCRIBBLED = 2  # so many things in a figure that make no sense show that someone has written on it
_MUCH_SCRIBBLED = 4  # the same, for a figure that the text cannot do without
_Read = TypeVar("_Read", Statement, Question)


def only_problem(source: Source | PrintedProblem, typed: str, is_text_given: bool) -> PrintedProblem:
    """Of several, the one whose question was typed. Raises `InputError` if that does not single one out."""
    if isinstance(source, PrintedProblem):
        return source
    problems = read_page(source, is_text_given, enough=2)
    if len(problems) == 1:
        return problems[0]
    if copied := copy_of(typed, problems):
        return copied
    numbers = [str(each.number) for each in problems]
    raise InputError(
        message("page_several_problems", name=name_of(source), numbers=", ".join(numbers), first=numbers[0])
    )


def copy_of(typed: str, problems: list[PrintedProblem]) -> PrintedProblem | None:
    """The one problem of a page whose question was typed."""
    copied = [each for each in problems if SequenceMatcher(None, typed, each.text, False).ratio() > _SAME_QUESTION]
    return copied[0] if typed and len(copied) == 1 else None


def with_text_chosen(printed: PrintedProblem) -> PrintedProblem:
    from fgeo_parser.page.candidates import by_grammar
    from fgeo_parser.page.cues import ASKS, GEOMETRY

    if printed.figure and not (ASKS.search(printed.text) or GEOMETRY.search(printed.text)):  # a title or a remark
        return replace(printed, glyphs=())
    return replace(printed, glyphs=by_grammar(printed.glyphs))


def with_letters_of(printed: PrintedProblem, diagram: DiagramReading) -> PrintedProblem:
    from fgeo_parser.page.candidates import by_letters

    figure = diagram.figure
    return (
        replace(printed, glyphs=by_letters(printed.glyphs, set(figure.points) - figure.unlabelled))
        if figure
        else printed
    )


def without_scribbles(diagram: DiagramReading, text: TextReading) -> DiagramReading:
    """Pencil on a photographed figure looks like print. A text that says everything itself is believed before it."""
    if diagram.figure is None:
        return diagram
    is_needed = needs_picture(text)
    lettered = set(diagram.figure.points) - diagram.figure.unlabelled
    if not is_needed and any(letter.isupper() and letter not in lettered for letter in text.letters):
        return DiagramReading(notes=[Note.of("picture_unused", cause=message("page_figure_unclear"))])
    if sum(note.severity != "info" for note in diagram.notes) < (_MUCH_SCRIBBLED if is_needed else _SCRIBBLED):
        return diagram
    doubt = Note.of("page_label_maybe_written")
    return replace(diagram, statements=[replace(each, doubt=each.doubt or doubt) for each in diagram.statements])


def on_page(diagram: DiagramReading, printed: PrintedProblem) -> DiagramReading:
    """With its coordinates and boxes in the page's pixels, and with the page's own notes."""

    def moved(note: Note) -> Note:
        return replace(note, box=note.box and printed.on_page(note.box))

    statements = [
        replace(
            each,
            box=each.box and printed.on_page(each.box),
            doubt=moved(each.doubt) if each.doubt else printed.figure_doubt if each.origin == "picture" else None,
        )
        for each in diagram.statements
    ]
    figure, (x, y) = diagram.figure, printed.offset
    if figure and (x or y or printed.reduction != 1):
        figure = figure.transformed(printed.reduction, complex(x, -y) * printed.reduction)  # its y runs upwards
    return replace(diagram, figure=figure, statements=statements, notes=[*printed.notes, *map(moved, diagram.notes)])


@dataclass
class PrintedReading:
    """A `TextReading` whose drafts say that they come from a picture, and which characters are unclear."""

    inner: TextReading
    printed: PrintedProblem

    def __post_init__(self) -> None:
        self.letters, self.cites_figure, self.is_cdl = self.inner.letters, self.inner.cites_figure, self.inner.is_cdl

    def draft(self, diagram: DiagramReading) -> Draft:
        from fgeo_parser.page.candidates import doubts

        draft, unclear = self.inner.draft(diagram), list(doubts(self.printed.glyphs))

        def doubted(read: _Read) -> _Read:
            start, end = read.span or (0, len(self.printed.text))
            covered = (note for note in unclear if note.span and note.span[0] < end and start < note.span[1])
            return replace(read, doubt=read.doubt or next(covered, None))

        statements, questions = list(map(doubted, draft.statements)), list(map(doubted, draft.questions))
        return replace(
            draft, statements=statements, questions=questions, text=self.printed.text, text_from_picture=True
        )

    def other_drafts(self, diagram: DiagramReading) -> list[Draft]:
        return self.inner.other_drafts(diagram)
