"""Turns what the search recorded into the steps of a short proof."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra.combination import cheapest_combination
from fgeo_parser.solver.algebra.linear import LinearSystem
from fgeo_parser.solver.algebra.numbers import Number, divide, plain_angle
from fgeo_parser.solver.algebra.polynomials import ONE, Form, add_to, as_form, fingerprint, is_constant
from fgeo_parser.solver.algebra.system import Algebra
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.formulas import relettered
from fgeo_parser.solver.engine.nodes import Node
from fgeo_parser.solver.engine.printing import Printer
from fgeo_parser.solver.proof import Application, Step


@dataclass(eq=False)
class PendingStep:
    """A step whose numbers are not printed yet. It stands for a node, or else for a linear equation."""

    premises: list["PendingStep"] = field(default_factory=list)
    node: Node | None = None
    form: Form = field(default_factory=dict)


class Derivation:
    def __init__(self, algebra: Algebra, clock: Clock) -> None:
        self._algebra, self._names, self._clock = algebra, algebra.names, clock
        self.printer = Printer(algebra.names, clock)
        self._of_node: dict[Node, PendingStep] = {}
        self._of_form: dict[object, PendingStep] = {}

    def of_node(self, node: Node) -> PendingStep:
        if node not in self._of_node:
            premises = [self.of_node(premise) for premise in node.premises]
            premises += [self.of_form(form, node.time) for form in node.needs if form]
            self._of_node[node] = PendingStep(premises, node, as_form(node.equation) if node.kind == "algebra" else {})
        return self._of_node[node]

    def of_form(self, form: Form, before: float = float("inf")) -> PendingStep:
        """Proves a linear equation from those that were known before a time."""
        if (key := fingerprint(form)) not in self._of_form:
            known = [(node, equation) for node, equation in self._algebra.equations if node.time < before]
            used = self._support(form, known)
            self._of_form[key] = self._in_small_steps(form, used)
        return self._of_form[key]

    def steps(self, last: PendingStep, statement: Term | None = None) -> tuple[Step, ...]:
        """The steps that `last` rests on, then itself, restated as `statement` if that is given."""
        places: dict[PendingStep, int] = {}
        steps: list[Step] = []

        def place(pending: PendingStep) -> int:
            if pending not in places:
                premises = tuple(dict.fromkeys(map(place, self._shown(pending))))
                places[pending] = len(steps)
                steps.append(self._step(pending, premises))
            return places[pending]

        if last.node and last.node.kind == "tie":
            premises = tuple(map(place, self._shown(last)))
            return (*steps, Step("algebra", statement, premises)) if statement else tuple(steps)
        place(last)
        if statement and steps[-1].kind == "algebra":
            steps[-1] = Step("algebra", statement, steps[-1].premises, rejected=steps[-1].rejected)
        elif statement and steps[-1].statement != statement:
            steps.append(Step("algebra", statement, (len(steps) - 1,)))
        return tuple(steps)

    def _support(self, form: Form, known: list[tuple[Node, Form]]) -> list[tuple[Node, Form]]:
        costs = [0.1 if node in self._of_node else node.cost for node, _ in known]
        places = cheapest_combination(form, [equation for _, equation in known], costs, self._clock.check)
        return [known[place] for place in places]

    def _in_small_steps(self, goal: Form, used: list[tuple[Node, Form]]) -> PendingStep:
        """Finds one value at a time, as far as that goes, and solves the rest together."""
        if len(used) == 1:
            return self._value_from(used[0][0], goal) if _single(goal) else self.of_node(used[0][0])
        values: dict[int, tuple[Number, PendingStep]] = {}

        def remainder(form: Form) -> Form:
            rest = {unknown: c for unknown, c in form.items() if unknown not in values}
            for unknown in form.keys() & values.keys():
                add_to(rest, {ONE: values[unknown][0]}, form[unknown])
            return rest

        def combined(form: Form, equations: list[tuple[Node, Form]], also: Iterable[int] = ()) -> PendingStep:
            mentioned = [*also, *(unknown for _, equation in equations for unknown in equation)]
            known = [values[unknown][1] for unknown in dict.fromkeys(mentioned) if unknown in values]
            if len(equations) == 1 and not known:
                return self._value_from(equations[0][0], form)
            return PendingStep([*(self.of_node(node) for node, _ in equations), *known], form=form)

        while True:
            self._clock.check()
            rests = [(node, rest) for node, form in used if not is_constant(rest := remainder(form))]
            used = [(node, as_form(node.equation)) for node, _ in rests]
            found = next(((rest, [n]) for n, (_, rest) in enumerate(rests) if _single(rest)), None)
            found = found or self._letter(rests)
            if not found:
                return combined(goal, used, goal)
            unknown = _single(found[0])
            value = divide(-found[0].get(ONE, 0), found[0][unknown])
            form = add_to({unknown: 1}, {ONE: value}, -1)
            pending = self._of_form.get(fingerprint(form)) or combined(form, [used[n] for n in found[1]])
            self._of_form[fingerprint(form)] = pending
            if unknown == _single(goal):
                return pending
            values[unknown] = value, pending

    def _letter(self, equations: list[tuple[Node, Form]]) -> tuple[Form, list[int]] | None:
        """A letter of the problem that these equations fix, and the places of those that it takes."""
        letters = self._names.letters.intersection(unknown for _, form in equations for unknown in form)
        if not letters:
            return None
        system = LinearSystem()
        for _, form in equations:
            if not is_constant(reduced := system.reduce(form)):
                system.update(system.consequences(reduced))
        for letter in sorted(letters):
            if (value := system.value(letter)) is not None:
                form = add_to({letter: 1}, {ONE: value}, -1)
                return form, [equations.index(equation) for equation in self._support(form, equations)]
        return None

    def _value_from(self, node: Node, form: Form) -> PendingStep:
        """An equation in one unknown needs no further step if it already reads `unknown = number`."""
        pending = self.of_node(node)
        left, right = node.statement.args if node.statement else (None, None)
        plain = isinstance(right, Expression) and not right.variables and _is_atom(left)
        return pending if plain or node.kind == "algebra" else PendingStep([pending], form=form)

    def _shown(self, pending: PendingStep) -> list[PendingStep]:
        """Its premises. A sine that follows from another by way of an angle such as asin(3/5) skips that angle."""
        skipping = _single(pending.form) in self._names.trigonometry

        def shown(premise: PendingStep) -> list[PendingStep]:
            hidden = (premise.node and premise.node.kind == "tie") or (skipping and self._is_unwieldy(premise.form))
            return [inner for outer in premise.premises for inner in shown(outer)] if hidden else [premise]

        return [inner for premise in pending.premises for inner in shown(premise)]

    def _is_unwieldy(self, form: Form) -> bool:
        unknown = _single(form)
        return unknown in self._names.angles and plain_angle(divide(form.get(ONE, 0), form[unknown])) is None

    def _step(self, pending: PendingStep, premises: tuple[int, ...]) -> Step:
        node = pending.node
        if node is None or node.statement is None:
            rejected = tuple(map(self.printer.text, node.rejected)) if node else ()
            return Step("algebra", self.printer.equation(pending.form), premises, rejected=rejected)
        assert node.kind != "tie"
        application = None
        if node.rule and node.kind == "theorem":
            arguments = tuple(parameter.translate(str.maketrans(*node.binding)) for parameter in node.rule.parameters)
            application = Application(node.rule.name, node.rule.branch, arguments)
        return Step(node.kind, relettered(node.statement, *node.binding), premises, application)


def _single(form: Form) -> int:
    """The form's unknown if it has just one, or else 0."""
    return max(form) if len(form) - (ONE in form) == 1 else ONE


def _is_atom(side: Argument | None) -> bool:
    if isinstance(side, Term):
        return bool(side.runs) or (side.name in ("Sin", "Cos", "Tan") and _is_atom(side.args[0]))
    return isinstance(side, Expression) and not side.operands
