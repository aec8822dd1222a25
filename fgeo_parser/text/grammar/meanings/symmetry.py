"""The ways in which a shape fits on itself."""

from fgeo_parser.text.grammar.meanings.polygons import kinds_of
from fgeo_parser.text.grammar.registry import Unread, meaning, part
from fgeo_parser.text.grammar.things import Description, Line, ManySided, Point, Polygon, Quantity
from fgeo_parser.text.grammar.world import World, joined

# The mirror lines and the order of rotation of a shape that is no more special than its name. The first kind decides.
_COUNTS = {"rectangle": (2, 2), "rhombus": (2, 2), "parallelogram": (0, 2), "isosceles": (1, 1), "kite": (1, 1)}


@part("mirror_lines", "rotation_order")
def symmetries(world: World, shape: Polygon | ManySided, phrase: Description) -> Quantity:
    if isinstance(shape, ManySided):
        if ("regular", shape) not in world.memo:
            raise Unread
        return Quantity(shape.count, "number")
    kinds = kinds_of(world, shape)
    counts = next((counts for name, counts in _COUNTS.items() if name in kinds), None)
    if "regular" in kinds:
        counts = (len(shape.corners),) * 2
    elif counts is None or world.drawing or world.facts("Equal"):  # its measures may make it more special
        raise Unread
    return Quantity(joined("Add", [counts[phrase.noun == "rotation_order"]]), "number")


@meaning("mirror_line")
def mirror_line(world: World, line: Line, shape: Polygon) -> None:
    """The picture says which corners face each other. With none, the line must be a diagonal."""
    corners, drawing = shape.corners, world.drawing
    if drawing and drawing.has(corners + line.ends):
        start, end = (drawing.at[point] for point in line.ends)
        images = [start + ((drawing.at[each] - start) / (end - start)).conjugate() * (end - start) for each in corners]
        twins = "".join(min(corners, key=lambda other: abs(drawing.at[other] - at)) for at in images)
    elif line.ends[0] in corners:
        twins = "".join(
            corners[(2 * corners.index(line.ends[0]) - index) % len(corners)] for index in range(len(corners))
        )
    else:
        raise Unread
    if sorted(twins) != sorted(corners):
        raise Unread
    for corner, twin in zip(corners, twins, strict=True):
        if corner <= twin:
            world.do("symmetric", Point(corner), Point(twin), line)
