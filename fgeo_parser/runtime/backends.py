"""What the readers ask of a network. ONNX Runtime and torch each give both."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    import numpy as np


class DetectorBackend(Protocol):
    def settings(self) -> dict[str, Any]:
        """Those of the model's config.json."""

    def survey(self, pixels: np.ndarray) -> list[np.ndarray]:
        """The maps, from 0 to 1, and then the features at coarser scales, each (channels, rows, columns).

        `pixels` are (height, width, 3) bytes, and both sides are multiples of 16.
        """

    def inspect(self, patches: np.ndarray, around: np.ndarray | None = None) -> list[np.ndarray]:
        """The scores of all names, and the reach and size, for the middle of each of (n, side, side, 3) bytes.

        `around` holds the survey's features at those places, (n, channels).
        """


@dataclass(frozen=True)
class Generation:
    """One output of a network."""

    text: str
    score: float  # log-probability of the whole output
    cut: bool  # it reached the length limit before its end token


class TextBackend(Protocol):
    slots: bool  # whether it was trained on texts whose names and values were replaced by slots

    def generate(self, sources: list[str], beams: int = 1, best: int = 1) -> list[list[Generation]]:
        """The `best` likeliest outputs for each source, all in one batch."""

    def unknown_symbols(self, text: str) -> list[str]:
        """The characters of `text` that the model cannot read, each once."""
