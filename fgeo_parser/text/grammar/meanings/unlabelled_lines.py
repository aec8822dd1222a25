"""Parallels that the text calls by small letters, where the picture's letters for them were not found."""

from itertools import combinations

from fgeo_parser.text.grammar.meanings.polygons import LOOKS_STRAIGHT
from fgeo_parser.text.grammar.registry import Unread, meaning
from fgeo_parser.text.grammar.things import Letter, Line
from fgeo_parser.text.grammar.world import World


@meaning("parallel")
def only_parallels(world: World, first: Letter, second: Letter | Line) -> None:
    """They are the one pair of drawn lines that look parallel."""
    drawing = world.drawing
    found = [world.attempt(lambda each=each: world.convert(each, Line)) for each in (first, second)]  # type: ignore[misc]
    if not drawing or not drawing.at or all(found) or world.claims is not None:
        raise Unread
    known = set("".join(line.ends for line in found if line))
    pairs = [
        pair
        for pair in combinations(drawing.lines, 2)
        if drawing.slant(*(line[0] + line[-1] for line in pair)) < LOOKS_STRAIGHT
        and any(known <= set(line) for line in pair)
    ]
    if len(pairs) > 1:  # what a small letter names is a whole line, which ends at no other
        pairs = [pair for pair in pairs if all(len(drawing.rays(line[end])) == 1 for line in pair for end in (0, -1))]
    if len(pairs) != 1:
        raise Unread
    world.state("Parallel", *(line[0] + line[-1] for line in pairs[0]))


@meaning("parallel")
def only_parallel_to(world: World, first: Line, second: Letter) -> None:
    only_parallels(world, second, first)


@meaning("three_parallels")
def three_parallels(world: World) -> None:
    """They are the one set of three drawn lines that look parallel."""
    drawing = world.drawing
    if not drawing or not drawing.at:
        raise Unread
    triples = [
        triple
        for triple in combinations((line[0] + line[-1] for line in drawing.lines), 3)
        if all(drawing.slant(*pair) < LOOKS_STRAIGHT for pair in combinations(triple, 2))
    ]
    if len(triples) != 1:
        raise Unread
    for pair in combinations(triples[0], 2):
        world.state("Parallel", *pair)
