"""What a picture states, each statement with its place and its doubts, and what was left unread."""

from collections.abc import Iterator
from dataclasses import replace

from fgeo_parser.cdl import Term, parse_statement
from fgeo_parser.cdl.draft import Statement
from fgeo_parser.cdl.notes import Box, Note
from fgeo_parser.figure import Figure, Label
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.formalise import label_fact, shown_facts
from fgeo_parser.vision.clutter import unread_writing
from fgeo_parser.vision.measures import Measure, common_unit, value_among, written_on
from fgeo_parser.vision.preprocess import darkness
from fgeo_parser.vision.reading import Reading
from fgeo_parser.vision.spelling import capital_odds
from fgeo_parser.vision.writing import UNKNOWN, Writing

_RIVAL_SPELLING, _RIVAL_PLACE = 0.2, 0.4  # the least probability of another reading, for a label to be in doubt
_MOST_RIVALS = 2
_MOST_RIVAL_ODDS = 0.5  # a place that was chosen is at least as likely as its rival
_SURE_LETTER = 0.5
_SEEN = 0.3  # the least score of a keypoint that accounts for ink


def diagram_of(reading: Reading) -> DiagramReading:
    figure = reading.figure()
    statements = [each for measure in reading.measures for each in _stated(measure, figure, reading)]
    if doubt := _lost_length(reading):
        statements = [replace(each, doubt=doubt, others=()) for each in statements]
    statements += [Statement(parse_statement(fact), "picture") for fact in shown_facts(replace(figure, labels=[]))]
    for vertex, pair in reading.coordinates.items():
        facts = (f"Equal({axis}OfPoint({vertex.name}),{value})" for axis, value in zip("XY", pair, strict=True))
        statements += [Statement(parse_statement(fact), "picture") for fact in facts]
    return DiagramReading(figure, statements, list(_notes(reading)), common_unit(reading.measures))


def _lost_length(reading: Reading) -> Note | None:
    """A length that is attached to nothing shows that a part of the figure, or of another label, was not seen."""
    used, is_bare = {measure.word for measure in reading.measures}, not reading.names and not reading.tags
    for word in (each for each in reading.words if each not in used and "°" not in each.text):
        if word.writing.number and (word.writing.unit or is_bare):
            return Note.of("label_unattached", box=_box(reading, word.corners), text=word.text)
    return None


def _stated(measure: Measure, figure: Figure, reading: Reading) -> Iterator[Statement]:
    word, writing = measure.word, measure.word.writing

    def fact(place: Label | Term | None, written: Writing) -> Term | None:
        if place is None or written.value in (None, UNKNOWN):
            return None
        if isinstance(place, Term):
            return parse_statement(f"Equal({place},{value_among(written, reading.measures)})")
        return (
            None if place.is_name else parse_statement(label_fact(figure, written_on(place, written, reading.measures)))
        )

    if (term := fact(measure.of, writing)) is None:
        return
    box = _box(reading, word.corners)
    spelt = [fact(measure.of, Writing.of(text)) for text, odds in word.spellings.items() if odds > _RIVAL_SPELLING]
    spelt = [] if word.text.isalpha() and word.text in reading.letters else spelt
    placed = [fact(measure.rival, writing)] if measure.rival_odds > _RIVAL_PLACE else []
    others = tuple(each for each in dict.fromkeys(spelt + placed) if each and each != term)[:_MOST_RIVALS]
    code = "label_unclear" if set(others) & set(spelt) else "label_place_unclear"
    doubt = Note.of(code, box=box, text=word.text) if others else None
    chance = round(word.chance * (1 - min(measure.rival_odds, _MOST_RIVAL_ODDS)), 3)
    yield Statement(term, "picture", box=box, doubt=doubt, others=others, probability=chance)
    if len(writing.subject) == 1 and writing.subject.islower() and writing.subject not in term.variables:
        # "r = 8" also says what the text means by r.
        yield Statement(parse_statement(f"Equal({term.args[0]},{writing.subject})"), "picture", box=box)


def _notes(reading: Reading) -> Iterator[Note]:
    if (count := len(reading.linework.parts())) > 1:
        yield Note.of("separate_figures", count=count)
    if reading.has_prose:
        yield Note.of("prose_in_figure")
    if reading.has_stray_shading:
        yield Note.of("shading_unclear")
    seen = [keypoint.at for keypoint in reading.detections.keypoints if keypoint.name and keypoint.score > _SEEN]
    seen += [word.middle for word in reading.words]
    for corners in unread_writing(darkness(reading.page.pixels), reading.linework, seen) if not reading.tags else ():
        yield Note.of("writing_unread", box=_box(reading, corners))
    for word in reading.stray_names:
        yield Note.of("letter_unplaced", box=_box(reading, word.corners), letter=word.glyphs[0].name)
    for word in reading.names.values():
        glyph = word.glyphs[0]
        if capital_odds(glyph).get(glyph.name, 0) < _SURE_LETTER and glyph.name not in reading.letters:
            yield Note.of("letter_unclear", box=_box(reading, word.corners), letter=glyph.name)
    used = {measure.word for measure in reading.measures}
    for word in (each for each in reading.words if each not in used):
        code = "label_unattached" if word.writing.value else "label_no_value"
        yield Note.of(code, box=_box(reading, word.corners), text=word.text)


def _box(reading: Reading, corners: tuple[complex, complex]) -> Box:
    low, high = map(reading.page.in_picture, corners)
    return round(low.real, 1), round(low.imag, 1), round(high.real, 1), round(high.imag, 1)
