"""A left-corner chart parser. It packs every parse of a clause, and unpacks them lazily, the cheapest first."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from math import inf

from fgeo_parser.text.grammar.notation import Form, Grammar, Place
from fgeo_parser.text.tokens import Token

# Together these keep the time linear in the length of the text, however ambiguous it is.
MAX_CLAUSE_TOKENS = 70
MAX_STEPS_PER_TOKEN = 4000
# Of two parses that cost the same, the one that attaches each phrase to the nearest words comes first.
_DISTANCE_COST = 1e-3

_Slots = tuple[tuple[int, Form], ...]


class Node:
    """All the ways to read a span: as a symbol, or as a rule's pattern up to one of its places."""

    __slots__ = ("_frontier", "_least", "_order", "best", "edges", "place", "span")

    def __init__(self, place: Place | None = None, span: slice | None = None) -> None:
        self.place, self.span = place, span
        # A pattern's edge is what came before and the symbol just read. A symbol's edge is a whole pattern.
        self.edges: list[tuple[Node | None, Node, float]] = []
        self.best: list[tuple[float, Form]] = []
        self._frontier: list[tuple[float, int, int, int, int]] | None = None
        self._least: float | None = None

    def least_cost(self) -> float:
        """Of its cheapest parse. No meaning is built, since most nodes are in no parse that is tried."""
        if self._least is None:
            self._least = least = self.best[0][0] if self.best else inf  # a cycle of rules costs infinity
            for before, last, cost in self.edges:
                least = min(least, (before.least_cost() if before else 0.0) + last.least_cost() + cost)
            self._least = least
        return self._least

    def parse(self, rank: int) -> tuple[float, Form] | None:
        """The cost and meaning of the parse with this rank, by Huang and Chiang's lazy k-best algorithm."""
        if self._frontier is None:
            self._frontier, self._order = [], count()
            for index, (before, last, cost) in enumerate(self.edges):
                total = (before.least_cost() if before else 0.0) + last.least_cost() + cost
                heapq.heappush(self._frontier, (total, next(self._order), index, 0, 0))
        while len(self.best) <= rank:
            if not self._frontier:
                return None
            cost, _, index, left, right = heapq.heappop(self._frontier)
            if left < 0:  # the successors of a parse are only worked out when one is wanted
                self._offer(index, -left - 1, right + 1)
                if right == 0 and self.edges[index][0]:
                    self._offer(index, -left, 0)
                continue
            before, last, _ = self.edges[index]
            if not last.parse(right) or (before and not before.parse(left)):
                continue
            form = self._form(index, left, right)
            if all(form != earlier for _, earlier in self.best):
                self.best.append((cost, form))
            heapq.heappush(self._frontier, (cost, next(self._order), index, -left - 1, right))
        return self.best[rank]

    def _offer(self, index: int, left: int, right: int) -> None:
        before, last, cost = self.edges[index]
        first, second = before.parse(left) if before else (0.0, None), last.parse(right)
        if first and second and self._frontier is not None:
            heapq.heappush(self._frontier, (first[0] + second[0] + cost, next(self._order), index, left, right))

    def _form(self, index: int, left: int, right: int) -> Form:
        before, last, _ = self.edges[index]
        form = last.best[right][1]
        if self.place is None:
            assert last.place is not None
            return _filled(last.place.rule.template, dict(((0, self.span), *form)))  # type: ignore[arg-type, misc]
        slots: _Slots = before.best[left][1] if before else ()  # type: ignore[assignment]
        return slots if self.place.slot is None else (*slots, (self.place.slot, form))


def _filled(template: Form, meanings: dict[int, Form]) -> Form:
    if isinstance(template, tuple):
        return tuple(_filled(each, meanings) for each in template)
    return meanings.get(template) if isinstance(template, int) else template


class Chart:
    """`clauses[start][end]` packs the parses of those tokens. A clause begins at a break or where another ends."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token], breaks: set[int], goal: str = "CLAUSE") -> None:
        self.clauses: dict[int, dict[int, Node]] = defaultdict(dict)
        self._grammar, self._tokens = grammar, tokens
        self._waiting: list[dict[str, list[tuple[Place, int, Node]]]] = [defaultdict(list)]
        self._wanted: list[frozenset[str]] = []
        terminals = [grammar.terminals(token) for token in tokens]
        ends: set[int] = set()
        for start, token in enumerate(tokens):
            symbols = [*self._waiting[start], *([goal] if start in breaks or start in ends else [])]
            self._wanted.append(frozenset().union(*map(grammar.beginning, symbols)))
            self._waiting.append(defaultdict(list))
            leaf = Node()
            leaf.best.append((0.0, token))
            ahead = grammar.begun_by(terminals[start + 1]) if start + 1 < len(tokens) else frozenset()
            found = self._complete([(terminal, start, leaf) for terminal in sorted(terminals[start])], start + 1, ahead)
            for (symbol, origin), node in found.items():
                if symbol == goal:
                    self.clauses[origin][start + 1] = node
                    ends.add(start + 1)

    def _complete(self, agenda: list[tuple[str, int, Node]], end: int, ahead: frozenset[str]) -> dict[tuple, Node]:
        """Everything that ends at `end`, from the terminals that do."""
        symbols: dict[tuple[str, int], Node] = {}
        patterns: dict[tuple[Place, int], Node] = {}
        waiting, steps = self._waiting[end], 0
        while agenda and steps < MAX_STEPS_PER_TOKEN:
            symbol, start, child = agenda.pop()
            wanted = self._wanted[start]
            moves: list[tuple[Place, int, Node | None]] = [*self._waiting[start].get(symbol, ())]
            moves += [(at, start, None) for at in self._grammar.openings(symbol, ahead) if at.rule.symbol in wanted]
            steps += len(moves)
            for place, origin, before in moves:
                if end - origin > MAX_CLAUSE_TOKENS:
                    continue
                node = patterns.get((place, origin))
                if node is None:
                    node = patterns[place, origin] = Node(place)
                    for after in place.next:
                        if after.symbol in ahead:
                            waiting[after.symbol].append((after, origin, node))
                    if place.is_last:
                        whole = symbols.get((place.rule.symbol, origin))
                        if whole is None:
                            span = slice(self._tokens[origin].span[0], self._tokens[end - 1].span[1])
                            whole = symbols[place.rule.symbol, origin] = Node(span=span)
                            agenda.append((place.rule.symbol, origin, whole))
                        whole.edges.append((None, node, place.rule.cost))
                node.edges.append((before, child, (start - origin) * _DISTANCE_COST))
        return symbols
