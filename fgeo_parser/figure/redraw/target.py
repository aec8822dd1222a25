"""What a construction asks to be drawn, and whether a drawing gives it back."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise

from fgeo_parser.cdl import Construction, Problem, normal_form
from fgeo_parser.cdl.checks import misfits
from fgeo_parser.cdl.construction import Edge
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.figure.arrangement import Arrangement
from fgeo_parser.figure.model import Circle, Figure, Segment


class Target:
    def __init__(self, problem: Problem) -> None:
        self.gold = problem.construction_cdl
        self.forms = set(map(normal_form, self.gold))
        self.construction = construction = Construction([part for text in self.gold for part in _salvaged(text)])
        self.facts = list(dict.fromkeys(well_formed(problem.image_cdl + problem.text_cdl)))
        centred = [fact.runs for fact in self.facts if fact.name == "IsCentreOfCircle"]
        # A point with its circle's letter is the centre, unless it is on the circle.
        self.centres = {
            name: name for name, ring in construction.circles.items() if name in construction.points - {*ring}
        }
        self.centres |= {c: p for p, c in centred if c in construction.circles and p in construction.points}
        pairs = (pair for pair in combinations(sorted(construction.points), 2) if construction.has_line(*pair))
        self.lines = sorted({min(run := construction.line(*pair), run[::-1]) for pair in pairs})
        self.faces = [[self._mended(edge) for edge in face] for face in construction.faces if self._is_drawable(face)]
        self._fitting = [
            term for term in self.facts + well_formed(problem.statements("goal_cdl")) if not misfits(term, construction)
        ]

    def _is_drawable(self, face: list[Edge]) -> bool:
        rings = self.construction.circles
        return all(not arc or (tail != head and {tail, head} <= set(rings.get(arc[0], ""))) for tail, head, arc in face)

    def _mended(self, edge: Edge) -> Edge:
        """An arc that is spelled against its circle's order is turned round."""
        tail, head, arc = edge
        ring = self.construction.circles[arc[0]] * 2 if arc else ""
        return (tail, head, arc[0] + arc[:0:-1]) if arc[1:] not in ring and arc[:0:-1] in ring else edge

    def blank(self) -> Figure:
        """The strokes, with no coordinates yet."""
        circles = [Circle(name, 0j, 1.0) for name in self.construction.circles]
        return Figure({}, [Segment(run[0] + run[-1]) for run in self.lines], circles)

    def variants(self, figure: Figure) -> Iterator[Figure]:
        """CDL does not say whether a circle is drawn whole, or only where it bounds a face."""
        yield figure
        used = {arc for face in self.faces for _, _, arc in face if arc}
        circles = []
        for circle in figure.circles:
            ring = self.construction.circles[circle.name]
            arcs = [a + b for a, b in pairwise(ring + ring[:1]) if circle.name + a + b in used]
            circles.append(replace(circle, arcs=tuple(arcs)) if len(arcs) < len(ring) else circle)
        if circles != figure.circles:
            yield replace(figure, circles=circles)

    def agreement(self, figure: Figure) -> float:
        """1 if the figure gives the construction back. 0 unless it has its lines and circles, and suits its facts.

        In between, it grows with the statements in common, and is above a half if no crossing was added.
        """
        statements = Arrangement(figure).statements()
        forms = set(map(normal_form, statements))
        if forms == self.forms:
            return 1.0
        drawn = Construction(statements)

        def among_ours(run: str) -> str:
            return "".join(point for point in run if point in self.construction.points)

        rings = ((ring, among_ours(drawn.circles[name])) for name, ring in self.construction.circles.items())
        if not all(len(ring) == len(found) and ring in found * 2 for ring, found in rings):
            return 0.0
        if not all(run in among_ours(drawn.line(run[0], run[-1])) for run in self.lines):
            return 0.0
        if any(misfits(term, drawn) for term in self._fitting):
            return 0.0
        share = (len(forms & self.forms) + 0.5) / (len(forms | self.forms) + 1)
        return (share + (drawn.points == self.construction.points)) / 2


def _salvaged(statement: str) -> list[str]:
    """What a malformed statement still says about lines and circles."""
    if well_formed([statement]):
        return [statement]
    name, _, rest = statement.partition("(")
    runs = re.findall("[A-Z]+", rest)
    if name == "Shape":
        retyped = f"Shape({','.join(runs)})"
        return [retyped] if well_formed([retyped]) else [f"Shape({run})" for run in runs if len(run) == 2]
    letters = "".join(runs)
    return [f"Cocircular({letters[:1]},{letters[1:]})" if name == "Cocircular" else f"{name}({letters})"]
