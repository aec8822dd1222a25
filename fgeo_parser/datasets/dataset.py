"""A dataset in FormalGeo's layout, on disk. Imports no torch, so that scoring stays light."""

import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.splits import Splits, official_splits, our_splits, random_splits, read_splits
from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json, read_jsonl

log = logging.getLogger(__name__)

FORMALGEO7K = "formalgeo7k"
_LAYOUT = (
    "A dataset folder holds problems/<id>.json and diagrams/<id>.png, as FormalGeo7K version 1 or 2 does, and may "
    "hold splits.json and printed.jsonl. Set FORMALGEO7K to its path. docs/datasets.md says where to download it."
)
_MAX_OFFICIAL_NUMBER = 10**6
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

    @cached_property
    def name(self) -> str:
        """Datasets of one name mean the same problem by the same id."""
        if str(self._object("info.json").get("dataset_name")).lower().startswith(FORMALGEO7K):
            return FORMALGEO7K
        if set(self._ids).issuperset(our_splits()["test"]):  # a copy that has lost its info.json
            first = self.record(our_splits()["test"][0])
            if str(first.problem.extra.get("source")).lower().startswith("geometry3k"):
                return FORMALGEO7K
        return str(self._object("manifest.json").get("ids_of") or self.folder)

    @property
    def all_ids(self) -> list[int]:
        return list(self._ids)

    @property
    def splits(self) -> list[str]:
        """Those that share no problem. The official ones cut across them, and are not listed."""
        return list(self._division[0])

    def ids(self, split: str) -> list[int]:
        splits = self._official | self._division[0]
        if split not in splits:
            raise InputError(f"{self.folder} has no split '{split}'. It has: {', '.join(sorted(splits))}.")
        return list(splits[split])

    def split_origin(self, split: str) -> str:
        return self._division[1] if split in self.splits else "FormalGeo's official split"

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
        shares = self._object("manifest.json").get("redrawn_share")
        share = {"redrawn_share": shares[split]} if isinstance(shares, dict) and split in shares else {}
        return {"data": str(self.folder), "split": split, "split_origin": self.split_origin(split), **share}

    @cached_property
    def _division(self) -> tuple[Splits, str]:
        """The splits, and where they come from."""
        ours, path = "FGeo-Parser's split of FormalGeo7K", self.folder / "splits.json"
        if path.exists():
            splits = read_splits(path)
            return splits, ours if splits == our_splits() else "the folder's splits.json"
        if self.name == FORMALGEO7K:
            splits = self._present(our_splits())
            if absent := sum(map(len, our_splits().values())) - sum(map(len, splits.values())):
                log.warning(f"{self.folder} lacks {absent:,} problems of {ours}, so its scores are not comparable.")
                return splits, f"{ours}, less {absent:,} absent problems"
            return splits, ours
        log.warning(f"{self.folder} has no splits.json, so it is split at random. Adding a problem changes each split.")
        return random_splits(self._ids), "a random 70/15/15 split"

    @cached_property
    def _official(self) -> Splits:
        info = self._object("info.json")
        shares = info.get("problem_split")
        numbers: list[Any] = [info.get("problem_number"), *shares] if isinstance(shares, list) else []
        if len(numbers) != 5 or not all(isinstance(n, int) and 0 < n <= _MAX_OFFICIAL_NUMBER for n in numbers):
            return {}
        return self._present(official_splits(*numbers))

    def _present(self, splits: Splits) -> Splits:
        present = set(self._ids)
        return {name: [key for key in ids if key in present] for name, ids in splits.items()}

    def _object(self, file: str) -> dict[str, Any]:
        content = read_json(self.folder / file) if (self.folder / file).exists() else {}
        return content if isinstance(content, dict) else {}

    @cached_property
    def _printed(self) -> dict[int, dict[str, object]]:
        path = self.folder / "printed.jsonl"
        rows = {}
        for number, row in read_jsonl(path) if path.exists() else ():
            if not isinstance(row, dict) or not isinstance(row.get("problem_id"), int):
                raise InputError(f"Line {number} of {path} has no problem_id.")
            rows[row["problem_id"]] = row
        return rows
