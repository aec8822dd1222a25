"""From a proof's many small steps to the few that a teacher writes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from fgeo_parser.cdl.terms import Expression
from fgeo_parser.solver.explain.formulas import TRIGONOMETRY, unknowns
from fgeo_parser.solver.proof import Step
from fgeo_parser.solver.theorems import THEOREMS

_SPOKEN_DEFINITIONS = ("Equal", "ParallelBetweenLine", "PerpendicularBetweenLine", "IsBisectorOfAngle")
# Facts that only wrap an equation, which then takes their place and their reason.
_WRAPPERS = ("PerpendicularBetweenLine", "IsMidpointOfLine", "IsBisectorOfAngle", "IsoscelesTriangle")
_MOST_CLAIMS = 3


@dataclass
class WrittenStep:
    """One numbered step: some statements with their reasons, then the algebra."""

    claims: list[int] = field(default_factory=list)
    algebra: int | None = None
    consequences: list[int] = field(default_factory=list)  # more algebra, each from the one before and givens alone

    @property
    def places(self) -> list[int]:
        return self.claims if self.algebra is None else [*self.claims, self.algebra, *self.consequences]


@dataclass
class Outline:
    """Numbers are places in `steps`, whose premises skip whatever is left unspoken."""

    steps: list[Step]
    order: list[int]  # all that is said, givens too, each just before it is needed
    written: list[WrittenStep]
    # Steps so slight that they are said where they are used: OA = r, sin 30° = 1/2, or ∠ABC = 90° for AB ⊥ CB.
    asides: set[int]


def outline(steps: Sequence[Step], formula: Callable[[Step], Expression | None]) -> Outline:
    """`formula` gives a step's equation, with one name for each quantity."""
    users = _users(steps, range(len(steps)))
    spoken: list[Step] = []
    stand_ins: dict[int, tuple[int, ...]] = {}
    first_said: dict[frozenset[Expression], int] = {}
    asides: set[int] = set()
    for place, step in enumerate(steps):
        premises = tuple(dict.fromkeys(p for premise in step.premises for p in stand_ins.get(premise, (premise,))))
        step, equation = replace(step, premises=premises), formula(step)
        source = spoken[premises[0]] if len(premises) == 1 else None
        if equation and (first := first_said.setdefault(frozenset(equation.operands), place)) != place:
            stand_ins[place] = (first,)
        elif equation and source and step.kind == "definition" and _only_wraps(source, steps, users[premises[0]]):
            step = replace(source, statement=step.statement)
        elif equation and users[place] and _is_aside(step, source, formula):
            asides.add(place)
        elif users[place] and _is_unspoken(step, [steps[user] for user in users[place]]):
            stand_ins[place] = premises
        spoken.append(step)

    ends = [p for place in range(len(steps)) if not users[place] for p in stand_ins.get(place, (place,))]
    order = _depth_first(spoken, ends)
    asides -= set(ends)
    written = [place for place in order if spoken[place].kind != "given" and place not in asides]
    return Outline(spoken, order, _written_steps(spoken, written, _users(spoken, order)), asides)


def is_radius(step: Step) -> bool:
    return step.application is not None and step.application.theorem == "radius_of_circle_property_length_equal"


def _only_wraps(step: Step, steps: Sequence[Step], users: list[int]) -> bool:
    is_wrapper = step.application is not None and step.statement.name in _WRAPPERS
    return is_wrapper and all(steps[user].kind == "definition" for user in users)


def _is_aside(step: Step, source: Step | None, formula: Callable[[Step], Expression | None]) -> bool:
    if step.kind == "algebra" and source and (equation := formula(step)) and (source_equation := formula(source)):
        ratio, value = equation.operands
        return ratio.head in TRIGONOMETRY and ratio.operands == source_equation.operands[:1] and not unknowns(value)
    if step.kind == "definition" and source:
        return source.statement.name in ("PerpendicularBetweenLine", "RightTriangle")
    return is_radius(step)


def _is_unspoken(step: Step, users: list[Step]) -> bool:
    if step.kind == "definition":
        only_unwrapped = all(user.kind == "definition" for user in users)
        return step.statement.name not in _SPOKEN_DEFINITIONS or (only_unwrapped and step.statement.name != "Equal")
    return step.application is not None and THEOREMS[step.application.theorem].silent


def _only_names(given: Step) -> bool:
    """Such as AB = x."""
    return given.statement.name == "Equal" and any(
        str(side) in given.statement.variables for side in given.statement.args
    )


def _users(steps: Sequence[Step], places: Sequence[int]) -> dict[int, list[int]]:
    users = defaultdict(list)
    for place in places:
        for premise in steps[place].premises:
            users[premise].append(place)
    return users


def _depth_first(steps: Sequence[Step], ends: list[int]) -> list[int]:
    """A topological order in which a step comes just before its first use, the deeper premises first."""
    depths: list[int] = []
    for step in steps:
        depths.append(1 + max((depths[premise] for premise in step.premises), default=0))
    order: dict[int, None] = {}
    waiting = ends[::-1]
    while waiting:
        missing = [premise for premise in steps[waiting[-1]].premises if premise not in order]
        if missing:
            waiting.append(max(missing, key=lambda premise: depths[premise]))
        else:
            order[waiting.pop()] = None
    return list(order)


def _written_steps(steps: Sequence[Step], written: list[int], users: dict[int, list[int]]) -> list[WrittenStep]:
    """Algebra takes in the statements that serve it alone, unless they are many."""
    found: dict[int, WrittenStep] = {}
    for place in written:
        if steps[place].kind != "algebra":
            found[place] = WrittenStep([place])
            continue
        derived = [p for p in steps[place].premises if steps[p].kind != "given"]
        before = next(reversed(found.values()), None)
        follows = (
            before and before.algebra is not None and derived == before.places[-1:] and users[derived[0]] == [place]
        )
        if before and follows and all(_only_names(steps[p]) for p in steps[place].premises if p not in derived):
            before.consequences.append(place)
            continue
        own = [p for p in found if users[p] == [place] and found[p].algebra is None]
        found[place] = WrittenStep([found.pop(p).claims[0] for p in own] if len(own) <= _MOST_CLAIMS else [], place)
    return list(found.values())
