"""One letter for every vertex and circle, as CDL needs, whatever the picture shows."""

from itertools import chain
from string import ascii_uppercase

from fgeo_parser.errors import InputError
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.linework import Linework

_CORNER_LETTERS = "ABC"  # books do not give these to a foot or a crossing that is added to a lettered figure
_COLUMN = 8  # pixels; bare vertices are lettered from left to right, and downwards within a column


def give_letters(work: Linework, spoken: set[str]) -> tuple[dict[str, str], dict[FittedCircle, str]]:
    """Returns the letters that stand for names such as A', and the circles'. Those `spoken` by the text go last."""
    free = [letter for letter in ascii_uppercase if letter not in {vertex.name for vertex in work.vertices}]
    free.sort(key=lambda letter: letter in spoken)
    is_lettered = any(vertex.name for vertex in work.vertices)
    inner = {vertex for stroke in work.strokes for vertex in work.along(stroke)[1:-1]} if is_lettered else set()
    centres = list(dict.fromkeys(work.centres.values()))
    if centres and not centres[0].name and "O" in free:
        centres[0].name = free.pop(free.index("O"))
    primed = [vertex for vertex in work.vertices if len(vertex.name) > 1]
    # Where letters run short, crossings go without, and `formalise` says so.
    needed = [v for v in work.vertices if not v.name and (v.kind == "end" or v in centres)]
    spare = len(free) - len(primed) - len(needed) - len(work.circles) + len(centres)
    if spare < 0:
        raise InputError(f"The figure has more points than CDL has letters, which is {len(ascii_uppercase)}.")
    optional = [vertex for vertex in work.vertices if not vertex.name and vertex not in needed]
    optional.sort(key=lambda vertex: vertex.kind != "crossing")
    work.vertices = [vertex for vertex in work.vertices if vertex not in optional[spare:]]
    renamed = {}
    bare = sorted(optional[:spare] + needed, key=lambda v: (len(v.curves) < 2, round(v.at.real / _COLUMN), v.at.imag))
    for vertex in chain(primed, bare):
        avoided = _CORNER_LETTERS if vertex in inner else ""
        free.remove(letter := min(free, key=lambda letter: (letter in spoken, letter in avoided)))
        if vertex.name:
            renamed[vertex.name] = letter
        vertex.name = letter
    circles: dict[FittedCircle, str] = {}
    for circle, centre in work.centres.items():
        circles[circle] = free.pop(0) if centre.name in circles.values() else centre.name
    return renamed, circles
