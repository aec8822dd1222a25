"""Revising a picture's reading by its text: missing letters and segments, and labels that were misread."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from fgeo_parser.cdl import Construction, Problem, Term, normal_form, parse_statement
from fgeo_parser.cdl.checks import segments_of
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure import Figure, Label, Segment, formalise
from fgeo_parser.figure.formalise import label_fact
from fgeo_parser.parsing.match_points import place_letters, relettered
from fgeo_parser.text.normalise import normalise
from fgeo_parser.text.passage import slots_of
from fgeo_parser.text.slots import POINT, Slot, Token, tokenise


def letters_of(text: str) -> set[str]:
    """The letters that a text uses for points and lines, and its numbers of angles."""
    tokens = tokenise(normalise(text))
    labels = {slot.content for slot in slots_of(tokens) if slot.kind in ("angle", "line")}
    return labels | {point[0] for _, run in _names(tokens) for point in run}


def completed(problem: Problem, text: str) -> Problem:
    """With the points and segments that the text has and the figure lacks. The same problem if there are none."""
    figure, construction = Figure.from_dict(problem.figure), Construction(problem.construction_cdl)
    facts = well_formed([*problem.text_cdl, *problem.statements("goal_cdl")])
    names = _names(tokenise(normalise(text)))
    runs = ([figure.renamed.get(point, point) for point in run] for before, run in names if before not in ("⌒", "arc"))
    pairs = [a + b for run in runs if len(run) == 2 for a, b in [run] if len(a + b) == 2]
    pairs += [pair for fact in facts for pair in segments_of(fact)]
    pairs = list(dict.fromkeys(min(pair, pair[::-1]) for pair in pairs if pair[0] != pair[1]))
    choice, is_guess = place_letters(figure, construction, facts, pairs, letters_of(text))
    revised, notes = relettered(figure, choice), []
    if placed := sorted(new for new, old in choice.items() if old in figure.unlabelled):
        how = "Other places would suit the text as well." if is_guess else "The text's statements decided."
        notes.append(f"The picture does not show where {', '.join(placed)} should be. {how}")
    notes += [f"The letter read as {choice[new]} is taken for the text's {new}." for new in choice if new not in placed]
    added = [
        pair
        for pair in pairs
        if set(pair) <= revised.points.keys() and not construction.has_line(*(choice.get(p, p) for p in pair))
    ]
    if added:
        revised.segments += [Segment(pair, dashed=True) for pair in added]
        notes.append(f"Drew {', '.join(added)}, which the text mentions and the picture lacks.")
    unused = {point for fact in facts for point in fact.points} & figure.unlabelled - construction.points
    return _with_figure(problem, revised, text, notes) if notes or unused else problem


def reconciled(problem: Problem, text: str) -> Problem:
    """Where a label and the text disagree, the text wins, and the label is kept as another reading."""
    figure, construction = Figure.from_dict(problem.figure), Construction(problem.construction_cdl)

    def sides(fact: Term) -> tuple[str, Expression] | None:
        measure, value = (
            sorted(fact.args, key=lambda side: isinstance(side, Expression)) if fact.name == "Equal" else "  "
        )
        if isinstance(measure, Term) and isinstance(value, Expression):
            return normal_form(f"Value({measure})", construction), value
        return None

    stated = dict(filter(None, map(sides, well_formed(problem.text_cdl))))
    labels = [label for label in figure.labels if not label.is_name]
    shown = {label: pair for label in labels if (pair := sides(parse_statement(label_fact(figure, label))))}
    unshown = [value for measure, value in stated.items() if (measure, value) not in shown.values()]
    # A text that repeats the picture's values also says where each belongs.
    repeats = 2 * sum(value in stated.values() for _, value in shown.values()) >= len(shown)

    def clashes(label: Label) -> bool:
        measure, value = shown[label]
        if measure in stated:
            return stated[measure] != value and (value in unshown or stated[measure].variables == value.variables)
        return repeats and value in unshown

    wrong = list(filter(clashes, shown))
    if not wrong:
        return problem
    notes = [
        f"Left out {label_fact(figure, label)} from the picture, since the text says otherwise." for label in wrong
    ]
    revised = replace(figure, labels=[label for label in figure.labels if label not in wrong])
    other = [{"image_cdl": problem.image_cdl, "figure": problem.figure}] * all(shown[w][0] not in stated for w in wrong)
    return replace(_with_figure(problem, revised, text, notes), alternatives=problem.alternatives + other)


def _with_figure(problem: Problem, figure: Figure, text: str, notes: list[str]) -> Problem:
    facts = well_formed([*problem.text_cdl, *problem.statements("goal_cdl")])
    letters = letters_of(text).union(*(fact.points for fact in facts))
    outdated, new = (formalise(each, letters) for each in (Figure.from_dict(problem.figure), figure))
    warnings = [warning for warning in problem.warnings if warning not in outdated.warnings] + notes + new.warnings
    return replace(
        problem, construction_cdl=new.construction_cdl, image_cdl=new.image_cdl, figure=new.figure, warnings=warnings
    )


def _names(tokens: Sequence[Token]) -> list[tuple[Token, list[str]]]:
    """Each run of points, with the token before it."""
    slots = ((before, token) for before, token in pairwise(["", *tokens]) if isinstance(token, Slot))
    return [(before, POINT.findall(slot.content)) for before, slot in slots if slot.kind == "points"]
