"""What a model is trained on: pairs of a source and a target, drawn from a dataset's records."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol

from fgeo_parser.cdl.sequence import diagram_target
from fgeo_parser.datasets.dataset import Record
from fgeo_parser.training.examples.augment import augment


class Examples(Protocol):
    def __len__(self) -> int: ...

    def draw(self, index: int, rng: random.Random | None) -> tuple[Any, str]:
        """One record's source and target: augmented with an `rng`, as the dataset has them without."""


class DiagramExamples:
    """The path of each record's picture, with its construction and image CDL."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records

    def __len__(self) -> int:
        return len(self.records)

    def draw(self, index: int, rng: random.Random | None) -> tuple[Path, str]:
        record = self.records[index]
        return record.diagram, diagram_target(record.problem if rng is None else augment(record.problem, rng))


def sample(examples: Examples, augmented: int) -> Iterator[tuple[Any, str]]:
    """Each example as it is, and `augmented` draws of it. The same for every run, whatever its seed."""
    rng = random.Random(0)
    for index in range(len(examples)):
        yield examples.draw(index, None)
        for _ in range(augmented):
            yield examples.draw(index, rng)
