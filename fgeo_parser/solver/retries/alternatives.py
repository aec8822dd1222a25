"""Other ways to read a problem, for when the best reading leads nowhere."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fgeo_parser.cdl import Construction, Problem, Term, normal_form
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure
from fgeo_parser.figure.placing.facts import residuals
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.solver.retries.changes import Change, Variant

MAX_READINGS = 8
_MOST_OFF = 0.3  # in radians, about


def next_readings(problem: Problem) -> Iterator[Variant]:
    """The parsers' alternatives. A malformed one is passed over."""
    for alternative in problem.alternatives[:MAX_READINGS]:
        keys = [key for key in (*CDL_KEYS, "figure") if key in alternative]
        try:
            stated = Problem.from_dict({key: alternative[key] for key in keys})
        except InputError:
            continue
        other = replace(problem, **{key: getattr(stated, key) for key in keys}, alternatives=[])
        changes = tuple(_differences(problem, other))
        added = [statement for change in changes if change.kind == "added" for statement in change.statements]
        if changes and _numbers(problem) <= _numbers(other) and not _belied(added, other):
            yield Variant(other, changes)


def _numbers(problem: Problem) -> set[str]:
    """A reading that lost one of the text's numbers would hide a contradiction, not mend it."""
    return set(re.findall(r"[\d.]+", " ".join([*problem.text_cdl, problem.goal_cdl or ""]))) - {"90", "180"}


def _belied(statements: Sequence[str], problem: Problem) -> bool:
    """Whether the figure is far from what a statement says. That can speak against a guess, though never for it."""
    for term in well_formed(statements if problem.figure else ()):
        sized = [side for side in term.args if isinstance(side, Term) and not side.name.startswith("MeasureOf")]
        if term.name == "Equal" and len(sized) == 1:  # a length or an area, and the figure has no scale
            continue
        try:
            with np.errstate(all="ignore"):
                errors = list(residuals(term, Placement.of(Figure.from_dict(problem.figure))))
        except (LookupError, ArithmeticError, InputError):  # it has a variable, or a point that is not there
            continue
        if any(abs(error) > _MOST_OFF for error in errors):
            return True
    return False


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
