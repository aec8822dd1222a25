"""From a figure to construction and image CDL, by exact geometry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from fgeo_parser.cdl import Construction, Problem, Term, parse_statement
from fgeo_parser.cdl.checks import misfits
from fgeo_parser.cdl.notes import Note
from fgeo_parser.figure.arrangement import Arrangement
from fgeo_parser.figure.model import Figure, Label
from fgeo_parser.figure.plane import cross, dot

MEASURES = {"segment": "LengthOfLine", "angle": "MeasureOfAngle", "arc": "MeasureOfArc"}


@dataclass(frozen=True)
class Constructed:
    """`figure` also has the points that the construction had to name."""

    figure: Figure
    construction_cdl: list[str]
    centres: list[Term]  # IsCentreOfCircle, for each centre that is a point of the construction
    notes: list[Note]


def formalise(figure: Figure, keep: Iterable[str] = ()) -> Problem:
    """The figure's CDL, with warnings. The problem's `figure` also has the points that the CDL had to name.

    A point with no letter in the drawing is left out unless something ends or meets there, or it is in `keep`.
    Pass the letters of the problem's text: crossings are given other letters while there are any.
    """
    constructed = construct(figure, keep)
    facts, notes = list(map(parse_statement, shown_facts(figure))), list(constructed.notes)
    construction = Construction(constructed.construction_cdl if facts else ())
    fitting = []
    for fact in facts:
        if faults := misfits(fact, construction):
            notes.append(Note.of("label_misfit", statement=fact, fault=faults[0]))
        else:
            fitting.append(fact)
    image_cdl, warnings = [str(fact) for fact in fitting + constructed.centres], [note.message for note in notes]
    return Problem(constructed.construction_cdl, image_cdl, warnings=warnings, figure=constructed.figure.to_dict())


def construct(figure: Figure, keep: Iterable[str] = ()) -> Constructed:
    """As `formalise`, but for the labels and marks."""
    figure.check()
    arrangement = Arrangement(figure, keep)
    named = replace(figure, points=figure.points | arrangement.at, unlabelled=figure.unlabelled | {*arrangement.added})
    centres = []
    for circle in figure.circles:
        centre = named.centre_point(circle)
        if centre in arrangement.at:
            centres.append(Term("IsCentreOfCircle", (centre, circle.name)))
        elif centre is None and circle.name not in named.points:
            named.points[circle.name] = circle.centre
            named.unlabelled.add(circle.name)
    return Constructed(named, arrangement.statements(), centres, list(_notes(arrangement)))


def without_bare_centres(constructed: Constructed, keep: Iterable[str] = ()) -> Constructed:
    """As in FormalGeo7K, a centre that no line reaches is only the name of its circle, if that has other points."""
    circles = Construction(constructed.construction_cdl).circles
    bare = {name for name, ring in circles.items() if ring and f"Shape({name})" in constructed.construction_cdl}
    bare &= {centre.runs[0] for centre in constructed.centres if centre.runs[0] == centre.runs[1]} - set(keep)
    return replace(
        constructed,
        construction_cdl=[each for each in constructed.construction_cdl if each not in {f"Shape({n})" for n in bare}],
        centres=[centre for centre in constructed.centres if centre.runs[0] not in bare],
    )


def shown_facts(figure: Figure) -> list[str]:
    """What the labels and marks say."""
    return list(dict.fromkeys(_facts(figure)))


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


def _notes(arrangement: Arrangement) -> Iterator[Note]:
    figure = arrangement.figure
    if figure.renamed:
        pairs = ", ".join(f"{name} is {letter}" for name, letter in figure.renamed.items())
        yield Note.of("points_renamed", pairs=pairs, equations=pairs.replace(" is ", " = "))
    for letter in arrangement.added:
        lines = [run[0] + run[-1] for line in arrangement.lines if letter in (run := line.ordered(arrangement.at))]
        circles = [ring.circle.name for ring in arrangement.rings if letter in ring.points]
        curves = " and ".join([*(f"line {line}" for line in lines), *(f"circle {circle}" for circle in circles)])
        symbols = "、".join([*lines, *(f"⊙{circle}" for circle in circles)])
        yield Note.of("crossing_named", curves=curves, symbols=symbols, letter=letter)
    if unlabelled := sorted(figure.unlabelled & arrangement.at.keys()):
        yield Note.of("letters_unshown", letters=", ".join(unlabelled))
    if arrangement.uncut:
        yield Note.of("crossings_uncut", count=len(arrangement.uncut))
