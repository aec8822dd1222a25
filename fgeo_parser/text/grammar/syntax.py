"""A text's tokens and the parses of its clauses. This is done once, whatever the picture shows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from fgeo_parser.cdl.notes import Span
from fgeo_parser.text.grammar.chart import Chart
from fgeo_parser.text.grammar.notation import Form, Grammar
from fgeo_parser.text.tokens import Token, Wish

STOPS = frozenset(".?;")
_BREAKS = STOPS | {",", ":"}
# The costs of a clause, of two clauses with no word or sign between them, and of each token that is left unread.
_CLAUSE_COST = 0.5
_RUN_ON_COST = 3.0
_UNREAD_COST = 10.0
_MAX_PARSES = 40  # of one clause


@dataclass(frozen=True)
class UnreadClause:
    span: Span
    words: tuple[str, ...]  # those that the grammar does not know
    is_question: bool = False
    may_change_others: bool = False
    is_scenery: bool = False  # it has no number and no word of geometry
    has_substance: bool = True  # it has a number or a shape


class Passage:
    """The stem of a problem, or one of its parts."""

    def __init__(
        self,
        grammar: Grammar,
        tokens: Sequence[Token],
        label: str | None = None,
        choices: Sequence[tuple[str, Sequence[Token]]] = (),
        wishes: Sequence[Wish] = (),
    ) -> None:
        self.grammar, self.tokens, self.label, self.choices, self.wishes = grammar, tokens, label, choices, wishes
        depths, depth = [], 0
        for token in tokens:
            depth = max(0, 0 if token.text in STOPS else depth + (token.text == "(") - (token.text == ")"))
            depths.append(depth)
        # A comma within brackets, and the colon of a ratio, divide no clauses.
        self._breaks = {i for i, token in enumerate(tokens) if token.text in _BREAKS and not depths[i]}
        self._breaks -= {i for i in self._breaks if tokens[i].text == ":" and self._is_ratio(i)}
        self._clauses = Chart(grammar, tokens, {0, *(i + 1 for i in self._breaks)}).clauses

    def _is_ratio(self, index: int) -> bool:
        beside = self.tokens[max(index - 1, 0) : index + 2 : 2]
        return len(beside) == 2 and (all(t.value for t in beside) or all(len(t.points) == 2 for t in beside))

    def is_break(self, index: int) -> bool:
        return index < 0 or index >= len(self.tokens) or index in self._breaks

    def next_break(self, start: int) -> int:
        return next(index for index in range(start, len(self.tokens) + 1) if self.is_break(index))

    def span(self, start: int, end: int) -> Span:
        return self.tokens[start].span[0], self.tokens[end - 1].span[1]

    def sentence(self, index: int) -> int:
        """The index of the first token of its sentence."""
        return next((i + 1 for i in range(index - 1, -1, -1) if self.tokens[i].text in STOPS), 0)

    @cached_property
    def _costs(self) -> list[float]:
        """The least cost of all that follows each token, going by syntax alone."""
        costs = [0.0] * (len(self.tokens) + 2)
        following = len(self.tokens)
        for start in reversed(range(len(self.tokens))):
            if self.is_break(start):
                costs[start], following = costs[start + 1], start
                continue
            may_skip = self.is_break(start - 1)
            costs[start] = _UNREAD_COST * (following - start) + costs[following] if may_skip else float("inf")
            for end, node in self._clauses.get(start, {}).items():
                costs[start] = min(costs[start], node.least_cost() + self._joint(start, end) + costs[end])
        return costs

    def is_marked(self, end: int) -> bool:
        """Whether a sign or a word such as "and" says that a clause may end here."""
        return self.is_break(end) or self.tokens[end].text in self.grammar.lists["linking"]

    def _joint(self, start: int, end: int) -> float:
        if self.is_marked(end):
            return _CLAUSE_COST
        first, last, following = self.tokens[start], self.tokens[end - 1], self.tokens[end]
        openers = self.grammar.lists["run_on"]
        if openers and last.kind == "word" and last.text not in self.grammar.symbols and following.text not in openers:
            return float("inf")  # an unknown word may qualify what follows it
        between_formulas = (last.value or last.unit) and (following.kind == "points" or following.text == "∠")
        is_allowed = not openers or bool(between_formulas) or first.text in openers
        is_allowed |= following.text in openers - {"in"}
        lists = self.grammar.lists
        is_allowed |= first.text in lists["supposing"] and following.text in lists["resuming"]  # "if … its area is"
        return _CLAUSE_COST + _RUN_ON_COST if is_allowed and not (following.unit and last.value) else float("inf")

    def parses(self, start: int) -> Iterator[tuple[int, Form]]:
        """Each clause that begins here, with its end, the likeliest first."""
        ranks = dict.fromkeys(
            (end for end in self._clauses.get(start, {}) if self._costs[end] + self._joint(start, end) < float("inf")),
            0,
        )
        while ranks:
            found = {end: self._clauses[start][end].parse(rank) for end, rank in ranks.items()}
            ranks = {end: rank for end, rank in ranks.items() if found[end] and rank < _MAX_PARSES}
            if ranks:
                end = min(ranks, key=lambda end: found[end][0] + self._joint(start, end) + self._costs[end])  # type: ignore[index]
                ranks[end] += 1
                yield end, found[end][1]  # type: ignore[index]

    def likeliest_end(self, start: int) -> int:
        """The break at which the clauses that begin here would end, if they meant anything."""
        while first := next(self.parses(start), None):
            start = first[0]
            if self.is_break(start):
                break
        return self.next_break(start)

    def unread(self, start: int, end: int) -> UnreadClause:
        tokens, lists = self.tokens[start:end], self.grammar.lists
        texts = {token.text for token in tokens}
        texts |= {first.text + second.text for first, second in pairwise(tokens) if not first.text.isascii()}
        is_last = end >= len(self.tokens) - 1
        asks = texts & lists["asking"] or "_" in texts or (is_last and self.tokens[-1].text == "?")
        is_plain = all(self.grammar.is_plain(token) or token.text in "(),'\"-“”" for token in tokens)
        has_number = any(token.value and token.text != "one" for token in tokens)
        has_substance = has_number or bool(texts & lists["shapes"]) or not lists["shapes"]
        unknown = (token.text for token in tokens if token.kind in ("word", "unknown"))
        words = tuple(word for word in unknown if word not in self.grammar.symbols)
        return UnreadClause(
            self.span(start, end), words, bool(asks), bool(texts & lists["changing"]), is_plain, has_substance
        )

    def choice(self, tokens: Sequence[Token]) -> Iterator[Form]:
        node = Chart(self.grammar, tokens, {0}, "CHOICE").clauses[0].get(len(tokens))
        for rank in range(_MAX_PARSES):
            if not node or not (found := node.parse(rank)):
                return
            yield found[1]
