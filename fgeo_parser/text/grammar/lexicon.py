"""The grammar's words for each meaning, for the parts of the text model that must know them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from fgeo_parser.text.grammar.notation import Form, Place, grammar_of

_LANGUAGES = ("en", "zh")
_UNLIKELY = 1.0  # the cost of a rule whose words usually mean something else


def pattern_for(meanings: Iterable[str]) -> str:
    """A regular expression for any of their spellings, the longest first. Spaces within one are optional."""
    spellings = {spelling for name in meanings for spelling in _lexicon()[name]}
    ordered = sorted(spellings, key=lambda words: (-len("".join(words)), words))
    return "|".join(" ?".join(map(re.escape, words)) for words in ordered)


@cache
def _lexicon() -> dict[str, set[tuple[str, ...]]]:
    found = defaultdict(set)
    for language in _LANGUAGES:
        for place in (place for places in grammar_of(language).first.values() for place in places):
            if place.rule.cost < _UNLIKELY and (name := _name(place.rule.template)):
                for words in _spellings(place, ()):
                    has_preposition = len(words) > 1 and words[-1] in grammar_of(language).lists["function"]
                    found[name].update({words, words[:-1] if has_preposition else words})
    return found


def _name(template: Form) -> str | None:
    """That of a noun, an adjective, a sign, or a verb that only passes its arguments on."""
    if not isinstance(template, tuple):
        return template if isinstance(template, str) else None
    name, *arguments = template
    if name in ("noun", "plural"):
        return _name(arguments[0])
    return str(name) if all(each == ("it",) or isinstance(each, int) for each in arguments) else None


def _spellings(place: Place, before: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The rule's words, up to its first symbol."""
    if re.fullmatch(r"_?[A-Z][A-Z_]+|<\w+>", place.symbol):
        yield from [before] if before else []
        return
    words = (*before, place.symbol)
    if place.is_last:
        yield words
    for after in place.next:
        yield from _spellings(after, words)
