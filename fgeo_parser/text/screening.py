"""Refusing text that cannot be a problem."""

import re
import unicodedata

from fgeo_parser.errors import InputError
from fgeo_parser.text.normalise import normalise

MAX_CHARACTERS = 5000

_GEOMETRY = re.compile(
    r"[∠△⊙▱⌒⊥∥∼≅§]|(?<![A-Za-z])[A-Z]{2,4}[=:]|\b(?:find|for|of|is) (?:[A-Z]{2,4}|[a-zα-ω])\b(?! [a-z]{5})|[a-zα-ω]=|"
    r"angle|circle|square|rhomb|trapez|parallel|perpendicular|gon\b|kite|quadrilateral|radius|diameter|circumference|"
    r"perimeter|\b(?:area|arc|chord|segment|line|length|height|sin|cos|tan|figure|measure|ratio|scale|distance|high|variable|value)s?\b|midpoint|"
    r"[角圆弧弦距高]|[边方矩菱梯扇]形|线|面积|周长|半径|直径|中点|垂直|平行|求[A-Za-z]"
)
# Everyday words of the commonest other languages that are written in Latin letters.
_FOREIGN = re.compile(
    r"\b(?:el|la|los|las|le|les|une?|una|uno|est|dans|soit|del|della|und|der|das|ist|ein|eine|sind|que|uma?|het|een|"
    r"dan|yang|adalah|ve|bir|jest|cho|và|calcula|calculer|calcola|halla|berechne|dreieck|tri[aáâ]ngulo|triangolo)\b"
)


def check_text(text: str) -> None:
    """Raises `InputError` for a text that the parser should not be given."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The text has {len(text):,} characters, past the limit of {MAX_CHARACTERS:,}.")
    plain = normalise(text)
    if not re.search(r"\w", plain):
        raise InputError("The text is empty." if not re.search(r"\w", text) else "The text has no geometry in it.")
    if _is_foreign(plain):
        raise InputError("The text seems to be in a language other than English or Chinese, the two that are read.")
    if not _GEOMETRY.search(plain):
        raise InputError("The text has no geometry in it: it names no point, line, angle or shape.")


def _is_foreign(plain: str) -> bool:
    # Greek letters are variables, unless they run together into words.
    letters = [c for c in re.sub(r"(?<![α-ωά-ώ])[α-ω]{1,2}(?![α-ωά-ώ])", "", plain) if c.isalpha() and not c.isascii()]
    other_script = sum(not unicodedata.name(c, "").startswith(("CJK", "LATIN")) for c in letters)
    return other_script >= 3 or len(set(_FOREIGN.findall(plain))) >= 2
