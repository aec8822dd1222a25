"""Logic forms as trees: reading and printing them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from fgeo_parser.errors import InputError

MAX_LENGTH = 2000
MAX_DEPTH = 20

# Spaces inside an atom or at its end belong to it, as in Inter-GPS's own reader.
_TOKEN = re.compile(r"\s*([A-Za-z0-9+\-*/.\\{}^_$'=][A-Za-z0-9+\-*/.\\{}^_$'= ]*|\S)")
_TO_ASCII = {0xA0: " ", 0x3000: " "} | {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_ATOM_START = re.compile(r"[A-Za-z0-9+\-*/.\\{}^_$'=]")


class Form(NamedTuple):
    """A call. A plain string argument is an atom: a point, a value or a label."""

    name: str
    args: tuple[Form | str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.args))})"

    def walk(self) -> Iterator[Form]:
        """This form and all the forms inside it."""
        yield self
        for argument in self.args:
            if isinstance(argument, Form):
                yield from argument.walk()

    @property
    def atoms(self) -> list[str]:
        """Every atom inside it, from left to right."""
        return [atom for part in self.args for atom in (part.atoms if isinstance(part, Form) else [part])]

    def renamed(self, atoms: Mapping[str, str]) -> Form:
        parts = (part.renamed(atoms) if isinstance(part, Form) else atoms.get(part, part) for part in self.args)
        return Form(self.name, tuple(parts))


def call(name: str, *args: Form | str) -> Form:
    return Form(name, args)


@lru_cache(maxsize=2**16)
def parse_form(text: str) -> Form:
    """Whatever follows the form's closing bracket is ignored. Raises `InputError`.

    >>> str(parse_form("Parallel(Line(A,B),Line(C,D))"))
    'Parallel(Line(A, B), Line(C, D))'
    """
    if len(text) > MAX_LENGTH:
        raise InputError(f"it is longer than the limit of {MAX_LENGTH} characters")
    form = _term(["", *reversed(_TOKEN.findall(text.translate(_TO_ASCII).strip()))], 0)
    if not isinstance(form, Form):
        raise InputError("a logic form is written Name(arguments)")
    return form


def readable(texts: Iterable[str]) -> list[Form]:
    """The forms that Inter-GPS's metric counts: those that parse, and name no point without a letter."""
    forms = []
    for text in texts:
        try:
            form = parse_form(text)
        except InputError:
            continue
        if "point_" not in text or "point_" not in str(form):
            forms.append(form)
    return forms


def _term(tokens: list[str], depth: int) -> Form | str:
    """`tokens` is a stack, whose bottom is "" for the end."""
    if depth > MAX_DEPTH:
        raise InputError(f"its brackets nest deeper than the limit of {MAX_DEPTH}")
    if not _ATOM_START.match(tokens[-1]):
        raise _unexpected("a name or a value", tokens[-1])
    name = tokens.pop()
    if tokens[-1] != "(":
        return name
    tokens.pop()
    args = [] if tokens[-1] == ")" else [_term(tokens, depth + 1)]
    while tokens[-1] == ",":
        tokens.pop()
        args.append(_term(tokens, depth + 1))
    if (closing := tokens.pop()) != ")":
        raise _unexpected("')'", closing)
    return Form(name, tuple(args))


def _unexpected(wanted: str, found: str) -> InputError:
    return InputError(f"expected {wanted} but found " + (f"{found!r:.20}" if found else "the end"))
