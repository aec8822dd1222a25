"""Angles: by their letters, by their vertex alone, by a number in the picture, or with no name at all."""

from itertools import combinations
from typing import Any

from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, in_degrees, rational, subtract
from fgeo_parser.text.grammar.meanings.lines import segment
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.pools import bundle, stated_value
from fgeo_parser.text.grammar.registry import Unread, conversion, kind, meaning, naming, part, quality
from fgeo_parser.text.grammar.things import (
    Angle,
    Description,
    Group,
    Letter,
    Line,
    ManySided,
    Point,
    Polygon,
    Pool,
    Quantity,
    Ratio,
    Run,
    Sector,
)
from fgeo_parser.text.grammar.world import World, term
from fgeo_parser.text.tokens import Token

_SIZES = {"right": 90, "straight": 180, "full": 360}
_COMPLETED = {"complement": 90, "supplement": 180, "explement": 360}


@conversion
def lettered(world: World, run: Run) -> Angle:
    if len(run.points) != 3:
        raise Unread
    segment(world, run.points[1::-1])
    segment(world, run.points[1:])
    return Angle(run.points)


@conversion
def measure(world: World, angle: Angle) -> Quantity:
    return Quantity(term("Angle", angle.points), "angle")


@conversion
def bare_letters(world: World, name: Point | Run) -> Quantity:
    """As in "sin A" and "ABC = 40°". A capital that names no vertex is a variable."""
    if isinstance(name, Run):
        if Polygon(name.points) in world.known(Polygon) and world.is_asking:
            raise Unread
        return measure(world, lettered(world, name))
    is_drawn = world.drawing and name.name in world.drawing.points
    if is_drawn or name.name in world.memo["vertices"]:
        return measure(world, at_vertex(world, name))
    if ("capital", name) in world.memo:
        return world.memo["capital", name]  # type: ignore[no-any-return]
    if any(name.name in each.term.points for each in world.statements) or ("called", name) in world.memo:
        raise Unread
    world.do("textbook_triangle", name)
    if ("capital", name) not in world.memo:
        world.memo["capital", name] = world.new_variable(name.name, prefer=name.name.lower())
    variable: Quantity = world.memo["capital", name]
    return variable


@conversion
def at_vertex(world: World, vertex: Point) -> Angle:
    name = vertex.name
    in_polygons = [shape.angle_at(name) for shape in _polygons(world) if name in shape.key]
    rays = world.drawing.rays(name) if world.drawing else []
    if in_polygons:
        arms = {frozenset(_ray_of(world, rays, name, end) for end in angle[::2]) for angle in in_polygons}
        if len(arms) > 1 and len(rays) != 2 and not _is_outermost(world, in_polygons):
            world.doubt("several_meanings", words=f"∠{name}")
        return Angle(in_polygons[0])
    if len(rays) != 2:
        world.wait()
    options = _drawn_angles(world, name, rays) if rays else _spoken_angles(world, name)
    if not options:
        raise Unread
    if len(options) > 1:
        world.doubt("several_meanings", words=f"∠{name}")
    return Angle(options[0])


def _polygons(world: World) -> list[Polygon]:
    return [Polygon(world.real(shape.corners)) for shape in world.known(Polygon)]


def _ray_of(world: World, rays: list[str], vertex: str, end: str) -> str:
    """One name for all the points of a ray."""
    for fact in (*world.facts("OnSegment"), *world.facts("IsMidpointOfLine")):
        if fact.runs[0] == end and vertex in fact.runs[1]:
            end = fact.runs[1].replace(vertex, "")
    return next((ray for ray in rays if end in ray), end)


def _is_outermost(world: World, angles: list[str]) -> bool:
    """The polygon that the text begins with is the one that it is about, unless a later one has a wider corner."""
    drawing = world.drawing
    if not drawing or not all(map(drawing.has, angles)):
        return True
    return max(angles, key=lambda angle: round(drawing.degrees(angle))) == angles[0]


def _drawn_angles(world: World, vertex: str, rays: list[str]) -> list[str]:
    """The likeliest meanings. A ray that the text never speaks of, to a centre, was drawn for the proof."""
    drawing = world.drawing
    assert drawing is not None
    spoken = world.memo["runs"]

    def is_spoken(ray: str) -> bool:
        return any(vertex + point in run or point + vertex in run for point in ray for run in spoken)

    needed = [ray for ray in rays if is_spoken(ray) or not set(ray) & drawing.rings.keys()]
    solid = [ray for ray in rays if any(set(ray) & set(other) for other in drawing.solid.rays(vertex))]
    lettered = [ray for ray in rays if set(ray) & world.text_points]
    rays = next((each for each in (solid, needed, lettered) if _is_corner(drawing, vertex, each)), rays)
    angles = [
        a[-1] + vertex + b[-1] for a, b in combinations(rays, 2) if not drawing.line_through(a[0] + vertex + b[0])
    ]
    if len(angles) > 1:
        # An angle that the text names in full, or that has a number for a name, is not also called by its vertex.
        others = [run for run in spoken if len(run) == 3 and run[1] == vertex]
        others += [label.points for label in drawing.figure.labels if label.kind == "angle" and label.is_name]
        named = [{_ray_of(world, rays, vertex, end) for end in run[::2]} for run in others if run[1] == vertex]
        angles = [
            each for each in angles if {_ray_of(world, rays, vertex, end) for end in each[::2]} not in named
        ] or angles
    return sorted(angles, key=drawing.degrees, reverse=True) if drawing.at else angles


def _is_corner(drawing: Drawing, vertex: str, rays: list[str]) -> bool:
    return len(rays) == 2 and not drawing.line_through(rays[0][0] + vertex + rays[1][0])


def _spoken_angles(world: World, vertex: str) -> list[str]:
    runs = [run for run in world.memo["runs"] if vertex in run and len(run) <= 3]
    beside = (run[j] for run in runs for j in range(len(run)) if abs(j - run.index(vertex)) == 1)
    ends = dict.fromkeys(_ray_of(world, [], vertex, end) for end in beside)
    beyond = [
        fact.runs[1][1] for fact in (*world.facts("OnExtension"), *world.facts("OnLine")) if fact.runs[0] == vertex
    ]
    ends = ends or dict.fromkeys(beyond)
    if len(ends) < 2:  # it is where lines meet that have no letters, or that are extended
        lines = [world.real(named) for named, _, _ in world.memo.get("lines", ())]
        ends |= dict.fromkeys(line.replace(vertex, "") for line in lines if vertex in line)
        through = (fact.runs for name in ("OnRay", "OnExtension", "OnLine") for fact in world.facts(name))
        ends |= dict.fromkeys(line[0] for point, line in through if point == vertex and not set(line) & set(ends))
    if not ends and any(vertex in fact.runs[0] for fact in world.facts("OnCircle")):
        return [fact.runs[0][0] + vertex + fact.runs[0][1] for fact in world.facts("IsDiameterOfCircle")]
    if len(ends) == 1:  # its other arm is the chord to the circle's one other point
        rings = [*world.facts("OnCircle"), *world.facts("IsDiameterOfCircle")]
        on_it = {point for fact in rings for point in fact.runs[0]} if len({f.runs[1] for f in rings}) == 1 else set()
        if {vertex, *ends} < on_it and len(on_it) == 3:
            ends |= dict.fromkeys(on_it - {vertex})
    return [a + vertex + b for a, b in combinations(ends, 2)]


@meaning("angle")
def angle(world: World, name: Any) -> Any:
    """What follows the sign ∠."""
    if isinstance(name, Group):
        return Group(tuple(angle(world, each) for each in name.members))
    if isinstance(name, Token | Letter):
        return _called(world, name.text)
    is_alone = isinstance(name, Point) and name.name not in world.memo["vertices"]
    if is_alone and not (world.drawing and name.name in world.drawing.points):
        if any(name.name in each.term.points for each in world.statements):
            return at_vertex(world, name)
        if world.memo["runs"]:
            world.wait()
        world.do("textbook_triangle", name)
        return _called(world, name.name)
    world.memo["angle named"] = world.span, (found := world.convert(name, Angle))
    return found


def _called(world: World, name: str) -> Any:
    labels = [label for label in world.drawing.figure.labels if label.kind == "angle"] if world.drawing else []
    for label in labels:
        if label.is_name and label.text.lower() == name.lower():
            return world.do("labelled", label)
    if world.text.islower() and any(
        name.upper() in shape.key for shape in world.known(Polygon) if not world.is_invented(shape.corners)
    ):
        return at_vertex(world, Point(name.upper()))
    if name.islower() and len(name) == 1:
        return Quantity(world.convert(Letter(name), Quantity).term, "angle")
    if world.drawing:
        raise Unread
    if ("angle", name) not in world.memo:
        world.memo["angle", name] = _free_angle(world, f"∠{name}")
    return world.memo["angle", name]


def _free_angle(world: World, words: str | None) -> Quantity:
    variable = world.new_variable(words, "angle", prefer="αβγδ")
    world.declare("Less", 0, variable)
    return variable


@naming("angle")
def name_angle(world: World, name: Point | Run | Letter | Angle | Quantity, phrase: Description) -> Any:
    is_number = isinstance(name, Quantity) and name.dimension is None
    if isinstance(name, Quantity) and name.dimension not in (None, "angle"):
        raise Unread
    if (owner := phrase.take("of", "in")) is not None:
        world.resolve(owner)
        world.attempt(lambda: world.convert(owner, Polygon))
    found: Any = name if isinstance(name, Quantity) else angle(world, name)
    found = _called(world, str(found.term)) if is_number else found
    phrase.take("interior", "central", "inscribed", "included")
    if phrase.take("exterior") and isinstance(name, Point):
        return supplement(world, measure(world, found))
    if phrase.details.keys() & {"apex", "base"} and isinstance(found, Angle):
        a, vertex, b = found.points
        options = [term("IsoscelesTriangle", corners) for corners in (a + vertex + b, b + vertex + a)]
        world.state_one_of([term("IsoscelesTriangle", vertex + a + b)] if phrase.take("apex") else options)
        phrase.take("base")
    return reflex(world, measure(world, found)) if isinstance(found, Angle) and phrase.take("reflex") else found


@kind("angle")
def some_angle(world: World, phrase: Description) -> Any:
    if (vertex := phrase.details.get("at")) is not None and isinstance(world.resolve(vertex), Point):
        return name_angle(world, world.resolve(phrase.take("at")), phrase)
    if (arms := phrase.details.get("between")) is not None:
        phrase.take("between")
        return world.do("between_lines", arms, phrase)
    for adjective, degrees in _SIZES.items():
        if phrase.article == "a" and phrase.take(adjective):
            return constant(degrees, "angle")
    if phrase.details.keys() & {"central", "inscribed"} and not world.known(Polygon | ManySided):
        return world.do("angle_in_circle", phrase)
    free = (phrase.count == 2 and world.memo.get("angle pair")) or world.memo.get("free angles")
    if isinstance(free, Quantity) and phrase.article == "the" and "reflex" in phrase.details:
        return angle_of_angle(world, free, phrase)
    is_pair = phrase.details.keys() & {"complementary", "supplementary", "conjugate", "vertical"}
    if free and phrase.article != "a" and not (is_pair and not isinstance(free, Pool)):
        phrase.take(*is_pair)
        return free
    if world.known(Polygon | ManySided | Sector) and not is_pair:
        return world.do("owned", phrase)
    if world.drawing:
        return _marked_angles(world, phrase)
    if phrase.article in ("the", "each") and not is_pair and not phrase.remarks:
        raise Unread
    count = phrase.count or (2 if phrase.is_plural and is_pair else None if phrase.is_plural else 1)
    if count is None or (free and count == 1 and not phrase.take("other", "second")):
        raise Unread
    made = [_free_angle(world, phrase.quote if count == 1 else None) for _ in range(count)]
    world.memo["free angles"] = made[0] if count == 1 else bundle(world, made)
    return world.memo["free angles"]


def _marked_angles(world: World, phrase: Description) -> Any:
    """The picture's own angles, where the text only counts them."""
    assert world.drawing is not None
    marked = [label for label in world.drawing.figure.labels if label.kind == "angle"]
    if phrase.count == len(marked) and not phrase.details:
        return Group(tuple(world.do("labelled", label) for label in marked))
    world.wait()
    phrase.details["of"] = world.do("outline")
    return world.do("owned", phrase)


@meaning("with_value")
def with_value(world: World, value: Quantity) -> Any:
    """ "The 30° angle" is the one that was said to be so."""
    corners = [Angle(shape.angle_at(corner)) for shape in world.known(Polygon) for corner in shape.corners]
    for corner in corners:
        if stated_value(world, corner) == value.term:
            return corner
    return world.do("valued", Description("angle", article="a"), value) if corners else value


@meaning("between_lines")
def between_lines(world: World, lines: Group, phrase: Description) -> Any:
    if len(lines.members) != 2:
        raise Unread
    first, second = (world.real(world.convert(each, Line).ends) for each in lines.members)
    touching = {fact.runs[0] for fact in world.facts("IsTangentOfCircle")}
    if {first, second} <= touching and world.is_loose(first[0]) and world.is_loose(second[0]):
        world.identify(second[0], first[0])  # it is the angle that faces the circle
        second = world.real(second)
    if len(common := set(first) & set(second)) == 1:
        vertex = common.pop()
        return Angle(first.replace(vertex, "") + vertex + second.replace(vertex, ""))
    sharp = Quantity(term("AngleBetweenLines", first, second), "angle")
    phrase.take("acute", "smallest")
    return supplement(world, sharp) if phrase.take("obtuse", "largest") else sharp


def _as_angle(amount: Quantity) -> Quantity:
    if amount.dimension not in (None, "angle"):
        raise Unread
    return in_degrees(amount)


@meaning("supplement")
def supplement(world: World, amount: Quantity) -> Quantity:
    return subtract(world, constant(180, "angle"), _as_angle(amount))


@meaning("reflex")
def reflex(world: World, amount: Quantity) -> Quantity:
    return subtract(world, constant(360, "angle"), _as_angle(amount))


@part(*_COMPLETED)
def completing(world: World, amount: Quantity, phrase: Description) -> Quantity:
    world.do("angle_spoken_of", amount)
    return subtract(world, constant(_COMPLETED[phrase.noun], "angle"), _as_angle(amount))


@part("angle")
def angle_of_angle(world: World, given: Angle | Quantity, phrase: Description) -> Quantity:
    """Such as "the exterior angle of ∠A" and "its complementary angle"."""
    amount = world.convert(given, Quantity)
    if "alternate" not in phrase.details and phrase.take("exterior", "supplementary"):
        phrase.take("adjacent", "corresponding")
        return supplement(world, amount)
    if phrase.take("reflex"):
        return amount if (rational(amount) or 0) > _SIZES["straight"] else reflex(world, amount)
    if phrase.take("vertical") or (_is_by_parallels(world) and phrase.take("corresponding", "alternate")):
        phrase.take("interior")
        return amount
    if _is_by_parallels(world) and phrase.take("allied"):
        return supplement(world, amount)
    if not phrase.take("complementary"):
        raise Unread
    return subtract(world, constant(90, "angle"), _as_angle(amount))


def _is_by_parallels(world: World) -> bool:
    return bool(world.facts("Parallel")) and not world.drawing and not world.known(Polygon)


@part("measure", "value")
def measure_of(world: World, given: Angle, phrase: Description) -> Angle:
    return given


def _summing(adjective: str, degrees: int) -> None:
    @meaning(adjective)
    def add_up(world: World, first: Quantity, second: Quantity) -> None:
        world.state("Equal", add(world, _as_angle(first), _as_angle(second)), degrees)

    @quality(adjective)
    def are_so(world: World, pair: Group) -> None:
        if len(pair.members) != 2:
            raise Unread
        world.do(adjective, *pair.members)


_summing("complementary", 90)
_summing("supplementary", 180)
_summing("conjugate", 360)


@quality("vertical")
def are_vertical(world: World, pair: Group) -> None:
    world.do("mutually", "same", pair)


@meaning("transversal_pair")
def transversal_pair(world: World, relation: str) -> Any:
    """Two angles that a transversal makes with parallel lines. `relation` is same or supplementary."""
    if not world.facts("Parallel") or world.drawing:
        raise Unread
    world.memo["free angles"] = pair = bundle(world, [_free_angle(world, None) for _ in range(2)])
    with world.within(claims=None):
        world.do(relation, *members(pair))
    return pair


def _sized(adjective: str) -> None:
    @quality(adjective)
    def is_so(world: World, given: Angle | Quantity | Point) -> None:
        amount = _as_angle(world.convert(given, Quantity))
        if adjective in _SIZES:
            world.state("Equal", amount, _SIZES[adjective])
        else:
            world.state("Less", *((amount, 90) if adjective == "acute" else (90, amount)))


for _adjective in (*_SIZES, "acute", "obtuse"):
    _sized(_adjective)


@meaning("fill_angle")
def fill_angle(world: World, whole: Quantity, values: Group) -> None:
    amounts = [_as_angle(world.convert(each, Quantity)) for each in values.members]
    world.memo["free angles"] = bundle(world, [Quantity(each.term, "angle") for each in amounts], are_alike=False)
    world.state("Equal", world.do("sum", values), whole)


@meaning("equal_angles")
def equal_angles(world: World, whole: Quantity, count: Quantity) -> None:
    """So many fill the whole."""
    world.memo["piece"] = world.memo["free angles"] = world.do("divide", whole, count)


@meaning("inside")
def inside(world: World, point: Point, wedge: Angle) -> None:
    a, vertex, b = wedge.points
    world.state("SameSide", point.name, a, vertex + b)
    world.state("SameSide", point.name, b, vertex + a)


@meaning("vertex_of")
def vertex_of(world: World, angle: Angle) -> Point:
    return Point(angle.points[1])


@meaning("share_angle")
def share_angle(world: World, whole: Quantity, shares: Ratio) -> None:
    """Angles in this ratio fill the whole."""
    world.do("cut_in_ratio", Quantity(whole.term, "angle"), shares)
    world.memo["free angles"] = world.memo["pieces"]


@meaning("subtended_at")
def subtended_at(world: World, line: Line, vertex: Point) -> Angle:
    return lettered(world, Run(line.ends[0] + vertex.name + line.ends[1]))
