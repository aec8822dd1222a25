"""Other ways to read a problem, for when the best reading leads nowhere. What they lead to is only ever a guess."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fgeo_parser.cdl import Problem, normal_form
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.errors import InputError
from fgeo_parser.solver.retries.changes import Change
from fgeo_parser.solver.task import Task, tasks_of

MAX_READINGS = 4

Reading = tuple[Task, tuple[Change, ...]]


def other_readings(task: Task, clashing: Sequence[str]) -> Iterator[Reading]:
    """Without the picture's labels among the `clashing` lines, and then the parsers' own alternatives."""
    seen = [each for each in task.statements if each.origin == "picture" and set(each.cdl) & set(clashing)]
    if seen:
        change = Change("clash", statements=tuple(line for each in seen for line in each.cdl))
        yield task.with_statements(each for each in task.statements if each not in seen), (change,)
    problem = task.problem
    if problem.draft and any(each.origin == "user" for each in task.statements):
        return  # an alternative would overwrite the correction
    for alternative in problem.alternatives[:MAX_READINGS]:
        keys = [key for key in (*CDL_KEYS, "figure") if key in alternative]
        try:
            stated = Problem.from_dict({key: alternative[key] for key in keys})
        except InputError:
            continue
        other = replace(problem, **{key: getattr(stated, key) for key in keys}, alternatives=[])
        if changes := tuple(_differences(problem, other)):
            yield tasks_of(other)[-1], changes


def _differences(first: Problem, other: Problem) -> Iterator[Change]:
    before, after = _conditions(first), _conditions(other)
    if added := tuple(after[form] for form in after if form not in before):
        yield Change("added", statements=added)
    if removed := tuple(before[form] for form in before if form not in after):
        yield Change("removed", statements=removed)
    if other.goal_cdl and normal_form(other.goal_cdl) != normal_form(first.goal_cdl or ""):
        yield Change("goal", statements=(other.goal_cdl,))


def _conditions(problem: Problem) -> dict[str, str]:
    return {normal_form(statement): statement for statement in problem.image_cdl + problem.text_cdl}
