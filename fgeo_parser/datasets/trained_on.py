"""The problems that a model has learnt from, so that a score on them is never taken for a held-out one."""

from collections.abc import Iterable
from pathlib import Path

from fgeo_parser.datasets.dataset import FORMALGEO7K, Dataset
from fgeo_parser.datasets.splits import our_splits, read_splits
from fgeo_parser.files import write_json

FILE_NAME = "trained_on.json"  # beside the weights: problem ids, by `Dataset.name`
_SHIPPED = Path(__file__).parents[1] / "weights"


def trained_on(model: str | Path | None) -> dict[str, list[int]]:
    """`model` is a run, a weights folder or a checkpoint, or None for a shipped one. Empty where nothing is known."""
    path = Path(model).expanduser().resolve() if model else _SHIPPED
    if path.is_relative_to(_SHIPPED.resolve()):
        return {FORMALGEO7K: our_splits()["train"]}
    folders = (path.parent, path.parent.parent / "weights") if path.is_file() else (path / "weights", path)
    return next((read_splits(folder / FILE_NAME) for folder in folders if (folder / FILE_NAME).is_file()), {})


def record_training(weights: Path, dataset: Dataset, ids: Iterable[int], started_from: str | None) -> None:
    """A fine-tuned model has also seen whatever its starting point saw."""
    seen = trained_on(weights) | (trained_on(started_from) if started_from else {})
    write_json(weights / FILE_NAME, seen | {dataset.name: sorted({*ids, *seen.get(dataset.name, ())})})


def count_seen(model: str | Path | None, dataset: Dataset, ids: Iterable[int]) -> int:
    return len(set(ids) & set(trained_on(model).get(dataset.name, ())))
