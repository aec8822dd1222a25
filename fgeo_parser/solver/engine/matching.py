"""Finds the points that meet a rule's premises.

A point is one letter, so a fact is a string, and so is a binding of a rule's letters. Each call joins only the facts
that are new since the last, against indexes of the others.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from operator import itemgetter
from typing import Any

from fgeo_parser.solver.engine.clock import Clock

MAX_MATCHES = 300_000
_BATCH = 200

Pattern = tuple[str, str]  # a relation, and a letter for each of its places
Shape = tuple[tuple[int, ...], tuple[int, ...], tuple[tuple[int, int], ...]]  # places: bound, new, and equal


class TooLarge(Exception):
    """The figure has more matches than memory is set aside for."""


def _picker(places: tuple[int, ...]) -> Callable[[str], Any]:
    return itemgetter(*places) if places else lambda row: ""


class Relation:
    def __init__(self) -> None:
        self.rows: list[str] = []
        self.sources: dict[str, Any] = {}  # why each row holds
        self._indexes: dict[Shape, tuple[dict[Any, list[str]], int]] = {}

    def add(self, row: str, source: Any = None) -> None:
        if row not in self.sources:
            self.sources[row] = source
            self.rows.append(row)

    def index(self, shape: Shape) -> dict[Any, list[str]]:
        index, size = self._indexes.get(shape) or (defaultdict(list), 0)
        if size < len(self.rows):
            key, rest = _picker(shape[0]), _picker(shape[1])
            for row in _fitting(self.rows[size:], shape):
                index[key(row)].append("".join(rest(row)))
            self._indexes[shape] = index, len(self.rows)
        return index


def _fitting(rows: list[str], shape: Shape) -> list[str]:
    for first, second in shape[2]:
        rows = [row for row in rows if row[first] == row[second]]
    return rows


def _shape(letters: str, bound: str) -> Shape:
    firsts = [place for place, letter in enumerate(letters) if letters.index(letter) == place]
    equal = tuple((letters.index(letter), place) for place, letter in enumerate(letters) if place not in firsts)
    return tuple(p for p in firsts if letters[p] in bound), tuple(p for p in firsts if letters[p] not in bound), equal


@cache
def _plan(patterns: tuple[Pattern, ...], start: int, letters: str) -> tuple[list[tuple[str, Shape, Any]], Any]:
    """Joins that begin with one pattern, then take the most constrained. Last, how to put the letters in order."""
    bound, joins = "", []
    waiting = [patterns[start], *patterns[:start], *patterns[start + 1 :]]
    while waiting:
        relation, own = waiting.pop(0)
        shape = _shape(own, bound)
        joins.append((relation, shape, _picker(tuple(bound.index(own[place]) for place in shape[0]))))
        bound += "".join(own[place] for place in shape[1])
        waiting.sort(key=lambda p: (not set(p[1]) <= set(bound), -len(set(p[1]) & set(bound)), p[0] == "Line"))
    return joins, _picker(tuple(map(bound.index, letters)))


class Facts(dict[str, Relation]):
    """Relations by name. `initial` gives the rows that one starts with."""

    def __init__(self, initial: Callable[[str], list[str]], clock: Clock) -> None:
        self._initial, self._clock = initial, clock
        self._matches = 0

    def __missing__(self, name: str) -> Relation:
        relation = self[name] = Relation()
        for row in self._initial(name):
            relation.add(row)
        return relation

    def join(self, patterns: tuple[Pattern, ...], start: int, rows: list[str], letters: str) -> Iterator[str]:
        """The bindings of `letters` in which pattern `start` is one of these rows."""
        [(_, first, _), *joins], in_order = _plan(patterns, start, letters)
        new = _picker(first[1])
        stack = [(["".join(new(row)) for row in _fitting(rows, first)] if first[2] else rows, 0)]
        while stack:
            self._clock.check()
            bindings, done = stack.pop()
            if done == len(joins):
                self._matches += len(bindings)
                if self._matches > MAX_MATCHES:
                    raise TooLarge
                yield from ["".join(in_order(binding)) for binding in bindings]
            elif len(bindings) > _BATCH:
                stack += [(bindings[n : n + _BATCH], done) for n in reversed(range(0, len(bindings), _BATCH))]
            elif bindings:
                relation, shape, key = joins[done]
                matches = self[relation].index(shape).get
                stack.append(([b + rest for b in bindings for rest in matches(key(b), ())], done + 1))


class Matcher:
    def __init__(self, patterns: tuple[Pattern, ...], letters: str, facts: Facts) -> None:
        self._patterns, self._letters, self._facts = patterns, letters, facts
        self._rows = [facts[relation].rows for relation, _ in patterns]
        self._sizes = [0] * len(patterns)
        self._found: set[str] = set()

    def new_bindings(self) -> list[str]:
        sizes = list(map(len, self._rows))
        if sizes == self._sizes or not all(sizes):
            return []
        grown = [n for n, size in enumerate(sizes) if size > self._sizes[n]]
        starts = grown if any(self._sizes) else [sizes.index(min(sizes))]
        joins = [self._facts.join(self._patterns, n, self._rows[n][self._sizes[n] :], self._letters) for n in starts]
        bindings = [
            binding for binding in dict.fromkeys(b for join in joins for b in join) if binding not in self._found
        ]
        self._found.update(bindings)
        self._sizes = sizes
        return bindings
