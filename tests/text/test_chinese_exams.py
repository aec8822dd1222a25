"""Model-labelled Chinese exam problems with cases, parts, choices and answers in letters, marked as a user's are."""

from pathlib import Path

import pytest

from fgeo_parser import parse, solve
from fgeo_parser.metrics.marking import outcome, read_gold

PROBLEMS = read_gold(Path(__file__).with_name("chinese_exam_problems.jsonl"))


@pytest.mark.parametrize("key", PROBLEMS)
def test_the_answer_is_right(key):
    solution = solve(parse(text=PROBLEMS[key]["text"]), timeout=60)
    assert outcome(solution.to_row(), PROBLEMS[key]) == "right"


def test_the_givens_of_a_part_hold_in_a_later_one_only_if_it_says_so():
    solution = solve(parse(text="在△ABC中，∠C=90°，BC=6．（1）若AB=10，求AC的长；（2）求△ABC的面积．"))
    assert [each.value for each in solution.answers] == [8, None]
