import numpy as np

from fgeo_parser.page.ink import Marks
from fgeo_parser.page.lines import find_lines


def test_a_lone_mark_too_wide_for_a_digit_is_no_problems_number():
    ink = np.zeros((100, 100), bool)
    ink[20:53, 20:51] = True
    assert find_lines(Marks(np.zeros_like(ink)), Marks(ink), 20, []) == []
