"""What the search returns: a status, an answer, and the steps that lead to it."""

from dataclasses import dataclass
from typing import Literal

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.notes import Note

Status = Literal["solved", "unsolved", "timeout", "invalid", "contradiction"]
Kind = Literal["given", "definition", "theorem", "algebra"]


@dataclass(frozen=True)
class Application:
    """A theorem with the points that it was applied to. It prints as an item of FormalGeo's `theorem_seqs`."""

    theorem: str
    branch: int
    arguments: tuple[str, ...]
    via: tuple["Application", ...] = ()  # for one of our own theorems, FormalGeo's that give the same

    @property
    def items(self) -> list[str]:
        """As `theorem_seqs` lists it: in FormalGeo's theorems, where they can say it."""
        return list(map(str, self.via or (self,)))

    def __str__(self) -> str:
        return f"{self.theorem}({self.branch},{','.join(self.arguments)})"


@dataclass(frozen=True)
class Step:
    """One statement in CDL, and where it comes from.

    - given: a statement of the problem. It has no premises.
    - definition: part of what its one premise means, as a midpoint means two equal lengths.
    - theorem: a conclusion of `application`. What the construction shows is not listed among the premises.
    - algebra: an equation that follows from the premises, which are equations or side conditions on roots.

    Every equation is an `Equal`. Its numbers are exact, and `Sin`, `Cos` and `Tan` take degrees.
    """

    kind: Kind
    statement: Term
    premises: tuple[int, ...] = ()  # places of earlier steps in `Proof.steps`
    application: Application | None = None
    rejected: tuple[str, ...] = ()  # other roots for the left side, which the geometry forbids


@dataclass(frozen=True)
class AuxiliaryLine:
    """Something that was added to the figure. `points` fill the blanks of the sentence for its `kind`."""

    kind: str
    points: tuple[str, ...]
    facts: tuple[str, ...] = ()  # that hold by construction, in CDL


@dataclass(frozen=True)
class Proof:
    """`steps` holds only what the outcome needs, and each step comes after its premises.

    When solved, the last step states the goal. On a contradiction the steps lead to the statements that clash.
    Otherwise they lead to what is known about the goal, if anything is.
    """

    status: Status
    answer: str | None = None  # exact, in SymPy's syntax; "True" for a goal that is a statement
    value: float | None = None
    message: str = ""  # one English sentence; empty when solved
    steps: tuple[Step, ...] = ()
    candidates: tuple[str, ...] = ()  # unsolved, because each of these answers fits the givens
    culprits: tuple[str, ...] = ()  # the statements that are invalid, or the givens that clash, as they were written
    warnings: tuple[str, ...] = ()  # statements that were mended or left out
    goal: Term | None = None  # as the steps spell it
    cause: Note | None = None  # why there is no answer. `message` is its English
    used: tuple[str, ...] = ()  # the givens that the steps rest on, as they were written
    mended: tuple[tuple[str, Term], ...] = ()  # givens and the goal as they were written, and as they fit the figure
    constructed: tuple[str, ...] = ()  # those of `used` that hold of auxiliary lines by construction
    set_aside: tuple[str, ...] = ()  # givens in our school names that no theorem speaks of, as they were written

    @classmethod
    def failed(
        cls,
        status: Status,
        cause: Note,
        steps: tuple[Step, ...] = (),
        culprits: tuple[str, ...] = (),
        candidates: tuple[str, ...] = (),
    ) -> "Proof":
        return cls(status, message=cause.message, cause=cause, steps=steps, culprits=culprits, candidates=candidates)

    @property
    def theorem_seqs(self) -> list[str]:
        return list(dict.fromkeys(item for step in self.steps if step.application for item in step.application.items))
