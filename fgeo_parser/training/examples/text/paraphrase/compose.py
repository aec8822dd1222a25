"""A whole problem as a text, with the loose statements that the text makes."""

import random
from string import ascii_uppercase

from fgeo_parser.cdl import Problem, Term
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.text.loose import Loose
from fgeo_parser.text.normalise import normalise
from fgeo_parser.text.passage import Passage, slots_of
from fgeo_parser.text.slots import Slot, tokenise
from fgeo_parser.training.examples.text.paraphrase.book import book
from fgeo_parser.training.examples.text.paraphrase.wording import MENTION, Wording

_TRIES = 8
_UNNAMED = 0.12  # of the invented share: whole problems about a figure with no letters


def paraphrase(problem: Problem, language: str, rng: random.Random, invented: float = 0) -> tuple[str, Passage] | None:
    """`invented` is the share of statements to swap for random ones, so that rare phrases get their turn.

    Sentences about layout, and names that a phrase needs but the CDL lacks, are random too: they teach a model what to
    pass over. Returns None for the rare problem that the phrase book cannot word.
    """
    for _ in range(_TRIES):
        try:
            if worded := _attempt(problem, language, rng, invented):
                return worded
        except LookupError:
            continue
    return None


def _attempt(problem: Problem, language: str, rng: random.Random, invented: float) -> tuple[str, Passage] | None:
    facts, asked = well_formed(problem.text_cdl), well_formed([problem.goal_cdl or ""])
    letters = sorted({point for fact in facts for point in fact.points} | set(ascii_uppercase[:4]))
    wording = Wording(book(language), letters, rng)

    def filler(name: str) -> str:
        return wording.expand(wording.book.fillers[name], {}, {})

    def say(role: str, statements: list[Term]) -> tuple[str, list[Loose]]:
        if rng.random() >= invented:
            return wording.say(role, statements)
        phrase = wording.any_phrase(role)
        bindings: dict = {}
        for pattern in phrase.pattern:
            wording.instance(pattern, bindings)
        del statements[0]
        return wording.fill(phrase, bindings)

    if rng.random() < _UNNAMED * invented:
        text, (*wording.conditions, goal) = wording.fill(wording.any_phrase("unnamed"), {})
        return _linked(text, wording, [goal])
    rng.shuffle(facts)
    sentences = []
    while facts:
        sentence, said = say("fact", facts)
        wording.conditions += said
        sentences += [sentence, filler("layout")] if rng.random() < 0.15 else [sentence]
    sentences.sort(key=lambda sentence: not sentence.startswith(("in ", "在")))
    sentences = [filler("opening")] * (rng.random() < 0.5) + sentences
    text = filler("lead") * bool(sentences) + "".join(filler("join") * bool(i) + s for i, s in enumerate(sentences))
    goals = []
    if asked:
        question, said = say("goal", asked)
        goals = [loose for loose in said if loose.name in ("Value", "Relation", "Equal")]
        wording.conditions += [loose for loose in said if loose not in goals]
        if text and rng.random() < 0.08 and not text.startswith(("if ", "given")):
            text = question.rstrip(".?") + filler("after-goal") + text + "."
        else:
            text += filler("before-goal") * bool(text) + question
    return _linked(text, wording, goals)


def _linked(marked: str, wording: Wording, goals: list[Loose]) -> tuple[str, Passage] | None:
    """Reads the text back as a user's would be. None if its slots are not the mentions, as when two values run on."""
    mentions = [wording.mentions[int(index)] for index in MENTION.findall(marked)]
    text = MENTION.sub(lambda match: wording.mentions[int(match[1])].content, marked)
    tokens = tokenise(normalise(text))
    slots = slots_of(tokens)
    if [slot.content for slot in slots] != [mention.content for mention in mentions]:
        return None
    link: dict[Slot, Slot] = dict(zip(slots, mentions, strict=True))
    return text, Passage([link[t] if isinstance(t, Slot) else t for t in tokens], wording.conditions, goals)
