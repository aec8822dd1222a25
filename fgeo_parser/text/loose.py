"""Loose statements: CDL over slots, with names as the text has them. `_` is something that the text leaves unnamed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from fgeo_parser.cdl import CDLError
from fgeo_parser.cdl.syntax import MAX_DEPTH
from fgeo_parser.text.slots import Slot

_TOKEN = re.compile(r"[A-Za-z]+\(|[@#]\d+|\S")


@dataclass(frozen=True)
class Loose:
    """Beside CDL's names there are Centre, SideOf, RightAngle, Supplementary and Complementary."""

    name: str
    args: tuple[Loose | Slot | None, ...]

    def walk(self) -> Iterator[Loose]:
        yield self
        for argument in self.args:
            if isinstance(argument, Loose):
                yield from argument.walk()

    @property
    def slots(self) -> list[Slot]:
        return [argument for term in self.walk() for argument in term.args if isinstance(argument, Slot)]

    def printed(self, tokens: Mapping[Slot, str] | None = None) -> str:
        """With each slot's token, or else its content."""
        parts = [
            "_" if a is None else a.printed(tokens) if isinstance(a, Loose) else tokens[a] if tokens else a.content
            for a in self.args
        ]
        return f"{self.name}({','.join(parts)})"


def parse_loose(text: str, slots: Mapping[str, Slot]) -> Loose:
    tokens = _TOKEN.findall(text)[::-1]

    def argument(depth: int) -> Loose | Slot | None:
        token = tokens.pop() if tokens else ""
        if token == "_" or token in slots:
            return slots.get(token)
        if len(token) < 2 or not token.endswith("(") or depth > MAX_DEPTH:
            raise CDLError("it breaks the grammar")
        arguments = [argument(depth + 1)]
        while (separator := tokens.pop() if tokens else "") == ",":
            arguments.append(argument(depth + 1))
        if separator != ")":
            raise CDLError("it breaks the grammar")
        return Loose(token[:-1], tuple(arguments))

    statement = argument(0)
    if tokens or not isinstance(statement, Loose):
        raise CDLError("it breaks the grammar")
    return statement
