"""Putting a run's model, examples and validation together."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from fgeo_parser.datasets.dataset import Record
from fgeo_parser.datasets.gdf86k import FormExamples
from fgeo_parser.datasets.trained_on import record_training
from fgeo_parser.errors import InputError
from fgeo_parser.training.build import (
    detector_examples,
    new_model,
    open_dataset,
    split_records,
    text_examples,
    writes_forms,
)
from fgeo_parser.training.examples.batches import Sampling
from fgeo_parser.training.examples.curriculum import Curriculum
from fgeo_parser.training.examples.datamodule import CurriculumData, ParserData
from fgeo_parser.training.examples.detector.examples import DetectorExamples
from fgeo_parser.training.examples.encoders import Encoder, PictureEncoder, TextEncoder
from fgeo_parser.training.examples.examples import DiagramExamples, Examples
from fgeo_parser.training.module import Optimization, ParserModule
from fgeo_parser.training.networks.weights import load_model, model_from_checkpoint, read_checkpoint
from fgeo_parser.training.ranks import is_first_rank
from fgeo_parser.training.validation import DiagramValidation, FormValidation, TextValidation, Validation
from fgeo_parser.vision.outputs import CURRENT

log = logging.getLogger(__name__)


@dataclass
class Prepared:
    module: ParserModule
    data: ParserData
    left_out: list[int]  # the ids of training problems that do not fit the model
    splits: dict[str, str]


def prepare(config: dict[str, Any], last: Path) -> Prepared:
    data, checks = config["data"], config["validation"]
    sampling = Sampling(data["batch_size"], data["augmentation"], data["copies"], data["length_pool"], config["seed"])
    folder = Path(config["run_dir"])
    dataset = open_dataset(data, folder)
    records, held_out = split_records(config, dataset)

    reads_text = config["model"]["family"] == "t5"
    examples: Examples = (
        text_examples(records, data["text"]) if reads_text else DiagramExamples(records, data["rename_along_lines"])
    )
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
            detector_examples(config, dataset, records, model.outputs)
            if detects
            else PictureEncoder(examples, model, folder / "pictures")
        )
        scored_as = FormValidation if writes_forms(config) else DiagramValidation
        validation = scored_as(held_out, checks["problems"], checks["batch_size"])

    fresh = data["name"] == "curriculum"
    left_out = [] if fresh else [records[index].id for index in encoder.left_out]
    if left_out:
        report = (
            f"{len(left_out)} of {len(records)} training problems are left out, such as problem {left_out[0]}. "
            f"{next(iter(encoder.left_out.values()))}"
        )
        if not len(encoder):
            raise InputError(report)
        log.warning(report)
    module = ParserModule(model, validation, Optimization(**config["optimizer"]), checks["beams"], config["seed"])
    splits = {"train": data["split"], "validation": checks["split"], "origin": dataset.split_origin(data["split"])}
    loading = encoder, sampling, len(validation.batches), data["workers"]
    if is_first_rank():
        record_training(folder / "weights", dataset, [] if fresh else [r.id for r in records], config["init_from"])
    served = CurriculumData(Curriculum(**data["curriculum"]), model, *loading) if fresh else ParserData(*loading)
    return Prepared(module, served, left_out, splits)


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
    _apply_run_settings(model, config["model"], is_new=not last.exists())
    return model.train()


def _apply_run_settings(model: Any, settings: dict[str, Any], is_new: bool) -> None:
    """Those that do not depend on where the weights came from."""
    if settings.get("lora_rank") and is_new and not model.lora_rank:
        model.add_adapters(settings["lora_rank"])
    if settings["gradient_checkpointing"]:
        model.enable_gradient_checkpointing()
    if settings.get("freeze_vision"):
        model.get_submodule("vision").requires_grad_(False)
    if model.family == "blip":
        model.regularise(settings.get("dropout", 0.0), settings.get("stochastic_depth", 0.0))
    for key in ("label_smoothing", "repetition_penalty"):
        if key in settings:
            setattr(model, key, settings[key])
