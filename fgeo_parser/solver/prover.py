"""From a problem to its status, answer and proof."""

from collections.abc import Sequence
from dataclasses import replace

from fgeo_parser.cdl import Problem, Term
from fgeo_parser.errors import InputError
from fgeo_parser.solver.algebra.linear import as_equations
from fgeo_parser.solver.algebra.numbers import close, divide
from fgeo_parser.solver.algebra.polynomials import ONE
from fgeo_parser.solver.clock import Clock, TimeUp
from fgeo_parser.solver.derivation import Derivation
from fgeo_parser.solver.givens import Givens, Invalid, quoted
from fgeo_parser.solver.matching import MAX_MATCHES, TooLarge
from fgeo_parser.solver.nodes import Clash
from fgeo_parser.solver.proof import Proof
from fgeo_parser.solver.search import Search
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
        proof = _explore(givens, order, clock, ())
        if strict and givens.flaws and proof.status != "solved":
            raise givens.flaws[0]
    except Invalid as error:
        proof = Proof("invalid", message=str(error), culprits=(error.statement,) if error.statement else ())
    except TimeUp:
        proof = Proof("timeout", message=f"No answer was found within {timeout:g} s.")
    except TooLarge:
        proof = Proof("unsolved", message=f"The figure is too large: theorems fit it in over {MAX_MATCHES:,} ways.")
    return replace(proof, warnings=tuple(dict.fromkeys([*warnings, *proof.warnings])))


def _explore(givens: Givens, order: Sequence[str], clock: Clock, choices: tuple[int, ...]) -> Proof:
    """Where an equation leaves several roots, each is followed in a search of its own, which `choices` steers."""
    search = Search(givens, order, clock)
    try:
        search.start()
        solved = search.run()
        for choice in choices:
            fork = search.algebra.open_fork()
            assert fork is not None  # the search is deterministic, and it stopped here before
            search.algebra.add(fork[0].node(choice))
            solved = search.run()
        if solved:
            search.cross_check(thoroughly=bool(choices))
    except Clash as clash:
        return _contradiction(search, clash, clock)
    if solved:
        return _answer(search, clock)
    fork = search.algebra.open_fork() if len(choices) < _MAX_FORKS else None
    cases = [_explore(givens, order, clock, (*choices, choice)) for choice in fork[1]] if fork else []
    return _agreed(cases) or _stalled(search, clock)


def _agreed(cases: list[Proof]) -> Proof | None:
    """What holds whichever case is true."""
    possible = [case for case in cases if case.status != "contradiction"]
    if cases and not possible:
        culprits = tuple(dict.fromkeys(culprit for case in cases for culprit in case.culprits))
        return replace(cases[0], culprits=culprits, message=_clash_message(culprits, ""))
    if not possible or not all(case.answer or case.candidates for case in possible):
        return None
    first = possible[0]
    if len(possible) == 1:
        return first
    if all(case.answer and close(case.value or 0, first.value or 0) for case in possible):
        # The other root is possible too, so it must not be shown as rejected.
        steps = tuple(replace(step, rejected=()) for step in first.steps)
        return replace(first, steps=steps, warnings=("The givens allow more than one figure, with the same answer.",))
    answers = tuple(dict.fromkeys(a for case in possible for a in ([case.answer] if case.answer else case.candidates)))
    return Proof(
        "unsolved", message=f"The givens allow more than one answer: {' or '.join(answers)}.", candidates=answers
    )


def _answer(search: Search, clock: Clock) -> Proof:
    derivation, goal, sought = Derivation(search.algebra, clock), search.givens.goal, search.sought
    if sought is None:
        fact = search.goal_fact()
        assert fact is not None
        return Proof("solved", "True", steps=derivation.steps(derivation.of_node(fact)))
    [equation] = as_equations({sought: search.algebra.linear.rows[sought]})
    last, value = derivation.of_form(equation), search.algebra.linear.value(sought)
    if goal.name == "Equal":
        if value:
            return Proof("unsolved", message=f"{goal} is false.", steps=derivation.steps(last))
        return Proof("solved", "True", steps=derivation.steps(last, goal))
    if len(last.form) == 2:  # the same number, but made from the proof's own equations, so its closed form is tidier
        value = divide(-last.form[ONE], last.form[sought])
    answer = derivation.printer.text(value)
    steps = derivation.steps(last, Term("Equal", (goal.args[0], derivation.printer.number(value))))
    if "." in answer:
        return Proof(
            "unsolved", message=f"{goal.args[0]} is about {float(value):.6g}, with no exact form.", steps=steps
        )
    return Proof("solved", answer, float(value), steps=steps)


def _stalled(search: Search, clock: Clock) -> Proof:
    """Says what the goal is in terms of the problem's letters, or else of the fewest other measures."""
    goal, sought, linear = search.givens.goal, search.sought, search.algebra.linear
    message = f"The givens and theorems do not determine {goal.args[0] if goal.name != 'Equal' else goal}."
    if sought is None:
        return Proof("unsolved", message=message)
    related = linear.relations([*sorted(search.names.letters - {sought}), sought])
    if sought in related:
        options = as_equations({sought: related[sought]})
    else:
        neighbours = ([u for u in form if u and u != sought] for _, form in search.algebra.equations if sought in form)
        found = [linear.relations([*others, sought]).get(sought) for others in neighbours]
        options = [equation for form in found if form for equation in as_equations({sought: form})]
    derivation = Derivation(search.algebra, clock)
    for form in sorted(options, key=len):
        if steps := derivation.steps(derivation.of_form(form)):
            return Proof("unsolved", message=f"{message} What is known is {steps[-1].statement}.", steps=steps)
    return Proof("unsolved", message=message)


def _contradiction(search: Search, clash: Clash, clock: Clock) -> Proof:
    derivation = Derivation(search.algebra, clock)
    steps = derivation.steps(derivation.of_node(clash.node))
    culprits = tuple(search.givens.conditions[step.statement] for step in steps if step.kind == "given")
    reason = f" They lead to {steps[-1].statement}, which is impossible." if clash.unknown and steps else ""
    return Proof("contradiction", message=_clash_message(culprits, reason), steps=steps, culprits=culprits)


def _clash_message(culprits: tuple[str, ...], reason: str) -> str:
    if not culprits:
        return f"The construction describes no possible figure.{reason}"
    return f"These givens cannot all hold in this figure: {'; '.join(map(quoted, culprits))}.{reason}"
