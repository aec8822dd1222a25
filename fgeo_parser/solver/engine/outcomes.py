"""The `Proof` for each way in which a search can end."""

import math
from collections.abc import Iterable
from dataclasses import replace

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.notes import Note
from fgeo_parser.solver.algebra.linear import as_equations
from fgeo_parser.solver.algebra.numbers import close, divide
from fgeo_parser.solver.algebra.polynomials import ONE
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.derivation import Derivation, PendingStep
from fgeo_parser.solver.engine.givens import Givens, quoted
from fgeo_parser.solver.engine.nodes import Clash
from fgeo_parser.solver.engine.printing import Printer
from fgeo_parser.solver.engine.saturation import Search
from fgeo_parser.solver.proof import Proof, Step

_SHORT_ENOUGH = 2.0  # everyday theorems


class Answer:
    """The proof of a decided goal. `improve` takes a shorter one, if the search has since found it."""

    def __init__(self, search: Search, clock: Clock) -> None:
        self._search, self._clock, self._printer = search, clock, Printer(search.names, clock)
        self._length = math.inf
        self.improve()

    def improve(self) -> None:
        goal, linear = self._search.goal, self._search.algebra.linear
        if self._length < _SHORT_ENOUGH:
            return
        if self._length < math.inf:
            self._search.algebra.find_shortcuts()
        derivation = Derivation(self._search.algebra, self._clock, self._printer)

        def shown(unknown: int) -> PendingStep:
            return derivation.of_form(as_equations({unknown: linear.rows[unknown]})[0])

        statements = [] if goal.sought else goal.proved() or goal.refuted() or []
        lasts = [shown(goal.sought)] if goal.sought else []
        for statement in statements:
            source = None if statement in goal.differences else goal.source(statement)
            lasts.append(derivation.of_node(source) if source else shown(goal.differences[statement]))
        if (length := derivation.length(lasts)) >= self._length:
            return
        if goal.sought:
            proof = self._value(derivation, lasts[0], goal.sought)
        elif goal.proved():
            restated = [statement if statement in goal.differences else None for statement in statements]
            proof = Proof("solved", "True", steps=derivation.steps(*zip(lasts, restated, strict=True)))
        else:
            steps = derivation.steps(*((last, None) for last in lasts))
            proof = Proof.failed("unsolved", Note.of("prover_false", goal=goal.term), steps)
        self._length, self.proof = length, proof

    def _value(self, derivation: Derivation, last: PendingStep, sought: int) -> Proof:
        value, asked = self._search.algebra.linear.value(sought), self._search.goal.term.args[0]
        if last.form.keys() == {ONE, sought}:  # the same number, but from the proof's own equations, so it is tidier
            value = divide(-last.form[ONE], last.form[sought])
        number = self._printer.number(value)
        steps = derivation.steps((last, Term("Equal", (asked, number))))
        if not self._printer.is_exact(value):
            return Proof.failed("unsolved", Note.of("prover_inexact", goal=asked, value=f"{float(value):.6g}"), steps)
        return Proof("solved", self._printer.text(value), None if number.variables else float(value), steps=steps)


def stalled(search: Search, clock: Clock) -> Proof:
    """Says what the goal is in terms of the problem's letters, or else of the fewest other measures."""
    goal, sought, linear = search.goal.term, search.goal.sought, search.algebra.linear
    asked = goal if goal.name == "Equal" else goal.args[0]
    if sought is not None:
        forms = [linear.relations([*sorted(search.names.letters - {sought}), sought]).get(sought)]
        if not forms[0]:
            neighbours = (
                [u for u in form if u and u != sought] for _, form in search.algebra.equations if sought in form
            )
            forms = [linear.relations([*others, sought]).get(sought) for others in neighbours]
        derivation = Derivation(search.algebra, clock)
        for form in sorted(filter(None, forms), key=len):
            if steps := derivation.steps((derivation.of_form(as_equations({sought: form})[0]), None)):
                cause = Note.of("prover_partly_determined", goal=asked, known=steps[-1].statement)
                return Proof.failed("unsolved", cause, steps)
    return Proof.failed("unsolved", Note.of("prover_undetermined", goal=asked))


def contradiction(search: Search, clash: Clash, clock: Clock) -> Proof:
    derivation = Derivation(search.algebra, clock)
    steps = derivation.steps((derivation.of_node(clash.node), None))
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
    if all(
        case.answer == first.answer is not None or (case.value and close(case.value, first.value or 0))
        for case in possible
    ):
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
