"""Shaded regions, and the picture's shape as a whole."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from fgeo_parser.figure.model import Region
from fgeo_parser.figure.regions import area_of, perimeter_of
from fgeo_parser.text.grammar.meanings.arithmetic import subtract
from fgeo_parser.text.grammar.registry import Unread, kind, meaning, part, quality
from fgeo_parser.text.grammar.things import (
    Arc,
    Body,
    Circle,
    Description,
    Line,
    Patch,
    Polygon,
    Quantity,
    Sector,
    Thing,
)
from fgeo_parser.text.grammar.world import World, term

COLOURS = ("grey", "black", "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "hatched")
_NEAR = {"red": "pink", "pink": "red", "orange": "yellow", "yellow": "orange", "grey": "black", "black": "grey"}
_NEAR |= {"purple": "pink", "brown": "orange"}
_MOST_CORNERS = 12


def patch_of(regions: Sequence[Region]) -> Patch:
    if not regions:
        raise Unread
    return Patch(area_of(regions), perimeter_of(regions))


def _shaded(world: World, colour: str | None) -> list[Region]:
    regions = world.drawing.figure.regions if world.drawing else []
    colours = {region.colour for region in regions}
    if colour and len(colours) == 1 and world.memo.setdefault("colour", colour) != colour:
        raise Unread  # the text tells apart two colours, and the picture as it was read does not
    if colour is None or len(colours) == 1:
        if len(colours) > 1:
            world.doubt("several_meanings", words="shaded")
        return regions
    return [region for region in regions if region.colour == (colour if colour in colours else _NEAR.get(colour))]


@kind("region")
def region(world: World, phrase: Description) -> Any:
    colour = next((each for each in COLOURS if phrase.take(each)), None)
    phrase.take("of", "in")
    if phrase.take("shaded") or colour:
        return patch_of(_shaded(world, colour))
    if phrase.take("unshaded"):
        whole = patch_of(world.drawing.faces if world.drawing else [])
        if any(each.holes for each in _shaded(world, None)):
            return Patch(area_of([Region(hole) for each in _shaded(world, None) for hole in each.holes]))
        return Patch(subtract(world, Quantity(whole.area), Quantity(patch_of(_shaded(world, None)).area)).term)
    return world.call("kind", "figure", phrase)


def _coloured(colour: str) -> None:
    @quality(colour)
    def is_coloured(world: World, thing: Thing) -> None:
        """With one such shape in the picture, its colour adds nothing, unless only a part of it has that colour."""
        regions = world.drawing.figure.regions if world.drawing else []
        is_alone = world.drawing and len(world.drawing.solid.faces) == 1
        if not isinstance(thing, Polygon | Circle | Sector) and not (
            isinstance(thing, Body | Line) and colour != "shaded"
        ):
            raise Unread
        if colour == "shaded" and not regions and not is_alone:
            raise Unread
        if isinstance(thing, Polygon) and regions and not _is_filled(world, thing, regions):
            raise Unread
        if isinstance(thing, Circle) and any(len(each.edges) > 1 or each.holes for each in regions):
            raise Unread


def _is_filled(world: World, shape: Polygon, regions: Sequence[Region]) -> bool:
    return shape.key <= {point for each in regions for edge in each.edges for point in edge}


for _colour in (*COLOURS, "shaded"):
    _coloured(_colour)


@meaning("outline")
def outline(world: World) -> Any:
    """All that the picture encloses: as a polygon, a circle or a sector, if it is one."""
    if not world.drawing or not world.drawing.at:
        raise Unread
    regions, faces = world.drawing.figure.regions, world.drawing.solid.faces
    # What is shaded is the shape, unless the rest is enclosed too and the text does not speak of shading.
    is_cut_out = any(each.holes for each in regions) or not faces
    if not regions and not (faces and _is_connected(faces)):
        raise Unread
    is_partly_shaded = regions and not is_cut_out and len(regions) != len(faces)
    if is_partly_shaded and set(perimeter_of(regions).runs) != set(perimeter_of(faces).runs):
        world.doubt("several_meanings", words="the shape")
    return _shape_of(world, regions or faces)


@meaning("piece_of_ring")
def piece_of_ring(world: World) -> Patch:
    """What is shaded, if two circles bound it."""
    regions = _shaded(world, None)
    if not regions or len({edge[0] for edge in perimeter_of(regions).runs if len(edge) == 3}) != 2:
        raise Unread
    return patch_of(regions)


@meaning("filled")
def filled(world: World, phrase: Description) -> Any:
    """ "The shaded triangle" is what is shaded. Its noun then says what kind of shape that is."""
    colour = next((each for each in COLOURS if each in phrase.details), None)
    regions = _shaded(world, colour) if colour or "shaded" in phrase.details else []
    if "unshaded" in phrase.details and world.drawing and (shaded := world.drawing.figure.regions):
        corners = [set("".join(each.edges)) for each in shaded]
        regions = [face for face in world.drawing.faces if set("".join(face.edges)) not in corners]
    if not regions or phrase.is_plural or phrase.noun in ("region", "thing"):
        return None
    phrase.take("shaded", "unshaded", *COLOURS)
    shape = _one_of_alike(world, regions) or _shape_of(world, regions)
    if isinstance(shape, Polygon):
        return world.call("naming", phrase.noun, shape, phrase)
    if isinstance(shape, Sector):
        return world.do("declared", shape, phrase)
    if isinstance(shape, Patch) and phrase.noun not in ("ring", "figure", "circular_segment", "sector"):
        raise Unread
    return shape


def _one_of_alike(world: World, regions: Sequence[Region]) -> Polygon | None:
    """ "A pink triangle" is any of them, if the text has said that they are all congruent."""
    congruent = {frozenset(run) for fact in world.facts("Congruent") for run in fact.runs}
    corners = [frozenset("".join(each.edges)) for each in regions]
    if len(regions) < 2 or not set(corners) <= congruent or len(world.facts("Congruent")) != len(congruent) - 1:
        return None
    is_apart = len(perimeter_of(regions).runs) == sum(len(each.edges) for each in regions)
    return next((each for each in world.known(Polygon) if each.key == corners[0]), None) if is_apart else None


def _shape_of(world: World, faces: Sequence[Region]) -> Any:
    assert world.drawing is not None
    drawing = world.drawing
    edges = perimeter_of(faces).runs
    phrase = Description("figure")
    if len(edges) == 1 and len(edges[0]) == 1:
        return world.remember(world.do("declared", Circle(edges[0]), phrase))
    if all(len(edge) == 2 for edge in edges):
        ends = {point for edge in edges for point in edge}
        corners = {point for point in ends if not drawing.line_through("".join(e for e in edges if point in e))}
        for shape in drawing.polygons(len(corners)) if 3 <= len(corners) <= _MOST_CORNERS else ():
            if set(shape) == corners:
                return world.remember(world.do("declared", Polygon(shape), phrase))
    arcs = [edge for edge in edges if len(edge) == 3]
    if len(arcs) == 1 and len(edges) == 3:
        around = next(each for each in drawing.figure.circles if each.name == arcs[0][0])
        if {point for edge in edges if len(edge) == 2 for point in edge} - set(arcs[0][1:]) == {
            drawing.figure.centre_point(around)
        }:
            return world.remember(world.do("declared", Sector(Arc(arcs[0][0], arcs[0][1:], "turning")), phrase))
    world.memo["edges", patch := patch_of(faces)] = edges
    return patch


def _is_connected(faces: Sequence[Region]) -> bool:
    reached, waiting = set(), [faces[0]]
    while waiting:
        points = {point for edge in waiting.pop().edges for point in edge[-2:]}
        touching = [face for face in faces if face not in reached and points & {p for e in face.edges for p in e[-2:]}]
        reached.update(touching)
        waiting += touching
    return len(reached) == len(faces)


@part("area")
def area(world: World, patch: Patch, phrase: Description) -> Quantity:
    return Quantity(patch.area, "area")


@part("perimeter", "circumference")
def perimeter(world: World, patch: Patch, phrase: Description) -> Quantity:
    if patch.perimeter is None:
        raise Unread
    return Quantity(patch.perimeter, "length")


@part("area")
def area_of_area(world: World, amount: Quantity, phrase: Description) -> Quantity:
    if amount.dimension != "area":
        raise Unread
    return amount


@meaning("without")
def without(world: World, outer: Thing, inner: Thing) -> Patch:
    """What is left of one shape when another, which lies within it, is taken away."""
    areas = (world.convert(Description("area", {"of": each}, "the"), Quantity) for each in (outer, inner))
    return Patch(term("Sub", *areas))


@part("radius", "diameter")
def radius(world: World, patch: Patch, phrase: Description) -> Any:
    """Of the one circle that its curved edges belong to."""
    circles = {edge[0] for edge in world.memo.get(("edges", patch), ()) if len(edge) != 2}
    if len(circles) != 1:
        raise Unread
    return world.call("part", phrase.noun, Circle(circles.pop()), phrase)


@meaning("square_corners")
def square_corners(world: World) -> None:
    """ "All its corners are right angles"."""
    drawing = world.drawing
    edges = perimeter_of(drawing.solid.faces).runs if drawing and drawing.at and drawing.solid.faces else ()
    pairs = [(a, b) for a, b in combinations(edges, 2) if len(a) == len(b) == 2 and set(a) & set(b)]
    if not drawing or not pairs:
        raise Unread
    for first, second in pairs:
        if not drawing.line_through(first + second):
            world.state("Perpendicular", first, second)


@meaning("inside")
def shape_inside(world: World, inner: Polygon | Circle | Sector, outer: Polygon | Circle | Sector) -> None:
    """Whether they touch, only a picture says."""
    drawing = world.drawing
    if world.claims is not None or inner == outer:
        raise Unread
    if (
        isinstance(inner, Polygon)
        and isinstance(outer, Polygon)
        and not drawing
        and not world.is_invented(inner.corners)
    ):
        for corner in sorted(inner.key - outer.key):
            world.state("InsidePolygon", corner, outer.corners)
    if isinstance(inner, Circle) and isinstance(outer, Polygon) and drawing and drawing.has(outer.corners):
        ring = next((each for each in drawing.figure.circles if each.name == inner.name), None)
        for side in outer.sides if ring else ():
            if ring and drawing.touches(side, ring):
                world.declare("Tangent", side, inner.name, origin="drawing")
