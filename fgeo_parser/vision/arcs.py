"""Arcs fitted again to the corners that they join.

An arc that leaves a corner along a side is lost in that side for a while, so its first fit ends short or long.
"""

from cmath import phase, rect
from dataclasses import replace
from itertools import product
from math import sqrt

import numpy as np

from fgeo_parser.figure.plane import TURN, circle_through, sweep, unit
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import LETTER_HEIGHT, Detections, sample
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import NEAR, nearest

_CENTRE_SLACK = 0.2  # of the radius: how far the first fit's centre may be from the true one
_AS_GOOD = 0.9  # a centre at a corner or on the chord wins if its arc has this share of the best support
_LEAST_SUPPORT = 0.45
_OFF_ARC = 1.5 * NEAR
_MOSTLY, _LONGEST_PIECE = 0.8, 0.6  # the share of a piece that lies on its arc, and its length over the radius
_ALONG = np.linspace(0.05, 0.95, 40)
_PIECE = 3.5 * LETTER_HEIGHT  # a stroke that follows an arc and is shorter than this is a piece of it


def join_arcs(
    circles: list[FittedCircle], strokes: list[Stroke], detections: Detections
) -> tuple[list[FittedCircle], list[Stroke]]:
    """The circles, and the strokes that are not pieces of them."""
    support = np.maximum(detections.map("circle"), 0.5 * detections.maps.max(0))
    arcs = [circle for circle in circles if len(circle.spans) == 1]
    strokes = [stroke for stroke in strokes if not any(_is_piece(stroke, arc) for arc in arcs)]
    corners = [end for stroke in strokes for end in (stroke.a, stroke.b)]
    return [_joined(circle, corners, support) if circle in arcs else circle for circle in circles], strokes


def _is_piece(stroke: Stroke, arc: FittedCircle) -> bool:
    length = abs(stroke.b - stroke.a)
    middle = (stroke.a + stroke.b) / 2
    is_short = length < _PIECE or abs(nearest(arc, middle) - middle) > 2 * NEAR  # or it carries the arc on
    return (
        is_short and length < _LONGEST_PIECE * arc.radius and bool(np.quantile(arc.miss(stroke.path()), _MOSTLY) < NEAR)
    )


def _joined(arc: FittedCircle, corners: list[complex], support: np.ndarray) -> FittedCircle:
    [(start, turn)] = arc.spans
    hidden = sqrt(2 * arc.radius * NEAR) + NEAR  # so far along, a tangent is still beside its circle

    def ends_near(angle: float) -> list[complex]:
        end = arc.centre + rect(arc.radius, angle)
        near = [at for at in corners if abs(at - end) < hidden and arc.miss(at) < _OFF_ARC]
        return sorted(near, key=lambda at: abs(at - end))[:3] or [end]

    def weigh(a: complex, b: complex, centre: complex) -> tuple[float, FittedCircle]:
        radius, swept = (abs(a - centre) + abs(b - centre)) / 2, float(sweep(a, centre, b))
        path = centre + radius * unit(a - centre) * np.exp(1j * swept * _ALONG)
        is_same_arc = abs(swept - turn) < TURN / 6
        fitted = replace(arc, centre=centre, radius=radius, spans=[(phase(a - centre), swept)], oval=0j)
        return float(sample(support, path).mean()) if is_same_arc else 0.0, fitted

    middle = arc.centre + rect(arc.radius, start + turn / 2)
    options = []
    for a, b in product(ends_near(start), ends_near(start + turn)):
        if abs(a - b) > 2 * NEAR and (a in corners or b in corners):
            score, fitted = weigh(a, b, complex(circle_through(a, middle, b)[0]))
            options.append((_AS_GOOD * score, fitted))
            special = (at for at in (*corners, (a + b) / 2) if abs(at - arc.centre) < _CENTRE_SLACK * arc.radius + NEAR)
            options += [weigh(a, b, at) for at in special if abs(abs(a - at) - abs(b - at)) < _OFF_ARC]
    score, best = max(options, key=lambda option: option[0], default=(0, arc))
    first = sample(support, arc.towards(np.exp(1j * (start + turn * _ALONG)))).mean()
    return best if score > max(_LEAST_SUPPORT, _AS_GOOD**2 * first) else arc
