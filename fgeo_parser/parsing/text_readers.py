"""The shipped reader of texts, in which the model only fills the grammar's gaps, and the reader for a user's model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from fgeo_parser.cdl import PREDICATES, Construction
from fgeo_parser.cdl.draft import Draft, Question
from fgeo_parser.cdl.notes import Span
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.parsing.readers import TextReading
from fgeo_parser.text.grammar import ParsedText, UnreadClause, interpret
from fgeo_parser.text.screening import screened

if TYPE_CHECKING:
    from collections.abc import Callable

    from fgeo_parser.text.interpret import Transcript
    from fgeo_parser.text.parser import TextParser
    from fgeo_parser.text.proposals import Proposal
    from fgeo_parser.text.slots import Token

_MOST_PROPOSED = 8  # clauses of one text


class GrammarReader:
    def __init__(self, load_model: Callable[[], TextParser]) -> None:
        self._load_model = load_model

    @cached_property
    def model(self) -> TextParser:
        return self._load_model()

    def read_texts(self, texts: list[str]) -> Sequence[TextReading]:
        return [GrammarReading(text, self) for text in texts]


class GrammarReading:
    is_cdl = False

    def __init__(self, text: str, reader: GrammarReader) -> None:
        self._parsed = parsed = screened(text)
        self._reader = reader
        self._transcripts: dict[Span, Transcript] = {}
        self.letters = {name[0] for name in parsed.letters} | parsed.angle_numbers | parsed.line_names
        self.cites_figure = parsed.cites_figure

    def draft(self, diagram: DiagramReading) -> Draft:
        from fgeo_parser.text.proposals import propose

        draft = interpret(self._parsed, diagram.figure, Construction(diagram.construction_cdl))
        # The model knows lettered figures only.
        clauses = [clause for clause in self._parsed.unread if self.letters or diagram.construction_cdl]
        for clause in clauses[:_MOST_PROPOSED]:
            scene = diagram.scene()
            scene.renamed = {**scene.renamed, **draft.renamed}
            draft = self._with_proposal(draft, clause, propose(self._transcript(clause.span), self._tokens, scene))
        return draft

    def other_drafts(self, diagram: DiagramReading) -> list[Draft]:
        return []

    @cached_property
    def _tokens(self) -> list[Token]:
        from fgeo_parser.text.normalise import normalise
        from fgeo_parser.text.slots import tokenise

        return tokenise(normalise(self._parsed.text))

    def _transcript(self, span: Span) -> Transcript:
        if span not in self._transcripts:
            [reading] = self._reader.model.read_with_slots([f"{self._parsed.text[slice(*span)]}."])
            self._transcripts[span] = reading.best
        return self._transcripts[span]

    def _with_proposal(self, draft: Draft, clause: UnreadClause, proposal: Proposal) -> Draft:
        """One that is not whole keeps the clause's note as its doubt, so it can lead only to a guess."""
        start, end = clause.span
        passage = next(each for each in self._parsed.passages if any(t.span[0] == start for t in each.tokens))
        note = next(note for note in draft.notes if note.span == clause.span)
        if not draft.questions and len(proposal.draft.questions) == 1:  # a question that the grammar took for a given
            notes = [each for each in draft.notes if each.code != "nothing_asked"]
            draft = replace(draft, questions=[Question(None, span=clause.span, part=passage.label)], notes=notes)
        asked = next((each for each in draft.questions if each.span == clause.span and each.goal is None), None)
        statements, goals = proposal.draft.statements, [each.goal for each in proposal.draft.questions]
        # The model drops units, and cannot tell a claim from a given.
        units = {token.unit for token in passage.tokens if start <= token.span[0] < end} - {None, "°", draft.unit}
        follows_question = any(q.span and q.span[0] < start for q in draft.questions if q.part == passage.label)
        if asked:
            is_whole, statements = len(goals) == 1 and not statements, []
        else:
            is_whole = bool(statements) and not goals and not follows_question
        doubt = None if proposal.is_whole and is_whole and not units and not clause.may_change_others else note
        proposed = [replace(each, span=clause.span, part=passage.label, doubt=doubt) for each in statements]
        said = {statement.term for statement in draft.statements}
        return replace(
            draft,
            statements=draft.statements + [each for each in proposed if each.term not in said and not follows_question],
            questions=[replace(q, goal=goals[-1], doubt=doubt) if q is asked and goals else q for q in draft.questions],
            notes=[each for each in draft.notes if doubt or each != note],
        )


class ModelReader:
    """A user's model reads the whole text. It has no words for where points lie, so a sketch takes the grammar's."""

    def __init__(self, model: TextParser) -> None:
        self.model = model

    def read_texts(self, texts: list[str]) -> Sequence[TextReading]:
        readings = zip([screened(text) for text in texts], self.model.read_texts(texts), strict=True)
        return [reading if reading.is_cdl else _WithLayout(parsed, reading) for parsed, reading in readings]


class _WithLayout:
    is_cdl = False

    def __init__(self, parsed: ParsedText, reading: TextReading) -> None:
        self._parsed, self._reading = parsed, reading
        self.letters, self.cites_figure = reading.letters, reading.cites_figure

    def draft(self, diagram: DiagramReading) -> Draft:
        draft = self._reading.draft(diagram)
        if diagram.figure or diagram.construction_cdl:
            return draft
        read = interpret(self._parsed)
        layout = [
            s for s in read.statements if PREDICATES[s.term.name].role == "layout" and s.term.points <= self.letters
        ]
        return replace(draft, statements=layout + draft.statements, language=read.language)

    def other_drafts(self, diagram: DiagramReading) -> list[Draft]:
        return self._reading.other_drafts(diagram)
