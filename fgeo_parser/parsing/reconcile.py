"""The one step that makes a picture and its text agree."""

from collections.abc import Callable
from dataclasses import replace

from fgeo_parser.cdl.draft import Draft, Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.figure import Figure
from fgeo_parser.figure.conventions import suggested_facts
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.formalise import construct
from fgeo_parser.parsing.incidences import check_incidences
from fgeo_parser.parsing.labels import drop_conflicting_labels, in_one_unit, weigh_labels
from fgeo_parser.parsing.match_points import match_letters
from fgeo_parser.parsing.missing_points import add_missing_points
from fgeo_parser.parsing.named_shapes import named_shapes


def reconcile(
    diagram: DiagramReading, read: Callable[[DiagramReading], Draft], letters: set[str]
) -> tuple[DiagramReading, Draft]:
    """The corrected diagram, and one draft of both. `read` drafts the text on a diagram."""
    diagram, constructed = _constructed(diagram, letters)
    crossings = [note for note in constructed if note.code == "crossing_named"]
    draft = read(diagram)
    for revise in (match_letters, add_missing_points):
        if (revised := revise(diagram, draft, letters)) is not diagram:
            assert revised.figure is not None
            revised.figure.renamed = revised.figure.renamed | draft.renamed
            diagram, _ = _constructed(revised, letters | set(draft.renamed.values()))
            draft = read(diagram)
    diagram, draft = check_incidences(diagram, draft)
    diagram, draft = in_one_unit(diagram, draft)
    diagram = weigh_labels(drop_conflicting_labels(diagram, draft))
    assert diagram.figure is not None
    crossings = [note for note in crossings if dict(note.values)["letter"] in diagram.figure.unlabelled - letters]
    notes = diagram.notes + crossings + draft.notes
    suggested = _suggested(diagram.figure, draft, letters)
    return diagram, replace(draft, statements=draft.statements + diagram.statements + suggested, notes=notes)


def _suggested(figure: Figure, draft: Draft, letters: set[str]) -> list[Statement]:
    """Where the text has a letter for every point, it says itself what each shape is."""
    if not draft.questions:
        return []
    facts = suggested_facts(figure, letters)
    if figure.points.keys() - letters or any(note.code.startswith("unread") for note in draft.notes):
        facts += named_shapes(draft.text, figure)
    stated = {statement.term for statement in draft.statements}
    return [Statement(fact, "drawing") for fact in facts if fact not in stated]


def _constructed(diagram: DiagramReading, letters: set[str]) -> tuple[DiagramReading, list[Note]]:
    assert diagram.figure is not None
    made = construct(diagram.figure, letters)
    return replace(diagram, figure=made.figure, construction_cdl=made.construction_cdl), made.notes
