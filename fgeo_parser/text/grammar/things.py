"""What a phrase can stand for. Points are CDL's letters, whatever the text calls them."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

from fgeo_parser.cdl.terms import Expression, Term

Dimension = Literal["length", "area", "angle", "number", "percent"]


class Thing:
    """Anything that is fully worked out, as a `Description` is not."""


@dataclass(frozen=True)
class Quantity(Thing):
    """A bare number or variable has no `dimension`. Lengths and areas are in the world's unit."""

    term: Term | Expression
    dimension: Dimension | None = None


@dataclass(frozen=True)
class Ratio(Thing):
    parts: tuple[Quantity, ...]


@dataclass(frozen=True)
class Letter(Thing):
    """A small letter: a variable, or the name of a line, a side or an angle."""

    text: str


@dataclass(frozen=True)
class Run(Thing):
    """Three or more points: a polygon, an angle, an arc or a straight line."""

    points: str


@dataclass(frozen=True)
class Point(Thing):
    name: str


@dataclass(frozen=True)
class Line(Thing):
    """An "extension" lies beyond the second end."""

    ends: str
    extent: Literal["segment", "line", "ray", "extension"] = "segment"


@dataclass(frozen=True)
class Angle(Thing):
    points: str


@dataclass(frozen=True)
class Polygon(Thing):
    """It is the same polygon from whichever corner it is spelt."""

    corners: str = field(compare=False)
    key: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", frozenset(self.corners))

    @property
    def sides(self) -> list[str]:
        return [a + b for a, b in zip(self.corners, self.corners[1:] + self.corners[0], strict=True)]

    @property
    def spellings(self) -> list[str]:
        return [self.corners[start:] + self.corners[:start] for start in range(len(self.corners))]

    def angle_at(self, vertex: str) -> str:
        index = self.corners.index(vertex)
        return self.corners[index - 1] + vertex + (self.corners * 2)[index + 1]


@dataclass(frozen=True)
class ManySided(Thing):
    """A polygon with no corners to name. `side` is the variable for the side of a regular one."""

    count: Term | Expression
    side: Expression


@dataclass(frozen=True)
class Circle(Thing):
    name: str


@dataclass(frozen=True)
class Arc(Thing):
    """A "minor" or "major" arc on two points, one "through" the middle one of three, or one "turning" left."""

    circle: str
    points: str
    way: Literal["minor", "major", "through", "turning"] = "minor"


@dataclass(frozen=True)
class Sector(Thing):
    arc: Arc


@dataclass(frozen=True)
class Patch(Thing):
    """A region of which only the measures can be spoken of."""

    area: Term | Expression
    perimeter: Term | Expression | None = None


@dataclass(frozen=True)
class Body(Thing):
    """Something in a story, such as a garden or a tree, whose shape is not known yet."""

    words: tuple[str, ...]
    number: int


@dataclass(frozen=True)
class Spread(Thing):
    """All the sides, angles or diagonals of a `ManySided`. Only a regular one has a measure for `each`."""

    count: Quantity
    each: Quantity | None = None
    total: Quantity | None = None


@dataclass(frozen=True)
class Group(Thing):
    """Several things, in order. Its members may still be descriptions."""

    members: tuple[Any, ...]


@dataclass(frozen=True)
class Pool(Group):
    """Like parts of one `whole`, in no order, such as a triangle's sides. See `pools`.

    A member's site is the set of the whole's corners that it occupies.
    """

    whole: Hashable = None
    sites: tuple[frozenset[int], ...] = ()
    are_equal: bool = False
    total: Quantity | None = None  # of all the parts, where the members stand for more than themselves


@dataclass(eq=False)
class Description:
    """A noun phrase that has not been looked up. Whatever reads one of its `details` must `take` it.

    `details` holds adjectives, as True, and complements such as "of" and "to".
    """

    noun: str
    details: dict[str, Any] = field(default_factory=dict)
    article: Literal["a", "the", "each"] | None = None
    is_plural: bool = False
    count: int | None = None
    label: Any = None  # its letters, as in "chord AB"
    words: tuple[str, ...] = ()  # a story's own nouns for it, as in "a rectangular garden"
    quote: str | None = None
    remarks: tuple[Any, ...] = ()  # each is called with the thing, once that is known
    thing: Any = None

    def take(self, *details: str) -> Any:
        """Removes these details, and gives the first that was there."""
        found = [self.details.pop(detail) for detail in details if detail in self.details]
        return found[0] if found else None
