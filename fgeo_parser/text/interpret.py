"""From what a model wrote about a text to the problem's CDL, with its next-best readings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from fgeo_parser.cdl import CDLError, Construction, Problem, normal_form
from fgeo_parser.cdl.sequence import split
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.figure import Figure
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.text.grounding import Grounder, Unsettled
from fgeo_parser.text.implicit_names import Namer, lettering
from fgeo_parser.text.loose import Loose, parse_loose
from fgeo_parser.text.reading import ground, in_scene
from fgeo_parser.text.screening import omissions
from fgeo_parser.text.sketch.outline import outline
from fgeo_parser.text.slots import Token, number

# In log-probability: what a reading pays for a statement that breaks the grammar and for a number that it leaves out,
# and how far behind the best a reading may be and still be kept.
_FAULT = 4.0
_UNUSED_NUMBER = 1.0
_PLAUSIBLE = 5.0


@dataclass
class Transcript:
    """One reading of one piece of a text."""

    tokens: list[Token]
    score: float
    conditions: list[Loose] = field(default_factory=list)
    goals: list[Loose] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, tokens: list[Token], output: str, score: float, cut: bool) -> Transcript:
        slots = {token: slot for slot, token in number(tokens).items()}
        conditions, goals, warnings = split(output, cut)
        transcript = cls(tokens, score, warnings=warnings)
        for statements, kept in ((conditions, transcript.conditions), (goals, transcript.goals)):
            for statement in statements:
                try:
                    kept.append(parse_loose(statement, slots))
                except CDLError as error:
                    warnings.append(f"Dropped one statement of the parser's output: {error}.")
        used = {slot for loose in transcript.conditions + transcript.goals for slot in loose.slots}
        unused = sum(slot.kind == "value" and slot not in used for slot in slots.values())
        faults = len(warnings) + sum(map(_is_unsound, transcript.conditions + transcript.goals))
        transcript.score -= _FAULT * faults + _UNUSED_NUMBER * unused
        return transcript


def _is_unsound(loose: Loose) -> bool:
    """Whether no figure could make sense of it, as with the length of one point."""
    scene = Scene(Construction(()))
    try:
        Grounder(scene).choices(Namer(scene, (), ()).named(loose) if loose.name != "RightAngle" else loose)
    except CDLError as error:
        return not isinstance(error, Unsettled)
    return False


def interpret(text: str, readings: Sequence[Sequence[Transcript]], diagram: Problem | None) -> Problem:
    """`readings` holds each piece's transcripts."""
    ranked = [sorted(options, key=lambda transcript: -transcript.score) for options in readings]
    best = [options[0] for options in ranked]
    has_diagram = diagram is not None and bool(diagram.construction_cdl)
    letters, implied = ([], []) if has_diagram else lettering(*_joined(best)[:2])
    if letters:
        best.append(Transcript(letters, 0, implied, warnings=["The text names no points, so we chose the letters."]))
    tokens, conditions, goals = _joined(best)
    sketched = None if has_diagram else _sketch(tokens, conditions, goals)
    scene = _scene(sketched or diagram or Problem())
    problem = ground(tokens, conditions, goals, scene)
    if sketched:
        problem.construction_cdl, problem.figure = sketched.construction_cdl, sketched.figure
        problem.warnings += sketched.warnings
    problem.warnings += [warning for transcript in best for warning in transcript.warnings]
    problem.warnings += omissions(text, tokens, conditions + goals, problem)

    runners_up = [
        (options[0].score - other.score, [*best[:index], other, *best[index + 1 :]])
        for index, options in enumerate(ranked)
        for other in options[1:]
        if options[0].score - other.score < _PLAUSIBLE
    ]
    seen = {_meaning(problem)}
    for _, transcripts in sorted(runners_up, key=lambda pair: pair[0]):
        other = ground(*_joined(transcripts), scene)
        if _meaning(other) not in seen:
            seen.add(_meaning(other))
            problem.alternatives.append({"text_cdl": other.text_cdl, "goal_cdl": other.goal_cdl})
    return problem


def _sketch(tokens: list[Token], conditions: list[Loose], goals: list[Loose]) -> Problem | None:
    def read(diagram: Problem) -> Problem:
        return ground(tokens, conditions, goals, _scene(diagram))

    draft = read(Problem())
    facts = well_formed([*draft.text_cdl, draft.goal_cdl or ""])
    shape = outline(tokens, facts, in_scene(_scene(Problem()), tokens, conditions))
    if shape is None:
        return None
    from fgeo_parser.text.sketch.search import sketch  # SciPy is slow to import, and most texts come with a picture

    return sketch(shape, draft, read, cites_figure="§" in tokens)


def _joined(transcripts: Sequence[Transcript]) -> tuple[list[Token], list[Loose], list[Loose]]:
    return (
        [token for transcript in transcripts for token in transcript.tokens],
        [loose for transcript in transcripts for loose in transcript.conditions],
        [loose for transcript in transcripts for loose in transcript.goals],
    )


def _meaning(problem: Problem) -> tuple[frozenset[str], str]:
    return frozenset(map(normal_form, problem.text_cdl)), normal_form(problem.goal_cdl or "")


def _scene(diagram: Problem) -> Scene:
    figure = Figure.from_dict(diagram.figure) if diagram.figure else Figure()
    construction = Construction(diagram.construction_cdl)
    return Scene(construction, well_formed(diagram.image_cdl), figure.points, figure.names, figure.renamed)
