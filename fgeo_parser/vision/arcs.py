"""Arcs fitted again to the corners that they join.

An arc that leaves a corner along a side is lost in that side for a while, so its first fit ends short or long.
"""

from cmath import phase, rect
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from math import sqrt

import numpy as np

from fgeo_parser.figure.plane import TURN, circle_through, sweep, unit
from fgeo_parser.vision.circles import FittedCircle
from fgeo_parser.vision.detections import LETTER_HEIGHT, Detections, sample
from fgeo_parser.vision.ink import Ink
from fgeo_parser.vision.lines import Stroke
from fgeo_parser.vision.linework import NEAR, nearest
from fgeo_parser.vision.words import Word

_CENTRE_SLACK = 0.2  # of the radius: how far the first fit's centre may be from the true one
_AS_GOOD = 0.9  # a centre at a corner or on the chord wins if its arc has this share of the best support
_LEAST_SUPPORT = 0.45
_OFF_ARC, _BESIDE = 1.5 * NEAR, 2.2 * NEAR
_INK_ALONE = 0.8  # the support that ink gives where the detector saw no arc
_BENDS, _JOINT = (0.08, 0.6), 1.5 * LETTER_HEIGHT  # radians and pixels between the strokes of one arc
_WHOLE = 0.95
_MOST_LOST = TURN / 6
_MOSTLY, _LONGEST_PIECE = 0.8, 0.6  # the share of a piece that lies on its arc, and its length over the radius
_ALONG = np.linspace(0.05, 0.95, 40)
_PIECE = 3.5 * LETTER_HEIGHT  # a stroke that follows an arc and is shorter than this is a piece of it
_FEWEST_PIECES = 3
_JOINT_SHIFTS = (0, -1, 1, -2, 2, -3, 3)  # pixels by which the middle of such a chain may be off its arc
_MOST_CORNERS = 3  # that are tried for each end
_RADIUS_WAYS = np.exp(1j * np.radians(np.arange(0, 360, 2)))


def join_arcs(
    circles: list[FittedCircle], strokes: list[Stroke], detections: Detections, ink: Ink
) -> tuple[list[FittedCircle], list[Stroke]]:
    """The circles, and the strokes that are not pieces of them."""

    def support(path: np.ndarray) -> float:
        return float(np.maximum(sample(detections.map("circle"), path), _INK_ALONE * ink.at(path)).mean())

    for arc in list(_seen_as_strokes(strokes, ink)):
        if not _is_known(arc, circles):
            circles, strokes = [*circles, arc], [s for s in strokes if arc.miss(s.path()).max() > _BESIDE]
    arcs = [circle for circle in circles if len(circle.spans) == 1]
    strokes = [stroke for stroke in strokes if not any(_is_piece(stroke, arc, strokes) for arc in arcs)]
    corners = [end for stroke in strokes for end in (stroke.a, stroke.b)]
    return [_joined(circle, corners, support) if circle in arcs else circle for circle in circles], strokes


def _seen_as_strokes(strokes: list[Stroke], ink: Ink) -> Iterator[FittedCircle]:
    """Beside hatching, an arc may be seen as a chain of three strokes or more. The ink then follows a circle."""
    turned = {s: (s, Stroke(s.b, s.a)) for s in strokes}

    def chain_from(chain: list[Stroke]) -> list[Stroke]:
        last = chain[-1]
        nexts = (each for pair in turned.values() for each in pair if abs(each.a - last.b) < _JOINT)
        bent = [s for s in nexts if _BENDS[0] < phase((s.b - s.a) / (last.b - last.a)) < _BENDS[1] and s not in chain]
        return chain_from([*chain, bent[0]]) if bent else chain

    chains = [chain_from([each]) for pair in turned.values() for each in pair]
    used: set[Stroke] = set()
    for chain in sorted((each for each in chains if len(each) >= _FEWEST_PIECES), key=len, reverse=True):
        a, b, joint = chain[0].a, chain[-1].b, chain[len(chain) // 2].a
        for step in _JOINT_SHIFTS if used.isdisjoint(chain) and abs(a - b) > _PIECE else ():
            centre, radius = circle_through(a, joint + step * 1j * unit(b - a), b)
            turn = float(sweep(a, centre, b))
            band = (radius + np.array([[-1], [0], [1]])) * unit(a - centre) * np.exp(1j * turn * _ALONG)
            if ink.at(centre + band).any(0).mean() > _WHOLE:
                used.update(chain)
                yield FittedCircle(complex(centre), float(radius), [(phase(a - centre), turn)], False)
                break


def _is_known(arc: FittedCircle, circles: list[FittedCircle]) -> bool:
    return any(abs(c.centre - arc.centre) + abs(c.radius - arc.radius) < _CENTRE_SLACK * arc.radius for c in circles)


def _is_piece(stroke: Stroke, arc: FittedCircle, strokes: list[Stroke]) -> bool:
    """A longer stroke that follows the arc may be a chord, unless one of its ends meets no other stroke."""
    length, others = abs(stroke.b - stroke.a), [other for other in strokes if other is not stroke]
    is_loose = any(all(abs(nearest(other, end) - end) > NEAR for other in others) for end in (stroke.a, stroke.b))
    follows = bool(np.quantile(arc.miss(stroke.path()), _MOSTLY) < NEAR)
    return follows and length < _LONGEST_PIECE * arc.radius and (length < _PIECE or is_loose)


def overlooked_radii(circles: list[FittedCircle], strokes: list[Stroke], words: list[Word], ink: Ink) -> list[Stroke]:
    """A short radius under its label is easily taken for part of the writing."""
    found = []
    for circle in circles:
        is_labelled = any(word.writing.number and abs(word.middle - circle.centre) < circle.radius for word in words)
        if is_labelled and all(abs(nearest(s, circle.centre) - circle.centre) > 2 * NEAR for s in strokes):
            rim = circle.towards(_RADIUS_WAYS)
            inked = ink.at(circle.centre + (rim[:, None] - circle.centre) * _ALONG).mean(1)
            if inked.max() > _WHOLE:
                found.append(Stroke(circle.centre, complex(rim[inked.argmax()])))
    return found


def _joined(arc: FittedCircle, corners: list[complex], support: Callable[[np.ndarray], float]) -> FittedCircle:
    [(start, turn)] = arc.spans
    hidden = sqrt(2 * arc.radius * _BESIDE) + LETTER_HEIGHT  # so far along, a tangent is still beside its circle

    def ends_near(angle: float, onwards: int) -> list[complex]:
        end = arc.centre + rect(arc.radius, angle)

        def is_reached(at: complex) -> bool:
            more = onwards * phase((at - arc.centre) / (end - arc.centre))
            path = arc.centre + (end - arc.centre) * np.exp(1j * onwards * more * _ALONG)
            return (
                0 < more < _MOST_LOST
                and support(path + (at - arc.towards(unit(at - arc.centre))) * _ALONG) > _AS_GOOD * _INK_ALONE
            )

        near = [at for at in corners if arc.miss(at) < _BESIDE and (abs(at - end) < hidden or is_reached(at))]
        return sorted(near, key=lambda at: abs(at - end))[:_MOST_CORNERS] or [end]

    def weigh(a: complex, b: complex, centre: complex) -> tuple[float, FittedCircle]:
        radius, swept = (abs(a - centre) + abs(b - centre)) / 2, float(sweep(a, centre, b))
        path = centre + radius * unit(a - centre) * np.exp(1j * swept * _ALONG)
        is_same_arc = abs(swept - turn) < _MOST_LOST
        fitted = replace(arc, centre=centre, radius=radius, spans=[(phase(a - centre), swept)], oval=0j)
        return support(path) if is_same_arc else 0.0, fitted

    middle = arc.centre + rect(arc.radius, start + turn / 2)
    options = []
    for a, b in product(ends_near(start, -1), ends_near(start + turn, 1)):
        if abs(a - b) > 2 * NEAR and (a in corners or b in corners):
            score, fitted = weigh(a, b, complex(circle_through(a, middle, b)[0]))
            options.append((_AS_GOOD * score, fitted))
            special = (at for at in (*corners, (a + b) / 2) if abs(at - arc.centre) < _CENTRE_SLACK * arc.radius + NEAR)
            options += [weigh(a, b, at) for at in special if abs(abs(a - at) - abs(b - at)) < _OFF_ARC]
    score, best = max(options, key=lambda option: option[0], default=(0, arc))
    first = support(arc.towards(np.exp(1j * (start + turn * _ALONG))))
    return best if score > max(_LEAST_SUPPORT, _AS_GOOD**2 * first) else arc
