"""The English grammar: what it reads is measured on a constructed figure, against answers worked out by hand."""

import json
import random
import re
from pathlib import Path

import pytest

from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.figure import Figure
from fgeo_parser.figure.model import Label, Region
from fgeo_parser.solver.by_construction import construct
from fgeo_parser.text.grammar import interpret, parse_text
from fgeo_parser.text.grammar.chart import Chart
from fgeo_parser.text.grammar.lexicon import pattern_for
from fgeo_parser.text.grammar.notation import Grammar, grammar_of
from fgeo_parser.text.grammar.registry import TABLE
from fgeo_parser.text.tokens import tokenise

PROBLEMS = [json.loads(line) for line in (Path(__file__).parent / "english_problems.jsonl").open(encoding="utf-8")]


def read(text, figure=None):
    return interpret(parse_text(text), figure)


def said(draft):
    return {str(statement.term) for statement in draft.statements}


def codes(draft):
    return {note.code for note in draft.notes}


def answers(draft):
    """One for each question: its value, "proved", or None."""
    if any(note.severity == "error" for note in draft.notes):
        return [None]
    found = []
    for question in draft.questions:
        givens = [each.term for each in draft.statements if each.part in (None, question.part)]
        built = construct(givens, question.goal) if question.goal and not question.doubt else None
        if built and built.kind == "one":
            found.append(built.figures[0].value * built.figures[0].measure(parse_expression(question.scale)))
        else:
            found.append("proved" if built and built.kind == "true" else None)
    return found


@pytest.mark.parametrize("row", PROBLEMS, ids=lambda row: row["id"])
def test_school_wording_gives_the_right_answer(row):
    expected = row["answer"] if isinstance(row["answer"], list) else [row["answer"]]
    assert answers(read(row["text"])) == [
        each if each == "proved" else pytest.approx(each, rel=2e-3) for each in expected
    ]


@pytest.mark.parametrize("word", ["not", "almost", "zorbly", "never", "more than"])
def test_a_word_put_before_a_value_is_never_passed_over(word):
    text = "In triangle ABC, angle B is 90 degrees, AB is 3 and BC is 4. Find AC."
    for value in ("90", "3", "4"):
        assert answers(read(text.replace(f"is {value}", f"is {word} {value}"))) == [None]


def test_an_unknown_word_before_a_word_of_geometry_changes_the_reading():
    chooser, passed_over = random.Random(14), []
    nouns = {"area", "perimeter", "radius", "angle", "side", "diagonal", "hypotenuse", "height", "chord", "base"}
    for row in PROBLEMS:
        words = row["text"].split()
        if places := [index for index, word in enumerate(words) if word in nouns]:
            words.insert(chooser.choice(places), "zorbic")
            if not codes(read(" ".join(words))) & {"unread_clause", "unread_change", "unread_question"}:
                passed_over.append(" ".join(words))
    assert passed_over == []


def test_an_unknown_word_after_the_setting_changes_the_reading():
    assert "unread_clause" in codes(read("In ⊙O, zorbic chord PQ ∥ OR."))


def test_a_claim_is_only_a_goal():
    draft = read("ABCD is a rectangle. Prove that AB = BC and AC ⊥ BD.")
    assert not any(fact.startswith(("Equal", "Perpendicular")) for fact in said(draft))
    assert [str(question.goal) for question in draft.questions] == [
        "Equal(LengthOfLine(AB),LengthOfLine(BC))",
        "Relation(Perpendicular(AC,BD))",
    ]


def test_an_unread_clause_is_quoted_with_its_span():
    text = "In △ABC, AB = 3, and BC wobbles past 4. Find AB."
    [note] = read(text).notes
    assert (note.severity, text[slice(*note.span)]) == ("doubt", "and BC wobbles past 4")


def test_the_end_of_an_unread_list_is_not_trusted():
    draft = read("In △ABC, the zorb of AB, BC is 4. Find BC.")
    assert all(each.doubt for each in draft.statements if each.term.name == "Equal")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("In △ABC, AB = 3.", "nothing_asked"),
        ("A cylinder has radius 3. Find its area.", "about_solid"),
        ("A square has side 2. What is the probability of it?", "about_probability"),
        ("In △ABC, AB = 3. Find the zorb of AB.", "unread_question"),
    ],
)
def test_what_cannot_be_answered_is_named(text, code):
    assert code in codes(read(text))


def test_lengths_are_in_one_unit_and_the_answer_in_the_one_asked_for():
    draft = read("A rectangle is 2 m long and 50 cm wide. Find its area in square centimetres.")
    assert (draft.unit, draft.questions[0].unit, answers(draft)) == ("m", "cm²", [pytest.approx(10_000)])


@pytest.mark.parametrize(
    ("length", "width", "unit", "value"),
    [("2 m", "50 cm", "cm", 500), ("2 m", "100 cm", "m", 6), ("2 dm", "10 cm", "cm", 60)],
)
def test_mixed_units_give_the_answer_in_one_that_keeps_the_givens_whole(length, width, unit, value):
    draft = read(f"A rectangle is {length} long and {width} wide. Find its perimeter.")
    assert (draft.questions[0].unit, answers(draft)) == (unit, [pytest.approx(value)])


@pytest.mark.parametrize("word", ["weight", "squire", "parameter", "vector", "diagonally"])
def test_a_word_that_is_only_near_one_of_geometry_is_left_alone(word):
    assert [token.text for token in parse_text(f"Find the {word}").tokens][-1] == word


@pytest.mark.parametrize(
    "text",
    [
        "A spherical triangle has angles 80° and 70°. Find the third angle.",
        "Two angles are zorbic. One is 70°. Find the other.",
        "In △KLM, ∠L = 90°, KL = 6, and LM is nearly twice KL. Find KM.",
        "Two circles of radii 1 and 2 have centres 9 apart. Find the length of their common tangent.",
        "Two cars leave the same point. One drives 3 km north and the other drives 4 km east. How far is it from home?",
    ],
)
def test_what_is_left_open_gets_no_answer(text):
    assert answers(read(text)) == [None]


def test_choices_of_three_sides_are_claims():
    [question] = read(
        "Which set of numbers could be the sides of a right triangle? A) 2, 3, 4 B) 5, 12, 13 C) 4, 5, 6"
    ).questions
    assert [construct([], choice.goal).kind for choice in question.choices] == ["false", "true", "false"]


def test_the_lexicon_has_each_spelling_of_a_meaning():
    pattern = pattern_for(["rhombus", "bisects"])
    assert all(re.fullmatch(pattern, word) for word in ("rhombus", "lozenges", "菱形", "bisects", "平分"))
    assert not re.search(pattern, "rectangle")


def test_a_side_that_is_not_named_is_a_case_of_its_own():
    draft = read("One angle of an isosceles triangle is 50°. Find the apex angle.")
    built = construct([each.term for each in draft.statements], draft.questions[0].goal)
    assert [round(each.value) for each in built.figures] == [50, 80]


def test_descriptions_are_looked_up_in_the_picture():
    figure = Figure.build({"A": (0, 0), "B": (4, 0), "C": (4, 3), "D": (0, 3)}, ["ABCDA", "AC"])
    figure.labels = [Label("angle", "BAC", "1", is_name=True)]
    figure.regions = [Region(("AB", "BC", "CA"))]
    goals = [str(each.goal) for each in read("Find ∠1, ∠D and the area of the shaded triangle.", figure).questions]
    assert goals[0] == "Value(Angle(BAC))"
    assert goals[1] in ("Value(Angle(ADC))", "Value(Angle(CDA))")
    assert goals[2] == "Value(Area(ABC))"
    assert read("Find ∠A.", figure).questions[0].doubt.code == "several_meanings"


def test_parses_come_the_cheapest_first():
    grammar = Grammar(["CLAUSE: <number> => one($1)\nCLAUSE: CLAUSE + CLAUSE => add($1, $2)"])
    node = Chart(grammar, tokenise("1 + 2 + 3 + 4 + 5"), {0}).clauses[0][9]
    parses = [node.parse(rank) for rank in range(14)]  # the fourth Catalan number
    assert len({form for _, form in parses}) == 14
    assert node.parse(14) is None
    assert [cost for cost, _ in parses] == sorted(cost for cost, _ in parses)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_rule_names_meanings_and_symbols_that_exist(language):
    def names(form):
        return [form[0], *(name for each in form[1:] for name in names(each))] if isinstance(form, tuple) else []

    grammar = grammar_of(language)
    assert {
        name for rule in grammar.rules for name in names(rule.template) if not TABLE.get(("meaning", name))
    } == set()
    used = {
        symbol for symbol in grammar.symbols if symbol.isascii() and symbol.strip("_").isupper() and '"' not in symbol
    }
    assert used - {rule.symbol for rule in grammar.rules} == set()


def test_lines_with_small_letters_are_those_that_look_parallel():
    figure = Figure.build({"A": (0, 0), "B": (6, 0), "C": (1, 3), "D": (7, 3)}, ["AB", "CD", "AD"])
    draft = read("The parallel lines m and n are intercepted by the straight line t. Find ∠BAD.", figure)
    assert [set(each.term.points) for each in draft.statements if each.term.name == "Parallel"] == [set("ABCD")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The slope ratio of a slope is 3:4, PR = 8. Find PQ.", 10),
        ("The slope of the slope PQ is 3:4, and the horizontal width of the slope PQ is 8. Find PQ.", 10),
        ("The elevation angle of the top Q of a mast from point P is 30°, PQ = 12. Find QR.", 6),
        ("The height of the mast QR is 3. PR = 4. Find the height of the mast.", 3),
    ],
)
def test_the_picture_shows_what_is_level_and_what_is_upright(text, expected):
    figure = Figure.build({"P": (0, 0), "Q": (4, 3), "R": (4, 0)}, ["PQRP"])
    assert answers(read(text, figure)) == [pytest.approx(expected)]


def test_the_cross_section_of_a_pipe_is_no_solid():
    assert "about_solid" not in codes(read("The cross section of a cylindrical pipe has radius 5. Find its diameter."))
    assert "about_solid" in codes(read("The cross section of a cylindrical pipe has radius 5. Find its volume."))


@pytest.mark.parametrize(
    "text",
    [
        "A square has side 6. Its sides are altered. Find its area now.",
        "A rectangle is 8 by 6. One corner is zorbed by 2. What is the perimeter of the figure formed?",
        "In △ABC, ∠B = 90°, AB = 3, and BC is at least 1 longer. Find AC.",
        "A triangle has sides 3, 4 and 5. Two of its sides are doubled. Find the new perimeter.",
    ],
)
def test_a_question_about_an_unread_change_has_no_answer(text):
    assert answers(read(text)) == [None]


def test_a_list_whose_end_is_unread_is_doubted():
    draft = read("In △ABC, the angles at A, B and C measure 1, 2 and 3 parts. Find ∠B.")
    assert all(each.doubt for each in draft.statements if each.term.name == "Equal")


def test_givens_that_are_all_letters_ask_for_an_answer_in_them():
    assert read("What is the perimeter of a rectangle with length a and width b?").questions[0].letters == ("a", "b")
    assert read("A rectangle has length a and width 3. Find its perimeter.").questions[0].letters == ()
