"""From a problem to its status, answer and proof."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from fgeo_parser.cdl import Problem
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.errors import InputError
from fgeo_parser.solver.algebra.numbers import Number, Real
from fgeo_parser.solver.algebra.translation import Unusable
from fgeo_parser.solver.algebra.unknowns import Unknowns
from fgeo_parser.solver.engine import outcomes
from fgeo_parser.solver.engine.clock import Clock, TimeUp
from fgeo_parser.solver.engine.givens import Givens, Invalid, quoted
from fgeo_parser.solver.engine.matching import MAX_MATCHES, TooLarge
from fgeo_parser.solver.engine.nodes import Clash
from fgeo_parser.solver.engine.saturation import Search
from fgeo_parser.solver.engine.school_terms import OutOfReach
from fgeo_parser.solver.proof import Proof
from fgeo_parser.solver.theorems import THEOREMS

_MAX_FORKS = 2  # in a row
# No formula of a school problem holds of these by chance.
_SIZES_OF_LETTERS = (17.320917460213, 41.709352816447, 3.917460228351, 113.27046195583, 0.4170935281644)
_SPREAD = 0.7318509127463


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
    problem: Problem,
    clock: Clock,
    order: Sequence[str] = (),
    strict: bool = True,
    letters: Sequence[str] = (),
    check_work: float = math.inf,
    barred: frozenset[str] = frozenset(),
) -> Proof:
    """`check_work` limits the search for a clash once the goal is reached. `barred` theorems are not used."""
    if unknown := [name for name in order if name not in THEOREMS]:
        raise InputError(f"There is no theorem '{unknown[0]}'.")
    warnings: list[str] = []
    try:
        givens = Givens(problem, strict, clock)
        warnings = givens.warnings
        reread = partial(Givens, problem, strict, clock)
        prover = _Prover(givens, order, clock, _stated_pi(problem), reread, check_work, barred)
        proof = prover.explore()
        if letters and proof.status == "unsolved" and not proof.candidates:
            proof = _in_letters(prover, letters) or proof
        if proof.answer == "True" and _states_a_theorem(problem):
            proof = _from_simpler_theorems(prover, proof)
        if strict and givens.flaws and proof.status != "solved":
            raise givens.flaws[0]
        used = outcomes.givens_of(proof.steps, givens)
        proof = replace(
            proof, goal=givens.goal, used=used, mended=tuple(givens.mended.items()), set_aside=tuple(givens.set_aside)
        )
    except Invalid as error:
        proof = Proof.failed("invalid", error.cause, culprits=(error.statement,) if error.statement else ())
    except Unusable as error:  # only the figure shows it, as in a division by the difference of two names of an angle
        proof = Proof.failed("invalid", error.about("A statement"))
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
    givens: Givens
    order: Sequence[str]
    clock: Clock
    constants: Mapping[str, Number]
    reread: Callable[[], Givens]  # a search adds to what its givens say of the figure, so each needs its own
    check_work: float
    barred: frozenset[str] = frozenset()

    def explore(self, choices: tuple[int, ...] = ()) -> Proof:
        """Where an equation leaves several roots, each is followed in a search of its own, which `choices` steers."""
        search = Search(self.reread() if choices else self.givens, self.order, self.clock, self.constants, self.barred)
        try:
            search.start()
            decided = search.run()
            for choice in choices:
                fork = search.algebra.open_fork()
                assert fork is not None  # the search is deterministic, and it stopped here before
                search.algebra.choose(fork[0], choice)
                decided = search.run()
            if decided:
                return self._checked(search, thoroughly=bool(choices))
        except Clash as clash:
            return outcomes.contradiction(search, clash, self.clock)
        fork = search.algebra.open_fork() if len(choices) < _MAX_FORKS else None
        cases = [self.explore((*choices, choice)) for choice in (fork[1] if fork else ())]
        return outcomes.agreed(cases) or outcomes.stalled(search, self.clock)

    def _checked(self, search: Search, thoroughly: bool) -> Proof:
        """An answer in hand is not given up for want of time, unless it rests on a root that was assumed."""
        answer = outcomes.Answer(search, self.clock)
        try:
            search.cross_check(thoroughly, self.check_work)
            if not self.order:  # or the caller has chosen the theorems
                answer.improve()
        except (TimeUp, TooLarge):
            if thoroughly:
                raise
            return replace(answer.proof, warnings=("The givens were not fully checked against each other.",))
        return answer.proof


def _states_a_theorem(problem: Problem) -> bool:
    """As "Prove that the diagonals of a rectangle are equal" does, with no picture and no letters."""
    draft = problem.draft
    return draft is not None and draft.sketch is not None and not re.search("[A-Z]{2}", draft.text)


def _from_simpler_theorems(prover: _Prover, proof: Proof) -> Proof:
    """A claim that is itself one of our theorems is proved without it, and without those that rest on it."""
    applied = {step.application.theorem for step in proof.steps if step.application}
    spoken = {name for name in applied if not THEOREMS[name].silent}
    if len(spoken) != 1:
        return proof

    def equivalents(name: str) -> set[str]:
        return {name, *(call[0] for calls in THEOREMS[name].via.values() for call in calls)}

    [name] = spoken
    same = equivalents(name) if len(equivalents(name)) == 2 else {name}
    barred = frozenset(other for other in THEOREMS if equivalents(other) & same)
    other = replace(prover, givens=prover.reread(), barred=barred).explore()
    return other if other.answer == "True" else proof


def _stated_pi(problem: Problem) -> dict[str, Number]:
    stated = problem.draft.pi if problem.draft else None
    value = Unknowns().constant(parse_expression(stated)) if stated else None
    return {"pi": value} if value else {}


def _in_letters(prover: _Prover, letters: Sequence[str]) -> Proof | None:
    """Each letter becomes a number that prints as the letter. Its size must only be one that the figure allows."""
    for size in _SIZES_OF_LETTERS:
        constants = {letter: Real(size * _SPREAD**place, letter) for place, letter in enumerate(letters)}
        proof = replace(prover, givens=prover.reread(), constants={**prover.constants, **constants}).explore()
        if proof.status != "contradiction":
            return proof if proof.status == "solved" else None
    return None
