"""Points and signs in plain text, or in Markdown with LaTeX."""

import re
from collections.abc import Mapping
from string import ascii_uppercase

_LATEX = {
    "∠": r"\angle ",
    "△": r"\triangle ",
    "⊙": r"\odot ",
    "∥": r"\parallel",
    "⊥": r"\perp",
    "≅": r"\cong",
    "≌": r"\cong",
    "∼": r"\sim",
    "∽": r"\sim",
    "≈": r"\approx",
    "≠": r"\neq",
    "≤": r"\leq",
    "π": r"\pi ",
    "°": r"^\circ",
    "×": r"\times",
    "·": r"\cdot ",
    "−": "-",
    "′": "'",
    "″": "''",
}
# Until a sentence is finished, its points are private characters. So the A of "SAS" is never taken for a point.
_MARKED = {letter: chr(0xE000 + place) for place, letter in enumerate(ascii_uppercase)}
_RUN = "(?:Rt)?[∠△⊙]?[\ue000-\ue019]+"
_MATHS_IN_WORDS = re.compile(rf"{_RUN}(?: ?[∥⊥≅∼≌∽] ?{_RUN})?")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def marked(points: str) -> str:
    return points.translate(str.maketrans(_MARKED))


class Typesetter:
    """`names` maps a letter to the point's own name, such as A′."""

    def __init__(self, latex: bool, names: Mapping[str, str]) -> None:
        self.latex = latex
        self._names = str.maketrans({mark: self._point(names.get(letter, letter)) for letter, mark in _MARKED.items()})

    def maths(self, text: str) -> str:
        text = text.translate(self._names)
        if not self.latex:
            return text
        spaced = re.sub(r" ?([∥⊥≅∼≌∽]) ?", r" \1 ", text).replace("Rt△", r"\mathrm{Rt}△")
        return f"${' '.join(spaced.translate(str.maketrans(_LATEX)).split())}$"

    def words(self, text: str) -> str:
        """A sentence whose points are `marked`."""
        return _MATHS_IN_WORDS.sub(lambda match: self.maths(match[0]), text)

    def text(self, words: str) -> str:
        """Words inside a formula."""
        return rf"\text{{{words}}}" if self.latex else words

    def subscript(self, letter: str, index: str) -> str:
        if self.latex:
            return f"{letter}_{{{index}}}"
        return letter + index.translate(_SUBSCRIPTS) if index.isdigit() else f"{letter}_{index}"

    def quoted(self, text: str) -> str:
        """Text that a user may have written. In Markdown it is code, so that it stays text."""
        line = "".join(character if character.isprintable() else " " for character in text)
        return f"`{line.replace('`', ' ')}`" if self.latex else line

    def prose(self, text: str) -> str:
        """A user's words, which need no quoting if they are only words."""
        return text if re.fullmatch(r"[\w ,'’²°-]*", text) and "_" not in text else self.quoted(text)

    def _point(self, name: str) -> str:
        """Nothing but a letter, its primes and its index is kept of a name from a user's file."""
        parts = re.match(r"([^\W\d_])([′″]*)_?\{?(\d*)", name.translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")))
        if not parts:
            return "?"
        return self.subscript(parts[1] + parts[2], parts[3]) if parts[3] else parts[1] + parts[2]
