"""Slips of the pen in the words of geometry, such as "perimiter" and "sqaure"."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from fgeo_parser.text.grammar.notation import Grammar
from fgeo_parser.text.tokens import Token

# A short word is too near other words ("weight", "squire"), so only two of its letters may have changed places.
_LONG_WORD = 8
_LIKENESS = 0.87


def mended(grammar: Grammar, tokens: Sequence[Token]) -> list[Token]:
    """Also without the second "the" of "the the"."""
    kept: list[Token] = []
    for token in tokens:
        if kept and token.text == kept[-1].text and token.text in grammar.lists["doubled"]:
            continue
        is_unknown = token.text not in grammar.symbols and grammar.is_plain(token)
        kept.append(replace(token, text=_meant(token.text, grammar.lists["spelt"])) if is_unknown else token)
    return kept


def _meant(word: str, right: set[str]) -> str:
    right = {each + ending for each in right if each[0] == word[0] for ending in ("", "s")[: 1 + (each[-1] != "s")]}
    swapped = {word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(1, len(word) - 1)}
    long_ones = sorted(each for each in right if len(each.removesuffix("s")) >= _LONG_WORD)
    return next(iter(sorted(swapped & right) or get_close_matches(word, long_ones, 1, _LIKENESS)), word)
