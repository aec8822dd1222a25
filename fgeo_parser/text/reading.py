"""From a text model's loose statements to a draft, with a note for whatever is uncertain or left over."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, permutations
from string import ascii_uppercase

from fgeo_parser.cdl import CDLError, Problem, Term
from fgeo_parser.cdl.draft import Draft, Question, Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.statements import parse_in
from fgeo_parser.errors import InputError
from fgeo_parser.figure.grounding.assembly import grounded, listed
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.text.implicit_names import Namer
from fgeo_parser.text.loose import Loose
from fgeo_parser.text.passage import circle_slots, polygon_slots, slots_of
from fgeo_parser.text.resolving import Resolver
from fgeo_parser.text.slots import POINT, Slot, Token

_MOST_GUESSED = 4


def in_scene(scene: Scene, tokens: Sequence[Token], statements: Sequence[Loose]) -> Scene:
    """The scene with what the text mentions. Points such as A' get a free letter."""
    names = [slot for slot in slots_of(tokens) if slot.kind == "points"]
    runs = [POINT.findall(slot.content) for slot in names]
    scene = replace(scene, facts=list(scene.facts), renamed={**scene.renamed, **_letters_for_primes(runs, scene)})
    letters = Resolver(scene).points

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


def drafted(tokens: Sequence[Token], conditions: Sequence[Loose], goals: Sequence[Loose], scene: Scene) -> Draft:
    known_names = set(scene.renamed)
    scene = in_scene(scene, tokens, conditions)
    draft = Draft(renamed=dict(scene.renamed))
    draft.notes += [
        Note.of("prime_taken", name=n, letter=to) for n, to in scene.renamed.items() if n not in known_names
    ]
    namer = Namer(scene, tokens, conditions)

    def resolved(key: str, loose: Loose) -> list[tuple[Term, Note | None]]:
        resolver, guessed = Resolver(scene), len(namer.guesses)
        try:
            term = parse_in(key, str(resolver.meanings(namer.named(loose))[0]))
        except CDLError as error:
            draft.notes.append(Note.of("model_dropped", statement=loose.printed(), fault=error))
            return []
        doubts = resolver.doubts + [Note.of("names_guessed", names=guess) for guess in namer.guesses[guessed:]]
        return [(term, next(iter(doubts), None))]

    for loose in conditions:
        for term, doubt in resolved("text_cdl", loose):
            draft.statements.append(Statement(term, "model", doubt=doubt))
            scene.facts.append(term)
    asked = dict(pair for loose in goals for pair in resolved("goal_cdl", loose))
    draft.questions = [Question(goal, doubt=doubt) for goal, doubt in asked.items()]
    return draft


def ground(tokens: Sequence[Token], conditions: Sequence[Loose], goals: Sequence[Loose], scene: Scene) -> Problem:
    """The text and goal CDL of loose statements."""
    draft = drafted(tokens, conditions, goals, scene)
    return listed(grounded(draft, replace(scene, facts=list(scene.facts))), None, ())
