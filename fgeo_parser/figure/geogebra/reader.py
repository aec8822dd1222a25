"""A .ggb file as a `Figure`."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lxml import etree

from fgeo_parser.cdl import Term
from fgeo_parser.errors import InputError
from fgeo_parser.figure.geogebra.annotations import Annotations
from fgeo_parser.figure.geogebra.archive import read_xml
from fgeo_parser.figure.geogebra.commands import CommandFacts
from fgeo_parser.figure.geogebra.fills import with_fills
from fgeo_parser.figure.geogebra.objects import Objects
from fgeo_parser.figure.geogebra.strokes import STRAIGHT, Strokes
from fgeo_parser.figure.model import MAX_OBJECTS, Figure
from fgeo_parser.figure.plane import cross, sweep, unit

_READ = {"point", "polygon", "polyline", "conic", "conicpart", "angle", "text", *STRAIGHT}
_CONTROLS = {"numeric", "boolean", "button", "textfield"}
_SOLIDS = {"polyhedron", "quadric", "quadricpart", "quadriclimited", "net"}
_MAX_TEXTS = 200


def read_ggb(path: str | os.PathLike[str], reserved: Iterable[str] = ()) -> tuple[Figure, list[str]]:
    """The figure, and warnings about what was skipped. Renamed points get the letters in `reserved` last."""
    return read_with_facts(path, reserved)[:2]


def read_with_facts(path: str | os.PathLike[str], reserved: Iterable[str] = ()) -> tuple[Figure, list[str], list[Term]]:
    """As `read_ggb`, and also the facts that the file's commands state, which a figure has no place for."""
    root = read_xml(path)
    try:
        objects = Objects(root.find("construction"))
        figure, warnings = _read(root, objects, set(reserved))
    except InputError as error:
        raise InputError(f"{path} cannot be used: {error}.") from error
    except ArithmeticError as error:
        raise InputError(f"{path} cannot be used: its coordinates are too extreme to compute with.") from error
    figure.check()
    figure = with_fills(figure, objects, reserved)
    return figure, warnings, CommandFacts(objects, figure).facts()


def _read(root: etree._Element, objects: Objects, reserved: set[str]) -> tuple[Figure, list[str]]:
    shown = [item for item in objects.values() if item.shown]
    if solids := [item for item in shown if item.type.endswith("3d") or item.type in _SOLIDS]:
        raise InputError(
            f"it is a 3D figure ({solids[0].label:.20} is a {solids[0].type:.20}), and CDL is for the plane"
        )
    if len(shown) > MAX_OBJECTS or sum(item.type == "text" for item in shown) > _MAX_TEXTS:
        raise InputError(f"it shows more than the limit of {MAX_OBJECTS} objects or {_MAX_TEXTS} texts")
    strokes = Strokes(objects)
    for item in shown:
        if item.type not in _READ | _CONTROLS:
            strokes.skipped[f"{item.type or item.command or 'formula':.20}, which CDL cannot express"].append(
                item.label
            )
    strokes.points.letters(reserved)  # too many points are refused before texts are matched to them
    if not strokes.figure.segments and not strokes.figure.circles and (strokes.skipped or not strokes.points.places):
        raise InputError("it shows no segment, line or circle" + "".join(f". {what}" for what in _skipped(strokes)))
    Annotations(strokes, root)
    figure = _lettered(strokes, reserved)
    return figure, [*(f"{what}." for what in _skipped(strokes)), *_doubtful_marks(figure)]


def _skipped(strokes: Strokes) -> list[str]:
    return [f"Skipped {_listed(labels)} ({reason})" for reason, labels in strokes.skipped.items()]


def _listed(labels: list[str]) -> str:
    shown = ", ".join(label[:50] for label in labels[:8])
    return f"{shown} and {len(labels) - 8} more" if len(labels) > 8 else shown


def _lettered(strokes: Strokes, reserved: set[str]) -> Figure:
    draft, places = strokes.figure, strokes.points.places
    letters = strokes.points.letters(reserved)
    figure = Figure({letters[key]: place.position for key, place in places.items()})
    figure.unlabelled = {letters[key] for key, place in places.items() if not place.labelled}
    named = ((name, letters[key]) for key, place in places.items() if place.labelled for name in place.names)
    figure.renamed = {name: letter for name, letter in named if name != letter and name not in figure.points}
    table = str.maketrans(letters)
    centres = {circle.name: letters.get(draft.centre_point(circle) or "") for circle in draft.circles}
    for circle in draft.circles:
        spare = figure.spare_letters(avoid=reserved - {"O"})
        wishes = [strokes.circle_names.get(circle.name), centres[circle.name], *sorted(spare, key=lambda c: c != "O")]
        free = {*spare, *wishes[:2]} - {other.name for other in figure.circles}
        name = next((wish for wish in wishes if wish and wish in free), None)
        if name is None:
            raise InputError("its points and circles need more than the 26 letters that CDL has")
        table[ord(circle.name)] = name
        figure.circles.append(replace(circle, name=name, arcs=tuple(arc.translate(table) for arc in circle.arcs)))
    figure.segments = [replace(segment, ends=segment.ends.translate(table)) for segment in draft.segments]
    figure.labels = [replace(label, points=label.points.translate(table)) for label in draft.labels]
    figure.marks = [replace(mark, points=mark.points.translate(table)) for mark in draft.marks]
    return figure


def _doubtful_marks(figure: Figure) -> Iterator[str]:
    """A decoration is only a style. It is taken as a given, but one that the drawing contradicts may be a slip."""
    groups = defaultdict(list)
    for mark in figure.marks:
        groups[mark.kind, mark.count, len(mark.points)].append(mark.points)
    for (kind, _, size), runs in groups.items():
        corners = [[figure.points[name] for name in (figure.oriented(run) if size == 3 else run)] for run in runs]
        if kind == "arrows":
            errors = [cross(unit(b - a), unit(corners[0][1] - corners[0][0])) for a, b in corners]
        else:
            sizes = [sweep(*at[::-1]) if size == 3 else abs(at[1] - at[0]) for at in corners]
            errors = [(each - sizes[0]) / (max(sizes) or 1) for each in sizes]
        if max(map(abs, errors)) > 0.02:
            yield f"{_listed(runs)} are marked as {'parallel' if kind == 'arrows' else 'equal'}, but are not drawn so."
