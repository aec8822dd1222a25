"""Polygons and their kinds."""

from dataclasses import dataclass, replace
from typing import Any

from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.meanings.shapes import give_shape, introduce
from fgeo_parser.text.grammar.pools import set_symmetries, stated_value, symmetries
from fgeo_parser.text.grammar.registry import Unread, conversion, implied, kind, meaning, naming, quality
from fgeo_parser.text.grammar.things import Angle, Body, Description, Letter, Line, Point, Polygon, Run
from fgeo_parser.text.grammar.world import World, joined, term

CORNERS = {"triangle": 3, "quadrilateral": 4, "pentagon": 5, "hexagon": 6, "heptagon": 7, "octagon": 8}
CORNERS |= {"nonagon": 9, "decagon": 10, "hendecagon": 11, "dodecagon": 12}
_QUADRILATERALS = ("parallelogram", "rectangle", "rhombus", "square", "trapezoid", "kite")
_IMPLIES = {
    "square": {"rectangle", "rhombus", "parallelogram", "regular", "equilateral"},
    "rectangle": {"parallelogram"},
    "rhombus": {"parallelogram", "equilateral"},
    "regular": {"equilateral"},
}
# How far a drawing may be from a right angle or from parallel, in degrees, and its sides from equal, as a share.
LOOKS_STRAIGHT = 4.0
_LOOKS_EQUAL = 0.08
_MOST_LETTERED = 8


@dataclass(frozen=True)
class _Special:
    """A kind whose predicate singles out corners. `symmetries` are the other spellings that say the same."""

    predicate: str
    spellings: int
    symmetries: tuple[str, ...]


_SPECIALS = {
    (3, "right"): _Special("RightTriangle", 3, ("012", "210")),  # at the second corner
    (3, "isosceles"): _Special("IsoscelesTriangle", 3, ("012", "021")),  # the first corner is the apex
    (3, "isosceles right"): _Special("IsoscelesRightTriangle", 3, ("012", "021")),
    (4, "trapezoid"): _Special("Trapezoid", 2, ("0123", "2301", "3210", "1032")),  # AD ∥ BC
    (4, "isosceles"): _Special("IsoscelesTrapezoid", 2, ("0123", "2301", "3210", "1032")),
    (4, "right"): _Special("RightTrapezoid", 4, ("0123", "1032")),  # at A and B
    (4, "kite"): _Special("Kite", 2, ("0123", "2301", "0321", "2103")),  # AB = AD
}


def kinds_of(world: World, polygon: Polygon) -> frozenset[str]:
    found: frozenset[str] = world.memo.get(("kinds", polygon), frozenset())
    return found


def _note_kinds(world: World, polygon: Polygon, *names: str) -> None:
    if world.claims is None:
        implied_kinds = (each for name in names for each in _IMPLIES.get(name, ()))
        world.memo["kinds", polygon] = kinds_of(world, polygon) | {*names, *implied_kinds}


@conversion
def lettered(world: World, run: Run) -> Polygon:
    polygon = Polygon(run.points)
    if not any(set(fact.runs[0]) == polygon.key for fact in world.facts("Polygon")):
        world.declare("Polygon", polygon.corners)
        if polygon.corners == world.memo.get("only name"):  # no corner is ever told from another
            _any_way_round(world, polygon)
    for known in world.known(Polygon):  # one that we lettered may have been given these letters since
        if known != polygon and set(world.real(known.corners)) == polygon.key:
            return world.remember(known)
    return world.remember(polygon)


@conversion
def called_by_a_letter(world: World, name: Point | Letter) -> Polygon:
    if not isinstance(shape := world.memo.get(("called", name)), Polygon):
        raise Unread
    return shape


def new_polygon(world: World, count: int, words: str | None = None) -> Polygon:
    polygon = lettered(world, Run(world.new_points(count, words)))
    _any_way_round(world, polygon)
    return polygon


def _any_way_round(world: World, polygon: Polygon) -> None:
    count = len(polygon.corners)
    turns = [[(start + step) % count for step in range(count)] for start in range(count)]
    set_symmetries(world, polygon, turns + [turn[::-1] for turn in turns])


def _count(phrase: Description) -> int:
    return 4 if phrase.noun in _QUADRILATERALS else CORNERS[phrase.noun]


def _fits(world: World, polygon: Polygon, phrase: Description) -> bool:
    wanted = {phrase.noun} & set(_QUADRILATERALS) | phrase.details.keys() & {"right", "isosceles", "equilateral"}
    kinds = kinds_of(world, polygon)
    return (
        len(polygon.corners) == _count(phrase)
        and wanted <= kinds
        and (phrase.noun, True) != ("rectangle", "square" in kinds)
    )


@kind(*CORNERS, *_QUADRILATERALS)
def polygon(world: World, phrase: Description) -> Any:
    count = _count(phrase)
    known = [each for each in world.known(Polygon) if _fits(world, each, phrase)]
    if phrase.noun == "parallelogram" and not phrase.is_plural:
        known = [each for each in known if "rectangle" not in kinds_of(world, each)] or known
    if not known and phrase.article == "the" and phrase.noun in CORNERS:
        known = [each for each in world.known(Polygon) if len(each.corners) == count and not kinds_of(world, each)]
    is_drawn = world.drawing and _drawn(world.drawing, phrase)
    if count > 4 and not known and not is_drawn and (count > _MOST_LETTERED or "regular" in phrase.details):
        return world.do("many_sided", phrase, str(count))
    if count > 4 and not known and phrase.article == "the" and (found := world.attempt(lambda: _many(world, phrase))):
        return found
    adjectives = _take_adjectives(phrase)

    def make() -> Polygon:
        return shaped(world, new_polygon(world, count, phrase.quote), phrase.noun, adjectives)

    def drawn() -> list[Polygon]:
        return [Polygon(corners) for corners in is_drawn or ()]

    found = introduce(world, phrase, known, drawn, make)
    for each in getattr(found, "members", [found]):
        if not {phrase.noun, *adjectives} - CORNERS.keys() <= kinds_of(world, each):
            shaped(world, each, phrase.noun, adjectives)
    return found


def _many(world: World, phrase: Description) -> Any:
    return world.do("known_many_sided", str(_count(phrase)))


def _take_adjectives(phrase: Description) -> list[str]:
    return [adjective for adjective in ("isosceles", "right", "equilateral", "regular") if phrase.take(adjective)]


def _drawn(drawing: Drawing, phrase: Description) -> list[str]:
    """The polygons of the picture that look like the noun. One that is only cut into others hides them."""
    candidates = drawing.solid.polygons(_count(phrase)) or drawing.polygons(_count(phrase))
    candidates = candidates or drawing.with_chords.polygons(_count(phrase))
    if not drawing.at:
        return candidates

    def alike(shapes: list[str]) -> list[str]:
        return [each for each in shapes if all(_looks(drawing, each, name) for name in (phrase.noun, *phrase.details))]

    fitting = alike(candidates) or alike(drawing.polygons(_count(phrase)))  # a side may be dashed
    if len(candidates) == 1 and (phrase.noun != "square" or not fitting):
        return candidates
    candidates = fitting
    candidates = [
        each for each in candidates if phrase.noun != "rectangle" or not _looks(drawing, each, "square")
    ] or candidates
    if phrase.is_plural or phrase.details.keys() & {"largest", "smallest"} or phrase.noun == "square":
        return candidates
    is_whole = candidates and all(drawing.encloses(candidates[0], corner) for each in candidates for corner in each)
    return candidates[:1] if is_whole else candidates


def _looks(drawing: Drawing, corners: str, name: str) -> bool:
    shape = Polygon(corners)
    lengths = [drawing.length(side) for side in shape.sides]
    square_corners = [abs(drawing.degrees(shape.angle_at(corner)) - 90) < LOOKS_STRAIGHT for corner in corners]
    pairs = zip(shape.sides[:2], shape.sides[2:], strict=False)
    parallel = sum(drawing.slant(*pair) < LOOKS_STRAIGHT for pair in pairs)
    is_even = max(lengths) - min(lengths) < _LOOKS_EQUAL * max(lengths)
    looks = {"parallelogram": parallel == 2, "trapezoid": parallel == 1, "right": any(square_corners)}
    looks |= {"rectangle": all(square_corners), "square": all(square_corners) and is_even}
    return (looks | dict.fromkeys(("rhombus", "equilateral", "regular"), is_even)).get(name, True)


@meaning("declared")
def declared(world: World, shape: Polygon, phrase: Description) -> Polygon:
    world.memo["pictured", shape] = True
    return lettered(world, Run(shape.corners))


@naming(*CORNERS, *_QUADRILATERALS)
def name_polygon(world: World, shape: Polygon, phrase: Description) -> Polygon:
    if len(shape.corners) != _count(phrase):
        raise Unread
    adjectives = _take_adjectives(phrase)
    return world.remember(shaped(world, shape, phrase.noun, adjectives), phrase.words)


@naming(*CORNERS, *_QUADRILATERALS, "circle", "semicircle", "quadrant", "sector", "ring", "polygon")
def name_body(world: World, name: Body | Letter | Point, phrase: Description) -> Any:
    """ "The garden is a square", and "square S"."""
    if isinstance(name, Point) and (
        phrase.noun in ("circle", "semicircle") or world.drawing or name.name in world.memo["vertices"]
    ):
        raise Unread
    if ("called", name) not in world.memo:
        fresh = replace(phrase, article="a", label=None, count=None, is_plural=False)
        world.memo["called", name] = world.call("kind", phrase.noun, fresh)
    shape = world.memo["called", name]
    return give_shape(world, name, shape) if isinstance(name, Body) else world.remember(shape, phrase.words)


def shaped(world: World, shape: Polygon, noun: str, adjectives: list[str]) -> Polygon:
    """States that it is of this kind."""
    count, names = len(shape.corners), set(adjectives)
    if noun in ("parallelogram", "rectangle", "rhombus", "square"):
        if names - {"regular"}:
            raise Unread
        world.state(noun.title(), shape.corners)
    elif count == 4 and names in ({"equilateral"}, {"regular"}) and not kinds_of(world, shape):
        return shaped(world, shape, "square" if "regular" in names else "rhombus", [])
    elif count == 4 and names and noun != "trapezoid" and "trapezoid" not in kinds_of(world, shape):
        raise Unread
    elif names & {"equilateral", "regular"}:
        if count > 3 and "regular" not in names:
            raise Unread
        world.state("EquilateralTriangle" if count == 3 else "RegularPolygon", shape.corners)
        names |= {"regular"}
    elif names or noun in _QUADRILATERALS:
        both = count == 3 and {"isosceles", "right"} <= names | kinds_of(world, shape)
        _state_special(world, shape, "isosceles right" if both else adjectives[0] if names else noun)
    _note_kinds(world, shape, *names, *{noun} - CORNERS.keys())
    return shape


def _state_special(world: World, shape: Polygon, name: str) -> None:
    count = len(shape.corners)
    if (count, name) not in _SPECIALS:
        raise Unread
    special = _SPECIALS[count, name]
    if len(symmetries(world, shape)) == 2 * count and world.claims is None:
        world.state(special.predicate, shape.corners)
        world.memo["spelling", shape, name] = shape.corners
        set_symmetries(world, shape, (tuple(map(int, each)) for each in special.symmetries))
    else:
        options = [term(special.predicate, corners) for corners in shape.spellings[: special.spellings]]
        world.state("Either", *options)


def spelling(world: World, shape: Polygon, name: str) -> str:
    """Its corners, in the order that the predicate for this kind needs."""
    count, kinds = len(shape.corners), kinds_of(world, shape)
    if count == 3 and {"isosceles", "right"} <= kinds and name != "isosceles right":
        apex, *ends = spelling(world, shape, "isosceles right")
        return apex + "".join(ends) if name == "isosceles" else ends[1] + apex + ends[0]
    for other in ("isosceles", "right") if name == "trapezoid" else ():
        if ("spelling", shape, other) in world.memo:
            name = other
    if ("spelling", shape, name) not in world.memo:
        special = _SPECIALS[count, name]
        options = shape.spellings[: special.spellings]
        found = [corners for corners in options if _is_said(world, corners, name)] or _as_drawn(world, options, name)
        if not found:
            if not symmetries(world, shape):
                world.wait()
            found = options[:1] if len(symmetries(world, shape)) == 2 * count else [options[world.choose(len(options))]]
        if (not _is_said(world, found[0], name) and not world.drawing) or name not in kinds:
            world.declare(special.predicate, found[0])
        if len(symmetries(world, shape)) == 2 * count:
            set_symmetries(world, shape, (tuple(map(int, each)) for each in special.symmetries))
        elif name not in kinds:
            set_symmetries(world, shape, ())
        world.memo["spelling", shape, name] = found[0]
    corners: str = world.memo["spelling", shape, name]
    return corners


def _is_said(world: World, corners: str, name: str) -> bool:
    a, b, c, d = world.real(corners).ljust(4)
    if len(corners) == 3 and name.endswith("right"):
        return str(stated_value(world, Angle(a + b + c if name == "right" else b + a + c))) == "90"
    if name == "trapezoid":
        return any(
            set(map(frozenset, fact.runs)) == {frozenset(a + d), frozenset(b + c)} for fact in world.facts("Parallel")
        )
    legs = (a + b, a + c) if len(corners) == 3 else (a + b, a + d) if name == "kite" else (a + b, c + d)
    values = [stated_value(world, Line(leg)) for leg in legs]
    pairs = ({frozenset(inner.runs[0]) for inner in fact.walk() if inner.runs} for fact in world.facts("Equal"))
    return set(map(frozenset, legs)) in pairs or (values[0] is not None and values[0] == values[1])


def _as_drawn(world: World, options: list[str], name: str) -> list[str]:
    drawing = world.drawing
    if not drawing or not drawing.has(options[0]):
        return []

    def misfit(corners: str) -> float:
        a, b, c, d = corners.ljust(4)
        if name.endswith("right"):
            return abs(drawing.degrees(b + a + c if name == "isosceles right" else a + b + c) - 90)
        if len(corners) == 3 or name == "kite":
            return abs(drawing.length(a + b) - drawing.length(a + corners[-1]))
        return drawing.slant(a + d, b + c)

    return [min(options, key=misfit)]


def _adjective(name: str) -> None:
    @quality(name)
    def is_of_kind(world: World, shape: Polygon) -> None:
        is_noun = name in _QUADRILATERALS
        if is_noun and len(shape.corners) != 4:
            raise Unread
        shaped(world, shape, name if is_noun else "triangle", [] if is_noun else [name])

    @quality(name)
    def has_shape(world: World, body: Body) -> None:
        name_body(world, body, Description(name))


for _name in ("right", "isosceles", "equilateral", "regular", *_QUADRILATERALS):
    _adjective(_name)


@meaning("isosceles_at")
def isosceles_at(world: World, shape: Polygon, apex: Point) -> None:
    if len(shape.corners) != 3 or apex.name not in shape.key:
        raise Unread
    world.state("IsoscelesTriangle", corners := next(each for each in shape.spellings if each[0] == apex.name))
    _note_kinds(world, shape, "isosceles")
    world.memo["spelling", shape, "isosceles"] = corners


@quality("convex")
def is_convex(world: World, shape: Polygon) -> None:
    world.state("Polygon", shape.corners)


@quality("acute")
def is_acute(world: World, shape: Polygon) -> None:
    for corner in shape.corners:
        world.state("Less", term("Angle", shape.angle_at(corner)), 90)


@quality("obtuse")
def is_obtuse(world: World, shape: Polygon) -> None:
    world.state("Less", 90, joined("Max", [term("Angle", shape.angle_at(corner)) for corner in shape.corners]))


@quality("scalene")
def is_scalene(world: World, shape: Polygon) -> None:
    for corners in shape.spellings:
        world.state("Not", term("IsoscelesTriangle", corners))


@quality("equiangular")
def is_equiangular(world: World, shape: Polygon) -> None:
    world.call("quality", "equal", world.resolve(Description("angle", {"of": shape}, "each")))


@implied("hypotenuse", "leg")
def right_triangle(world: World) -> Any:
    return world.resolve(Description("triangle", {"right": True}, "the"))


@implied("width")
def rectangle(world: World) -> Any:
    return world.resolve(Description("rectangle", article="the"))


@implied("side", "base", "height", "diagonal", "length", "area", "perimeter", "angle", "apothem")
def whatever_is_drawn(world: World) -> Any:
    return world.do("outline")
