"""Cutting a long text into pieces of the size that the model was trained on."""

from collections.abc import Sequence

from fgeo_parser.text.passage import clauses, slots_of
from fgeo_parser.text.slots import Slot, Token

_MAX_TOKENS = 150
_MAX_NAMES = 26
_MAX_VALUES = 12


def pieces(tokens: Sequence[Token]) -> list[list[Token]]:
    """Every token is in one piece. Pieces end between clauses wherever there are any."""
    result: list[list[Token]] = [[]]
    for part in (short for clause in clauses(tokens) for short in _short_enough(clause)):
        if not _fits(result[-1] + part):
            result.append([])
        result[-1] += part
    return result


def _fits(tokens: Sequence[Token]) -> bool:
    slots = slots_of(tokens)
    values = sum(slot.kind == "value" for slot in slots)
    return len(tokens) <= _MAX_TOKENS and values <= _MAX_VALUES and len(slots) - values <= _MAX_NAMES


def _short_enough(clause: list[Token]) -> list[list[Token]]:
    """A clause with no punctuation is cut after a value, where a statement is likeliest to end."""
    if _fits(clause):
        return [clause]
    ends = [
        index + 1 + (clause[index + 1] == "°")
        for index, token in enumerate(clause[:-2])
        if isinstance(token, Slot) and token.kind == "value"
    ]
    middle = len(clause) // 2
    cut = min(ends or [middle], key=lambda end: abs(end - middle))
    return _short_enough(clause[:cut]) + _short_enough(clause[cut:])
