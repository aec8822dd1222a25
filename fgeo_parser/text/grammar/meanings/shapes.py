"""Which shape a noun means: a new one, one spoken of before, or one in the picture."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from fgeo_parser.text.grammar.pools import bundle
from fgeo_parser.text.grammar.registry import Unread, kind
from fgeo_parser.text.grammar.things import Body, Description, Group, Polygon, Pool, Quantity, Thing
from fgeo_parser.text.grammar.world import World

_SELECTING = {"first", "second", "third", "largest", "smallest"}
_PUTS_INSIDE = re.compile(r"[^.。]*?(?:\b(?:inscribed|in(?:side|to)? an?|within|from|surrounded|small\w*)\b|内|小)")
_SIDES = {"leftmost": -1, "rightmost": 1}
_CLEARLY_APART = 0.1  # of the figure's size
_INNER_AND_OUTER = {"inner": "smallest", "outer": "largest"}


def introduce(
    world: World, phrase: Description, known: Sequence[Any], drawn: Callable[[], list[Any]], make: Callable[[], Any]
) -> Any:
    """`known` and `drawn` are the shapes that fit the noun, in the text so far and in the picture."""
    for adjective, extreme in _INNER_AND_OUTER.items():
        if phrase.take(adjective):
            phrase.details[extreme] = True
    if (seen := _singled_out(world, phrase, known, drawn)) is not None:
        return world.remember(seen if seen in known else world.do("declared", seen, phrase), phrase.words)
    if phrase.words and (called := [shape for shape in known if is_called(world, shape, phrase.words)]):
        known = called
    elif phrase.words:
        known = [shape for shape in known if not words_for(world, shape)]
    is_old = phrase.article in ("the", "each") or (phrase.article is None and phrase.count is None)
    if phrase.article == "a" and phrase.details.keys() & {"other", "second", "third"}:
        phrase.take("other", "second", "third")
    elif is_old and known and not (phrase.remarks and len(known) > 1 and not phrase.details and not phrase.is_plural):
        return _old(world, phrase, known)
    if world.drawing and (pictured := [shape for shape in drawn() if shape not in known]):
        wanted = phrase.count or (len(pictured) if phrase.is_plural or phrase.article == "each" else 1)
        if len(pictured) == wanted or (phrase.details.keys() & {"largest", "smallest"} and wanted == 1):
            return _pictured(world, phrase, pictured)
        if is_old:
            raise Unread
        if wanted == 1 and not known and _is_the_frame(world, pictured):
            return _pictured(world, phrase, pictured[:1])
    if phrase.article == "the" and not phrase.remarks and (world.is_asking or not phrase.words):
        world.wait()
    if phrase.details.keys() & _SELECTING or phrase.article == "each" or (phrase.is_plural and not phrase.count):
        raise Unread
    made = [world.remember(make(), phrase.words) for _ in range(phrase.count or 1)]
    return made[0] if len(made) == 1 else bundle(world, made)


def _singled_out(world: World, phrase: Description, known: Sequence[Any], drawn: Callable[[], list[Any]]) -> Any:
    """The picture's shape at one side, or its largest or smallest where the text has met only one of them."""
    drawing = world.drawing
    if not drawing or not drawing.at or phrase.is_plural or phrase.count not in (None, 1):
        return None
    if side := next((each for each in _SIDES if each in phrase.details), None):
        reach = {shape: (drawing.middle(shape) * _SIDES[side]).real for shape in drawn()}
        ranked = sorted(reach, key=reach.__getitem__, reverse=True)
        if len(ranked) < 2 or reach[ranked[0]] - reach[ranked[1]] < _CLEARLY_APART * drawing.figure.size:
            raise Unread
        phrase.take(side)
        return ranked[0]
    sizes = phrase.details.keys() & {"largest", "smallest"}
    if len(sizes) != 1 or len(known) != 1 or phrase.article == "a" or known[0] not in (shapes := drawn()):
        return None
    if len(shapes) == 1:  # the other one was not found in the picture
        return None
    phrase.take(*sizes)
    return shapes[0 if "largest" in sizes else -1]


def _is_the_frame(world: World, pictured: Sequence[Any]) -> bool:
    """Whether "a square" is the one that all the others lie in. A text begins with that, unless it puts one inside."""
    drawing, (start, _) = world.drawing, world.span or (0, 0)
    if not drawing or not drawing.at or not isinstance(pictured[0], Polygon) or _PUTS_INSIDE.match(world.text, start):
        return False
    return all(drawing.encloses(pictured[0].corners, corner) for each in pictured for corner in each.corners)


def _old(world: World, phrase: Description, known: Sequence[Any]) -> Any:
    if phrase.take("original"):
        return world.remember(known[0])
    if phrase.take("new"):
        if len(known) < 2:
            raise Unread
        return world.remember(known[-1])
    if len(known) == 1:
        if phrase.is_plural or phrase.details.keys() & (_SELECTING | {"other"}):
            raise Unread
        return world.remember(known[0], phrase.words)
    together = world.memo.get("they")
    is_bundled = isinstance(together, Pool) and together.whole == tuple(known)
    if not phrase.is_plural and phrase.article != "each" and not phrase.details.keys() & (_SELECTING | {"other"}):
        raise Unread
    return together if is_bundled else bundle(world, known, are_alike=False)


def _pictured(world: World, phrase: Description, pictured: list[Any]) -> Any:
    """The picture's shapes come the largest first."""
    if not phrase.is_plural and phrase.take("largest"):
        pictured = pictured[:1]
    elif not phrase.is_plural and phrase.take("smallest"):
        pictured = pictured[-1:]
    shapes = [world.remember(world.do("declared", shape, phrase), phrase.words) for shape in pictured]
    return shapes[0] if len(shapes) == 1 else bundle(world, shapes, are_alike=False)


def words_for(world: World, thing: Any) -> set[str]:
    return {word for referent in world.referents if world.shaped(referent.thing) == thing for word in referent.words}


def is_called(world: World, thing: Any, words: Sequence[str]) -> bool:
    stems = {word.removesuffix("s") for word in words_for(world, thing)}
    return all(word.removesuffix("s") in stems for word in words)


def give_shape(world: World, body: Body, shape: Any) -> Any:
    """The body turns out to be this shape."""
    world.memo["shape", body] = shape
    for key, noun in (("extent", "length"), ("area", "area"), ("perimeter", "perimeter")):
        if (key, body) in world.memo:
            world.do("equal", Description(noun, {"of": shape}, "the"), world.memo[key, body])
    return world.remember(shape, body.words)


@kind("figure")
def figure(world: World, phrase: Description) -> Any:
    """ "The shape", whatever it is."""
    shapes = [thing for thing in world.known(Thing) if not isinstance(thing, Quantity | Group)]
    if not world.drawing and not phrase.is_plural and world.memo.get("whole") in shapes:
        return world.memo["whole"]
    if (
        world.drawing
        and world.drawing.at
        and not phrase.is_plural
        and len(world.drawing.solid.faces) > 1
        and len(shapes) == 1
    ):
        # The text may have named only a piece of it.
        if (whole := world.attempt(lambda: world.do("outline"))) is not None and "doubt" not in world.memo:
            return whole
        world.memo.pop("doubt", None)
    if len(shapes) == 1 and not phrase.is_plural:
        return shapes[0]
    if len(shapes) == 2 and phrase.is_plural:
        return bundle(world, shapes, are_alike=False)
    if world.drawing and not phrase.is_plural:
        return world.do("outline")
    raise Unread
