"""Telling the names of points from words, where letter case does not."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fgeo_parser.cdl.tracked import Tracked
from fgeo_parser.text.letter_case import SHORT_WORDS
from fgeo_parser.text.tokens.model import Token
from fgeo_parser.text.tokens.spelling import HAN

# fmt: off
_BEFORE_A_NAME = frozenset((
    "∠", "△", "▱", "□", "⌒", "⊥", "∥", "∼", "≅", "形", "角", "弧", "弦", "段", "线", "边", "径",
    "triangle", "triangles", "pentagon", "hexagon",
    "angle", "angles", "quadrilateral", "parallelogram", "rectangle", "rhombus", "square", "trapezoid", "trapezium",
    "kite", "sector", "arc", "segment", "side", "sides", "chord", "diagonal", "diagonals", "line",
))
_AFTER_A_NAME = frozenset(("=", "⊥", "∥", "∼", "≅"))
_BEFORE_A_POINT = frozenset((
    "∠", "⊙", "角", "点", "圆", "于", "angle", "point", "points", "at", "circle", "center", "centre", "vertex",
))
# fmt: on
_NEVER_NAMES = {"cot", "sec", "csc", "ar", "sq", "rs", "st", "nd", "rd", "th"}
_NEVER_NAMES |= {"times", "plus", "point", "shown", "post", "face"}
_USUAL_NAME, _LONGEST_NAME = 4, 8
_SHOUTED = r"\b(?:FIND|WHAT|THE|TRIANGLE|ANGLE|CIRCLE|CALCULATE|AREA|PROVE)\b"


def without_shouting(text: Tracked) -> Tracked:
    """Words in capitals go into lower case."""
    if not re.search(_SHOUTED + r"|\b(?:NOT|EXCEPT)\b", text.text):
        return text
    if not re.search("[a-z]{3}", text.text) and re.search(_SHOUTED, text.text):
        return Tracked(lower(text.text), text.spans)

    def lowered(match: re.Match[str]) -> str:
        word = match[0].lower()
        is_word = word in SHORT_WORDS or word in ("angle", "value") or len(set(word)) < len(word) or len(word) > 6
        return word if is_word else match[0]

    return text.sub(r"\b[A-Z]{3,}\b", lowered)


def lower(text: str) -> str:
    """Of the same length, which `str.lower` does not promise."""
    return re.sub("[A-Z]+", lambda match: match[0].lower(), text)


def with_lower_case_names(tokens: Sequence[Token]) -> list[Token]:
    """Points typed in lower case: first where only a name can stand, then wherever those letters recur."""
    known = {point for token in tokens if token.kind == "points" for point in token.points}
    all_lower = not known
    variables = set() if all_lower else {token.text for token in tokens if token.kind == "letter"}
    tokens = [each for token in tokens for each in (_factors(token) if _is_product(token, variables) else [token])]
    texts = ["", *(token.text for token in tokens), ""]
    for before, token, after in zip(texts, tokens, texts[2:], strict=False):
        if _may_be_name(token):
            by_sign = bool(re.search(f"[∠△▱⌒⊥∥{HAN}]", before + after if all_lower else before))
            by_place = before in _BEFORE_A_NAME or (all_lower and after in _AFTER_A_NAME and token.text[0] not in "xy")
            unlike_a_word = _is_unlike_a_word(token.text) and (before != "square" or len(token.text) != 3)
            by_sign &= unlike_a_word or len(token.text) <= _USUAL_NAME  # not "AC ∥ radius OB"
            joins_a_point = len(token.text) == 2 and bool(known & set(token.text.upper()))  # "ad", once A is known
            if (
                by_sign
                or (by_place and unlike_a_word)
                or (all_lower and (joins_a_point or _is_alphabetical(token.text)))
            ):
                known.update(token.text.upper())
        elif all_lower and token.kind == "letter" and token.text.isascii() and token.text[0] not in "xyz":
            is_article = token.text == "a" and before == "at" and after.isalpha() and after not in ("and", "is")
            if (before in _BEFORE_A_POINT and not is_article) or (after == "(" and before not in "=+-*/"):
                known.add(token.text.upper())
    return [each for index, token in enumerate(tokens) for each in _named(token, texts[index], known, all_lower)]


def _may_be_name(token: Token) -> bool:
    text = token.text
    is_run = token.kind == "word" and text.isascii() and text.isalpha() and len(set(text)) == len(text) <= _LONGEST_NAME
    is_word = text in SHORT_WORDS or text in _BEFORE_A_NAME or text in _NEVER_NAMES
    return is_run and not (is_word or token.unit or token.value)


def _is_alphabetical(text: str) -> bool:
    return len(text) > 2 and text in "abcdefghijklmnopqrstuvwxyz"


def _is_unlike_a_word(text: str) -> bool:
    close_letters = ord(max(text)) - ord(min(text)) <= len(text) + 1
    has_vowel = re.search("[aeiuy]", text) or ("o" in text and len(re.findall("[g-np-z]", text)) > 1)  # "plot", "obcd"
    return len(text) == 2 or close_letters or not has_vowel or bool(re.fullmatch(".o.", text))


def _named(token: Token, before: str, known: set[str], all_lower: bool) -> list[Token]:
    capitals = token.text.upper()
    if token.kind == "letter":
        is_point = capitals in known and (all_lower or before in ("∠", "⊙", "点", "角", "point", "angle"))
        return [replace(token, points=(capitals,)) if is_point else token]
    if token.kind != "word" or not token.text.isascii():
        return [token]
    if set(capitals) <= known and _may_be_name(token):
        return [replace(token, kind="points", text=capitals, points=tuple(capitals))]
    if set(capitals) <= known and all_lower and len(set(capitals)) == len(capitals) <= 4:  # "be" may be B and E
        return [replace(token, points=tuple(capitals))]
    if len(token.text) == 2 and _may_be_name(token) and (token.text in ("xy", "ab") or before[-1:].isdigit()):
        return _factors(token)
    return [token]


def _is_product(token: Token, variables: set[str]) -> bool:
    return len(token.text) == 2 and _may_be_name(token) and set(token.text) <= variables


def _factors(token: Token) -> list[Token]:
    """Of a product of two variables."""
    start, end = token.span
    first = Token("letter", token.text[0], (start, start + 1), spaced=token.spaced)
    return [first, Token("letter", token.text[1], (end - 1, end))]
