"""Where the placer begins: near a picture's coordinates, or at random with the layout roughly right."""

from contextlib import suppress

import numpy as np

from fgeo_parser.cdl import Term
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.placing.least_squares import Array
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.figure.placing.system import System

# How far along its line a point may start, where 0 and 1 are the line's own points.
_REACH = {"OnSegment": (0.15, 0.85), "OnLine": (-1.2, 2.2), "OnRay": (0.15, 2.2), "OnExtension": (1.2, 2.2)}
_SQUASH = (0.1, 0.4)
_HOP = 4.0  # times the spread of the figure's points
_LOG_SCALE = 2.0
_VARIABLE_RANGE = (0.3, 5.0)  # of asinh, so from 0.3 to 74
_NEGATIVE_SHARE = 0.15  # of the variables' starts


def near(system: System, figure: Figure, count: int, jitter: float, rng: np.random.Generator) -> Array:
    """Vectors in rows. Each is shaken, so that no answer can rest on how the picture happens to be drawn."""
    drawn, size = Placement.of(figure), figure.size / 2
    middle = _origin(system, figure)
    at = {name: np.full(count, (place - middle) / size) for name, place in drawn.at.items()}
    radii = {name: np.full(count, radius / size) for name, radius in drawn.radii.items()}
    vectors = _filled(system, at, radii, count, rng)
    vectors[:, : 2 * system.node_count] += jitter * rng.normal(size=(count, 2 * system.node_count))
    return vectors


def _origin(system: System, figure: Figure) -> complex:
    """Where the picture has the point (0, 0), if the givens have coordinates. Otherwise its middle."""
    stated: dict[str, complex] = {}
    for fact in system.facts:
        match fact:
            case Term("Equal", (Term("XOfPoint" | "YOfPoint" as name, (str(point),)), value)) if point in figure.points:
                with suppress(ValueError):
                    stated[point] = stated.get(point, 0) + float(str(value)) * (1 if name == "XOfPoint" else 1j)
    given = np.array([*stated.values()])
    if len(set(given)) < 2:
        return complex(np.mean([*Placement.of(figure).at.values()]))
    drawn = np.array([figure.points[point] for point in stated])
    return complex(drawn.mean() - given.mean() * drawn.std() / given.std())


def scattered(system: System, count: int, rng: np.random.Generator) -> Array:
    return _filled(system, {}, {}, count, rng)


def skewed(system: System, count: int, rng: np.random.Generator) -> Array:
    """Scattered, and then squashed in some direction, for the thin figures that nearly regular starts never reach."""
    vectors, nodes = scattered(system, count, rng), system.node_count
    turned = (vectors[:, :nodes] + 1j * vectors[:, nodes : 2 * nodes]) * np.exp(2j * np.pi * rng.random((count, 1)))
    squashed = (turned.real + 1j * turned.imag * rng.uniform(*_SQUASH, (count, 1))) * np.exp(
        2j * np.pi * rng.random((count, 1))
    )
    return np.hstack([squashed.real, squashed.imag, vectors[:, 2 * nodes :]])


def hopped(system: System, found: Array, count: int, rng: np.random.Generator) -> Array:
    """Figures that were found, each with one point thrown far off, so that it may settle on another side."""
    vectors, nodes, rows = np.resize(found, (count, system.size)), system.node_count, np.arange(count)
    reach = _HOP * np.hypot(vectors[:, :nodes].std(axis=1), vectors[:, nodes : 2 * nodes].std(axis=1))
    throws = reach * np.exp(2j * np.pi * rng.random(count))
    vectors[rows, rows % nodes] += throws.real
    vectors[rows, nodes + rows % nodes] += throws.imag
    return vectors


def _filled(
    system: System, at: dict[str, Array], radii: dict[str, Array], count: int, rng: np.random.Generator
) -> Array:
    """Gives a place to whatever lacks one."""
    for circle in system.circles:
        radii.setdefault(circle, rng.uniform(0.5, 1.1, count))
        node = next(name for name, place in system.index.items() if place == system.index[circle.lower()])
        centre = at.setdefault(node, 0.4 * _anywhere(count, rng) if at else np.zeros(count, complex))
        at.setdefault(circle.lower(), centre)
    layout = sorted(system.facts, key=lambda fact: fact.name not in ("Cocircular", "OnCircle"))
    for fact in layout:
        _place(fact, at, radii, count, rng)
    nodes = np.zeros((system.node_count, count), complex)
    for name, place in reversed(system.index.items()):
        nodes[place] = at[name] if name in at else _anywhere(count, rng)
    signs = np.where(rng.random((len(system.variables), count)) < _NEGATIVE_SHARE, -1, 1)
    variables = signs * rng.uniform(*_VARIABLE_RANGE, signs.shape)
    sizes = [*(np.log(radii[circle]) for circle in system.circles), np.full(count, _LOG_SCALE)]
    return np.vstack([nodes.real, nodes.imag, *sizes, variables]).T


def _place(fact: Term, at: dict[str, Array], radii: dict[str, Array], count: int, rng: np.random.Generator) -> None:
    runs = fact.runs
    if fact.name in ("OnCircle", "Cocircular") and len(runs) == 2:
        points, circle = runs if fact.name == "OnCircle" else runs[::-1]
        turns = rng.random((len(points), count))
        turns = np.sort(turns, axis=0) if fact.name == "Cocircular" else turns
        for point, turn in zip(points, turns, strict=True):
            at.setdefault(point, at[circle.lower()] + radii[circle] * np.exp(2j * np.pi * turn))
    elif fact.name == "Polygon":
        _place_polygon(runs[0], rng.choice([-1, 1], count), at, rng)
    elif fact.name == "Shape" and len(runs) > 2 and all(len(edge) == 2 for edge in runs):
        _place_polygon("".join(edge[0] for edge in runs), np.ones(count), at, rng)
    elif fact.name in _REACH:
        for end in runs[1]:
            at.setdefault(end, _anywhere(count, rng))
        a, b = (at[end] for end in runs[1])
        at.setdefault(runs[0], a + (b - a) * rng.uniform(*_REACH[fact.name], count))


def _place_polygon(corners: str, winding: Array, at: dict[str, Array], rng: np.random.Generator) -> None:
    """A rough regular polygon, laid on those of its corners that have a place."""
    turns = (np.arange(len(corners))[:, None] + rng.uniform(-0.35, 0.35, (len(corners), len(winding)))) / len(corners)
    shape = dict(zip(corners, np.exp(2j * np.pi * (winding * turns + rng.random(len(winding)))), strict=True))
    known = [corner for corner in corners if corner in at][:2]
    factor = (at[known[1]] - at[known[0]]) / (shape[known[1]] - shape[known[0]]) if len(known) == 2 else 1
    shift = at[known[0]] - factor * shape[known[0]] if known else 0
    for corner in corners:
        at.setdefault(corner, factor * shape[corner] + shift)


def _anywhere(count: int, rng: np.random.Generator) -> Array:
    return 0.7 * (rng.normal(size=count) + 1j * rng.normal(size=count))
