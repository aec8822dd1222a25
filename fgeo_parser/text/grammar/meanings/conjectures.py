"""Questions that leave the claim to be found: how two lines are related, or what kind of shape a polygon is.

The claims that exams mean by it become its choices, the strongest first.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from fgeo_parser.cdl.draft import Choice, Question
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Term
from fgeo_parser.text.grammar.meanings.phrases import members
from fgeo_parser.text.grammar.meanings.questions import add_question
from fgeo_parser.text.grammar.registry import Unread, Whole, meaning
from fgeo_parser.text.grammar.things import Angle, Circle, Group, Line, Polygon, Quantity
from fgeo_parser.text.grammar.world import World, joined, term

_IN_THE_GOAL = 4  # claims, since a statement's length is limited
_LENGTH_FACTORS = tuple(map(parse_expression, ("2", "sqrt(2)", "sqrt(3)")))


def _ask(world: World, claims: Sequence[Term]) -> None:
    if world.claims is not None or not claims:
        raise Unread
    choices = tuple(Choice("", world.checked(claim)) for claim in dict.fromkeys(claims))
    goal = term("Relation", joined("Either", [choice.goal for choice in choices[:_IN_THE_GOAL]]))
    add_question(world, Question(goal, form="claim", choices=choices))


@meaning("relate")
def relate(world: World, things: Group, aspects: Any) -> None:
    """`aspects` are size, position or both."""
    for aspect in members(aspects):
        _ask(world, list((_sizes if aspect == "size" else _positions)(world, things.members)))


def _positions(world: World, things: Sequence[Any]) -> Iterator[Term]:
    match sorted(things, key=lambda each: isinstance(each, Circle)):
        case Line() as line, Circle() as circle:
            yield world.claimed(lambda: world.do("tangent", line, circle))
        case Line(first), Line(second):
            yield term("Perpendicular", first, second)
            if not set(first) & set(second):
                yield term("Parallel", first, second)


def _sizes(world: World, things: Sequence[Any]) -> Iterator[Term]:
    are_angles = all(isinstance(each, Angle) for each in things)
    if len(things) not in (2, 3) or not (are_angles or all(isinstance(each, Line) for each in things)):
        return
    sizes = [world.convert(each, Quantity).term for each in things]
    if len(sizes) == 2:
        yield term("Equal", *sizes)
    for total in (90, 180, 360) if are_angles else ():
        yield term("Equal", term("Add", *sizes), total)
    for first, *others in permutations(sizes):
        rest = joined("Add", sorted(others, key=sizes.index))
        if others[1:]:
            yield term("Equal", first, rest)
        for factor in _LENGTH_FACTORS[:1] if are_angles else _LENGTH_FACTORS:
            yield term("Equal", rest, term("Mul", factor, first))
        if others[1:] and not are_angles:
            yield term("Equal", first, term("Add", others[0], term("Mul", _LENGTH_FACTORS[1], others[1])))
            squares = [term("Pow", size, 2) for size in sorted(others, key=sizes.index)]
            yield term("Equal", term("Pow", first, 2), term("Add", *squares))


@meaning("classify")
def classify(world: World, thing: Whole) -> None:
    shape = world.convert(thing, Polygon)
    if len(shape.corners) == 4:
        _ask(world, [term(name, shape.corners) for name in ("Square", "Rectangle", "Rhombus", "Parallelogram")])
    elif len(shape.corners) == 3:
        kinds = ("IsoscelesRightTriangle", "IsoscelesTriangle", "RightTriangle")
        special = [term(name, corners) for name in kinds for corners in shape.spellings]
        _ask(world, [term("EquilateralTriangle", shape.corners), *special])
    else:
        raise Unread
