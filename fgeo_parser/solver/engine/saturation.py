"""Saturation: applies theorems, stage by stage, until the goal is known or nothing new follows."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import chain

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.statements import is_formalgeo
from fgeo_parser.solver.algebra.constraints import CONSTRAINTS, constraints_of
from fgeo_parser.solver.algebra.linear import as_equations
from fgeo_parser.solver.algebra.numbers import Number
from fgeo_parser.solver.algebra.system import Algebra
from fgeo_parser.solver.algebra.unknowns import Unknowns, spelling_templates
from fgeo_parser.solver.engine import stages
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.computed import SOURCES, Context, Instance
from fgeo_parser.solver.engine.formulas import Formula, Sampler
from fgeo_parser.solver.engine.givens import Givens
from fgeo_parser.solver.engine.goal import Goal
from fgeo_parser.solver.engine.matching import Facts
from fgeo_parser.solver.engine.nodes import Clash, Node
from fgeo_parser.solver.engine.rules import RuleMatcher, compiled, is_pair
from fgeo_parser.solver.theorems import DEFINITIONS, IMPLICATIONS, THEOREMS, Rule
from fgeo_parser.solver.theorems.notation import FIGURE_PHRASES

_PREDICTED_AT_ONCE = 8
_SLIGHT = 0.1  # the cost of a given or a definition, where a theorem's is 1

Task = Callable[[], None]


@cache
def _trigger(rule: Rule) -> str:
    """The relation among its premises that is most likely to be empty."""
    names = [term.name for term in rule.premises if term.runs]
    return max(names, key=lambda name: (name not in FIGURE_PHRASES, name.startswith("Ring"), name == "Between"))


class Search:
    """`start` and `run` raise `Clash` when the givens contradict each other.

    `constants` are letters with a value, and `barred` are theorems that may not be used.
    """

    def __init__(
        self,
        givens: Givens,
        order: Sequence[str],
        clock: Clock,
        constants: Mapping[str, Number],
        barred: Container[str] = (),
    ) -> None:
        self.givens, self._clock = givens, clock
        relations = givens.relations
        self.names = Unknowns(relations.same_angle, relations.is_convex, relations.construction.line, constants)
        self.algebra = Algebra(self.names, clock)
        self.facts = Facts(lambda name: relations.rows(name) if name in FIGURE_PHRASES else [], clock)
        self.goal = Goal(givens.goal, givens.ways, self.algebra, self.facts)
        self._matchers: dict[Rule, RuleMatcher] = {}
        self._sampler = Sampler(self.algebra)
        self._learnt, self._barred = 0, barred
        self._given_nodes = {term: Node("given", statement=term, cost=_SLIGHT) for term in givens.conditions}
        self._instances: set[Term] = set()
        statements = [*givens.conditions, givens.goal, *chain(*givens.ways)]
        self._topics = stages.topics_of(statements)
        if any(term.name == "Tangent" for term in givens.conditions):
            self._topics |= {"distances"}
        mentioned = list(dict.fromkeys(inner for term in statements for inner in term.walk()))
        self._context = Context(relations, list(givens.conditions), mentioned, self._topics, self.algebra, self.facts)
        self._plan(order)

    def start(self) -> None:
        for term, node in self._given_nodes.items():
            self._clock.check()
            if term.name == "Equal":
                node.equation = self.names.translator.equation(*term.args)
            elif term.name in CONSTRAINTS:
                self.algebra.constraints += constraints_of(term, node, self.names)
            elif is_formalgeo(term):
                self._add_fact(term.name, "".join(term.runs), node)
        for term in self._context.mentioned:
            self.algebra.constraints += constraints_of(term, None, self.names)
        self.algebra.add_ties()
        for node in self._given_nodes.values():
            self._clock.check()
            self.algebra.add(node)
        self._compute("meaning")

    def run(self) -> bool:
        """Whether the goal was decided."""
        return self._saturate(self._stages, self.goal.is_decided)

    def cross_check(self, thoroughly: bool, work: float) -> None:
        """Goes on past the goal, since an answer from givens that clash is worthless."""
        end = self._clock.work + work
        self._saturate(self._stages if thoroughly else self._checks, lambda: not thoroughly and self._clock.work >= end)

    def _plan(self, order: Sequence[str]) -> None:
        relations, algebra = self.givens.relations, self.algebra
        staged = stages.schedule(self._topics)
        scheduled = set(chain(*staged.values())) if order else set()
        favoured = [[rule for rule in THEOREMS[name].rules if rule in scheduled] for name in order]
        batches = [chain(*favoured[n : n + _PREDICTED_AT_ONCE]) for n in range(0, len(order), _PREDICTED_AT_ONCE)]
        meaning: list[Task] = [self._stage(DEFINITIONS), algebra.solve_singly]
        together = partial(algebra.solve_together, self.goal.unknowns)
        self._checks: list[Task] = [
            *meaning,
            self._stage(staged["basic"], "basic"),
            self._stage(staged["further"], "further"),
            cache(partial(self._widen, relations.wide_angles)),
            self._check_triangles,
            self._stage(staged["pairs"]),
        ]
        self._stages: list[Task] = [
            *meaning,
            *map(self._stage, batches),
            *self._checks[len(meaning) :],
            together,  # before trigonometry crowds the system, and again after
            self._stage(staged["ratios"], "ratios"),
            partial(algebra.invert_for, self.goal.unknowns),
            together,
            self._stage(staged["sines"]),
            self._stage(staged["cosines"]),
            algebra.invert,
            together,
            self._stage(staged["late"]),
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
            "".join(angle): self.algebra.linear.value(n)
            for (name, angle), n in self.names.items()
            if name == "MeasureOfAngle"
        }
        return [angle for angle, size in sizes.items() if size is not None and float(size) < 179.999]

    def _check_triangles(self) -> None:
        """The triangle inequality, for known sides."""
        for a, b, c in self.facts["Triangle"].rows:
            sides = [self.names["LengthOfLine", side] for side in (a + b, a + c, b + c)]
            lengths = [self.algebra.linear.value(side) for side in sides]
            if all(lengths) and float(lengths[0] + lengths[1] - lengths[2]) <= 0:
                raise Clash((), as_equations(self.algebra.linear.relations(sides)))

    def _stage(self, rules: Iterable[Rule], computed: str = "") -> Task:
        by_trigger = defaultdict(list)
        for rule in rules:
            if rule.name not in self._barred:
                by_trigger[_trigger(rule)].append(rule)

        def apply_all() -> None:
            # All are matched before any is applied, so that no theorem leans on another just for being listed later.
            live = [rule for name, group in by_trigger.items() if self.facts[name].rows for rule in group]
            self._clock.check(len(live) // 2)
            found = [(matcher, binding) for matcher in map(self._matcher, live) for binding in matcher.candidates()]
            conclusions = [conclusion for pair in found for conclusion in self._conclusions(*pair)]
            for node, row in sorted(conclusions, key=lambda conclusion: conclusion[0].cost):
                self._clock.check()
                assert node.statement
                if not row:
                    self.algebra.add(node)
                elif self._is_news(node.statement, row):
                    self._add_fact(node.statement.name, row, node)
            if computed:
                self._compute(computed)

        return apply_all

    def _matcher(self, rule: Rule) -> RuleMatcher:
        if rule not in self._matchers:
            self._matchers[rule] = RuleMatcher(compiled(rule), self.facts, self._sampler)
        return self._matchers[rule]

    def _conclusions(self, matcher: RuleMatcher, binding: str) -> list[tuple[Node, str]]:
        """What a rule concludes for these points. A fact comes with its row, and an equation with ""."""
        self._clock.check()
        rule = matcher.rule
        news = [
            (term, how)
            for term, how in rule.conclusions
            if isinstance(how, Formula) or self._is_news(term, how.format(*binding))
        ]
        if not news:
            matcher.dismiss(binding)
        needs = (matcher.needs(binding) if rule.tests else []) if news else None
        if needs is None:
            return []
        premises = [self.facts[name].sources[letters.format(*binding)] for name, letters in rule.facts]
        theorem = THEOREMS.get(rule.rule.name)
        cost = (theorem.cost if theorem else _SLIGHT) + self.algebra.cost_of(needs)
        conclusions = []
        for term, how in news:
            node = Node(
                "theorem" if theorem else "definition",
                premises,
                needs,
                None,
                term,
                rule.rule,
                (rule.letters, binding),
                cost=cost,
            )
            if isinstance(how, Formula):
                node.equation = how.bound(binding, self.names)
            conclusions.append((node, "" if isinstance(how, Formula) else how.format(*binding)))
        return conclusions

    def _compute(self, stage: str) -> None:
        for instance in [instance for source in SOURCES[stage] for instance in source(self._context)]:
            self._clock.check()
            if instance.statement not in self._instances:
                self._instances.add(instance.statement)
                self._add_instance(instance)

    def _add_instance(self, instance: Instance) -> None:
        statement, linear = instance.statement, self.algebra.linear
        needs = as_equations({unknown: linear.rows[unknown] for unknown in map(self.names.of, instance.values)})
        cost = THEOREMS[instance.theorem].cost + self.algebra.cost_of(needs)
        rule = Rule(instance.theorem, 1, instance.arguments, (), (statement,))
        node = Node(
            "theorem", [self._given_nodes[given] for given in instance.givens], needs, None, statement, rule, cost=cost
        )
        if statement.name != "Equal":
            self._add_fact(statement.name, "".join(statement.runs), node)
            return
        node.equation = self.names.translator.equation(*statement.args)
        self.algebra.add_ties()
        self.algebra.add(node)

    def _is_news(self, fact: Term, row: str) -> bool:
        known = self.facts[fact.name].sources
        if row in known or not is_pair(fact):
            return row not in known
        first, second = row[: len(row) // 2], row[len(row) // 2 :]
        if second in ([first] if fact.name.endswith("Arc") else rotations(first)):
            return False
        # The same pair the other way round adds nothing, unless the problem asks for it that way.
        return second + first not in known or bool(self._topics & {"ratios", "claims"})

    def _add_fact(self, name: str, row: str, node: Node) -> None:
        relation = self.facts[name]
        self._learnt += row not in relation.sources
        for spelling in spelling_templates(name):
            relation.add(spelling.format(*row), node)
        if name == "RightTriangle":
            self.names.acute.update(self.names["MeasureOfAngle", turn] for turn in rotations(row)[1:])
