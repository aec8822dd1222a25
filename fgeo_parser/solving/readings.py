"""Other ways to read a problem, for when the best reading leads nowhere."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from fgeo_parser.cdl import PREDICATES, Construction, Problem, Term, normal_form
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.errors import InputError
from fgeo_parser.solving.changes import Change, Variant
from fgeo_parser.solving.drawing import Drawing

MAX_READINGS = 8


def next_readings(problem: Problem) -> Iterator[Variant]:
    """The parsers' alternatives. A malformed one is passed over."""
    for alternative in problem.alternatives[:MAX_READINGS]:
        keys = [key for key in (*CDL_KEYS, "figure") if key in alternative]
        try:
            stated = Problem.from_dict({key: alternative[key] for key in keys})
        except InputError:
            continue
        other = replace(problem, **{key: getattr(stated, key) for key in keys}, alternatives=[])
        if changes := tuple(_differences(problem, other)):
            yield Variant(other, changes)


def _differences(first: Problem, other: Problem) -> Iterator[Change]:
    before, after = _conditions(first), _conditions(other)
    if set(map(normal_form, first.construction_cdl)) != set(map(normal_form, other.construction_cdl)):
        yield Change("figure")
    if added := tuple(after[form] for form in after if form not in before):
        yield Change("added", statements=added)
    if removed := tuple(before[form] for form in before if form not in after):
        yield Change("removed", statements=removed)
    if other.goal_cdl and normal_form(other.goal_cdl) != normal_form(first.goal_cdl or ""):
        yield Change("goal", statements=(other.goal_cdl,))


def _conditions(problem: Problem) -> dict[str, str]:
    return {normal_form(statement): statement for statement in problem.image_cdl + problem.text_cdl}


def with_named_lines(drawing: Drawing) -> Drawing:
    """A text may speak of OA, or of △OAB, and leave the drawing of it to the reader."""
    for ends in dict.fromkeys(ends for term in drawing.statements for ends in _segments(term)):
        if ends[0] != ends[1] and drawing.at.keys() >= set(ends):
            drawing = drawing.join(ends) or drawing
    return drawing


def _segments(statement: Term) -> Iterator[str]:
    for term in statement.walk():
        for kind, run in zip(PREDICATES[term.name].kinds, term.runs, strict=False):
            if kind in ("line", "angle", "polygon"):
                yield from map("".join, pairwise(run + run[0] * (kind == "polygon")))


def without(variant: Variant, statements: Sequence[str], why: str) -> Variant:
    problem = variant.problem
    lists = {key: [s for s in problem.statements(key) if s not in statements] for key in ("image_cdl", "text_cdl")}
    changes = (*variant.changes, Change(why, statements=tuple(statements)))
    return Variant(replace(problem, image_cdl=lists["image_cdl"], text_cdl=lists["text_cdl"]), changes)


def only_seen(problem: Problem) -> list[str]:
    """The conditions that were read in the picture, and that the text does not back."""
    construction = Construction(problem.construction_cdl)
    written = {normal_form(statement, construction) for statement in problem.text_cdl}
    seen = (statement for statement in problem.image_cdl if normal_form(statement, construction) not in written)
    return [statement for statement in seen if not statement.startswith("IsCentreOfCircle")]
