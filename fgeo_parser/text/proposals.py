"""What the text model makes of a clause that the grammar could not read, and whether that explains all its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fgeo_parser.cdl.draft import Draft
from fgeo_parser.figure.grounding import Scene
from fgeo_parser.text.grammar.lexicon import pattern_for
from fgeo_parser.text.interpret import Transcript
from fgeo_parser.text.passage import circle_slots, polygon_slots
from fgeo_parser.text.reading import drafted
from fgeo_parser.text.slots import Token

# Whole words that add nothing to a clause's statements.
_FILLER = (
    "[,.;?§°、]|the|an?|is|are|be|of|in|and|if|that|it|we|known?|given|let|suppose|then|there|has|have|with|its|to|"
    "points?|lines?|segments?|sides?|as|shown|figure|diagram|"
    "已知|其中|并且|如果|那么|线段|直线|[的是为在中且若则点边与和有]"
)
# A predicate accounts for the grammar's words for the parts of its name, and for these meanings. No word of order or
# arithmetic is among them: the model cannot be trusted with which of two things is the larger.
_ALSO = {
    "angle": ("measure",),
    "centre": ("circle",),
    "bisector": ("bisects",),
    "altitude": ("height",),
    "perimeter": ("circumference",),
}
_SIGNS = {
    "value": "find|what|calculate|determine|compute|等于|多少|[=求]",
    "equal": "equals?|等于",
    "angle": "∠",
    "arc": "⌒",
}


@dataclass(frozen=True)
class Proposal:
    draft: Draft
    is_whole: bool  # whether its statements use every name and number of the clause, and account for every word


def propose(transcript: Transcript, context: Sequence[Token], scene: Scene) -> Proposal:
    """`context` holds the whole text's tokens, which say what "the triangle" and "∠B" are."""
    draft = drafted([*transcript.tokens, *context], transcript.conditions, transcript.goals, scene)
    draft.notes = [note for note in draft.notes if note.severity != "info"] + transcript.notes
    setting = {*circle_slots(transcript.tokens), *polygon_slots(transcript.tokens)}
    is_sure = not draft.notes and not any(each.doubt for each in (*draft.statements, *draft.questions))  # type: ignore[attr-defined]
    return Proposal(draft, is_sure and set(transcript.unused) <= setting and not unexplained_words(transcript))


def unexplained_words(transcript: Transcript) -> list[str]:
    names = {inner.name for loose in transcript.conditions + transcript.goals for inner in loose.walk()}
    if arithmetic := sorted(names & {"Add", "Sub", "Mul", "Div", "Pow"}):
        return arithmetic
    parts = {part.lower() for name in names for part in re.findall("[A-Z][a-z]+", name)} - {"is", "of", "between"}
    spellings = pattern_for({*parts, *(meaning for part in parts for meaning in _ALSO.get(part, ()))})
    known = "|".join(filter(None, [spellings, *map(_SIGNS.get, sorted(parts)), _FILLER, "[△⊙]"]))
    words = re.sub(
        "(?<=[一-鿿]) (?=[一-鿿])", "", " ".join(t if isinstance(t, str) else "," for t in transcript.tokens)
    )
    # Chinese has no spaces, so there a run of known words is known.
    return [word for word in words.split() if not re.fullmatch(known if word.isascii() else f"(?:{known})+", word)]
