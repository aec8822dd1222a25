"""A remark about a problem or its answer, with a stable code and the place that it is about."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, cast

from fgeo_parser.messages import message, table

# "info" is routine. A "doubt" stands beside the answer and lowers its confidence. An "error" withholds the answer.
Severity = Literal["info", "doubt", "error"]
Span = tuple[int, int]  # characters of the text as the user gave it: the first, and one past the last
Box = tuple[float, float, float, float]  # pixels of the picture: left, top, right, bottom


@dataclass(frozen=True)
class Note:
    """`code` names an entry of `fgeo_parser.messages`, whose blanks `values` fills."""

    code: str
    values: tuple[tuple[str, str], ...] = ()
    span: Span | None = None
    box: Box | None = None

    @classmethod
    def of(cls, code: str, /, *, span: Span | None = None, box: Box | None = None, **values: object) -> Note:
        return cls(code, tuple((name, str(value)) for name, value in values.items()), span, box)

    @property
    def severity(self) -> Severity:
        return cast(Severity, table()[self.code]["severity"])

    @property
    def message(self) -> str:
        return self.worded("en")

    def worded(self, language: str) -> str:
        return message(self.code, language, **dict(self.values))

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.worded(language),
            "span": list(self.span) if self.span else None,
            "box": list(self.box) if self.box else None,
            "values": dict(self.values),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Note:
        note = cls.of(data["code"], span=read_span(data.get("span")), box=read_box(data.get("box")), **data["values"])
        note.worded("en")  # an unknown code or a missing value fails here, and not when the note is shown
        return note


def read_span(pair: Any) -> Span | None:
    if pair is None:
        return None
    start, end = map(int, pair)
    return start, end


def read_box(sides: Any) -> Box | None:
    if sides is None:
        return None
    left, top, right, bottom = map(float, sides)
    return left, top, right, bottom
