"""The order in which readings and auxiliary lines are tried, within one time limit."""

import math
from collections.abc import Iterator
from time import monotonic

from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.paths import DEFAULT_TIMEOUT
from fgeo_parser.solver import Proof
from fgeo_parser.solver.predictor import load_predictor
from fgeo_parser.solver.retries.alternatives import next_readings, only_seen, without
from fgeo_parser.solver.retries.changes import Change, Variant
from fgeo_parser.solver.retries.with_lines import prove_with_lines
from fgeo_parser.solver.solution import Solution

_LATER_SHARE = 0.15  # of the time limit, for each attempt after the best reading's

Attempt = tuple[Variant, Proof]


def solve(problem: Problem, timeout: float = DEFAULT_TIMEOUT, *, predictor: bool = False) -> Solution:
    """Solve a problem within `timeout` seconds. Bad CDL does not raise: its status is "invalid".

    With `predictor`, a small network chooses the theorems to try first. Proofs come out a little shorter.
    """
    if not isinstance(problem, Problem):
        raise InputError(f"solve takes a Problem, as parse or Problem.load returns, not {type(problem).__name__}.")
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout < math.inf:
        raise InputError(f"The timeout must be a number of seconds above 0, not {timeout!r:.20}.")
    return Solution(*_Search(timeout, predictor).run(problem))


class _Search:
    def __init__(self, timeout: float, predictor: bool) -> None:
        self.predictor = load_predictor() if predictor else None
        self.timeout, self.deadline = timeout, monotonic() + timeout

    @property
    def time_left(self) -> float:
        return self.deadline - monotonic()

    def run(self, problem: Problem) -> Attempt:
        if not problem.figure and not problem.alternatives:
            return self._attempt(Variant(problem), 1)
        first = self._read(Variant(problem), 1)
        if first[1].status == "solved" or first[1].candidates:
            return first
        for attempt in self._retries(problem, first):
            if attempt[1].status == "solved":
                return attempt
            if self.time_left <= 0:
                break
        return first

    def _retries(self, problem: Problem, first: Attempt) -> Iterator[Attempt]:
        readings = [first]
        for reading in next_readings(problem):
            readings.append(self._read(reading, _LATER_SHARE))
            yield readings[-1]

    def _attempt(self, variant: Variant, share: float) -> Attempt:
        order = self.predictor.order(variant.problem) if self.predictor else ()
        found = prove_with_lines(variant.problem, min(share * self.timeout, self.time_left), order=order)
        lines = (Change(line.kind, line.points) for line in found.lines)
        return Variant(found.problem, (*variant.changes, *lines)), found.proof

    def _read(self, reading: Variant, share: float) -> Attempt:
        """One reading, less what does not fit its figure and what the picture says against the rest."""
        variant, proof = self._attempt(reading, share)
        if reading.changes:  # one guess at a time: any reading but the best has to stand as it is
            return variant, proof
        conditions = {*reading.problem.image_cdl, *reading.problem.text_cdl}
        while proof.status == "invalid" and conditions.intersection(proof.culprits):
            conditions.difference_update(proof.culprits)
            variant, proof = self._attempt(without(variant, proof.culprits, "misfit"), share)
        if proof.status == "contradiction" and (seen := [s for s in only_seen(variant.problem) if s in proof.culprits]):
            retry = self._attempt(without(variant, seen, "clash"), share)
            if retry[1].status == "solved":
                return retry
        return variant, proof
