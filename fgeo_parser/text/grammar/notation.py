"""The notation of the rule files, and the grammar that they compile to. `docs/extending.md` describes the notation."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import pairwise

from fgeo_parser.cdl.values import dimension
from fgeo_parser.text.tokens import Token, word_tokens

# A meaning as a tree: a name with its arguments, a plain word, a token, or None for an optional part that is absent.
# In a rule's template, an integer stands for the meaning of the rule's symbol with that number. Number 0 is
# the slice of the text that the whole rule covers.
Form = tuple["Form", ...] | str | Token | slice | int | None

_RULE = re.compile(r"(_?[A-Z][A-Z_]*):\s+(.*?)(?:\s+=>\s+(.*?))?(?:\s+~(-?[\d.]+))?")
_PATTERN_PIECE = re.compile(r'"[^"]+"|<[a-z_]+>|[()\[\]|]|_?[A-Z][A-Z_]*|[^\s()\[\]|A-Z_<"]+|<')
_TEMPLATE_PIECE = re.compile(r"[(),]|[^\s(),]+")
_RUN_TERMINALS = {1: "<point>", 2: "<two_points>", 3: "<three_points>"}


@dataclass(frozen=True, slots=True)
class Rule:
    symbol: str
    template: Form
    cost: float


@dataclass(eq=False, slots=True)
class Place:
    """One symbol of a rule's pattern. `slot` is its number in the template, if it has a meaning."""

    symbol: str
    slot: int | None
    rule: Rule
    next: list[Place] = field(default_factory=list)
    is_last: bool = False


class Grammar:
    def __init__(self, sources: Iterable[str]) -> None:
        self.first: dict[str, list[Place]] = defaultdict(list)  # the places that begin a rule, by their symbol
        self.rules: list[Rule] = []
        self.lists: dict[str, set[str]] = defaultdict(set)
        self.symbols: set[str] = set()
        for source in sources:
            self._add_file(source)
        self._above = {symbol: {place.rule.symbol for place in places} for symbol, places in self.first.items()}
        self._below: dict[str, set[str]] = defaultdict(set)
        for symbol, parents in self._above.items():
            for parent in parents if symbol[0] == "_" or symbol.isupper() else ():
                self._below[parent].add(symbol)
        self.lists["meaningful"] -= self.lists["function"] | self.lists["plain"]
        self.lists["meaningful"] |= self.lists["changing"] | self.lists["asking"]
        self._is_latin = all(map(str.isascii, self.lists["linking"] - {"∵", "∴"}))
        self.begun_by = cache(lambda terminals: _closure(terminals, self._above))
        self.beginning = cache(lambda symbol: _closure([symbol], self._below))
        self.openings = cache(self._openings)

    def terminals(self, token: Token) -> frozenset[str]:
        """Every terminal that the token can stand for."""
        found = {token.text} if token.kind != "points" else {f'"{token.text}"'}
        if token.value is not None:
            found.add("<number>")
            if token.value.isdigit():
                found.add("<whole>")
        if token.unit:
            found |= {"<unit>", f"<{dimension(token.unit)}_unit>"}
        if token.points:
            found |= {"<points>", _RUN_TERMINALS.get(len(token.points), "<many_points>")}
        if token.kind in ("letter", "blank"):
            found.add(f"<{token.kind}>")
        if self.is_plain(token):
            found |= {"<word>"} if token.text in self.lists["function"] else {"<word>", "<noun>"}
        return frozenset(found & self.symbols)

    def is_plain(self, token: Token) -> bool:
        """Whether it is a word that says nothing of geometry."""
        is_article = token.kind == "letter" and token.text in self.lists["function"] and self._is_latin
        if not (token.kind == "word" or is_article) or token.text in self.lists["meaningful"]:
            return False
        if token.text.isascii() != self._is_latin:  # a word of another language may say anything
            return False
        is_bare = token.value is None and token.unit is None and not token.points
        return is_bare or token.text in self.lists["function"] or token.text in self.lists["plain"]

    def _openings(self, symbol: str, ahead: frozenset[str]) -> list[Place]:
        """The first places of the rules that begin with the symbol, and can end there or go on with `ahead`."""
        places = self.first.get(symbol, ())
        return [place for place in places if place.is_last or any(after.symbol in ahead for after in place.next)]

    def _add_file(self, source: str) -> None:
        known, self.symbols = self.symbols, set()
        takes_all = []
        for line in map(str.strip, source.splitlines()):
            if line.startswith("@"):
                name, *words = line[1:].split()
                if words == ["*"]:
                    takes_all.append(name)
                else:
                    self.lists[name].update(words)
            elif line and not line.startswith("#"):
                self._add_rule(line)
        for name in takes_all:
            self.lists[name] |= self.symbols
        self.symbols |= known

    def _add_rule(self, line: str) -> None:
        match = _RULE.fullmatch(line)
        if not match:
            raise ValueError(f"This is no rule: {line}")
        symbol, pattern, template, cost = match.groups()
        form = _template(iter([*_TEMPLATE_PIECE.findall(template.replace("()", "(_)")), ""]))[0] if template else 1
        self._add_pattern(Rule(symbol, form, float(cost or 0)), pattern, line)
        if symbol in self.lists["counted"]:
            self._add_pattern(Rule(symbol, ("plural", form), float(cost or 0)), pattern, line, is_plural=True)

    def _plural(self, word: str) -> str:
        irregular = dict(pair.split("/") for pair in self.lists["irregular"])
        return irregular.get(word) or word + ("es" if word.endswith(("s", "x", "ch")) else "s")

    def _add_pattern(self, rule: Rule, pattern: str, line: str, is_plural: bool = False) -> None:
        self.rules.append(rule)
        compiler = _Pattern(rule, _PATTERN_PIECE.findall(pattern))
        first, last, may_be_empty = compiler.alternatives()
        if may_be_empty or compiler.pieces:
            raise ValueError(f"This rule can match nothing, or its brackets do not pair: {line}")
        for place in last:
            if is_plural:  # a twin ends the rule, since the singular may still go on: "legs", but "leg lengths"
                twin = Place(self._plural(place.symbol), place.slot, rule, is_last=True)
                for before in (first, *(each.next for each in compiler.places)):
                    before += [twin] if place in before else []
                self.symbols.add(twin.symbol)
            else:
                place.is_last = True
        for place in first:
            self.first[place.symbol].append(place)
        self.symbols.update(place.symbol for place in compiler.places)


class _Pattern:
    """Links the places of one pattern, by Glushkov's construction: no alternative is ever written out."""

    def __init__(self, rule: Rule, pieces: list[str]) -> None:
        self.rule, self.pieces, self.slots = rule, pieces[::-1], 0
        self.places: list[Place] = []

    def alternatives(self) -> tuple[list[Place], list[Place], bool]:
        """The places that can come first, those that can come last, and whether all can be absent."""
        slots_before = most_slots = self.slots
        first, last, may_be_empty = self._sequence()
        while self.pieces and self.pieces[-1] == "|":
            self.pieces.pop()
            most_slots, self.slots = max(most_slots, self.slots), slots_before  # alternatives share their numbers
            other = self._sequence()
            first, last, may_be_empty = first + other[0], last + other[1], may_be_empty or other[2]
        self.slots = max(most_slots, self.slots)
        return first, last, may_be_empty

    def _sequence(self) -> tuple[list[Place], list[Place], bool]:
        first: list[Place] = []
        last: list[Place] = []
        may_be_empty = True
        while self.pieces and self.pieces[-1] not in ("|", ")", "]"):
            begins, ends, is_optional = self._item(self.pieces.pop())
            for place in last:
                place.next += begins
            first = first + begins if may_be_empty else first
            last = last + ends if is_optional else ends
            may_be_empty = may_be_empty and is_optional
        return first, last, may_be_empty

    def _item(self, piece: str) -> tuple[list[Place], list[Place], bool]:
        if piece in ("(", "["):
            first, last, may_be_empty = self.alternatives()
            self.pieces.pop()
            return first, last, may_be_empty or piece == "["
        has_meaning = "A" <= piece[0] <= "Z" or (piece[0] == "<" and len(piece) > 1)
        self.slots += has_meaning
        places = [Place(symbol, self.slots if has_meaning else None, self.rule) for symbol in _symbols(piece)]
        for place, after in pairwise(places):
            place.next.append(after)
        self.places += places
        return places[:1], places[-1:], False


@cache
def _symbols(piece: str) -> tuple[str, ...]:
    if piece[0] == '"':
        return (piece if piece.isupper() else piece[1:-1],)
    if piece.isascii() or len(piece) == 1:
        return (piece,)
    return tuple(word_tokens(piece))


def _template(pieces: Iterator[str]) -> tuple[Form, str]:
    """The next form, and the piece that follows it."""
    head, after = next(pieces), next(pieces)
    if after != "(":
        return (int(head[1:]) if head[0] == "$" else ("it",) if head == "it" else None if head == "_" else head), after
    arguments: list[Form] = []
    while after != ")":
        argument, after = _template(pieces)
        arguments.append(argument)
    return (head, *arguments), next(pieces)


def _closure(symbols: Iterable[str], links: dict[str, set[str]]) -> frozenset[str]:
    reached, waiting = set(symbols), list(symbols)
    while waiting:
        new = links.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return frozenset(reached)


@cache
def grammar_of(language: str) -> Grammar:
    folder = files("fgeo_parser.text.grammar") / "rules"
    paths = [folder / "formulas.txt", *sorted((folder / language).iterdir(), key=lambda path: path.name)]
    return Grammar(path.read_text(encoding="utf-8") for path in paths if path.name.endswith(".txt"))
