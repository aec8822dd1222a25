"""Saturation: applies theorems, stage by stage, until the goal is known or nothing new follows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import chain

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.solver.algebra.linear import as_equations
from fgeo_parser.solver.algebra.system import Algebra
from fgeo_parser.solver.algebra.unknowns import Unknowns, spelling_templates
from fgeo_parser.solver.engine import stages
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.formulas import Formula, Sampler
from fgeo_parser.solver.engine.givens import Givens
from fgeo_parser.solver.engine.matching import Facts
from fgeo_parser.solver.engine.nodes import Clash, Node
from fgeo_parser.solver.engine.rules import RuleMatcher, compiled, is_pair
from fgeo_parser.solver.theorems import DEFINITIONS, IMPLICATIONS, THEOREMS, Rule
from fgeo_parser.solver.theorems.notation import FIGURE_PHRASES

_PREDICTED_AT_ONCE = 8

Task = Callable[[], None]


@cache
def _trigger(rule: Rule) -> str:
    """The relation among its premises that is most likely to be empty."""
    names = [term.name for term in rule.premises if term.runs]
    return max(names, key=lambda name: (name not in FIGURE_PHRASES, name.startswith("Ring"), name == "Between"))


class Search:
    """`start` and `run` raise `Clash` when the givens contradict each other."""

    def __init__(self, givens: Givens, order: Sequence[str], clock: Clock) -> None:
        self.givens, self._clock = givens, clock
        relations = givens.relations
        self.names = Unknowns(relations.same_angle, relations.is_convex)
        self.algebra = Algebra(self.names, clock)
        self.facts = Facts(lambda name: relations.rows(name) if name in FIGURE_PHRASES else [], clock)
        self._matchers: dict[Rule, RuleMatcher] = {}
        self._sampler = Sampler(self.algebra)
        self._learnt = 0
        goal = givens.goal
        self.sought = None
        if goal.name != "Relation":
            self.sought = self.names.of(goal.args[0] if goal.name == "Value" else Term("Sub", goal.args))
        self._mentioned = stages.relevant([*givens.conditions, goal])
        self._plan(order)

    def start(self) -> None:
        nodes = [Node("given", statement=term, weight=0.1) for term in self.givens.conditions]
        for node, term in zip(nodes, self.givens.conditions, strict=True):
            self._clock.check()
            if term.name == "Equal":
                node.equation = self.names.translator.equation(*term.args)
            else:
                self._add_fact(term.name, "".join(term.runs), node)
        for node in [*(Node("tie", equation=tie, weight=0) for tie in self.names.ties), *nodes]:
            self._clock.check()
            self.algebra.add(node)

    def run(self) -> bool:
        """Whether the goal was reached."""
        return self._saturate(self._stages, self.is_solved)

    def cross_check(self, thoroughly: bool) -> None:
        """Goes on past the goal, since an answer from givens that clash is worthless."""
        self._saturate(self._stages if thoroughly else self._checks, lambda: False)

    def goal_fact(self) -> Node | None:
        [fact] = self.givens.goal.args
        assert isinstance(fact, Term)
        return self.facts[fact.name].sources.get("".join(fact.runs))

    def is_solved(self) -> bool:
        return (self.goal_fact() if self.sought is None else self.algebra.linear.value(self.sought)) is not None

    def _plan(self, order: Sequence[str]) -> None:
        relations, algebra = self.givens.relations, self.algebra
        schedule = stages.schedule(self._mentioned)
        staged = defaultdict(list)
        for rule, stage in schedule.items():
            staged[stage].append(rule)
        favoured = [[rule for rule in THEOREMS[name].rules if schedule[rule] != "unused"] for name in order]
        batches = [chain(*favoured[n : n + _PREDICTED_AT_ONCE]) for n in range(0, len(order), _PREDICTED_AT_ONCE)]
        meaning: list[Task] = [self._stage(DEFINITIONS), algebra.solve_singly]
        together = partial(algebra.solve_together, self.sought)
        self._checks: list[Task] = [
            *meaning,
            self._stage(staged["basic"]),
            self._stage(staged["further"]),
            cache(partial(self._widen, relations.wide_angles)),
            self._check_triangles,
            self._stage(staged["pairs"]),
        ]
        self._stages: list[Task] = [
            *meaning,
            *map(self._stage, batches),
            *self._checks[len(meaning) :],
            together,  # before the laws of sines and cosines crowd the system, and again after
            self._stage(staged["sines"]),
            self._stage(staged["cosines"]),
            algebra.invert,
            together,
            self._stage(staged["areas"]),
            self._stage(IMPLICATIONS),
            partial(self._widen, lambda: relations.with_sides(self._convex_by_size())),
            partial(self._widen, relations.loose_triangles),
        ]

    def _saturate(self, steps: list[Task], finished: Callable[[], bool]) -> bool:
        while not finished():
            before = self._learnt + self.algebra.version
            for step in steps:
                self._clock.check()
                step()
                if self._learnt + self.algebra.version > before:
                    break
            else:
                return False
        return True

    def _widen(self, more: Callable[[], dict[str, list[str]]]) -> None:
        for name, rows in more().items():
            relation = self.facts[name]
            self._learnt += any(row not in relation.sources for row in rows)
            for row in rows:
                relation.add(row)

    def _convex_by_size(self) -> list[str]:
        sizes = {
            "".join(angle): self.algebra.linear.value(n) for (name, angle), n in self.names.items() if "Angle" in name
        }
        return [angle for angle, size in sizes.items() if size is not None and float(size) < 179.999]

    def _check_triangles(self) -> None:
        """The triangle inequality, for known sides."""
        for a, b, c in self.facts["Triangle"].rows:
            sides = [self.names["LengthOfLine", side] for side in (a + b, a + c, b + c)]
            lengths = [self.algebra.linear.value(side) for side in sides]
            if all(lengths) and float(lengths[0] + lengths[1] - lengths[2]) <= 0:
                raise Clash((), as_equations(self.algebra.linear.relations(sides)))

    def _stage(self, rules: Iterable[Rule]) -> Task:
        by_trigger = defaultdict(list)
        for rule in rules:
            by_trigger[_trigger(rule)].append(rule)

        def apply_all() -> None:
            # All are matched before any is applied, so that no theorem leans on another just for being listed later.
            live = [rule for name, group in by_trigger.items() if self.facts[name].rows for rule in group]
            for matcher, bindings in [(matcher, matcher.candidates()) for matcher in map(self._matcher, live)]:
                for binding in bindings:
                    self._apply(matcher, binding)

        return apply_all

    def _matcher(self, rule: Rule) -> RuleMatcher:
        if rule not in self._matchers:
            self._matchers[rule] = RuleMatcher(compiled(rule), self.facts, self._sampler)
        return self._matchers[rule]

    def _apply(self, matcher: RuleMatcher, binding: str) -> None:
        self._clock.check()
        rule = matcher.rule
        news = [(term, how) for term, how in rule.conclusions if self._is_news(term, how, binding)]
        if not news:
            return matcher.dismiss(binding)
        needs = matcher.needs(binding) if rule.tests else []
        if needs is None:
            return None
        premises = [self.facts[name].sources[letters.format(*binding)] for name, letters in rule.facts]
        is_theorem = rule.rule.name in THEOREMS
        for term, how in news:
            node = Node("theorem" if is_theorem else "definition", premises, needs, None, term, rule.rule)
            node.binding = (rule.letters, binding)
            node.cost += (stages.weight(rule.rule.name) if is_theorem else 0.1) - 1
            if isinstance(how, Formula):
                node.equation = how.bound(binding, self.names)
                self.algebra.add(node)
            else:
                self._add_fact(term.name, how.format(*binding), node)
        return None

    def _is_news(self, term: Term, how: Formula | str, binding: str) -> bool:
        if isinstance(how, Formula):
            return True
        row, known = how.format(*binding), self.facts[term.name].sources
        if row in known or not is_pair(term):
            return row not in known
        first, second = row[: len(row) // 2], row[len(row) // 2 :]
        if second in ([first] if term.name.endswith("Arc") else rotations(first)):
            return False
        # The same pair the other way round adds nothing, unless the problem asks for it that way.
        return second + first not in known or bool(self._mentioned & {"Ratio", "Relation"})

    def _add_fact(self, name: str, row: str, node: Node) -> None:
        relation = self.facts[name]
        self._learnt += row not in relation.sources
        for spelling in spelling_templates(name):
            relation.add(spelling.format(*row), node)
