"""One step of a solution, with what it highlights and the conditions that it lists."""

from collections.abc import Iterable
from dataclasses import dataclass

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.solver import proof as proofs
from fgeo_parser.solver.engine.formulas import relettered
from fgeo_parser.solver.engine.school_terms import segments_named
from fgeo_parser.solver.explain.labels import Labels
from fgeo_parser.solver.explain.measures import matched
from fgeo_parser.solver.theorems import THEOREMS

Runs = tuple[str, ...]


@dataclass(frozen=True)
class Step:
    """One numbered step of a solution. It prints as its text."""

    number: int
    text: str
    statement: str  # what it arrives at, in CDL
    theorems: tuple[str, ...]  # as items of `theorem_seqs`
    uses: tuple[int, ...]  # the numbers of earlier steps
    # What to highlight in the figure. An arc is OAB, counter-clockwise on circle O.
    points: tuple[str, ...] = ()
    segments: tuple[str, ...] = ()
    angles: tuple[str, ...] = ()
    arcs: tuple[str, ...] = ()
    # For a table of statements and reasons.
    claim: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return self.text


def highlights(statements: Iterable[Term]) -> tuple[Runs, Runs, Runs, Runs]:
    """The points, segments, angles and arcs of a `Step` that says these."""
    points: set[str] = set()
    segments, angles, arcs = [], [], []
    for statement in statements:
        segments += [min(ends, ends[::-1]) for ends in segments_named(statement)]
        for term in statement.walk():
            predicate = PREDICATES[term.name]
            for kind, run in zip(predicate.kinds or (predicate.signature * len(term.args)), term.args, strict=False):
                if isinstance(run, str) and kind != "circle":
                    is_arc = kind == "arc" or (kind == "edge" and len(run) != 2)
                    points.update(run[1:] if is_arc else run)
                    if kind == "angle":
                        angles.append(run)
                    elif is_arc and len(run) == 3:
                        arcs.append(run)
    return (
        tuple(sorted(points)),
        tuple(dict.fromkeys(segments)),
        tuple(dict.fromkeys(angles)),
        tuple(dict.fromkeys(arcs)),
    )


def pair_conditions(step: proofs.Step, labels: Labels) -> list[Term]:
    """The equations of a test for congruent or similar triangles, in the test's own order."""
    if not (application := step.application) or not step.statement.name.endswith("BetweenTriangle"):
        return []
    rule = next(rule for rule in THEOREMS[application.theorem].rules if rule.branch == application.branch)
    letters = "".join(rule.parameters), "".join(application.arguments)
    tests = [relettered(premise, *letters) for premise in rule.premises if premise.name == "Equal"]
    is_swapped = set(labels.pair(*matched(step.statement))[0]) != set(step.statement.runs[0])
    conditions = []
    for test in tests if len(tests) > 1 else ():
        left, right = test.args[::-1] if is_swapped and isinstance(test.args[1], Term) else test.args
        if isinstance(left, Term) and isinstance(right, Term) and left.name == "Div":  # each side over its match
            left, right = (Term("Div", pair) for pair in zip(left.args, right.args, strict=True))
        conditions.append(Term("Equal", (left, right)))
    return conditions
