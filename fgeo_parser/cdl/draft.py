"""What the readers found in a problem: typed statements and questions that know where they came from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Literal

from fgeo_parser.cdl.notes import Box, Note, Span, read_box, read_span
from fgeo_parser.cdl.statements import parse_statement
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Term
from fgeo_parser.errors import InputError

FORMAT_VERSION = 1

# The grammar read it in the "text"; a text "model" proposed it; the "picture" has a label or mark for it; or the
# "drawing" only suggests it, as square corners do. What the drawing suggests is used last, and the solution says so.
# The "user" wrote it as CDL.
Origin = Literal["text", "model", "picture", "drawing", "user"]


@dataclass(frozen=True)
class Statement:
    """One given. `term` is what was read, and holds of every figure that fits the problem."""

    term: Term
    origin: Origin = "text"
    span: Span | None = None
    box: Box | None = None
    # The entries of `text_cdl` or `image_cdl` that it became on this problem's figure. A layout statement has none.
    cdl: tuple[str, ...] = ()
    part: str | None = None  # the one part of the question for which it holds, such as "a" or "2"
    doubt: Note | None = None  # why it may be misread. An answer that needs it is then only a guess
    others: tuple[Term, ...] = ()  # what else a doubtful label may say, likeliest first
    probability: float = 1.0  # that it was read rightly


@dataclass(frozen=True)
class Choice:
    """`goal` is the choice's Value(...), in the unit of the answer, or a claim to test. None if it was not read."""

    letter: str
    goal: Term | None


@dataclass(frozen=True)
class Question:
    """`goal` is Value(...) or a claim. It is None if it was not read, or if it asks which of the `choices` holds."""

    goal: Term | None
    cdl: str | None = None  # the goal on this problem's figure
    span: Span | None = None
    part: str | None = None
    name: str | None = None  # the text's own words for what is asked, where it has no letters
    unit: str | None = None  # of the answer, such as "cm²". Degrees are "°"
    scale: str = "1"  # an expression: the goal, which is in the draft's unit, times this is the answer
    places: int | None = None  # decimal places to show
    figures: int | None = None  # significant figures to show
    rounding: Literal["nearest", "up", "down"] = "nearest"
    # How it is shown. A percentage has the scale 100. A "claim" is to be found: the first true one of `choices`.
    form: Literal["number", "ratio", "percent", "claim"] = "number"
    letters: tuple[str, ...] = ()  # the variables that the answer may be in terms of
    choices: tuple[Choice, ...] = ()
    doubt: Note | None = None  # why it may be misread. Its answer is then only a guess


@dataclass
class Draft:
    """Every length is in `unit`, every area in its square, and every angle in degrees."""

    statements: list[Statement] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    text: str = ""  # spans count its characters
    text_from_picture: bool = False
    language: str = "en"
    unit: str | None = None
    pi: str | None = None  # the value that the text gives π, such as "3.14" or "22/7"
    # The text's words for a variable or a run of points that we lettered, such as {"AB": "the ladder"}.
    names: dict[str, str] = field(default_factory=dict)
    renamed: dict[str, str] = field(default_factory=dict)  # a name that CDL cannot hold, such as A', to its letter
    # The construction CDL of our own sketch, where there was no diagram. It is one of the figures that fit, no more.
    sketch: tuple[str, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"format_version": FORMAT_VERSION, **_plain(self)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Draft:
        rest = dict(data)
        if (version := rest.pop("format_version")) != FORMAT_VERSION:
            raise InputError(f"Draft format {version!r:.20} is unknown to this release, which reads {FORMAT_VERSION}.")
        try:
            return _record(cls, rest)
        except (TypeError, ValueError, LookupError, AttributeError, OverflowError) as error:
            raise InputError(f"'draft' is malformed: {error!s:.100}. Remove it to solve the CDL alone.") from error


def _plain(value: Any) -> Any:
    """As JSON holds it. Fields that have their default are left out."""
    if isinstance(value, Term):
        return str(value)
    if isinstance(value, Note):
        return value.to_dict()
    if is_dataclass(value):
        pairs = ((each, getattr(value, each.name)) for each in fields(value))
        return {each.name: _plain(held) for each, held in pairs if held != each.default}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return dict(value) if isinstance(value, dict) else value


def _record(kind: Any, data: Mapping[str, Any]) -> Any:
    readers = _READERS | ({"cdl": str} if kind is Question else {})
    return kind(**{key: None if value is None else readers.get(key, str)(value) for key, value in data.items()})


def _strings(items: Any) -> tuple[str, ...]:
    return tuple(map(str, items))


def _arithmetic(text: str) -> str:
    return str(parse_expression(text))


_READERS: dict[str, Any] = {
    **dict.fromkeys(("term", "goal"), parse_statement),
    **dict.fromkeys(("cdl", "letters", "sketch"), _strings),
    **dict.fromkeys(("places", "figures"), int),
    **dict.fromkeys(("scale", "pi"), _arithmetic),
    **dict.fromkeys(("names", "renamed"), lambda pairs: {str(key): str(value) for key, value in pairs.items()}),
    "span": read_span,
    "box": read_box,
    "doubt": Note.from_dict,
    "probability": float,
    "text_from_picture": bool,
    "others": lambda texts: tuple(map(parse_statement, texts)),
    "choices": lambda rows: tuple(_record(Choice, row) for row in rows),
    "statements": lambda rows: [_record(Statement, row) for row in rows],
    "questions": lambda rows: [_record(Question, row) for row in rows],
    "notes": lambda rows: [Note.from_dict(row) for row in rows],
}
