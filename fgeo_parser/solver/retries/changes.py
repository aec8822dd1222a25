"""What was done to a problem before it could be solved, and how the solution says so."""

from dataclasses import dataclass, field

from fgeo_parser.cdl import Problem
from fgeo_parser.solver.explain import Explanation

# {0}, {1}... are runs of points, and {statements} the statements in words.
_SENTENCES = {
    "join": ("Join {0}.", "连接{0}。"),
    "perpendicular": ("Draw {0} ⊥ {1}, with its foot at {0[1]}.", "作{0}⊥{1}，垂足为{0[1]}。"),
    "parallel": ("Through {0[0]}, draw {0} ∥ {1}.", "过点{0[0]}作{0}∥{1}。"),
    "parallel_to_line": ("Draw {0} ∥ {1}, meeting {2} at {0[1]}.", "作{0}∥{1}，交{2}于点{0[1]}。"),
    "extend_to_line": ("Extend {0} to meet the line {2} at {1}.", "延长{0}，交直线{2}于点{1}。"),
    "extend_to_circle": ("Extend {0} to meet ⊙{2} at {1}.", "延长{0}，交⊙{2}于点{1}。"),
    "centre": ("Let {0} be the centre of ⊙{1}.", "设⊙{1}的圆心为{0}。"),
    "crossing": ("Let {1} and {2} meet at {0}.", "设{1}与{2}交于点{0}。"),
    "point": ("{0} is a point that the figure shows without a letter.", "{0}是图中未标字母的一点。"),
    "added": (
        "The likeliest reading gave no answer, so this one takes it that {statements}.",
        "按最可能的读法无法求解，现改读为：{statements}。",
    ),
    "removed": ("Left out of the first reading: {statements}.", "未采用最初读到的：{statements}。"),
    "goal": (
        "The question is taken to be about {statements}, unlike in the first reading.",
        "所求改读为：{statements}。",
    ),
    "figure": (
        "The likeliest reading of the picture gave no answer, so this is another.",
        "按最可能的图形读法无法求解，现采用另一种读法。",
    ),
    "misfit": ("Left out, for not fitting the figure: {statements}.", "与图形不符，未采用：{statements}。"),
    "clash": (
        "Read in the picture, but left out for clashing with the rest: {statements}.",
        "图中读到的以下条件与其余条件矛盾，未采用：{statements}。",
    ),
}


@dataclass(frozen=True)
class Change:
    kind: str
    points: tuple[str, ...] = ()
    statements: tuple[str, ...] = ()

    def worded(self, explanation: Explanation, zh: bool) -> str:
        statements = ("; ", "；")[zh].join(map(explanation.statement, self.statements))
        before, _, after = _SENTENCES[self.kind][zh].partition("{statements}")
        return explanation.words(before.format(*self.points)) + statements + after


@dataclass(frozen=True)
class Variant:
    """A problem to try, and how it differs from the one that was asked."""

    problem: Problem
    changes: tuple[Change, ...] = field(default=())
