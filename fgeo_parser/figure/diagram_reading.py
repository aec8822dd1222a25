"""What any reader found in a diagram, before the text has its say."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from fgeo_parser.cdl import Problem, parse_statement
from fgeo_parser.cdl.draft import Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.figure.formalise import shown_facts
from fgeo_parser.figure.grounding import Scene
from fgeo_parser.figure.model import Figure


@dataclass
class DiagramReading:
    """`statements` say what the labels and marks do. A circle's centre needs none, since the figure shows it."""

    figure: Figure | None = None
    statements: list[Statement] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    unit: str | None = None  # of every length in `statements`, if a label gives one
    construction_cdl: list[str] = field(default_factory=list)  # a reader that gives no figure writes it itself
    extra: dict[str, Any] = field(default_factory=dict)  # for `Problem.extra`

    @classmethod
    def of_figure(cls, figure: Figure, notes: Iterable[Note] = ()) -> DiagramReading:
        """With a statement for each label and mark, none of them in doubt."""
        return cls(figure, [Statement(parse_statement(fact), "picture") for fact in shown_facts(figure)], list(notes))

    @classmethod
    def of_problem(cls, problem: Problem) -> DiagramReading:
        """For a reader that writes CDL, as the papers' captioners do."""
        return cls(
            Figure.from_dict(problem.figure) if problem.figure else None,
            [Statement(term, "picture", cdl=(str(term),)) for term in well_formed(problem.image_cdl)],
            [Note.of("parser_remark", text=warning) for warning in problem.warnings],
            construction_cdl=list(problem.construction_cdl),
            extra=dict(problem.extra),
        )

    def scene(self) -> Scene:
        shown = (statement.term for statement in self.statements if statement.origin != "drawing")
        return Scene.of(self.construction_cdl, self.figure, shown)
