"""The record that holds all that is known of one name of the language."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["construction", "layout", "fact", "measure", "operator", "equation", "goal"]


@dataclass(frozen=True)
class Predicate:
    """One name. Letters that `pattern` repeats stand for the same point."""

    name: str
    role: Role
    kinds: tuple[str, ...] = ()  # of each argument: point, line, angle, polygon, arc or circle
    pattern: tuple[str, ...] = ()
    spellings: tuple[tuple[str, ...], ...] = ()  # the patterns that say the same, its own first
    collinear: tuple[str, ...] = ()  # pattern letters that must lie on a line, in this order
    cocircular: str = ""  # a circle's letter, then the letters that must lie on it
    special_cases: tuple[tuple[str, ...], ...] = ()  # further patterns, in which more points coincide
    arity: tuple[int, int] = (1, 1)  # fewest and most arguments, for names that have no pattern
    signature: tuple[str, ...] = ()  # of a name that FormalGeo lacks: each argument's kind. The last may repeat
    wording: tuple[str, ...] = ("", "")  # in English and in Chinese
    meaning: str = ""  # on coordinates: the relations of a fact, or the value of a formula

    @property
    def is_formalgeo(self) -> bool:
        return not self.signature
