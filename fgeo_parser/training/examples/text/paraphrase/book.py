"""A language's phrase book, read from `en.txt` or `zh.txt`.

An entry is a line `role pattern [=> loose] [~weight]` and its indented templates. The pattern is CDL over variables,
and `loose` is what the words say, where that differs. In a template, `[a|b]` is a choice and `{l}` is a variable.
A variable's letter gives its kind (see `SIZES`). X, Y, Z, W, U and T are quantities, `{$X}` is one in symbols (its
entry's first template), F is a fact, and Q is a measure of the whole figure.
"""

import random
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from fgeo_parser.cdl.terms import Term

# Points in a name of each kind: point, circle, line, angle, triangle, arc, sector, quadrilateral.
# The other kinds are values: v any, k a plain number, x a variable.
SIZES = {"p": 1, "c": 1, "l": 2, "a": 3, "t": 3, "r": 3, "s": 3, "q": 4}

_HEADING = re.compile(r"(\w+) (\S+)(?: => (\S+))?(?: ~(\S+))?")
_INNERMOST_CHOICE = re.compile(r"\[([^\[\]]*)\]")


@dataclass(frozen=True)
class Phrase:
    pattern: tuple[Term, ...]
    loose: tuple[Term, ...]
    weight: float
    templates: list[str]


@dataclass(frozen=True)
class Book:
    phrases: dict[str, list[Phrase]]  # by role: quantity, fact, goal, unnamed (a whole problem) or whole (for Q)
    fillers: dict[str, list[str]]


@cache
def book(language: str) -> Book:
    phrases, fillers = defaultdict(list), {}
    templates: list[str] = []
    for line in (files(__package__) / f"{language}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            templates.append(line.strip())
        elif heading := _HEADING.fullmatch(line):
            role, pattern, loose, weight = heading.groups()
            templates = []
            if role == "filler":
                fillers[pattern] = templates
            else:
                phrases[role].append(Phrase(_terms(pattern), _terms(loose or pattern), float(weight or 1), templates))
    return Book(dict(phrases), fillers)


def chosen(template: str, rng: random.Random) -> str:
    """The template with each of its choices made."""
    while "[" in template:
        template = _INNERMOST_CHOICE.sub(lambda match: rng.choice(match[1].split("|")), template)
    return template


def _terms(patterns: str) -> tuple[Term, ...]:
    stack: list[tuple[str, list[Term | str]]] = [("", [])]
    for token in re.findall(r"\w+\(?|\)", patterns):
        if token.endswith("("):
            stack.append((token[:-1], []))
        elif token == ")":
            name, arguments = stack.pop()
            stack[-1][1].append(Term(name, tuple(arguments)))
        else:
            stack[-1][1].append(token)
    return tuple(term for term in stack[0][1] if isinstance(term, Term))
