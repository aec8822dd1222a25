"""One training run, from its configuration to result.json."""

import logging
import math
import sys
import warnings
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from lightning import Callback, Trainer
from lightning.pytorch.plugins.environments import (
    ClusterEnvironment,
    LightningEnvironment,
    SLURMEnvironment,
    TorchElasticEnvironment,
)
from lightning.pytorch.utilities.exceptions import MisconfigurationException, SIGTERMException
from tqdm.contrib.logging import logging_redirect_tqdm

from fgeo_parser.errors import InputError
from fgeo_parser.files import write_json
from fgeo_parser.training.checkpoints import AtomicCheckpointIO, Checkpoints
from fgeo_parser.training.clock import CpuTimer
from fgeo_parser.training.examples.datamodule import ParserData
from fgeo_parser.training.module import ParserModule
from fgeo_parser.training.preparation import prepare
from fgeo_parser.training.ranks import started_by
from fgeo_parser.training.reporting import Reporter, StepBar, make_loggers

log = logging.getLogger(__name__)

RESULT_FORMAT_VERSION = 1


def train(config: dict[str, Any], callbacks: tuple[Callback, ...] = ()) -> None:
    """Train as `config` says (conf/train.yaml, resolved), or go on from the checkpoint in its `run_dir`."""
    folder = Path(config["run_dir"])
    checkpoints = Checkpoints(folder, config["checkpoint_minutes"], config["validation"]["patience"])
    prepared = prepare(config, checkpoints.last)
    module, data = prepared.module, prepared.data
    reporter = Reporter(config["trainer"]["log_every_n_steps"], config["wandb"]["table_rows"])
    trainer = _trainer(config, [checkpoints, reporter, *callbacks])
    _schedule(trainer, module, data, config)
    for logger in trainer.loggers:
        logger.log_hyperparams({**config, "splits": prepared.splits})

    resume = checkpoints.last if checkpoints.last.exists() else None
    status = "failed"
    try:
        with warnings.catch_warnings(), logging_redirect_tqdm() if trainer.progress_bar_callback else nullcontext():
            # The loader does resume, by the batch's number; the rest is advice that our own settings overrule.
            warnings.filterwarnings("ignore", ".*(not resumable|does not have many workers|smaller than the logging)")
            warnings.filterwarnings("ignore", ".*LeafSpec")  # between Lightning and PyTorch
            trainer.fit(module, datamodule=data, ckpt_path=resume, weights_only=True)
        status = "success"
    except SIGTERMException:  # Lightning would exit as if all had gone well
        sys.exit(f"Stopped at step {trainer.global_step}. The same command with the same output_dir resumes.")
    finally:
        if trainer.is_global_zero and len(trainer.loggers) > 1:  # else a sweep's next job would join this W&B run
            trainer.loggers[1].experiment.finish(exit_code=int(status != "success"))  # type: ignore[attr-defined]

    if not checkpoints.best_metrics or trainer.global_step > trainer.max_steps:
        raise InputError(f"{folder} is already at step {trainer.global_step}. Ask for a longer run than that.")
    if trainer.global_step < trainer.max_steps and not trainer.should_stop:  # a time limit and patience set that
        raise InputError(f"The run ended at step {trainer.global_step} of {trainer.max_steps}, short of its length.")
    if trainer.is_global_zero:
        result = {
            "format_version": RESULT_FORMAT_VERSION,
            "model": config["model"]["name"],
            "overrides": config["overrides"],
            "splits": prepared.splits,
            "metrics": checkpoints.best_metrics,
            "best_checkpoint": str(checkpoints.best),
            "best_step": checkpoints.best_step,
            "steps": trainer.global_step,
            "left_out": prepared.left_out,
        }
        write_json(folder / "result.json", result)
        score = checkpoints.best_metrics["val/score"]
        log.info(
            f"The best weights, of step {checkpoints.best_step} with score {score:.1f}, are in {checkpoints.weights}."
        )


def _trainer(config: dict[str, Any], callbacks: list[Callback]) -> Trainer:
    options = {key: value for key, value in config["trainer"].items() if key not in ("max_epochs", "max_steps")}
    minutes, counted = options.pop("max_minutes", None), options.pop("clock", "wall")
    if minutes and counted == "cpu":
        callbacks = [CpuTimer(minutes), *callbacks]
    elif minutes:
        options["max_time"] = timedelta(minutes=minutes)
    if options["precision"] == "auto":
        on_gpu = options["accelerator"] != "cpu" and torch.cuda.is_available()
        # Never float16: T5's activations overflow it.
        options["precision"] = "bf16-mixed" if on_gpu and torch.cuda.is_bf16_supported(False) else "32-true"
    bar = options.setdefault("enable_progress_bar", sys.stdout.isatty())
    try:
        return Trainer(
            **options,
            default_root_dir=config["run_dir"],
            callbacks=[*callbacks, StepBar()] if bar else callbacks,
            logger=make_loggers(
                Path(config["run_dir"]), config.get("run_name", config["model"]["name"]), config["wandb"]
            ),
            plugins=[_cluster(), AtomicCheckpointIO()],
            max_epochs=1,
            check_val_every_n_epoch=None,
            num_sanity_val_steps=0,
            enable_checkpointing=False,
            enable_model_summary=False,
            use_distributed_sampler=False,
        )
    except (MisconfigurationException, RuntimeError, TypeError, ValueError) as error:
        raise InputError(f"The trainer's settings are refused: {' '.join(str(error).split())}") from None


def _cluster() -> ClusterEnvironment:
    if started_by() == "slurm":
        return SLURMEnvironment(auto_requeue=False)  # it would resume from checkpoints of its own
    return TorchElasticEnvironment() if started_by() == "torchrun" else LightningEnvironment()


def _schedule(trainer: Trainer, module: ParserModule, data: ParserData, config: dict[str, Any]) -> None:
    """Turn epochs into optimiser steps, now that the number of ranks is known."""
    each = trainer.accumulate_grad_batches
    module.steps_per_epoch = data.batches(ranks=trainer.world_size).per_epoch / each
    steps = config["trainer"]["max_steps"] or math.ceil(config["trainer"]["max_epochs"] * module.steps_per_epoch)
    trainer.fit_loop.epoch_loop.max_steps = steps
    trainer.val_check_interval = each * min(
        steps, config["validation"]["every_steps"] or math.ceil(module.steps_per_epoch)
    )
    problems = "fresh figures" if config["data"]["name"] == "curriculum" else f"{len(data.encoder):,} problems"
    parameters = sum(parameter.numel() for parameter in module.parameters())
    log.info(
        f"{config['model']['name']}: {parameters / 1e6:.1f}M parameters, {problems}, "
        f"{steps:,} steps ({steps / module.steps_per_epoch:.1f} epochs), {trainer.precision} on {trainer.world_size} "
        f"{trainer.strategy.root_device.type} device(s). Writing to {config['run_dir']}."
    )
