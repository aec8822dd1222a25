"""An unknown Chinese word may name a thing. It may not stand where it could qualify a measure, a shape or letters."""

import re
from typing import Any

from fgeo_parser.text.grammar.registry import Unread, meaning
from fgeo_parser.text.grammar.world import World

# What a qualifier could be about. A length, width or height that is followed by its number has one only after 的.
_QUALIFIED = re.compile(r"\s*(?:[A-Z∠△⊙⌒]|[面周半直边底对圆弧弦角度内外中斜腰顶三四正]|[长宽高](?![是为约]?[\d(]))")
_BEFORE_LETTERS = re.compile(r"(.*?)[的点上]*(?:[半直]径|(?:斜|底|直角)?边|(?:对角|中位|中)线|[高宽长深弦腰])?\s*[A-Z]")


@meaning("noun_words")
def noun_words(world: World, span: slice, nouns: tuple[str, ...]) -> tuple[str, ...]:
    is_owned = world.text[: span.start].endswith("的") and world.text[span.stop :].startswith(tuple("长宽高"))
    return object_only(world, nouns) if is_owned or _QUALIFIED.match(world.text, span.stop) else nouns


@meaning("object_only")
def object_only(world: World, nouns: tuple[str, ...]) -> tuple[str, ...]:
    lists = world.memo["lists"]
    if nouns[-1] not in lists["objects"] and not any(nouns[-1] in group for group in lists["contrasts"]):
        raise Unread
    return nouns


@meaning("described")
def described(world: World, span: slice, thing: Any) -> Any:
    """Letters after words that say what they stand for, as in "the flagpole AB"."""
    found = _BEFORE_LETTERS.match(world.text[span])
    if found and found[1] and found[1][-1] not in world.memo["lists"]["objects"] | world.memo["lists"]["places"]:
        raise Unread
    return thing
