"""A word that changes a problem's meaning changes its answer, or withholds it."""

import random
import re

import pytest

import fgeo_parser

# The answer needs every condition. Words are put in at a ‹›, and may replace the sign or verb between ‹ and ›.
ENGLISH = [
    "In △ABC, ∠B ‹=› 90°, AB ‹=› 6 and BC ‹=› 8. Find ‹›AC.",
    "In triangle PQR, angle P ‹is› 47° and angle Q ‹is› 68°. What is ‹›angle R?",
    "The length of a rectangle ‹is› 9 cm and its ‹›width ‹is› 4 cm. Find its ‹›area.",
    "ABCD ‹is› a rhombus. AC ‹=› 10 and BD ‹=› 24. Find the ‹›perimeter of ABCD.",
    "The ‹›radius of a circle ‹is› 5 m. What is the ‹›circumference of the circle?",
    "In △ABC, D ‹is› the midpoint of BC, and the area of △ABD ‹is› 7. Find the ‹›area of △ABC.",
    "Each ‹›exterior angle of a regular polygon ‹is› 24°. How many sides does it have?",
]
CHINESE = [
    "在△ABC中，∠C‹=›90°，AC‹=›5，BC‹=›12，求‹›AB的长。",
    "一个长方形的‹›长‹是›8米，宽‹是›3米，它的‹›面积是多少平方米？",
    "在△ABC中，AB‹=›AC，∠A‹=›40°，求∠B的‹›度数。",
    "圆的‹›半径‹为›3，求圆的‹›面积。",
    "四边形ABCD‹是›正方形，AB‹=›4，求‹›AC的长。",
]
SIGNS = ["≠", ">", "<", "≥", "≤"]
ENGLISH_VERBS = ["is not", "isn't", "is never", "is more than", "is less than", "is at least", "cannot be", "exceeds"]
CHINESE_VERBS = ["不是", "不等于", "大于", "小于", "不小于", "至少是", "不可能是", "超过"]
ENGLISH_QUALIFIERS = ["zorbed ", "glim-", "quasi ", "anti-", "unflarned ", "hyperbolic "]
CHINESE_QUALIFIERS = ["伪", "共轭", "逆", "拟", "对偶"]
_PLACE = re.compile("‹(.*?)›")


def value_of(text):
    solution = fgeo_parser.solve(fgeo_parser.parse(text=text), timeout=60)
    return solution.value if solution.status == "solved" else None


def changed(template, rng):
    verbs, qualifiers = (
        (ENGLISH_VERBS, ENGLISH_QUALIFIERS) if template in ENGLISH else (CHINESE_VERBS, CHINESE_QUALIFIERS)
    )
    place = rng.choice(list(_PLACE.finditer(template)))
    words = rng.choice({"": qualifiers, "=": SIGNS + verbs}.get(place[1], verbs))
    return _PLACE.sub(r"\1", template[: place.start()] + words + template[place.end() :])


@pytest.mark.parametrize("template", ENGLISH + CHINESE)
def test_a_negation_a_comparison_or_an_unknown_qualifier_is_never_passed_over(template):
    plain, rng = value_of(_PLACE.sub(r"\1", template)), random.Random(template)
    assert plain is not None
    texts = {changed(template, rng) for _ in range(12)}
    assert [text for text in texts if value_of(text) == pytest.approx(plain)] == []
