"""Geometry3K's logic forms, and the FormalGeo7K problems whose pictures they describe. Imports no torch."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from fgeo_parser.datasets.dataset import Dataset, Record
from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json
from fgeo_parser.intergps import Diagram

GOLD_FILES = {"refined": "diagram_gold_refined.json", "original": "diagram_gold.json"}
_UPSTREAM_FILES = {"refined": "diagram_logic_forms_annot_refined.json", "original": "diagram_logic_forms_annot.json"}
OFFICIAL_SPLITS = {"train": range(2101), "val": range(2101, 2401), "test": range(2401, 3002)}


def holds_labels(folder: Path) -> bool:
    return any((folder / name).is_file() for name in (*GOLD_FILES.values(), *_UPSTREAM_FILES.values()))


def find_labels(near: Path) -> Path:
    """The labels' folder: `near` itself, else $GEOMETRY3K, else `geometry3k` beside `near`."""
    if holds_labels(near):
        return near
    folder = Path(os.environ.get("GEOMETRY3K") or near.parent / "geometry3k").expanduser()
    if not holds_labels(folder):
        raise InputError(
            f"There are no Geometry3K labels in {folder}. Set GEOMETRY3K to a folder with {_UPSTREAM_FILES['refined']}."
        )
    return folder


def read_gold(folder: Path, gold: str = "refined") -> dict[int, Diagram]:
    """By Geometry3K id."""
    if gold not in GOLD_FILES:
        raise InputError(f"The gold is one of {', '.join(GOLD_FILES)}, not {gold!r}.")
    as_published = folder / _UPSTREAM_FILES[gold]
    return read_diagram_file(as_published if as_published.is_file() else folder / GOLD_FILES[gold])


def read_diagram_file(path: Path) -> dict[int, Diagram]:
    """A file as the Inter-GPS solver reads it: one object, keyed by problem id."""
    entries = read_json(path)
    if not isinstance(entries, dict) or not all(re.fullmatch(r"\s*[0-9]{1,18}\s*", key) for key in entries):
        raise InputError(f"{path} must be one JSON object that maps each problem's number to its diagram.")
    diagrams = {}
    for key, entry in entries.items():
        try:
            diagrams[int(key)] = Diagram.from_dict(entry)
        except InputError as error:
            raise InputError(f"Problem {key} of {path}: {error}") from error
    return diagrams


def geometry3k_id(record: Record) -> int | None:
    source = re.fullmatch(r"geometry3k-([0-9]+)", str(record.problem.extra.get("source")).strip().lower())
    return int(source[1]) if source else None


def with_gold(records: Iterable[Record], gold: dict[int, Diagram]) -> Iterator[tuple[Record, Diagram]]:
    """Those of the records that come from Geometry3K, each with its labels."""
    for record in records:
        if (key := geometry3k_id(record)) is not None and key in gold:
            yield record, gold[key]


def labelled(dataset: Dataset, split: str) -> list[tuple[Record, Diagram]]:
    """Each Geometry3K picture of a split, with its refined labels."""
    return list(with_gold(dataset.records(split), read_gold(find_labels(dataset.folder))))
