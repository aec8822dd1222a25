"""Figures with circles: chords, tangents, secants, and two circles."""

from cmath import rect
from math import acos

from fgeo_parser.datasets.generator.sketch import Sketch
from fgeo_parser.figure.plane import TURN, dot, unit


def chords(sketch: Sketch) -> None:
    centred, count = sketch.chance(0.85), sketch.rng.choice([3, 3, 4, 4, 4])
    o = sketch.circle(0j, 1, centred)
    if diameter := centred and sketch.chance(0.5):
        positions = [
            -1,
            1,
            sketch.direction(35, 75),
            sketch.rng.choice([sketch.direction(105, 145), sketch.direction(215, 325)]),
        ]
    else:
        positions = [sketch.direction(-30, 30) * rect(1, TURN * (0.25 + i / count)) for i in range(count)]
    ring = sketch.points(*positions[:count])
    pairs = [a + b for a in ring for b in ring if a < b]
    sketch.join(ring[:3], *sketch.rng.sample(pairs, sketch.rng.randint(1, len(pairs) - 1)), ring[-1] + ring[0])
    if diameter:
        sketch.facts.append(f"IsDiameterOfCircle({ring[:2]},{o})")
    if centred:
        sketch.join(*(o + name for name in sketch.rng.sample(ring, sketch.rng.randint(1 - diameter, 2))))


def bisected_chord(sketch: Sketch) -> None:
    o, end = sketch.circle(0j, 1, True), sketch.direction(-50, -20)
    a, b, middle = tuple(sketch.points(-end.conjugate(), end, end.imag * 1j))
    sketch.join(a + b, o + a, o + middle)
    sketch.perpendicular(o + middle + b)
    if sketch.chance(0.6):
        bottom = sketch.points(-1j)
        sketch.join(middle + bottom)
        if sketch.chance(0.5):
            top = sketch.points(1j)
            sketch.join(o + top + b * sketch.chance(0.5))
            sketch.facts.append(f"IsDiameterOfCircle({top}{bottom},{o})")


def tangents(sketch: Sketch) -> None:
    o, distance = sketch.circle(0j, 1, True), sketch.rng.uniform(1.6, 2.6)
    contact = rect(1, acos(1 / distance))
    p, a = tuple(sketch.points(distance, contact))
    sketch.join(p + a, o + a)
    sketch.facts.append(f"IsTangentOfCircle({p}{a},{o})")
    if sketch.chance(0.5):
        b = sketch.points(contact.conjugate())
        sketch.join(p + b + o)
        sketch.facts.append(f"IsTangentOfCircle({p}{b},{o})")
        third = sketch.rng.choice(["", "chord", "inscribed"])
        sketch.join(a + (sketch.points(sketch.direction(140, 220)) if third == "inscribed" else "") + b * bool(third))
    elif sketch.chance(0.6):
        near, far = tuple(sketch.points(1, -1))
        sketch.join(p + far + a * sketch.chance(0.7))
        sketch.facts.append(f"IsDiameterOfCircle({far}{near},{o})")
    else:
        sketch.join(o + p)


def secants(sketch: Sketch) -> None:
    o = sketch.circle(0j, 1, sketch.chance(0.4))
    p = sketch.points(outside := sketch.rng.uniform(1.7, 2.4))
    upper = _secant(sketch, p, sketch.direction(115, 165))
    if sketch.chance(0.35):
        lower = sketch.points(rect(1, -acos(1 / outside))) * 2
        sketch.join(p + lower[0])
        sketch.facts.append(f"IsTangentOfCircle({p}{lower[0]},{o})")
    else:
        lower = _secant(sketch, p, sketch.direction(195, 245))
    sketch.join(
        *sketch.rng.sample([upper[0] + lower[1], upper[1] + lower[0], upper[1] + lower[1]], sketch.rng.randint(0, 2))
    )
    if o in sketch.at:
        sketch.join(o + upper[1])


def _secant(sketch: Sketch, start: str, far: complex) -> str:
    """From a point outside the unit circle. Returns the near and the far point."""
    direction = unit(sketch.at[start] - far)
    ends = sketch.points(far - 2 * dot(direction, far) * direction, far)
    sketch.join(start + ends[1])
    return ends


def incircle(sketch: Sketch) -> None:
    o = sketch.circle(0j, 1, sketch.chance(0.7))
    contacts = [-1j, sketch.direction(15, 45), sketch.direction(135, 165)]
    corners = sketch.polygon(
        *(2 * contacts[i - 1] * contacts[i - 2] / (contacts[i - 1] + contacts[i - 2]) for i in range(3))
    )
    touching = sketch.points(*contacts)
    sketch.facts += [f"IsTangentOfCircle({corners[i - 1]}{touching[i]},{o})" for i in range(3)]
    if o in sketch.at:
        sketch.join(touching[1] + o + touching[2])


def two_circles(sketch: Sketch) -> None:
    radius = sketch.rng.uniform(0.55, 0.9)
    touching = sketch.chance(0.35)
    distance = 1 + radius * (1 if touching else sketch.rng.uniform(0.2, 0.6))
    o, p = sketch.circle(0j, 1, True), sketch.circle(complex(distance), radius, True)
    sketch.join(o + p)
    if touching:
        normal = rect(1, acos((1 - radius) / distance))
        a, b, _ = tuple(sketch.points(normal, distance + radius * normal, 1))
        sketch.join(o + a + b + p)
        sketch.facts += [f"IsTangentOfCircle({b}{a},{o})", f"IsTangentOfCircle({a}{b},{p})"]
    else:
        meeting = rect(1, acos((1 + distance**2 - radius**2) / (2 * distance)))
        a, _ = tuple(sketch.points(meeting, meeting.conjugate()))
        sketch.join(o + a + p)
