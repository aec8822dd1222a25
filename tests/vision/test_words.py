import random
from dataclasses import replace

import pytest

from fgeo_parser.cdl.values import read_value
from fgeo_parser.training.examples.detector.synthetic.lettering import Type, typeset
from fgeo_parser.vision.words import find_words

TYPE = Type(("STIXGeneralItalic", "STIXGeneral"), 14)


def seen(text, at=0j, odds=None):
    """A text's characters as a faultless detector would see them, but for the `odds` of some."""
    keypoints = [keypoint.moved(1, at) for keypoint in typeset(text, TYPE, random.Random(0))[1]]
    choices = [(odds or {}).get(keypoint.name, {keypoint.name: 1.0}) for keypoint in keypoints]
    return [
        replace(keypoint, name=next(iter(each)), odds=each) for keypoint, each in zip(keypoints, choices, strict=True)
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(2x + 15)°", "2*x+15"),
        ("10.5 cm", "10.5"),
        ("12 m", "12"),
        ("5√{3}", "5*sqrt(3)"),
        ("[3|4]", "3/4"),
        ("2[1|2]", "2+1/2"),
        ("[5|3]x + 11", "5/3*x+11"),
        ("x^2", "x**2"),
        ("3y − 9", "3*y-9"),
    ],
)
def test_characters_are_grouped_into_a_value(text, value):
    names, [label], _ = find_words(seen(text), set())
    assert (names, read_value(label.text)) == ([], value)


def test_capitals_are_names_with_their_primes_and_subscripts():
    names, labels, _ = find_words(seen("AB'") + seen("P_1", 90) + seen("7", 90j), set())
    assert [word.glyphs[0].name + word.text for word in names] == ["A", "B'", "P_1"]
    assert [word.text for word in labels] == ["7"]


@pytest.mark.parametrize(
    ("text", "odds"), [("40°", {"0": {"O": 0.7, "0": 0.3}}), ("(x + 5)°", {")": {"1": 0.6, ")": 0.4}})]
)
def test_a_doubtful_character_is_read_so_that_the_label_makes_sense(text, odds):
    assert [word.text for word in find_words(seen(text, odds=odds), set())[1]] == [text.replace(" ", "")]


def test_the_text_makes_a_small_letter_a_name():
    glyphs = seen("c", odds={"c": {"c": 0.8, "C": 0.2}})
    assert [len(found) for found in find_words(glyphs, set())[:2]] == [0, 1]
    assert [len(found) for found in find_words(glyphs, {"C"})[:2]] == [1, 0]


def test_a_sentence_is_neither_names_nor_labels():
    assert find_words(seen("In triangle ABC the side AB is 5"), set()) == ([], [], True)


def test_a_fraction_before_a_letter_is_a_usual_label():
    _, [label], _ = find_words(seen("[1|3]x + 2"), set())
    assert label.writing.is_usual


def test_a_faint_point_inside_a_digit_is_no_decimal_point():
    one, three = seen("13")
    point = replace(three, at=three.at - 2 + 4j, name=".", reach=1 + 1j, score=0.2, odds={".": 1.0})
    _, [label], _ = find_words([one, point, three], set())
    assert label.spellings == {"13": 1.0}


def test_a_faint_m_or_a_large_c_stays_in_its_unit():
    faint = [replace(glyph, score=0.2) if glyph.name == "m" else glyph for glyph in seen("3cm")]
    large = [replace(glyph, size=17) if glyph.name == "c" else glyph for glyph in seen("3cm")]
    for glyphs in (faint, large):
        names, [label], _ = find_words(glyphs, {"C"})
        assert (names, label.writing.value, label.writing.unit) == ([], "3", "cm")
