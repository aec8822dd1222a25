"""What a label says: its value, its unit, and what it is the value of."""

import re
from dataclasses import dataclass
from functools import cached_property

from fgeo_parser.cdl.values import dimension, read_value, unit_named

UNKNOWN = "?"
_FULL_TURN = 360
_SIGN_UNITS = {"'": "ft", '"': "in"}
UNIT = r"(?:[cdkm]m|ft|yds?|mi|in|inches|feet|units?|met(?:er|re)s|yards|miles|[厘分]?米)\.?(?:\^?2)?"
_NUMBER = r"(?:\d+(?:[.,]\d+)?|\.\d+)"
_TERM = rf"(?:\(\d+/\d+\)[a-z]|{_NUMBER}(?:√\d+|π|[a-z](?:\^\d)?)?|√\d+|[a-zπαβγθφδ](?:\^\d|√\d+)?)"
_SUM = rf"-?{_TERM}(?:[-+/]{_TERM})*"
_USUAL = re.compile(rf"(?:{_SUM}|\d*\({_SUM}\)|\?)°?")
_PLAUSIBLE = re.compile(r"[\d(√xyzabc][\d().√^+*/°πxyzabc-]*")  # with other letters, more likely a misreading
_SUBJECT = re.compile(
    r"([A-Za-zαβγθφδ]|[A-Z]{2}|m?∠(?:[A-Z]|[A-Z]{3}|\d)|(?i:area|perimeter|radius|diameter)|S\w+)=(.+)"
)
_TORN = re.compile(r"0[\da-z].*|[\d.]+[fio]")  # what is left of a number or of a unit
_COORDINATES = re.compile(r"\((-?\d+(?:\.\d+)?),(-?\d+(?:\.\d+)?)\)")
# Straight after a number or a bracket, m is a unit. So it is after x, y or z, where it ends the label.
_WITH_UNIT = re.compile(rf"(.*[\d)π?]|[a-z](?= |{UNIT}$)|[xyz]) ?({UNIT}|m(?:\^?2)?|(?<=\d)['\"])")


@dataclass(frozen=True)
class Writing:
    """In "r = 8 cm", the `subject` is r, the `text` is 8 and the `unit` is cm."""

    text: str
    unit: str | None = None
    subject: str = ""

    @classmethod
    def of(cls, spelling: str) -> "Writing":
        subject, text = stated.groups() if (stated := _SUBJECT.fullmatch(spelling)) else ("", spelling)
        measured = _WITH_UNIT.fullmatch(text)
        unit = measured and (_SIGN_UNITS.get(measured[2]) or unit_named(measured[2].replace(".", "")))
        return cls(measured[1], unit, subject) if measured and unit and "°" not in text else cls(text, None, subject)

    @property
    def is_usual(self) -> bool:
        """Whether it is like most labels. A reading that is not is a last resort."""
        if (degrees := re.fullmatch(r"(\d+)°", self.text)) and int(degrees[1]) > _FULL_TURN:
            return False
        return bool(self.coordinates or (_USUAL.fullmatch(self.text) and not _TORN.fullmatch(self.text)))

    @property
    def is_area(self) -> bool:
        return self.subject.lower() == "area" or (self.unit is not None and dimension(self.unit) == "area")

    @property
    def coordinates(self) -> tuple[str, ...] | None:
        return pair.groups() if (pair := _COORDINATES.fullmatch(self.text)) else None

    @cached_property
    def value(self) -> str | None:
        """A CDL expression, or `UNKNOWN`."""
        text = re.sub(r"^\.", "0.", self.text.lstrip("∠"))
        if text.rstrip("°") == UNKNOWN:
            return UNKNOWN
        return (
            read_value(text)
            if not self.coordinates and (_USUAL.fullmatch(text) or _PLAUSIBLE.fullmatch(text))
            else None
        )

    @property
    def number(self) -> float | None:
        return float(self.value) if self.value and re.fullmatch(r"\d+(\.\d+)?", self.value) else None
