"""Polygons with any number of sides."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, combinations, pairwise

from fgeo_parser.cdl import PREDICATES, Term
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.statements import OPERATORS
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra.numbers import Real
from fgeo_parser.solver.algebra.translation import FORMULAS
from fgeo_parser.solver.engine.computed.instance import Context, Instance, angle, equal, length, number, term, total
from fgeo_parser.solver.engine.computed.regions import straight_outlines
from fgeo_parser.solver.engine.school_terms import polygon_measure, sides_of

_AREAS = ("AreaOfTriangle", "AreaOfQuadrilateral", "Area")
_FORMULA_THEOREMS = {
    "AngleSum": "formula_angle_sum",
    "DiagonalCount": "formula_diagonal_count",
    "InteriorAngle": "formula_interior_angle",
    "ExteriorAngle": "formula_exterior_angle",
    "RegularArea": "formula_regular_area",
}


def formulas(context: Context) -> Iterator[Instance]:
    for formula in context.named(*FORMULAS):
        yield Instance(_FORMULA_THEOREMS.get(formula.name, "formula"), (), equal(formula, _meaning(formula)))


def _meaning(formula: Term) -> Argument:
    arguments = dict(zip("abc", formula.args, strict=False))

    def filled(part: Expression) -> Argument:
        if not part.operands:
            return arguments.get(part.head, part)
        return Term(OPERATORS.get(part.head, part.head.title()), tuple(map(filled, part.operands)))

    return filled(parse_expression(PREDICATES[formula.name].meaning))


def _corner_angles(corners: str) -> list[Term]:
    return [angle(turn[-1] + turn[:2]) for turn in rotations(corners)]


def _large_polygons(context: Context) -> list[str]:
    """Those with more than four corners that are named, or are a face or the outline of the figure."""
    named = [term.runs[0] for term in context.named("Area", "Perimeter", "RegularPolygon")]
    found = (min(rotations(corners)) for corners in (*named, *straight_outlines(context)) if len(corners) > 4)
    return list(dict.fromkeys(found))


def perimeters(context: Context) -> Iterator[Instance]:
    for perimeter in context.named("Perimeter"):
        sides = [length(side) for side in sides_of(perimeter.runs[0])]
        yield Instance("polygon_perimeter", perimeter.runs, equal(perimeter, total(sides)))


def angle_sums(context: Context) -> Iterator[Instance]:
    for corners in _large_polygons(context):
        whole = term("Mul", term("Sub", len(corners), 2), 180)
        yield Instance("polygon_angle_sum", (corners,), equal(total(_corner_angles(corners)), whole))


def regular(context: Context) -> Iterator[Instance]:
    for given in context.given("RegularPolygon"):
        for theorem, statement in _regular(context, given.runs[0]):
            yield Instance(f"regular_polygon_{theorem}", given.runs, statement, (given,))


def _regular(context: Context, corners: str) -> Iterator[tuple[str, Term]]:
    count, sides = len(corners), [length(side) for side in sides_of(corners)]
    size = term("Div", term("Mul", term("Sub", count, 2), 180), count)
    yield from (("sides", equal(*pair)) for pair in combinations(sides, 2))
    yield from (("angle", equal(corner, size)) for corner in _corner_angles(corners))
    for side in sides if context.named("Perimeter", "Area", "AreaOfShape") else ():
        yield "perimeter", equal(Term("Perimeter", (corners,)), term("Mul", count, side))
        area = _meaning(term("RegularArea", count, side))
        if count == 6:
            area = term("Mul", 6, term("Div", term("Mul", term("Sqrt", 3), term("Pow", side, 2)), 4))
        yield "area", equal(Term("Area", (corners,)), area)
    for circle, ring in context.construction.circles.items():
        if set(corners) <= set(ring):
            arcs = (Term("MeasureOfArc", (circle + side,)) for side in sides_of(corners))
            yield from (("arc", equal(arc, term("Div", 360, count))) for arc in arcs)


def regular_diagonals(context: Context) -> Iterator[Instance]:
    for given in context.given("RegularPolygon"):
        for turn in rotations(given.runs[0]):
            drawn = [n for n in range(1, len(turn)) if context.construction.has_line(turn[0], turn[n])]
            for first, second in pairwise(drawn):
                size = term("Div", term("Mul", second - first, 180), len(turn))
                statement = equal(angle(turn[second] + turn[0] + turn[first]), size)
                yield Instance("regular_polygon_diagonal_angle", given.runs, statement, (given,))


def similar(context: Context) -> Iterator[Instance]:
    for given in context.given("Similar", "Congruent"):
        pairs = [(length(a), length(b)) for a, b in zip(*map(sides_of, given.runs), strict=True)]
        oriented = [run if context.relations.goes_round(run) else run[0] + run[:0:-1] for run in given.runs]
        corners = [{a.runs[0][1]: a for a in _corner_angles(run)} for run in oriented]
        found = [
            ("similar_polygon_angles", equal(corners[0][p], corners[1][q])) for p, q in zip(*given.runs, strict=True)
        ]
        if given.name == "Congruent":
            found += [("congruent_polygon_sides", equal(*pair)) for pair in pairs]
        ratios = [term("Div", *pair) for pair in pairs]
        found += [("similar_polygon_sides", equal(*pair)) for pair in combinations(ratios, 2)]
        for ratio in ratios:
            for measure, size in (("Perimeter", ratio), ("Area", term("Pow", ratio, 2))):
                if context.named(measure):
                    quotient = term("Div", *(Term(measure, (run,)) for run in oriented))
                    found.append((f"similar_polygon_{measure.lower()}s", equal(quotient, size)))
        yield from (Instance(theorem, given.runs, statement, (given,)) for theorem, statement in found)


def right_angled(context: Context) -> Iterator[Instance]:
    for corners in _large_polygons(context):
        inside = [corner.runs[0] for corner in _corner_angles(corners)]
        turns = [-1 if context.relations.is_reflex(corner) else 1 for corner in inside]
        angles = [angle(corner[::turn]) for corner, turn in zip(inside, turns, strict=True)]
        if sum(turns) != 4 or any(context.value(corner) != 90 for corner in angles):
            continue
        # Of each side, in quarter turns counter-clockwise.
        headings = [heading % 4 for heading in accumulate(turns)]
        sides = [length(side) for side in sides_of(corners)]
        facing = [[side for side, heading in zip(sides, headings, strict=True) if heading == way] for way in range(4)]
        for way in (0, 1):
            statement = equal(*map(total, sorted((facing[way], facing[way + 2]), key=len)))
            yield Instance("right_angled_polygon_sides", (corners,), statement, values=tuple(angles))
        if "areas" in context.topics:
            for area in _strips(sides, headings):
                statement = equal(polygon_measure("Area", corners), area)
                yield Instance("right_angled_polygon_area", (corners,), statement, values=tuple(angles))


def _strips(sides: list[Term], headings: list[int]) -> Iterator[Argument]:
    """The area as rectangles that stand on one side: one below each side that runs back, less one below the others."""
    options = []
    for base in range(len(sides)):
        walk = [(sides[n], (headings[n] - headings[base]) % 4) for n in (*range(base, len(sides)), *range(base))]
        rectangles: dict[int, list[Argument]] = {0: [], 2: []}
        for place in range(2, len(walk), 2):
            # The height is reached by the shorter way round. Sides that head 1 go up.
            path, up = (walk[:place], 1) if 2 * place <= len(walk) else (walk[place:], 3)
            height = total(*([side for side, way in path if way == heading] for heading in (up, 4 - up)))
            rectangles[walk[place][1]].append(term("Mul", walk[place][0], height))
        options.append((len(rectangles[0]), total(rectangles[2], rectangles[0])))
    fewest = min(subtracted for subtracted, _ in options)
    yield from (area for subtracted, area in options if subtracted == fewest)


def heron(context: Context) -> Iterator[Instance]:
    for corners in context.construction.polygons(3) if "areas" in context.topics else ():
        sides, area = [length(side) for side in sides_of(corners)], polygon_measure("Area", corners)
        sizes = [context.value(side) for side in sides]
        if context.value(area) is None and all(size is not None and type(size) is not Real for size in sizes):
            half = Fraction(sum(sizes), 2)
            if all(size < half for size in sizes):
                product = term("Mul", number(half), *(term("Sub", number(half), number(size)) for size in sizes))
                yield Instance("heron_formula", (corners,), equal(area, term("Sqrt", product)), values=tuple(sides))


def shoelace(context: Context) -> Iterator[Instance]:
    for area in context.named(*_AREAS) if "coordinates" in context.topics else ():
        places = {(axis, point): Term(f"{axis}OfPoint", (point,)) for point in area.runs[0] for axis in "XY"}
        values = {key: context.value(coordinate) for key, coordinate in places.items()}
        are_known = all(size is not None and type(size) is not Real for size in values.values())
        at: dict[tuple[str, str], Argument] = {key: number(values[key]) if are_known else places[key] for key in places}
        products = [
            term("Mul", at["X", turn[0]], term("Sub", at["Y", turn[1]], at["Y", turn[-1]]))
            for turn in rotations(area.runs[0])
        ]
        statement = equal(area, term("Div", term("Abs", total(products)), 2))
        yield Instance("shoelace_formula", area.runs, statement, values=tuple(places.values()) if are_known else ())


def extreme_angles(context: Context) -> Iterator[Instance]:
    """The largest angle of a triangle whose sides are known, and likewise the smallest, and the other way round."""
    for extreme in context.named("Max", "Min"):
        parts = {context.algebra.names.of(part) for part in extreme.args}
        for corners in context.construction.polygons(3) if len(parts) == 3 else ():
            angles, sides = _corner_angles(corners), [length(turn[1:]) for turn in rotations(corners)]
            for asked, opposite in ((angles, sides), (sides, angles)):
                sizes = [context.value(part) for part in opposite]
                if parts == set(map(context.algebra.names.of, asked)) and None not in sizes:
                    choose = max if extreme.name == "Max" else min
                    part = asked[sizes.index(choose(sizes, key=float))]
                    yield Instance("largest_angle_and_side", (corners,), equal(extreme, part), values=tuple(opposite))
