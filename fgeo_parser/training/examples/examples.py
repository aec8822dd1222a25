"""What a model is trained on: pairs of a source and a target, drawn from a dataset's records."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol

from fgeo_parser.cdl.sequence import diagram_target
from fgeo_parser.datasets.dataset import Record
from fgeo_parser.training.examples.augment import augment, rename_along_lines


class Examples(Protocol):
    def __len__(self) -> int: ...

    def draw(self, index: int, rng: random.Random | None) -> tuple[Any, str]:
        """One record's source and target: augmented with an `rng`, as the dataset has them without."""


class DiagramExamples:
    """The path of each record's picture, with its construction and image CDL."""

    def __init__(self, records: Sequence[Record], along_lines: bool = False) -> None:
        self.records, self._along_lines = records, along_lines

    def __len__(self) -> int:
        return len(self.records)

    def draw(self, index: int, rng: random.Random | None) -> tuple[Path, str]:
        record = self.records[index]
        problem = rename_along_lines(record.problem, rng) if rng and self._along_lines else record.problem
        return record.diagram, diagram_target(augment(problem, rng) if rng else problem)


def sample(examples: Examples, augmented: int) -> Iterator[tuple[Any, str]]:
    """Each example as it is, and `augmented` draws of it. The same for every run, whatever its seed."""
    rng = random.Random(0)
    for index in range(len(examples)):
        yield examples.draw(index, None)
        for _ in range(augmented):
            yield examples.draw(index, rng)
