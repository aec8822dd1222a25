"""Lines that an exact figure shows to be special, since they are equal, parallel or perpendicular to what is there."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations

from fgeo_parser.figure.plane import cross, dot, unit
from fgeo_parser.solver.retries.add_line import AugmentedProblem

_SAME = 1e-6
_MOST_COUNTED = 3  # coincidences of one line


class Coincidences:
    """`wanted` are the segments that the goal speaks of, and `named` the points that any statement does."""

    def __init__(self, augmented: AugmentedProblem, wanted: Sequence[str], named: str) -> None:
        self._at, self._lines, self._construction = augmented.at, augmented.lines, augmented.construction
        self._named = sorted(set(named) & self._at.keys()) if augmented.is_exact else []
        self._wanted = [ends for ends in wanted if set(ends) <= self._at.keys()]
        self._drawn = [a + b for a, b in combinations(self._named, 2) if self._construction.has_line(a, b)]

    def joins(self) -> dict[str, float]:
        """The undrawn segments that have any, each with a weight of up to 1."""
        missing = (a + b for a, b in combinations(self._named, 2) if not self._construction.has_line(a, b))
        return {ends: weight for ends in missing if (weight := self._weight(ends, self._at))}

    def marks(self) -> Iterator[tuple[float, bool, str, str, str]]:
        """Ways to lay a length along a line, so that joining its end to a point makes a congruent triangle.

        Each has a weight, whether it goes past the line's end, the line, the length, and the point to join.
        """
        lengths = self._wanted + [ends for ends in self._drawn if set(ends) & set("".join(self._wanted))]
        for line in (ends[::way] for ends in self._wanted for way in (1, -1)):
            for length in dict.fromkeys(lengths):
                for is_beyond in (False, True) if set(length) != set(line) else ():
                    start = line[is_beyond]
                    step = unit(self._at[line[1]] - self._at[line[0]]) * _length(length, self._at)
                    at = {**self._at, "?": self._at[start] + step}
                    for apex in set(self._named) - set(self._construction.line(*line)):
                        if self._construction.has_line(apex, start) and self._is_copy(start, length, apex, at):
                            yield (length in self._wanted) + self._weight(apex + "?", at), is_beyond, line, length, apex

    def _is_copy(self, start: str, length: str, apex: str, at: Mapping[str, complex]) -> bool:
        """Whether the new triangle is congruent to one that stands on `length`."""
        sides = _length(start + apex, at), _length(apex + "?", at)
        return any(
            _is_same(_length(near + third, at), sides[0]) and _is_same(_length(far + third, at), sides[1])
            for near, far in permutations(length)
            for third in self._named
            if third not in length and self._construction.has_line(near, third)
        )

    def _weight(self, ends: str, at: Mapping[str, complex]) -> float:
        size, direction = _length(ends, at), unit(at[ends[1]] - at[ends[0]])
        others = [unit(at[line[-1]] - at[line[0]]) for line in self._lines]
        count = int(any(_is_same(size, _length(other, at)) for other in self._drawn))
        count += any(_is_same(size, _length(other, at)) for other in self._wanted)
        count += any(abs(dot(direction, other)) < _SAME for other in others)
        count += any(abs(cross(direction, other)) < _SAME for other in others)
        return min(count, _MOST_COUNTED) / _MOST_COUNTED


def _length(ends: str, at: Mapping[str, complex]) -> float:
    return abs(at[ends[0]] - at[ends[1]])


def _is_same(first: float, second: float) -> bool:
    return abs(first - second) < _SAME * first
