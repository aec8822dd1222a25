"""A run of tokens with the loose statements that it makes."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from fgeo_parser.cdl.sequence import join
from fgeo_parser.text.loose import Loose
from fgeo_parser.text.slots import Slot, Token, number, source

SEPARATORS = (",", ".", ";", "?")
_POLYGON_WORDS = ("△", "▱", "形", "triangle", "triangles", "quadrilateral", "parallelogram", "rectangle", "rhombus",
                  "square", "trapezoid", "kite")  # fmt: skip


@dataclass
class Passage:
    tokens: list[Token] = field(default_factory=list)
    conditions: list[Loose] = field(default_factory=list)
    goals: list[Loose] = field(default_factory=list)

    def pair(self, offset: int = 0) -> tuple[str, str]:
        """The model's source and target. Conditions come in the order of the text, which is easiest to learn."""
        numbers = number(self.tokens, offset)
        place = {slot: index for index, slot in enumerate(slots_of(self.tokens))}

        def order(condition: Loose) -> tuple[list[int], str]:
            return sorted((place[slot] for slot in condition.slots), reverse=True) or [len(place)], condition.name

        first_said = {condition.printed(): condition for condition in sorted(self.conditions, key=order)[::-1]}
        conditions = sorted(first_said.values(), key=order)
        goals = [goal.printed(numbers) for goal in self.goals]
        return source(self.tokens, numbers), join([condition.printed(numbers) for condition in conditions], goals)

    def shuffled(self, rng: random.Random) -> Passage:
        """Clauses that stand alone change places. The punctuation stays where it was."""
        parts = clauses(self.tokens)
        groups = [set(statement.slots) for statement in self.conditions]

        def stands_alone(part: list[Token]) -> bool:
            inside = [group <= set(part) for group in groups if group & set(part)]
            return bool(inside) and all(inside) and part[-1] in (",", ".", ";") and not goal_slots & set(part)

        goal_slots = {slot for goal in self.goals for slot in goal.slots}
        free = [index for index, part in enumerate(parts) if stands_alone(part)]
        moved = dict(zip(free, rng.sample(free, len(free)), strict=True))
        tokens = [token for i, part in enumerate(parts) for token in [*parts[moved.get(i, i)][:-1], part[-1]]]
        return Passage(tokens, self.conditions, self.goals)


def slots_of(tokens: Sequence[Token]) -> list[Slot]:
    return [token for token in tokens if isinstance(token, Slot)]


def clauses(tokens: Sequence[Token]) -> list[list[Token]]:
    """Each with its closing punctuation. A comma inside brackets closes nothing."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        parts[-1].append(token)
        depth = max(0, depth + (token == "(") - (token == ")"))
        if token in SEPARATORS and (not depth or token != ","):
            parts.append([])
            depth = 0
    return [part for part in parts if part]


def polygon_slots(tokens: Sequence[Token]) -> list[Slot]:
    """Three letters are a triangle only where the text says so. They could be an angle, an arc or a sector."""

    def is_triangle(index: int) -> bool:
        before, after = tokens[max(0, index - 2) : index], "".join(map(str, tokens[index + 1 : index + 12]))
        named = bool(before) and before[-1] in _POLYGON_WORDS and before[0] != "扇"
        return named or bool(
            re.match(r"(?:is|be)[a-z-]{0,30}?(?:triangle|equilateral|isosceles)|[是为].{0,4}三角形", after)
        )

    slots = ((index, token) for index, token in enumerate(tokens) if isinstance(token, Slot))
    return [slot for index, slot in slots if slot.mark in ("Q", "G") or (slot.mark == "T" and is_triangle(index))]


def circle_slots(tokens: Sequence[Token]) -> list[Slot]:
    pairs = zip(["", *tokens], tokens, strict=False)
    return [token for before, token in pairs if before == "⊙" and isinstance(token, Slot) and token.mark == "P"]
