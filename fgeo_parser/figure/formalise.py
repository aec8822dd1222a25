"""From a figure to construction and image CDL, by exact geometry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, pairwise

from fgeo_parser.cdl import Construction, Problem, parse_statement
from fgeo_parser.cdl.checks import misfits
from fgeo_parser.figure.arrangement import Arrangement
from fgeo_parser.figure.model import Figure, Label
from fgeo_parser.figure.plane import cross, dot

MEASURES = {"segment": "LengthOfLine", "angle": "MeasureOfAngle", "arc": "MeasureOfArc"}


def formalise(figure: Figure, keep: Iterable[str] = ()) -> Problem:
    """The figure's CDL, with warnings. The problem's `figure` also has the points that the CDL had to name.

    A point with no letter in the drawing is left out unless something ends or meets there, or it is in `keep`.
    Pass the letters of the problem's text: crossings are given other letters while there are any.
    """
    figure.check()
    arrangement = Arrangement(figure, keep)
    named = replace(figure, points=figure.points | arrangement.at, unlabelled=figure.unlabelled | {*arrangement.added})
    problem = Problem(arrangement.statements(), warnings=list(_warnings(arrangement)))
    facts = list(_facts(named))
    construction = Construction(problem.construction_cdl if facts else ())
    for fact in dict.fromkeys(facts):
        term = parse_statement(fact)
        if faults := misfits(term, construction):
            problem.warnings.append(f"Left out {term}, since {faults[0]}.")
        else:
            problem.image_cdl.append(str(term))
    for circle in figure.circles:
        centre = named.centre_point(circle)
        if centre in arrangement.at:
            problem.image_cdl.append(f"IsCentreOfCircle({centre},{circle.name})")
        elif centre is None and circle.name not in named.points:
            named.points[circle.name] = circle.centre
            named.unlabelled.add(circle.name)
    problem.figure = named.to_dict()
    return problem


def label_fact(figure: Figure, label: Label) -> str:
    return f"Equal({MEASURES[label.kind]}({figure.points_of(label)}),{label.text})"


def perpendicular(figure: Figure, angle: str) -> str:
    a, vertex, b = figure.oriented(angle)
    return f"PerpendicularBetweenLine({a}{vertex},{b}{vertex})"


def parallel(figure: Figure, first: str, second: str) -> str:
    """Both lines point the same way, and the second is on the right of the first."""
    a, b, c, d = (figure.points[name] for name in first + second)
    if dot(b - a, d - c) < 0:
        second = second[::-1]
    if cross(b - a, (c + d) / 2 - a) > 0:
        first, second = second, first
    return f"ParallelBetweenLine({first},{second})"


def _facts(figure: Figure) -> Iterator[str]:
    yield from (label_fact(figure, label) for label in figure.labels if not label.is_name)
    groups: dict[tuple[str, int, int], list[str]] = defaultdict(list)
    for mark in figure.marks:
        groups[mark.kind, mark.count, len(mark.points)].append(mark.points)
    for (kind, _, size), runs in groups.items():
        if kind == "right":
            yield from (perpendicular(figure, run) for run in runs)
        elif kind == "arrows":
            yield from (parallel(figure, *pair) for pair in combinations(runs[:26], 2))
        else:
            parts = [f"LengthOfLine({r})" if size == 2 else f"MeasureOfAngle({figure.oriented(r)})" for r in runs]
            yield from (f"Equal({first},{second})" for first, second in pairwise(parts))


def _warnings(arrangement: Arrangement) -> Iterator[str]:
    figure = arrangement.figure
    if figure.renamed:
        pairs = ", ".join(f"{name} is {letter}" for name, letter in figure.renamed.items())
        yield f"CDL names a point by one capital letter, so {pairs}."
    for letter in arrangement.added:
        curves = [
            f"line {run[0]}{run[-1]}" for line in arrangement.lines if letter in (run := line.ordered(arrangement.at))
        ]
        curves += [f"circle {ring.circle.name}" for ring in arrangement.rings if letter in ring.points]
        yield f"The unnamed point where {' and '.join(curves)} meet was given the letter {letter}."
    if unlabelled := sorted(figure.unlabelled & arrangement.at.keys()):
        yield f"The CDL uses letters that the figure does not show: {', '.join(unlabelled)}."
    if arrangement.uncut:
        count = len(arrangement.uncut)
        yield f"There are more crossings than letters, so the faces ignore {count} of the lines and circles."
