"""Circles, and the points and lines that belong to them."""

import re
from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.lines import on_line, segment
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.meanings.shapes import introduce
from fgeo_parser.text.grammar.pools import bundle
from fgeo_parser.text.grammar.registry import Unread, Whole, conversion, implied, kind, meaning, naming, part, quality
from fgeo_parser.text.grammar.things import (
    Circle,
    Description,
    Group,
    Line,
    ManySided,
    Point,
    Polygon,
    Quantity,
    Run,
    Sector,
)
from fgeo_parser.text.grammar.world import World, term

_MEASURES = {"radius": "Radius", "diameter": "Diameter", "width": "Diameter", "area": "Area"}


def _declared(world: World, name: str) -> Circle:
    world.declare("Circle", name)
    return Circle(name)


@meaning("declared")
def declared(world: World, shape: Circle, phrase: Description) -> Circle:
    return _declared(world, shape.name)


def new_circle(world: World, words: str | None = None) -> Circle:
    return _declared(world, world.new_points(1, words, prefer="OPQ"))


@meaning("circle")
def centred_at(world: World, centre: Point) -> Circle:
    """⊙O. The picture's circle may have another letter."""
    name, drawing = centre.name, world.drawing
    if name == "O" and world.memo["lacks figure"] and not any("O" in run for run in world.memo["runs"]):
        # Texts say "circle O" out of habit, even where the one circle has another letter.
        others = set(re.findall(r"[⊙圆]([A-NP-Z])", world.text))
        if len(others) == 1 and not re.search(r"[⊙圆]O(?!的切线)", world.text):
            name = others.pop()
    for fact in world.facts("IsCentreOfCircle"):
        if fact.runs[0] == name:
            return world.remember(
                next((c for c in world.known(Circle) if world.real(c.name) == fact.runs[1]), Circle(fact.runs[1]))
            )
    if drawing and name not in drawing.rings:
        centred = [each.name for each in drawing.figure.circles if drawing.figure.centre_point(each) == name]
        name = (centred or (list(drawing.rings) if len(drawing.rings) == 1 else [name]))[0]
    circle = _declared(world, name)
    if not drawing or centre.name in drawing.points or any(centre.name in run for run in world.memo["runs"]):
        world.declare("IsCentreOfCircle", centre.name if drawing else name, name)
    return world.remember(circle)


@conversion
def by_its_centre(world: World, centre: Point) -> Circle:
    """Texts that have lost the sign ⊙ say "on O"."""
    is_drawn = world.drawing and centre.name in world.drawing.rings
    if not is_drawn and not any(fact.runs[0] == centre.name for fact in world.facts("IsCentreOfCircle")):
        raise Unread
    return centred_at(world, centre)


@naming("circle")
def name_circle(world: World, name: Point | Circle, phrase: Description) -> Circle:
    circle = centred_at(world, name) if isinstance(name, Point) else name
    phrase.take("largest", "smallest")
    return world.remember(circle, phrase.words)


@kind("circle")
def circle(world: World, phrase: Description) -> Any:
    def drawn() -> list[Circle]:
        assert world.drawing is not None
        whole = [each for each in world.drawing.figure.circles if not each.arcs] or world.drawing.figure.circles
        names = [each.name for each in sorted(whole, key=lambda each: -each.radius)]
        return [Circle(name) for name in names or world.drawing.rings]

    if awaited := world.memo.pop("awaited circle", None):
        return world.remember(awaited)
    return introduce(world, phrase, world.known(Circle), drawn, lambda: new_circle(world, phrase.quote))


@implied("radius", "diameter", "circumference", "centre", "chord")
def the_circle(world: World) -> Any:
    if world.drawing and (found := world.attempt(lambda: world.do("outline"))) and isinstance(found, Sector):
        return found
    return world.resolve(Description("circle", article="the"))


def circle_of(world: World, phrase: Description, points: str = "") -> Circle:
    """The circle that a chord, a tangent or an arc belongs to."""
    given = phrase.take("of", "in", "to") or world.owner
    with world.within(owner=None, claims=None):
        if given is not None:
            return world.convert(given, Circle)
        drawn = (
            [name for name, ring in world.drawing.rings.items() if set(points) <= set(ring)] if world.drawing else []
        )
        if points and len(drawn) == 1:
            return world.remember(_declared(world, drawn[0]))
        if points and not world.known(Circle) and len(strokes := world.memo.get("strokes", ())) == 1:
            return centred_at(world, strokes[0].centre)
        if not world.known(Circle) and len(sectors := world.known(Sector)) == 1:
            return Circle(sectors[0].arc.circle)
        if not world.known(Circle) and len(named := set(re.findall(r"[⊙圆]([A-Z])", world.text))) == 1:
            return centred_at(world, Point(named.pop()))  # it is named later in the clause
        return world.convert(Description("circle", article="the"), Circle)


@part(*_MEASURES, "circumference", "perimeter")
def measure(world: World, shape: Circle, phrase: Description) -> Quantity:
    name = _MEASURES.get(phrase.noun, "Perimeter")
    return Quantity(term(f"{name}OfCircle", shape.name), "area" if name == "Area" else "length")


@part("centre")
def centre(world: World, shape: Circle, phrase: Description) -> Point:
    name = world.real(shape.name)
    for fact in world.facts("IsCentreOfCircle"):
        if fact.runs[1] == name:
            return Point(fact.runs[0])
    figure = world.drawing.figure if world.drawing else None
    drawn = [figure.centre_point(each) for each in figure.circles if each.name == name] if figure else []
    point = drawn[0] if drawn and drawn[0] else name
    world.declare("IsCentreOfCircle", point, name)
    return Point(point)


@naming("centre")
def name_centre(world: World, point: Point, phrase: Description) -> Point:
    given = phrase.details.get("of") or world.owner
    if given is not None and isinstance(shape := world.resolve(given), Polygon | Run):
        phrase.take("of")
        corners = world.convert(shape, Polygon).corners
        if len(corners) % 2:
            world.state("IsCentroidOfTriangle", point.name, corners)
        for index in range(0 if len(corners) % 2 else 2):
            world.state("IsMidpointOfLine", point.name, corners[index] + corners[index + len(corners) // 2])
        return point
    if given is None and not world.known(Circle):
        centred_at(world, point)
        return point
    name = world.real(circle_of(world, phrase).name)
    if (
        world.is_invented(name)
        and world.claims is None
        and point.name not in (each.name for each in world.known(Circle))
    ):
        world.identify(name, point.name)
        name = point.name
    world.state("IsCentreOfCircle", point.name, name)
    return point


@meaning("on")
def on_circle(world: World, point: Point, shape: Circle) -> None:
    world.state("OnCircle", point.name, shape.name)


@meaning("inside")
def inside(world: World, point: Point, shape: Circle) -> None:
    world.state("InsideCircle", point.name, shape.name)


@meaning("outside")
def outside(world: World, point: Point, shape: Circle) -> None:
    world.state("OutsideCircle", point.name, shape.name)


@naming("chord")
def name_chord(world: World, line: Line, phrase: Description) -> Line:
    if not (world.known(Circle) or world.drawing or phrase.details or world.owner or "O" in world.text_points):
        world.memo["awaited circle"] = world.remember(new_circle(world))
    world.state("OnCircle", line.ends, circle_of(world, phrase, line.ends).name)
    world.memo["chords"] = (*world.memo.get("chords", ()), line)
    return line


@kind("chord")
def some_chord(world: World, phrase: Description) -> Any:
    known = world.memo.get("chords", ())
    if phrase.article in ("the", "each") and known:
        if len(known) == 1 and not phrase.details.keys() & {"other"}:
            return known[0]
        together = world.memo.get("they")
        return together if getattr(together, "whole", None) == known else bundle(world, known, are_alike=False)
    if not world.known(Circle) and not world.drawing:  # "a chord is drawn in a circle": the next circle is this one
        world.memo["awaited circle"] = made = world.remember(new_circle(world))
        return chord(world, made, phrase)
    return chord(world, circle_of(world, phrase), phrase)


@part("chord")
def chord(world: World, shape: Circle, phrase: Description) -> Any:
    if phrase.take("largest"):
        return measure(world, shape, Description("diameter"))
    if phrase.article == "the" and world.memo.get("chords"):
        return some_chord(world, phrase)
    if world.drawing or (phrase.is_plural and not phrase.count):
        raise Unread
    phrase.take("other")
    made = []
    for _ in range(phrase.count or 1):
        line = segment(world, world.new_points(2, phrase.quote))
        made.append(name_chord(world, line, Description("chord", {"of": shape})))
    return made[0] if len(made) == 1 else bundle(world, made)


@naming("diameter")
def name_diameter(world: World, line: Line, phrase: Description) -> Line:
    world.state("IsDiameterOfCircle", line.ends, circle_of(world, phrase, line.ends).name)
    return line


@naming("radius")
def name_radius(world: World, line: Line, phrase: Description) -> Line:
    shape = circle_of(world, phrase)
    middle = centre(world, shape, phrase).name
    if middle not in line.ends:
        raise Unread
    world.state("OnCircle", line.ends.replace(middle, ""), shape.name)
    return line


@meaning("tangent")
def tangent(world: World, line: Line, shape: Circle, contact: Point | None) -> None:
    if contact is None and (name := _contact(world, line, shape)):
        contact = Point(name)
    world.memo["last line"] = line
    if contact is None:
        world.state("Tangent", line.ends, shape.name)
        world.memo["tangents"] = (*world.memo.get("tangents", ()), (line, shape, world.span))
        return
    ours = line.ends[1]
    if world.is_invented(ours) and term("IsTangentOfCircle", line.ends, shape.name) in world.facts("IsTangentOfCircle"):
        world.identify(ours, contact.name)
    with world.within(claims=None):
        on_line(world, contact, line)
    for end in world.real(line.ends).replace(contact.name, "")[:1]:
        world.state("IsTangentOfCircle", end + contact.name, shape.name)


def _contact(world: World, line: Line, shape: Circle) -> str | None:
    """The point of the line that the picture or the text puts on the circle."""
    drawing, ends = world.drawing, world.real(line.ends)
    along = set(drawing.line_through(ends) or ends) if drawing else set(ends)
    ring = set(drawing.rings.get(shape.name, "")) if drawing else set()
    for name in ("OnCircle", "IsDiameterOfCircle"):
        ring.update(*(fact.runs[0] for fact in world.facts(name) if fact.runs[1] == world.real(shape.name)))
    return common.pop() if len(common := along & ring) == 1 else None


@meaning("tangent")
def tangent_to_line(world: World, shape: Circle, line: Line, contact: Point | None) -> None:
    tangent(world, line, shape, contact)


@meaning("tangent")
def tangent_circles(world: World, first: Circle, second: Circle, contact: Point | None) -> None:
    touch(world, first, second, None, contact)


@meaning("touch")
def touch(world: World, first: Circle, second: Circle, way: str | None, contact: Point | None) -> None:
    """`way` is inside or outside, if the text says."""
    pair = first.name, second.name
    centres = [{fact.runs[0] for fact in world.facts("IsCentreOfCircle") if fact.runs[1] == name} for name in pair]
    if centres[0] & centres[1]:
        raise Unread
    options = [] if way == "inside" else [term("TouchOutside", *pair)]
    options += [] if way == "outside" else [term("TouchInside", *pair), term("TouchInside", *pair[::-1])]
    world.state(*(("Either", *options) if len(options) > 1 else (options[0].name, *pair)))
    for name in pair if contact else ():
        world.declare("OnCircle", contact.name, name)  # type: ignore[union-attr]


@meaning("touch_each_other")
def touch_each_other(world: World, pair: Group, way: str | None, contact: Whole) -> None:
    for index, first in enumerate(pair.members):
        for second in pair.members[index + 1 :]:
            world.do("touch", first, second, way, contact)


@naming("tangent")
def name_tangent(world: World, line: Line, phrase: Description) -> Line:
    source, contact = phrase.take("from"), phrase.take("at")
    shape = circle_of(world, phrase)
    if source is not None and contact is None and (start := world.convert(source, Point).name) in line.ends:
        contact = Point(line.ends.replace(start, ""))
    tangent(world, line, shape, None if contact is None else world.convert(contact, Point))
    return line


@kind("tangent")
def some_tangent(world: World, phrase: Description) -> Any:
    if phrase.article == "the" and "tangent" in world.memo and not phrase.details and not phrase.remarks:
        return world.memo["tangent"]
    source, contact = phrase.take("from"), phrase.take("at", "through")
    if "of" not in phrase.details and "to" not in phrase.details and not world.known(Circle) and not world.drawing:
        phrase.details["of"] = world.memo["awaited circle"] = world.remember(new_circle(world))
    shape, made = circle_of(world, phrase), []
    if source is None and isinstance(through := world.resolve(contact), Point) and _is_off(world, through.name, shape):
        source, contact = through, None
    source = source or (world.memo.get("observer") if contact is None else None)
    start = world.convert(source, Point).name if source is not None else None
    world.memo["loose"] = world.memo.get("loose", "").replace(start or "?", "")
    if start is None and contact is None:
        raise Unread
    contacts = (
        members(world.resolve(contact))
        if contact
        else [Point(p) for p in world.new_points(phrase.count or 1 + phrase.is_plural, prefer="T")]
    )
    for touching in contacts:
        line = segment(world, (start or world.loose_points(1)) + world.convert(touching, Point).name)
        world.declare("IsTangentOfCircle", line.ends, shape.name)
        made.append(line if start else replace(line, extent="line"))
    world.memo["tangent"] = made[0] if len(made) == 1 else Group(tuple(made))
    return world.memo["tangent"]


def _is_off(world: World, point: str, shape: Circle) -> bool:
    """Whether the picture or the text keeps it off the circle."""
    if world.drawing and point in world.drawing.points and shape.name in world.drawing.rings:
        return point not in world.drawing.rings[shape.name] and not _is_said_on(world, point)
    is_beyond = any(fact.runs[0] == point for name in ("OutsideCircle", "OnExtension") for fact in world.facts(name))
    return is_beyond and not _is_said_on(world, point)


def _is_said_on(world: World, point: str) -> bool:
    return any(point in fact.runs[0] for name in ("OnCircle", "IsDiameterOfCircle") for fact in world.facts(name))


@naming("contact")
def name_contact(world: World, point: Point, phrase: Description) -> Point:
    phrase.take("of")
    if any(fact.runs[0][1] == point.name for fact in world.facts("IsTangentOfCircle")):
        return point
    if unnamed := [fact.runs[0][1] for fact in world.facts("IsTangentOfCircle") if world.is_invented(fact.runs[0][1])]:
        world.identify(unnamed[0], point.name)
        return point
    open_ones = world.memo.get("tangents", ())
    fitting = [each for each in open_ones if point.name in each[0].ends] or list(open_ones[:1])
    if not fitting:
        raise Unread
    world.memo["tangents"] = tuple(each for each in open_ones if each != fitting[0])
    tangent(world, *fitting[0][:2], point)
    return point


@naming("secant")
def name_secant(world: World, name: Run | Line, phrase: Description) -> Line:
    shape = circle_of(world, phrase)
    if isinstance(name, Run):
        world.declare("OnCircle", name.points[-2:], shape.name)
    return world.convert(name, Line)


@meaning("inscribed")
def polygon_in_circle(world: World, inner: Polygon, outer: Circle) -> None:
    world.state("OnCircle", inner.corners, outer.name)


@meaning("inscribed")
def circle_in_polygon(world: World, inner: Circle, outer: Polygon) -> None:
    if len(outer.corners) > 4:
        raise Unread
    middle = centre(world, inner, Description("centre")).name
    world.state(
        "IsIncenterOfTriangle" if len(outer.corners) == 3 else "IsIncenterOfQuadrilateral", middle, outer.corners
    )
    for side in outer.sides:
        tangent(world, Line(side), inner, None)


@meaning("inscribed")
def regular_in_circle(world: World, inner: ManySided, outer: Circle) -> None:
    world.do("equal", Description("circumradius", {"of": inner}), measure(world, outer, Description("radius")))


@meaning("inscribed")
def circle_in_regular(world: World, inner: Circle, outer: ManySided) -> None:
    world.do("equal", Description("apothem", {"of": outer}), measure(world, inner, Description("radius")))


@part("incircle", "circumcircle")
def circle_of_polygon(world: World, shape: Polygon | ManySided, phrase: Description) -> Circle:
    if (phrase.noun, shape) not in world.memo:
        made = world.resolve(Description("circle", article="a", quote=phrase.quote))
        world.do("inscribed", *((made, shape) if phrase.noun == "incircle" else (shape, made)))
        world.memo[phrase.noun, shape] = made
    found: Circle = world.memo[phrase.noun, shape]
    return found


@naming("incircle", "circumcircle")
def name_circle_of_polygon(world: World, name: Circle | Point, phrase: Description) -> Circle:
    made = name_circle(world, name, phrase)
    shape = world.convert(phrase.take("of") or Description("triangle", article="the"), Polygon)
    world.do("inscribed", *((made, shape) if phrase.noun == "incircle" else (shape, made)))
    return made


@quality("cyclic")
def is_cyclic(world: World, shape: Polygon) -> None:
    with world.within(claims=None):
        around = (
            circle_of(world, Description("circle"), shape.corners) if world.known(Circle) or world.drawing else None
        )
    polygon_in_circle(world, shape, around or world.remember(new_circle(world)))


@quality("tangential")
def is_tangential(world: World, shape: Polygon) -> None:
    circle_of_polygon(world, shape, Description("incircle"))


@quality("concentric")
def are_concentric(world: World, circles: Group) -> None:
    first, *others = (world.convert(each, Circle) for each in circles.members)
    for other in others:
        world.state("IsCentreOfCircle", centre(world, first, Description("centre")).name, other.name)
