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
from lightning.pytorch.plugins.environments import LightningEnvironment
from lightning.pytorch.utilities.exceptions import MisconfigurationException, SIGTERMException
from tqdm.contrib.logging import logging_redirect_tqdm

from fgeo_parser.datasets.dataset import Record
from fgeo_parser.datasets.gdf86k import FormExamples
from fgeo_parser.errors import InputError
from fgeo_parser.files import write_json
from fgeo_parser.training.build import (
    detector_examples,
    new_model,
    open_dataset,
    split_records,
    text_examples,
    writes_forms,
)
from fgeo_parser.training.checkpoints import AtomicCheckpointIO, Checkpoints
from fgeo_parser.training.clock import CpuTimer
from fgeo_parser.training.examples.batches import Sampling
from fgeo_parser.training.examples.datamodule import ParserData
from fgeo_parser.training.examples.detector.examples import DetectorExamples
from fgeo_parser.training.examples.encoders import Encoder, PictureEncoder, TextEncoder
from fgeo_parser.training.examples.examples import DiagramExamples, Examples
from fgeo_parser.training.module import Optimization, ParserModule
from fgeo_parser.training.networks.weights import load_model, model_from_checkpoint, read_checkpoint
from fgeo_parser.training.reporting import Reporter, StepBar, make_loggers
from fgeo_parser.training.validation import DiagramValidation, FormValidation, TextValidation, Validation
from fgeo_parser.vision.outputs import CURRENT

log = logging.getLogger(__name__)

RESULT_FORMAT_VERSION = 1


def train(config: dict[str, Any], callbacks: tuple[Callback, ...] = ()) -> None:
    """Train as `config` says (conf/train.yaml, resolved), or go on from the checkpoint in its `run_dir`."""
    folder = Path(config["run_dir"])
    checkpoints = Checkpoints(folder, config["checkpoint_minutes"])
    module, data, left_out = _prepare(config, checkpoints.last)
    reporter = Reporter(config["trainer"]["log_every_n_steps"], config["wandb"]["table_rows"])
    trainer = _trainer(config, [checkpoints, reporter, *callbacks])
    _schedule(trainer, module, data, config)
    for logger in trainer.loggers:
        logger.log_hyperparams(config)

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
    if trainer.is_global_zero:
        result = {
            "format_version": RESULT_FORMAT_VERSION,
            "model": config["model"]["name"],
            "overrides": config["overrides"],
            "metrics": checkpoints.best_metrics,
            "best_checkpoint": str(checkpoints.best),
            "best_step": checkpoints.best_step,
            "steps": trainer.global_step,
            "left_out": left_out,
        }
        write_json(folder / "result.json", result)
        score = checkpoints.best_metrics["val/score"]
        log.info(
            f"The best weights, of step {checkpoints.best_step} with score {score:.1f}, are in {checkpoints.weights}."
        )


def _prepare(config: dict[str, Any], last: Path) -> tuple[ParserModule, ParserData, list[int]]:
    data, checks = config["data"], config["validation"]
    sampling = Sampling(data["batch_size"], data["augmentation"], data["copies"], data["length_pool"], config["seed"])
    dataset = open_dataset(data, Path(config["run_dir"]))
    records, held_out = split_records(config, dataset)

    reads_text = config["model"]["family"] == "t5"
    examples: Examples = text_examples(records, data["text"]) if reads_text else DiagramExamples(records)
    if writes_forms(config):
        examples = FormExamples(records, data["gdf86k"]["kind"])
    model = _model(config, last, records, examples)
    encoder: Encoder | DetectorExamples
    validation: Validation
    if reads_text:
        encoder = TextEncoder(examples, model)
        versions = data["text"]["wordings"], data["text"]["languages"]
        validation = TextValidation(held_out, *versions, checks["problems"], checks["batch_size"])
    else:
        detects = model.family == "detector"
        encoder = (
            detector_examples(config, dataset, records, model.outputs) if detects else PictureEncoder(examples, model)
        )
        scored_as = FormValidation if writes_forms(config) else DiagramValidation
        validation = scored_as(held_out, checks["problems"], checks["batch_size"])

    left_out = [records[index].id for index in encoder.left_out]
    if left_out:
        report = (
            f"{len(left_out)} of {len(records)} training problems are left out, such as problem {left_out[0]}. "
            f"{next(iter(encoder.left_out.values()))}"
        )
        if not len(encoder):
            raise InputError(report)
        log.warning(report)
    module = ParserModule(model, validation, Optimization(**config["optimizer"]), checks["beams"], config["seed"])
    return module, ParserData(encoder, sampling, len(validation.batches), data["workers"]), left_out


def _model(config: dict[str, Any], last: Path, records: list[Record], examples: Examples) -> Any:
    torch.manual_seed(config["seed"])
    model: Any
    if last.exists():
        checkpoint = read_checkpoint(last)
        log.info(f"Resuming from step {checkpoint['global_step']} of {last}.")
        model = model_from_checkpoint(checkpoint, last)
    elif config["init_from"]:
        model = load_model(config["init_from"])
        if model.family != config["model"]["family"]:
            raise InputError(f"{config['init_from']} holds a {model.family} model, not {config['model']['name']}.")
        if getattr(model, "slots", None) not in (None, config["data"]["text"]["slots"]):
            raise InputError(f"{config['init_from']} needs data.text.slots={str(model.slots).lower()}.")
        if getattr(model, "target", None) != config["model"].get("target"):
            raise InputError(f"{config['init_from']} needs model.target={getattr(model, 'target', None)}.")
        if model.family == "detector":
            model = model.with_outputs(CURRENT)
        log.info(f"Starting from {config['init_from']}, whose vocabularies and settings are kept: {model.settings()}")
    else:
        model = new_model(config, records, examples)
    if config["model"]["gradient_checkpointing"]:
        model.enable_gradient_checkpointing()
    if config["model"].get("freeze_vision"):
        model.get_submodule("vision").requires_grad_(False)
    return model.train()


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
            callbacks=[*callbacks, *[StepBar()] * bar],
            logger=make_loggers(Path(config["run_dir"]), config["model"]["name"], config["wandb"]),
            # Inside a Slurm job too, the one task starts the ranks.
            plugins=[LightningEnvironment(), AtomicCheckpointIO()],
            max_epochs=1,
            check_val_every_n_epoch=None,
            num_sanity_val_steps=0,
            enable_checkpointing=False,
            enable_model_summary=False,
            use_distributed_sampler=False,
        )
    except (MisconfigurationException, TypeError, ValueError) as error:
        raise InputError(f"The trainer's settings are refused: {' '.join(str(error).split())}") from None


def _schedule(trainer: Trainer, module: ParserModule, data: ParserData, config: dict[str, Any]) -> None:
    """Turn epochs into optimiser steps, now that the number of ranks is known."""
    each = trainer.accumulate_grad_batches
    module.steps_per_epoch = data.batches(ranks=trainer.world_size).per_epoch / each
    steps = config["trainer"]["max_steps"] or math.ceil(config["trainer"]["max_epochs"] * module.steps_per_epoch)
    trainer.fit_loop.epoch_loop.max_steps = steps
    trainer.val_check_interval = each * min(
        steps, config["validation"]["every_steps"] or math.ceil(module.steps_per_epoch)
    )
    parameters = sum(parameter.numel() for parameter in module.parameters())
    log.info(
        f"{config['model']['name']}: {parameters / 1e6:.1f}M parameters, {len(data.encoder):,} problems, "
        f"{steps:,} steps ({steps / module.steps_per_epoch:.1f} epochs), {trainer.precision} on {trainer.world_size} "
        f"{trainer.strategy.root_device.type} device(s). Writing to {config['run_dir']}."
    )
