import threading

import pytest

from fgeo_parser.solver.engine.clock import Clock, TimeUp


def test_work_that_blocks_is_not_waited_for():
    release = threading.Event()
    with pytest.raises(TimeUp):
        Clock(0.05).run("math", lambda _: release.wait())
    release.set()


def test_results_and_errors_come_back():
    assert Clock(float("inf")).run("math", lambda math: math.isqrt(17)) == 4
    with pytest.raises(ValueError, match=r"domain|nonnegative"):
        Clock(60).run("math", lambda math: math.sqrt(-1))
