"""GDF86K, Geo-TinyLLaVA's training set: distinct pictures, each with many spellings of its logic forms."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from fgeo_parser.datasets.dataset import Dataset, Record
from fgeo_parser.datasets.geometry3k import find_labels, geometry3k_id, read_gold, with_gold
from fgeo_parser.errors import InputError
from fgeo_parser.files import write_json, write_jsonl
from fgeo_parser.intergps import to_diagram, vary
from fgeo_parser.intergps.forms import readable
from fgeo_parser.intergps.sequence import INSTRUCTION, join_forms
from fgeo_parser.intergps.spellings import KINDS
from fgeo_parser.vision.picture import load_picture

FORMAT_VERSION = 1
HASH_DISTANCE = 4
_HASH_SIDE = 16


class FormExamples:
    """The path of each record's picture, with its logic forms. The records come from `with_forms`."""

    def __init__(self, records: Sequence[Record], kind: str) -> None:
        self.records, self._kind = records, kind
        self._forms = [readable(to_diagram(record.problem).forms) for record in records]

    def __len__(self) -> int:
        return len(self.records)

    def draw(self, index: int, rng: random.Random | None) -> tuple[Path, str]:
        forms = self._forms[index]
        return self.records[index].diagram, join_forms(forms if rng is None else vary(forms, self._kind, rng))


def with_forms(dataset: Dataset, split: str) -> list[Record]:
    """The records whose picture has known logic forms, which `to_diagram(record.problem)` gives.

    Those are Geometry3K's, with its refined labels, or else the problems that have a figure, as generated ones do.
    """
    records = dataset.records(split)
    if any(geometry3k_id(record) is not None for record in records):
        pairs = with_gold(records, read_gold(find_labels(dataset.folder)))
        records = [replace(r, problem=replace(r.problem, extra=r.problem.extra | gold.to_dict())) for r, gold in pairs]
    else:
        records = [record for record in records if record.problem.figure]
    if not records:
        raise InputError(f"The '{split}' split of {dataset.folder} has no problem from Geometry3K, or with a figure.")
    return records


def average_hash(picture: Image.Image) -> int:
    """One bit for each cell of a small grid: whether it is brighter than the whole picture."""
    cells = np.asarray(picture.convert("L").resize((_HASH_SIDE, _HASH_SIDE), Image.Resampling.BOX))
    return int.from_bytes(np.packbits(cells > cells.mean()).tobytes())


def distinct_pictures(records: Sequence[Record], distance: int | None = HASH_DISTANCE) -> list[Record]:
    """Drops each record whose picture's hash is within `distance` bits of an earlier one that was kept."""
    if distance is None:
        return list(records)
    kept: dict[int, Record] = {}
    for record in records:
        bits = average_hash(load_picture(record.diagram))
        if all((bits ^ other).bit_count() > distance for other in kept):
            kept[bits] = record
    return list(kept.values())


def write_gdf86k(dataset: Dataset, folder: Path, copies: int, distance: int, seed: int) -> dict[str, Any]:
    """Writes one file of conversations for each kind, from `train`, and returns the manifest."""
    if folder.is_dir() and any(folder.glob("[!.]*")):
        raise InputError(f"{folder} is not empty. Use a new folder.")
    labelled = with_forms(dataset, "train")
    records = distinct_pictures(labelled, distance)
    for kind in KINDS:
        write_jsonl(folder / f"{kind}.jsonl", _conversations(FormExamples(records, kind), copies, seed))
    manifest = {
        "format_version": FORMAT_VERSION,
        "recipe": {"data": str(dataset.folder), "copies": copies, "hash_distance": distance, "seed": seed},
        "near_duplicates": len(labelled) - len(records),
        "pairs_of_each_kind": copies * len(records),
        "ids": [record.id for record in records],
    }
    write_json(folder / "manifest.json", manifest)
    return manifest


def _conversations(examples: FormExamples, copies: int, seed: int) -> Iterator[dict[str, Any]]:
    """In LLaVA's layout, with each picture's path from the dataset's folder."""
    for index, record in enumerate(examples.records):
        rng = random.Random(repr((seed, record.id)))
        for copy in range(copies):
            path, target = examples.draw(index, rng)
            turns = [{"from": "human", "value": f"<image>\n{INSTRUCTION}"}, {"from": "gpt", "value": target}]
            yield {"id": f"{record.id}_{copy}", "image": f"{path.parent.name}/{path.name}", "conversations": turns}
