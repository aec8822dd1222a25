"""What is done to the characters once they are read."""

import pytest
from PIL import Image

from fgeo_parser import parse, solve
from fgeo_parser.cdl.draft import Statement
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.statements import parse_statement
from fgeo_parser.figure.diagram_reading import DiagramReading
from fgeo_parser.figure.model import Figure
from fgeo_parser.page import PrintedProblem
from fgeo_parser.page.candidates import by_grammar, by_letters
from fgeo_parser.page.glyphs import Glyph, Piece, sure, text_of
from fgeo_parser.page.question import word
from fgeo_parser.page.spelling import respelt
from fgeo_parser.parsing.loading import load_text_reader
from fgeo_parser.parsing.printed import without_scribbles

BOX = (0, 0, 10, 10)


def unclear(text, char, rivals):
    glyphs = sure(text, BOX)
    glyphs[text.index(char)] = Glyph(char, BOX, 1 - sum(rivals.values()), rivals)
    return tuple(glyphs)


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("AB是OO的直径,点0在AB上", "AB是⊙O的直径,点O在AB上"),
        ("in ©0, ∠ A0B = 40°", "in ⊙O, ∠AOB = 40°"),
        ("DE//BC, OM L AC, AB1CD", "DE∥BC, OM ⊥ AC, AB⊥CD"),
        ("△BCF S △DCE, ∠AC B = 3O°", "△BCF ∽ △DCE, ∠ACB = 30°"),
        ("P是O外一点,PA与O相切,点O在AB上", "P是⊙O外一点,PA与⊙O相切,点O在AB上"),
        ("直线11∥12,line 1 ⊥ OA", "直线l1∥l2,line l⊥OA"),
        ("In the kite LMNP, ZLMN = 36°. Find LMNP.", "In the kite LMNP, ∠LMN = 36°. Find ∠MNP."),
        ("AB / / CD", "AB ∥ CD"),
        ("求阴影哪 分的面积", "求阴影部分的面积"),
        ("若BC=7,则CF的长是3", "若BC=7,则CF的长是____"),
    ],
)
def test_slips_are_mended(read, meant):
    assert text_of(respelt(sure(read, BOX))) == meant


@pytest.mark.parametrize(
    "text", ["AB/CD = 0.5, x = 100 and AB = 10CD.", "∠XYZ = 20°. Find ZY.", "The radius is 0.8 m."]
)
def test_what_is_right_is_left_alone(text):
    assert text_of(respelt(sure(text, BOX))) == text


def test_a_chinese_question_loses_its_source_its_marks_and_the_working():
    lines = ["(2023·成都)如图,在△ABC中,AB=5,", "AC=4,求BC的长.(3分)", "解:BC=3"]
    pieces = [
        Piece(tuple(sure(line, box := (0, 30 * row, 300, 30 * row + 20))), (), box, 20)
        for row, line in enumerate(lines)
    ]
    wording = word(pieces, is_flat=False)
    assert wording.text == "如图,在△ABC中,AB=5,AC=4,求BC的长."
    assert [piece.text for piece in wording.working] == ["解:BC=3"]


def test_the_grammar_chooses_a_sign_and_the_figure_a_letter():
    assert text_of(by_grammar(unclear("AB ÷ CD. Find AB.", "÷", {"⊥": 0.2}))) == "AB ⊥ CD. Find AB."
    assert text_of(by_letters(unclear("AF = 5. Find AB.", "F", {"E": 0.2}), set("ABE"))) == "AE = 5. Find AB."
    assert text_of(by_letters(unclear("AF = 5. Find AB.", "F", {"E": 0.2}), set("ABEF"))) == "AF = 5. Find AB."


@pytest.mark.parametrize(("digit", "status"), [("3", "unsolved"), ("9", "solved")])
def test_a_doubtful_digit_withholds_only_an_answer_that_needs_it(digit, status):
    glyphs = unclear("In △ABC, AB = 9, ∠A = 30° and ∠B = 70°. Find ∠C.", digit, {"8": 0.3})
    problem = parse(PrintedProblem(Image.new("RGB", (9, 9)), None, glyphs=glyphs))
    assert [each.doubt.code for each in problem.draft.statements if each.doubt] == ["page_doubtful_character"]
    assert solve(problem).status == status


def test_what_is_written_after_a_remark_in_brackets_is_working():
    lines = ["求下面图形的面积。(单位:厘米)", "AB=12"]
    pieces = [
        Piece(tuple(sure(line, box := (0, 30 * row, 300, 30 * row + 20))), (), box, 20)
        for row, line in enumerate(lines)
    ]
    assert word(pieces, is_flat=False).text == lines[0]


@pytest.mark.parametrize(("strays", "is_doubted"), [(1, False), (4, True)])
def test_the_labels_of_a_scribbled_figure_are_doubted_even_if_the_text_needs_them(strays, is_doubted):
    diagram = DiagramReading.of_figure(Figure.from_dict(parse(text="In △ABC, AB = 3. Find AC.").figure), [])
    diagram.statements = [Statement(parse_statement("Equal(LengthOfLine(AB),8)"), "picture")]
    diagram.notes = [Note.of("parser_remark", text="A stray mark.")] * strays
    [text] = load_text_reader().read_texts(["Find x."])
    assert bool(without_scribbles(diagram, text).statements[0].doubt) == is_doubted
