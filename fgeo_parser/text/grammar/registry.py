"""The table of meanings. A function's annotations say what it takes, and arguments are converted to fit.

`Unevaluated` gets the form itself. `Any`, `Description`, `Token` and `str` get the value as it is. `Whole` gets it
looked up. A kind of `Thing` gets it converted, and a group in its place makes one call for each member, which is how
"respectively" works. Several functions may share a name: those that need the fewest conversions are tried first.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from types import UnionType
from typing import Annotated, Any, NoReturn, TypeVar, get_args

from fgeo_parser.text.grammar.things import Thing

Unevaluated = Annotated[Any, "unevaluated"]
Whole = Annotated[Any, "whole"]
_Function = TypeVar("_Function", bound=Callable[..., Any])


class Unread(Exception):
    """This parse means nothing here. The next one is tried, and the clause is unread if none is left."""


@dataclass(frozen=True)
class Overload:
    function: Callable[..., Any]
    # For each parameter: the kinds of `Thing` that it takes, or `Whole`, `Unevaluated` or `Any`.
    takes: tuple[Any, ...]
    is_optional: tuple[bool, ...]


TABLE: dict[tuple[str, str], list[Overload]] = defaultdict(list)
CONVERSIONS: dict[tuple[type, type], Callable[..., Any]] = {}
FINISHERS: list[Callable[..., None]] = []


def _registering(role: str) -> Callable[..., Callable[[_Function], _Function]]:
    def decorator(*names: str) -> Callable[[_Function], _Function]:
        def register(function: _Function) -> _Function:
            code = function.__code__
            hints = [function.__annotations__[name] for name in code.co_varnames[1 : code.co_argcount]]
            if any(isinstance(hint, str) for hint in hints):
                raise TypeError(f"{function.__module__} must not postpone its annotations")
            optional = tuple(type(None) in get_args(hint) for hint in hints)
            for name in names:
                TABLE[role, name].append(Overload(function, tuple(map(_taken, hints)), optional))
            return function

        return register

    return decorator


def _taken(hint: Any) -> Any:
    if hint in (Whole, Unevaluated):
        return hint
    kinds = get_args(hint) if isinstance(hint, UnionType) else (hint,)
    return tuple(kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Thing)) or Any


# f(world, *arguments): what a rule's template calls.
meaning = _registering("meaning")
# f(world, description): a noun that needs no owner, as in "a triangle" and "the shaded region".
kind = _registering("kind")
# f(world, owner, description): a noun with an owner, as in "the hypotenuse of it".
part = _registering("part")
# f(world, named, description): a noun with letters, as in "chord AB" and "AB is a chord".
naming = _registering("naming")
# f(world, thing): an adjective, as in "an acute angle" and "it is acute".
quality = _registering("quality")
# f(world): the owner that a noun implies when the text has none, as "the radius" implies a circle.
implied = _registering("implied")


def conversion(function: _Function) -> _Function:
    """Registers f(world, thing) by the types of its argument and result."""
    hints = function.__annotations__
    source = hints[function.__code__.co_varnames[1]]
    for each in get_args(source) or (source,):
        CONVERSIONS[each, hints["return"]] = function
    return function


def finisher(function: _Function) -> _Function:
    """Registers f(world), which runs when all the text is read."""
    FINISHERS.append(function)
    return function


def reject() -> NoReturn:
    """Raises `Unread` from within an expression."""
    raise Unread
