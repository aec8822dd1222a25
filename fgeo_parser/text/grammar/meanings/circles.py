"""Circles, with their centres, chords and measures."""

import re
from collections.abc import Sequence
from typing import Any

from fgeo_parser.figure.model import Circle as DrawnCircle
from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.meanings.lines import is_placed, segment
from fgeo_parser.text.grammar.meanings.shapes import introduce
from fgeo_parser.text.grammar.pools import bundle
from fgeo_parser.text.grammar.registry import Unread, conversion, implied, kind, meaning, naming, part, quality
from fgeo_parser.text.grammar.things import (
    Circle,
    Description,
    Group,
    Line,
    Point,
    Polygon,
    Quantity,
    Run,
    Sector,
)
from fgeo_parser.text.grammar.world import World, term

_LOOKS_EQUAL = 0.04  # of the larger radius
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
        if world.is_last_try and phrase.article == "the" and not phrase.is_plural and not phrase.details:
            names = _measured_of_alike(world.drawing, whole) or names
        return [Circle(name) for name in names or world.drawing.rings]

    if awaited := world.memo.pop("awaited circle", None):
        return world.remember(awaited)
    return introduce(world, phrase, world.known(Circle), drawn, lambda: new_circle(world, phrase.quote))


def _measured_of_alike(drawing: Drawing, circles: Sequence[DrawnCircle]) -> list[str]:
    """ "The circle" of several that look the same is the one whose size is marked."""
    radii = [each.radius for each in circles]
    if len(radii) < 2 or min(radii) < (1 - _LOOKS_EQUAL) * max(radii):
        return []
    lengths = [set(label.points) for label in drawing.figure.labels if label.kind == "segment"]
    own = {each.name: {*drawing.rings.get(each.name, ""), drawing.figure.centre_point(each)} for each in circles}
    return [name for name, points in own.items() if any(ends <= points for ends in lengths)]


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


@part("centre")
def centre_of_polygon(world: World, shape: Polygon, phrase: Description) -> Point:
    if world.drawing or not {"parallelogram", "regular"} & world.memo.get(("kinds", shape), set()):
        raise Unread
    if ("centre", shape) not in world.memo:
        point = Point(world.new_points(1, phrase.quote, prefer="O"))
        world.memo["centre", shape] = name_centre(world, point, Description("centre", {"of": shape}))
    found: Point = world.memo["centre", shape]
    return found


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
    world.memo["chords"] = tuple(dict.fromkeys((*world.memo.get("chords", ()), line)))
    return line


@meaning("also_a_chord")
def also_a_chord(world: World, line: Line) -> Line:
    """The second line of "chords AB ∥ CD", unless the text says elsewhere where it lies."""
    if not world.drawing and not any(is_placed(world, end) or end == "O" for end in line.ends):
        name_chord(world, line, Description("chord"))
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


@quality("concentric")
def are_concentric(world: World, circles: Group) -> None:
    first, *others = (world.convert(each, Circle) for each in circles.members)
    for other in others:
        world.state("IsCentreOfCircle", centre(world, first, Description("centre")).name, other.name)
