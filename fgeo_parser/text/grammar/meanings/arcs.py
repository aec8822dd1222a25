"""Arcs, sectors, semicircles, segments of circles and rings."""

from dataclasses import replace
from typing import Any

from fgeo_parser.text.grammar.meanings.arithmetic import add, constant, divide, multiply, rational, subtract
from fgeo_parser.text.grammar.meanings.circles import centred_at, circle_of, measure, new_circle
from fgeo_parser.text.grammar.meanings.shapes import introduce, words_for
from fgeo_parser.text.grammar.registry import Unread, conversion, kind, meaning, naming, part
from fgeo_parser.text.grammar.things import Angle, Arc, Circle, Description, Line, Patch, Point, Quantity, Run, Sector
from fgeo_parser.text.grammar.world import World, term

_DEGREES = {"semicircle": 180, "quadrant": 90}
_SECTOR_WORDS = {"sector", "semicircle", "semicircular", "semi", "quadrant", "quarter", "half"}
_LOOKS_LIKE = 12  # degrees
_MEASURES = {
    "angle": ("ArcAngle", "MeasureOfArc"),
    "length": ("ArcLength", "LengthOfArc"),
    "area": ("SectorArea", "AreaOfSector"),
}


def _measure(world: World, arc: Arc, dimension: Any) -> Quantity:
    ours, formalgeo = _MEASURES[dimension]
    if arc.way == "turning":
        return Quantity(term(formalgeo, arc.circle + arc.points), dimension)
    minor = Quantity(term(ours, arc.circle, arc.points), dimension)
    if arc.way != "major":
        return minor
    whole = Description("area" if dimension == "area" else "circumference")
    return subtract(world, constant(360) if dimension == "angle" else measure(world, Circle(arc.circle), whole), minor)


@conversion
def degrees(world: World, arc: Arc) -> Quantity:
    return _measure(world, arc, "angle")


@meaning("arc")
def lettered(world: World, name: Line | Run) -> Arc:
    return name_arc(world, name, Description("arc"))


@naming("arc")
def name_arc(world: World, name: Line | Run | Arc, phrase: Description) -> Arc:
    is_major = phrase.take("major", "largest")
    phrase.take("minor", "smallest")
    if isinstance(name, Arc):
        return replace(name, way="major") if is_major and name.way == "minor" else name
    points = name.ends if isinstance(name, Line) else name.points
    lines = world.memo.get("lines", ())
    if isinstance(name, Line) and lines and lines[-1][0] == points:  # its letters were no segment after all
        world.memo["lines"] = lines[:-1]
    is_unexplained = world.memo["lacks figure"] and not any(points[0] in f.runs[0] for f in world.facts("OnCircle"))
    if len(points) == 3 and (is_unexplained or _is_circle(world, points[0], points)):  # FormalGeo's own spelling
        world.declare("Circle", points[0])
        return Arc(points[0], points[1:], "turning")
    points = points if len(points) <= 3 else points[:2] + points[-1]
    shape = circle_of(world, phrase, points)
    world.declare("OnCircle", points, shape.name)
    return Arc(shape.name, points, "through" if len(points) == 3 else "major" if is_major else "minor")


def _is_circle(world: World, letter: str, points: str) -> bool:
    rings = world.drawing.rings if world.drawing else {}
    if any(set(points) <= set(ring) for ring in rings.values()):
        return False
    return letter in rings or Circle(letter) in world.known(Circle)


@meaning("on")
def on_arc(world: World, point: Point, arc: Arc) -> None:
    if arc.way in ("minor", "major") and not world.drawing:
        world.state("OnMinorArc" if arc.way == "minor" else "OnMajorArc", point.name, arc.circle, arc.points)
        return
    world.state("OnCircle", point.name, arc.circle)
    if arc.way == "through" and point.name not in arc.points:
        world.state("SameSide", point.name, arc.points[1], arc.points[::2])


@meaning("halves")
def halves(world: World, point: Point, arc: Arc) -> None:
    with world.within(claims=None):
        on_arc(world, point, arc)
    if arc.way == "turning":
        world.state("IsMidpointOfArc", point.name, arc.circle + arc.points)
    else:
        world.state(
            "Equal", *(term("ArcAngle", arc.circle, end + point.name) for end in (arc.points[0], arc.points[-1]))
        )


@meaning("bisects")
def bisects(world: World, point: Point, arc: Arc) -> None:
    halves(world, point, arc)


@part("measure", "value")
def measure_of(world: World, arc: Arc, phrase: Description) -> Quantity:
    return degrees(world, arc)


@part("length", "extent")
def length(world: World, arc: Arc, phrase: Description) -> Quantity:
    return _measure(world, arc, "length")


@part("angle")
def central_angle(world: World, shape: Arc | Sector, phrase: Description) -> Quantity:
    phrase.take("central")
    return degrees(world, shape.arc if isinstance(shape, Sector) else shape)


@part("angle")
def angle_of_circle(world: World, shape: Circle, phrase: Description) -> Quantity:
    """In "a sector of a circle whose radius is 2 and whose central angle is 60°", the angle is the sector's."""
    sectors = [each for each in world.known(Sector) if each.arc.circle == shape.name]
    if len(sectors) != 1:
        raise Unread
    return central_angle(world, sectors[0], phrase)


@meaning("subtends")
def subtends(world: World, thing: Arc | Line) -> Any:
    """The angle at the centre."""
    if isinstance(thing, Arc):
        return degrees(world, thing)
    middle = world.resolve(Description("centre", {"of": circle_of(world, Description("chord"), thing.ends)}, "the"))
    return Angle(thing.ends[0] + middle.name + thing.ends[1])


@meaning("arc_on")
def arc_on(world: World, chord: Line, way: str) -> Arc:
    """`way` is minor or major."""
    around = circle_of(world, Description("chord"), chord.ends)
    world.declare("OnCircle", chord.ends, around.name)
    return Arc(around.name, chord.ends, "major" if way == "major" else "minor")


@part("midpoint")
def midpoint(world: World, arc: Arc, phrase: Description) -> Point:
    if world.drawing:
        raise Unread
    if ("midpoint", arc) not in world.memo:
        world.memo["midpoint", arc] = point = Point(world.new_points(1, phrase.quote))
        halves(world, point, arc)
    found: Point = world.memo["midpoint", arc]
    return found


def _drawn(world: World, noun: str) -> list[Sector]:
    figure = world.drawing.figure if world.drawing else None
    circles = sorted(figure.circles, key=lambda each: -each.radius) if figure else []
    arcs = [Arc(each.name, ends, "turning") for each in circles for ends in each.arcs]
    if noun == "sector" and figure:
        shaded = [edge for region in figure.regions for edge in region.edges if len(edge) == 3]
        arcs = arcs or [Arc(edge[0], edge[1:], "turning") for edge in shaded]
    if noun in _DEGREES and world.drawing:
        arcs = [arc for arc in arcs if abs(world.drawing.sweep(arc.circle, arc.points) - _DEGREES[noun]) < _LOOKS_LIKE]
    return [Sector(arc) for arc in arcs]


@meaning("declared")
def declared(world: World, shape: Sector, phrase: Description) -> Sector:
    world.declare("Circle", shape.arc.circle)
    world.declare("OnCircle", shape.arc.points, shape.arc.circle)
    if phrase.noun in _DEGREES:
        world.declare("Equal", degrees(world, shape.arc), _DEGREES[phrase.noun])
    world.memo["noun", shape] = phrase.noun
    return shape


@kind("sector", "semicircle", "quadrant")
def sector(world: World, phrase: Description) -> Any:
    given, is_major = phrase.take("of", "in"), phrase.take("major")
    phrase.take("minor")

    def make() -> Sector:
        if chords := world.memo.get("chords"):
            return Sector(Arc(circle_of(world, phrase).name, chords[-1].ends, "major" if is_major else "minor"))
        is_shared = phrase.noun == "sector" and len(world.known(Circle)) == 1 and given is None
        around = world.known(Circle)[0] if is_shared else new_circle(world)
        made = declared(world, Sector(Arc(around.name, world.new_points(2), "turning")), phrase)
        if given is not None:
            world.remember(made)
            if (
                isinstance(given, Description)
                and given.label is None
                and not (given.article == "the" and world.known(Circle))
            ):
                world.memo["awaited circle"] = around
            if (whole := world.convert(given, Circle)) != around:
                world.identify(around.name, whole.name)
        return made

    known = [each for each in world.known(Sector) if world.memo.get(("noun", each), "sector") == phrase.noun]
    found = introduce(world, phrase, known, lambda: _drawn(world, phrase.noun), make)
    if isinstance(given, Description) and given.thing is None and isinstance(found, Sector):
        world.memo["awaited circle"] = Circle(found.arc.circle)
        world.resolve(given)
        world.remember(found)
    if is_major and isinstance(found, Sector) and found.arc.way == "turning":
        return Sector(replace(found.arc, points=found.arc.points[::-1]))
    return found


@kind("arc")
def some_arc(world: World, phrase: Description) -> Any:
    known = world.known(Sector)
    phrase.take("intercepted", "corresponding")
    if awaited := world.memo.pop("awaited arc", None):
        return awaited
    if len(known) == 1 and phrase.article != "a" and not phrase.details:
        return known[0].arc
    centres = {fact.runs[0] for fact in world.facts("IsCentreOfCircle")}
    arms = {frozenset(run[::2]): run[::2] for run in world.memo["runs"] if len(run) == 3 and run[1] in centres}
    if phrase.article == "the" and len(arms) == 1 and not known and not world.drawing and not phrase.is_plural:
        return name_arc(world, Line(*arms.values()), phrase)  # that of the one central angle
    phrase.noun = "sector"
    return world.convert(sector(world, phrase), Sector).arc


@part("arc")
def arc_of(world: World, shape: Sector, phrase: Description) -> Arc:
    return shape.arc


@part("arc")
def arc_of_circle(world: World, shape: Circle, phrase: Description) -> Any:
    phrase.details["of"] = shape
    return some_arc(world, phrase)


@naming("sector", "quadrant")
def name_sector(world: World, run: Run, phrase: Description) -> Sector:
    if len(run.points) != 3:
        raise Unread
    centres = [each for each in run.points if _is_circle(world, each, run.points)]
    if world.memo["lacks figure"] and centres in ([], [run.points[0]]) and run.points[1] != "O":
        return Sector(name_arc(world, run, phrase))
    centres = centres or [each.centre.name for each in world.memo.get("strokes", ()) if each.centre.name in run.points]
    centres = centres or [each for each in run.points if each == "O"] or [run.points[1]]
    is_major = phrase.take("major")
    phrase.take("minor")
    around, ends = centred_at(world, Point(centres[0])), run.points.replace(centres[0], "")
    drawn = [each for each in _drawn(world, "sector") if set(each.arc.points) == set(ends)]
    made = declared(
        world, drawn[0] if drawn else Sector(Arc(around.name, ends, "major" if is_major else "minor")), phrase
    )
    if isinstance(given := phrase.take("of", "in"), Description) and given.label is None:
        world.memo["awaited circle"] = around
    world.resolve(given)
    return world.remember(made)


@naming("semicircle")
def name_semicircle(world: World, centre: Point, phrase: Description) -> Circle:
    """Texts put points on "semicircle O" as they do on a circle."""
    if world.is_asking:
        raise Unread
    around = centred_at(world, centre)
    world.memo["half", around] = True
    return around


@conversion
def circle_around(world: World, shape: Sector) -> Circle:
    return Circle(shape.arc.circle)


@part("radius", "diameter")
def radius(world: World, shape: Sector | Arc, phrase: Description) -> Quantity:
    return measure(world, Circle(shape.arc.circle if isinstance(shape, Sector) else shape.circle), phrase)


@part("area")
def area(world: World, shape: Sector, phrase: Description) -> Quantity:
    return _measure(world, shape.arc, "area")


@part("perimeter")
def perimeter(world: World, shape: Sector, phrase: Description) -> Quantity:
    if shape.arc.way == "turning":
        return Quantity(term("PerimeterOfSector", shape.arc.circle + shape.arc.points), "length")
    radii = multiply(world, constant(2), radius(world, shape, Description("radius")))
    return add(world, length(world, shape.arc, phrase), radii)


@part("circumference", "length")
def circumference(world: World, shape: Sector, phrase: Description) -> Quantity:
    """The "circumference" of a semicircle is its arc in some books and its perimeter in others."""
    if phrase.noun == "length" and words_for(world, shape) & world.memo["lists"]["swinging"]:
        return radius(world, shape, Description("radius"))
    is_ours = "arc" in world.memo["words"] and not world.memo["words"] & _SECTOR_WORDS  # it only holds the arc
    if phrase.noun == "circumference" and is_ours:
        return measure(world, Circle(shape.arc.circle), phrase)
    world.doubt("several_meanings", words=phrase.quote or phrase.noun)
    return perimeter(world, shape, phrase)


@kind("circular_segment")
def circular_segment(world: World, phrase: Description) -> Patch:
    world.resolve(phrase.take("of"))
    is_major = phrase.take("major", "largest")
    phrase.take("minor", "smallest", "corresponding")
    if (cutter := phrase.take("by")) is not None and world.resolve(cutter) not in world.memo.get("chords", ()):
        world.resolve(Description("chord", label=world.convert(cutter, Line)))
    chords, sectors = world.memo.get("chords", ()), world.known(Sector)
    if not chords and not sectors:  # that of the one central angle
        middle = world.resolve(Description("centre", {"of": circle_of(world, phrase)}, "the")).name
        arms = {run[::2] for run in world.memo["runs"] if len(run) == 3 and run[1] == middle}
        chords = [world.resolve(Description("chord", label=Line(ends))) for ends in arms]
    if len(chords) != 1 and len(sectors) != 1:
        raise Unread
    arc = sectors[0].arc if sectors else Arc(circle_of(world, phrase).name, chords[0].ends)
    middle = world.resolve(Description("centre", {"of": Circle(arc.circle)}, "the")).name
    minor = subtract(world, _measure(world, arc, "area"), Quantity(term("Area", middle + arc.points), "area"))
    whole = measure(world, Circle(arc.circle), Description("area"))
    return Patch((subtract(world, whole, minor) if is_major else minor).term)


@meaning("segment_on")
def segment_on(world: World, chord: Line, arc: Line) -> Patch:
    """Between a chord and the minor arc that has its letters."""
    if set(chord.ends) != set(arc.ends) or len(world.memo.get("chords", ())) != 1:
        raise Unread
    return circular_segment(world, Description("circular_segment"))


@meaning("angle_in_circle")
def angle_in_circle(world: World, phrase: Description) -> Quantity:
    """A central or an inscribed angle that has no letters."""
    owner = Description("sector", {"of": phrase.take("of")} if "of" in phrase.details else {}, "a")
    shape = world.known(Sector)[0] if len(world.known(Sector)) == 1 else world.convert(owner, Sector)
    world.memo["awaited arc"] = shape.arc
    angle = degrees(world, shape.arc)
    phrase.take("central")
    if phrase.take("inscribed"):
        world.memo["free angles"] = angle = divide(world, angle, constant(2))
    return angle


@meaning("intercepts")
def intercepts(world: World, angle: Quantity, arc: Arc) -> None:
    if world.known(Sector) != [Sector(arc)] or str(degrees(world, arc).term) not in str(angle.term):
        raise Unread


@meaning("belongs")
def belongs(world: World, thing: Arc | Line, around: Any) -> None:
    """In "an arc subtends 60° at the centre of a circle", the circle is the arc's."""
    if isinstance(thing, Arc) and isinstance(around, Description) and around.label is None:
        world.memo["awaited circle"] = Circle(thing.circle)
    world.resolve(around)


@meaning("on_the_same_arc")
def on_the_same_arc(world: World, parts: Quantity) -> Quantity:
    """The angle at the centre of the story's one arc, over `parts`."""
    if len(sectors := world.known(Sector)) != 1:
        raise Unread
    return divide(world, degrees(world, sectors[0].arc), parts)


@meaning("sector_share")
def sector_share(world: World, shape: Sector | Arc, share: Quantity, whole: Any) -> None:
    """ "It is a sixth of a circle"."""
    arc = shape.arc if isinstance(shape, Sector) else shape
    if getattr(whole, "noun", None) != "circle" or whole.label is not None:
        raise Unread
    belongs(world, arc, whole)
    world.state("Equal", degrees(world, arc), multiply(world, Quantity(share.term), constant(360)))
    world.remember(Sector(arc))


@meaning("share_of_circle")
def share_of_circle(world: World, share: Quantity, whole: Any) -> Sector:
    """ "A quarter of a circle", as a shape."""
    if getattr(whole, "article", None) != "a" or not 0 < (rational(share) or 0) < 1 or world.drawing:
        raise Unread
    made = world.convert(Description("sector", article="a"), Sector)
    with world.within(claims=None):
        sector_share(world, made, share, whole)
    return made
