"""Which problems are trained on, and which are held out."""

import random
from collections.abc import Sequence
from pathlib import Path

from fgeo_parser.errors import InputError
from fgeo_parser.files import read_json

Splits = dict[str, list[int]]

_OURS = Path(__file__).with_name("formalgeo7k_splits.json")
_RANDOM_TRAIN, _RANDOM_TRAIN_AND_VAL = 0.7, 0.85


def our_splits() -> Splits:
    """Of FormalGeo7K, whose two versions have the same ids. No picture or near-copy is in two of them."""
    return read_splits(_OURS)


def read_splits(path: Path) -> Splits:
    splits = read_json(path)
    if not isinstance(splits, dict) or not all(
        isinstance(ids, list) and all(isinstance(i, int) for i in ids) for ids in splits.values()
    ):
        raise InputError(f"{path} must map each split's name to a list of problem ids.")
    return splits


def official_splits(problems: int, train: int, val: int, test: int, seed: int) -> Splits:
    """The draw that `formalgeo` 0.0.6 makes from the proportions and the seed in a dataset's info.json."""
    rng, left, splits = random.Random(seed), list(range(1, problems + 1)), {}
    for name, share in (("official_test", test), ("official_val", val)):
        splits[name] = sorted(rng.sample(left, problems * share // (train + val + test)))
        left = sorted(set(left) - set(splits[name]))
    return {"official_train": left, **splits}


def random_splits(ids: Sequence[int]) -> Splits:
    order = random.Random(0).sample(ids, len(ids))
    train, val = round(_RANDOM_TRAIN * len(ids)), round(_RANDOM_TRAIN_AND_VAL * len(ids))
    return {"train": sorted(order[:train]), "val": sorted(order[train:val]), "test": sorted(order[val:])}
