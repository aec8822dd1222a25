"""A triangle that is pictured with one corner torn off or hidden."""

from fgeo_parser.figure.plane import cross
from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.registry import Unread, meaning
from fgeo_parser.text.grammar.things import Angle, Polygon
from fgeo_parser.text.grammar.world import World

_TRIANGULAR = {"triangle", "triangular"}
_LEAST_APEX = 10  # degrees


@meaning("torn_triangle")
def torn_triangle(world: World) -> Polygon:
    """Its lost corner comes first. That is where the sides from the two marked corners would meet."""
    if "torn" not in world.memo:
        if not world.drawing or not world.drawing.at or not _TRIANGULAR & world.memo["words"]:
            raise Unread
        sides = _broken_sides(world.drawing)
        apex = world.new_points(1, "the lost corner")
        for side in sides:
            world.declare("OnExtension", apex, side)
        world.declare("Polygon", corners := apex + sides[0][0] + sides[1][0])
        world.memo["torn"] = Polygon(corners)
    shape: Polygon = world.remember(world.memo["torn"])
    return shape


@meaning("torn_angle")
def torn_angle(world: World) -> Angle:
    shape = torn_triangle(world)
    return Angle(shape.angle_at(shape.corners[0]))


def _broken_sides(drawing: Drawing) -> list[str]:
    """Each from its corner to where it breaks off."""
    labels = [label for label in drawing.figure.labels if label.kind == "angle"]
    marked = [label.points for label in labels if label.text[:1].isdigit() and not (label.is_name or label.reflex)]
    if len(labels) != 2 or len(marked) != 2 or drawing.polygons(3) or marked[0][1] == marked[1][1]:
        raise Unread
    sides = []
    for angle, other in (marked, marked[::-1]):
        arms = [ray for ray in drawing.rays(angle[1]) if set(ray) & set(angle)]
        free = [ray for ray in arms if other[1] not in ray]
        if len(arms) != 2 or len(free) != 1:
            raise Unread
        sides.append(angle[1] + free[0][-1])
    start, end = (drawing.at[side[0]] for side in sides)
    first, second = (cross(end - start, drawing.at[side[1]] - start) for side in sides)
    if first * second <= 0 or sum(map(drawing.degrees, marked)) > 180 - _LEAST_APEX:
        raise Unread
    return sides
