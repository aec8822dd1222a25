"""The shapes of school books: polygons, composite shapes, sectors and rings. Each is a few units wide."""

import random
from cmath import phase, rect
from itertools import pairwise
from math import pi

from fgeo_parser.figure.plane import TURN, foot
from fgeo_parser.training.examples.detector.synthetic.scene import Arc, Scene, arc_between


def school_scene(rng: random.Random) -> Scene:
    return rng.choices(list(_SHAPES), list(_SHAPES.values()))[0](rng)


def _triangle(rng: random.Random) -> Scene:
    x = rng.choice([0, 0, 2, rng.uniform(0.5, 3.5), rng.uniform(0.5, 3.5), rng.uniform(-1.5, -0.5)])
    apex = complex(x, -rng.uniform(1.2, 4.5))
    scene = Scene(closed=True).polygon([0j, 4 + 0j, apex])
    if x and rng.random() < 0.5:
        scene.helpers.append((apex, complex(x)))
    if not x and rng.random() < 0.2:
        scene.helpers.append((0j, complex(foot(0j, 4 + 0j, apex))))
    if x < 0 and scene.helpers:
        scene.helpers.append((0j, complex(x)))
    return scene


def _quadrilateral(rng: random.Random) -> Scene:
    height, shear = rng.choice([4, rng.uniform(1, 3.5), rng.uniform(1.5, 3)]), rng.uniform(0.4, 1.4)
    left, right = rng.choice([(0, 4), (0, 4), (shear, 4 + shear), (shear, 4 - shear), (0, 4 - shear), (shear, 3)])
    corners = [0j, 4 + 0j, complex(right, -height), complex(left, -height)]
    if rng.random() < 0.12:  # a kite
        corners = [0j, complex(shear + 0.6, 1.4), 4 + 0j, complex(shear + 0.6, -1.4)]
    scene = Scene(closed=True).polygon(corners)
    if left and corners[1] == 4 and rng.random() < 0.55:
        scene.helpers.append((corners[3], complex(left)))
    on_sides = [a + (b - a) * rng.choice([0.5, rng.uniform(0.2, 0.8)]) for a, b in scene.segments]
    for _ in range(rng.choice([0, 0, 0, 1, 2, 3, 4])):
        a, b = rng.sample(corners + corners + on_sides, 2)
        scene.segments.append((a, b))
    return scene


def _rectilinear(rng: random.Random) -> Scene:
    """Columns side by side, each with its own top and bottom."""
    tops: list[complex] = []
    bottoms: list[complex] = []
    x, level = 0.0, rng.random() < 0.7
    scene = Scene(closed=True)
    for _ in range(rng.choice([2, 2, 3, 3, 4])):
        width, top, bottom = rng.uniform(0.8, 2.2), -rng.choice([1, 1.7, 2.5, 3.5]), 0 if level else rng.choice([0, 1])
        if x:
            scene.helpers += [(complex(x, max(top, tops[-1].imag)), complex(x, 0))] if rng.random() < 0.25 else []
        tops += [complex(x, top), complex(x + width, top if rng.random() < 0.85 else top - 1)]
        bottoms += [complex(x, bottom), complex(x + width, bottom)]
        x += width
    outline = tops + bottoms[::-1]
    ring = [at for at, after in zip(outline, outline[1:] + outline[:1], strict=True) if at != after]
    turns = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
    return scene.polygon([at for before, at, after in turns if abs(phase((after - at) / (at - before))) > 1e-6])


def _tiles(rng: random.Random) -> Scene:
    """Squares in a row or on a grid, or one inside another."""
    scene, kind = Scene(closed=True), rng.choice(["row", "grid", "nested"])
    if kind == "row":
        x = 0.0
        for side in (rng.uniform(1, 3) for _ in range(rng.choice([2, 2, 3]))):
            scene.polygon(_rectangle(complex(x), side, side))
            x += side
    elif kind == "grid":
        wide = rng.choice([1, 1, rng.uniform(1, 2)])
        for cell in rng.sample(range(9), rng.randint(3, 9)):
            scene.polygon(_rectangle(complex(cell % 3 * wide, cell // 3), wide, 1))
    else:
        width, height, rim = 4, rng.choice([4, rng.uniform(2.5, 4)]), rng.uniform(0.3, 0.9)
        share = rng.choice([0.5, rng.uniform(0.2, 0.4)])
        scene.polygon(_rectangle(0j, width, height))
        turned = [a + (b - a) * share for a, b in scene.segments]
        scene.polygon(rng.choice([turned, _rectangle(complex(rim, -rim), width - 2 * rim, height - 2 * rim)]))
    if kind != "nested" and rng.random() < 0.5:
        scene.polygon(rng.sample(scene.points, 3))
    return scene


def _with_caps(rng: random.Random) -> Scene:
    """A rectangle or a triangle with half discs and triangles on its sides, or cut out of them."""
    height, scene = rng.uniform(1.8, 4), Scene(closed=True)
    corners = rng.choice([_rectangle(0j, 4, height)] * 2 + [[0j, 4 + 0j, complex(rng.choice([0, 2]), -height)]])
    capped = rng.sample(range(len(corners)), rng.choice([1, 1, 2, 3]))
    for side, (a, b) in enumerate(pairwise([*corners, corners[0]])):
        if side not in capped:
            scene.segments.append((a, b))
            continue
        if rng.random() < 0.7:
            inward = rng.random() < 0.25
            scene.arcs.append(arc_between((a + b) / 2, *((a, b) if inward else (b, a))))
            scene.loose += [a, b] + ([(a + b) / 2] if rng.random() < 0.3 else [])
        else:
            apex = a + (b - a) * complex(rng.choice([0, 0.5, 0.5]), rng.uniform(0.3, 0.7))
            scene.segments += [(a, apex), (apex, b)]
        rng.choice([scene.segments, scene.helpers, []]).append((a, b))
    return scene


def _sector(rng: random.Random) -> Scene:
    turn = rng.choice([pi / 2, pi, 1.5 * pi, rng.uniform(0.5, 2.6), rng.uniform(0.5, 2.6), rng.uniform(3.5, 5.7)])
    start = rng.choice([0, -turn, -pi / 2 - turn / 2, rng.uniform(0, TURN)])
    a, b, inner = rect(2, start), rect(2, start + turn), rng.uniform(0.45, 0.75)
    scene = Scene([(0j, a), (0j, b)], [(0j, 2, start, turn)], closed=True)
    extra = rng.choice(["", "", "", "chord", "ring", "circle", "radius"])
    if extra == "chord":
        scene.segments.append((a, b))
    elif extra == "ring":
        scene.arcs.append((0j, 2 * inner, start, turn))
        scene.loose += [a * inner, b * inner]
        scene.segments = rng.choice([scene.segments, [(a * inner, a), (b * inner, b)]])
    elif extra == "circle":
        scene.arcs = [(0j, 2, 0, TURN)]
    elif extra == "radius":
        scene.helpers.append((0j, rect(2, start + turn * rng.uniform(0.3, 0.7))))
    return scene


def _circles(rng: random.Random) -> Scene:
    scene, inner = Scene(arcs=[(0j, 2, 0, TURN)], loose=[0j], closed=True), rng.uniform(0.7, 1.6)
    kind = rng.choice(["one", "one", "ring", "touching", "crossing", "halves"])
    if kind == "halves":
        spans = [(-2, 2), (-2, 2 * inner - 2), (2 * inner - 2, 2)]
        scene.arcs = [(complex(a + b) / 2, (b - a) / 2, rng.choice([pi, pi, pi, 0]), pi) for a, b in spans]
        return Scene([(-2 + 0j, 2 + 0j)], scene.arcs, loose=[complex(2 * inner - 2)], closed=True)
    if kind != "one":
        offset = {"ring": 0, "touching": 2 + rng.choice([-inner, inner]), "crossing": rng.uniform(1.2, 2.5)}[kind]
        scene.arcs.append((complex(offset), inner, 0, TURN))
    for centre, radius, _, _ in scene.arcs:
        way = rng.choice([1, 1, 1j, rect(1, rng.uniform(0, TURN))]) * radius
        scene.helpers += rng.choice(
            [[], [(centre, centre + way)], [(centre, centre + way)], [(centre - way, centre + way)]]
        )
    return scene


def _square_with_arcs(rng: random.Random) -> Scene:
    width = rng.choice([4, 4, 4, rng.uniform(4.5, 8)])
    corners = _rectangle(0j, width, 4)
    radius, count = rng.choice([(2, 4), (2, 2), (4, 1), (4, 2), (4, 4), (rng.uniform(1.3, 3), 1)])
    quarters: list[Arc] = [(corner, radius, -pi / 2 * (n + 1), pi / 2) for n, corner in enumerate(corners)]
    halves: list[Arc] = [arc_between((a + b) / 2, a, b) for a, b in pairwise([*corners, corners[0]]) if abs(a - b) == 4]
    four: list[Arc] = [(complex(x, -y), 1, 0, TURN) for x in (1, 3) for y in (1, 3)]
    options = [rng.sample(quarters, count)] * 3 + [rng.sample(halves, rng.randint(1, len(halves)))] * 2
    inscribed: list[Arc] = [(2 - 2j, 2, 0, TURN)]
    scene = Scene(arcs=rng.choice([*options, four, inscribed, inscribed]), closed=True).polygon(corners)
    if rng.random() < 0.25:
        scene.segments.append((corners[0], corners[2]))
    return scene


def _regular(rng: random.Random) -> Scene:
    sides = rng.choice([3, 4, 5, 5, 6, 6, 6, 7, 8, 8, 9, 10, 12])
    corners = [rect(2, pi / 2 + TURN * (n + 0.5) / sides) for n in range(sides)]
    if rng.random() < 0.25:
        corners = [corner * complex(rng.uniform(0.8, 1.15), rng.uniform(-0.7, 0.7) / sides) for corner in corners]
    elif rng.random() < 0.3:
        radius = rng.choice([2, abs(corners[0] + corners[1]) / 2])
        return Scene(arcs=[(0j, radius, 0, TURN)], loose=[0j], closed=True).polygon(corners)
    scene = Scene(closed=True).polygon(corners)
    scene.helpers += rng.choice([[], [], [(0j, (corners[0] + corners[-1]) / 2)], [(0j, corners[0]), (0j, corners[-1])]])
    scene.segments += [(a, b) for a, b in (rng.sample(corners, 2) for _ in range(rng.choice([0, 0, 1, 2, 4])))]
    return scene


def _rays(rng: random.Random) -> Scene:
    """Lines through one point, parallels that are cut, or points along a line."""
    kind, scene = rng.choice(["fan", "fan", "parallels", "parallels", "line"]), Scene([(-2 + 0j, 2 + 0j)])
    if kind == "line":
        scene.loose += [complex(x) for x in rng.sample([-1.3, -0.6, 0, 0.7, 1.2], rng.randint(1, 3))]
    elif kind == "fan":
        for step in rng.sample(range(1, 8), rng.randint(1, 3)):
            way = rect(rng.uniform(1.5, 2), -pi * step / 8 + (step != 4) * rng.uniform(-0.1, 0.1))
            scene.segments.append((way, rng.choice([0j, -way])))
        scene.loose.append(0j)
    else:
        scene.segments.append((-2 - 1.3j, 2 - 1.3j))
        for x in rng.sample([-0.9, 0, 0.9], rng.randint(1, 2)):
            a, b = complex(x), complex(x + rng.uniform(-1, 1), -1.3)
            scene.segments.append((a + 0.5 * (a - b), b + 0.5 * (b - a)))
            scene.loose += [a, b]
    return scene


def _rectangle(corner: complex, width: float, height: float) -> list[complex]:
    return [corner, corner + width, corner + complex(width, -height), corner - 1j * height]


_SHAPES = {
    _triangle: 16,
    _quadrilateral: 18,
    _rectilinear: 9,
    _tiles: 9,
    _with_caps: 9,
    _sector: 10,
    _circles: 9,
    _square_with_arcs: 8,
    _regular: 8,
    _rays: 7,
}
