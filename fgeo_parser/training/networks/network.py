"""What training and saving ask of any network."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn


@dataclass(frozen=True)
class Trace:
    """A function of a network's that is exported as one ONNX graph."""

    function: Callable[..., tuple[Tensor, ...]]
    inputs: dict[str, tuple[Tensor, tuple[int, ...]]]  # for each argument: an example, and the axes whose size varies


class Network(nn.Module, ABC):
    """Calling one with a batch's inputs and targets gives the summed loss.

    `cls(**vocabularies, **settings)` rebuilds it, with no download.
    """

    family: ClassVar[str]

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.tensor(array, device=self.device)

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """The constructor's arguments other than the tokenizers, as JSON values."""

    def vocabularies(self) -> dict[str, Tokenizer]:
        """The constructor's tokenizers, by the name of their argument."""
        return {}

    def traces(self) -> dict[str, Trace]:
        """What `runtime/` needs to run this network without torch, by the graph file's stem. Most have none."""
        return {}
