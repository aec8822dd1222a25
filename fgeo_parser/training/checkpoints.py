"""Keeping a run's latest state, to resume from, and its best weights."""

import math
import time
from pathlib import Path
from typing import Any

import torch
from lightning import Callback, Trainer
from lightning.pytorch.plugins import TorchCheckpointIO

from fgeo_parser.files import atomic_path
from fgeo_parser.training.networks.weights import save_weights


class Checkpoints(Callback):
    """Writes checkpoints/last.ckpt, checkpoints/best.ckpt and weights/ in the run's folder.

    Lightning's own callback may save between the batches of one optimiser step, and loses their gradients.
    With `patience`, the run ends after so many validations with no better score.
    """

    def __init__(self, folder: Path, minutes: float, patience: int | None = None) -> None:
        self.last = folder / "checkpoints" / "last.ckpt"
        self.best = folder / "checkpoints" / "best.ckpt"
        self.weights = folder / "weights"
        self.best_metrics: dict[str, float] = {}
        self.best_step = 0
        self.since_gain = 0  # validations
        self._patience = patience or math.inf
        self._seconds = 60 * minutes
        self._saved_at = time.monotonic()

    def on_fit_start(self, trainer: Trainer, pl_module: Any) -> None:
        trainer.should_stop = trainer.should_stop or self.since_gain >= self._patience

    def on_train_batch_end(self, trainer: Trainer, pl_module: Any, outputs: Any, batch: Any, batch_idx: int) -> None:
        assert trainer.val_check_batch
        done = batch_idx + 1
        if trainer.global_step == trainer.max_steps:
            trainer.should_stop = True  # which makes Lightning validate once more
        # Where validation comes next, the checkpoint follows it: a resumed run would skip it.
        if trainer.should_stop or done % trainer.val_check_batch == 0 or done % trainer.accumulate_grad_batches:
            return
        if trainer.strategy.broadcast(trainer.received_sigterm or time.monotonic() - self._saved_at >= self._seconds):
            self._save_last(trainer)

    def on_validation_end(self, trainer: Trainer, pl_module: Any) -> None:
        gain = pl_module.metrics["val/score"] - self.best_metrics.get("val/score", -math.inf)
        self.since_gain = 0 if gain > 0 else self.since_gain + 1
        trainer.should_stop = trainer.should_stop or self.since_gain >= self._patience
        if gain >= 0:
            self.best_metrics, self.best_step = pl_module.metrics, trainer.global_step
            trainer.save_checkpoint(self.best, weights_only=True)
            if trainer.is_global_zero:
                save_weights(pl_module.model, self.weights)
        self._save_last(trainer)

    def _save_last(self, trainer: Trainer) -> None:
        trainer.save_checkpoint(self.last, weights_only=False)
        self._saved_at = time.monotonic()

    def state_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("best_metrics", "best_step", "since_gain")}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        vars(self).update(state_dict)


class AtomicCheckpointIO(TorchCheckpointIO):
    """Writes straight to a temporary file. Lightning's own first holds a copy in memory: 5 GB for BLIP-L."""

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None) -> None:
        with atomic_path(path) as temporary, temporary.open("wb") as file:
            torch.save(checkpoint, file)
