"""What is asked, and whether the search has reached it."""

from contextlib import suppress
from itertools import product

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.statements import is_formalgeo
from fgeo_parser.solver.algebra.system import Algebra
from fgeo_parser.solver.engine.matching import Facts
from fgeo_parser.solver.engine.nodes import Node
from fgeo_parser.solver.engine.school_terms import OutOfReach, SchoolTerms

_MOST_WAYS = 64
_COMPARISONS = ("Equal", "Less", "LessOrEqual")


def ways_to_show(claim: Term, school: SchoolTerms) -> list[list[Term]]:
    """The claim holds if all the statements of any one list do. Raises `OutOfReach`."""
    parts = [part for part in claim.args if isinstance(part, Term)]
    ways: list[list[Term]] = []
    if claim.name == "Either":
        for part in parts:
            with suppress(OutOfReach):
                ways += ways_to_show(part, school)
    elif claim.name == "Both":
        for combination in product(*(ways_to_show(part, school) for part in parts)):
            ways.append([statement for way in combination for statement in way])
            if len(ways) == _MOST_WAYS:
                break
    else:
        ways = [school.facts(claim)]
        if not all(is_formalgeo(fact) or fact.name in (*_COMPARISONS, "Tangent") for fact in ways[0]):
            raise OutOfReach
    if not ways:
        raise OutOfReach
    return ways


class Goal:
    """`sought` is the unknown that a `Value` asks for. A claim has `ways` instead."""

    def __init__(self, term: Term, ways: list[list[Term]], algebra: Algebra, facts: Facts) -> None:
        self.term, self.ways, self._algebra, self._facts = term, ways, algebra, facts
        self.sought = algebra.names.of(term.args[0]) if term.name == "Value" else None
        comparisons = (statement for way in ways for statement in way if statement.name in _COMPARISONS)
        # Each is zero when the two sides are equal.
        self.differences = {statement: algebra.names.difference(statement) for statement in comparisons}

    @property
    def unknowns(self) -> list[int]:
        return [self.sought] if self.sought else list(self.differences.values())

    def is_decided(self) -> bool:
        if self.sought:
            return self._algebra.linear.value(self.sought) is not None
        return self.proved() is not None or self.refuted() is not None

    def proved(self) -> list[Term] | None:
        return next((way for way in self.ways if all(self._truth(statement) for statement in way)), None)

    def refuted(self) -> list[Term] | None:
        """A false statement of each way."""
        false = [[statement for statement in way if self._truth(statement) is False] for way in self.ways]
        return [statements[0] for statements in false] if all(false) else None

    def source(self, fact: Term) -> Node | None:
        node: Node | None = self._facts[fact.name].sources.get("".join(fact.runs))
        return node

    def _truth(self, statement: Term) -> bool | None:
        if statement not in self.differences:
            return True if self.source(statement) else None
        if (difference := self._algebra.linear.value(self.differences[statement])) is None:
            return None
        if not difference:
            return statement.name != "Less"
        return statement.name != "Equal" and float(difference) < 0
