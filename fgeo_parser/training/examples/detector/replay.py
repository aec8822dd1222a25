"""Showing each example more than once, since a GPU learns from pictures faster than its processors draw them."""

import torch
from torch import Tensor

from fgeo_parser.training.examples.batches import Batch

_KEPT = 32768  # examples


class Replay:
    """Keeps the latest examples on the device, and adds `times` as many of their examples to each new one."""

    def __init__(self, times: int) -> None:
        self._times, self._seen = times, 0
        self._kept: list[Tensor] = []

    def extended(self, batch: Batch) -> Batch:
        if not self._times:
            return batch
        parts, size = (*batch.inputs, batch.targets), len(batch.targets)
        self._kept = self._kept or [part.new_empty((_KEPT, *part.shape[1:])) for part in parts]
        device = batch.targets.device
        places = torch.arange(self._seen, self._seen + size, device=device) % _KEPT
        self._seen += size
        drawn = torch.randint(min(self._seen, _KEPT), (self._times * size,), device=device)
        chosen = torch.cat([places, drawn])
        *inputs, targets = (
            kept.index_copy_(0, places, part)[chosen] for kept, part in zip(self._kept, parts, strict=True)
        )
        return Batch(tuple(inputs), targets, batch.tokens * (1 + self._times))
