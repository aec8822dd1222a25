"""Finding the points that a text names and its picture leaves without a letter."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import pi

import numpy as np

from fgeo_parser.cdl import PREDICATES, Construction, Term
from fgeo_parser.figure import Figure
from fgeo_parser.figure.placing.facts import residuals
from fgeo_parser.figure.placing.placement import Placement

Choice = dict[str, str]  # a text's letter, to the one that its point has in the figure
_Test = tuple[set[str], Callable[[Choice], float]]  # the text's letters that it needs, and what their choice costs

_BEAM = 60
_UNPLACED = 1.0
_MISREAD = 0.8  # taking a letter of the picture, which the text never uses, for another
_FALSE = 1.2  # so one false statement is worse than leaving the letter out
_NOT_TO_SCALE = 0.45  # how far a picture may be from a statement, in radians
_TIE = 0.02


def place_letters(
    figure: Figure, construction: Construction, facts: Sequence[Term], pairs: Sequence[str], spoken: set[str]
) -> tuple[Choice, bool]:
    """The best choice, and whether another is as good.

    The text speaks of the segments `pairs` and the letters `spoken`.
    """
    terms = [term for fact in facts for term in fact.walk()]
    missing = {point for run in (*pairs, *(run for term in terms for run in term.runs)) for point in run}
    missing -= figure.points.keys() | {circle.name for circle in figure.circles}
    tests = [test for test in _tests(figure, construction, facts, pairs) if test[0] & missing]
    beam: list[tuple[float, Choice]] = [(0.0, {})]
    settled = set(figure.points)
    while missing := missing - settled:
        letter = max(sorted(missing), key=lambda m: sum(len(needs & settled) + 0.5 for needs, _ in tests if m in needs))
        settled.add(letter)
        due = [(needs - figure.points.keys(), cost) for needs, cost in tests if letter in needs and needs <= settled]
        said = sum(letter in needs for needs, _ in tests)
        free = dict.fromkeys(sorted(figure.points.keys() - spoken) if said > 2 else (), _MISREAD)
        free |= dict.fromkeys(sorted(figure.unlabelled - spoken) if said else (), 0.0)
        grown = [(total + _UNPLACED, choice) for total, choice in beam]
        for total, choice in beam:
            for option in (choice | {letter: point} for point in free if point not in choice.values()):
                costs = [cost(option) for needs, cost in due if needs <= option.keys()]
                grown.append((total + free[option[letter]] + sum(costs), option))
        beam = sorted(grown, key=lambda entry: entry[0])[:_BEAM]
    return beam[0][1], len(beam) > 1 and beam[1][0] - beam[0][0] < _TIE


def relettered(figure: Figure, choice: Choice) -> Figure:
    table = str.maketrans({old: new for new, old in choice.items()})
    return replace(
        figure,
        points={name.translate(table): at for name, at in figure.points.items()},
        segments=[replace(segment, ends=segment.ends.translate(table)) for segment in figure.segments],
        circles=[
            replace(c, name=c.name.translate(table), arcs=tuple(arc.translate(table) for arc in c.arcs))
            for c in figure.circles
        ],
        labels=[replace(label, points=label.points.translate(table)) for label in figure.labels],
        marks=[replace(mark, points=mark.points.translate(table)) for mark in figure.marks],
        unlabelled={name.translate(table) for name in figure.unlabelled},
    )


def _tests(figure: Figure, construction: Construction, facts: Sequence[Term], pairs: Sequence[str]) -> Iterator[_Test]:
    placement = Placement.of(figure)

    def drawn(run: str) -> Callable[[Choice], float]:
        holds: Callable[..., bool] = construction.has_line if len(run) == 2 else construction.between
        return lambda choice: _FALSE * (not holds(*(choice.get(point, point) for point in run)))

    def true(fact: Term) -> Callable[[Choice], float]:
        def cost(choice: Choice) -> float:
            names = choice | {new.lower(): old.lower() for new, old in choice.items()}
            at = {**placement.at, **{new: placement.at[old] for new, old in names.items() if old in placement.at}}
            # The text's angles may turn either way.
            turns = (at, {name: position.conjugate() for name, position in at.items()})
            try:
                with np.errstate(all="ignore"):
                    errors = [max(map(abs, residuals(fact, replace(placement, at=turn))), default=0) for turn in turns]
            except (KeyError, ZeroDivisionError):  # its circle is not there, or it has a variable
                return 0.0 if any(term.variables for term in fact.walk()) else _FALSE
            error = min(errors[0], errors[1] + _TIE * pi)
            return 0.3 * error if error < _NOT_TO_SCALE else _FALSE

        return cost

    yield from ((set(pair), drawn(pair)) for pair in pairs)
    for fact in facts:
        predicate = PREDICATES[fact.name]
        letters = dict(zip("".join(predicate.pattern), "".join(fact.runs), strict=True))
        runs = ("".join(letters[letter] for letter in line) for line in predicate.collinear)
        yield from ((set(run), drawn(run)) for run in runs)
        measures = [term.name for term in fact.walk() if PREDICATES[term.name].pattern and term is not fact]
        # The picture's scale is unknown, so lengths say nothing.
        if fact.name != "Value" and all(name == "MeasureOfAngle" for name in measures):
            yield {point for term in fact.walk() for run in term.runs for point in run}, true(fact)
