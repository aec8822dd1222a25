"""Drawing what a text describes, more than once, to see whether it allows different figures."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median

import numpy as np

from fgeo_parser.cdl import Problem, Term, normal_form
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.figure import Figure, formalise
from fgeo_parser.text.sketch.outline import Outline
from fgeo_parser.text.sketch.placing import Placer

_ATTEMPTS = 8
_DRAWINGS = 3

# The text's CDL, grounded on a diagram's.
Reader = Callable[[Problem], Problem]


def sketch(shape: Outline, draft: Problem, read: Reader, cites_figure: bool) -> Problem | None:
    """A diagram for the text, or None if none was found. `draft` is the text's CDL with its letters as written."""
    figures = list(_drawings(shape, draft, read, to_scale=True))
    warnings = []
    if not figures:
        figures = list(_drawings(shape, draft, read, to_scale=False))
        warnings.append("No figure was found with the text's numbers, so they may contradict each other.")
    if not figures:
        return None
    drawn = [(formalise(figure), figure) for figure in figures]
    drawn.sort(key=lambda pair: len(pair[0].warnings))  # those with no unnamed crossing first
    diagrams = [diagram for diagram, _ in drawn] + [formalise(figure.transformed(mirror=True)) for _, figure in drawn]
    forms = [frozenset(map(normal_form, diagram.construction_cdl)) for diagram in diagrams]
    if len(set(forms) - {forms[0], forms[len(figures)]}) > 0:
        warnings.append("The text allows more than one figure, and the construction is one of them.")
    diagram = diagrams[0]
    if cites_figure:  # its letters may follow the missing picture, so keep as many statements as written as we can
        diagram = max(diagrams, key=lambda candidate: len(_statements(read(candidate)) & _statements(draft)))
        warnings.append("The text cites a figure that was not given. The construction is drawn from the text alone.")
    diagram.warnings += warnings
    return diagram


def _drawings(shape: Outline, draft: Problem, read: Reader, to_scale: bool) -> Iterator[Figure]:
    drafted = well_formed(draft.text_cdl)
    variables = {name for fact in drafted for name in fact.variables}
    placer, rng, found = Placer(shape, sorted(variables)), np.random.default_rng(0), 0
    for attempt in range(_ATTEMPTS):
        # A first drawing with the incidences alone says which way round the facts go.
        vector = placer.fit(placer.start(rng, _typical_length(drafted), shuffle=attempt > 1), [])
        if vector is None:
            continue
        facts = well_formed(read(formalise(placer.figure(vector))).text_cdl)
        facts = [fact for fact in facts if fact.points <= set(shape.points) and (to_scale or fact.name != "Equal")]
        if all(fact.variables <= variables for fact in facts) and (vector := placer.fit(vector, facts)) is not None:
            yield placer.figure(vector)
            found += 1
            # Nothing can be arranged differently in a bare polygon.
            if found == _DRAWINGS or set(shape.points) == set("".join(shape.polygons)):
                return


def _statements(problem: Problem) -> set[str]:
    return set(map(normal_form, [*problem.text_cdl, problem.goal_cdl or ""]))


def _typical_length(facts: Sequence[Term]) -> float:
    sides = (fact.args for fact in facts if fact.name == "Equal" and str(fact).startswith("Equal(Length"))
    lengths = [float(text) for _, value in sides if (text := str(value)).replace(".", "").isdigit()]
    return median([length for length in lengths if 0 < length < 1e9] or [8.0]) / 1.5
