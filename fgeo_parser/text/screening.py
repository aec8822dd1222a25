"""Refusing text that cannot be a problem."""

import re
import unicodedata

from fgeo_parser.errors import InputError
from fgeo_parser.text.grammar import ParsedText, parse_text

MAX_CHARACTERS = 5000

# Everyday words of the commonest other languages that are written in Latin letters.
_FOREIGN = re.compile(
    r"\b(?:el|la|los|las|le|les|une?|una|uno|est|dans|soit|del|della|und|der|das|ist|ein|eine|sind|que|uma?|het|een|"
    r"dan|yang|adalah|ve|bir|jest|cho|và|calcula|calculer|calcola|halla|berechne|dreieck|tri[aáâ]ngulo|triangolo)\b"
)


def screened(text: str) -> ParsedText:
    """Raises `InputError` for a text that no reader should be given."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The text has {len(text):,} characters, past the limit of {MAX_CHARACTERS:,}.")
    if not re.search(r"\w", text):
        raise InputError("The text is empty.")
    if _is_foreign(text):
        raise InputError("The text seems to be in a language other than English or Chinese, the two that are read.")
    parsed = parse_text(text)
    if all(parsed.grammar.is_plain(token) or token.text in ",.?!;:'\"()" for token in parsed.tokens):
        raise InputError("The text has no geometry in it: it names no point, line, angle or shape.")
    return parsed


def _is_foreign(text: str) -> bool:
    plain = unicodedata.normalize("NFKC", re.sub(r"\\[A-Za-z]+", " ", text))
    # Greek letters are variables, unless they run together into words.
    letters = re.findall(r"[^\W\d_]", re.sub(r"(?<![Α-ώ])[Α-ω]{1,2}(?![Α-ώ])", "", plain))
    other_script = sum(not unicodedata.name(c, "").startswith(("CJK", "LATIN", "MODIFIER")) for c in letters)
    return other_script >= 3 or len(set(_FOREIGN.findall(re.sub(r"\b[A-Z]+\b", " ", plain).lower()))) >= 2
