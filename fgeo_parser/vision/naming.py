"""Which vertex each letter names."""

from math import log
from string import ascii_uppercase

import numpy as np

from fgeo_parser.vision.assignment import NEVER, assign
from fgeo_parser.vision.detections import LETTER_HEIGHT, Keypoint
from fgeo_parser.vision.linework import Linework, Vertex, nearest
from fgeo_parser.vision.spelling import capital_odds
from fgeo_parser.vision.words import Word

# Costs are distances in letter heights. A vertex's kind adds to them.
_KIND_COST = {"end": 0.1, "dot": 0.0, "crossing": 0.35, "centre": 0.5, "letter": 0.0, "tag": 0.0}
_ON_BARE_CURVE = 1.9
_NAMES_NOTHING = 3.3
_NAMES_CIRCLE = 1.5  # an O beside a circle, at no vertex, names the circle and so its centre
_CORNER_BONUS = 0.4  # a corner nearly always has a letter
_CENTRE_BONUS = 0.7  # for an O
_LIKELY_O = 0.5
_OFF_CURVE_WEIGHT = 2
_MIDDLE_WEIGHT = 0.3  # of the distance to a letter's middle, which is added to that to its edge
_USUAL_GAP = 0.2
_SQUARE_WEIGHT = 0.1  # so that two middling distances are better than a short one and a long one
_TAG_END_BONUS = 0.8
_TAG_ON_CURVE = 0.4  # the most that a tag may be off a curve
_TAG_MAKES_POINT, _TAG_ALONE = 0.6, 2.5
# Costs of spellings are negative log odds.
_IN_TEXT_BONUS = 2.0
_RARE_LETTER_COST = dict.fromkeys("IJ", 2.0) | dict.fromkeys("KLRSTUVWXYZ", 0.7)
_NO_SPELLING = 5.5
_LEAST_ODDS = 1e-4
_UNPRINTED_ODDS = 0.03  # of a tag's letter, where the printed one is another
_SURELY_PRINTED = 0.8  # the odds from which a printed letter overrules a tag


def name_tags(linework: Linework, tags: list[Keypoint], words: list[Word], letters: set[str]) -> dict[Vertex, Keypoint]:
    """A tag is on its point, give or take the hand that placed it."""
    vertices = list(linework.vertices)
    bonuses = [_TAG_END_BONUS * (vertex.kind == "end") for vertex in vertices]
    costs = np.array([np.array([abs(tag.at - v.at) / LETTER_HEIGHT for v in vertices]) - bonuses for tag in tags])
    places = [_on_a_curve(linework, tag.at) for tag in tags]
    gaps = [abs(place - tag.at) / LETTER_HEIGHT for place, tag in zip(places, tags, strict=True)]
    otherwise = [_TAG_MAKES_POINT + gap if gap < _TAG_ON_CURVE else _TAG_ALONE for gap in gaps]
    chosen = assign(costs.reshape(len(tags), len(vertices)), otherwise)
    named = {}
    spelled = _spelling([_with_printed(tag, words) for tag in tags], [""] * len(tags), letters, set(), True)
    spelled = _as_printed(spelled, tags, words, letters)
    for tag, column, place, gap, letter in zip(tags, chosen, places, gaps, spelled, strict=True):
        # A tag that has strayed from the figure leaves the naming to the printed letter.
        is_astray = gap > _TAG_ON_CURVE and (column is None or abs(vertices[column].at - tag.at) > LETTER_HEIGHT)
        is_printed = any(word.glyphs[0].name == letter for word in words)
        letter = "" if is_astray and is_printed else letter
        if letter:
            kind = "letter" if is_printed else "tag"
            vertex = (
                linework.add(place if gap < _TAG_ON_CURVE else tag.at, kind) if column is None else vertices[column]
            )
        if letter and not vertex.name:
            vertex.name, vertex.lettered, named[vertex], tag.name = letter, True, tag, letter
    return named


def name_vertices(linework: Linework, words: list[Word], letters: set[str]) -> tuple[dict[Vertex, Word], list[Word]]:
    """Gives the vertices their names, such as A, A' or A_1. Also returns the words that name nothing."""
    taken = {vertex.name for vertex in linework.vertices if vertex.name}
    if taken:  # a tag often stands beside the printed letter
        tagged = [vertex.at for vertex in linework.vertices if vertex.name]
        words = [w for w in words if w.glyphs[0].name not in taken and min(map(w.gap, tagged)) > LETTER_HEIGHT]
    vertices = [vertex for vertex in linework.vertices if not vertex.name]
    costs = np.array([[_cost(word, vertex, linework) for vertex in vertices] for word in words])
    places = [_on_a_curve(linework, word.middle) for word in words]
    bare = [
        _ON_BARE_CURVE + _OFF_CURVE_WEIGHT * word.gap(at) / LETTER_HEIGHT
        for word, at in zip(words, places, strict=True)
    ]
    chosen = assign(costs.reshape(len(words), len(vertices)), [min(cost, _NAMES_NOTHING) for cost in bare])
    placed = [n for n, column in enumerate(chosen) if column is not None or bare[n] < _NAMES_NOTHING]
    odds = [{k: odd * words[n].glyphs[0].score for k, odd in capital_odds(words[n].glyphs[0]).items()} for n in placed]
    named = {}
    for n, letter in zip(placed, _spelling(odds, [words[n].text for n in placed], letters, taken), strict=True):
        if letter:
            column = chosen[n]
            vertex = linework.add(places[n], "letter") if column is None else vertices[column]
        if letter and not vertex.name:
            vertex.name, vertex.lettered, named[vertex] = letter + words[n].text, True, words[n]
            words[n].glyphs[0].name = letter
    return named, [word for word in words if word not in named.values()]


def _as_printed(spelled: list[str], tags: list[Keypoint], words: list[Word], letters: set[str]) -> list[str]:
    """Where a tag and the printed letter beside it differ, the problem means the printed one."""
    spelled, printed = list(spelled), {word.glyphs[0].name for word in words}
    for word in words:
        glyph = word.glyphs[0]
        gap, place = min(((word.gap(tag.at), n) for n, tag in enumerate(tags)), default=(LETTER_HEIGHT, 0))
        is_sure = glyph.name.isupper() and not word.text and glyph.odds.get(glyph.name, 0) > _SURELY_PRINTED
        if is_sure and gap < LETTER_HEIGHT and glyph.name not in spelled and spelled[place] not in printed | letters:
            spelled[place] = glyph.name
    return spelled


def _with_printed(tag: Keypoint, words: list[Word]) -> dict[str, float]:
    """A tag's odds, helped by the letter that is printed at the same point."""
    printed = [capital_odds(word.glyphs[0]) for word in words if word.gap(tag.at) < LETTER_HEIGHT]
    odds = {
        name: odd * (_UNPRINTED_ODDS + max((p.get(name, 0) for p in printed), default=0))
        for name, odd in tag.odds.items()
    }
    return {name: odd / sum(odds.values()) for name, odd in odds.items()}


def _cost(word: Word, vertex: Vertex, linework: Linework) -> float:
    distance = (word.gap(vertex.at) + _MIDDLE_WEIGHT * abs(word.glyphs[0].at - vertex.at)) / LETTER_HEIGHT - _USUAL_GAP
    cost = distance + _SQUARE_WEIGHT * distance**2 + (0 if vertex.dotted else _KIND_COST[vertex.kind])
    if vertex.kind == "end" and len(vertex.curves) > 1:
        cost -= _CORNER_BONUS
    if vertex in linework.centres.values():
        is_o = capital_odds(word.glyphs[0]).get("O", 0)
        cost -= _CENTRE_BONUS * is_o
        for circle in (circle for circle, centre in linework.centres.items() if centre is vertex and is_o > _LIKELY_O):
            cost = min(cost, _NAMES_CIRCLE + word.gap(nearest(circle, word.middle)) / LETTER_HEIGHT)
    return cost


def _on_a_curve(linework: Linework, at: complex) -> complex:
    return min((nearest(curve, at) for curve in linework.curves), key=lambda place: abs(place - at))


def _spelling(
    odds: list[dict[str, float]], suffixes: list[str], letters: set[str], taken: set[str], tagged: bool = False
) -> list[str]:
    """A different name for each, or "". The letters of the text are the likelier."""
    names = [letter + suffix for suffix in sorted(set(suffixes)) for letter in ascii_uppercase]
    costs = np.full((len(odds), len(names)), NEVER)
    for row, (likely, suffix) in enumerate(zip(odds, suffixes, strict=True)):
        for letter in ascii_uppercase:
            if letter + suffix not in taken:
                prior = -_IN_TEXT_BONUS if letter in letters else 0 if tagged else _RARE_LETTER_COST.get(letter, 0)
                costs[row, names.index(letter + suffix)] = prior - log(likely.get(letter, 0) + _LEAST_ODDS)
    return ["" if column is None else names[column][0] for column in assign(costs, [_NO_SPELLING] * len(odds))]
