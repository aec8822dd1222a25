"""A picture's labels beside the text's values: their units, and which to believe where they differ."""

from dataclasses import replace

from fgeo_parser.cdl import Term, normal_form
from fgeo_parser.cdl.algebra import canonical
from fgeo_parser.cdl.draft import Draft, Question, Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.cdl.values import dimension, factor
from fgeo_parser.figure import Figure
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.formalise import label_fact
from fgeo_parser.figure.grounding import Scene, ground
from fgeo_parser.text.grammar.drawing import Drawing

_LENGTHS = ("Length", "Perimeter", "Radius", "Diameter", "Height", "Distance", "ArcLength", "Inradius", "Circumradius")
_AREAS = ("Area", "SectorArea", "RegularArea")
_POWER_SIGNS = {1: "", 2: "²"}
_LOOKS_SQUARE = 80  # degrees


def in_one_unit(diagram: DiagramReading, draft: Draft) -> tuple[DiagramReading, Draft]:
    """The text's unit, if it has one, and else the picture's."""
    unit = diagram.unit
    if unit is None or unit == draft.unit:
        return diagram, draft
    if draft.unit is None:
        return diagram, replace(
            draft, unit=unit, questions=[_asked_of(each, unit, diagram) for each in draft.questions]
        )
    ratio = parse_expression(factor(unit, draft.unit))
    statements = [
        replace(each, term=_scaled(each.term, ratio), others=tuple(_scaled(other, ratio) for other in each.others))
        for each in diagram.statements
    ]
    notes = [*diagram.notes, Note.of("labels_converted", unit=unit, to=draft.unit)]
    return replace(diagram, statements=statements, notes=notes, unit=draft.unit), draft


def unit_of_value(fact: Term, unit: str | None) -> str | None:
    """That of the number which a fact gives to a length or an area, in a problem whose lengths are in `unit`."""
    match fact:
        case Term("Equal", (Term() as measure, Expression() as value)) if unit and not value.variables:
            return unit + _POWER_SIGNS[_power(measure)] if _power(measure) in _POWER_SIGNS else None
    return None


def drop_conflicting_labels(diagram: DiagramReading, draft: Draft) -> DiagramReading:
    """Where a label and the text disagree, the text wins."""
    scene = diagram.scene()
    common = (statement for statement in draft.statements if statement.part is None and statement.doubt is None)
    stated = dict(pair for statement in common if (pair := _measure_and_value(statement, scene)))
    labels = (statement for statement in diagram.statements if statement.origin == "picture")
    shown = {each: pair for each in labels if (pair := _measure_and_value(each, scene))}
    bare = diagram.figure.unlabelled if diagram.figure else set()  # a text that names no letter names no place
    unshown = [
        (_kind(measure), value)
        for measure, value in stated.items()
        if (measure, value) not in shown.values() and bare.isdisjoint(measure.rpartition("(")[2])
    ]
    # A text that repeats the picture's values also says where each belongs.
    repeats = 2 * sum(value in stated.values() for _, value in shown.values()) >= len(shown)

    def clashes(label: Statement) -> bool:
        measure, value = shown[label]
        is_elsewhere = (_kind(measure), value) in unshown
        if measure in stated:
            return stated[measure] != value and (is_elsewhere or stated[measure].variables == value.variables)
        return repeats and is_elsewhere

    wrong = list(filter(clashes, shown))
    if not wrong or (figure := diagram.figure) is None:
        return diagram
    facts = {str(fact) for label in wrong for fact in ground(label.term, scene)}
    kept = [label for label in figure.labels if label.is_name or label_fact(figure, label) not in facts]
    return replace(
        diagram,
        figure=replace(figure, labels=kept),
        statements=[statement for statement in diagram.statements if statement not in wrong],
        notes=diagram.notes + [Note.of("label_overruled", box=label.box, statement=label.term) for label in wrong],
    )


def weigh_labels(diagram: DiagramReading) -> DiagramReading:
    """Two labels on one side are both in doubt, and a mark on a numbered angle may only point to that angle."""
    scene, figure = diagram.scene(), diagram.figure or Figure()
    written = (each for each in diagram.statements if each.origin == "picture" and each.box)
    shown = {each: pair for each in written if (pair := _measure_and_value(each, scene))}

    def weighed(label: Statement) -> Statement:
        if label.origin == "picture" and _is_pointer(label.term, figure):
            return replace(label, origin="drawing")
        if label not in shown or label.doubt:
            return label
        measure, value = shown[label]
        rivals = (each for each, pair in shown.items() if pair[0] == measure and pair[1] != value)
        if all(each.box == label.box for each in rivals):  # "r = 8" is one label
            return label
        return replace(label, doubt=Note.of("label_place_unclear", box=label.box, text=str(value)))

    return replace(diagram, statements=list(map(weighed, diagram.statements)))


def _is_pointer(mark: Term, figure: Figure) -> bool:
    """Many books draw an arc in each angle that they number, and a small arc looks like a square."""
    named = [label.points for label in figure.labels if label.kind == "angle" and label.is_name]
    marked = []
    match mark:
        case Term("Equal", (Term("MeasureOfAngle") as first, Term("MeasureOfAngle") as second)):
            marked = [*first.runs, *second.runs]
        case Term("PerpendicularBetweenLine", (str(arm), str(other))) if mark.points <= figure.points.keys():
            marked = [arm + other[0]] if Drawing(figure).slant(arm, other) < _LOOKS_SQUARE else []
    return any(_is_one_angle(figure, angle, other) for angle in marked for other in named)


def _is_one_angle(figure: Figure, first: str, second: str) -> bool:
    if first[1] != second[1]:
        return False
    rays = Drawing(figure).rays(first[1])
    arms = [{ray for ray in rays if set(ray) & set(angle[::2])} for angle in (first, second)]
    return arms[0] == arms[1]


def _kind(measure: str) -> str:
    """An area of 4 does not say where a length of 4 belongs."""
    name = measure.split("(")[1]
    return "degrees" if name.startswith("MeasureOf") else name


def _measure_and_value(statement: Statement, scene: Scene) -> tuple[str, Expression] | None:
    match ground(statement.term, scene):
        case [Term("Equal", (Term() as measure, Expression() as value) | (Expression() as value, Term() as measure))]:
            plain = Expression(canonical(value)) if not value.variables else value
            return normal_form(f"Value({measure})", scene.construction), plain
    return None


def _power(quantity: Argument) -> int:
    """1 for a length, 2 for an area, and 0 for anything else."""
    if not isinstance(quantity, Term):
        return 0
    if quantity.name.startswith(_LENGTHS + _AREAS):
        return 1 if quantity.name.startswith(_LENGTHS) else 2
    powers = [_power(argument) for argument in quantity.args]
    if quantity.name in ("Mul", "Div"):
        return sum(powers) if quantity.name == "Mul" else powers[0] - powers[1]
    return max(powers) if quantity.name in ("Value", "Add", "Sub", "Max", "Min", "Abs", "Least", "Greatest") else 0


def _scaled(fact: Term, ratio: Expression) -> Term:
    match fact:
        case Term("Equal", (Term() as measure, Expression() as value)) if _power(measure) > 0:
            for _ in range(_power(measure)):
                value = Expression("*", (value, ratio))
            return Term("Equal", (measure, parse_expression(canonical(value))))
    return fact


def _asked_of(question: Question, unit: str, diagram: DiagramReading) -> Question:
    """The question of a text that has no unit of its own, about a picture that has one."""
    if question.goal is None:
        return question
    labelled = (each.term.args[0] for each in diagram.statements if each.term.args[1:] == question.goal.args)
    power = _power(question.goal) or _power(next(labelled, ""))
    if power not in _POWER_SIGNS:
        return question
    own = unit + _POWER_SIGNS[power]
    if question.unit is None:
        return replace(question, unit=own)
    if dimension(question.unit) != dimension(own):
        return question
    return replace(question, scale=canonical(parse_expression(f"({question.scale})*({factor(own, question.unit)})")))
