"""Finding the points and circles that a text names and its picture leaves without a letter, or letters otherwise."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import pi

from fgeo_parser.cdl import PREDICATES, Construction, Term
from fgeo_parser.cdl.draft import Draft
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.figure import Figure
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.grounding.assembly import terms_of
from fgeo_parser.figure.grounding.cases import error_in_picture
from fgeo_parser.figure.placing.implied import implied_layout, points_and_circles, segments
from fgeo_parser.figure.placing.placement import Placement

Choice = dict[str, str]  # a text's letter, to the one that its point has in the figure
_Test = tuple[set[str], Callable[[Choice], float]]  # the text's letters that it needs, and what their choice costs

_BEAM = 60
_MOST_MISSING = 8
_UNPLACED = 1.0
_MISREAD = 0.8  # taking a letter of the picture, which the text never uses, for another
_FALSE = 1.2  # so one false statement is worse than leaving the letter out
_UNDRAWN = 0.45  # a segment that the picture lacks, for a point that a statement has placed
_NOT_TO_SCALE = 0.45  # how far a picture may be from a statement, in radians
_OFF_THE_LINE = 0.08  # the same for an incidence, which a picture gets right even when it is not to scale
_TIE = 0.02


def match_letters(diagram: DiagramReading, draft: Draft, spoken: set[str]) -> DiagramReading:
    """With the text's letters on the picture's points. The same diagram if no letter changes."""
    figure, terms = diagram.figure or Figure(), terms_of(draft)
    points, circles = points_and_circles(terms)
    spoken = spoken | {*points, *circles}
    unknown = [name for name in circles if name not in {circle.name for circle in figure.circles}]
    unspoken = [circle.name for circle in figure.circles if circle.name not in spoken]
    if len(unknown) == len(unspoken) == 1 and unknown[0] not in figure.points:
        renamed = _relettered(diagram, {unknown[0]: unspoken[0]})
        if unspoken[0] in figure.points.keys() - figure.unlabelled:
            renamed.notes = [*renamed.notes, Note.of("letter_misread", read=unspoken[0], letter=unknown[0])]
        return match_letters(renamed, draft, spoken)
    choice, is_guess = _place_letters(figure, Construction(diagram.construction_cdl), terms, spoken)
    if not choice:
        return diagram
    notes = [
        Note.of("letter_misread", read=old, letter=new) for new, old in choice.items() if old not in figure.unlabelled
    ]
    if placed := sorted(new for new, old in choice.items() if old in figure.unlabelled):
        notes.append(Note.of("letters_guessed" if is_guess else "letters_placed", letters=", ".join(placed)))
    return replace(_relettered(diagram, choice), notes=diagram.notes + notes)


def _place_letters(
    figure: Figure, construction: Construction, terms: Sequence[Term], spoken: set[str]
) -> tuple[Choice, bool]:
    """The best choice, and whether another is as good."""
    missing = set(points_and_circles(terms)[0]) - figure.points.keys() - {circle.name for circle in figure.circles}
    if not 0 < len(missing) <= _MOST_MISSING:
        return {}, False
    tests = [test for test in _tests(figure, construction, terms) if test[0] & missing]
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


def _tests(figure: Figure, construction: Construction, terms: Sequence[Term]) -> Iterator[_Test]:
    placement = Placement.of(figure)
    facts = [term for term in terms if PREDICATES[term.name].role != "goal"]
    facts = list(dict.fromkeys([*facts, *(each for term in terms for each in implied_layout(term))]))
    located = {point for fact in facts if fact.name.startswith("On") for point in fact.runs[0]}

    def drawn(ends: str) -> Callable[[Choice], float]:
        price = _UNDRAWN if set(ends) - figure.points.keys() <= located else _FALSE
        return lambda choice: 0.0 if construction.has_line(*(choice.get(end, end) for end in ends)) else price

    def true(fact: Term) -> Callable[[Choice], float]:
        limit = _OFF_THE_LINE if fact.name.startswith("On") else _NOT_TO_SCALE

        def cost(choice: Choice) -> float:
            at = {**placement.at, **{new: placement.at[old] for new, old in choice.items()}}
            error = error_in_picture(fact, replace(placement, at=at))
            if error and any(inner.name == "MeasureOfAngle" for inner in fact.walk()):  # it may turn either way
                mirrored = replace(placement, at={name: position.conjugate() for name, position in at.items()})
                error = min(error, (error_in_picture(fact, mirrored) or 0.0) + _TIE * pi)
            return 0.3 * (error or 0.0) if (error or 0.0) < limit else _FALSE

        return cost

    pairs = dict.fromkeys(min(ends, ends[::-1]) for term in terms for ends in segments(term))
    yield from ((set(ends), drawn(ends)) for ends in pairs)
    yield from ((set(points_and_circles([fact])[0]), true(fact)) for fact in facts if fact.name != "Segment")


def _relettered(diagram: DiagramReading, choice: Choice) -> DiagramReading:
    table = str.maketrans({old: new for new, old in choice.items()})

    def term(old: Term) -> Term:
        parts = (term(a) if isinstance(a, Term) else a.translate(table) if isinstance(a, str) else a for a in old.args)
        return Term(old.name, tuple(parts))

    def runs(old: Sequence[str]) -> tuple[str, ...]:
        return tuple(run.translate(table) for run in old)

    figure = diagram.figure or Figure()
    figure = replace(
        figure,
        points={name.translate(table): at for name, at in figure.points.items()},
        segments=[replace(segment, ends=segment.ends.translate(table)) for segment in figure.segments],
        circles=[
            replace(circle, name=circle.name.translate(table), arcs=runs(circle.arcs)) for circle in figure.circles
        ],
        labels=[replace(label, points=label.points.translate(table)) for label in figure.labels],
        marks=[replace(mark, points=mark.points.translate(table)) for mark in figure.marks],
        unlabelled={name.translate(table) for name in figure.unlabelled},
        renamed={name: letter for name, letter in figure.renamed.items() if letter not in choice.values()},
        regions=[replace(each, edges=runs(each.edges), holes=tuple(map(runs, each.holes))) for each in figure.regions],
    )
    statements = [
        replace(each, term=term(each.term), others=tuple(map(term, each.others))) for each in diagram.statements
    ]
    construction_cdl = [str(term(each)) for each in well_formed(diagram.construction_cdl)]
    return replace(diagram, figure=figure, statements=statements, construction_cdl=construction_cdl)
