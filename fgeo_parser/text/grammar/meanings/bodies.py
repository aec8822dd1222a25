"""A story's own nouns: gardens, plates and poles. What is said of one gives it a shape."""

from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.phrases import changed
from fgeo_parser.text.grammar.meanings.shapes import give_shape, is_called, words_for
from fgeo_parser.text.grammar.pools import bundle
from fgeo_parser.text.grammar.registry import TABLE, Unread, conversion, kind, meaning, naming, part, reject
from fgeo_parser.text.grammar.things import Body, Description, Letter, Line, Point, Polygon, Quantity, Thing
from fgeo_parser.text.grammar.world import World
from fgeo_parser.text.tokens import Token


@meaning("words")
def words(world: World, earlier: tuple[str, ...] | None, word: Token | str | None) -> tuple[str, ...]:
    if word is None:
        return earlier or ()
    return (*(earlier or ()), word.text if isinstance(word, Token) else word)


@meaning("thing")
def thing(world: World, nouns: tuple[str, ...]) -> Description:
    return Description("thing", words=nouns)


@meaning("called")
def called(world: World, phrase: Any, nouns: tuple[str, ...] | None) -> Any:
    """A shape with a story's noun: "a rectangular garden"."""
    return changed(phrase, lambda each: replace(each, words=each.words + (nouns or ())))


def new_body(world: World, nouns: tuple[str, ...]) -> Body:
    return world.remember(Body(nouns, len(world.referents)), nouns)


@kind("thing")
def some_thing(world: World, phrase: Description) -> Any:
    things = world.known(Thing)
    if phrase.article != "a" and not (phrase.count and phrase.article is None):
        same = [each for each in things if is_called(world, each, phrase.words)]
        if len(same) == 1 and not phrase.details.keys() & {"other", "second", "new"}:
            return world.remember(same[0])
        if len(same) > 1:
            together = world.memo.get("they")
            return together if getattr(together, "whole", None) == tuple(same) else bundle(world, same, are_alike=False)
        if (bridged := _bridged(world, phrase, things)) is not None:
            return bridged
    phrase.take("other", "second")
    made = [new_body(world, phrase.words) for _ in range(phrase.count or 1)]
    return made[0] if len(made) == 1 else bundle(world, made)


def _bridged(world: World, phrase: Description, things: list[Any]) -> Any:
    """ "The floor" of a story that has only a room, or "the plot" for "a garden plot"."""
    shapes = [each for each in things if not isinstance(each, Body)]
    if len(shapes) != 1 or len(things) != 1:
        return None
    if _shares_a_word(world, phrase, shapes[0]):
        return shapes[0]
    is_surface = set(phrase.words) <= world.memo["lists"]["surfaces"]
    if not (world.is_asking or world.owner is not None or (is_surface and phrase.article == "the")):
        return None
    world.wait()
    if world.has_unread:
        raise Unread
    if not is_surface:
        world.doubt("taken_for", words=" ".join(phrase.words))
    return shapes[0]


def _shares_a_word(world: World, phrase: Description, shape: Any) -> bool:
    return phrase.words[-1] in words_for(world, shape)


@part("thing")
def surface_of(world: World, owner: Thing, phrase: Description) -> Any:
    """ "The floor of a room" and "a piece of paper" have the shape of their owner."""
    if not phrase.words or phrase.words[-1] not in world.memo["lists"]["surfaces"]:
        raise Unread
    return world.remember(owner, phrase.words)


@naming("thing")
def name_thing(world: World, name: Line | Polygon | Point | Letter, phrase: Description) -> Any:
    """ "The ladder AB"."""
    if isinstance(name, Letter) or not phrase.article or (isinstance(name, Point) and not world.drawing):
        raise Unread
    return world.remember(name, phrase.words) if isinstance(name, Polygon) else name


def _as_a(world: World, body: Body, noun: str, phrase: Description) -> Any:
    if world.drawing:
        world.wait()
    shape = world.resolve(Description(noun, article="a", quote=" ".join(body.words)))
    return world.call("part", phrase.noun, give_shape(world, body, shape), phrase)


@part("radius", "diameter", "circumference", "centre")
def as_a_circle(world: World, body: Body, phrase: Description) -> Any:
    return _as_a(world, body, "circle", phrase)


@part("width", "dimension", "diagonal")
def as_a_rectangle(world: World, body: Body, phrase: Description) -> Any:
    if phrase.noun == "diagonal" and phrase.is_plural:  # those of a rectangle are not told apart
        raise Unread
    if world.drawing or world.memo["lists"]["shapes"] & world.memo["words"]:  # the text may say what shape it is
        world.wait()
    if ("upright", body) in world.memo:
        upright = world.memo["upright", body]
        side = _as_a(world, body, "rectangle", phrase)
        world.do("same", Description("height", {"of": body}, "the"), upright)
        return side
    return _as_a(world, body, "rectangle", phrase)


@part("length", "extent")
def extent(world: World, body: Body, phrase: Description) -> Any:
    """How long it is, whatever its shape."""
    if ("upright", body) in world.memo:
        return world.memo["upright", body]
    if ("extent", body) not in world.memo:
        world.memo["extent", body] = length = world.new_variable(" ".join(body.words), "length")
        world.declare("Less", 0, length)
    return world.memo["extent", body]


@part("extent")
def extent_of_shape(world: World, shape: Polygon, phrase: Description) -> Any:
    return world.call("part", "side", shape, phrase) if "square" in world.memo.get(("kinds", shape), ()) else reject()


@conversion
def how_long(world: World, body: Body) -> Quantity:
    if ("upright", body) not in world.memo and ("extent", body) not in world.memo:
        raise Unread
    return world.convert(extent(world, body, Description("extent")), Quantity)


@meaning("scenery")
def scenery(world: World, phrase: Any) -> Any:
    """A story's thing, with words about it that say nothing of geometry: "a lawn in her front yard"."""
    is_new_shape = isinstance(phrase, Description) and phrase.article == "a" and ("part", phrase.noun) not in TABLE
    if not isinstance(phrase, Description) or not (phrase.words or is_new_shape):
        raise Unread
    return phrase


@meaning("given_or_topic")
def given_or_topic(world: World, phrase: Any) -> Any:
    shapes = [each for each in world.known(Thing) if not isinstance(each, Body | Quantity)]
    is_measured = any(("extent", body) in world.memo for body in world.known(Body))
    is_alone = len(shapes) == 1 and not world.drawing and not is_measured
    return phrase or (shapes[0] if is_alone else Description("figure", article="the"))


@part("area", "perimeter")
def before_its_shape(world: World, body: Body, phrase: Description) -> Any:
    """A variable, until the story says what shape it is. The one thing that a picture is of has its outline."""
    if world.drawing and world.known(Body) == [body] and not world.drawing.figure.regions:
        world.wait()
        return world.call("part", phrase.noun, give_shape(world, body, world.do("outline")), phrase)
    if world.drawing or world.is_asking:
        raise Unread
    if (phrase.noun, body) not in world.memo:
        words = f"the {phrase.noun} of the {' '.join(body.words)}"
        world.memo[phrase.noun, body] = world.new_variable(words, "area" if phrase.noun == "area" else "length")
    return world.memo[phrase.noun, body]
