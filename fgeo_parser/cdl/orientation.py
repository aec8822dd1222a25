"""Which way round three points go, from what a construction implies. No coordinates are needed."""

from itertools import combinations

from fgeo_parser.cdl.construction import Construction, Edge

_WIDEST_FAN = 4


def _corners(face: list[Edge]) -> list[str]:
    """The angles between its straight edges."""
    pairs = zip(face, face[1:] + face[:1], strict=True)
    return [first[0] + first[1] + second[1] for first, second in pairs if not first[2] and not second[2]]


class Orientation:
    """Sure facts are spread first. Then faces are taken to be convex, wherever that contradicts nothing."""

    def __init__(self, construction: Construction) -> None:
        self._construction = construction
        self._turns: dict[str, int] = {}
        for triangle in construction.polygons(3):
            self._learn(triangle)
        for ring in construction.circles.values():
            for triple in combinations(ring, 3):
                self._learn("".join(triple))
        for angle in construction.open_angles:
            self._learn(angle)
        sectors = [corner for face in construction.faces if len(face) == 3 for corner in _corners(face)]
        quadrilaterals = [(corners * 2)[i : i + 3] for corners in construction.polygons(4) for i in range(4)]
        wedges = [corner for face in construction.faces for corner in _corners(face)] + construction.open_angles
        for guesses in (sectors, quadrilaterals, wedges):
            for corner in guesses:
                if corner[::-1] not in guesses:  # where two faces meet at both its arms, either may be the reflex one
                    self._learn(corner)
        for fan in self._fans(wedges):
            self._learn(fan)

    def turn(self, a: str, b: str, c: str) -> int:
        """1 if triangle abc is counter-clockwise, so that angle abc is under 180°; -1 if clockwise; else 0."""
        return self._turns.get(a + b + c, 0)

    def _fans(self, wedges: list[str]) -> list[str]:
        """The angles that neighbouring wedges make together, those of fewest wedges first."""
        ray = self._construction.ray
        following = {(v, ray(v, a)): b for a, v, b in map(tuple, wedges) if len({a, v, b}) == 3}
        fans, widest = [], list(wedges)
        for _ in range(_WIDEST_FAN - 1):
            widest = [a + v + following[v, ray(v, b)] for a, v, b in map(tuple, widest) if (v, ray(v, b)) in following]
            fans += widest
        return fans

    def _learn(self, counter_clockwise: str) -> None:
        construction = self._construction
        waiting = [counter_clockwise]
        while waiting:
            a, b, c = triple = tuple(waiting.pop())
            if a + b + c in self._turns or len(set(triple)) < 3 or c in construction.line(a, b):
                continue
            for p, q, r in ((a, b, c), (b, c, a), (c, a, b)):
                self._turns[p + q + r], self._turns[r + q + p] = 1, -1
                # r is left of p→q, so it is left of every pair in that direction along the same line.
                waiting += [s + t + r for s, t in combinations(construction.line(p, q), 2)]
                # So is every point between r and another point on the left.
                for other in "".join(line for line in construction.collinear if r in line):
                    if self.turn(p, q, other) > 0:
                        waiting += [p + q + middle for middle in construction.span(r, other)[1:-1]]
