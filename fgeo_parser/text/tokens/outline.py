"""A question's outer structure: its number, stem, parts and choices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from fgeo_parser.text.tokens.model import Token
from fgeo_parser.text.tokens.scanning import tokenise
from fgeo_parser.text.tokens.spelling import HAN
from fgeo_parser.text.tokens.wishes import Wish, take_wishes

Tokens = tuple[Token, ...]
Choices = tuple[tuple[str, Tokens], ...]  # each with its capital letter

_PART_LABELS = (tuple("123456789"), tuple("abcdefgh"), ("i", "ii", "iii", "iv", "v"), ("I", "II", "III", "IV", "V"))
_STOPS = (".", "?", ";", ":", ",", "_")
_FEWEST_CHOICES = 3
_LONGEST_CHOICE = 40  # tokens
# The number of a question, and the exam that it is from.
_HEADING = re.compile(
    r"(?:\( 题 文 \) |\( (?:19|20)\d\d (?:[^()] |[^() ]+ ){0,20}\) |\d{1,3} [.)] (?=\D)|"
    r"\d{1,3} , (?=[如已在若一])|第 \S+ 题 (?:[.:,] )?|"
    r"(?:question|problem|exercise|example|ex|no|q|#|例 题|例|练 习)(?: \.)? ?\d+(?:\.\d+)? (?:[.:),] )?|"
    r"Q\d [.:)] |Q \d+ [.:)] |(?:question|problem|Q|题 目|问 题) : )+"
)
_HEADING_TOKENS = 40
_STEPS_FOLLOW = re.compile(
    r"(?:作图|画图|操作|[作做]法如下|步骤如下|steps|operations|(?:construct|draw)\w*asfollows)[:,.]$"
)
_SHARED_VERB = re.compile(
    r"(?<!\S)(?:(?:求(?: 证)?|证 明) :|(?:find|calculate|work out|determine|compute|evaluate|write down|"
    r"what (?:is|are)|(?:prove|show)(?: that)?)(?: the [a-z]+ of)?(?: [:,])?)$"
)
_CHOICE_HEADINGS = (("choices",), ("options",), ("answer", "choices"), ("选", "项"))


@dataclass(frozen=True)
class Part:
    label: str  # such as "a" or "2"
    tokens: Tokens
    choices: Choices = ()
    wishes: tuple[Wish, ...] = ()


@dataclass(frozen=True)
class Outline:
    """The tokens of wishes, labels and the question's number are in neither the stem nor a part."""

    language: str
    stem: Tokens
    parts: tuple[Part, ...] = ()
    choices: Choices = ()
    wishes: tuple[Wish, ...] = ()


def outline(text: str) -> Outline:
    tokens = _without_heading(tokenise(text))
    chinese = sum(bool(re.match(f"[{HAN}]", token.text)) for token in tokens)
    english = sum(token.kind == "word" and token.text.isascii() and not token.unit for token in tokens)
    language = "zh" if chinese > english else "en"
    marks = _part_marks(tokens)
    if marks and _STEPS_FOLLOW.search("".join(token.text for token in tokens[: marks[0][0]])):
        labels = {place for start, end, _ in marks for place in range(start, end)}
        tokens, marks = [token for place, token in enumerate(tokens) if place not in labels], []
    elif marks and (verb := _shared_verb(tokens[: marks[0][0]])):
        tokens = _with_verb_in_each(tokens, verb, marks)
        marks = _part_marks(tokens)
    ends = [start for start, _, _ in marks] + [len(tokens)]
    stem = _part("", tokens[: ends[0]])
    parts = tuple(_part(label, tokens[start:end]) for (_, start, label), end in zip(marks, ends[1:], strict=True))
    if len(parts) == 1 and not stem.tokens:  # a lone "(1)" at the start only numbers the question
        stem, parts = parts[0], ()
    return Outline(language, stem.tokens, parts, stem.choices, stem.wishes)


def _shared_verb(stem: Sequence[Token]) -> list[Token]:
    """The end of "…. Prove: (1) … (2) …", which belongs to each part."""
    found = _SHARED_VERB.search(" ".join(token.text.replace(" ", "") for token in stem))
    verb = list(stem[-len(found[0].split()) :]) if found else []
    return verb[:-1] if verb and verb[-1].text in ":," and verb[0].text.isascii() else verb


def _with_verb_in_each(tokens: list[Token], verb: list[Token], marks: Sequence[tuple[int, int, str]]) -> list[Token]:
    spread = tokens[: tokens.index(verb[0])]
    for (start, end, _), following in zip(marks, [*(mark[0] for mark in marks[1:]), len(tokens)], strict=True):
        place = tokens[end].span[0]
        body = tokens[end : following - (tokens[following - 1].text == "and")]
        spread += [*tokens[start:end], *(replace(token, span=(place, place)) for token in verb), *body]
    return spread


def _without_heading(tokens: list[Token]) -> list[Token]:
    heading = _HEADING.match("".join(token.text.replace(" ", "") + " " for token in tokens[:_HEADING_TOKENS]))
    return tokens[heading[0].count(" ") :] if heading else tokens


def _part(label: str, tokens: Sequence[Token]) -> Part:
    body, choices = _split_choices(tokens)
    body, wishes = take_wishes(body)
    return Part(label, tuple(body), choices, tuple(wishes))


def _marks(tokens: Sequence[Token], label: str, closers: Sequence[str]) -> list[tuple[int, int]]:
    """Where "(a)", "a)" or the like starts and ends."""
    found = []
    for index, (token, closer) in enumerate(pairwise(tokens)):
        if label in (token.text, "".join(token.points) if token.kind == "word" else None) and closer.text in closers:
            opened = closer.text == ")" and index > 0 and tokens[index - 1].text == "("
            found.append((index - 1 if opened else index, index + 2))
    return found


def _part_marks(tokens: Sequence[Token]) -> list[tuple[int, int, str]]:
    """Where each part's label starts and ends. Labels come in order, each at the start of a clause."""
    runs = []
    for labels in _PART_LABELS:
        run: list[tuple[int, int, str]] = []
        for label in labels:
            after = run[-1][1] + 1 if run else 0
            marks = (mark for mark in _marks(tokens, label, ")") if mark[0] >= after and _starts_part(tokens, *mark))
            if (mark := next(marks, None)) is None:
                break
            run.append((*mark, label))
        is_choices = labels[0] == "a" and _are_values([tokens[a[1] : b[0]] for a, b in pairwise(run)])
        if run and not is_choices and (len(run) > 1 or run[0][0] == 0 or tokens[run[0][0] - 1].text in ".?:"):
            runs.append(run)
    return min(runs, default=[]) or _later_parts(tokens)


def _later_parts(tokens: Sequence[Token]) -> list[tuple[int, int, str]]:
    """A question that was copied without its first part begins at (2), say."""
    marks = sorted((*mark, label) for label in _PART_LABELS[0] for mark in _marks(tokens, label, ")"))
    opened = [mark for mark in marks if tokens[mark[0]].text == "(" and _starts_part(tokens, *mark[:2])]
    return [mark for mark in opened if mark[0] == 0 or tokens[mark[0] - 1].text in ".?;,"]


def _starts_part(tokens: Sequence[Token], start: int, end: int) -> bool:
    if end == len(tokens) or tokens[end].text in ("中", "的", "问", "题", "和", "+", "-", "*", "/", "^", "=", "°", ","):
        return False  # a reference to a part, or arithmetic
    if start == 0:
        return True
    before = tokens[start - 1]
    if tokens[start].text != "(":
        signs = [token.text for token in tokens[:start]]
        is_unopened = signs.count("(") <= signs.count(")") and tokens[start].text.islower() and tokens[start].spaced
        return before.text in (".", "?", ";", ":") or (is_unopened and (before.kind == "word" or before.text == ","))
    return before.text in (*_STOPS, ")") or (before.kind != "sign" and before.text not in ("part", "in", "from", "在"))


def _are_values(bodies: Sequence[Sequence[Token]]) -> bool:
    has_words = any(token.kind in ("word", "points") and not token.unit for body in bodies for token in body)
    has_numbers = all(any(token.value or token.text == "π" for token in body) for body in bodies)
    return len(bodies) >= _FEWEST_CHOICES - 1 and has_numbers and not has_words


def _split_choices(tokens: Sequence[Token]) -> tuple[list[Token], Choices]:
    for letters in ("ABCDEF", "abcdef"):
        for closers in ((")",), (".",), (":",), (",",)):
            for first in _marks(tokens, letters[0], closers)[:-4:-1]:
                marks = [first]
                for letter in letters[1:]:
                    later = [mark for mark in _marks(tokens, letter, closers) if mark[0] > marks[-1][1]]
                    if not later:
                        break
                    marks.append(later[0])
                ends = [start for start, _ in marks[1:]] + [len(tokens)]
                bodies = [_trimmed(tokens[start:end]) for (_, start), end in zip(marks, ends, strict=True)]
                if _are_choices(tokens[: first[0]], bodies, closers[0]):
                    return _without_choice_heading(tokens[: first[0]]), tuple(zip("ABCDEF", bodies, strict=False))
    return list(tokens), ()


def _are_choices(before: Sequence[Token], bodies: Sequence[Tokens], closer: str) -> bool:
    """ "… at A. … at B. … at C." is not a list of choices, and nor is "A, B, C"."""
    if len(bodies) < _FEWEST_CHOICES or not before or not all(0 < len(body) <= _LONGEST_CHOICE for body in bodies):
        return False
    stops = ("_", "?") if closer == "," else (".", "?", "_", ":", ")", "=")
    return _are_values(bodies[:-1]) or before[-1].text in stops or (closer == ")" and before[-1].kind == "word")


def _trimmed(tokens: Sequence[Token]) -> Tokens:
    end = len(tokens)
    while end and tokens[end - 1].text in (".", ",", ";"):
        end -= 1
    return tuple(tokens[:end])


def _without_choice_heading(tokens: Sequence[Token]) -> list[Token]:
    texts = tuple(token.text for token in tokens)
    for heading in reversed(_CHOICE_HEADINGS):
        if texts[-len(heading) - 1 :] == (*heading, ":"):
            return list(tokens[: -len(heading) - 1])
    return list(tokens)
