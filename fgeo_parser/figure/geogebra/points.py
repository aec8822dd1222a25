"""The points of a GeoGebra figure, and the letters that they get."""

import re
from dataclasses import dataclass
from string import ascii_uppercase

from fgeo_parser.cdl.values import plain
from fgeo_parser.errors import InputError

_LETTERS = tuple(ascii_uppercase)
_MOST_PLACES = 200


@dataclass(eq=False)
class Place:
    """One position, with the names of the points there. Visible names come first."""

    position: complex
    names: list[str]
    labelled: bool = False


class Points:
    """Until `letters` is called, a point goes by a stand-in character."""

    def __init__(self, tolerance: float) -> None:
        self.tolerance = tolerance
        self.places: dict[str, Place] = {}

    def at(self, position: complex, name: str = "", labelled: bool = False) -> str:
        key = self.find(position) or chr(0xE000 + len(self.places))
        place = self.places.setdefault(key, Place(position, []))
        if name and (labelled or not place.names):
            place.names.append(spelled(name))
        place.labelled |= labelled
        if len(self.places) > _MOST_PLACES:
            raise InputError(f"it has more than {_MOST_PLACES} points, and CDL has only {len(_LETTERS)} letters")
        return key

    def find(self, position: complex) -> str | None:
        return next(
            (key for key, place in self.places.items() if abs(place.position - position) <= self.tolerance), None
        )

    def letters(self, reserved: set[str]) -> dict[str, str]:
        """A capital keeps its name, and another name gets its own capital if that is free. `reserved` is used last."""
        if len(self.places) > len(_LETTERS):
            raise InputError(f"it has {len(self.places)} points, and CDL has only {len(_LETTERS)} letters")
        letters: dict[str, str] = {}
        ranked = sorted(self.places.items(), key=lambda entry: not entry[1].labelled)
        for key, place in ranked:
            if own := [name for name in place.names if name in _LETTERS and name not in letters.values()]:
                letters[key] = own[0]
        taken = {name for place in self.places.values() for name in place.names}
        for key, place in ranked:
            if key not in letters:
                initial = "".join(place.names)[:1].upper()
                free = (letter for letter in _LETTERS if letter not in letters.values())
                letters[key] = min(free, key=lambda letter: (letter in taken, letter in reserved, letter != initial))
        return letters


def spelled(name: str) -> str:
    """One spelling for O_{1}, O_1, O1 and O₁."""
    return re.sub(r"^([A-Z]'*)(?=\d+$)", r"\1_", plain(name[:40]).replace(" ", ""))


def is_point_name(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Z]'*(_\w+)?'*", spelled(text)))
