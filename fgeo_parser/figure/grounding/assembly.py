"""From a draft and a figure to a problem."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fgeo_parser.cdl import Construction, Problem, Term
from fgeo_parser.cdl.checks import misfits
from fgeo_parser.cdl.draft import Draft, Statement
from fgeo_parser.cdl.normal import distinct
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.statements import is_formalgeo, well_formed
from fgeo_parser.figure.formalise import Constructed, construct, without_bare_centres
from fgeo_parser.figure.grounding.cases import SPECIAL_CORNERS, drawn_case, options, stated_case
from fgeo_parser.figure.grounding.orient import ground, ground_goal
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.figure.model import Figure, Segment
from fgeo_parser.figure.placing.implied import points_and_circles, segments


def to_problem(
    draft: Draft, figure: Figure | None = None, construction_cdl: Sequence[str] = (), keep: Iterable[str] = ()
) -> Problem:
    """The draft on a figure, or else on a construction that has no coordinates. Each `cdl` is written anew.

    The figure gains the segments that the draft speaks of. It is a picture, which may settle an Either and show a
    circle's centre, unless the draft has a `sketch`. `keep` is as for `formalise`.
    """
    is_picture = figure is not None and draft.sketch is None
    if figure is not None:
        constructed = with_segments(figure, draft, keep)
        if is_picture and not draft.questions:  # a solution may draw radii, so with a question every centre stays
            constructed = without_bare_centres(constructed, {*points_and_circles(terms_of(draft))[0], *keep})
        figure, construction_cdl = constructed.figure, constructed.construction_cdl
        draft = replace(draft, notes=draft.notes + constructed.notes)
        if is_picture:
            said = {statement.term for statement in draft.statements if statement.origin == "picture"}
            centres = [Statement(centre, "picture") for centre in constructed.centres if centre not in said]
            draft = replace(draft, statements=draft.statements + centres)
        else:
            draft = replace(draft, sketch=tuple(construction_cdl))
    draft = grounded(draft, Scene.of(construction_cdl, figure), figure if is_picture else None)
    return listed(draft, figure, construction_cdl)


def listed(draft: Draft, figure: Figure | None, construction_cdl: Sequence[str]) -> Problem:
    """The problem of a draft whose `cdl` is written. Its lists are those of the last question."""
    last = draft.questions[-1] if draft.questions else None
    holding = [statement for statement in draft.statements if statement.part in (None, last and last.part)]

    def entries(*origins: str) -> list[str]:
        return distinct(entry for statement in holding if statement.origin in origins for entry in statement.cdl)

    draft = replace(draft, notes=list(dict.fromkeys(draft.notes)))
    doubts = [each.doubt for each in draft.statements] + [each.doubt for each in draft.questions]
    return Problem(
        distinct(construction_cdl),
        entries("picture"),
        entries("text", "model", "user"),
        last.cdl if last else None,
        warnings=list(dict.fromkeys(note.message for note in (*draft.notes, *doubts) if note)),
        figure=figure.to_dict() if figure else None,
        draft=draft,
    )


def scene_of(problem: Problem) -> Scene:
    """For grounding one more term on a finished problem."""
    figure = Figure.from_dict(problem.figure) if problem.figure else None
    return Scene.of(problem.construction_cdl, figure, well_formed(problem.image_cdl + problem.text_cdl))


def terms_of(draft: Draft) -> list[Term]:
    """The givens, then the goals."""
    return [each.term for each in draft.statements] + [each.goal for each in draft.questions if each.goal]


def with_segments(figure: Figure, draft: Draft, keep: Iterable[str] = ()) -> Constructed:
    """The figure's construction, with every point and segment that the draft speaks of and the figure can show."""
    terms = terms_of(draft)
    letters = {*points_and_circles(terms)[0], *keep}
    constructed = construct(figure, letters)
    wanted = (ends for ends in _segments(terms, constructed.centres) if figure.points.keys() >= set(ends))
    construction = Construction(constructed.construction_cdl)
    missing = list(dict.fromkeys(min(ends, ends[::-1]) for ends in wanted if not construction.has_line(*ends)))
    if not missing:
        return constructed
    is_picture = draft.sketch is None
    drawn = [*figure.segments, *(Segment(ends, dashed=is_picture) for ends in missing)]
    constructed = construct(replace(figure, segments=drawn), letters)
    if is_picture:
        constructed.notes.insert(0, Note.of("segments_drawn", segments=", ".join(missing)))
    return constructed


def _segments(terms: Iterable[Term], centres: Sequence[Term]) -> Iterable[str]:
    for term in terms:
        yield from segments(term)
        for sector in (inner for inner in term.walk() if "Sector" in inner.name):
            circle, *arc = "".join(sector.runs)
            yield from (c.runs[0] + end for c in centres if c.runs[1] == circle for end in (arc[0], arc[-1]))


def grounded(draft: Draft, scene: Scene, picture: Figure | None = None) -> Draft:
    """With the `cdl` of every statement and question. The scene learns the facts that are sure."""
    statements, notes, done = draft.statements, list(draft.notes), {}
    # An Either, a distance and a sector depend on the other facts, so those go first.
    late = {"Either", "DistanceToLine", "AreaOfShape", "PerimeterOfShape"}
    order = sorted(
        range(len(statements)),
        key=lambda i: (any(t.name in late for t in statements[i].term.walk()), statements[i].origin != "picture"),
    )
    for index in order:
        statement = _settled(statements[index], scene, picture)
        term = statement.term
        if is_about_corners(term) and not scene.positions:
            # With no picture to say which corner is special, the text's order of letters is a guess.
            term, *others = options(term)
            doubt = Note.of("meaning_guessed", span=statement.span, taken=term, others=", ".join(map(str, others)))
            if draft.sketch is None:
                statement = replace(statement, term=term, doubt=statement.doubt or doubt)
            else:  # the cases themselves are solved
                notes.append(doubt)
        is_cdl = statement.origin in ("picture", "user") and is_formalgeo(term)
        facts = [term] if is_cdl else ground(term, scene)
        if statement.origin == "picture" and is_cdl and picture and (faults := misfits(term, scene.construction)):
            notes.append(Note.of("label_misfit", box=statement.box, statement=term, fault=faults[0]))
            continue
        done[index] = replace(statement, cdl=tuple(map(str, facts)))
        if statement.part is None and statement.origin != "drawing" and statement.doubt is None:
            scene.facts += facts
    questions = [replace(q, cdl=str(ground_goal(q.goal, scene)) if q.goal else None) for q in draft.questions]
    return replace(draft, statements=[done[index] for index in sorted(done)], questions=questions, notes=notes)


def is_about_corners(term: Term) -> bool:
    """Whether it leaves open which corner of a polygon is the special one, as "right triangle ABC" does."""
    return term.name == "Either" and all(
        each.name in (*SPECIAL_CORNERS, "IsMidsegmentOfTriangle") for each in options(term)
    )


def _settled(statement: Statement, scene: Scene, picture: Figure | None) -> Statement:
    if statement.term.name != "Either":
        return statement
    case = stated_case(statement.term, scene) or (picture and drawn_case(statement.term, picture))
    return replace(statement, term=case) if case else statement
