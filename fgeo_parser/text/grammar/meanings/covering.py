"""How much it takes to cover a shape, and how many pieces can be cut from one."""

from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import constant, divide, multiply, rational
from fgeo_parser.text.grammar.meanings.changes import kind_of, measure, record, size_of, the_shape
from fgeo_parser.text.grammar.meanings.shapes import give_shape, words_for
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Body, Circle, Description, Line, Patch, Polygon, Quantity, Thing
from fgeo_parser.text.grammar.world import World
from fgeo_parser.text.tokens import Token

_MOST_PIECES = 1000


def _one_new(world: World, phrase: Any) -> Any:
    if not isinstance(phrase, Description) or phrase.count not in (None, 1):
        raise Unread
    return world.resolve(world.do("made", phrase))


def only_shape(world: World, but: Any = None) -> Any:
    """What a story's work is done on, where that is beyond doubt."""
    if "border" in world.memo:
        return world.memo["border"]
    shapes = [each for each in world.known(Thing) if each != but and not isinstance(each, Body | Quantity)]
    if len(shapes) != 1 or "remainder" in world.memo:
        raise Unread
    return shapes[0]


@meaning("tile_with")
def tile_with(world: World, phrase: Any, floor: Whole) -> None:
    """A second kind of tile is for the floor that the first kind measured."""
    is_measured = isinstance(world.memo.get("floor"), Patch)
    if "tile" in world.memo and not is_measured:
        raise Unread
    topic = world.memo.get("topic")
    world.memo["tile"] = world.resolve(world.do("made", phrase))
    world.memo["floor"], world.memo["topic"] = world.memo["floor"] if is_measured else floor, topic


@meaning("tiles_used")
def tiles_used(world: World, count: Quantity) -> None:
    if "tile" not in world.memo or len(world.known(Polygon)) > 1:
        raise Unread
    world.memo["floor"] = covered = Patch(multiply(world, count, measure(world, "area", world.memo["tile"])).term)
    for room in world.known(Body)[:1]:
        world.memo["shape", room] = covered


@meaning("tile_price")
def tile_price(world: World, amount: Quantity, what: Token | str) -> None:
    world.do("rate", amount, what, measure(world, "area", world.do("recalled", "tile")))


@meaning("many")
def many(world: World, count: Token, phrase: Any) -> Description:
    """Any number of like pieces, of which only one is ever drawn."""
    if not isinstance(phrase, Description) or int(count.value or 0) not in range(2, _MOST_PIECES):
        raise Unread
    return replace(phrase, count=int(count.value or 0), is_plural=True)


@meaning("counted_as")
def counted_as(world: World, count: Token, phrase: Description) -> Description:
    if str(phrase.count) != count.value:
        raise Unread
    return phrase


@meaning("few_squares")
def few_squares(world: World, phrase: Any) -> Description:
    """However two or three are put side by side, they have the area and perimeter of a row."""
    if not isinstance(phrase, Description) or phrase.noun != "square" or phrase.count not in (2, 3):
        raise Unread
    return phrase


@meaning("tiles_needed")
def tiles_needed(world: World) -> Any:
    if "tile" not in world.memo:
        raise Unread
    tile = world.shaped(world.memo["tile"])
    surface = world.shaped(world.memo["floor"])
    count = world.do(
        "tiles", tile, only_shape(world, tile) if surface is None or isinstance(surface, Body) else surface
    )
    return Quantity(count.term, "number")


def _given(world: World, amount: Quantity) -> Fraction:
    values = (rational(Quantity(fact.args[1])) for fact in world.facts("Equal") if fact.args[0] == amount.term)  # type: ignore[arg-type]
    if not (value := next(filter(None, values), None)):
        raise Unread
    return value


def _box(world: World, shape: Any) -> tuple[Fraction, Fraction]:
    """The sides of the rectangle that it takes up."""
    if isinstance(shape, Circle):
        across = world.attempt(lambda: _given(world, measure(world, "diameter", shape)))
        across = across or 2 * _given(world, measure(world, "radius", shape))
        return across, across
    if kind_of(world, shape) not in ("rectangle", "square"):
        raise Unread
    return _given(world, size_of(world, shape, "length")), _given(world, size_of(world, shape, "width"))


@meaning("pieces_from")
def pieces_from(world: World, sheet: Whole, phrase: Any) -> Quantity:
    """Squares and circles are cut in rows, as school books have it. Rectangles must leave nothing over."""
    sheet = sheet or the_shape(world)
    piece = _one_new(world, phrase)
    if isinstance(sheet, Circle):
        raise Unread
    (length, width), sides = _box(world, sheet), _box(world, piece)
    count = max(floor(length / along) * floor(width / across) for along, across in (sides, sides[::-1]))
    if sides[0] != sides[1] and count != floor(length * width / (sides[0] * sides[1])):
        raise Unread
    return constant(count, "number")


@meaning("copies")
def copies(world: World, count: Quantity) -> None:
    if world.memo.setdefault("copies", count) != count or count.dimension is not None:
        raise Unread


@meaning("material")
def material(world: World, shape: Whole) -> Quantity:
    """The area of all the copies that are made or covered."""
    area = measure(world, "area", only_shape(world) if shape is None or isinstance(shape, Body) else shape)
    return multiply(world, world.memo["copies"], area) if "copies" in world.memo else area


@meaning("yields")
def yields(world: World, shape: Whole, amount: Quantity, what: Token | str) -> None:
    """All of it gives or takes so much."""
    world.do("rate", amount, what, material(world, shape))


@meaning("so_much")
def so_much(world: World, amount: Quantity) -> Patch:
    if amount.dimension != "area":
        raise Unread
    return Patch(amount.term)


@meaning("each_takes")
def each_takes(world: World, what: Token | str) -> Quantity:
    """The area for one tree, say."""
    if (found := world.memo.get("rates", {}).get(what)) is None:
        raise Unread
    return divide(world, found[1], found[0])


@meaning("share_out")
def share_out(world: World, whole: Whole, count: Quantity) -> None:
    """Into equal parts of no stated shape."""
    whole = whole or the_shape(world)
    world.memo["piece"] = Patch(divide(world, measure(world, "area", whole), count).term)
    world.memo["topic"] = whole


@meaning("in_use")
def in_use(world: World, whole: Whole, nouns: tuple[str, ...] | None) -> Any:
    """The part that is planted or painted: the one that is called so, or else what the story has left."""
    called = [each for each in world.known(Thing) if nouns and nouns[-1] in words_for(world, each)]
    if len(called) == 1 and called[0] != whole and not isinstance(called[0], Body) and "planted" in world.memo:
        return called[0]
    has_others = any(("area", body) in world.memo for body in world.known(Body))
    if "planted" in world.memo or (has_others and "remainder" not in world.memo):
        raise Unread
    return world.memo.get("remainder") or only_shape(world)


@meaning("plant")
def plant(world: World, thing: Whole, nouns: tuple[str, ...]) -> Any:
    world.memo["planted"] = True
    return world.remember(thing, nouns)


@meaning("fold_in_half")
def fold_in_half(world: World, whole: Whole, times: Quantity) -> None:
    whole, count = whole or the_shape(world), rational(times)
    if not world.is_invented(getattr(whole, "corners", None) or getattr(whole, "name", "?")):
        raise Unread
    if isinstance(whole, Circle) and count in (1, 2, 3):
        noun = "semicircle" if count == 1 else "sector"
        half = world.resolve(Description(noun, article="a"))
        world.do("equal", Description("angle", {"of": half}, "the"), constant(360 // 2 ** int(count), "angle"))
        if half.arc.circle != whole.name:
            world.state("Equal", measure(world, "radius", half), measure(world, "radius", whole))
    elif count == 1 and kind_of(world, whole) in ("square", "rectangle"):
        half = world.do("split", whole, Description("rectangle", count=2))
    else:
        raise Unread
    record(world, whole, half)


@meaning("stack")
def stack(world: World, top: Quantity, bottom: Quantity, layers: Quantity | None) -> None:
    """Logs in a pile whose end is a trapezoid. Unless the layers are counted, each has one more than the last."""
    layers = layers or world.do("add", world.do("subtract", bottom, top), constant(1))
    total = divide(world, multiply(world, world.do("add", top, bottom), layers), constant(2))
    world.memo["stack"] = Quantity(total.term, "number")


@meaning("stadium")
def stadium(world: World, whole: Whole, phrase: Any) -> None:
    """A rectangle with a semicircle on each of its shorter sides."""
    middle = _one_new(world, phrase)
    if not isinstance(whole, Body) or kind_of(world, middle) not in ("rectangle", "square"):
        raise Unread
    ends = world.resolve(Description("circle", article="a"))
    world.state("Equal", measure(world, "diameter", ends), size_of(world, middle, "width"))
    straights = multiply(world, constant(2), size_of(world, middle, "length"))
    area = world.do("add", measure(world, "area", middle), measure(world, "area", ends))
    track = Patch(area.term, world.do("add", straights, measure(world, "perimeter", ends)).term)
    world.memo["shape", whole] = track
    world.remember(track, whole.words)


@meaning("longest_within")
def longest_within(world: World) -> Line | Quantity:
    if not isinstance(shape := the_shape(world), Circle):
        raise Unread
    return measure(world, "diameter", shape)


@meaning("upright_face")
def upright_face(world: World, thing: Body) -> Any:
    """What has a length and a height, as a wall has, is a rectangle."""
    if world.drawing or "宽" in world.memo["words"]:  # with a width too, it is a box
        raise Unread
    return give_shape(world, thing, world.resolve(Description("rectangle", article="a")))
