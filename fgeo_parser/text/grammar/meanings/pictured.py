"""Clauses that leave something to the picture: how its shapes lie, what is shaded and what is asked."""

from typing import Any

from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.meanings.regions import patch_of
from fgeo_parser.text.grammar.meanings.shapes import give_shape
from fgeo_parser.text.grammar.registry import Unevaluated, Unread, meaning
from fgeo_parser.text.grammar.things import (
    Body,
    Circle,
    Description,
    Group,
    Patch,
    Point,
    Polygon,
    Quantity,
    Sector,
)
from fgeo_parser.text.grammar.world import World, term
from fgeo_parser.text.tokens import Token

_SHAPES = Polygon | Circle | Sector | Patch
_QUESTIONED = {"angle": ("angle",), "segment": ("side", "segment", "length"), "arc": ("arc",)}


@meaning("as_pictured")
def as_pictured(world: World, phrases: Unevaluated) -> None:
    """ "The lengths are marked in the diagram" leaves all to the picture."""
    if not world.drawing:
        raise Unread
    world.attempt(lambda: world.do("mention", world.evaluate(phrases)))


@meaning("made_of")
def made_of(world: World, pieces: Any) -> None:
    """ "The shape is made of a rectangle and a semicircle" says what kinds the picture's pieces are."""
    if not world.drawing and not world.memo["lacks figure"]:
        _add_up(world, pieces)
        return
    arranged(world, pieces)
    if (whole := world.attempt(lambda: world.remember(world.do("outline")))) is not None:
        world.memo["whole"] = whole
        if world.subject is not None and isinstance(body := world.resolve(world.subject), Body):
            give_shape(world, body, whole)


def _add_up(world: World, pieces: Any) -> None:
    """With no picture, only the area of the whole is known."""
    is_new = all(isinstance(each, Description) and each.article == "a" for each in members(pieces))
    if not is_new or len(members(pieces)) < 2 or world.subject is not None:
        raise Unread
    areas = Group(tuple(world.do("size", each) for each in members(world.resolve(pieces))))
    world.memo["whole"] = world.remember(Patch(world.do("sum", areas).term))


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
        shape = patch_of(world.drawing.faces)
    elif isinstance(shape, Patch) and world.drawing:  # "the figure" is then more than its shaded part
        shape = patch_of(world.drawing.faces)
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


@meaning("shown_by_value")
def shown_by_value(world: World, number: Token, value: Quantity) -> None:
    """ "∠2 = 70°", where the picture has the value in place of the number."""
    labels = [label for label in world.drawing.figure.labels if label.kind == "angle"] if world.drawing else []
    same = [label for label in labels if not label.is_name and label.text == str(value.term)]
    if len(same) != 1 or any(label.is_name and label.text == number.text for label in labels):
        raise Unread
    world.do("equal", world.do("labelled", same[0]), value)


@meaning("question_mark")
def question_mark(world: World) -> Any:
    marked = [label for label in world.drawing.figure.labels if label.text == "?"] if world.drawing else []
    if len(marked) != 1:
        raise Unread
    return world.do("labelled", marked[0])
