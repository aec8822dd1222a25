"""Reflections, rotations and translations, as the equalities that they give."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Argument
from fgeo_parser.solver.algebra.numbers import Real
from fgeo_parser.solver.engine.computed.instance import Context, Instance, equal, length, number, term, total
from fgeo_parser.solver.engine.school_terms import MOTIONS, polygon_measure


def equalities(context: Context) -> Iterator[Instance]:
    for given in context.given(*MOTIONS):
        if len(given.runs[0]) != len(given.runs[1]):
            continue
        for statement in _kept_sizes(context, _images(context, given), mirrored=given.name == "Reflection"):
            yield Instance(f"{given.name.lower()}_keeps_size", given.runs[2:], statement, (given,))
        own = {"Reflection": _axis, "Rotation": _turns, "Translation": _moves}[given.name]
        yield from own(context, given)


def _images(context: Context, given: Term) -> dict[str, str]:
    """Each point whose image has a letter, with those that stay where they are."""
    points, images, *fixed = given.runs
    mapping = dict(zip(points, images, strict=True))
    if given.name == "Reflection":
        fixed = [context.construction.line(*fixed[0])]
    return mapping | {point: point for point in "".join(fixed)}


def _moved(given: Term) -> list[str]:
    return [point + image for point, image in zip(*given.runs[:2], strict=True) if point != image]


def _kept_sizes(context: Context, images: dict[str, str], mirrored: bool) -> Iterator[Term]:
    construction, table = context.construction, str.maketrans(images)
    for line in map("".join, combinations(images, 2)):
        if construction.has_line(*line) and construction.has_line(*line.translate(table)):
            yield equal(length(line.translate(table)), length(line))
    for vertex in images:
        for a, b in combinations([point for point in images if point != vertex], 2):
            before, after = context.convex(a + vertex + b), context.convex((a + vertex + b).translate(table))
            if before and after:
                yield equal(after, before)
    if "areas" in context.topics:
        for corners in (*construction.polygons(3), *construction.polygons(4)):
            if images.keys() >= set(corners):
                image = corners.translate(table)[:: -1 if mirrored else 1]
                yield equal(polygon_measure("Area", image), polygon_measure("Area", corners))


def _axis(context: Context, given: Term) -> Iterator[Instance]:
    axis = context.construction.line(*given.runs[2])
    for ends in _moved(given):
        for middle in set(context.construction.span(*ends)[1:-1]) & set(axis):
            for far in axis.replace(middle, ""):
                if corner := context.convex(ends[0] + middle + far):
                    line = ends if corner.runs[0][0] == ends[0] else ends[::-1]
                    fact = Term("IsPerpendicularBisectorOfLine", (far + middle, line))
                    yield Instance("reflection_axis", given.runs[2:], fact, (given,))


def _turns(context: Context, given: Term) -> Iterator[Instance]:
    centre, size = given.runs[2], given.args[3]
    corners = [corner for p, image in map(tuple, _moved(given)) if (corner := context.convex(image + centre + p))]
    degrees = context.algebra.names.constant(size)
    statements = [equal(*pair) for pair in pairwise(corners)]
    if degrees is not None and type(degrees) is not Real:
        statements = [equal(corner, number(min(degrees % 360, -degrees % 360))) for corner in corners]
    elif size.variables == {str(size)} or str(size) == "-" + "".join(size.variables):  # type: ignore[union-attr]
        # An unknown turn is taken to be under a half turn only where the figure shows that it goes that way.
        clockwise = str(size).startswith("-")
        turned: Argument = size.operands[0] if clockwise else size  # type: ignore[union-attr]
        shown = [corner for corner in corners if (corner.runs[0][::2] in _moved(given)) == clockwise]
        statements += [equal(corner, turned) for corner in shown]
    yield from (Instance("rotation_angle", (centre,), statement, (given,)) for statement in statements)


def _moves(context: Context, given: Term) -> Iterator[Instance]:
    construction, relations = context.construction, context.relations
    for (a, b), (c, d) in combinations(map(tuple, _moved(given)), 2):
        statements = [equal(length(a + b), length(c + d))]
        for first, second in ((a + b, c + d), (a + c, b + d)):
            side = relations.turn(first[1], first[0], second[0])
            if side and construction.has_line(*first) and construction.has_line(*second):
                statements.append(Term("ParallelBetweenLine", (first, second) if side > 0 else (second, first)))
        yield from (Instance("translation_moves_alike", (), statement, (given,)) for statement in statements)


def coordinates(context: Context) -> Iterator[Instance]:
    if "coordinates" not in context.topics:
        return
    for given in context.given(*MOTIONS):
        if len(given.runs[0]) != len(given.runs[1]):
            continue
        moved = _moved(given)
        if given.name == "Translation":
            statements = [equal(_step(axis, moved[0]), _step(axis, ends)) for ends in moved[1:] for axis in "XY"]
        else:
            image = _reflected if given.name == "Reflection" else _rotated
            statements = [statement for ends in moved for statement in image(ends, *given.args[2:])]
        yield from (Instance("image_coordinates", (), statement, (given,)) for statement in statements)


def _at(axis: str, point: str) -> Term:
    return Term(f"{axis}OfPoint", (point,))


def _step(axis: str, ends: str) -> Term:
    return term("Sub", _at(axis, ends[1]), _at(axis, ends[0]))


def _reflected(ends: str, *line: Argument) -> list[Term]:
    """The segment to the image is perpendicular to the line, and has its midpoint on it."""
    mirror = str(line[0])
    across = total([term("Mul", _step(axis, ends), _step(axis, mirror)) for axis in "XY"])
    x, y = (
        term("Sub", term("Div", term("Add", _at(axis, ends[0]), _at(axis, ends[1])), 2), _at(axis, mirror[0]))
        for axis in "XY"
    )
    return [equal(across, 0), equal(term("Mul", x, _step("Y", mirror)), term("Mul", y, _step("X", mirror)))]


def _rotated(ends: str, *centre_and_size: Argument) -> list[Term]:
    centre, size = centre_and_size
    x, y = (_step(axis, f"{centre}{ends[0]}") for axis in "XY")
    sine, cosine = term("Sin", size), term("Cos", size)
    return [
        equal(_step("X", f"{centre}{ends[1]}"), term("Sub", term("Mul", x, cosine), term("Mul", y, sine))),
        equal(_step("Y", f"{centre}{ends[1]}"), term("Add", term("Mul", x, sine), term("Mul", y, cosine))),
    ]
