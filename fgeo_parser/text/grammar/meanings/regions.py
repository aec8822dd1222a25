"""Shaded regions, and the picture's shape as a whole."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from fgeo_parser.figure.model import Region
from fgeo_parser.figure.regions import area_of, perimeter_of
from fgeo_parser.text.grammar.meanings.arithmetic import subtract
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.meanings.shapes import give_shape
from fgeo_parser.text.grammar.registry import Unevaluated, Unread, kind, meaning, part, quality
from fgeo_parser.text.grammar.things import (
    Arc,
    Body,
    Circle,
    Description,
    Line,
    Patch,
    Point,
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
_SHAPES = Polygon | Circle | Sector | Patch
_QUESTIONED = {"angle": ("angle",), "segment": ("side", "segment", "length"), "arc": ("arc",)}


def _patch(regions: Sequence[Region]) -> Patch:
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
        return _patch(_shaded(world, colour))
    if phrase.take("unshaded"):
        whole = _patch(world.drawing.faces if world.drawing else [])
        if any(each.holes for each in _shaded(world, None)):
            return Patch(area_of([Region(hole) for each in _shaded(world, None) for hole in each.holes]))
        return Patch(subtract(world, Quantity(whole.area), Quantity(_patch(_shaded(world, None)).area)).term)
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
    shape = _shape_of(world, regions)
    if isinstance(shape, Polygon):
        return world.call("naming", phrase.noun, shape, phrase)
    if isinstance(shape, Sector):
        return world.do("declared", shape, phrase)
    if isinstance(shape, Patch) and phrase.noun not in ("ring", "figure", "circular_segment", "sector"):
        raise Unread
    return shape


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
    world.memo["edges", patch := _patch(faces)] = edges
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


@meaning("as_pictured")
def as_pictured(world: World, phrases: Unevaluated) -> None:
    """ "The lengths are marked in the diagram" leaves all to the picture."""
    if not world.drawing:
        raise Unread
    world.attempt(lambda: world.do("mention", world.evaluate(phrases)))


@meaning("made_of")
def made_of(world: World, pieces: Any) -> None:
    """ "The shape is made of a rectangle and a semicircle" says what kinds the picture's pieces are."""
    arranged(world, pieces)
    if (whole := world.attempt(lambda: world.remember(world.do("outline")))) is not None:
        world.memo["whole"] = whole
        if world.subject is not None and isinstance(body := world.resolve(world.subject), Body):
            give_shape(world, body, whole)


@meaning("is_shaded")
def is_shaded(world: World, body: Body, region: Patch) -> None:
    """ "The lawn is shaded"."""
    give_shape(world, body, region)


@meaning("centred_as_drawn")
def centred_as_drawn(world: World, centre: Point) -> None:
    """ "OAB and OCD are sectors of circles with centre O" says no more than the picture does."""
    figure = world.drawing.figure if world.drawing else None
    if not figure or not figure.circles or any(figure.centre_point(each) != centre.name for each in figure.circles):
        raise Unread


@meaning("arranged")
def arranged(world: World, shapes: Any) -> None:
    """A clause that only says how the picture's shapes lie still says what they are."""
    if not world.drawing or world.claims is not None:
        raise Unread
    invented = world.memo.get("invented")
    found = [each for group in members(world.resolve(shapes)) for each in members(group)]
    if world.memo.get("invented") != invented or not all(isinstance(each, _SHAPES) for each in found):
        raise Unread


@meaning("share_shaded")
def share_shaded(world: World, whole: Any, shaded: Any) -> Quantity:
    shape = world.attempt(lambda: world.resolve(whole))
    if not isinstance(shape, _SHAPES | Quantity) or (isinstance(shape, Polygon) and world.is_invented(shape.corners)):
        if not world.drawing or not (shape is None or isinstance(shape, Body)):
            raise Unread
        shape = _patch(world.drawing.faces)
    elif isinstance(shape, Patch) and world.drawing:  # "the figure" is then more than its shaded part
        shape = _patch(world.drawing.faces)
    areas = (world.convert(Description("area", {"of": each}, "the"), Quantity) for each in (shaded, shape))
    return Quantity(term("Div", *areas))


@meaning("questioned")
def questioned(world: World, phrase: Description) -> Any:
    """ "The angle" or "the missing side", where the picture has a question mark on one."""
    labels = world.drawing.figure.labels if world.drawing else []
    marked = [label for label in labels if label.text == "?" and phrase.noun in _QUESTIONED[label.kind]]
    if len(marked) != 1 or phrase.is_plural or phrase.details.keys() - {"missing"}:
        return None
    phrase.take("missing")
    return world.do("labelled", marked[0])


@meaning("question_mark")
def question_mark(world: World) -> Any:
    marked = [label for label in world.drawing.figure.labels if label.text == "?"] if world.drawing else []
    if len(marked) != 1:
        raise Unread
    return world.do("labelled", marked[0])
