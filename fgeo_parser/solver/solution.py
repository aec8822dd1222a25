"""What `solve` returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING, Any

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure
from fgeo_parser.solver.answer import Answer
from fgeo_parser.solver.explain import Step
from fgeo_parser.solver.judge import Verdict
from fgeo_parser.solver.write_up import WriteUp, worded

if TYPE_CHECKING:
    from PIL import Image

FORMAT_VERSION = 1


class Solution:
    """`answers` has one entry for each question. The other members are those of the last one.

    `status` is "solved", "unsolved", "timeout", "invalid" or "contradiction". `answer` is in SymPy's syntax and
    `value` is its float. Both are None unless the problem was solved, but a false claim has the answer "False".
    `problem` is the problem as it was solved, with any lines that were added.
    """

    def __init__(self, problem: Problem, verdicts: Sequence[Verdict]) -> None:
        self._verdicts, self._last = list(verdicts), verdicts[-1]
        last, attempt = self._last.answer, self._last.result.attempt
        self.answers: list[Answer] = [verdict.answer for verdict in verdicts]
        self.status: str = last.status
        self.answer, self.value, self.confidence, self.guess = last.answer, last.value, last.confidence, last.guess
        self.problem: Problem = attempt.problem if attempt and self._last.result.changes else problem
        self.theorem_seqs: list[str] = attempt.proof.theorem_seqs if attempt and last.status == "solved" else []
        self.text = problem.draft.text if problem.draft and problem.draft.text_from_picture else None
        own = [note for verdict in verdicts for note in (*verdict.notes, *verdict.reasons)]
        self.notes: list[Note] = list(dict.fromkeys([*problem.notes, *own]))
        doubts = [note.message for note in self.notes if note.severity == "doubt" and note not in problem.notes]
        self.warnings: list[str] = [*(attempt.proof.warnings if attempt else ()), *doubts]

    @cached_property
    def steps(self) -> list[Step]:
        """In English. With no answer, they lead to the contradiction, or to what is known about the goal."""
        return WriteUp(self._last).explanation.steps

    @cached_property
    def changes(self) -> list[dict[str, str]]:
        """The lines that were added, and what was assumed or read again, each with a `kind` and an English `text`."""
        return self._changes(WriteUp(self._last))

    @cached_property
    def counter_example(self) -> Figure | None:
        """For a false claim, a figure on which the givens hold and the claim does not."""
        if self.answer != "False" or (goal := self._last.task.goal) is None:
            return None
        return self._last.result.support.constructed.figures[0].figure([goal])

    def explain(self, language: str = "en", markdown: bool = False) -> str:
        """The worded solution in "en" or "zh", as plain text or as Markdown with LaTeX."""
        return "\n\n".join(WriteUp(verdict, language, markdown).text() for verdict in self._verdicts)

    def draw(self) -> Image.Image:
        """The counter-example if there is one, and else the lettered figure with the lines that were added."""
        from fgeo_parser.figure.drawing import render

        if not self.counter_example and not self.problem.figure:
            raise InputError("The problem has no figure to draw.")
        return render(self.counter_example or Figure.from_dict(self.problem.figure)).image

    def to_row(self, language: str = "en") -> dict[str, Any]:
        """The keys that `batch --solve` adds to a row."""
        row: dict[str, Any] = {
            "status": self.status,
            "answer": self.answer,
            "value": self.value,
            "answers": [answer.to_dict() for answer in self.answers],
            "confidence": self.confidence,
            "guess": self.guess,
            "notes": [note.to_dict(language) | {"message": worded(note, self._last, language)} for note in self.notes],
            "theorem_seqs": self.theorem_seqs,
        }
        if self.text is not None:
            row["text"] = self.text
        if self.status != "solved":
            row["reason"] = " ".join(worded(note, self._last, language) for note in self._last.reasons)
        if self._last.result.changes:
            row["solved_as"] = {key: getattr(self.problem, key) for key in CDL_KEYS}
        return row

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        write_ups = [WriteUp(verdict, language) for verdict in self._verdicts]
        row = {key: value for key, value in self.to_row(language).items() if key != "solved_as"}
        for answer, write_up in zip(row["answers"], write_ups, strict=True):
            answer |= {"headline": write_up.headline(), "steps": self._steps(write_up)}
        return {
            "format_version": FORMAT_VERSION,
            "text": None,
            **row,
            "candidates": [number.text for number in self._last.numbers] if self._last.result.cases else [],
            "culprits": list(self._last.result.culprits),
            "changes": self._changes(write_ups[-1]),
            "steps": self._steps(write_ups[-1]),
            "explanation": "\n\n".join(write_up.text() for write_up in write_ups),
            "counter_example": self.counter_example.to_dict() if self.counter_example else None,
            "warnings": list(dict.fromkeys(self.problem.warnings + self.warnings)),
            "problem": self.problem.to_dict(),
        }

    @staticmethod
    def _changes(write_up: WriteUp) -> list[dict[str, str]]:
        pairs = zip(write_up.result.changes, write_up.changes, strict=True)
        return [{"kind": change.kind, "text": text} for change, text in pairs]

    @staticmethod
    def _steps(write_up: WriteUp) -> list[dict[str, Any]]:
        rows = map(asdict, write_up.explanation.steps)
        return [{key: list(each) if isinstance(each, tuple) else each for key, each in row.items()} for row in rows]

    def _repr_markdown_(self) -> str:
        return self.explain(markdown=True)

    def __str__(self) -> str:
        return self.explain()

    def __repr__(self) -> str:
        return f"Solution(status={self.status!r}, answer={self.answer!r})"
