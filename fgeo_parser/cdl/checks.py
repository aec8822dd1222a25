"""Finding what is wrong with a problem."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from fgeo_parser.cdl.construction import Construction
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.predicate import Predicate
from fgeo_parser.cdl.predicates import PREDICATES
from fgeo_parser.cdl.problem import CDL_KEYS, Problem
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.statements import parse_in
from fgeo_parser.cdl.terms import CDLError, Term


@dataclass(frozen=True)
class Finding:
    """An error makes the problem invalid. A warning does not."""

    severity: Literal["error", "warning"]
    message: str
    note: Note | None = field(default=None, compare=False, repr=False)  # the same, with its code


def check_problem(problem: Problem) -> list[Finding]:
    return [Finding("error" if note.code == "cdl_fault" else "warning", note.message, note) for note in _notes(problem)]


def _notes(problem: Problem) -> Iterator[Note]:
    construction = Construction(problem.construction_cdl)
    is_drawn = bool(construction.points or construction.circles)
    for key in CDL_KEYS:
        for number, statement in enumerate(problem.statements(key), 1):
            where = _on_one_line(f"{key if key == 'goal_cdl' else f'{key} {number}'}, {statement[:80]}")
            try:
                term = parse_in(key, statement)
            except CDLError as error:
                yield Note.of("cdl_fault", where=where, fault=_on_one_line(str(error)))
                continue
            if str(term) != statement:
                yield Note.of("cdl_spelling", where=where, spelling=term)
            if is_drawn:
                yield from (Note.of("cdl_fault", where=where, fault=fault) for fault in misfits(term, construction))
    if not is_drawn:
        yield Note.of("cdl_no_construction")
    if problem.goal_cdl is None:
        yield Note.of("cdl_no_goal")


def _on_one_line(message: str) -> str:
    """A message quotes its statement, which may hold line breaks or a terminal's control codes."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in message)


def misfits(statement: Term, construction: Construction) -> list[str]:
    """Why a solver would drop a well-formed statement: it speaks of something that the construction lacks."""
    options = {inner for term in statement.walk() if term.name == "Either" for inner in term.walk()}
    terms = (term for term in statement.walk() if PREDICATES[term.name].pattern and term not in options)
    return list(dict.fromkeys(fault for term in terms for fault in _first(_misfits(term, construction))))


def segments_of(statement: Term) -> Iterator[str]:
    """The segments that must be drawn for a statement to fit."""
    for term in statement.walk():
        for kind, run in zip(PREDICATES[term.name].kinds, term.runs, strict=False):
            if kind in ("line", "angle", "polygon"):
                yield from map("".join, pairwise(run + run[0] if kind == "polygon" else run))


def _first(faults: Iterator[str]) -> list[str]:
    fault = next(faults, None)
    return [fault] if fault else []


def _misfits(term: Term, construction: Construction) -> Iterator[str]:
    predicate = PREDICATES[term.name]
    pattern, letters = "".join(predicate.pattern), "".join(term.runs)
    bound = str.maketrans(pattern, letters)
    if pattern.translate(bound) != letters:
        yield f"its points must repeat as in {Term(term.name, predicate.pattern)}"
    for kind, run in zip(predicate.kinds, term.runs, strict=True):
        yield from _missing(kind, run, construction)
    if len(term.runs) > 1:
        yield from _coinciding(predicate, term.runs)
    for line in predicate.collinear:
        a, middle, b = line.translate(bound)
        if not construction.between(a, middle, b):
            yield f"the construction does not put {middle} between {a} and {b}"
    if predicate.cocircular:
        circle, *points = predicate.cocircular.translate(bound)
        yield from _off_circle(circle, "".join(points), construction)
        on_ring = "".join(point for point in construction.circles.get(circle, "") if point in points)
        if "".join(points) not in rotations(on_ring):
            yield f"{''.join(points)} does not go counter-clockwise round circle {circle}"


def _coinciding(predicate: Predicate, runs: tuple[str, ...]) -> Iterator[str]:
    def repeats(forms: tuple[str, ...]) -> list[int]:
        letters = "".join(forms)
        return [letters.index(letter) for letter in letters]

    if predicate.kinds in (("polygon", "polygon"), ("arc", "arc")):  # these may share any points
        if runs[1] in (rotations(runs[0]) if predicate.kinds[0] == "polygon" else [runs[0]]):
            yield f"it relates {runs[0]} to itself"
    elif repeats(runs) not in map(repeats, (predicate.pattern, *predicate.special_cases)):
        yield f"its points must differ as in {Term(predicate.name, predicate.pattern)}"


def _missing(kind: str, run: str, construction: Construction) -> Iterator[str]:
    if kind in ("circle", "arc"):
        yield from _off_circle(run[0], run[1:], construction)
        if run[1:2] == run[2:] != "":
            yield f"the arc {run} ends where it starts"
        return
    if len(set(run)) < len(run):
        yield f"'{run}' repeats a point"
    for point in run:
        if point not in construction.points:
            yield f"the construction has no point {point}"
    for a, b in pairwise(run + run[0] if kind == "polygon" else run):
        if not construction.has_line(a, b):
            yield f"the construction has no line {a}{b}"
    if kind == "angle" and run[2] in construction.ray(run[1], run[0]):
        yield f"both arms of angle {run} are the same ray"
    if kind == "polygon" and not construction.is_polygon(run):
        reverse = run[0] + run[:0:-1]
        clockwise = construction.is_polygon(reverse)
        yield f"{run} goes clockwise: write {reverse}" if clockwise else f"the construction has no polygon {run}"


def _off_circle(circle: str, points: str, construction: Construction) -> Iterator[str]:
    if circle not in construction.circles:
        yield f"the construction has no circle {circle}"
    for point in points:
        if point not in construction.circles.get(circle, ""):
            yield f"the construction does not put {point} on circle {circle}"
