"""A dataset in FormalGeo's layout, on disk. Imports no torch, so that scoring stays light."""

import os
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fgeo_parser.cdl import Problem
from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json, read_jsonl

_LAYOUT = (
    "A dataset folder holds problems/<id>.json and diagrams/<id>.png, as FormalGeo7K version 1 or 2 does, and may "
    "hold splits.json and printed.jsonl. Set FORMALGEO7K to its path."
)
_TEXT_KEYS = {"en": "text_en", "zh": "text_cn"}


@dataclass(frozen=True)
class Record:
    id: int
    problem: Problem
    diagram: Path
    texts: dict[tuple[str, str], str]  # by wording ("templated" or "printed") and language ("en" or "zh")


def default_folder() -> Path:
    return Path(os.environ.get("FORMALGEO7K") or "data/formalgeo7k")


def evenly_spaced(records: Sequence[Record], limit: int | None) -> list[Record]:
    """At most `limit` records from all over the list, since a dataset's ids run source by source."""
    count = len(records) if limit is None else min(limit, len(records))
    return [records[place * len(records) // count] for place in range(count)]


class Dataset:
    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = Path(folder or default_folder()).expanduser().resolve()
        self._ids = sorted(int(path.stem) for path in self.folder.glob("problems/*.json") if path.stem.isdecimal())
        if not self._ids:
            raise InputError(f"There is no dataset in {self.folder}. {_LAYOUT}")

    @property
    def splits(self) -> list[str]:
        return list(self._splits)

    def ids(self, split: str) -> list[int]:
        if split not in self._splits:
            raise InputError(f"{self.folder} has no split '{split}'. It has: {', '.join(self._splits)}.")
        return list(self._splits[split])

    def records(self, split: str) -> list[Record]:
        return [self.record(problem_id) for problem_id in self.ids(split)]

    def record(self, problem_id: int) -> Record:
        problem = Problem.load(self.folder / "problems" / f"{problem_id}.json")
        texts = {}
        for language, key in _TEXT_KEYS.items():
            texts["templated", language] = problem.extra.get(f"problem_{key}")
            texts["printed", language] = self._printed.get(problem_id, {}).get(key)
        diagram = self.folder / "diagrams" / Path(str(problem.extra.get("problem_img") or f"{problem_id}.png")).name
        return Record(problem_id, problem, diagram, {k: v for k, v in texts.items() if isinstance(v, str) and v})

    def describe(self, split: str) -> dict[str, object]:
        """What a report must say about its data. A redrawn dataset's manifest has the percentage that was redrawn."""
        path = self.folder / "manifest.json"
        manifest = read_json(path) if path.exists() else None
        shares = manifest.get("redrawn_share") if isinstance(manifest, dict) else None
        share = {"redrawn_share": shares[split]} if isinstance(shares, dict) and split in shares else {}
        return {"data": str(self.folder), "split": split, **share}

    @cached_property
    def _splits(self) -> dict[str, list[int]]:
        path = self.folder / "splits.json"
        if not path.exists():
            ids = random.Random(0).sample(self._ids, len(self._ids))
            train, val = round(0.7 * len(ids)), round(0.85 * len(ids))
            return {"train": sorted(ids[:train]), "val": sorted(ids[train:val]), "test": sorted(ids[val:])}
        splits = read_json(path)
        if not isinstance(splits, dict) or not all(
            isinstance(ids, list) and all(isinstance(i, int) for i in ids) for ids in splits.values()
        ):
            raise InputError(f"{path} must map each split's name to a list of problem ids.")
        return splits

    @cached_property
    def _printed(self) -> dict[int, dict[str, object]]:
        path = self.folder / "printed.jsonl"
        rows = {}
        for number, row in read_jsonl(path) if path.exists() else ():
            if not isinstance(row, dict) or not isinstance(row.get("problem_id"), int):
                raise InputError(f"Line {number} of {path} has no problem_id.")
            rows[row["problem_id"]] = row
        return rows
