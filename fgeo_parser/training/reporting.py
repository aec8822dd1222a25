"""Telling how a run goes: lines of text, a CSV file, and Weights & Biases."""

import logging
import time
from pathlib import Path
from typing import Any

from lightning import Callback, Trainer
from lightning.pytorch.callbacks import TQDMProgressBar
from lightning.pytorch.loggers import CSVLogger, Logger, WandbLogger
from PIL import ImageOps

from fgeo_parser.training import dashboard
from fgeo_parser.training.clock import clock
from fgeo_parser.training.ranks import is_first_rank
from fgeo_parser.vision.picture import load_picture

log = logging.getLogger(__name__)

_TABLE_PICTURE_SIZE = (384, 384)


def make_loggers(folder: Path, name: str, wandb: dict[str, Any]) -> list[Logger]:
    """A CSV log always, with a new version for each resumption, and W&B unless it is disabled."""
    loggers: list[Logger] = [CSVLogger(folder, name="csv")]
    if wandb["mode"] != "disabled" and is_first_rank():
        options = dashboard.run_options(folder, wandb)
        loggers.append(WandbLogger(name=name, save_dir=folder, offline=wandb["mode"] == "offline", **options))
    return loggers


class StepBar(TQDMProgressBar):
    """One bar for the whole run, which Lightning would call "Epoch 0"."""

    def on_train_epoch_start(self, trainer: Trainer, *args: Any) -> None:
        super().on_train_epoch_start(trainer, *args)
        self.train_progress_bar.set_description("Training")

    def get_metrics(self, trainer: Trainer, pl_module: Any) -> dict[str, Any]:
        return dict(trainer.progress_bar_metrics)


class Reporter(Callback):
    """Logs each validation's metrics and a table of examples. Without a progress bar, it also prints the loss."""

    def __init__(self, every_steps: int, table_rows: int) -> None:
        self._every_steps = every_steps
        self._table_rows = table_rows
        self._losses: list[Any] = []
        self._started = (0.0, 0)

    def on_train_start(self, trainer: Trainer, pl_module: Any) -> None:
        self._started = (time.monotonic(), trainer.global_step)

    def on_train_batch_end(self, trainer: Trainer, pl_module: Any, outputs: Any, batch: Any, batch_idx: int) -> None:
        if trainer.progress_bar_callback or not trainer.is_global_zero:
            return
        each, step = trainer.accumulate_grad_batches, trainer.global_step
        self._losses.append(outputs["loss"] * each)  # Lightning has divided it
        if (batch_idx + 1) % (each * self._every_steps) == 0:
            pace = (time.monotonic() - self._started[0]) / (step - self._started[1])
            loss = sum(self._losses) / len(self._losses)
            minutes = min(pace * (trainer.max_steps - step), clock(trainer)[1]) / 60
            log.info(f"step {step}/{trainer.max_steps}  loss {loss:.4f}  {pace:.2f} s/step  {minutes:.0f} min left")
            self._losses.clear()

    def on_validation_end(self, trainer: Trainer, pl_module: Any) -> None:
        if not trainer.is_global_zero:
            return
        whole = pl_module.validation.parts[-1]
        shown = (f"{whole}_match", f"{whole}_exact", "totally_same", "score")
        figures = [f"{key[4:]} {value:.1f}" for key, value in pl_module.metrics.items() if key.endswith(shown)]
        log.info(f"step {trainer.global_step}  val: {', '.join(figures)}")
        for logger in trainer.loggers:
            logger.log_metrics(pl_module.metrics, step=trainer.global_step)
            logger.save()
            if isinstance(logger, WandbLogger) and self._table_rows:
                logger.log_metrics(self._examples(pl_module, logger.experiment), step=trainer.global_step)

    def _examples(self, module: Any, run: Any) -> dict[str, Any]:
        import wandb

        validation, rows, pictures = module.validation, [], []
        for name, records in validation.sets.items():
            for record in records[:: max(1, len(records) // self._table_rows)][: self._table_rows]:
                predicted = module.predictions[name][record.id]
                cdl = ["\n".join(validation.statements(problem)) for problem in (predicted, record.problem)]
                rows.append([record.id, name, validation.text(name, record), *cdl, "\n".join(predicted.warnings)])
                if record.diagram.exists():  # the text parser trains without pictures too
                    picture = ImageOps.pad(load_picture(record.diagram), _TABLE_PICTURE_SIZE, color="white")
                    pictures.append(wandb.Image(picture, caption=f"{record.id}: {cdl[0]}"))
        columns = ["id", "set", "text", "predicted", "gold", "warnings"]
        examples = {"val/examples": dashboard.table(run, "val/examples", columns, rows)}
        return examples | {"val/pictures": pictures} if pictures else examples
