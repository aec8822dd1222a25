"""The grammar reads, and the model proposes for what is left."""

import pytest
from PIL import Image

import fgeo_parser
from fgeo_parser import InputError
from fgeo_parser.figure.grounding import Scene
from fgeo_parser.parsing.loading import SHIPPED
from fgeo_parser.parsing.pipeline import Pipeline, Request
from fgeo_parser.text.interpret import Transcript
from fgeo_parser.text.normalise import normalise
from fgeo_parser.text.proposals import propose
from fgeo_parser.text.slots import tokenise

RIGHT = "In △ABC, ∠B = 90°, AB = 3, BC = 4. Find AC."
LENGTH = "Equal(LengthOfLine(@0),#0)"


def test_the_model_is_not_loaded_for_a_text_that_the_grammar_reads():
    pipeline = Pipeline()
    assert pipeline.parse(Request(text=RIGHT)).goal_cdl == "Value(LengthOfLine(AC))"
    assert "model" not in vars(pipeline.text_reader)


@pytest.mark.parametrize(
    ("clause", "output", "is_whole"),
    [
        ("the length is, of AB, 3", LENGTH, True),
        ("已知线段AB的长度为3", LENGTH, True),
        ("AB is not 3", LENGTH, False),
        ("AB大于3", LENGTH, False),
        ("AB is 3 or 4", LENGTH, False),
        ("AB=3=CD", LENGTH, False),
        ("the semiperimeter of △ABC is 3", "Equal(PerimeterOfTriangle(@0),#0)", False),
        ("the perimeter of △ABC is 3", "Equal(PerimeterOfTriangle(@0),#0)", True),
    ],
)
def test_a_proposal_is_whole_only_if_it_accounts_for_every_word(clause, output, is_whole):
    transcript = Transcript.read(tokenise(normalise(clause)), output, 0, False)
    assert propose(transcript, [], Scene.of(())).is_whole == is_whole


def test_a_proposal_that_passes_over_a_word_gives_its_cdl_and_only_a_guess():
    problem = fgeo_parser.parse(text="In △ABC, ∠B = 90°, AB = 3, surprisingly enough BC = 4. Find AC.")
    assert "Equal(LengthOfLine(BC),4)" in problem.text_cdl
    row = fgeo_parser.solve(problem).to_row()
    assert (row["status"], row["guess"]) == ("unsolved", pytest.approx(5))


def test_a_users_model_reads_the_whole_text_on_the_grammars_layout():
    problem = fgeo_parser.parse(text="In △ABC, D is on BC, BD = 2. Find AD.", text_model=SHIPPED / "text")
    assert {each.origin for each in problem.draft.statements if each.cdl} == {"model"}
    assert "Collinear(BDC)" in problem.construction_cdl


def test_a_cited_figure_is_asked_for_and_letters_keep_their_order():
    problem = fgeo_parser.parse(text="As shown in the diagram, ∠CBA=50°, AB⊥DB. Find the measure of ∠BAD.")
    assert problem.text_cdl == ["Equal(MeasureOfAngle(CBA),50)", "PerpendicularBetweenLine(AB,DB)"]
    assert any("Add the picture" in warning for warning in problem.warnings)
    assert problem.construction_cdl == []


def test_an_unreadable_picture_matters_only_if_the_text_needs_it(monkeypatch):
    def refuse(self, picture, letters):
        raise InputError("no figure")

    monkeypatch.setattr("fgeo_parser.vision.parser.GroundedParser.read_diagram", refuse)
    picture = Image.new("RGB", (64, 64), "white")
    problem = fgeo_parser.parse(picture, RIGHT)
    assert problem.construction_cdl == ["Shape(AB,BC,CA)"]
    assert "picture_unused" in {note.code for note in problem.notes}
    with pytest.raises(InputError, match="no figure"):
        fgeo_parser.parse(picture, "Find x.")
