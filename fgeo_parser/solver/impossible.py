"""Givens that provably fit no figure, since one way between two points is shorter than the straight one."""

from collections.abc import Sequence
from itertools import pairwise

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.placing.implied import implied_layout
from fgeo_parser.figure.placing.measures import edges_of, value
from fgeo_parser.figure.placing.placement import Placement

_ROUNDING = 0.005  # printed lengths are rounded, so a way may be shorter by this share without being impossible

Lengths = dict[frozenset[str], float]


def too_short_a_way(givens: Sequence[Term]) -> Note | None:
    lengths = _known_lengths(givens)
    facts = [each for fact in givens for each in (fact, *implied_layout(fact))]
    polygons = [set(fact.runs[0]) for fact in facts if fact.name == "Polygon"]
    for ends, direct in lengths.items():
        start, end = sorted(ends)
        if (way := _shortest(lengths, start, end)) is None:
            continue
        steps = [lengths[frozenset(pair)] for pair in pairwise(way)]
        is_flat = set(way) in polygons and sum(steps) <= direct * (1 + 1e-12)
        if sum(steps) < direct * (1 - _ROUNDING) or is_flat:
            names = " + ".join(a + b for a, b in pairwise(way))
            sizes = " + ".join(f"{step:g}" for step in steps)
            return Note.of("sides_too_short", way=names, sizes=sizes, side=start + end, size=f"{direct:g}")
    return None


def has_unequal_twins(givens: Sequence[Term]) -> bool:
    """Whether two segments that are said to be equal are given different lengths."""
    lengths, alike = _stated_lengths(givens)
    return any(len({lengths[ends] for ends in map(frozenset, lines) if ends in lengths}) > 1 for lines in alike)


def _stated_lengths(givens: Sequence[Term]) -> tuple[Lengths, list[list[str]]]:
    """The lengths that are numbers, and the pairs of segments that are equal."""
    lengths: Lengths = {}
    alike: list[list[str]] = []
    for fact in givens:
        lines = [side.runs[0] for side in fact.args if isinstance(side, Term) and side.name == "LengthOfLine"]
        numbers = [side for side in fact.args if isinstance(side, Expression) and not side.variables]
        if fact.name == "Equal" and lines and numbers and len(set(lines[0])) == 2:
            lengths[frozenset(lines[0])] = float(value(numbers[0], Placement({}, {})))
        elif fact.name == "Equal" and len(lines) == 2:
            alike.append(lines)
        elif fact.name == "IsoscelesTriangle":
            alike.append(edges_of(fact.runs[0])[::2])
    return lengths, alike


def _known_lengths(givens: Sequence[Term]) -> Lengths:
    lengths, alike = _stated_lengths(givens)
    for lines in alike:
        for known, other in (lines, lines[::-1]):
            if frozenset(known) in lengths and len(set(other)) == 2:
                lengths.setdefault(frozenset(other), lengths[frozenset(known)])
    return {ends: length for ends, length in lengths.items() if length > 0}


def _shortest(lengths: Lengths, start: str, end: str) -> str | None:
    """The points of the shortest way that is not the segment itself, by Dijkstra's method."""
    waiting, done = [(0.0, start)], set()
    while waiting:
        waiting.sort()
        distance, way = waiting.pop(0)
        if way[-1] == end:
            return way
        if way[-1] not in done:
            done.add(way[-1])
            steps = ((ends, length) for ends, length in lengths.items() if way[-1] in ends and ends != {start, end})
            waiting += [(distance + length, way + min(ends - {way[-1]})) for ends, length in steps]
    return None
