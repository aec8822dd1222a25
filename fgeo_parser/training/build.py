"""From a run's configuration to its dataset, vocabularies and model."""

import logging
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import portalocker

from fgeo_parser.datasets.dataset import Dataset, Record, default_folder, evenly_spaced
from fgeo_parser.datasets.gdf86k import distinct_pictures, with_forms
from fgeo_parser.errors import InputError
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.runtime.source_tokenizer import train_source_tokenizer
from fgeo_parser.training.examples.detector.examples import DetectorExamples
from fgeo_parser.training.examples.detector.pseudo_labels import real_pictures
from fgeo_parser.training.examples.examples import DiagramExamples, Examples, sample
from fgeo_parser.training.examples.text.examples import TextExamples
from fgeo_parser.training.networks.blip import BlipCaptioner
from fgeo_parser.training.networks.detector import Detector
from fgeo_parser.training.networks.language_tokenizer import LanguageTokenizer
from fgeo_parser.training.networks.network import Network
from fgeo_parser.training.networks.text_model import TextModel
from fgeo_parser.vision.outputs import CURRENT, Outputs

log = logging.getLogger(__name__)

_GENERATING_SECONDS = 24 * 3600
_LENGTH_MARGIN = 1.25  # over the longest training target, where the limit is left to the data


def open_dataset(data: dict[str, Any], run_folder: Path) -> Dataset:
    found = data["folder"] or default_folder().exists()
    if data["name"] == "formalgeo7k" or (data["name"] == "auto" and found):
        dataset = Dataset(data["folder"])
        log.info(f"Training on the dataset in {dataset.folder}.")
        return dataset
    from fgeo_parser.datasets.generated import generated_dataset

    reason = f"There is no dataset in {default_folder()} (set FORMALGEO7K). " if data["name"] == "auto" else ""
    count = data["generated_problems"]
    run_folder.mkdir(parents=True, exist_ok=True)
    if data["name"] == "curriculum":
        log.info(f"Training on fresh figures, and validating on a split of {count:,} generated problems.")
    else:
        log.info(f"{reason}Training on {count:,} generated problems.")
    with portalocker.Lock(run_folder / ".generating", timeout=_GENERATING_SECONDS):  # ranks may start together
        return generated_dataset(run_folder / "generated", count, 0)


def writes_forms(config: dict[str, Any]) -> bool:
    return config["model"].get("target") == "logic_forms"


def split_records(config: dict[str, Any], dataset: Dataset) -> tuple[list[Record], list[Record]]:
    """The problems to train on, and those to validate on."""
    data, split = config["data"], config["validation"]["split"]
    read = with_forms if writes_forms(config) else Dataset.records
    records = evenly_spaced(read(dataset, data["split"]), data["train_problems"])
    if not records:
        raise InputError(f"The '{data['split']}' split of {dataset.folder} is empty.")
    if writes_forms(config):
        labelled, records = len(records), distinct_pictures(records, data["gdf86k"]["hash_distance"])
        log.info(f"{labelled - len(records):,} of {labelled:,} pictures are near-duplicates, and are not used.")
    log.info(f"Splits: '{data['split']}' and '{split}', from {dataset.split_origin(data['split'])}.")
    if split == "train":
        return records, records
    held_out = read(dataset, split)
    if seen := len({record.id for record in records} & {record.id for record in held_out}):
        log.warning(f"{seen:,} problems of '{split}' are trained on, so its scores will be too high.")
    return records, held_out


def text_examples(records: Sequence[Record], text: dict[str, Any]) -> TextExamples:
    return TextExamples(records, **{**text, "rewrites": text["rewrites"] and Path(text["rewrites"])})


def detector_examples(
    config: dict[str, Any], dataset: Dataset, records: Sequence[Record], outputs: Outputs
) -> DetectorExamples:
    model, side = config["model"], config["data"]["image_size"]
    if side % 16 or model["gradient_checkpointing"]:
        raise InputError(
            "The detector needs a data.image_size that is a multiple of 16, and no gradient checkpointing."
        )
    pictures = real_pictures(config, dataset, records)
    log.info(f"{len({picture.path for picture in pictures}):,} real pictures have labels.")
    examples = DetectorExamples(pictures, len(records), side, model["real_share"], outputs, model["replays"])
    if workers := config["data"]["workers"]:
        examples.preload(workers)
    return examples


def train_geotokenizer(records: Sequence[Record]) -> GeoTokenizer:
    """The vocabulary of every kind of target. It depends on the records alone, so both parsers get the same."""
    worded = [record for record in records if record.texts]
    wordings, languages = (
        sorted({version[part] for r in worded for version in r.texts}, reverse=True) for part in (0, 1)
    )
    targets = [target for _, target in sample(DiagramExamples(records), 0)]
    if worded:
        targets += [target for _, target in sample(TextExamples(worded, wordings, languages), 0)]
        slotted = TextExamples(worded, wordings, languages, slots=True, paraphrase=0.5)
        targets += [target for _, target in sample(slotted, 1)]
    return GeoTokenizer.train(targets)


def new_model(config: dict[str, Any], records: Sequence[Record], examples: Examples) -> Network:
    model, data = config["model"], config["data"]
    if model["family"] == "detector":
        return Detector(model["architecture"], CURRENT.to_json())
    pairs = list(sample(examples, 2 if model["family"] == "t5" else 0))
    targets = [target for _, target in pairs]
    if model["family"] == "tinyllava":
        return _tinyllava(config, targets)
    tokenizer = train_geotokenizer(records)
    limit = _length_limit(data, tokenizer, targets)
    if model["family"] == "t5":
        sources, slots = [source for source, _ in pairs], data["text"]["slots"]
        if model["pretrained"]:
            return TextModel.from_pretrained(model["pretrained"], tokenizer, sources, limit, slots, model["dropout"])
        source_tokenizer = train_source_tokenizer(sources, model["source_vocabulary"])
        architecture = {**model["architecture"], "dropout_rate": model["dropout"]}
        return TextModel(tokenizer, source_tokenizer, architecture, limit, slots)
    if model["family"] == "blip":
        statistics = model["architecture"].get("pixel_statistics", "clip")
        if model["pretrained"]:
            return BlipCaptioner.from_pretrained(model["pretrained"], tokenizer, limit, data["image_size"], statistics)
        return BlipCaptioner(tokenizer, model["architecture"], limit, data["image_size"])
    from fgeo_parser.training.networks.resnet_lstm import ResNetLSTM  # timm is slow to import

    captioner = ResNetLSTM(tokenizer, model["architecture"], limit, data["image_size"])
    if model["pretrained"]:
        captioner.load_backbone(model["pretrained"])
    return captioner


def _length_limit(data: dict[str, Any], tokenizer: GeoTokenizer, targets: Sequence[str]) -> int:
    lengths = (len(tokenizer.backend.encode(target)) + 1 for target in targets)
    return data["max_target_tokens"] or math.ceil(_LENGTH_MARGIN * max(lengths))


def _tinyllava(config: dict[str, Any], targets: Sequence[str]) -> Network:
    from fgeo_parser.training.networks.tinyllava import TinyLlava
    from fgeo_parser.training.networks.tinyllava_loading import load_tinyllava, published_tokenizer

    model, name = config["model"], config["model"]["pretrained"]
    tokenizer = LanguageTokenizer(*published_tokenizer(name)) if name else LanguageTokenizer.train(targets)
    settings = {
        "language_tokenizer": tokenizer.backend,
        "end_token": tokenizer.end_token,
        "architecture": model["architecture"],
        "max_target_tokens": _length_limit(config["data"], tokenizer, targets),
        "image_size": config["data"]["image_size"],
        "target": model["target"],
        "beams": config["validation"]["beams"],
    }
    return load_tinyllava(name, model["pretrained_vision"], **settings) if name else TinyLlava(**settings)
