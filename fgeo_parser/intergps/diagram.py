"""One entry of the diagram file that the Inter-GPS solver reads."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from fgeo_parser.errors import InputError
from fgeo_parser.figure.model import MAX_COORDINATE

FORMS_KEY = "diagram_logic_forms"
MAX_ENTRIES = 10_000
MAX_POINTS = 200


@dataclass
class Diagram:
    """Forms are kept as they were written. Positions are pixels, x + yj with y downwards; -1-1j means unknown."""

    forms: list[str] = field(default_factory=list)
    positions: dict[str, complex] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    circles: list[str] = field(default_factory=list)  # the names of their centres
    warnings: list[str] = field(default_factory=list)  # what could not be written as a form

    @classmethod
    def from_dict(cls, data: Any) -> Diagram:
        """Only the forms are required. Blank entries are dropped, and other keys are ignored."""
        if not isinstance(data, Mapping) or FORMS_KEY not in data:
            raise InputError(f"A diagram is a JSON object with the key '{FORMS_KEY}'.")
        forms, lines, circles = (_strings(data, key) for key in (FORMS_KEY, "line_instances", "circle_instances"))
        return cls(forms, _positions(data.get("point_positions") or {}), lines, circles)

    def to_dict(self) -> dict[str, Any]:
        points = sorted({*self.positions, *"".join(line for line in self.lines if len(line) == 2), *self.circles})
        return {
            "point_instances": points,
            "line_instances": list(self.lines),
            "circle_instances": list(self.circles),
            FORMS_KEY: list(self.forms),
            "point_positions": {name: [at.real, at.imag] for name, at in self.positions.items()},
        }


def _strings(data: Mapping[str, Any], key: str) -> list[str]:
    value = data.get(key) or []
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f"'{key}' must be a list of strings.")
    if len(value) > MAX_ENTRIES:
        raise InputError(f"'{key}' has more than the limit of {MAX_ENTRIES} entries.")
    return [item.strip() for item in value if item.strip()]


def _positions(pairs: Any) -> dict[str, complex]:
    if not isinstance(pairs, Mapping) or len(pairs) > MAX_POINTS:
        raise InputError(f"'point_positions' must map at most {MAX_POINTS} points to [x, y].")
    for name, pair in pairs.items():
        numbers = isinstance(pair, list | tuple) and len(pair) == 2 and all(isinstance(x, int | float) for x in pair)
        if not numbers or not all(abs(x) < MAX_COORDINATE for x in pair):
            raise InputError(f"The position of {name!r:.20} must be [x, y], two finite numbers, not {pair!r:.40}.")
    return {name: complex(*pair) for name, pair in pairs.items()}
