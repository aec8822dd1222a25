"""The time limit. It uses no signal and no child process, so it holds in any thread, on any system."""

import inspect
import math
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from importlib import import_module
from types import FrameType, ModuleType
from typing import TypeVar

T = TypeVar("T")


class TimeUp(BaseException):
    """Not an `Exception`, which a library might swallow."""


class Clock:
    """`work` counts small steps, which measures effort in the same way on every machine. `allowance` limits it."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self._end = seconds, time.monotonic() + seconds
        self.work, self.allowance = 0, math.inf

    @property
    def has_run_out(self) -> bool:
        return self.work > self.allowance or not time.monotonic() < self._end

    def check(self, work: int = 1) -> None:
        self.work += work
        if self.work > self.allowance or not time.monotonic() < self._end:
            raise TimeUp

    def run(self, module: str, work: Callable[[ModuleType], T]) -> T:
        """Imports a module and calls code that never looks at the clock.

        A thread does both, so that we can stop waiting. It ends itself at its first function call after the limit.
        """
        outcome: Future[T] = Future()

        def target() -> None:
            try:
                imported = import_module(module)
                sys.settrace(self._interrupt)
                result = work(imported)
                sys.settrace(None)
                outcome.set_result(result)
            except BaseException as error:
                sys.settrace(None)
                outcome.set_exception(error)

        self.check()
        threading.Thread(target=target, name="fgeo-algebra", daemon=True).start()
        try:
            return outcome.result(min(self._end - time.monotonic(), threading.TIMEOUT_MAX))
        except TimeoutError:
            raise TimeUp from None

    def _interrupt(self, frame: FrameType, event: str, argument: object) -> None:
        if time.monotonic() > self._end and _may_interrupt(frame):
            raise TimeUp


def _may_interrupt(frame: FrameType | None) -> bool:
    """Not during an import, which would be left half done, nor in a generator, whose closing drops exceptions."""
    if frame and frame.f_code.co_flags & inspect.CO_GENERATOR:
        return False
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame is None
