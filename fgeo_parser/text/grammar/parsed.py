"""The two steps of reading: syntax once, and then meaning on whatever figure there is."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

import fgeo_parser.text.grammar.meanings  # noqa: F401
from fgeo_parser.cdl.construction import Construction
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.cdl.notes import Note
from fgeo_parser.figure.model import Figure
from fgeo_parser.text.grammar.drafting import draft_of, join_cases
from fgeo_parser.text.grammar.drawing import Drawing
from fgeo_parser.text.grammar.notation import Grammar, grammar_of
from fgeo_parser.text.grammar.reading import read
from fgeo_parser.text.grammar.registry import Unread
from fgeo_parser.text.grammar.syntax import Passage, UnreadClause
from fgeo_parser.text.grammar.typos import mended
from fgeo_parser.text.grammar.world import World
from fgeo_parser.text.tokens import Token, outline

MAX_CASES = 12
_OUT_OF_SCOPE = ("solid", "graph", "probability")
_SIDE_A = re.compile(r"(?<![A-Za-z])a(?![a-z]| +(?!(?:is|and|be|to|if|in|when)\b)[a-z]{2})")  # not the article
_ALSO_THINGS = ("image", "picture", "figure")


@dataclass
class ParsedText:
    text: str
    language: str
    grammar: Grammar
    passages: list[Passage]
    # The clauses that the latest `interpret` left unread.
    _unread: list[UnreadClause] | None = None

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for passage in self.passages for token in passage.tokens]

    @cached_property
    def runs(self) -> list[tuple[str, ...]]:
        """The text's runs of points. A word such as "a" or "be" only may be one, so it is left out."""
        lists = self.grammar.lists

        def is_word(token: Token, after: Token) -> bool:
            goes_on = after.kind in ("word", "number") and after.text not in lists["verbs"] | lists["linking"]
            return token.text in lists["function"] and (goes_on or len(token.points) > 1)

        pairs = zip(self.tokens, [*self.tokens[1:], Token("sign", ".", (0, 0))], strict=False)
        return [token.points for token, after in pairs if token.points and not is_word(token, after)]

    @property
    def letters(self) -> set[str]:
        """The points that the text names, as it writes them."""
        return {name for run in self.runs for name in run}

    @property
    def angle_numbers(self) -> set[str]:
        pairs = zip(self.tokens, self.tokens[1:], strict=False)
        return {after.text for sign, after in pairs if sign.text in ("∠", "angle") and after.text.isdigit()}

    @property
    def line_names(self) -> set[str]:
        """The small letters, any of which may name a line."""
        return {token.text for token in self.tokens if token.kind == "letter"}

    @property
    def cites_figure(self) -> bool:
        """ "Its image" and "a picture 8 cm wide" are things in the story."""
        if self.language != "en":
            return self.first_of("citing") is not None
        texts = ["", *(token.text for token in self.tokens), ""]
        places = zip(texts, texts[1:], texts[2:], strict=False)
        things = {word for before, word, after in places if word in _ALSO_THINGS and _is_a_thing(before, after)}
        things |= {"image"} if self.grammar.lists["motions"] & set(texts) else set()
        return bool(self.grammar.lists["citing"] & set(texts) - things)

    @property
    def unread(self) -> list[UnreadClause]:
        if self._unread is None:
            interpret(self)
        return self._unread or []

    def first_of(self, word_list: str) -> tuple[int, int] | None:
        """The span of the first word of one of the grammar's lists. A Chinese word is several tokens."""
        words = self.grammar.lists[word_list]
        longest = max((len(word) for word in words if not word.isascii()), default=1)
        for start, token in enumerate(self.tokens):
            for end in range(start + 1, min(start + longest, len(self.tokens)) + 1):
                if "".join(each.text for each in self.tokens[start:end]) in words:
                    return token.span[0], self.tokens[end - 1].span[1]
        return None


def _is_a_thing(before: str, after: str) -> bool:
    return before in ("a", "an", "its", "their", "rectangular", "square", "mirror") or after in (
        "of",
        "frame",
        "formed",
    )


def parse_text(text: str) -> ParsedText:
    whole = outline(text)
    grammar = grammar_of(whole.language)
    passages = [Passage(grammar, mended(grammar, whole.stem), None, whole.choices, whole.wishes)]
    passages += [
        Passage(grammar, mended(grammar, part.tokens), part.label, part.choices, part.wishes) for part in whole.parts
    ]
    return ParsedText(text, whole.language, grammar, passages)


def interpret(parsed: ParsedText, figure: Figure | None = None, construction: Construction | None = None) -> Draft:
    """What the text says. Descriptions are looked up in the figure, or in the construction if there is none."""
    drawing = Drawing(figure, construction) if figure or (construction and construction.points) else None
    letters = _letters(parsed, figure, drawing)
    worlds: list[World] = []
    readings, script = [], []  # type: ignore[var-annotated]
    while len(worlds) <= MAX_CASES:
        worlds.append(world := _new_world(parsed, letters, drawing, script))
        readings.append(read(world, parsed.passages))
        open_choices = [index for index, (taken, count) in enumerate(world.choices) if taken + 1 < count]
        if not open_choices:
            break
        script = [taken for taken, _ in world.choices[: open_choices[-1] + 1]]
        script[-1] += 1
    are_alike = all(each == readings[0] for each in readings) and len({len(each.asked) for each in worlds}) == 1
    joined = _joined(worlds) if are_alike and len(worlds) <= MAX_CASES else None
    draft = draft_of(joined or worlds[0], parsed.passages, readings[0])
    if joined is None:
        draft.notes.append(Note.of("too_many_readings"))
    for topic in _OUT_OF_SCOPE:
        if (span := parsed.first_of(topic)) and not _is_cross_section(parsed, span):
            draft.notes.append(Note.of(f"about_{topic}", span=span, words=parsed.text[slice(*span)]))
    draft.language = parsed.language
    draft.renamed = {name: letter for name, letter in letters.items() if name != letter}
    parsed._unread = [clause for _, clause in readings[0] if not clause.is_scenery]
    return draft


def _is_cross_section(parsed: ParsedText, span: tuple[int, int]) -> bool:
    """A pipe's cross section is a plane figure, so long as no other word speaks of a solid."""
    words = [token.text for token in parsed.tokens]
    solids = {word for word in words if word in parsed.grammar.lists["solid"]}
    is_pipe = parsed.text[slice(*span)] == "cylindrical" and solids == {"cylindrical"}
    return is_pipe and "cross section" in " ".join(words) and not {"capacity", "litres", "liters"} & set(words)


def _joined(worlds: list[World]) -> World | None:
    try:
        return join_cases(worlds)
    except Unread:
        return None


def _letters(parsed: ParsedText, figure: Figure | None, drawing: Drawing | None) -> dict[str, str]:
    """The CDL letter of each point. One such as A' takes the picture's letter for it, or a spare one."""
    names = list(dict.fromkeys(name for token in parsed.tokens for name in token.points))
    drawn = {
        name.replace("_", "").replace("′", "'"): letter for name, letter in (figure.renamed if figure else {}).items()
    }
    taken = {*names, *drawn.values(), *(drawing.letters if drawing else ())}
    spare = (letter for letter in reversed(ascii_uppercase) if letter not in taken)
    letters = {name: name if len(name) == 1 else drawn.get(name) or next(spare, None) for name in names}
    return {name: letter for name, letter in letters.items() if letter}


def _new_world(parsed: ParsedText, letters: dict[str, str], drawing: Drawing | None, script: list[int]) -> World:
    runs = ["".join(letters.get(name, "") for name in run) for run in parsed.runs]
    world = World(parsed.text, {point for run in runs for point in run}, parsed.line_names, drawing, script)
    world.memo |= {"letters": letters, "runs": [run for run in runs if len(run) > 1]}
    world.memo["vertices"] = {point for run in runs if len(run) > 1 for point in run}
    is_unused = len(set(runs)) == 1 and not drawing and not parsed.cites_figure and not parsed.line_names - {"a"}
    world.memo["has side a"] = bool(_SIDE_A.search(parsed.text))
    world.memo["only name"] = runs[0] if is_unused and not world.memo["has side a"] else None
    world.memo["words"] = {token.text for token in parsed.tokens}
    world.memo["lacks figure"] = drawing is None and parsed.cites_figure
    world.memo["lists"] = parsed.grammar.lists
    return world
