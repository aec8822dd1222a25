"""From a problem to its status, answer and proof."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fgeo_parser.cdl import CDLError, Problem
from fgeo_parser.errors import InputError
from fgeo_parser.solver.engine import outcomes
from fgeo_parser.solver.engine.clock import Clock, TimeUp
from fgeo_parser.solver.engine.givens import Givens, Invalid
from fgeo_parser.solver.engine.matching import MAX_MATCHES, TooLarge
from fgeo_parser.solver.engine.nodes import Clash
from fgeo_parser.solver.engine.saturation import Search
from fgeo_parser.solver.proof import Proof
from fgeo_parser.solver.theorems import THEOREMS

_MAX_FORKS = 2  # in a row


def prove(problem: Problem, timeout: float = 10.0, order: Sequence[str] = (), strict: bool = True) -> Proof:
    """Solves a problem from its CDL alone, within `timeout` seconds. Bad CDL gives a status, and never raises.

    `order` names theorems to try before the others, the most promising first. With `strict` off, a condition that
    is malformed or does not fit the figure is left out with a warning, where otherwise the problem is invalid.
    """
    if unknown := [name for name in order if name not in THEOREMS]:
        raise InputError(f"There is no theorem '{unknown[0]}'.")
    clock = Clock(timeout)
    warnings: list[str] = []
    try:
        givens = Givens(problem, strict, clock)
        warnings = givens.warnings
        proof = _Prover(problem, order, strict, clock).explore(givens)
        if strict and givens.flaws and proof.status != "solved":
            raise givens.flaws[0]
    except Invalid as error:
        proof = Proof("invalid", message=str(error), culprits=(error.statement,) if error.statement else ())
    except CDLError as error:  # only the figure shows it, as in a division by the difference of two names of an angle
        proof = Proof("invalid", message=f"A statement has no value: {error}.")
    except ArithmeticError:
        proof = Proof("invalid", message="The givens lead to numbers past the limit of 300 digits.")
    except RecursionError:
        proof = Proof("unsolved", message="The proof is too long to write down.")
    except TimeUp:
        proof = Proof("timeout", message=f"No answer was found within {timeout:g} s.")
    except TooLarge:
        proof = Proof("unsolved", message=f"The figure is too large: theorems fit it in over {MAX_MATCHES:,} ways.")
    return replace(proof, warnings=tuple(dict.fromkeys([*warnings, *proof.warnings])))


@dataclass
class _Prover:
    problem: Problem
    order: Sequence[str]
    strict: bool
    clock: Clock

    def explore(self, givens: Givens, choices: tuple[int, ...] = ()) -> Proof:
        """Where an equation leaves several roots, each is followed in a search of its own, which `choices` steers."""
        search = Search(givens, self.order, self.clock)
        try:
            search.start()
            solved = search.run()
            for choice in choices:
                fork = search.algebra.open_fork()
                assert fork is not None  # the search is deterministic, and it stopped here before
                search.algebra.add(fork[0].node(choice))
                solved = search.run()
            if solved:
                proof = outcomes.answer(search, self.clock)
                return replace(proof, warnings=_cross_check(search, thoroughly=bool(choices)))
        except Clash as clash:
            return outcomes.contradiction(search, clash, self.clock)
        fork = search.algebra.open_fork() if len(choices) < _MAX_FORKS else None
        cases = [
            self.explore(Givens(self.problem, self.strict, self.clock), (*choices, choice))
            for choice in (fork[1] if fork else ())
        ]
        return outcomes.agreed(cases) or outcomes.stalled(search, self.clock)


def _cross_check(search: Search, thoroughly: bool) -> tuple[str, ...]:
    """Warnings. An answer in hand is not given up for want of time, unless it rests on a root that was assumed."""
    try:
        search.cross_check(thoroughly)
    except (TimeUp, TooLarge):
        if thoroughly:
            raise
        return ("The givens were not fully checked against each other.",)
    return ()
