"""What an answer rests on: the firm givens if they are enough, then what the drawing suggests, then the doubtful."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.draft import Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.solver.by_construction import Constructed
from fgeo_parser.solver.measured import is_same
from fgeo_parser.solver.retries.changes import Change
from fgeo_parser.solver.task import Task

MAX_REREADINGS = 6
SETTLED = ("one", "true")

Constructor = Callable[[Task], Constructed]


@dataclass(frozen=True)
class Support:
    """`task` has the givens that were taken. With any `doubts`, its answer is only a guess."""

    task: Task
    constructed: Constructed
    doubts: tuple[Note, ...] = ()
    changes: tuple[Change, ...] = ()

    @property
    def needed(self) -> list[Statement]:
        """The givens on which the constructed value depends. For a claim, all of them."""
        goal, figures = self.task.goal, self.constructed.figures
        if goal is None or goal.name != "Value" or not figures:
            return list(self.task.statements)
        facts = {fact for figure in figures for fact in figure.needed(goal.args[0])}
        return [each for each in self.task.statements if facts & set(_parts(self.task.terms_of(each)))]


def find_support(task: Task, construct: Constructor) -> Support:
    firm = [each for each in task.statements if not each.doubt and each.origin != "drawing"]
    undoubted = [each for each in task.statements if not each.doubt]
    labelled = [each for each in task.statements if each.origin != "drawing"]
    best: Support | None = None
    for statements in dict.fromkeys(map(tuple, (firm, labelled, undoubted, task.statements))):
        taken = task.with_statements(statements)
        support = Support(taken, construct(taken))
        if support.constructed.kind == "no figure":
            support = _reread(support, construct) or support
        if support.constructed.kind in SETTLED:
            support = _with_doubts(support, construct)
            if not support.doubts:
                return support
        if best is None or _is_better(support, best):
            best = support
        if support.constructed.kind in ("no figure", "unknown") and statements == tuple(firm):
            return _with_doubts(Support(task.with_statements(labelled), support.constructed), construct)
    assert best is not None
    return best if best.doubts else _with_doubts(best, construct)


def _is_better(support: Support, best: Support) -> bool:
    """More givens are better, unless the answer was settled without them, or only the drawing made them clash."""
    is_suggested = any(each.origin == "drawing" for each in support.task.statements)
    is_clash = support.constructed.kind == "no figure"
    return best.constructed.kind not in SETTLED and not (is_suggested and is_clash)


def _parts(terms: list[Term]) -> list[Term]:
    return [inner for term in terms for inner in term.walk()]


def _with_doubts(support: Support, construct: Constructor) -> Support:
    """A doubtful label is no doubt if each other reading is impossible, settles nothing or gives the same answer."""
    if not any(each.doubt for each in support.task.statements):
        return support
    doubtful = [each for each in support.needed if each.doubt]
    if support.constructed.kind == "one" and sum(len(each.others) for each in doubtful) <= MAX_REREADINGS:
        doubtful = [each for each in doubtful if not each.others or _has_rival(support, each, construct)]
    return replace(support, doubts=tuple(each.doubt for each in doubtful if each.doubt))


def _has_rival(support: Support, statement: Statement, construct: Constructor) -> bool:
    found = [construct(_with_other(support.task, statement, other)) for other in statement.others]
    value = support.constructed.figures[0].value
    return any(
        each.kind not in ("no figure", "free") and not (each.kind == "one" and is_same(each.figures[0].value, value))
        for each in found
    )


def _reread(support: Support, construct: Constructor) -> Support | None:
    """Where the likeliest reading fits no figure, another counts if it is the only one that does."""
    options = [(each, other) for each in support.task.statements for other in each.others]
    if len(options) > MAX_REREADINGS:
        return None
    tasks = [(_with_other(support.task, *option), option) for option in options]
    fitting = [(task, found, option) for task, option in tasks if (found := construct(task)).kind != "no figure"]
    if len(fitting) != 1:
        return None
    [(task, found, (statement, other))] = fitting
    return Support(task, found, changes=(Change("reread", statements=(str(other), str(statement.term))),))


def _with_other(task: Task, statement: Statement, other: Term) -> Task:
    reread = replace(statement, term=other, cdl=(str(other),), doubt=None, others=())
    return task.with_statements(reread if each is statement else each for each in task.statements)
