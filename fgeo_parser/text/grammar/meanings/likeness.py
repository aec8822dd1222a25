"""Similar and congruent shapes."""

from math import degrees, log
from typing import Any

from fgeo_parser.text.grammar.meanings.polygons import kinds_of
from fgeo_parser.text.grammar.pools import set_symmetries, symmetries
from fgeo_parser.text.grammar.registry import Unread, kind, meaning, part, quality
from fgeo_parser.text.grammar.things import Angle, Arc, Circle, Description, Group, Line, Polygon, Quantity, Ratio
from fgeo_parser.text.grammar.world import World, term


def _relate(world: World, relation: str, first: Polygon, second: Polygon) -> None:
    if len(first.corners) != len(second.corners):
        raise Unread
    if world.memo.get(("pictured", second)) or world.memo.get(("pictured", first)):
        second = Polygon(_matching(world, first, second))
    world.state(relation, first.corners, second.corners)
    if world.claims is None:
        world.memo["alike"] = first, second
        if world.is_invented(first.corners) or world.is_invented(second.corners):
            _inherit(world, *((first, second) if world.is_invented(second.corners) else (second, first)))


def _inherit(world: World, model: Polygon, copy: Polygon) -> None:
    """A shape that we lettered has its parts where its model has."""
    letters = str.maketrans(model.corners, copy.corners)
    for key, value in list(world.memo.items()):
        if isinstance(key, tuple) and key[:2] in (("spelling", model), ("base", model)):
            world.memo[key[0], copy, *key[2:]] = value.translate(letters)
    world.memo["kinds", copy] = kinds_of(world, copy) | kinds_of(world, model)
    world.memo["twin", copy], world.memo["twin", model] = model, copy
    set_symmetries(world, copy, symmetries(world, model))


def _matching(world: World, first: Polygon, second: Polygon) -> str:
    """The text gives no letters, so the picture says which corners match."""
    drawing = world.drawing
    if not drawing or not drawing.has(first.corners + second.corners):
        raise Unread

    def misfit(corners: str) -> float:
        pairs = zip(first.corners, corners, strict=True)
        return sum(
            abs(drawing.degrees(first.angle_at(a)) - drawing.degrees(Polygon(corners).angle_at(b))) for a, b in pairs
        )

    def disproportion(corners: str) -> float:
        """In degrees too, roughly. All the angles of two rectangles match."""
        ratios = [
            drawing.length(a) / drawing.length(b) for a, b in zip(first.sides, Polygon(corners).sides, strict=True)
        ]
        return degrees(log(max(ratios) / min(ratios)))

    spellings = second.spellings + [each[::-1] for each in second.spellings]
    return min(spellings, key=lambda corners: round(misfit(corners) + disproportion(corners)))


@meaning("similar")
def similar(world: World, first: Polygon, second: Polygon) -> None:
    _relate(world, "Similar", first, second)


@meaning("congruent")
def congruent(world: World, first: Polygon, second: Polygon) -> None:
    _relate(world, "Congruent", first, second)


@meaning("congruent")
def same_size(world: World, first: Line | Angle | Quantity, second: Line | Angle | Arc | Quantity) -> None:
    world.do("same", first, second)


@meaning("congruent")
def same_arc(world: World, first: Arc, second: Arc) -> None:
    if first.way == second.way == "turning":
        world.state("CongruentBetweenArc", first.circle + first.points, second.circle + second.points)
    else:
        world.do("same", first, second)


@meaning("congruent")
def same_radius(world: World, first: Circle, second: Circle) -> None:
    world.state("Equal", term("RadiusOfCircle", first.name), term("RadiusOfCircle", second.name))


@meaning("mirror")
def mirror(world: World, relation: str, first: Polygon, second: Polygon) -> None:
    """FormalGeo's own wording. `relation` is Similar or Congruent."""
    whole = "Triangle" if len(first.corners) == 3 else "Quadrilateral"
    world.state(f"Mirror{relation}Between{whole}", first.corners, second.corners)


@quality("similar")
def are_similar(world: World, group: Group) -> None:
    world.do("mutually", "similar", group)


@meaning("alike_pair")
def alike_pair(world: World) -> Group:
    if "alike" not in world.memo:
        raise Unread
    return Group(world.memo["alike"])


@quality("similar")
def is_similar(world: World, shape: Polygon) -> None:
    """ "A similar triangle" is so to the one other that the text has."""
    others = [each for each in world.known(Polygon) if each != shape and len(each.corners) == len(shape.corners)]
    if len(others) != 1:
        raise Unread
    if set(world.memo.get("alike", ())) != {shape, others[0]}:
        similar(world, others[0], shape)


@kind("scale")
def scale(world: World, phrase: Description) -> Any:
    return scale_of(world, alike_pair(world), phrase)


@part("scale")
def scale_of(world: World, pair: Group, phrase: Description) -> Any:
    if len(pair.members) != 2:
        raise Unread
    first, second = (world.convert(each, Polygon) for each in pair.members)
    if set(world.memo.get("alike", ())) == {first, second}:
        first, second = world.memo["alike"][:: 1 if world.memo["alike"][0] == first else -1]
    if world.memo["lacks figure"] and len(first.corners) <= 4 and not world.is_invented(first.corners):
        return world.do("similarity_ratio", first, second)
    return Ratio(tuple(Quantity(term("LengthOfLine", shape.sides[0]), "length") for shape in (first, second)))
