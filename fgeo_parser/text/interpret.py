"""What a text model wrote about a text, ready to be drafted on any diagram."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from fgeo_parser.cdl import CDLError, Construction, Problem
from fgeo_parser.cdl.draft import Draft, Question, Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.sequence import split
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding import Scene
from fgeo_parser.text.implicit_names import Namer
from fgeo_parser.text.loose import Loose, parse_loose
from fgeo_parser.text.normalise import length_units
from fgeo_parser.text.passage import slots_of
from fgeo_parser.text.reading import drafted
from fgeo_parser.text.resolving import Resolver, Unsettled
from fgeo_parser.text.slots import POINT, Slot, Token, number

# In log-probability: what a reading pays for a statement that breaks the grammar and for a number that it leaves out,
# and how far behind the best a reading may be and still be kept.
_FAULT = 4.0
_UNUSED_NUMBER = 1.0
_PLAUSIBLE = 5.0


@dataclass
class Transcript:
    """One output of the model, for one piece of a text."""

    tokens: list[Token]
    score: float
    conditions: list[Loose] = field(default_factory=list)
    goals: list[Loose] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @classmethod
    def read(cls, tokens: list[Token], output: str, score: float, cut: bool) -> Transcript:
        slots = {token: slot for slot, token in number(tokens).items()}
        conditions, goals, warnings = split(output, cut)
        transcript = cls(tokens, score)
        if warnings:
            transcript.notes.append(Note.of("model_cut"))
        for statements, kept in ((conditions, transcript.conditions), (goals, transcript.goals)):
            for statement in statements:
                try:
                    kept.append(parse_loose(statement, slots))
                except CDLError:
                    transcript.notes.append(Note.of("model_malformed"))
        faults = len(transcript.notes) + sum(map(_is_unsound, transcript.conditions + transcript.goals))
        unused = sum(slot.kind == "value" for slot in transcript.unused)
        transcript.score -= _FAULT * faults + _UNUSED_NUMBER * unused
        return transcript

    @classmethod
    def joined(cls, pieces: Sequence[Transcript]) -> Transcript:
        return cls(
            [token for piece in pieces for token in piece.tokens],
            sum(piece.score for piece in pieces),
            [loose for piece in pieces for loose in piece.conditions],
            [loose for piece in pieces for loose in piece.goals],
            [note for piece in pieces for note in piece.notes],
        )

    @property
    def unused(self) -> list[Slot]:
        used = {slot for loose in self.conditions + self.goals for slot in loose.slots}
        return [slot for slot in slots_of(self.tokens) if slot not in used]


def _is_unsound(loose: Loose) -> bool:
    """Whether no figure could make sense of it, as with the length of one point."""
    scene = Scene(Construction(()))
    try:
        Resolver(scene).meanings(Namer(scene, (), ()).named(loose) if loose.name != "RightAngle" else loose)
    except CDLError as error:
        return not isinstance(error, Unsettled)
    return False


class _TokenisedText:
    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text, self.cites_figure = text, "§" in tokens
        slots = slots_of(tokens)
        self.letters = {point[0] for slot in slots if slot.kind == "points" for point in POINT.findall(slot.content)}
        self.letters |= {slot.content for slot in slots if slot.kind in ("angle", "line")}


class SlotReading(_TokenisedText):
    """By a model that was trained on slots. `transcripts` holds those of each piece of the text."""

    is_cdl = False

    def __init__(self, text: str, transcripts: Sequence[Sequence[Transcript]]) -> None:
        self._ranked = [sorted(options, key=lambda transcript: -transcript.score) for options in transcripts]
        self.best = Transcript.joined([options[0] for options in self._ranked])
        super().__init__(text, self.best.tokens)

    def draft(self, diagram: DiagramReading) -> Draft:
        draft = self._drafted(self.best, diagram)
        if unused := [slot.content for slot in self.best.unused if slot.kind == "value" and not slot.mark]:
            draft.notes.append(Note.of("model_unused", values=", ".join(dict.fromkeys(unused))))
        if len(units := length_units(self.text)) > 1:
            draft.notes.append(Note.of("model_mixed_units", units=", ".join(units)))
        return draft

    def other_drafts(self, diagram: DiagramReading) -> list[Draft]:
        best = [options[0] for options in self._ranked]
        changed = (
            Transcript.joined([*best[:index], other, *best[index + 1 :]])
            for index, options in enumerate(self._ranked)
            for other in options[1:]
        )
        plausible = [transcript for transcript in changed if self.best.score - transcript.score < _PLAUSIBLE]
        return [self._drafted(each, diagram) for each in sorted(plausible, key=lambda each: -each.score)]

    def _drafted(self, transcript: Transcript, diagram: DiagramReading) -> Draft:
        draft = drafted(transcript.tokens, transcript.conditions, transcript.goals, diagram.scene())
        draft.text, draft.notes = self.text, draft.notes + transcript.notes
        return draft


class WrittenCDL(_TokenisedText):
    """By the paper's model, which writes the CDL itself. It is taken as it is written."""

    is_cdl = True

    def __init__(self, text: str, tokens: Sequence[Token], written: Problem) -> None:
        super().__init__(text, tokens)
        self._written = written

    def draft(self, diagram: DiagramReading) -> Draft:
        written = self._written
        return Draft(
            [Statement(term, "model", cdl=(str(term),)) for term in well_formed(written.text_cdl)],
            [Question(goal, str(goal)) for goal in well_formed(written.statements("goal_cdl"))],
            [Note.of("parser_remark", text=warning) for warning in written.warnings],
            self.text,
        )

    def other_drafts(self, diagram: DiagramReading) -> list[Draft]:
        return []
