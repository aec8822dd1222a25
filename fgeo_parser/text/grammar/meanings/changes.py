"""A shape before and after a change: a side that grows, an enlargement, or one shape made into another."""

from dataclasses import dataclass, replace
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, divide, multiply, pi, power, rational, subtract
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.meanings.polygons import kinds_of
from fgeo_parser.text.grammar.registry import Unevaluated, Unread, Whole, finisher, meaning, part
from fgeo_parser.text.grammar.things import Circle, Description, Patch, Polygon, Quantity, Sector, Thing
from fgeo_parser.text.grammar.world import World
from fgeo_parser.text.tokens import Token

# The sizes that fix each kind of shape's area. One that a change does not mention stays as it was.
_SIZES = {
    "square": ("length", "width"),
    "rectangle": ("length", "width"),
    "parallelogram": ("base", "height"),
    "triangle": ("base", "height"),
    "trapezoid": ("upper", "lower", "height"),
    "circle": ("radius",),
}
_EFFECTS = ("area", "perimeter", "circumference")
_LENGTHS = ("length", "width", "side", "base", "height", "leg", "hypotenuse", "diagonal", "radius", "diameter")


@dataclass(frozen=True)
class Resized(Thing):
    """`before` with other sizes, which the world's memo holds. It has no points of its own."""

    before: Any
    number: int


@dataclass(frozen=True)
class Enlarged(Thing):
    before: Any
    times: Quantity


@dataclass(frozen=True)
class Change:
    """Once its effect is told, the story is about the shape as it was, unless it says "now"."""

    before: Any
    after: Any
    has_effect: bool = False
    is_relative: bool = False  # by a share or a multiple


def measure(world: World, noun: str, thing: Any, *adjectives: str) -> Quantity:
    """It leaves the story's topic as it is."""
    topic = world.memo.get("topic")
    with world.within(owner=None, is_asking=False):
        found = world.convert(Description(noun, {"of": thing, **dict.fromkeys(adjectives, True)}, "the"), Quantity)
    if not isinstance(thing, Resized | Enlarged):
        world.memo["topic"] = topic
    return found


def kind_of(world: World, shape: Any) -> str:
    if isinstance(shape, Resized | Enlarged):
        return kind_of(world, shape.before)
    if isinstance(shape, Circle):
        return "circle"
    if not isinstance(shape, Polygon):
        raise Unread
    kinds = kinds_of(world, shape) | ({"triangle"} if len(shape.corners) == 3 else set())
    for name in _SIZES:
        if name in kinds:
            return name
    raise Unread


def size_of(world: World, shape: Any, size: str) -> Quantity:
    return measure(world, "base", shape, size) if size in ("upper", "lower") else measure(world, size, shape)


@meaning("the_shape")
def the_shape(world: World) -> Any:
    """The one that the story is about."""
    topic = world.shaped(world.memo.get("topic"))
    shapes = world.known(Polygon | Circle | Sector)
    if isinstance(topic, Polygon | Circle | Sector | Resized | Enlarged):
        return topic
    if len(shapes) != 1:
        raise Unread
    return shapes[0]


def record(world: World, before: Any, after: Any, **state: bool) -> Any:
    world.memo["change"] = Change(before, after, **state)
    world.memo["topic"] = before if state.get("has_effect") else after
    return after


def _change(world: World) -> Change:
    if "change" not in world.memo:
        raise Unread
    change: Change = world.memo["change"]
    return change


def resized(world: World, before: Any, **sizes: Quantity) -> Resized:
    kind_of(world, before)
    world.memo["resized"] = (
        *world.memo.get("resized", ()),
        after := Resized(before, len(world.memo.get("resized", ()))),
    )
    world.memo["sizes", after] = sizes
    return after


def _size(world: World, shape: Resized, size: str) -> Quantity:
    """A size that is needed before the story has changed any is a variable, until the story does."""
    sizes, unknown = world.memo["sizes", shape], world.memo.get(("unknown sizes", shape), {})
    if size in sizes or (sizes and not unknown):
        return sizes.get(size) or size_of(world, shape.before, size)
    if not unknown:
        kind = kind_of(world, shape)
        for each in _SIZES[kind]:
            unknown[each] = unknown["length"] if (kind, each) == ("square", "width") else _positive(world)
        world.memo["unknown sizes", shape] = unknown
    found: Quantity = unknown[size]
    return found


def _positive(world: World) -> Quantity:
    world.declare("Less", 0, variable := world.new_variable(None, "length"))
    return variable


@finisher
def keep_other_sizes(world: World) -> None:
    for shape in world.memo.get("resized", ()):
        sizes = world.memo["sizes", shape]
        for size, variable in world.memo.get(("unknown sizes", shape), {}).items() if sizes else ():
            value = sizes.get(size) or size_of(world, shape.before, size)
            if value != variable:
                world.declare("Equal", value, variable)


def _sizes_named(world: World, shape: Resized, phrase: Description) -> tuple[str, ...]:
    kind, noun = kind_of(world, shape), phrase.noun
    if kind == "square" and noun == "side" and (phrase.count == 1 or phrase.details.keys() & {"other", "adjacent"}):
        phrase.take("other", "adjacent")
        return ("width",) if "length" in world.memo["sizes", shape] else ("length",)
    is_any = (
        phrase.count == 1 and ("sides", shape.before) not in world.memo and ("used", shape.before) not in world.memo
    )
    if noun == "side" and kind == "rectangle" and is_any and not phrase.details and not world.memo["sizes", shape]:
        return ("length",)
    if noun == "side" and kind == "rectangle" and phrase.take("other") and len(world.memo["sizes", shape]) == 1:
        return tuple(set(_SIZES[kind]) - world.memo["sizes", shape].keys())
    if noun == "side" and (kind == "square" or (kind == "rectangle" and phrase.article == "each")):
        return _SIZES[kind]
    if kind == "trapezoid" and noun == "base":
        named = tuple(size for size in ("upper", "lower") if phrase.take(size))
        return named or (("upper", "lower") if phrase.is_plural else ())
    noun = {"diameter": "radius"}.get(noun, noun)
    return (noun,) if noun in _SIZES[kind] else ()


@part(*_LENGTHS, *_EFFECTS)
def part_of_resized(world: World, shape: Resized, phrase: Description) -> Quantity:
    kind = kind_of(world, shape)
    if phrase.noun not in _EFFECTS:
        names = _sizes_named(world, shape, phrase)
        if len(sizes := {_size(world, shape, name) for name in names}) != 1 and kind != "square":
            raise Unread
        size = _size(world, shape, names[0]) if sizes else _unread()
        return multiply(world, constant(2), size) if phrase.noun == "diameter" else size
    _note_effect(world, shape)
    first, *others = (_size(world, shape, name) for name in _SIZES[kind])
    if kind == "circle":
        rest = power(world, first, constant(2)) if phrase.noun == "area" else multiply(world, constant(2), first)
        return multiply(world, pi(world), rest)
    if phrase.noun != "area":
        return (
            multiply(world, constant(2), add(world, first, *others)) if kind in ("square", "rectangle") else _unread()
        )
    product = multiply(world, add(world, first, others[0]) if kind == "trapezoid" else first, others[-1])
    return divide(world, product, constant(2)) if kind in ("triangle", "trapezoid") else product


@part(*_LENGTHS, *_EFFECTS)
def part_of_enlarged(world: World, shape: Enlarged, phrase: Description) -> Quantity:
    _note_effect(world, shape)
    with world.within(is_asking=False):  # a question would take the old shape for the new one again
        old = world.convert(replace(phrase, details={**phrase.details, "of": shape.before}, remarks=()), Quantity)
    phrase.details.clear()
    return multiply(world, power(world, shape.times, constant(2)) if phrase.noun == "area" else shape.times, old)


def _unread() -> Any:
    raise Unread


def _note_effect(world: World, after: Any) -> None:
    change = world.memo.get("change")
    if change and change.after == after and not world.memo.get("asking about a change", world.is_asking):
        record(world, change.before, after, has_effect=True, is_relative=change.is_relative)


@meaning("original")
def original(world: World, thing: Whole) -> Any:
    """As it was. A story may say so before it tells of the change."""
    change = world.memo.get("change")
    world.memo["original in"] = world.span
    if change and (thing is None or thing in (change.before, change.after)):
        return change.before
    return thing or the_shape(world)


@meaning("changed")
def as_changed(world: World, thing: Whole) -> Any:
    change = _change(world)
    if thing is not None and thing not in (change.before, change.after):
        raise Unread
    return change.after


@meaning("as_now")
def as_now(world: World, thing: Whole) -> Any:
    """A shape that is named with neither "old" nor "new"."""
    change: Any = world.memo.get("change")
    is_pending = change and thing == change.before and isinstance(change.after, Resized | Enlarged)
    is_now = change and thing == change.before and "now" in world.memo
    return change.after if is_now or (is_pending and not change.has_effect) else thing


def _owner(world: World, phrase: Description) -> Any:
    owner = world.resolve(phrase.take("of")) or the_shape(world)
    change = world.memo.get("change")
    is_remade = change and phrase.noun in _EFFECTS and not isinstance(change.after, Resized | Enlarged)
    return change.before if change and (owner == change.after or is_remade) else owner


def _open_change(world: World, before: Any, is_effect: bool) -> Change:
    """Sizes that change after an effect was told start from the original again: "if its width grows instead"."""
    change = world.memo.get("change")
    if change and change.before == before:
        is_over = change.has_effect and world.memo.get(("sizes", change.after)) and not is_effect
        if (is_effect or isinstance(change.after, Resized)) and not is_over:
            return _change(world)
    record(world, before, resized(world, before))
    return _change(world)


def _new_value(world: World, old: Quantity, way: str, amount: Quantity | None) -> Quantity:
    if amount is None:
        return old
    if way == "to" and amount.dimension not in ("percent", "number"):
        return amount
    if way in ("times", "divided") and amount.dimension not in (None, "number", "percent"):
        raise Unread
    if way in ("to", "times", "divided"):
        return (divide if way == "divided" else multiply)(world, old, amount)
    found: Quantity = world.do(way, old, amount)
    return found


@meaning("vary")
def vary(world: World, parts: Any, way: str, amounts: Whole) -> None:
    """`way` is more, fewer, times, divided or to. With no amount, the parts stay as they are."""
    listed = members(parts)
    values = members(amounts) * len(listed) if len(members(amounts)) == 1 else members(amounts)
    if len(values) != len(listed) or not all(isinstance(each, Description) for each in listed):
        raise Unread
    for given, value in zip(listed, values, strict=True):
        amount = None if value is None else world.convert(value, Quantity)
        phrase = replace(given, details=dict(given.details))
        before = _owner(world, phrase)
        change = _open_change(world, before, phrase.noun in _EFFECTS)
        is_relative = (
            change.is_relative or way in ("times", "divided") or bool(amount and amount.dimension == "percent")
        )
        record(world, before, change.after, has_effect=change.has_effect, is_relative=is_relative)
        if phrase.noun in _EFFECTS:
            new = _new_value(world, measure(world, phrase.noun, before), way, amount)
            world.state("Equal", measure(world, phrase.noun, change.after), new)
            is_first = isinstance(change.after, Resized) and not world.memo["sizes", change.after]
            record(world, before, change.after, has_effect=not is_first, is_relative=is_relative)
        else:
            _resize(world, change.after, phrase, way, amount)
        if phrase.details or phrase.remarks:
            raise Unread


def _resize(world: World, shape: Resized, phrase: Description, way: str, amount: Quantity | None) -> None:
    sizes, names = world.memo["sizes", shape], _sizes_named(world, shape, phrase)
    if not names or sizes.keys() & set(names):
        raise Unread
    if phrase.noun == "diameter" and amount and way in ("more", "fewer", "to") and amount.dimension in (None, "length"):
        amount = divide(world, amount, constant(2))
    new = {name: _new_value(world, size_of(world, shape.before, name), way, amount) for name in names}
    world.memo["sizes", shape] = sizes | new
    for size in new.values() if way == "fewer" else ():
        world.declare("LessOrEqual", 0, size)


@meaning("vary_from")
def vary_from(world: World, phrase: Any, old: Quantity, new: Quantity) -> None:
    if not isinstance(phrase, Description):
        raise Unread
    before = _owner(world, working := replace(phrase, details=dict(phrase.details)))
    world.do("equal", replace(working, details={**working.details, "of": before}), old)
    vary(world, phrase, "to", new)


@meaning("by_times")
def by_times(world: World, times: Quantity) -> Quantity:
    """Chinese books say "enlarged 3 times" for three times as large, but "enlarged once" for twice."""
    return constant(2) if rational(times) == 1 else times


@meaning("share")
def share(world: World, amount: Quantity) -> Quantity:
    """Such as the third in "a third longer"."""
    if amount.dimension not in (None, "number", "percent"):
        raise Unread
    return Quantity(amount.term, "percent")


@meaning("ask_change")
def ask_change(world: World, wanted: Unevaluated, way: str, unit: Token | None, form: str | None) -> None:
    """By how much it grew or shrank. `way` is as for `vary`, or either, and `form` is share or percent."""
    given = world.evaluate(wanted)
    if not isinstance(given, Description):
        raise Unread
    phrase = replace(given, details=dict(given.details))
    before = _owner(world, phrase)
    change = _change(world) if "change" in world.memo else _open_change(world, before, is_effect=False)
    if isinstance(change.after, Resized) and phrase.noun not in _EFFECTS and not world.memo["sizes", change.after]:
        _size(world, change.after, _SIZES[kind_of(world, before)][0])
    world.memo["asking about a change"] = True
    if isinstance(change.after, Resized) and (unknown := world.memo.get(("unknown sizes", change.after))):
        names = _sizes_named(world, change.after, replace(phrase, details=dict(phrase.details)))
        world.memo["sizes", change.after] = {name: unknown[name] for name in names} | world.memo["sizes", change.after]
    old, new = (measure(world, phrase.noun, each, *phrase.details) for each in (change.before, change.after))
    del world.memo["asking about a change"]
    if old == new and not isinstance(change.after, Resized):
        raise Unread
    larger, smaller = (old, new) if way in ("fewer", "divided") else (new, old)
    if way in ("times", "divided", "to"):
        amount = divide(world, larger, smaller)
    else:
        amount = subtract(world, larger, smaller)
        amount = world.do("absolute", amount) if way == "either" else amount
        is_share = form or (unit is None and change.is_relative and "unit" not in world.memo)
        amount = divide(world, amount, old) if is_share else amount
    world.do("ask", amount, unit, "percent" if form == "percent" else None)


@meaning("enlarge")
def enlarge(world: World, shape: Whole, times: Quantity | None) -> None:
    """Every length becomes so many times as long."""
    before = original(world, shape)
    if not isinstance(before, Polygon | Circle | Sector | Patch):
        raise Unread
    record(world, before, Enlarged(before, times or Quantity(_positive(world).term)), is_relative=True)


@meaning("becomes")
def becomes(world: World, phrase: Any) -> None:
    """The shape whose sizes were changed is now of another kind."""
    change = _change(world)
    if not isinstance(change.after, Resized) or not isinstance(phrase, Description):
        raise Unread
    old = [_size(world, change.after, size) for size in _SIZES[kind_of(world, change.before)]]
    made = world.resolve(replace(phrase, article="a"))
    kind = kind_of(world, made)
    new = [size_of(world, made, size) for size in _SIZES[kind]]
    if len(old) == 3 and kind == "triangle":  # the base that was shortened is gone
        is_upper = "upper" in world.memo["sizes", change.after]
        world.state("Equal", old.pop(0 if is_upper else 1), 0)
    elif len(old) == 3 and kind != "trapezoid":
        world.state("Equal", old.pop(0), old[0])
    elif kind_of(world, change.before) not in ("rectangle", "square") or kind not in ("rectangle", "square"):
        raise Unread
    for pair in zip(new, old, strict=True):
        world.state("Equal", *pair)
    record(world, change.before, made, has_effect=True)
