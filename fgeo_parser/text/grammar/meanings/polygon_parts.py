"""A polygon's sides, angles, diagonals, area and perimeter."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import constant, divide
from fgeo_parser.text.grammar.meanings.phrases import members, owner_of
from fgeo_parser.text.grammar.meanings.polygons import LOOKS_STRAIGHT, kinds_of, shaped, spelling
from fgeo_parser.text.grammar.pools import narrowed, pick, pin, stated_value, unused, which_extreme
from fgeo_parser.text.grammar.registry import Unread, meaning, naming, part, reject
from fgeo_parser.text.grammar.things import Angle, Description, Group, Line, Point, Polygon, Pool, Quantity
from fgeo_parser.text.grammar.world import World, term

_RELATIONS = ("opposite", "adjacent", "between", "at")


def _pool(shape: Polygon, things: Iterable[Any], are_equal: bool = False) -> Pool:
    listed = tuple(things)
    runs = (each.ends if isinstance(each, Line) else each.points[1] for each in listed)
    order = shape.corners
    return Pool(listed, shape, tuple(frozenset(map(order.index, run)) for run in runs), are_equal)


def lines_of(shape: Polygon, runs: Iterable[str], are_equal: bool = False) -> Pool:
    return _pool(shape, map(Line, runs), are_equal)


def angles_of(shape: Polygon, corners: str, are_equal: bool = False) -> Pool:
    return _pool(shape, (Angle(shape.angle_at(corner)) for corner in corners), are_equal)


def corners_of(world: World, thing: Any) -> set[str]:
    """Of a side or an angle that another part is opposite to, or next to."""
    thing = which_extreme(world, world.resolve(thing))
    if isinstance(thing, Line):
        return set(thing.ends)
    return {thing.name if isinstance(thing, Point) else world.convert(thing, Angle).points[1]}


def _is_placed(shape: Polygon, part: set[str], relation: str, other: set[str]) -> bool:
    """Each part is given by its corners. Nothing is next to itself."""
    if relation == "adjacent" and len(part) == len(other):
        return part != other and (part | other in map(set, shape.sides) if len(part) == 1 else bool(part & other))
    return bool(part & other) != (relation == "opposite")


def _placed(world: World, shape: Polygon, pool: Pool, phrase: Description) -> Pool:
    """Those members that are opposite, next to or between what the phrase says."""
    runs = [{shape.corners[index] for index in site} for site in pool.sites]
    kept, is_next_to = list(range(len(runs))), "adjacent" in phrase.details
    for relation in _RELATIONS:
        if (other := phrase.details.get(relation)) is None or other is True:
            continue
        phrase.take(relation)
        with world.within(is_asking=False):
            places = [corners_of(world, each) for each in members(world.resolve(other))]
        if not set().union(*places) <= shape.key:
            raise Unread
        near, is_angle = places[-1], isinstance(pool.members[0], Angle)
        is_list = (relation == "at" and is_angle) or (relation == "opposite" and len(shape.corners) == 3)
        fits = [[_is_placed(shape, run, relation, place) for place in places] for run in runs]
        kept = [index for index in kept if (any if is_list else all)(fits[index])]
        if relation == "opposite" and len(kept) == 3 == len(shape.corners) - 1:  # the far one of the other three
            kept = [index for index in kept if not any({*side} == runs[index] | near for side in shape.sides)]
        if relation == "adjacent" and not is_angle and "right" in kinds_of(world, shape) and len(shape.corners) == 3:
            kept = [index for index in kept if runs[index] != set(spelling(world, shape, "right")[::2])]
    if not kept:
        raise Unread
    if len(kept) == len(runs):
        return pool
    pool = narrowed(pool, kept)
    are_opposite = len(kept) == 2 and not runs[kept[0]] & runs[kept[1]] and is_next_to
    return replace(pool, are_equal=True) if are_opposite and "parallelogram" in kinds_of(world, shape) else pool


@part("side")
def sides(world: World, shape: Polygon, phrase: Description) -> Any:
    kinds, count = kinds_of(world, shape), len(shape.corners)
    pool = lines_of(shape, shape.sides, "equilateral" in kinds)
    if ("twin", shape) in world.memo and phrase.take("corresponding"):
        return _corresponding(world, shape, phrase)
    if "trapezoid" in kinds and phrase.take("parallel"):
        return bases(world, shape, phrase if phrase.is_plural else replace(phrase, is_plural=True))
    is_leg = phrase.take("slant") or ("isosceles" in kinds and phrase.take("equal"))
    if is_leg and kinds & {"isosceles", "trapezoid"}:
        return legs(world, shape, phrase)
    if count == 4 and phrase.details.get("opposite") is True:
        return lines_of(shape, shape.sides[::2]) if phrase.take("opposite") and phrase.is_plural else reject()
    is_pair = count == 4 and phrase.details.get("adjacent") is True and phrase.take("adjacent")
    is_short = "parallelogram" in kinds and phrase.count != 4 and phrase.article != "each" and not pool.are_equal
    if is_pair or (is_short and not phrase.details.keys() & {"opposite", "adjacent"}):
        pool = narrowed(pool, (0, 1))
        phrase.count = None if phrase.details.keys() & {"largest", "smallest"} else phrase.count
    whole = None if is_pair or phrase.count == 2 else perimeter(world, shape, phrase)
    return _placed(world, shape, replace(pool, total=whole), phrase)


def _corresponding(world: World, shape: Polygon, phrase: Description) -> Line:
    """The side that matches the one last spoken of in the similar shape, or else any."""
    twin = world.memo["twin", shape]
    used = [site for site in world.memo.get(("used", twin), ()) if len(site) == 2]
    if len(used) > 1:
        raise Unread
    return Line("".join(shape.corners[index] for index in sorted(used[0] if used else (0, 1))))


@part("dimension")
def dimensions(world: World, shape: Polygon, phrase: Description) -> Any:
    if "rectangle" not in kinds_of(world, shape):
        raise Unread
    return lines_of(shape, shape.sides[:2])


@part("angle")
def angles(world: World, shape: Polygon, phrase: Description) -> Any:
    kinds, count = kinds_of(world, shape), len(shape.corners)
    phrase.take("interior")
    whole = Quantity(term("AngleSum", count), "angle")
    pool = replace(angles_of(shape, shape.corners, bool(kinds & {"regular", "rectangle"})), total=whole)
    square = [index for index, each in enumerate(pool.members) if str(stated_value(world, each)) == "90"]
    if count == 3 and square and "right" not in kinds and phrase.details.keys() & {"right", "acute"}:
        is_right = phrase.take("right") or not phrase.take("acute")
        pool = narrowed(pool, (index for index in range(3) if (index in square) == is_right))
    elif count == 3 and phrase.take("remote"):
        pool = world.memo.setdefault(("remote angles", shape), unused(world, pool))
    elif count == 3 and "right" in kinds and phrase.take("acute"):
        pool = angles_of(shape, spelling(world, shape, "right")[::2], "isosceles" in kinds)
    elif count == 3 and "right" in kinds and phrase.take("right"):
        pool = angles_of(shape, spelling(world, shape, "right")[1])
    elif count == 3 and (phrase.take("base") or ("isosceles" in kinds and phrase.take("equal"))):
        pool = angles_of(shape, spelling(world, shape, "isosceles")[1:], are_equal=True)
    elif count == 3 and phrase.take("apex"):
        pool = angles_of(shape, spelling(world, shape, "isosceles")[0])
    elif count == 4 and "isosceles" in kinds and phrase.take("base"):
        pool = angles_of(shape, spelling(world, shape, "trapezoid")[:2])
    elif count == 4 and phrase.details.get("opposite") is True and phrase.take("opposite"):
        pin(world, pool := angles_of(shape, shape.corners[::2]))
    elif phrase.details.get("adjacent") is True and phrase.take("adjacent"):
        pool = angles_of(shape, shape.corners[:2])
    elif phrase.details.keys() & {"acute", "obtuse"} and (
        "parallelogram" in kinds or (count == 3 and not phrase.is_plural)
    ):
        phrase.details["largest" if "obtuse" in phrase.details else "smallest"] = True
        phrase.count = None
        pool = narrowed(pool, (0, 1)) if count == 4 else pool
    elif "parallelogram" in kinds and phrase.count != 4 and not phrase.details.keys() & _RELATIONS:
        pool = replace(narrowed(pool, (0, 1)), total=None if phrase.count else whole)
    elif phrase.details.keys() & {"acute", "obtuse", "right", "equal"} and (
        phrase.count or not phrase.is_plural or ("equal" in phrase.details and ("angles", shape, "equal") in world.memo)
    ):
        return _angles_that_are(world, shape, pool, phrase)
    if phrase.details.get("included") is True and phrase.take("included"):
        given = [side for side in lines_of(shape, shape.sides).members if stated_value(world, side) is not None]
        phrase.details["between"] = Group(tuple(given)) if len(given) == 2 else reject()
    pool = _placed(world, shape, pool, phrase)
    if not phrase.take("exterior"):
        return pool
    outside = tuple(world.do("supplement", angle) for angle in pool.members)
    return replace(pool, members=outside, total=constant(360, "angle") if pool.total else None)


def _angles_that_are(world: World, shape: Polygon, pool: Pool, phrase: Description) -> Any:
    """ "The two acute angles" are the same ones each time."""
    adjective = next(each for each in ("acute", "obtuse", "right", "equal") if each in phrase.details)
    if "at" in phrase.details:
        return _placed(world, shape, pool, phrase)
    key = "angles", shape, adjective
    if phrase.article != "the" or key not in world.memo:
        world.memo[key] = pick(world, pool, phrase.count or 1)
    elif world.memo[key].are_equal:
        phrase.take("equal")
    return world.memo[key]


@part("vertex")
def vertices(world: World, shape: Polygon, phrase: Description) -> Any:
    corners = shape.corners
    if phrase.take("opposite") and len(corners) == 4:
        corners = corners[::2]
    elif phrase.take("adjacent"):
        corners = corners[: phrase.count or 2]
    sites = tuple(frozenset([shape.corners.index(corner)]) for corner in corners)
    return Pool(tuple(map(Point, corners)), shape, sites, are_equal=False)


@part("hypotenuse")
def hypotenuse(world: World, shape: Polygon, phrase: Description) -> Line:
    if len(shape.corners) != 3:
        raise Unread
    if "isosceles" in kinds_of(world, shape) and "right" not in kinds_of(world, shape):
        shaped(world, shape, "triangle", ["right"])
    pool = lines_of(shape, [spelling(world, shape, "right")[::2]])
    pin(world, pool)
    side: Line = pool.members[0]
    return side


@part("leg")
def legs(world: World, shape: Polygon, phrase: Description) -> Pool:
    kinds = kinds_of(world, shape)
    if "trapezoid" in kinds:
        a, b, c, d = spelling(world, shape, "trapezoid")
        return lines_of(shape, (a + b, d + c), "isosceles" in kinds)
    if len(shape.corners) != 3:
        raise Unread
    if "isosceles" in kinds:
        apex, b, c = spelling(world, shape, "isosceles")
        return lines_of(shape, (apex + b, apex + c), are_equal=True)
    a, corner, c = spelling(world, shape, "right")
    return _placed(world, shape, lines_of(shape, (a + corner, corner + c)), phrase)


@part("base")
def bases(world: World, shape: Polygon, phrase: Description) -> Any:
    if "trapezoid" in kinds_of(world, shape):
        a, b, c, d = spelling(world, shape, "trapezoid")
        pool = lines_of(shape, (a + d, b + c))
        if world.drawing and world.drawing.has(shape.corners) and world.drawing.at[a].imag < world.drawing.at[b].imag:
            pool = narrowed(pool, (1, 0))
        for index, adjective in enumerate(("upper", "lower")):
            if phrase.take(adjective):
                pin(world, one := narrowed(pool, [index]))
                return one.members[0]
        return pool
    if phrase.is_plural:
        raise Unread
    phrase.take("corresponding")
    return Line(base_side(world, shape))


def base_side(world: World, shape: Polygon) -> str:
    if ("base", shape) not in world.memo:
        kinds, count = kinds_of(world, shape), len(shape.corners)
        if count != 3 and "parallelogram" not in kinds:
            raise Unread
        if world.drawing and world.drawing.has(shape.corners):
            side = _drawn_base(world, shape)
        elif count == 3 and "isosceles" in kinds and "right" not in kinds:
            side = spelling(world, shape, "isosceles")[1:]
        elif count == 3 and "right" in kinds:
            side = pick(world, legs(world, shape, Description("leg")), 1).members[0].ends
        else:
            pool = lines_of(shape, shape.sides[: 3 if count == 3 else 2], "equilateral" in kinds)
            given = [index for index, each in enumerate(pool.members) if each not in unused(world, pool).members]
            may_branch = count == 4 and not world.is_asking  # a given height fits only one of two given sides
            side = pick(world, narrowed(pool, given) if len(given) == 1 else pool, 1, False, may_branch).members[0].ends
        pin(world, lines_of(shape, [side]))
        world.memo["base", shape] = side
    base: str = world.memo["base", shape]
    return base


def _drawn_base(world: World, shape: Polygon) -> str:
    """The side that the picture draws a height to, or else the one that it stands on."""
    drawing = world.drawing
    assert drawing is not None
    edges = [set(side) for side in shape.sides]
    heights = [
        each.ends
        for each in drawing.figure.segments
        if not any(edge <= set(drawing.line_through(each.ends) or "") for edge in edges)
    ]
    with_height = [
        side for side in shape.sides if any(drawing.slant(side, each) > 90 - LOOKS_STRAIGHT for each in heights)
    ]
    level = [side for side in with_height or shape.sides if drawing.slant(side) < LOOKS_STRAIGHT] or with_height
    if not level or any(drawing.slant(side, level[0]) > LOOKS_STRAIGHT for side in level):
        raise Unread
    return min(level, key=lambda side: drawing.at[side[0]].imag + drawing.at[side[1]].imag)


@part("diagonal")
def diagonals(world: World, shape: Polygon, phrase: Description) -> Pool:
    edges = [set(side) for side in shape.sides]
    runs = [a + b for a, b in combinations(shape.corners, 2) if {a, b} not in edges]
    kinds = kinds_of(world, shape)
    are_equal = bool(kinds & {"rectangle", "isosceles"}) or ("regular" in kinds and len(shape.corners) == 5)
    return lines_of(shape, runs, are_equal) if runs else reject()


@part("midsegment", "median")
def midsegment(world: World, shape: Polygon, phrase: Description) -> Any:
    if "trapezoid" not in kinds_of(world, shape):
        raise Unread
    corners, ends = spelling(world, shape, "trapezoid"), world.new_points(2, phrase.quote)
    world.declare("IsMidsegmentOfQuadrilateral", ends, corners)
    return Line(ends)


@part("area")
def area(world: World, shape: Polygon, phrase: Description) -> Quantity:
    return Quantity(term("Area", shape.corners), "area")


@part("perimeter", "circumference")
def perimeter(world: World, shape: Polygon, phrase: Description) -> Quantity:
    return Quantity(term("Perimeter", shape.corners), "length")


@part("semiperimeter")
def semiperimeter(world: World, shape: Polygon, phrase: Description) -> Quantity:
    return divide(world, perimeter(world, shape, phrase), constant(2))


@part("number")
def how_many(world: World, pool: Pool, phrase: Description) -> Quantity:
    if not isinstance(pool.whole, Polygon) or len(pool.whole.corners) < 5:
        raise Unread
    count = len(pool.whole.corners)
    is_diagonals = len(pool.members) != count or pool.total is None
    return Quantity(term("DiagonalCount", count) if is_diagonals else constant(count).term, "number")


@naming("side", "diagonal", "dimension")
def name_side(world: World, line: Line, phrase: Description) -> Line:
    phrase.take("common")
    if "of" in phrase.details or world.owner is not None:
        shape = owner_of(world, phrase, Polygon, "figure")
        is_side = set(line.ends) in map(set, shape.sides)
        if set(line.ends) <= shape.key and is_side == (phrase.noun == "diagonal"):
            raise Unread
        if not set(line.ends) <= shape.key and not world.drawing:
            raise Unread
    return line


@meaning("spoken_of")
def spoken_of(world: World, thing: Any) -> None:
    """ "The other two angles" are not the lettered one that the clause is about."""
    for shape in world.known(Polygon):
        if isinstance(thing, Line) and set(thing.ends) in map(set, shape.sides):
            pin(world, lines_of(shape, [thing.ends]))
        elif isinstance(thing, Angle) and set(thing.points) <= shape.key:
            pin(world, angles_of(shape, thing.points[1]))
