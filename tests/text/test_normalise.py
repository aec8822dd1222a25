import pytest

from fgeo_parser import InputError
from fgeo_parser.text.chunks import pieces
from fgeo_parser.text.normalise import length_units, normalise
from fgeo_parser.text.passage import slots_of
from fgeo_parser.text.screening import screened
from fgeo_parser.text.slots import NAME_SLOTS, VALUE_SLOTS, number, source, tokenise


def read(text):
    return [token if isinstance(token, str) else token.content for token in tokenise(normalise(text))]


def contents(text):
    return [slot.content for slot in slots_of(tokenise(normalise(text)))]


@pytest.mark.parametrize(
    "typed",
    [
        r"In $\triangle ABC$, $\angle A = 30^\circ$, $AB \perp BC$, $AB=2\sqrt{3}$. Find $BC$.",
        r"In \(\triangle A B C\), m \angle A = 30^{\circ}, \overline{AB} \bot BC, A B = 2 \sqrt 3. Find B C.",
        "Ｉｎ △ＡＢＣ， ∠Ａ＝３０°， ＡＢ⊥ＢＣ， ＡＢ＝２√３． Ｆｉｎｄ ＢＣ．",
        "\ufeff12. In triangle ABC,\r\n  angle A = 30 degrees,\r\n\r\nAB ⊥ BC, AB = 2√3 cm.\tFind BC.\r\n",
        "Question 4: In ΔABC, <A = 30º, AB _|_ BC, AB = 2*sqrt(3) m. Find BC. (A) 1 (B) 2 (C) 3 (D) 4",
        "in triangle abc, angle a = 30°, ab ⊥ bc, ab = 2 root 3. find bc.",
        "IN TRIANGLE ABC, ANGLE A = 30°, AB ⊥ BC, AB = 2√3. FIND BC.",
    ],
)
def test_ways_of_typing_one_problem_read_the_same(typed):
    assert read(typed) == read("In △ABC, ∠A = 30°, AB ⊥ BC, AB = 2√3. Find BC.")


@pytest.mark.parametrize(
    "typed",
    [
        "3、在三角形ABC中，角A＝30度，AB＝5厘米，则BC＝（　　）A．1 B．2 C．3 D．4",
        "（2019•北京）在 △ABC 中, ∠A=30°, AB=5㎝, 则 BC=______",
    ],
)
def test_ways_of_typing_a_chinese_problem_read_the_same(typed):
    assert read(typed) == read("在△ABC中,∠A=30°,AB=5,则BC=?")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("17.90", "17.90"),
        (".5", "0.5"),
        ("1,200", "1200"),
        ("(2x + 10)°", "2*x+10"),
        ("3(x − 1)", "3*(x-1)"),
        ("x² + 1", "x**2+1"),
        ("180° - x", "180-x"),
        ("2½", "2+1/2"),
        ("2 1/2", "2+1/2"),
        (r"2\frac{1}{2}", "2+1/2"),
        (r"\dfrac{\sqrt{3}}{2}", "sqrt(3)/2"),
        (r"\frac{x+1}{2} cm", "(x+1)/2"),
        ("25π", "25*pi"),
        ("30°15′", "30+15/60"),
        ("3m + 1", "3*m+1"),
        ("12 ft^2", "12"),
    ],
)
def test_values_are_copied_exactly(typed, value):
    assert contents(f"AB = {typed}") == ["AB", value]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("AB=10-2CD", ["AB", "10", "2", "CD"]),
        ("AB = 6 x = 3", ["AB", "6", "x", "3"]),
        ("AD:DB=1:2", ["AD", "DB", "1", "2"]),
        ("A tangent touches at A. PB=3, at B. OC=2. Find ∠C.", ["A", "PB", "3", "B", "OC", "2", "C"]),
        ("ABCD is a square and a=3", ["ABCD", "a", "3"]),
        ("∠1=∠2, a∥b, A′B₁=4", ["1", "2", "a", "b", "A'B_1", "4"]),
        ("则S_{△CDE}为()", ["CDE"]),
        ("How many degrees is ∠B?", ["B"]),
    ],
)
def test_names_and_values_are_told_apart(typed, expected):
    assert contents(typed) == expected


def test_a_text_cannot_forge_a_slot():
    tokens = tokenise(normalise("AB = #7, @3 | CD"))
    assert source(tokens, number(tokens)) == "@0 = #0 , #1 @1"


def test_units_are_listed():
    assert length_units("AB = 1 m and BC = 50 centimetres") == ["cm", "m"]


@pytest.mark.parametrize("separator", [", ", " "])
def test_pieces_lose_nothing_and_fit_the_slots(separator):
    tokens = tokenise(normalise(separator.join(f"∠ABC = {n}°" for n in range(200))))
    parts = pieces(tokens)
    assert [token for part in parts for token in part] == tokens
    for part in parts:
        assert len(set(number(part).values())) == len(slots_of(part)) <= NAME_SLOTS + VALUE_SLOTS
        assert part[0] == "∠"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("I would like a cup of tea, please.", "no geometry"),
        ("今天天气很好。", "no geometry"),
        ("Dans le triangle ABC, AB = 5 et l'angle B est droit. Calculer AC.", "language"),
        ("В треугольнике ABC сторона AB = 5. Найдите AC.", "language"),
        ("三角形ABCにおいて、AB=5のとき、ACの長さを求めよ。", "language"),
        ("AB = 5. " * 1000, "limit of 5,000"),
    ],
)
def test_unusable_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        screened(text)


def test_real_texts_are_not_refused(dataset):
    for record in dataset.records("val")[::10]:
        for text in record.texts.values():
            if len(text) > 1:
                screened(text)


@pytest.mark.parametrize("question", ["∠BOC=80°，则∠BAC的度数为", "If AB = 3, then AC =", "If AB = 3, then AC is"])
def test_a_question_may_end_without_its_blank(question):
    assert normalise(question) == normalise(f"{question} ( )")
