"""A figure while it is being built, with the facts that it is built from."""

import random
from cmath import rect
from math import radians

from fgeo_parser.figure.formalise import parallel, perpendicular
from fgeo_parser.figure.model import Circle, Figure, Segment
from fgeo_parser.figure.plane import cross, meet


class Sketch:
    """Points get their letters from `letters`, in turn. O and P are kept for centres."""

    def __init__(self, rng: random.Random, letters: str) -> None:
        self.rng = rng
        self.figure = Figure()
        self.at = self.figure.points
        self.facts: list[str] = []
        self._letters = iter(letters)

    def points(self, *positions: complex) -> str:
        names = "".join(next(self._letters) for _ in positions)
        self.at.update(zip(names, map(complex, positions), strict=True))
        return names

    def join(self, *paths: str, dashed: bool = False) -> None:
        self.figure.segments += [
            Segment(path[i : i + 2], dashed=dashed) for path in paths for i in range(len(path) - 1)
        ]

    def polygon(self, *corners: complex) -> str:
        """The corners go counter-clockwise."""
        names = self.points(*corners)
        self.join(names + names[0])
        return names

    def circle(self, centre: complex, radius: float, with_centre: bool) -> str:
        name = "OP"[len(self.figure.circles)]
        self.figure.circles.append(Circle(name, centre, radius))
        if with_centre:
            self.at[name] = centre
        return name

    def along(self, line: str, low: float = 0.3, high: float = 0.7) -> complex:
        """A random place on a line: 0 is its first point and 1 its second."""
        return self.at[line[0]] + (self.at[line[1]] - self.at[line[0]]) * self.rng.uniform(low, high)

    def crossing(self, first: str, second: str) -> complex:
        return meet(*(self.at[name] for name in first + second))

    def direction(self, low: float, high: float) -> complex:
        """A unit step at a random angle, in degrees."""
        return rect(1, radians(self.rng.uniform(low, high)))

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def counter_clockwise(self, triangle: str) -> str:
        a, b, c = (self.at[name] for name in triangle)
        return triangle if cross(b - a, c - a) > 0 else triangle[0] + triangle[:0:-1]

    def perpendicular(self, angle: str) -> None:
        self.facts.append(perpendicular(self.figure, angle))

    def parallel(self, first: str, second: str) -> None:
        self.facts.append(parallel(self.figure, first, second))

    def equal(self, first: str, second: str) -> None:
        self.facts.append(f"Equal(LengthOfLine({first}),LengthOfLine({second}))")

    def bisector(self, angle: str, through: str) -> None:
        self.facts.append(f"IsBisectorOfAngle({angle[1]}{through},{self.figure.oriented(angle)})")
