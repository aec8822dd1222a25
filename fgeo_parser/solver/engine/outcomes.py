"""The `Proof` for each way in which a search can end."""

from collections.abc import Iterable
from dataclasses import replace

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.notes import Note
from fgeo_parser.solver.algebra.linear import as_equations
from fgeo_parser.solver.algebra.numbers import close, divide
from fgeo_parser.solver.algebra.polynomials import ONE
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.derivation import Derivation
from fgeo_parser.solver.engine.givens import Givens, quoted
from fgeo_parser.solver.engine.nodes import Clash
from fgeo_parser.solver.engine.saturation import Search
from fgeo_parser.solver.proof import Proof, Step


def answer(search: Search, clock: Clock) -> Proof:
    derivation, goal, sought = Derivation(search.algebra, clock), search.givens.goal, search.sought
    if sought is None:
        fact = search.goal_fact()
        assert fact is not None
        steps = derivation.steps(derivation.of_node(fact))
        return Proof("solved", "True", steps=steps)
    [equation] = as_equations({sought: search.algebra.linear.rows[sought]})
    last, value = derivation.of_form(equation), search.algebra.linear.value(sought)
    if len(last.form) == 2:  # the same number, but made from the proof's own equations, so its closed form is tidier
        value = divide(-last.form[ONE], last.form[sought])
    if goal.name == "Equal":
        if value:
            return Proof.failed("unsolved", Note.of("prover_false", goal=goal), derivation.steps(last))
        return Proof("solved", "True", steps=derivation.steps(last, goal))
    text = derivation.printer.text(value)
    steps = derivation.steps(last, Term("Equal", (goal.args[0], derivation.printer.number(value))))
    if "." in text:
        return Proof.failed(
            "unsolved", Note.of("prover_inexact", goal=goal.args[0], value=f"{float(value):.6g}"), steps
        )
    return Proof("solved", text, float(value), steps=steps)


def stalled(search: Search, clock: Clock) -> Proof:
    """Says what the goal is in terms of the problem's letters, or else of the fewest other measures."""
    goal, sought, linear = search.givens.goal, search.sought, search.algebra.linear
    asked = goal if goal.name == "Equal" else goal.args[0]
    if sought is None:
        return Proof.failed("unsolved", Note.of("prover_undetermined", goal=asked))
    forms = [linear.relations([*sorted(search.names.letters - {sought}), sought]).get(sought)]
    if not forms[0]:
        neighbours = ([u for u in form if u and u != sought] for _, form in search.algebra.equations if sought in form)
        forms = [linear.relations([*others, sought]).get(sought) for others in neighbours]
    derivation = Derivation(search.algebra, clock)
    for form in sorted(filter(None, forms), key=len):
        if steps := derivation.steps(derivation.of_form(as_equations({sought: form})[0])):
            return Proof.failed(
                "unsolved", Note.of("prover_partly_determined", goal=asked, known=steps[-1].statement), steps
            )
    return Proof.failed("unsolved", Note.of("prover_undetermined", goal=asked))


def contradiction(search: Search, clash: Clash, clock: Clock) -> Proof:
    derivation = Derivation(search.algebra, clock)
    steps = derivation.steps(derivation.of_node(clash.node))
    culprits = givens_of(steps, search.givens)
    impossible = steps[-1].statement if clash.unknown and steps else None
    return Proof.failed("contradiction", _clash(culprits, impossible), steps, culprits)


def agreed(cases: list[Proof]) -> Proof | None:
    """What holds whichever of these cases is true."""
    possible = [case for case in cases if case.status != "contradiction"]
    if cases and not possible:
        culprits = tuple(dict.fromkeys(culprit for case in cases for culprit in case.culprits))
        return Proof.failed("contradiction", _clash(culprits), cases[0].steps, culprits)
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
    return Proof.failed("unsolved", Note.of("prover_several_answers", answers=", ".join(answers)), candidates=answers)


def givens_of(steps: Iterable[Step], givens: Givens) -> tuple[str, ...]:
    """As they were written."""
    return tuple(dict.fromkeys(givens.conditions[step.statement] for step in steps if step.kind == "given"))


def _clash(culprits: tuple[str, ...], impossible: Term | None = None) -> Note:
    if not culprits:
        return Note.of("prover_impossible_figure")
    givens = "; ".join(map(quoted, culprits))
    if impossible:
        return Note.of("prover_impossible_value", givens=givens, statement=impossible)
    return Note.of("prover_clash", givens=givens)
