"""What statements say without saying it: where their points lie, which segments they draw, and their cases."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, product

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.figure.placing.measures import edges_of

MAX_CASES = 36


def kinds_and_runs(term: Term) -> Iterator[tuple[str, str]]:
    """Each of the term's own runs of points, with what kind of thing it names."""
    predicate = PREDICATES[term.name]
    if term.name == "Shape":
        yield from (("edge" if len(run) > 1 else "point", run) for run in term.runs)
    elif predicate.role == "construction":
        yield from zip(("circle", "points") if term.name == "Cocircular" else ("points",), term.runs, strict=False)
    else:
        kinds = predicate.kinds or predicate.signature
        listed = zip((*kinds, *kinds[-1:] * len(term.args)), term.args, strict=False)
        yield from ((kind, argument) for kind, argument in listed if isinstance(argument, str))


def points_and_circles(terms: Iterable[Term]) -> tuple[list[str], list[str]]:
    """In the order of their first mention."""
    points: dict[str, None] = {}
    circles: dict[str, None] = {}
    for kind, run in (pair for term in terms for inner in term.walk() for pair in kinds_and_runs(inner)):
        starts_with_circle = kind in ("circle", "arc") or (kind == "edge" and len(run) != 2)
        circles |= dict.fromkeys(run[:1] if starts_with_circle else "")
        points |= dict.fromkeys(run[1:] if starts_with_circle else run)
    return list(points), list(circles)


def segments(term: Term) -> Iterator[str]:
    """Those that a figure must show for the term to make sense."""
    for inner in term.walk():
        if inner.name in ("OnLine", "OnRay", "OnExtension"):
            yield from (end + inner.runs[0] for end in inner.runs[1] if end != inner.runs[0])
        for kind, run in kinds_and_runs(inner):
            if kind in ("polygon", "triangle"):
                yield from edges_of(run)
            elif kind in ("line", "angle") or (kind == "edge" and len(run) == 2):
                yield from (a + b for a, b in pairwise(run) if a != b)


def implied_layout(term: Term) -> Iterator[Term]:
    """A midpoint is on its segment, an arc's ends are on its circle, and a named polygon is not flat.

    A claim or a denial implies only that its figures exist.
    """
    predicate = PREDICATES[term.name]
    if predicate.pattern and predicate.role == "fact":
        letters = str.maketrans("".join(predicate.pattern), "".join(term.runs))
        yield from (
            Term("OnSegment", (line[1], line[::2])) for run in predicate.collinear for line in [run.translate(letters)]
        )
        if ring := predicate.cocircular.translate(letters):
            yield Term("OnCircle", (ring[1:], ring[0]))
        if term.name.startswith("IsAltitudeOf"):
            (top, foot), corners = term.runs
            yield Term("OnLine", (foot, corners[1:3]))
            if len(corners) == 4:
                yield Term("OnLine", (top, corners[0] + corners[3]))
    for inner in term.walk():
        circle = ""
        for kind, run in kinds_and_runs(inner):
            circle = run if kind == "circle" else circle
            if kind in ("polygon", "triangle"):
                yield Term("Polygon", (run,))
            elif kind == "arc" or (kind == "edge" and len(run) == 3 and inner.name != "Shape"):
                yield Term("OnCircle", (run[1:], run[0]))
            elif kind == "span" or (kind == "line" and inner.name in ("OnMinorArc", "OnMajorArc")):
                yield Term("OnCircle", (run, circle))


def cases(givens: Sequence[Term]) -> list[tuple[tuple[Term, ...], tuple[Term, ...]]] | None:
    """For each way to settle every Either: the facts that were chosen, and all the givens. None past `MAX_CASES`."""
    ways = list(islice(product(*map(_ways, givens)), MAX_CASES + 1))
    if len(ways) > MAX_CASES:
        return None
    listed = [tuple(fact for facts in way for fact in facts) for way in ways]
    return [(tuple(fact for fact in way if not all(fact in other for other in listed)), way) for way in listed]


def _ways(fact: Term) -> list[tuple[Term, ...]]:
    parts = [part for part in fact.args if isinstance(part, Term)]
    if fact.name == "Either":
        return [way for part in parts for way in _ways(part)]
    if fact.name == "Both":
        return [sum(way, ()) for way in islice(product(*map(_ways, parts)), MAX_CASES + 1)]
    return [(fact,)]
