"""Drives the `formalgeo` package for the solver's measurements. Its timers need Unix."""

import json
import signal
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from unittest.mock import patch

from formalgeo.parse import parse_one_theorem
from formalgeo.solver import Interactor
from func_timeout import FunctionTimedOut

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.solver import Proof


class OutOfTime(BaseException):
    pass


def read_gdl(dataset: Dataset) -> list[dict]:
    paths = [dataset.folder / "gdl" / f"{kind}_GDL.json" for kind in ("predicate", "theorem")]
    return [json.loads(path.read_text(encoding="utf-8")) for path in paths]


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    """Raises `OutOfTime`. The package's own 2 s limits count CPU time too, so that a busy machine is no handicap."""
    end, inner_ends = time.process_time() + seconds, []

    def limited(timeout: float, function: Callable, args: tuple = (), kwargs: dict | None = None) -> object:
        inner_ends.append(time.process_time() + timeout)
        try:
            return function(*args, **(kwargs or {}))
        finally:
            inner_ends.pop()

    def tick(*_: object) -> None:
        if time.process_time() > end:
            raise OutOfTime
        if inner_ends and time.process_time() > min(inner_ends):
            raise FunctionTimedOut

    before = signal.signal(signal.SIGPROF, tick)
    with patch("func_timeout.dafunc.func_timeout", limited), warnings.catch_warnings(action="ignore"):
        signal.setitimer(signal.ITIMER_PROF, 0.05, 0.05)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, before)


def replays(engine: Interactor, proof: Proof, problem: Problem, seconds: float = 10) -> bool:
    """Whether the package, given the problem and our theorems alone, reaches our answer."""
    try:
        with cpu_limit(seconds):
            engine.load_problem(problem.to_formalgeo() | {"problem_answer": f"{proof.value or 0:.9f}"})
            for theorem in proof.theorem_seqs:
                engine.apply_theorem(*parse_one_theorem(theorem))
            engine.problem.check_goal()
    except (Exception, FunctionTimedOut, OutOfTime):  # the package raises bare exceptions
        return False
    return bool(engine.problem.goal.solved)
