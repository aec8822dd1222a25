"""From a problem to its status, answer and proof."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.notes import Note
from fgeo_parser.errors import InputError
from fgeo_parser.solver.algebra.translation import Unusable
from fgeo_parser.solver.engine import outcomes
from fgeo_parser.solver.engine.clock import Clock, TimeUp
from fgeo_parser.solver.engine.givens import Givens, Invalid, OutOfReach, quoted
from fgeo_parser.solver.engine.matching import MAX_MATCHES, TooLarge
from fgeo_parser.solver.engine.nodes import Clash
from fgeo_parser.solver.engine.saturation import Search
from fgeo_parser.solver.proof import Proof
from fgeo_parser.solver.theorems import THEOREMS

_MAX_FORKS = 2  # in a row


def prove(
    problem: Problem,
    timeout: float = 10.0,
    order: Sequence[str] = (),
    strict: bool = True,
    *,
    letters: Sequence[str] = (),
) -> Proof:
    """Solves a problem from its CDL alone, within `timeout` seconds. Bad CDL gives a status, and never raises.

    `order` names theorems to try before the others, the most promising first. With `strict` off, a condition that
    is malformed or does not fit the figure is left out with a warning, where otherwise the problem is invalid.
    `letters` are variables that the answer may be in terms of. Such an answer has no `value`.
    """
    return prove_within(problem, Clock(timeout), order, strict, letters)


def prove_within(
    problem: Problem, clock: Clock, order: Sequence[str] = (), strict: bool = True, letters: Sequence[str] = ()
) -> Proof:
    if unknown := [name for name in order if name not in THEOREMS]:
        raise InputError(f"There is no theorem '{unknown[0]}'.")
    warnings: list[str] = []
    try:
        givens = Givens(problem, strict, clock)
        warnings = givens.warnings
        proof = _Prover(problem, order, strict, clock).explore(givens)
        if strict and givens.flaws and proof.status != "solved":
            raise givens.flaws[0]
        used = outcomes.givens_of(proof.steps, givens)
        proof = replace(proof, used=used, mended=tuple(givens.mended.items()), set_aside=tuple(givens.set_aside))
    except Invalid as error:
        proof = Proof.failed("invalid", error.cause, culprits=(error.statement,) if error.statement else ())
    except Unusable as error:  # only the figure shows it, as in a division by the difference of two names of an angle
        proof = Proof.failed("invalid", Note.of(error.code, statement="A statement", **error.values))
    except OutOfReach:
        proof = Proof.failed("unsolved", Note.of("prover_goal_out_of_reach", goal=quoted(str(problem.goal_cdl))))
    except ArithmeticError:
        proof = Proof.failed("invalid", Note.of("prover_overflow"))
    except RecursionError:
        proof = Proof.failed("unsolved", Note.of("prover_too_long"))
    except TimeUp:
        proof = Proof.failed("timeout", Note.of("prover_timeout", seconds=f"{clock.seconds:g}"))
    except TooLarge:
        proof = Proof.failed("unsolved", Note.of("prover_too_large", limit=f"{MAX_MATCHES:,}"))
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
