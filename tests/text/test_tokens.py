"""Text as it is typed or pasted gives the same tokens as clean text."""

import random

import pytest

from fgeo_parser.text.tokens import outline, tokenise


def meaning(tokens):
    return [token.value or token.unit or "".join(token.points) or token.text for token in tokens]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (r"$\angle A B C = 3 5 ^ { \circ }$", "∠ABC = 35°"),
        (r"\(\overline{AB} \perp \overline{CD}\)", "AB ⊥ CD"),
        (r"$\widehat{P}=40^o$", "∠P = 40°"),
        (r"$\widehat{AB}$", "⌒AB"),
        (r"$\frac{\sqrt{3}}{2}$", "((√(3))/2)"),
        (r"\sqrt[3]{27}", "∛(27)"),
        (r"$S_{\triangle ABC} = 6 \mathrm{~cm}^{2}$", "S△ABC = 6 square centimetres"),
        (r"$AB \neq 4$", "AB != 4"),
        ("ＡＢ＝３．５", "AB = 3.5"),
        ("m(∠A) = m<B", "∠A = ∠B"),
        ("In DPQR, ÐP = 35°, PQ ^ QR", "In △PQR, ∠P = 35°, PQ ⊥ QR"),
        ("\uf0d0A = 30\uf0b0", "∠A = 30°"),
        ("\x1b[32mAB = 3\x1b[0m", "AB = 3"),
        ("<p>AB = 3&nbsp;cm<sup>2</sup>, &ang;A<sub>1</sub></p>", "AB = 3 cm², ∠A₁"),
        ("**AB** = 5 cm**2", "AB = 5 sq. cm"),
        ("AB = 3' and BC = 48\"", "AB = 3 feet and BC = 48 inches"),
        ("∠A = 35度30分", "∠A = 35.5°"),
        ("∠A = 35°30′", "∠A = 35 degrees 30 minutes"),
        ("AB = 1,5 and BC = 2", "AB = 1.5 and BC = 2"),
        ("AB = 1·5", "AB = 1.5"),
        ("AB = 1 2 . 5", "AB = 12.5"),
        ("area 1,200", "area twelve hundred"),
        ("a 25-foot ladder", "a twenty-five foot ladder"),
        ("tg A = sinB", "tan A = sin B"),
        ("in triangle abc , ab = 5", "In triangle ABC, AB = 5"),
        ("FIND THE AREA OF TRIANGLE PQR", "Find the area of triangle PQR"),
        ("an area of 169 m 2 .", "an area of 169 m²."),
        ("the side of\nthe square", "the side of the square"),
        ("AB = 3\nBC = 4", "AB = 3. BC = 4"),
        ("AB = ____", "AB = (  )"),
        ("A′B′ = C_1D_1", "A'B' = C₁D₁"),
        ("长为二十四厘米", "长为24cm"),
        ("三点五千米", "3.5 km"),
    ],
)
def test_a_spelling_reads_as_the_clean_one(typed, clean):
    assert meaning(tokenise(typed)) == meaning(tokenise(clean))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *(
            (text, "5/2")
            for text in ("2 1/2", "2½", "2-1/2", "2 and a half", r"2\frac{1}{2}", "2又1/2", "二又二分之一")
        ),
        *((text, "3/4") for text in ("three quarters", "three - fourths", "四分之三", "百分之七十五")),
        ("3e2", "300"),
        ("one hundred and five", "105"),
        ("一百零五", "105"),
    ],
)
def test_a_number_is_one_token(text, value):
    assert [token.value for token in tokenise(text)] == [value]


@pytest.mark.parametrize("text", ["sides 3,4 and 5", "A(1,5)", "AB=3,2BC=5", "边长为3,4", "angles 100,120,140"])
def test_a_comma_in_a_list_stays(text):
    assert "," in meaning(tokenise(text))


def test_spans_point_at_the_text_as_given():
    text = r"In $\triangle ABC$, AB = 2½ cm"
    assert [text[slice(*token.span)] for token in tokenise(text)] == [
        *("In", r"\triangle", "ABC", ",", "AB", "=", "2½", "cm"),
    ]


def test_no_word_or_digit_is_lost_and_nothing_raises():
    pieces = [*"ABx12 .,()=°√$\\{}^_'\n☃不", "cm", "not", r"\frac", "(a)", "A.", "三", "<b>", "π", "nearest"]
    generator = random.Random(0)
    for _ in range(400):
        text = " ".join(generator.choices(pieces, k=12))
        covered = {index for token in tokenise(text) for index in range(*token.span)}
        assert all(index in covered for index, character in enumerate(text) if character in "12x☃不三"), text
        outline(text)


def test_parts_keep_their_own_wishes():
    found = outline("3. AB = 2. (a) Find AC to the nearest tenth. (b) Find BC. Give your answer in cm.")
    assert meaning(found.stem) == ["AB", "=", "2", "."]
    assert [(part.label, meaning(part.tokens)) for part in found.parts] == [
        ("a", ["find", "AC", "."]),
        ("b", ["find", "BC", "."]),
    ]
    assert [(wish.places, wish.unit) for part in found.parts for wish in part.wishes] == [(1, None), (None, "cm")]


@pytest.mark.parametrize(
    "choices", ["\nA．34　B．48　C．52", " (A) 34 (B) 48 (C) 52", " a ) 34 , b ) 48 , c ) 52", " A、34 B、48 C、52"]
)
def test_choices_are_split_off(choices):
    found = outline(f"AB = ( ){choices}")
    assert [(letter, meaning(body)) for letter, body in found.choices] == [("A", ["34"]), ("B", ["48"]), ("C", ["52"])]
    assert not found.parts


def test_points_that_end_sentences_are_no_choices():
    assert not outline("PQ touches it at A. QR touches it at B. RP touches it at C. Find PQ.").choices


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        ("Round your answer to two decimal places.", "places", 2),
        ("Give your answer correct to 3 s.f.", "figures", 3),
        ("Round up to the nearest foot.", "rounding", "up"),
        ("(Use π = 22/7)", "pi", "22/7"),
        ("Use 3.14 for pi.", "pi", "3.14"),
        ("Express your answer in terms of a and b.", "letters", ("a", "b")),
        ("(结果保留一位小数)", "places", 1),
        ("（精确到0.01米）", "places", 2),
        ("（π取3.14）", "pi", "3.14"),
        ("(用含a的代数式表示)", "letters", ("a",)),
    ],
)
def test_a_wish_is_read_and_removed(words, field, value):
    found = outline(f"AB = ? {words}")
    assert [getattr(wish, field) for wish in found.wishes] == [value]
    assert [text for text in meaning(found.stem) if text != "."] == ["AB", "=", "_"]
