"""Figures of straight lines: triangles, quadrilaterals, and parallels with transversals."""

from fgeo_parser.datasets.generator.sketch import Sketch
from fgeo_parser.figure.plane import foot, meet, unit


def triangle(sketch: Sketch) -> None:
    corners = _triangle(sketch)
    for _ in range(sketch.rng.choices([0, 1, 2], [2, 5, 3])[0]):
        turn = sketch.rng.choice([0, 0, 1, 2])
        addition = sketch.rng.choice([_cevian, _cevian, _cevian, _cross_cut, _cross_cut, _extension])
        addition(sketch, corners[turn:] + corners[:turn])


def two_triangles(sketch: Sketch) -> None:
    """Similar or congruent, side by side or meeting at a corner."""
    a, b, c = tuple(_triangle(sketch))
    congruent, at = sketch.chance(0.3), sketch.at
    ratio = 1 if congruent else sketch.rng.uniform(0.5, 0.8)
    if sketch.chance(0.5):
        d, e = sketch.points(*(at[a] + (at[a] - at[name]) * ratio for name in (b, c)))
        sketch.join(a + d + e + a)
        sketch.parallel(b + c, d + e)
        return
    mirror = sketch.chance(0.4)
    shape = [-at[name].conjugate() for name in (a, c, b)] if mirror else [at[name] for name in (a, b, c)]
    copy = sketch.polygon(*(corner * ratio + 1.4 + mirror * ratio for corner in shape))
    kind = "Mirror" * mirror + ("Congruent" if congruent else "Similar")
    sketch.facts.append(f"{kind}BetweenTriangle({a}{b}{c},{copy})")


def _triangle(sketch: Sketch) -> str:
    kind = sketch.rng.choices(["any", "right", "isosceles", "equilateral"], [9, 6, 4, 1])[0]
    height, side = sketch.rng.uniform(0.55, 1.1), sketch.direction(30, 60)
    apex = {
        "any": complex(sketch.rng.uniform(0.15, 0.85), height),
        "right": sketch.rng.choice([height * 1j, 1 + height * 1j, side * side.real]),
        "isosceles": 0.5 + height * 1j,
        "equilateral": 0.5 + 0.75**0.5 * 1j,
    }[kind]
    corners = a, b, c = tuple(sketch.polygon(apex, 0, 1))
    if kind == "right":
        sketch.perpendicular({0: a + b + c, 1: b + c + a}.get(apex.real, c + a + b))
    elif kind == "isosceles":
        sketch.equal(a + b, a + c)
    elif kind == "equilateral":
        sketch.facts.append(f"EquilateralTriangle({a}{b}{c})")
    return "".join(corners)


def _cevian(sketch: Sketch, corners: str) -> None:
    a, b, c = tuple(corners)
    apex, left, right = (sketch.at[name] for name in corners)
    feet = {
        "any": sketch.along(b + c),
        "altitude": foot(apex, left, right),
        "median": (left + right) / 2,
        "bisector": meet(apex, apex + unit(left - apex) + unit(right - apex), left, right),
    }
    kind = sketch.rng.choice(list(feet))
    d = sketch.points(feet[kind])
    sketch.join(a + d, dashed=kind == "altitude" and sketch.chance(0.4))
    sketch.join(b + d + c)
    if kind == "altitude":
        sketch.perpendicular(a + d + sketch.rng.choice([b, c]))
    elif kind == "median":
        sketch.facts.append(
            sketch.rng.choice([f"IsMidpointOfLine({d},{b}{c})", f"IsMedianOfTriangle({a}{d},{corners})"])
        )
    elif kind == "bisector":
        sketch.bisector(b + a + c, d)


def _cross_cut(sketch: Sketch, corners: str) -> None:
    """A segment between the two sides at the first corner."""
    a, b, c = tuple(corners)
    apex, left, right = (sketch.at[name] for name in corners)
    kind = sketch.rng.choice(["parallel", "parallel", "midsegment", "perpendicular", "any"])
    start = (apex + left) / 2 if kind == "midsegment" else sketch.along(a + b)
    end = {"perpendicular": foot(start, apex, right), "any": sketch.along(a + c)}.get(kind)
    d, e = sketch.points(start, meet(start, start + right - left, apex, right) if end is None else end)
    sketch.join(d + e, a + e + c)
    if kind == "parallel":
        sketch.parallel(d + e, b + c)
    elif kind == "midsegment":
        sketch.facts += [f"IsMidpointOfLine({d},{a}{b})", f"IsMidpointOfLine({e},{a}{c})"]
    elif kind == "perpendicular":
        sketch.perpendicular(d + e + a)
    if sketch.chance(0.25):
        sketch.join(b + e)


def _extension(sketch: Sketch, corners: str) -> None:
    d = sketch.points(sketch.along(corners[1:], 1.3, 1.6))
    sketch.join(corners[2] + d + corners[0] * sketch.chance(0.4))


def quadrilateral(sketch: Sketch) -> None:
    uniform = sketch.rng.uniform
    height, lean, slant = uniform(0.5, 0.8), uniform(0.15, 0.35), sketch.direction(50, 75)
    top = complex(lean, height)
    shapes = {  # the upper left and upper right corners, over a base from 0 to 1
        "Parallelogram": (top, top + 1),
        "Rectangle": (height * 1j, 1 + height * 1j),
        "Rhombus": (slant, slant + 1),
        "Square": (1j, 1 + 1j),
        "Trapezoid": (top, complex(uniform(0.65, 0.9), height)),
        "IsoscelesTrapezoid": (top, complex(1 - lean, height)),
        "RightTrapezoid": (height * 1j, complex(uniform(0.4, 0.75), height)),
        "Kite": (top, 2 * foot(0j, top, 1 + 0j)),
        "": (top, complex(uniform(0.75, 1.1), uniform(0.4, 1))),
    }
    kind = sketch.rng.choices(list(shapes), [8, 4, 3, 2, 2, 1, 1, 1, 2])[0]
    corners = sketch.polygon(shapes[kind][0], 0, 1, shapes[kind][1])
    a, b, c, d = tuple(corners)
    sketch.facts += [f"{kind}({corners})"] * bool(kind)
    sketch.join(*[a + c, b + d][: sketch.rng.choice([0, 0, 1, 2, 2])])
    extra = sketch.rng.choice(["", "", "height", "side", "midpoint", "bisector"])
    at = sketch.at
    if extra == "height":
        e = sketch.points(foot(at[a], at[b], at[c]))
        sketch.join(a + e, dashed=sketch.chance(0.5))
        sketch.perpendicular(a + e + c)
    elif extra == "bisector":
        e = sketch.points(meet(at[b], at[b] + unit(at[a] - at[b]) + unit(at[c] - at[b]), at[a], at[d]))
        sketch.join(b + e, d + e)
        sketch.bisector(a + b + c, e)
    elif extra:
        e = sketch.points(sketch.along(b + c, *((0.5, 0.5) if extra == "midpoint" else (0.3, 0.7))))
        sketch.join(a + e + d * sketch.chance(0.4))
        sketch.facts += [f"IsMidpointOfLine({e},{b}{c})"] * (extra == "midpoint")


def parallels(sketch: Sketch) -> None:
    gap = sketch.rng.uniform(0.4, 0.6) * 1j
    a, b, c, d = tuple(sketch.points(gap, 1.4 + gap, 0, 1.4))
    sketch.join(a + b, c + d)
    sketch.parallel(a + b, c + d)
    if sketch.chance(0.2):  # a bend between the two lines
        sketch.join(a + sketch.points(sketch.rng.uniform(0.3, 0.8) + gap * sketch.rng.uniform(0.4, 0.6)) + c)
        return
    for place in sketch.rng.choice([[0.7], [0.7], [0.4, 1.0]]):
        step = sketch.direction(50, 130)
        step, middle = step * abs(gap) / step.imag, place + gap / 2
        upper, lower, top, bottom = tuple(sketch.points(*(middle + step * share for share in (0.5, -0.5, 1.05, -1.05))))
        sketch.join(top + upper + lower + bottom)


def pencil(sketch: Sketch) -> None:
    """Lines and rays through one point."""
    first, second = 1, sketch.direction(30, 75)
    a, b, c, d, vertex = tuple(sketch.points(-first, first, second, -second, 0))
    sketch.join(a + b, c + d)
    if sketch.chance(0.5):
        e = sketch.points(unit(second - first))
        sketch.bisector(a + vertex + c, e)
    else:
        e = sketch.points(second * 1j)
        sketch.perpendicular(e + vertex + c)
    sketch.join(vertex + e)
