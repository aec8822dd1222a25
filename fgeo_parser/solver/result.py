"""What the prover and the placer found for one question, before it is judged."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.notes import Note
from fgeo_parser.solver.answer import Number
from fgeo_parser.solver.measured import Measured
from fgeo_parser.solver.proof import Status
from fgeo_parser.solver.retries.changes import Change
from fgeo_parser.solver.retries.with_lines import Attempt
from fgeo_parser.solver.support import Support


@dataclass(frozen=True)
class Case:
    """One of several answers, with what sets its figure apart and its proof if there is one."""

    number: Number
    figure: Measured | None = None
    attempt: Attempt | None = None


@dataclass
class Result:
    """Numbers are in the problem's own unit. A result is "solved" when the two ways agree, or one stands alone."""

    support: Support
    status: Status = "unsolved"
    number: Number | None = None  # a claim's is Number(None, "True") or Number(None, "False")
    basis: Literal["proof", "construction"] | None = None
    attempt: Attempt | None = None  # the prover's, if its steps or its reason bear on the result
    cases: list[Case] = field(default_factory=list)
    rejected: list[tuple[tuple[Term, ...], Note]] = field(default_factory=list)  # impossible cases, and why
    notes: list[Note] = field(default_factory=list)
    changes: tuple[Change, ...] = ()
    choice: str | None = None

    @property
    def culprits(self) -> tuple[str, ...]:
        return self.attempt.proof.culprits if self.attempt else ()
