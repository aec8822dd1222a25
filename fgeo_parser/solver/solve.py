"""From a problem to its solution, within one time limit."""

import math
from time import monotonic

import numpy as np

from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.paths import DEFAULT_TIMEOUT
from fgeo_parser.solver.judge import judge
from fgeo_parser.solver.predictor import load_predictor
from fgeo_parser.solver.solution import Solution
from fgeo_parser.solver.task import tasks_of
from fgeo_parser.solver.two_ways import Worker


def solve(problem: Problem, timeout: float = DEFAULT_TIMEOUT, *, predictor: bool = False) -> Solution:
    """Solve a problem within `timeout` seconds. Bad CDL does not raise: its status is "invalid".

    With `predictor`, a small network chooses the theorems to try first. Proofs come out a little shorter.
    """
    if not isinstance(problem, Problem):
        raise InputError(f"solve takes a Problem, as parse or Problem.load returns, not {type(problem).__name__}.")
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout < math.inf:
        raise InputError(f"The timeout must be a number of seconds above 0, not {timeout!r:.20}.")
    tasks = tasks_of(problem)
    goals = [task.goal for task in tasks if task.goal]
    worker = Worker(timeout, monotonic() + timeout, goals, load_predictor() if predictor else None)
    with np.errstate(all="ignore"):  # a figure that fails has NaN for its measures
        return Solution(problem, [judge(task, worker) for task in tasks])
