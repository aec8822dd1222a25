"""A run's time limit, by the wall clock or in CPU time."""

import math
import time
from datetime import timedelta
from typing import Any

from lightning import Trainer
from lightning.pytorch.callbacks import Timer


class CpuTimer(Timer):
    """Counts the CPU time of the training process, so that a budget means the same on a busy machine."""

    def __init__(self, minutes: float) -> None:
        super().__init__(timedelta(minutes=minutes))
        self._cpu_at_start: float | None = None

    def on_train_start(self, trainer: Trainer, pl_module: Any) -> None:
        self._cpu_at_start = time.process_time()

    def time_elapsed(self, stage: str = "train") -> float:
        if stage != "train":
            return 0.0
        now = 0.0 if self._cpu_at_start is None else time.process_time() - self._cpu_at_start
        return self._offset + now  # the offset is what a resumed run had spent


def clock(trainer: Trainer) -> tuple[float, float]:
    """The seconds spent and left under the run's time limit."""
    for timer in trainer.callbacks:  # type: ignore[attr-defined]
        if isinstance(timer, Timer) and (left := timer.time_remaining()) is not None:
            return timer.time_elapsed(), left
    return 0.0, math.inf
