"""Shapes that are cut from others, split or joined."""

from dataclasses import replace
from math import isqrt
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, divide, multiply, pi, rational, root, subtract
from fgeo_parser.text.grammar.meanings.changes import Resized, kind_of, measure, record, resized, size_of, the_shape
from fgeo_parser.text.grammar.meanings.phrases import changed
from fgeo_parser.text.grammar.meanings.polygons import kinds_of
from fgeo_parser.text.grammar.meanings.shapes import words_for
from fgeo_parser.text.grammar.pools import stated_value
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning, reject
from fgeo_parser.text.grammar.things import Description, Group, Line, Patch, Polygon, Pool, Quantity, Sector, Thing
from fgeo_parser.text.grammar.world import World, term

_BOXES = ("rectangle", "square")
_MOST_IN_ROWS = 36  # more equal circles are larger if their rows are staggered


def _fresh(world: World, phrase: Any) -> Any:
    """One new shape, however many like it the phrase counts."""
    if not isinstance(phrase, Description):
        raise Unread
    details = {key: value for key, value in phrase.details.items() if key not in ("equal", "smallest", "largest")}
    return world.resolve(replace(phrase, article="a", count=None, is_plural=False, details=details))


def _sides(world: World, box: Any) -> tuple[Quantity, Quantity]:
    """A rectangle's shorter and longer side."""
    if kind_of(world, box) not in _BOXES:
        raise Unread
    sides = size_of(world, box, "width"), size_of(world, box, "length")
    if sides[0] == sides[1]:
        return sides
    return Quantity(term("Min", *sides), "length"), Quantity(term("Max", *sides), "length")


def _kind(world: World, shape: Any) -> str:
    return str(world.memo.get(("noun", shape))) if isinstance(shape, Sector) else kind_of(world, shape)


@meaning("largest_in")
def largest_in(world: World, whole: Whole, phrase: Any) -> Any:
    """The largest circle, square, semicircle or triangle that fits."""
    whole = whole or the_shape(world)
    if isinstance(phrase, Description) and phrase.count not in (None, 1):
        raise Unread
    piece, rim = _fresh(world, phrase), None
    match _kind(world, piece), _kind(world, whole):
        case "circle", "rectangle" | "square":
            world.state("Equal", measure(world, "diameter", piece), _sides(world, whole)[0])
        case "circle", "semicircle":
            world.state("Equal", measure(world, "diameter", piece), measure(world, "radius", whole))
        case "circle", "triangle":
            world.do("inscribed", piece, whole)
        case "square", "rectangle":
            short, long = _sides(world, whole)
            world.state("Equal", measure(world, "side", piece), short)
            rim = multiply(world, constant(2), long)
        case "square", "circle":
            diagonal = multiply(world, root(world, constant(2)), measure(world, "side", piece))
            world.state("Equal", diagonal, measure(world, "diameter", whole))
        case "semicircle", "rectangle":
            short, long = _sides(world, whole)
            world.state("Equal", measure(world, "radius", piece), term("Min", short, divide(world, long, constant(2))))
        case "triangle", "rectangle" | "square" | "parallelogram":
            world.state(
                "Equal", measure(world, "area", piece), divide(world, measure(world, "area", whole), constant(2))
            )
        case "triangle", "trapezoid":
            longer = term("Max", size_of(world, whole, "upper"), size_of(world, whole, "lower"))
            area = term("Div", term("Mul", longer, size_of(world, whole, "height")), 2)
            world.state("Equal", measure(world, "area", piece), area)
        case "parallelogram", "trapezoid":
            shorter = term("Min", size_of(world, whole, "upper"), size_of(world, whole, "lower"))
            world.state("Equal", measure(world, "area", piece), term("Mul", shorter, size_of(world, whole, "height")))
        case _:
            raise Unread
    return _take(world, whole, piece, 1, rim)


def _take(world: World, whole: Any, piece: Any, count: int, rim: Quantity | None = None) -> Any:
    lost = measure(world, "area", piece)
    lost = multiply(world, constant(count), lost) if count > 1 else lost
    earlier = world.memo.get(("left of", whole), whole)
    left = Patch(subtract(world, measure(world, "area", earlier), lost).term, rim.term if rim else None)
    world.memo["remainder"] = world.memo["left of", whole] = left
    world.memo["piece"] = piece
    record(world, whole, left)
    return world.remember(piece)


@meaning("largest_circles")
def largest_circles(world: World, whole: Whole, count: Quantity) -> Any:
    """In rows and columns, in a square."""
    whole, number = whole or the_shape(world), int(rational(count) or 0)
    if kind_of(world, whole) != "square" or isqrt(number) ** 2 != number or not 1 < number <= _MOST_IN_ROWS:
        raise Unread
    piece = _fresh(world, Description("circle"))
    row = multiply(world, constant(isqrt(number)), measure(world, "diameter", piece))
    world.state("Equal", row, _sides(world, whole)[0])
    return _take(world, whole, piece, number)


@meaning("trim_to")
def trim_to(world: World, whole: Whole, phrase: Any) -> Any:
    """It is cut down to the largest such shape, so what is cut off is the rest."""
    piece = largest_in(world, whole := whole or the_shape(world), phrase)
    world.memo["piece"] = world.memo["remainder"]
    return record(world, whole, piece)


@meaning("cut_out")
def cut_out(world: World, whole: Whole, phrase: Any, where: str | None) -> Any:
    """A piece cut from a `corner` or from `each_corner` of a rectangle leaves its perimeter as it was."""
    whole = whole or the_shape(world)
    piece = _fresh(world, phrase)
    count = phrase.count or 1
    if where == "each_corner":
        corners = len(world.convert(whole, Polygon).corners)
        count = corners if count in (1, corners) else reject()
    is_notch = where is not None and {_kind(world, piece), _kind(world, whole)} <= set(_BOXES)
    if is_notch and count == 4:
        world.declare("Less", multiply(world, constant(2), _sides(world, piece)[0]), _sides(world, whole)[0])
    return _take(world, whole, piece, count, measure(world, "perimeter", whole) if is_notch else None)


@meaning("cut_strip")
def cut_strip(world: World, whole: Whole, width: Quantity) -> None:
    """A strip from one side of a square. A second one is from the next side."""
    whole = world.do("original", whole)
    if kind_of(world, whole) != "square":
        raise Unread
    change = world.memo.get("change")
    sizes = world.memo.get(("sizes", change.after), {}) if change else {}
    if len(sizes) == 2:
        raise Unread
    name = "length" if sizes else "width"
    world.declare("Less", 0, left := subtract(world, size_of(world, whole, name), width))
    world.memo["remainder"] = record(world, whole, resized(world, whole, **sizes, **{name: left}))


@meaning("remainder")
def remainder(world: World) -> Any:
    after = getattr(world.memo.get("change"), "after", None)
    return after if "remainder" not in world.memo and isinstance(after, Resized) else _recalled(world, "remainder")


@meaning("piece")
def piece_cut(world: World) -> Any:
    return _recalled(world, "piece")


def _recalled(world: World, name: str) -> Any:
    if name not in world.memo:
        raise Unread
    return world.memo[name]


@meaning("join_up")
def join_up(world: World, pieces: Any, whole: Any) -> Any:
    """Like pieces make the whole. Of unlike ones, only the areas are known to add up."""
    if isinstance(pieces, Pool):
        made = _fresh(world, whole)
        record(world, _tiled(world, pieces.members[0], len(pieces.members), made), made)
        return made
    if isinstance(pieces, Group):
        parts = Group(tuple(measure(world, "area", world.resolve(each)) for each in pieces.members))
        made = _fresh(world, whole)
        world.state("Equal", measure(world, "area", made), world.do("sum", parts))
        return world.remember(made)
    piece, made = _fresh(world, pieces), _fresh(world, whole)
    record(world, _tiled(world, piece, pieces.count, made), made)
    return made


@meaning("split")
def split(world: World, whole: Whole, pieces: Any) -> Any:
    """Into like pieces."""
    whole = whole or the_shape(world)
    piece = _fresh(world, pieces)
    record(world, whole, _tiled(world, piece, pieces.count, whole))
    return world.remember(piece)


def _tiled(world: World, piece: Any, count: int | None, whole: Any) -> Patch:
    """States how the pieces fit, and gives all of them together."""
    if not count or count < 2:
        raise Unread
    times, kinds = constant(count), (_kind(world, piece), _kind(world, whole))
    if kinds == ("square", "square") and isqrt(count) ** 2 == count:
        _equate(world, size_of(world, whole, "length"), isqrt(count), size_of(world, piece, "length"))
    elif kinds == ("square", "rectangle"):
        rows = [row for row in range(1, count) if count % row == 0 and row * row < count]
        row = rows[world.choose(len(rows))]
        for name, many in (("width", row), ("length", count // row)):
            _equate(world, size_of(world, whole, name), many, size_of(world, piece, "length"))
    elif kinds == ("rectangle", "square") and all(count % each for each in range(2, count)):
        for name, many in (("width", count), ("length", 1)):
            _equate(world, size_of(world, whole, "length"), many, size_of(world, piece, name))
    elif kinds == ("rectangle", "rectangle") and count == 2:
        doubled = ("length", "width")[world.choose(2)]
        sides = [
            multiply(world, constant(1 + (name == doubled)), size_of(world, piece, name))
            for name in ("length", "width")
        ]
        for extreme, name in (("Max", "length"), ("Min", "width")):
            world.state("Equal", size_of(world, whole, name), term(extreme, *sides))
    elif count == 2 and kinds[0] in ("triangle", "trapezoid") and kinds[1] in ("parallelogram", *_BOXES):
        bases = [size_of(world, piece, name) for name in (("base",) if kinds[0] == "triangle" else ("upper", "lower"))]
        base, height = ("length", "width") if kinds[1] in _BOXES else ("base", "height")
        world.state("Equal", size_of(world, whole, base), add(world, *bases) if len(bases) == 2 else bases[0])
        world.state("Equal", size_of(world, whole, height), size_of(world, piece, "height"))
    elif (kinds[0], count) in (("semicircle", 2), ("quadrant", 4)) and kinds[1] == "circle":
        world.state("Equal", measure(world, "radius", piece), measure(world, "radius", whole))
    else:
        _equate(world, measure(world, "area", whole), count, measure(world, "area", piece))
    return Patch(*(multiply(world, times, measure(world, name, piece)).term for name in ("area", "perimeter")))


def _equate(world: World, whole: Quantity, count: int, each: Quantity) -> None:
    world.state("Equal", whole, multiply(world, constant(count), each) if count > 1 else each)


@meaning("unroll")
def unroll(world: World, circle: Whole, phrase: Any) -> Any:
    """A circle's thin sectors, laid head to tail, make a rectangle."""
    circle = circle or the_shape(world)
    made = _fresh(world, phrase)
    if (kind_of(world, circle), kind_of(world, made)) not in (("circle", "rectangle"), ("circle", "parallelogram")):
        raise Unread
    long, short = ("length", "width") if kind_of(world, made) == "rectangle" else ("base", "height")
    radius = measure(world, "radius", circle)
    world.state("Equal", size_of(world, made, long), multiply(world, pi(world), radius))
    world.state("Equal", size_of(world, made, short), radius)
    return record(world, circle, made)


@meaning("alike_in")
def alike_in(world: World, first: Thing, second: Thing, nouns: Any) -> None:
    """They have the same base and height, say."""
    if first == second:
        raise Unread
    for each in nouns.members if isinstance(nouns, Group) else (nouns,):
        world.state("Equal", *(_comparable(world, each, shape) for shape in (first, second)))


def _comparable(world: World, phrase: Description, shape: Any) -> Quantity:
    is_box = isinstance(shape, Polygon) and "rectangle" in kinds_of(world, shape)
    noun = {"base": "length", "height": "width"}.get(phrase.noun, phrase.noun) if is_box else phrase.noun
    return measure(world, noun, shape, *phrase.details)


@meaning("like")
def like(world: World, phrase: Any, model: Whole, nouns: Any) -> Any:
    """ "A triangle with the same base and height as it". The model is looked up first, while "it" still means it."""
    model = model or the_shape(world)

    def remark(thing: Any) -> None:
        alike_in(world, thing, model, nouns)

    return changed(phrase, lambda each: replace(each, article="a", remarks=(remark, *each.remarks)))


@meaning("portion")
def portion(world: World, whole: Whole, amount: Quantity, nouns: tuple[str, ...] | None) -> Patch:
    """ "A quarter of it is planted with roses"."""
    if not 0 < (rational(amount) or 0) < 1:
        raise Unread
    whole = whole or the_shape(world)
    made = Patch(multiply(world, amount, measure(world, "area", whole)).term)
    _take(world, whole, made, 1)
    return world.remember(made, nouns or ())


@meaning("call_it")
def call_it(world: World, thing: Whole, nouns: tuple[str, ...]) -> Any:
    """ "The rest is lawn"."""
    return world.remember(thing, nouns)


@meaning("in_a_row")
def in_a_row(world: World, squares: Any) -> None:
    """Like squares make a rectangle that is one of them wide."""
    is_new = isinstance(squares, Description) and squares.thing is None
    pieces = (
        [_fresh(world, squares)] * (squares.count or 0)
        if is_new
        else list(getattr(world.resolve(squares), "members", ()))
    )
    if len(pieces) < 2 or any(_kind(world, each) != "square" for each in pieces) or world.drawing:
        raise Unread
    row, side = world.resolve(Description("rectangle", article="a")), size_of(world, pieces[0], "length")
    if len({stated_value(world, Line(each.sides[0])) or each for each in pieces}) > 1:
        raise Unread
    for name, many in (("width", 1), ("length", len(pieces))):
        _equate(world, size_of(world, row, name), many, side)
    world.memo["whole"] = world.remember(row)


@meaning("set_within")
def set_within(world: World, whole: Whole, phrase: Any) -> None:
    """A pond in a garden leaves a remainder. Unlike a hole, it changes nothing."""
    whole = whole or the_shape(world)
    if world.drawing or not isinstance(phrase, Description) or not phrase.words or not words_for(world, whole):
        raise Unread
    change = world.memo.get("change")
    cut_out(world, whole, phrase, None)
    if set(phrase.words) & world.memo["lists"]["holes"]:
        world.memo["now"] = True
    elif change is None:
        del world.memo["change"]


@meaning("rest_of")
def rest_of(world: World, whole: Whole) -> Any:
    return world.memo.get(("left of", whole)) or reject()
