"""What training and saving ask of any network."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import torch
from tokenizers import Tokenizer
from torch import nn


class Network(nn.Module, ABC):
    """Calling one with a batch's inputs and targets gives the summed loss.

    `cls(**vocabularies, **settings)` rebuilds it, with no download.
    """

    family: ClassVar[str]

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """The constructor's arguments other than the tokenizers, as JSON values."""

    def vocabularies(self) -> dict[str, Tokenizer]:
        """The constructor's tokenizers, by the name of their argument."""
        return {}
