"""Turns what the search recorded into the steps of a short proof."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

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
from fgeo_parser.solver.theorems import THEOREMS

_MOST_AT_ONCE = 3  # equations that a reader can combine in one step


@dataclass(eq=False)
class PendingStep:
    """A step whose numbers are not printed yet. It stands for a node, or else for a linear equation."""

    premises: list["PendingStep"] = field(default_factory=list)
    node: Node | None = None
    form: Form = field(default_factory=dict)


class Derivation:
    def __init__(self, algebra: Algebra, clock: Clock, printer: Printer | None = None) -> None:
        self._algebra, self._names, self._clock = algebra, algebra.names, clock
        self.printer = printer or Printer(algebra.names, clock)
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
            for node, tie in list(used) if len(used) > 1 else ():
                if (
                    node.kind == "tie"
                    and (helper := next(iter(tie))) == _single(form)
                    and helper not in self._names.letters
                ):
                    # A reader thinks of the sum or difference itself, not of a name for it.
                    used.remove((node, tie))
                    form = add_to(dict(form), tie, -divide(form[helper], tie[helper]))
                    break
            self._of_form[key] = self._in_small_steps(form, used)
        return self._of_form[key]

    def length(self, lasts: Iterable[PendingStep]) -> float:
        """How hard the steps are to read, counted in everyday theorems."""
        found = dict.fromkeys(lasts)
        waiting = list(found)
        for pending in waiting:
            waiting += [premise for premise in dict.fromkeys(pending.premises) if premise not in found]
            found.update(dict.fromkeys(pending.premises))
        nodes = [pending.node for pending in found]
        theorems = [THEOREMS[node.rule.name] for node in nodes if node and node.rule and node.kind == "theorem"]
        spoken = sum(theorem.cost for theorem in theorems if not theorem.silent)
        return spoken + 0.5 * sum(node is None or node.kind == "algebra" for node in nodes)

    def steps(self, *lasts: tuple[PendingStep, Term | None]) -> tuple[Step, ...]:
        """For each, the steps that it rests on and then itself, restated as the term if there is one."""
        places: dict[PendingStep, int] = {}
        steps: list[Step] = []

        def place(pending: PendingStep) -> int:
            if pending not in places:
                premises = tuple(dict.fromkeys(map(place, self._shown(pending))))
                places[pending] = len(steps)
                steps.append(self._step(pending, premises))
            return places[pending]

        for last, statement in lasts:
            if last.node and last.node.kind == "tie":
                premises = tuple(map(place, self._shown(last)))
                if statement:
                    steps.append(Step("algebra", statement, premises))
                continue
            step = steps[at := place(last)]
            if statement and step.kind == "algebra":
                steps[at] = Step("algebra", statement, step.premises, rejected=step.rejected)
            elif statement and step.statement != statement:
                steps.append(Step("algebra", statement, (at,)))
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
            sources = [self.of_node(node) for node, _ in equations]
            if len(equations) == 1 and _is_half_worked(*equations[0]):  # a reader puts in all the values at once
                sources = sources[0].premises
            return PendingStep([*sources, *known], form=form)

        while True:
            self._clock.check()
            rests = [(node, rest) for node, form in used if not is_constant(rest := remainder(form))]
            used = [(node, as_form(node.equation)) for node, _ in rests]
            found = next(((rest, [n]) for n, (_, rest) in enumerate(rests) if _single(rest)), None)
            names_goal = len(rests) == 2 and _single(goal) in self._names.letters
            names_goal &= not any(node.kind == "algebra" and _single(form) for node, form in used)
            if names_goal and any(node.kind == "given" and _is_plain_equality(form) for node, form in used):
                return combined(goal, used, goal)  # such as x for an angle, which the reader puts in at once
            found = found or self._first_of_several(rests, goal)
            if not found:
                if sum(node.kind != "given" for node, _ in used) <= _MOST_AT_ONCE:
                    return combined(goal, used, goal)
                parts = [
                    (rest, [self.of_node(node), *(values[u][1] for u in as_form(node.equation) if u in values)])
                    for node, rest in rests
                ]
                known = [values[unknown][1] for unknown in goal if unknown in values]
                return PendingStep([*_in_stages(goal, parts), *known], form=goal)
            unknown = _single(found[0])
            value = divide(-found[0].get(ONE, 0), found[0][unknown])
            form = add_to({unknown: 1}, {ONE: value}, -1)
            pending = self._of_form.get(fingerprint(form)) or combined(form, [used[n] for n in found[1]])
            self._of_form[fingerprint(form)] = pending
            if unknown == _single(goal):
                return pending
            values[unknown] = value, pending

    def _first_of_several(self, equations: list[tuple[Node, Form]], goal: Form) -> tuple[Form, list[int]] | None:
        """The value to find first where each takes several equations, and the places of those that it takes.

        That is a letter of the problem, or else an unknown of which others are given as multiples.
        """
        forms = [form for _, form in equations]
        givens = [(node.statement, form) for node, form in equations if node.kind == "given" and node.statement]
        defined = {self._names.of(given.args[0]) for given, _ in givens if _is_atom(given.args[0])}
        multiples = [form for _, form in givens if len(form.keys() - {ONE}) == 2 and not _is_plain_equality(form)]
        uses = Counter(unknown for form in multiples for unknown in form if unknown and unknown not in defined)
        letters = self._names.letters.intersection(unknown for form in forms for unknown in form)
        if candidates := [*sorted(letters, key=lambda letter: (letter in defined, letter)), *dict(uses.most_common(1))]:
            system = LinearSystem()
            for form in forms:
                if not is_constant(reduced := system.reduce(form)):
                    system.update(system.consequences(reduced))
            for unknown in candidates:
                if (value := system.value(unknown)) is not None:
                    form = add_to({unknown: 1}, {ONE: value}, -1)
                    return form, [equations.index(equation) for equation in self._support(form, equations)]
        return _by_two(forms, goal) if len(forms) > 2 else None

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
            rule, table = node.rule, str.maketrans(*node.binding)
            via = THEOREMS[rule.name].via.get(rule.branch, ())
            if not node.binding[0] and via:  # a computed theorem's rule has the points themselves
                table = str.maketrans("".join(THEOREMS[rule.name].parameters), "".join(rule.parameters))
            calls = tuple(Application(name, n, tuple(run.translate(table) for run in runs)) for name, n, runs in via)
            arguments = tuple(run.translate(str.maketrans(*node.binding)) for run in rule.parameters)
            application = Application(rule.name, rule.branch, arguments, calls)
        return Step(
            node.kind,
            relettered(node.statement, *node.binding) if node.binding[0] else node.statement,
            premises,
            application,
        )


def _by_two(equations: list[Form], goal: Form) -> tuple[Form, list[int]] | None:
    """A value that two of the equations give together and that is of further use, and their places."""
    for (one, first), (other, second) in combinations(enumerate(equations), 2):
        wanted = set(goal).union(*(form for place, form in enumerate(equations) if place not in (one, other)))
        for unknown in sorted(first.keys() & second.keys() - {ONE}):
            form = add_to(dict(first), second, -divide(first[unknown], second[unknown]))
            if _single(form) in wanted - {ONE}:
                return form, [one, other]
    return None


def _in_stages(goal: Form, parts: list[tuple[Form, list[PendingStep]]]) -> list[PendingStep]:
    """The premises of the last of several steps, each of which removes an unknown or two from a few equations.

    Each part is an equation with the steps that give it.
    """
    sizes = [1] * len(parts)  # how many equations each part holds that no step has yet combined
    while sum(sizes) > _MOST_AT_ONCE:
        options = []
        for unknown in sorted({unknown for form, _ in parts for unknown in form} - goal.keys() - {ONE}):
            users = [place for place, (form, _) in enumerate(parts) if unknown in form]
            if len(users) == 2:
                first, second = (parts[place][0] for place in users)
                form = add_to(dict(first), second, -divide(first[unknown], second[unknown]))
                if not is_constant(form):
                    options.append((len(form) - (ONE in form), -sum(sizes[place] for place in users), users, form))
        if len(parts) < 3 or not options:
            break
        _, _, users, form = min(options, key=lambda option: option[:3])
        premises, size = [step for place in users for step in parts[place][1]], sum(sizes[place] for place in users)
        for place in reversed(users):
            del parts[place], sizes[place]
        is_full = size >= _MOST_AT_ONCE
        parts.append((form, [PendingStep(premises, form=form)] if is_full else premises))
        sizes.append(1 if is_full else size)
    return [step for _, premises in parts for step in premises]


def _is_half_worked(node: Node, form: Form) -> bool:
    """Such as area = 11h, from a formula in which only some values were known at the time."""
    return node.kind == "algebra" and len(node.premises) == 1 and not node.rejected and not _single(form)


def _is_plain_equality(form: Form) -> bool:
    return len(form) == 2 and ONE not in form and not sum(form.values())


def _single(form: Form) -> int:
    """The form's unknown if it has just one, or else 0."""
    return max(form) if len(form) - (ONE in form) == 1 else ONE


def _is_atom(side: Argument | None) -> bool:
    if isinstance(side, Term):
        return bool(side.runs) or (side.name in ("Sin", "Cos", "Tan") and _is_atom(side.args[0]))
    return isinstance(side, Expression) and not side.operands
