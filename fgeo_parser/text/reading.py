"""From a text's loose statements to its CDL, with a warning for whatever is uncertain or left over."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, permutations
from string import ascii_uppercase

from fgeo_parser.cdl import CDLError, Problem
from fgeo_parser.cdl.checks import parse_in
from fgeo_parser.cdl.normal import distinct
from fgeo_parser.errors import InputError
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.figure.grounding.special_corners import SPECIAL_CORNERS
from fgeo_parser.text.grounding import Grounder
from fgeo_parser.text.implicit_names import Namer, distance_asked
from fgeo_parser.text.loose import Loose
from fgeo_parser.text.passage import circle_slots, polygon_slots, slots_of
from fgeo_parser.text.slots import POINT, Slot, Token

_MOST_GUESSED = 4


def in_scene(scene: Scene, tokens: Sequence[Token], statements: Sequence[Loose]) -> Scene:
    """The scene with what the text mentions. Points such as A' get a free letter."""
    names = [slot for slot in slots_of(tokens) if slot.kind == "points"]
    runs = [POINT.findall(slot.content) for slot in names]
    scene = replace(scene, facts=list(scene.facts), renamed={**scene.renamed, **_letters_for_primes(runs, scene)})
    letters = Grounder(scene).points

    def named(slots: Sequence[Slot]) -> list[str]:
        return [letters(slot) for slot in slots if slot.kind == "points"]

    centres = named([slot for statement in statements if statement.name == "Centre" for slot in statement.slots])
    scene.mentioned = named(names)
    likened = [slot for loose in statements if loose.name.endswith("BetweenTriangle") for slot in loose.slots]
    polygons = named(polygon_slots(tokens) + [slot for slot in likened if slot.mark == "T"])
    scene.named_polygons = [name for name in polygons if len(set(name)) == len(name)]
    scene.named_circles = [name for name in centres if len(name) == 1] or named(circle_slots(tokens))
    return scene


def _letters_for_primes(runs: list[list[str]], scene: Scene) -> dict[str, str]:
    """Where the construction has points that the text never names, those that make the text's lines exist."""
    construction = scene.construction
    points = dict.fromkeys(point for run in runs for point in run)
    primed = [point for point in points if len(point) > 1 and point not in scene.renamed]
    taken = {*points, *scene.renamed.values()}
    unnamed = sorted(construction.points - taken)

    def lines_drawn(letters: dict[str, str]) -> int:
        spelled = ([letters.get(point, point) for point in run] for run in runs)
        return sum(construction.has_line(a, b) for run in spelled for a, b in pairwise(run))

    # A figure with coordinates reports its own renaming, so there is nothing to guess.
    if not scene.positions and 0 < len(primed) <= min(len(unnamed), _MOST_GUESSED):
        guesses = (dict(zip(primed, letters, strict=True)) for letters in permutations(unnamed[:8], len(primed)))
        return max(guesses, key=lines_drawn)
    free = sorted(set(ascii_uppercase) - taken - construction.points - set(construction.circles))
    if len(primed) > len(free):
        raise InputError("The text has more points than CDL has letters, which is 26.")
    return dict(zip(primed, free, strict=False))


def ground(tokens: Sequence[Token], conditions: Sequence[Loose], goals: Sequence[Loose], scene: Scene) -> Problem:
    known_names = set(scene.renamed)
    grounder = Grounder(scene := in_scene(scene, tokens, conditions))
    warnings = [
        f"Point {name} is taken to be {letter}." for name, letter in scene.renamed.items() if name not in known_names
    ]

    namer = Namer(scene, tokens, conditions)

    def settled(key: str, loose: Loose) -> list[str]:
        try:
            return [str(parse_in(key, str(choice))) for choice in grounder.choices(namer.named(loose))]
        except CDLError as error:
            warnings.append(f"Dropped {loose.printed()}: {error}.")
            return []

    # Which corner of a right triangle is the right one depends on the other facts, so those go first.
    chosen = {}
    for loose in sorted(conditions, key=lambda statement: statement.name in SPECIAL_CORNERS):
        for statement in settled("text_cdl", loose)[:1]:
            chosen[loose] = statement
            scene.facts.append(parse_in("text_cdl", statement))
    if distance := distance_asked(tokens, scene):
        goals = [distance]
    asked = distinct(goal for loose in goals for goal in settled("goal_cdl", loose)[:1])
    warnings += [f"The text also asks for {goal}, but a problem has one goal." for goal in asked[1:]]
    if namer.guesses:
        warnings.append(f"Sides and angles that the text does not name are taken to be {', '.join(namer.guesses)}.")
    return Problem(
        text_cdl=distinct(chosen[loose] for loose in conditions if loose in chosen),
        goal_cdl=next(iter(asked), None),
        warnings=list(dict.fromkeys(warnings + grounder.doubts)),
    )
