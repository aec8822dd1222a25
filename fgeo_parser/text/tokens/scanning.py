"""Cuts text into tokens. Nothing is dropped but white space, hyphens between words, and quotation marks."""

import re
from dataclasses import replace
from functools import cache

from fgeo_parser.cdl.values import UNIT_PATTERN, unit_named
from fgeo_parser.text.tokens.letter_case import lower, with_lower_case_names, without_shouting
from fgeo_parser.text.tokens.model import Kind, Token
from fgeo_parser.text.tokens.numerals import number_at
from fgeo_parser.text.tokens.spelling import HAN, spelled

_SIGNS = frozenset("+-*/^=≠<>≤≥≈()|:,;.?√∛π°∠△⊙▱□⌒∥⊥≅∼∵∴%$")
_POINT = r"[A-Z](?:\d(?!\d|\.\d|°))?(?:'(?!s\b)){0,3}"
_NOT_AFTER_THE_ARTICLE = "is|and|are|lies?|be|to|on|in|or|at|has|as|equals|measures"
_FORMS = {
    "skipped": r"[ \"]+|(?<=[a-z]{2}) ?- ?(?=[a-z]{3}|(?:in|up|of|to|by)\b)(?!sin|cos|tan)|"
    r"(?<=\b[a-zLTU])-(?=[a-z]{3})",
    "blank": r"\( *[_?]* *\)|_(?: ?_)*|(?:(?<==)|(?<== ))\?+|-{3,}",
    "article": rf"(?:^|(?<=[.?!:;)] )|(?<=[.?!:;)]  ))A(?= (?!(?:{_NOT_AFTER_THE_ARTICLE})\b)[a-z]{{2}}| [\d△▱])",
    "pronoun": r"I(?= (?:have|need|am|know|do|can|want|think|would|cannot|drew|cut|walk)\b)",
    "points": rf"(?:{_POINT}){{2,}}(?![a-z])|(?:{_POINT}){{2,}}(?=(?:is|and|cm)\b)|(?!L\d\b){_POINT}(?![a-z])",
    "word": r"[A-Za-z][a-z]+(?:'t\b)?|'s\b|[" + HAN + "]",
    "letter": r"L\d|[a-zα-ορ-ω](?:\d(?![\d.]))?",
    "stop": r"[.!](?: *[.!])*|\?+",
    "other": r"(?s:.)",
}


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    forms = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _FORMS.items())
    return re.compile(forms, re.ASCII), re.compile(UNIT_PATTERN, re.ASCII)


def tokenise(text: str) -> list[Token]:
    tracked = without_shouting(spelled(text))
    source, lowered = tracked.text, lower(tracked.text)
    tokens: list[Token] = []
    start = 0
    while start < len(source):
        token, end = _token_at(source, lowered, start, tokens[-1] if tokens else None)
        if token:
            tokens.append(replace(token, span=tracked.span(start, end), spaced=source[start - 1 : start] == " "))
        start = end
    return with_lower_case_names(tokens)


def word_tokens(word: str) -> list[str]:
    """The texts of the tokens of a word that is already spelt plainly, such as one in a grammar's rule."""
    texts, start = [], 0
    while start < len(word):
        token, start = _token_at(word, word, start, None)
        texts += [token.text] if token else []
    return texts


def _token_at(source: str, lowered: str, start: int, previous: Token | None) -> tuple[Token | None, int]:
    """The token, as yet without its place, and where it ends."""
    forms, units = _patterns()
    match = forms.match(source, start)
    assert match is not None  # the last form takes any character
    form, text = match.lastgroup, match[0]
    after_amount = previous is not None and (previous.value is not None or previous.text in (")", "π", "x", "y", "_"))

    def made(kind: Kind, text: str, end: int = match.end(), **facets: object) -> tuple[Token, int]:
        return Token(kind, text, (0, 0), **facets), end  # type: ignore[arg-type]

    if form == "skipped":
        return None, match.end()
    if form == "blank":
        return made("blank", "_")
    if form in ("article", "pronoun"):
        return made("word", text.lower(), points=(text,))
    if form == "points":
        unit = text.lower() if after_amount and text in ("CM", "MM", "KM") else None
        return made("points", text, points=tuple(re.findall(_POINT, text)), unit=unit)
    if number := number_at(lowered, start):
        value, end = number
        is_one_word = form == "word" and end == match.end()
        return made("word" if is_one_word else "number", lowered[start:end], end, value=value)
    may_be_inches = after_amount or (previous is not None and previous.text in ("in", "many") and text != "in")
    if (spelt := units.match(lowered, start)) and (spelt[0] not in ("in", "square in") or may_be_inches):
        end = spelt.end()
        if end >= match.end() or (form == "letter" and after_amount):
            kind: Kind = "sign" if text in _SIGNS else "letter" if spelt[0] == "m" else "word"
            is_variable = spelt[0].startswith("m^") and previous is not None and previous.text in "=+-("
            if not is_variable:
                return made(kind, spelt[0], end, unit=unit_named(spelt[0]))
    if form == "word":
        return made("word", text.lower())
    if form == "letter":
        return made("letter", text)
    if form == "stop":
        return made("sign", "?" if "?" in text else ".")
    if text == "'":
        return None, match.end()
    return made("word", "and") if text == "&" else made("sign" if text in _SIGNS else "unknown", text)
