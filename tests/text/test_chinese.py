"""The Chinese grammar: what it reads is measured on a constructed figure, against answers that were worked out."""

import json
import random
import re
from pathlib import Path

import pytest

import fgeo_parser
from fgeo_parser.cdl.construction import Construction
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.solver.by_construction import construct
from fgeo_parser.text.grammar import interpret, parse_text
from fgeo_parser.text.grammar.notation import grammar_of

_LINES = (Path(__file__).parent / "chinese_problems.jsonl").read_text(encoding="utf-8").splitlines()
PROBLEMS = [json.loads(line) for line in _LINES]


def read(text, construction=None):
    return interpret(parse_text(text), None, construction and Construction(construction))


def said(draft):
    return {str(statement.term) for statement in draft.statements}


def is_read_in_full(draft):
    return not any(note.code in ("unread_clause", "unread_change", "unread_question") for note in draft.notes)


def values(draft):
    """Every value that the last question can have."""
    question = draft.questions[-1]
    built = construct([each.term for each in draft.statements], question.goal)
    if built.kind not in ("one", "several"):
        return []
    return sorted(each.value * each.measure(parse_expression(question.scale)) for each in built.figures)


@pytest.mark.parametrize("row", PROBLEMS, ids=lambda row: row["id"])
def test_school_wording_gives_the_right_answer(row):
    draft = read(row["text"])
    assert is_read_in_full(draft)
    assert values(draft) == pytest.approx(row["values"], rel=2e-3)


def test_an_unknown_word_before_a_word_of_geometry_is_never_passed_over():
    chooser = random.Random(14)
    for row in chooser.sample(PROBLEMS, 60):
        text = row["text"]
        if places := list(re.finditer("(?<=[的求，])(?:面积|周长|半径|直径|斜边|对角线|[A-Z]{2})", text)):
            at = chooser.choice(places).start()
            changed = text[:at] + chooser.choice(["伪", "共轭", "逆", "拟"]) + text[at:]
            assert not is_read_in_full(read(changed)), changed


@pytest.mark.parametrize(
    "text",
    [
        "在△ABC中，∠A=50°，∠B不等于60°，求∠C。",
        "在△ABC中，AB=5，AC=12，∠A是钝角，求BC。",
        "长方形的长至少是5，宽是3，求面积。",
    ],
)
def test_a_denial_or_a_bound_fixes_no_answer(text):
    draft = read(text)
    assert is_read_in_full(draft)
    assert values(draft) == []


@pytest.mark.parametrize(
    "text",
    [
        "一只羊被一根5米长的绳子拴在墙上，它能吃到草的最大面积是多少平方米？",
        "一块长方形地长9米，宽6米，种了番茄和青椒，番茄的面积是青椒的面积的2倍，青椒的种植面积是多少？",
        "一张长7厘米、宽5厘米的长方形纸，最多能剪多少个长4厘米、宽2厘米的长方形？",
    ],
)
def test_a_story_that_is_only_like_a_known_one_is_left_unread(text):
    assert not is_read_in_full(read(text))


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("下列各组数中，不能作为直角三角形三边长的是（ ）A.3,4,5 B.5,12,13 C.2,3,4", "C"),
        ("下列长度的三条线段，能组成三角形的是（ ）A.1,2,3 B.3,4,5 C.3,4,8", "B"),
    ],
)
def test_choices_of_three_sides_are_tested_one_by_one(text, choice):
    assert fgeo_parser.solve(fgeo_parser.parse(text=text), timeout=60).answers[0].choice == choice


def test_a_tangent_from_outside_touches_where_the_text_says():
    draft = read("AB是⊙O的直径，点D在AB的延长线上，过点D作⊙O的切线，切点为C，∠CAB=25°，求∠CDA。")
    assert "IsTangentOfCircle(DC,O)" in said(draft)
    assert values(draft) == pytest.approx([40])


def test_a_lettered_slope_needs_a_picture_to_say_what_is_level():
    assert not is_read_in_full(read("迎水坡AB的坡比是1:2，堤高BC=5，求AB。", ["Shape(AB,BC,CA)"]))


def test_every_rule_takes_its_letters_and_numbers_from_tokens():
    """A slot that is miscounted would only fail on the text that uses its rule."""
    waiting, seen, symbols = [place for places in grammar_of("zh").first.values() for place in places], set(), {}
    while waiting:
        seen.add(place := waiting.pop())
        waiting += set(place.next) - seen
        symbols.setdefault((id(place.rule), place.slot), set()).add(place.symbol)

    def miscounted(form, rule):
        if not isinstance(form, tuple):
            return isinstance(form, int) and form > 0 and (id(rule), form) not in symbols
        wants_token = form[0] in ("points", "number") and isinstance(form[1], int)
        is_other = wants_token and not all(each[0] == "<" for each in symbols.get((id(rule), form[1]), ()))
        return is_other or any(miscounted(each, rule) for each in form[1:])

    rules = {id(place.rule): place.rule for place in seen if not place.rule.symbol.startswith("_")}
    assert [rule for rule in rules.values() if miscounted(rule.template, rule)] == []
