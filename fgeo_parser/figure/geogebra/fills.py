"""The filled polygons, circles and sectors of a .ggb file, as a figure's regions."""

from collections.abc import Iterable

import numpy as np

from fgeo_parser.figure.colours import colour_word
from fgeo_parser.figure.geogebra.objects import Item, Objects
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.plane import TURN, sweep
from fgeo_parser.figure.regions import shade

_TINT = 0.15  # GeoGebra gives every new polygon a fill that is fainter than this
_WHITE, _OPAQUE = 250, 0.9
_ARC_STEPS = 64


def with_fills(figure: Figure, objects: Objects, reserved: Iterable[str]) -> Figure:
    """The tint that every polygon has counts only where nothing is filled on purpose. Opaque white rubs out."""
    shapes = [item for item in objects.values() if item.shown and item.type in ("polygon", "conic", "conicpart")]
    filled = [item for item in shapes if _opacity(item) > _TINT and _colour(item) != "white"]
    filled = filled or [item for item in shapes if 0 < _opacity(item) <= _TINT]
    erasers = [item for item in shapes if _opacity(item) > _OPAQUE and _colour(item) == "white"]
    fills = [
        (rim, _colour(item)) for item in shapes if item in filled + erasers and len(rim := _rim(item, objects)) > 2
    ]
    if not fills:
        return figure
    shaded = shade(figure, fills, reserved)
    shaded.regions = [region for region in shaded.regions if region.colour != "white"]
    return shaded if shaded.regions else figure


def _is_hatched(item: Item) -> bool:
    return item.get("objColor", "fillType", "0") != "0"


def _opacity(item: Item) -> float:
    return 1.0 if _is_hatched(item) else item.number("objColor", "alpha", 0)


def _colour(item: Item) -> str:
    channels = np.nan_to_num([item.number("objColor", channel, 0) for channel in "rgb"]).clip(0, 255)
    if _is_hatched(item):
        return "hatched"
    word = "white" if channels.min() > _WHITE else colour_word(*channels)
    return "grey" if word == "black" and _opacity(item) < _OPAQUE else word


def _rim(item: Item, objects: Objects) -> list[complex]:
    if item.type == "polygon":  # a regular one's other corners are among its outputs
        return [at for name in item.inputs + item.outputs if (at := objects.position(name)) is not None]
    if (ring := objects.circle(item)) is None:
        return []
    centre, radius = ring
    start, turn = centre + radius, TURN
    if item.type == "conicpart":
        if (ends := objects.arc(item, centre, radius)) is None:
            return []
        start, turn = ends[0], float(sweep(ends[0], centre, ends[1]))
    arc = centre + (start - centre) * np.exp(1j * np.linspace(0, turn, _ARC_STEPS))
    return [*arc.tolist(), *[centre] * item.command.endswith("Sector")]
