"""Folding, reflecting, rotating and translating. A point with a prime is the image of the one without."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.meanings.arithmetic import constant, in_degrees, negate, rational
from fgeo_parser.text.grammar.meanings.coordinates import place_axes
from fgeo_parser.text.grammar.meanings.lines import is_placed
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.meanings.polygons import kinds_of
from fgeo_parser.text.grammar.registry import Unread, Whole, finisher, meaning, naming, part
from fgeo_parser.text.grammar.things import Angle, Description, Line, Point, Polygon, Quantity, Run
from fgeo_parser.text.grammar.world import World, term

_LOOKS_THERE = 0.1  # of the crease's length
_LOOKS_AS_FAR = 0.2  # of the longer distance


@dataclass(frozen=True)
class Motion:
    """Its images are stated last, since the crease may be named after them."""

    predicate: str
    moved: str = ""  # the points of what moves, if the text names it
    arguments: tuple[Any, ...] = ()  # those after the two runs of points
    images: tuple[tuple[str, str], ...] = ()
    span: Any = None
    part: str | None = None
    along: Line | None = None
    distance: Quantity | None = None
    vector: tuple[Quantity, Quantity] | None = None
    turn: Quantity | None = None  # its size, whichever way it goes


def _points(world: World, thing: Any) -> str:
    if isinstance(thing, Run):
        thing = world.convert(thing, Polygon)
    names = {Point: "name", Line: "ends", Polygon: "corners"}
    if not all(type(each) in names for each in members(thing)):
        raise Unread
    return "".join(getattr(each, names[type(each)]) for each in members(thing))


def _begin(world: World, predicate: str, shape: Any, *arguments: Any, **more: Any) -> None:
    if world.claims is not None:
        raise Unread
    moved = "" if shape is None else world.attempt(lambda: _points(world, shape))
    is_located = set(world.real(moved or "")) <= world.memo.get("coordinates", {}).keys()
    if moved is None or (moved and world.is_invented(moved) and not is_located):
        raise Unread
    motion = Motion(predicate, moved, arguments, span=world.span, part=world.part, **more)
    world.memo["motions"] = (*world.memo.get("motions", ()), motion)


def _latest(world: World) -> Motion:
    if not world.memo.get("motions"):
        raise Unread
    motion: Motion = world.memo["motions"][-1]
    return motion


def _amend(world: World, **fields: Any) -> None:
    world.memo["motions"] = (*world.memo["motions"][:-1], replace(_latest(world), **fields))


@meaning("fold")
def fold(world: World, shape: Whole, crease: Line | None) -> None:
    if world.drawing and isinstance(corner := world.resolve(shape), Angle):
        shape = Point(corner.points[1])
    _begin(world, "Reflection", shape, *([crease.ends] if crease else []))


@meaning("fold_as_drawn")
def fold_as_drawn(world: World, crease: Line | None) -> None:
    """The picture shows what was folded, and along which line if the text does not."""
    drawing = world.drawing
    if not drawing or not drawing.at or (crease and not drawing.has(crease.ends)):
        raise Unread
    creases = [crease.ends] if crease else ["".join(ends) for line in drawing.lines for ends in combinations(line, 2)]
    folds = {frozenset(pairs): ends for ends in creases if (pairs := _flap(drawing, ends))}
    if len(folds) != 1:
        raise Unread
    [(flap, ends)] = folds.items()
    for pair in sorted(flap):
        world.declare("Reflection", *pair, ends, origin="drawing")


def _flap(drawing: Drawing, crease: str) -> list[tuple[str, str]]:
    """The points that look like each other's images, and are joined to the same point of the crease."""
    line = drawing.line_through(crease) or crease
    start, end = (drawing.at[point] for point in crease)
    pairs = []
    for hinge in line:
        joined = [point for point in "".join(drawing.rays(hinge)) if point not in line]
        for point, other in combinations(sorted(joined), 2):
            place = start + ((drawing.at[point] - start) / (end - start)).conjugate() * (end - start)
            is_there = abs(drawing.at[other] - place) < _LOOKS_THERE * drawing.length(hinge + point)
            if is_there and not drawing.line_through(point + hinge + other):
                pairs.append((point, other))
    return pairs


@meaning("fold_through")
def fold_through(world: World, shape: Whole, point: Point) -> None:
    """The crease is named later."""
    fold(world, shape, None)
    world.memo["crease's point"] = point.name


@meaning("the_crease")
def the_crease(world: World) -> Line:
    """One that has no letters yet takes those of the points that are put on it."""
    motion = _latest(world)
    if motion.predicate != "Reflection":
        raise Unread
    if not motion.arguments:
        start = world.memo.get("crease's point") or world.loose_points(1)
        _amend(world, arguments=(start + world.loose_points(1),))
    return Line(_latest(world).arguments[0], "line")


@meaning("crease")
def name_crease(world: World, line: Line | None) -> Line:
    motion = _latest(world)
    if line is None:
        line = Line(motion.arguments[0] if motion.arguments else world.loose_points(2), "line")
    if motion.predicate != "Reflection":
        raise Unread
    if motion.arguments:
        for end in line.ends if any(map(world.is_loose, motion.arguments[0])) else ():
            world.do("on", Point(end), Line(motion.arguments[0], "line"))
        if set(world.real(motion.arguments[0])) != set(line.ends):
            raise Unread
    _amend(world, arguments=(line.ends,))
    world.memo["last line"] = line
    return line


@meaning("rotate")
def rotate(world: World, shape: Whole, centre: Point, way: str | None, angle: Quantity | None) -> None:
    """`way` is clockwise or anticlockwise. If the text gives neither, each is a case, unless a picture shows it."""
    if angle is None:
        angle = world.new_variable(None, "angle", prefer="θα")
        world.declare("Less", 0, angle)
        world.declare("LessOrEqual", angle, 180)
    if angle.dimension not in (None, "angle"):
        raise Unread
    world.memo["turn"] = angle = in_degrees(angle)
    turns = {"anticlockwise": (angle,), "clockwise": (negate(world, angle),)}.get(way or "")
    _begin(world, "Rotation", shape, centre.name, *(turns or (angle, negate(world, angle))), turn=angle)


@meaning("angle_turned")
def angle_turned(world: World) -> Quantity:
    if "turn" not in world.memo:
        raise Unread
    angle: Quantity = world.memo["turn"]
    return angle


@meaning("translate")
def translate(world: World, shape: Whole, along: Line | None, distance: Quantity | None) -> None:
    _begin(world, "Translation", shape, along=along, distance=distance)


@meaning("translate_by")
def translate_by(world: World, shape: Whole, right: Quantity | None, up: Quantity | None) -> None:
    if "coordinates" not in world.memo:
        raise Unread
    _begin(world, "Translation", shape, vector=(right or constant(0), up or constant(0)))


@meaning("the_image")
def the_image(world: World) -> Point:
    """Of the one point that was moved."""
    if len(moved := _latest(world).moved) != 1 or len(world.memo["motions"]) > 1:
        raise Unread
    return image_of(world, Point(moved), Description("image"))


@meaning("shift")
def distance_moved(world: World) -> Line:
    motion = _latest(world)
    pairs = motion.images or _primed(world, motion)
    if motion.predicate != "Translation" or not pairs:
        raise Unread
    return Line("".join(pairs[0]))


@meaning("lands")
def lands(world: World, source: Whole, image: Whole) -> None:
    """Points, a side or a shape, and where they go. With no source, it is all that was moved."""
    motion = _latest(world)
    before, after = motion.moved if source is None else _points(world, source), _points(world, image)
    if len(before) != len(after) or world.claims is not None:
        raise Unread
    if len(before) == 1 and before != after and _is_image(world, before):  # "the image of C coincides with A"
        if not world.is_invented(before):
            raise Unread
        world.identify(before, after)
        return
    fixed = {"Reflection": "".join(motion.arguments[:1]), "Rotation": "".join(motion.arguments[:1])}
    if not isinstance(members(image)[0], Point):
        after = _matched(world, before, after, fixed.get(motion.predicate, ""))
    pairs = tuple(pair for pair in zip(before, after, strict=True) if pair[0] != pair[1])
    _amend(world, images=tuple(dict.fromkeys((*motion.images, *pairs))))


def _matched(world: World, before: str, after: str, fixed: str) -> str:
    """The image's letters in the order of the source's, which texts do not always keep."""
    letters = world.memo["letters"]
    known = {point: point for point in fixed if point in before and point in after}
    known |= {p: letters[p + "'"] for p in before if letters.get(p + "'", "?") in after}
    others = iter(point for point in after if point not in known.values())
    return "".join(known.get(point) or next(others) for point in before)


@meaning("lands_on")
def lands_on(world: World, source: Point, place: Whole) -> None:
    """Its image is on a line, and has no letter unless it has a prime."""
    if _is_image(world, source.name):
        world.do("on", source, place)
        return
    image = world.memo["letters"].get(source.name + "'") or dict(_latest(world).images).get(source.name)
    lands(world, source, point := Point(image or world.new_points(1, source.name + "′")))
    world.do("on", point, place)


def _is_image(world: World, point: str) -> bool:
    motion = _latest(world)
    return point not in motion.moved and point in dict((*motion.images, *_primed(world, motion))).values()


@meaning("path_length")
def path_length(world: World, point: Point) -> Quantity:
    """Of the arc along which a turn takes the point."""
    centre, turn = _only_turn(world)
    return Quantity(term("Mul", parse_expression("pi/180"), turn, term("LengthOfLine", centre + point.name)), "length")


@meaning("area_swept")
def area_swept(world: World, line: Line) -> Quantity:
    """By a segment that turns about one of its ends."""
    centre, turn = _only_turn(world)
    if centre not in line.ends:
        raise Unread
    square = term("Pow", term("LengthOfLine", line.ends), 2)
    return Quantity(term("Mul", parse_expression("pi/360"), turn, square), "area")


def _only_turn(world: World) -> tuple[str, Quantity]:
    motion = _latest(world)
    if motion.turn is None or len(world.memo["motions"]) != 1:
        raise Unread
    return motion.arguments[0], motion.turn


@naming("image")
def name_image(world: World, image: Point, phrase: Description) -> Point:
    """ "A′ is the image of A", and "A′ is the reflection of A in BC"."""
    source, mirror = world.convert(phrase.take("of"), Point), phrase.take("in", "about")
    if mirror is None:
        lands(world, source, image)
    else:
        world.do("symmetric", source, image, mirror)
    return image


@part("image")
def image_of(world: World, source: Point, phrase: Description) -> Point:
    letter = world.memo["letters"].get(source.name + "'") or world.new_points(1, source.name + "′")
    phrase.details["of"] = source
    return name_image(world, Point(letter), phrase)


@meaning("symmetric")
def in_a_line(world: World, first: Point | Polygon, second: Point | Polygon, mirror: Line) -> None:
    before, after = _points(world, first), _points(world, second)
    if len(before) != len(after):
        raise Unread
    for pair in zip(before, _matched(world, before, after, mirror.ends), strict=True):
        if pair[0] != pair[1]:
            world.state("Reflection", *pair, mirror.ends)
        elif pair[0] not in mirror.ends:
            world.state("OnLine", pair[0], mirror.ends)


@meaning("symmetric")
def in_a_point(world: World, first: Point | Polygon, second: Point | Polygon, centre: Point) -> None:
    before, after = _points(world, first), _points(world, second)
    if len(before) != len(after):
        raise Unread
    for pair in zip(before, _matched(world, before, after, centre.name), strict=True):
        if pair[0] != pair[1]:
            world.state("IsMidpointOfLine", centre.name, "".join(pair))


def _primed(world: World, motion: Motion) -> tuple[tuple[str, str], ...]:
    """With two motions, a prime does not say which it belongs to."""
    letters = world.memo["letters"]
    taken = {point for pair in motion.images for point in pair}
    pairs = ((letters[name], letters[name + "'"]) for name in letters if name + "'" in letters)
    return tuple(pair for pair in pairs if not taken & set(pair)) if len(world.memo["motions"]) == 1 else ()


def _drawn(world: World, motion: Motion) -> tuple[tuple[str, str], ...]:
    """Corners that were folded over, where only the picture shows which points they became."""
    drawing = world.drawing
    if motion.predicate != "Reflection" or not drawing or not drawing.has(motion.moved + motion.arguments[0]):
        return ()
    if not motion.moved and not motion.images:
        return tuple(_flap(drawing, motion.arguments[0]))
    crease = drawing.line_through(motion.arguments[0]) or motion.arguments[0]
    start, end = (drawing.at[point] for point in motion.arguments[0])
    taken = {point for pair in motion.images for point in pair}
    pairs = []
    for point in (point for point in motion.moved if point not in crease and point not in taken):
        place = start + ((drawing.at[point] - start) / (end - start)).conjugate() * (end - start)
        nearest = min(drawing.at, key=lambda other: abs(drawing.at[other] - place))
        is_there = abs(drawing.at[nearest] - place) < _LOOKS_THERE * abs(end - start)
        if is_there and nearest not in {*motion.moved, *crease, *taken}:
            pairs.append((point, nearest))
    return tuple(pairs)


def _turned_as_drawn(world: World, motion: Motion, pair: tuple[str, str]) -> Motion:
    """A picture shows which way it turned, even one that was printed in mirror image."""
    drawing, (centre, *turns) = world.drawing, motion.arguments
    if not drawing or not drawing.has(centre + "".join(pair)):
        return motion
    size = motion.turn or turns[0]
    if (rational(size) or 0) >= 180:
        return motion
    is_anticlockwise = drawing.area(centre + "".join(pair)) > 0
    return replace(motion, arguments=(centre, size if is_anticlockwise else negate(world, size)))


@finisher
def state_images(world: World) -> None:
    for motion in world.memo.get("motions", ()):
        if motion.predicate == "Reflection" and not motion.arguments:
            _state_drawn_crease(world, motion)
            continue
        arguments = tuple(map(world.real, motion.arguments))
        motion = replace(motion, images=(*motion.images, *_primed(world, motion)), arguments=arguments)
        pairs = (*motion.images, *_drawn(world, motion))
        if not pairs:
            continue
        if motion.predicate == "Reflection":
            _end_the_crease(world, motion, pairs[0])
        if motion.predicate == "Rotation":
            motion = _turned_as_drawn(world, motion, pairs[0])
        before, after = ("".join(run) for run in zip(*pairs, strict=True))
        with world.within(span=motion.span, part=motion.part):
            if motion.predicate == "Rotation" and len(motion.arguments) == 3:
                centre, *turns = motion.arguments
                world.declare("Either", *(term("Rotation", before, after, centre, turn) for turn in turns))
            elif motion.predicate != "Translation" or len(pairs) > 1:
                world.declare(motion.predicate, before, after, *motion.arguments)
            _state_shift(world, motion, pairs)
        place_axes(world)  # one may be the mirror


def _state_drawn_crease(world: World, motion: Motion) -> None:
    """A crease that the text does not name is the one drawn line that is as far from each point as from its image."""
    drawing, pairs = world.drawing, (*motion.images, *_primed(world, motion))
    if not drawing or not pairs or not drawing.has("".join(map("".join, pairs))):
        return

    def is_hinge(point: str) -> bool:
        gaps = [sorted(drawing.length(point + each) for each in pair) for pair in pairs]
        return all(near > (1 - _LOOKS_AS_FAR) * far for near, far in gaps)

    creases = [line[0] + line[-1] for line in drawing.lines if all(map(is_hinge, line))]
    if len(creases) == 1:
        with world.within(span=motion.span, part=motion.part):
            world.declare("Reflection", *map("".join, zip(*pairs, strict=True)), creases[0], origin="drawing")


def _end_the_crease(world: World, motion: Motion, pair: tuple[str, str]) -> None:
    """A crease that brings opposite corners of a sheet together ends on its edges, one on each side of them."""
    sheets = [each for each in world.known(Polygon) if len(each.corners) == 4 and set(pair) <= each.key]
    ends = motion.arguments[0]
    if world.drawing or len(sheets) != 1 or world.is_invented(ends) or any(is_placed(world, end) for end in ends):
        return
    a, b, c, d = next(each for each in sheets[0].spellings if each[0] == pair[0])
    if c != pair[1]:
        return
    ways = [
        term("Both", term("OnSegment", first, one), term("OnSegment", second, other))
        for one, other in ((a + b, c + d), (b + c, d + a))
        for first, second in (ends, ends[::-1])
    ]
    if "parallelogram" in kinds_of(world, sheets[0]):
        with world.within(span=motion.span, part=motion.part):
            world.declare("Either", *ways)


def _state_shift(world: World, motion: Motion, pairs: tuple[tuple[str, str], ...]) -> None:
    for axis, step in zip(("XOfPoint", "YOfPoint"), motion.vector or (), strict=False):
        source, image = pairs[0]
        world.declare("Equal", term(axis, image), term("Add", term(axis, source), step))
    if motion.distance:
        world.declare("Equal", term("LengthOfLine", "".join(pairs[0])), motion.distance)
    if motion.along:
        start, end = motion.along.ends
        images = dict(pairs)
        if images.get(start, end) != end:
            world.declare("OnRay", images[start], start + end)
        elif start not in images:
            world.declare("Parallel", "".join(pairs[0]), start + end)
