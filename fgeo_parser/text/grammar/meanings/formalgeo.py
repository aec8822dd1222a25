"""What FormalGeo7K's wording means. Its letters are in CDL's order, and its instructions lean on the picture."""

import math
from dataclasses import replace
from itertools import combinations

from fgeo_parser.cdl.notes import Note
from fgeo_parser.figure.plane import dot, unit
from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.registry import Unread, Whole, finisher, meaning
from fgeo_parser.text.grammar.things import Angle, Group, Line, Polygon, Quantity
from fgeo_parser.text.grammar.world import World, term

_MOST_CORNERS = 8
_LOOKS_TANGENT = 0.25  # the cosine of the angle between a line and the radius to it
_LOOKS_ALIKE = 0.2  # in radians, for each corner


@meaning("cdl_measure")
def cdl_measure(world: World, name: str, shape: Polygon) -> Quantity:
    return Quantity(term(name, shape.corners), "area" if name == "Area" else "length")


@meaning("legs")
def legs(world: World, pair: Group, shape: Polygon) -> None:
    first, second = (set(world.convert(each, Line).ends) for each in pair.members[:2])
    if len(pair.members) != 2 or first | second != shape.key or len(first & second) != 1:
        raise Unread
    right_angle_of(world, Angle(shape.angle_at((first & second).pop())), shape)


@meaning("right_angle_of")
def right_angle_of(world: World, angle: Angle, shape: Polygon) -> None:
    if set(angle.points) != shape.key:
        raise Unread
    world.state("RightTriangle", shape.angle_at(angle.points[1]))


@meaning("spelt")
def spelt(world: World, predicate: str, pair: Whole, shape: Polygon) -> None:
    """A polygon of a kind that singles out two sides or angles, which the text names."""
    parts = members(pair)
    if len(parts) != 2 or not all(isinstance(each, Line | Angle) for each in parts):
        raise Unread
    named = {frozenset(each.ends) if isinstance(each, Line) else frozenset(each.points[1]) for each in parts}
    for corners in shape.spellings:
        a, b, *_, c, last = corners if len(corners) == 4 else corners[0] + corners[1] + corners[1:]
        sides = (a + b, c + last) if "Trapezoid" in predicate else (a + b, a + last)
        if named in ({*map(frozenset, sides)}, {frozenset(b), frozenset(last)}):
            world.state(predicate, corners)
            return
    raise Unread


@meaning("similarity_ratio")
def similarity_ratio(world: World, first: Polygon, second: Polygon, mirror: str | None) -> Quantity:
    shape = {3: "Triangle", 4: "Quadrilateral"}.get(len(first.corners))
    return Quantity(term(f"RatioOf{mirror or ''}Similar{shape}", first.corners, second.corners), "number")


@meaning("pictured_pair")
def pictured_pair(world: World, relation: str) -> None:
    """The two polygons of the picture that look most alike, with their corners matched as they are drawn."""
    drawing = world.drawing
    if not drawing or not drawing.at:
        raise Unread
    pairs = (pair for count in range(3, _MOST_CORNERS + 1) for pair in combinations(drawing.polygons(count), 2))
    apart = [(first, second) for first, second in pairs if len(set(first) & set(second)) <= 1]
    if not apart:
        raise Unread
    first, second = max(apart, key=lambda pair: drawing.area(pair[0]) + drawing.area(pair[1]))
    spellings = [*Polygon(second).spellings, *Polygon(second[::-1]).spellings]
    matched = min(spellings, key=lambda corners: _unlikeness(drawing, first, corners))
    if _unlikeness(drawing, first, matched) > _LOOKS_ALIKE * len(first):
        world.doubt("several_meanings", words=f"{first} ∼ {matched}")
    world.state(relation, first, matched)
    world.memo["alike"] = world.remember(Polygon(first)), world.remember(Polygon(matched))


def _unlikeness(drawing: Drawing, first: str, second: str) -> float:
    """Of the corners' angles and the sides' ratios. Angles that carry the same mark count as equal."""
    one, other = Polygon(first), Polygon(second)
    marks = {mark.points[1]: (mark.kind, mark.count) for mark in drawing.figure.marks if len(mark.points) == 3}
    ratios = [math.log(drawing.length(a) / drawing.length(b)) for a, b in zip(one.sides, other.sides, strict=True)]
    total = sum(abs(ratio - sum(ratios) / len(ratios)) for ratio in ratios)
    for a, b in zip(first, second, strict=True):
        if a in marks and marks[a] == marks.get(b):
            continue
        total += math.radians(abs(drawing.degrees(one.angle_at(a)) - drawing.degrees(other.angle_at(b))))
    return total


@meaning("tangents_as_drawn")
def tangents_as_drawn(world: World) -> None:
    drawing = world.drawing
    if not drawing or not drawing.at:
        raise Unread
    for circle in drawing.figure.circles:
        for line in drawing.lines:
            contacts = set(line) & set(drawing.rings[circle.name])
            direction = unit(drawing.at[line[-1]] - drawing.at[line[0]])
            for contact in sorted(contacts):
                if (
                    len(contacts) == 1
                    and abs(dot(direction, unit(drawing.at[contact] - circle.centre))) < _LOOKS_TANGENT
                ):
                    for end in sorted({line[0], line[-1]} - {contact}):
                        world.state("IsTangentOfCircle", end + contact, circle.name)


@finisher
def end_perpendicular_bisectors(world: World) -> None:
    """Where the figure is missing, a perpendicular bisector that nothing places is guessed to end on its segment."""
    if not world.memo.get("lacks figure"):
        return
    for key, (middle, other) in [(k, v) for k, v in world.memo.items() if isinstance(k, tuple) and k[0] == "bisected"]:
        ends = world.real(key[1].ends)
        if world.is_loose(middle.name) and not any(map(world.is_loose, ends)) and not _is_on_a_line(world, ends):
            made = [each for each in world.statements if middle.name in each.term.points]
            made += [each for each in world.statements if each.term == term("Perpendicular", ends, other.ends)]
            fact = term("IsPerpendicularBisectorOfLine", ends, other.ends)
            doubt = Note.of("several_meanings", span=made[0].span, words=ends)
            world.statements = [each for each in world.statements if each not in made]
            world.statements.append(replace(made[0], term=fact, doubt=doubt))


def _is_on_a_line(world: World, points: str) -> bool:
    return any(each.term.name.startswith("On") and each.term.runs[0] in points for each in world.statements)
